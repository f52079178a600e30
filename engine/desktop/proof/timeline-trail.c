#include "proof/timeline-trail.h"

#include "world/stage.h"

static void add_particle(GArray *particles, DjActor particle)
{
    if (particles->len == DJ_MOST_PATHS || dj_actor_is_fixed(particle))
        return;
    for (guint i = 0; i < particles->len; i++)
        if (g_array_index(particles, int, i) == particle.slot)
            return;
    g_array_append_val(particles, particle.slot);
}

DjTrail *dj_trail_new(DjWorld *world, const int *slots, int count, int first, int last,
                      bool with_skins)
{
    DjTrail *self = g_new(DjTrail, 1);
    bool has_force = false;

    *self = (DjTrail){
        .first = first,
        .last = last,
        .particles = g_array_new(FALSE, FALSE, sizeof(int)),
        .points = g_array_new(FALSE, FALSE, sizeof(DjVec)),
        .subject = -1,
        .values = g_array_new(FALSE, FALSE, sizeof(double)),
    };
    for (int i = 0; i < count; i++) {
        if (slots[i] < DJ_FIRST_SLOT || !dj_level_get(dj_world_level(world), slots[i]))
            continue;
        DjActor actor = dj_world_actor(world, slots[i]);
        bool is_plate = dj_actor_is_plate(actor);
        for (int k = 0; k < (is_plate ? 1 : dj_actor_n_particles(actor)); k++)
            add_particle(self->particles, is_plate ? actor : dj_actor_particle(actor, k));
        if (!has_force && dj_actor_has_force(actor)) {
            has_force = true;
            self->subject = slots[i];
        } else if (self->subject < 0 && is_plate) {
            self->subject = slots[i];
        } else if (self->subject < 0 && dj_actor_n_particles(actor) == 1) {
            self->subject = dj_actor_particle(actor, 0).slot;
        }
    }
    if (with_skins && self->particles->len > 0)
        self->skins = g_ptr_array_new_with_free_func((GDestroyNotify)dj_frame_unref);
    return self;
}

static void *share_frame(const void *frame, void *unused)
{
    return dj_frame_ref(frame);
}

DjTrail *dj_trail_copy(const DjTrail *self)
{
    DjTrail *copy = g_memdup2(self, sizeof *self);

    copy->particles = g_array_copy(self->particles);
    copy->points = g_array_copy(self->points);
    copy->values = g_array_copy(self->values);
    if (self->skins)
        copy->skins = g_ptr_array_copy(self->skins, share_frame, NULL);
    return copy;
}

void dj_trail_free(DjTrail *self)
{
    g_array_unref(self->particles);
    g_array_unref(self->points);
    g_array_unref(self->values);
    g_clear_pointer(&self->skins, g_ptr_array_unref);
    g_free(self);
}

int dj_trail_next(const DjTrail *self)
{
    return self->first + self->n_frames;
}

static double measure(DjActor subject)
{
    if (dj_part_is_particle(dj_actor_part(subject)))
        return dj_vec_length(dj_actor_velocity(subject, 0));
    return dj_actor_has_force(subject) ? dj_actor_force(subject)
                                       : dj_vec_length(dj_actor_centre_velocity(subject));
}

void dj_trail_offer(DjTrail *self, DjWorld *world)
{
    int frame = dj_world_frame(world);

    if (frame != dj_trail_next(self) || frame > self->last)
        return;
    for (guint i = 0; i < self->particles->len; i++) {
        DjActor particle = dj_world_actor(world, g_array_index(self->particles, int, i));
        DjVec at = dj_actor_is_plate(particle) ? dj_actor_centre(particle)
                                               : dj_actor_position(particle, 0);
        g_array_append_val(self->points, at);
    }
    if (self->subject >= 0) {
        double value = measure(dj_world_actor(world, self->subject));
        g_array_append_val(self->values, value);
    }
    if (self->skins && self->n_frames % DJ_SKIN_SPACING == 0)
        g_ptr_array_add(self->skins, dj_frame_capture(world));
    self->n_frames++;
}

void dj_trail_forget_after(DjTrail *self, int frame)
{
    self->n_frames = CLAMP(frame - self->first + 1, 0, self->n_frames);
    g_array_set_size(self->points, self->n_frames * self->particles->len);
    g_array_set_size(self->values, self->subject >= 0 ? self->n_frames : 0);
    if (self->skins)
        g_ptr_array_set_size(self->skins, (self->n_frames + DJ_SKIN_SPACING - 1) / DJ_SKIN_SPACING);
}
