/* A rig builds a level from things whose mass and inertia it works out for itself, runs it, and
 * compares what happens with theory. Each trial of a law gets a rig with another seed.
 *
 * DEJEWELED_SEED=N runs that seed alone and prints its level. DEJEWELED_SEEDS=N runs N of them. */
#pragma once

#include <dejeweled/trig.h>

#include "measuring.h"

/* A crate and a wheel are frames of rods. A disc and a box are bodies, as is any polygon. */
typedef enum { PARTICLE, CRATE, DISC, BOX, WHEEL, N_KINDS } Kind;

extern const char *const kind_names[N_KINDS];

typedef struct {
    DjVec at, velocity; /* Of the centre of mass. */
    double angle, spin; /* Radians turned since the start, and radians a second. */
} Motion;

typedef struct {
    Kind kind;
    DjVec at, velocity;
    double angle, spin;
    double size;  /* The radius, or half the height, to the outer face. */
    double width; /* Half of it. 0 for a square. */
    double mass;  /* 0 for the default: 1 kg a particle, or a density of 10. */
    double friction, bounce;
    bool ghost;  /* It is not solid. */
    bool nailed; /* Its first point is fixed: the centre if it is round, or else a corner. */
    const char *family;
} ThingDef;

typedef struct {
    ThingDef def;
    const char *id;      /* Of a body's plate, or else of the first point. */
    const char **points; /* A box's go anticlockwise from the lower left. */
    int n_points;
    DjVec drawn[2]; /* The first two points. */
    double mass, inertia;
    Motion start, now;
    double kinetic;
    GString *element, *carried; /* A body's, until the level is written. */
} Thing;

/* All places, velocities and angles are in the rig's frame, which may be moved, turned and
 * mirrored in the level. It starts mirrored for every even seed. */
typedef struct {
    guint32 seed;
    int first, second; /* What the law was registered with. */
    GRand *random;
    DjTransform frame;
    double hand; /* -1 when mirrored, or 1. */
    double gravity;
    const char *physics; /* More attributes of <physics>. */
    GString *xml;
    GStringChunk *strings;
    GPtrArray *things, *points;
    int n_ids;
    DjWorld *world;
    bool stopped;
} Rig;

/* ---- Registering ---- */

typedef void Law(Rig *rig);

void laws_init(int *argc, char ***argv);
void law_add(Law *law, int seeds, int first, int second, const char *path, ...) G_GNUC_PRINTF(5, 6);
/* Once for each kind, as `first`, under `path`. */
void law_add_kinds(Law *law, int seeds, const char *path, unsigned kinds);
/* Once for each pair, as `first` and `second`. */
void law_add_pairs(Law *law, int seeds, const char *path, unsigned firsts, unsigned seconds);

enum {
    ROUND = 1 << PARTICLE | 1 << DISC,
    SQUARE = 1 << CRATE | 1 << BOX,
    BODIES = 1 << DISC | 1 << BOX,
    SOLIDS = ROUND | SQUARE,
};

/* ---- Building ---- */

Rig *rig_new(guint32 seed);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Call at most one of these in a list of arguments, whose order compilers choose. */
double uniform(Rig *rig, double low, double high);
/* Uniform in the logarithm. */
double spread(Rig *rig, double low, double high);
int pick(Rig *rig, int low, int high);
DjVec any_vector(Rig *rig, double longest);

/* Turned by -slope, the frame's x axis runs downhill. */
void rig_place(Rig *rig, DjVec origin, double angle);
/* No gravity, and a frame that is turned any way. */
void rig_float(Rig *rig);

/* Each takes XML attributes, or NULL, and gives an id. */
const char *rig_point(Rig *rig, DjVec at, const char *attributes, ...) G_GNUC_PRINTF(3, 4);
const char *rig_join(Rig *rig, const char *type, const char *const *on, const char *attributes, ...)
    G_GNUC_PRINTF(4, 5);
const char *rig_wall(Rig *rig, DjVec from, DjVec to, double friction);
/* Endless, below y = 0. */
const char *rig_floor(Rig *rig, double friction);
/* A fixed particle that is not solid. */
const char *rig_anchor(Rig *rig, DjVec at);
const char *rig_motor(Rig *rig, const char *const *on, double speed, double torque);
void rig_release(Rig *rig, const char *id, double delay);

Thing *rig_thing(Rig *rig, ThingDef def);
/* The corners are measured from `def.at`, before turning. */
Thing *rig_polygon(Rig *rig, ThingDef def, const DjVec *corners, int count);
/* Makes a point a body's, and gives it back. */
const char *thing_carry(Thing *body, const char *point);
/* A new point that the body carries and that moves with it. */
const char *thing_point(Rig *rig, Thing *body, DjVec at);

/* ---- Running ---- */

/* The first of these to be called makes the world. A run that stops fails the test. */
void rig_start(Rig *rig);
void rig_step(Rig *rig);
void rig_run(Rig *rig, double seconds);
/* Steps, and is true, until the time since the start is `seconds`. */
bool rig_until(Rig *rig, double seconds);

double rig_time(const Rig *rig);
DjVec rig_position(const Rig *rig, const char *point);
DjVec rig_velocity(const Rig *rig, const char *point);
double rig_force(const Rig *rig, const char *part);
/* These are over the things. Heights count from where each started. */
double rig_energy(const Rig *rig);
DjVec rig_momentum(const Rig *rig);
double rig_angular_momentum(const Rig *rig, DjVec about);
/* Of any point. */
double rig_top_speed(const Rig *rig);
/* Runs a quarter of a second, and tells whether every point kept every bit and had no speed. */
bool rig_sleeps(Rig *rig);

/* ---- Judging ---- */

/* A miss prints the seed and the figures and fails the test, which goes on to the next seed. */
void expect_between(Rig *rig, const char *what, double value, double low, double high);
void expect_near(Rig *rig, const char *what, double value, double expected, double tolerance);
void expect_share(Rig *rig, const char *what, double value, double expected, double share);
void expect_below(Rig *rig, const char *what, double value, double limit);
void expect_above(Rig *rig, const char *what, double value, double limit);
void expect_that(Rig *rig, const char *what, bool holds);

/* Metres. How far from its geometric place one contact may leave a thing. */
#define CONTACT_TOLERANCE 2e-3
