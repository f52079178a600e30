/* A part for Dejeweled, which makes its particle hop at intervals. Make it your own. */
#include <dejeweled/plugin.h>

/* Each gives an XML attribute, its validation and a row in the inspector. */
static const DjProperty properties[] = {
    {"speed", DJ_NUMBER, "Speed", .unit = "m/s", .fallback.number = 4, .max = 100},
    {"period", DJ_NUMBER, "Period", .unit = "s", .fallback.number = 1, .min = 0.1, .max = 60},
};

/* All that changes goes in the engine's memory, so that scrubbing and replays are exact. */
typedef struct {
    double next_hop;
} State;

static void build(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(State));
}

/* Once a frame. */
static void step(DjActor self)
{
    State *state = dj_actor_state(self);

    if (dj_actor_time(self) < state->next_hop)
        return;
    state->next_hop += dj_actor_number(self, "period");
    dj_actor_set_velocity(self, 0, dj_vec(0, dj_actor_number(self, "speed")));
    dj_actor_emit(self, "hop", "Hop", DJ_AMBER, 0);
}

/* From these shapes the engine draws, hit-tests and exports the part. */
static void paint(DjActor self, DjPainter *painter)
{
    const DjStyle ring = {.stroke = DJ_AMBER, .pixels = 2};

    dj_paint_disc(painter, dj_actor_position(self, 0), 0.15, &ring);
}

static const DjTool tools[] = {
    {"@NAME@", "@LABEL@", "Click a particle.", .gesture = DJ_GESTURE_CLICK},
};

static const DjPartType type = {"@NAME@",
                                "@LABEL@",
                                .min_particles = 1,
                                .max_particles = 1,
                                DJ_PROPERTIES(properties),
                                DJ_TOOLS(tools),
                                .build = build,
                                .step = step,
                                .paint = paint};
static const DjPartType *const types[] = {&type, NULL};

DJ_PLUGIN(.label = "@LABEL@", .types = types);
