/* One contact at a time, in doubles: where its shapes meet, and its rows. */
#pragma once

#include "solver/contacts.h"
#include "solver/rows.h"

/* Shapes that start overlapped separate at EASING_SPEED, in m/s. The target distance stops growing
 * while it is EASING_LAG substeps ahead of the actual one, which limits the force. */
#define EASING_SPEED 0.25
#define EASING_LAG 4

typedef struct {
    DjVec normal; /* Towards the first shape. */
    int count;
    DjVec points[2]; /* On the surfaces, in the world. The first is there even if `count` is 0. */
    double distances[2]; /* Between the cores. */
    double distance;     /* The least, or a bound below it. */
    double time;         /* As a fraction of the moves. */
} Collision;

/* Where the shapes are now; or with `ahead`, where their moves leave them or make them meet. A
 * manifold's lane then gets the edges that were found. */
Collision dj_contact_collide(DjSolver *solver, int index, bool ahead);
/* Pushes a row for each point, whose value is its overlap after the moves, then one for friction.
 * Returns the number of points, or 0 if nothing can move them. */
int dj_contact_rows(const DjSolver *solver, const Contact *contact, const Collision *collision,
                    Rows *rows);
/* Adds the impulses of its rows to the contact's, and anchors its friction where it now is. */
void dj_contact_record(DjSolver *solver, int index, const Rows *rows, int first_row, int count);
/* Before a substep: raises the rest distance of each contact that started overlapped. */
void dj_contacts_ease(DjSolver *solver);
/* After a substep: scalar contacts learn how far they have slipped. */
void dj_contacts_finish_grips(DjSolver *solver);
