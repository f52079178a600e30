/* Parts and their values as JSON. */
#pragma once

#include <dejeweled/level.h>
#include <json-glib/json-glib.h>

/* Every value that is declared, with defaults filled in, and then those that nothing declares. */
JsonObject *describe_values(const DjPart *part);
/* A designer's own properties among the part's children, by name. */
JsonObject *describe_designers_properties(const DjPart *part);
/* A whole part, with whatever it leaves "as drawn" worked out. */
JsonObject *describe_part(const DjLevel *level, int slot);
