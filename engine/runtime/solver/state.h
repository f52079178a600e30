/* The solver's private data.
 *
 * There are three kinds. Definitions never change after preparing, but for the nodes' masses. State
 * is what a snapshot holds; its structs have no padding, so that equal states are equal bytes.
 * Everything else is derived from those two.
 *
 * A node is what moves: a plain particle, or a body. A site is what constraints and colliders are
 * on. The first sites are the nodes, and the rest are points of bodies. */
#pragma once

#include <dejeweled/geometry.h>

#include "base/memory.h"
#include "solver/blocks.h"
#include "solver/broad-phase.h"
#include "solver/newton.h"
#include "solver/particle-index.h"
#include "solver/solver.h"

typedef struct LinearSystem LinearSystem;
typedef struct SimdLoops SimdLoops;

typedef struct {
    DjParticleDef def;
    bool watched;
} ParticleDef;

/* A capsule or a plate, as it was added. */
typedef struct {
    DjColliderDef surface;
    DjBodyDef plate;
    int first_particle, n_particles; /* In `collider_particles`. */
    int n_outline;                   /* 0 for a capsule. */
    int node; /* For the first plate of a body: its node, which is a fixed particle for scenery. */
    int family;
    bool watched;
} ColliderDef;

typedef struct {
    float inv_inertia;
    float reach;             /* From its centre of mass to its furthest point. */
    float core_reach, swell; /* The greatest of its shapes'. */
} Body;

typedef struct {
    DjVec rotation; /* The cosine and sine of its angle, at the start of the frame. */
    /* Sums over the points that have been given a velocity since the last frame. */
    DjVec arms, moves;
    double count, squared_arms, moments;
} BodyState;

typedef struct {
    DjVec arm; /* From the centre of mass, as drawn. */
    int node;
    bool is_essential; /* A corner of every plate of the body, which is nothing without it. */
} BodyPoint;

/* A node's travel: x, y, and a body's angle times its reach. */
typedef struct {
    float along[3];
} Travel;

typedef struct {
    Travel drift;      /* Since `still_frames` was 0. */
    Travel periods[3]; /* Between the last censuses, the latest last. */
    float wandering;   /* The sum of each frame's squared travel since the last census. */
    int next_asleep;   /* A sleeping island is a circular list; -1 while awake. */
    /* Spent on patches with this node since the last census, by the patch's `is_whole`. The two
     * are kept apart so that holding a load leaves the budget for a blow. */
    uint16_t patch_work[2];
    int fitted_in;       /* The frame in which its bounding circle was fitted. */
    int8_t still_frames; /* Frames for which the drift has stayed small. */
    int8_t margin_level; /* Its circle's margin is its usual one times 2 to this power. */
    bool lost;
    bool is_stale;       /* It needs a new circle, and its contacts finding. */
    bool may_be_crossed; /* Its colliders may have been switched on across others. */
    /* See islands.h. */
    bool in_crowd : 1, may_heap : 1, may_stack : 1, in_block : 1;
    bool is_stressed; /* Iteration would let a constraint of it stretch visibly. */
    bool is_drifting; /* Its circle moves, and so expires. */
} NodeState;

typedef struct {
    float inv_mass; /* While it is awake. 0 if it is fixed. */
    float margin;   /* The usual one of its bounding circle. */
    int assembly;   /* The lowest of the nodes that stiff constraints link it to. */
    int particle;   /* Or -1 for a body. */
    bool is_heavy;  /* Its assembly is far heavier than its lightest node. */
    /* Its assembly has a body, and is small enough to patch in every substep. */
    bool is_stressable;
    bool may_ring; /* It is on a spring with little damping. */
} Node;

typedef enum {
    SHAPE_DISC,    /* A plain particle's. It has the node's index, and two equal ends. */
    SHAPE_SEGMENT, /* A capsule between two plain particles. */
    SHAPE_LINK,    /* A capsule between a point of a body and something else. */
    SHAPE_HULL,    /* Convex, and rigid on one node: a piece of a plate, or a capsule. */
} ShapeKind;

typedef struct {
    DjVec at;
    DjVec normal;     /* Outward, of the edge that starts here. Corners run anticlockwise. */
    bool is_internal; /* That edge is a cut through a concave plate. */
} Corner;

