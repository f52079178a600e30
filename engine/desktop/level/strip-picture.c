/* Each format keeps only what is known to be needed, so metadata of any kind is left behind. */
#include "level/strip.h"

#include <glib/gi18n-lib.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include "base/text.h"
#include "level/pictures.h"

typedef struct {
    struct jpeg_error_mgr errors; /* First, so that the handler can find the rest. */
    jmp_buf escape;
    struct jpeg_decompress_struct in;
    struct jpeg_compress_struct out;
} Transcoder;

static void on_jpeg_error(j_common_ptr jpeg)
{
    longjmp(((Transcoder *)jpeg->err)->escape, 1);
}

static void ignore_jpeg_message(j_common_ptr jpeg)
{
}

static void write_orientation(j_compress_ptr jpeg, int orientation)
{
    /* A big-endian TIFF header, then a directory of one entry: tag 0x0112, of one SHORT. */
    JOCTET exif[] = "Exif\0\0"
                    "MM\0*\0\0\0\x08"
                    "\0\x01"
                    "\x01\x12\0\x03\0\0\0\x01\0?\0\0"
                    "\0\0\0\0";

    *(JOCTET *)memchr(exif, '?', sizeof exif) = (JOCTET)orientation;
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif, sizeof exif - 1);
}

/* Copies the DCT coefficients, so no pixel changes. */
static bool transcode(Transcoder *self, GBytes *file, int orientation, FILE *stream)
{
    if (setjmp(self->escape))
        return false;
    jpeg_create_decompress(&self->in);
    jpeg_create_compress(&self->out);
    jpeg_mem_src(&self->in, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    jpeg_read_header(&self->in, TRUE);

    jvirt_barray_ptr *coefficients = jpeg_read_coefficients(&self->in);
    jpeg_copy_critical_parameters(&self->in, &self->out);
    self->out.optimize_coding = TRUE;
    if (self->in.progressive_mode)
        jpeg_simple_progression(&self->out);
    jpeg_stdio_dest(&self->out, stream);
    jpeg_write_coefficients(&self->out, coefficients);
    if (orientation != 1)
        write_orientation(&self->out, orientation);
    jpeg_finish_compress(&self->out);
    return true;
}

static GBytes *strip_jpeg(GBytes *file, int orientation)
{
    Transcoder transcoder = {0};
    char *data = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);

    if (!stream)
        return NULL;
    transcoder.in.err = transcoder.out.err = jpeg_std_error(&transcoder.errors);
    transcoder.errors.error_exit = on_jpeg_error;
    transcoder.errors.output_message = ignore_jpeg_message;
    bool is_whole = transcode(&transcoder, file, orientation, stream);
    jpeg_destroy_compress(&transcoder.out);
    jpeg_destroy_decompress(&transcoder.in);
    is_whole = fclose(stream) == 0 && is_whole;

    g_autoptr(GBytes) stripped = g_bytes_new_take(data, size);
    return is_whole ? g_steal_pointer(&stripped) : NULL;
}

/* After the signature, each chunk is a big-endian length, a type, the data and a checksum. */
static GBytes *strip_png(GBytes *file)
{
    enum { SIGNATURE = 8, OVERHEAD = 12 };
    size_t size;
    const char *data = g_bytes_get_data(file, &size);
    g_autoptr(GString) kept = g_string_new_len(data, SIGNATURE);

    for (size_t at = SIGNATURE, length; at + OVERHEAD <= size; at += length) {
        guint32 stored;
        char type[5] = {0};

        memcpy(&stored, data + at, 4);
        memcpy(type, data + at + 4, 4);
        length = (size_t)GUINT32_FROM_BE(stored) + OVERHEAD;
        if (length > size - at)
            break;
        if (dj_words_contain("IHDR PLTE tRNS IDAT acTL fcTL fdAT IEND", type))
            g_string_append_len(kept, data + at, (gssize)length);
        if (g_str_equal(type, "IEND"))
            return g_string_free_to_bytes(g_steal_pointer(&kept));
    }
    return NULL;
}

static size_t gif_palette_size(guint8 flags)
{
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

/* After the header come images and extensions, each ending in a run of counted sub-blocks. Of the
 * extensions, only frame timing and looping are kept. */
static GBytes *strip_gif(GBytes *file)
{
    enum { HEADER = 13, DESCRIPTOR = 10, IMAGE = ',', EXTENSION = '!', TIMING = 0xf9 };
    static const char looping[] = "!\xff\x0bNETSCAPE2.0\x03";
    size_t size;
    const guint8 *data = g_bytes_get_data(file, &size);
    size_t at = size > HEADER ? HEADER + gif_palette_size(data[10]) : size;
    g_autoptr(GString) kept = g_string_new_len((const char *)data, (gssize)MIN(at, size));

    while (at + 2 < size && (data[at] == EXTENSION || data[at] == IMAGE)) {
        size_t start = at;
        bool is_image = data[at] == IMAGE;

        if (is_image && at + DESCRIPTOR > size)
            return NULL;
        at += is_image ? DESCRIPTOR + gif_palette_size(data[at + DESCRIPTOR - 1]) + 1 : 2;
        while (at < size && data[at])
            at += data[at] + 1;
        if (++at > size)
            return NULL;
        if (is_image || data[start + 1] == TIMING ||
            (at - start > strlen(looping) && !memcmp(data + start, looping, strlen(looping))))
            g_string_append_len(kept, (const char *)data + start, (gssize)(at - start));
    }
    g_string_append_c(kept, ';');
    return g_string_free_to_bytes(g_steal_pointer(&kept));
}

static GBytes *to_png(GBytes *file)
{
    g_autoptr(GdkPixbuf) upright = dj_picture_decode_whole(file);
    char *data;
    size_t size;

    if (!upright || !gdk_pixbuf_save_to_buffer(upright, &data, &size, "png", NULL, NULL))
        return NULL;
    g_autoptr(GBytes) png = g_bytes_new_take(data, size);
    return strip_png(png);
}

bool dj_is_jpeg(GBytes *file)
{
    return dj_bytes_start_with(file, "\xff\xd8\xff");
}

static bool is_png(GBytes *file)
{
    return dj_bytes_start_with(file, "\x89PNG\r\n\x1a\n");
}

static bool is_gif(GBytes *file)
{
    return dj_bytes_start_with(file, "GIF8");
}

const char *dj_picture_extensions(GBytes *file)
{
    return dj_is_jpeg(file) ? "jpg jpeg jpe jfif"
           : is_png(file)   ? "png"
           : is_gif(file)   ? "gif"
                            : NULL;
}

GBytes *dj_strip_picture(GBytes *file, const char *name, GError **error)
{
    int orientation;
    GBytes *stripped = NULL;

    if (!dj_picture_check(file, name, &orientation, error))
        return NULL;
    if (dj_is_jpeg(file))
        stripped = strip_jpeg(file, orientation);
    else if (orientation == 1 && is_png(file))
        stripped = strip_png(file);
    else if (is_gif(file))
        stripped = strip_gif(file);
    if (!stripped)
        stripped = to_png(file);
    if (!stripped)
        dj_fail_at(error, name, 0, _("the picture is damaged or cut short"));
    return stripped;
}
