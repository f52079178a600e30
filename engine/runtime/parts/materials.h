/* Materials: the <material> records of a level, and the parts that name them. A part takes from its
 * material each value that it does not set itself. */
#pragma once

#include "parts/parts.h"

/* The record's element, and the core property that names one. */
#define DJ_MATERIAL "material"

/* NULL if the level has none of this name. */
DJ_PRIVATE const DjPart *dj_level_material(const DjLevel *level, const char *name);
/* The name that a part gives, or NULL. `part` may be NULL, or a record. */
DJ_PRIVATE const char *dj_part_material_name(const DjPart *part);
/* NULL if the part names none that the level has. */
DJ_PRIVATE const DjPart *dj_part_material(const DjLevel *level, const DjPart *part);

/* Whether the material, which may be NULL, has a value for this property of the part. A particle
 * takes only its look. */
DJ_PRIVATE bool dj_material_gives(const DjPart *material, const DjPart *part, const char *name);
/* What holds the part's value: the part itself, or its material. */
DJ_PRIVATE const DjPart *dj_value_holder(const DjLevel *level, const DjPart *part,
                                         const char *name);
/* Whether a default says something on this part, since it overrides what a material may give. */
bool dj_part_keeps_default(const DjPart *part, const char *name);
/* Names the material, which may be NULL for no change, and unsets the values that it gives. */
DJ_PRIVATE void dj_part_make_of(DjPart *part, const DjPart *material);

/* Whether `weight` and `longest` apply to parts of this type, which may be NULL: they run between
 * particles, and are not plates. */
DJ_PRIVATE bool dj_type_has_length(const DjPartType *type);
