/* The shapes of paint.h, reduced to the few kinds in painter.h. */
#include "shapes/painter.h"

#include "base/text.h"
#include "shapes/path.h"
#include "world/calls.h"

/* Text is measured without a font, so that bounds are the same on every system. In heights: */
#define LETTER_WIDTH 0.58
#define LINE_HEIGHT 1.25

#define MOST_ARC_CURVES 64

double dj_painter_pixel(const DjPainter *painter)
{
    return painter->pixel;
}

bool dj_painter_is_design(const DjPainter *painter)
{
    return painter->design;
}

static bool is_finite(DjVec point)
{
    DJ_EXPECT(!isnan(point.x) && !isnan(point.y), DJ_MISTAKE_NUMBER, "dj_paint_…");
    return isfinite(point.x + point.y);
}

static void paint_straight(DjPainter *painter, DjShapeKind kind, DjVec a, DjVec b,
                           const DjStyle *style)
{
    if (is_finite(a) && is_finite(b))
        painter->take(painter, &(DjPrimitive){kind, style, dj_box(a, b), .a = a, .b = b});
}

void dj_paint_line(DjPainter *painter, DjVec a, DjVec b, const DjStyle *style)
{
    paint_straight(painter, DJ_SHAPE_LINE, a, b, style);
}

void dj_paint_endless_line(DjPainter *painter, DjVec a, DjVec b, const DjStyle *style)
{
    paint_straight(painter, DJ_SHAPE_ENDLESS, a, b, style);
}

void dj_paint_disc(DjPainter *painter, DjVec centre, double radius, const DjStyle *style)
{
    if (!is_finite(centre) || !isfinite(radius) || radius < 0)
        return;
    DjBox box = dj_box_grow((DjBox){centre, centre}, radius);
    painter->take(painter,
                  &(DjPrimitive){DJ_SHAPE_DISC, style, box, .a = centre, .radius = radius});
}

/* Fills in the box of a shape that has a path. */
static void paint_outlined(DjPainter *painter, DjPrimitive *shape)
{
    int count = dj_path_n_points(shape->path);

    shape->box = dj_box_empty();
    for (int i = 0; i < count; i++) {
        if (!is_finite(shape->path->points[i]))
            return;
        shape->box = dj_box_include(shape->box, shape->path->points[i]);
    }
    if (count > 0)
        painter->take(painter, shape);
}

void dj_paint_path(DjPainter *painter, const DjPath *path, const DjStyle *style)
{
    paint_outlined(painter, &(DjPrimitive){DJ_SHAPE_PATH, style, .path = path});
}

static void paint_points(DjPainter *painter, const DjVec *points, int count, bool closed,
                         const DjStyle *style)
{
    DjVerb few[64];

    if (count < 1)
        return;
    DJ_AUTOFREE DjVerb *many = count < DJ_COUNT(few) ? NULL : DJ_NEW(DjVerb, count + 1);
    DjVerb *verbs = many ? many : few;

    verbs[0] = DJ_MOVE_TO;
    for (int i = 1; i < count; i++)
        verbs[i] = DJ_LINE_TO;
    verbs[count] = DJ_CLOSE;
    dj_paint_path(painter, &(DjPath){verbs, count + closed, points}, style);
}

void dj_paint_polyline(DjPainter *painter, const DjVec *points, int count, const DjStyle *style)
{
    if (count == 2)
        dj_paint_line(painter, points[0], points[1], style);
    else
        paint_points(painter, points, count, false, style);
}

void dj_paint_polygon(DjPainter *painter, const DjVec *points, int count, const DjStyle *style)
{
    paint_points(painter, points, count, true, style);
}

void dj_paint_box(DjPainter *painter, DjBox box, const DjStyle *style)
{
    DjVec corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};

    if (!dj_box_is_empty(box))
        dj_paint_polygon(painter, corners, DJ_COUNT(corners), style);
}

