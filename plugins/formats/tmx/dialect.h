/* How a level is laid out in a Tiled map, so that the map reads back as that level.
 *
 * The map stands for the level and each object for a part, in the order of their object ids. An
 * attribute is a property of the same name. Names with a colon hold the rest. */
#pragma once

#include <dejeweled/format.h>

/* On the map: where the level's origin lies, in pixels, and the pixels in a metre. */
#define TMX_ORIGIN_X "dejeweled:origin-x"
#define TMX_ORIGIN_Y "dejeweled:origin-y"
#define TMX_SCALE "dejeweled:scale"
/* On the object layer of the parts that are on no layer. */
#define TMX_UNLAYERED "dejeweled:unlayered"
/* The part's id. It tells a part from a shape that was drawn in Tiled. */
#define TMX_ID "dejeweled:id"
/* The names of the part's attributes, in order. Tiled sorts properties when it saves. */
#define TMX_ORDER "dejeweled:order"
/* Child elements other than a designer's properties, as in a level file. */
#define TMX_CHILDREN "dejeweled:children"

/* Prefixes. Links are not prefixed but numbered: "on:1", "starts-ref:2". */
#define TMX_CUSTOM "custom:" /* A designer's property. */
/* The same as text, where no type of Tiled's can hold its value. Its own type and a colon follow:
 * "custom-vector:". */
#define TMX_TYPED "custom-"
#define TMX_UNDECLARED "attribute:" /* An attribute that the part's type does not declare. */
/* An attribute that the object's box shows. It stands unless the box has been changed, so the
 * rounding of pixels costs no digits. */
#define TMX_EXPORTED "exported:"

/* Whether the object's box shows this property of the part. */
bool tmx_box_shows(const DjPart *part, const DjProperty *property);
/* A particle's disc, or the extent of the positions of a part that is on no particles. Empty for
 * any other part. */
DjBox tmx_part_box(const DjPart *part);
/* Moves, turns and resizes the part so that its box is the image of the unit square under `frame`,
 * unless it is within `slack` metres of that already. A part between two corners can only be
 * upright: at a slant it takes the bounds of that image, and this returns false. */
bool tmx_set_part_frame(DjPart *part, DjTransform frame, double slack);

/* Whether Tiled keeps this value in a property of this type of its own. */
bool tmx_type_holds(const char *type, const char *value);
/* Tiled's name for the type of a designer's property, and the reverse. Text is the default. */
const char *tmx_type_to_tiled(const char *type);
const char *tmx_type_from_tiled(const char *type);
/* Tiled puts a colour's opacity first, where we put it last. */
char *tmx_color_to_tiled(const char *color);
char *tmx_color_from_tiled(const char *color);
