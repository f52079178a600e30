#include "properties.h"

#include <glib/gi18n-lib.h>

#include "common/designer.h"
#include "dialect.h"

static void property_free(void *data)
{
    Property *property = data;
    g_free(property->name);
    g_free(property->value);
    g_free(property);
}

Properties properties_new(void)
{
    return (Properties){g_ptr_array_new_with_free_func(property_free),
                        g_hash_table_new(dj_text_hash, g_str_equal)};
}

void properties_clear(Properties *self)
{
    g_clear_pointer(&self->by_name, g_hash_table_unref);
    g_clear_pointer(&self->list, g_ptr_array_unref);
}

const Property *properties_find(const Properties *self, const char *name)
{
    return g_hash_table_lookup(self->by_name, name);
}

const char *property_type(const Property *property)
{
    /* Tiled leaves a colour empty until one is chosen. */
    return *property->value ? tmx_type_from_tiled(property->type) : "text";
}

static bool check_value(const Property *property, GError **error)
{
    const DjProperty declaration = {property->name, designer_kind(property_type(property))};
    g_autoptr(DjPart) holder = dj_part_new_options(&declaration, 1);
    return dj_part_parse(holder, property->name, property->value, NULL) ||
           xml_fail(error, property->source,
                    _("the property “%.40s” is of type %s, but is “%.40s”"), property->name,
                    property->type, property->value);
}

static bool add_value(Properties *self, const char *name, const char *type,
                      const XmlElement *source, Drawing *drawing, GError **error)
{
    Property *property = g_hash_table_lookup(self->by_name, name);
    if (!property) {
        property = g_new0(Property, 1);
        property->name = g_strdup(name);
        g_ptr_array_add(self->list, property);
        g_hash_table_insert(self->by_name, property->name, property);
    }
    /* Text of several lines is written as the element's content. */
    const char *value = xml_get(source, "value");
    value = value ? value : xml_text(source);
    g_free(property->value);
    property->value = g_str_equal(type, "color") ? tmx_color_from_tiled(value) : g_strdup(value);
    property->type = type;
    property->source = source;
    return drawing_charge(drawing, (double)strlen(value), source, error) &&
           check_value(property, error);
}

/* NOLINTNEXTLINE(misc-no-recursion): tmx_load() bounds the depth. */
static bool add_members(Properties *self, const char *prefix, const XmlElement *container,
                        Drawing *drawing, GError **error)
{
    int number = 0;
    xml_foreach(container, member) {
        const char *own = xml_get(member, "name"), *type = xml_get(member, "type");
        number++;
        g_autofree char *name =
            own && *own ? g_strconcat(prefix, own, NULL) : g_strdup_printf("%s%d", prefix, number);
        if (!drawing_charge(drawing, (double)(64 + strlen(name)), member, error))
            return false;

        const XmlElement *inner =
            g_strcmp0(type, "list") == 0 ? member : xml_child(member, "properties");
        bool is_compound = inner || g_strcmp0(type, "class") == 0;
        g_autofree char *inner_prefix = is_compound ? g_strconcat(name, ".", NULL) : NULL;
        if (!(is_compound ? add_members(self, inner_prefix, inner, drawing, error)
                          : add_value(self, name, type ? type : "string", member, drawing, error)))
            return false;
    }
    return true;
}

bool properties_add(Properties *self, const XmlElement *owner, Drawing *drawing, GError **error)
{
    return add_members(self, "", xml_child(owner, "properties"), drawing, error);
}

void property_attach(const Property *property, DjPart *part, const DjRegistry *registry)
{
    DjPart *record = dj_part_new(registry, "property");
    dj_part_set_text(record, "name", property->name);
    dj_part_set_text(record, "type", property_type(property));
    dj_part_set_text(record, "value", property->value);
    dj_part_put_child(part, -1, record);
}
