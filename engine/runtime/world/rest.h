/* Whether anything more can happen in a run. */
#pragma once

#include "world/stage.h"

/* Whether the part answers to this action of its type's. */
bool dj_actor_takes_action(DjActor actor, const char *action);
/* Whether every particle is fixed, asleep or lost, the last frame had no event and changed no
 * signal, and no part has anything pending. Parts see a change a frame or two late, so ask in
 * several frames running. */
DJ_PRIVATE bool dj_world_is_idle(DjWorld *world);
