/* One tool or stamp of the palette. */
#pragma once

#include <dejeweled/registry.h>

#include "edit/select.h"
#include "game/place.h"

#define DJ_SELECT_TOOL "select"

typedef struct DjBehaviour DjBehaviour;

typedef struct {
    char *name;
    char *label; /* Translated, as is the hint. */
    const char *hint;
    const char *kit; /* Its heading in the palette, not yet translated; or NULL for none. */
    char key;
    int order;
    DjIconFunc icon;
    const DjBehaviour *behaviour;

    const DjPartType *type; /* With `tool`, for a plugin's tool. */
    const DjTool *tool;
    const DjStamp *stamp;
    DjPart *options; /* A stamp's, or a chain tool's; or NULL. */
    DjLevel *clip;   /* A prefab's or a saved stamp's parts. */
    char *path;      /* A saved stamp's file. */
} DjToolEntry;

bool dj_tool_entry_makes_particles(const DjToolEntry *entry);
/* The property that a tool asks for a file for, or NULL. */
const DjProperty *dj_tool_entry_asset(const DjToolEntry *entry);

/* `toolbox` is an array of DjToolEntry. */
DjToolEntry *dj_toolbox_find(const GPtrArray *toolbox, const char *name);
