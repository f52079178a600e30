/* Builds parts straight from the stream of tags, which is faster than building a tree first. */
#include <dejeweled/xml.h>
#include <glib/gi18n-lib.h>

#include "level/xml.h"
#include "parts/materials.h"
#include "parts/values.h"

typedef struct {
    const DjXmlForm *form;
    DjPart *root;
    DjPart *open[DJ_MAX_NESTING];
    size_t *weight;
    GString *comments; /* Met since the last tag. */
    GString *name, *value;
} Reader;

G_GNUC_PRINTF(3, 4) static bool fail(GError **error, DjError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(DJ_ERROR, code, format, arguments));
    va_end(arguments);
    return false;
}

static void on_comment(const char *text, void *data)
{
    GString *comments = ((Reader *)data)->comments;

    g_string_append_printf(comments, "%s<!--%s-->", comments->len ? "\n" : "", text);
}

static char *take_comments(Reader *reader)
{
    char *comments = reader->comments->len ? g_strdup(reader->comments->str) : NULL;

    g_string_truncate(reader->comments, 0);
    return comments;
}

/* Two bytes of a file can make a word of forty, and a zip makes them cheaper still. */
static bool check_weight(Reader *reader, const DjPart *part, GError **error)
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
    return *reader->weight <= DJ_MAX_WEIGHT ||
           fail(error, DJ_ERROR_UNSUPPORTED, _("the parts would take more than %d MiB of memory"),
                DJ_MAX_WEIGHT >> 20);
}

/* White space between tags is only layout. Other text belongs to some plugin, and is kept. */
static bool keep_text(Reader *reader, int depth, const char *text, GError **error)
{
    if (depth < 0 || !text[strspn(text, " \t\r\n")])
        return true;
    if (depth == 0)
        return fail(error, DJ_ERROR_INVALID, _("there is text outside any part, before this tag"));

    DjPart *node = dj_part_alloc(NULL, DJ_TEXT_NODE, false);
    node->text = g_strdup(text);
    dj_part_put_child(reader->open[depth], -1, node);
    return check_weight(reader, node, error);
}

/* The name as it is written. It lasts until the next call. */
static const char *full_name(Reader *reader, DjXmlName name)
{
    if (!name.prefix)
        return name.local;
    g_string_printf(reader->name, "%s:%s", name.prefix, name.local);
    return reader->name->str;
}

static const char *value_of(Reader *reader, const DjXmlAttribute *attribute)
{
    g_string_truncate(reader->value, 0);
    g_string_append_len(reader->value, attribute->value, (gssize)attribute->length);
    return reader->value->str;
}

static bool set_attribute(Reader *reader, DjPart *part, const DjXmlAttribute *attribute,
                          GError **error)
{
    const char *name = full_name(reader, attribute->name), *value = value_of(reader, attribute);
    g_autoptr(GError) cause = NULL;

    if (part->is_part && g_str_equal(name, "id")) {
        dj_part_set_id(part, value);
        g_strstrip(part->id);
    } else if (part->is_part && g_str_equal(name, "on")) {
        part->on = dj_words_split(value);
        part->n_on = (int)g_strv_length(part->on);
    } else if (!dj_part_parse(part, name, value, &cause)) {
        return fail(error, DJ_ERROR_INVALID, "%s: %s", part->id ? part->id : part->type_name,
                    cause->message);
    }
    return true;
}

static bool check_version(const char *text, GError **error)
{
    static const DjProperty version = {"version", DJ_INTEGER, .min = 1, .max = INFINITY};
    DjFault cause;
    DjValue value;

    if (!dj_value_parse(&version, text, &value, &cause))
        return fail(error, DJ_ERROR_INVALID, "%s", cause.message);
    return value.number <= DJ_FILE_VERSION ||
           fail(error, DJ_ERROR_UNSUPPORTED,
                _("this file is of version %d, and needs a newer Dejeweled: this one reads up to "
                  "version %d"),
                (int)value.number, DJ_FILE_VERSION);
}

static bool is_version(const DjXmlTag *tag, int index)
{
    const DjXmlName *name = &tag->attributes[index].name;

    return tag->depth == 0 && !name->prefix && g_str_equal(name->local, "version");
}

