/* Paints the live pane's pictures: those of a large level on a thread of its own, so that editing
 * and playing one leave the window as quick as ever. */
#pragma once

#include <dejeweled/render.h>
#include <gtk/gtk.h>

typedef struct {
    const DjLevel *level;
    DjFrame *frame;  /* NULL if there is none. */
    DjFrame *ghost;  /* To show faintly beneath it, or NULL. */
    bool cannot_run; /* The level is shown in outline. */
    DjCamera canvas; /* Its scale is 0 if there is no canvas. */
    unsigned flags;  /* DjRenderFlags */
    int width, height, scale;
} DjScene;

typedef struct DjScenePainter DjScenePainter;

/* Takes the picture. */
typedef void (*DjPaintedFunc)(GdkTexture *picture, const DjCamera *camera, void *data);

DjScenePainter *dj_scene_painter_new(DjPaintedFunc painted, void *data);
void dj_scene_painter_free(DjScenePainter *self);

/* From dj_scene_painter_begin() until its picture is handed over. */
bool dj_scene_painter_is_busy(const DjScenePainter *self);
/* Takes its own references and copies. A small level's picture is handed over before it returns. */
void dj_scene_painter_begin(DjScenePainter *self, const DjScene *scene);
