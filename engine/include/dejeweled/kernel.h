/* A kernel is the mathematics of a constraint: a function C of some particles' positions, which
 * the solver holds at zero, and C's gradients. Masses, stiffness, damping, limits and breaking are
 * the engine's (see physics.h). Free of GLib.
 *
 *     DJ_INLINE void keep_apart(const DjPose *pose, DjRow *row)
 *     {
 *         DjVecF span = dj_vecf_sub(pose->at[1], pose->at[0]);
 *
 *         row->value = dj_vecf_length(span) - pose->parameter[0];
 *         row->gradient[1] = dj_vecf_unit(span);
 *         row->gradient[0] = dj_vecf_scale(row->gradient[1], -1);
 *     }
 *     DJ_KERNEL(apart_kernel, keep_apart, 2, 1, DJ_KERNEL_GRADIENTS);
 *
 * The function may run on any thread, and must depend on nothing but its arguments. It may branch.
 * It must give finite results for every pose, even one with all the particles on one spot. Keep to
 * the operations in kernel-math.h, and compile with the flags that pkg-config gives. */
#pragma once

#include <dejeweled/kernel-math.h>
#include <dejeweled/physics.h>

DJ_BEGIN_DECLS

#define DJ_KERNEL_MAX_PARTICLES 4
#define DJ_KERNEL_MAX_ROWS 2

/* Positions are measured from the first particle, so at[0] is zero and a float is as exact far
 * from the origin as near it. To refer to a place in the world, take a fixed particle. */
typedef struct DjPose {
    DjVecF at[DJ_KERNEL_MAX_PARTICLES];
    float parameter[DJ_MAX_PARAMETERS];
} DjPose;

/* One equation, all zero until the function fills it in. A kernel of two rows fills row[0] and
 * row[1], which should be the components of one vector: their force is reported as its length. */
typedef struct DjRow {
    float value;
    DjVecF gradient[DJ_KERNEL_MAX_PARTICLES]; /* Of the value, by each particle's position. */
} DjRow;

/* What a kernel declares about itself, joined with `|`; or 0. */
enum {
    /* It fills in the gradients. Otherwise the engine derives them, by central differences. */
    DJ_KERNEL_GRADIENTS = 1 << 0,
    /* C is exactly |at[1] - at[0]| - parameter[0], so the engine may use its own formula. */
    DJ_KERNEL_DISTANCE = 1 << 1,
};

/* Defines `static const DjKernel name` from a function like the one above, over 1 to 4 particles
 * and 1 or 2 rows. */