/* The version is judged first, since a newer one may give the rest another meaning. */
static bool check_root(Reader *reader, const DjXmlTag *tag, GError **error)
{
    const char *element = full_name(reader, tag->name), *expected = reader->form->root;

    if (!g_str_equal(element, expected))
        return fail(error, DJ_ERROR_INVALID, _("expected <%s>, but the file holds <%s>"), expected,
                    element);
    for (int i = 0; i < tag->n_attributes; i++)
        if (is_version(tag, i))
            return check_version(value_of(reader, &tag->attributes[i]), error);
    return fail(error, DJ_ERROR_INVALID, _("<%s> needs version=\"%d\""), expected, DJ_FILE_VERSION);
}

static DjPart *begin_part(Reader *reader, const DjXmlTag *tag)
{
    if (tag->depth == 0)
        return reader->root = dj_record_new(reader->form->record);

    DjPart *parent = reader->open[tag->depth - 1];
    DjPart *child = reader->form->make(parent, full_name(reader, tag->name), reader->form->data);
    dj_part_put_child(parent, -1, child);
    return child;
}

static bool check_required(const DjPart *part, GError **error)
{
    for (int i = 0; i < part->n_properties; i++) {
        const DjProperty *property = &part->properties[i];
        if ((property->flags & DJ_REQUIRED) && !dj_part_is_set(part, property->name))
            return fail(error, DJ_ERROR_INVALID, _("%s: the attribute “%s” is missing"),
                        part->id ? part->id : part->type_name, property->name);
    }
    return true;
}

/* A default is kept only on a part that has a material, so that is set ahead of its turn. */
static bool set_attributes(Reader *reader, DjPart *part, const DjXmlTag *tag, GError **error)
{
    int material = -1;

    for (int i = 0; part->is_part && i < tag->n_attributes; i++)
        if (!tag->attributes[i].name.prefix &&
            g_str_equal(tag->attributes[i].name.local, DJ_MATERIAL))
            material = i;
    if (material >= 0 && !set_attribute(reader, part, &tag->attributes[material], error))
        return false;
    for (int i = 0; i < tag->n_attributes; i++) {
        if (i == material)
            dj_part_unset(part, DJ_MATERIAL);
        if (!is_version(tag, i) && !set_attribute(reader, part, &tag->attributes[i], error))
            return false;
    }
    return true;
}

static bool on_start(const DjXmlTag *tag, void *data, GError **error)
{
    Reader *reader = data;

    if (!keep_text(reader, tag->depth - 1, tag->text_before, error) ||
        (tag->depth == 0 && !check_root(reader, tag, error)))
        return false;

    DjPart *part = reader->open[tag->depth] = begin_part(reader, tag);
    part->line = tag->line;
    part->comments = take_comments(reader);
    return set_attributes(reader, part, tag, error) && check_required(part, error) &&
           check_weight(reader, part, error);
}

static void share_with_original(Reader *reader, const DjPart *part)
{
    const DjLevel *level = reader->form->original;
    const DjPart *original = dj_level_get(level, dj_level_find(level, part->id));

    if (dj_part_equal(part, original))
        dj_part_put_child(reader->root, reader->root->n_children - 1, dj_part_ref(original));
}

/* Comments at the end of the outermost element wait to be joined by any after it. */
static bool on_end(const DjXmlTag *tag, void *data, GError **error)
{
    Reader *reader = data;

    if (tag->depth > 0)
        reader->open[tag->depth]->closing_comments = take_comments(reader);
    if (!keep_text(reader, tag->depth, tag->text_before, error))
        return false;
    if (tag->depth == 1 && reader->form->original && reader->open[1]->id)
        share_with_original(reader, reader->open[1]);
    return true;
}

DjPart *dj_xml_read(GBytes *xml, const char *name, const DjXmlForm *form, GError **error)
{
    static const DjXmlReader tags = {
        .max_depth = DJ_MAX_NESTING,
        .max_elements = 2 * DJ_MAX_PARTS,
        .max_attributes = DJ_MAX_ATTRIBUTES,
        .max_names = DJ_MAX_NAMES,
        .start = on_start,
        .end = on_end,
        .comment = on_comment,
    };
    g_autoptr(GString) comments = g_string_new(NULL);
    g_autoptr(GString) prefixed = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    size_t weight = 0;
    Reader reader = {.form = form,
                     .weight = form->weight ?: &weight,
                     .comments = comments,
                     .name = prefixed,
                     .value = value};

    if (!dj_xml_parse(xml, name, &tags, &reader, error)) {
        dj_part_unref(reader.root);
        return NULL;
    }
    reader.root->closing_comments = take_comments(&reader);
    return reader.root;
}
