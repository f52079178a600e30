/* The pictures that levels name. */
#pragma once

#include <dejeweled/level.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

/* The sizes that have been found so far. A level shares them with its copies, on any thread. */
typedef struct DjPictureSizes DjPictureSizes;

DjPictureSizes *dj_picture_sizes_new(void);
DjPictureSizes *dj_picture_sizes_ref(DjPictureSizes *sizes);
void dj_picture_sizes_unref(DjPictureSizes *sizes);

/* Names the picture among those of all levels. */
char *dj_picture_key(const DjLevel *level, const char *asset);
/* A number that changes when the file with this key does. */
gint64 dj_picture_stamp(const DjLevel *level, const char *key);
/* Upright, and scaled down if it is very large. NULL if it cannot be read. */
GdkPixbuf *dj_picture_decode(const DjLevel *level, const char *asset);
