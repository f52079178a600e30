/* Evaluates a kernel at one pose, for tests and for checking a plugin. */
#pragma once

#include <dejeweled/kernel.h>

#include "solver/simd.h"

/* Calls the kernel as the solver would with `simd`, which must not be wider than dj_simd_best().
 * `at` holds `count` positions and `parameters` DJ_MAX_PARAMETERS numbers. `values` receives C for
 * each row, and `gradients` receives `count` vectors for each row, one row after the other: the
 * kernel's own or, if it gives none, those that the engine derives. */
DJ_PRIVATE void dj_kernel_probe(const DjKernel *kernel, DjSimd simd, const DjVec *at, int count,
                                const double *parameters, double *values, DjVec *gradients);

/* The gradients by central differences, whether or not the kernel gives its own. */
DJ_PRIVATE void dj_kernel_probe_differences(const DjKernel *kernel, const DjVec *at, int count,
                                            const double *parameters, DjVec *gradients);
