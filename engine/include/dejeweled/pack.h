/* Packs for desktop programs: <dejeweled/runtime/pack.h>, read from a designer's files. */
#pragma once

#include <dejeweled/level.h>
#include <dejeweled/runtime/pack.h>

DJ_BEGIN_DECLS

/* From a .djproject, one .djlevel, or an exported .djpack or .djgame. */
DJ_API DjPack *dj_pack_load(const DjRegistry *registry, const char *path, GError **error);

/* For writing a pack: the manifest with these entries in place of its own. */
DJ_API GBytes *dj_pack_manifest(const DjPack *pack, const DjPart *const *entries);
/* A path in `folder`, such as "levels/", for a file of a pack: plain ASCII, and unlike any given
 * before. `taken` remembers those: a table of strings that starts empty and frees its keys. */
DJ_API char *dj_packed_path(GHashTable *taken, const char *folder, const char *wanted);
/* What to ask that for, for a level's file or thumbnail: the last name in `path`, with `extension`,
 * such as ".djlevel", in place of its own. */
DJ_API char *dj_packed_name(const char *path, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjPack, dj_pack_free)

DJ_END_DECLS
