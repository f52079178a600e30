#include "play/cast.h"

static GArray *slots_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static void cast_part(DjCast *cast, int slot)
{
    const DjPart *part = dj_level_get(cast->level, slot);
    const DjPartType *type = dj_part_type(part);
    DjRole *role = &cast->roles[slot];

    role->first_end = (int)cast->ends->len;
    for (int i = 0; i < dj_part_n_on(part); i++) {
        int end = dj_level_find(cast->level, dj_part_on(part, i));
        g_array_append_val(cast->ends, end);
        if (type && (type->flags & DJ_HIDES_PARTICLES))
            cast->roles[end].is_hidden = true;
    }
    if (dj_part_is_particle(part)) {
        role->particle = (int)cast->particles->len;
        g_array_append_val(cast->particles, slot);
    }
    if (type && type->step)
        g_array_append_val(cast->steppers, slot);
    if (type && type->follow)
        g_array_append_val(cast->followers, slot);
    if (type && type->input)
        g_array_append_val(cast->listeners, slot);
    if (type && (type->flags & DJ_IS_GOAL))
        g_array_append_val(cast->goals, slot);
}

DjCast *dj_cast_new(const DjLevel *level)
{
    DjCast *cast = g_atomic_rc_box_new(DjCast);
    int n_slots = dj_level_n_slots(level);

    *cast = (DjCast){
        .level = dj_level_copy(level),
        .n_slots = n_slots,
        .roles = g_new(DjRole, n_slots),
        .ends = slots_new(),
        .particles = slots_new(),
        .constraints = slots_new(),
        .colliders = slots_new(),
        .steppers = slots_new(),
        .followers = slots_new(),
        .listeners = slots_new(),
        .goals = slots_new(),
        .capsules = g_array_new(FALSE, FALSE, sizeof(DjCapsule)),
    };
    for (int slot = 0; slot < n_slots; slot++)
        cast->roles[slot] = (DjRole){.particle = -1, .strength = INFINITY};
    dj_level_foreach(level, slot)
        cast_part(cast, slot);
    return cast;
}

DjCast *dj_cast_ref(const DjCast *cast)
{
    return g_atomic_rc_box_acquire((DjCast *)cast);
}

static void cast_clear(void *data)
{
    DjCast *cast = data;
    GArray *lists[] = {cast->ends,      cast->particles, cast->constraints,
                       cast->colliders, cast->steppers,  cast->followers,
                       cast->listeners, cast->goals,     cast->capsules};

    for (int i = 0; i < DJ_COUNT(lists); i++)
        g_array_unref(lists[i]);
    g_free(cast->roles);
    dj_level_free(cast->level);
}

void dj_cast_unref(DjCast *cast)
{
    g_atomic_rc_box_release_full(cast, cast_clear);
}
