/* How a stream is made to follow the run. */
#include "common/soundtrack.h"
#include "support.h"

#define LENGTH 10 /* Seconds. */

G_DECLARE_FINAL_TYPE(TestTape, test_tape, TEST, TAPE, GtkMediaStream)

/* It moves only when it is told to. */
struct _TestTape {
    GtkMediaStream parent_instance;
    int n_seeks;
};

G_DEFINE_FINAL_TYPE(TestTape, test_tape, GTK_TYPE_MEDIA_STREAM)

static gboolean tape_play(GtkMediaStream *stream)
{
    return TRUE;
}

static void tape_pause(GtkMediaStream *stream)
{
}

static void tape_seek(GtkMediaStream *stream, gint64 timestamp)
{
    TEST_TAPE(stream)->n_seeks++;
    gtk_media_stream_seek_success(stream);
    gtk_media_stream_update(stream, timestamp);
}

static void test_tape_class_init(TestTapeClass *klass)
{
    GTK_MEDIA_STREAM_CLASS(klass)->play = tape_play;
    GTK_MEDIA_STREAM_CLASS(klass)->pause = tape_pause;
    GTK_MEDIA_STREAM_CLASS(klass)->seek = tape_seek;
}

static void test_tape_init(TestTape *self)
{
    gtk_media_stream_stream_prepared(GTK_MEDIA_STREAM(self), TRUE, FALSE, TRUE,
                                     (gint64)LENGTH * G_USEC_PER_SEC);
}

static void test_follows(void)
{
    g_autoptr(TestTape) tape = g_object_new(test_tape_get_type(), NULL);
    GtkMediaStream *stream = GTK_MEDIA_STREAM(tape);

    dj_soundtrack_steer(stream, true, 2);
    g_assert_true(gtk_media_stream_get_playing(stream));
    g_assert_cmpint(gtk_media_stream_get_timestamp(stream), ==, 2000000);
    dj_soundtrack_steer(stream, true, 2.1);
    g_assert_cmpint(tape->n_seeks, ==, 1);
    dj_soundtrack_steer(stream, true, 0.5);
    g_assert_cmpint(gtk_media_stream_get_timestamp(stream), ==, 500000);
    dj_soundtrack_steer(stream, false, 0.5);
    g_assert_false(gtk_media_stream_get_playing(stream));
}

static void test_ends_once(void)
{
    g_autoptr(TestTape) tape = g_object_new(test_tape_get_type(), NULL);
    GtkMediaStream *stream = GTK_MEDIA_STREAM(tape);

    dj_soundtrack_steer(stream, true, LENGTH - 1);
    gtk_media_stream_stream_ended(stream);
    dj_soundtrack_steer(stream, true, LENGTH - 0.1);
    g_assert_false(gtk_media_stream_get_playing(stream));
    dj_soundtrack_steer(stream, true, 1);
    g_assert_true(gtk_media_stream_get_playing(stream));
    g_assert_cmpint(gtk_media_stream_get_timestamp(stream), ==, 1000000);
}

/* As Python's wave module writes the same samples. */
static void test_wave(void)
{
    static const char expected[] = "RIFF*\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x80\x3e\0\0"
                                   "\2\0\x10\0data\6\0\0\0\0\0\xff\x7f\1\x80";
    g_autoptr(GBytes) file = dj_wave_encode((const float[]){0, 2, -1}, 3, 8000);

    g_assert_cmpmem(g_bytes_get_data(file, NULL), g_bytes_get_size(file), expected,
                    sizeof expected - 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/soundtrack/follows", test_follows);
    g_test_add_func("/soundtrack/ends-once", test_ends_once);
    g_test_add_func("/soundtrack/wave", test_wave);
    return g_test_run();
}
