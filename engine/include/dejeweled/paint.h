/* A part paints by naming shapes, in world coordinates. From them the engine draws, culls,
 * hit-tests and exports the part. The painter and all that it is given are only used during the
 * call. Free of GLib. */
#pragma once

#include <dejeweled/base.h>

DJ_BEGIN_DECLS

#define DJ_INK 0x1d2733ffU
#define DJ_BLUE 0x1c8ceeffU
#define DJ_WHITE 0xffffffffU
#define DJ_GREY 0x7b8794ffU
#define DJ_GREEN 0x1bb978ffU
#define DJ_AMBER 0xf5a623ffU
#define DJ_RED 0xf0442cffU

static inline DjColor dj_color_fade(DjColor color, double opacity)
{
    return (color & 0xffffff00U) | (DjColor)((color & 0xffU) * opacity);
}

typedef enum DjStyleFlags {
    DJ_DASHED = 1 << 0,
    DJ_SHOWS_LOAD = 1 << 1, /* Takes the colour of the part's force, when loads are shown. */
    DJ_DECORATION = 1 << 2, /* Is not hit, and may be left out when tiny. */
    DJ_MIRROR = 1 << 3,     /* An endless line that faintly reflects what stands on it. */
    DJ_CUT = 1 << 4,        /* On the canvas, a line for a cutting machine: see DJ_RENDER_CUT. */
    DJ_OVERLAY = 1 << 5,    /* Is no part of the scene, and so is not reflected. */
    DJ_TILED = 1 << 6,      /* A picture that repeats all over its clip. */
    DJ_UNCLIPPED = 1 << 7,  /* In a shape list: a picture whose clip is just its own edge. */
} DjStyleFlags;

/* A colour of 0 is not drawn. Light is faint already: an opaque `glow` or `core` is the usual. */
typedef struct DjStyle {
    DjColor stroke;
    DjColor fill;
    double width;   /* Of the stroke, in metres... */
    double pixels;  /* ...but at least this on screen. */
    DjColor glow;   /* A soft light around the shape. */
    DjColor core;   /* A soft light inside a thick stroke or a disc. */
    unsigned flags; /* DjStyleFlags */
    void *reserved[2];
} DjStyle;

typedef enum DjVerb { DJ_MOVE_TO, DJ_LINE_TO, DJ_CURVE_TO, DJ_CLOSE } DjVerb;

/* A move and a line take one point each, a cubic Bézier curve three, a close none. */
typedef struct DjPath {
    const DjVerb *verbs;
    int n_verbs;
    const DjVec *points;
} DjPath;

/* Metres to a pixel, for marks that keep their size on screen. */
DJ_API double dj_painter_pixel(const DjPainter *painter);
/* What the camera shows of the world. It is empty when the part is only being measured. */
DJ_API DjBox dj_painter_view(const DjPainter *painter);
/* As dj_level_measure_picture() for the actor's level, but cheap enough for each part in each
 * frame. A picture that cannot be shown is 1 by 1. */
DJ_API DjVec dj_painter_picture_size(DjPainter *painter, DjActor self, const char *asset);
/* Whether a designer is looking, so that what players never see should show. */
DJ_API bool dj_painter_is_design(const DjPainter *painter);

DJ_API void dj_paint_line(DjPainter *painter, DjVec a, DjVec b, const DjStyle *style);
/* The whole line through a and b. Only the stretch between them counts towards bounds. */
DJ_API void dj_paint_endless_line(DjPainter *painter, DjVec a, DjVec b, const DjStyle *style);
DJ_API void dj_paint_polyline(DjPainter *painter, const DjVec *points, int count,
                              const DjStyle *style);
DJ_API void dj_paint_polygon(DjPainter *painter, const DjVec *points, int count,
                             const DjStyle *style);
DJ_API void dj_paint_box(DjPainter *painter, DjBox box, const DjStyle *style);
DJ_API void dj_paint_disc(DjPainter *painter, DjVec centre, double radius, const DjStyle *style);
/* Radians; a negative sweep runs clockwise. */
DJ_API void dj_paint_arc(DjPainter *painter, DjVec centre, double radius, double start,
                         double sweep, const DjStyle *style);
DJ_API void dj_paint_path(DjPainter *painter, const DjPath *path, const DjStyle *style);
/* Plain text, `pixels` high, with the point `align` of its box (0 0 bottom left, 1 1 top right)
 * at `at`. */
DJ_API void dj_paint_text(DjPainter *painter, DjVec at, DjVec align, const char *text,
                          double pixels, DjColor color);
/* The same, `height` metres high, and turned about `at` to run along `direction`. */
DJ_API void dj_paint_turned_text(DjPainter *painter, DjVec at, DjVec align, const char *text,
                                 double height, DjVec direction, DjColor color);
/* The pixels that such text takes. It is an estimate, since the host chooses the font. */
DJ_API DjVec dj_painted_text_size(const char *text, double pixels);
/* One of the level's pictures. `place` maps its unit square, y up, into the world. `clip`, in
 * the world, may be NULL. */
DJ_API void dj_paint_image(DjPainter *painter, const char *asset, const DjTransform *place,
                           const DjPath *clip);
/* The same for only `crop`, a box in the unit square, such as one cell of a sheet. Nothing beyond
 * it bleeds in. NULL is the whole. `flags` are DjStyleFlags; with DJ_TILED, give a clip. */
DJ_API void dj_paint_cropped_image(DjPainter *painter, const char *asset, const DjTransform *place,
                                   const DjPath *clip, const DjBox *crop, unsigned flags);

typedef void (*DjPaintFunc)(DjActor self, DjPainter *painter);

/* For very many shapes that seldom change. It calls `paint`, unless the engine has kept the pixels
 * from an earlier call for this part with the same function and `key`. So for one key, `paint` must
 * always name the same shapes, in the same places relative to `anchor`. A run can be rewound, so
 * make the key a hash and not a count. Kept shapes move by whole pixels, and their glow lies over
 * what was painted before. */
DJ_API void dj_paint_kept(DjPainter *painter, DjActor self, DjPaintFunc paint, uint64_t key,
                          DjVec anchor);

DJ_END_DECLS
