#include "common/messages.h"

#include <glib/gi18n-lib.h>

#define MOST_NOTES 8
#define SHOWN_KEY "dj-toast"

char *dj_text_to_markup(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    return g_markup_escape_text(valid, -1);
}

static void forget_toast(GObject *overlay)
{
    g_object_set_data(overlay, SHOWN_KEY, NULL);
}

AdwToast *dj_toast_show(AdwToastOverlay *overlay, const char *text, guint seconds)
{
    g_autofree char *markup = dj_text_to_markup(text);
    AdwToast *last = g_object_get_data(G_OBJECT(overlay), SHOWN_KEY);
    AdwToast *toast = adw_toast_new(markup);

    /* Its clock starts when it is added, and takes no notice of a later change. */
    adw_toast_set_timeout(toast, seconds);
    if (last)
        adw_toast_dismiss(last);
    g_object_set_data(G_OBJECT(overlay), SHOWN_KEY, toast);
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(forget_toast), overlay,
                            G_CONNECT_SWAPPED);
    adw_toast_overlay_add_toast(overlay, toast);
    return toast;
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
