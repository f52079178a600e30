/* Builds our own tree from libxml2's stream of elements. Its tree would take five times the memory.
 */
#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "xml.h"

#define DEEPEST 200
#define MOST_ATTRIBUTES 500
#define MOST_NAMES 20000
#define MOST_ELEMENTS 8000000

typedef struct {
    xmlParserCtxt *parser;
    GInputStream *input;
    XmlFile *file;
    XmlElement *open[DEEPEST];
    int depth;
    const XmlElement **link; /* Where the next element hangs. */
    GString *text;           /* Met since the last tag. */
    GError *error;           /* The first. */
} Loading;

static void complain(Loading *loading, const char *reason)
{
    if (!loading->error)
        dj_fail_at(&loading->error, loading->file->path, xmlSAX2GetLineNumber(loading->parser),
                   "%s", reason);
}

static void refuse(xmlParserCtxt *parser, const char *reason)
{
    complain(parser->_private, reason);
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

static void complain_of_crowd(Loading *loading)
{
    g_autofree char *reason =
        g_strdup_printf(_("an element has more than %d attributes"), MOST_ATTRIBUTES);
    complain(loading, reason);
}

/* As in libxml2's tree, a prefix that was never declared is part of the name. */
static const char *name_of(const Loading *loading, const xmlChar *name, const xmlChar *prefix,
                           const xmlChar *uri)
{
    return (const char *)(prefix && !uri ? xmlDictQLookup(loading->file->names, prefix, name)
                                         : name);
}

/* libxml2 gives five pointers for each attribute: name, prefix, namespace, value and its end. */
static XmlElement *new_element(Loading *loading, int count, const xmlChar **pointers)
{
    XmlElement *element = g_malloc0(sizeof *element + (count + 1) * sizeof(XmlAttribute));
    for (int i = 0; i < count; i++, pointers += 5)
        element->attributes[i] = (XmlAttribute){
            name_of(loading, pointers[0], pointers[1], pointers[2]),
            (const char *)pointers[2],
            g_string_chunk_insert_len(loading->file->texts, (const char *)pointers[3],
                                      pointers[4] - pointers[3]),
        };
    element->file = loading->file;
    element->line = xmlSAX2GetLineNumber(loading->parser);
    g_ptr_array_add(loading->file->elements, element);
    return element;
}

/* White space before a child is only layout. */
static void keep_text(Loading *loading, bool before_child)
{
    XmlElement *owner = loading->depth > 0 ? loading->open[loading->depth - 1] : NULL;
    const char *text = loading->text->str;
    if (owner && !owner->first && text[before_child ? strspn(text, " \t\r\n") : 0])
        owner->text = g_string_chunk_insert(loading->file->texts, text);
    g_string_truncate(loading->text, 0);
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int n_namespaces, const xmlChar **namespaces, int n_attributes,
                     int n_defaulted, const xmlChar **attributes)
{
    Loading *loading = ((xmlParserCtxt *)data)->_private;
    if (loading->depth == DEEPEST)
        complain(loading, _("elements are nested too deeply"));
    else if (loading->file->elements->len == MOST_ELEMENTS)
        complain(loading, _("the file has too many elements"));
    else if (n_attributes + n_namespaces > MOST_ATTRIBUTES)
        complain_of_crowd(loading);
    if (loading->error) {
        xmlStopParser(data);
        return;
    }

    keep_text(loading, true);
    XmlElement *element = new_element(loading, n_attributes, attributes);
    element->name = name_of(loading, name, prefix, uri);
    element->namespace_uri = (const char *)uri;
    *loading->link = loading->open[loading->depth++] = element;
    loading->link = &element->first;
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Loading *loading = ((xmlParserCtxt *)data)->_private;
    if (loading->error)
        return;
    keep_text(loading, false);
    loading->link = &loading->open[--loading->depth]->next;
}

static void on_text(void *data, const xmlChar *text, int length)
{
    const Loading *loading = ((xmlParserCtxt *)data)->_private;
    g_string_append_len(loading->text, (const char *)text, length);
}

static void on_error(void *data, xmlError *fault)
{
    Loading *loading = ((xmlParserCtxt *)data)->_private;
    if (loading->error || (fault->level < XML_ERR_FATAL && fault->code != XML_ERR_NO_MEMORY &&
                           fault->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    if (fault->code == XML_ERR_INVALID_ENCODING) {
        dj_fail_at(&loading->error, loading->file->path, fault->line,
                   _("the encoding is wrong or not declared; save the file as UTF-8"));
        return;
    }
    g_autofree char *message = g_utf8_make_valid(fault->message ? fault->message : "", -1);
    dj_fail_at(&loading->error, loading->file->path, fault->line,
               _("this is not well-formed XML: %s"), g_strstrip(g_strdelimit(message, "\n", ' ')));
}

/* Before 2.12, libxml2 takes quadratic time over a tag's attributes before any callback can object.
 * So it is fed a little at a time, and its tables are watched: see xml-read.c in the engine. */
static int on_hunger(void *data, char *buffer, int size)
{
    Loading *loading = data;
#if LIBXML_VERSION < 21200
    if (loading->parser->maxatts > 20 * MOST_ATTRIBUTES ||
        loading->parser->nsNr > 4 * MOST_ATTRIBUTES)
        complain_of_crowd(loading);
#endif
    if (xmlDictSize(loading->file->names) > MOST_NAMES)
        complain(loading, _("the file has too many different names of elements and attributes"));
    return loading->error ? 0 : (int)g_input_stream_read(loading->input, buffer, size, NULL, NULL);
}

static bool parse(XmlFile *file, GBytes *bytes, GError **error)
{
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GString) text = g_string_new(NULL);
    xmlInitParser();
    Loading loading = {xmlNewParserCtxt(), input, file, .link = &file->root, .text = text};
    file->names = loading.parser->dict;
    xmlDictReference(file->names);
    loading.parser->_private = &loading;
    *loading.parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .entityDecl = on_entity,
        .attributeDecl = on_attribute_declared,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    /* The limits above replace libxml2's own, which would refuse a large embedded picture. */
    xmlDoc *stray = xmlCtxtReadIO(loading.parser, on_hunger, NULL, &loading, NULL, NULL,
                                  XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
    if (!file->root || loading.depth > 0)
        complain(&loading, _("this is not XML"));
    xmlFreeDoc(stray); /* Made only to hold a declared entity. */
    xmlFreeParserCtxt(loading.parser);

    if (loading.error)
        g_propagate_error(error, loading.error);
    return !loading.error;
}

void xml_file_free(XmlFile *file)
{
    g_free(file->path);
    g_ptr_array_unref(file->elements);
    g_string_chunk_free(file->texts);
    xmlDictFree(file->names);
    g_free(file);
}

XmlFile *xml_load(const char *path, const char *root, GError **error)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, error);
    if (!bytes)
        return NULL;
    if (g_bytes_get_size(bytes) == 0) {
        dj_fail_at(error, path, 0, _("the file is empty"));
        return NULL;
    }

    g_autoptr(XmlFile) file = g_new0(XmlFile, 1);
    file->path = g_strdup(path);
    file->elements = g_ptr_array_new_with_free_func(g_free);
    file->texts = g_string_chunk_new(1 << 14);
    if (!parse(file, bytes, error))
        return NULL;
    if (xml_is(file->root, root))
        return g_steal_pointer(&file);
    xml_fail(error, file->root, _("the outermost element is <%s>, where <%s> was expected"),
             file->root->name, root);
    return NULL;
}
