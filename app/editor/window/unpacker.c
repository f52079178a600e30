#include "editor/window/unpacker.h"

#include <glib/gi18n-lib.h>

#include "common/dialogs.h"
#include "common/paths.h"
#include "common/worker.h"

struct DjUnpacker {
    DjWorkspace *workspace;
    DjWorker *worker;
    DjUnpackedFunc unpacked;
    void *data;
    char *pack_to_edit; /* While the user is asked about it. */
};

typedef struct {
    const DjRegistry *registry;
    char *pack, *parent;
    char *project; /* The result, or NULL with `error`. */
    GError *error;
} Unpacking;

static void unpacking_free(void *data)
{
    Unpacking *unpacking = data;

    g_free(unpacking->pack);
    g_free(unpacking->parent);
    g_free(unpacking->project);
    g_clear_error(&unpacking->error);
    g_free(unpacking);
}

/* Named after the pack, with a number if that name is taken. */
static char *unused_folder(const Unpacking *unpacking)
{
    g_autofree char *stem = dj_path_display_stem(unpacking->pack);
    char *folder = g_build_filename(unpacking->parent, stem, NULL);

    for (int number = 2; g_file_test(folder, G_FILE_TEST_EXISTS); number++) {
        g_free(folder);
        folder = g_strdup_printf("%s/%s-%d", unpacking->parent, stem, number);
    }
    return folder;
}

static void unpack(void *job, DjTask *task)
{
    Unpacking *unpacking = job;
    g_autofree char *folder = unused_folder(unpacking);
    g_autoptr(DjPack) pack = dj_pack_load(unpacking->registry, unpacking->pack, &unpacking->error);

    if (pack)
        unpacking->project = dj_pack_unpack(pack, folder, &unpacking->error);
}

static void on_unpacked(void *job, void *owner)
{
    DjUnpacker *self = owner;
    const Unpacking *unpacking = job;

    if (unpacking->project)
        self->unpacked(self->data, unpacking->project);
    else
        dj_show_message(GTK_WIDGET(self->workspace), _("Could Not Unpack the Levels"),
                        unpacking->error->message);
    dj_workspace_count_loading(self->workspace, -1);
}

static void on_folder_chosen(void *data, const char *const *paths)
{
    DjUnpacker *self = data;
    g_autofree char *pack = g_steal_pointer(&self->pack_to_edit);

    if (!paths)
        return;
    Unpacking *unpacking = g_new(Unpacking, 1);

    *unpacking = (Unpacking){dj_workspace_registry(self->workspace), g_steal_pointer(&pack),
                             g_strdup(paths[0])};
    dj_workspace_count_loading(self->workspace, 1);
    dj_worker_push(self->worker, unpacking);
}

static void on_pack_answered(void *data, const char *id)
{
    DjUnpacker *self = data;
    g_autofree char *folder = g_path_get_dirname(self->pack_to_edit);
    DjFileRequest request = {
        .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
        .title = _("Choose Where to Put the Pack’s Folder"),
        .folder = folder,
    };

    if (g_str_equal(id, "edit")) {
        dj_choose_files_full(GTK_WIDGET(self->workspace), &request, on_folder_chosen, self);
        return;
    }
    if (g_str_equal(id, "play"))
        gtk_widget_activate_action(GTK_WIDGET(self->workspace), "app.play", "^ay",
                                   self->pack_to_edit);
    g_clear_pointer(&self->pack_to_edit, g_free);
}

void dj_unpacker_open(DjUnpacker *self, const char *path)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"play", N_("_Play")},
        {"edit", N_("_Edit a Copy…"), DJ_ANSWER_SUGGESTED},
        {NULL},
    };

    if (self->pack_to_edit) {
        dj_workspace_tell(self->workspace, _("Packs are opened one at a time."));
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(
        _("“%s” is an exported pack. To edit it, its levels are copied into a new folder."), name);
    self->pack_to_edit = g_strdup(path);
    dj_ask_full(GTK_WIDGET(self->workspace), _("Play or Edit?"), body, answers, on_pack_answered,
                self);
}

DjUnpacker *dj_unpacker_new(DjWorkspace *workspace, DjUnpackedFunc unpacked, void *data)
{
    static const DjWorkerFuncs unpacking = {
        .run = unpack, .done = on_unpacked, .free_job = unpacking_free};
    DjUnpacker *self = g_new(DjUnpacker, 1);

    *self = (DjUnpacker){workspace, dj_worker_new(&unpacking, self), unpacked, data};
    return self;
}

void dj_unpacker_free(DjUnpacker *self)
{
    dj_worker_join(self->worker);
    g_free(self->pack_to_edit);
    g_free(self);
}
