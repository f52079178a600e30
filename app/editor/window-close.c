/* Closing tabs and the window, without losing changes. */
#include "editor/window-private.h"

#include <glib/gi18n-lib.h>

#include "editor/dialogs.h"

static void continue_closing(DjWindow *self);

static void finish_closing_tab(DjTab *tab, bool confirmed)
{
    DjWindow *self = DJ_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));

    if (confirmed)
        dj_tab_discard(tab);
    else
        self->closing = false;
    adw_tab_view_close_page_finish(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(tab)),
                                   confirmed);
    if (self->closing)
        continue_closing(self);
}

static void on_tab_answered(GtkWidget *tab, const char *id)
{
    if (g_str_equal(id, "save"))
        dj_tab_save(DJ_TAB(tab), finish_closing_tab);
    else
        finish_closing_tab(DJ_TAB(tab), g_str_equal(id, "discard"));
}

static gboolean on_close_page(DjWindow *self, AdwTabPage *page)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {"save", N_("_Save"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };
    DjTab *tab = DJ_TAB(adw_tab_page_get_child(page));

    dj_side_panel_apply(self->side_panel);
    if (!dj_level_file_is_modified(dj_tab_file(tab))) {
        finish_closing_tab(tab, true);
        return GDK_EVENT_STOP;
    }
    g_autofree char *title = dj_level_file_title(dj_tab_file(tab));
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), title);
    dj_window_show_tab(self, tab);
    dj_ask(GTK_WIDGET(tab), _("Save Changes?"), body, answers, on_tab_answered);
    return GDK_EVENT_STOP;
}

static void destroy(DjWindow *self)
{
    DjTab *tab;

    dj_window_set_mode(self, DJ_MODE_LOADING); /* No tab is in front now. */
    for (int i = 0; (tab = dj_window_nth_tab(self, i)); i++)
        dj_tab_discard(tab);
    self->closed = true;
    gtk_window_destroy(GTK_WINDOW(self));
}

static void on_project_answered(GtkWidget *window, const char *id)
{
    DJ_WINDOW(window)->closing = false;
    if (g_str_equal(id, "discard"))
        destroy(DJ_WINDOW(window));
}

/* A project is written after each change, so it is unsaved only if that failed. */
static bool save_project(DjWindow *self)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {NULL},
    };
    DjProject *project = dj_window_project(self);
    g_autoptr(GError) error = NULL;

    if (!project || !dj_project_is_unsaved(project) || dj_project_write(project, NULL, &error))
        return true;
    dj_ask(GTK_WIDGET(self), _("Could Not Save the Project"), error->message, answers,
           on_project_answered);
    return false;
}

/* Asks about one unsaved tab at a time, and comes back here after each. */
static void continue_closing(DjWindow *self)
{
    DjTab *tab;

    for (int i = 0; (tab = dj_window_nth_tab(self, i)); i++) {
        if (dj_level_file_is_modified(dj_tab_file(tab))) {
            adw_tab_view_close_page(self->tabs, adw_tab_view_get_nth_page(self->tabs, i));
            return;
        }
    }
    if (save_project(self))
        destroy(self);
}

static gboolean on_close_request(DjWindow *self)
{
    if (self->closing)
        return GDK_EVENT_STOP;
    self->closing = true;
    dj_side_panel_apply(self->side_panel);
    continue_closing(self);
    return GDK_EVENT_STOP;
}

void dj_window_init_closing(DjWindow *self)
{
    g_signal_connect_swapped(self->tabs, "close-page", G_CALLBACK(on_close_page), self);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
