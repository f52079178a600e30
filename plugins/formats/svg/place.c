#include "place.h"

#include "syntax.h"
#include "transform.h"

void place_inherit(Place *place)
{
    const Style *style = place->style;
    Metrics *metrics = &place->metrics;

    place->undisplayed |=
        style_is(style, STYLE_DISPLAY, "none") && !xml_is(place->element, "symbol");
    if (style->values[STYLE_VISIBILITY])
        place->invisible = !style_is(style, STYLE_VISIBILITY, "visible");
    if (style->values[STYLE_FILL])
        place->unfilled = style_is(style, STYLE_FILL, "none");
    if (style->values[STYLE_FILL_RULE])
        place->fill_rule =
            style_is(style, STYLE_FILL_RULE, "evenodd") ? DJ_FILL_EVEN_ODD : DJ_FILL_NONZERO;
    if (style->values[STYLE_STROKE])
        place->stroked = !style_is(style, STYLE_STROKE, "none");
    if (style->values[STYLE_FONT_SIZE])
        svg_parse_font_size(style->values[STYLE_FONT_SIZE], metrics, &metrics->font_size);
    if (place->depth == 1)
        metrics->root_font_size = metrics->font_size;
    if (style->values[STYLE_STROKE_WIDTH])
        svg_parse_length(style->values[STYLE_STROKE_WIDTH], metrics, svg_diagonal(metrics),
                         &place->stroke_width);
}

Source place_attributes(const Place *place)
{
    return (Source){place->element, NULL, &place->metrics, place->faults};
}

static bool get_view_box(const Place *place, DjBox *box)
{
    const char *text = xml_get(place->element, "viewBox");
    if (!text || !*text)
        return false;
    if (svg_parse_view_box(text, box))
        return true;
    faults_add(place->faults, place->element, "viewBox", text, VALUE_IGNORED);
    return false;
}

/* A picture with no size takes that of its view box, and one with one side keeps its shape. */
static DjVec get_picture_size(const Place *place)
{
    Metrics metrics = place->metrics;
    DjBox box;
    if (get_view_box(place, &box))
        metrics.viewport = dj_box_size(box);

    const Source source = {place->element, NULL, &metrics, place->faults};
    DjVec natural = metrics.viewport;
    DjVec given = svg_get_lengths(&source, "width", "height", dj_vec(-1, -1));
    double zoom = given.x >= 0 ? given.x / natural.x : given.y >= 0 ? given.y / natural.y : 1;
    return dj_vec(given.x >= 0 ? given.x : zoom * natural.x,
                  given.y >= 0 ? given.y : zoom * natural.y);
}

/* The size on a <use> wins over that on the <svg> or <symbol> which it refers to. */
static DjVec get_inner_size(const Place *place)
{
    const Source own = place_attributes(place), outer = place_attributes(place->parent);
    DjVec size = svg_get_lengths(&own, "width", "height", place->metrics.viewport);
    return xml_is(outer.element, "use") ? svg_get_lengths(&outer, "width", "height", size) : size;
}

bool place_enter_viewport(Place *place)
{
    const Source source = place_attributes(place);
    bool is_root = place->depth == 1;
    DjVec corner = is_root ? dj_vec(0, 0) : svg_get_lengths(&source, "x", "y", dj_vec(0, 0));
    DjVec size = is_root ? get_picture_size(place) : get_inner_size(place);
    DjBox box = {{0, 0}, size};
    bool has_box = get_view_box(place, &box);
    DjVec inner = dj_box_size(box);
    if (!(inner.x > 0 && inner.y > 0 && size.x > 0 && size.y > 0))
        return false;

    const char *fit_text = xml_get(place->element, "preserveAspectRatio");
    DjTransform fit = transform_scaling(1, 1);
    if (has_box && !svg_parse_fit(fit_text, box, size, &fit)) {
        faults_add(place->faults, place->element, "preserveAspectRatio", fit_text, VALUE_IGNORED);
        svg_parse_fit(NULL, box, size, &fit);
    }
    fit.origin = dj_vec_add(fit.origin, corner);
    place->map = dj_transform_then(fit, place->map);
    place->metrics.viewport = inner;
    if (is_root)
        place->metrics.page = size;
    return true;
}

bool place_has_transform(const Place *place)
{
    char *const *values = place->style->values;
    return values[STYLE_TRANSFORM] || values[STYLE_TRANSLATE] || values[STYLE_ROTATE] ||
           values[STYLE_SCALE];
}

ReferenceBox place_reference_box(const Place *place)
{
    const Style *style = place->style;
    if (place->depth == 1 || !style->values[STYLE_TRANSFORM_BOX] ||
        style_is(style, STYLE_TRANSFORM_BOX, "view-box"))
        return BOX_VIEW;
    return style_is(style, STYLE_TRANSFORM_BOX, "fill-box") ||
                   style_is(style, STYLE_TRANSFORM_BOX, "content-box")
               ? BOX_FILL
               : BOX_STROKE;
}

void place_apply_transform(Place *place, const DjBox *box)
{
    const Style *style = place->style;
    const struct {
        StyleProperty property;
        TransformSyntax syntax;
    } steps[] = {
        {STYLE_TRANSLATE, TRANSFORM_TRANSLATE},
        {STYLE_ROTATE, TRANSFORM_ROTATE},
        {STYLE_SCALE, TRANSFORM_SCALE},
        {STYLE_TRANSFORM, style->ranks[STYLE_TRANSFORM] ? TRANSFORM_CSS : TRANSFORM_ATTRIBUTE},
    };
    /* The outermost element is a box of the page, which turns about its middle. */
    bool is_root = place->depth == 1;
    DjVec size = is_root ? get_picture_size(place)
                 : box   ? dj_box_size(*box)
                         : place->metrics.viewport;
    DjVec pivot = dj_vec_scale(size, is_root ? 0.5 : 0);
    if (style->values[STYLE_TRANSFORM_ORIGIN])
        svg_parse_origin(style->values[STYLE_TRANSFORM_ORIGIN], &place->metrics, size, &pivot);
    if (box)
        pivot = dj_vec_add(pivot, box->min);

    SpaceMap space = space_identity();
    for (int i = 0; i < DJ_COUNT(steps); i++)
        if (style->values[steps[i].property])
            svg_parse_transform(style->values[steps[i].property], steps[i].syntax, &place->metrics,
                                size, &space);
    DjTransform own = space_flatten(&space);
    own.origin = dj_vec_add(own.origin, dj_transform_about(pivot, own.x_axis, own.y_axis).origin);
    place->map = dj_transform_then(own, place->map);
}
