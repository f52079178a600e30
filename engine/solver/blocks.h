/* What the substeps work on: constraints and contacts in blocks of eight, side by side.
 *
 * No two lanes of a batch share a particle that can move, unless it is solved in turn, so they may
 * be solved in any order and any number at a time. Time is counted in substeps: a velocity is a
 * `move`, in metres a substep, and an impulse is a force times the substep squared. A weight is an
 * inverse mass. */
#pragma once

#include <dejeweled/kernel.h>

enum { LANES = DJ_KERNEL_LANES };

/* Constraints and contacts change only `move`, which is added to `offset` once all have acted. */
typedef struct {
    DjVecF offset; /* At the start of the substep, from the position at the start of the frame. */
    DjVecF move;
} Motion;

/* A particle, as the place in bytes of its Motion. */
typedef uint32_t Slot;

static inline Slot slot_of(int particle)
{
    return (Slot)particle * (Slot)sizeof(Motion);
}

static inline int particle_in(Slot slot)
{
    return (int)(slot / sizeof(Motion));
}

static inline DjVecF lane_vector(const DjKernelVectors *vectors, int lane)
{
    return dj_vecf(vectors->x[lane], vectors->y[lane]);
}

static inline void set_lane_vector(DjKernelVectors *vectors, int lane, DjVecF v)
{
    vectors->x[lane] = v.x;
    vectors->y[lane] = v.y;
}

/* The list of contacts is complete while every particle stays within its leash. */
typedef struct {
    DjKernelVectors centre; /* As an offset. */
    float radius[LANES];
} LeashBlock;

/* How a constraint answers an error. See law.h. All zero is a constraint that does nothing. */
typedef struct {
    float spring[LANES], damper[LANES], brake[LANES];
    float give[LANES];           /* 1, or 0 when rigid. */
    float explicit_limit[LANES]; /* How much of the spring is stable as a plain force. */
    float play[LANES];
    float low[LANES], high[LANES]; /* Limits on one substep's impulse. */
    float budget[LANES];           /* The limit on the frame's impulse, past which it breaks. */
    int32_t one_sided[LANES];      /* A mask: it holds only once the error is beyond the play. */
    int32_t firm[LANES];           /* A mask: it may be solved more than once in a substep. */
} LawBlock;

/* Constraints whose kernel is a plain distance. */
typedef struct {
    Slot slot[2][LANES];
    float weight[2][LANES];
    DjKernelVectors span; /* From the first end to the second, at the start of the frame. */
    float excess[LANES];  /* |span|^2 - length^2, worked out in doubles. */
    float length[LANES];
    float impulse[LANES]; /* So far this frame. */
} LinkBlock;

/* The rest of a LinkBlock, kept apart because plain rods never read it in a substep. */
typedef struct {
    LawBlock law;
    double length[LANES];
    int constraint[LANES]; /* -1 in an empty lane. */
} LinkNotes;

/* Constraints of any other kernel. A kernel of many has a block to itself, and uses no slots. */
typedef struct {
    Slot slot[DJ_KERNEL_MAX_PARTICLES][LANES];
    float weight[DJ_KERNEL_MAX_PARTICLES][LANES];
    DjKernelVectors at[DJ_KERNEL_MAX_PARTICLES]; /* From the first, at the start of the frame. */
    float parameter[DJ_MAX_PARAMETERS][LANES];
    float excused[DJ_KERNEL_MAX_ROWS][LANES]; /* Error that is still being eased away. */
    float impulse[DJ_KERNEL_MAX_ROWS][LANES];
    LawBlock law;
    int constraint[LANES];
} RowBlock;

/* Contacts between a point, in slot 0, and a disc or the first end of a segment, in slot 1. */
typedef struct {
    Slot slot[2][LANES];
    float weight[2][LANES];
    DjKernelVectors span; /* From slot 1 to slot 0, at the start of the frame. */
    float reach[LANES];   /* The distance to keep. */
    float friction[LANES];
    DjKernelVectors anchor; /* The point's offset, less the other's, that friction holds. */
    float push[LANES];      /* The last substep's impulse along the normal. */
    float bounce[LANES];
    float lift[LANES]; /* Added to the reach for the rest of a substep in which it bounces. */
} ContactBlock;

typedef struct {
    ContactBlock contact;
    Slot end_slot[LANES];
    float end_weight[LANES];
    DjKernelVectors edge;  /* From the first end to the second, at the start of the frame. */
    float overhang[LANES]; /* How far the segment runs past its ends: 0 or infinity. */
    float side[LANES];     /* Where the point belongs: 1 on the left, -1 on the right. */
    float fraction[LANES]; /* How far along the segment the contact last lay. */
    DjKernelVectors last;  /* As `anchor`, but at the start of the last substep. */
} SegmentBlock;

typedef enum {
    BATCH_RODS,  /* LinkBlocks that are rigid, two-sided and unbreakable. */
    BATCH_LINKS, /* Other LinkBlocks. */
    BATCH_ROWS,
    BATCH_MANY,
    BATCH_DISCS,
    BATCH_SEGMENTS,
} BatchKind;

/* A run of blocks. */
typedef struct {
    BatchKind kind;
    const DjKernel *kernel;
    int first, count;
    int machine;  /* Of a batch of constraints, or -1. */
    bool brakes;  /* Some of its constraints have one. See lanes/law.h. */
    bool in_turn; /* Its contacts may share particles, so they are solved a lane at a time. */
} Batch;
