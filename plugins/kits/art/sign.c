/* Text that stands in the world, on a board or without one. */

#include <dejeweled/memory.h>
#include <string.h>

#include "art.h"

/* Round the text, in its heights. */
#define SIDE_MARGIN 0.6
#define TOP_MARGIN 0.3

static const DjProperty properties[] = {
    {.name = "text",
     .kind = DJ_TEXT,
     .label = N_("Text"),
     .help = DJ_HELP("What it says. Shift+Enter starts a new line.")},
    {.name = "at",
     .kind = DJ_VECTOR,
     .label = N_("Position"),
     .help = DJ_HELP("Its middle."),
     .unit = "m",
     .flags = DJ_POSITION},
    {.name = "height",
     .kind = DJ_NUMBER,
     .label = N_("Text height"),
     .help = DJ_HELP("The size of its letters."),
     .unit = "m",
     .fallback.number = 0.3,
     .max = 1000,
     .flags = DJ_ABOVE_MIN | DJ_LENGTH},
    {.name = "angle",
     .kind = DJ_NUMBER,
     .label = N_("Angle"),
     .help = DJ_HELP("The way that its lines run."),
     .unit = "°",
     .min = -180,
     .max = 180,
     .flags = DJ_HEADING},
    {.name = "color",
     .kind = DJ_COLOR,
     .label = N_("Text colour"),
     .help = DJ_HELP("The board takes the fill and outline of the sign’s look."),
     .fallback.color = DJ_INK},
    {.name = "board",
     .kind = DJ_FLAG,
     .label = N_("Board"),
     .help = DJ_HELP("The text stands on a board."),
     .fallback.flag = true},
    RIDES_PROPERTY,
};

/* Text stays readable in a mirror, and the right way up. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    double angle = dj_part_number(moved, "angle");

    if (dj_transform_mirrors(map) && fabs(angle) > 90)
        dj_part_set_number(moved, "angle", angle - copysign(180, angle));
}

/* The engine's estimate is for letters of average width. This is how much wider, in text heights,
 * capitals make the widest line. */
static double room_for_capitals(const char *text)
{
    double most = 0, line = 0;

    for (; *text; text++) {
        line = *text == '\n'
                   ? 0
                   : line + 0.1 * (*text >= 'A' && *text <= 'Z') + 0.25 * !!strchr("MWm", *text);
        most = dj_max(most, line);
    }
    return most;
}

static void paint_board(DjPainter *painter, const DjTransform *place, DjVec half)
{
    static const DjStyle style = {.stroke = DJ_INK, .fill = 0xfff6ddff, .pixels = 2};
    DjVec corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};

    for (int i = 0; i < DJ_COUNT(corners); i++)
        corners[i] = dj_transform_point(place, corners[i]);
    dj_paint_polygon(painter, corners, DJ_COUNT(corners), &style);
}

/* Each line is painted alone, so that it is centred. */
static void paint(DjActor self, DjPainter *painter)
{
    const char *text = dj_actor_text(self, "text");
    double height = dj_actor_number(self, "height");
    double angle = dj_actor_number(self, "angle") * DJ_DEGREE;
    DjVec along = {dj_cos(angle), dj_sin(angle)};
    DjTransform place = dj_transform_then(
        (DjTransform){along, dj_vec_left(along), dj_actor_vector(self, "at")}, ride_of(self));
    DjVec half = dj_vec_scale(dj_painted_text_size(text, height), 0.5);
    double step = dj_painted_text_size("", height).y, y = half.y - step / 2;
    DJ_AUTOFREE char *lines = dj_duplicate(text, strlen(text) + 1);

    if (dj_actor_flag(self, "board"))
        paint_board(painter, &place,
                    dj_vec_add_scaled(half,
                                      dj_vec(SIDE_MARGIN + room_for_capitals(text) / 2, TOP_MARGIN),
                                      height));
    else if (!*text)
        paint_stand_in(painter, place.origin);
    for (char *line = lines, *end; line; line = end ? end + 1 : NULL) {
        if ((end = strchr(line, '\n')))
            *end = '\0';
        dj_paint_turned_text(painter, dj_transform_point(&place, dj_vec(0, y)), dj_vec(0.5, 0.5),
                             line, height, place.x_axis, dj_actor_color(self, "color"));
        y -= step;
    }
}

static void icon(DjPainter *painter)
{
    static const DjStyle pen = {.stroke = DJ_INK, .pixels = 2};

    dj_paint_line(painter, dj_vec(0, -12), dj_vec(0, -3), &pen);
    dj_paint_box(painter, (DjBox){{-12, -3}, {12, 11}}, &pen);
    dj_paint_line(painter, dj_vec(-7, 6), dj_vec(7, 6), &(DjStyle){.stroke = DJ_BLUE, .pixels = 2});
    dj_paint_line(painter, dj_vec(-7, 2), dj_vec(2, 2), &(DjStyle){.stroke = DJ_BLUE, .pixels = 2});
}

static const DjTool tools[] = {
    {.name = "sign",
     .label = N_("Sign"),
     .hint = N_("Click a part for it to ride on, or empty space. Type its text in the inspector."),
     .order = 646,
     .gesture = DJ_GESTURE_CLICK,
     .icon = DJ_FOR_DESIGNERS(icon),
     .presets = "text=Abc",
     .host = "rides-ref"},
};

const DjPartType sign_type = {
    .name = "sign",
    .label = N_("Sign"),
    .help = DJ_HELP("Text for players to read. It may ride on a body, rod or particle."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_BACKDROP,
    .transform = DJ_FOR_DESIGNERS(transform),
    .paint = paint,
};
