#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "level/instances.h"
#include "modules/error.h"

/* Whether the part is on `id`, rides on it, or must refer to something and refers to that alone. */
static bool depends_on(const DjPart *part, const char *id)
{
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->kind != DJ_REFS || !(property->flags & (DJ_REQUIRED | DJ_RIDES)))
            continue;
        DjValue value = dj_part_get(part, property->name);
        if (value.count == 1 && g_str_equal(value.refs[0], id))
            return true;
    }
    return dj_part_is_on(part, id);
}

/* Takes the part out, and adds to `doomed` those that must follow it. */
static void delete_one(DjLevel *level, int slot, GArray *doomed)
{
    g_autoptr(GArray) users = dj_select_users(level, slot);
    const char *id = dj_part_id(dj_level_get(level, slot));

    for (guint i = 0; i < users->len; i++) {
        int user = g_array_index(users, int, i);
        const DjPart *part = dj_level_get(level, user);
        if (dj_part_is_polygon(part) && dj_part_n_on(part) > dj_part_type(part)->min_particles)
            dj_edit_drop_corner(level, user, id);
        else if (depends_on(part, id))
            g_array_append_val(doomed, user);
    }
    dj_edit_redirect(level, slot, NULL);
    dj_level_put(level, slot, NULL);
}

void dj_edit_delete(DjLevel *level, const int *slots, int count)
{
    dj_level_index_users(level);

    g_autoptr(GArray) doomed = dj_slots_new(slots, count);

    while (doomed->len > 0) {
        int slot = g_array_index(doomed, int, doomed->len - 1);
        g_array_set_size(doomed, doomed->len - 1);
        if (slot >= DJ_FIRST_SLOT && dj_level_get(level, slot))
            delete_one(level, slot, doomed);
    }
}

static bool has_filter(const DjPart *part)
{
    for (int i = 0; i < dj_part_n_set(part); i++)
        if (dj_part_nth_set(part, i)->flags & DJ_FILTER)
            return true;
    return false;
}

static void note_lost_filter(int slot, const DjPart *before, const DjPart *after, void *found)
{
    if (before && after && has_filter(before) && !has_filter(after))
        *(const DjPart **)found = before;
}

bool dj_check_filters_kept(const DjLevel *level, const DjLevel *edited, GError **error)
{
    const DjPart *found = NULL;

    dj_level_diff(level, edited, note_lost_filter, &found);
    return !found || dj_refuse(error,
                               _("“%s” would lose every part that it names, and so would no longer "
                                 "be restricted to them. Change or delete it first."),
                               dj_part_id(found));
}

static bool is_as_made(const DjLevel *level, const DjPart *particle, const DjTool *tool)
{
    static const char *const incidental[] = {"at", "group", "layer", "material", DJ_PREFAB_PART};
    g_autoptr(DjPart) made = dj_tool_new_particle(dj_level_registry(level), tool, dj_vec(0, 0));

    dj_part_set_id(made, dj_part_id(particle));
    for (int i = 0; i < DJ_COUNT(incidental); i++)
        dj_part_set(made, incidental[i], dj_part_get(particle, incidental[i]));
    return dj_part_equal(made, particle);
}

/* Whether it has just the values that a tool of this type, which may be NULL, gives. */
static bool is_tools_particle(const DjLevel *level, const DjPart *particle, const DjPartType *type)
{
    for (int i = 0; type && i < type->n_tools; i++)
        if (is_as_made(level, particle, &type->tools[i]))
            return true;
    return false;
}

static bool is_labelled(const DjPart *particle)
{
    return dj_part_is_set(particle, "name") || dj_part_is_set(particle, "tags") ||
           dj_part_n_children(particle) > 0;
}

bool dj_is_plain_point(const DjPart *particle)
{
    return !is_labelled(particle) && !dj_part_is_set(particle, "mass") &&
           !dj_part_is_set(particle, "radius");
}

/* Whether the particle is there only for the sake of this part. A motor on a nailed body pushes
 * against one that is fixed and not solid. */
static bool is_mere_end(const DjLevel *level, const DjPart *particle, const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);
    bool is_stator = dj_type_holds_an_angle(type) && dj_part_flag(particle, "fixed") &&
                     !dj_part_flag(particle, "solid");

    return is_tools_particle(level, particle, type) ||
           ((dj_part_is_plate(part) || is_stator) && dj_is_plain_point(particle)) ||
           (type && (type->flags & DJ_HIDES_PARTICLES) && !is_labelled(particle));
}

