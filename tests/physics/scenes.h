/* Large scenes for the tests and the benchmark, in a form from which any engine can build them.
 * Particles weigh 1 kg unless they say otherwise, and nothing sleeps. */
#pragma once

#include <dejeweled/level.h>

G_BEGIN_DECLS

#define SCENE_GRAVITY 9.81
#define SCENE_FRICTION 0.5
#define SCENE_RADIUS 0.05 /* Of a disc, and of a limb. */
#define SCENE_WALL_HEIGHT 200.0

typedef struct {
    DjVec at, velocity;
    double mass; /* 0 when fixed. */
    int family;  /* Of a ragdoll, from 1; or 0. */
} ScenePoint;

typedef struct {
    int ends[2];
    double length;
} SceneRod;

typedef struct {
    ScenePoint *points;
    SceneRod *rods;
    int n_points, n_rods;
    /* If above 0, the points are discs and the rods are limbs, in an open box this wide. */
    double box_width;
} Scene;

/* Rods down and across, hung from the top row and set swinging. */
Scene *scene_net(int columns, int rows);
/* Released level, with `load` kilograms at the free end. */
Scene *scene_chain(int links, double load);
Scene *scene_pile(int columns, int rows);
Scene *scene_ragdolls(int columns, int rows, guint32 seed);
void scene_free(Scene *scene);

/* The left wall, the floor and the right wall run between these four corners. */
DjVec scene_corner(const Scene *scene, int index);

DjLevel *scene_empty_level(const DjRegistry *registry);
/* The points take the slots from DJ_FIRST_SLOT. Rods are parts of the type `rod_type`. */
DjLevel *scene_level(const Scene *scene, const DjRegistry *registry, const char *rod_type);
/* 200 particles: a motor's paddle, a chain, a springy bridge, crates, hinged dolls and balls. */
DjLevel *scene_contraption(const DjRegistry *registry, DjVec origin);

/* Where things are at one frame. An engine whose limbs are bodies has a rod's ends apart from the
 * points that they are jointed at. */
typedef struct {
    DjVec *points;
    DjVec (*ends)[2];
} ScenePose;

ScenePose *scene_pose_new(const Scene *scene);
void scene_pose_free(ScenePose *pose);
/* Puts each rod's ends on its points. */
void scene_pose_join(const Scene *scene, ScenePose *pose);
void scene_pose_read(const Scene *scene, DjWorld *world, ScenePose *pose);

typedef struct {
    double worst, mean; /* As parts of a rod's length. A gap at a joint counts too. */
} SceneStretch;

SceneStretch scene_stretch(const Scene *scene, const ScenePose *pose);

typedef struct {
    double worst; /* Metres. */
    int crossed;  /* Pairs of limbs. */
} SceneOverlap;

SceneOverlap scene_overlap(const Scene *scene, const ScenePose *pose);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScenePose, scene_pose_free)

G_END_DECLS
