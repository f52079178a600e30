#include "player/pack-loader.h"

#include "level/pack-private.h"
#include "player/signature.h"

#define WHOLE 10000
/* The pen never goes faster than this, or a small pack's signature would be a flicker. */
#define LEAST_SECONDS 0.45

typedef struct {
    GApplication *application;
    const DjRegistry *registry;
    char *path;
    DjPackLoadedFunc loaded;
    void *data;
    int progress; /* Atomic, out of WHOLE. */
    gint64 started;
    bool is_done;
    DjPack *pack;
    GError *error;
} Loader;

static void loader_free(void *data)
{
    Loader *self = data;

    g_clear_pointer(&self->pack, dj_pack_free);
    g_clear_error(&self->error);
    g_free(self->path);
    g_free(self);
}

static void on_progress(double fraction, void *self)
{
    g_atomic_int_set(&((Loader *)self)->progress, (int)(fraction * WHOLE));
}

static void load(GTask *task, void *signature, void *data, GCancellable *cancellable)
{
    Loader *self = data;

    self->pack = dj_pack_load_full(self->registry, self->path, on_progress, self, &self->error);
    g_task_return_boolean(task, TRUE);
}

static void on_done(GObject *unused, GAsyncResult *result, void *signature)
{
    Loader *self = g_task_get_task_data(G_TASK(result));
    GApplication *application = self->application;

    self->is_done = true;
    g_object_unref(signature);
    g_application_release(application);
}

static gboolean on_tick(GtkWidget *signature, GdkFrameClock *clock, void *data)
{
    Loader *self = data;
    gint64 now = gdk_frame_clock_get_frame_time(clock);

    if (!self->started)
        self->started = now;

    double allowed = (double)(now - self->started) / G_USEC_PER_SEC / LEAST_SECONDS;
    double done = self->is_done ? 1 : g_atomic_int_get(&self->progress) / (double)WHOLE;
    dj_signature_set_fraction(signature, MIN(done, allowed));
    if (!self->is_done || (self->pack && allowed < 1))
        return G_SOURCE_CONTINUE;
    self->loaded(g_steal_pointer(&self->pack), self->error, self->data);
    return G_SOURCE_REMOVE;
}

GtkWidget *dj_pack_loader_new(GApplication *application, const DjRegistry *registry,
                              const char *path, DjPackLoadedFunc loaded, void *data)
{
    GtkWidget *signature = dj_signature_new();
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, g_object_ref(signature));
    Loader *self = g_new(Loader, 1);

    *self = (Loader){application, registry, g_strdup(path), loaded, data};
    g_object_set_data_full(G_OBJECT(signature), "dj-loader", self, loader_free);
    gtk_widget_add_tick_callback(signature, on_tick, self, NULL);
    /* The application owns the registry, which the thread needs even if the window closes. */
    g_application_hold(application);
    g_task_set_task_data(task, self, NULL);
    g_task_run_in_thread(task, load);
    return signature;
}
