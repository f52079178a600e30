/* SVG: shapes come in as walls, and any frame goes out as vectors. */
#include "common/drawing.h"
#include "read.h"
#include "write.h"

static const DjProperty options[] = {IMPORT_SCALE_OPTION(DJ_IMPORT_ONLY), DRAWING_OPTIONS,
                                     SVG_WRITE_OPTIONS};

static const DjFormat svg = {
    .name = "svg",
    .label = N_("SVG drawing"),
    .extensions = "svg",
    DJ_PROPERTIES(options),
    .read = svg_read,
    .write = svg_write,
};

static const DjFormat *const formats[] = {&svg, NULL};

DJ_PLUGIN(.label = N_("SVG"), .formats = formats);
