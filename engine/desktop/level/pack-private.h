/* Making and editing packs. A project is its manifest: a part of the settings in pack.h whose
 * children are the entries, of type "entry". */
#pragma once

#include <dejeweled/pack.h>

#include "base/private.h"

DJ_PRIVATE DjPack *dj_pack_new(void);
DjPack *dj_pack_copy(const DjPack *pack);
/* Whether it names a .djpack, or a .zip that holds one. */
DJ_PRIVATE bool dj_path_is_exported_pack(const char *path);
/* Whether it names that or a project. */
DJ_PRIVATE bool dj_path_is_pack(const char *path);
/* Adds copies of the other's levels, with their entries, and the properties that `pack` lacks. */
DJ_PRIVATE void dj_pack_append(DjPack *pack, const DjPack *other);
/* Adds a copy of `level`. The first level's title is the pack's, until it is given one. */
DJ_PRIVATE void dj_pack_add(DjPack *pack, const DjLevel *level);
/* Swaps a level for a copy of this one, such as a tab's unsaved state. */
DJ_PRIVATE void dj_pack_replace(DjPack *pack, int index, const DjLevel *level);
/* Records that this engine's physics has proven the levels, or else that none has. */
void dj_pack_set_verified(DjPack *pack, bool is_verified);
/* A file of an exported pack, such as a thumbnail; or NULL. The pack owns it. */
DJ_PRIVATE GBytes *dj_pack_file(const DjPack *pack, const char *path);
/* Writes an exported pack's levels and assets into a new folder, with a project that lists them.
 * Returns the project's path. */
DJ_PRIVATE char *dj_pack_unpack(const DjPack *pack, const char *folder, GError **error);

/* Reads the bytes of an exported pack. `name` stands for the file in messages. */
DjPack *dj_pack_parse(const DjRegistry *registry, GBytes *zip, const char *name, GError **error);

/* dj_pack_load(), calling back with the fraction done. */
typedef void (*DjProgressFunc)(double fraction, void *data);
DJ_PRIVATE DjPack *dj_pack_load_full(const DjRegistry *registry, const char *path,
                                     DjProgressFunc progress, void *data, GError **error);

DJ_PRIVATE DjPart *dj_project_new(void);
DJ_PRIVATE DjPart *dj_project_load(const char *path, GError **error);
DJ_PRIVATE bool dj_project_save(const DjPart *project, const char *path, GError **error);
