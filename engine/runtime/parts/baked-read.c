/* Reads a .djgame. Nothing in it is trusted: what comes out could have come from a level's XML. */
#include "base/bytes.h"
#include "base/i18n.h"
#include "parts/baked.h"
#include "parts/builtin.h"
#include "parts/level-struct.h"
#include "parts/store.h"
#include "parts/values.h"

enum {
    LEAST_ELEMENT_SIZE = 6,
    LEAST_ATTRIBUTE_SIZE = 3,
    MOST_PICTURE_SIDE = 1 << 26,
    MOST_STRINGS = 1 << 25,
};

typedef struct {
    char *text;
    size_t length;
} String;

typedef struct {
    const DjRegistry *registry;
    DjStore *store;
    DjBytes bytes;
    String *strings; /* By number; the first has no text. */
    /* Of each use of a string. A few bytes can name a long one, which then takes time to read. */
    uint64_t text_size;
    uint32_t n_strings;
    /* Parts of one type tend to come in runs, so the last type that was looked up is kept. */
    const char *last_type_name;
    const DjPartType *last_type;
    DjFault *fault;
    bool is_explained; /* The fault says more than that the file is damaged. */
} Reader;

static void require(Reader *reader, bool condition)
{
    if (!condition)
        dj_bytes_fail(&reader->bytes);
}

static bool is_sound(const Reader *reader)
{
    return !reader->bytes.has_failed;
}

/* Returns where to give the reason, or NULL if reading had failed already. */
static DjFault *refuse(Reader *reader)
{
    DjFault *fault = is_sound(reader) ? reader->fault : NULL;

    reader->is_explained |= is_sound(reader);
    dj_bytes_fail(&reader->bytes);
    return fault;
}

static char *take_string_or_none(Reader *reader)
{
    uint32_t number = dj_bytes_take_uint(&reader->bytes);
    const String *string =
        &reader->strings[number <= reader->n_strings ? number : dj_bytes_fail(&reader->bytes)];

    reader->text_size += string->length;
    require(reader, reader->text_size <= DJ_MAX_WEIGHT);
    return is_sound(reader) ? string->text : NULL;
}

static char *take_string(Reader *reader)
{
    char *text = take_string_or_none(reader);

    require(reader, text != NULL);
    return text ? text : "";
}

/* Ends with NULL. */
static char **take_ids(Reader *reader, int count)
{
    char **ids = dj_store_take(reader->store, ((size_t)count + 1) * sizeof *ids);

    for (int i = 0; i < count; i++)
        ids[i] = take_string(reader);
    return ids;
}

static DjVec take_vector(Reader *reader)
{
    double x = dj_bytes_take_double(&reader->bytes);

    return dj_vec(x, dj_bytes_take_double(&reader->bytes));
}

static DjValue take_points(Reader *reader)
{
    int count = dj_bytes_take_count(&reader->bytes, sizeof(DjVec));
    DjVec *points = dj_store_take(reader->store, count * sizeof *points);

    for (int i = 0; i < count; i++)
        points[i] = take_vector(reader);
    return (DjValue){.points = points, .count = count};
}

static DjValue take_value(Reader *reader, DjKind kind)
{
    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        return (DjValue){.number = dj_bytes_take_double(&reader->bytes)};
    case DJ_FLAG:
        return (DjValue){.flag = dj_bytes_take_uint(&reader->bytes) != 0};
    case DJ_COLOR:
        return (DjValue){.color = dj_bytes_take_uint(&reader->bytes)};
    case DJ_VECTOR:
        return (DjValue){.vector = take_vector(reader)};
    case DJ_POINTS:
        return take_points(reader);
    case DJ_REFS: {
        int count = dj_bytes_take_count(&reader->bytes, 1);
        return (DjValue){.refs = (const char *const *)take_ids(reader, count), .count = count};
    }
    default:
        return (DjValue){.text = take_string(reader)};
    }
}

static void take_attribute(Reader *reader, DjPart *part)
{
    const char *name = take_string(reader);
    DjKind kind = dj_bytes_take_uint(&reader->bytes);
    DjAttribute attribute = dj_attribute_new(part, name);

    if (attribute.undeclared) {
        DJ_ARRAY_PUSH(reader->store->undeclared) = attribute;
        reader->store->n_taken += sizeof attribute + sizeof(DjProperty) + strlen(name);
    }
    if (kind == attribute.property->kind)
        attribute.value = take_value(reader, kind);
    if (kind != attribute.property->kind || !dj_value_is_valid(attribute.property, attribute.value))
        dj_fail(refuse(reader), DJ_ERROR_INVALID,
                _("the game gives a <%s> a value of “%s” that its plugin does not take"),
                part->type_name, name);
    part->attributes[part->n_attributes++] = attribute;
}

