/* Making two parts of one, joined by a new particle. */
#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "game/place.h"
#include "game/plates.h"
#include "modules/error.h"
#include "parts/materials.h"

#define JOINT_SHARE 0.01    /* Of the mass of the lighter end. */
#define LIGHTEST_JOINT 1e-3 /* kg, so that splitting again and again does not approach zero. */
#define DAMPER_MARGIN 3

bool dj_edit_can_split(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    const DjPartType *type = part ? dj_part_type(part) : NULL;

    return type && (type->flags & DJ_CAN_SPLIT) && dj_part_n_on(part) == 2;
}

/* A pin or a slider rides on the whole line. A door, a motor or a wall on the same two particles
 * counts on their staying apart, which a line with a hinge in it does not ensure. */
static bool needs_one_piece(const DjPart *user, const DjPart *line, bool is_immobile)
{
    if (user == line || !dj_part_is_on(user, dj_part_on(line, 0)) ||
        !dj_part_is_on(user, dj_part_on(line, 1)))
        return false;
    if (dj_part_attaches(user))
        return !dj_part_is_on(line, dj_part_on(user, 0));
    return !is_immobile && (dj_part_n_on(user) > 2 || !dj_type_keeps_a_length(dj_part_type(user)));
}

/* A line passes through a body that it is attached to, and its further piece would not. */
static bool check_bodies(const DjLevel *level, const DjPart *line, GError **error)
{
    bool is_solid = !dj_part_find_property(line, "solid") ||
                    dj_part_flag(dj_value_holder(level, line, "solid"), "solid");

    for (int end = 0; is_solid && end < 2; end++) {
        DjBodyMember point = dj_level_body_member(level, dj_end_slot(level, line, end));
        if (point.body &&
            !(dj_level_body_member(level, point.plate).is_fixed && dj_is_immobile(level, line)))
            return dj_refuse(error, _("“%s” passes through “%s”, and a piece of it would not."),
                             dj_part_id(line), dj_part_id(dj_level_get(level, point.plate)));
    }
    return true;
}

static bool check_neighbours(const DjLevel *level, const DjPart *line, GError **error)
{
    g_autoptr(GArray) users = dj_select_users(level, dj_end_slot(level, line, 0));
    bool is_immobile = dj_is_immobile(level, line);

    if (!is_immobile && !dj_type_keeps_a_length(dj_part_type(line)))
        return dj_refuse(error, _("“%s” can move, and nothing would hold a new particle in it."),
                         dj_part_id(line));
    for (guint i = 0; i < users->len; i++) {
        int slot = g_array_index(users, int, i);
        const DjPart *user = dj_level_get(level, slot);
        if (needs_one_piece(user, line, is_immobile))
            return dj_refuse(error, _("“%s” needs “%s” to stay in one piece."), dj_part_id(user),
                             dj_part_id(line));
        for (int c = 0; slot == DJ_SLOT_SOLUTION && c < dj_part_n_children(user); c++)
            if (needs_one_piece(dj_part_child(user, c), line, is_immobile))
                return dj_refuse(error, _("The stored solution needs “%s” to stay in one piece."),
                                 dj_part_id(line));
    }
    return check_bodies(level, line, error);
}

/* A copy for this share of the length. Springs in series add their compliances, 1/k = 1/k1 + 1/k2,
 * so k1 = k / share, and dampers likewise. Each piece bears the whole force, so strength stays. */
static DjPart *piece_of(const DjLevel *level, const DjPart *part, double share, GError **error)
{
    g_autoptr(DjPart) piece = dj_part_copy(part);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (const DjProperty *property = properties; property < properties + count; property++) {
        bool is_typed_length = property->as_drawn && (property->flags & DJ_LENGTH) &&
                               dj_part_is_set(part, property->name);
        if (property->kind != DJ_NUMBER ||
            !(is_typed_length || (property->flags & (DJ_STIFFNESS | DJ_DAMPING))))
            continue;
        double whole = dj_part_number(dj_value_holder(level, part, property->name), property->name);
        double own = is_typed_length ? whole * share : whole / share;
        if (isfinite(own) && property->min < property->max &&
            (own < property->min || own > property->max)) {
            dj_refuse(error, _("A piece of “%s” would need a “%s” that is out of range."),
                      dj_part_id(part), property->name);
            return NULL;
        }
        if (own != whole)
            dj_part_set_number(piece, property->name, own);
    }
    return g_steal_pointer(&piece);
}

/* The solver applies dampers c to a particle of mass m accurately while c h < m, for a substep h.
 */
