/* The inside of the judge, for the files that compare a player's parts with their models. */
#pragma once

#include "game/allowances.h"
#include "game/judge.h"

/* One use of a stamp. */
typedef struct {
    DjLevel *made;
    bool *is_matched; /* By its slots. */
} DjStamping;

typedef struct {
    DjStage stage;
    int first_slot;
    DjAllowances allowances;
    double cost;
    DjTable uses; /* Tool's name -> how many so far. */
    DJ_ARRAY(DjStamping) stampings;
    DjTable stamping_numbers; /* Group's name -> its index there. */
    DjRuling *rulings;        /* By slot. */
    bool *may_build_on;       /* By slot. */
    DjZones zones;
    DjLevel *models; /* A copy of the build, in which a model takes a part's place. */
} DjJudge;

/* ---- build-check.c ---- */

void dj_judge_charge(DjJudge *judge, DjActor actor, const DjAllowance *allowance, double units);
/* Reports a link to a part that may not be built on. */
void dj_judge_ground(const DjJudge *judge, DjActor actor, const char *id);
/* `changed` is the property that is in the way, or NULL if it is the part's type. */
void dj_judge_refuse(DjActor actor, const char *changed);

/* ---- likeness.c ---- */

typedef enum {
    DJ_WITH_RANGES = 1 << 0, /* A value may be what a range admits, and must not lie outside it. */
    DJ_AS_COPY = 1 << 1,  /* Positions, directions and links count too. A range only adds leeway. */
    DJ_MAY_TURN = 1 << 2, /* A direction need only have the model's length. */
} DjLikeness;

bool dj_judge_may_build_on(const DjJudge *judge, const char *id);
/* The first property in which the part differs from the model, or NULL. */
const char *dj_judge_difference(const DjJudge *judge, DjActor actor, DjActor model,
                                unsigned likeness);
/* The same with what a tool makes: its part, or with `is_end` one of that part's particles. */
const char *dj_judge_difference_from_tool(const DjJudge *judge, DjActor actor, DjTypedTool with,
                                          bool is_end, unsigned likeness);
/* Whether the values that can be read off the two parts' particles are the same. */
bool dj_is_drawn_alike(DjActor actor, DjActor model);

/* ---- group-check.c ---- */

/* Whether the part belongs to an allowed stamp. The first of each group is charged for it. */
bool dj_judge_stamped(DjJudge *judge, DjActor actor);
/* Judges each copy of an allowed pattern as a whole, and rules on all its parts. */
void dj_judge_copies(DjJudge *judge);
