/* The lasting identities of a pack and of its levels, by which progress is stored.
 *
 * Each is its `id` attribute. Without one it is the key that release 1 used: for a pack a hash of
 * its title and author, and for a level its path in the exported pack. A project has the
 * identities of the pack that it exports, under its own name.
 *
 * A manifest is a project or dj_pack_settings(), and `path` is its file. */
#pragma once

#include <dejeweled/pack.h>

#include "base/private.h"

/* 16 hexadecimal digits that stand for the text. */
DJ_PRIVATE char *dj_identity_digest(const char *text);
/* Release 1's key of a pack with this file name. The name counts only if there is no title. */
char *dj_manifest_title_key(const DjPart *manifest, const char *file_name);
DJ_PRIVATE char *dj_manifest_id(const DjPart *manifest, const char *path);
/* One for each level, in order. */
DJ_PRIVATE GStrv dj_manifest_level_ids(const DjPart *manifest, const char *path);
/* Fails if an `id` is also another level's identity. `name` is for the message. */
bool dj_manifest_check_ids(const DjPart *manifest, bool is_project, const char *name,
                           GError **error);

/* Gives a new project or entry an `id` that nothing else has. */
DJ_PRIVATE void dj_part_give_identity(DjPart *record);
/* Writes `id` down if the manifest would otherwise have another identity. */
DJ_PRIVATE void dj_manifest_keep_id(DjPart *manifest, const char *path, const char *id);
/* Writes each of `ids` down on its entry, unless an earlier entry has it. */
DJ_PRIVATE void dj_manifest_keep_level_ids(DjPart *manifest, const char *const *ids);

/* Writes these down on the pack and on its entries, as a game needs them. */
DJ_PRIVATE void dj_pack_set_identities(DjPack *pack, const char *id, const char *const *level_ids);
/* The same with those that it has as the file at `path`. */
DJ_PRIVATE void dj_pack_resolve_identities(DjPack *pack, const char *path);
