#include "solver/welding.h"

#include "solver/particle-index.h"
#include "solver/sets.h"

/* Each body that is on a particle scans its list, which is quadratic at a hub. A list that is still
 * too long after this many scans is given up as crowded. */
#define MOST_LONG_SCANS (2 * DJ_MOST_BODIES_ON_A_POINT)

typedef struct {
    int next; /* Each body's plates are a circular list. */
    int walked_in_round;
    /* For a body's first plate: the walk in which it was last met, and at which particle. */
    int met_in, met_at;
    int n_nails, last_nail;
} PlateNote;

typedef struct {
    int n_dropped; /* From the end of its list, as plates of a body that is listed already. */
    int scanned_in, n_long_scans;
} PointNote;

typedef struct {
    const DjPlatePoints *plates;
    int *bodies;
    ParticleIndex plates_at;
    PlateNote *plate_notes;
    PointNote *point_notes;
    int round, walk;
    bool has_put_off;
} Welding;

static int count_listed(const Welding *welding, int particle)
{
    return welding->plates_at.starts[particle + 1] - welding->plates_at.starts[particle] -
           welding->point_notes[particle].n_dropped;
}

/* The other body's plates come straight after `plate`, so the same walk goes on through them. */
static void merge(Welding *welding, int plate, int other)
{
    PlateNote *notes = welding->plate_notes;
    int after = notes[plate].next;

    set_unite(welding->bodies, plate, other);
    notes[plate].next = notes[other].next;
    notes[other].next = after;
}

/* Merges into the plate's body each other that this walk has now met at a second particle, and
 * shortens the particle's list towards one plate for each body. */
static void scan(Welding *welding, int plate, int particle)
{
    int *listed = welding->plates_at.items + welding->plates_at.starts[particle];
    int count = count_listed(welding, particle), n_kept = 0;

    for (int i = 0; i < count; i++) {
        int other = set_root(welding->bodies, listed[i]);
        PlateNote *note = &welding->plate_notes[other];

        if (other == set_root(welding->bodies, plate))
            continue;
        if (note->met_in != welding->walk) {
            note->met_in = welding->walk;
            note->met_at = particle;
            listed[n_kept++] = other;
        } else if (note->met_at == particle) {
            continue;
        } else if (welding->round == 1 && note->walked_in_round == 1) {
            /* Many small bodies could each walk a large one again. Its next walk takes them all. */
            welding->has_put_off = true;
            listed[n_kept++] = other;
        } else {
            merge(welding, plate, other);
        }
    }
    listed[n_kept++] = plate;
    welding->point_notes[particle].n_dropped += count - n_kept;
}

/* The first round leaves the long lists alone, so that what can be welded without them is. */
static bool may_scan(Welding *welding, int particle)
{
    PointNote *note = &welding->point_notes[particle];

    if (note->scanned_in == welding->walk)
        return false;
    note->scanned_in = welding->walk;
    if (count_listed(welding, particle) <= DJ_MOST_BODIES_ON_A_POINT)
        return true;
    welding->has_put_off = true;
    return welding->round > 1 && ++note->n_long_scans <= MOST_LONG_SCANS;
}

static void walk_body(Welding *welding, int first)
{
    int plate = first;

    welding->walk++;
    do {
        const DjPlatePoints *points = &welding->plates[plate];

        welding->plate_notes[plate].walked_in_round = welding->round;
        for (int i = 0; i < points->count; i++)
            if (may_scan(welding, points->particles[i]))
                scan(welding, plate, points->particles[i]);
        plate = welding->plate_notes[plate].next;
    } while (plate != first);
}

static void weld_round(Welding *welding, int n_plates)
{
    welding->round++;
    for (int plate = 0; plate < n_plates; plate++)
        if (welding->plate_notes[plate].walked_in_round != welding->round)
            walk_body(welding, plate);
}

static bool is_crowded(Welding *welding, int particle)
{
    if (count_listed(welding, particle) > DJ_MOST_BODIES_ON_A_POINT) {
        welding->walk++;
        scan(welding, welding->plates_at.items[welding->plates_at.starts[particle]], particle);
    }
    return count_listed(welding, particle) > DJ_MOST_BODIES_ON_A_POINT ||
           welding->point_notes[particle].n_long_scans > MOST_LONG_SCANS;
}

static void fix_body(const Welding *welding, int body, bool *fixed, DjInts *nails)
{
    int plate = body;

    do {
        const DjPlatePoints *points = &welding->plates[plate];

        for (int i = 0; i < points->count; i++) {
            if (!fixed[points->particles[i]])
                DJ_ARRAY_PUSH(*nails) = points->particles[i];
            fixed[points->particles[i]] = true;
        }
        plate = welding->plate_notes[plate].next;
    } while (plate != body);
}

static void spread_scenery(const Welding *welding, bool *fixed, int n_particles)
{
    DJ_AUTOFREE DjInts nails = {0};

    for (int particle = 0; particle < n_particles; particle++)
        if (fixed[particle])
            DJ_ARRAY_PUSH(nails) = particle;
    for (int i = 0; i < nails.count; i++) {
        int nail = nails.items[i];
        const int *listed = welding->plates_at.items + welding->plates_at.starts[nail];

        for (int k = 0; k < count_listed(welding, nail); k++) {
            int body = welding->bodies[listed[k]];
            PlateNote *note = &welding->plate_notes[body];

            if (note->last_nail != nail && ++note->n_nails == 2)
                fix_body(welding, body, fixed, &nails);
            note->last_nail = nail;
        }
    }
}

int dj_weld_plates(const DjPlatePoints *plates, int n_plates, bool *fixed, int n_particles,
                   int *bodies)
{
    DJ_AUTOFREE PlateNote *plate_notes = DJ_NEW(PlateNote, n_plates);
    DJ_AUTOFREE PointNote *point_notes = DJ_NEW(PointNote, n_particles);
    Listings listings = {0};
    int crowded = -1;

    sets_reset(bodies, n_plates);
    for (int plate = 0; plate < n_plates; plate++) {
        plate_notes[plate] = (PlateNote){.next = plate, .last_nail = -1};
        for (int i = 0; i < plates[plate].count; i++)
            DJ_ARRAY_PUSH(listings) = (Listing){plates[plate].particles[i], plate};
    }

    Welding welding = {plates, bodies, dj_particle_index(listings, n_particles), plate_notes,
                       point_notes};

    weld_round(&welding, n_plates);
    if (welding.has_put_off)
        weld_round(&welding, n_plates);
    for (int particle = 0; particle < n_particles && crowded < 0; particle++)
        crowded = is_crowded(&welding, particle) ? particle : -1;
    for (int plate = 0; plate < n_plates; plate++)
        bodies[plate] = set_root(bodies, plate);
    spread_scenery(&welding, fixed, n_particles);
    dj_particle_index_clear(&welding.plates_at);
    return crowded;
}
