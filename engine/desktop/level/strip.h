/* Pictures and sounds without their metadata. Each function fails unless the file decodes, gives
 * the same bytes for the same input, and leaves its own result as it is. `name` is for messages. */
#pragma once

#include <dejeweled/level.h>

bool dj_is_jpeg(GBytes *file);
/* Those that suit a JPEG, a PNG or a GIF, the usual one first. NULL for any other file. */
const char *dj_picture_extensions(GBytes *file);
/* JPEG, PNG and GIF keep their pixels and their format; any other picture becomes a PNG. A JPEG
 * that is stored turned keeps one Exif tag, its orientation. */
GBytes *dj_strip_picture(GBytes *file, const char *name, GError **error);
/* Ogg Vorbis, Opus, MP3, FLAC and WAV keep their samples and their format. FLAC in Ogg becomes
 * plain FLAC. */
GBytes *dj_strip_sound(GBytes *file, const char *name, GError **error);

/* For dj_strip_sound(). Each copies the compressed audio, or gives NULL if it finds none. */
GBytes *dj_strip_ogg(GBytes *file);
GBytes *dj_strip_mp3(GBytes *file);
GBytes *dj_unwrap_flac(GBytes *file); /* From Ogg, with its tags. */

static inline bool dj_bytes_start_with(GBytes *bytes, const char *magic)
{
    return g_bytes_get_size(bytes) >= strlen(magic) &&
           memcmp(g_bytes_get_data(bytes, NULL), magic, strlen(magic)) == 0;
}
