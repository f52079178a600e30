/* The collision shapes of many tiles with one surface, merged so that no seam is left. */
#pragma once

#include "library.h"

typedef struct Terrain Terrain;

/* Takes `wall`, of which its walls will be copies. */
Terrain *terrain_new(DjPart *wall);
void terrain_free(Terrain *self);
/* `map` goes from the tile's pixels to the layer's. Returns how many corners that has added. */
int terrain_add(Terrain *self, const Tile *tile, const DjTransform *map);
/* `map` goes from the layer's pixels to the world. Each separate piece is a shape of scenery. */
bool terrain_draw(Terrain *self, DjTransform map, Layer *layer, const XmlElement *source,
                  Drawing *drawing, GError **error);
