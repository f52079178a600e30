/* One moment of a level, as pixels. */
#include "picture.h"

static const DjProperty options[] = {PICTURE_STILL_OPTIONS};

static GBytes *write_png(DjJob *job, const DjPack *pack, GError **error)
{
    g_auto(Picture) picture = {0};
    return picture_init_still(&picture, job, pack, error) ? picture_to_png(&picture, error) : NULL;
}

static const DjFormat png = {
    .name = "png",
    .label = N_("PNG picture"),
    .extensions = "png",
    DJ_PROPERTIES(options),
    .write = write_png,
};

static const DjFormat *const formats[] = {&png, NULL};

DJ_PLUGIN(.label = N_("PNG pictures"), .formats = formats);
