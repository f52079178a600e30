/* Lists the tools: the canvas's own, the plugins' tools and stamps, prefabs and saved stamps. */
#pragma once

#include <dejeweled/registry.h>

#include "editor/board/tool-entry.h"

/* DjToolEntry, in their order, no two with one key. */
GPtrArray *dj_toolbox_new(const DjRegistry *registry);
/* Replaces the saved stamps and the prefabs with those that are on disk now. It leaves out a prefab
 * that the level in `own_file` cannot hold. That and `prefab_folder` may be NULL. */
void dj_toolbox_load_saved(GPtrArray *toolbox, const DjRegistry *registry,
                           const char *prefab_folder, const char *own_file);

/* Saves a clip, centred on the origin, for every level to use. Fails if the name is taken. */
bool dj_saved_stamp_write(const DjLevel *clip, const char *name, GError **error);
/* DjLevel by path, for each stamp that can be read. */
GHashTable *dj_saved_stamps_read(const DjRegistry *registry);