static double mass_for_dampers(const DjLevel *level, const DjPart *line, double fraction)
{
    double substep =
        DJ_FRAME_TIME / dj_part_number(dj_level_get(level, DJ_SLOT_PHYSICS), "substeps");
    double damping = 0;
    int count;
    const DjProperty *properties = dj_part_properties(line, &count);

    for (int i = 0; i < count; i++)
        if (properties[i].kind == DJ_NUMBER && (properties[i].flags & DJ_DAMPING))
            damping += dj_part_number(line, properties[i].name);
    return DAMPER_MARGIN * substep * (damping / fraction + damping / (1 - fraction));
}

/* The line weighed nothing and had no disc in its middle, so the joint is light and not solid. */
static void make_unobtrusive(DjPart *joint, const DjLevel *level, const DjPart *line,
                             double fraction)
{
    double lighter = INFINITY;
    DjVec velocities[2] = {{0, 0}, {0, 0}};

    if (!(dj_part_type(line)->flags & DJ_HIDES_PARTICLES))
        dj_part_set_flag(joint, "solid", false);
    for (int i = 0; i < 2; i++) {
        const DjPart *end = dj_level_get(level, dj_end_slot(level, line, i));
        if (!dj_part_flag(end, "fixed")) {
            lighter = fmin(lighter, dj_part_number(end, "mass"));
            velocities[i] = dj_part_vector(end, "velocity");
        }
    }
    if (isinf(lighter))
        return;
    double least = fmax(LIGHTEST_JOINT, mass_for_dampers(level, line, fraction));
    double mass = fmax(JOINT_SHARE * lighter, least);
    dj_part_set_number(joint, "mass", fmin(lighter, round(mass * 1e4) / 1e4));
    dj_part_set_vector(joint, "velocity",
                       dj_vec_tidy(dj_vec_lerp(velocities[0], velocities[1], fraction)));
}

static DjPart *joint_of(const DjLevel *level, const DjPart *line, double fraction)
{
    static const char *const inherited[] = {"group", "layer", "family"};
    DjVec at = dj_vec_lerp(dj_end_at(level, line, 0), dj_end_at(level, line, 1), fraction);
    DjPart *joint = dj_tool_new_particle(dj_level_registry(level), NULL, at);

    dj_part_set_flag(joint, "fixed", dj_is_immobile(level, line));
    for (int i = 0; i < DJ_COUNT(inherited); i++)
        dj_part_set_text(joint, inherited[i], dj_part_text(line, inherited[i]));
    make_unobtrusive(joint, level, line, fraction);
    /* The pieces of a material bring the joint its mass. */
    if (dj_part_material(level, line)) {
        dj_part_unset(joint, "mass");
        dj_part_unset(joint, "solid");
        dj_part_make_of(joint, dj_part_material(level, line));
    }
    return joint;
}

/* What sat in the line sits in the piece that it lies on. The view follows only one part. */
static void share_references(DjLevel *level, int first, int second, const DjPart *line,
                             double fraction)
{
    g_autoptr(GArray) users = dj_select_users(level, first);
    const char *also = dj_part_id(dj_level_get(level, second));
    DjVec a = dj_end_at(level, line, 0), b = dj_end_at(level, line, 1);

    for (guint i = 0; i < users->len; i++) {
        int slot = g_array_index(users, int, i);
        if (slot == DJ_SLOT_VIEW || slot == second)
            continue;
        DjPart *user = dj_part_referring_also(dj_level_get(level, slot), dj_part_id(line), also);
        if (dj_host_slot(level, user) == first && dj_part_n_on(user) > 0 &&
            dj_line_fraction(a, b, dj_end_at(level, user, 0)) > fraction)
            dj_part_set(user, dj_host_property(user), (DjValue){.refs = DJ_ON(also), .count = 1});
        dj_level_put(level, slot, user);
    }
}

int dj_edit_split(DjLevel *level, int slot, double fraction, GError **error)
{
    g_return_val_if_fail(dj_edit_can_split(level, slot) && fraction > 0 && fraction < 1, -1);

    g_autoptr(DjPart) line = dj_part_ref(dj_level_get(level, slot));
    g_autoptr(DjPart) first =
        check_neighbours(level, line, error) ? piece_of(level, line, fraction, error) : NULL;
    DjPart *second = first ? piece_of(level, line, 1 - fraction, error) : NULL;
    if (!second)
        return -1;

    int joint = dj_level_add(level, joint_of(level, line, fraction));
    const char *id = dj_part_id(dj_level_get(level, joint));
    dj_part_set_on(first, DJ_ON(dj_part_on(line, 0), id), 2);
    dj_part_set_on(second, DJ_ON(id, dj_part_on(line, 1)), 2);
    dj_level_put(level, slot, g_steal_pointer(&first));
    share_references(level, slot, dj_level_add(level, second), line, fraction);
    return joint;
}
