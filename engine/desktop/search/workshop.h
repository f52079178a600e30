/* What a player has in one level: tools, anchors and room to build. It turns plans into builds
 * through the game itself. It never changes, so any thread may use it. */
#pragma once

#include <dejeweled/level.h>

#include "game/game-struct.h"
#include "search/plan.h"

typedef struct {
    const char *label; /* Translated. */
    int offer;         /* Among the game's. */
    DjMethod method;
    int least_points, most_points;
    bool is_link;     /* It joins two points by a line. */
    bool is_outline;  /* Its points are the corners of a plate. */
    bool is_particle; /* It makes only that. */
    double longest;   /* Metres: as far as the rules or the budget let it reach. */
    int n_dials;      /* An estimate. A dial too many has no effect. */
    DjPoints joints;  /* For a ready-made group: its particles, from where it is placed. */
} DjWorkshopTool;

typedef struct {
    DjVec ends[2];
} DjSegment;

typedef struct {
    DjGame *game;
    const DjLevel *level; /* Without its solution. */
    DJ_ARRAY(DjWorkshopTool) tools;
    int n_end_dials;
    DjBox view;
    DjZones zones; /* The view, if players may build anywhere. */
    DjBox reach;   /* Around the zones and the anchors. */
    DjPoints anchors;
    DJ_ARRAY(const char *) anchor_ids;
    DJ_ARRAY(DjSegment) lines; /* The designer's, between anchors. */
    DjInputLog script;         /* What the goals' own `solve` gives. Every run gets it. */
    bool has_distance;         /* Some goal has that callback. */
    bool is_graded;            /* Some goal has that, or `progress`. */
} DjWorkshop;

/* The level must be able to run. */
DjWorkshop *dj_workshop_new(const DjLevel *level);
void dj_workshop_free(DjWorkshop *shop);

/* The index of the anchor at this point, or -1. */
int dj_workshop_anchor_at(const DjWorkshop *shop, DjVec at);
/* The index of the nearest zone. */
int dj_workshop_zone_near(const DjWorkshop *shop, DjVec at);
/* The nearest point of a zone. */
DjVec dj_workshop_confine(const DjWorkshop *shop, DjVec at);
/* Adds the points at which others can be joined to this piece. */
void dj_workshop_list_joints(const DjWorkshop *shop, const DjPiece *piece, DjPoints *joints);

/* The level with the plan's parts; NULL if that is against the rules, or costs over `ceiling`. It
 * moves the plan's points to where they have snapped. */
DjLevel *dj_workshop_build(const DjWorkshop *shop, DjPlan *plan, double ceiling, double *cost);
