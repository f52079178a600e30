/* Reading untrusted XML: no entities, no DTD from outside, no network, and limits on its shape. */
#pragma once

#include <dejeweled/format.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Fails unless the outermost element is called `root`. */
xmlDoc *xml_load(const char *path, const char *root, GError **error);

int xml_line(const xmlNode *element);
/* The file that xml_load() read it from. */
const char *xml_path(const xmlNode *element);
/* Sets "file:line: what is wrong", and returns false. */
bool xml_fail(GError **error, const xmlNode *element, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each of these takes NULL for the element, and finds nothing in it. Text belongs to the
 * document. */
bool xml_is(const xmlNode *element, const char *name);
const xmlNode *xml_first(const xmlNode *parent);
const xmlNode *xml_next(const xmlNode *element);
const xmlNode *xml_child(const xmlNode *parent, const char *name);
const char *xml_get(const xmlNode *element, const char *name);
const char *xml_get_in(const xmlNode *element, const char *namespace_uri, const char *name);
const char *xml_value(const xmlAttr *attribute);
/* The text before the element's first child element; never NULL. */
const char *xml_text(const xmlNode *element);
/* Roughly the bytes in the element's start tag: a measure of the work of reading it. */
size_t xml_weight(const xmlNode *element);

#define xml_foreach(parent, child) \
    for (const xmlNode *(child) = xml_first(parent); (child); (child) = xml_next(child))