typedef struct {
    double radius;
    int ends[2];  /* Sites; -1 for a plate. */
    int nodes[2]; /* Of those. Both are a hull's one node. */
    float root_friction, bounce;
    float size; /* The radius of a circle that fits inside. */
    /* For a hull: how far its furthest corner is from its node, and the most that turning about the
     * node can advance its outline in any direction. */
    float core_reach, swell;
    int family;
    /* A connected component of the colliders and joining constraints. Only shapes in the same one
     * can be linked. */
    int cluster;
    int collider; /* Or -1 for a disc. */
    int body;     /* For a hull, the first plate of its body; or -1. */
    int first_corner;
    int16_t n_corners;
    uint8_t kind; /* ShapeKind */
    bool endless, one_way, watched;
    bool one_family; /* Every shape in its cluster has its family. */
    bool replaced;   /* A disc that never collides, because a collider or a plate replaces it. */
} Shape;

/* In the order of solving. Stiff constraints come last, so that springs cannot leave them
 * violated. */
typedef enum {
    CATEGORY_SOFT,
    CATEGORY_DIRECT,
    CATEGORY_ONE_WAY,
    CATEGORY_SYMMETRIC,
    N_CATEGORIES
} Category;

typedef struct {
    DjConstraintDef def;
    int first_member, n_members;
    uint8_t kind;     /* BatchKind */
    uint8_t category; /* Category */
    bool listed_as_ramp;
    bool fits_a_patch; /* Its assembly is small enough for one. */
    int system;        /* The linear system that solves it directly, or -1. */
    int equation;      /* Its index among that system's equations. */
    int colour;
    int spring_degree; /* The greatest number of spring rows at any of its nodes. */
    int place;         /* Its block times LANES plus its lane, or -1 while it is idle. */
    /* For BATCH_GENERAL: its rows in `general_rows`, and the substep that they are of. */
    int first_row;
    uint32_t rows_of;
    uint32_t patched_in; /* The last substep in which a patch solved it. */
    uint32_t visit;
    /* Holds its impulses of the frame and of the substep while the blocks are rearranged. */
    float carried[DJ_KERNEL_MAX_ROWS][2];
} Constraint;

typedef struct {
    double parameters[DJ_MAX_PARAMETERS], rates[DJ_MAX_PARAMETERS];
    /* Subtracted from C: an error that it began with, or this frame's slip. */
    float error_offset[DJ_KERNEL_MAX_ROWS];
    float damping[DJ_KERNEL_MAX_ROWS][2]; /* From its RowMemory, between frames. */
    float slip;                           /* Of the last frame. */
    int16_t easing_frames;                /* Frames left in which to close `error_offset`. */
    int16_t enabled;
} ConstraintState;

typedef enum { CONTACT_DISCS, CONTACT_SEGMENTS, CONTACT_MANIFOLDS, N_CONTACT_KINDS } ContactKind;

/* Contacts of one kind and colour are a group. Those against fixed shapes are coloured apart and
 * solved last, so that nothing is left inside a wall. */
enum {
    N_CONTACT_COLOURS = 64,
    N_COLOURINGS = 2 * N_CONTACT_KINDS,
    /* Contacts that no lane can solve, or that found no colour. They are in ManifoldBlocks. */
    SCALAR_GROUP = N_COLOURINGS * N_CONTACT_COLOURS,
    FIRST_SLEEPING_GROUP,
    N_GROUPS = FIRST_SLEEPING_GROUP + N_CONTACT_KINDS
};

typedef struct {
    DJ_ARRAY(char) bytes;
    int count; /* Of contacts. */
} ContactGroup;

/* What the last patch found for a contact. */
typedef struct {
    float grip;        /* See Equation. */
    float impulses[3]; /* Each point's, and then friction's. */
    uint8_t n_points;
    uint8_t pieces[3]; /* Likewise, as a Guess. */
} LastSolution;

/* All else that changes in a substep is in the contact's lane. */
typedef struct {
    /* For discs and segments, the first is a disc that stands for the round end of `own`. It is -1
     * in an unused Contact. */
    int shapes[2];
    int own;
    /* Each shape's contacts are a list of links, where a link is 2 * contact + side. */
    int next[2], previous[2];
    int place; /* In its group. */
    int16_t group, waking_group;
    uint8_t kind; /* ContactKind */
    bool is_easing, is_watched;
    bool is_seed; /* Only within a round of impacts. */
    LastSolution last;
} Contact;

