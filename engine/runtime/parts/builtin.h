/* What the engine itself declares, and so what no module may declare again. */
#pragma once

#include <dejeweled/plugin.h>

extern const DjPartType dj_particle_type;

/* The type of an element that is not a part, such as "physics" or "layer"; or NULL. */
const DjPartType *dj_record_type(const char *element);
/* The same, but only if such an element means something inside `parent`. */
const DjPartType *dj_child_record_type(const DjPart *parent, const char *element);
