/* A ragdoll is the head and the joints of a figure. Its limbs are parts of their own, so that each
 * can be torn or cut. */

#include "ragdoll.h"

#include "angle.h"

#define MUSCLE_GIVE 0.05    /* Radians from its pose at which a muscle gives its full torque. */
#define MUSCLE_DAMPING 0.02 /* Seconds: a muscle's damping over its stiffness. */
#define JOINT_FRICTION 0.03 /* Per second: a limp joint's damping over the inertia of the body. */

/* A straight joint is at 180°. */
const Joint joints[N_JOINTS] = {
    {NECK, HIPS, HEAD, NO_KEY, 135, 225, 0},
    {NECK, HIPS, LEFT_ELBOW, KEY_UP, -170, 60, -140},
    {NECK, HIPS, RIGHT_ELBOW, KEY_UP, -60, 170, 140},
    {LEFT_ELBOW, NECK, LEFT_HAND, KEY_UP, 30, 210, 165},
    {RIGHT_ELBOW, NECK, RIGHT_HAND, KEY_UP, 150, 330, 195},
    {HIPS, NECK, LEFT_KNEE, KEY_DOWN, 80, 210, 115},
    {HIPS, NECK, RIGHT_KNEE, KEY_DOWN, 150, 280, 245},
    {LEFT_KNEE, HIPS, LEFT_FOOT, KEY_DOWN, 175, 320, 180},
    {RIGHT_KNEE, HIPS, RIGHT_FOOT, KEY_DOWN, 40, 185, 180},
};

static const DjProperty properties[] = {
    LIMP_PROPERTY,
    {.name = "muscle",
     .kind = DJ_NUMBER,
     .label = N_("Muscle"),
     .help =
         DJ_HELP("The most torque that each joint can give, to hold its pose or to obey a key."),
     .unit = "N·m",
     .fallback = {.number = 40},
     .max = 1e9,
     .flags = DJ_ABOVE_MIN},
    CONTROLLED_PROPERTY,
    {.name = "limbs-ref",
     .kind = DJ_REFS,
     .label = N_("Limbs"),
     .help =
         DJ_HELP("The parts between its particles. A joint works while both its limbs are whole.")},
};

/* The slot of the limb between these points, or -1. */
static int find_limb(DjActor self, Point a, Point b)
{
    int ends[] = {dj_actor_particle(self, a).slot, dj_actor_particle(self, b).slot};

    for (int i = 0; i < dj_actor_n_refs(self, "limbs-ref"); i++) {
        DjActor limb = dj_actor_nth_ref(self, "limbs-ref", i);

        if (!dj_actor_exists(limb) || dj_actor_n_particles(limb) != 2)
            continue;
        for (int end = 0; end < 2; end++)
            if (dj_actor_particle(limb, 0).slot == ends[end] &&
                dj_actor_particle(limb, 1).slot == ends[1 - end])
                return limb.slot;
    }
    return -1;
}

static double torso_inertia(DjActor self)
{
    DjVec torso = dj_vec_sub(dj_actor_drawn(self, NECK), dj_actor_drawn(self, HIPS));

    return dj_actor_number(dj_actor_particle(self, HIPS), "mass") * dj_vec_dot(torso, torso);
}

/* The limits widen to take in the pose as drawn, so that no pose makes the doll jump. */
static DjConstraintDef stops_def(const Joint *joint, double posed)
{
    DjConstraintDef def = dj_constraint_def(&angle_kernel);
    double min = dj_min(joint->min * DJ_DEGREE, posed);
    double max = dj_max(joint->max * DJ_DEGREE, posed);

    def.parameters[0] = (min + max) / 2;
    def.play = (max - min) / 2;
    return def;
}

static DjConstraintDef friction_def(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&angle_kernel);

    def.stiffness = 0;
    def.damping = JOINT_FRICTION * torso_inertia(self);
    return def;
}

static DjConstraintDef muscle_def(DjActor self, double posed)
{
    DjConstraintDef def = dj_constraint_def(&angle_kernel);

    def.parameters[0] = posed;
    def.max_force = dj_actor_number(self, "muscle");
    def.min_force = -def.max_force;
    def.stiffness = def.max_force / MUSCLE_GIVE;
    def.damping = def.stiffness * MUSCLE_DAMPING;
    def.enabled = !dj_actor_flag(self, "limp");
    return def;
}

/* In radians, within half a turn of the middle of the joint's range. */
static double posed_angle(DjActor self, const Joint *joint)
{
    DjVec hinge = dj_actor_drawn(self, joint->hinge);
    double middle = (joint->min + joint->max) / 2 * DJ_DEGREE;
    double angle = dj_angle_between(dj_vec_sub(dj_actor_drawn(self, joint->parent), hinge),
                                    dj_vec_sub(dj_actor_drawn(self, joint->child), hinge));

    return middle + dj_wrap_angle(angle - middle);
}

