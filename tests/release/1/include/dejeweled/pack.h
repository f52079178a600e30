/* A pack: levels in order, with a title and an author. It is read from an exported .djpack, from
 * a .djproject, or from one .djlevel. Once read, any thread may read it. What is const is lent
 * until the pack is freed. */
#pragma once

#include <dejeweled/level.h>

DJ_BEGIN_DECLS

DJ_API DjPack *dj_pack_load(const DjRegistry *registry, const char *path, GError **error);
DJ_API void dj_pack_free(DjPack *pack);

/* `title`, `author`, and `demote`: whether a loss moves the player down a level. */
DJ_API const DjPart *dj_pack_settings(const DjPack *pack);
DJ_API int dj_pack_n_levels(const DjPack *pack);
DJ_API const DjLevel *dj_pack_level(const DjPack *pack, int index);
/* What the pack says of a level: `file`, `thumbnail`, `unlocks` (names of tools), `win-text` and
 * `loss-text`. */
DJ_API const DjPart *dj_pack_entry(const DjPack *pack, int index);

/* For writing a pack: the manifest with these entries in place of its own. */
DJ_API GBytes *dj_pack_manifest(const DjPack *pack, const DjPart *const *entries);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjPack, dj_pack_free)

DJ_END_DECLS
