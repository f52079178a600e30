/* Builds parts straight from libxml2's stream of elements, which is faster than building its tree.
 * With no DOCTYPE allowed there are no entities to expand and nothing to fetch. */
#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "level/xml.h"
#include "registry/values.h"

typedef struct {
    xmlParserCtxt *parser;
    GInputStream *input;
    const char *name;
    const DjXmlForm *form;
    DjPart *root;
    DjPart *open[DJ_MAX_NESTING];
    int depth;
    int n_elements;
    size_t *weight;
    bool is_feeding;
    GString *text, *comments; /* Met since the last tag. */
    GString *value;
    GError *error;
} Reader;

static Reader *reader_of(void *parser)
{
    return ((xmlParserCtxt *)parser)->_private;
}

G_GNUC_PRINTF(3, 4) static void fail(Reader *reader, DjError code, const char *format, ...)
{
    va_list arguments;

    if (reader->error)
        return;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dj_fail_at(&reader->error, reader->name, xmlSAX2GetLineNumber(reader->parser), "%s", what);
    reader->error->code = code;
    /* While it waits for input, it needs the buffer that stopping would free. */
    if (!reader->is_feeding)
        xmlStopParser(reader->parser);
}

static void on_error(void *parser, const xmlError *error)
{
    Reader *reader = reader_of(parser);

    if (error->level == XML_ERR_FATAL && !reader->error) {
        const char *message =
            error->code == XML_ERR_INVALID_ENCODING
                ? _("the encoding is wrong or not declared; save the file as UTF-8")
                : error->message;
        g_autofree char *what = g_utf8_make_valid(message ? message : "", -1);
        dj_fail_at(&reader->error, reader->name, MAX(error->line, 1), "%s",
                   g_strchomp(g_strdelimit(what, "\n", ' ')));
    }
}

static void on_doctype(void *parser, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id)
{
    fail(reader_of(parser), DJ_ERROR_UNSUPPORTED, _("a DOCTYPE is not allowed; remove it"));
}

static void on_text(void *parser, const xmlChar *text, int length)
{
    g_string_append_len(reader_of(parser)->text, (const char *)text, length);
}

static void on_comment(void *parser, const xmlChar *text)
{
    GString *comments = reader_of(parser)->comments;

    g_string_append_printf(comments, "%s<!--%s-->", comments->len ? "\n" : "", text);
}

static char *take_comments(Reader *reader)
{
    char *comments = reader->comments->len ? g_strdup(reader->comments->str) : NULL;

    g_string_truncate(reader->comments, 0);
    return comments;
}

/* Two bytes of a file can make a word of forty, and a zip makes them cheaper still. */
static void check_weight(Reader *reader, const DjPart *part)
{
    const size_t word = 40;

    *reader->weight += sizeof *part + word * (2 + part->n_on);
    for (int i = 0; i < part->n_attributes; i++) {
        const DjAttribute *attribute = &part->attributes[i];
        DjKind kind = attribute->property->kind;
        *reader->weight +=
            sizeof *attribute + (attribute->undeclared ? sizeof(DjProperty) + 2 * word : 0) +
            (kind == DJ_REFS || kind == DJ_POINTS ? word * attribute->value.count : 0);
    }
    if (*reader->weight > DJ_MAX_WEIGHT)
        fail(reader, DJ_ERROR_UNSUPPORTED, _("the parts would take more than %d MiB of memory"),
             DJ_MAX_WEIGHT >> 20);
}

/* White space between tags is only layout. Other text belongs to some plugin, and is kept. */
static void keep_text(Reader *reader)
{
    GString *text = reader->text;

    if (reader->depth > 0 && text->str[strspn(text->str, " \t\r\n")]) {
        DjPart *node = dj_part_alloc(NULL, DJ_TEXT_NODE, false);
        node->text = g_strdup(text->str);
        dj_part_put_child(reader->open[reader->depth - 1], -1, node);
        check_weight(reader, node);
        if (reader->depth == 1)
            fail(reader, DJ_ERROR_INVALID, _("there is text outside any part, before this tag"));
    }
    g_string_truncate(text, 0);
}

