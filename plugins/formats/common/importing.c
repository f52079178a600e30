#include "importing.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

/* Characters. A name is repeated on every part of its shape or layer. */
#define LONGEST_NAME 120
#define MOST_UNZIPPED_MIB 64

static GBytes *unzip(GBytes *zipped, const char *path, GError **error)
{
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(zipped);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, G_CONVERTER(gzip));
    const gsize limit = (gsize)MOST_UNZIPPED_MIB << 20;
    g_autofree char *text = g_malloc(limit);
    gsize size;
    g_autoptr(GError) fault = NULL;

    if (!g_input_stream_read_all(stream, text, limit, &size, NULL, &fault))
        dj_fail_at(error, path, 0, _("the compressed data is damaged: %s"), fault->message);
    else if (size == limit)
        dj_fail_at(error, path, 0, _("it unpacks to more than %d MiB"), MOST_UNZIPPED_MIB);
    else
        return g_bytes_new(text, size);
    return NULL;
}

GBytes *import_read_file(const char *path, GError **error)
{
    g_autoptr(GBytes) stored = dj_read_file(path, error);
    if (!stored)
        return NULL;
    gsize size;
    const char *data = g_bytes_get_data(stored, &size);
    bool zipped = size >= 2 && memcmp(data, "\x1f\x8b", 2) == 0;
    return zipped ? unzip(stored, path, error) : g_steal_pointer(&stored);
}

bool import_needs_type(const DjLevel *level, const char *type_name, const char *path,
                       GError **error)
{
    if (dj_registry_find_type(dj_level_registry(level), type_name))
        return true;
    g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED,
                _("%s: importing this needs the “%s” plugin, which is not loaded"), path,
                type_name);
    return false;
}

bool import_check_room(const DjLevel *level, double n_parts, const char *path, int line,
                       GError **error)
{
    if (dj_level_n_parts(level) + n_parts <= DJ_MAX_PARTS)
        return true;
    return dj_fail_at(error, path, line, _("this would make more than %d parts"), DJ_MAX_PARTS);
}

double import_round(double metres)
{
    /* Adding zero turns -0 into 0. */
    return round(metres * 1e6) / 1e6 + 0.0;
}

DjVec import_round_point(DjVec metres)
{
    return dj_vec(import_round(metres.x), import_round(metres.y));
}

char *import_path_beside(const char *path, const char *named)
{
    g_autofree char *given = g_path_get_dirname(path);
    g_autofree char *relative = g_strdelimit(g_strdup(named), "\\", '/');
    char real[PATH_MAX];
    g_autofree char *folder = g_canonicalize_filename(realpath(given, real) ? real : given, NULL);

    return g_canonicalize_filename(relative, folder);
}

bool import_place_picture(DjPart *picture, const DjTransform *place, DjVec pixels)
{
    DjVec from = dj_transform_point(place, dj_vec(0, 0.5));
    DjVec to = dj_transform_point(place, dj_vec(1, 0.5));
    double stretch =
        (dj_vec_length(place->y_axis) / pixels.y) / (dj_vec_length(place->x_axis) / pixels.x);
    const DjProperty *range = dj_part_find_property(picture, "stretch");

    if (!(dj_vec_length(from) + dj_vec_length(to) <= 2 * IMPORT_FARTHEST))
        return false;
    dj_part_set_vector(picture, "from", import_round_point(from));
    dj_part_set_vector(picture, "to", import_round_point(to));
    dj_part_set_flag(picture, "mirrored", dj_transform_mirrors(place));
    dj_part_set_number(picture, "stretch",
                       fmin(fmax(round(stretch * 1e5) / 1e5, range->min), range->max));
    return true;
}

const char *import_add(DjLevel *level, DjPart *part)
{
    return dj_part_id(dj_level_get(level, dj_level_add(level, part)));
}

char *import_name(const char *text)
{
    const char *end = text;
    for (int i = 0; i < LONGEST_NAME && *end; i++)
        end = g_utf8_next_char(end);
    return g_strstrip(g_strdelimit(g_strndup(text, end - text), "\t\r\n", ' '));
}

void import_title(DjLevel *level, const char *title)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    if (!title || dj_level_n_parts(level) > 0 || dj_part_is_set(root, "title"))
        return;
    g_autofree char *name = import_name(title);
    DjPart *titled = dj_part_copy(root);
    dj_part_set_text(titled, "title", name);
    dj_level_put(level, DJ_SLOT_LEVEL, titled);
}
