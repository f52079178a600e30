/* The path that some parts trace, measured by its length. */
#pragma once

#include "edit/select.h"

typedef struct {
    GArray *parts;  /* Slots. */
    GArray *points; /* DjVec. A closed route ends with its first; a circle has only its centre. */
    double radius;  /* A circle's, or 0. */
    double length;
    bool is_closed;
} DjRoute;

typedef struct {
    DjVec at, heading; /* The heading is a unit vector. */
} DjStation;

/* Of one plate's outline, or of lines that lie end to end. A single line stands for the whole run
 * of its type that it is in, up to an end or a fork. Other parts among the slots are passed over.
 */
DjRoute *dj_route_new(const DjLevel *level, const int *slots, int count, GError **error);
void dj_route_free(DjRoute *route);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRoute, dj_route_free)

/* A closed route repeats, and an open one stops at its ends. */
DjStation dj_route_station(const DjRoute *route, double distance);
/* How far along it the point is that is nearest to `at`. */
double dj_route_nearest(const DjRoute *route, DjVec at);