static int add_at_joint(DjActor self, const Joint *joint, DjConstraintDef def)
{
    DjActor on[] = {dj_actor_particle(self, joint->hinge), dj_actor_particle(self, joint->parent),
                    dj_actor_particle(self, joint->child)};

    return dj_actor_add_constraint_on(self, &def, on, DJ_COUNT(on));
}

static void build_joint(DjActor self, const Joint *joint, JointState *state)
{
    state->limbs[0] = find_limb(self, joint->hinge, joint->parent);
    state->limbs[1] = find_limb(self, joint->hinge, joint->child);
    state->is_whole = state->limbs[0] >= 0 && state->limbs[1] >= 0;
    if (!state->is_whole)
        return;
    state->posed = state->aim = posed_angle(self, joint);
    state->first_constraint = add_at_joint(self, joint, stops_def(joint, state->posed));
    if (dj_actor_flag(self, "limp"))
        add_at_joint(self, joint, friction_def(self));
    state->muscle = add_at_joint(self, joint, muscle_def(self, state->posed));
}

static void build(DjActor self)
{
    Ragdoll *doll = dj_actor_reserve_state(self, sizeof *doll);

    for (int i = 0; i < N_JOINTS; i++)
        build_joint(self, &joints[i], &doll->joints[i]);
    for (int i = 0; i < N_POINTS; i++)
        dj_actor_share_family(self, dj_actor_particle(self, i));
    for (int i = 0; i < dj_actor_n_refs(self, "limbs-ref"); i++)
        dj_actor_share_family(self, dj_actor_nth_ref(self, "limbs-ref", i));
}

static void undo_if_torn(DjActor self, JointState *joint)
{
    if (!joint->is_whole || (!dj_actor_is_broken(dj_actor_in_slot(self, joint->limbs[0])) &&
                             !dj_actor_is_broken(dj_actor_in_slot(self, joint->limbs[1]))))
        return;
    joint->is_whole = false;
    for (int constraint = joint->first_constraint; constraint <= joint->muscle; constraint++)
        dj_actor_set_enabled(self, constraint, false);
}

static void step(DjActor self)
{
    Ragdoll *doll = dj_actor_state(self);

    for (int i = 0; i < N_JOINTS; i++)
        undo_if_torn(self, &doll->joints[i]);
    if (dj_actor_flag(self, "controlled") && !dj_actor_is_broken(self))
        control_step(self);
}

static bool is_controlled(DjActor self, const char *action)
{
    return dj_actor_flag(self, "controlled");
}

/* In a mirror, left and right change places, and so the limits still fit. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    const char *on[N_POINTS];

    if (!dj_transform_mirrors(map))
        return;
    for (int i = 0; i < N_POINTS; i++) {
        int opposite = i < LEFT_ELBOW ? i : LEFT_ELBOW + ((i - LEFT_ELBOW) ^ 1);

        on[i] = dj_part_on(dj_actor_part(self), opposite);
    }
    dj_part_set_on(moved, on, N_POINTS);
}

/* A released ragdoll keeps its head, but has no joints and takes no keys. */
static bool take_pose(DjActor self, DjPart *posed)
{
    if (dj_actor_is_broken(self)) {
        dj_part_unset(posed, "limbs-ref");
        dj_part_set_flag(posed, "controlled", false);
    }
    return true;
}

static void paint(DjActor self, DjPainter *painter)
{
    DjStyle head = {.fill = DJ_INK, .core = DJ_WHITE};

    if (dj_actor_flag(self, "controlled"))
        head.glow = DJ_BLUE;
    dj_paint_disc(painter, dj_actor_position(self, HEAD),
                  dj_actor_number(dj_actor_particle(self, HEAD), "radius"), &head);
}

const DjPartType ragdoll_type = {
    .name = "ragdoll",
    .label = N_("Ragdoll"),
    .help = DJ_HELP("The head and the joints of a stick figure."),
    .min_particles = N_POINTS,
    .max_particles = N_POINTS,
    DJ_PROPERTIES(properties),
    DJ_ACTIONS(ragdoll_actions),
    .flags = DJ_HIDES_PARTICLES | DJ_PAINTS_BROKEN,
    .depth = DJ_DEPTH_BODY,
    .force_unit = "N·m",
    .build = build,
    .step = step,
    .input = control_input,
    .is_pending = dj_never_pending,
    .takes_action = is_controlled,
    .paint = paint,
    .transform = DJ_FOR_DESIGNERS(transform),
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
};
