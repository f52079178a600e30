/* The parts that a world owns, and what each became in the solver when the world was built. It
 * never changes afterwards, so the world and all its frames share it. Whether a slot's part is
 * there just now, and its generation, are in the world's memory, which snapshots cover.
 *
 * The level's parts have the slots that they have in the level. The copies of patterns follow. */
#pragma once

#include "world/stage.h"

typedef struct {
    int first, count;
} DjSpan;

typedef struct {
    const DjPart *part; /* NULL for an empty slot. */
    int particle;       /* The solver's index, or -1 for any other part. */
    int first_end;
    DjSpan constraints, colliders;
    int plate; /* The collider that a plate is, or the last that a point is of; or -1. */
    int state; /* An offset into the world's memory; 0 for none. */
    int extras;
    bool is_hidden, is_watched;
    bool is_replaced; /* A collider or a plate stands in for this particle's disc. */
    double mass;      /* A particle's. */
} DjLivePart;

/* What most parts do without, and so share. */
typedef struct {
    int output; /* An offset into the world's memory; 0 for none. */
    int state_size;
    DjSpan inputs, edges; /* See wires.h. */
    DjSpan copies;        /* Of the pattern that it names. */
    int copy;             /* The one that it is a part of, counting from 1; or 0. */
    int next_copy;        /* The slot of the same part in the next copy, or 0. */
    int original;         /* The slot of the part that it is a copy of, or 0. */
    double strength;
} DjPartExtras;

#define DJ_NO_EXTRAS \
    { \
        .strength = INFINITY \
    }

typedef struct {
    int ends[2];   /* Slots: of a capsule's ends, or of two points far apart on a plate. */
    double radius; /* For a plate, how far it reaches from its first end. */
    bool is_endless, is_plate, is_one_way;
    /* Of the whole body, in its first plate. The centre of mass is in the frame that has the first
     * end as its origin and the second at (1, 0). */
    double mass, area;
    DjVec centre;
} DjShapeOfCollider;

/* A property that wires drive. */
typedef struct {
    const DjProperty *property;
    double base; /* What the wires add to. */
    DjSpan wires;
    int value; /* An offset into the world's memory. */
} DjWiredInput;

typedef struct {
    int source, target;         /* Slots. */
    const DjProperty *property; /* NULL for an edge, which starts or releases. */
    bool releases;
    double gain;
} DjWire;

typedef struct DjPartTable {
    DjRefCount references;
    DjLevel *level; /* A copy, which keeps the parts alive and finds them by id. */
    int n_slots;
    DjLivePart *parts;             /* By slot. */
    DJ_ARRAY(DjPartExtras) extras; /* The first is the shared one. */
    /* Slots: of the particles that each part is on, then by the solver's index. */
    DjInts ends, particles, constraints, colliders;
    /* Slots of the parts that step, that follow, that take input, and that are goals. */
    DjInts steppers, followers, listeners, goals;
    DjInts reactors;                    /* And of those that react. */
    DJ_ARRAY(DjShapeOfCollider) shapes; /* By the solver's index. */
    DJ_ARRAY(DjSpan) copies;            /* The slots of each. */
    int births; /* An offset into the world's memory, of each copy's first frame as an int32_t. */
    DJ_ARRAY(DjWire) wires;
    DJ_ARRAY(DjWiredInput) inputs;
} DjPartTable;

DjPartTable *dj_part_table_new(const DjLevel *level);
const DjPartTable *dj_part_table_ref(const DjPartTable *table);
void dj_part_table_unref(const DjPartTable *table);
/* Gives the part extras of its own. The pointer holds until the next call. */
DjPartExtras *dj_part_table_extend(DjPartTable *table, int slot);

static inline const DjPartExtras *dj_part_extras(const DjPartTable *table, int slot)
{
    return &table->extras.items[table->parts[slot].extras];
}

enum {
    DJ_STATUS_BROKEN = 1 << 0,
    DJ_STATUS_OUT = 1 << 1,
    DJ_STATUS_WON = 1 << 2,
    DJ_STATUS_LOST = 1 << 3,
    DJ_STATUS_CROWDED = 1 << 4, /* Why `blown_up` stopped the run; otherwise it went non-finite. */
    DJ_STATUS_NOT_SOLID = 1 << 5, /* As the solver knows too, but a frame has no solver. */
    DJ_STATUS_REMOVED = 1 << 6,
};

typedef struct {
    uint32_t flags : 8;
    uint32_t n_jumps : 8;
    uint32_t n_removals : 16; /* A handle's generation is one more than this. */
    float mass;               /* Of a particle or a body's first plate that was reweighed; or 0. */
} DjStatus;

/* A world's memory is all that changes outside the solver: this, a status for each slot, and then
 * each part's own state. It has no padding, since it is hashed. */
typedef struct DjMemory {
    uint64_t random;
    int32_t frame;
    int32_t outcome;               /* DjOutcome */
    int32_t held;                  /* The particle in the hand, or -1. */
    int32_t blown_up;              /* The slot that stopped the run, or 0. */
    DjVec camera, camera_velocity; /* See follow.h. */
    DjStatus status[];
} DjMemory;
