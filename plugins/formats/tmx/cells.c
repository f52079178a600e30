#include "cells.h"

#include <glib/gi18n-lib.h>
#include <zstd.h>

#include "common/scan.h"

#define FARTHEST_CELL 1e9

/* Each decoder fills all of `gids`, or returns false. */

static bool is_gid(double number)
{
    return number >= 0 && number <= G_MAXUINT32 && number == floor(number);
}

static bool decode_elements(const XmlElement *holder, guint32 *gids, size_t count)
{
    size_t n_read = 0;

    xml_foreach(holder, tile) {
        double gid = 0;
        if (n_read == count || !tmx_get_number(tile, "gid", &gid, NULL) || !is_gid(gid))
            return false;
        gids[n_read++] = (guint32)gid;
    }
    return n_read == count;
}

static bool decode_csv(const char *text, guint32 *gids, size_t count)
{
    scan_spaces(&text);
    for (size_t i = 0; i < count; i++) {
        double gid;
        if (!scan_number(&text, &gid) || !is_gid(gid))
            return false;
        gids[i] = (guint32)gid;
        scan_separator(&text);
    }
    return !*text;
}

/* Neither library writes more than `size` bytes. */
static bool unpack(const char *method, const guchar *packed, size_t packed_size, void *out,
                   size_t size)
{
    if (g_str_equal(method, "zstd"))
        return ZSTD_decompress(out, size, packed, packed_size) == size;

    g_autoptr(GZlibDecompressor) zlib =
        g_zlib_decompressor_new(g_str_equal(method, "gzip") ? G_ZLIB_COMPRESSOR_FORMAT_GZIP
                                                            : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    gsize n_read, n_written;
    return packed_size > 0 &&
           g_converter_convert(G_CONVERTER(zlib), packed, packed_size, out, size,
                               G_CONVERTER_INPUT_AT_END, &n_read, &n_written,
                               NULL) == G_CONVERTER_FINISHED &&
           n_written == size;
}

static bool decode_base64(const char *text, const char *method, guint32 *gids, size_t count)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(text, &size);

    if (*method ? !unpack(method, bytes, size, gids, count * sizeof *gids)
                : size != count * sizeof *gids)
        return false;
    if (!*method)
        memcpy(gids, bytes, size);
    for (size_t i = 0; i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return true;
}

static bool decode(const XmlElement *data, const XmlElement *holder, guint32 *gids, size_t count,
                   GError **error)
{
    const char *encoding = xml_get(data, "encoding") ?: "";
    const char *method = xml_get(data, "compression") ?: "";

    if (!g_strv_contains(DJ_ON("", "csv", "base64"), encoding) ||
        !g_strv_contains(DJ_ON("", "zlib", "gzip", "zstd"), method))
        return xml_fail(error, data, _("the tiles are stored in an unknown way: “%.20s %.20s”"),
                        encoding, method);
    if (!*encoding                     ? decode_elements(holder, gids, count)
        : g_str_equal(encoding, "csv") ? decode_csv(xml_text(holder), gids, count)
                                       : decode_base64(xml_text(holder), method, gids, count))
        return true;
    return xml_fail(error, holder, _("the layer’s data is damaged, or does not hold %.0f tiles"),
                    (double)count);
}

/* `holder` has the tiles, and `frame` says where they lie. */
static bool read_block(const XmlElement *data, const XmlElement *holder, const XmlElement *frame,
                       GArray *cells, double *n_read, GError **error)
{
    DjVec at = {0}, size = {0};

    if ((holder == frame && !tmx_get_pair(frame, "x", "y", &at, error)) ||
        !tmx_get_pair(frame, "width", "height", &size, error))
        return false;
    if (size.x < 1 || size.y < 1)
        return true;
    *n_read += floor(size.x) * floor(size.y);
    if (*n_read > MOST_CELLS)
        return xml_fail(error, frame, _("the tile layers have more than %d cells"), MOST_CELLS);
    if (dj_vec_length(at) > FARTHEST_CELL)
        return xml_fail(error, frame, _("the object is too far from the origin"));

    size_t width = (size_t)size.x, count = width * (size_t)size.y;
    g_autofree guint32 *gids = g_new0(guint32, count);
    if (!decode(data, holder, gids, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        Cell cell = {(int)at.x + (int)(i % width), (int)at.y + (int)(i / width), gids[i]};
        if (cell.gid & GID_MASK)
            g_array_append_val(cells, cell);
    }
    return true;
}

static int compare_cells(const void *a, const void *b)
{
    const Cell *first = a, *second = b;

    return first->y != second->y ? (first->y > second->y) - (first->y < second->y)
                                 : (first->x > second->x) - (first->x < second->x);
}

/* Where chunks overlap, the last one stands. */
static void put_in_order(GArray *array)
{
    Cell *cells = (Cell *)array->data;
    guint kept = 0;

    g_array_sort(array, compare_cells);
    for (guint i = 0; i < array->len; i++)
        if (i + 1 == array->len || compare_cells(&cells[i], &cells[i + 1]) != 0)
            cells[kept++] = cells[i];
    g_array_set_size(array, kept);
}

GArray *cells_read(const XmlElement *layer, double *n_read, GError **error)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    const XmlElement *data = xml_child(layer, "data");
    bool is_infinite = g_strcmp0(xml_get(layer->file->root, "infinite"), "1") == 0;

    if (xml_is(xml_first(data), "chunk")) {
        xml_foreach(data, chunk)
            if (!read_block(data, chunk, chunk, cells, n_read, error))
                return NULL;
        put_in_order(cells);
    } else if (data && !is_infinite && !read_block(data, data, layer, cells, n_read, error)) {
        return NULL;
    }
    return g_steal_pointer(&cells);
}
