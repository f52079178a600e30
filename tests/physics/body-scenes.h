/* Scenes of rigid bodies for the tests and the benchmarks, in a form from which any engine can
 * build them. Nothing sleeps. */
#pragma once

#include <dejeweled/world.h>

G_BEGIN_DECLS

/* A disc or a box. */
typedef struct {
    DjVec at;
    DjVec half;    /* Of a box's sides. */
    double radius; /* Above 0 for a disc. */
    double angle;
    double density, friction, bounce;
    int body; /* The first shape of its body, if it is welded to an earlier one; or -1. */
    bool fixed;
    bool ghost; /* It strikes nothing. */
    bool skips_walls;
} BodyShape;

typedef struct {
    int shapes[2]; /* The first may be -1, for the ground. */
    DjVec at;
    double speed, torque; /* Radians a second. A torque above 0 makes it a motor. */
} BodyHinge;

typedef struct {
    GArray *shapes, *hinges;
    /* DjVec corners of a line of walls, which is solid on its right. It is closed if it ends where
     * it starts. */
    GArray *walls;
    double wall_friction;
    double gravity;
    /* Nothing may get further than this from the origin. 0 for no such limit. */
    double reach;
} BodyScene;

#define BODY_SHAPE(scene, index) (&g_array_index((scene)->shapes, BodyShape, index))
#define BODY_HINGE(scene, index) (&g_array_index((scene)->hinges, BodyHinge, index))
#define BODY_WALL_CORNER(scene, index) g_array_index((scene)->walls, DjVec, index)

/* With a gravity of 10, and walls of friction 0.6. */
BodyScene *body_scene_new(void);
void body_scene_free(BodyScene *scene);
/* These have a density of 1 and a friction of 0.6. The shape is valid until the next is added. */
BodyShape *body_scene_add_box(BodyScene *scene, DjVec at, double width, double height);
BodyShape *body_scene_add_disc(BodyScene *scene, DjVec at, double radius);
void body_scene_add_hinge(BodyScene *scene, BodyHinge hinge);
/* Level, at y = 0. */
void body_scene_add_ground(BodyScene *scene, double half_width);

/* The benchmarks' sizes are 100, 45, 100 and 6,000. */
BodyScene *body_scene_pyramid(int base);
BodyScene *body_scene_tumbler(int side);
BodyScene *body_scene_joint_grid(int side);
BodyScene *body_scene_spinner(int count);

/* Each shape's particles come first, in order: a box's four corners, or a disc's centre and rim. */
DjLevel *body_scene_level(const BodyScene *scene, const DjRegistry *registry);

/* Where a shape is at one frame. */
typedef struct {
    DjVec at;
    DjVec axis; /* Where its own x axis points. */
} BodyPose;

/* Fills in one for each shape. */
void body_scene_read(const BodyScene *scene, DjWorld *world, BodyPose *poses);

/* In metres, the worst of each. */
double body_scene_overlap(const BodyScene *scene, const BodyPose *poses);
double body_scene_hinge_gap(const BodyScene *scene, const BodyPose *poses);
int body_scene_escapes(const BodyScene *scene, const BodyPose *poses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BodyScene, body_scene_free)

G_END_DECLS
