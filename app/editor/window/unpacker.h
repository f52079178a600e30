/* Opens exported packs: asks whether to play or edit one, and to edit it copies its levels into a
 * new folder. */
#pragma once

#include "editor/window/workspace.h"

typedef struct DjUnpacker DjUnpacker;

typedef void (*DjUnpackedFunc)(void *data, const char *project_path);

DjUnpacker *dj_unpacker_new(DjWorkspace *workspace, DjUnpackedFunc unpacked, void *data);
/* Waits for a copy that is being written. */
void dj_unpacker_free(DjUnpacker *self);
void dj_unpacker_open(DjUnpacker *self, const char *path);
