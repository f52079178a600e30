/* Turns the objects of a map that we exported back into parts: see dialect.h. */
#pragma once

#include "object.h"
#include "properties.h"

typedef struct Restorer Restorer;

Restorer *restorer_new(DjJob *job, DjLevel *level);
void restorer_free(Restorer *self);

/* Takes the properties. `frame` is the object's, in metres, give or take `slack`. `layer` is the
 * <objectgroup>, or NULL for a part that is on no layer. */
bool restorer_add(Restorer *self, const Object *object, Properties *properties, DjTransform frame,
                  double slack, const XmlElement *layer, GError **error);
/* Adds the parts to the level, and the settings too if it was empty. */
bool restorer_finish(Restorer *self, const XmlElement *map, const Properties *map_properties,
                     GError **error);
