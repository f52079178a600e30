#include "converting.h"

#include "convert/convert.h"
#include "level/level-private.h"

void imported_clear(Imported *imported)
{
    g_clear_pointer(&imported->level, dj_level_free);
    g_clear_pointer(&imported->notes, g_free);
    g_clear_pointer(&imported->refusal, g_free);
}

static DjJob new_job(const char *name, const char *presets)
{
    const DjFormat *format = dj_registry_find_format(test_registry(), name);
    g_assert_nonnull(format);
    DjPart *options = dj_part_new_options(format->properties, format->n_properties);
    g_test_queue_destroy((GDestroyNotify)dj_part_unref, options);
    g_assert_true(!presets || dj_part_apply_presets(options, presets, NULL));
    return (DjJob){.format = format, .options = options};
}

static char *join_notes(const DjJob *job)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; job->notes && i < job->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)job->notes->pdata[i]);
    return g_string_free(text, FALSE);
}

Imported try_import(const char *format, const char *path, const char *options, const DjLevel *into)
{
    g_auto(DjJob) job = new_job(format, options);
    g_autoptr(DjLevel) level = into ? dj_level_copy(into) : dj_level_new(test_registry());
    g_autoptr(GError) error = NULL;
    if (!dj_import(&job, DJ_ON(path), level, &error))
        return (Imported){.refusal = g_strdup(error->message)};
    return (Imported){g_steal_pointer(&level), join_notes(&job)};
}

Imported import(const char *format, const char *path, const char *options)
{
    Imported imported = try_import(format, path, options, NULL);
    g_assert_cmpstr(imported.refusal, ==, NULL);

    /* Whatever an importer makes must open again once it is saved. */
    g_autoptr(GBytes) xml = dj_level_to_xml(imported.level);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) reopened = dj_level_parse(test_registry(), xml, "saved", &error);
    g_assert_no_error(error);
    g_assert_cmpint(dj_level_n_parts(reopened), ==, dj_level_n_parts(imported.level));
    return imported;
}

void assert_refused(const char *format, const char *path, const char *reason)
{
    g_auto(Imported) imported = try_import(format, path, NULL, NULL);
    const char *message = imported.refusal ? imported.refusal : "It was accepted.";
    assert_contains(message, reason);
}

DjLevel *load_everything(void)
{
    g_autofree char *text = test_read(test_source_path(FIXTURES "everything.djlevel"));
    return test_load_level(test_file("everything.djlevel", text));
}

char *export_level(const char *format, const DjLevel *level, const char *path)
{
    g_auto(DjJob) job = new_job(format, NULL);
    g_autoptr(DjPack) pack = dj_pack_new();
    g_autoptr(GError) error = NULL;
    dj_pack_add(pack, level);
    dj_export(&job, pack, path, &error);
    g_assert_no_error(error);
    return join_notes(&job);
}

int count_with(const DjLevel *level, const char *type_name, const char *name, const char *value)
{
    int count = 0;
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (g_str_equal(dj_part_type_name(part), type_name)) {
            g_autofree char *text = name ? dj_part_format(part, name) : NULL;
            count += g_strcmp0(text, value) == 0;
        }
    }
    return count;
}

int count_groups(const DjLevel *level)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    dj_level_foreach(level, slot)
        g_hash_table_add(names, (gpointer)dj_part_text(dj_level_get(level, slot), "group"));
    g_hash_table_remove(names, "");
    return (int)g_hash_table_size(names);
}

const DjPart *first_with(const DjLevel *level, const char *name, const char *value)
{
    dj_level_foreach(level, slot)
        if (g_str_equal(dj_part_text(dj_level_get(level, slot), name), value))
            return dj_level_get(level, slot);
    g_error("No part has %s=\"%s\"", name, value);
}

const char *designers_property(const DjPart *part, const char *name)
{
    int index = dj_part_find_child(part, "property", name);
    if (index < 0)
        return NULL;
    const DjPart *property = dj_part_child(part, index);
    char *text =
        g_strjoin(" ", dj_part_text(property, "type"), dj_part_text(property, "value"), NULL);
    g_test_queue_free(text);
    return text;
}

