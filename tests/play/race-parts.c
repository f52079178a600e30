/* A tiny game, so that the engine's rules are tested apart from any bundled kit. */
#include <dejeweled/plugin.h>

static const DjProperty corners[] = {
    {"from", DJ_VECTOR, .flags = DJ_POSITION},
    {"to", DJ_VECTOR, .flags = DJ_POSITION},
};
static const DjPartType zone = {"race.zone", DJ_PROPERTIES(corners), .flags = DJ_IS_BUILD_ZONE};

/* Won when its particle passes x = 1, and lost at x = -1. */
static void watch_runner(DjActor self)
{
    double x = dj_actor_position(self, 0).x;

    dj_actor_decide(self, x > 1 ? DJ_WON : x < -1 ? DJ_LOST : DJ_UNDECIDED);
}

static const DjPartType finish = {"race.finish", .min_particles = 1, .max_particles = 1,
                                  .flags = DJ_IS_GOAL, .step = watch_runner};

/* Kicks its particle on a key, and keeps a tally of random numbers and of the blows that it takes.
 */
static void build_boot(DjActor self)
{
    dj_actor_reserve_state(self, sizeof(double));
    dj_actor_watch(dj_actor_particle(self, 0));
}

static void tally(DjActor self)
{
    double *sum = dj_actor_state(self);
    DjTouch touch;

    *sum += dj_actor_random(self);
    for (int cursor = 0; dj_actor_next_touch(dj_actor_particle(self, 0), &cursor, &touch);)
        *sum += touch.impulse;
}

static void kick(DjActor self, const DjInput *input)
{
    dj_actor_set_velocity(self, 0, dj_vec(input->value * dj_actor_number(self, "speed"), 0));
}

static const DjProperty speed[] = {{"speed", DJ_NUMBER, .fallback.number = 1}};
static const DjAction actions[] = {{"kick", "Kick", "k"}};
static const DjPartType boot = {
    "race.boot",          .min_particles = 1,  .max_particles = 1, DJ_ACTIONS(actions),
    DJ_PROPERTIES(speed), .build = build_boot, .step = tally,      .input = kick,
};

/* Passes a start on, and starts the first at frame 0. */
static void relay_start(DjActor self)
{
    dj_actor_emit(self, "relay", "Relay", DJ_BLUE, 0);
    dj_actor_start(dj_actor_nth_ref(self, "next-ref", 0));
}

static void relay_step(DjActor self)
{
    if (dj_actor_frame(self) == 0 && dj_actor_first(self, "race.relay").slot == self.slot)
        dj_actor_start(self);
}

static const DjProperty next[] = {{"next-ref", DJ_REFS}};
static const DjPartType relay = {"race.relay", DJ_PROPERTIES(next), .step = relay_step,
                                 .start = relay_start};

static const DjPartType *const types[] = {&zone, &finish, &boot, &relay, NULL};

DJ_PLUGIN(.label = "Race", .types = types);
