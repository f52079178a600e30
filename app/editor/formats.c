#include "editor/formats.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"
#include "registry/modules.h"

#define MOST_NOTES 8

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

char *dj_notes_join(const GPtrArray *notes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint shown = MIN(notes->len, MOST_NOTES);
    guint rest = notes->len - shown;

    for (guint i = 0; i < shown; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "\n\n" : "", (char *)notes->pdata[i]);
    if (rest > 0) {
        g_string_append(text, "\n\n");
        g_string_append_printf(text, ngettext("There is %u more.", "There are %u more.", rest),
                               rest);
    }
    return g_utf8_make_valid(text->str, -1);
}
