/* Maps of the Tiled editor: shapes come in as walls or bodies, and a level goes out as linked
 * objects. */
#include "tmx.h"

#include "common/drawing.h"

static const DjProperty options[] = {
    IMPORT_SCALE_OPTION(0),
    DRAWING_OPTIONS,
    {.name = "tiles",
     .kind = DJ_FLAG,
     .label = N_("Include tile objects"),
     .help = N_("Whether each imported tile object becomes a box of walls."),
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

static const DjFormat *const formats[] = {&tmx, NULL};

DJ_PLUGIN(.label = N_("Tiled"), .formats = formats);
