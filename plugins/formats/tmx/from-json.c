/* An object becomes an element, and its plain members become attributes of the same names. The
 * rest are the child elements that are made here. */
#include "from-json.h"

#include <glib/gi18n-lib.h>

typedef struct {
    XmlFile *file;
    XmlElement *element;
    const XmlElement **link; /* Where its next child hangs. */
} Parent;

static const char *keep(const Parent *parent, const char *text)
{
    return g_string_chunk_insert(parent->file->texts, text);
}

static Parent add_child(Parent *parent, const char *name, const Item *source, int n_attributes)
{
    XmlElement *element = xml_file_add(parent->file, name, source->line, n_attributes);

    *parent->link = element;
    parent->link = &element->next;
    return (Parent){parent->file, element, &element->first};
}

/* It does nothing for NULL. The element must have room. */
static void set_attribute(const Parent *owner, const char *name, const char *value)
{
    XmlAttribute *attribute = owner->element->attributes;

    while (attribute->name)
        attribute++;
    if (value)
        *attribute = (XmlAttribute){keep(owner, name), NULL, keep(owner, value)};
}

static const char *text_of(const Item *object, const char *key)
{
    return item_text(item_get(object, key));
}

/* With the object's plain members, and room for one more attribute. */
static Parent add_element(Parent *parent, const char *name, const Item *object)
{
    Parent self = add_child(parent, name, object,
                            item_count(item_is(object, ITEM_OBJECT) ? object : NULL) + 1);

    item_foreach(item_is(object, ITEM_OBJECT) ? object : NULL, member)
        if (item_is(member, ITEM_FLAG))
            set_attribute(&self, member->key, g_str_equal(member->text, "true") ? "1" : "0");
        else if (!g_str_equal(member->key, "data"))
            set_attribute(&self, member->key, item_text(member));
    return self;
}

/* The members of a class come without their types, as all properties did before Tiled 1.2. */
static const char *type_by_looks(const Item *value)
{
    static const char *const types[] = {
        [ITEM_NULL] = "string", [ITEM_FLAG] = "bool", [ITEM_NUMBER] = "float",
        [ITEM_TEXT] = "string", [ITEM_LIST] = "list", [ITEM_OBJECT] = "class",
    };

    if (item_is(value, ITEM_NUMBER) &&
        g_ascii_string_to_signed(value->text, 10, G_MININT32, G_MAXINT32, NULL, NULL))
        return "int";
    return types[value ? value->kind : ITEM_NULL];
}

static const char *layer_name(const Item *layer)
{
    const char *type = text_of(layer, "type") ?: "";

    for (const char *const *name = DJ_ON("objectgroup", "imagelayer", "group"); *name; name++)
        if (g_str_equal(type, *name))
            return *name;
    return "layer";
}

// NOLINTBEGIN(misc-no-recursion): json_tree_parse() bounds the depth.

/* A list holds objects with a name, a type and a value, and an object bare values by name. */
static void add_values(Parent *parent, const Item *container)
{
    item_foreach(container, item) {
        bool is_bare = item_is(container, ITEM_OBJECT) || !item_is(item, ITEM_OBJECT);
        const Item *value = is_bare ? item : item_get(item, "value");
        const char *type = is_bare ? NULL : text_of(item, "type");
        Parent property = add_child(parent, "property", item, 3);

        set_attribute(&property, "name", is_bare ? item->key : text_of(item, "name"));
        set_attribute(&property, "type", type ?: type_by_looks(value));
        set_attribute(&property, "value", item_text(value));
        if (item_is(value, ITEM_OBJECT)) {
            Parent members = add_child(&property, "properties", value, 0);
            add_values(&members, value);
        } else {
            add_values(&property, value);
        }
    }
}

/* As add_element(), with its properties and its image. */
static Parent add_owner(Parent *parent, const char *name, const Item *object)
{
    Parent self = add_element(parent, name, object);
    const Item *list = item_get(object, "properties"), *file = item_get(object, "image");

    if (list) {
        Parent properties = add_child(&self, "properties", list, 0);
        add_values(&properties, list);
    }
    if (file) {
        Parent image = add_child(&self, "image", file, 4);
        set_attribute(&image, "source", item_text(file));
        set_attribute(&image, "width", text_of(object, "imagewidth"));
        set_attribute(&image, "height", text_of(object, "imageheight"));
        set_attribute(&image, "trans", text_of(object, "transparentcolor"));
    }
    return self;
}

