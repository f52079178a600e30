#include "editor/canvas/toolbox.h"

#include <glib/gi18n-lib.h>

#include "editor/canvas/canvas.h"
#include "editor/canvas/tools.h"
#include "registry/values.h"

static void offer_free(void *data)
{
    DjOffer *offer = data;

    g_free(offer->name);
    g_free(offer->label);
    g_clear_pointer(&offer->options, dj_part_unref);
    g_clear_pointer(&offer->clip, dj_level_free);
    g_free(offer->path);
    g_free(offer);
}

bool dj_offer_makes_particles(const DjOffer *offer)
{
    return offer->type && g_str_equal(offer->type->name, "particle");
}

const DjProperty *dj_offer_asset(const DjOffer *offer)
{
    if (!offer->tool || offer->tool->gesture != DJ_GESTURE_FILE)
        return NULL;
    for (int i = 0; i < offer->type->n_properties; i++)
        if (offer->type->properties[i].kind == DJ_ASSET)
            return &offer->type->properties[i];
    return NULL;
}

static DjOffer *add_offer(GPtrArray *toolbox, const char *name, const char *label, DjOffer rest)
{
    DjOffer *offer = g_memdup2(&rest, sizeof rest);

    offer->name = g_strdup(name);
    offer->label = g_strdup(label);
    g_ptr_array_add(toolbox, offer);
    return offer;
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
    add_offer(toolbox, DJ_SELECT_TOOL, _("Select"),
              (DjOffer){.hint = _("Click or box parts to select them, and drag to move them. "
                                  "Shift adds to the selection, and Alt reaches underneath."),
                        .key = 'v',
                        .order = G_MININT,
                        .icon = paint_select_icon,
                        .behaviour = &dj_select_tool});
    add_offer(toolbox, DJ_POSE_TOOL, _("Pose"),
              (DjOffer){.hint = _("Drag a particle, and what is joined to it follows without "
                                  "changing its lengths."),
                        .key = 'o',
                        .order = G_MAXINT,
                        .icon = paint_pose_icon,
                        .behaviour = &dj_pose_tool});
}

static bool takes(const DjPartType *type, int count)
{
    return type->min_particles <= count && count <= type->max_particles;
}

/* A gesture that would gather the wrong number of particles gives way to one that cannot. */
static const DjBehaviour *behaviour_for(const DjPartType *type, DjGesture gesture)
{
    if (type->max_particles == 0)
        return gesture == DJ_GESTURE_BOX || gesture == DJ_GESTURE_DRAG ? &dj_box_tool
                                                                       : &dj_click_tool;
    if ((gesture == DJ_GESTURE_CLICK || gesture == DJ_GESTURE_FILE) && takes(type, 1))
        return &dj_click_tool;
    if (gesture == DJ_GESTURE_BOX && takes(type, 0))
        return &dj_box_tool;
    if (gesture == DJ_GESTURE_ATTACH && takes(type, 3))
        return &dj_attach_tool;
    if (gesture == DJ_GESTURE_STROKE && type->max_particles >= 2)
        return &dj_freehand_tool;
    return &dj_points_tool;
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
    DjOffer *offer = add_offer(toolbox, tool->name, dj_registry_translate(registry, label),
                               (DjOffer){.hint = dj_registry_translate(registry, tool->hint),
                                         .key = tool->key,
                                         .order = tool->order,
                                         .icon = tool->icon,
                                         .behaviour = behaviour_for(type, tool->gesture),
                                         .type = type,
                                         .tool = tool});

    if (tool->gesture == DJ_GESTURE_CHAIN && takes(type, 2))
        offer->options = dj_part_new_options(chain_options, DJ_COUNT(chain_options));
}

static void add_stamp(GPtrArray *toolbox, const DjRegistry *registry, const DjStamp *stamp)
{
    g_auto(GStrv) needs = dj_words_split(stamp->needs ? stamp->needs : "");

    for (char **type = needs; *type; type++)
        if (!dj_registry_find_type(registry, *type))
            return;
    add_offer(toolbox, stamp->name,
              dj_registry_translate(registry, stamp->label ? stamp->label : stamp->name),
              (DjOffer){.hint = dj_registry_translate(registry, stamp->hint),
                        .key = stamp->key,
                        .order = stamp->order,
                        .icon = stamp->icon,
                        .behaviour = &dj_stamp_tool,
                        .stamp = stamp,
                        .options = dj_part_new_options(stamp->properties, stamp->n_properties)});
}

static int compare_offers(const void *a, const void *b)
{
    const DjOffer *first = *(DjOffer *const *)a, *second = *(DjOffer *const *)b;
    int x = first->order ? first->order : G_MAXINT - 1;
    int y = second->order ? second->order : G_MAXINT - 1;

    return (x > y) - (x < y);
}

static void drop_repeated_keys(GPtrArray *toolbox)
{
    bool taken[256] = {false};

    for (guint i = 0; i < toolbox->len; i++) {
        DjOffer *offer = toolbox->pdata[i];
        if (taken[(guchar)offer->key] || !g_ascii_isalnum(offer->key))
            offer->key = 0;
        taken[(guchar)offer->key] = true;
    }
}

GPtrArray *dj_toolbox_new(const DjRegistry *registry)
{
    GPtrArray *toolbox = g_ptr_array_new_with_free_func(offer_free);

    add_own_tools(toolbox);
    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++)
        for (int i = 0; i < (*type)->n_tools; i++)
            add_tool(toolbox, registry, *type, &(*type)->tools[i]);
    for (const DjStamp *const *stamp = dj_registry_stamps(registry); *stamp; stamp++)
        add_stamp(toolbox, registry, *stamp);
    g_ptr_array_sort(toolbox, compare_offers);
    drop_repeated_keys(toolbox);
    return toolbox;
}

DjOffer *dj_toolbox_find(GPtrArray *toolbox, const char *name)
{
    for (guint i = 0; i < toolbox->len; i++)
        if (g_strcmp0(((DjOffer *)toolbox->pdata[i])->name, name) == 0)
            return toolbox->pdata[i];
    return NULL;
}

void dj_toolbox_load_saved(GPtrArray *toolbox, const DjRegistry *registry)
{
    g_autoptr(GHashTable) clips = dj_saved_stamps_read(registry);
    g_autoptr(GList) paths = g_list_sort(g_hash_table_get_keys(clips), (GCompareFunc)strcmp);

    while (((DjOffer *)toolbox->pdata[toolbox->len - 1])->clip)
        g_ptr_array_remove_index(toolbox, toolbox->len - 1);
    for (GList *path = paths; path; path = path->next) {
        const DjLevel *clip = g_hash_table_lookup(clips, path->data);
        g_autofree char *name = g_strconcat("saved:", dj_level_title(clip), NULL);
        add_offer(toolbox, name, dj_level_title(clip),
                  (DjOffer){.hint = _("Click to place the stamp that you saved."),
                            .behaviour = &dj_stamp_tool,
                            .clip = dj_level_copy(clip),
                            .path = g_strdup(path->data)});
    }
}
