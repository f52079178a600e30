#include "editor/autosave.h"

#include <glib/gi18n-lib.h>

struct _DjAutosave {
    GObject parent_instance;
    DjLevelFile *file;
    DjRecovery *recovery; /* The writer's, while there is one. */
    guint interval;       /* Milliseconds. */
    guint timer;
    bool writing;
    bool stale; /* The level has changed since its last copy was begun. */
    bool failing;
    bool discarded;
};

G_DEFINE_FINAL_TYPE(DjAutosave, dj_autosave, G_TYPE_OBJECT)

typedef struct {
    DjLevel *level;
    char *path, *stamp;
} Snapshot;

static void snapshot_free(void *data)
{
    Snapshot *snapshot = data;

    dj_level_free(snapshot->level);
    g_free(snapshot->path);
    g_free(snapshot->stamp);
    g_free(snapshot);
}

static void dj_autosave_finalize(GObject *object)
{
    DjAutosave *self = DJ_AUTOSAVE(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_object(&self->file);
    dj_recovery_free(self->recovery);
    G_OBJECT_CLASS(dj_autosave_parent_class)->finalize(object);
}

static void dj_autosave_class_init(DjAutosaveClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_autosave_finalize;
}

static void dj_autosave_init(DjAutosave *self)
{
}

static gboolean on_timer(void *data);

static void update(DjAutosave *self)
{
    if (self->writing)
        return;
    if (self->discarded || !dj_level_file_is_modified(self->file)) {
        g_clear_handle_id(&self->timer, g_source_remove);
        dj_recovery_erase(self->recovery);
    } else if (self->stale && !self->timer) {
        self->timer = g_timeout_add(self->interval, on_timer, self);
    }
}

static void write_snapshot(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    DjAutosave *self = source;
    const Snapshot *snapshot = data;
    GError *error = NULL;

    if (dj_recovery_write(self->recovery, snapshot->level, snapshot->path, snapshot->stamp, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_written(GObject *source, GAsyncResult *result, void *data)
{
    DjAutosave *self = DJ_AUTOSAVE(source);
    g_autoptr(GError) error = NULL;
    bool written = g_task_propagate_boolean(G_TASK(result), &error);

    if (!written && !self->failing && !self->discarded)
        dj_document_tell(dj_level_file_document(self->file),
                         _("Autosave failed, so save your work soon: %s"), error->message);
    self->failing = !written;
    self->writing = false;
    update(self);
    g_application_release(g_application_get_default());
}

static gboolean on_timer(void *data)
{
    DjAutosave *self = data;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_written, NULL);
    Snapshot *snapshot = g_new(Snapshot, 1);

    snapshot->level = dj_level_copy(dj_document_level(dj_level_file_document(self->file)));
    snapshot->path = g_strdup(dj_level_file_path(self->file));
    snapshot->stamp = g_strdup(dj_level_file_stamp(self->file));
    self->timer = 0;
    self->stale = false;
    self->writing = true;
    /* If the user quits meanwhile, the copy must still be erased afterwards. */
    g_application_hold(g_application_get_default());
    g_task_set_task_data(task, snapshot, snapshot_free);
    g_task_run_in_thread(task, write_snapshot);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(DjAutosave *self)
{
    self->stale = true;
    update(self);
}

DjAutosave *dj_autosave_new(DjLevelFile *file, DjRecovery *recovery, double interval)
{
    DjAutosave *self = g_object_new(DJ_TYPE_AUTOSAVE, NULL);

    self->file = g_object_ref(file);
    self->recovery = recovery ? recovery : dj_recovery_new();
    self->interval = (guint)(interval * 1000);
    g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    return self;
}

void dj_autosave_discard(DjAutosave *self)
{
    self->discarded = true;
    update(self);
}
