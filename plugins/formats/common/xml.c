#include "xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define DEEPEST 200
#define MOST_ATTRIBUTES 500
/* Each takes some hundreds of bytes of memory. */
#define MOST_ELEMENTS 8000000

typedef struct {
    const char *path;
    GError *error; /* The first. */
    int n_elements;
} Loading;

static void refuse(xmlParserCtxt *parser, const char *reason)
{
    Loading *loading = parser->_private;
    if (!loading->error)
        dj_fail_at(&loading->error, loading->path, xmlSAX2GetLineNumber(parser), "%s", reason);
    xmlStopParser(parser);
}

static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content)
{
    refuse(parser, _("the file declares XML entities, which are not read; save it without them"));
}

/* Defaults from a DTD would multiply as entities do. */
static void on_attribute_declared(void *parser, const xmlChar *element, const xmlChar *name,
                                  int type, int presence, const xmlChar *fallback,
                                  xmlEnumeration *choices)
{
    xmlFreeEnumeration(choices);
    if (fallback)
        refuse(parser, _("the file declares default attributes, which are not read"));
}

static void on_element(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                       int n_namespaces, const xmlChar **namespaces, int n_attributes,
                       int n_defaulted, const xmlChar **attributes)
{
    xmlParserCtxt *parser = data;
    Loading *loading = parser->_private;
    if (parser->nodeNr >= DEEPEST) {
        refuse(parser, _("elements are nested too deeply"));
    } else if (++loading->n_elements > MOST_ELEMENTS) {
        refuse(parser, _("the file has too many elements"));
    } else {
        xmlSAX2StartElementNs(parser, name, prefix, uri, n_namespaces, namespaces, n_attributes,
                              n_defaulted, attributes);
        /* The node's own line number stops at 65535. */
        if (parser->node)
            parser->node->_private = GINT_TO_POINTER(xmlSAX2GetLineNumber(parser));
    }
}

static void on_error(void *data, xmlError *fault)
{
    Loading *loading = ((xmlParserCtxt *)data)->_private;
    if (loading->error || (fault->level < XML_ERR_FATAL && fault->code != XML_ERR_NO_MEMORY &&
                           fault->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    g_autofree char *message = g_utf8_make_valid(fault->message ? fault->message : "", -1);
    dj_fail_at(&loading->error, loading->path, fault->line, _("this is not well-formed XML: %s"),
               g_strstrip(g_strdelimit(message, "\n", ' ')));
}

/* libxml2 compares each attribute of a tag with all the others before any callback can object,
 * so a crowded tag has to be found beforehand. */
static bool check_tags(const char *data, gsize size, const char *path, GError **error)
{
    int line = 1, n_attributes = 0;
    bool in_tag = false;
    char quote = 0;
    for (gsize i = 0; i < size; i++) {
        char c = data[i];
        line += c == '\n';
        if (c == '<') {
            in_tag = true;
            quote = 0;
            n_attributes = 0;
        } else if (quote) {
            quote = (char)(c == quote ? 0 : quote);
        } else if (c == '>' || c == '!') {
            in_tag = false;
        } else if (in_tag && (c == '"' || c == '\'')) {
            quote = c;
            if (++n_attributes > MOST_ATTRIBUTES)
                return dj_fail_at(error, path, line, _("an element has more than %d attributes"),
                                  MOST_ATTRIBUTES);
        }
    }
    return true;
}

static xmlDoc *parse(const char *data, gsize size, const char *path, GError **error)
{
    Loading loading = {path};
    xmlInitParser();
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &loading;
    parser->sax->entityDecl = on_entity;
    parser->sax->attributeDecl = on_attribute_declared;
    parser->sax->startElementNs = on_element;
    parser->sax->comment = NULL;
    parser->sax->processingInstruction = NULL;
    parser->sax->serror = (xmlStructuredErrorFunc)on_error;
    /* The limits above replace libxml2's own, which would refuse a large embedded picture. */
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, data, (int)size, NULL, NULL,
                          XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_NOCDATA |
                              XML_PARSE_COMPACT | XML_PARSE_HUGE);
    xmlFreeParserCtxt(parser);

    if (loading.error)
        g_propagate_error(error, loading.error);
    else if (!document)
        dj_fail_at(error, path, 0, _("this is not XML"));
    else
        return g_steal_pointer(&document);
    return NULL;
}

xmlDoc *xml_load(const char *path, const char *root, GError **error)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, error);
    if (!bytes)
        return NULL;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0) {
        dj_fail_at(error, path, 0, _("the file is empty"));
        return NULL;
    }
    g_autoptr(xmlDoc) document =
        check_tags(data, size, path, error) ? parse(data, size, path, error) : NULL;
    if (!document)
        return NULL;

    document->URL = xmlStrdup(BAD_CAST path);
    const xmlNode *top = xmlDocGetRootElement(document);
    if (xml_is(top, root))
        return g_steal_pointer(&document);
    xml_fail(error, top, _("the outermost element is <%s>, where <%s> was expected"),
             (const char *)top->name, root);
    return NULL;
}

int xml_line(const xmlNode *element)
{
    return GPOINTER_TO_INT(element->_private);
}

const char *xml_path(const xmlNode *element)
{
    return (const char *)element->doc->URL;
}

bool xml_fail(GError **error, const xmlNode *element, const char *format, ...)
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

bool xml_is(const xmlNode *element, const char *name)
{
    return element && g_str_equal(element->name, name);
}

static const xmlNode *element_from(const xmlNode *node)
{
    while (node && node->type != XML_ELEMENT_NODE)
        node = node->next;
    return node;
}

const xmlNode *xml_first(const xmlNode *parent)
{
    return parent ? element_from(parent->children) : NULL;
}

const xmlNode *xml_next(const xmlNode *element)
{
    return element ? element_from(element->next) : NULL;
}

const xmlNode *xml_child(const xmlNode *parent, const char *name)
{
    xml_foreach(parent, child)
        if (xml_is(child, name))
            return child;
    return NULL;
}

/* With no entities or comments, a run of text is always one node. */
static const char *text_of(const xmlNode *node)
{
    return node && node->type == XML_TEXT_NODE && node->content ? (const char *)node->content : "";
}

const char *xml_value(const xmlAttr *attribute)
{
    return text_of(attribute->children);
}

const char *xml_text(const xmlNode *element)
{
    return text_of(element ? element->children : NULL);
}

const char *xml_get_in(const xmlNode *element, const char *namespace_uri, const char *name)
{
    for (const xmlAttr *each = element ? element->properties : NULL; each; each = each->next) {
        const char *uri = each->ns ? (const char *)each->ns->href : NULL;
        if (g_str_equal(each->name, name) && g_strcmp0(uri, namespace_uri) == 0)
            return xml_value(each);
    }
    return NULL;
}

const char *xml_get(const xmlNode *element, const char *name)
{
    return xml_get_in(element, NULL, name);
}

size_t xml_weight(const xmlNode *element)
{
    const size_t overhead = 16;
    size_t weight = 4 * overhead;
    for (const xmlAttr *each = element ? element->properties : NULL; each; each = each->next)
        weight += overhead + strlen(xml_value(each));
    return weight;
}
