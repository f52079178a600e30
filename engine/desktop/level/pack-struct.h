/* Reading and writing packs, for the files of this folder. An exported pack's `files` is a
 * GHashTable from "/path" to GBytes. */
#pragma once

#include "level/pack-private.h"
#include "parts/pack.h"

/* `root` is the outermost element. */
DjPart *dj_manifest_parse(GBytes *xml, const char *root, const char *name, GError **error);
bool dj_manifest_is_within_limit(const DjPart *manifest, const char *name, GError **error);
GBytes *dj_manifest_to_xml(const DjPart *manifest, const char *root);
/* A pack's `files`, all in memory: nothing in a zip is ever written out under its own name. A pack
 * that was zipped again, unpacked in a folder or whole, gives the same. */
GHashTable *dj_zip_read(GBytes *bytes, const char *name, GError **error);
/* Whether the names in a zip file suggest that. */
bool dj_zip_holds_pack(const char *path);
