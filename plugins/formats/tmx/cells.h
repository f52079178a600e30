/* The cells of a tile layer, in any of Tiled's encodings. */
#pragma once

#include "library.h"

#define MOST_CELLS 16000000 /* Of all a map's layers, empty ones included. */

typedef struct {
    int x, y;
    guint gid;
} Cell;

/* Those that hold a tile, row by row from the top left. Adds the layer's size to `n_read`. */
GArray *cells_read(const XmlElement *layer, double *n_read, GError **error);
