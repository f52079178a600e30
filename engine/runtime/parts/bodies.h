/* A level's rigid bodies as drawn: which parts are plates, which particles are their points, which
 * plates are welded into one body, and which bodies are scenery. */
#pragma once

#include "parts/parts.h"

/* Whether its type has DJ_IS_POLYGON or DJ_IS_DISC. `part` may be NULL. */
DJ_PRIVATE bool dj_part_is_plate(const DjPart *part);
/* The name of a plate's DJ_CARRIES property, or NULL. */
DJ_PRIVATE const char *dj_carries_property(const DjPart *part);
/* The ids of the particles that a part is on, and then of those that it carries. */
DJ_PRIVATE int dj_part_n_points(const DjPart *part);
DJ_PRIVATE const char *dj_part_point(const DjPart *part, int index);

DJ_PRIVATE bool dj_level_has_plates(const DjLevel *level);

/* But for `pattern`, it is all zeros unless the slot holds a plate or a point. */
typedef struct {
    int body;        /* The slot of the body's first plate. A hinge belongs to its first body. */
    int plate;       /* A plate's own slot, or that of a point's first plate. */
    bool is_fixed;   /* Scenery, a point of it, or a nail. */
    bool is_joint;   /* A point that is a nail or a hinge, or that another kind of part is on. */
    bool is_crowded; /* The first point that has more bodies on it than the solver takes. */
    int pattern;     /* If it is in a pattern, the first slot of those that belong together. */
} DjBodyMember;

/* It is worked out for the whole level when first asked for, and kept until the level changes by
 * more than where its particles are. Any thread may ask. */
DJ_PRIVATE DjBodyMember dj_level_body_member(const DjLevel *level, int slot);

/* For the level's own functions. */
struct DjBodies *dj_level_share_bodies(const DjLevel *level);
void dj_level_forget_bodies(DjLevel *level);
void dj_level_update_bodies(DjLevel *level, const DjPart *before, const DjPart *after);
