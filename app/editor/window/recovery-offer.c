#include "editor/window/recovery-offer.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"

struct DjRecoveryOffer {
    DjWorkspace *workspace;
    GPtrArray *recoveries; /* DjRecovery; NULL once the user has answered. */
};

/* Takes `recovery`. One that cannot be read stays on disk, where the message says. */
static void recover(DjRecoveryOffer *self, DjRecovery *recovery)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevelFile) file =
        dj_recovery_read(recovery, dj_workspace_registry(self->workspace), &error);

    if (!file) {
        dj_show_message(GTK_WIDGET(self->workspace), _("Could Not Recover a Level"),
                        error->message);
        dj_recovery_free(recovery);
        return;
    }
    const char *path = dj_level_file_path(file);
    DjTab *outdated = path ? dj_workspace_find_tab(self->workspace, path) : NULL;

    dj_workspace_add_tab(self->workspace, file, recovery);
    if (outdated && !dj_level_file_is_modified(dj_tab_file(outdated)))
        dj_workspace_close_tab(self->workspace, outdated);
}

static void on_answered(void *data, const char *id)
{
    DjRecoveryOffer *self = data;
    g_autoptr(GPtrArray) recoveries = g_steal_pointer(&self->recoveries);

    for (guint i = 0; g_str_equal(id, "discard") && i < recoveries->len; i++)
        dj_recovery_erase(recoveries->pdata[i]);
    while (g_str_equal(id, "recover") && recoveries->len > 0)
        recover(self, g_ptr_array_steal_index(recoveries, 0));
}

static void ask(DjRecoveryOffer *self)
{
    static const DjAnswer answers[] = {
        {"later", N_("_Not Now")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {"recover", N_("_Recover"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };
    const GPtrArray *recoveries = self->recoveries;
    g_autoptr(GString) body = g_string_new(
        ngettext("Dejeweled stopped before this level was saved:",
                 "Dejeweled stopped before these levels were saved:", recoveries->len));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < recoveries->len; i++) {
        g_autofree char *name = dj_recovery_file_name(recoveries->pdata[i]);
        g_string_append_printf(body, "\n%s", name ? name : _("Untitled"));
    }
    dj_ask_full(GTK_WIDGET(self->workspace), _("Recover Unsaved Changes?"), body->str, answers,
                on_answered, self);
}

DjRecoveryOffer *dj_recovery_offer_new(DjWorkspace *workspace)
{
    DjRecoveryOffer *self = g_new(DjRecoveryOffer, 1);

    *self = (DjRecoveryOffer){workspace, dj_recovery_claim_all()};
    if (self->recoveries->len > 0)
        ask(self);
    return self;
}

void dj_recovery_offer_free(DjRecoveryOffer *self)
{
    g_clear_pointer(&self->recoveries, g_ptr_array_unref);
    g_free(self);
}
