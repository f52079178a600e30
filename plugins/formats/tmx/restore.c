/* The objects are written out as a level file, each part on the line that its object has in the
 * map. The engine's own reader then judges them, and its messages point into the map. */
#include "restore.h"

#include <dejeweled/xml.h>
#include <glib/gi18n-lib.h>
#include <libxml/tree.h>

#include "dialect.h"

typedef struct {
    const XmlElement *source, *layer;
    double object_id;
    const char *type, *name;
    char *id;
    Properties properties;
    DjTransform frame;
    double slack;
} Entry;

struct Restorer {
    DjJob *job;
    DjLevel *level;
    GPtrArray *entries; /* In the order of the file. */
    GHashTable *by_object_id, *by_id;
    GString *xml;
    int line; /* The one that `xml` has reached. */
};

static void entry_free(void *data)
{
    Entry *entry = data;
    properties_clear(&entry->properties);
    g_free(entry->id);
    g_free(entry);
}

Restorer *restorer_new(DjJob *job, DjLevel *level)
{
    Restorer *self = g_new(Restorer, 1);
    *self = (Restorer){
        job,
        level,
        g_ptr_array_new_with_free_func(entry_free),
        g_hash_table_new(g_double_hash, g_double_equal),
        g_hash_table_new(dj_text_hash, g_str_equal),
        g_string_new(NULL),
        1,
    };
    return self;
}

void restorer_free(Restorer *self)
{
    g_hash_table_unref(self->by_object_id);
    g_hash_table_unref(self->by_id);
    g_ptr_array_unref(self->entries);
    g_string_free(self->xml, TRUE);
    g_free(self);
}

static bool check_name(const char *name, const XmlElement *source, GError **error)
{
    return xmlValidateName(BAD_CAST name, 0) == 0 ||
           xml_fail(error, source, _("“%.40s” cannot name a type of part or one of its properties"),
                    name);
}

bool restorer_add(Restorer *self, const Object *object, Properties *properties, DjTransform frame,
                  double slack, const XmlElement *layer, GError **error)
{
    const XmlElement *source = object->element;
    Entry *entry = g_new(Entry, 1);
    *entry =
        (Entry){source,      layer, 0,    object_class(object), object_get(object, "name"), NULL,
                *properties, frame, slack};
    *properties = (Properties){0};
    g_ptr_array_add(self->entries, entry);

    if (!check_name(entry->type, source, error) ||
        !tmx_get_number(source, "id", &entry->object_id, error) ||
        !import_check_room(self->level, self->entries->len, xml_path(source), xml_line(source),
                           error))
        return false;
    if (!(dj_vec_length(frame.origin) + dj_vec_length(frame.x_axis) + dj_vec_length(frame.y_axis) <=
          G_MAXFLOAT))
        return xml_fail(error, source, _("the object is too far from the origin"));
    return g_hash_table_insert(self->by_object_id, &entry->object_id, entry) ||
           xml_fail(error, source, _("another object has the same id"));
}

static int compare_entries(const void *a, const void *b)
{
    double first = (*(Entry *const *)a)->object_id, second = (*(Entry *const *)b)->object_id;
    return (first > second) - (first < second);
}

/* An object that was copied in Tiled has its original's part id, and a later object id. */
static void choose_ids(Restorer *self, const GPtrArray *ordered)
{
    int n_copies = 0;
    for (guint i = 0; i < ordered->len; i++) {
        Entry *entry = ordered->pdata[i];
        const char *wanted = properties_find(&entry->properties, TMX_ID)->value;
        entry->id = g_strdup(wanted);
        while (g_hash_table_contains(self->by_id, entry->id)) {
            g_free(entry->id);
            entry->id = g_strdup_printf("%s-%d", wanted, ++n_copies);
        }
        g_hash_table_insert(self->by_id, entry->id, entry);
    }
}

/* What follows the prefix, or NULL. */
static const char *after(const char *name, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 ? name + length : NULL;
}

static bool is_link(const Property *property)
{
    return g_str_equal(property->type, "object") &&
           (after(property->name, "on:") || strstr(property->name, "-ref:"));
}

/* Tiled sorts by name, which puts "on:10" before "on:2". */
static int compare_links(const void *a, const void *b)
{
    const char *first = (*(Property *const *)a)->name, *second = (*(Property *const *)b)->name;
    return strverscmp(first, second);
}

