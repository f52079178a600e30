/* The mass of uniform shapes, and how it is spread about a point. */
#pragma once

#include <dejeweled/geometry.h>

typedef struct {
    double mass;
    DjVec first;   /* The sum of m r. */
    double second; /* The sum of m |r|^2. */
} Moments;

/* At a density of 1. One corner is the centre of a disc. */
static inline Moments moments_of(const DjVec *corners, int count, double radius, DjVec about)
{
    Moments sum = {0};

    if (count == 1) {
        DjVec r = dj_vec_sub(corners[0], about);
        double area = DJ_PI * radius * radius;
        return (Moments){area, dj_vec_scale(r, area),
                         area * (radius * radius / 2 + dj_vec_dot(r, r))};
    }
    /* The signed triangles between `about` and each edge. */
    for (int i = 0; i < count; i++) {
        DjVec a = dj_vec_sub(corners[i], about), b = dj_vec_sub(corners[(i + 1) % count], about);
        double area = dj_vec_cross(a, b) / 2;

        sum.mass += area;
        sum.first = dj_vec_add_scaled(sum.first, dj_vec_add(a, b), area / 3);
        sum.second += area * (dj_vec_dot(a, a) + dj_vec_dot(a, b) + dj_vec_dot(b, b)) / 6;
    }
    return sum.mass >= 0 ? sum : (Moments){-sum.mass, dj_vec_scale(sum.first, -1), -sum.second};
}

static inline void moments_add(Moments *sum, Moments more, double density)
{
    sum->mass += density * more.mass;
    sum->first = dj_vec_add_scaled(sum->first, more.first, density);
    sum->second += density * more.second;
}

/* About the centre of mass, by the parallel axis theorem. */
static inline double moments_inertia(Moments moments)
{
    return moments.second - dj_vec_dot(moments.first, moments.first) / moments.mass;
}

/* What a spring between two masses, or two inertias, has to move. 0 stands for what is fixed. */
static inline double reduced_mass(double a, double b)
{
    return a > 0 && b > 0 ? a * b / (a + b) : a + b;
}
