/* What there is to see, as a list of shapes that any renderer can draw. Free of GLib.
 *
 * Shapes are in a camera's pixels, from the top left with y down, and in the order of painting.
 * Widths, colours by load and detail are worked out, and what lies outside the picture is left
 * out. The Cairo renderer and the browser's canvas both draw this list.
 *
 * The least that a renderer needs: fill, then stroke, each line, disc and path. Lines have round
 * ends and corners, and a path is filled by the non-zero rule. The field is white. */
#pragma once

#include <dejeweled/runtime/world.h>

DJ_BEGIN_DECLS

typedef struct DjCamera {
    DjVec centre;
    double scale; /* Pixels to a metre. */
    int width, height;
    void *reserved[2];
} DjCamera;

/* Pixels count from the top left, y down. */
DJ_API DjVec dj_camera_to_pixels(const DjCamera *camera, DjVec point);
DJ_API DjVec dj_camera_to_world(const DjCamera *camera, DjVec pixels);
DJ_API DjBox dj_camera_box(const DjCamera *camera);
/* Shows all of `box`, with a margin. */
DJ_API DjCamera dj_camera_fit(DjBox box, int width, int height);
/* Shows the level's <view>, or else its parts, stray ones aside. With a frame, which may be NULL,
 * it follows the part that the view names. */
DJ_API DjCamera dj_camera_for_level(const DjLevel *level, const DjFrame *frame, int width,
                                    int height);
/* The box of the level's shapes with DJ_CUT. It is empty if there are none. */
DJ_API DjBox dj_level_cut_box(const DjLevel *level);

typedef enum DjRenderFlags {
    DJ_RENDER_DESIGN = 1 << 0, /* As on the canvas: designers' marks, and no hidden layers. */
    DJ_RENDER_LOADS = 1 << 1,  /* Colour by force. */
    DJ_RENDER_VECTOR = 1 << 2, /* For SVG and PDF: full detail, and no sprites. */
    DJ_RENDER_CLEAR = 1 << 3,  /* Leave the white field out. */
    DJ_RENDER_CUT = 1 << 4,    /* Only shapes with DJ_CUT, as red hairlines at 96 pixels an inch. */
    DJ_RENDER_STRAIGHT = 1 << 5, /* For a renderer without curves: paths have no DJ_CURVE_TO. */
} DjRenderFlags;

typedef enum DjShapeKind {
    DJ_SHAPE_LINE,    /* From `a` to `b`. */
    DJ_SHAPE_ENDLESS, /* The same, with both ends beyond the picture. It may have DJ_MIRROR. */
    DJ_SHAPE_DISC,    /* Of `radius`, around `a`. */
    DJ_SHAPE_PATH,    /* See dj_shape_list_path(). */
    /* `text` in `fill`, `radius` high, with the point `b` of its box (0 0 bottom left, 1 1 top
     * right) at `a`, about which it is turned by `angle`. It may have several lines. */
    DJ_SHAPE_TEXT,
    /* The asset `text`, as opaque as `fill`, and clipped to its path. It may have DJ_TILED. See
     * dj_shape_list_place(). */
    DJ_SHAPE_IMAGE,
    /* The host's own `pixels`, shifted by `a`. Only a list with a keeper has these. */
    DJ_SHAPE_KEPT,
} DjShapeKind;

/* A colour of 0 is not drawn. */
typedef struct DjShape {
    DjShapeKind kind;
    unsigned flags; /* DjStyleFlags */
    DjColor stroke, fill;
    DjColor glow;      /* A soft light around the shape, under all shapes of its depth. */
    DjColor core;      /* A soft light inside a thick stroke or a disc. */
    double half_width; /* Of the stroke. */
    union {
        double glow_reach; /* Beyond the stroke. */
        double angle;      /* Of text, in radians, clockwise on the screen. */
    };
    DjBox box; /* With the stroke and the glow. */
    union {
        struct {
            DjVec a, b;
            double radius;
        };
        struct {
            int first_verb, n_verbs, first_point, place; /* In the list. */
        };
    };
    union {
        const char *text;
        void *pixels;
    };
} DjShape;

/* Keep one between frames, and a steady frame allocates nothing. It belongs to one thread at a
 * time. What it gives lasts until it next changes. */
typedef struct DjShapeList DjShapeList;

DJ_API DjShapeList *dj_shape_list_new(void);
DJ_API void dj_shape_list_free(DjShapeList *list);
/* Empties the list for a new picture. `flags` are DjRenderFlags. */
DJ_API void dj_shape_list_begin(DjShapeList *list, const DjCamera *camera, unsigned flags);
DJ_API void dj_shape_list_add_level(DjShapeList *list, const DjLevel *level);
DJ_API void dj_shape_list_add_frame(DjShapeList *list, const DjFrame *frame);
DJ_API void dj_shape_list_add_world(DjShapeList *list, DjWorld *world);
/* For adding shapes of one's own with the functions of paint.h, in metres. */
DJ_API DjPainter *dj_shape_list_painter(DjShapeList *list, DjDepth depth);

#define DJ_ICON_SIZE 32
/* Makes the list a tool's icon, in a square of DJ_ICON_SIZE pixels. `ink` stands for DJ_INK, to
 * suit a theme. A NULL icon gives a generic one. */
DJ_API void dj_shape_list_set_icon(DjShapeList *list, DjIconFunc icon, DjColor ink);

DJ_API const DjCamera *dj_shape_list_camera(const DjShapeList *list);
/* The shapes of one depth. Paint from DJ_DEPTH_BACKDROP up to DJ_DEPTH_FRONT. */
DJ_API const DjShape *dj_shape_list_layer(const DjShapeList *list, DjDepth depth, int *count);
/* The outline of a path, or the clip of an image. */
DJ_API DjPath dj_shape_list_path(const DjShapeList *list, const DjShape *shape);
/* Maps an image's unit square, y up, into pixels. */
DJ_API DjTransform dj_shape_list_place(const DjShapeList *list, const DjShape *shape);
/* The part of that square which shows. Sample nothing beyond it, or a sheet's cells bleed. */
DJ_API DjBox dj_shape_list_crop(const DjShapeList *list, const DjShape *shape);

/* A host that can keep pixels between frames takes over dj_paint_kept(). It calls `paint` on the
 * painter of another list when `key` is new, draws that, and returns what it has kept, with the
 * `box` that this covers and the `shift` at which to draw it. NULL means that nothing shows. */
typedef void *(*DjKeeperFunc)(DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor,
                              DjBox *box, DjVec *shift, void *data);
/* It holds until it is set again. NULL gives each shape in each frame. */
DJ_API void dj_shape_list_set_keeper(DjShapeList *list, DjKeeperFunc keeper, void *data);

DJ_END_DECLS
