/* Where a point in straight flight meets a span that may itself be moving. Time is counted in
 * frames, from the start of this one. */
#pragma once

#include "spline.h"

/* At time t the point is at origin + t * step. */
typedef struct {
    DjVec origin, step;
} Ray;

/* Each control point moves steadily from `start` at time 0 to `end` at time 1. */
typedef struct {
    Span start, end;
    bool moves;
} Sweep;

typedef struct {
    double time;
    double u; /* Along the span. */
} Crossing;

static inline DjVec ray_point(const Ray *ray, double time)
{
    return dj_vec_add_scaled(ray->origin, ray->step, time);
}

/* Finds the first crossing at `earliest` or later, and before `latest`. */
bool find_crossing(const Sweep *sweep, const Ray *ray, double earliest, double latest,
                   Crossing *crossing);
/* The unit normal at the crossing, to the left of the span's direction. */
DjVec sweep_normal(const Sweep *sweep, Crossing crossing);
/* Metres a frame. */
DjVec sweep_velocity(const Sweep *sweep, Crossing crossing);
