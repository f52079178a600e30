/* Property values as text, in the form that level files use. */
#pragma once

#include <dejeweled/property.h>
#include <glib.h>

#include "private.h"

/* A parsed or copied value owns its memory: release it with dj_value_clear(). */
DJ_PRIVATE bool dj_value_parse(const DjProperty *property, const char *text, DjValue *value,
                               GError **error);
DJ_PRIVATE DjValue dj_value_copy(DjKind kind, DjValue value);
DJ_PRIVATE void dj_value_clear(DjKind kind, DjValue *value);
DJ_PRIVATE bool dj_value_equal(DjKind kind, DjValue a, DjValue b);
DJ_PRIVATE void dj_value_append(GString *text, DjKind kind, DjValue value);
DJ_PRIVATE DjValue dj_property_default(const DjProperty *property);

/* The kind's name in files and listings: "number". */
DJ_PRIVATE const char *dj_kind_name(DjKind kind);
/* What an attribute is, if nothing declares it: DJ_REFS, DJ_ASSET or DJ_TEXT. */
DjKind dj_kind_by_name_ending(const char *name);
/* Whether `word` is in a list that is separated by white space. */
DJ_PRIVATE bool dj_words_contain(const char *words, const char *word);
DJ_PRIVATE char **dj_words_split(const char *words);
/* Whether the path ends in one of these extensions, "png jpg", in any case. */
DJ_PRIVATE bool dj_path_has_extension(const char *path, const char *extensions);
