#include "editor/tools/toolbox.h"

#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "edit/wires.h"
#include "editor/tools/tools.h"
#include "level/prefab.h"
#include "parts/values.h"

#define BASICS N_("Basics")
#define BODIES N_("Bodies")

static void entry_free(void *data)
{
    DjToolEntry *entry = data;

    g_free(entry->name);
    g_free(entry->label);
    g_clear_pointer(&entry->options, dj_part_unref);
    g_clear_pointer(&entry->clip, dj_level_free);
    g_free(entry->path);
    g_free(entry);
}

static DjToolEntry *add_entry(GPtrArray *toolbox, const char *name, const char *label,
                              DjToolEntry rest)
{
    DjToolEntry *entry = g_memdup2(&rest, sizeof rest);

    entry->name = g_strdup(name);
    entry->label = g_strdup(label);
    g_ptr_array_add(toolbox, entry);
    return entry;
}

static void paint_select_icon(DjPainter *painter)
{
    static const DjVec arrow[] = {{-6, 11},  {-6, -8},  {-1.5, -4}, {2, -11},
                                  {5, -9.5}, {1.5, -3}, {8, -2.5}};

    dj_paint_polygon(painter, arrow, DJ_COUNT(arrow), &(DjStyle){.fill = DJ_INK});
}

static void paint_pose_icon(DjPainter *painter)
{
    static const DjVec arm[] = {{-10, -10}, {-6, 4}, {8, 8}};

    dj_paint_arc(painter, arm[1], 14.5, -55 * DJ_DEGREE, 55 * DJ_DEGREE,
                 &(DjStyle){.stroke = DJ_GREY, .pixels = 1.5});
    dj_paint_polyline(painter, arm, DJ_COUNT(arm), &(DjStyle){.stroke = DJ_INK, .pixels = 3});
    dj_paint_disc(painter, arm[2], 4, &(DjStyle){.stroke = DJ_BLUE, .fill = DJ_WHITE, .pixels = 2});
}

static void add_own_tools(GPtrArray *toolbox)
{
    add_entry(toolbox, DJ_SELECT_TOOL, _("Select"),
              (DjToolEntry){.hint = _("Click or box parts to select them, and drag to move them. "
                                      "Shift adds to the selection, and Alt reaches underneath."),
                            .key = 'v',
                            .order = G_MININT,
                            .icon = paint_select_icon,
                            .behaviour = &dj_select_tool});
    add_entry(toolbox, "pose", _("Pose"),
              (DjToolEntry){.hint = _("Drag a particle, and what is joined to it follows without "
                                      "changing its lengths."),
                            .key = 'o',
                            .order = G_MAXINT,
                            .icon = paint_pose_icon,
                            .behaviour = &dj_pose_tool});
}

static void paint_two_plates(DjPainter *painter)
{
    static const DjVec lower[] = {{-13, -11}, {7, -11}, {7, -1}, {-13, -1}};
    static const DjVec upper[] = {{-5, -6}, {3, -11}, {13, 7}, {5, 12}};
    static const DjStyle pen = {.stroke = DJ_INK, .fill = 0x1c8cee30, .pixels = 1.5};

    dj_paint_polygon(painter, lower, DJ_COUNT(lower), &pen);
    dj_paint_polygon(painter, upper, DJ_COUNT(upper), &pen);
}

static void paint_hinge_icon(DjPainter *painter)
{
    paint_two_plates(painter);
    dj_paint_disc(painter, dj_vec(1, -5), 3.5,
                  &(DjStyle){.stroke = DJ_BLUE, .fill = DJ_WHITE, .pixels = 2});
}

static void paint_weld_icon(DjPainter *painter)
{
    static const DjStyle pen = {.stroke = DJ_RED, .pixels = 2.5};

    paint_two_plates(painter);
    dj_paint_line(painter, dj_vec(-3, -9), dj_vec(5, -1), &pen);
    dj_paint_line(painter, dj_vec(-3, -1), dj_vec(5, -9), &pen);
}

