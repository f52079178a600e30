/* What the polygon and the disc share: both are uniform plates of a rigid body. */
#pragma once

#include "conveyor.h"
#include "holding.h"
#include "pens.h"

/* The last, its surface speed, is only the polygon's. */
extern const DjProperty plate_properties[7];
extern const DjStyle plate_pen;

void build_plate(DjActor self);
/* Scenery is as dark as a wall. What things pass through is faint. */
DjStyle plate_style(DjActor self);
/* An arm reaches out to each point that is carried beyond the outline. */
void paint_arms(DjActor self, DjPainter *painter, const DjVec *corners, int count, double radius);
