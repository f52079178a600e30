#include "common/marks.h"

#include <glib/gi18n-lib.h>
#include <pango/pangocairo.h>

DjBox dj_box_in_pixels(const DjCamera *camera, DjBox box)
{
    return dj_box(dj_camera_to_pixels(camera, box.min), dj_camera_to_pixels(camera, box.max));
}

static void stroke(cairo_t *cr, DjColor color, double width, bool dashed)
{
    static const double dashes[] = {5, 4};

    dj_set_color(cr, color);
    cairo_set_line_width(cr, width);
    cairo_set_dash(cr, dashes, dashed ? DJ_COUNT(dashes) : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* The middle of the nearest pixel, within the range that Cairo's fixed point can hold. */
static double crisp(double coordinate)
{
    return floor(CLAMP(coordinate, -100, 20000)) + 0.5;
}

void dj_mark_line(cairo_t *cr, DjVec a, DjVec b, DjColor color, bool dashed)
{
    cairo_move_to(cr, a.x, a.y);
    cairo_line_to(cr, b.x, b.y);
    stroke(cr, color, 1.25, dashed);
}

void dj_mark_box(cairo_t *cr, DjBox box, DjColor stroke_color, DjColor fill, bool dashed)
{
    double left = crisp(box.min.x), top = crisp(box.min.y);

    cairo_rectangle(cr, left, top, crisp(box.max.x) - left, crisp(box.max.y) - top);
    if (fill) {
        dj_set_color(cr, fill);
        cairo_fill_preserve(cr);
    }
    stroke(cr, stroke_color, 1, dashed);
}

void dj_mark_ring(cairo_t *cr, DjVec at, double radius, DjColor color)
{
    cairo_new_path(cr);
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * DJ_PI);
    stroke(cr, color, 2, false);
}

void dj_mark_cross(cairo_t *cr, DjVec at, double radius, DjColor color)
{
    dj_mark_line(cr, dj_vec(at.x - radius, at.y), dj_vec(at.x + radius, at.y), color, false);
    dj_mark_line(cr, dj_vec(at.x, at.y - radius), dj_vec(at.x, at.y + radius), color, false);
}

void dj_mark_handle(cairo_t *cr, DjVec at, bool round)
{
    cairo_new_path(cr);
    if (round)
        cairo_arc(cr, at.x, at.y, 5, 0, 2 * DJ_PI);
    else
        cairo_rectangle(cr, crisp(at.x) - 4, crisp(at.y) - 4, 8, 8);
    dj_set_color(cr, DJ_WHITE);
    cairo_fill_preserve(cr);
    stroke(cr, DJ_INK, 1, false);
}

static PangoLayout *lay_out(cairo_t *cr, const char *text, PangoWeight weight, DjVec *size)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Cantarell,Sans");
    int width, height;

    pango_font_description_set_absolute_size(font, 12 * PANGO_SCALE);
    pango_font_description_set_weight(font, weight);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    *size = dj_vec(width, height);
    return layout;
}

static void show_text(cairo_t *cr, PangoLayout *layout, DjVec corner, DjColor color)
{
    dj_set_color(cr, color);
    cairo_move_to(cr, round(corner.x), round(corner.y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void dj_mark_caption(cairo_t *cr, DjVec at, DjColor color, const char *text)
{
    DjVec size;
    g_autoptr(PangoLayout) layout = lay_out(cr, text, PANGO_WEIGHT_NORMAL, &size);

    show_text(cr, layout, dj_vec(at.x, at.y - size.y), color);
}

void dj_mark_badge(cairo_t *cr, const DjCamera *camera, DjVec at, const char *format, ...)
{
    va_list arguments;
    DjVec size;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autoptr(PangoLayout) layout = lay_out(cr, text, PANGO_WEIGHT_BOLD, &size);
    double half = size.x / 2, radius = size.y / 2 + 3;
    at.x = fmax(fmin(at.x, camera->width - half - radius - 4), half + radius + 4);
    at.y = fmax(fmin(at.y, camera->height - radius - 4), radius + 4);

    cairo_new_path(cr);
    cairo_arc(cr, at.x - half, at.y, radius, DJ_PI / 2, 3 * DJ_PI / 2);
    cairo_arc(cr, at.x + half, at.y, radius, -DJ_PI / 2, DJ_PI / 2);
    dj_set_color(cr, DJ_INK);
    cairo_fill(cr);
    show_text(cr, layout, dj_vec_add_scaled(at, size, -0.5), DJ_WHITE);
}

void dj_mark_measure(cairo_t *cr, const DjCamera *camera, DjVec from, DjVec to, bool with_angle)
{
    DjVec along = dj_vec_sub(to, from);
    DjVec side = dj_vec_left(dj_vec_unit(along.x < 0 ? dj_vec_scale(along, -1) : along));
    DjVec middle = dj_camera_to_pixels(camera, dj_vec_lerp(from, to, 0.5));
    DjVec at = dj_vec(middle.x + side.x * (with_angle ? 72 : 48), middle.y - side.y * 24);
    double length = dj_vec_length(along);
    int decimals = length < 0.1 ? 3 : 2;

    if (length == 0 || !dj_box_overlaps(dj_camera_box(camera), dj_box(from, to)))
        return;
    if (with_angle)
        dj_mark_badge(cr, camera, at, _("%.*f m · %g°"), decimals, length,
                      round(atan2(along.y, along.x) / DJ_DEGREE * 10) / 10 + 0.0);
    else
        dj_mark_badge(cr, camera, at, _("%.*f m"), decimals, length);
}