static void add_points(const Parent *shape, const Item *list)
{
    g_autoptr(GString) points = g_string_new(NULL);

    item_foreach(list, point)
        g_string_append_printf(points, "%s,%s%s", text_of(point, "x") ?: "?",
                               text_of(point, "y") ?: "?", point->next ? " " : "");
    set_attribute(shape, "points", points->str);
}

static void add_object(Parent *parent, const Item *object)
{
    static const char *const shapes[] = {"polygon", "polyline", "ellipse",
                                         "capsule", "point",    "text"};
    Parent self = add_owner(parent, "object", object);

    for (int i = 0; i < DJ_COUNT(shapes); i++) {
        const Item *given = item_get(object, shapes[i]);
        if (given && g_strcmp0(item_text(given), "false") != 0) {
            Parent shape = add_child(&self, shapes[i], given, 1);
            if (item_is(given, ITEM_LIST))
                add_points(&shape, given);
        }
    }
}

/* A list of numbers is what the XML calls CSV. */
static void set_cells(const Parent *holder, const Item *data)
{
    g_autoptr(GString) text = g_string_new(item_text(data));

    item_foreach(data, gid)
        g_string_append(g_string_append(text, item_text(gid) ?: "?"), gid->next ? "," : "");
    holder->element->text = keep(holder, text->str);
}

static void add_data(Parent *layer, const Item *object)
{
    const Item *cells = item_get(object, "data"), *chunks = item_get(object, "chunks");
    if (!cells && !chunks)
        return;

    Parent data = add_child(layer, "data", cells ?: chunks, 2);
    set_attribute(&data, "encoding", text_of(object, "encoding") ?: "csv");
    set_attribute(&data, "compression", text_of(object, "compression"));
    set_cells(&data, cells);
    item_foreach(chunks, item) {
        Parent chunk = add_element(&data, "chunk", item);
        set_cells(&chunk, item_get(item, "data"));
    }
}

static void add_layer(Parent *parent, const Item *object, const char *name)
{
    Parent self = add_owner(parent, name, object);

    add_data(&self, object);
    item_foreach(item_get(object, "objects"), inner)
        add_object(&self, inner);
    item_foreach(item_get(object, "layers"), inner)
        add_layer(&self, inner, layer_name(inner));
}

// NOLINTEND(misc-no-recursion)

/* Before Tiled 1.2, its tiles were an object with their ids as keys. */
static void add_tileset(Parent *parent, const Item *object)
{
    Parent self = add_owner(parent, "tileset", object);

    for (const char *const *name = DJ_ON("tileoffset", "grid"); *name; name++)
        if (item_get(object, *name))
            add_element(&self, *name, item_get(object, *name));
    item_foreach(item_get(object, "tiles"), item) {
        Parent tile = add_owner(&self, "tile", item);
        set_attribute(&tile, "id", *item->key ? item->key : NULL);
        if (item_get(item, "objectgroup"))
            add_layer(&tile, item_get(item, "objectgroup"), "objectgroup");
    }
}

static void add_document(Parent *top, const Item *object, const char *name)
{
    Parent self = add_owner(top, name, object);

    if (item_get(object, "tileset"))
        add_tileset(&self, item_get(object, "tileset"));
    if (item_get(object, "object"))
        add_object(&self, item_get(object, "object"));
    item_foreach(item_get(object, "tilesets"), tileset)
        add_tileset(&self, tileset);
    item_foreach(item_get(object, "layers"), layer)
        add_layer(&self, layer, layer_name(layer));
}

/* Older files do not state it. */
static const char *type_of(const Item *root)
{
    const char *stated = text_of(root, "type");

    return stated                                                   ? stated
           : item_get(root, "layers")                               ? "map"
           : item_get(root, "tiles") || item_get(root, "tilewidth") ? "tileset"
                                                                    : "?";
}

XmlFile *tmx_from_json(GBytes *bytes, const char *path, const char *root_name, GError **error)
{
    g_autoptr(JsonTree) tree = json_tree_parse(bytes, path, error);
    if (!tree)
        return NULL;
    if (!g_str_equal(type_of(tree->root), root_name)) {
        g_autofree char *type = g_utf8_substring(type_of(tree->root), 0,
                                                 MIN(g_utf8_strlen(type_of(tree->root), -1), 40));
        dj_fail_at(error, path, tree->root->line,
                   _("this file’s “type” is “%s”, where Tiled’s “%s” was expected"), type,
                   root_name);
        return NULL;
    }

    XmlFile *file = xml_file_new(path);
    Parent top = {file, .link = &file->root};
    if (g_str_equal(root_name, "tileset"))
        add_tileset(&top, tree->root);
    else
        add_document(&top, tree->root, root_name);
    return file;
}
