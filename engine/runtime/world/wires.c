#include "world/wires.h"

#include "world/calls.h"
#include "world/world-def.h"

/* A loop with a gain would otherwise reach infinity. */
#define GREATEST_SIGNAL 1e12

static double *double_at(const DjStage *stage, int offset)
{
    return (double *)((char *)stage->memory + offset);
}

static double tamed(double signal)
{
    return isnan(signal) ? 0 : DJ_CLAMP(signal, -GREATEST_SIGNAL, GREATEST_SIGNAL) + 0.0;
}

static bool is_drivable(const DjProperty *property)
{
    return property && (property->flags & DJ_DRIVABLE) && property->kind <= DJ_FLAG;
}

static DjActor next_end(DjActor end, bool goes_on)
{
    return goes_on ? dj_actor_next_copy(end) : dj_actor_in_slot(end, -1);
}

void dj_actor_connect(DjActor source, DjActor target, const char *input, double gain)
{
    DJ_REQUIRE(source.stage->world_def && dj_actor_exists(source) && dj_actor_exists(target));

    DjWire wire = {.releases = dj_text_equal(input, DJ_WIRE_RELEASE), .gain = tamed(gain)};
    bool from_copies = dj_actor_is_pattern(source), to_copies = dj_actor_is_pattern(target);

    if (!wire.releases && !dj_text_equal(input, DJ_WIRE_START)) {
        wire.property = dj_part_declaration(dj_actor_part(target), input);
        DJ_REQUIRE(is_drivable(wire.property));
    }
    /* Each copy of such a part makes its own. */
    if (dj_actor_is_pattern(dj_actor_in_slot(source, source.stage->world_def->building)))
        return;

    /* Within one pattern, a wire stays within each copy. */
    DjActor from = from_copies ? dj_actor_next_copy(source) : source;
    DjActor first = to_copies ? dj_actor_next_copy(target) : target;
    bool pairs =
        from_copies && to_copies && dj_actor_extras(from)->copy == dj_actor_extras(first)->copy;
    DjPartTable *table = source.stage->world->table;

    for (; from.slot >= 0; from = next_end(from, from_copies)) {
        for (DjActor to = first; to.slot >= 0 && table->wires.count <= DJ_MOST_WIRES;
             to = next_end(to, to_copies && !pairs)) {
            wire.source = from.slot;
            wire.target = to.slot;
            DJ_ARRAY_PUSH(table->wires) = wire;
        }
        first = pairs ? dj_actor_next_copy(first) : first;
    }
}

/* Edges come first, by source. The rest go by target, and then by property. */
static int compare_wires(const void *first, const void *second, void *unused)
{
    const DjWire *a = first, *b = second;

    if (!a->property || !b->property)
        return a->property ? 1 : b->property ? -1 : a->source - b->source;
    return a->target != b->target ? a->target - b->target
                                  : strcmp(a->property->name, b->property->name);
}

static void extend(DjSpan *span, int index)
{
    span->first = span->count++ ? span->first : index;
}

static void add_input(DjWorld *world, const DjWire *wire)
{
    DjPartTable *table = world->table;
    DjActor target = dj_world_actor(world, wire->target);
    const char *name = wire->property->name;
    double own = wire->property->kind == DJ_FLAG ? dj_actor_flag(target, name)
                                                 : dj_actor_number(target, name);
    DjWiredInput input = {wire->property, wire->property->as_drawn ? own : 0,
                          .value = dj_world_reserve(world, 2 * sizeof(double))};

    *double_at(&world->stage, input.value) = own;
    extend(&dj_part_table_extend(table, wire->target)->inputs, table->inputs.count);
    DJ_ARRAY_PUSH(table->inputs) = input;
}

/* The wires that drive any of the part's properties. */
static DjSpan wires_into(const DjPartTable *table, int slot)
{
    DjSpan inputs = dj_part_extras(table, slot)->inputs;

    if (inputs.count == 0)
        return inputs;

    DjSpan first = table->inputs.items[inputs.first].wires;
    DjSpan last = table->inputs.items[inputs.first + inputs.count - 1].wires;
    return (DjSpan){first.first, last.first + last.count - first.first};
}

/* A depth-first search against the wires, from each part in the level's order. A part is listed
 * once its sources are, so a wire that leads back to a part which is still waiting closes a loop.
 */
