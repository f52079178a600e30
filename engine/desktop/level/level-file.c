/* The .djlevel file. */
#include <dejeweled/format.h>
#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "base/text.h"
#include "level/files.h"
#include "level/host.h"
#include "level/prefab.h"
#include "level/xml.h"
#include "parts/builtin.h"

static DjPart *make_child(const DjPart *parent, const char *element, const void *registry)
{
    bool holds_parts = parent->type && !parent->is_part &&
                       dj_words_contain("level solution prefab", parent->type_name);
    const DjPartType *type = holds_parts ? dj_registry_find_type(registry, element) : NULL;

    if (!type && dj_child_record_type(parent, element))
        return dj_record_new(element);
    return dj_part_alloc(type, element, holds_parts);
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
        DjFault fault;
        sound = dj_level_check_on(level, part, &fault) ||
                dj_fail_at(error, level->name, part->line, "%s: %s", part->id, fault.message);
    }
    return sound;
}

static DjLevel *parse(const DjRegistry *registry, GBytes *xml, const char *name, size_t *weight,
                      const DjLevel *original, GError **error)
{
    const DjXmlForm form = {"level", "level", make_child, registry, weight, original};
    g_autoptr(DjLevel) level = dj_level_new(registry);

    dj_level_set_name(level, name ? name : dj_level_name(level));
    DjPart *root = dj_xml_read(xml, level->name, &form, error);
    return root && fill(level, root, error) ? g_steal_pointer(&level) : NULL;
}

DjLevel *dj_level_parse_weighed(const DjRegistry *registry, GBytes *xml, const char *name,
                                size_t *weight, GError **error)
{
    return parse(registry, xml, name, weight, NULL, error);
}

DjLevel *dj_level_parse(const DjRegistry *registry, GBytes *xml, const char *name, GError **error)
{
    return parse(registry, xml, name, NULL, NULL, error);
}

DjLevel *dj_level_load_as_stored(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(GBytes) xml = dj_read_file(path, error);
    DjLevel *level = xml ? dj_level_parse(registry, xml, path, error) : NULL;

    if (level)
        dj_level_locate(level, path);
    return level;
}

/* A prefab that cannot be followed must not keep the level from opening. Checks report it. */
DjLevel *dj_level_load(const DjRegistry *registry, const char *path, GError **error)
{
    DjLevel *level = dj_level_load_as_stored(registry, path, error);
    g_autoptr(GHashTable) prefabs = level ? dj_level_prefab_records(level) : NULL;

    if (prefabs && g_hash_table_size(prefabs) > 0)
        dj_level_follow_prefabs(level, NULL, NULL);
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
        dj_xml_write(xml, root->children[i], NULL, dj_part_is_prefab_record(root->children[i]));
    dj_level_foreach(level, slot)
        dj_xml_write(xml, dj_level_get(level, slot), NULL, false);
    if (!dj_part_is_blank(solution))
        dj_xml_write(xml, solution, NULL, true);
    return dj_xml_end(xml, "level", root);
}

GBytes *dj_level_to_readable_xml(const DjLevel *level, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GBytes) xml = dj_level_to_xml(level);
    g_autoptr(DjLevel) again = parse(level->registry, xml, name, NULL, level, error);

    if (!again)
        dj_explain_unreadable(error, path);
    return again ? g_steal_pointer(&xml) : NULL;
}

bool dj_level_save(const DjLevel *level, const char *path, GError **error)
{
    if (!dj_levels_spare_inputs(&level, 1, path, true, error))
        return false;

    g_autofree char *folder = dj_real_folder(path);
    g_autoptr(DjLevel) rebased = dj_level_rebase(level, folder);
    dj_level_drop_unused_prefabs(rebased);
    g_autoptr(GBytes) xml = dj_level_to_readable_xml(rebased, path, error);
    return xml && dj_write_file(path, xml, error);
}
