/* Moves the window, and all that is open in it, to the types of a new registry. */
#include <glib/gi18n-lib.h>

#include "editor/window/window-private.h"
#include "level/retype.h"

const DjPartType *dj_window_find_misfit(DjWindow *self, const DjRegistry *registry, GError **error)
{
    const DjPartType *misfit = NULL;
    DjTab *tab;

    for (int i = 0; !misfit && (tab = dj_workspace_nth_tab(self->workspace, i)); i++)
        misfit = dj_level_find_misfit(dj_document_level(dj_tab_document(tab)), registry, error);
    return misfit;
}

void dj_window_set_registry(DjWindow *self, const DjRegistry *registry)
{
    dj_workspace_set_registry(self->workspace, registry);
}

void dj_window_tell_of_plugin(DjWindow *self, const char *news, bool is_bad)
{
    AdwToast *toast = dj_workspace_tell_for(self->workspace, news, is_bad ? 0 : 2);

    if (!is_bad)
        return;
    adw_toast_set_button_label(toast, _("_Details"));
    adw_toast_set_action_name(toast, "win.plugins");
}
