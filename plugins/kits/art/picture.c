/* A picture, or one cell of a sheet, that stands still or rides on a part. */

#include "art.h"

#define MOST_CELLS_A_SIDE 256

static const DjProperty properties[] = {
    IMAGE_PROPERTIES,
    RIDES_PROPERTY,
    {.name = "stretch",
     .kind = DJ_NUMBER,
     .label = N_("Stretch"),
     .help = DJ_HELP("How many times as high it is as its proportions would make it."),
     .fallback.number = 1,
     .min = 0.001,
     .max = 1000},
    {.name = "crop-at",
     .kind = DJ_VECTOR,
     .label = N_("Crop corner"),
     .help = DJ_HELP("The top left of the part of the file that is used."),
     .unit = "px"},
    {.name = "crop-size",
     .kind = DJ_VECTOR,
     .label = N_("Crop size"),
     .help = DJ_HELP("The size of that part. Unless it lies within the file, all is used."),
     .unit = "px"},
    {.name = "columns",
     .kind = DJ_INTEGER,
     .label = N_("Columns"),
     .help = DJ_HELP("How many cells lie side by side, if the file is a sheet."),
     .fallback.number = 1,
     .min = 1,
     .max = MOST_CELLS_A_SIDE},
    {.name = "rows",
     .kind = DJ_INTEGER,
     .label = N_("Rows"),
     .help = DJ_HELP("How many rows of cells the sheet has."),
     .fallback.number = 1,
     .min = 1,
     .max = MOST_CELLS_A_SIDE},
    {.name = "cell",
     .kind = DJ_INTEGER,
     .label = N_("Cell"),
     .help = DJ_HELP("The one that shows, from 0 at the top left. After the last comes the first."),
     .max = 1e9,
     .flags = DJ_DRIVABLE},
    {.name = "frame-rate",
     .kind = DJ_NUMBER,
     .label = N_("Frame rate"),
     .help = DJ_HELP("How many cells it shows each second of a run. At 0 it keeps to one."),
     .unit = "1/s",
     .max = DJ_FRAME_RATE},
    {.name = "frames",
     .kind = DJ_INTEGER,
     .label = N_("Frames"),
     .help = DJ_HELP("How many cells it runs through before it starts again."),
     .fallback.number = INFINITY,
     .min = 1,
     .max = MOST_CELLS_A_SIDE * MOST_CELLS_A_SIDE,
     .absent = N_("All")},
};

static int cell_shown(DjActor self, int n_cells)
{
    /* A time that is a whole number of cells may have been rounded down. */
    double n_passed = floor(dj_actor_time(self) * dj_actor_number(self, "frame-rate") + 1e-9);
    int n_frames = (int)dj_min(dj_actor_number(self, "frames"), n_cells);

    return ((int)(dj_actor_number(self, "cell") + 0.5) + (int)n_passed % n_frames) % n_cells;
}

/* In shares of the file's size, with y up. */
static DjBox used_part(DjActor self, DjVec size)
{
    DjVec at = dj_actor_vector(self, "crop-at");
    DjVec end = dj_vec_add(at, dj_actor_vector(self, "crop-size"));

    if (at.x < 0 || at.y < 0 || end.x <= at.x || end.y <= at.y || end.x > size.x || end.y > size.y)
        return (DjBox){{0, 0}, {1, 1}};
    return (DjBox){{at.x / size.x, 1 - end.y / size.y}, {end.x / size.x, 1 - at.y / size.y}};
}

/* A tile reaches half a pixel beyond its edges, or the field would show between it and the next. */
static DjTransform overlap_neighbours(DjTransform place, double pixel)
{
    DjVec growth = {dj_min(pixel / dj_vec_length(place.x_axis), 1),
                    dj_min(pixel / dj_vec_length(place.y_axis), 1)};

    return dj_transform_then(
        (DjTransform){{1 + growth.x, 0}, {0, 1 + growth.y}, dj_vec_scale(growth, -0.5)}, place);
}

static void paint(DjActor self, DjPainter *painter)
{
    const char *file = dj_actor_text(self, "image-file");
    int columns = (int)dj_actor_number(self, "columns"), rows = (int)dj_actor_number(self, "rows");
    int cell = columns * rows > 1 ? cell_shown(self, columns * rows) : 0;
    int rows_below = rows - 1 - cell / columns;
    DjVec size = dj_painter_picture_size(painter, self, file);
    DjBox used = used_part(self, size);
    DjVec share = {dj_box_size(used).x / columns, dj_box_size(used).y / rows};
    DjVec corner = {used.min.x + cell % columns * share.x, used.min.y + rows_below * share.y};
    DjVec shape = {size.x * share.x, size.y * share.y * dj_actor_number(self, "stretch")};
    DjTransform place = dj_transform_then(place_image(self, shape), ride_of(self));

    if (used.max.x - used.min.x < 1 || used.max.y - used.min.y < 1)
        place = overlap_neighbours(place, dj_painter_pixel(painter));

    /* The whole sheet lies so that the cell falls on that place. */
    DjTransform sheet = dj_transform_then((DjTransform){{1 / share.x, 0},
                                                        {0, 1 / share.y},
                                                        {-corner.x / share.x, -corner.y / share.y}},
                                          place);
    DjBox crop = {corner, dj_vec_add(corner, share)};

    if (*file && dj_vec_length(place.x_axis) > 0)
        dj_paint_cropped_image(painter, file, &sheet, NULL, &crop, 0);
    else
        paint_stand_in(painter, dj_transform_point(&place, dj_vec(0.5, 0.5)));
}

static void icon(DjPainter *painter)
{
    paint_landscape(painter, 0);
    dj_paint_box(painter, (DjBox){{-12, -9}, {12, 9}}, &(DjStyle){.stroke = DJ_INK, .pixels = 2});
}

static const DjTool tools[] = {
    {.name = "picture",
     .label = N_("Picture"),
     .hint = N_("Click a part for it to ride on, or empty space, and choose a file."),
     .order = 640,
     .gesture = DJ_GESTURE_FILE,
     .icon = DJ_FOR_DESIGNERS(icon),
     .presets = "from=-1 0;to=1 0",
     .host = "rides-ref"},
};

const DjPartType picture_type = {
    .name = "picture",
    .label = N_("Picture"),
    .help = DJ_HELP("A picture, or one cell of a sheet. It may ride on a body, rod or particle."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_BACKDROP,
    .transform = DJ_FOR_DESIGNERS(mirror_image),
    .paint = paint,
};
