#include "strangers.h"

#include <dejeweled/kernel.h>
#include <dejeweled/plugin.h>

DJ_INLINE void keep_apart(const DjPose *pose, DjRow *row)
{
    row->value = dj_vecf_length(pose->at[1]) - pose->parameter[0];
}
DJ_KERNEL(apart_kernel, keep_apart, 2, 1, 0);

DJ_INLINE void keep_level(const DjPose *pose, DjRow *row)
{
    row->value = pose->at[1].y - pose->parameter[1];
    row->gradient[0].y = -1;
    row->gradient[1].y = 1;
}
DJ_KERNEL(level_kernel, keep_level, 2, 1, DJ_KERNEL_GRADIENTS);

DJ_INLINE void keep_midway(const DjPose *pose, DjRow *row)
{
    row[0].value = (pose->at[1].x + pose->at[2].x) / 2;
    row[1].value = (pose->at[1].y + pose->at[2].y) / 2;
}
DJ_KERNEL(midway_kernel, keep_midway, 3, 2, 0);

static void build(DjActor self, const DjKernel *kernel)
{
    DjConstraintDef def = dj_constraint_def(kernel);
    DjVec span = dj_vec_sub(dj_actor_drawn(self, 1), dj_actor_drawn(self, 0));

    def.parameters[0] = dj_vec_length(span);
    def.parameters[1] = span.y;
    dj_actor_add_constraint(self, &def);
}

#define STRANGER(id, count) \
    static void build_##id(DjActor self) \
    { \
        build(self, &id##_kernel); \
    } \
    static const DjPartType id = {.name = "stranger." #id, \
                                  .label = #id, \
                                  .min_particles = (count), \
                                  .max_particles = (count), \
                                  .build = build_##id}

STRANGER(apart, 2);
STRANGER(level, 2);
STRANGER(midway, 3);

const DjRegistry *registry_with_strangers(void)
{
    static const DjPartType *const types[] = {&apart, &level, &midway, NULL};
    static const DjPlugin plugin = {DJ_ABI, sizeof plugin, "Strangers", types};
    static DjRegistry *registry;
    DjFault fault;

    if (!registry) {
        registry = dj_registry_new();
        if (!dj_registry_add(registry, &plugin, &fault))
            g_error("%s", fault.message);
    }
    return registry;
}
