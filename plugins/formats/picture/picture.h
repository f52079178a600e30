/* What the picture formats share: their options, running a level to a moment, and framing it. */
#pragma once

#include <dejeweled/format.h>
#include <dejeweled/render.h>

#define PICTURE_MOST_SECONDS 3600

#define PICTURE_SIDE_OPTION(option, text, most) \
    { \
        .name = (option), .flags = DJ_EXPORT_ONLY, .kind = DJ_INTEGER, .label = (text), \
        .unit = "px", .min = 1, .max = (most), .absent = N_("Automatic"), \
        .help = N_("If only the width or the height is given, the other follows it.") \
    }

#define PICTURE_FLAG_OPTION(option, text, explanation) \
    { \
        .name = (option), .flags = DJ_EXPORT_ONLY, .kind = DJ_FLAG, .label = (text), \
        .help = (explanation) \
    }

#define PICTURE_TIME_OPTION(text, explanation) \
    { \
        .name = "time", .flags = DJ_EXPORT_ONLY, .kind = DJ_NUMBER, .label = (text), \
        .help = (explanation), .unit = "s", .max = PICTURE_MOST_SECONDS \
    }

#define PICTURE_OPTIONS(most_pixels) \
    PICTURE_SIDE_OPTION("width", N_("Width"), most_pixels), \
        PICTURE_SIDE_OPTION("height", N_("Height"), most_pixels), \
        PICTURE_FLAG_OPTION("solution", N_("Solution"), \
                            N_("Add the level's solution and play it.")), \
        PICTURE_FLAG_OPTION("loads", N_("Loads"), N_("Colour the parts by the force in them.")), \
        PICTURE_FLAG_OPTION("design", N_("Design marks"), \
                            N_("Show what only designers see, and leave out hidden layers."))

/* Those of a format that holds one moment. */
#define PICTURE_STILL_OPTIONS \
    PICTURE_TIME_OPTION(N_("Time"), N_("The moment of the run to show.")), PICTURE_OPTIONS(16384), \
        PICTURE_FLAG_OPTION("transparent", N_("Transparent"), N_("Leave out the white field."))

/* Those of a format that holds vectors. */
#define PICTURE_VECTOR_OPTIONS \
    PICTURE_STILL_OPTIONS, \
    { \
        .name = "cut", .flags = DJ_EXPORT_ONLY, .kind = DJ_NUMBER, .label = N_("Cut lines"), \
        .unit = "mm", .min = 1, .max = 4000, .absent = N_("No"), \
        .help = N_("Draw only the lines for a laser cutter, at this width overall.") \
    }

/* As in CSS. */
#define PICTURE_PIXELS_PER_MM (96 / 25.4)

typedef struct {
    int width, height;
    unsigned flags; /* DjRenderFlags */
    DjLevel *level;
    DjFrame *frame; /* What is drawn; or NULL, for the level as it stands. */
    DjCamera camera;
    GArray *tracks; /* By slot, the box in which each particle or plate has been seen. */
    DjRenderer *renderer;
} Picture;

void picture_init(Picture *picture, const DjLevel *level, int width, int height);
void picture_clear(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)

/* Takes the size and the flags from PICTURE_OPTIONS. */
void picture_init_for_job(Picture *picture, DjJob *job, const DjLevel *level, int usual_width);
/* A world of the level, with its solution if the job asks for that. */
DjWorld *picture_start_run(Picture *picture, DjJob *job, GError **error);
/* Steps to frame `last`, reporting progress from one fraction to another. */
bool picture_run(DjJob *job, DjWorld *world, int last, double from, double to, GError **error);
/* A level with no <view> is framed so as to take in each frame that is passed here. */
void picture_take_in(Picture *picture, const DjFrame *frame);
/* All of those, for PICTURE_STILL_OPTIONS. Clear the picture even if this fails. */
bool picture_init_still(Picture *picture, DjJob *job, const DjPack *pack, GError **error);

/* Takes `frame`. */
void picture_show(Picture *picture, DjFrame *frame);
cairo_surface_t *picture_to_image(Picture *picture);
GBytes *picture_to_png(Picture *picture, GError **error);

/* Makes a vector surface that writes through `write`, and sets up `cr`'s units on it. */
typedef cairo_t *(*PicturePageFunc)(const Picture *picture, cairo_write_func_t write, void *data);
GBytes *picture_to_vectors(Picture *picture, PicturePageFunc open_page, GError **error);
