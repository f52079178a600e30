/* Maps of the Tiled editor: shapes come in as walls or bodies, and a level goes out as linked
 * objects. */
#include "tmx.h"

#include "common/drawing.h"
#include "common/json-tree.h"

static const DjProperty options[] = {
    IMPORT_SCALE_OPTION(0),
    DRAWING_OPTIONS,
    {.name = "tiles",
     .kind = DJ_FLAG,
     .label = N_("Include tile objects"),
     .help = N_("Whether each imported tile object becomes its collision shapes, or a box."),
     .fallback = {.flag = true},
     .flags = DJ_IMPORT_ONLY},
    {.name = "pictures",
     .kind = DJ_FLAG,
     .label = N_("Include pictures"),
     .help = N_("Whether the pictures of tiles and image layers become scenery."),
     .fallback = {.flag = true},
     .flags = DJ_IMPORT_ONLY},
};

static const DjFormat tmx = {
    .name = "tmx",
    .label = N_("Tiled map"),
    .extensions = "tmx",
    DJ_PROPERTIES(options),
    .read = tmx_read,
    .write = tmx_write,
};

/* A tileset is taken too, so as to say that it is no map. */
static bool recognises(GBytes *start)
{
    return json_may_have_key(start, DJ_ON("layers", "tilesets", "tilewidth", "tiledversion"));
}

static const DjFormat tmj = {
    .name = "tmj",
    .label = N_("Tiled map, as JSON"),
    .extensions = "tmj json",
    DJ_PROPERTIES(options),
    .read = tmx_read,
    .recognises = recognises,
};

static const DjFormat *const formats[] = {&tmx, &tmj, NULL};

DJ_PLUGIN(.label = N_("Tiled"), .formats = formats);
