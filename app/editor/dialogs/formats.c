#include "editor/dialogs/formats.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "modules/modules.h"

GPtrArray *dj_readable_filters(const DjRegistry *registry, const char *own)
{
    GPtrArray *filters = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GString) all = g_string_new(own);
    GtkFileFilter *any = gtk_file_filter_new();

    if (own)
        g_ptr_array_add(filters, dj_file_filter_new(_("Levels, projects and packs"), own));
    for (const DjFormat *const *each = dj_registry_formats(registry); *each; each++) {
        const DjFormat *format = *each;
        if (!format->read)
            continue;
        g_string_append_printf(all, " %s", format->extensions);
        g_ptr_array_add(filters, dj_file_filter_new(dj_registry_translate(registry, format->label),
                                                    format->extensions));
    }
    g_ptr_array_insert(filters, 0, dj_file_filter_new(_("All that can be read"), all->str));
    gtk_file_filter_set_name(any, _("All files"));
    gtk_file_filter_add_pattern(any, "*");
    g_ptr_array_add(filters, any);
    return filters;
}