/* What is added to a node's move and spin in each substep, and the drag for a substep. */
typedef struct {
    float x, y, spin, drag;
} Push;

typedef struct {
    Push next; /* For the coming frame. */
    Push felt; /* In the node's last frame awake. */
} NodePushes;

typedef struct {
    DjVec mouse_target;
    DjVec mouse_arm;   /* From the node to where it is held, as drawn. */
    double mouse_mass; /* The mass that the mouse joint is tuned for. */
    int mouse_site;    /* Or -1. */
    int frame;
    int n_contacts;
    int unused_contact; /* The first of a list through `next[0]`, or -1. */
    int failed;
    int unused; /* In place of padding. */
} RunState;

typedef struct {
    DjSolverTouch touch;
    int first, second; /* Shapes, the lower first. */
    int next;          /* Of the same first shape, or -1. */
    float hardest;
    int64_t hardest_pair; /* Its contact's shapes, which settle a tie. */
} TouchSum;

/* A pair of shapes, and a contact between them or the distance for a new one. */
typedef struct {
    int shapes[2];
    int item;
    float distance;
} ShapePair;

typedef DJ_ARRAY(ShapePair) ShapePairs;

/* The friction row of a scalar contact, and its value when it was solved. */
typedef struct {
    int contact, row;
    double change;
} Grip;

/* A constraint or a contact in a patch. */
typedef struct {
    int index;
    int first_row, n_rows;
} PatchItem;

typedef struct {
    double arrival;            /* The move at which a point that bounces came in, or 0. */
    double gap;                /* Of a point, at the start of the substep. */
    double error;              /* What the substep began with, and the bias leaves out. */
    double curvature;          /* A part of the bias. */
    bool may_lower, may_raise; /* Its value, with any force that it takes. */
    bool has_room;             /* It is slack, and its bias says by how much. */
} PatchRow;

typedef struct {
    DjInts nodes;
    DJ_ARRAY(PatchItem) constraints, contacts;
    DJ_ARRAY(PatchRow) rows; /* Beside `scratch_rows`. */
    DJ_ARRAY(Equation) shift_rows;
    uint32_t visit; /* The mark of all that is in it. */
    double mass;
    float fastest; /* The longest move of any of its points. */
    float bounce;  /* The greatest of its contacts that bounce. */
    bool is_blow;  /* What arrives is stopped at once. */
    bool is_whole; /* It is no part of a crowd, but all that it pushes on. */
    int work_unit; /* The multiplications that count as one towards `patch_work`. */
    Newton newton;
} Patch;

/* Marks that are only ever compared with the latest, so that none needs clearing. */
typedef struct {
    uint32_t visit, assembly_visit, renewed;
    uint32_t struck_in;   /* The last substep in which a patch solved it. */
    int16_t n_strikes;    /* By patches, in that substep. */
    int16_t dof;          /* In the patch that last visited it. */
    uint32_t surveyed_in; /* The first substep of the last frame that found it in no crowd. */
    uint32_t grounded_in; /* Likewise, that found it to stand on the ground. */
} NodeMarks;

typedef struct {
    uint32_t moved, searched, listed;
    int contact; /* With the shape that is being searched for, if `listed` is the latest. */
} ShapeMarks;

struct DjSolver {
    /* Definitions. */
    DjSolverDef def;
    const SimdLoops *loops;
    double substep;                      /* Seconds. */
    float alarm;                         /* See impacts.h. */
    float fall;                          /* The size of what gravity adds to a move in a substep. */
    DJ_ARRAY(ParticleDef) particle_defs; /* These three only until it is prepared. */
    DJ_ARRAY(ColliderDef) collider_defs;
    DjInts collider_particles;
    int n_particles, n_plain, n_nodes, n_shapes, n_public_constraints;
    int *sites; /* By particle. */
    Node *nodes;
    DJ_ARRAY(Body) bodies;
    DJ_ARRAY(BodyPoint) points;
    DJ_ARRAY(Shape) shapes;
    DJ_ARRAY(Corner) corners;
    DjInts first_shapes; /* By collider, with one more at the end. */
    DjInts endless_shapes;
    DJ_ARRAY(Constraint) constraints;
    DjInts members;                     /* The constraints' sites. */
    int *solving_order;                 /* Of the constraints. */
    DjInts breakable, slipping, damped; /* Constraints. */
    DjInts always_patched;              /* Nodes. */
    DjInts stressable;                  /* Nodes that may become stressed. */
    DJ_ARRAY(LinearSystem) systems;
    ParticleIndex joints;    /* By site: the constraints that declare that they join. */
    ParticleIndex bodies_at; /* By site: the bodies that it is a point of, as first plates. */
    ParticleIndex hinged;    /* By first plate: those of the bodies that share a point with it. */
    ParticleIndex stiff_at;  /* By node: its stiff constraints. */
    ParticleIndex shapes_at; /* By node: its shapes, widest first. */

