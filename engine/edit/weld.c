/* Making one particle of two, and two parts of one. */
#include "edit/edit.h"
#include "edit/place.h"

/* Welding two parts that one list refers to would leave the survivor in it twice. */
static void drop_repeated_refs(DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    DjPart *copy = dj_part_copy(part);

    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->kind != DJ_REFS)
            continue;
        DjValue value = dj_part_get(part, property->name);
        g_autofree const char **refs = g_new0(const char *, value.count + 1);
        int kept = 0;
        for (int r = 0; r < value.count; r++)
            if (!g_strv_contains(refs, value.refs[r]))
                refs[kept++] = value.refs[r];
        dj_part_set(copy, property->name, (DjValue){.refs = refs, .count = kept});
    }
    dj_level_put(level, slot, copy);
}

/* Whether they differ in nothing but their ids and, with two ends, which comes first. */
static bool repeats(const DjPart *part, const DjPart *other)
{
    g_autoptr(DjPart) copy = dj_part_copy(part);

    dj_part_set_id(copy, dj_part_id(other));
    if (dj_part_equal(copy, other))
        return true;
    if (dj_part_n_on(part) != 2)
        return false;
    dj_part_set_on(copy, DJ_ON(dj_part_on(part, 1), dj_part_on(part, 0)), 2);
    return dj_part_equal(copy, other);
}

int dj_find_twin_of(const DjLevel *level, const DjPart *part, int except)
{
    int count = 0;
    const int *users =
        dj_part_n_on(part) > 0 ? dj_level_users(level, dj_part_on(part, 0), &count) : NULL;

    for (int i = 0; i < count; i++)
        if (users[i] != except && users[i] >= DJ_FIRST_SLOT &&
            repeats(part, dj_level_get(level, users[i])))
            return users[i];
    return -1;
}

static void delete_parts_on_both(DjLevel *level, int particle, const char *other)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);
    g_autoptr(GArray) doomed = dj_slots_new(NULL, 0);
    const char *id = dj_part_id(dj_level_get(level, particle));

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_is_on(user, id) && dj_part_is_on(user, other))
            g_array_append_val(doomed, g_array_index(users, int, i));
    }
    dj_edit_delete(level, DJ_SLOTS(doomed));
}

/* Moves every link from one part to the other, and takes the first out. Returns the slots of the
 * parts that had those links. */
static GArray *merge(DjLevel *level, int slot, int into)
{
    GArray *users = dj_select_users(level, slot);
    g_autofree char *id = g_strdup(dj_part_id(dj_level_get(level, into)));

    dj_edit_redirect(level, slot, id);
    for (guint i = 0; i < users->len; i++)
        drop_repeated_refs(level, g_array_index(users, int, i));
    dj_level_put(level, slot, NULL);
    return users;
}

static bool is_fixed(const DjLevel *level, int particle)
{
    return dj_part_flag(dj_level_get(level, particle), "fixed");
}

/* A bare anchor is there to fix things, and a wall must stay where it is. But the fixed corner of a
 * copied truss should not nail down the joint that it is dropped on. */
static bool passes_on_fixing(const DjLevel *level, int particle)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);
    bool is_bare = true;

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (dj_part_n_on(user) > 1 && dj_is_immobile(level, user))
            return true;
        is_bare &= dj_part_n_on(user) < 2;
    }
    return is_bare;
}

void dj_edit_weld(DjLevel *level, int particle, int into)
{
    g_return_if_fail(particle != into);

    if (is_fixed(level, particle) && passes_on_fixing(level, particle)) {
        DjPart *fixed = dj_part_copy(dj_level_get(level, into));
        dj_part_set_flag(fixed, "fixed", true);
        dj_level_put(level, into, fixed);
    }
    delete_parts_on_both(level, particle, dj_part_id(dj_level_get(level, into)));

    g_autoptr(GArray) moved = merge(level, particle, into);
    for (guint i = 0; i < moved->len; i++) {
        int slot = g_array_index(moved, int, i);
        int twin = dj_find_twin_of(level, dj_level_get(level, slot), slot);
        if (twin >= 0)
            g_array_unref(merge(level, slot, twin));
    }
}

bool dj_edit_can_split(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    const DjPartType *type = part ? dj_part_type(part) : NULL;

    return type && (type->flags & DJ_CAN_SPLIT) && dj_part_n_on(part) == 2;
}

bool dj_is_immobile(const DjLevel *level, const DjPart *part)
{
    for (int end = 0; end < dj_part_n_on(part); end++)
        if (!is_fixed(level, dj_end_slot(level, part, end)))
            return false;
    return true;
}

/* A copy on other ends, with its share of any length that is written down. */
static DjPart *piece_of(const DjPart *part, const char *const *ends, double share)
{
    DjPart *piece = dj_part_copy(part);

    dj_part_set_on(piece, ends, 2);
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->as_drawn && (property->flags & DJ_LENGTH))
            dj_part_set_number(piece, property->name, dj_part_number(part, property->name) * share);
    }
    return piece;
}

int dj_edit_split(DjLevel *level, int slot, double fraction)
{
    static const char *const inherited[] = {"group", "layer", "family"};

    g_return_val_if_fail(dj_edit_can_split(level, slot) && fraction > 0 && fraction < 1, -1);

    g_autoptr(DjPart) part = dj_part_ref(dj_level_get(level, slot));
    DjVec at = dj_vec_lerp(dj_end_at(level, part, 0), dj_end_at(level, part, 1), fraction);
    DjPart *joint = dj_tool_new_particle(dj_level_registry(level), NULL, at);
    dj_part_set_flag(joint, "fixed", dj_is_immobile(level, part));
    for (int i = 0; i < DJ_COUNT(inherited); i++)
        dj_part_set_text(joint, inherited[i], dj_part_text(part, inherited[i]));

    int middle = dj_level_add(level, joint);
    const char *id = dj_part_id(dj_level_get(level, middle));
    dj_level_put(level, slot, piece_of(part, DJ_ON(dj_part_on(part, 0), id), fraction));
    dj_level_add(level, piece_of(part, DJ_ON(id, dj_part_on(part, 1)), 1 - fraction));
    return middle;
}
