#include "values.h"

#include "common/designer.h"

static JsonNode *from_array(JsonArray *array)
{
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);
    json_node_take_array(node, array);
    return node;
}

/* JSON has no infinity, which is the stiffness of what is rigid. */
static JsonNode *from_number(double number)
{
    return isfinite(number) ? json_node_init_double(json_node_alloc(), number)
                            : json_node_new(JSON_NODE_NULL);
}

static JsonNode *from_vector(DjVec vector)
{
    JsonArray *pair = json_array_sized_new(2);
    json_array_add_element(pair, from_number(vector.x));
    json_array_add_element(pair, from_number(vector.y));
    return from_array(pair);
}

static JsonNode *from_text(const char *text)
{
    return json_node_init_string(json_node_alloc(), text ? text : "");
}

static JsonNode *from_list(DjKind kind, DjValue value)
{
    JsonArray *list = json_array_new();
    for (int i = 0; i < value.count; i++)
        json_array_add_element(list, kind == DJ_POINTS ? from_vector(value.points[i])
                                                       : from_text(value.refs[i]));
    return from_array(list);
}

static JsonNode *from_value(DjKind kind, DjValue value)
{
    char color[sizeof "#rrggbbaa"];
    switch (kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        if (kind == DJ_INTEGER && fabs(value.number) < (double)G_MAXINT64)
            return json_node_init_int(json_node_alloc(), (gint64)value.number);
        return from_number(value.number);
    case DJ_FLAG:
        return json_node_init_boolean(json_node_alloc(), value.flag);
    case DJ_COLOR:
        g_snprintf(color, sizeof color, "#%08x", value.color);
        return from_text(color);
    case DJ_VECTOR:
        return from_vector(value.vector);
    case DJ_POINTS:
    case DJ_REFS:
        return from_list(kind, value);
    default:
        return from_text(value.text);
    }
}

static void add_value(JsonObject *values, const DjPart *part, const DjProperty *property)
{
    /* A number that may be left out has no value then, whatever stands in for it. */
    bool is_absent =
        (property->absent || property->as_drawn) && !dj_part_is_set(part, property->name);
    json_object_set_member(values, property->name,
                           is_absent
                               ? json_node_new(JSON_NODE_NULL)
                               : from_value(property->kind, dj_part_get(part, property->name)));
}

JsonObject *describe_values(const DjPart *part)
{
    JsonObject *values = json_object_new();
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++)
        add_value(values, part, &properties[i]);
    for (int i = 0; i < dj_part_n_set(part); i++)
        if (!json_object_has_member(values, dj_part_nth_set(part, i)->name))
            add_value(values, part, dj_part_nth_set(part, i));
    return values;
}

static bool is_designers_property(const DjPart *element)
{
    return g_str_equal(dj_part_type_name(element), "property");
}

static JsonObject *from_designers_property(const DjPart *property)
{
    const char *type = dj_part_text(property, "type"), *text = dj_part_text(property, "value");
    const DjProperty declaration = {"value", designer_kind(type)};
    g_autoptr(DjPart) holder = dj_part_new_options(&declaration, 1);
    bool is_typed = declaration.kind != DJ_TEXT && dj_part_parse(holder, "value", text, NULL);

    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "type", is_typed ? type : "text");
    json_object_set_member(object, "value",
                           is_typed ? from_value(declaration.kind, dj_part_get(holder, "value"))
                                    : from_text(text));
    return object;
}

JsonObject *describe_designers_properties(const DjPart *part)
{
    JsonObject *properties = json_object_new();
    for (int i = 0; i < dj_part_n_children(part); i++) {
        const DjPart *child = dj_part_child(part, i);
        if (is_designers_property(child))
            json_object_set_object_member(properties, dj_part_text(child, "name"),
                                          from_designers_property(child));
    }
    return properties;
}

static JsonArray *from_words(const char *text)
{
    JsonArray *list = json_array_new();
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    for (char **word = words; *word; word++)
        if (**word)
            json_array_add_string_element(list, *word);
    return list;
}

/* Moves the names that every part has out of its values, and up beside its id. */
static void add_names(JsonObject *object, JsonObject *values, const DjPart *part)
{
    static const char *const names[] = {"name", "group", "layer", "tags", "family"};
    for (int i = 0; i < DJ_COUNT(names); i++) {
        const char *name = names[i];
        g_autofree char *text =
            json_object_has_member(values, name) ? dj_part_format(part, name) : g_strdup("");
        if (g_str_equal(name, "tags"))
            json_object_set_array_member(object, name, from_words(text));
        else
            json_object_set_string_member(object, name, text);
        json_object_remove_member(values, name);
    }
}

/* A whole element that lies in no slot, such as the child of a part. */
/* NOLINTNEXTLINE(misc-no-recursion): the engine bounds the depth. */
static JsonObject *describe_element(const DjPart *element)
{
    JsonObject *object = json_object_new();
    json_object_set_member(object, "id", from_text(dj_part_id(element)));
    json_object_set_string_member(object, "type", dj_part_type_name(element));
    JsonArray *on = json_array_new();
    for (int i = 0; i < dj_part_n_on(element); i++)
        json_array_add_string_element(on, dj_part_on(element, i));
    json_object_set_array_member(object, "on", on);

    JsonObject *values = describe_values(element);
    add_names(object, values, element);
    if (dj_part_content(element))
        json_object_set_string_member(values, "text", dj_part_content(element));
    json_object_set_object_member(object, "values", values);
    json_object_set_array_member(object, "drawn", json_array_new());
    json_object_set_object_member(object, "properties", describe_designers_properties(element));

    JsonArray *children = json_array_new();
    for (int i = 0; i < dj_part_n_children(element); i++)
        if (!is_designers_property(dj_part_child(element, i)))
            json_array_add_object_element(children, describe_element(dj_part_child(element, i)));
    json_object_set_array_member(object, "children", children);
    return object;
}

/* So that a reader need not look into materials for a part's own properties. */
static void add_inherited(JsonObject *values, const DjLevel *level, const DjPart *part)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    const DjProperty *named = dj_part_find_property(part, "material");
    const DjPart *material =
        named && named->kind == DJ_TEXT && dj_part_is_set(part, "material")
            ? dj_part_child(root,
                            dj_part_find_child(root, "material", dj_part_text(part, "material")))
            : NULL;
    int count;
    const DjProperty *own = dj_part_properties(part, &count);

    for (int i = 0; material && !dj_part_is_particle(part) && i < count; i++)
        if (!dj_part_is_set(part, own[i].name) && dj_part_is_set(material, own[i].name) &&
            dj_part_find_property(material, own[i].name)->kind == own[i].kind)
            add_value(values, material, &own[i]);
}

JsonObject *describe_part(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    JsonObject *object = describe_element(part);
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    for (int i = 0; i < count; i++) {
        const char *name = properties[i].name;
        if (!properties[i].as_drawn || dj_part_is_set(part, name))
            continue;
        json_object_set_member(json_object_get_object_member(object, "values"), name,
                               from_number(dj_level_number(level, slot, name)));
        json_array_add_string_element(json_object_get_array_member(object, "drawn"), name);
    }
    add_inherited(json_object_get_object_member(object, "values"), level, part);
    return object;
}
