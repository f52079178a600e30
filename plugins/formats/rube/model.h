/* A level as Box2D would hold it, for export. Positions are the world's. Every body starts at an
 * angle of 0, with its origin at its centre of mass. */
#pragma once

#include <dejeweled/memory.h>
#include <dejeweled/world.h>

#include "common/remarks.h"

typedef enum { SHAPE_CIRCLE, SHAPE_POLYGON, SHAPE_CHAIN } ShapeKind;

typedef struct {
    DjActor source;
    ShapeKind kind;
    int first, count; /* Among the model's vertices. */
    double radius, density;
    bool is_sensor;
} Shape;

typedef enum {
    ROLE_ANCHORS, /* Static, with no shapes, so that what is jointed to it still strikes walls. */
    ROLE_WALLS,   /* Static. */
    ROLE_PLATES,
    ROLE_PARTICLE,
    ROLE_BAR, /* A rigid rod that is struck, or that something turns against or runs along. */
} Role;

typedef struct {
    Role role;
    const DjPart *part; /* The first that it is made of, or NULL. */
    int n_parts;
    bool is_static, is_anchored;
    DjVec origin, velocity;
    double spin, mass;
    double inertia; /* 0 if it cannot turn. */
    double linear_damping, angular_damping, gravity_scale;
    DJ_ARRAY(Shape) shapes;
} Rigid;

typedef enum {
    LINK_REVOLUTE,
    LINK_WELD,
    LINK_DISTANCE,
    LINK_ROPE,
    LINK_PULLEY,
    LINK_WHEEL,
    LINK_PRISMATIC,
    LINK_GEAR,
} LinkKind;

/* A joint. Which fields count depends on its kind. */
typedef struct {
    LinkKind kind;
    const DjPart *part;
    int a, b;
    DjVec anchor_a, anchor_b;
    bool collides, has_limits, has_motor, is_geared;
    double lower, upper, speed, effort;
    double angle, length, hertz, damping_ratio, ratio;
    DjVec axis, ground_a, ground_b;
    int geared[2];
} Link;

typedef struct {
    const DjLevel *level;
    DjWorld *world;
    Remarks remarks;
    DJ_ARRAY(Rigid) bodies;
    DJ_ARRAY(Link) links;
    DJ_ARRAY(DjVec) vertices;
    /* By slot. A particle lists all the bodies that it is a point of. A first plate has its own. */
    DjInts *bodies_at;
    bool *is_held; /* Whether the part has found its place in the model. */
    bool has_bars;
    GHashTable *found; /* See model_remember(). */
} Model;

/* model.c */

void model_init(Model *model, const DjLevel *level, DjWorld *world);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

/* Walks the parts that take part in a run and are not held yet, from a slot of 0. `types` ends with
 * NULL. */
bool model_next(const Model *model, DjActor *actor, const char *const *types);
#define model_foreach(model, actor, types) \
    for (DjActor actor = {0}; model_next(model, &(actor), types);)

void model_remark(Model *model, const char *sentence, DjActor actor);
const char *part_label(const DjPart *part);
/* Whether its type declares the number, and it is finite. */
bool has_number(DjActor actor, const char *name);
int model_add_body(Model *model, Role role, const DjPart *part);
/* ROLE_ANCHORS or ROLE_WALLS, which is added when it is first asked for. */
int model_static_body(Model *model, Role role);
/* The first body of one of the part's particles. It is a static one if the particle is fixed. */
int model_body_at(Model *model, DjActor actor, int index);
/* The body that two of them are both points of, or -1. */
int model_common_body(Model *model, DjActor actor, int first, int second);
/* The body that a plate, a particle or a part on two particles is or belongs to; or -1. */
int model_body_of(Model *model, DjActor actor);
/* Tells the user what Box2D cannot hold. */
void model_report(Model *model, DjJob *job);
/* Keeps an index under a kind of fact and up to three numbers. model_recall() gives it, or -1. */
void model_remember(Model *model, const char *kind, int a, int b, int c, int index);
int model_recall(const Model *model, const char *kind, int a, int b, int c);

/* model-bodies.c */

void model_gather_bodies(Model *model);

/* model-joints.c */

void model_gather_joints(Model *model);
/* Adds a joint that stands for `actor`. The pointer lasts until the next is added. */
Link *model_add_link(Model *model, LinkKind kind, DjActor actor, int a, int b, DjVec anchor_b);
/* Lets doors and motors on this particle find the last joint. */
void model_name_hub(Model *model, int particle);
/* The joint between two bodies at a particle, or NULL. */
Link *model_find_link(Model *model, int particle, int a, int b);
/* Gives the joint the frequency and damping ratio that the part has when it moves `mass`. */
void link_set_spring(Link *link, DjActor actor, double mass);
double link_mass(const Model *model, const Link *link);

/* model-tracks.c */

void model_gather_sliders(Model *model);
/* Whether a spring or a piston has become that of a joint that it lies along. */
bool model_fold_into_track(Model *model, DjActor actor);
