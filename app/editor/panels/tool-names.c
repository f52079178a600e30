#include "editor/panels/tool-names.h"

#include "game/place.h"

GPtrArray *dj_tool_names(const DjRegistry *registry)
{
    GPtrArray *names = g_ptr_array_new();

    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++)
        for (int i = 0; i < (*type)->n_tools; i++)
            if (!dj_tool_asset(*type, &(*type)->tools[i]) && !((*type)->flags & DJ_IS_WIRING))
                g_ptr_array_add(names, (void *)(*type)->tools[i].name);
    for (const DjStamp *const *stamp = dj_registry_stamps(registry); *stamp; stamp++)
        g_ptr_array_add(names, (void *)(*stamp)->name);
    return names;
}

const char *dj_tool_label(const DjRegistry *registry, const char *name)
{
    const DjPartType *type = NULL;
    const DjTool *tool = dj_registry_find_tool(registry, name, &type);
    const DjStamp *stamp = dj_registry_find_stamp(registry, name);
    const char *label = tool ? tool->label : stamp ? stamp->label : NULL;

    return label ? dj_registry_translate(registry, label) : name;
}
