/* Wires, as parts of a level. The engine knows one by its tool's gesture: see DJ_GESTURE_WIRE. */
#pragma once

#include "edit/select.h"
#include "game/maker.h"

/* Either may be given NULL. */
bool dj_type_is_wire(const DjPartType *type);
bool dj_type_has_output(const DjPartType *type);

/* The names of a wire's three properties. */
typedef struct {
    const char *source, *targets, *input;
} DjWireForm;

/* All NULL for a part that is no wire. */
DjWireForm dj_wire_form(const DjPartType *type);

/* DjChoice, ending with a NULL name: what wires may drive in parts of this type, the most usual
 * first. The labels are not yet translated. */
GArray *dj_type_inputs(const DjPartType *type);
/* The first input of `target` that no wire from `source`, which may be -1, drives yet; or NULL. */
const char *dj_find_free_input(const DjLevel *level, int source, int target);
/* Translated. */
const char *dj_input_label(const DjLevel *level, int target, const char *input);

/* Adds a wire that this tool makes, and returns its slot. */
int dj_edit_wire(DjLevel *level, DjTypedTool with, int source, int target, const char *input);

/* Which ends of a wire must be among some parts. */
typedef enum { DJ_EITHER_END, DJ_WIRE_TARGET, DJ_BOTH_ENDS } DjWireEnds;

/* The wires that have those ends in `slots`, which are sorted. */
GArray *dj_select_wires(const DjLevel *level, const GArray *slots, DjWireEnds ends);
/* Makes the wires among `slots` just those that join two of the other parts there. */
void dj_slots_settle_wires(const DjLevel *level, GArray *slots);
