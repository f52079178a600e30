#include "world/part-table.h"

#include "parts/patterns.h"

static void enter_part(DjPartTable *table, int slot)
{
    DjLivePart *live = &table->parts[slot];
    const DjPartType *type = dj_part_type(live->part);

    live->first_end = table->ends.count;
    for (int i = 0; i < dj_part_n_on(live->part); i++) {
        int end = dj_level_find(table->level, dj_part_on(live->part, i));
        DJ_ARRAY_PUSH(table->ends) = end;
        if (type && (type->flags & DJ_HIDES_PARTICLES))
            table->parts[end].is_hidden = true;
    }
    if (dj_part_is_particle(live->part)) {
        live->particle = table->particles.count;
        live->is_replaced = dj_level_body_member(table->level, slot).body;
        DJ_ARRAY_PUSH(table->particles) = slot;
    }
    if (dj_level_is_pattern(table->level, slot))
        return;
    if (type && type->step && !(type->flags & DJ_STEPS_IF_WIRED))
        DJ_ARRAY_PUSH(table->steppers) = slot;
    if (type && type->react)
        DJ_ARRAY_PUSH(table->reactors) = slot;
    if (type && type->follow)
        DJ_ARRAY_PUSH(table->followers) = slot;
    if (type && type->input)
        DJ_ARRAY_PUSH(table->listeners) = slot;
    if (type && (type->flags & DJ_IS_GOAL))
        DJ_ARRAY_PUSH(table->goals) = slot;
}

DjPartTable *dj_part_table_new(const DjLevel *level)
{
    DjPartTable *table = DJ_NEW(DjPartTable, 1);

    table->references = 1;
    table->level = dj_level_copy(level);
    table->n_slots = dj_level_n_slots(level);
    table->parts = DJ_NEW(DjLivePart, table->n_slots);
    for (int slot = 0; slot < table->n_slots; slot++)
        table->parts[slot] = (DjLivePart){dj_level_get(level, slot), .particle = -1, .plate = -1};
    DJ_ARRAY_PUSH(table->extras) = (DjPartExtras)DJ_NO_EXTRAS;
    dj_level_foreach(level, slot)
        enter_part(table, slot);
    return table;
}

DjPartExtras *dj_part_table_extend(DjPartTable *table, int slot)
{
    if (table->parts[slot].extras == 0) {
        table->parts[slot].extras = table->extras.count;
        DJ_ARRAY_PUSH(table->extras) = (DjPartExtras)DJ_NO_EXTRAS;
    }
    return &table->extras.items[table->parts[slot].extras];
}

const DjPartTable *dj_part_table_ref(const DjPartTable *table)
{
    dj_ref_count_add(&table->references, 1);
    return table;
}

void dj_part_table_unref(const DjPartTable *shared)
{
    DjPartTable *table = (DjPartTable *)shared;

    if (!dj_ref_count_drop(&table->references))
        return;

    const DjInts lists[] = {table->ends,      table->particles, table->constraints,
                            table->colliders, table->steppers,  table->followers,
                            table->listeners, table->goals,     table->reactors};
    for (int i = 0; i < DJ_COUNT(lists); i++)
        free(lists[i].items);
    free(table->extras.items);
    free(table->shapes.items);
    free(table->copies.items);
    free(table->wires.items);
    free(table->inputs.items);
    free(table->parts);
    dj_level_free(table->level);
    free(table);
}
