/* A pack: levels in order, with a title and an author. Free of GLib; <dejeweled/pack.h> adds the
 * designer's files.
 *
 * Once read, any thread may read it. What is const is lent until the pack is freed. */
#pragma once

#include <dejeweled/runtime/level.h>

DJ_BEGIN_DECLS

/* Reads the bytes of a .djgame, which need not be trusted and are not kept. Fails, naming it, if
 * the registry lacks one of the pack's part types. */
DJ_API DjPack *dj_pack_read_baked(const DjRegistry *registry, const void *bytes, size_t size,
                                  DjFault *fault);
DJ_API void dj_pack_free(DjPack *pack);

/* `id`, `title`, `author`, and `demote`: whether a loss moves the player down a level. A baked pack
 * has the flag `solutions` if its levels have kept theirs. */
DJ_API const DjPart *dj_pack_settings(const DjPack *pack);
DJ_API int dj_pack_n_levels(const DjPack *pack);
DJ_API const DjLevel *dj_pack_level(const DjPack *pack, int index);
/* What the pack says of a level: `id`, `file`, `thumbnail`, `unlocks` (names of tools), `win-text`
 * and `loss-text`. */
DJ_API const DjPart *dj_pack_entry(const DjPack *pack, int index);

DJ_END_DECLS
