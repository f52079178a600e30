/* An untrusted XML file as a tree, read by dj_xml_parse(). */
#pragma once

#include <dejeweled/format.h>

typedef struct XmlElement XmlElement;

typedef struct {
    char *path;
    const XmlElement *root;
    /* These own all that the elements point to. */
    GPtrArray *elements;
    GStringChunk *texts;
} XmlFile;

typedef struct {
    const char *name, *namespace_uri, *value;
} XmlAttribute;

struct XmlElement {
    const char *name, *namespace_uri, *text;
    const XmlFile *file;
    const XmlElement *first, *next;
    int line;
    XmlAttribute attributes[]; /* Up to one with no name. */
};

/* For building a tree by hand. The caller links each element in, and fills in its attributes.
 * `name` must last as long as the file. */
XmlFile *xml_file_new(const char *path);
XmlElement *xml_file_add(XmlFile *file, const char *name, int line, int n_attributes);
void xml_file_free(XmlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlFile, xml_file_free)

/* Fails unless the outermost element is called `root`. */
XmlFile *xml_load(const char *path, const char *root, GError **error);
XmlFile *xml_parse(GBytes *bytes, const char *path, const char *root, GError **error);

int xml_line(const XmlElement *element);
/* The file that it was read from. */
const char *xml_path(const XmlElement *element);
/* Sets "file:line: what is wrong", and returns false. */
bool xml_fail(GError **error, const XmlElement *element, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Each of these takes NULL for the element, and finds nothing in it. Text belongs to the
 * file. */
bool xml_is(const XmlElement *element, const char *name);
const XmlElement *xml_first(const XmlElement *parent);
const XmlElement *xml_next(const XmlElement *element);
const XmlElement *xml_child(const XmlElement *parent, const char *name);
const char *xml_get(const XmlElement *element, const char *name);
const char *xml_get_in(const XmlElement *element, const char *namespace_uri, const char *name);
/* The text before the element's first child element; never NULL. */
const char *xml_text(const XmlElement *element);
/* Roughly the bytes in the element's start tag: a measure of the work of reading it. */
size_t xml_weight(const XmlElement *element);

#define xml_foreach(parent, child) \
    for (const XmlElement *(child) = xml_first(parent); (child); (child) = xml_next(child))
