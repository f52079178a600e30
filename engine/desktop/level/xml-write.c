#include <dejeweled/xml.h>

#include "level/xml.h"
#include "parts/values.h"

static void append_attribute(GString *xml, const char *name, DjKind kind, DjValue value)
{
    g_string_append_c(xml, ' ');
    g_string_append(xml, name);
    g_string_append(xml, "=\"");
    g_autofree char *text = dj_value_format(kind, value);
    if (dj_kind_is_text(kind) || kind == DJ_REFS)
        dj_xml_append_escaped(xml, text);
    else
        g_string_append(xml, text);
    g_string_append_c(xml, '"');
}

static void append_attributes(GString *xml, const DjPart *part)
{
    if (part->id)
        append_attribute(xml, "id", DJ_TEXT, (DjValue){.text = part->id});
    if (part->n_on > 0)
        append_attribute(xml, "on", DJ_REFS,
                         (DjValue){.refs = (const char *const *)part->on, .count = part->n_on});
    for (int i = 0; i < part->n_attributes; i++)
        append_attribute(xml, part->attributes[i].property->name,
                         part->attributes[i].property->kind, part->attributes[i].value);
}

/* `indent` starts a new line, or is "" to stay on this one. */
static void append_comments(GString *xml, const char *comments, const char *indent)
{
    g_auto(GStrv) each = comments ? g_strsplit(comments + strlen("<!--"), "-->\n<!--", -1) : NULL;

    for (int i = 0; each && each[i]; i++)
        g_string_append_printf(xml, "%s<!--%s%s", indent, each[i], each[i + 1] ? "-->" : "");
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
static void append_element(GString *xml, const DjPart *part, const char *element,
                           const char *indent, bool spread)
{
    const char *inner = spread ? "\n    " : "";

    if (part->text) {
        dj_xml_append_escaped(xml, part->text);
        return;
    }
    append_comments(xml, part->comments, indent);
    g_string_append(xml, indent);
    g_string_append_c(xml, '<');
    g_string_append(xml, element);
    append_attributes(xml, part);
    if (part->n_children == 0 && !part->closing_comments) {
        g_string_append(xml, "/>");
        return;
    }
    g_string_append_c(xml, '>');
    for (int i = 0; i < part->n_children; i++)
        append_element(xml, part->children[i], part->children[i]->type_name, inner, false);
    append_comments(xml, part->closing_comments, inner);
    g_string_append_printf(xml, "%s</%s>", spread ? indent : "", element);
}

void dj_xml_write(GString *xml, const DjPart *part, const char *element, bool spread)
{
    /* Layout around text would become part of it. */
    for (int i = 0; i < part->n_children; i++)
        spread = spread && !part->children[i]->text;
    append_element(xml, part, element ? element : part->type_name, "\n  ", spread);
}

GString *dj_xml_begin(const char *root, const DjPart *record)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");

    append_comments(xml, record->comments, "\n");
    g_string_append_printf(xml, "\n<%s version=\"%d\"", root, DJ_FILE_VERSION);
    append_attributes(xml, record);
    g_string_append_c(xml, '>');
    return xml;
}

GBytes *dj_xml_end(GString *xml, const char *root, const DjPart *record)
{
    append_comments(xml, record->closing_comments, "\n  ");
    g_string_append_printf(xml, "\n</%s>\n", root);
    return g_string_free_to_bytes(xml);
}
