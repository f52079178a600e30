/* An element in its place: what it inherits, and the coordinates that it sets up. */
#pragma once

#include "common/drawing.h"
#include "shapes.h"

typedef enum { BOX_VIEW, BOX_FILL, BOX_STROKE } ReferenceBox;

typedef struct Place {
    const struct Place *parent;
    const XmlElement *element;
    const Style *style;
    Faults *faults;
    int depth; /* 1 for the outermost element. */
    DjTransform map;
    Metrics metrics;
    double stroke_width;
    Layer *layer;
    bool undisplayed; /* For good, where `invisible` can be undone further in. */
    bool invisible;
    bool unfilled, stroked;
    DjFillRule fill_rule;
    /* If not NULL, shapes are not drawn, but widen this box. */
    DjBox *extent;
    bool measures_strokes;
} Place;

/* Takes the values of `style` that pass on to the element's children. */
void place_inherit(Place *place);
bool place_has_transform(const Place *place);
/* The box that the element's transform refers to. */
ReferenceBox place_reference_box(const Place *place);
/* `box` is the element's fill box or stroke box, or NULL for its view box. */
void place_apply_transform(Place *place, const DjBox *box);
/* For an <svg> or a <symbol>. False if it has no area, and so shows nothing. */
bool place_enter_viewport(Place *place);
/* The element as a source of lengths that only attributes give. */
Source place_attributes(const Place *place);
