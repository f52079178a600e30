/* Sees a jigsaw as a player does, from the shapes that it paints, and plays it. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "shapes/painter.h"
#include "support.h"

#define MOST_OUTLINE_POINTS 80

typedef struct {
    DjVec centre; /* Of its square. */
    double side;
    DjVec across;      /* A unit vector along the picture's width. */
    DjVec home;        /* The centre in the upright picture, from its bottom left, in pieces. */
    DjTransform place; /* Of the whole picture. */
    bool is_decoy;
    DjVerb verbs[MOST_OUTLINE_POINTS];
    DjVec points[MOST_OUTLINE_POINTS];
    int n_verbs, n_points;
} SeenPiece;

typedef struct {
    DjPainter painter;
    const char *picture;
    DjBox table, minimap;
    int n_boxes;
    GArray *pieces, *aside; /* SeenPiece from the bottom up: on the table, and in the minimap. */
} Sight;

static inline SeenPiece see_piece(const DjPrimitive *shape)
{
    const DjPath *path = shape->path;
    SeenPiece piece = {.place = *shape->place, .n_verbs = path->n_verbs};

    for (int i = 0; i < path->n_verbs; i++) {
        piece.verbs[i] = path->verbs[i];
        piece.n_points += path->verbs[i] == DJ_CURVE_TO ? 3 : path->verbs[i] != DJ_CLOSE;
    }
    memcpy(piece.points, path->points, piece.n_points * sizeof(DjVec));

    /* An outline starts along the bottom: one line, or six curves. */
    DjVec bottom = dj_vec_sub(piece.points[path->verbs[1] == DJ_LINE_TO ? 1 : 18], piece.points[0]);
    piece.side = dj_vec_length(bottom);
    piece.across = dj_vec_unit(piece.place.x_axis);
    piece.centre = dj_vec_add_scaled(piece.points[0], dj_vec_add(bottom, dj_vec_left(bottom)), 0.5);

    DjVec offset = dj_vec_scale(dj_vec_sub(piece.centre, piece.place.origin), 1 / piece.side);
    piece.home = dj_vec(dj_vec_dot(piece.across, offset), dj_vec_cross(piece.across, offset));
    return piece;
}

static inline void take_sight(DjPainter *painter, const DjPrimitive *shape)
{
    Sight *sight = (Sight *)painter;

    if (shape->kind == DJ_SHAPE_PATH && sight->n_boxes < 2) {
        *(sight->n_boxes++ == 0 ? &sight->table : &sight->minimap) = shape->box;
    } else if (shape->kind == DJ_SHAPE_IMAGE && shape->path->n_verbs > 5) {
        SeenPiece piece = see_piece(shape);
        bool is_aside = dj_box_contains(sight->minimap, piece.centre);

        piece.is_decoy = !g_str_equal(shape->text, sight->picture);
        g_array_append_val(is_aside ? sight->aside : sight->pieces, piece);
    }
}

static inline Sight look_at(DjActor jigsaw)
{
    Sight sight = {{take_sight, .pixel = 0.01},
                   dj_actor_text(jigsaw, "picture-file"),
                   .pieces = g_array_new(FALSE, FALSE, sizeof(SeenPiece)),
                   .aside = g_array_new(FALSE, FALSE, sizeof(SeenPiece))};

    dj_part_type(dj_actor_part(jigsaw))->paint(jigsaw, &sight.painter);
    return sight;
}

static inline void sight_clear(Sight *sight)
{
    g_array_unref(sight->pieces);
    g_array_unref(sight->aside);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sight, sight_clear)

static inline const SeenPiece *nth_piece(const Sight *sight, guint index)
{
    return &g_array_index(sight->pieces, SeenPiece, index);
}

/* For a puzzle with border pieces, whose picture is cropped by less than half a piece. */
static inline SeenPiece piece_at(DjWorld *world, int column, int row)
{
    g_auto(Sight) sight = look_at(test_actor(world, "puzzle"));

    for (guint i = 0; i < sight.pieces->len; i++) {
        const SeenPiece *piece = nth_piece(&sight, i);

        if (!piece->is_decoy && (int)piece->home.x == column && (int)piece->home.y == row)
            return *piece;
    }
    g_assert_not_reached();
}

/* How many right-clicks set it upright. */
static inline int turns_of(SeenPiece piece)
{
    return ((int)lround(atan2(piece.across.y, piece.across.x) / (DJ_PI / 2)) + 4) % 4;
}

/* Where `piece` must go to fit `anchor`, which is upright. */
static inline DjVec place_by(SeenPiece anchor, SeenPiece piece)
{
    return dj_vec_add_scaled(anchor.centre, dj_vec_sub(piece.home, anchor.home), anchor.side);
}

static inline void send(DjWorld *world, const char *action, DjVec at)
{
    bool lets_go = g_str_equal(action, DJ_INPUT_RELEASE) || g_str_equal(action, DJ_INPUT_MOVE);

    dj_world_add_input(world, &(DjInput){dj_world_frame(world), action, at, !lets_go});
    g_assert_true(dj_world_step(world, NULL));
}

static inline void drag(DjWorld *world, DjVec from, DjVec to)
{
    send(world, DJ_INPUT_PRESS, from);
    send(world, DJ_INPUT_MOVE, dj_vec_lerp(from, to, 0.5));
    send(world, DJ_INPUT_RELEASE, to);
}

static inline int n_joins(DjWorld *world)
{
    DjActor jigsaw = test_actor(world, "puzzle");

    return (int)dj_part_type(dj_actor_part(jigsaw))->progress(jigsaw).reached;
}

/* A picture in the test's folder, of the type that its name ends with. Red rises to the right and
 * green downwards. */
static inline const char *test_picture(const char *name, int width, int height)
{
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);

    for (int y = 0; y < height; y++) {
        guchar *row = gdk_pixbuf_get_pixels(pixbuf) + (gsize)y * gdk_pixbuf_get_rowstride(pixbuf);

        for (int x = 0; x < width; x++) {
            *row++ = 255 * x / width;
            *row++ = 255 * y / height;
            *row++ = 0;
        }
    }
    g_assert_true(gdk_pixbuf_save(pixbuf, test_path(name), strrchr(name, '.') + 1, NULL, NULL));
    return test_path(name);
}

/* A level whose jigsaw, "puzzle", is of a new picture of this size. */
static inline DjLevel *jigsaw_level(int width, int height, int pieces, const char *attributes)
{
    return test_level("<jigsaw id='puzzle' picture-file='%s' pieces='%d' %s/>",
                      test_picture("picture.png", width, height), pieces, attributes);
}

static inline DjWorld *jigsaw_world(int width, int height, int pieces, const char *attributes)
{
    g_autoptr(DjLevel) level = jigsaw_level(width, height, pieces, attributes);

    return test_world_of(level);
}

/* Plays the level's own solution to its end, which must be a win. */
static inline DjWorld *solve(const DjLevel *level)
{
    DjWorld *world = dj_world_new_solved(level, NULL);

    g_assert_nonnull(world);
    while (dj_world_outcome(world) == DJ_UNDECIDED && dj_world_frame(world) < 60 * DJ_FRAME_RATE)
        g_assert_true(dj_world_step(world, NULL));
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
    return world;
}
