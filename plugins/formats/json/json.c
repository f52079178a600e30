/* Exports a pack as JSON, for games. data/dejeweled.schema.json describes it. */
#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "common/collections.h"
#include "common/json-printer.h"
#include "values.h"

#define VERSION 1

typedef struct {
    DjJob *job;
    Printer *out;
    int n_placeholders, n_assets;
} Writer;

static bool is(const DjPart *element, const char *type_name)
{
    return g_str_equal(dj_part_type_name(element), type_name);
}

static void put_collections(Writer *writer, const char *key, const DjLevel *level, const char *kind)
{
    g_autoptr(GPtrArray) list = collections_list(level, kind);
    g_autoptr(DjPart) undeclared = dj_part_new(dj_level_registry(level), kind);
    printer_begin(writer->out, key, '[');
    for (guint i = 1; i < list->len; i++) {
        const Collection *collection = list->pdata[i];
        const DjPart *record = collection->record ? collection->record : undeclared;
        JsonArray *ids = json_array_new();
        for (guint j = 0; j < collection->slots->len; j++)
            json_array_add_string_element(
                ids, dj_part_id(dj_level_get(level, g_array_index(collection->slots, int, j))));
        JsonObject *object = describe_values(record);
        json_object_set_string_member(object, "name", collection->name);
        json_object_set_object_member(object, "properties", describe_designers_properties(record));
        json_object_set_array_member(object, "parts", ids);
        printer_put_object(writer->out, NULL, object);
    }
    printer_end(writer->out, ']');
}

static JsonArray *describe_children(const DjPart *parent, const char *type_name)
{
    JsonArray *list = json_array_new();
    for (int i = 0; i < dj_part_n_children(parent); i++)
        if (is(dj_part_child(parent, i), type_name))
            json_array_add_object_element(list, describe_values(dj_part_child(parent, i)));
    return list;
}

static void put_rules(Writer *writer, const DjPart *rules)
{
    JsonObject *object = describe_values(rules);
    json_object_set_array_member(object, "allow", describe_children(rules, "allow"));
    json_object_set_array_member(object, "range", describe_children(rules, "range"));
    printer_put_object(writer->out, "rules", object);
}

static void count_gaps(Writer *writer, const DjPart *part)
{
    writer->n_placeholders += !dj_part_type(part);
    for (int i = 0; i < dj_part_n_set(part); i++)
        writer->n_assets += dj_part_nth_set(part, i)->kind == DJ_ASSET;
}

/* Those from `first_slot` on. They take the job's progress from `from` to `to`. */
static bool put_parts(Writer *writer, const DjLevel *level, int first_slot, double from, double to,
                      GError **error)
{
    printer_begin(writer->out, "parts", '[');
    for (int slot = first_slot - 1; (slot = dj_level_next(level, slot)) >= 0;) {
        double done = from + (to - from) * slot / dj_level_n_slots(level);
        if (slot % 1024 == DJ_FIRST_SLOT && !dj_job_progress(writer->job, done, error))
            return false;
        count_gaps(writer, dj_level_get(level, slot));
        printer_put_object(writer->out, NULL, describe_part(level, slot));
    }
    printer_end(writer->out, ']');
    return true;
}

static bool put_solution(Writer *writer, const DjLevel *level, double done, GError **error)
{
    /* What its parts leave as drawn depends on the level's particles too. */
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    g_autoptr(DjLevel) solved = dj_level_copy(level);
    printer_begin(writer->out, "solution", '{');
    printer_begin(writer->out, "input", '[');
    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *child = dj_part_child(solution, i);
        if (is(child, "input"))
            printer_put_object(writer->out, NULL, describe_values(child));
        else if (!dj_part_content(child))
            dj_level_add(solved, dj_part_ref(child));
    }
    printer_end(writer->out, ']');
    if (!put_parts(writer, solved, dj_level_n_slots(level), done, done, error))
        return false;
    printer_end(writer->out, '}');
    return true;
}

static bool put_level(Writer *writer, const DjPack *pack, int index, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, index);
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    double share = 1.0 / dj_pack_n_levels(pack);

    printer_begin(writer->out, NULL, '{');
    printer_put_object(writer->out, "level", describe_values(root));
    printer_put_object(writer->out, "entry", describe_values(dj_pack_entry(pack, index)));
    printer_put_object(writer->out, "properties", describe_designers_properties(root));
    printer_put_object(writer->out, "physics",
                       describe_values(dj_level_get(level, DJ_SLOT_PHYSICS)));
    printer_put_object(writer->out, "view", describe_values(dj_level_get(level, DJ_SLOT_VIEW)));
    put_rules(writer, dj_level_get(level, DJ_SLOT_RULES));
    printer_begin(writer->out, "materials", '[');
    for (int i = 0; i < dj_part_n_children(root); i++)
        if (is(dj_part_child(root, i), "material"))
            printer_put_object(writer->out, NULL, describe_values(dj_part_child(root, i)));
    printer_end(writer->out, ']');
    put_collections(writer, "layers", level, "layer");
    put_collections(writer, "groups", level, "group");
    if (!put_parts(writer, level, DJ_FIRST_SLOT, index * share, (index + 1) * share, error) ||
        !put_solution(writer, level, (index + 1) * share, error))
        return false;
    printer_end(writer->out, '}');
    return true;
}

static void report(const Writer *writer)
{
    DjJob *job = writer->job;
    if (writer->n_placeholders > 0)
        dj_job_note(
            job,
            dngettext(
                GETTEXT_PACKAGE,
                "%d part is of an unknown type, so its values are text and have no defaults.",
                "%d parts are of unknown types, so their values are text and have no defaults.",
                writer->n_placeholders),
            writer->n_placeholders);
    if (writer->n_assets > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "The file names %d picture or sound, but does not hold it.",
                              "The file names %d pictures or sounds, but does not hold them.",
                              writer->n_assets),
                    writer->n_assets);
}

static GBytes *write_json(DjJob *job, const DjPack *pack, GError **error)
{
    g_auto(Printer) out = printer_new();
    Writer writer = {job, &out};

    printer_begin(&out, NULL, '{');
    printer_put_text(&out, "format", "dejeweled");
    printer_put(&out, "version", json_node_init_int(json_node_alloc(), VERSION));
    printer_put_object(&out, "pack", describe_values(dj_pack_settings(pack)));
    printer_begin(&out, "levels", '[');
    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        if (!put_level(&writer, pack, i, error))
            return NULL;
    printer_end(&out, ']');
    printer_end(&out, '}');
    report(&writer);
    return printer_finish(&out);
}

static const DjFormat json = {
    .name = "json",
    .label = N_("JSON for games"),
    .extensions = "json",
    .flags = DJ_HOLDS_PACK,
    .write = write_json,
};

static const DjFormat *const formats[] = {&json, NULL};

DJ_PLUGIN(.label = N_("JSON"), .formats = formats);
