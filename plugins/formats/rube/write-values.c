#include "common/designer.h"
#include "write.h"

/* Nine digits give back any float. */
JsonNode *new_number(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(text, sizeof text, "%.9g", fmax(fmin(number, G_MAXFLOAT), -G_MAXFLOAT));
    return json_node_init_double(json_node_alloc(), g_ascii_strtod(text, NULL) + 0.0);
}

void set_number(JsonObject *object, const char *key, double number)
{
    json_object_set_member(object, key, new_number(number));
}

void set_vector(JsonObject *object, const char *key, DjVec vector)
{
    JsonObject *pair = json_object_new();

    set_number(pair, "x", fabs(vector.x) < 1e-9 ? 0 : vector.x);
    set_number(pair, "y", fabs(vector.y) < 1e-9 ? 0 : vector.y);
    json_object_set_object_member(object, key, pair);
}

void set_vertices(JsonObject *object, const char *key, const DjVec *vertices, int count,
                  DjVec origin)
{
    JsonObject *lists = json_object_new();
    JsonArray *xs = json_array_new(), *ys = json_array_new();

    for (int i = 0; i < count; i++) {
        json_array_add_element(xs, new_number(vertices[i].x - origin.x));
        json_array_add_element(ys, new_number(vertices[i].y - origin.y));
    }
    json_object_set_array_member(lists, "x", xs);
    json_object_set_array_member(lists, "y", ys);
    json_object_set_object_member(object, key, lists);
}

/* A value that is not of its stated type goes as text. */
static JsonObject *describe_property(const DjPart *record)
{
    const DjProperty declaration = {"value", designer_kind(dj_part_text(record, "type"))};
    g_autoptr(DjPart) holder = dj_part_new_options(&declaration, 1);
    bool is_typed = dj_part_parse(holder, "value", dj_part_text(record, "value"), NULL);
    DjValue value = dj_part_get(holder, "value");
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "name", dj_part_text(record, "name"));
    if (is_typed && declaration.kind == DJ_INTEGER && fabs(value.number) <= G_MAXINT32) {
        json_object_set_int_member(object, "int", (gint64)value.number);
    } else if (is_typed && declaration.kind == DJ_NUMBER) {
        set_number(object, "float", value.number);
    } else if (is_typed && declaration.kind == DJ_FLAG) {
        json_object_set_boolean_member(object, "bool", value.flag);
    } else if (is_typed && declaration.kind == DJ_VECTOR) {
        set_vector(object, "vec2", value.vector);
    } else if (is_typed && declaration.kind == DJ_COLOR) {
        JsonArray *channels = json_array_new();
        for (int shift = 24; shift >= 0; shift -= 8)
            json_array_add_int_element(channels, value.color >> shift & 0xff);
        json_object_set_array_member(object, "color", channels);
    } else {
        json_object_set_string_member(object, "string", dj_part_text(record, "value"));
    }
    return object;
}

void set_properties(JsonObject *object, const DjPart *owner)
{
    for (int i = 0; owner && i < dj_part_n_children(owner); i++) {
        const DjPart *child = dj_part_child(owner, i);
        if (!g_str_equal(dj_part_type_name(child), "property"))
            continue;
        if (!json_object_has_member(object, "customProperties"))
            json_object_set_array_member(object, "customProperties", json_array_new());
        json_array_add_object_element(json_object_get_array_member(object, "customProperties"),
                                      describe_property(child));
    }
}
