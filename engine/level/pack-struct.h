/* The inside of a pack, for the files of this folder. */
#pragma once

#include "level/pack-private.h"

struct DjPack {
    DjPart *manifest;
    GPtrArray *entries; /* Those of its children that list a level. */
    GPtrArray *levels;
    GHashTable *files; /* "/path" -> GBytes, for an exported pack; or NULL. */
};

bool dj_part_is_entry(const DjPart *part);
/* `root` is the outermost element. */
DjPart *dj_manifest_parse(GBytes *xml, const char *root, const char *name, GError **error);
GBytes *dj_manifest_to_xml(const DjPart *manifest, const char *root);
/* A pack's `files`, all in memory: nothing in a zip is ever written out under its own name. */
GHashTable *dj_zip_read(const char *path, const char *name, GError **error);
