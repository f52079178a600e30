/* Tells the user what of a map was left out or approximated. */
#pragma once

#include "library.h"

typedef struct {
    int n_hidden, n_texts, n_tiles, n_tile_layers, n_image_layers, n_parallax_layers;
    int n_boxed_tiles; /* Tile objects that have no collision shapes. */
} Omissions;

void report_omissions(const Omissions *omitted, const Library *library, const XmlElement *map);
