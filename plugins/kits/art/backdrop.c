/* A colour behind everything, and a picture that lags behind the camera to seem far away. */

#include "art.h"

#include <dejeweled/runtime/level.h>

static const DjProperty properties[] = {
    IMAGE_PROPERTIES,
    {.name = "color",
     .kind = DJ_COLOR,
     .label = N_("Colour"),
     .help = DJ_HELP("It fills the whole view, behind the picture."),
     .absent = N_("None")},
    {.name = "parallax",
     .kind = DJ_NUMBER,
     .label = N_("Parallax"),
     .help = DJ_HELP("How fast it passes as the camera moves. 1 is as fast as the level, and 0 is "
                     "not at all."),
     .fallback.number = 0.5,
     .max = 10},
    {.name = "repeats",
     .kind = DJ_FLAG,
     .label = N_("Repeats"),
     .help = DJ_HELP("The picture goes on without end to both sides."),
     .fallback.flag = true},
};

/* A strip of repeats that crosses the whole view. It stops a texel or a pixel short of the top and
 * bottom, where each edge would be blended with the opposite one. */
static void paint_strip(DjPainter *painter, const char *file, const DjTransform *place, DjVec size)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_CLOSE};
    DjBox view = dj_painter_view(painter);
    double middle = dj_line_fraction(place->origin, dj_vec_add(place->origin, place->x_axis),
                                     dj_box_centre(view));
    double reach = dj_vec_length(dj_box_size(view)) / dj_vec_length(place->x_axis);
    double inset = dj_min(
        dj_max(0.5 / size.y, dj_painter_pixel(painter) / dj_vec_length(place->y_axis)), 0.25);
    DjVec corners[4];

    for (int i = 0; i < DJ_COUNT(corners); i++)
        corners[i] = dj_transform_point(
            place, dj_vec(middle + (i == 1 || i == 2 ? reach : -reach), i < 2 ? inset : 1 - inset));
    dj_paint_cropped_image(painter, file, place, &(DjPath){verbs, DJ_COUNT(verbs), corners}, NULL,
                           DJ_TILED | DJ_OVERLAY);
}

/* Where the camera looks when the backdrop lies as it was drawn. With the level's view for that,
 * the canvas shows how all the layers line up at the start. */
static DjVec home_of_camera(DjActor self, DjVec centre)
{
    const DjPart *view = dj_level_get(dj_actor_level(self), DJ_SLOT_VIEW);

    if (!dj_part_is_set(view, "from") || !dj_part_is_set(view, "to"))
        return centre;
    return dj_vec_lerp(dj_part_vector(view, "from"), dj_part_vector(view, "to"), 0.5);
}

static void paint(DjActor self, DjPainter *painter)
{
    const char *file = dj_actor_text(self, "image-file");
    DjVec size = *file ? dj_painter_picture_size(painter, self, file) : dj_vec(1, 1);
    DjTransform place = place_image(self, size);
    DjVec centre = dj_transform_point(&place, dj_vec(0.5, 0.5));
    DjBox view = dj_painter_view(painter);
    DjColor color = dj_actor_color(self, "color");
    bool is_seen = !dj_box_is_empty(view), repeats = dj_actor_flag(self, "repeats");

    /* To whoever measures it, a line with no ink says that it may show anywhere. */
    if (!is_seen && (color || repeats))
        dj_paint_endless_line(painter, centre, centre, &(DjStyle){.flags = DJ_OVERLAY});
    if (color)
        dj_paint_box(painter, view, &(DjStyle){.fill = color, .flags = DJ_DECORATION | DJ_OVERLAY});
    /* On the canvas it stays where it was drawn, with its handles. */
    if (is_seen && (dj_actor_is_running(self) || !dj_painter_is_design(painter)))
        place.origin = dj_vec_add_scaled(
            place.origin, dj_vec_sub(dj_box_centre(view), home_of_camera(self, centre)),
            1 - dj_actor_number(self, "parallax"));
    if (!*file || dj_vec_length(place.x_axis) == 0)
        paint_stand_in(painter, centre);
    else if (is_seen && repeats)
        paint_strip(painter, file, &place, size);
    else
        dj_paint_cropped_image(painter, file, &place, NULL, NULL, DJ_OVERLAY);
}

#define SKY 0xbfe3ffffU

static void backdrop_icon(DjPainter *painter)
{
    paint_landscape(painter, SKY);
}

static void sky_icon(DjPainter *painter)
{
    dj_paint_box(painter, (DjBox){{-12, -9}, {12, 9}},
                 &(DjStyle){.stroke = DJ_BLUE, .fill = SKY, .pixels = 1});
}

static const DjTool tools[] = {
    {.name = "backdrop",
     .label = N_("Backdrop"),
     .hint = N_("Click where its middle goes, and choose a picture."),
     .order = 642,
     .gesture = DJ_GESTURE_FILE,
     .icon = DJ_FOR_DESIGNERS(backdrop_icon),
     .presets = "from=-8 0;to=8 0;draw-order=-100"},
    {.name = "sky",
     .label = N_("Sky"),
     .hint = N_("Click to put a plain colour behind everything."),
     .order = 644,
     .gesture = DJ_GESTURE_CLICK,
     .icon = DJ_FOR_DESIGNERS(sky_icon),
     .presets = "from=-1 0;to=1 0;color=#bfe3ff;draw-order=-200"},
};

const DjPartType backdrop_type = {
    .name = "backdrop",
    .label = N_("Backdrop"),
    .help = DJ_HELP("A picture or a plain colour behind the level."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_BACKDROP,
    .transform = DJ_FOR_DESIGNERS(mirror_image),
    .paint = paint,
};
