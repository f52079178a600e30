/* The values of b2dJson. Whatever is absent is 0 or false, unless the caller says otherwise. */
#include <glib/gi18n-lib.h>

#include "common/scan.h"
#include "scene.h"

void scene_fail(Scene *scene, const Item *at, const char *format, ...)
{
    if (scene->error)
        return;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A quotation that was cut short may end in part of a character. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    dj_fail_at(&scene->error, scene->path, at ? at->line : 0, "%s", valid);
}

/* Text stands for the bits of a float, as eight hexadecimal digits. */
static double to_number(Scene *scene, const Item *item, const char *key)
{
    guint64 bits;
    double number = NAN;

    if (item->kind == ITEM_NUMBER && !scan_only_number(item->text, &number)) {
        number = NAN;
    } else if (item->kind == ITEM_TEXT && strlen(item->text) == 8 &&
               g_ascii_string_to_unsigned(item->text, 16, 0, G_MAXUINT32, &bits, NULL)) {
        union {
            guint32 bits;
            float number;
        } single = {(guint32)bits};
        number = single.number;
    }
    /* Writers round the greatest float upwards. */
    if (fabs(number) <= 1.001 * G_MAXFLOAT)
        return number;
    scene_fail(scene, item, _("“%s” must be a number that Box2D can hold"), key);
    return 0;
}

double get_number(Scene *scene, const Item *object, const char *key, double fallback)
{
    const Item *item = item_get(object, key);

    return item ? to_number(scene, item, key) : fallback;
}

int get_index(Scene *scene, const Item *object, const char *key, int count)
{
    double number = get_number(scene, object, key, 0);

    if (number >= 0 && number < count && number == floor(number))
        return (int)number;
    scene_fail(scene, item_get(object, key) ?: object,
               _("“%s” is %g, but must be a whole number below %d, and not negative"), key, number,
               count);
    return 0;
}

bool get_flag(Scene *scene, const Item *object, const char *key, bool fallback)
{
    const Item *item = item_get(object, key);

    if (item_is(item, ITEM_FLAG))
        return g_str_equal(item->text, "true");
    if (item_is(item, ITEM_NUMBER))
        return to_number(scene, item, key) != 0;
    if (item)
        scene_fail(scene, item, _("“%s” must be true or false"), key);
    return fallback;
}

DjVec get_vector(Scene *scene, const Item *object, const char *key)
{
    const Item *item = item_get(object, key);

    if (item && item->kind != ITEM_OBJECT &&
        (item->kind != ITEM_NUMBER || to_number(scene, item, key) != 0))
        scene_fail(scene, item, _("“%s” must be 0, or an object with x and y"), key);
    return dj_vec(get_number(scene, item, "x", 0), get_number(scene, item, "y", 0));
}

const char *get_text(Scene *scene, const Item *object, const char *key)
{
    const Item *item = item_get(object, key);

    if (item && !item_text(item))
        scene_fail(scene, item, _("“%s” must be text"), key);
    return item_text(item) ?: "";
}

const Item *get_list(Scene *scene, const Item *object, const char *key)
{
    const Item *list = item_get(object, key);
    const Item *fault = list && list->kind != ITEM_LIST ? list : NULL;

    item_foreach(list, item)
        fault = fault || item->kind == ITEM_OBJECT ? fault : item;
    if (fault)
        scene_fail(scene, fault, _("“%s” must be a list of objects"), key);
    return scene->error ? NULL : list;
}

GArray *get_vertices(Scene *scene, const Item *object, const char *key)
{
    const Item *lists = item_get(object, key);
    const Item *xs = item_get(lists, "x"), *ys = item_get(lists, "y");
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(DjVec));

    if (!item_is(xs, ITEM_LIST) || !item_is(ys, ITEM_LIST) || item_count(xs) != item_count(ys)) {
        scene_fail(scene, lists ?: object, _("“%s” must hold lists x and y of the same length"),
                   key);
        return vertices;
    }
    for (const Item *x = xs->first, *y = ys->first; x && y; x = x->next, y = y->next) {
        DjVec vertex = {to_number(scene, x, "x"), to_number(scene, y, "y")};
        g_array_append_val(vertices, vertex);
    }
    return vertices;
}

/* Red, green, blue and perhaps opacity, each from 0 to 255. */
static char *format_color(Scene *scene, const Item *list)
{
    GString *text = g_string_new("#");
    int count = item_count(list);

    if (count != 3 && count != 4)
        scene_fail(scene, list, _("a colour must be a list of three or four numbers"));
    item_foreach(list, item)
        g_string_append_printf(text, "%02x",
                               (unsigned)fmin(fmax(to_number(scene, item, "color"), 0), 255));
    return g_string_free(text, FALSE);
}

/* The value as a level file has it, or NULL if it is of no known type. */
static char *format_property(Scene *scene, const Item *property, const char **type)
{
    char x[DJ_NUMBER_SIZE], y[DJ_NUMBER_SIZE];

    if (item_get(property, "int")) {
        *type = "integer";
        return g_strdup(dj_format_number(x, round(get_number(scene, property, "int", 0))));
    }
    if (item_get(property, "float")) {
        *type = "number";
        return g_strdup(dj_format_number(x, get_number(scene, property, "float", 0)));
    }
    if (item_get(property, "bool")) {
        *type = "flag";
        return g_strdup(get_flag(scene, property, "bool", false) ? "true" : "false");
    }
    if (item_get(property, "vec2")) {
        DjVec vector = get_vector(scene, property, "vec2");
        *type = "vector";
        return g_strjoin(" ", dj_format_number(x, vector.x), dj_format_number(y, vector.y), NULL);
    }
    if (item_get(property, "color")) {
        *type = "color";
        return format_color(scene, item_get(property, "color"));
    }
    *type = "text";
    return item_get(property, "string") ? g_strdup(get_text(scene, property, "string")) : NULL;
}

void attach_properties(Scene *scene, DjPart *part, const Item *source, const Item *outer)
{
    const Item *lists[] = {get_list(scene, source, "customProperties"),
                           get_list(scene, outer, "customProperties")};
    if (!lists[0] && !lists[1])
        return;

    g_autoptr(GHashTable) names = g_hash_table_new(dj_text_hash, g_str_equal);
    for (int i = 0; i < DJ_COUNT(lists); i++)
        item_foreach(lists[i], property) {
            const char *name = get_text(scene, property, "name"), *type;
            g_autofree char *value = format_property(scene, property, &type);
            if (!value || !*name) {
                scene_remark(scene, N_("Custom properties with no name or no value were left out"),
                             property);
            } else if (!scene->error && g_hash_table_add(names, (char *)name)) {
                DjPart *record = dj_part_new(dj_level_registry(scene->level), "property");
                dj_part_set_text(record, "name", name);
                dj_part_set_text(record, "type", type);
                dj_part_set_text(record, "value", value);
                dj_part_put_child(part, -1, record);
            }
        }
}
