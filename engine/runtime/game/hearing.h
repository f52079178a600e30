/* What a level's parts ask to have heard. The game and the editor's live pane both play it. */
#pragma once

#include <dejeweled/runtime/world.h>

#include "base/private.h"

typedef struct {
    const char *asset; /* NULL if the level has no music. It lasts as long as its part. */
    bool loops, is_free;
} DjMusic;

/* That of the first part with a DJ_SOUNDTRACK. */
DJ_PRIVATE DjMusic dj_level_music(const DjLevel *level);
/* The asset that a DJ_EVENT_SOUND from this part plays, or NULL. */
DJ_PRIVATE const char *dj_actor_sound(DjActor part);
