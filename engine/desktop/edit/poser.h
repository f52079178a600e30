/* Posing: one particle is pulled, and those that are joined to it follow at their lengths. */
#pragma once

#include "edit/select.h"

typedef struct DjPoser DjPoser;

/* Fixed particles stay put, as do those that a lock protects. */
DjPoser *dj_poser_new(const DjLevel *level, int particle);
void dj_poser_free(DjPoser *poser);
/* Pulls on from the pose so far, as near to `target` as the lengths allow. */
void dj_poser_pull(DjPoser *poser, DjVec target);
/* Moves the particles of the level that the poser was made from. Lengths keep their values, and
 * angles that were left "as drawn" take the new pose as the one to hold. */
void dj_poser_apply(const DjPoser *poser, DjLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjPoser, dj_poser_free)
