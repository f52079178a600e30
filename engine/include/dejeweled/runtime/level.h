/* A level: parts in order, and settings. Free of GLib; <dejeweled/level.h> adds its file.
 *
 * Each part lies in a numbered slot. Slots are never renumbered: a removed part leaves its slot
 * empty, and a new one goes at the end. A level belongs to one thread at a time; give another
 * thread a copy, which costs almost nothing.
 *
 * The caller frees the levels that it is given. What is const is lent. */
#pragma once

#include <dejeweled/fault.h>
#include <dejeweled/geometry.h>
#include <dejeweled/part.h>

DJ_BEGIN_DECLS

/* The settings lie in slots of their own, which are never empty. */
enum {
    DJ_SLOT_LEVEL,    /* `title`; its children are properties, layers and groups. */
    DJ_SLOT_PHYSICS,  /* `gravity`, `substeps`, `drag`, `sleep` */
    DJ_SLOT_VIEW,     /* `from`, `to`, `follow-ref`, `bounds-from`, `bounds-to` */
    DJ_SLOT_RULES,    /* `time-limit`, `budget`, `hint`, `anchors-ref` */
    DJ_SLOT_SOLUTION, /* Its children are the parts to add, and the input. */
    DJ_FIRST_SLOT = 8,
};

/* Readers refuse a level of more. */
#define DJ_MAX_PARTS 1000000

DJ_API DjLevel *dj_level_new(const DjRegistry *registry);
DJ_API DjLevel *dj_level_copy(const DjLevel *level);
DJ_API void dj_level_free(DjLevel *level);

DJ_API const DjRegistry *dj_level_registry(const DjLevel *level);
/* What messages call it: the file that it came from. */
DJ_API const char *dj_level_name(const DjLevel *level);
DJ_API const char *dj_level_title(const DjLevel *level);
/* A level with no goal is a sandbox. */
DJ_API bool dj_level_has_goal(const DjLevel *level);
/* The width and height in pixels of the picture that a DJ_ASSET property names, standing upright.
 * Fails with a message for people if dj_paint_image() could not show it. It is cheap to ask again.
 */
DJ_API bool dj_level_measure_picture(const DjLevel *level, const char *asset, DjVec *size,
                                     DjFault *fault);
/* The file that a DJ_ASSET property of a baked level names, for the host to decode; or NULL. The
 * bytes last as long as the level. */
DJ_API const void *dj_level_baked_asset(const DjLevel *level, const char *asset, size_t *size);

DJ_API int dj_level_n_parts(const DjLevel *level);
DJ_API int dj_level_n_slots(const DjLevel *level);
/* NULL for an empty slot or none. The part lasts until its slot is next changed. */
DJ_API const DjPart *dj_level_get(const DjLevel *level, int slot);
/* The slot of the part with this id, or -1. */
DJ_API int dj_level_find(const DjLevel *level, const char *id);
/* The first slot after `slot` that holds a part other than the settings, or -1. */
DJ_API int dj_level_next(const DjLevel *level, int slot);

#define dj_level_foreach(level, slot) \
    for (int(slot) = dj_level_next(level, 0); (slot) >= 0; (slot) = dj_level_next(level, slot))

/* Takes `part` and returns its slot. A part whose id is missing or taken gets a fresh one. */
DJ_API int dj_level_add(DjLevel *level, DjPart *part);
/* Takes `part`, which replaces what the slot held; NULL empties it. The caller keeps ids unique
 * and references whole. */
DJ_API void dj_level_put(DjLevel *level, int slot, DjPart *part);
/* As dj_part_number(), except that a number left "as drawn" is worked out. */
DJ_API double dj_level_number(const DjLevel *level, int slot, const char *name);

/* For stamps and importers. Each adds a part and returns its id, which lasts as long as the part.
 * `presets` is NULL or a printf-style list such as "mass=%g;fixed=true", read in the C locale;
 * it is for numbers and constants, not for text from users. `on` is ids ending with NULL. */
DJ_API const char *dj_level_add_particle(DjLevel *level, DjVec at, const char *presets, ...)
    DJ_PRINTF(3, 4);
DJ_API const char *dj_level_add_part(DjLevel *level, const char *type_name, const char *const *on,
                                     const char *presets, ...) DJ_PRINTF(4, 5);
#define DJ_ON(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Sets a property from its text in a level file, if that is of the right kind and in range. */
DJ_API bool dj_part_read(DjPart *part, const char *name, const char *text, DjFault *fault);
/* The reverse. Free it with free(). */
DJ_API char *dj_part_format(const DjPart *part, const char *name);

#define DJ_NUMBER_SIZE 32
/* Writes the shortest decimal that reads back exactly, the same in every locale. */
DJ_API const char *dj_format_number(char buffer[DJ_NUMBER_SIZE], double number);

/* For hash tables whose keys come from a file. It is easy to write thousands of names that all
 * have one g_str_hash(), and a table of them takes quadratic time. This hash differs from run to
 * run, so nothing may depend on the order of a table. */
DJ_API unsigned dj_text_hash(const void *text);

DJ_END_DECLS