/* Finds the parts that locked and hidden parts need, directly or through others. */
typedef struct {
    const DjLevel *level;
    int *needed_by; /* By slot: the locked or hidden part, or 0. */
    GArray *queue;
    int user;
} Needs;

static void note_need(const char *id, void *data)
{
    Needs *needs = data;
    int slot = dj_level_find(needs->level, id);

    if (slot < 0 || needs->needed_by[slot])
        return;
    if (needs->needed_by[needs->user] == needs->user ||
        depends_on(dj_level_get(needs->level, needs->user), id)) {
        needs->needed_by[slot] = needs->needed_by[needs->user];
        g_array_append_val(needs->queue, slot);
    }
}

static int *find_needs(const DjLevel *level)
{
    g_autoptr(GArray) queue = dj_slots_new(NULL, 0);
    Needs needs = {level, g_new0(int, dj_level_n_slots(level)), queue};

    dj_level_foreach(level, slot) {
        if (!dj_is_selectable(level, slot)) {
            needs.needed_by[slot] = slot;
            g_array_append_val(queue, slot);
        }
    }
    for (guint i = 0; i < queue->len; i++) {
        needs.user = g_array_index(queue, int, i);
        dj_part_foreach_link(dj_level_get(level, needs.user), note_need, &needs);
    }
    return needs.needed_by;
}

static char *explain_need(const DjLevel *level, int slot, int user)
{
    const DjPart *part = dj_level_get(level, user);

    return g_strdup_printf(dj_level_layer_flag(level, part, "locked")
                               ? _("“%s” stays, because “%s” in the locked layer “%s” needs it.")
                               : _("“%s” stays, because “%s” in the hidden layer “%s” needs it."),
                           dj_part_id(dj_level_get(level, slot)), dj_part_id(part),
                           dj_part_text(part, "layer"));
}

/* Adds the plates that would be left with too few particles, so that the rest of theirs go too. */
static void add_broken_plates(const DjLevel *level, GArray *doomed)
{
    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(doomed));
    g_autoptr(GArray) users = dj_slots_new(NULL, 0);

    for (guint i = 0; i < particles->len; i++) {
        g_autoptr(GArray) own = dj_select_users(level, g_array_index(particles, int, i));
        g_array_append_vals(users, own->data, own->len);
    }

    g_autoptr(GArray) plates = dj_select_plates(level, DJ_SLOTS(users));
    for (guint i = 0; i < plates->len; i++) {
        const DjPart *plate = dj_level_get(level, g_array_index(plates, int, i));
        int n_left = 0;

        for (int end = 0; end < dj_part_n_on(plate); end++)
            n_left += !dj_slots_contain(particles, dj_end_slot(level, plate, end));
        if (n_left < dj_part_type(plate)->min_particles)
            g_array_append_val(doomed, g_array_index(plates, int, i));
    }
    dj_slots_sort(doomed);
}

/* Whether a part that stays, and does more than hold an angle, keeps the particle in place. */
static bool is_held(const DjLevel *level, int particle, const GArray *doomed)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);

    for (guint i = 0; i < users->len; i++) {
        const DjPart *user = dj_level_get(level, g_array_index(users, int, i));
        if (!dj_slots_contain(doomed, g_array_index(users, int, i)) && dj_part_n_on(user) > 0 &&
            !dj_type_holds_an_angle(dj_part_type(user)))
            return true;
    }
    return false;
}

/* Adds the motors and the like whose hinge or whose body goes. */
static void add_idle_drives(const DjLevel *level, GArray *doomed, const int *needed_by)
{
    g_autoptr(GArray) whole = dj_select_with_points(level, DJ_SLOTS(doomed));
    g_autoptr(GArray) idle = dj_slots_new(NULL, 0);

    for (guint i = 0; i < whole->len; i++) {
        int point = g_array_index(whole, int, i);
        if (!dj_level_body_member(level, point).body)
            continue;

        g_autoptr(GArray) users = dj_select_users(level, point);
        for (guint k = 0; k < users->len; k++) {
            int slot = g_array_index(users, int, k);
            const DjPart *user = dj_level_get(level, slot);
            if (dj_type_holds_an_angle(dj_part_type(user)) && !needed_by[slot] &&
                dj_part_is_on(user, dj_part_id(dj_level_get(level, point))) &&
                (dj_end_slot(level, user, 0) == point ? dj_slots_contain(doomed, point)
                                                      : !is_held(level, point, doomed)))
                g_array_append_val(idle, slot);
        }
    }
    dj_slots_sort(g_array_append_vals(doomed, idle->data, idle->len));
}

