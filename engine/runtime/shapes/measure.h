/* Bounds and hit tests, from the same shapes that are drawn. `pixel` is metres to a pixel. */
#pragma once

#include <dejeweled/shapes.h>

#include "world/stage.h"

typedef enum {
    DJ_LOOK_NORMAL,
    DJ_LOOK_HALO,       /* A wide band of one colour around the shapes: selected, or hovered. */
    DJ_LOOK_SILHOUETTE, /* The shapes in one flat colour: onion skins and ghosts. */
} DjLook;

/* Empty for a part that paints nothing. */
DJ_PRIVATE DjBox dj_actor_bounds(DjActor actor, double pixel);
/* As a designer or else a player sees it, less DJ_OVERLAY shapes. Empty for a pattern. */
DjBox dj_actor_scene_bounds(DjActor actor, bool design);
/* All that drawing the part can touch, in any look. Infinite if it has an endless line. */
DJ_PRIVATE DjBox dj_actor_reach(DjActor actor, double pixel);
/* Metres from the point to the nearest shape; 0 inside one. */
DJ_PRIVATE double dj_actor_distance(DjActor actor, DjVec point, double pixel);
/* Of these parts; or if NULL, of the scene, which is all but patterns and DJ_OVERLAY shapes. A few
 * strays far from the rest are left out. */
DJ_PRIVATE DjBox dj_level_bounds(const DjLevel *level, const int *slots, int count);
