/* The rod as a stranger would write it, three ways: declaring all that the bundled one does, giving
 * gradients but not saying that it is a distance, and giving C alone. */
#include <dejeweled/kernel.h>
#include <dejeweled/plugin.h>

DJ_INLINE void value_alone(const DjPose *pose, DjRow *row)
{
    row->value = dj_vecf_length(pose->at[1]) - pose->parameter[0];
}

DJ_INLINE void with_gradients(const DjPose *pose, DjRow *row)
{
    value_alone(pose, row);
    row->gradient[1] = dj_vecf_unit(pose->at[1]);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
}

#define OUTSIDE_ROD(id, function, traits) \
    DJ_KERNEL(id##_kernel, function, 2, 1, traits); \
    static void build_##id(DjActor self) \
    { \
        build(self, &id##_kernel); \
    } \
    static const DjPartType id = {.name = "outside." #id, \
                                  .label = #id, \
                                  .min_particles = 2, \
                                  .max_particles = 2, \
                                  .build = build_##id}

static void build(DjActor self, const DjKernel *kernel)
{
    DjConstraintDef def = dj_constraint_def(kernel);

    def.parameters[0] = dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1));
    def.joins = true;
    dj_actor_add_constraint(self, &def);
}

OUTSIDE_ROD(rod, with_gradients, DJ_KERNEL_GRADIENTS | DJ_KERNEL_DISTANCE);
OUTSIDE_ROD(gradients, with_gradients, DJ_KERNEL_GRADIENTS);
OUTSIDE_ROD(value, value_alone, 0);

static const DjPartType *const types[] = {&rod, &gradients, &value, NULL};
DJ_PLUGIN(.label = "Outside rods", .types = types);
