#include "editor/window/closer.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"

struct DjCloser {
    DjWorkspace *workspace;
    bool closes_window; /* The window goes once its tabs are dealt with. */
};

static void continue_closing(DjCloser *self);

static void finish_closing_tab(DjTab *tab, bool confirmed, void *data)
{
    DjCloser *self = data;

    if (!confirmed)
        self->closes_window = false;
    dj_workspace_finish_closing(self->workspace, tab, confirmed);
    if (self->closes_window)
        continue_closing(self);
}

typedef struct {
    DjCloser *closer;
    DjTab *tab;
} Question;

static void on_tab_answered(void *data, const char *id)
{
    Question question = *(Question *)data;

    if (g_str_equal(id, "save"))
        dj_tab_save(question.tab, finish_closing_tab, question.closer);
    else
        finish_closing_tab(question.tab, g_str_equal(id, "discard"), question.closer);
}

static void on_close_requested(DjCloser *self, DjTab *tab)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {"save", N_("_Save"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };

    dj_workspace_apply_typing(self->workspace);
    if (!dj_level_file_is_modified(dj_tab_file(tab))) {
        finish_closing_tab(tab, true, self);
        return;
    }
    g_autofree char *title = dj_level_file_title(dj_tab_file(tab));
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), title);
    /* The tab holds the question, since several may be open at once. */
    Question *question = g_memdup2(&(Question){self, tab}, sizeof *question);

    g_object_set_data_full(G_OBJECT(tab), "dj-close-question", question, g_free);
    dj_workspace_show_tab(self->workspace, tab);
    dj_ask_full(GTK_WIDGET(tab), _("Save Changes?"), body, answers, on_tab_answered, question);
}

/* This frees the closer. */
static void destroy_window(DjCloser *self)
{
    dj_workspace_shut_down(self->workspace);
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self->workspace))));
}

static void on_project_answered(void *data, const char *id)
{
    DjCloser *self = data;

    self->closes_window = false;
    if (g_str_equal(id, "discard"))
        destroy_window(self);
}

/* A project is written after each change, so it is unsaved only if that failed. */
static bool save_project(DjCloser *self)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"discard", N_("_Discard"), DJ_ANSWER_DESTRUCTIVE},
        {NULL},
    };
    DjProject *project = dj_workspace_project(self->workspace);
    g_autoptr(GError) error = NULL;

    if (!project || !dj_project_is_unsaved(project) || dj_project_write(project, NULL, &error))
        return true;
    dj_ask_full(GTK_WIDGET(self->workspace), _("Could Not Save the Project"), error->message,
                answers, on_project_answered, self);
    return false;
}

/* Asks about one unsaved tab at a time, and comes back here after each. */
static void continue_closing(DjCloser *self)
{
    DjTab *tab;

    for (int i = 0; (tab = dj_workspace_nth_tab(self->workspace, i)); i++) {
        if (dj_level_file_is_modified(dj_tab_file(tab))) {
            dj_workspace_close_tab(self->workspace, tab);
            return;
        }
    }
    if (save_project(self))
        destroy_window(self);
}

void dj_closer_close_window(DjCloser *self)
{
    if (self->closes_window)
        return;
    self->closes_window = true;
    dj_workspace_apply_typing(self->workspace);
    continue_closing(self);
}

DjCloser *dj_closer_new(DjWorkspace *workspace)
{
    DjCloser *self = g_new0(DjCloser, 1);

    self->workspace = workspace;
    g_signal_connect_swapped(workspace, "close-requested", G_CALLBACK(on_close_requested), self);
    return self;
}

void dj_closer_free(DjCloser *self)
{
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    g_free(self);
}
