/* A ragdoll's anatomy, seen from the front. Left and right are the viewer's. */
#pragma once

#include "jewels.h"

/* Its particles, in the order of `on`. Each left one comes just before its right one. */
typedef enum {
    HEAD,
    NECK,
    HIPS,
    LEFT_ELBOW,
    RIGHT_ELBOW,
    LEFT_HAND,
    RIGHT_HAND,
    LEFT_KNEE,
    RIGHT_KNEE,
    LEFT_FOOT,
    RIGHT_FOOT,
    N_POINTS,
} Point;

typedef enum { KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, N_KEYS, NO_KEY = N_KEYS } Key;

/* Angles are degrees from the arm hinge -> parent to the arm hinge -> child. */
typedef struct {
    Point hinge, parent, child;
    Key key; /* While it is held, a controlled doll moves the joint to `on_key`. */
    double min, max, on_key;
} Joint;

#define N_JOINTS 9
extern const Joint joints[N_JOINTS];
extern const DjAction ragdoll_actions[N_KEYS];

typedef struct {
    int limbs[2];                 /* The slots of the two that meet here. */
    int first_constraint, muscle; /* The muscle is its last constraint. */
    double posed, aim;            /* Radians: as drawn, and what the muscle wants now. */
    bool is_whole;
} JointState;

typedef struct {
    JointState joints[N_JOINTS];
    bool keys[N_KEYS];
} Ragdoll;

#define LIMP_PROPERTY \
    { \
        .name = "limp", .kind = DJ_FLAG, .label = N_("Limp"), \
        .help = DJ_HELP("It flops, instead of holding the pose that it was drawn in.") \
    }

#define CONTROLLED_PROPERTY \
    { \
        .name = "controlled", .kind = DJ_FLAG, .label = N_("Player-controlled"), \
        .help = DJ_HELP("Left and Right turn it, Up raises its arms and Down spreads its legs.") \
    }

void control_input(DjActor self, const DjInput *input);
/* Makes the doll do what the keys say for the next frame. */
void control_step(DjActor self);
