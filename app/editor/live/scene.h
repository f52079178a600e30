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

DjScenePainter *dj_scene_painter_new(void);
void dj_scene_painter_free(DjScenePainter *self);

/* From dj_scene_painter_begin() until its picture has been collected. */
bool dj_scene_painter_is_busy(const DjScenePainter *self);
/* Takes its own references and copies. */
void dj_scene_painter_begin(DjScenePainter *self, const DjScene *scene);
/* The picture and its camera, or NULL if none is ready. */
GdkTexture *dj_scene_painter_collect(DjScenePainter *self, DjCamera *camera);