void dj_paint_arc(DjPainter *painter, DjVec centre, double radius, double start, double sweep,
                  const DjStyle *style)
{
    DjVerb verbs[1 + MOST_ARC_CURVES] = {DJ_MOVE_TO};
    DjVec points[1 + 3 * MOST_ARC_CURVES];

    if (!isfinite(radius + sweep))
        return;
    sweep = DJ_CLAMP(sweep, -2 * DJ_PI, 2 * DJ_PI);
    int count = DJ_MIN(dj_arc_n_curves(radius / painter->pixel, sweep), MOST_ARC_CURVES);
    for (int i = 0; i < count; i++) {
        verbs[1 + i] = DJ_CURVE_TO;
        dj_arc_curve(centre, radius, start + sweep * i / count, sweep / count,
                     &points[(ptrdiff_t)3 * i]);
    }
    dj_paint_path(painter, &(DjPath){verbs, 1 + count, points}, style);
}

/* Hangul, the CJK blocks, full-width forms and emoji take the room of two letters. */
static bool is_wide(int32_t character)
{
    return (character >= 0x2e80 && character <= 0xd7a3) ||
           (character >= 0xf900 && character <= 0xfaff) ||
           (character >= 0xff00 && character <= 0xff60) || character >= 0x1f300;
}

DjVec dj_painted_text_size(const char *text, double pixels)
{
    int lines = 1, letters = 0, most = 0;

    while (*text) {
        int32_t character = dj_utf8_next(&text);

        lines += character == '\n';
        letters = character == '\n' ? 0 : letters + 1 + is_wide(character);
        most = DJ_MAX(most, letters);
    }
    return dj_vec_scale(dj_vec(LETTER_WIDTH * most, LINE_HEIGHT * lines), pixels);
}

static void paint_text(DjPainter *painter, DjVec at, DjVec align, const char *text, double pixels,
                       DjVec along, DjColor color)
{
    if (!text || !*text || !is_finite(at) || !is_finite(align) || !is_finite(along) ||
        !isfinite(pixels) || pixels <= 0)
        return;
    DJ_AUTOFREE char *repaired = dj_utf8_is_valid(text) ? NULL : dj_utf8_repair(text);
    const char *valid = repaired ? repaired : text;
    DjVec size = dj_vec_scale(dj_painted_text_size(valid, pixels), painter->pixel);
    DjTransform place = {dj_vec_scale(along, size.x), dj_vec_scale(dj_vec_left(along), size.y)};
    DjStyle style = {.fill = color, .pixels = pixels};
    DjQuad quad;

    place.origin = dj_vec_sub(at, dj_transform_vector(&place, align));
    dj_quad_path(&quad, &place);
    painter->take(painter,
                  &(DjPrimitive){DJ_SHAPE_TEXT, &style, dj_curve_box(quad.corners), .a = at,
                                 .b = align, .radius = dj_atan2(along.y, along.x), .text = valid});
}

void dj_paint_text(DjPainter *painter, DjVec at, DjVec align, const char *text, double pixels,
                   DjColor color)
{
    paint_text(painter, at, align, text, pixels, dj_vec(1, 0), color);
}

void dj_paint_turned_text(DjPainter *painter, DjVec at, DjVec align, const char *text,
                          double height, DjVec direction, DjColor color)
{
    paint_text(painter, at, align, text, height / painter->pixel, dj_vec_unit(direction), color);
}

void dj_paint_cropped_image(DjPainter *painter, const char *asset, const DjTransform *place,
                            const DjPath *clip, const DjBox *crop, unsigned flags)
{
    DjStyle solid = {.fill = DJ_WHITE, .flags = clip ? flags : flags | DJ_UNCLIPPED};
    DjTransform shown = crop ? dj_transform_then(dj_box_place(*crop), *place) : *place;
    DjQuad quad;
    DjPath whole = dj_quad_path(&quad, &shown);
    double area = dj_vec_cross(shown.x_axis, shown.y_axis);

    if (!asset || !isfinite(area) || area == 0 || !is_finite(shown.origin))
        return;
    paint_outlined(painter, &(DjPrimitive){DJ_SHAPE_IMAGE, &solid, .path = clip ? clip : &whole,
                                           .text = asset, .place = place, .crop = crop});
}

void dj_paint_image(DjPainter *painter, const char *asset, const DjTransform *place,
                    const DjPath *clip)
{
    dj_paint_cropped_image(painter, asset, place, clip, NULL, 0);
}

void dj_paint_kept(DjPainter *painter, DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor)
{
    if (painter->keep && is_finite(anchor))
        painter->keep(painter, self, paint, key, anchor);
    else
        paint(self, painter);
}
