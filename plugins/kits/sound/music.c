/* The level's music. */

#include "sound.h"

static const DjProperty properties[] = {
    SOUND_FILE_PROPERTY(DJ_HELP("It is heard while the level plays."), DJ_SOUNDTRACK),
    MARKER_PROPERTY,
    {.name = "loops",
     .kind = DJ_FLAG,
     .label = N_("Loops"),
     .help = DJ_HELP("It starts again whenever it ends."),
     .flags = DJ_LOOPS_SOUNDTRACK},
    {.name = "background",
     .kind = DJ_FLAG,
     .label = N_("Background"),
     .help = DJ_HELP("It plays on while the player builds. Without this it starts with each run, "
                     "and keeps time with it."),
     .flags = DJ_FREES_SOUNDTRACK},
};

static void check(DjActor self)
{
    if (dj_actor_first(self, music_type.name).slot != self.slot)
        dj_actor_warn(self, N_("only the level’s first music is played"));
}

static void paint_quaver(DjPainter *painter, DjVec at, double pixel)
{
    DjVec stem[] = {{0, -7}, {0, 11}, {8, 5}};

    for (int i = 0; i < DJ_COUNT(stem); i++)
        stem[i] = dj_vec_add_scaled(at, stem[i], pixel);
    dj_paint_polyline(painter, stem, DJ_COUNT(stem), &(DjStyle){.stroke = WIRE_COLOR, .pixels = 2});
    dj_paint_disc(painter, dj_vec_add_scaled(at, dj_vec(-3.5, -7), pixel), 4.5 * pixel,
                  &(DjStyle){.fill = WIRE_COLOR});
}

static void paint(DjActor self, DjPainter *painter)
{
    if (dj_painter_is_design(painter))
        paint_quaver(painter, dj_actor_vector(self, "at"), dj_painter_pixel(painter));
}

static void icon(DjPainter *painter)
{
    paint_quaver(painter, dj_vec(0, 0), 1);
}

static const DjTool tools[] = {
    {.name = "music",
     .label = N_("Music"),
     .hint = N_("Choose a sound file, then click where its mark should go."),
     .order = 480,
     .gesture = DJ_GESTURE_FILE,
     .icon = icon,
     .presets = "loops=true;background=true"},
};

const DjPartType music_type = {
    .name = "music",
    .label = N_("Music"),
    .help = DJ_HELP("A sound file that is heard while the level plays."),
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    .depth = DJ_DEPTH_FRONT,
    .check = DJ_FOR_DESIGNERS(check),
    .paint = DJ_FOR_DESIGNERS(paint),
};