static bool append_links(Restorer *self, const Properties *properties, GError **error)
{
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = 0; i < properties->list->len; i++)
        if (is_link(properties->list->pdata[i]))
            g_ptr_array_add(links, properties->list->pdata[i]);
    g_ptr_array_sort(links, compare_links);

    g_autofree char *open = NULL; /* The attribute that is being written. */
    for (guint i = 0; i < links->len; i++) {
        const Property *link = links->pdata[i];
        double object_id = g_ascii_strtod(link->value, NULL);
        const Entry *target = g_hash_table_lookup(self->by_object_id, &object_id);
        if (!target)
            return xml_fail(error, link->source,
                            _("“%.40s” links to object %.20s, which is missing or is not a part"),
                            link->name, link->value);
        char *name = g_strndup(link->name, strrchr(link->name, ':') - link->name);
        if (g_strcmp0(name, open) == 0)
            self->xml->str[self->xml->len - 1] = ' '; /* In place of the closing quote. */
        else
            g_string_append_printf(self->xml, " %s=\"", name);
        dj_xml_append_escaped(self->xml, target->id);
        g_string_append_c(self->xml, '"');
        g_free(open);
        open = name;
        if (!check_name(name, link->source, error))
            return false;
    }
    return true;
}

/* The attribute that the property stands for, or NULL. `blank` is a new part of its type. */
static const char *attribute_for(const char *name, const DjPart *blank)
{
    if (strchr(name, ':'))
        return after(name, TMX_EXPORTED) ? after(name, TMX_EXPORTED) : after(name, TMX_UNDECLARED);
    bool is_placeholder = !dj_part_type(blank);
    return is_placeholder || dj_part_find_property(blank, name) ? name : NULL;
}

static void append_designers_property(GString *xml, const Property *property)
{
    const char *typed = after(property->name, TMX_TYPED),
               *custom = after(property->name, TMX_CUSTOM);
    const char *colon = typed ? strchr(typed, ':') : NULL;
    g_autofree char *type = colon ? g_strndup(typed, colon - typed) : NULL;
    g_string_append(xml, "<property");
    dj_xml_append_attribute(xml, "name", colon ? colon + 1 : custom ? custom : property->name);
    dj_xml_append_attribute(xml, "type", type ? type : property_type(property));
    dj_xml_append_attribute(xml, "value", property->value);
    g_string_append(xml, "/>");
}

/* Appends the attributes, the end of the start tag, and the children. */
static bool append_contents(Restorer *self, const Properties *properties, const DjPart *blank,
                            GError **error)
{
    g_autoptr(GString) children = g_string_new(NULL);
    if (!append_links(self, properties, error))
        return false;
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = properties->list->pdata[i];
        if (is_link(property) || after(property->name, "dejeweled:"))
            continue;
        const char *attribute = attribute_for(property->name, blank);
        if (!attribute)
            append_designers_property(children, property);
        else if (check_name(attribute, property->source, error))
            dj_xml_append_attribute(self->xml, attribute, property->value);
        else
            return false;
    }
    const Property *others = properties_find(properties, TMX_CHILDREN);
    g_string_append_printf(self->xml, ">%s%s", children->str, others ? others->value : "");
    return true;
}

static void go_to_line_of(Restorer *self, const XmlElement *element)
{
    for (; self->line < xml_line(element); self->line++)
        g_string_append_c(self->xml, '\n');
}

static bool append_part(Restorer *self, const Entry *entry, GError **error)
{
    g_autoptr(DjPart) blank = dj_part_new(dj_level_registry(self->level), entry->type);
    const char *layer = xml_get(entry->layer, "name");
    go_to_line_of(self, entry->source);
    g_string_append_printf(self->xml, "<%s", entry->type);
    dj_xml_append_attribute(self->xml, "id", entry->id);
    if (entry->name)
        dj_xml_append_attribute(self->xml, "name", entry->name);
    if (layer)
        dj_xml_append_attribute(self->xml, "layer", layer);
    if (!append_contents(self, &entry->properties, blank, error))
        return false;
    g_string_append_printf(self->xml, "</%s>", entry->type);
    return true;
}

static DjLevel *parse_entries(Restorer *self, const XmlElement *map,
                              const Properties *map_properties, GError **error)
{
    const Property *settings = properties_find(map_properties, TMX_CHILDREN);
    go_to_line_of(self, settings ? settings->source : map);
    g_string_append(self->xml, "<level version=\"1\"");
    if (!append_contents(self, map_properties, dj_level_get(self->level, DJ_SLOT_LEVEL), error))
        return NULL;
    for (guint i = 0; i < self->entries->len; i++)
        if (!append_part(self, self->entries->pdata[i], error))
            return NULL;
    g_string_append(self->xml, "</level>");
    g_autoptr(GBytes) bytes = g_bytes_new_static(self->xml->str, self->xml->len);
    return dj_level_parse(dj_level_registry(self->level), bytes, xml_path(map), error);
}

