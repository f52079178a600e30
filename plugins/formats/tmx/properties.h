/* Tiled's custom properties, gathered from all that an object inherits them from. */
#pragma once

#include "common/drawing.h"

typedef struct {
    char *name;       /* A member of a class or a list is "outer.inner" or "outer.1". */
    const char *type; /* Tiled's. */
    char *value;      /* As a level file would have it. */
    const XmlElement *source;
} Property;

typedef struct {
    GPtrArray *list; /* Property */
    GHashTable *by_name;
} Properties;

Properties properties_new(void);
void properties_clear(Properties *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Properties, properties_clear)

/* Adds those of `owner`, which may be NULL. They replace any of the same name. */
bool properties_add(Properties *self, const XmlElement *owner, Drawing *drawing, GError **error);
const Property *properties_find(const Properties *self, const char *name);
/* The type that it has as a designer's property. */
const char *property_type(const Property *property);
/* Adds it to `part` as a designer's property. */
void property_attach(const Property *property, DjPart *part, const DjRegistry *registry);
