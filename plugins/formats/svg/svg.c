/* SVG: shapes come in as walls or bodies, and any frame goes out as vectors. */
#include "common/drawing.h"
#include "read.h"
#include "write.h"

static const DjProperty options[] = {
    IMPORT_SCALE_OPTION(DJ_IMPORT_ONLY),
    DRAWING_OPTIONS,
    {.name = "close",
     .kind = DJ_FLAG,
     .label = N_("Close filled shapes"),
     .help = N_("Whether to add a wall across the gap in a filled path that is open."),
     .flags = DJ_IMPORT_ONLY},
    PICTURE_VECTOR_OPTIONS,
};

static const DjFormat svg = {
    .name = "svg",
    .label = N_("SVG drawing"),
    .extensions = "svg",
    DJ_PROPERTIES(options),
    .read = svg_read,
    .write = svg_write,
};

/* A format of its own, so that a drawing is never exported plain under this extension. */
static const DjFormat svgz = {
    .name = "svgz",
    .label = N_("Compressed SVG drawing"),
    .extensions = "svgz svg.gz",
    DJ_PROPERTIES(options),
    .read = svg_read,
};

static const DjFormat *const formats[] = {&svg, &svgz, NULL};

DJ_PLUGIN(.label = N_("SVG"), .formats = formats);
