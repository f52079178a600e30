/* Constraints and contacts in blocks of eight SIMD lanes, as structures of arrays.
 *
 * No two lanes of a batch share a node that can move, so they may be solved in any order and any
 * number at a time. The unit of time is the substep: a velocity is
 * stored as a `move`, in metres a substep, and an impulse is a force times the substep squared. */
#pragma once

#include <dejeweled/kernel.h>

enum { LANES = DJ_KERNEL_LANES };

/* Constraints and contacts change only `move`, which is added to `offset` once all have acted.
 *
 * A body has a second Motion for its turning. There `offset` is the cosine and sine of its angle,
 * `move.x` its spin, in radians a substep, and `move.y` the angle since the frame began. */
typedef struct {
    DjVecF offset; /* At the start of the substep, from the position at the start of the frame. */
    DjVecF move;
} Motion;

/* The byte offset of a Motion, which saves a multiplication. */
typedef uint32_t MotionAddress;

static inline MotionAddress address_of(int motion)
{
    return (MotionAddress)motion * (MotionAddress)sizeof(Motion);
}

static inline int node_in(MotionAddress address)
{
    return (int)(address / sizeof(Motion));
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

/* The list of contacts is complete while every node stays in its bounding circle. For a body's
 * second Motion, `centre.x` and `radius` bound the angle. */
typedef struct {
    DjKernelVectors centre; /* As an offset, at the start of the frame. */
    DjKernelVectors drift;  /* How far the centre moves in a substep. */
    float radius[LANES];
} CircleBlock;

/* The coefficients that turn a constraint's error into an impulse; see lanes/force-law.h. With all
 * of them zero, the constraint does nothing. */
typedef struct {
    float spring[LANES], damper[LANES];
    float compliant[LANES];      /* 1, or 0 when rigid. */
    float explicit_limit[LANES]; /* The greatest k w that is taken as an explicit force. */
    float play[LANES];
    float low[LANES], high[LANES]; /* Limits on one substep's impulse. */
    float breaking_impulse[LANES]; /* The limit on the frame's impulse, past which it breaks. */
    int32_t one_sided[LANES];      /* A mask: it holds only once the error is beyond the play. */
} ForceLawBlock;

/* What the force law remembers of one row. */
typedef struct {
    float applied[LANES];    /* The impulse so far in this substep. */
    float damping[LANES];    /* The damper's steady impulse. */
    float correction[LANES]; /* What the damper last added to that. */
} RowMemory;

/* Links: constraints whose kernel is a plain distance. */
typedef struct {
    MotionAddress address[2][LANES];
    float inv_mass[2][LANES];
    DjKernelVectors span; /* From the first end to the second, at the start of the frame. */
    float excess[LANES];  /* |span|^2 - length^2, worked out in doubles. */
    float length[LANES];
    float impulse[LANES]; /* So far this frame. */
} LinkBlock;

/* The rest of a LinkBlock, kept apart because plain rods never read it in a substep. */
typedef struct {
    ForceLawBlock law;
    RowMemory memory;
    double length[LANES];
    int constraint[LANES]; /* -1 in an empty lane. */
} LinkColdData;

/* Constraints of any other kernel. Those of BATCH_GENERAL use no addresses. */
typedef struct {
    MotionAddress address[DJ_KERNEL_MAX_PARTICLES][LANES];
    float inv_mass[DJ_KERNEL_MAX_PARTICLES][LANES];
    DjKernelVectors at[DJ_KERNEL_MAX_PARTICLES]; /* From the first, at the start of the frame. */
    float parameter[DJ_MAX_PARAMETERS][LANES];
    float error_offset[DJ_KERNEL_MAX_ROWS][LANES]; /* Subtracted from C; see ramps.c. */
    float impulse[DJ_KERNEL_MAX_ROWS][LANES];
    ForceLawBlock law;
    RowMemory memory[DJ_KERNEL_MAX_ROWS];
    int constraint[LANES];
} RowBlock;

/* What a block needs to turn two nodes. One that is not a body has no inverse inertia. */
typedef struct {
    MotionAddress address[2][LANES];
    float inv_inertia[2][LANES];
} Turning;

/* Hinges, which keep a point of one node on a point of another. */
typedef struct {
    MotionAddress address[2][LANES];
    float inv_mass[2][LANES];
    Turning turning;
    DjKernelVectors span;    /* From the first node to the second, at the start of the frame. */
    DjKernelVectors arms[2]; /* Each in its own node's frame. */
    DjKernelVectors error_offset;
    DjKernelVectors applied; /* The impulse so far in this substep. */
    float squared_alarm[LANES];
    int constraint[LANES];
} HingeBlock;

/* Contacts between a point, which is node 0, and a disc, which is node 1. The other kinds begin
 * with this. Every field is one 32-bit word for each lane. */
typedef struct {
    MotionAddress address[2][LANES];
    float inv_mass[2][LANES];
    DjKernelVectors span;       /* From node 1 to node 0, at the start of the frame. */
    float rest_distance[LANES]; /* The least distance that the contact allows. */
    float friction[LANES];
    /* The friction anchor: the relative offset at which static friction holds the point. */
    DjKernelVectors anchor;
    float normal_impulse[LANES], friction_impulse[LANES]; /* Of the last substep. */
    /* The contact is left to impacts.c if its overlap grows by more than `alarm`, or if it begins
     * to touch at more than `impact_move` a substep. */
    float alarm[LANES], impact_move[LANES];
    int contact[LANES];
} ContactBlock;

/* Node 1 is the first end of a segment. */
typedef struct {
    ContactBlock contact;
    MotionAddress end_address[LANES];
    float end_inv_mass[LANES];
    DjKernelVectors edge;  /* From the first end to the second, at the start of the frame. */
    float overhang[LANES]; /* How far the segment runs past its ends: 0 or infinity. */
    float side[LANES];     /* Where the point belongs: 1 on the left, -1 on the right. */
    float fraction[LANES]; /* How far along the segment the contact last lay. */
    DjKernelVectors last;  /* As `anchor`, but at the start of the last substep. */
} SegmentBlock;

/* Contacts of bodies: the incident edge, on node 0, against the reference edge, on node 1. Each
 * edge is in its own node's frame. See narrow-phase.h. */
typedef struct {
    ContactBlock contact;
    Turning turning;
    /* For the next substep: the impulses of the points' springs and of friction's, their sum on
     * node 0, and what they do to each node's spin. */
    float springs[3][LANES];
    DjKernelVectors spring_impulse;
    float spring_spin_changes[2][LANES];
    float crowding[LANES]; /* Softens the springs where a node has many. */
    /* A slight bounce in a crowd, which the lane makes itself past `impact_move`; or 0. */
    float bounce[LANES];
    float belt[LANES]; /* See surfaces.h. */
    float anchor_angles[2][LANES];
    float overlap[LANES]; /* Of the deeper point, in the last pass. */
    DjKernelVectors corner, tangent;
    float length[LANES], radius[LANES]; /* Of the reference edge. */
    DjKernelVectors ends[2];
    int32_t is_round[LANES];
    /* Where the ends lay along and above the reference edge when the edges were chosen. They are
     * chosen again when an end is `leeway` from there. */
    DjKernelVectors chosen_at[2];
    float leeway[LANES];
    float squared_fast_move[LANES]; /* A faster pair needs a time of impact. */
} ManifoldBlock;

typedef enum {
    BATCH_RODS,  /* LinkBlocks that are rigid, two-sided and unbreakable. */
    BATCH_LINKS, /* Other LinkBlocks. */
    BATCH_HINGES,
    BATCH_ROWS,
    BATCH_GENERAL, /* RowBlocks on bodies or on any number of particles, a lane at a time. */
} BatchKind;

/* A run of blocks of constraints. */
typedef struct {
    BatchKind kind;
    const DjKernel *kernel;
    int first, count;
    int run_first, run_count; /* The blocks that share one call of its kernel, if any others. */
    int system;               /* Its linear system, or -1. */
    int colour;
    bool has_dampers, has_limits, is_plain;
} Batch;