static void take_attributes(Reader *reader, DjPart *part)
{
    int count = dj_bytes_take_count(&reader->bytes, LEAST_ATTRIBUTE_SIZE);

    require(reader, count <= DJ_MAX_ATTRIBUTES);
    if (!is_sound(reader))
        return;
    part->attributes = dj_store_take(reader->store, count * sizeof(DjAttribute));
    while (part->n_attributes < count && is_sound(reader))
        take_attribute(reader, part);
    for (int i = 0; i < part->n_properties; i++)
        if (part->properties[i].flags & DJ_REQUIRED)
            require(reader, dj_part_attribute(part, part->properties[i].name) != NULL);
}

static const DjPartType *find_type(Reader *reader, const char *name)
{
    if (name != reader->last_type_name) {
        reader->last_type_name = name;
        reader->last_type = dj_registry_find_type(reader->registry, name);
    }
    if (!reader->last_type)
        dj_fail(refuse(reader), DJ_ERROR_UNSUPPORTED, _("no plugin provides the type “%s”"), name);
    return reader->last_type;
}

/* With no parent, it is the record of this name, or else a part. The store holds no reference for
 * it yet. */
// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static DjPart *take_element(Reader *reader, const DjPart *parent, const char *record, int depth)
{
    DjPart *part = dj_store_take(reader->store, sizeof *part);

    part->store = reader->store;
    part->type_name = take_string(reader);
    part->type = record   ? dj_record_type(record)
                 : parent ? dj_child_record_type(parent, part->type_name)
                          : NULL;
    part->is_part = !part->type && (!parent || parent->type == dj_record_type("solution"));
    if (part->is_part)
        part->type = find_type(reader, part->type_name);
    if (part->type) {
        part->type_name = part->type->name;
        part->properties = part->type->properties;
        part->n_properties = part->type->n_properties;
    }

    part->id = take_string_or_none(reader);
    part->text = take_string_or_none(reader);
    require(reader, part->is_part ? dj_id_is_valid(part->id) : !part->id);
    part->n_on = dj_bytes_take_count(&reader->bytes, 1);
    part->on = part->n_on ? take_ids(reader, part->n_on) : NULL;
    take_attributes(reader, part);

    int n_children = dj_bytes_take_count(&reader->bytes, LEAST_ELEMENT_SIZE);
    require(reader, depth <= DJ_MAX_NESTING);
    if (reader->store->n_taken > DJ_MAX_WEIGHT)
        dj_fail(refuse(reader), DJ_ERROR_UNSUPPORTED,
                _("the game's parts need more than %d MiB of memory"), DJ_MAX_WEIGHT >> 20);
    if (n_children > 0)
        part->children = dj_store_take(reader->store, n_children * sizeof(DjPart *));
    while (part->n_children < n_children && is_sound(reader))
        part->children[part->n_children++] = take_element(reader, part, NULL, depth + 1);
    return part;
}

static DjLevel *take_level(Reader *reader)
{
    DjLevel *level = dj_level_new(reader->registry);

    level->store = dj_store_ref(reader->store);
    dj_level_set_name(level, take_string_or_none(reader));
    for (int slot = 0; slot <= DJ_SLOT_SOLUTION; slot++) {
        DjPart *settings = take_element(reader, NULL, dj_settings_element(slot), 1);
        if (is_sound(reader))
            dj_level_put(level, slot, dj_part_ref(settings));
    }

    int count = dj_bytes_take_count(&reader->bytes, LEAST_ELEMENT_SIZE);
    if (count > DJ_MAX_PARTS)
        dj_fail(refuse(reader), DJ_ERROR_UNSUPPORTED, _("there are more than %d parts"),
                DJ_MAX_PARTS);
    if (!is_sound(reader))
        return level;

    DJ_AUTOFREE DjPart **parts = DJ_NEW(DjPart *, count);
    for (int i = 0; i < count && is_sound(reader); i++)
        parts[i] = take_element(reader, NULL, NULL, 1);
    if (is_sound(reader)) {
        dj_ref_count_add(&reader->store->references, count);
        require(reader, !dj_level_fill(level, parts, count));
    }
    return level;
}