static void set_attribute(Reader *reader, DjPart *part, const char *name, const char *value)
{
    g_autoptr(GError) error = NULL;

    if (part->is_part && g_str_equal(name, "id")) {
        dj_part_set_id(part, value);
        g_strstrip(part->id);
    } else if (part->is_part && g_str_equal(name, "on")) {
        part->on = dj_words_split(value);
        part->n_on = (int)g_strv_length(part->on);
    } else if (!dj_part_parse(part, name, value, &error)) {
        fail(reader, DJ_ERROR_INVALID, "%s: %s", part->id ? part->id : part->type_name,
             error->message);
    }
}

static void check_version(Reader *reader, const char *text)
{
    static const DjProperty version = {"version", DJ_INTEGER, .min = 1, .max = INFINITY};
    g_autoptr(GError) error = NULL;
    DjValue value;

    if (!dj_value_parse(&version, text, &value, &error))
        fail(reader, DJ_ERROR_INVALID, "%s", error->message);
    else if (value.number > DJ_FILE_VERSION)
        fail(reader, DJ_ERROR_UNSUPPORTED,
             _("this file is of version %d, and needs a newer Dejeweled: this one reads up to "
               "version %d"),
             (int)value.number, DJ_FILE_VERSION);
}

static char *qualify(const xmlChar *prefix, const xmlChar *name)
{
    return prefix ? g_strdup_printf("%s:%s", prefix, name) : NULL;
}

/* libxml2 gives five pointers for each attribute. */
typedef struct {
    const xmlChar *name, *prefix, *uri, *value, *end;
} Attribute;

static const char *value_of(Reader *reader, const Attribute *attribute)
{
    g_string_truncate(reader->value, 0);
    g_string_append_len(reader->value, (const char *)attribute->value,
                        attribute->end - attribute->value);
    return reader->value->str;
}

static bool is_version(const Reader *reader, const Attribute *attribute)
{
    return reader->depth == 0 && !attribute->prefix &&
           xmlStrEqual(attribute->name, BAD_CAST "version");
}

/* The version is judged first, since a newer one may give the rest another meaning. */
static DjPart *begin_root(Reader *reader, const char *element, const Attribute *attributes,
                          int count)
{
    bool has_version = false;

    if (!g_str_equal(element, reader->form->root))
        fail(reader, DJ_ERROR_INVALID, _("expected <%s>, but the file holds <%s>"),
             reader->form->root, element);
    for (int i = 0; i < count && !reader->error; i++)
        if (is_version(reader, &attributes[i])) {
            has_version = true;
            check_version(reader, value_of(reader, &attributes[i]));
        }
    if (!has_version)
        fail(reader, DJ_ERROR_INVALID, _("<%s> needs version=\"%d\""), reader->form->root,
             DJ_FILE_VERSION);
    return reader->root = dj_record_new(reader->form->record);
}

static DjPart *begin_child(Reader *reader, const char *element)
{
    DjPart *parent = reader->open[reader->depth - 1];
    DjPart *child = reader->form->make(parent, element, reader->form->data);

    dj_part_put_child(parent, -1, child);
    return child;
}

static void fail_crowded(Reader *reader)
{
    fail(reader, DJ_ERROR_UNSUPPORTED, _("an element has more than %d attributes"),
         DJ_MAX_ATTRIBUTES);
}

static void check_limits(Reader *reader, int n_attributes)
{
    if (reader->depth == DJ_MAX_NESTING)
        fail(reader, DJ_ERROR_UNSUPPORTED, _("elements are nested more than %d deep"),
             DJ_MAX_NESTING);
    else if (n_attributes > DJ_MAX_ATTRIBUTES)
        fail_crowded(reader);
    else if (++reader->n_elements > 2 * DJ_MAX_PARTS)
        fail(reader, DJ_ERROR_UNSUPPORTED, _("there are more than %d elements"), 2 * DJ_MAX_PARTS);
}

static void check_required(Reader *reader, const DjPart *part)
{
    for (int i = 0; i < part->n_properties; i++) {
        const DjProperty *property = &part->properties[i];
        if ((property->flags & DJ_REQUIRED) && !dj_part_is_set(part, property->name))
            fail(reader, DJ_ERROR_INVALID, _("%s: the attribute “%s” is missing"),
                 part->id ? part->id : part->type_name, property->name);
    }
}

