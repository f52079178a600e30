/* A Box2D scene on its way to becoming parts. Positions are the world's.
 *
 * A fixture becomes a plate or walls, and a joint is composed of the bundled constraints, on points
 * that are added to the bodies. Parts that only stand in for one of Box2D's abilities are hidden
 * from players. The first fault is kept in `error`; after it the getters give their defaults, so
 * only loops need to look for it. */
#pragma once

#include <dejeweled/memory.h>

#include "common/json-tree.h"
#include "common/remarks.h"

typedef struct {
    DjVec at;
    int body;
    bool is_hidden;
    bool is_corner; /* Of a plate. */
    bool is_shared; /* With another body. */
    bool is_nail;
    const Item *joint; /* One that has no other part to bear its name and properties; or NULL. */
} Point;

typedef enum { FIXTURE_DISC, FIXTURE_POLYGON, FIXTURE_CHAIN } FixtureKind;

typedef struct {
    const Item *source;
    FixtureKind kind;
    int body;
    int first_corner, n_corners; /* In the scene's `corners`. A disc has its centre and its rim. */
    DjBox box;
    bool is_solid;
    int family; /* A union-find forest of fixtures; -1 for one that is in none. */
} Fixture;

typedef enum { BODY_STATIC, BODY_KINEMATIC, BODY_DYNAMIC } BodyKind;

typedef struct {
    const Item *source;
    char *name;
    BodyKind kind; /* A kinematic body that stands still counts as static. */
    DjTransform place;
    double angle, spin;
    DjVec velocity; /* Of its origin. */
    int first_fixture, end_fixture, n_plates;
    DjBox box;
    double reach, area;
    /* Both are 0 unless it is dynamic, and the inertia is 0 too if it cannot turn. */
    double mass, inertia;
    DjVec centre;
    bool has_own_mass; /* Its fixtures' densities do not give that mass, centre and inertia. */
    DjInts loose;      /* Points that must be carried for its fixtures to be one body. */
    DjInts carried;    /* Those that joints have added. */
    int welded_to;     /* A union-find forest of bodies. */
    const char *group; /* Once its parts are made. NULL if it is a lone plate. */
} Body;

/* Two bodies that a joint keeps from colliding, and that share no point. */
typedef struct {
    int a, b;
    const Item *joint;
} Exclusion;

typedef struct {
    const char *path;
    DjLevel *level; /* A new one, for the scene alone. */
    GError *error;
    Remarks remarks;
    DjVec gravity;
    DjBox box; /* Of the fixtures. */
    DJ_ARRAY(Body) bodies;
    DJ_ARRAY(Fixture) fixtures;
    DJ_ARRAY(Point) points;
    DJ_ARRAY(Exclusion) exclusions;
    DjInts corners;
    int first_family;     /* The least number that the names of its families may have. */
    GHashTable *by_place; /* "body x y", or "a and b" for a hinge -> 1 + the point's index */
    GPtrArray *parts;     /* All but the particles, plates and walls. */
} Scene;

/* fields.c: each reads a member of `object`, which may be NULL. */

G_GNUC_PRINTF(3, 4) void scene_fail(Scene *scene, const Item *at, const char *format, ...);
double get_number(Scene *scene, const Item *object, const char *key, double fallback);
/* A whole number from 0 to `count` - 1, or else 0 after a fault. */
int get_index(Scene *scene, const Item *object, const char *key, int count);
bool get_flag(Scene *scene, const Item *object, const char *key, bool fallback);
DjVec get_vector(Scene *scene, const Item *object, const char *key);
const char *get_text(Scene *scene, const Item *object, const char *key);
/* A list of objects, or NULL. */
const Item *get_list(Scene *scene, const Item *object, const char *key);
/* DjVec, from parallel lists of x and y. */
GArray *get_vertices(Scene *scene, const Item *object, const char *key);
/* Adds the custom properties of `source` to the part as a designer's, and then those of `outer`,
 * which may be NULL, that have other names. */
void attach_properties(Scene *scene, DjPart *part, const Item *source, const Item *outer);

/* scene.c */

/* Names the thing by its name, or else by its line. */
void scene_remark(Scene *scene, const char *sentence, const Item *source);
/* Fails unless there is room for so many more parts. */
bool scene_has_room(Scene *scene, double n_parts, const Item *source);
/* Metres that stand for travel without limit. */
double scene_span(const Scene *scene);
int scene_weld_root(Scene *scene, int body);

/* A new point of a body, or with a `body` of -1 a fixed one. */
int scene_add_point(Scene *scene, int body, DjVec at, const Item *source);
/* The body's point there, which is added if it has none. */
int scene_point_at(Scene *scene, int body, DjVec at, const Item *source);
/* As scene_add_point(), for one that players do not see. */
int scene_add_hidden(Scene *scene, int body, DjVec at, const Item *source);
/* A point of the body, away from `hub`, that shows how far it has turned. */
int scene_arm(Scene *scene, int body, DjVec hub, const Item *source);
/* Makes a point of another body one of this body's too. */
void scene_share(Scene *scene, int body, int point);

typedef struct {
    char text[32];
} Id;

Id point_id(int point);
/* That of the body's first plate. */
Id body_id(int body);

/* Fails the scene if the plugin is not loaded, and the setters below then do nothing. */
DjPart *scene_new_part(Scene *scene, const char *type_name, const int *points, int count);
/* The same, kept in `parts` and named as `source` is. */
DjPart *scene_add_part(Scene *scene, const char *type_name, const Item *source, const int *points,
                       int count);
#define SCENE_ADD(scene, type_name, source, ...) \
    scene_add_part(scene, type_name, source, (const int[]){__VA_ARGS__}, \
                   DJ_COUNT(((const int[]){__VA_ARGS__})))
/* Brings the number within the property's range, with a remark if it was not. */
void scene_set(Scene *scene, DjPart *part, const char *name, double number, const Item *source);
void scene_set_text(const Scene *scene, DjPart *part, const char *name, const char *text);
DjPart *scene_hide(const Scene *scene, DjPart *part);

/* The steps, in order. */

void read_bodies(Scene *scene, const Item *list); /* bodies.c */
void read_joints(Scene *scene, const Item *list); /* joints.c */
void compose_motions(Scene *scene);               /* motions.c */
void read_images(Scene *scene, const Item *list); /* images.c */
void choose_families(Scene *scene);               /* filters.c */
void make_parts(Scene *scene);                    /* parts.c */

/* The name of the fixture's family, which may be empty. */
Id family_id(Scene *scene, int fixture);
