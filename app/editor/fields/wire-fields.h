/* What wires change in the rows of parts' properties. */
#pragma once

#include "edit/wires.h"

typedef struct DjInputLists DjInputLists;

DjInputLists *dj_input_lists_new(void);
void dj_input_lists_free(DjInputLists *self);
/* If `property` is the input of these wires, and they all drive one type, gives a choice among that
 * type's inputs to show in its place, which lasts as long as `self`. Otherwise gives `property`. */
const DjProperty *dj_input_lists_choose(DjInputLists *self, const DjLevel *level,
                                        const GPtrArray *parts, const DjProperty *property);

/* False for a property with DJ_NEEDS_WIRE, unless one of the parts sets it or is driven. */
bool dj_has_needed_wire(const DjLevel *level, const GPtrArray *parts, const DjProperty *property);
