/* Checks a kernel's gradients, that it stays finite, and that every path gives the same bits. */
#include <glib/gi18n-lib.h>

#include "audit.h"
#include "solver/kernel-probe.h"
#include "world/world-def.h"

#define N_RANDOM_POSES 40
#define MOST_PARTICLES 32
#define MOST_CONSTRAINTS 8 /* Of one level. */
/* Central differences of a float are good to about a thousandth. */
#define GRADIENT_TOLERANCE 0.01

typedef struct {
    const DjKernel *kernel;
    const double *parameters;
    int count;
    DjVec at[MOST_PARTICLES];
} Pose;

typedef struct {
    double values[DJ_KERNEL_MAX_ROWS];
    DjVec gradients[DJ_KERNEL_MAX_ROWS * MOST_PARTICLES];
} Result;

static int n_gradients(const Pose *pose)
{
    return pose->kernel->n_rows * pose->count;
}

static Result probe(const Pose *pose, DjSimd path)
{
    Result result = {0};

    dj_kernel_probe(pose->kernel, path, pose->at, pose->count, pose->parameters, result.values,
                    result.gradients);
    return result;
}

/* Takes `what`. */
static void fail_at(DjAudit *audit, DjAuditKind kind, const Pose *pose, char *what)
{
    g_autoptr(GString) places = g_string_new(NULL);

    for (int i = 0; i < pose->count; i++)
        g_string_append_printf(places, " (%.4g %.4g)", pose->at[i].x, pose->at[i].y);
    dj_audit_fail(audit, kind, _("%s, with the particles at%s"), what, places->str);
    g_free(what);
}

static bool is_finite(DjAudit *audit, const Pose *pose, const Result *result)
{
    for (int i = 0; i < n_gradients(pose); i++) {
        int row = i / pose->count;
        if (!isfinite(result->values[row]))
            fail_at(audit, DJ_AUDIT_FINITE, pose,
                    g_strdup_printf(_("row[%d].value is not finite"), row));
        else if (!isfinite(result->gradients[i].x + result->gradients[i].y))
            fail_at(audit, DJ_AUDIT_FINITE, pose,
                    g_strdup_printf(_("row[%d].gradient[%d] is not finite"), row, i % pose->count));
        else
            continue;
        return false;
    }
    return true;
}

static void compare_paths(DjAudit *audit, const Pose *pose, const Result *scalar)
{
    for (DjSimd path = DJ_SIMD_VECTOR; path <= dj_simd_best(); path++) {
        Result wide = probe(pose, path);
        for (int i = 0; i < n_gradients(pose); i++) {
            int row = i / pose->count;
            DjVec a = scalar->gradients[i];
            DjVec b = wide.gradients[i];
            if (wide.values[row] != scalar->values[row] || a.x != b.x || a.y != b.y)
                fail_at(audit, DJ_AUDIT_VECTOR, pose,
                        g_strdup_printf(
                            _("row[%d] and its gradient[%d] are %.9g (%.9g %.9g) on the scalar "
                              "path, but %.9g (%.9g %.9g) on the %s path"),
                            row, i % pose->count, scalar->values[row], a.x, a.y, wide.values[row],
                            b.x, b.y, dj_simd_name(path)));
        }
    }
}

/* A description of the first gradient that finite differences contradict, or NULL. */
static char *wrong_gradient(const Pose *pose)
{
    Result given = probe(pose, DJ_SIMD_SCALAR);
    DjVec measured[DJ_COUNT(given.gradients)];
    double size = 0.1;

    dj_kernel_probe_differences(pose->kernel, pose->at, pose->count, pose->parameters, measured);
    for (int i = 0; i < n_gradients(pose); i++)
        size = fmax(size, dj_vec_length(measured[i]));
    for (int i = 0; i < n_gradients(pose); i++)
        if (dj_vec_distance(given.gradients[i], measured[i]) > GRADIENT_TOLERANCE * size)
            return g_strdup_printf(
                _("row[%d].gradient[%d] is (%.4g %.4g), but finite differences give (%.4g %.4g)"),
                i / pose->count, i % pose->count, given.gradients[i].x, given.gradients[i].y,
                measured[i].x, measured[i].y);
    return NULL;
}