/* A corner that a motor pushes against leaves the outline, but stays a point of the body. Returns a
 * sentence that says so, or NULL. */
static char *spare_arm(DjLevel *level, int particle, const GArray *doomed)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);
    const char *id = dj_part_id(dj_level_get(level, particle));
    int polygon = -1, drive = -1;

    for (guint i = 0; i < users->len; i++) {
        int slot = g_array_index(users, int, i);
        const DjPart *user = dj_level_get(level, slot);
        if (dj_slots_contain(doomed, slot) || !dj_part_is_on(user, id))
            continue;
        if (dj_part_is_polygon(user))
            polygon = slot;
        else if (dj_type_holds_an_angle(dj_part_type(user)))
            drive = slot;
    }
    if (polygon < 0 || drive < 0)
        return NULL;
    dj_edit_drop_corner(level, polygon, id);
    dj_plate_attach(level, polygon, particle);
    return g_strdup_printf(_("“%s” stays as a point of the body, because “%s” needs it."), id,
                           dj_part_id(dj_level_get(level, drive)));
}

/* A point that one plate carries for nothing goes too, unless it is that plate's nail. */
static void drop_if_unused(DjLevel *level, int particle)
{
    g_autoptr(GArray) users = dj_select_users(level, particle);
    const DjPart *part = dj_level_get(level, particle);
    const DjPart *user = users->len == 1 ? dj_level_get(level, *(int *)users->data) : NULL;

    if (part && (users->len == 0 || (dj_part_is_plate(user) && !dj_part_flag(part, "fixed") &&
                                     !dj_part_is_on(user, dj_part_id(part)))))
        dj_edit_delete(level, &particle, 1);
}

static GArray *select_mere_ends(const DjLevel *level, const GArray *doomed, const int *needed_by)
{
    GArray *ends = dj_slots_new(NULL, 0);

    for (guint i = 0; i < doomed->len; i++) {
        const DjPart *part = dj_level_get(level, g_array_index(doomed, int, i));
        for (int k = 0; k < dj_part_n_points(part); k++) {
            int particle = dj_point_slot(level, part, k);
            if (dj_part_is_particle(dj_level_get(level, particle)) && !needed_by[particle] &&
                is_mere_end(level, dj_level_get(level, particle), part))
                g_array_append_val(ends, particle);
        }
    }
    return ends;
}

static char *delete_with_ends(DjLevel *level, const int *slots, int count)
{
    dj_level_index_users(level);

    g_autofree int *needed_by = find_needs(level);
    g_autoptr(GArray) doomed = dj_slots_new(NULL, 0);
    char *notice = NULL;

    for (int i = 0; i < count; i++) {
        if (needed_by[slots[i]])
            notice = notice ?: explain_need(level, slots[i], needed_by[slots[i]]);
        else
            g_array_append_val(doomed, slots[i]);
    }
    add_broken_plates(level, doomed);
    add_idle_drives(level, doomed, needed_by);
    for (guint i = doomed->len; i-- > 0;) {
        g_autofree char *spared = spare_arm(level, g_array_index(doomed, int, i), doomed);
        if (spared)
            g_array_remove_index(doomed, i);
        notice = notice ?: g_steal_pointer(&spared);
    }

    g_autoptr(GArray) ends = select_mere_ends(level, doomed, needed_by);
    int solution_size = dj_part_n_children(dj_level_get(level, DJ_SLOT_SOLUTION));
    dj_edit_delete(level, DJ_SLOTS(doomed));
    for (guint i = 0; i < ends->len; i++)
        drop_if_unused(level, g_array_index(ends, int, i));
    if (!notice && dj_part_n_children(dj_level_get(level, DJ_SLOT_SOLUTION)) < solution_size)
        notice = g_strdup(_("The parts that the stored solution had there were deleted too."));
    return notice;
}

char *dj_edit_delete_with_ends(DjLevel *level, const int *slots, int count)
{
    g_autoptr(DjLevel) rest = dj_level_copy(level);
    g_autofree char *notice = delete_with_ends(rest, slots, count);
    g_autoptr(GError) error = NULL;

    if (!dj_check_filters_kept(level, rest, &error) ||
        dj_find_spoiled_plate(rest, level, &error) >= 0)
        return g_strdup(error->message);
    dj_level_adopt(level, rest);
    return g_steal_pointer(&notice);
}
