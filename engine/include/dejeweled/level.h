/* Levels for desktop programs: <dejeweled/runtime/level.h>, with their files and assets.
 *
 * The caller frees the levels and bytes that it is given. What is const is lent. */
#pragma once

#include <dejeweled/runtime/level.h>
#include <gio/gio.h>

DJ_BEGIN_DECLS

/* Its codes are DjError. */
#define DJ_ERROR (dj_error_quark())
DJ_API GQuark dj_error_quark(void);

/* Sets "file:line: what is wrong". A line of 0 is left out. Returns false. */
DJ_API bool dj_fail_at(GError **error, const char *file, int line, const char *format, ...)
    DJ_PRINTF(4, 5);
/* The same for a fault of the runtime's, with its code. `file` may be NULL. */
DJ_API bool dj_fail_with(GError **error, const char *file, const DjFault *fault);

DJ_API DjLevel *dj_level_load(const DjRegistry *registry, const char *path, GError **error);
/* `name` stands for the file in messages. */
DJ_API DjLevel *dj_level_parse(const DjRegistry *registry, GBytes *xml, const char *name,
                               GError **error);
/* Replaces the file atomically, with asset paths that are right for its folder. */
DJ_API bool dj_level_save(const DjLevel *level, const char *path, GError **error);
/* With asset paths as they stand. */
DJ_API GBytes *dj_level_to_xml(const DjLevel *level);

/* Reads a file that a DJ_ASSET property names, from the level's folder or its pack. */
DJ_API GBytes *dj_level_read_asset(const DjLevel *level, const char *asset, GError **error);
/* As dj_level_measure_picture(). The answer is kept until the file changes. */
DJ_API bool dj_level_picture_size(const DjLevel *level, const char *asset, DjVec *size,
                                  GError **error);

/* Adds all parts of `pasted`, with fresh ids and group names where theirs are taken and with
 * links that point at the copies. They take the slots from the one returned to the last. */
DJ_API int dj_level_paste(DjLevel *level, const DjLevel *pasted);

/* As dj_part_read(). */
DJ_API bool dj_part_parse(DjPart *part, const char *name, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjLevel, dj_level_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjPart, dj_part_unref)

DJ_END_DECLS
