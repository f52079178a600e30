#include "shapes/measure.h"

#include "parts/patterns.h"
#include "shapes/painter.h"
#include "shapes/path.h"

/* A part is a stray if it reaches further from the bulk of a level than both of these. */
#define STRAY_METRES 30
#define STRAY_SIZES 8

static double half_width(const DjPrimitive *shape, double pixel)
{
    const DjStyle *style = shape->style;
    return style->stroke ? DJ_MAX(style->width, style->pixels * pixel) / 2 : 0;
}

typedef struct {
    DjPainter painter;
    DjBox box;
    bool open_ended;
} Bounder;

static void include_segment(DjVec a, DjVec b, void *data)
{
    DjBox *box = data;
    *box = dj_box_union(*box, dj_box(a, b));
}

static void take_bounds(DjPainter *painter, const DjPrimitive *shape)
{
    Bounder *bounder = (Bounder *)painter;
    DjBox box = shape->box;

    /* A curve's handles can lie well outside it. */
    if (shape->path) {
        DjVec size = dj_box_size(box);
        double tolerance = 1e-3 * DJ_MAX(size.x, size.y);

        box = dj_box_empty();
        dj_path_flatten(shape->path, &(DjFlattener){include_segment, &box, tolerance, shape->box});
    }
    bounder->box = dj_box_union(bounder->box, dj_box_grow(box, half_width(shape, painter->pixel)));
    bounder->open_ended |= shape->kind == DJ_SHAPE_ENDLESS || shape->kind == DJ_SHAPE_TEXT;
}

DjBox dj_actor_measure(DjActor actor, double pixel, bool *open_ended)
{
    Bounder bounder = {{take_bounds, pixel, .design = true}, dj_box_empty()};

    dj_actor_paint(actor, &bounder.painter, false);
    if (open_ended)
        *open_ended = bounder.open_ended;
    return bounder.box;
}

DjBox dj_actor_bounds(DjActor actor, double pixel)
{
    return dj_actor_measure(actor, pixel, NULL);
}

static void take_cut_bounds(DjPainter *painter, const DjPrimitive *shape)
{
    if (shape->style->flags & DJ_CUT)
        take_bounds(painter, shape);
}

DjBox dj_level_cut_box(const DjLevel *level)
{
    /* With so small a pixel, strokes have no width. */
    Bounder bounder = {{take_cut_bounds, .pixel = 1e-12}, dj_box_empty()};
    DjStage stage = dj_stage_for_level(level);

    dj_level_foreach(level, slot)
        dj_actor_paint((DjActor){&stage, slot}, &bounder.painter, false);
    return bounder.box;
}

static void take_reach(DjPainter *painter, const DjPrimitive *shape)
{
    Bounder *bounder = (Bounder *)painter;
    DjVec size = dj_box_size(shape->box);
    double margin = half_width(shape, painter->pixel) + (DJ_GLOW_PIXELS + 2) * painter->pixel;

    if (shape->kind == DJ_SHAPE_TEXT)
        margin += DJ_MAX(size.x, size.y);
    if (shape->kind == DJ_SHAPE_ENDLESS)
        margin = INFINITY;
    bounder->box = dj_box_union(bounder->box, dj_box_grow(shape->box, margin));
}

DjBox dj_actor_reach(DjActor actor, double pixel)
{
    Bounder bounder = {{take_reach, pixel, .design = true}, dj_box_empty()};

    dj_actor_paint(actor, &bounder.painter, false);
    return bounder.box;
}

typedef struct {
    DjVec point;
    double distance;
    int winding;
} Probe;

static void probe_segment(DjVec a, DjVec b, void *data)
{
    Probe *probe = data;
    DjVec point = probe->point;
    double side = dj_vec_cross(dj_vec_sub(b, a), dj_vec_sub(point, a));

    probe->distance =
        dj_min(probe->distance, dj_vec_distance(point, dj_segment_nearest(a, b, point)));
    probe->winding += (a.y <= point.y && b.y > point.y && side > 0) -
                      (a.y > point.y && b.y <= point.y && side < 0);
}

static double path_distance(const DjPrimitive *shape, DjVec point, double pixel)
{
    Probe probe = {point, INFINITY};
    bool filled = shape->style->fill != 0;

    dj_path_flatten(shape->path,
                    &(DjFlattener){probe_segment, &probe, pixel / 4, shape->box, filled});
    return filled && probe.winding != 0 ? 0 : probe.distance;
}

