/* Whether a goal's subjects can lie in its area. */

#include "area.h"

#define N_TURNS 36

/* Sorts the subjects' particles into bodies, by union and find over slots. */
typedef struct {
    DjActor goal;
    int *parents; /* By slot. 0 for what is not a particle of a subject. */
    GArray *particles;
} Bodies;

static int body_of(const Bodies *bodies, int slot)
{
    while (bodies->parents[slot] != slot)
        slot = bodies->parents[slot] = bodies->parents[bodies->parents[slot]];
    return slot;
}

static void add_particles_of(Bodies *bodies, DjActor subject)
{
    for (int i = 0; i < dj_actor_n_particles(subject); i++) {
        int slot = dj_actor_particle(subject, i).slot;

        if (bodies->parents[slot] == 0) {
            bodies->parents[slot] = slot;
            g_array_append_val(bodies->particles, slot);
        }
    }
}

static void join_particles_of(Bodies *bodies, DjActor part)
{
    for (int i = 1; i < dj_actor_n_particles(part); i++) {
        int a = dj_actor_particle(part, i - 1).slot;
        int b = dj_actor_particle(part, i).slot;

        if (bodies->parents[a] != 0 && bodies->parents[b] != 0)
            bodies->parents[body_of(bodies, a)] = body_of(bodies, b);
    }
}

static DjVec size_when_turned(const Bodies *bodies, int body, double angle)
{
    DjBox bounds = dj_box_empty();

    for (guint i = 0; i < bodies->particles->len; i++) {
        DjActor particle = dj_actor_in_slot(bodies->goal, g_array_index(bodies->particles, int, i));

        if (body_of(bodies, particle.slot) == body) {
            DjVec at = dj_vec_turn(dj_actor_drawn(particle, 0), angle);

            bounds = dj_box_union(bounds,
                                  dj_box_grow(dj_box(at, at), dj_actor_number(particle, "radius")));
        }
    }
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

    for (guint i = 0; i < bodies->particles->len; i++) {
        DjActor particle = dj_actor_in_slot(bodies->goal, g_array_index(bodies->particles, int, i));
        double radius = dj_actor_number(particle, "radius");

        if (body_of(bodies, particle.slot) == particle.slot &&
            !body_fits(bodies, particle.slot, room)) {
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
    g_autoptr(GArray) subjects = find_subjects(self, OR_NOTHING);
    g_autoptr(GArray) particles = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *parents = g_new0(int, dj_level_n_slots(dj_actor_level(self)));
    Bodies bodies = {self, parents, particles};

    for (guint i = 0; i < subjects->len; i++)
        add_particles_of(&bodies, dj_actor_in_slot(self, g_array_index(subjects, int, i)));
    for (DjActor part = dj_actor_first(self, NULL); dj_actor_exists(part);
         part = dj_actor_next(part, NULL))
        join_particles_of(&bodies, part);
    warn_of_misfits(&bodies, dj_box_size(area_box(self)));
}
