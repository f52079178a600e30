/* What the Pack panel knows of each level file: its title, a picture, and how it last verified.
 * Files are read and drawn off the main thread, and again when they change. */
#pragma once

#include <gtk/gtk.h>

#include "common/status.h"
#include "level/level-private.h"

enum { DJ_THUMBNAIL_WIDTH = 72, DJ_THUMBNAIL_HEIGHT = 44 };

typedef struct {
    char *title;           /* NULL until the file has been read. */
    GdkTexture *thumbnail; /* Or NULL. */
    char **own_tools;      /* The materials and prefabs that it allows; NULL until it is read. */
    DjStatus status;
    char *remark; /* The verdict, why the file cannot be read, or NULL. */
} DjPreview;

typedef struct DjPreviews DjPreviews;

/* Gives the level as it stands in a tab, if that file is open, or NULL. */
typedef const DjLevel *(*DjOpenLevelFunc)(const char *path, void *data);

/* `changed` is called whenever a preview is new. Both functions get `data`. */
DjPreviews *dj_previews_new(const DjRegistry *registry, DjOpenLevelFunc find_open,
                            void (*changed)(void *data), void *data);
void dj_previews_free(DjPreviews *self);
/* Outdates every preview. */
void dj_previews_set_registry(DjPreviews *self, const DjRegistry *registry);

/* Gives what is known now, and starts to find out if that is out of date. */
const DjPreview *dj_previews_get(DjPreviews *self, const char *path);
/* The level has changed. */
void dj_previews_outdate(DjPreviews *self, const char *path);
/* Counts the changes to the level, so that a verdict can say which state it is about. */
guint dj_previews_revision(DjPreviews *self, const char *path);
/* Ignored if the level has changed since that revision. */
void dj_previews_judge(DjPreviews *self, const char *path, guint revision, DjStatus status,
                       const char *remark);