/* They follow the last tool that makes a plate, and are left out if there is none. */
static void add_joint_tools(GPtrArray *toolbox)
{
    const DjToolEntry *last = NULL;

    for (guint i = 0; i < toolbox->len; i++) {
        const DjToolEntry *entry = toolbox->pdata[i];
        if (entry->type && (entry->type->flags & (DJ_IS_POLYGON | DJ_IS_DISC)) &&
            (!last || dj_compare_tool_orders(entry->order, last->order) > 0))
            last = entry;
    }
    if (!last)
        return;
    add_entry(toolbox, "hinge-bodies", _("Hinge"),
              (DjToolEntry){.hint = _("Click where two bodies overlap to hinge them, or on one to "
                                      "nail it to the world."),
                            .kit = last->kit,
                            .key = 'h',
                            .order = last->order,
                            .icon = paint_hinge_icon,
                            .behaviour = &dj_hinge_tool});
    add_entry(toolbox, "weld-bodies", _("Weld"),
              (DjToolEntry){.hint = _("Click where two bodies overlap to make them one, or on one "
                                      "to make it scenery."),
                            .kit = last->kit,
                            .key = 'e',
                            .order = last->order,
                            .icon = paint_weld_icon,
                            .behaviour = &dj_weld_tool});
}

/* NULL for the engine's own particle. `item` is a type or a stamp. */
static const DjPlugin *find_plugin(const DjRegistry *registry, const void *item)
{
    for (const DjPlugin *const *plugin = dj_registry_plugins(registry); *plugin; plugin++) {
        for (const DjPartType *const *type = (*plugin)->types; type && *type; type++)
            if (*type == item)
                return *plugin;
        for (const DjStamp *const *stamp = (*plugin)->stamps; stamp && *stamp; stamp++)
            if (*stamp == item)
                return *plugin;
    }
    return NULL;
}

static const char *kit_of_plugin(const DjPlugin *plugin)
{
    return plugin && plugin->label && *plugin->label ? plugin->label : BASICS;
}

/* A plugin that is just one constraint or one plate would be a heading over a tool or two, so those
 * share theirs. */
static const char *kit_of_type(const DjRegistry *registry, const DjPartType *type)
{
    const DjPlugin *plugin = find_plugin(registry, type);

    if (!plugin || plugin->types[1] || (plugin->stamps && *plugin->stamps) ||
        type->max_particles == 0)
        return kit_of_plugin(plugin);
    return type->flags & (DJ_IS_POLYGON | DJ_IS_DISC) ? BODIES : BASICS;
}

static const DjBehaviour *behaviour_of(const DjPartType *type, const DjTool *tool)
{
    static const DjBehaviour *const behaviours[] = {
        [DJ_BY_CLICK] = &dj_click_tool,     [DJ_BY_BOX] = &dj_box_tool,
        [DJ_BY_POINTS] = &dj_points_tool,   [DJ_BY_ATTACHING] = &dj_attach_tool,
        [DJ_BY_STROKE] = &dj_freehand_tool,
    };

    if (tool->gesture == DJ_GESTURE_WIRE && dj_type_is_wire(type))
        return &dj_wire_tool;
    if (tool->gesture == DJ_GESTURE_WIRE && dj_type_has_output(type) && type->max_particles == 0)
        return &dj_wired_source_tool;
    return behaviours[dj_tool_method(type, tool)];
}

static void add_tool(GPtrArray *toolbox, const DjRegistry *registry, const DjPartType *type,
                     const DjTool *tool)
{
    static const DjProperty chain_options[] = {
        {.name = "freehand",
         .kind = DJ_FLAG,
         .label = N_("Freehand"),
         .help = N_("A drag follows the pointer's path. Holding Alt does the same.")},
    };
    const char *label = tool->label ? tool->label : type->label ? type->label : tool->name;
    DjToolEntry *entry =
        add_entry(toolbox, tool->name, dj_registry_translate(registry, label),
                  (DjToolEntry){.hint = dj_registry_translate(registry, tool->hint),
                                .kit = kit_of_type(registry, type),
                                .key = tool->key,
                                .order = tool->order,
                                .icon = tool->icon,
                                .behaviour = behaviour_of(type, tool),
                                .type = type,
                                .tool = tool});

    if (dj_tool_chains(type, tool) || tool->gesture == DJ_GESTURE_OUTLINE)
        entry->options = dj_part_new_options(chain_options, DJ_COUNT(chain_options));
}

