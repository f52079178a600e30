/* The art kit: things that are only there to be seen. None of them affects a run. */
#pragma once

#include <dejeweled/plugin.h>

extern const DjPartType picture_type, backdrop_type, sign_type;

/* A picture and a backdrop start with these. */
#define IMAGE_PROPERTIES \
    {.name = "image-file", \
     .kind = DJ_ASSET, \
     .label = N_("Picture"), \
     .help = DJ_HELP("A PNG or JPEG file."), \
     .extensions = "png jpg jpeg"}, \
        {.name = "from", \
         .kind = DJ_VECTOR, \
         .label = N_("Left"), \
         .help = DJ_HELP("The middle of the picture’s left edge."), \
         .unit = "m", \
         .flags = DJ_REQUIRED | DJ_POSITION}, \
        {.name = "to", \
         .kind = DJ_VECTOR, \
         .label = N_("Right"), \
         .help = DJ_HELP("The middle of its right edge. Its height keeps in proportion."), \
         .unit = "m", \
         .flags = DJ_REQUIRED | DJ_POSITION}, \
    { \
        .name = "mirrored", .kind = DJ_FLAG, .label = N_("Mirrored"), \
        .help = DJ_HELP("It is flipped over the line from its left to its right.") \
    }

#define RIDES_PROPERTY \
    { \
        .name = "rides-ref", .kind = DJ_REFS, .label = N_("Rides on"), \
        .help = DJ_HELP("The body, rod or particle that it moves with."), .flags = DJ_RIDES \
    }

/* Maps the unit square to where a picture of this size is drawn. */
DjTransform place_image(DjActor self, DjVec size);
/* The `transform` of a type with IMAGE_PROPERTIES. */
void mirror_image(DjActor self, const DjTransform *map, DjPart *moved);
/* How far a part with RIDES_PROPERTY has been carried. */
DjTransform ride_of(DjActor self);
/* For designers, where a part has nothing to show or to click. */
void paint_stand_in(DjPainter *painter, DjVec at);
/* Hills under a sun, for icons. */
void paint_landscape(DjPainter *painter, DjColor sky);
