/* A physics engine, as the benchmark drives it.
 *
 * In the peers a point is a body that cannot turn and a rod is a distance joint. A limb is a
 * capsule body with its share of its two points' masses, hinged to the first limb at each. */
#pragma once

#include "body-scenes.h"
#include "scenes.h"

G_BEGIN_DECLS

typedef struct {
    int steps;      /* In a frame. */
    int iterations; /* In a step. Box2D 3 calls them substeps. */
    /* These are 0 for the adapter's usual value. */
    int position_iterations; /* Box2D 2.4's. */
    double joint_correction; /* Chipmunk's: the part of a joint's error corrected in a frame. */
    double hertz;            /* Box2D 3's stiffness, of contacts and joints. */
    bool as_shipped;         /* Box2D 3 keeps its own default stiffness. */
} Effort;

/* Box2D 3 lowers a stiffness to the most that is stable for the substep. */
static inline float effort_hertz(Effort effort)
{
    return effort.hertz > 0 ? (float)effort.hertz : 1e6F;
}

/* A limb as a rigid body: its points' masses lie at its ends, as they do in Dejeweled. */
typedef struct {
    DjVec centre;
    DjVec ends[2]; /* From the centre. */
    double mass, inertia;
    int family;
    int hinged_to[2]; /* At each end, the first limb there. It may be this one. */
} LimbBody;

/* One for each rod, for g_free(). NULL if the scene's rods are not limbs. */
LimbBody *limb_bodies_new(const Scene *scene);

/* A peer's walls are capsules of this radius, outside the box, since thin ones leak under a pile.
 */
#define WALL_RADIUS 0.5

/* An end of one of the three. */
DjVec wall_end(const Scene *scene, int wall, int end);

typedef struct {
    /* Makes a body for each limb if there are any, or else for each point. */
    void *(*build)(const Scene *scene, const LimbBody *limbs, Effort effort);
    void (*step)(void *world);
    /* Where a place on a body is now. */
    DjVec (*locate)(void *world, int body, DjVec local);
    void (*free)(void *world);
} Engine;

extern const Engine box2d3_engine, box2d2_engine, chipmunk_engine;

void engine_read(const Engine *engine, void *world, const Scene *scene, const LimbBody *limbs,
                 ScenePose *pose);

/* The same for scenes of bodies. */
typedef struct {
    const char *name;
    void *(*build)(const BodyScene *scene, Effort effort);
    void (*step)(void *world);
    /* Fills in a pose for each shape. */
    void (*read)(void *world, BodyPose *poses);
    void (*free)(void *world);
} BodyEngine;

extern const BodyEngine dejeweled_bodies, box2d3_bodies, box2d2_bodies;

G_END_DECLS
