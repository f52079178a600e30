/* A tile's picture and collision shapes. */
#pragma once

#include "library.h"

/* Fills in those of the tile, unless that has been done. */
bool tile_study(Tile *tile, Library *library, GError **error);
/* From the tile's pixels to the unit square, y down, with the flips of `gid` applied. */
DjTransform tile_to_square(const Tile *tile, guint gid);
/* Each takes the map from the tile's pixels to the world. */
void tile_draw_shapes(const Tile *tile, DjTransform map, Outlines *outlines);
bool tile_add_picture(const Tile *tile, DjTransform map, double opacity, Layer *layer,
                      const XmlElement *source, Drawing *drawing, GError **error);

/* A tile that is all of an <image>, for an image layer. Release its `picture`. */
bool tile_of_image(Tile *tile, const XmlElement *image, Library *library, GError **error);
