/* The examples and packs that come with the program, each level with a picture. */
#pragma once

#include <cairo.h>
#include <dejeweled/registry.h>
#include <gio/gio.h>

#define DJ_PICTURE_WIDTH 208
#define DJ_PICTURE_HEIGHT 130

typedef struct {
    char *path, *title;
    cairo_surface_t *picture;
} DjGalleryItem;

typedef struct {
    char *project, *title; /* Both NULL for the examples. */
    GPtrArray *items;      /* DjGalleryItem */
} DjGallerySection;

/* DjGallerySection, the examples first. What cannot be read is left out. Slow, and safe on any
 * thread. */
GPtrArray *dj_gallery_load(const DjRegistry *registry, GCancellable *cancellable);
