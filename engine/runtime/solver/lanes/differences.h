/* Calling a kernel, and finding by central differences the gradients that it leaves out. */
#pragma once

#include "solver/constraints.h"
#include "solver/lanes/lanes.h"

static inline void call_kernel(const DjKernel *kernel, DjKernelBlock *poses, int count)
{
#if WIDTH == 1
    for (int i = 0; i < count * LANES; i++)
        kernel->scalar(&poses[i / LANES], i % LANES);
#elif WIDTH == 4
    kernel->vector(poses, count);
#else
    kernel->avx2(poses, count);
#endif
}

DJ_INLINE float *coordinate(DjKernelVectors *vectors, int axis)
{
    return axis ? vectors->y : vectors->x;
}

typedef struct {
    float step[LANES], half_inverse[LANES], kept[LANES];
} Difference;

DJ_INLINE void choose_steps(const DjKernelBlock *poses, int n_particles, Difference *difference)
{
    EACH_LANE(lane) {
        Floats size = {0};

        EACH_UNROLLED(i, 1, n_particles) {
            Vecs at = load_vecs(&poses->at[i], lane);

            size = most(size, most(magnitude(at.x), magnitude(at.y)));
        }

        Floats step = at_least(size * DIFFERENCE_STEP, LEAST_DIFFERENCE_STEP);

        store(difference->step, lane, step);
        store(difference->half_inverse, lane, 0.5F / step);
    }
}

/* Fills in the gradients by one coordinate of one particle. */
DJ_INLINE void differentiate(const DjKernel *kernel, DjKernelBlock *poses, Difference *differences,
                             int count, int particle, int axis)
{
    int n_rows = kernel->n_rows;

    for (int i = 0; i < count; i++) {
        float *at = coordinate(&poses[i].at[particle], axis);

        EACH_LANE(lane) {
            store(differences[i].kept, lane, load(at, lane));
            store(at, lane, load(at, lane) + load(differences[i].step, lane));
        }
    }
    call_kernel(kernel, poses, count);
    for (int i = 0; i < count; i++) {
        EACH_LANE(lane) {
            for (DjKernelRows *row = poses[i].row; row < poses[i].row + n_rows; row++)
                store(coordinate(&row->gradient[particle], axis), lane, load(row->value, lane));
            store(coordinate(&poses[i].at[particle], axis), lane,
                  load(differences[i].kept, lane) - load(differences[i].step, lane));
        }
    }
    call_kernel(kernel, poses, count);
    for (int i = 0; i < count; i++) {
        EACH_LANE(lane) {
            for (DjKernelRows *row = poses[i].row; row < poses[i].row + n_rows; row++) {
                float *gradient = coordinate(&row->gradient[particle], axis);

                store(gradient, lane,
                      (load(gradient, lane) - load(row->value, lane)) *
                          load(differences[i].half_inverse, lane));
            }
            store(coordinate(&poses[i].at[particle], axis), lane, load(differences[i].kept, lane));
        }
    }
}

/* One copy serves every number of particles, since the time goes on calling the kernel. */
static __attribute__((noinline, unused)) void
derive_gradients(const DjKernel *kernel, int n_particles, DjKernelBlock *poses, int count)
{
    Difference differences[KERNEL_CHUNK];

    for (int i = 0; i < count; i++)
        choose_steps(&poses[i], n_particles, &differences[i]);
    for (int particle = 1; particle < n_particles; particle++) {
        differentiate(kernel, poses, differences, count, particle, 0);
        differentiate(kernel, poses, differences, count, particle, 1);
    }
    /* A kernel sees only differences of positions, so its gradients add up to zero. */
    for (int i = 0; i < count; i++) {
        for (DjKernelRows *row = poses[i].row; row < poses[i].row + kernel->n_rows; row++) {
            EACH_LANE(lane) {
                Vecs rest = {{0}, {0}};

                EACH_UNROLLED(particle, 1, n_particles)
                    rest = sub(rest, load_vecs(&row->gradient[particle], lane));
                store_vecs(&row->gradient[0], lane, rest);
            }
        }
    }
}
