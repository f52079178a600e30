/* Compares a plugin's gradients with finite differences of its own C. The build compiles this once
 * for each PLUGIN_SOURCE, and lists that file's KERNELS. */

#include PLUGIN_SOURCE // NOLINT(bugprone-suspicious-include)

#include "solver/kernel-probe.h"
#include "support.h"

#define N_POSES 2000
#define MOST_PARTICLES 7
#define N_GRADIENTS (DJ_KERNEL_MAX_ROWS * MOST_PARTICLES)

static const DjKernel *const kernels[] = {KERNELS};

typedef struct {
    int count;
    DjVec at[MOST_PARTICLES];
    double parameters[DJ_MAX_PARAMETERS];
} Trial;

/* The particles lie around a circle, and so well apart, but in any order. */
static Trial random_trial(const DjKernel *kernel, GRand *random)
{
    Trial trial = {kernel->n_particles ?: g_rand_int_range(random, 3, MOST_PARTICLES + 1)};
    double turn = g_rand_double_range(random, 0, 2 * G_PI);

    for (int i = 0; i < trial.count; i++) {
        int place = g_rand_int_range(random, 0, i + 1);
        double angle = turn + (i + g_rand_double_range(random, 0, 0.6)) * 2 * G_PI / trial.count;

        trial.at[i] = trial.at[place];
        trial.at[place] = dj_vec_turn(dj_vec(g_rand_double_range(random, 0.7, 2), 0), angle);
    }
    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        trial.parameters[i] = g_rand_double_range(random, -1.5, 1.5);
    return trial;
}

/* Returns false for a pose too near the step in an angle, where a difference means nothing. */
static bool compare_at(const DjKernel *kernel, const Trial *trial)
{
    double values[DJ_KERNEL_MAX_ROWS];
    DjVec given[N_GRADIENTS];
    DjVec differences[N_GRADIENTS];

    dj_kernel_probe(kernel, dj_simd_best(), trial->at, trial->count, trial->parameters, values,
                    given);
    if (fabs(fabs(values[0]) - G_PI) < 0.1)
        return false;
    dj_kernel_probe_differences(kernel, trial->at, trial->count, trial->parameters, differences);
    for (int i = 0; i < kernel->n_rows * trial->count; i++)
        assert_near(dj_vec_distance(given[i], differences[i]), 0,
                    2e-3 * (1 + dj_vec_length(given[i])));
    return true;
}

static void test_gradients_match_differences(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < DJ_COUNT(kernels); i++) {
        int n_compared = 0;

        g_assert_true(kernels[i]->traits & DJ_KERNEL_GRADIENTS);
        for (int pose = 0; pose < N_POSES; pose++) {
            Trial trial = random_trial(kernels[i], random);

            n_compared += compare_at(kernels[i], &trial);
        }
        g_assert_cmpint(n_compared, >, N_POSES * 9 / 10);
    }
}

static void test_finite_on_one_spot(void)
{
    for (int i = 0; i < DJ_COUNT(kernels); i++) {
        Trial trial = {kernels[i]->n_particles ?: MOST_PARTICLES, .parameters = {0.5, 0.5, 0.5}};
        double values[DJ_KERNEL_MAX_ROWS];
        DjVec gradients[N_GRADIENTS];

        dj_kernel_probe(kernels[i], dj_simd_best(), trial.at, trial.count, trial.parameters, values,
                        gradients);
        for (int j = 0; j < kernels[i]->n_rows * trial.count; j++)
            g_assert_true(isfinite(values[j / trial.count] + gradients[j].x + gradients[j].y));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gradients/differences", test_gradients_match_differences);
    g_test_add_func("/gradients/one-spot", test_finite_on_one_spot);
    return g_test_run();
}
