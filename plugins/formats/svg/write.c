/* One moment of a level, as vectors. */
#include "write.h"

#include <cairo-svg.h>
#include <string.h>

static cairo_t *open_page(const Picture *picture, cairo_write_func_t write, void *data)
{
    cairo_surface_t *page =
        cairo_svg_surface_create_for_stream(write, data, picture->width, picture->height);
    cairo_t *cr = cairo_create(page);

    cairo_svg_surface_set_document_unit(page, CAIRO_SVG_UNIT_PX);
    cairo_surface_destroy(page);
    return cr;
}

/* Cairo writes no title, so it goes in after the root's start tag. */
static GBytes *with_title(GBytes *svg, const char *title)
{
    GString *text = g_string_new_len(g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg));
    g_autofree char *element = g_markup_printf_escaped("\n<title>%s</title>", title);

    if (*title)
        g_string_insert(text, strchr(strstr(text->str, "<svg"), '>') + 1 - text->str, element);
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
