/* Names the level's music. Whatever shows the level plays it; the run never depends on it. */
#include "cue-list.h"
#include "optics.h"

static const DjProperty properties[] = {
    {.name = "sound-file",
     .kind = DJ_ASSET,
     .label = N_("Sound"),
     .help = DJ_HELP("It starts with the level, and follows the playback."),
     .flags = DJ_SOUNDTRACK,
     .extensions = "ogg oga opus flac wav mp3"},
    {.name = "at",
     .kind = DJ_VECTOR,
     .label = N_("Position"),
     .help = DJ_HELP("Where its mark is drawn."),
     .unit = "m",
     .flags = DJ_POSITION},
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
    dj_paint_polyline(painter, stem, DJ_COUNT(stem), &(DjStyle){.stroke = CUE_COLOR, .pixels = 2});
    dj_paint_disc(painter, dj_vec_add_scaled(at, dj_vec(-3.5, -7), pixel), 4.5 * pixel,
                  &(DjStyle){.fill = CUE_COLOR});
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
     .icon = DJ_FOR_DESIGNERS(icon)},
};

const DjPartType music_type = {
    .name = "music",
    .label = N_("Music"),
    .help = DJ_HELP("A sound file that is heard while the level plays."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .depth = DJ_DEPTH_FRONT,
    .check = DJ_FOR_DESIGNERS(check),
    .paint = paint,
};
