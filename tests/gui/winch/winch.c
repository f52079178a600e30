/* A plugin that is being worked on. Certain speeds, which no trial picks, bring out its faults. */
#include <dejeweled/plugin.h>

enum { FIRST, SECOND, NARROW, BROKEN, BAD_ICON };
enum { CRASHES_IN_STEP = 11, HANGS_IN_STEP, CRASHES_IN_PAINT, HANGS_IN_PAINT, GIVES_NAN };

static int *volatile nowhere;
static volatile bool forever = true;

// NOLINTBEGIN(misc-redundant-expression): in each build, BUILD is one of the names.
static const DjProperty properties[] = {
    {"speed", DJ_NUMBER, "Speed", .fallback.number = 1, .max = BUILD == NARROW ? 2 : 100},
    {"slack", DJ_NUMBER, BUILD == FIRST ? "Slack" : "Looseness"},
};

static void misbehave(DjActor self, int crashing, int hanging)
{
    double speed = dj_actor_number(self, "speed");

    if (speed == crashing || BUILD == BROKEN)
        *nowhere = 1;
    while (speed == hanging && forever)
        dj_actor_number(self, "slack");
}

static void step(DjActor self)
{
    if (BUILD != SECOND)
        misbehave(self, CRASHES_IN_STEP, HANGS_IN_STEP);
    if (BUILD == SECOND && dj_actor_frame(self) == 0)
        dj_actor_decide(self, DJ_LOST);
    dj_actor_set_velocity(self, 0,
                          dj_vec(dj_actor_number(self, "speed") == GIVES_NAN ? NAN : 0, 0));
}

static void paint(DjActor self, DjPainter *painter)
{
    if (BUILD != SECOND)
        misbehave(self, CRASHES_IN_PAINT, HANGS_IN_PAINT);
    dj_paint_disc(painter, dj_actor_position(self, 0), 0.5,
                  &(DjStyle){.fill = BUILD == FIRST ? DJ_AMBER : DJ_GREEN});
}

static void paint_icon(DjPainter *painter)
{
    if (BUILD == BAD_ICON)
        *nowhere = 1;
    dj_paint_disc(painter, dj_vec(0, 0), 10, &(DjStyle){.fill = DJ_AMBER});
}

static const DjTool tools[] = {
    {"acme.winch", BUILD == FIRST ? "Winch" : "Capstan", .icon = paint_icon}};
// NOLINTEND(misc-redundant-expression)

static const DjPartType type = {
    .name = "acme.winch",
    .label = "Winch",
    .min_particles = 1,
    .max_particles = 1,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .step = step,
    .paint = paint,
};
static const DjPartType *const types[] = {&type, NULL};

DJ_PLUGIN(.label = "Winch", .types = types);
