/* A solid pad that is on while something presses it. */

#include "holding.h"
#include "pens.h"
#include "signals.h"

/* It stays on this long after a touch, so that a rattle is one press. */
enum { HOLD_FRAMES = 6 };

static const DjProperty properties[] = {
    {.name = "force",
     .kind = DJ_NUMBER,
     .label = N_("Force"),
     .help = DJ_HELP("It takes more than this to press it."),
     .unit = "N",
     .max = 1e12},
    THICKNESS_PROPERTY(0.1, NULL),
    FRICTION_PROPERTY(NULL),
    BOUNCE_PROPERTY(NULL),
    {.name = "pressed",
     .kind = DJ_FLAG,
     .label = N_("Pressed"),
     .help = DJ_HELP("It is on from the start, as if something had just touched it."),
     .flags = DJ_HIDDEN},
};

static void check(DjActor self)
{
    check_ends_apart(self, 0, 1);
}

/* Its state is the number of frames for which it has still to be on. */
static void build(DjActor self)
{
    int *frames_left = dj_actor_reserve_state(self, sizeof *frames_left);
    DjColliderDef def = surface_def(self);

    *frames_left = dj_actor_flag(self, "pressed") ? HOLD_FRAMES : 0;
    def.replaces_ends = true;
    dj_actor_add_collider(self, &def, 0, 1);
    dj_actor_watch(self);
}

static void step(DjActor self)
{
    int *frames_left = dj_actor_state(self);
    double impulse = 0;
    DjTouch touch;

    for (int cursor = 0; dj_actor_next_touch(self, &cursor, &touch);)
        impulse += touch.impulse;
    if (impulse * DJ_FRAME_RATE > dj_actor_number(self, "force"))
        *frames_left = HOLD_FRAMES;
    else if (*frames_left > 0)
        --*frames_left;
    dj_actor_set_output(self, *frames_left > 0);
}

static bool is_letting_go(DjActor self)
{
    const int *frames_left = dj_actor_state(self);

    return *frames_left % HOLD_FRAMES != 0;
}

static bool take_pose(DjActor self, DjPart *posed)
{
    dj_part_set_flag(posed, "pressed", dj_signal_is_on(dj_actor_output(self)));
    return !dj_actor_is_broken(self);
}

static void paint_pad(DjPainter *painter, DjVec a, DjVec b, double width, bool is_on)
{
    dj_paint_line(painter, a, b, &(DjStyle){.stroke = DJ_INK, .width = width, .pixels = 7});
    dj_paint_line(
        painter, a, b,
        &(DjStyle){.stroke = is_on ? DJ_GREEN : DJ_AMBER, .width = 0.55 * width, .pixels = 4});
}

static void paint(DjActor self, DjPainter *painter)
{
    paint_pad(painter, dj_actor_position(self, 0), dj_actor_position(self, 1),
              dj_actor_number(self, "thickness"),
              dj_actor_is_running(self) && dj_actor_output(self) != 0);
}

static void icon(DjPainter *painter)
{
    paint_pad(painter, dj_vec(-9, -7), dj_vec(9, -7), 0, false);
    dj_paint_line(painter, dj_vec(0, 12), dj_vec(0, 4), &ink_pen);
    paint_arrowhead(painter, dj_vec(0, -2), dj_vec(0, -1), 8, DJ_INK);
}

static const DjTool tools[] = {
    {.name = "switch",
     .label = N_("Switch"),
     .hint = N_("Drag from one end of the pad to the other."),
     .order = 343,
     .gesture = DJ_GESTURE_DRAG,
     .icon = icon,
     .particle_presets = "fixed=true"},
};

const DjPartType switch_type = {
    .name = "switch",
    .label = N_("Switch"),
    .help = DJ_HELP("A solid pad whose signal is on while something presses it."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_HAS_OUTPUT | DJ_HIDES_PARTICLES,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .step = step,
    .is_pending = is_letting_go,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