/* Setting an attribute afresh puts it last. */
static void restore_order(DjPart *part, const Property *order)
{
    g_auto(GStrv) names = g_strsplit(order ? order->value : "", " ", 2 * dj_part_n_set(part) + 1);
    for (char **name = names; *name; name++) {
        if (!dj_part_find_property(part, *name) || !dj_part_is_set(part, *name))
            continue;
        g_autofree char *text = dj_part_format(part, *name);
        dj_part_unset(part, *name);
        dj_part_parse(part, *name, text, NULL);
    }
}

/* Follows what was done to the object in Tiled, and finds its files from the map's folder. */
static DjPart *settle(const DjPart *parsed, const Entry *entry, const char *folder, int *n_slanted)
{
    DjPart *part = dj_part_copy(parsed);
    restore_order(part, properties_find(&entry->properties, TMX_ORDER));
    *n_slanted += !tmx_set_part_frame(part, entry->frame, entry->slack);

    for (int i = 0; i < dj_part_n_set(parsed); i++) {
        const DjProperty *property = dj_part_nth_set(parsed, i);
        if (property->kind == DJ_ASSET && *dj_part_text(parsed, property->name)) {
            g_autofree char *path =
                g_canonicalize_filename(dj_part_text(parsed, property->name), folder);
            dj_part_set_text(part, property->name, path);
        }
    }
    return part;
}

/* Hides and locks each declared layer as it is in the map. */
static DjPart *settle_layers(const Restorer *self, const DjPart *parsed_root)
{
    g_autoptr(GHashTable) layers = g_hash_table_new(dj_text_hash, g_str_equal);
    for (guint i = 0; i < self->entries->len; i++) {
        const XmlElement *layer = ((Entry *)self->entries->pdata[i])->layer;
        if (xml_get(layer, "name"))
            g_hash_table_insert(layers, (gpointer)xml_get(layer, "name"), (gpointer)layer);
    }
    DjPart *root = dj_part_copy(parsed_root);
    for (int i = 0; i < dj_part_n_children(root); i++) {
        const DjPart *child = dj_part_child(root, i);
        const XmlElement *layer = g_str_equal(dj_part_type_name(child), "layer")
                                      ? g_hash_table_lookup(layers, dj_part_text(child, "name"))
                                      : NULL;
        if (!layer)
            continue;
        DjPart *record = dj_part_copy(child);
        dj_part_set_flag(record, "hidden", tmx_is_hidden(layer));
        dj_part_set_flag(record, "locked", tmx_is_locked(layer));
        dj_part_put_child(root, i, record);
    }
    return root;
}

/* Fills an empty level with the parsed one's settings, and its parts in their first order. */
static bool fill(const Restorer *self, DjLevel *level, const DjLevel *parsed,
                 const GPtrArray *ordered, const XmlElement *map, GError **error)
{
    g_autofree char *folder = import_path_beside(xml_path(map), ".");
    int n_slanted = 0;
    for (guint i = 0; i < ordered->len; i++) {
        const Entry *entry = ordered->pdata[i];
        const DjPart *part = dj_level_get(parsed, dj_level_find(parsed, entry->id));
        if (!part)
            return xml_fail(error, entry->source, _("“%.40s” is not a type of part"), entry->type);
        dj_level_add(level, settle(part, entry, folder, &n_slanted));
    }
    if (n_slanted > 0)
        dj_job_note(
            self->job,
            dngettext(
                GETTEXT_PACKAGE,
                "%d area cannot be at a slant, and became the upright box round its object.",
                "%d areas cannot be at a slant, and became the upright boxes round their objects.",
                n_slanted),
            n_slanted);
    if (dj_level_n_parts(parsed) != dj_level_n_parts(level))
        return xml_fail(error, map, _("“%s” holds parts that have no object"), TMX_CHILDREN);

    dj_level_put(level, DJ_SLOT_LEVEL, settle_layers(self, dj_level_get(parsed, DJ_SLOT_LEVEL)));
    for (int slot = DJ_SLOT_PHYSICS; slot <= DJ_SLOT_SOLUTION; slot++)
        dj_level_put(level, slot, dj_part_ref(dj_level_get(parsed, slot)));
    return true;
}

bool restorer_finish(Restorer *self, const XmlElement *map, const Properties *map_properties,
                     GError **error)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_ptr_array_extend(ordered, self->entries, NULL, NULL);
    g_ptr_array_sort(ordered, compare_entries);
    choose_ids(self, ordered);
    g_autoptr(DjLevel) parsed = parse_entries(self, map, map_properties, error);
    if (!parsed)
        return false;
    if (dj_level_n_parts(self->level) == 0)
        return fill(self, self->level, parsed, ordered, map, error);

    g_autoptr(DjLevel) whole = dj_level_new(dj_level_registry(self->level));
    if (!fill(self, whole, parsed, ordered, map, error))
        return false;
    dj_job_merge(self->job, self->level, whole);
    return true;
}
