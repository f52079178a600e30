/* One moment of a level, as a page of vectors. */
#include <cairo-pdf.h>

#include "picture.h"

/* At 96 pixels to the inch, as in SVG. */
#define POINTS_PER_PIXEL 0.75

static const DjProperty options[] = {PICTURE_VECTOR_OPTIONS};

static cairo_t *open_page(const Picture *picture, cairo_write_func_t write, void *data)
{
    cairo_surface_t *page = cairo_pdf_surface_create_for_stream(
        write, data, picture->width * POINTS_PER_PIXEL, picture->height * POINTS_PER_PIXEL);
    cairo_t *cr = cairo_create(page);

    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_TITLE, dj_level_title(picture->level));
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATOR, "Dejeweled");
    /* Cairo would put the present time, and the same level must give the same bytes. */
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo_scale(cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
    cairo_surface_destroy(page);
    return cr;
}

static GBytes *write_pdf(DjJob *job, const DjPack *pack, GError **error)
{
    g_auto(Picture) picture = {0};

    if (!picture_init_still(&picture, job, pack, error))
        return NULL;
    return picture_to_vectors(&picture, open_page, error);
}

static const DjFormat pdf = {
    .name = "pdf",
    .label = N_("PDF page"),
    .extensions = "pdf",
    DJ_PROPERTIES(options),
    .write = write_pdf,
};

static const DjFormat *const formats[] = {&pdf, NULL};

DJ_PLUGIN(.label = N_("PDF pages"), .formats = formats);
