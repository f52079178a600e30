/* libsndfile decodes every sound, to show that it is one. FLAC and WAV are also written anew from
 * their samples; the lossy formats are copied, in strip-stream.c. */
#include "level/strip.h"

#include <glib/gi18n-lib.h>
#include <sndfile.h>

#include "base/private.h"

#define BLOCK_SAMPLES 16384
/* Over all channels: three hours of stereo. Compressed silence could otherwise decode for days. */
#define MOST_SAMPLES 1000000000

typedef struct {
    const guint8 *data;
    sf_count_t size, at;
    GByteArray *written; /* NULL for a file that is read. */
} Memory;

static sf_count_t memory_size(void *data)
{
    return ((Memory *)data)->size;
}

static sf_count_t memory_tell(void *data)
{
    return ((Memory *)data)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *data)
{
    Memory *memory = data;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? memory->at : memory->size;

    if (offset < -from || offset > G_MAXINT64 - from)
        return -1;
    return memory->at = from + offset;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *data)
{
    Memory *memory = data;

    count = MIN(count, memory->size - memory->at);
    if (count <= 0)
        return 0;
    memcpy(to, memory->data + memory->at, count);
    memory->at += count;
    return count;
}

static sf_count_t memory_write(const void *from, sf_count_t count, void *data)
{
    Memory *memory = data;

    if (memory->at + count > DJ_MAX_UNPACKED_SIZE)
        return 0;
    memory->size = MAX(memory->size, memory->at + count);
    memory->data = g_byte_array_set_size(memory->written, memory->size)->data;
    memcpy(memory->written->data + memory->at, from, count);
    memory->at += count;
    return count;
}

static SNDFILE *open_sound(Memory *memory, SF_INFO *info)
{
    SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, memory_write, memory_tell};
    SNDFILE *sound = sf_open_virtual(&io, memory->written ? SFM_WRITE : SFM_READ, info, memory);

    /* Samples pass as they are stored, unscaled. A PEAK chunk would hold the time of day. */
    if (sound) {
        sf_command(sound, SFC_SET_NORM_DOUBLE, NULL, SF_FALSE);
        sf_command(sound, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    }
    return sound;
}

static Memory memory_of(GBytes *file)
{
    return (Memory){g_bytes_get_data(file, NULL), (sf_count_t)g_bytes_get_size(file)};
}

/* Decodes all of `in`, into `out` unless that is NULL. Returns the number of samples, which is past
 * the limit if it stopped there, or 0 on failure. */
static sf_count_t pour(SNDFILE *in, SNDFILE *out, int channels)
{
    g_autofree double *block = g_new(double, BLOCK_SAMPLES);
    sf_count_t total = 0, count;

    while (total <= MOST_SAMPLES &&
           (count = sf_read_double(in, block, BLOCK_SAMPLES - BLOCK_SAMPLES % channels)) > 0) {
        if (out && sf_write_double(out, block, count) != count)
            return 0;
        total += count;
    }
    return total;
}

/* Encoding ADPCM and the like a second time would lose quality, so those become 16-bit PCM. */
static int lossless_format(int format)
{
    switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_PCM_16:
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
        return format;
    default:
        return SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    }
}

/* Decodes `file`, and writes its samples anew to `written` unless that is NULL. */
static sf_count_t decode(GBytes *file, GByteArray *written)
{
    Memory source = memory_of(file), target = {.written = written};
    SF_INFO info = {0};
    SNDFILE *in = open_sound(&source, &info);

    if (!in)
        return 0;
    info.format = lossless_format(info.format);
    SNDFILE *out = written ? open_sound(&target, &info) : NULL;
    sf_count_t count = out || !written ? pour(in, out, info.channels) : 0;
    if (out && sf_close(out) != 0)
        count = 0;
    sf_close(in);
    return count;
}

/* One of SF_FORMAT_TYPEMASK, or 0. */
static int container_of(GBytes *file)
{
    Memory memory = memory_of(file);
    SF_INFO info = {0};

    if (dj_bytes_start_with(file, "OggS"))
        return SF_FORMAT_OGG;

    SNDFILE *sound = open_sound(&memory, &info);
    /* libsndfile does not look past the padding that often follows a tag. */
    if (!sound)
        return dj_bytes_start_with(file, "ID3") ? SF_FORMAT_MPEG : 0;
    sf_close(sound);
    return (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III
               ? SF_FORMAT_MPEG
               : info.format & SF_FORMAT_TYPEMASK;
}

GBytes *dj_strip_sound(GBytes *file, const char *name, GError **error)
{
    g_autoptr(GBytes) flac = dj_bytes_start_with(file, "OggS") ? dj_unwrap_flac(file) : NULL;
    int container = flac ? SF_FORMAT_FLAC : container_of(file);
    g_autoptr(GBytes) stripped = NULL;
    sf_count_t count = 0;

    if (container == SF_FORMAT_OGG || container == SF_FORMAT_MPEG) {
        stripped = container == SF_FORMAT_OGG ? dj_strip_ogg(file) : dj_strip_mp3(file);
        count = stripped ? decode(stripped, NULL) : 0;
    } else if (container == SF_FORMAT_FLAC || container == SF_FORMAT_WAV ||
               container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64) {
        GByteArray *written = g_byte_array_new();
        count = decode(flac ? flac : file, written);
        stripped = g_byte_array_free_to_bytes(written);
    }
    if (count > MOST_SAMPLES)
        dj_fail_at(error, name, 0, _("the sound has more than %d million samples"),
                   MOST_SAMPLES / 1000000);
    else if (count == 0)
        dj_fail_at(
            error, name, 0,
            _("this is not a sound that can be read; use Ogg Vorbis, Opus, FLAC, WAV or MP3"));
    else
        return g_steal_pointer(&stripped);
    return NULL;
}
