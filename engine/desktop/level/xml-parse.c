/* The one use of libxml2's parser: its SAX events, held within limits and passed to a DjXmlReader.
 *
 * After a failure the parser is given no more input, and its events are dropped. xmlStopParser()
 * would free buffers that are still in use when it is called from some of the callbacks. */
#include <dejeweled/xml.h>
#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include "level/host.h"
#include "level/xml-crowding.h"

/* libxml2's own limits on expansion. Before 2.11 it drops them along with its limit on the length
 * of a value, and does not count default attributes, so they are applied here. */
#define FREE_EXPANSION 1000000
#define MAX_AMPLIFICATION 5
#define COST_OF_A_REFERENCE 20
/* It is slow over millions of names, and reports none of those in a DTD as it meets them. */
#define MAX_DOCTYPE_SIZE (4 << 20)

#define N_RECENT_NAMES 256

typedef struct {
    const DjXmlReader *reader;
    void *data;
    const char *name;
    xmlParserCtxt *parser;
    const char *xml;
    size_t size, n_fed;
    int line, depth, n_elements;
    GString *text;
    DjXmlAttribute *attributes;
    int *n_namespaces; /* Those in scope, by depth. */

    /* libxml2 keeps one copy of each name. These lead from its address to our copy. */
    GHashTable *names;
    struct {
        const xmlChar *theirs;
        const char *ours;
    } recent_names[N_RECENT_NAMES];

    xmlDoc *entities;   /* Only those whose text is in the file. NULL without a DOCTYPE. */
    size_t doctype_end; /* The offset by which it must have ended, or 0 outside it. */
    size_t expansion;   /* Bytes. */
    int n_defaults;
    GError *error; /* The first. */
} Parse;

/* Within an entity, some versions count the lines of its text instead. */
static int current_line(Parse *parse)
{
    if (parse->parser)
        parse->line = MAX(parse->line, xmlSAX2GetLineNumber(parse->parser));
    return parse->line;
}

G_GNUC_PRINTF(3, 4) static void fail(Parse *parse, DjError code, const char *format, ...)
{
    va_list arguments;

    if (parse->error)
        return;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dj_fail_at(&parse->error, parse->name, current_line(parse), "%s", what);
    parse->error->code = code;
}

static void on_error(void *data, const xmlError *error)
{
    /* With a DTD's validity errors, which are among these, `data` is libxml2's and not ours. */
    if (error->level < XML_ERR_FATAL && error->code != XML_ERR_NO_MEMORY &&
        error->code != XML_WAR_UNDECLARED_ENTITY)
        return;

    Parse *parse = data;
    g_autofree char *what = g_utf8_make_valid(error->message ? error->message : "", -1);
    if (error->code == XML_ERR_INVALID_ENCODING)
        fail(parse, DJ_ERROR_INVALID,
             _("the encoding is wrong or not declared; save the file as UTF-8"));
    else
        fail(parse, DJ_ERROR_INVALID, _("this is not well-formed XML: %s"),
             g_strstrip(g_strdelimit(what, "\n", ' ')));
}

static const char *keep_name(Parse *parse, const xmlChar *name)
{
    if (!name)
        return NULL;
    size_t slot = (uintptr_t)name % N_RECENT_NAMES;
    if (parse->recent_names[slot].theirs == name)
        return parse->recent_names[slot].ours;

    const char *kept = g_hash_table_lookup(parse->names, name);
    if (!kept) {
        GStringChunk *store = parse->reader->names;
        kept = store ? g_string_chunk_insert(store, (const char *)name) : (const char *)name;
        g_hash_table_insert(parse->names, (void *)name, (void *)kept);
        if ((int)g_hash_table_size(parse->names) > parse->reader->max_names)
            fail(parse, DJ_ERROR_UNSUPPORTED,
                 _("the file has too many different names of elements and attributes"));
    }
    parse->recent_names[slot].theirs = name;
    return parse->recent_names[slot].ours = kept;
}

static DjXmlName name_of(Parse *parse, const xmlChar *local, const xmlChar *prefix,
                         const xmlChar *uri)
{
    return (DjXmlName){keep_name(parse, local), keep_name(parse, prefix), keep_name(parse, uri)};
}

static void fail_crowded(Parse *parse)
{
    fail(parse, DJ_ERROR_UNSUPPORTED, _("an element has more than %d attributes"),
         parse->reader->max_attributes);
}

/* on_start() is exact, but comes too late for a tag that is far over the limit. The margin keeps
 * one that is only quoted in a comment from counting. */
static int far_too_many(const Parse *parse)
{
    return 10 * parse->reader->max_attributes;
}

static void check_crowding(Parse *parse, const char *xml, size_t size, const char *encoding)
{
    if (dj_xml_has_crowded_tag(xml, size, encoding, far_too_many(parse)))
        fail_crowded(parse);
}

