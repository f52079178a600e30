/* All that a designer can have in hand: the canvas's own tools, the plugins' tools and stamps, and
 * the stamps that the user has saved. */
#pragma once

#include <dejeweled/registry.h>

#include "edit/place.h"

#define DJ_POSE_TOOL "pose"

typedef struct DjBehaviour DjBehaviour;

typedef struct {
    char *name;
    char *label; /* Translated, as is the hint. */
    const char *hint;
    char key;
    int order;
    DjIconFunc icon;
    const DjBehaviour *behaviour;

    const DjPartType *type; /* With `tool`, for a plugin's tool. */
    const DjTool *tool;
    const DjStamp *stamp;
    DjPart *options; /* A stamp's, or a chain tool's; or NULL. */
    DjLevel *clip;   /* A saved stamp's parts... */
    char *path;      /* ...and its file. */
} DjOffer;

bool dj_offer_makes_particles(const DjOffer *offer);
/* The property that a tool asks for a file for, or NULL. */
const DjProperty *dj_offer_asset(const DjOffer *offer);

/* DjOffer, in the palette's order, no two with one key. */
GPtrArray *dj_toolbox_new(const DjRegistry *registry);
DjOffer *dj_toolbox_find(GPtrArray *toolbox, const char *name);
/* Replaces the saved stamps with those that are on disk now. */
void dj_toolbox_load_saved(GPtrArray *toolbox, const DjRegistry *registry);

/* Saves a clip, centred on the origin, for every level to use. Fails if the name is taken. */
bool dj_saved_stamp_write(const DjLevel *clip, const char *name, GError **error);
/* DjLevel by path, for each stamp that can be read. */
GHashTable *dj_saved_stamps_read(const DjRegistry *registry);
