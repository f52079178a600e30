/* Builds our own tree from the stream of tags. libxml2's tree would take five times the memory. */
#include <dejeweled/xml.h>
#include <glib/gi18n-lib.h>

#include "importing.h"
#include "xml.h"

#define MAX_DEPTH 200

typedef struct {
    XmlFile *file;
    XmlElement *open[MAX_DEPTH];
    const XmlElement **link; /* Where the next element hangs. */
} Loading;

/* A prefix that was never declared stands for a namespace of its own. */
static const char *namespace_of(DjXmlName name)
{
    return name.namespace_uri ? name.namespace_uri : name.prefix;
}

static void keep_text(XmlFile *file, XmlElement *owner, const char *text)
{
    if (!owner->first && *text)
        owner->text = g_string_chunk_insert(file->texts, text);
}

static bool on_start(const DjXmlTag *tag, void *data, GError **error)
{
    Loading *loading = data;
    XmlFile *file = loading->file;

    /* White space before a child is only layout. */
    if (tag->depth > 0 && tag->text_before[strspn(tag->text_before, " \t\r\n")])
        keep_text(file, loading->open[tag->depth - 1], tag->text_before);

    XmlElement *element = xml_file_add(file, tag->name.local, tag->line, tag->n_attributes);
    for (int i = 0; i < tag->n_attributes; i++) {
        const DjXmlAttribute *given = &tag->attributes[i];
        element->attributes[i] = (XmlAttribute){
            given->name.local,
            namespace_of(given->name),
            g_string_chunk_insert_len(file->texts, given->value, (gssize)given->length),
        };
    }
    element->namespace_uri = namespace_of(tag->name);
    *loading->link = loading->open[tag->depth] = element;
    loading->link = &element->first;
    return true;
}

static bool on_end(const DjXmlTag *tag, void *data, GError **error)
{
    Loading *loading = data;

    keep_text(loading->file, loading->open[tag->depth], tag->text_before);
    loading->link = &loading->open[tag->depth]->next;
    return true;
}

XmlFile *xml_file_new(const char *path)
{
    XmlFile *file = g_new0(XmlFile, 1);
    file->path = g_strdup(path);
    file->elements = g_ptr_array_new_with_free_func(g_free);
    file->texts = g_string_chunk_new(1 << 14);
    return file;
}

XmlElement *xml_file_add(XmlFile *file, const char *name, int line, int n_attributes)
{
    XmlElement *element = g_malloc0(sizeof *element + (n_attributes + 1) * sizeof(XmlAttribute));
    element->name = name;
    element->file = file;
    element->line = line;
    g_ptr_array_add(file->elements, element);
    return element;
}

void xml_file_free(XmlFile *file)
{
    g_free(file->path);
    g_ptr_array_unref(file->elements);
    g_string_chunk_free(file->texts);
    g_free(file);
}

XmlFile *xml_load(const char *path, const char *root, GError **error)
{
    g_autoptr(GBytes) bytes = import_read_file(path, error);
    return bytes ? xml_parse(bytes, path, root, error) : NULL;
}

XmlFile *xml_parse(GBytes *bytes, const char *path, const char *root, GError **error)
{
    g_autoptr(XmlFile) file = xml_file_new(path);
    const DjXmlReader reader = {
        .flags = DJ_XML_DOCTYPE | DJ_XML_LONG_VALUES,
        .max_depth = MAX_DEPTH,
        .max_elements = 8000000,
        .max_attributes = 500,
        .max_names = 20000,
        .names = file->texts,
        .start = on_start,
        .end = on_end,
    };
    if (!dj_xml_parse(bytes, path, &reader, &(Loading){file, .link = &file->root}, error))
        return NULL;
    if (xml_is(file->root, root))
        return g_steal_pointer(&file);
    xml_fail(error, file->root, _("the outermost element is <%s>, where <%s> was expected"),
             file->root->name, root);
    return NULL;
}