DjVec end_of(const DjLevel *level, const DjPart *part, int index)
{
    return dj_part_vector(test_part(level, dj_part_on(part, index)), "at");
}

static bool is_wall(const DjPart *part)
{
    return g_str_equal(dj_part_type_name(part), "wall");
}

double distance_to_walls(const DjLevel *level, DjVec point)
{
    double least = INFINITY;
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (is_wall(part)) {
            DjVec near = dj_segment_nearest(end_of(level, part, 0), end_of(level, part, 1), point);
            least = fmin(least, dj_vec_distance(near, point));
        }
    }
    return least;
}

DjBox walls_box(const DjLevel *level, const char *group)
{
    DjBox box = dj_box_empty();
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (is_wall(part) && (!group || g_str_equal(dj_part_text(part, "group"), group)))
            box = dj_box_union(box, dj_box(end_of(level, part, 0), end_of(level, part, 1)));
    }
    return box;
}

static cairo_surface_t *draw_walls(const DjLevel *level, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (is_wall(part)) {
            DjVec from = end_of(level, part, 0), to = end_of(level, part, 1);
            cairo_move_to(cr, 100 * from.x, -100 * from.y);
            cairo_line_to(cr, 100 * to.x, -100 * to.y);
        }
    }
    cairo_stroke(cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return surface;
}

static bool has_ink(cairo_surface_t *picture, int x, int y, int reach)
{
    int width = cairo_image_surface_get_width(picture);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(picture);
    for (int row = y - reach; row <= y + reach; row++)
        for (int column = x - reach; column <= x + reach; column++)
            if (pixels[row * width + column] >> 24 > 0)
                return true;
    return false;
}

void assert_walls_match(const DjLevel *level, cairo_surface_t *picture, int slack)
{
    g_assert_cmpint(cairo_image_surface_get_format(picture), ==, CAIRO_FORMAT_ARGB32);
    int width = cairo_image_surface_get_width(picture);
    int height = cairo_image_surface_get_height(picture);
    cairo_surface_t *walls = draw_walls(level, width, height);
    int n_inked = 0;
    for (int y = slack; y < height - slack; y++) {
        for (int x = slack; x < width - slack; x++) {
            bool theirs = has_ink(picture, x, y, 0), ours = has_ink(walls, x, y, 0);
            if (theirs != ours && !has_ink(theirs ? walls : picture, x, y, slack))
                g_error("At %d, %d there is %s", x, y, theirs ? "no wall" : "a stray wall");
            n_inked += theirs;
        }
    }
    g_assert_cmpint(n_inked, >, 0);
    cairo_surface_destroy(walls);
    cairo_surface_destroy(picture);
}

/* Rows of file, quantity and value. */
static char **read_facts(void)
{
    const char *path = test_sample_path("EXPECTED.tsv");
    g_autofree char *text = path ? test_read(path) : NULL;
    return text ? g_strsplit(text, "\n", -1) : NULL;
}

char **list_samples(const char *prefix)
{
    g_auto(GStrv) rows = read_facts();
    if (!rows)
        return NULL;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const char *last = "";
    for (char **row = rows; *row; row++) {
        g_strdelimit(*row, "\t", '\0');
        if (g_str_has_prefix(*row, prefix) && !g_str_equal(*row, last))
            g_strv_builder_add(names, last = *row);
    }
    g_assert_cmpstr(last, !=, "");
    return g_strv_builder_end(names);
}

const char *sample_fact(const char *sample, const char *quantity)
{
    g_auto(GStrv) rows = read_facts();
    g_autofree char *start = g_strdup_printf("%s\t%s\t", sample, quantity);
    for (char **row = rows; *row; row++)
        if (g_str_has_prefix(*row, start))
            return g_intern_string(*row + strlen(start));
    return "0";
}

int sample_count(const char *sample, const char *quantity)
{
    return (int)g_ascii_strtoll(sample_fact(sample, quantity), NULL, 10);
}
