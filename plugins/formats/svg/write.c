/* One moment of a level, as vectors. */
#include "write.h"

#include <cairo-svg.h>
#include <dejeweled/xml.h>
#include <string.h>

static cairo_t *open_page(const Picture *picture, cairo_write_func_t write, void *data)
{
    /* Cutters' programs disagree about the size of a pixel. */
    bool is_cut = picture->flags & DJ_RENDER_CUT;
    double unit = is_cut ? 1 / PICTURE_PIXELS_PER_MM : 1;
    cairo_surface_t *page = cairo_svg_surface_create_for_stream(write, data, picture->width * unit,
                                                                picture->height * unit);
    cairo_t *cr = cairo_create(page);

    cairo_svg_surface_set_document_unit(page, is_cut ? CAIRO_SVG_UNIT_MM : CAIRO_SVG_UNIT_PX);
    cairo_scale(cr, unit, unit);
    cairo_surface_destroy(page);
    return cr;
}

static gboolean renumber(const GMatchInfo *match, GString *text, void *numbers)
{
    g_autofree char *stem = g_match_info_fetch(match, 1);
    g_autofree char *old = g_match_info_fetch(match, 2);

    if (!g_hash_table_contains(numbers, old))
        g_hash_table_insert(numbers, g_strdup(old), GUINT_TO_POINTER(g_hash_table_size(numbers)));
    g_string_append_printf(text, "%s%u", stem, GPOINTER_TO_UINT(g_hash_table_lookup(numbers, old)));
    return FALSE;
}

/* Cairo numbers these ids by the surfaces that the whole program has made so far. */
static GString *with_repeatable_ids(GBytes *svg)
{
    g_autoptr(GRegex) ids =
        g_regex_new("((?:id=\"|#)(?:surface|image|source-))([0-9]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);
    g_autofree char *text =
        g_regex_replace_eval(ids, g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg), 0, 0,
                             renumber, numbers, NULL);

    return g_string_new(text);
}

/* Cairo writes no title, so it goes in after the root's start tag. */
static GBytes *with_title(GBytes *svg, const char *title)
{
    GString *text = with_repeatable_ids(svg);
    g_autoptr(GString) element = g_string_new("\n<title>");

    dj_xml_append_escaped(element, title);
    g_string_append(element, "</title>");

    if (*title)
        g_string_insert(text, strchr(strstr(text->str, "<svg"), '>') + 1 - text->str, element->str);
    return g_string_free_to_bytes(text);
}

GBytes *svg_write(DjJob *job, const DjPack *pack, GError **error)
{
    g_auto(Picture) picture = {0};

    if (!picture_init_still(&picture, job, pack, error))
        return NULL;
    g_autoptr(GBytes) svg = picture_to_vectors(&picture, open_page, error);
    return svg ? with_title(svg, dj_level_title(picture.level)) : NULL;
}
