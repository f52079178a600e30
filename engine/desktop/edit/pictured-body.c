#include "edit/pictured-body.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "edit/organise.h"
#include "edit/riding.h"
#include "edit/silhouette.h"
#include "game/maker.h"
#include "level/pictures.h"
#include "modules/error.h"
#include "parts/core.h"

/* Pictures that were drawn for one game keep their sizes to each other, within these limits on the
 * longer side. */
#define PIXELS_A_METRE 100
#define LEAST_METRES 0.5
#define MOST_METRES 4.0

static bool makes_polygons(const DjPartType *type, const DjTool *tool)
{
    return type->flags & DJ_IS_POLYGON && type->max_particles == DJ_MAX_CORNERS &&
           tool->gesture == DJ_GESTURE_OUTLINE;
}

static bool makes_riding_pictures(const DjPartType *type, const DjTool *tool)
{
    const DjProperty *asset = dj_tool_asset(type, tool);

    return asset && asset->extensions && dj_words_contain(asset->extensions, "png") && tool->host &&
           type->max_particles == 0 && dj_type_rides(type);
}

/* The first in the palette. */
static DjTypedTool find_tool(const DjRegistry *registry,
                             bool (*suits)(const DjPartType *, const DjTool *))
{
    DjTypedTool found = {0};

    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++) {
        for (int i = 0; i < (*type)->n_tools; i++) {
            const DjTool *tool = &(*type)->tools[i];
            if (suits(*type, tool) &&
                (!found.tool || dj_compare_tool_orders(tool->order, found.tool->order) < 0))
                found = (DjTypedTool){*type, tool};
        }
    }
    return found;
}

bool dj_can_trace_bodies(const DjRegistry *registry)
{
    return find_tool(registry, makes_polygons).tool &&
           find_tool(registry, makes_riding_pictures).tool;
}

/* Its corners are rounded to a tenth of a millimetre. */
static int add_polygon(DjLevel *level, const DjPoints *outline, DjVec at, DjVec size)
{
    DjTypedTool with = find_tool(dj_level_registry(level), makes_polygons);
    g_autoptr(GArray) corners = dj_slots_new(NULL, 0);

    DJ_ARRAY_EACH(corner, *outline) {
        DjVec offset = {round((corner->x - 0.5) * size.x * 1e4) / 1e4,
                        round((corner->y - 0.5) * size.y * 1e4) / 1e4};
        int slot = dj_level_add(level, dj_tool_new_particle(dj_level_registry(level), with.tool,
                                                            dj_vec_add(at, offset)));
        g_array_append_val(corners, slot);
    }

    DjPart *polygon = dj_tool_new_part(level, with.type, with.tool, DJ_SLOTS(corners));
    if (dj_part_has_core(polygon, DJ_CORE_OPACITY))
        dj_part_set_number(polygon, "opacity", 0);
    return dj_level_add(level, polygon);
}

static void add_picture(DjLevel *level, const char *path, int host, DjVec at, double width)
{
    DjTypedTool with = find_tool(dj_level_registry(level), makes_riding_pictures);
    DjPart *picture = dj_tool_new_part(level, with.type, with.tool, NULL, 0);
    DJ_AUTOFREE DjPositions positions = dj_part_positions(picture);

    dj_part_set_text(picture, dj_tool_asset(with.type, with.tool)->name, path);
    dj_part_set(picture, with.tool->host,
                (DjValue){.refs = DJ_ON(dj_part_id(dj_level_get(level, host))), .count = 1});
    for (int i = 0; i < MIN(positions.count, 2); i++) {
        positions.items[i].at = dj_vec_tidy(dj_vec(at.x + (i - 0.5) * width, at.y));
        dj_part_set_position(picture, &positions.items[i]);
    }
    dj_level_add(level, picture);
}

static void group_new_parts(DjLevel *level, int first, const char *path)
{
    g_autoptr(GArray) added = dj_slots_from(level, first);
    g_autofree char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');

    if (dot && dot > stem)
        *dot = '\0';
    dj_edit_group(level, DJ_SLOTS(added), stem);
}

bool dj_edit_trace_body(DjLevel *level, const char *path, DjVec at, GError **error)
{
    g_return_val_if_fail(dj_can_trace_bodies(dj_level_registry(level)), false);

    int first = dj_level_n_slots(level);
    DjVec pixels;

    if (!dj_level_picture_size(level, path, &pixels, error))
        return false;

    g_autoptr(GdkPixbuf) picture = dj_picture_decode(level, path);
    DJ_AUTOFREE DjPoints outline = picture ? dj_silhouette_trace(picture) : (DjPoints){0};
    double longer = MAX(pixels.x, pixels.y);
    DjVec size =
        dj_vec_scale(pixels, CLAMP(longer / PIXELS_A_METRE, LEAST_METRES, MOST_METRES) / longer);

    if (outline.count == 0)
        return dj_refuse(error, _("The picture is clear all over, so it has no outline."));
    add_picture(level, path, add_polygon(level, &outline, at, size), at, size.x);
    group_new_parts(level, first, path);
    return true;
}