#define DJ_KERNEL(name, function, particles, rows, traits) \
    DJ_INLINE void name##_inline(DjKernelBlock * block, int lane) \
    { \
        DjPose pose = dj_kernel_read(block, lane); \
        DjRow row[DJ_KERNEL_MAX_ROWS] = {dj_kernel_empty_row(), dj_kernel_empty_row()}; \
        function(&pose, row); \
        dj_kernel_write(&block->row[0], lane, &row[0], particles, traits); \
        if ((rows) > 1) \
            dj_kernel_write(&block->row[1], lane, &row[1], particles, traits); \
    } \
    static void name##_scalar(DjKernelBlock *block, int lane) \
    { \
        name##_inline(block, lane); \
    } \
    static void name##_vector(DjKernelBlock *blocks, int count) \
    { \
        DJ_KERNEL_LOOP(name##_inline, blocks, count); \
    } \
    DJ_KERNEL_AVX2 static void name##_avx2(DjKernelBlock *blocks, int count) \
    { \
        DJ_KERNEL_LOOP(name##_inline, blocks, count); \
    } \
    static const DjKernel name = {sizeof(DjKernel), particles,     rows,        traits, \
                                  name##_scalar,    name##_vector, name##_avx2, NULL}

/* A kernel of one row over any number of particles, such as a polygon's area. It returns C. Both
 * arrays hold `count` items; at[0] is zero, and so are the gradients to begin with. */
typedef float DjKernelOfMany(const DjVecF *at, int count, const float *parameter, DjVecF *gradient);

/* Defines `static const DjKernel name` from a DjKernelOfMany. */
#define DJ_KERNEL_OF_MANY(name, function, traits) \
    static const DjKernel name = {sizeof(DjKernel), 0, 1, traits, NULL, NULL, NULL, function}

/* The rest is what the macros expand to. A plugin has no need to name it. */

#define DJ_KERNEL_LANES 8

typedef struct DjKernelVectors {
    float x[DJ_KERNEL_LANES], y[DJ_KERNEL_LANES];
} DjKernelVectors;

typedef struct DjKernelRows {
    float value[DJ_KERNEL_LANES];
    DjKernelVectors gradient[DJ_KERNEL_MAX_PARTICLES];
} DjKernelRows;

/* The poses and rows of eight constraints, side by side. */
typedef struct DjKernelBlock {
    DjKernelVectors at[DJ_KERNEL_MAX_PARTICLES];
    float parameter[DJ_MAX_PARAMETERS][DJ_KERNEL_LANES];
    DjKernelRows row[DJ_KERNEL_MAX_ROWS];
} DjKernelBlock;

struct DjKernel {
    size_t size;     /* Lets a later engine add fields and still read this one. */
    int n_particles; /* 0 for a kernel of many. */
    int n_rows;
    unsigned traits;
    void (*scalar)(DjKernelBlock *block, int lane);
    void (*vector)(DjKernelBlock *blocks, int count);
    void (*avx2)(DjKernelBlock *blocks, int count);
    DjKernelOfMany *of_many;
};

#if defined(__x86_64__) && !defined(DJ_WITHOUT_AVX2)
#define DJ_KERNEL_AVX2 __attribute__((target("avx2")))
#else
#define DJ_KERNEL_AVX2
#endif

/* A function that clang cannot vectorise is slower but still right, so it deserves no warning. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

#define DJ_KERNEL_LOOP(body, blocks, count) \
    for (DjKernelBlock *each = (blocks); each < (blocks) + (count); each++) \
    _Pragma("omp simd") for (int lane = 0; lane < DJ_KERNEL_LANES; lane++) body(each, lane)

/* These helpers have no loops, so that a compiler can keep each field in a register. */

DJ_INLINE DjPose dj_kernel_read(const DjKernelBlock *block, int lane)
{
    DjPose pose = {{{0, 0},
                    {block->at[1].x[lane], block->at[1].y[lane]},
                    {block->at[2].x[lane], block->at[2].y[lane]},
                    {block->at[3].x[lane], block->at[3].y[lane]}},
                   {block->parameter[0][lane], block->parameter[1][lane], block->parameter[2][lane],
                    block->parameter[3][lane]}};
    return pose;
}

DJ_INLINE DjRow dj_kernel_empty_row(void)
{
    DjRow row = {0, {{0, 0}, {0, 0}, {0, 0}, {0, 0}}};
    return row;
}

DJ_INLINE void dj_kernel_write_gradient(DjKernelRows *rows, int lane, const DjRow *row, int index,
                                        int count)
{
    if (index < count) {
        rows->gradient[index].x[lane] = row->gradient[index].x;
        rows->gradient[index].y[lane] = row->gradient[index].y;
    }
}

DJ_INLINE void dj_kernel_write(DjKernelRows *rows, int lane, const DjRow *row, int n_particles,
                               unsigned traits)
{
    int n_gradients = traits & DJ_KERNEL_GRADIENTS ? n_particles : 0;

    rows->value[lane] = row->value;
    dj_kernel_write_gradient(rows, lane, row, 0, n_gradients);
    dj_kernel_write_gradient(rows, lane, row, 1, n_gradients);
    dj_kernel_write_gradient(rows, lane, row, 2, n_gradients);
    dj_kernel_write_gradient(rows, lane, row, 3, n_gradients);
}

DJ_END_DECLS
