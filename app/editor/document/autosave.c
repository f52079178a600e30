#include "editor/document/autosave.h"

#include <glib/gi18n-lib.h>

#include "common/worker.h"

struct _DjAutosave {
    GObject parent_instance;
    DjLevelFile *file;
    DjRecovery *recovery; /* The worker's while it is busy. */
    DjWorker *worker;     /* NULL once the level is discarded. */
    guint interval;       /* Milliseconds. */
    guint timer;
    bool stale; /* The level has changed since its last copy was begun. */
    bool failing;
};

G_DEFINE_FINAL_TYPE(DjAutosave, dj_autosave, G_TYPE_OBJECT)

typedef struct {
    DjRecovery *recovery;
    DjLevel *level;
    DjPart *build; /* Or NULL. */
    char *path, *stamp;
    GError *error;
} Snapshot;

static void snapshot_free(void *data)
{
    Snapshot *snapshot = data;

    dj_level_free(snapshot->level);
    g_clear_pointer(&snapshot->build, dj_part_unref);
    g_free(snapshot->path);
    g_free(snapshot->stamp);
    g_clear_error(&snapshot->error);
    g_free(snapshot);
}

static void dj_autosave_finalize(GObject *object)
{
    DjAutosave *self = DJ_AUTOSAVE(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->worker, dj_worker_join);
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
    if (!self->worker || dj_worker_is_busy(self->worker))
        return;
    if (!dj_level_file_is_modified(self->file)) {
        g_clear_handle_id(&self->timer, g_source_remove);
        dj_recovery_erase(self->recovery);
    } else if (self->stale && !self->timer) {
        self->timer = g_timeout_add(self->interval, on_timer, self);
    }
}

static void write_snapshot(void *job, DjTask *task)
{
    Snapshot *snapshot = job;

    dj_recovery_write(snapshot->recovery, snapshot->level, snapshot->build, snapshot->path,
                      snapshot->stamp, &snapshot->error);
}

static void on_written(void *job, void *owner)
{
    DjAutosave *self = owner;
    const GError *error = ((Snapshot *)job)->error;

    if (error && !self->failing)
        dj_document_tell(dj_level_file_document(self->file),
                         _("Autosave failed, so save your work soon: %s"), error->message);
    self->failing = error != NULL;
    update(self);
}

static gboolean on_timer(void *data)
{
    DjAutosave *self = data;
    Snapshot *snapshot = g_new0(Snapshot, 1);
    DjDocument *document = dj_level_file_document(self->file);

    snapshot->recovery = self->recovery;
    snapshot->level = dj_level_copy(dj_document_level(document));
    /* A level that has a file of its own has its build kept under that file's name. */
    snapshot->build = dj_document_build(document) && !dj_level_file_path(self->file)
                          ? dj_part_ref(dj_document_build(document))
                          : NULL;
    snapshot->path = g_strdup(dj_level_file_path(self->file));
    snapshot->stamp = g_strdup(dj_level_file_stamp(self->file));
    self->timer = 0;
    self->stale = false;
    dj_worker_push(self->worker, snapshot);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(DjAutosave *self)
{
    self->stale = true;
    update(self);
}

DjAutosave *dj_autosave_new(DjLevelFile *file, DjRecovery *recovery, double interval)
{
    static const DjWorkerFuncs writing = {
        .run = write_snapshot, .done = on_written, .free_job = snapshot_free};
    DjAutosave *self = g_object_new(DJ_TYPE_AUTOSAVE, NULL);

    self->worker = dj_worker_new(&writing, self);
    self->file = g_object_ref(file);
    self->recovery = recovery ? recovery : dj_recovery_new();
    self->interval = (guint)(interval * 1000);
    g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(dj_level_file_document(file), "build-changed",
                            G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    return self;
}

void dj_autosave_discard(DjAutosave *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->worker, dj_worker_join);
    dj_recovery_erase(self->recovery);
}
