/* The properties that every part has. A type may not declare one of the names again. It may declare
 * `material` or one of the look, and its own declaration then wins. */
#pragma once

#include "parts/parts.h"

/* Places in dj_core_properties(). The names follow these. */
typedef enum {
    DJ_CORE_FILL_COLOR,
    DJ_CORE_OUTLINE_COLOR,
    DJ_CORE_OUTLINE_WIDTH,
    DJ_CORE_OPACITY,
    DJ_CORE_DRAW_ORDER,
    DJ_CORE_TEXTURE_FILE,
    DJ_CORE_TEXTURE_SIZE,
    DJ_CORE_MATERIAL,
    DJ_CORE_FIRST_NAME,
} DjCoreProperty;

/* Whether the property means on this part what the engine says. */
DJ_PRIVATE bool dj_part_has_core(const DjPart *part, DjCoreProperty which);
/* Whether it sets any of its look, or a material, which may give it one. */
bool dj_part_may_have_look(const DjPart *part);
