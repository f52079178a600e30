#include "edit/weld-values.h"

#include <glib/gi18n-lib.h>

#include "game/transform.h"
#include "level/instances.h"
#include "modules/error.h"
#include "parts/bodies.h"
#include "parts/materials.h"
#include "parts/part-struct.h"
#include "parts/values.h"

/* A particle that was given no mass, size or speed is only the end of a part. It adds no mass, just
 * as if that part had been drawn to the other particle in the first place. */
static bool is_body(const DjPart *particle)
{
    return dj_part_is_set(particle, "mass") || dj_part_is_set(particle, "velocity") ||
           (dj_part_is_set(particle, "radius") && !dj_part_flag(particle, "fixed"));
}

static void add_up_bodies(DjPart *welded, const DjPart *const *particles, int count)
{
    double mass = 0;
    DjVec momentum = {0, 0};
    int n_bodies = 0;

    for (int i = 0; i < count; i++) {
        if (!is_body(particles[i]))
            continue;
        double own = dj_part_number(particles[i], "mass");
        mass += own;
        momentum = dj_vec_add_scaled(momentum, dj_part_vector(particles[i], "velocity"), own);
        n_bodies++;
    }
    if (n_bodies < 2)
        return;
    dj_part_set_number(welded, "mass", dj_number_tidy(mass));
    dj_part_set_vector(welded, "velocity", dj_vec_tidy(dj_vec_scale(momentum, 1 / mass)));
}

static void pool_tags(DjPart *welded, const DjPart *other)
{
    g_auto(GStrv) tags = g_strsplit_set(dj_part_text(other, "tags"), " \t\r\n", -1);

    for (char **tag = tags; *tag; tag++) {
        if (!**tag || dj_part_has_tag(welded, *tag))
            continue;
        g_autofree char *more = g_strconcat(dj_part_text(welded, "tags"), " ", *tag, NULL);
        dj_part_set_text(welded, "tags", more);
    }
}

static void pool_references(DjPart *welded, const DjPart *other, const char *name)
{
    DjValue ours = dj_part_get(welded, name), theirs = dj_part_get(other, name);
    g_autofree const char **refs = g_new0(const char *, ours.count + theirs.count + 1);
    int count = 0;

    for (int i = 0; i < ours.count + theirs.count; i++) {
        const char *id = i < ours.count ? ours.refs[i] : theirs.refs[i - ours.count];
        if (!g_strv_contains(refs, id))
            refs[count++] = id;
    }
    dj_part_set(welded, name, (DjValue){.refs = refs, .count = count});
}

static bool refuse_difference(GError **error, const DjPart *welded, const char *what)
{
    if (dj_part_is_plate(welded))
        return dj_refuse(error, _("The bodies differ in “%s”. Make that the same, or weld them."),
                         what);
    /* Translators: %s is the name of a property, such as "Friction". */
    return dj_refuse(error, _("The particles differ in “%s”. Make that the same, then weld them."),
                     what);
}

static bool take_value(DjPart *welded, const DjPart *other, const DjProperty *property,
                       GError **error)
{
    /* The survivor keeps its place, group, layer and material; add_up_bodies() sets the rest. */
    static const char *const settled[] = {"at",   "group",    "layer", "material",
                                          "mass", "velocity", NULL};
    const char *name = property->name;
    DjValue value = dj_part_get(other, name);

    if (g_str_equal(name, DJ_PREFAB_PART))
        return true;
    if (!dj_part_is_set(welded, name))
        dj_part_set(welded, name, value);
    else if (g_str_equal(name, "radius"))
        dj_part_set_number(welded, name, fmax(dj_part_number(welded, name), value.number));
    else if (g_str_equal(name, "tags"))
        pool_tags(welded, other);
    else if (property->kind == DJ_REFS)
        pool_references(welded, other, name);
    else if (!g_strv_contains(settled, name) &&
             !(dj_part_is_plate(welded) && g_str_equal(name, "name")) &&
             !dj_value_equal(property->kind, dj_part_get(welded, name), value))
        return refuse_difference(error, welded,
                                 dj_part_declaration(other, name) ? _(property->label) : name);
    return true;
}

