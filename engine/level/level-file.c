/* The .djlevel file. */
#include <dejeweled/format.h>
#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "level/level-struct.h"
#include "level/xml.h"
#include "registry/values.h"

static DjPart *make_child(const DjPart *parent, const char *element, const void *registry)
{
    const char *within = parent->type && !parent->is_part ? parent->type_name : "";
    bool in_level = g_str_equal(within, "level");
    bool in_solution = g_str_equal(within, "solution");
    const char *records = in_level      ? "property physics view rules solution layer group"
                          : in_solution ? "input"
                          : g_str_equal(within, "rules")    ? "property allow range"
                          : parent->is_part || parent->type ? "property"
                                                            : "";
    const DjPartType *type =
        in_level || in_solution ? dj_registry_find_type(registry, element) : NULL;

    if (!type && dj_words_contain(records, element))
        return dj_record_new(element);
    return dj_part_alloc(type, element, in_level || in_solution);
}

static char *count_fault(const DjPart *part)
{
    int least = part->type->min_particles;
    int most = part->type->max_particles;

    if (part->n_on >= least && part->n_on <= most)
        return NULL;
    if (least == most)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                           "a <%s> is on %d particle, but “on” names %d",
                                           "a <%s> is on %d particles, but “on” names %d", least),
                               part->type_name, least, part->n_on);
    if (part->n_on < least)
        return g_strdup_printf(_("a <%s> needs at least %d in “on”, but has %d"), part->type_name,
                               least, part->n_on);
    return g_strdup_printf(_("a <%s> takes at most %d in “on”, but has %d"), part->type_name, most,
                           part->n_on);
}

char *dj_level_placement_fault(const DjLevel *level, const DjPart *part)
{
    for (int i = 0; i < part->n_on; i++) {
        const DjPart *end = dj_level_get(level, dj_level_find(level, part->on[i]));
        if (!end)
            return g_strdup_printf(_("there is no particle “%s”"), part->on[i]);
        if (!dj_part_is_particle(end))
            return g_strdup_printf(_("“%s” is a <%s>, not a particle"), end->id, end->type_name);
    }
    return part->type ? count_fault(part) : NULL;
}

static bool has_valid_id(const DjLevel *level, const DjPart *part, GError **error)
{
    if (!part->id)
        return dj_fail_at(error, level->name, part->line, _("<%s> needs an id"), part->type_name);
    return dj_id_is_valid(part->id) ||
           dj_fail_at(error, level->name, part->line,
                      _("“%s” is not a valid id: use letters, digits, “_”, “-” and “.”"), part->id);
}

static bool add_part(DjLevel *level, const DjPart *part, GError **error)
{
    if (!has_valid_id(level, part, error))
        return false;

    const DjPart *namesake = dj_level_get(level, dj_level_find(level, part->id));
    if (namesake)
        return dj_fail_at(error, level->name, part->line,
                          _("the id “%s” is already used on line %d"), part->id, namesake->line);
    if (level->n_parts == DJ_MAX_PARTS)
        return dj_fail_at(error, level->name, part->line, _("there are more than %d parts"),
                          DJ_MAX_PARTS);
    dj_level_put(level, level->n_slots, dj_part_ref(part));
    return true;
}

/* The settings go to their slots, and the other records to `root`. */
static bool add_record(DjLevel *level, DjPart *root, const DjPart *record, GError **error)
{
    for (int i = 0; i < record->n_children; i++)
        if (record->children[i]->is_part && !has_valid_id(level, record->children[i], error))
            return false;
    for (int slot = DJ_SLOT_PHYSICS; slot <= DJ_SLOT_SOLUTION; slot++) {
        const DjPart *present = dj_level_get(level, slot);
        if (present->type != record->type)
            continue;
        if (present->line > 0)
            return dj_fail_at(error, level->name, record->line,
                              _("there is already a <%s> on line %d"), record->type_name,
                              present->line);
        dj_level_put(level, slot, dj_part_ref(record));
        return true;
    }
    dj_part_put_child(root, -1, dj_part_ref(record));
    return true;
}

static bool fill(DjLevel *level, DjPart *root, GError **error)
{
    g_autofree DjPart **children = g_steal_pointer(&root->children);
    int count = root->n_children;
    bool sound = true;

    root->n_children = 0;
    for (int i = 0; i < count; i++) {
        g_autoptr(DjPart) child = children[i];
        sound = sound && (child->is_part ? add_part(level, child, error)
                                         : add_record(level, root, child, error));
    }
    dj_level_put(level, DJ_SLOT_LEVEL, root);

    for (int slot = DJ_FIRST_SLOT; sound && slot < level->n_slots; slot++) {
        const DjPart *part = dj_level_get(level, slot);
        g_autofree char *fault = dj_level_placement_fault(level, part);
        sound = !fault || dj_fail_at(error, level->name, part->line, "%s: %s", part->id, fault);
    }
    return sound;
}

DjLevel *dj_level_parse_weighed(const DjRegistry *registry, GBytes *xml, const char *name,
                                size_t *weight, GError **error)
{
    const DjXmlForm form = {"level", "level", make_child, registry, weight};
    g_autoptr(DjLevel) level = dj_level_new(registry);

    dj_level_set_name(level, name ? name : dj_level_name(level));
    DjPart *root = dj_xml_read(xml, level->name, &form, error);
    return root && fill(level, root, error) ? g_steal_pointer(&level) : NULL;
}

DjLevel *dj_level_parse(const DjRegistry *registry, GBytes *xml, const char *name, GError **error)
{
    return dj_level_parse_weighed(registry, xml, name, NULL, error);
}

DjLevel *dj_level_load(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(GBytes) xml = dj_read_file(path, error);
    DjLevel *level = xml ? dj_level_parse(registry, xml, path, error) : NULL;

    if (level) {
        g_autofree char *folder = g_path_get_dirname(path);
        dj_level_set_folder(level, folder);
    }
    return level;
}

GBytes *dj_level_to_xml(const DjLevel *level)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    GString *xml = dj_xml_begin("level", root);
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);

    for (int slot = DJ_SLOT_PHYSICS; slot < DJ_SLOT_SOLUTION; slot++)
        if (!dj_part_is_blank(dj_level_get(level, slot)))
            dj_xml_write(xml, dj_level_get(level, slot), NULL, true);
    for (int i = 0; i < root->n_children; i++)
        dj_xml_write(xml, root->children[i], NULL, false);
    dj_level_foreach(level, slot)
        dj_xml_write(xml, dj_level_get(level, slot), NULL, false);
    if (!dj_part_is_blank(solution))
        dj_xml_write(xml, solution, NULL, true);
    return dj_xml_end(xml, "level", root);
}

bool dj_level_save(const DjLevel *level, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(DjLevel) rebased = dj_level_rebase(level, folder);
    g_autoptr(GBytes) xml = dj_level_to_xml(rebased);

    return dj_write_file(path, xml, error);
}
