/* Finding things in a loaded file. */
#include "xml.h"

int xml_line(const XmlElement *element)
{
    return element->line;
}

const char *xml_path(const XmlElement *element)
{
    return element->file->path;
}

bool xml_fail(GError **error, const XmlElement *element, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* A quotation that was cut short may end in part of a character. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    dj_fail_at(error, xml_path(element), xml_line(element), "%s", valid);
    return false;
}

bool xml_is(const XmlElement *element, const char *name)
{
    return element && g_str_equal(element->name, name);
}

const XmlElement *xml_first(const XmlElement *parent)
{
    return parent ? parent->first : NULL;
}

const XmlElement *xml_next(const XmlElement *element)
{
    return element ? element->next : NULL;
}

const XmlElement *xml_child(const XmlElement *parent, const char *name)
{
    xml_foreach(parent, child)
        if (xml_is(child, name))
            return child;
    return NULL;
}

const char *xml_text(const XmlElement *element)
{
    return element && element->text ? element->text : "";
}

const char *xml_get_in(const XmlElement *element, const char *namespace_uri, const char *name)
{
    if (!element)
        return NULL;
    for (const XmlAttribute *each = element->attributes; each->name; each++)
        if (g_str_equal(each->name, name) && g_strcmp0(each->namespace_uri, namespace_uri) == 0)
            return each->value;
    return NULL;
}

const char *xml_get(const XmlElement *element, const char *name)
{
    return xml_get_in(element, NULL, name);
}

size_t xml_weight(const XmlElement *element)
{
    const size_t overhead = 16;
    size_t weight = 4 * overhead;
    for (int i = 0; element && element->attributes[i].name; i++)
        weight += overhead + strlen(element->attributes[i].value);
    return weight;
}
