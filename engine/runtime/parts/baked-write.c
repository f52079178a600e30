#include "base/bytes.h"
#include "parts/baked.h"
#include "parts/level-struct.h"

typedef struct {
    DjText body, strings;
    DjTable numbers; /* Of the strings. */
} Writer;

static void put_uint(Writer *writer, uint32_t number)
{
    dj_bytes_put_uint(&writer->body, number);
}

static void put_string(Writer *writer, const char *text)
{
    DjTableCell *cell = text ? dj_table_claim(&writer->numbers, text) : NULL;

    if (cell && cell->number == 0) {
        cell->number = writer->numbers.count;
        dj_text_append_bytes(&writer->strings, text, strlen(text) + 1);
    }
    put_uint(writer, cell ? cell->number : 0);
}

static void put_strings(Writer *writer, const char *const *texts, int count)
{
    put_uint(writer, count);
    for (int i = 0; i < count; i++)
        put_string(writer, texts[i]);
}

static void put_vector(Writer *writer, DjVec vector)
{
    dj_bytes_put_double(&writer->body, vector.x);
    dj_bytes_put_double(&writer->body, vector.y);
}

static void put_value(Writer *writer, DjKind kind, DjValue value)
{
    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        dj_bytes_put_double(&writer->body, value.number);
        break;
    case DJ_FLAG:
        put_uint(writer, value.flag);
        break;
    case DJ_COLOR:
        put_uint(writer, value.color);
        break;
    case DJ_VECTOR:
        put_vector(writer, value.vector);
        break;
    case DJ_POINTS:
        put_uint(writer, value.count);
        for (int i = 0; i < value.count; i++)
            put_vector(writer, value.points[i]);
        break;
    case DJ_REFS:
        put_strings(writer, value.refs, value.count);
        break;
    default:
        put_string(writer, value.text);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static void put_element(Writer *writer, const DjPart *part, bool with_children)
{
    put_string(writer, part->type_name);
    put_string(writer, part->id);
    put_string(writer, part->text);
    put_strings(writer, (const char *const *)part->on, part->n_on);
    put_uint(writer, part->n_attributes);
    for (int i = 0; i < part->n_attributes; i++) {
        const DjProperty *property = part->attributes[i].property;

        put_string(writer, property->name);
        put_uint(writer, property->kind);
        put_value(writer, property->kind, part->attributes[i].value);
    }
    put_uint(writer, with_children ? part->n_children : 0);
    for (int i = 0; with_children && i < part->n_children; i++)
        put_element(writer, part->children[i], true);
}

static void put_level(Writer *writer, const DjLevel *level)
{
    put_string(writer, level->name);
    for (int slot = 0; slot <= DJ_SLOT_SOLUTION; slot++)
        put_element(writer, dj_level_get(level, slot), true);
    put_uint(writer, dj_level_n_parts(level));
    dj_level_foreach(level, slot)
        put_element(writer, dj_level_get(level, slot), true);
}

static void put_asset(Writer *writer, const DjAssetToBake *asset)
{
    put_string(writer, asset->name);
    put_uint(writer, (uint32_t)asset->picture_size.x);
    put_uint(writer, (uint32_t)asset->picture_size.y);
    put_uint(writer, (uint32_t)asset->size);
    dj_text_append_bytes(&writer->body, asset->bytes, asset->size);
}

DjText dj_pack_write_baked(const DjPack *pack, const DjAssetToBake *assets, int n_assets)
{
    Writer writer = {0};
    DjText file = {0};

    put_uint(&writer, n_assets);
    for (int i = 0; i < n_assets; i++)
        put_asset(&writer, &assets[i]);
    put_element(&writer, dj_pack_settings(pack), false);
    put_uint(&writer, dj_pack_n_levels(pack));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        put_element(&writer, dj_pack_entry(pack, i), false);
        put_level(&writer, dj_pack_level(pack, i));
    }

    dj_text_append(&file, DJ_BAKED_MAGIC);
    dj_bytes_put_uint(&file, DJ_BAKED_VERSION);
    dj_bytes_put_uint(&file, writer.numbers.count);
    dj_bytes_put_uint(&file, writer.strings.count);
    dj_text_append_bytes(&file, writer.strings.items, writer.strings.count);
    dj_text_append_bytes(&file, writer.body.items, writer.body.count);
    free(writer.body.items);
    free(writer.strings.items);
    free(writer.numbers.cells);
    return file;
}
