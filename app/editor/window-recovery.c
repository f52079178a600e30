/* Offers the unsaved levels of a run that was cut short. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"

/* Takes `recovery`. One that cannot be read stays on disk, where the message says. */
static void recover(DjWindow *self, DjRecovery *recovery)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevelFile) file = dj_recovery_read(recovery, self->registry, &error);

    if (!file) {
        dj_show_message(GTK_WIDGET(self), _("Could Not Recover a Level"), error->message);
        dj_recovery_free(recovery);
        return;
    }
    const char *path = dj_level_file_path(file);
    DjTab *outdated = path ? dj_window_find_tab(self, path) : NULL;

    dj_window_add_tab(self, file, recovery);
    if (outdated && !dj_level_file_is_modified(dj_tab_file(outdated)))
        adw_tab_view_close_page(self->tabs,
                                adw_tab_view_get_page(self->tabs, GTK_WIDGET(outdated)));
}

static void on_answered(GtkWidget *window, const char *id)
{
    DjWindow *self = DJ_WINDOW(window);
    g_autoptr(GPtrArray) recoveries = g_steal_pointer(&self->recoveries);

    for (guint i = 0; g_str_equal(id, "discard") && i < recoveries->len; i++)
        dj_recovery_erase(recoveries->pdata[i]);
    while (g_str_equal(id, "recover") && recoveries->len > 0)
        recover(self, g_ptr_array_steal_index(recoveries, 0));
}

void dj_window_offer_recovery(DjWindow *self)
{
    static const DjAnswer answers[] = {
        {"later", N_("_Not Now")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {"recover", N_("_Recover"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };
    g_autoptr(GPtrArray) recoveries = dj_recovery_claim_all();

    if (recoveries->len == 0)
        return;
    g_autoptr(GString) body = g_string_new(
        ngettext("Dejeweled stopped before this level was saved:",
                 "Dejeweled stopped before these levels were saved:", recoveries->len));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < recoveries->len; i++) {
        g_autofree char *name = dj_recovery_file_name(recoveries->pdata[i]);
        g_string_append_printf(body, "\n%s", name ? name : _("Untitled"));
    }
    self->recoveries = g_steal_pointer(&recoveries);
    dj_ask(GTK_WIDGET(self), _("Recover Unsaved Changes?"), body->str, answers, on_answered);
}
