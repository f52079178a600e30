/* Whether a goal's subjects can lie in its area. */

#include "../area.h"
#include "machines.h"

#define N_TURNS 36

/* Sorts the subjects' particles into bodies, by union and find over their indices. */
typedef struct {
    DjActor goal;
    DjInts particles; /* Slots, sorted. */
    int *parents;
    int *next; /* Another particle of the same body. Each body is a ring. */
} Bodies;

static DjActor particle_at(const Bodies *bodies, int index)
{
    return dj_actor_in_slot(bodies->goal, bodies->particles.items[index]);
}

/* A rigid body's point has no disc. */
static double radius_of(DjActor particle)
{
    return dj_actor_exists(dj_actor_body(particle)) ? 0 : dj_actor_number(particle, "radius");
}

static int body_of(const Bodies *bodies, int index)
{
    while (bodies->parents[index] != index)
        index = bodies->parents[index] = bodies->parents[bodies->parents[index]];
    return index;
}

static void join(Bodies *bodies, int a, int b)
{
    int first = body_of(bodies, a), second = body_of(bodies, b);
    int after_first = bodies->next[first];

    bodies->parents[first] = second;
    bodies->next[first] = bodies->next[second];
    bodies->next[second] = after_first;
}

static void join_particles_of(Bodies *bodies, DjActor part)
{
    for (int i = 1; i < dj_actor_n_particles(part); i++) {
        int a = find_slot(&bodies->particles, dj_actor_particle(part, i - 1).slot);
        int b = find_slot(&bodies->particles, dj_actor_particle(part, i).slot);

        if (a >= 0 && b >= 0)
            join(bodies, a, b);
    }
}

static void join_linked_particles(Bodies *bodies)
{
    DJ_AUTOFREE DjInts links = {0};

    for (int i = 0; i < bodies->particles.count; i++) {
        DjActor particle = particle_at(bodies, i);

        bodies->parents[i] = bodies->next[i] = i;
        for (DjActor part = dj_actor_first_on(particle); dj_actor_exists(part);
             part = dj_actor_next_on(part, particle))
            DJ_ARRAY_PUSH(links) = part.slot;
    }
    sort_slots(&links);
    for (int i = 0; i < links.count; i++)
        join_particles_of(bodies, dj_actor_in_slot(bodies->goal, links.items[i]));
}

static DjVec size_when_turned(const Bodies *bodies, int body, double angle)
{
    DjBox bounds = dj_box_empty();
    int index = body;

    do {
        DjActor particle = particle_at(bodies, index);
        DjVec at = dj_vec_turn(dj_actor_drawn(particle, 0), angle);

        bounds = dj_box_union(bounds, dj_box_grow(dj_box(at, at), radius_of(particle)));
        index = bodies->next[index];
    } while (index != body);
    return dj_box_size(bounds);
}

static bool body_fits(const Bodies *bodies, int body, DjVec room)
{
    for (int turn = 0; turn < N_TURNS; turn++) {
        DjVec size = size_when_turned(bodies, body, DJ_PI * turn / N_TURNS);

        if (size.x <= room.x && size.y <= room.y)
            return true;
    }
    return false;
}

static void warn_of_misfits(const Bodies *bodies, DjVec room)
{
    double covered = 0;

    for (int i = 0; i < bodies->particles.count; i++) {
        DjActor particle = particle_at(bodies, i);
        double radius = radius_of(particle);

        if (body_of(bodies, i) == i && !body_fits(bodies, i, room)) {
            dj_actor_warn(bodies->goal,
                          N_("its area is smaller than “%s” and what is joined to it"),
                          dj_part_id(dj_actor_part(particle)));
            return;
        }
        if (dj_actor_flag(particle, "solid"))
            covered += DJ_PI * radius * radius;
    }
    if (covered > room.x * room.y)
        dj_actor_warn(bodies->goal, N_("its area is smaller than all that must fit inside"));
}

void check_fit(DjActor self)
{
    DJ_AUTOFREE DjInts subjects = find_subjects(self, OR_NOTHING);
    DJ_AUTOFREE DjInts particles = {0};

    for (int i = 0; i < subjects.count; i++) {
        DjActor subject = dj_actor_in_slot(self, subjects.items[i]);
        /* Of a plate, only the centre of mass must be inside. */
        for (int k = 0; !dj_actor_is_plate(subject) && k < dj_actor_n_particles(subject); k++) {
            int slot = dj_actor_particle(subject, k).slot;
            DJ_ARRAY_PUSH(particles) = slot;
        }
    }
    sort_slots(&particles);

    DJ_AUTOFREE int *parents = DJ_NEW(int, particles.count);
    DJ_AUTOFREE int *next = DJ_NEW(int, particles.count);
    Bodies bodies = {self, particles, parents, next};

    join_linked_particles(&bodies);
    warn_of_misfits(&bodies, dj_box_size(area_box(self)));
}
