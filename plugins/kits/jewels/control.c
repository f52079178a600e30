/* A player's control of a ragdoll. */

#include "ragdoll.h"

#define TOP_SPIN 6.0           /* rad/s */
#define SPIN_ACCELERATION 30.0 /* rad/s^2 */
#define JOINT_SPEED 9.0        /* rad/s */

const DjAction ragdoll_actions[N_KEYS] = {
    [KEY_LEFT] = {"turn-left", N_("Turn anticlockwise"), "Left"},
    [KEY_RIGHT] = {"turn-right", N_("Turn clockwise"), "Right"},
    [KEY_UP] = {"raise-arms", N_("Raise the arms"), "Up"},
    [KEY_DOWN] = {"spread-legs", N_("Spread the legs"), "Down"},
};

void control_input(DjActor self, const DjInput *input)
{
    Ragdoll *doll = dj_actor_state(self);

    if (!dj_actor_flag(self, "controlled"))
        return;
    for (int key = 0; key < N_KEYS; key++)
        if (strcmp(input->action, ragdoll_actions[key].name) == 0)
            doll->keys[key] = input->value > 0;
}

/* The masses of the points that are still joined to the torso, and 0 for the rest. */
static void weigh_body(DjActor self, const Ragdoll *doll, double masses[N_POINTS])
{
    bool is_joined[N_POINTS] = {[NECK] = true, [HIPS] = true};

    for (int i = 0; i < N_JOINTS; i++)
        is_joined[joints[i].child] = is_joined[joints[i].hinge] && doll->joints[i].is_whole;
    for (int i = 0; i < N_POINTS; i++)
        masses[i] = is_joined[i] ? dj_actor_number(dj_actor_particle(self, i), "mass") : 0;
}

static DjVec centre_of_mass(DjActor self, const double masses[N_POINTS])
{
    DjVec moment = {0, 0};
    double mass = 0;

    for (int i = 0; i < N_POINTS; i++) {
        moment = dj_vec_add_scaled(moment, dj_actor_position(self, i), masses[i]);
        mass += masses[i];
    }
    return dj_vec_scale(moment, 1 / mass);
}

/* Adds a rigid turn about the centre of mass, which leaves the doll's momentum as it is. `sense` is
 * 1 for anticlockwise, or -1. */
static void spin(DjActor self, const Ragdoll *doll, double sense)
{
    double masses[N_POINTS];
    DjVec arms[N_POINTS];
    double momentum = 0;
    double inertia = 0;

    weigh_body(self, doll, masses);

    DjVec centre = centre_of_mass(self, masses);

    for (int i = 0; i < N_POINTS; i++) {
        arms[i] = dj_vec_sub(dj_actor_position(self, i), centre);
        momentum += masses[i] * dj_vec_cross(arms[i], dj_actor_velocity(self, i));
        inertia += masses[i] * dj_vec_dot(arms[i], arms[i]);
    }
    if (sense * momentum >= TOP_SPIN * inertia)
        return;

    double gain =
        sense * dj_min(SPIN_ACCELERATION * DJ_FRAME_TIME, TOP_SPIN - sense * momentum / inertia);

    for (int i = 0; i < N_POINTS; i++)
        if (masses[i] > 0)
            dj_actor_set_velocity(
                self, i, dj_vec_add_scaled(dj_actor_velocity(self, i), dj_vec_left(arms[i]), gain));
}

static void work_muscle(DjActor self, const Joint *joint, JointState *state, bool is_key_held)
{
    double wanted = is_key_held ? joint->on_key * DJ_DEGREE : state->posed;
    double rate = DJ_CLAMP((wanted - state->aim) * DJ_FRAME_RATE, -JOINT_SPEED, JOINT_SPEED);

    if (fabs(rate) < 1e-6)
        rate = 0;
    dj_actor_set_enabled(self, state->muscle, is_key_held || !dj_actor_flag(self, "limp"));
    dj_actor_set_parameter(self, state->muscle, 0, state->aim, rate);
    state->aim += rate * DJ_FRAME_TIME;
}

void control_step(DjActor self)
{
    Ragdoll *doll = dj_actor_state(self);

    if (doll->keys[KEY_LEFT] != doll->keys[KEY_RIGHT])
        spin(self, doll, doll->keys[KEY_LEFT] ? 1 : -1);
    for (int i = 0; i < N_JOINTS; i++)
        if (joints[i].key != NO_KEY && doll->joints[i].is_whole)
            work_muscle(self, &joints[i], &doll->joints[i], doll->keys[joints[i].key]);
}
