/* Saving a tab, with the questions that go before it. */
#include "editor/window/tab-private.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "common/settings.h"

static void finish(DjTab *self, bool saved)
{
    DjSavedFunc done = g_steal_pointer(&self->after_save);

    if (done)
        done(self, saved, self->after_save_data);
}

static void on_failure_answered(GtkWidget *tab, const char *id)
{
    if (g_str_equal(id, "save-as"))
        dj_tab_save_as(DJ_TAB(tab), DJ_TAB(tab)->after_save, DJ_TAB(tab)->after_save_data);
    else
        finish(DJ_TAB(tab), false);
}

static void write_to(DjTab *self, const char *path)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"save-as", N_("Save _Elsewhere…"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };
    g_autoptr(GError) error = NULL;

    if (dj_level_file_save(self->file, path, &error)) {
        dj_recent_add(self->settings, path);
        finish(self, true);
        return;
    }
    g_autofree char *body = g_strdup_printf(
        "%s\n\n%s", error->message, _("Nothing on disk was changed, and the level is still open."));
    dj_ask(GTK_WIDGET(self), _("Could Not Save the Level"), body, answers, on_failure_answered);
}

static void on_path_chosen(GtkWidget *tab, const char *const *paths)
{
    if (paths)
        write_to(DJ_TAB(tab), paths[0]);
    else
        finish(DJ_TAB(tab), false);
}

void dj_tab_save_as(DjTab *self, DjSavedFunc done, void *data)
{
    g_autofree char *folder = dj_tab_folder(self);
    g_autofree char *name = dj_level_file_stem(self->file);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_SAVE,
        .title = _("Save Level"),
        .folder = folder,
        .kind = _("Levels"),
        .name = name,
        .extensions = DJ_LEVEL_EXTENSION,
    };

    self->after_save = done;
    self->after_save_data = data;
    dj_tab_end_drag(self);
    dj_choose_files(GTK_WIDGET(self), &request, on_path_chosen);
}

static void on_overwrite_answered(GtkWidget *tab, const char *id)
{
    if (g_str_equal(id, "overwrite"))
        write_to(DJ_TAB(tab), dj_level_file_path(DJ_TAB(tab)->file));
    else
        on_failure_answered(tab, id);
}

void dj_tab_save(DjTab *self, DjSavedFunc done, void *data)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"overwrite", N_("_Overwrite"), DJ_ANSWER_DESTRUCTIVE},
        {"save-as", N_("Save _Elsewhere…")},
        {NULL},
    };
    const char *path = dj_level_file_path(self->file);

    if (!path) {
        dj_tab_save_as(self, done, data);
        return;
    }
    self->after_save = done;
    self->after_save_data = data;
    dj_tab_end_drag(self);
    dj_level_file_check_disk(self->file);
    if (dj_level_file_disk_state(self->file) == DJ_DISK_CHANGED)
        dj_ask(GTK_WIDGET(self), _("Overwrite the Changed File?"),
               _("Another program has changed the file since it was opened. Saving would lose "
                 "those changes."),
               answers, on_overwrite_answered);
    else
        write_to(self, path);
}
