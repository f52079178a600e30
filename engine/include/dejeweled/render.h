/* Draws levels and frames with Cairo. The editor, thumbnails and picture exports all use this. */
#pragma once

#include <cairo.h>
#include <dejeweled/shapes.h>
#include <dejeweled/world.h>

DJ_BEGIN_DECLS

/* Holds caches, so keep it between frames. It belongs to one thread at a time. It is fastest on an
 * image surface; for a dense screen, give that surface a device scale. */
typedef struct DjRenderer DjRenderer;

DJ_API DjRenderer *dj_renderer_new(void);
DJ_API void dj_renderer_free(DjRenderer *renderer);
DJ_API void dj_renderer_draw_level(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                                   const DjCamera *camera, unsigned flags);
DJ_API void dj_renderer_draw_frame(DjRenderer *renderer, cairo_t *cr, const DjFrame *frame,
                                   const DjCamera *camera, unsigned flags);
/* Draws a list, such as a game's, over what is there. `level`, which has its pictures, may be NULL.
 */
DJ_API void dj_renderer_draw_shapes(DjRenderer *renderer, cairo_t *cr, const DjShapeList *list,
                                    const DjLevel *level);
/* The renderer's own list, with a keeper, for a caller to fill and then draw on `cr`. */
DJ_API DjShapeList *dj_renderer_prepare(DjRenderer *renderer, cairo_t *cr, const DjLevel *level,
                                        const DjCamera *camera);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjRenderer, dj_renderer_free)

DJ_END_DECLS