static void charge_expansion(Parse *parse, size_t length)
{
    parse->expansion += length + COST_OF_A_REFERENCE;
    if (parse->expansion > MAX(FREE_EXPANSION, MAX_AMPLIFICATION * parse->size))
        fail(parse, DJ_ERROR_UNSUPPORTED,
             _("entities or default attributes expand to more than %d times the size of the file"),
             MAX_AMPLIFICATION);
}

static void on_doctype(void *data, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    Parse *parse = data;

    if (!(parse->reader->flags & DJ_XML_DOCTYPE))
        fail(parse, DJ_ERROR_UNSUPPORTED, _("a DOCTYPE is not allowed; remove it"));
    if (parse->error || parse->entities)
        return;
    parse->entities = xmlNewDoc(NULL);
    xmlCreateIntSubset(parse->entities, name, NULL, NULL);
    parse->doctype_end = parse->n_fed + MAX_DOCTYPE_SIZE;

    const xmlCharEncodingHandler *encoder = parse->parser->input->buf->encoder;
    check_crowding(parse, parse->xml, MIN(parse->size, parse->doctype_end),
                   encoder ? encoder->name : NULL);
}

static void on_doctype_end(void *data, const xmlChar *name, const xmlChar *public_id,
                           const xmlChar *system_id)
{
    ((Parse *)data)->doctype_end = 0;
}

/* The parser never learns of an entity that lies outside, so it cannot fetch one. */
static void on_entity_declared(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                               const xmlChar *system_id, xmlChar *text)
{
    Parse *parse = data;

    if (parse->error || !text || xmlGetPredefinedEntity(name) ||
        (type != XML_INTERNAL_GENERAL_ENTITY && type != XML_INTERNAL_PARAMETER_ENTITY))
        return;
    keep_name(parse, name);
    check_crowding(parse, (const char *)text, strlen((const char *)text), NULL);
    xmlAddDocEntity(parse->entities, name, type, NULL, NULL, text);
}

static xmlEntity *admit_entity(Parse *parse, const xmlChar *name, xmlEntity *entity)
{
    if (!entity)
        fail(parse, DJ_ERROR_INVALID,
             _("the text of the entity “%s” is not in this file, and no other file is read for it"),
             name);
    else if (!parse->error)
        charge_expansion(parse, xmlStrlen(entity->content));
    return parse->error ? NULL : entity;
}

static xmlEntity *on_entity(void *data, const xmlChar *name)
{
    return admit_entity(data, name, xmlGetDocEntity(((Parse *)data)->entities, name));
}

static xmlEntity *on_parameter_entity(void *data, const xmlChar *name)
{
    return admit_entity(data, name, xmlGetParameterEntity(((Parse *)data)->entities, name));
}

static void on_attribute_declared(void *data, const xmlChar *element, const xmlChar *name, int type,
                                  int presence, const xmlChar *fallback, xmlEnumeration *choices)
{
    Parse *parse = data;

    xmlFreeEnumeration(choices);
    if (fallback && ++parse->n_defaults > parse->reader->max_attributes)
        fail(parse, DJ_ERROR_UNSUPPORTED, _("the DOCTYPE declares more than %d default attributes"),
             parse->reader->max_attributes);
}

static void on_instruction(void *data, const xmlChar *target, const xmlChar *text)
{
    keep_name(data, target);
}

static void on_comment(void *data, const xmlChar *text)
{
    Parse *parse = data;

    if (!parse->error && parse->reader->comment)
        parse->reader->comment((const char *)text, parse->data);
}

static void on_text(void *data, const xmlChar *text, int length)
{
    g_string_append_len(((Parse *)data)->text, (const char *)text, length);
}

static void deliver(Parse *parse, bool (*callback)(const DjXmlTag *, void *, GError **),
                    DjXmlTag *tag)
{
    tag->line = current_line(parse);
    tag->text_before = parse->text->str;
    if (!callback(tag, parse->data, &parse->error))
        g_prefix_error(&parse->error, "%s:%d: ", parse->name, tag->line);
    g_string_truncate(parse->text, 0);
}

static void check_limits(Parse *parse, int n_attributes, int n_namespaces)
{
    const DjXmlReader *reader = parse->reader;

    if (parse->depth == reader->max_depth)
        fail(parse, DJ_ERROR_UNSUPPORTED, _("elements are nested more than %d deep"),
             reader->max_depth);
    /* The parser searches all the namespaces in scope for each name. */
    else if (n_attributes + n_namespaces > reader->max_attributes ||
             parse->n_namespaces[parse->depth] + n_namespaces > 4 * reader->max_attributes)
        fail_crowded(parse);
    else if (++parse->n_elements > reader->max_elements)
        fail(parse, DJ_ERROR_UNSUPPORTED, _("there are more than %d elements"),
             reader->max_elements);
}

static DjXmlAttribute declaration_of(Parse *parse, const xmlChar *prefix, const xmlChar *uri)
{
    const char *space = "http://www.w3.org/2000/xmlns/", *value = uri ? keep_name(parse, uri) : "";

    return (DjXmlAttribute){prefix ? (DjXmlName){keep_name(parse, prefix), "xmlns", space}
                                   : (DjXmlName){"xmlns", NULL, space},
                            value, strlen(value)};
}

