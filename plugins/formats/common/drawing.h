/* Shapes on their way to becoming walls or bodies. A reader draws them all first, so that a file
 * which is past a limit is refused before any part is made. Each shape becomes a group, unless it
 * is a single plate. */
#pragma once

#include "importing.h"
#include "plates.h"
#include "xml.h"

#define DRAWING_TOLERANCE_OPTION \
    { \
        .name = "tolerance", .kind = DJ_NUMBER, .label = N_("Tolerance"), \
        .help = N_("The farthest that a wall may lie from its curve."), .unit = "m", \
        .fallback = {.number = 0.005}, .min = 1e-5, .max = 10, .flags = DJ_IMPORT_ONLY \
    }

#define DRAWING_THICKNESS_OPTION \
    { \
        .name = "thickness", .kind = DJ_NUMBER, .label = N_("Wall thickness"), \
        .help = N_("Of the walls that shapes become."), .unit = "m", .max = 1e3, \
        .flags = DJ_IMPORT_ONLY \
    }

#define DRAWING_HIDDEN_OPTION \
    { \
        .name = "hidden", .kind = DJ_FLAG, .label = N_("Include hidden things"), \
        .help = N_("Whether to import hidden layers and shapes too."), .flags = DJ_IMPORT_ONLY \
    }

#define DRAWING_BODIES_OPTION \
    { \
        .name = "bodies", .kind = DJ_FLAG, .label = N_("Make bodies"), \
        .help = N_("Whether closed shapes become solid bodies, and not outlines of walls."), \
        .flags = DJ_IMPORT_ONLY \
    }

#define DRAWING_FIXED_OPTION \
    { \
        .name = "fixed", .kind = DJ_FLAG, .label = N_("As scenery"), \
        .help = N_("Whether those bodies are fixed in place."), .flags = DJ_IMPORT_ONLY, \
        .needs = "bodies" \
    }

/* A format that draws has these options, and IMPORT_SCALE_OPTION. */
#define DRAWING_OPTIONS \
    DRAWING_TOLERANCE_OPTION, DRAWING_THICKNESS_OPTION, DRAWING_BODIES_OPTION, \
        DRAWING_FIXED_OPTION, DRAWING_HIDDEN_OPTION

typedef struct {
    char *name;
    bool hidden, locked;
    bool used;
} Layer;

typedef struct {
    DjJob *job;
    DjLevel *level;
    Outlines outlines;
    DjTransform to_world; /* From pixels with y down. */
    bool takes_hidden, makes_bodies;
    /* For the next shape: */
    DjFillRule fill_rule;
    bool makes_scenery; /* Whatever the option `fixed` says. */
    PlateNotes notes;
    GArray *shapes, *pictures;
    GPtrArray *layers;
    guint n_runs_taken;
    double n_parts, work;
} Drawing;

/* Fails unless the plugins are loaded whose parts the options ask for. */
bool drawing_check_types(DjJob *job, const DjLevel *level, const char *path, GError **error);
void drawing_init(Drawing *self, DjJob *job, DjLevel *level);
void drawing_clear(Drawing *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_clear)

/* A layer inside `parent`, which may be NULL, takes its flags and is named "parent/name". The
 * drawing owns it. */
Layer *drawing_add_layer(Drawing *self, const Layer *parent, const char *name, bool hidden,
                         bool locked);
/* A wall as the options describe it, for use as a pattern. */
DjPart *drawing_new_wall(const Drawing *self);
/* Makes a shape of what was drawn since the last one, or fails at `source` if that is past a
 * limit. Each of its walls will be a copy of `pattern`, and its plates like it; a pattern that is a
 * particle marks a dot. `layer` may be NULL. */
bool drawing_add_shape(Drawing *self, const DjPart *pattern, const char *name, Layer *layer,
                       const XmlElement *source, GError **error);
/* Takes the picture. Pictures keep their order, so each lies over those before it. */
bool drawing_add_picture(Drawing *self, DjPart *picture, Layer *layer, const XmlElement *source,
                         GError **error);
/* Makes the last picture ride on the last shape, if that becomes a body. */
void drawing_mount_picture(Drawing *self);
/* Counts bytes that are read or written again and again, as references multiply them. */
bool drawing_charge(Drawing *self, double bytes, const XmlElement *source, GError **error);
/* Adds the shapes and their layers to the level. */
bool drawing_finish(Drawing *self, GError **error);
void drawing_note_hidden(const Drawing *self, int count);
