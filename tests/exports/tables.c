/* A part whose asset is neither picture nor sound, and a format that copies assets out through
 * dj_level_read_asset(). */
#include <dejeweled/format.h>

static const DjProperty properties[] = {
    {.name = "rows-file", .kind = DJ_ASSET, .label = "Rows", .extensions = "csv"},
};

static const DjPartType table = {"test.table", "Table", DJ_PROPERTIES(properties)};

static GBytes *write_rows(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    const DjPart *first = dj_level_get(level, DJ_FIRST_SLOT);

    return dj_level_read_asset(level, dj_part_text(first, "rows-file"), error);
}

static const DjFormat rows = {"test.rows", "Rows", "rows", .write = write_rows};
static const DjPartType *const types[] = {&table, NULL};
static const DjFormat *const formats[] = {&rows, NULL};

DJ_PLUGIN(.label = "Tables", .types = types, .formats = formats);
