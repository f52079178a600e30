#include "edit/route.h"

#include <dejeweled/trig.h>
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "modules/error.h"

/* Metres. A station this near a corner has the heading of the side that follows. */
#define AT_THE_CORNER 1e-7

typedef struct {
    const DjLevel *level;
    const GArray *lines; /* Those that may be followed. One alone admits all of its type. */
    int line, particle;  /* The line that was followed last, and the end that it led to. */
} Walk;

static int other_end(const DjLevel *level, int line, int particle)
{
    const DjPart *part = dj_level_get(level, line);

    return dj_end_slot(level, part, dj_end_slot(level, part, 0) == particle);
}

static bool may_follow(const Walk *walk, int slot)
{
    const DjPart *part = dj_level_get(walk->level, slot);

    if (slot == walk->line || !dj_part_is_line(part) ||
        !dj_part_is_on(part, dj_part_id(dj_level_get(walk->level, walk->particle))))
        return false;
    return walk->lines->len > 1
               ? dj_slots_contain(walk->lines, slot)
               : dj_part_type(part) == dj_part_type(dj_level_get(walk->level, walk->line));
}

/* False at an end, at a fork, or where the way leads on into `stop`. */
static bool advance(Walk *walk, int stop)
{
    g_autoptr(GArray) users = dj_select_users(walk->level, walk->particle);
    int next = -1, ways = 0;

    for (guint i = 0; i < users->len; i++) {
        if (may_follow(walk, g_array_index(users, int, i))) {
            next = g_array_index(users, int, i);
            ways++;
        }
    }
    if (ways != 1 || next == stop)
        return false;
    walk->particle = other_end(walk->level, next, walk->particle);
    walk->line = next;
    return true;
}

/* A side of no length has no heading, so it is left out. */
static void add_point(DjRoute *route, DjVec at)
{
    guint count = route->points->len;
    double side = count ? dj_vec_distance(g_array_index(route->points, DjVec, count - 1), at) : 0;

    if (count == 0 || side > 0)
        g_array_append_val(route->points, at);
    route->length += side;
}

static void trace_lines(DjRoute *route, const DjLevel *level, const GArray *lines)
{
    int seed = g_array_index(lines, int, 0);
    Walk walk = {level, lines, seed, dj_end_slot(level, dj_level_get(level, seed), 0)};

    while (advance(&walk, seed))
        continue;

    int first_line = walk.line, start = walk.particle;
    add_point(route, dj_particle_at(level, start));
    walk.particle = other_end(level, first_line, start);
    do {
        add_point(route, dj_particle_at(level, walk.particle));
        g_array_append_val(route->parts, walk.line);
    } while (advance(&walk, first_line));
    route->is_closed = walk.particle == start;
    dj_slots_sort(route->parts);
}

static void trace_plate(DjRoute *route, const DjLevel *level, int plate)
{
    DjPlateOutline outline = dj_plate_outline(level, plate);

    for (int i = 0; i <= outline.count; i++)
        add_point(route, outline.corners[i < outline.count ? i : 0]);
    g_array_append_val(route->parts, plate);
    route->radius = outline.radius;
    route->length += 2 * G_PI * outline.radius;
    route->is_closed = true;
}

DjRoute *dj_route_new(const DjLevel *level, const int *slots, int count, GError **error)
{
    g_autoptr(GArray) plates = dj_select_plates(level, slots, count);
    g_autoptr(GArray) lines = dj_slots_new(NULL, 0);
    g_autoptr(DjRoute) route = g_new0(DjRoute, 1);

    route->parts = dj_slots_new(NULL, 0);
    route->points = g_array_new(FALSE, FALSE, sizeof(DjVec));
    for (int i = 0; i < count; i++)
        if (dj_part_is_line(dj_level_get(level, slots[i])))
            g_array_append_val(lines, slots[i]);
    dj_slots_sort(lines);
    if (plates->len == 1 && lines->len == 0)
        trace_plate(route, level, g_array_index(plates, int, 0));
    else if (plates->len == 0 && lines->len > 0)
        trace_lines(route, level, lines);
    if (route->length > 0 && route->parts->len >= lines->len)
        return g_steal_pointer(&route);
    dj_refuse(error, _("A path is one body, or lines that lie end to end without a fork."));
    return NULL;
}

void dj_route_free(DjRoute *route)
{
    g_array_unref(route->parts);
    g_array_unref(route->points);
    g_free(route);
}

DjStation dj_route_station(const DjRoute *route, double distance)
{
    const DjVec *points = (const DjVec *)route->points->data;
    guint side = 0;

    if (route->radius > 0) {
        DjVec out = dj_vec_turn(dj_vec(1, 0), distance / route->radius);
        return (DjStation){dj_vec_add_scaled(*points, out, route->radius), dj_vec_left(out)};
    }
    if (route->is_closed)
        distance -= route->length * floor((distance + AT_THE_CORNER) / route->length);
    else
        distance = CLAMP(distance, 0, route->length);
    for (; side + 2 < route->points->len; side++) {
        double length = dj_vec_distance(points[side], points[side + 1]);
        if (distance + AT_THE_CORNER < length)
            break;
        distance -= length;
    }
    DjVec heading = dj_vec_unit(dj_vec_sub(points[side + 1], points[side]));
    return (DjStation){dj_vec_add_scaled(points[side], heading, distance), heading};
}

double dj_route_nearest(const DjRoute *route, DjVec at)
{
    const DjVec *points = (const DjVec *)route->points->data;
    double least = INFINITY, nearest = 0, travelled = 0;

    if (route->radius > 0)
        return route->radius * dj_angle_between(dj_vec(1, 0), dj_vec_sub(at, *points));
    for (guint side = 0; side + 1 < route->points->len; side++) {
        DjVec foot = dj_segment_nearest(points[side], points[side + 1], at);
        if (dj_vec_distance(foot, at) < least) {
            least = dj_vec_distance(foot, at);
            nearest = travelled + dj_vec_distance(points[side], foot);
        }
        travelled += dj_vec_distance(points[side], points[side + 1]);
    }
    return nearest;
}
