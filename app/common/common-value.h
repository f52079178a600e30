/* Reading and setting one property on many parts at once. */
#pragma once

#include <dejeweled/level.h>

/* In a vector that is read or set here, an axis that is NaN differs between the parts. */
typedef struct {
    DjValue value; /* Borrowed from the first part or its material. A number left as drawn is worked
                      out. */
    bool mixed;
    bool set;       /* On any of them. */
    bool inherited; /* The material of any of them has a value, which `set` overrides. */
} DjCommonValue;

DjCommonValue dj_common_value_of(const DjPart *part, const DjProperty *property);
/* There is at least one slot, and each holds a part with this property. */
DjCommonValue dj_common_value(const DjLevel *level, const int *slots, int count,
                              const DjProperty *property);
void dj_common_value_merge(DjCommonValue *common, DjCommonValue other, const DjProperty *property);
/* `wanted`, with `own` in place of an axis that is NaN. */
DjVec dj_fill_axes(DjVec wanted, DjVec own);

/* A NULL value unsets. */
void dj_common_value_put(DjPart *part, const DjProperty *property, const DjValue *value);
/* Empty slots are passed over. */
void dj_common_value_set(DjLevel *level, const int *slots, int count, const DjProperty *property,
                         const DjValue *value);

/* The DjProperty that all these parts declare alike, then the undeclared attributes that they all
 * keep. The array lasts as long as the first part. */
GPtrArray *dj_common_properties(const DjPart *const *parts, int count);
