/* What some chosen parts do over a stretch of a run: their particles' paths, a few whole frames
 * for onion skins, and one part's force or speed. */
#pragma once

#include <dejeweled/world.h>

#define DJ_MOST_PATHS 48
#define DJ_SKIN_SPACING 20 /* Frames. */

typedef struct {
    int first, last;   /* The frames to cover. */
    int n_frames;      /* How many are covered so far. */
    GArray *particles; /* int: the slots of those with a path. A plate's is its body's centre's. */
    GArray *points;    /* DjVec: for each frame, one for each particle. */
    GPtrArray *skins;  /* DjFrame, DJ_SKIN_SPACING apart; NULL if none are wanted. */
    int subject;    /* The slot of a part with a force, or else of a particle or a plate; or -1. */
    GArray *values; /* double: at each frame, the subject's force, or else its speed. */
} DjTrail;

/* Slots that the world lacks are passed over. */
DjTrail *dj_trail_new(DjWorld *world, const int *slots, int count, int first, int last,
                      bool with_skins);
DjTrail *dj_trail_copy(const DjTrail *self);
void dj_trail_free(DjTrail *self);

/* The frame that it needs next, which is past `last` once it is whole. */
int dj_trail_next(const DjTrail *self);
/* Records the world if it is at that frame. */
void dj_trail_offer(DjTrail *self, DjWorld *world);
void dj_trail_forget_after(DjTrail *self, int frame);

/* Where the nth particle is, `offset` frames after the first. */
static inline DjVec dj_trail_point(const DjTrail *self, guint nth, int offset)
{
    return g_array_index(self->points, DjVec, offset * self->particles->len + nth);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjTrail, dj_trail_free)
