/* What an editor needs of the painter beyond whole pictures. All of it comes from the same shapes
 * that are drawn. `pixel` is metres to a pixel. */
#pragma once

#include <dejeweled/render.h>

#include "shapes/measure.h"

/* For an editor's panes, which show a level at a fraction of a player's size. As the camera draws
 * back, lines thin and glow fades sooner, so that neighbouring parts do not run together. */
DJ_PRIVATE DjRenderer *dj_renderer_new_fine(void);
/* Draws some parts of a stage, in order of depth, without the field. NULL slots means all.
 * On the canvas, detail depends only on the level and the camera, so a patch that is drawn again
 * through a clip matches what lies around it. It is fastest on an image surface. */
DJ_PRIVATE void dj_renderer_draw_parts(DjRenderer *renderer, cairo_t *cr, DjStage *stage,
                                       const int *slots, int count, const DjCamera *camera,
                                       unsigned flags, DjLook look, DjColor color);
/* Centred in a square of `size` pixels at the origin. `ink` replaces DJ_INK, to suit the theme.
 * A NULL icon gives a generic one. */
DJ_PRIVATE void dj_renderer_draw_icon(DjRenderer *renderer, cairo_t *cr, DjIconFunc icon, int size,
                                      DjColor ink);

/* Finds the parts of a level by place, at a cost that does not grow with the level. */
typedef struct DjPartIndex DjPartIndex;

/* Borrows the level. */
DjPartIndex *dj_part_index_new(const DjLevel *level);
void dj_part_index_free(DjPartIndex *index);
/* Call for each slot that changes. The parts that are on it follow. */
void dj_part_index_invalidate(DjPartIndex *index, int slot);
/* The slots (int) of the parts that may show in `box`, in the level's order. */
GArray *dj_part_index_query(DjPartIndex *index, DjBox box, double pixel);
/* The slots within `reach` metres, topmost first, leaving out hidden and locked layers. */
GArray *dj_part_index_pick(DjPartIndex *index, DjVec point, double reach, double pixel);
