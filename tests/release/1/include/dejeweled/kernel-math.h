/* Arithmetic for kernels, in floats. Free of GLib; any thread.
 *
 * Everything here vectorises and gives the same bits on every system. So do +, -, *, /, sqrtf,
 * fabsf and comparisons. The rest of libm does neither. Angles are radians. */
#pragma once

#include <dejeweled/base.h>

/* Put before a kernel's function and its helpers. A call left in the loop stops vectorisation. */
#define DJ_INLINE static inline __attribute__((always_inline))

#define DJ_PI_F 3.14159265358979323846F

DJ_BEGIN_DECLS

typedef struct DjVecF {
    float x, y;
} DjVecF;

DJ_INLINE float dj_minf(float a, float b)
{
    return a < b ? a : b;
}

DJ_INLINE float dj_maxf(float a, float b)
{
    return a > b ? a : b;
}

DJ_INLINE DjVecF dj_vecf(float x, float y)
{
    DjVecF v = {x, y};
    return v;
}

DJ_INLINE DjVecF dj_vecf_add(DjVecF a, DjVecF b)
{
    return dj_vecf(a.x + b.x, a.y + b.y);
}

DJ_INLINE DjVecF dj_vecf_sub(DjVecF a, DjVecF b)
{
    return dj_vecf(a.x - b.x, a.y - b.y);
}

DJ_INLINE DjVecF dj_vecf_scale(DjVecF v, float factor)
{
    return dj_vecf(v.x * factor, v.y * factor);
}

DJ_INLINE DjVecF dj_vecf_lerp(DjVecF a, DjVecF b, float fraction)
{
    return dj_vecf_add(a, dj_vecf_scale(dj_vecf_sub(b, a), fraction));
}

/* A quarter turn anticlockwise. */
DJ_INLINE DjVecF dj_vecf_left(DjVecF v)
{
    return dj_vecf(-v.y, v.x);
}

DJ_INLINE float dj_vecf_dot(DjVecF a, DjVecF b)
{
    return a.x * b.x + a.y * b.y;
}

DJ_INLINE float dj_vecf_cross(DjVecF a, DjVecF b)
{
    return a.x * b.y - a.y * b.x;
}

DJ_INLINE float dj_vecf_length(DjVecF v)
{
    return sqrtf(dj_vecf_dot(v, v));
}

/* 1 / x for a length or a squared length, and 0 when there is next to none. */
DJ_INLINE float dj_inversef(float x)
{
    float inverse = 1 / dj_maxf(x, 1e-12F);
    return x > 1e-12F ? inverse : 0;
}

/* The zero vector gives the x axis. */
DJ_INLINE DjVecF dj_vecf_unit(DjVecF v)
{
    float inverse = dj_inversef(dj_vecf_length(v));
    return dj_vecf(inverse > 0 ? v.x * inverse : 1, v.y * inverse);
}

/* The same direction, in [-pi, pi]. */
DJ_INLINE float dj_wrap_anglef(float angle)
{
    /* Adding 1.5 * 2^23 leaves no bits for a fraction, so the sum is rounded to a whole number. */
    float turns = (angle * (0.5F / DJ_PI_F) + 12582912.0F) - 12582912.0F;
    /* 2 pi in two parts, of which the first multiplies exactly. */
    return (angle - turns * 6.28125F) - turns * 1.9353071795864769e-3F;
}

DJ_INLINE float dj_sinf(float angle)
{
    float wrapped = dj_wrap_anglef(angle);
    /* Mirrored into [-pi/2, pi/2], where Taylor's series to x^13 is exact in a float. */
    float x = dj_maxf(dj_minf(wrapped, DJ_PI_F - wrapped), -DJ_PI_F - wrapped);
    float s = x * x;
    float tail = 1.0F / 362880 - s * (1.0F / 39916800.0F - s * (1.0F / 6227020800.0F));
    return x - x * s * (1.0F / 6 - s * (1.0F / 120 - s * (1.0F / 5040 - s * tail)));
}

DJ_INLINE float dj_cosf(float angle)
{
    return dj_sinf(DJ_PI_F / 2 - fabsf(dj_wrap_anglef(angle)));
}

/* In [-pi, pi]; 0 at the origin. */
DJ_INLINE float dj_atan2f(float y, float x)
{
    float low = dj_minf(fabsf(x), fabsf(y));
    float high = dj_maxf(fabsf(x), fabsf(y));
    /* Past pi/8 the angle is measured from the diagonal, which keeps Taylor's series short. */
    float diagonal = low > 0.41421356F * high ? 1.0F : 0.0F;
    float t = (low - diagonal * high) / dj_maxf(high + diagonal * low, 1e-30F);
    float s = t * t;
    float tail = 1.0F / 9 - s * (1.0F / 11 - s * (1.0F / 13 - s * (1.0F / 15)));
    float angle = t - t * s * (1.0F / 3 - s * (1.0F / 5 - s * (1.0F / 7 - s * tail)));

    angle += diagonal * (DJ_PI_F / 4);
    angle = fabsf(y) > fabsf(x) ? DJ_PI_F / 2 - angle : angle;
    angle = x < 0 ? DJ_PI_F - angle : angle;
    return y < 0 ? -angle : angle;
}

/* The angle that turns the direction of `from` into that of `to`, in [-pi, pi]. */
DJ_INLINE float dj_angle_betweenf(DjVecF from, DjVecF to)
{
    return dj_atan2f(dj_vecf_cross(from, to), dj_vecf_dot(from, to));
}

DJ_END_DECLS
