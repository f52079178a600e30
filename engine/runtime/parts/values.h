/* Property values, and their text in the form that level files use. */
#pragma once

#include <dejeweled/property.h>

#include "base/fault.h"
#include "base/text.h"

/* A parsed or copied value owns its memory: release it with dj_value_clear(). */
DJ_PRIVATE bool dj_value_parse(const DjProperty *property, const char *text, DjValue *value,
                               DjFault *fault);
/* Whether parsing could have given this value: it is finite, in range, or one of the choices. */
bool dj_value_is_valid(const DjProperty *property, DjValue value);
DJ_PRIVATE DjValue dj_value_copy(DjKind kind, DjValue value);
DJ_PRIVATE void dj_value_clear(DjKind kind, DjValue *value);
DJ_PRIVATE bool dj_value_equal(DjKind kind, DjValue a, DjValue b);
void dj_value_append(DjText *text, DjKind kind, DjValue value);
/* For free(). */
DJ_PRIVATE char *dj_value_format(DjKind kind, DjValue value);
DJ_PRIVATE DjValue dj_property_default(const DjProperty *property);

static inline bool dj_kind_is_text(DjKind kind)
{
    return kind == DJ_TEXT || kind == DJ_CHOICE || kind == DJ_ASSET;
}

static inline bool dj_kind_is_number(DjKind kind)
{
    return kind == DJ_NUMBER || kind == DJ_INTEGER;
}

/* The kind's name in files and listings: "number". */
DJ_PRIVATE const char *dj_kind_name(DjKind kind);
/* What an attribute is, if nothing declares it: DJ_REFS, DJ_ASSET or DJ_TEXT. */
DjKind dj_kind_by_name_ending(const char *name);
