#include "common/soundtrack.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "common/worker.h"

/* Seconds. A stream reports its position only some ten times a second. */
#define MOST_DRIFT 0.25
#define SETTLING_MS 2000

struct DjSoundtrack {
    DjWorker *worker;
    GtkMediaStream *stream; /* NULL until a sound has loaded. */
    double due_volume;      /* At which to play it once it has loaded, or 0. */
    bool loops;
};

typedef struct {
    DjSoundReadFunc read;
    void *source;
    GDestroyNotify free_source;
    int descriptor; /* Of the sound's temporary file, or -1. */
    bool is_written;
} Loading;

void dj_soundtrack_steer(GtkMediaStream *stream, bool sounds, double seconds)
{
    if (!gtk_media_stream_is_prepared(stream) || gtk_media_stream_get_error(stream))
        return;

    double length = (double)gtk_media_stream_get_duration(stream) / G_USEC_PER_SEC;
    double drift = (double)gtk_media_stream_get_timestamp(stream) / G_USEC_PER_SEC - seconds;
    bool is_playing = gtk_media_stream_get_playing(stream);
    bool loops = gtk_media_stream_get_loop(stream) && length > 0;

    if (loops) {
        seconds = fmod(seconds, length);
        drift = remainder(drift, length);
    }
    /* A stream that ends a little early must not be started again for the last of it. */
    if (!sounds ||
        (!loops && length > 0 && seconds > length + (is_playing ? MOST_DRIFT : -MOST_DRIFT))) {
        gtk_media_stream_pause(stream);
        return;
    }
    gtk_media_stream_play(stream);
    if (!is_playing || (fabs(drift) > MOST_DRIFT && !gtk_media_stream_is_seeking(stream)))
        gtk_media_stream_seek(stream, (gint64)(seconds * G_USEC_PER_SEC));
}

static void loading_free(void *job)
{
    Loading *loading = job;

    loading->free_source(loading->source);
    if (loading->descriptor >= 0)
        close(loading->descriptor);
    g_free(loading);
}

/* The sound may lie inside a pack, and GTK's back ends play only files. The file is unlinked at
 * once, so that it is never left behind. */
static void write_file(void *job, DjTask *task)
{
    Loading *loading = job;
    g_autoptr(GBytes) bytes = loading->read(loading->source);
    g_autofree char *path = NULL;
    gssize size = bytes ? (gssize)g_bytes_get_size(bytes) : 0;

    if (size > 0)
        loading->descriptor = g_file_open_tmp("dejeweled-sound-XXXXXX", &path, NULL);
    loading->is_written = path && g_unlink(path) == 0 &&
                          write(loading->descriptor, g_bytes_get_data(bytes, NULL), size) == size;
}

static void close_descriptor(void *descriptor, GObject *stream)
{
    close(GPOINTER_TO_INT(descriptor));
}

static void on_written(void *job, void *owner)
{
    DjSoundtrack *self = owner;
    Loading *loading = job;

    if (!loading->is_written)
        return;
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", loading->descriptor);
    self->stream = gtk_media_file_new_for_filename(path);
    g_object_weak_ref(G_OBJECT(self->stream), close_descriptor,
                      GINT_TO_POINTER(loading->descriptor));
    loading->descriptor = -1;
    gtk_media_stream_set_loop(self->stream, self->loops);
    if (self->due_volume > 0)
        dj_soundtrack_play_once(self, self->due_volume);
}

DjSoundtrack *dj_soundtrack_new(void)
{
    static const DjWorkerFuncs loading = {
        .run = write_file, .done = on_written, .free_job = loading_free};
    DjSoundtrack *self = g_new0(DjSoundtrack, 1);

    self->worker = dj_worker_new(&loading, self);
    return self;
}

void dj_soundtrack_free(DjSoundtrack *self)
{
    dj_soundtrack_unload(self);
    dj_worker_free(self->worker);
    g_free(self);
}

/* GStreamer leaks a player, with its threads and its file, that is freed with messages under way.
 * So a stream is kept until it has opened and been still for a while. */
static gboolean wait_until_settled(void *stream)
{
    return !gtk_media_stream_is_prepared(stream) && !gtk_media_stream_get_error(stream);
}

