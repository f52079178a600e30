/* What an editor needs of the painter beyond whole pictures. All of it comes from the same shapes
 * that are drawn. `pixel` is metres to a pixel. */
#pragma once

#include <dejeweled/render.h>

#include "play/stage.h"

typedef enum {
    DJ_LOOK_NORMAL,
    DJ_LOOK_HALO,       /* A wide band of one colour around the shapes: selected, or hovered. */
    DJ_LOOK_SILHOUETTE, /* The shapes in one flat colour: onion skins and ghosts. */
} DjLook;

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

/* Empty for a part that paints nothing. */
DJ_PRIVATE DjBox dj_actor_bounds(DjActor actor, double pixel);
/* All that drawing the part can touch, in any look. Infinite if it has an endless line. */
DJ_PRIVATE DjBox dj_actor_reach(DjActor actor, double pixel);
/* Metres from the point to the nearest shape; 0 inside one. */
DJ_PRIVATE double dj_actor_distance(DjActor actor, DjVec point, double pixel);
/* Of these parts, or of all if NULL. A few strays far from the rest are left out. */
DJ_PRIVATE DjBox dj_level_bounds(const DjLevel *level, const int *slots, int count);

/* Finds the parts of a level by place, at a cost that does not grow with the level. */
typedef struct DjPartIndex DjPartIndex;

/* Borrows the level. */
DJ_PRIVATE DjPartIndex *dj_part_index_new(const DjLevel *level);
DJ_PRIVATE void dj_part_index_free(DjPartIndex *index);
/* Call for each slot that changes. The parts that are on it follow. */
DJ_PRIVATE void dj_part_index_invalidate(DjPartIndex *index, int slot);
/* The slots (int) of the parts that may show in `box`, in the level's order. */
DJ_PRIVATE GArray *dj_part_index_query(DjPartIndex *index, DjBox box, double pixel);
/* The slots within `reach` metres, topmost first, leaving out hidden and locked layers. */
DJ_PRIVATE GArray *dj_part_index_pick(DjPartIndex *index, DjVec point, double reach, double pixel);
