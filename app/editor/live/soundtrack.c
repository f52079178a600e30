#include "editor/live/soundtrack.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "editor/live/live-private.h"

/* Seconds. A stream reports its position only some ten times a second. */
#define MOST_DRIFT 0.25

typedef struct {
    DjRun *run;  /* The one whose level was last looked at. */
    char *asset; /* NULL for none. */
    GCancellable *loading;
    GtkMediaStream *stream; /* NULL until it has loaded. */
} Soundtrack;

typedef struct {
    DjLevel *level;
    char *asset;
    int descriptor;
} Copy;

void dj_soundtrack_steer(GtkMediaStream *stream, bool sounds, double seconds)
{
    if (!gtk_media_stream_is_prepared(stream) || gtk_media_stream_get_error(stream))
        return;

    double length = (double)gtk_media_stream_get_duration(stream) / G_USEC_PER_SEC;
    double drift = (double)gtk_media_stream_get_timestamp(stream) / G_USEC_PER_SEC - seconds;
    bool is_playing = gtk_media_stream_get_playing(stream);

    /* A stream that ends a little early must not be started again for the last of it. */
    if (!sounds || (length > 0 && seconds > length + (is_playing ? MOST_DRIFT : -MOST_DRIFT))) {
        gtk_media_stream_pause(stream);
        return;
    }
    gtk_media_stream_play(stream);
    if (!is_playing || (fabs(drift) > MOST_DRIFT && !gtk_media_stream_is_seeking(stream)))
        gtk_media_stream_seek(stream, (gint64)(seconds * G_USEC_PER_SEC));
}

static const char *find_asset(const DjLevel *level)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        for (int i = 0; i < dj_part_n_set(part); i++) {
            const DjProperty *property = dj_part_nth_set(part, i);
            if (property->kind == DJ_ASSET && (property->flags & DJ_SOUNDTRACK))
                return dj_part_text(part, property->name);
        }
    }
    return NULL;
}

static void copy_clear(void *data)
{
    Copy *copy = data;

    dj_level_free(copy->level);
    g_free(copy->asset);
    if (copy->descriptor >= 0)
        close(copy->descriptor);
}

static void copy_release(void *copy)
{
    g_atomic_rc_box_release_full(copy, copy_clear);
}

/* The asset may lie inside a pack, and GTK's back ends play only files. The copy loses its name at
 * once, so that it is never left behind. */
static void make_copy(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    Copy *copy = data;
    g_autoptr(GBytes) bytes = dj_level_read_asset(copy->level, copy->asset, NULL);
    g_autofree char *path = NULL;
    gssize size = bytes ? (gssize)g_bytes_get_size(bytes) : 0;

    if (size > 0)
        copy->descriptor = g_file_open_tmp("dejeweled-sound-XXXXXX", &path, NULL);
    g_task_return_boolean(task,
                          path && g_unlink(path) == 0 &&
                              write(copy->descriptor, g_bytes_get_data(bytes, NULL), size) == size);
}

/* A load is cancelled before its soundtrack goes, and then fails. */
static void on_copied(GObject *source, GAsyncResult *result, void *data)
{
    Soundtrack *self = data;
    Copy *copy = g_task_get_task_data(G_TASK(result));

    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", copy->descriptor);
    self->stream = gtk_media_file_new_for_filename(path);
    g_object_set_data_full(G_OBJECT(self->stream), "copy", g_atomic_rc_box_acquire(copy),
                           copy_release);
}

static void unload(Soundtrack *self)
{
    g_cancellable_cancel(self->loading);
    g_clear_object(&self->loading);
    if (self->stream)
        gtk_media_stream_pause(self->stream);
    g_clear_object(&self->stream);
    g_clear_pointer(&self->asset, g_free);
}

static void load(Soundtrack *self, const DjLevel *level)
{
    const char *asset = find_asset(level);

    if (g_strcmp0(asset, self->asset) == 0)
        return;
    unload(self);
    if (!asset)
        return;
    self->asset = g_strdup(asset);
    self->loading = g_cancellable_new();

    g_autoptr(GTask) task = g_task_new(NULL, self->loading, on_copied, self);
    Copy copy = {dj_level_copy(level), g_strdup(asset), -1};
    g_task_set_task_data(task, g_atomic_rc_box_dup(sizeof copy, &copy), copy_release);
    g_task_run_in_thread(task, make_copy);
}

/* A stream has only one speed, so slow motion and fast forward are silent. */
static void on_changed(DjLive *live, Soundtrack *self)
{
    bool sounds = live->is_playing && !live->is_suspended && live->speed * live->slowness == 1;

    if (self->run != live->run && !dj_document_is_editing(live->document)) {
        dj_set_run(&self->run, live->run);
        load(self, live->level);
    }
    if (self->stream)
        dj_soundtrack_steer(self->stream, sounds, live->clock * DJ_FRAME_TIME);
}

static void soundtrack_free(void *data, GClosure *closure)
{
    Soundtrack *self = data;

    unload(self);
    dj_set_run(&self->run, NULL);
    g_free(self);
}

void dj_soundtrack_attach(DjLive *live)
{
    g_signal_connect_data(live, "changed", G_CALLBACK(on_changed), g_new0(Soundtrack, 1),
                          soundtrack_free, 0);
}
