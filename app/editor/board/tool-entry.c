#include "editor/board/tool-entry.h"

bool dj_tool_entry_makes_particles(const DjToolEntry *entry)
{
    return entry->type && g_str_equal(entry->type->name, "particle");
}

const DjProperty *dj_tool_entry_asset(const DjToolEntry *entry)
{
    return entry->tool ? dj_tool_asset(entry->type, entry->tool) : NULL;
}

DjToolEntry *dj_toolbox_find(const GPtrArray *toolbox, const char *name)
{
    for (guint i = 0; i < toolbox->len; i++)
        if (g_strcmp0(((DjToolEntry *)toolbox->pdata[i])->name, name) == 0)
            return toolbox->pdata[i];
    return NULL;
}
