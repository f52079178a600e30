/* Property values as people read and type them, with the locale's decimal mark. */
#pragma once

#include <dejeweled/level.h>

/* A number with many digits is rounded to a few. */
char *dj_number_to_text(double number);
/* Takes either decimal mark, unless the foreign one might be separating thousands. `unit`, which
 * may be NULL, is allowed after the number. */
bool dj_number_from_text(const char *text, const char *unit, double *number, GError **error);

/* The range that a number's declaration gives, infinite where it is open. */
void dj_property_range(const DjProperty *property, double *min, double *max);
/* "It must be from 0 to 1.", or NULL if any number will do. */
char *dj_range_to_text(const DjProperty *property, double min, double max);

/* For any kind. A list of points is written exactly: "0 0; 1.5 2". */
char *dj_value_to_text(DjKind kind, DjValue value);
/* A number must lie between `min` and `max`. Release the value with dj_value_clear(). */
bool dj_value_from_text(const DjProperty *property, const char *text, double min, double max,
                        DjValue *value, GError **error);
bool dj_text_is_storable(const char *text, GError **error);

/* A unit, which may be NULL, as it follows a number: the 1 of "1/s" would read as a digit. */
const char *dj_unit_to_text(const char *unit);
