#include "solver/kernel-probe.h"

#include <dejeweled/geometry.h>
#include <stdlib.h>

#include "base/memory.h"

static void probe_values(const DjKernel *kernel, DjSimd simd, const DjVec *at, int count,
                         const double *parameters, double *values, DjVec *gradients)
{
    DjKernelBlock block = {0};
    DjVecF *points = dj_alloc_aligned(2 * count, sizeof *points);
    float numbers[DJ_MAX_PARAMETERS];

    for (int i = 0; i < count; i++)
        points[i] = dj_vecf((float)(at[i].x - at[0].x), (float)(at[i].y - at[0].y));
    for (int i = 0; i < DJ_MAX_PARAMETERS; i++)
        block.parameter[i][0] = numbers[i] = (float)parameters[i];
    if (kernel->of_many) {
        values[0] = kernel->of_many(points, count, numbers, points + count);
        for (int i = 0; gradients && i < count; i++)
            gradients[i] = dj_vec(points[count + i].x, points[count + i].y);
        free(points);
        return;
    }
    for (int i = 0; i < count; i++) {
        block.at[i].x[0] = points[i].x;
        block.at[i].y[0] = points[i].y;
    }
    free(points);
    if (simd == DJ_SIMD_SCALAR)
        kernel->scalar(&block, 0);
    else
        (simd == DJ_SIMD_AVX2 ? kernel->avx2 : kernel->vector)(&block, 1);
    for (int row = 0; row < kernel->n_rows; row++) {
        values[row] = block.row[row].value[0];
        for (int i = 0; gradients && i < count; i++)
            gradients[row * count + i] =
                dj_vec(block.row[row].gradient[i].x[0], block.row[row].gradient[i].y[0]);
    }
}

void dj_kernel_probe(const DjKernel *kernel, DjSimd simd, const DjVec *at, int count,
                     const double *parameters, double *values, DjVec *gradients)
{
    probe_values(kernel, simd, at, count, parameters, values, gradients);
    if (!(kernel->traits & DJ_KERNEL_GRADIENTS))
        dj_kernel_probe_differences(kernel, at, count, parameters, gradients);
}

void dj_kernel_probe_differences(const DjKernel *kernel, const DjVec *at, int count,
                                 const double *parameters, DjVec *gradients)
{
    DjVec *moved = dj_alloc_aligned(count, sizeof *moved);
    double step = 1e-6;

    for (int i = 0; i < count; i++) {
        moved[i] = at[i];
        step = fmax(step, dj_vec_distance(at[i], at[0]) / 512);
    }
    for (int i = 0; i < 2 * count; i++) {
        DjVec nudge = i % 2 ? dj_vec(0, step) : dj_vec(step, 0);
        double ahead[DJ_KERNEL_MAX_ROWS] = {0};
        double behind[DJ_KERNEL_MAX_ROWS] = {0};

        moved[i / 2] = dj_vec_add(at[i / 2], nudge);
        probe_values(kernel, DJ_SIMD_SCALAR, moved, count, parameters, ahead, NULL);
        moved[i / 2] = dj_vec_sub(at[i / 2], nudge);
        probe_values(kernel, DJ_SIMD_SCALAR, moved, count, parameters, behind, NULL);
        moved[i / 2] = at[i / 2];
        for (int row = 0; row < kernel->n_rows; row++) {
            DjVec *gradient = &gradients[row * count + i / 2];

            *(i % 2 ? &gradient->y : &gradient->x) = (ahead[row] - behind[row]) / (2 * step);
        }
    }
    free(moved);
}
