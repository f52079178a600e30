/* A constraint for Dejeweled, which keeps two particles a length apart. Make it your own. */
#include <dejeweled/kernel.h>
#include <dejeweled/plugin.h>

/* The engine holds C, row->value, at zero. at[0] is the origin, so at[1] is the span. To spare
 * yourself the calculus, delete the two gradients and put 0 for DJ_KERNEL_GRADIENTS. */
DJ_INLINE void hold(const DjPose *pose, DjRow *row)
{
    row->value = dj_vecf_length(pose->at[1]) - pose->parameter[0];
    row->gradient[1] = dj_vecf_unit(pose->at[1]);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
}
DJ_KERNEL(kernel, hold, 2, 1, DJ_KERNEL_GRADIENTS); /* 2 particles, 1 equation. */

static double drawn_length(DjActor self)
{
    return dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1));
}

/* Each gives an XML attribute, its validation and a row in the inspector. */
static const DjProperty properties[] = {
    {"length", DJ_NUMBER, "Length", .unit = "m", .max = 1e6, .as_drawn = drawn_length},
};

static void build(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&kernel); /* Rigid: see physics.h for the rest. */

    def.parameters[0] = dj_actor_number(self, "length");
    dj_actor_add_constraint(self, &def);
}

static const DjTool tools[] = {
    {"@NAME@", "@LABEL@", "Drag from one end to the other.", .gesture = DJ_GESTURE_DRAG},
};

static const DjPartType type = {"@NAME@",
                                "@LABEL@",
                                .min_particles = 2,
                                .max_particles = 2,
                                DJ_PROPERTIES(properties),
                                DJ_TOOLS(tools),
                                .build = build};
static const DjPartType *const types[] = {&type, NULL};

DJ_PLUGIN(.label = "@LABEL@", .types = types);
