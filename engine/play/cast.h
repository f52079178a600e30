/* What each part became when a world was built. It never changes afterwards, so the world and all
 * its frames share it. */
#pragma once

#include <dejeweled/world.h>

typedef struct {
    int first, count;
} DjSpan;

typedef struct {
    int particle; /* The solver's index, or -1 for any other part. */
    int first_end;
    DjSpan constraints, colliders;
    size_t state; /* An offset into the world's memory; 0 for none. */
    double strength;
    bool is_hidden, is_watched;
    bool is_replaced; /* A collider stands in for this particle's disc. */
} DjRole;

/* A collider's shape. */
typedef struct {
    int ends[2]; /* Slots. */
    double radius;
    bool is_endless;
} DjCapsule;

typedef struct DjCast {
    DjLevel *level;
    int n_slots;
    DjRole *roles; /* By slot. */
    /* Slots (int): of the particles that each part is on, then by the solver's index. */
    GArray *ends, *particles, *constraints, *colliders;
    /* Slots (int) of the parts that step, that follow, that take input, and that are goals. */
    GArray *steppers, *followers, *listeners, *goals;
    GArray *capsules; /* DjCapsule, by the solver's index. */
} DjCast;

DjCast *dj_cast_new(const DjLevel *level);
DjCast *dj_cast_ref(const DjCast *cast);
void dj_cast_unref(DjCast *cast);

static inline int dj_slot_at(const GArray *slots, int index)
{
    return g_array_index(slots, int, index);
}

/* A world's memory is all that changes outside the solver: this, a status for each slot, and then
 * each part's own state. It has no padding, since it is hashed. */
typedef struct {
    uint64_t random;
    int32_t frame;
    int32_t outcome;  /* DjOutcome */
    int32_t held;     /* The particle in the hand, or -1. */
    int32_t blown_up; /* The slot that stopped the run, or 0. */
    uint8_t status[];
} DjMemory;

enum {
    DJ_STATUS_BROKEN = 1 << 0,
    DJ_STATUS_OUT = 1 << 1,
    DJ_STATUS_WON = 1 << 2,
    DJ_STATUS_LOST = 1 << 3,
    DJ_STATUS_CROWDED = 1 << 4, /* Why `blown_up` stopped the run; otherwise it went non-finite. */
    DJ_STATUS_NOT_SOLID = 1 << 5, /* As the solver knows too, but a frame has no solver. */
};
