/* Ear clipping gives triangles, which are then merged for as long as they stay convex, as Hertel
 * and Mehlhorn do. */
#include "convex.h"

#include <dejeweled/physics.h>
#include <dejeweled/polygon.h>

#define STRAIGHT 1e-9    /* m^2: twice the area of a corner that is none. */
#define BOX2D_SLOP 0.005 /* m */

static double turn(DjVec a, DjVec b, DjVec c)
{
    return dj_vec_cross(dj_vec_sub(b, a), dj_vec_sub(c, b));
}

static bool is_same(DjVec a, DjVec b)
{
    return a.x == b.x && a.y == b.y;
}

static Convex ear_at(const DjVec *ring, int count, int tip)
{
    return (Convex){{ring[(tip + count - 1) % count], ring[tip], ring[(tip + 1) % count]}, 3};
}

static bool is_empty(const DjVec *ring, int count, int tip)
{
    Convex ear = ear_at(ring, count, tip);
    const DjVec *at = ear.corners;

    for (int i = 2; i < count - 1; i++) {
        DjVec other = ring[(tip + i) % count];
        if (turn(at[0], at[1], other) >= 0 && turn(at[1], at[2], other) >= 0 &&
            turn(at[2], at[0], other) >= -STRAIGHT)
            return false;
    }
    return true;
}

/* A straight corner, or else the ear with the shortest cut, which makes few slivers. */
static int choose_ear(const DjVec *ring, int count)
{
    double shortest = INFINITY;
    int best = 0;

    for (int tip = 0; tip < count; tip++) {
        Convex ear = ear_at(ring, count, tip);
        double bend = turn(ear.corners[0], ear.corners[1], ear.corners[2]);
        double cut = dj_vec_distance(ear.corners[0], ear.corners[2]);

        if (fabs(bend) <= STRAIGHT)
            return tip;
        if (bend > 0 && cut < shortest && is_empty(ring, count, tip)) {
            shortest = cut;
            best = tip;
        }
    }
    return best;
}

static bool is_convex(const Convex *piece)
{
    for (int i = 0; i < piece->count; i++) {
        Convex corner = ear_at(piece->corners, piece->count, i);
        if (turn(corner.corners[0], corner.corners[1], corner.corners[2]) < -STRAIGHT)
            return false;
    }
    return true;
}

/* Makes `piece` take in `other`, if they share an edge and the result would do. */
static bool absorb(Convex *piece, const Convex *other)
{
    if (piece->count + other->count - 2 > CONVEX_MOST_CORNERS)
        return false;
    for (int i = 0; i < piece->count; i++)
        for (int k = 0; k < other->count; k++) {
            if (!is_same(piece->corners[i], other->corners[(k + 1) % other->count]) ||
                !is_same(piece->corners[(i + 1) % piece->count], other->corners[k]))
                continue;

            Convex both = {0};
            for (int n = 1; n < piece->count; n++)
                both.corners[both.count++] = piece->corners[(i + n) % piece->count];
            for (int n = 1; n < other->count; n++)
                both.corners[both.count++] = other->corners[(k + n) % other->count];
            if (!is_convex(&both))
                return false;
            *piece = both;
            return true;
        }
    return false;
}

GArray *convex_pieces(const DjVec *corners, int count)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Convex));
    bool is_clockwise = dj_polygon_area(corners, count) < 0;
    DjVec ring[DJ_MAX_CORNERS] = {0};

    for (int i = 0; i < count; i++)
        ring[i] = corners[is_clockwise ? count - 1 - i : i];
    for (; count >= 3; count--) {
        int tip = choose_ear(ring, count);
        Convex ear = ear_at(ring, count, tip);

        memmove(ring + tip, ring + tip + 1, (count - tip - 1) * sizeof *ring);
        if (turn(ear.corners[0], ear.corners[1], ear.corners[2]) <= STRAIGHT)
            continue;
        for (guint i = pieces->len; i-- > 0;)
            if (absorb(&ear, &g_array_index(pieces, Convex, i)))
                g_array_remove_index(pieces, i);
        g_array_append_val(pieces, ear);
    }
    return pieces;
}

bool convex_fit_for_box2d(Convex *piece)
{
    int kept = 1;

    for (int i = 1; i < piece->count; i++)
        if (dj_vec_distance(piece->corners[i], piece->corners[kept - 1]) > BOX2D_SLOP &&
            dj_vec_distance(piece->corners[i], piece->corners[0]) > BOX2D_SLOP)
            piece->corners[kept++] = piece->corners[i];
    piece->count = kept;
    return kept >= 3 && dj_polygon_area(piece->corners, kept) > BOX2D_SLOP * BOX2D_SLOP / 2;
}