static void order_steppers(DjPartTable *table)
{
    DJ_AUTOFREE int *n_seen =
        DJ_NEW(int, table->n_slots); /* 1 more than its wires, once reached. */
    DJ_AUTOFREE DjInts in_level_order = table->steppers;
    DJ_AUTOFREE DjInts waiting = {0};

    table->steppers = (DjInts){0};
    dj_level_foreach(table->level, start) {
        if (n_seen[start])
            continue;
        n_seen[DJ_ARRAY_PUSH(waiting) = start] = 1;
        while (waiting.count > 0) {
            int slot = waiting.items[waiting.count - 1];
            DjSpan wires = wires_into(table, slot);

            if (n_seen[slot] <= wires.count) {
                int source = table->wires.items[wires.first + n_seen[slot]++ - 1].source;
                if (!n_seen[source])
                    n_seen[DJ_ARRAY_PUSH(waiting) = source] = 1;
                continue;
            }
            waiting.count--;
            if (wires.count > 0 || dj_ints_contain(&in_level_order, slot))
                DJ_ARRAY_PUSH(table->steppers) = slot;
        }
    }
}

void dj_world_lay_wires(DjWorld *world)
{
    DjPartTable *table = world->table;

    dj_level_foreach(table->level, slot)
        if (dj_part_type(table->parts[slot].part)->flags & DJ_HAS_OUTPUT)
            dj_part_table_extend(table, slot)->output = dj_world_reserve(world, sizeof(double));
    DJ_ARRAY_SORT(table->wires, compare_wires, NULL);
    for (int i = 0; i < table->wires.count; i++) {
        const DjWire *wire = &table->wires.items[i];

        if (!wire->property) {
            extend(&dj_part_table_extend(table, wire->source)->edges, i);
            continue;
        }
        if (i == 0 || compare_wires(wire - 1, wire, NULL) != 0)
            add_input(world, wire);
        extend(&table->inputs.items[table->inputs.count - 1].wires, i);
    }
    if (table->inputs.count > 0)
        order_steppers(table);
}

const DjWiredInput *dj_actor_find_input(DjActor actor, const char *name)
{
    DjSpan inputs = dj_actor_extras(actor)->inputs;

    for (int i = inputs.first; i < inputs.first + inputs.count; i++)
        if (dj_text_equal(actor.stage->table->inputs.items[i].property->name, name))
            return &actor.stage->table->inputs.items[i];
    return NULL;
}

double dj_actor_output(DjActor self)
{
    int offset = dj_actor_extras(self)->output;

    return offset && dj_actor_exists(self) ? *double_at(self.stage, offset) : 0;
}

static double carried_by(DjActor actor, int index)
{
    const DjWire *wire = &actor.stage->table->wires.items[index];

    return wire->gain * dj_actor_output(dj_actor_in_slot(actor, wire->source));
}

int dj_actor_n_wires(DjActor self, const char *name)
{
    const DjWiredInput *input = dj_actor_find_input(self, name);

    return input ? input->wires.count : 0;
}

double dj_actor_wire_value(DjActor self, const char *name, int index)
{
    const DjWiredInput *input = dj_actor_find_input(self, name);

    DJ_REQUIRE(input && index >= 0 && index < input->wires.count, 0);
    return carried_by(self, input->wires.first + index);
}

static double fitted(const DjProperty *property, double value)
{
    if (property->kind == DJ_FLAG)
        return dj_signal_is_on(value);
    if (property->min != 0 || property->max != 0)
        value = DJ_CLAMP(value, property->min, property->max);
    return tamed(property->kind == DJ_INTEGER ? round(value) : value);
}

void dj_actor_read_wires(DjActor actor)
{
    DjSpan inputs = dj_actor_extras(actor)->inputs;
    bool has_changed = false;

    for (int i = inputs.first; i < inputs.first + inputs.count; i++) {
        const DjWiredInput *input = &actor.stage->table->inputs.items[i];
        double *kept = double_at(actor.stage, input->value);
        double sum = input->base;

        for (int k = 0; k < input->wires.count; k++)
            sum += carried_by(actor, input->wires.first + k);
        sum = fitted(input->property, sum);
        has_changed |= sum != kept[0] || kept[1] == 0;
        kept[0] = sum;
        kept[1] = 1;
    }
    actor.stage->world->has_signalled |= has_changed;
    if (has_changed && dj_actor_type(actor)->drive)
        DJ_CALL(actor, "drive", dj_actor_type(actor)->drive(actor));
}

void dj_actor_set_output(DjActor self, double value)
{
    DJ_REQUIRE(dj_actor_can_act(self) && dj_actor_extras(self)->output);
    DJ_EXPECT(!isnan(value), DJ_MISTAKE_NUMBER, __func__);

    const DjPartExtras *extras = dj_actor_extras(self);
    double before = dj_actor_output(self);

    *double_at(self.stage, extras->output) = value = tamed(value);
    for (int i = 0; value != before && i < extras->edges.count; i++) {
        const DjWire *edge = &self.stage->table->wires.items[extras->edges.first + i];
        DjActor target = dj_actor_in_slot(self, edge->target);

        if (!dj_signal_is_on(edge->gain * value) || dj_signal_is_on(edge->gain * before) ||
            !dj_actor_exists(target))
            continue;
        if (edge->releases)
            dj_actor_release(target);
        else
            dj_actor_start(target);
    }
}