    /* State. */
    RunState run;
    DjVec *positions; /* By node, at the start of the frame. */
    Motion *motions;  /* See nodes.h. */
    CircleBlock *circles;
    NodeState *node_states;
    BodyState *body_states;
    ConstraintState *constraint_states;
    double *forces;
    bool *solid;      /* By shape. */
    int *first_links; /* By shape, or -1. */
    DJ_ARRAY(Contact) contacts;
    ContactGroup groups[N_GROUPS];
    BroadPhase broad_phase;      /* Its boxes are state. */
    DJ_ARRAY(NodePushes) pushes; /* By node, once any has been pushed. */
    DJ_ARRAY(float) belts;       /* By collider: how far its surface runs in a substep. */
    ShapePairs one_way_pairs;    /* See surfaces.h. */

    /* Where the frame has got to. */
    int substeps_done;
    bool in_substep;
    uint32_t now; /* Rises with each substep, and never repeats. */

    /* Constraints, as the substeps need them. */
    float *inv_masses;          /* 0 for a node that is fixed, lost or asleep. */
    Motion *gravity_moves;      /* What gravity adds to each Motion in a substep. */
    Motion *last_motions;       /* Before this substep's forces, for patches. */
    DjKernelVectors *rotations; /* The bodies', at the start of the frame. */
    int n_moving;
    bool constraints_stale;
    bool lists_stale; /* The contacts' `easing`, `watched` and `running`. */
    bool may_patch;   /* In this frame, since there are bodies or something solid that moves. */
    DjInts pushed;    /* Nodes. */
    DJ_ARRAY(Batch) batches;
    int category_starts[N_CATEGORIES + 1]; /* Among those. */
    DJ_ARRAY(LinkBlock) links;
    DJ_ARRAY(LinkColdData) link_cold_data;
    DJ_ARRAY(HingeBlock) hinges;
    DJ_ARRAY(RowBlock) rows;
    DjInts ramps; /* Constraints whose parameters or offsets change within this frame. */
    /* The kernels' inputs and results: KERNEL_CHUNK blocks of scratch space, then a cache with one
     * block for each of the first KEPT_POSES of `rows`. */
    DjKernelBlock *poses;
    uint64_t poses_valid; /* Bit i is set if cached block i is from this substep. */
    DjVecF *kernel_scratch;
    Rows general_rows;

    /* Contacts, likewise. */
    uint64_t *contact_colours; /* N_COLOURINGS masks for each node. */
    uint64_t colours_in_use[N_COLOURINGS];
    DjInts easing, watched, running;
    /* By contact, if it is watched: over about its last frame awake. */
    DJ_ARRAY(float) mean_impulses;

    /* Working memory. */
    uint32_t visit; /* The latest mark. */
    NodeMarks *node_marks;
    ShapeMarks *shape_marks;
    DJ_ARRAY(uint32_t) contact_marks;
    int *per_node;
    DJ_ARRAY(uint8_t) close_lanes; /* By block of a group: those that may soon touch. */
    DjInts renewing, changed;      /* Nodes. */
    DjInts moved, candidates;      /* Shapes. */
    ShapePairs found, crossed, flagged, spare_pairs;
    int n_rounds; /* Of impacts, so far in this substep. */
    Rows scratch_rows;
    DJ_ARRAY(Grip) grips;
    Patch patch;
    int *first_touch_sum; /* By shape. */
    DJ_ARRAY(TouchSum) touch_sums;

    /* The last frame's output. */
    DJ_ARRAY(DjSolverEvent) events;
    DJ_ARRAY(DjSolverTouch) touches;
};
