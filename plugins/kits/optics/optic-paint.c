/* On a white field nothing can be brighter than its ground. So a line glows by the colour that it
 * sheds around it, and its flare is a warm swelling with a white core. */
#include "optic.h"

#define MIRROR_COLOR 0x6a3fd8ffU
#define LENS_COLOR 0x0fa3a0ffU
#define HALF_MIRROR_COLOR 0xd23f9dffU

#define LINE_PIXELS 3.0
#define PULSE_PIXELS 5.0
#define PULSE_SECONDS 0.35
#define FLARE_SPEED 1.6  /* Metres a second. */
#define FLARE_LENGTH 0.7 /* Metres. */
#define FLARE_REST 1.5   /* Metres that it runs on, unseen, past the end of an open line. */
#define FLARE_LAYERS 4
#define GLASS_PIXELS 9.0

typedef struct {
    Span *spans;
    int n_spans;
    bool closed;
} Curve;

static void paint_curve(DjPainter *painter, Curve curve, const DjStyle *style)
{
    DJ_AUTOFREE DjVerb *verbs = DJ_NEW(DjVerb, curve.n_spans + 2);
    DJ_AUTOFREE DjVec *points = DJ_NEW(DjVec, 3 * curve.n_spans + 1);

    if (curve.n_spans == 0)
        return;
    verbs[0] = DJ_MOVE_TO;
    points[0] = curve.spans[0].p[0];
    for (int i = 0; i < curve.n_spans; i++) {
        verbs[i + 1] = DJ_CURVE_TO;
        for (int k = 1; k < 4; k++)
            points[3 * i + k] = curve.spans[i].p[k];
    }
    verbs[curve.n_spans + 1] = DJ_CLOSE;
    dj_paint_path(painter, &(DjPath){verbs, curve.n_spans + 1 + curve.closed, points}, style);
}

static double chord_of(const Span *span)
{
    return dj_vec_distance(span->p[0], span->p[3]);
}

/* From one distance along the curve to another, in metres. A ring is gone round twice. */
static void paint_stretch(DjPainter *painter, Curve curve, double from, double to,
                          const DjStyle *style)
{
    int count = curve.closed ? 2 * curve.n_spans : curve.n_spans;
    DJ_AUTOFREE Span *cuts = DJ_NEW(Span, count);
    Curve stretch = {cuts};
    double walked = 0;

    for (int i = 0; i < count && walked < to; i++) {
        const Span *span = &curve.spans[i % curve.n_spans];
        double length = chord_of(span);
        if (length > 0 && walked + length > from)
            cuts[stretch.n_spans++] = span_cut(span, dj_max(0, (from - walked) / length),
                                               dj_min(1, (to - walked) / length));
        walked += length;
    }
    paint_curve(painter, stretch, style);
}

/* Layers that grow shorter and wider give it a taper. */
static void paint_flare(DjPainter *painter, Curve curve, double time, double pixels)
{
    double lap = curve.closed ? 0 : FLARE_LENGTH + FLARE_REST;

    for (int i = 0; i < curve.n_spans; i++)
        lap += chord_of(&curve.spans[i]);
    if (lap <= 0)
        return;

    double middle = fmod(time * FLARE_SPEED, lap) + (curve.closed ? 1 : -1) * FLARE_LENGTH / 2;
    for (int layer = 1; layer <= FLARE_LAYERS; layer++) {
        double heat = (double)layer / FLARE_LAYERS;
        double reach = FLARE_LENGTH / 2 * (FLARE_LAYERS + 1 - layer) / FLARE_LAYERS;
        DjStyle style = {.stroke = dj_color_fade(DJ_AMBER, heat),
                         .pixels = pixels + 3 * heat,
                         .glow = dj_color_fade(DJ_AMBER, heat),
                         .flags = DJ_DECORATION};
        paint_stretch(painter, curve, middle - reach, middle + reach, &style);
    }
    paint_stretch(painter, curve, middle - FLARE_LENGTH / 6, middle + FLARE_LENGTH / 6,
                  &(DjStyle){.stroke = DJ_WHITE, .pixels = pixels - 1, .flags = DJ_DECORATION});
}