static void take_string_table(Reader *reader)
{
    int count = dj_bytes_take_count(&reader->bytes, 1);
    int size = dj_bytes_take_count(&reader->bytes, 1);
    char *next = (char *)dj_bytes_take(&reader->bytes, size);

    require(reader, size > 0 && count <= size && count <= MOST_STRINGS && next[size - 1] == '\0');
    reader->n_strings = is_sound(reader) ? count : 0;
    reader->strings = DJ_NEW(String, (size_t)reader->n_strings + 1);

    const char *end = (const char *)reader->bytes.next;
    for (uint32_t number = 1; number <= reader->n_strings && next < end; number++) {
        char *text = next;
        unsigned all_bits = 0;

        for (; *next; next++)
            all_bits |= (unsigned char)*next;
        reader->strings[number] = (String){text, next++ - text};
        require(reader, all_bits < 0x80 || dj_utf8_is_valid(text));
    }
}

static void take_assets(Reader *reader)
{
    int count = dj_bytes_take_count(&reader->bytes, 4);

    require(reader, count <= DJ_MAX_PACK_ENTRIES);
    for (int i = 0; i < count && is_sound(reader); i++) {
        DjBakedAsset *asset = dj_store_take(reader->store, sizeof *asset);
        const char *name = take_string(reader);
        uint32_t width = dj_bytes_take_uint(&reader->bytes);
        uint32_t height = dj_bytes_take_uint(&reader->bytes);

        require(reader, !width == !height && DJ_MAX(width, height) <= MOST_PICTURE_SIDE);
        asset->picture_size = dj_vec(width, height);
        asset->size = dj_bytes_take_count(&reader->bytes, 1);
        asset->bytes = dj_bytes_take(&reader->bytes, asset->size);
        dj_table_claim(&reader->store->assets, name)->pointer = asset;
    }
}

static DjPack *take_pack(Reader *reader)
{
    take_string_table(reader);
    take_assets(reader);

    const DjPart *settings = take_element(reader, NULL, "project", 1);
    int count = dj_bytes_take_count(&reader->bytes, LEAST_ELEMENT_SIZE);

    require(reader, count <= DJ_MAX_PACK_ENTRIES && settings->n_children == 0);
    if (!is_sound(reader))
        return NULL;

    DJ_AUTO(DjPack) pack = dj_pack_alloc(dj_part_copy(settings));
    for (int i = 0; i < count && is_sound(reader); i++) {
        const DjPart *entry = take_element(reader, NULL, "entry", 1);
        DjLevel *level = take_level(reader);

        dj_pack_take_level(pack, level, dj_part_ref(entry));
    }
    require(reader, dj_bytes_left(&reader->bytes) == 0);
    return is_sound(reader) ? DJ_STEAL(pack) : NULL;
}

static bool take_header(DjBytes *bytes, DjFault *fault)
{
    if (dj_bytes_left(bytes) > DJ_MAX_FILE_SIZE)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("a game may be at most %d MiB"),
                       DJ_MAX_FILE_SIZE >> 20);

    const uint8_t *magic = dj_bytes_take(bytes, DJ_BAKED_MAGIC_SIZE);
    uint32_t version = dj_bytes_take_uint(bytes);

    if (bytes->has_failed || memcmp(magic, DJ_BAKED_MAGIC, DJ_BAKED_MAGIC_SIZE) != 0)
        return dj_fail(fault, DJ_ERROR_INVALID, _("this is not a .djgame file"));
    return version == DJ_BAKED_VERSION ||
           dj_fail(fault, DJ_ERROR_UNSUPPORTED,
                   _("the game was baked as version %u, and this runtime reads version %d; export "
                     "it again"),
                   (unsigned)version, DJ_BAKED_VERSION);
}

DjPack *dj_pack_read_baked(const DjRegistry *registry, const void *bytes, size_t size,
                           DjFault *fault)
{
    const uint8_t *start = size ? bytes : "";
    DjBytes file = {start, start + size};

    if (!take_header(&file, fault))
        return NULL;

    uint8_t *kept = dj_duplicate(file.next, dj_bytes_left(&file));
    Reader reader = {registry, dj_store_new(), {kept, kept + dj_bytes_left(&file)}, .fault = fault};

    DJ_ARRAY_PUSH(reader.store->blocks) = kept;
    DjPack *pack = take_pack(&reader);
    if (!pack && !reader.is_explained)
        dj_fail(fault, DJ_ERROR_INVALID, _("the game is damaged or cut short"));
    free(reader.strings);
    dj_store_unref(reader.store);
    return pack;
}
