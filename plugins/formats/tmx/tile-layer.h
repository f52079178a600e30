/* A tile layer's pictures become scenery, and its collision shapes walls or bodies. */
#pragma once

#include "shapes.h"

typedef struct {
    const XmlElement *element;
    DjTransform map; /* From its pixels to the world. */
    Layer *layer;
    double opacity;
    const DjPart *wall; /* With the layer's properties. */
} TileLayer;

/* What a map's tile layers have held so far, for the limits. */
typedef struct {
    double n_cells, n_corners;
} TileTotals;

bool tile_layer_read(const TileLayer *layer, const Projection *projection, Library *library,
                     TileTotals *totals, GError **error);