/* Stopping the parser frees what its arguments point to, so nothing reads them after a failure. */
static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int n_namespaces, const xmlChar **namespaces, int n_attributes,
                     int n_defaulted, const xmlChar **pointers)
{
    Reader *reader = reader_of(parser);
    const Attribute *attributes = (const Attribute *)pointers;
    g_autofree char *qualified = qualify(prefix, name);
    const char *element = qualified ? qualified : (const char *)name;

    keep_text(reader);
    check_limits(reader, n_attributes + n_namespaces);
    if (reader->error)
        return;

    DjPart *part = reader->depth == 0 ? begin_root(reader, element, attributes, n_attributes)
                                      : begin_child(reader, element);
    part->line = xmlSAX2GetLineNumber(parser);
    part->comments = take_comments(reader);
    for (int i = 0; i < n_namespaces && !reader->error; i++, namespaces += 2) {
        g_autofree char *declared = namespaces[0] ? qualify(BAD_CAST "xmlns", namespaces[0]) : NULL;
        set_attribute(reader, part, declared ? declared : "xmlns",
                      namespaces[1] ? (const char *)namespaces[1] : "");
    }
    for (int i = 0; i < n_attributes && !reader->error; i++) {
        g_autofree char *prefixed = qualify(attributes[i].prefix, attributes[i].name);
        if (!is_version(reader, &attributes[i]))
            set_attribute(reader, part, prefixed ? prefixed : (const char *)attributes[i].name,
                          value_of(reader, &attributes[i]));
    }
    check_required(reader, part);
    check_weight(reader, part);
    reader->open[reader->depth++] = part;
}

/* Comments at the end of the outermost element wait to be joined by any after it. */
static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Reader *reader = reader_of(parser);

    keep_text(reader);
    if (!reader->error && --reader->depth > 0)
        reader->open[reader->depth]->closing_comments = take_comments(reader);
}

/* Before 2.12, libxml2 compares each attribute of a tag with all the others before any callback can
 * object, and its table of names stops growing. So it is fed a little at a time, and watched. It
 * keeps five to ten cells for each attribute, and two for each namespace in scope. */
static int on_hunger(void *data, char *buffer, int size)
{
    Reader *reader = data;

    reader->is_feeding = true;
#if LIBXML_VERSION < 21200
    if (reader->parser->maxatts > 20 * DJ_MAX_ATTRIBUTES ||
        reader->parser->nsNr > 4 * DJ_MAX_ATTRIBUTES)
        fail_crowded(reader);
#endif
    if (xmlDictSize(reader->parser->dict) > DJ_MAX_NAMES)
        fail(reader, DJ_ERROR_UNSUPPORTED,
             _("the file has too many different names of elements and attributes"));
    reader->is_feeding = false;
    return reader->error ? 0 : (int)g_input_stream_read(reader->input, buffer, size, NULL, NULL);
}

static void parse(Reader *reader)
{
    xmlInitParser();
    reader->parser = xmlNewParserCtxt();
    reader->parser->_private = reader;
    *reader->parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .internalSubset = on_doctype,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .comment = on_comment,
        /* Whether the error is const depends on the version of libxml2. */
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    xmlCtxtReadIO(reader->parser, on_hunger, NULL, reader, NULL, NULL,
                  XML_PARSE_NONET | XML_PARSE_NOENT);
    if (!reader->error && (!reader->root || reader->depth > 0))
        dj_fail_at(&reader->error, reader->name, 1, _("this is not well-formed XML"));
    xmlFreeParserCtxt(reader->parser);
}

DjPart *dj_xml_read(GBytes *xml, const char *name, const DjXmlForm *form, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) comments = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GInputStream) input = g_memory_input_stream_new_from_bytes(xml);
    size_t weight = 0;
    Reader reader = {.input = input,
                     .name = name,
                     .form = form,
                     .weight = form->weight ?: &weight,
                     .text = text,
                     .comments = comments,
                     .value = value};
    size_t size = g_bytes_get_size(xml);

    if (size == 0)
        dj_fail_at(&reader.error, name, 1, _("the file is empty"));
    else if (dj_size_is_within_limit(name, size, &reader.error))
        parse(&reader);
    if (reader.error) {
        g_propagate_error(error, reader.error);
        dj_part_unref(reader.root);
        return NULL;
    }
    reader.root->closing_comments = take_comments(&reader);
    return reader.root;
}