void dj_soundtrack_unload(DjSoundtrack *self)
{
    dj_worker_cancel(self->worker);
    self->due_volume = 0;
    if (!self->stream)
        return;
    gtk_media_stream_pause(self->stream);
    g_timeout_add_full(G_PRIORITY_LOW, SETTLING_MS, wait_until_settled,
                       g_steal_pointer(&self->stream), g_object_unref);
}

void dj_soundtrack_load(DjSoundtrack *self, DjSoundReadFunc read, void *source,
                        GDestroyNotify free_source)
{
    Loading loading = {read, source, free_source, .descriptor = -1};

    dj_soundtrack_unload(self);
    dj_worker_push(self->worker, g_memdup2(&loading, sizeof loading));
}

typedef struct {
    DjLevel *level;
    char *name;
} Asset;

static GBytes *read_asset(void *data)
{
    const Asset *asset = data;

    return dj_level_read_asset(asset->level, asset->name, NULL);
}

static void asset_free(void *data)
{
    Asset *asset = data;

    dj_level_free(asset->level);
    g_free(asset->name);
    g_free(asset);
}

void dj_soundtrack_load_asset(DjSoundtrack *self, const DjLevel *level, const char *asset)
{
    Asset source = {dj_level_copy(level), g_strdup(asset)};

    dj_soundtrack_load(self, read_asset, g_memdup2(&source, sizeof source), asset_free);
}

void dj_soundtrack_follow(DjSoundtrack *self, bool sounds, double seconds)
{
    if (self->stream)
        dj_soundtrack_steer(self->stream, sounds, seconds);
}

void dj_soundtrack_set_loops(DjSoundtrack *self, bool loops)
{
    self->loops = loops;
    if (self->stream)
        gtk_media_stream_set_loop(self->stream, loops);
}

void dj_soundtrack_play_freely(DjSoundtrack *self, bool sounds)
{
    self->due_volume = sounds && !self->stream;
    if (self->stream && (self->loops || !gtk_media_stream_get_ended(self->stream)))
        gtk_media_stream_set_playing(self->stream, sounds);
}

bool dj_soundtrack_is_busy(const DjSoundtrack *self)
{
    return self->stream ? gtk_media_stream_get_playing(self->stream) : self->due_volume > 0;
}

void dj_soundtrack_play_once(DjSoundtrack *self, double volume)
{
    self->due_volume = self->stream ? 0 : volume;
    if (!self->stream || gtk_media_stream_get_error(self->stream))
        return;
    gtk_media_stream_set_volume(self->stream, volume);
    if (gtk_media_stream_get_playing(self->stream))
        gtk_media_stream_seek(self->stream, 0);
    gtk_media_stream_play(self->stream);
}

static void put_little_endian(GString *file, guint32 value, int n_bytes)
{
    for (int i = 0; i < n_bytes; i++)
        g_string_append_c(file, (char)(value >> 8 * i));
}

GBytes *dj_wave_encode(const float *samples, int count, int rate)
{
    enum { FORMAT_SIZE = 16, PCM = 1, CHANNELS = 1, SAMPLE_SIZE = 2, REST_OF_HEADER = 36 };
    GString *file = g_string_new("RIFF");

    put_little_endian(file, REST_OF_HEADER + SAMPLE_SIZE * count, 4);
    g_string_append(file, "WAVEfmt ");
    put_little_endian(file, FORMAT_SIZE, 4);
    put_little_endian(file, PCM, 2);
    put_little_endian(file, CHANNELS, 2);
    put_little_endian(file, rate, 4);
    put_little_endian(file, SAMPLE_SIZE * rate, 4);
    put_little_endian(file, SAMPLE_SIZE, 2);
    put_little_endian(file, 8 * SAMPLE_SIZE, 2);
    g_string_append(file, "data");
    put_little_endian(file, SAMPLE_SIZE * count, 4);
    for (int i = 0; i < count; i++)
        put_little_endian(file, (guint32)lroundf(CLAMP(samples[i], -1, 1) * G_MAXINT16),
                          SAMPLE_SIZE);
    return g_string_free_to_bytes(file);
}