/* An open lens has a band of tint on the side of its glass. */
static void paint_glass(DjPainter *painter, Curve curve, DjColor color)
{
    DjColor tint = dj_color_fade(color, 0.16);

    if (curve.closed) {
        paint_curve(painter, curve, &(DjStyle){.fill = tint, .flags = DJ_DECORATION});
        return;
    }

    DJ_AUTOFREE Span *band = DJ_NEW(Span, curve.n_spans);
    double shift = -GLASS_PIXELS / 2 * dj_painter_pixel(painter);
    for (int i = 0; i < curve.n_spans; i++)
        for (int k = 0; k < 4; k++) {
            DjVec normal = dj_vec_left(dj_vec_unit(span_tangent(&curve.spans[i], k < 2 ? 0 : 1)));
            band[i].p[k] = dj_vec_add_scaled(curve.spans[i].p[k], normal, shift);
        }
    paint_curve(painter, (Curve){band, curve.n_spans},
                &(DjStyle){.stroke = tint, .pixels = GLASS_PIXELS, .flags = DJ_DECORATION});
}

/* From 1, on the loudest of cues, down to 0. */
static double pulse_of(DjActor self)
{
    const Pulse *pulse = dj_actor_state(self);

    if (!pulse)
        return 0;
    double left = 1 - (dj_actor_time(self) - pulse->time) / PULSE_SECONDS;
    return left > 0 ? pulse->strength * left * left : 0;
}

void optic_paint(DjActor self, DjPainter *painter)
{
    if (dj_actor_n_particles(self) < 2)
        return;

    bool closed = optic_is_closed(self);
    DJ_AUTOFREE Span *spans = trace_part(self, closed, dj_actor_position);
    Curve curve = {spans, spline_n_spans(dj_actor_n_particles(self), closed), closed};
    double reflectance = optic_reflectance(self), pulse = pulse_of(self);
    DjColor color = reflectance == 1   ? MIRROR_COLOR
                    : reflectance == 0 ? LENS_COLOR
                                       : HALF_MIRROR_COLOR;
    DjStyle line = {
        .stroke = color, .pixels = LINE_PIXELS + PULSE_PIXELS * pulse / 2, .glow = color};

    if (reflectance < 1)
        paint_glass(painter, curve, color);
    if (pulse > 0)
        paint_curve(painter, curve,
                    &(DjStyle){.stroke = dj_color_fade(color, 0.3 * pulse),
                               .pixels = LINE_PIXELS + 3 * PULSE_PIXELS * pulse,
                               .glow = dj_color_fade(color, pulse),
                               .flags = DJ_DECORATION});
    paint_curve(painter, curve, &line);
    if (dj_actor_is_running(self))
        paint_flare(painter, curve, dj_actor_time(self), line.pixels);
}

static void paint_icon_ray(DjPainter *painter, DjVec from, DjVec by, DjVec to)
{
    dj_paint_polyline(painter, (DjVec[]){from, by, to}, 3,
                      &(DjStyle){.stroke = SPARK_COLOR, .pixels = 1.5});
}

void mirror_icon(DjPainter *painter)
{
    Span dish = {{{-12, -3}, {-5, -11}, {5, -11}, {12, -3}}};

    paint_icon_ray(painter, dj_vec(-8, 11), dj_vec(0, -8), dj_vec(8, 11));
    paint_curve(painter, (Curve){&dish, 1}, &(DjStyle){.stroke = MIRROR_COLOR, .pixels = 3});
}

void lens_icon(DjPainter *painter)
{
    Span faces[] = {{{{-2, -12}, {4, -5}, {4, 5}, {-2, 12}}},
                    {{{-2, 12}, {-8, 5}, {-8, -5}, {-2, -12}}}};

    for (int side = -1; side <= 1; side += 2)
        paint_icon_ray(painter, dj_vec(-13, 6 * side), dj_vec(-2, 6 * side), dj_vec(13, 0));
    paint_curve(
        painter, (Curve){faces, DJ_COUNT(faces), true},
        &(DjStyle){.stroke = LENS_COLOR, .fill = dj_color_fade(LENS_COLOR, 0.2), .pixels = 2});
}

void half_mirror_icon(DjPainter *painter)
{
    paint_icon_ray(painter, dj_vec(-10, 11), dj_vec(0, 0), dj_vec(10, 11));
    paint_icon_ray(painter, dj_vec(-10, 11), dj_vec(0, 0), dj_vec(5, -12));
    dj_paint_line(painter, dj_vec(-12, 0), dj_vec(12, 0),
                  &(DjStyle){.stroke = HALF_MIRROR_COLOR, .pixels = 3});
}