static void add_stamp(GPtrArray *toolbox, const DjRegistry *registry, const DjStamp *stamp)
{
    g_auto(GStrv) needs = dj_words_split(stamp->needs ? stamp->needs : "");

    for (char **type = needs; *type; type++)
        if (!dj_registry_find_type(registry, *type))
            return;
    add_entry(
        toolbox, stamp->name,
        dj_registry_translate(registry, stamp->label ? stamp->label : stamp->name),
        (DjToolEntry){.hint = dj_registry_translate(registry, stamp->hint),
                      .kit = kit_of_plugin(find_plugin(registry, stamp)),
                      .key = stamp->key,
                      .order = stamp->order,
                      .icon = stamp->icon,
                      .behaviour = &dj_stamp_tool,
                      .stamp = stamp,
                      .options = dj_part_new_options(stamp->properties, stamp->n_properties)});
}

static int compare_entries(const void *a, const void *b)
{
    const DjToolEntry *first = *(DjToolEntry *const *)a, *second = *(DjToolEntry *const *)b;

    return dj_compare_tool_orders(first->order, second->order);
}

static void drop_repeated_keys(GPtrArray *toolbox)
{
    bool taken[256] = {false};

    for (guint i = 0; i < toolbox->len; i++) {
        DjToolEntry *entry = toolbox->pdata[i];
        if (taken[(guchar)entry->key] || !g_ascii_isalnum(entry->key))
            entry->key = 0;
        taken[(guchar)entry->key] = true;
    }
}

GPtrArray *dj_toolbox_new(const DjRegistry *registry)
{
    GPtrArray *toolbox = g_ptr_array_new_with_free_func(entry_free);

    add_own_tools(toolbox);
    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++)
        for (int i = 0; i < (*type)->n_tools; i++)
            add_tool(toolbox, registry, *type, &(*type)->tools[i]);
    for (const DjStamp *const *stamp = dj_registry_stamps(registry); *stamp; stamp++)
        add_stamp(toolbox, registry, *stamp);
    add_joint_tools(toolbox);
    g_ptr_array_sort(toolbox, compare_entries);
    drop_repeated_keys(toolbox);
    return toolbox;
}

static void add_prefabs(GPtrArray *toolbox, const DjRegistry *registry, const char *folder,
                        const char *own_file)
{
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_LEVEL_EXTENSION);

    for (char **path = paths; *path; path++) {
        DjLevel *clip = dj_prefab_open(registry, *path, own_file, NULL);
        g_autofree char *name = clip ? g_strconcat("prefab:", dj_level_title(clip), NULL) : NULL;

        if (clip)
            add_entry(
                toolbox, name, dj_level_title(clip),
                (DjToolEntry){.hint = _("Click to place an instance, which follows the prefab."),
                              .kit = N_("Prefabs"),
                              .behaviour = &dj_stamp_tool,
                              .clip = clip});
    }
}

void dj_toolbox_load_saved(GPtrArray *toolbox, const DjRegistry *registry,
                           const char *prefab_folder, const char *own_file)
{
    g_autoptr(GHashTable) clips = dj_saved_stamps_read(registry);
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(clips), (GCompareFunc)strcmp);

    while (((DjToolEntry *)toolbox->pdata[toolbox->len - 1])->clip)
        g_ptr_array_remove_index(toolbox, toolbox->len - 1);
    if (prefab_folder)
        add_prefabs(toolbox, registry, prefab_folder, own_file);
    for (GList *path = paths; path; path = path->next) {
        const DjLevel *clip = g_hash_table_lookup(clips, path->data);
        g_autofree char *name = g_strconcat("saved:", dj_level_title(clip), NULL);
        add_entry(toolbox, name, dj_level_title(clip),
                  (DjToolEntry){.hint = _("Click to place the stamp that you saved."),
                                .kit = N_("Saved stamps"),
                                .behaviour = &dj_stamp_tool,
                                .clip = dj_level_copy(clip),
                                .path = g_strdup(path->data)});
    }
}
