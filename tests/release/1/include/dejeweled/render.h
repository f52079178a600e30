/* Draws levels and frames with Cairo. The editor, thumbnails and picture exports all use this. */
#pragma once

#include <cairo.h>
#include <dejeweled/world.h>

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
} DjRenderFlags;

/* Holds caches, so keep it between frames. It belongs to one thread at a time. It is fastest on an
 * image surface; for a dense screen, give that surface a device scale. */
typedef struct DjRenderer DjRenderer;

DJ_API DjRenderer *dj_renderer_new(void);
DJ_API void dj_renderer_free(DjRenderer *renderer);
DJ_API void dj_renderer_draw_level(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                                   const DjCamera *camera, unsigned flags);
DJ_API void dj_renderer_draw_frame(DjRenderer *renderer, cairo_t *cr, const DjFrame *frame,
                                   const DjCamera *camera, unsigned flags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRenderer, dj_renderer_free)

DJ_END_DECLS