static DjVec random_place(GRand *random, double reach)
{
    double x = g_rand_double_range(random, -reach, reach);

    return dj_vec(x, g_rand_double_range(random, -reach, reach));
}

/* Finite differences are wrong across a discontinuity, such as where an angle wraps or two
 * particles meet. So a gradient fails only if it is also wrong at nearby poses. */
static void check_gradients(DjAudit *audit, const Pose *pose, GRand *random)
{
    g_autofree char *wrong = wrong_gradient(pose);

    for (int attempt = 0; wrong && attempt < 4; attempt++) {
        Pose nearby = *pose;
        for (int i = 0; i < pose->count; i++)
            nearby.at[i] = dj_vec_add(pose->at[i], random_place(random, 0.2));
        g_autofree char *also_wrong = wrong_gradient(&nearby);
        if (!also_wrong)
            return;
    }
    if (wrong)
        fail_at(audit, DJ_AUDIT_GRADIENTS, pose, g_steal_pointer(&wrong));
}

static void check_pose(DjAudit *audit, const Pose *pose, GRand *random)
{
    Result result = probe(pose, DJ_SIMD_SCALAR);

    if (!is_finite(audit, pose, &result))
        return;
    compare_paths(audit, pose, &result);
    if (pose->kernel->traits & DJ_KERNEL_GRADIENTS)
        check_gradients(audit, pose, random);
}

/* Degenerate poses: each pair of particles coincident; then all on a line, in a tiny area and on
 * one point. */
static void check_degenerate_poses(DjAudit *audit, const Pose *built, GRand *random)
{
    static const DjVec squashes[] = {{1, 0}, {0, 1}, {1e-12, 1e-12}, {0, 0}};

    for (int a = 0; a < built->count; a++)
        for (int b = 0; b < a; b++) {
            Pose pose = *built;
            pose.at[a] = pose.at[b];
            check_pose(audit, &pose, random);
        }
    for (int i = 0; i < DJ_COUNT(squashes); i++) {
        Pose pose = *built;
        for (int k = 0; k < pose.count; k++)
            pose.at[k] = dj_vec(pose.at[k].x * squashes[i].x, pose.at[k].y * squashes[i].y);
        check_pose(audit, &pose, random);
    }
}

static void check_kernel(DjAudit *audit, const Pose *built)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    audit->ran[DJ_AUDIT_FINITE] = audit->ran[DJ_AUDIT_VECTOR] = true;
    audit->ran[DJ_AUDIT_GRADIENTS] |= (built->kernel->traits & DJ_KERNEL_GRADIENTS) != 0;
    check_pose(audit, built, random);
    for (int i = 0; i < N_RANDOM_POSES; i++) {
        Pose pose = *built;
        for (int k = 0; k < pose.count; k++)
            pose.at[k] = random_place(random, 2);
        check_pose(audit, &pose, random);
    }
    check_degenerate_poses(audit, built, random);
}

void dj_audit_kernels(DjAudit *audit, const DjLevel *level, const DjPartType *type)
{
    DJ_AUTO(DjWorld) world = dj_world_alloc(level);
    DJ_AUTO(DjWorldDef) world_def = dj_world_def_new(world);
    int n_checked = 0;

    for (int i = 0; i < world_def->constraints.count && n_checked < MOST_CONSTRAINTS; i++) {
        const DjDefinedConstraint *defined = &world_def->constraints.items[i];
        Pose pose = {defined->def.kernel, defined->def.parameters,
                     MIN(defined->ends.count, MOST_PARTICLES)};
        if (dj_part_type(dj_level_get(level, world_def->table->constraints.items[i])) != type)
            continue;
        for (int k = 0; k < pose.count; k++) {
            int particle = world_def->ends.items[defined->ends.first + k];
            pose.at[k] = world_def->particles.items[particle].position;
        }
        DJ_CALL_TABLE(dj_level_registry(level), type, "kernel", check_kernel(audit, &pose));
        n_checked++;
    }
}
