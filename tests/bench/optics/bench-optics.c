/* 10,000 sparks in a mirrored room, among curves that are strewn at random. With more curves the
 * room and the curves keep their sizes, so sparks strike more often too. */
#include <stdio.h>

#include "../../plugins/kits/optics-support.h"
#include "../bench.h"

#define N_SPARKS 10000
#define N_EMITTERS 10
#define LIFE 10   /* Seconds. */
#define ROOM 20.0 /* Metres from its middle to a side. */
#define N_KNOTS 5
#define ROUNDS 12
#define ROUND_SECONDS 0.5

static DjVec anywhere(GRand *random)
{
    double x = g_rand_double_range(random, -ROOM, ROOM);

    return dj_vec(x, g_rand_double_range(random, -ROOM, ROOM));
}

/* A metre long. */
static void add_curve(DjLevel *level, GRand *random, const char *presets)
{
    DjVec knots[N_KNOTS] = {anywhere(random)};
    double heading = g_rand_double_range(random, 0, 2 * DJ_PI);
    double bend = g_rand_double_range(random, -0.5, 0.5);

    for (int i = 1; i < N_KNOTS; i++)
        knots[i] = dj_vec_add(knots[i - 1],
                              dj_vec_turn(dj_vec(1.0 / (N_KNOTS - 1), 0), heading + i * bend));
    test_add_on(level, "optic", knots, N_KNOTS, PEG, presets);
}

static DjWorld *make_room(int n_curves)
{
    static const char *const kinds[] = {"acts-as=mirror", "acts-as=lens", "acts-as=both"};
    g_autoptr(DjLevel) level = test_dark_room();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree char *lamp =
        g_strdup_printf("spread=360;life=%d;rate=%d", LIFE, N_SPARKS / N_EMITTERS / LIFE);
    DjVec corner = dj_vec(ROOM + 1, ROOM + 1);

    for (int i = 0; i < 4; i++, corner = dj_vec_left(corner))
        test_add_line(level, "optic", corner, dj_vec_left(corner), "");
    for (int i = 0; i < N_EMITTERS; i++)
        test_add_line(level, "emitter", anywhere(random), dj_vec(0, 0), lamp);
    for (int i = 0; i < n_curves; i++)
        add_curve(level, random, kinds[i % DJ_COUNT(kinds)]);

    DjWorld *world = test_world_of(level);
    test_run(world, LIFE);
    return world;
}

int main(void)
{
    static const int n_curves[] = {100, 1000};
    DjWorld *worlds[DJ_COUNT(n_curves)];
    double ms[DJ_COUNT(n_curves)] = {0};

    for (int i = 0; i < DJ_COUNT(n_curves); i++)
        worlds[i] = make_room(n_curves[i]);
    /* In turns, so that other load falls on both alike. */
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < DJ_COUNT(n_curves); i++) {
            double start = bench_cpu_ms();
            test_run(worlds[i], ROUND_SECONDS);
            ms[i] += (bench_cpu_ms() - start) / (ROUNDS * ROUND_SECONDS * DJ_FRAME_RATE);
        }

    printf("curves  sparks  ms a frame  x real time  x first row\n");
    for (int i = 0; i < DJ_COUNT(n_curves); i++) {
        printf("%6d  %6d  %10.2f  %11.1f  %11.2f\n", n_curves[i], test_n_sparks(worlds[i]), ms[i],
               1000 * DJ_FRAME_TIME / ms[i], ms[i] / ms[0]);
        dj_world_free(worlds[i]);
    }
    return 0;
}
