/* Draws up plans at random, and varies them. Most are against the rules, which building finds out.
 */
#pragma once

#include "search/attempt.h"

/* Metres: the least between two points that are drawn apart. */
#define DJ_SHORTEST_PIECE 0.05

typedef struct {
    const DjWorkshop *shop;
    const DjAttempt *basis; /* The run whose sights, keys and length guide the drawing. */
    DjChance chance;
    DjPlan plan;
} DjSketch;

/* ---- sketch.c ---- */

/* A point of a zone, often one through which something passes. */
DjVec dj_sketch_free_point(DjSketch *sketch);
/* A joint, other than `from` and within `reach` of it, if there is one. */
bool dj_sketch_joint_near(DjSketch *sketch, DjVec from, double reach, DjVec *joint);
/* A piece with no points, and with its dials at random. */
DjPiece dj_sketch_blank_piece(DjSketch *sketch, int tool);
double dj_sketch_dial(DjSketch *sketch);
/* Each adds to the plan, if the level has anything of the kind. */
void dj_sketch_piece(DjSketch *sketch);
void dj_sketch_press(DjSketch *sketch);
/* Replaces the plan with a new one. */
void dj_sketch_plan(DjSketch *sketch);

/* ---- structures.c: many links at once, which would never be drawn one link at a time ---- */

/* Each returns false if the level has no tool or joints for it. */
/* A row of links between two joints, often with a truss over or under it. */
bool dj_sketch_span(DjSketch *sketch);
/* Two links from neighbouring joints to a new one. */
bool dj_sketch_triangle(DjSketch *sketch);

/* ---- vary.c ---- */

/* Makes one change. `trims` favours those that save cost. */
void dj_sketch_vary(DjSketch *sketch, bool trims);
/* Adds most of another plan's pieces and presses. */
void dj_sketch_cross(DjSketch *sketch, const DjPlan *other);
/* Goes on in the direction from `earlier`, which must match the plan. */
void dj_sketch_extrapolate(DjSketch *sketch, const DjPlan *earlier);
