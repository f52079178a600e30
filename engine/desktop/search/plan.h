/* A plan is what a player does: gestures with tools, in order, and then presses of keys. It names
 * no part. Gestures join where their points meet, as they do under a player's pointer. */
#pragma once

#include <dejeweled/geometry.h>

enum {
    DJ_MOST_PIECES = 64,
    DJ_MOST_PIECE_POINTS = 8,
    DJ_MOST_DIALS = 6,
    DJ_MOST_PRESSES = 16,
};

/* Metres within which two of a plan's points are one joint. */
#define DJ_SAME_JOINT 0.002

/* A dial is one of a part's settings, from 0 at its least to 1 at its most. NAN leaves it as the
 * tool made it. */
typedef double DjDials[DJ_MOST_DIALS];

/* One gesture. */
typedef struct {
    int tool; /* Among the workshop's. */
    int n_points;
    /* For a tool that attaches: the particle, and then the two ends of the line. */
    DjVec points[DJ_MOST_PIECE_POINTS];
    DjDials dials;     /* Of the parts that it makes, other than particles. */
    DjDials end_dials; /* Of the last of the player's particles that it is on. */
} DjPiece;

/* An action and the key that it is on. The texts are interned. */
typedef struct {
    const char *action;
    const char *name;  /* Of the key; or the action's, if it has none. */
    const char *label; /* Translated. */
} DjPlanKey;

typedef struct {
    DjPlanKey key;
    int frame, n_frames;
} DjPress;

typedef struct {
    int n_pieces, n_presses;
    DjPiece pieces[DJ_MOST_PIECES];
    DjPress presses[DJ_MOST_PRESSES];
} DjPlan;

static inline bool dj_is_same_joint(DjVec a, DjVec b)
{
    return dj_vec_distance(a, b) < DJ_SAME_JOINT;
}

static inline int dj_plan_size(const DjPlan *plan)
{
    return plan->n_pieces + plan->n_presses;
}

/* With no points, and no dial set. */
DjPiece dj_piece_new(int tool);
void dj_dials_clear(DjDials dials);
bool dj_dials_are_clear(const DjDials dials);
DjVec dj_piece_centre(const DjPiece *piece);

/* Each does nothing to a plan that is full. */
void dj_plan_add(DjPlan *plan, const DjPiece *piece);
void dj_plan_press(DjPlan *plan, DjPress press);
/* `index` counts the pieces, and then the presses. */
void dj_plan_remove(DjPlan *plan, int index);
/* Equal for plans that differ only in their order, or by less than a player could set. */
uint64_t dj_plan_hash(const DjPlan *plan);
/* Whether they have the same tools, in order, with as many points each. */
bool dj_plans_match(const DjPlan *a, const DjPlan *b);
