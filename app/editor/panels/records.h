/* Reading and changing the named children of a part: <property>, <allow> and <range>. */
#pragma once

#include "common/common-value.h"

/* NULL if the part has none of this element and name. */
const DjPart *dj_record_find(const DjPart *part, const char *element, const char *name);
/* The names of the part's children of this element. They last as long as the part. */
GPtrArray *dj_record_names(const DjPart *part, const char *element);

/* Each of these changes the part in a slot, and the caller opens the undo step. */
void dj_record_add(DjLevel *level, int slot, const char *element, const char *name);
void dj_record_remove(DjLevel *level, int slot, const char *element, const char *name);
/* `text` is as in a level file; NULL unsets. Nothing happens if there is no such record. */
bool dj_record_set(DjLevel *level, int slot, const char *element, const char *name,
                   const char *attribute, const char *text, GError **error);

/* ---- Designers' own properties ---- */

#define DJ_OWN_PROPERTY "property"

/* The kinds that they may have. */
extern const DjKind dj_own_kinds[6];

/* DjProperty, with interned names, for each that all of these parts have with the same type. */
GArray *dj_own_properties(const DjLevel *level, const int *slots, int count);
/* Release the value with dj_value_clear(). */
DjCommonValue dj_own_property_value(const DjLevel *level, const int *slots, int count,
                                    const DjProperty *property);
/* A NULL value is the kind's zero. */
void dj_own_property_set(DjLevel *level, const int *slots, int count, const DjProperty *property,
                         const DjValue *value);
/* Gives it to the parts that lack it. Fails if the name is empty, if all have it, or if one has it
 * with another type. */
bool dj_own_property_add(DjLevel *level, const int *slots, int count, const char *name, DjKind kind,
                         GError **error);
