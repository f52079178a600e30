/* A part whose tool takes a file that the editor itself knows nothing of. */
#include <dejeweled/plugin.h>

static const DjProperty properties[] = {
    {.name = "at", .kind = DJ_VECTOR, .label = "Position", .flags = DJ_POSITION},
    {.name = "text-file", .kind = DJ_ASSET, .label = "Text", .extensions = "txt"},
};

static void paint(DjActor self, DjPainter *painter)
{
    dj_paint_disc(painter, dj_actor_vector(self, "at"), 0.2, &(DjStyle){.fill = DJ_GREY});
}

static const DjTool tools[] = {{.name = "poster", .label = "Poster", .gesture = DJ_GESTURE_FILE}};

static const DjPartType poster = {
    .name = "test.poster",
    .label = "Poster",
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .paint = paint,
};

static const DjPartType *const types[] = {&poster, NULL};

DJ_PLUGIN(.label = "Poster", .types = types);
