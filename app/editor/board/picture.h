/* The parts of a document as last drawn, with the selection's halo. After an edit it repaints only
 * the patches that the edit touched, so that dragging costs the same in a level of any size. */
#pragma once

#include "editor/document/document.h"
#include "render/editing.h"

typedef struct DjPicture DjPicture;

/* Borrows the document. */
DjPicture *dj_picture_new(DjDocument *document);
void dj_picture_free(DjPicture *picture);
/* It follows the document. */
DjPartIndex *dj_picture_index(DjPicture *picture);

/* `density` is device pixels to a pixel. */
void dj_picture_draw(DjPicture *picture, cairo_t *cr, const DjCamera *camera, int density);
/* Draws some parts of any level, uncached. */
void dj_picture_draw_parts(DjPicture *picture, cairo_t *cr, const DjCamera *camera,
                           const DjLevel *level, const int *slots, int count, DjLook look,
                           DjColor color);
/* Brings the cache up to date without showing it. Returns it, and keeps it. */
cairo_surface_t *dj_picture_update(DjPicture *picture, const DjCamera *camera, int density);
