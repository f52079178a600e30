/* Wires. One to a property is read by its target, just before that steps. An edge, which starts or
 * releases its target, acts as soon as its source's output comes on.
 *
 * The table's wires are sorted so that each wired property has a span of them, and each source a
 * span of its edges. A wired property has two doubles in the world's memory: its value, and whether
 * that has been read yet. */
#pragma once

#include "world/world-struct.h"

/* In one world. A wire between two patterns counts for each pair of their copies. */
#define DJ_MOST_WIRES 2000000

/* Once all parts are built: gives outputs and wired properties their memory, and puts the steppers
 * in order. */
void dj_world_lay_wires(DjWorld *world);
/* Brings its wired properties up to date, and calls its `drive` if any has changed. */
void dj_actor_read_wires(DjActor actor);
/* NULL unless wires drive this property. */
const DjWiredInput *dj_actor_find_input(DjActor actor, const char *name);

static inline const double *dj_actor_wired_value(DjActor actor, const char *name)
{
    const DjPartTable *table = actor.stage->table;
    const DjWiredInput *input =
        table && table->inputs.count > 0 ? dj_actor_find_input(actor, name) : NULL;

    return input ? (const double *)((const char *)actor.stage->memory + input->value) : NULL;
}
