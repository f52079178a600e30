/* A part: one element of a level, with its id, its particles and its property values.
 *
 * A part that is in a level never changes, and may be read from any thread. To change one, copy
 * it, set the copy's values, and put the copy in its slot. The level's settings and the options
 * of stamps and formats are parts too, without an id. Free of GLib.
 *
 * Getters give the default where a value is not set, and what they return belongs to the part.
 * Setters copy what they are given. Naming an undeclared property, or one of another kind, is a
 * programmer's mistake and is logged as such. */
#pragma once

#include <dejeweled/property.h>

DJ_BEGIN_DECLS

/* A type that the registry lacks gives a placeholder, which keeps whatever is set on it. The
 * name of an element that is no part, such as "layer" or "property", gives one of those. Release
 * what these return with dj_part_unref(). */
DJ_API DjPart *dj_part_new(const DjRegistry *registry, const char *type_name);
DJ_API DjPart *dj_part_new_options(const DjProperty *properties, int n_properties);
DJ_API DjPart *dj_part_copy(const DjPart *part);
DJ_API DjPart *dj_part_ref(const DjPart *part);
DJ_API void dj_part_unref(DjPart *part);
DJ_API bool dj_part_equal(const DjPart *a, const DjPart *b);

DJ_API const char *dj_part_type_name(const DjPart *part);
/* NULL for a placeholder and for options. */
DJ_API const DjPartType *dj_part_type(const DjPart *part);
DJ_API bool dj_part_is_particle(const DjPart *part);
DJ_API const char *dj_part_id(const DjPart *part);
DJ_API void dj_part_set_id(DjPart *part, const char *id);
/* Letters of any script, digits, '_', '-' and '.'. */
DJ_API bool dj_id_is_valid(const char *id);

/* The ids of the particles that the part is on. */
DJ_API int dj_part_n_on(const DjPart *part);
DJ_API const char *dj_part_on(const DjPart *part, int index);
DJ_API void dj_part_set_on(DjPart *part, const char *const *ids, int count);

/* The type's own declarations. */
DJ_API const DjProperty *dj_part_properties(const DjPart *part, int *count);
/* Those that every part has. Its look is fill-color, outline-color, outline-width, opacity,
 * draw-order, texture-file and texture-size, which a placeholder lacks. Material, name, group,
 * layer, tags, family and prefab-part are text. A type may declare `material` or one of the look
 * itself, which then has only the type's meaning. */
DJ_API const DjProperty *dj_core_properties(int *count);
/* Among both of those, then among the undeclared attributes that the part keeps; or NULL. */
DJ_API const DjProperty *dj_part_find_property(const DjPart *part, const char *name);

/* The values that are set, in the order of the file. An attribute that nothing declares is
 * described as references, an asset or text, by how its name ends. */
DJ_API int dj_part_n_set(const DjPart *part);
DJ_API const DjProperty *dj_part_nth_set(const DjPart *part, int index);

DJ_API bool dj_part_is_set(const DjPart *part, const char *name);
DJ_API DjValue dj_part_get(const DjPart *part, const char *name);
DJ_API double dj_part_number(const DjPart *part, const char *name); /* Or an integer. */
DJ_API bool dj_part_flag(const DjPart *part, const char *name);
/* Text, a choice or an asset; never NULL. */
DJ_API const char *dj_part_text(const DjPart *part, const char *name);
DJ_API DjVec dj_part_vector(const DjPart *part, const char *name);
DJ_API DjColor dj_part_color(const DjPart *part, const char *name);
DJ_API bool dj_part_has_tag(const DjPart *part, const char *tag);

/* Setting the default unsets. These trust the caller; dj_part_read() validates. */
DJ_API void dj_part_set(DjPart *part, const char *name, DjValue value);
DJ_API void dj_part_set_number(DjPart *part, const char *name, double number);
DJ_API void dj_part_set_flag(DjPart *part, const char *name, bool flag);
DJ_API void dj_part_set_text(DjPart *part, const char *name, const char *text);
DJ_API void dj_part_set_vector(DjPart *part, const char *name, DjVec vector);
DJ_API void dj_part_set_color(DjPart *part, const char *name, DjColor color);
DJ_API void dj_part_unset(DjPart *part, const char *name);

/* Child elements. A designer's own data are those of type "property", whose `name`, `type`
 * (number, integer, flag, text, color or vector) and `value` are all read as text. */
DJ_API int dj_part_n_children(const DjPart *part);
DJ_API const DjPart *dj_part_child(const DjPart *part, int index);
/* A run of text inside an element is a child of type "#text". This is its text; else NULL. */
DJ_API const char *dj_part_content(const DjPart *part);
/* Takes `child`. An index of -1 appends, and a NULL child removes. */
DJ_API void dj_part_put_child(DjPart *part, int index, DjPart *child);
/* The index of the child of this type whose `name` is `name`, or -1. */
DJ_API int dj_part_find_child(const DjPart *part, const char *type_name, const char *name);

DJ_END_DECLS
