/* A plugin that is built once for each mistake that check-plugin must find. */
#include <dejeweled/format.h>
#include <dejeweled/kernel.h>

enum { NONE, GRADIENT, DIVISION, VECTOR, DEFAULT, DRAWN, STATE, EXPORT };
enum { BUILT_WITH = FAULT };

DJ_INLINE void hold(const DjPose *pose, DjRow *row)
{
    float length = dj_vecf_length(pose->at[1]);

    row->value = length - pose->parameter[0];
    row->gradient[1] = (int)BUILT_WITH == DIVISION ? dj_vecf_scale(pose->at[1], 1 / length)
                                                   : dj_vecf_unit(pose->at[1]);
    row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
    if ((int)BUILT_WITH == GRADIENT && pose->at[1].y > 0)
        row->gradient[1].x *= 0.9F;
}
DJ_KERNEL(kernel, hold, 2, 1, DJ_KERNEL_GRADIENTS);

/* As a compiler that reorders arithmetic would. */
static void round_differently(DjKernelBlock *blocks, int count)
{
    kernel.vector(blocks, count);
    blocks->row[0].value[0] = nextafterf(blocks->row[0].value[0], INFINITY);
}

static const DjKernel uneven = {
    sizeof(DjKernel), 2, 1, DJ_KERNEL_GRADIENTS, kernel_scalar, round_differently,
    round_differently};

static double drawn_length(DjActor self)
{
    double length = dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1));

    return (int)BUILT_WITH == DRAWN ? -length : length;
}

static const DjProperty properties[] = {
    {"length", DJ_NUMBER, .max = 100, .as_drawn = drawn_length},
    {"gears", DJ_INTEGER, .fallback.number = (int)BUILT_WITH == DEFAULT ? 0 : 1, .min = 1,
     .max = 5},
};

static void build(DjActor self)
{
    DjConstraintDef def = dj_constraint_def((int)BUILT_WITH == VECTOR ? &uneven : &kernel);

    def.parameters[0] = fabs(dj_actor_number(self, "length"));
    dj_actor_add_constraint(self, &def);
}

static void step(DjActor self)
{
    static int n_calls;

    dj_actor_set_velocity(
        self, 0, dj_vec(((int)BUILT_WITH == STATE ? n_calls++ : dj_actor_frame(self)) % 7, 0));
}

static GBytes *write_count(DjJob *job, const DjPack *pack, GError **error)
{
    static int n_calls;

    n_calls += (int)BUILT_WITH == EXPORT;
    return g_bytes_new(&n_calls, sizeof n_calls);
}

static const DjPartType type = {"acme.link",        .min_particles = 2,
                                .max_particles = 2, DJ_PROPERTIES(properties),
                                .build = build,     .step = step};
static const DjPartType *const types[] = {&type, NULL};
static const DjFormat format = {"acme.count", .extensions = "count", .write = write_count};
static const DjFormat *const formats[] = {&format, NULL};

DJ_PLUGIN(.types = types, .formats = formats);
