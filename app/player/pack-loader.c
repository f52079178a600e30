#include "player/pack-loader.h"

#include "common/worker.h"
#include "level/identity.h"
#include "level/pack-private.h"
#include "player/signature.h"

/* The pen never goes faster than this, or a small pack's signature would be a flicker. */
#define LEAST_SECONDS 0.45

typedef struct {
    DjWorker *worker;
    const DjRegistry *registry;
    char *path;
    DjPackLoadedFunc loaded;
    void *data;
    double progress;
    gint64 started;
    DjPack *pack;
    GError *error;
} Loader;

static void loader_free(void *data)
{
    Loader *self = data;

    dj_worker_join(self->worker);
    g_clear_pointer(&self->pack, dj_pack_free);
    g_clear_error(&self->error);
    g_free(self->path);
    g_free(self);
}

static void on_progress(double fraction, void *self)
{
    ((Loader *)self)->progress = fraction;
}

static void load(void *data, DjTask *task)
{
    Loader *self = data;

    self->pack =
        dj_pack_load_full(self->registry, self->path, dj_task_progress, task, &self->error);
    if (self->pack)
        dj_pack_resolve_identities(self->pack, self->path);
}

static gboolean on_tick(GtkWidget *signature, GdkFrameClock *clock, void *data)
{
    Loader *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);

    if (!self->started)
        self->started = now;

    double allowed = (double)(now - self->started) / G_USEC_PER_SEC / LEAST_SECONDS;
    bool is_done = !dj_worker_is_busy(self->worker);
    double done = is_done ? 1 : self->progress;
    dj_signature_set_fraction(signature, MIN(done, allowed));
    if (!is_done || (self->pack && allowed < 1))
        return G_SOURCE_CONTINUE;
    self->loaded(g_steal_pointer(&self->pack), self->error, self->data);
    return G_SOURCE_REMOVE;
}

GtkWidget *dj_pack_loader_new(const DjRegistry *registry, const char *path, DjPackLoadedFunc loaded,
                              void *data)
{
    static const DjWorkerFuncs loading = {.run = load, .progress = on_progress};
    GtkWidget *signature = dj_signature_new();
    Loader *self = g_new(Loader, 1);

    *self = (Loader){dj_worker_new(&loading, self), registry, g_strdup(path), loaded, data};
    g_object_set_data_full(G_OBJECT(signature), "dj-loader", self, loader_free);
    gtk_widget_add_tick_callback(signature, on_tick, self, NULL);
    dj_worker_push(self->worker, self);
    return signature;
}