static bool take_child(DjPart *welded, const DjPart *child, GError **error)
{
    for (int i = 0; i < dj_part_n_children(welded); i++)
        if (dj_part_equal(dj_part_child(welded, i), child))
            return true;
    if (g_str_equal(dj_part_type_name(child), "property") &&
        dj_part_find_child(welded, "property", dj_part_text(child, "name")) >= 0)
        return refuse_difference(error, welded, dj_part_text(child, "name"));
    dj_part_put_child(welded, -1, dj_part_ref(child));
    return true;
}

static void append_comments(char **comments, const char *more)
{
    if (more) {
        g_autofree char *own = *comments;
        *comments = own ? g_strconcat(own, "\n", more, NULL) : g_strdup(more);
    }
}

static bool take_all(DjPart *welded, const DjPart *other, GError **error)
{
    /* A default is kept only on a part that has a material, so that is set first. */
    if (dj_part_material_name(other) && !dj_part_is_set(welded, DJ_MATERIAL))
        dj_part_set_text(welded, DJ_MATERIAL, dj_part_material_name(other));
    for (int i = 0; i < dj_part_n_set(other); i++)
        if (!take_value(welded, other, dj_part_nth_set(other, i), error))
            return false;
    for (int i = 0; i < dj_part_n_children(other); i++)
        if (!take_child(welded, dj_part_child(other, i), error))
            return false;
    append_comments(&welded->comments, other->comments);
    append_comments(&welded->closing_comments, other->closing_comments);
    return true;
}

DjPart *dj_weld_values(const DjPart *const *particles, int count, GError **error)
{
    g_autoptr(DjPart) welded = dj_part_copy(particles[0]);

    for (int i = 1; i < count; i++)
        if (!take_all(welded, particles[i], error))
            return NULL;
    /* Being solid is the default, so it is never set, but a ball must not lose it. */
    for (int i = 0; i < count; i++) {
        if (is_body(particles[i]) && dj_part_flag(particles[i], "solid") &&
            !dj_part_flag(welded, "solid")) {
            refuse_difference(error, welded, _(dj_part_declaration(welded, "solid")->label));
            return NULL;
        }
    }
    add_up_bodies(welded, particles, count);
    return g_steal_pointer(&welded);
}

static DjValue value_in_effect(const DjLevel *level, const DjPart *part, const char *name)
{
    return dj_part_get(dj_value_holder(level, part, name), name);
}

/* A polygon has one surface and one density, so defaults and what a material gives count here as
 * much as what was set. */
static bool check_alike(const DjLevel *level, const DjPart *pooled, const DjPart *plate,
                        GError **error)
{
    int count;
    const DjProperty *properties = dj_part_properties(pooled, &count);
    bool has_mass = dj_part_is_set(pooled, "mass") || dj_part_is_set(plate, "mass");

    if (g_strcmp0(dj_part_material_name(pooled), dj_part_material_name(plate)) != 0)
        return refuse_difference(error, pooled, _("Material"));
    for (const DjProperty *own = properties; own < properties + count; own++) {
        if (own->kind == DJ_REFS || !dj_part_declaration(plate, own->name) ||
            g_str_equal(own->name, "mass") || (has_mass && g_str_equal(own->name, "density")))
            continue;
        if (!dj_value_equal(own->kind, value_in_effect(level, pooled, own->name),
                            value_in_effect(level, plate, own->name)))
            return refuse_difference(error, pooled, _(own->label));
    }
    return true;
}

bool dj_pool_plate_values(const DjLevel *level, DjPart *pooled, const DjPart *plate, bool is_first,
                          GError **error)
{
    int count;
    const DjProperty *properties = dj_part_properties(plate, &count);

    for (const DjProperty *own = properties; own < properties + count; own++) {
        const DjProperty *same = dj_part_declaration(pooled, own->name);
        if (same ? same->kind != own->kind : dj_part_is_set(plate, own->name))
            return dj_refuse(error, _("“%s” would lose its “%s”."), dj_part_id(plate), own->name);
    }
    return (is_first || check_alike(level, pooled, plate, error)) && take_all(pooled, plate, error);
}
