/* What 100 water areas add to a frame, by how many boxes are in them and how many lie elsewhere.
 * Nothing sleeps or touches, so the same level without its water shows what the rest costs. */
#include <stdio.h>

#include "../../plugins/kits/kit-support.h"
#include "../bench.h"

#define N_POOLS 100
#define POOL_WIDTH 10 /* Metres; a box takes one of them. */
#define ROUNDS 10
#define ROUND_FRAMES 30

static void add_box(DjLevel *level, DjVec at)
{
    static const DjVec corners[] = {{-0.3, -0.1}, {0.3, -0.1}, {0.3, 0.1}, {-0.3, 0.1}};
    const char *on[5] = {NULL};

    for (int i = 0; i < 4; i++)
        on[i] = dj_level_add_particle(level, dj_vec_add(at, corners[i]), NULL);
    dj_level_add_part(level, "polygon", on, NULL);
}

/* Gravity is too faint to move anything far, with water or without. */
static DjWorld *make_world(int n_pools, int n_wet, int n_dry)
{
    g_autoptr(DjLevel) level = test_level("<physics gravity='0 -0.001' sleep='false'/>");

    for (int i = 0; i < n_pools; i++)
        dj_level_add_part(level, "water", DJ_ON(NULL), "from=%d -2;to=%d 0", i * POOL_WIDTH,
                          (i + 1) * POOL_WIDTH);
    for (int i = 0; i < n_wet; i++)
        add_box(level, dj_vec(floor((double)i * N_POOLS * POOL_WIDTH / n_wet) + 0.5, 0));
    for (int i = 0; i < n_dry; i++)
        add_box(level, dj_vec(i % 1000, 5 + floor(i / 1000.0)));
    return test_world_of(level);
}

static double ms_a_frame(DjWorld *world)
{
    double start = bench_cpu_ms();

    test_run(world, ROUND_FRAMES * DJ_FRAME_TIME);
    return (bench_cpu_ms() - start) / ROUND_FRAMES;
}

int main(void)
{
    static const struct {
        int n_pools, n_wet, n_dry;
    } rows[] = {{N_POOLS, 0, 0}, {N_POOLS, 100, 0},  {N_POOLS, 300, 0},   {N_POOLS, 1000, 0},
                {1, 0, 3000},    {N_POOLS, 0, 3000}, {N_POOLS, 100, 3000}};

    printf("areas  boxes in them  boxes elsewhere  ms without water  ms that water adds\n");
    for (int i = 0; i < DJ_COUNT(rows); i++) {
        g_autoptr(DjWorld) with = make_world(rows[i].n_pools, rows[i].n_wet, rows[i].n_dry);
        g_autoptr(DjWorld) without = make_world(0, rows[i].n_wet, rows[i].n_dry);
        double best_with = INFINITY, best_without = INFINITY;

        for (int round = 0; round < ROUNDS; round++) {
            best_with = fmin(best_with, ms_a_frame(with));
            best_without = fmin(best_without, ms_a_frame(without));
        }
        printf("%5d  %13d  %15d  %16.3f  %18.3f\n", rows[i].n_pools, rows[i].n_wet, rows[i].n_dry,
               best_without, best_with - best_without);
    }
    return 0;
}