/* To the middle of the stroke. */
static double shape_distance(const DjPrimitive *shape, DjVec point, double pixel)
{
    DjVec a = shape->a, b = shape->b;
    DjBox box = shape->box;

    switch (shape->kind) {
    case DJ_SHAPE_LINE:
        return dj_vec_distance(point, dj_segment_nearest(a, b, point));
    case DJ_SHAPE_ENDLESS:
        return fabs(dj_vec_cross(dj_vec_unit(dj_vec_sub(b, a)), dj_vec_sub(point, a)));
    case DJ_SHAPE_DISC: {
        double beyond = dj_vec_distance(point, a) - shape->radius;
        return shape->style->fill ? beyond : fabs(beyond);
    }
    case DJ_SHAPE_TEXT:
        return dj_vec_distance(point, dj_vec(DJ_CLAMP(point.x, box.min.x, box.max.x),
                                             DJ_CLAMP(point.y, box.min.y, box.max.y)));
    default:
        return path_distance(shape, point, pixel);
    }
}

typedef struct {
    DjPainter painter;
    DjVec point;
    double distance;
} Ranger;

static void take_distance(DjPainter *painter, const DjPrimitive *shape)
{
    Ranger *ranger = (Ranger *)painter;
    const DjStyle *style = shape->style;

    if (style->flags & DJ_DECORATION || !(style->stroke || style->fill))
        return;
    double distance = shape_distance(shape, ranger->point, painter->pixel);
    ranger->distance = dj_min(ranger->distance, distance - half_width(shape, painter->pixel));
}

double dj_actor_distance(DjActor actor, DjVec point, double pixel)
{
    Ranger ranger = {{take_distance, pixel, .design = true}, point, INFINITY};

    dj_actor_paint(actor, &ranger.painter, false);
    return dj_max(ranger.distance, 0);
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* The box that remains when the outermost tenth on each side is set aside. */
static DjBox bulk_of(const DjBox *boxes, int count)
{
    DJ_AUTOFREE double *xs = DJ_NEW(double, count);
    DJ_AUTOFREE double *ys = DJ_NEW(double, count);
    int outer = DJ_MAX(count / 10, count >= 5);

    for (int i = 0; i < count; i++) {
        DjVec centre = dj_box_centre(boxes[i]);
        xs[i] = centre.x;
        ys[i] = centre.y;
    }
    qsort(xs, count, sizeof *xs, compare_numbers);
    qsort(ys, count, sizeof *ys, compare_numbers);
    return (DjBox){{xs[outer], ys[outer]}, {xs[count - 1 - outer], ys[count - 1 - outer]}};
}

static DjBox union_without_strays(const DjBox *boxes, int count)
{
    DjBox bulk = bulk_of(boxes, count), kept = dj_box_empty(), all = dj_box_empty();
    DjVec size = dj_box_size(bulk);
    DjBox near = dj_box_grow(bulk, dj_max(STRAY_METRES, STRAY_SIZES * dj_max(size.x, size.y)));
    int n_kept = 0;

    for (int i = 0; i < count; i++) {
        all = dj_box_union(all, boxes[i]);
        if (dj_box_contains(near, boxes[i].min) && dj_box_contains(near, boxes[i].max)) {
            kept = dj_box_union(kept, boxes[i]);
            n_kept++;
        }
    }
    return 2 * n_kept > count ? kept : all;
}

static void take_scene_bounds(DjPainter *painter, const DjPrimitive *shape)
{
    if (!(shape->style->flags & DJ_OVERLAY))
        take_bounds(painter, shape);
}

DjBox dj_actor_scene_bounds(DjActor actor, bool design)
{
    Bounder bounder = {{take_scene_bounds, DJ_USUAL_PIXEL, .design = design}, dj_box_empty()};

    if (!dj_level_is_pattern(actor.stage->level, actor.slot))
        dj_actor_paint(actor, &bounder.painter, false);
    return bounder.box;
}

DjBox dj_level_bounds(const DjLevel *level, const int *slots, int count)
{
    DjStage stage = dj_stage_for_level(level);
    DJ_AUTOFREE DJ_ARRAY(DjBox) boxes = {0};

    if (!slots)
        count = dj_level_n_slots(level);
    for (int i = 0; i < count; i++) {
        int slot = slots ? slots[i] : i;
        if (slot < DJ_FIRST_SLOT || !dj_level_get(level, slot))
            continue;
        DjActor actor = {&stage, slot};
        DjBox box =
            slots ? dj_actor_bounds(actor, DJ_USUAL_PIXEL) : dj_actor_scene_bounds(actor, true);
        if (!dj_box_is_empty(box))
            DJ_ARRAY_PUSH(boxes) = box;
    }
    return boxes.count ? union_without_strays(boxes.items, boxes.count) : dj_box_empty();
}
