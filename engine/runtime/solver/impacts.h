/* What one pass of iteration cannot do.
 *
 * A pass moves only a contact's own nodes, so a hard blow would leave the rest of a rigid thing to
 * follow later, as if on springs. A contact whose overlap passes its alarm is therefore flagged and
 * left alone, as is one that bounces or needs a time of impact. It is then solved together with all
 * that it pushes on, as a patch. What a patch drives into something else is flagged for the next
 * round, which is how a blow passes down a row of balls. */
#pragma once

#include "solver/alarms.h"

/* The usual alarm is the move of this speed, in m/s. */
#define IMPACT_SPEED 0.1

/* The least speed of a blow, in m/s, except on the level in a heap. */
#define BLOW_SPEED 0.5

/* A slower node is quiet, in m/s. It may still have the speed of an impact that was too slow to be
 * a blow. */
#define QUIET_SPEED 0.6

/* Under iteration a contact bears its load by overlapping. That may grow slowly to this many
 * alarms. */
enum { LOAD_ROOM = 5 };

void dj_impacts_flag(DjSolver *solver, int contact);
/* The contacts whose bits are set in `lanes`. */
void dj_impacts_flag_lanes(DjSolver *solver, const int *contacts, unsigned lanes);
/* After the pass: solves what it flagged, the scalar contacts and the stressed assemblies, and
 * renews the bounding circles that the moves leave. */
void dj_impacts_resolve(DjSolver *solver);

/* How many patches have solved the node in this substep. */
static inline int strikes_of(const DjSolver *solver, int node)
{
    return solver->node_marks[node].struck_in == solver->now ? solver->node_marks[node].n_strikes
                                                             : 0;
}

/* Those that hold its move before this substep's forces, unless a patch has struck it since. */
static inline const Motion *incoming_motions(const DjSolver *solver, int node)
{
    return strikes_of(solver, node) > 0 ? solver->motions : solver->last_motions;
}

/* A patch closes a deeper overlap than this, and holds the contact until it has. */
static inline double allowed_overlap(const DjSolver *solver, const Contact *contact)
{
    return solver->alarm * (has_springs(contact) ? LOAD_ROOM / 3.0 : 0.3);
}

/* A load that is put down at once sinks twice as far as it ends. It is heavy if that would use up
 * its room under iteration. Springs are a third as stiff as a pass. */
static inline bool bears_heavy_load(const DjSolver *solver, const Contact *contact, double inv_mass)
{
    return normal_impulse_of(solver, contact) * inv_mass >
           (has_springs(contact) ? 0.1 : 0.45) * LOAD_ROOM * solver->alarm;
}

/* A contact that a patch has found to bear a heavy load is flagged in every substep. */
static inline bool is_held(const DjSolver *solver, const Contact *contact)
{
    return block_of(solver, contact)->alarm[lane_of(contact)] < 0;
}
