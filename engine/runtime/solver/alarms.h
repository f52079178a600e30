/* Which contacts need more than a pass: see impacts.h, and islands.h for the kinds of crowd. */
#pragma once

#include "solver/contacts.h"
#include "solver/rows.h"

/* Less bounce than this, in a crowd, needs no patch to keep it from adding energy. */
#define SLIGHT_BOUNCE 0.5F

/* A node's last patches in a substep have no bounce, so that something wedged comes to rest. */
enum { BOUNCING_STRIKES = 112, MOST_STRIKES = 128 };

/* Sets the lane's alarms by whether its nodes are in a crowd. */
void dj_impacts_set_alarm(DjSolver *solver, const Contact *contact);
/* The same, but it holds a contact that has come to bear a heavy load. */
void dj_impacts_review(DjSolver *solver, const Contact *contact);
/* The move at which a row's point came in, if that was fast enough to bounce; or 0. */
double dj_impacts_arrival(const DjSolver *solver, const Rows *rows, const Equation *row);

/* Whether all its free nodes are. The functions below take that as `in_crowd`. */
bool dj_contact_in_crowd(const DjSolver *solver, const Contact *contact);
/* The overlap that needs a patch. */
float dj_contact_alarm(const DjSolver *solver, const Contact *contact, bool in_crowd);
/* Whether this move along the normal needs one, whatever it is between. */
bool dj_contact_is_hard(const DjSolver *solver, const Contact *contact, bool in_crowd,
                        double approach, DjVec normal);
/* However slow an impact is, it matters if it bounces, or strikes something made of several nodes.
 */
bool dj_contact_minds_arrival(const DjSolver *solver, const Contact *contact, bool in_crowd);
/* A crowd would take a blow as a mattress does, and give it back. In a heap only the pair's
 * relative speed counts. Elsewhere a blow strikes a quiet node. Except on a stack, it also comes
 * from outside the crowd, is far heavier, or should bounce. */
bool dj_contact_is_blow(const DjSolver *solver, const Contact *contact);
