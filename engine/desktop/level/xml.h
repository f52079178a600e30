/* XML to and from trees of parts: what level files, projects and pack manifests share. */
#pragma once

#include "level/host.h"

/* The newest version of each kind of file. */
#define DJ_FILE_VERSION 1

typedef struct {
    const char *root;   /* The outermost element... */
    const char *record; /* ...and the record that stands for it. */
    /* Makes the part or record for a child element. */
    DjPart *(*make)(const DjPart *parent, const char *element, const void *data);
    const void *data;
    size_t *weight; /* If not NULL, a count of bytes that several files add to, for one limit. */
    /* If not NULL, the level that was written. A part that reads back the same is shared with it,
     * so that it is not in memory twice. */
    const DjLevel *original;
} DjXmlForm;

/* `name` stands for the file in messages. */
DjPart *dj_xml_read(GBytes *xml, const char *name, const DjXmlForm *form, GError **error);

/* The declaration and the start of the outermost element, with `record`'s attributes. */
GString *dj_xml_begin(const char *root, const DjPart *record);
/* One line, or with `spread` one for each child. `element` NULL means the type's name. */
void dj_xml_write(GString *xml, const DjPart *part, const char *element, bool spread);
/* Takes `xml`. */
GBytes *dj_xml_end(GString *xml, const char *root, const DjPart *record);
