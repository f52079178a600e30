/* Reading untrusted XML as a stream of tags, and escaping text to write it. Nothing is ever
 * fetched: no DTD, and no entity that lies in another file. */
#pragma once

#include <dejeweled/base.h>
#include <glib.h>

DJ_BEGIN_DECLS

typedef struct DjXmlName {
    const char *local;
    const char *prefix, *namespace_uri; /* Each is NULL where there is none. */
} DjXmlName;

/* The declaration of a namespace is an attribute too: xmlns, or one with that prefix. */
typedef struct DjXmlAttribute {
    DjXmlName name;
    const char *value; /* `length` bytes of UTF-8, with no NUL after them. */
    size_t length;
} DjXmlAttribute;

typedef struct DjXmlTag {
    DjXmlName name;
    const DjXmlAttribute *attributes;
    int n_attributes;
    int depth; /* 0 for the outermost element, and always less than the reader's `max_depth`. */
    int line;
    const char *text_before; /* All the text since the previous tag. Never NULL. */
} DjXmlTag;

typedef enum DjXmlFlags {
    /* Allows a DOCTYPE, and applies the entities and default attributes that it declares. They may
     * add a megabyte, or five times the size of the file if that is more. */
    DJ_XML_DOCTYPE = 1 << 0,
    DJ_XML_LONG_VALUES = 1 << 1, /* Allows a value of over 10 MB, such as an embedded picture. */
} DjXmlFlags;

/* What a callback is given is lent until it returns. One that fails sets `error`, which ends the
 * reading; the file's name and the line are then put before its message. */
typedef struct DjXmlReader {
    unsigned flags; /* DjXmlFlags */
    int max_depth, max_elements;
    int max_attributes; /* Of one element. */
    int max_names;      /* Different names, prefixes and namespaces. */
    /* If not NULL, the strings of every DjXmlName are kept here, once each, and outlast the call.
     */
    GStringChunk *names;
    bool (*start)(const DjXmlTag *tag, void *data, GError **error);
    /* An end tag has no attributes, and its name is left out. */
    bool (*end)(const DjXmlTag *tag, void *data, GError **error);
    void (*comment)(const char *text, void *data); /* May be NULL. */
    void *reserved[4];
} DjXmlReader;

/* `name` stands for the file in messages. */
DJ_API bool dj_xml_parse(GBytes *xml, const char *name, const DjXmlReader *reader, void *data,
                         GError **error);

/* Appends text, as content or as an attribute's value, all on one line. A character that XML cannot
 * hold becomes U+FFFD, as does a byte that is not UTF-8. */
DJ_API void dj_xml_append_escaped(GString *xml, const char *text);
/* Appends ` name="value"`. */
DJ_API void dj_xml_append_attribute(GString *xml, const char *name, const char *value);

DJ_END_DECLS