/* A namespace is two pointers: prefix and address. An attribute is five: name, prefix, namespace,
 * value and the value's end. The defaulted ones come last. */
static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int n_namespaces, const xmlChar **namespaces, int n_attributes,
                     int n_defaulted, const xmlChar **attributes)
{
    Parse *parse = data;
    DjXmlAttribute *next = parse->attributes;

    if (!parse->error)
        check_limits(parse, n_attributes, n_namespaces);
    if (parse->error)
        return;
    for (int i = 0; i < n_namespaces; i++, namespaces += 2)
        *next++ = declaration_of(parse, namespaces[0], namespaces[1]);
    for (int i = 0; i < n_attributes; i++, attributes += 5, next++) {
        *next = (DjXmlAttribute){name_of(parse, attributes[0], attributes[1], attributes[2]),
                                 (const char *)attributes[3], attributes[4] - attributes[3]};
        if (i >= n_attributes - n_defaulted)
            charge_expansion(parse, next->length);
    }
    /* A namespace that is a default cannot be told from one that is written. */
    for (int i = 0; i < n_namespaces && parse->n_defaults > 0; i++)
        charge_expansion(parse, parse->attributes[i].length);

    DjXmlTag tag = {name_of(parse, name, prefix, uri), parse->attributes,
                    n_namespaces + n_attributes, parse->depth++};
    parse->n_namespaces[parse->depth] = parse->n_namespaces[tag.depth] + n_namespaces;
    if (!parse->error)
        deliver(parse, parse->reader->start, &tag);
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Parse *parse = data;

    if (!parse->error)
        deliver(parse, parse->reader->end, &(DjXmlTag){.depth = --parse->depth});
}

static int on_read(void *data, char *buffer, int size)
{
    Parse *parse = data;
    size_t count = MIN((size_t)size, parse->size - parse->n_fed);

    if (parse->doctype_end && parse->n_fed > parse->doctype_end)
        fail(parse, DJ_ERROR_UNSUPPORTED, _("the DOCTYPE is larger than %d MiB"),
             MAX_DOCTYPE_SIZE >> 20);
#if LIBXML_VERSION < 21200
    /* These compare each attribute of a tag with all the others. They keep five words for one. */
    if (parse->parser && (parse->parser->maxatts > 5 * far_too_many(parse) ||
                          parse->parser->nsNr > far_too_many(parse)))
        fail_crowded(parse);
#endif
    if (parse->error)
        return 0;
    memcpy(buffer, parse->xml + parse->n_fed, count);
    parse->n_fed += count;
    return (int)count;
}

static void run(Parse *parse)
{
    xmlSAXHandler handler = {
        .initialized = XML_SAX2_MAGIC,
        .internalSubset = on_doctype,
        .externalSubset = on_doctype_end,
        .entityDecl = on_entity_declared,
        .getEntity = on_entity,
        .getParameterEntity = on_parameter_entity,
        .attributeDecl = on_attribute_declared,
        .processingInstruction = on_instruction,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .comment = on_comment,
        /* Whether the error is const depends on the version of libxml2. */
        .serror = (xmlStructuredErrorFunc)on_error,
    };

    xmlInitParser();
    parse->parser =
        xmlCreateIOParserCtxt(&handler, parse, on_read, NULL, parse, XML_CHAR_ENCODING_NONE);
    xmlCtxtUseOptions(parse->parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT |
                          (parse->reader->flags & DJ_XML_LONG_VALUES ? XML_PARSE_HUGE : 0));
    if (xmlParseDocument(parse->parser) != 0 || parse->n_elements == 0 || parse->depth > 0)
        fail(parse, DJ_ERROR_INVALID, _("this is not well-formed XML"));
    /* This frees the parser's own copies of the entities, which a failure leaves behind. */
    xmlCtxtReset(parse->parser);
    xmlFreeParserCtxt(parse->parser);
    xmlFreeDoc(parse->entities);
}

bool dj_xml_parse(GBytes *xml, const char *name, const DjXmlReader *reader, void *data,
                  GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autofree DjXmlAttribute *attributes = g_new(DjXmlAttribute, reader->max_attributes);
    g_autofree int *n_namespaces = g_new0(int, reader->max_depth + 1);
    Parse parse = {.reader = reader,
                   .data = data,
                   .name = name,
                   .line = 1,
                   .text = text,
                   .attributes = attributes,
                   .n_namespaces = n_namespaces,
                   .names = names};

    parse.xml = g_bytes_get_data(xml, &parse.size);
    if (parse.size == 0)
        fail(&parse, DJ_ERROR_INVALID, _("the file is empty"));
    else if (dj_size_is_within_limit(name, parse.size, &parse.error))
        run(&parse);
    if (parse.error)
        g_propagate_error(error, parse.error);
    return !parse.error;
}
