/* Taking parts out of one level and putting them into another. */
#include "parts/level-struct.h"
#include "parts/materials.h"

typedef DJ_ARRAY(DjPart *) Records;

/* Brings the <layer>, <group> or <material> records that parts name from one level to another. */
typedef struct {
    const char *element;
    DjTable offered, held; /* Records by name. */
    Records *carried;
} Carrier;

static DjTable index_records(const DjLevel *level, const char *element)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    DjTable records = {0};

    /* Backwards, so that the first of a name stands. */
    for (int i = root->n_children - 1; i >= 0; i--)
        if (dj_text_equal(root->children[i]->type_name, element))
            dj_table_claim(&records, dj_part_text(root->children[i], "name"))->pointer =
                root->children[i];
    return records;
}

static Carrier carrier_new(const DjLevel *to, const DjLevel *from, const char *element,
                           Records *carried)
{
    return (Carrier){element, index_records(from, element), index_records(to, element), carried};
}

static void carrier_clear(Carrier *carrier)
{
    free(carrier->offered.cells);
    free(carrier->held.cells);
}

#define AUTO_CARRIER __attribute__((cleanup(carrier_clear))) Carrier

/* Copies the record that `part` names, unless there is already one by the name that `copy` has. */
static void carry(Carrier *carrier, const DjPart *part, const DjPart *copy)
{
    const DjPart *record =
        dj_table_pointer(&carrier->offered, dj_part_text(part, carrier->element));
    const char *name = dj_part_text(copy, carrier->element);

    if (!record || dj_table_find(&carrier->held, name))
        return;

    DjPart *renamed = dj_part_copy(record);
    dj_part_set_text(renamed, "name", name);
    DJ_ARRAY_PUSH(*carrier->carried) = renamed;
    dj_table_claim(&carrier->held, dj_part_text(renamed, "name"));
}

/* Takes the records. */
static void add_records(DjLevel *level, const Records *records)
{
    if (records->count == 0)
        return;

    DjPart *root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));
    DJ_ARRAY_EACH(record, *records)
        dj_part_put_child(root, -1, *record);
    dj_level_put(level, DJ_SLOT_LEVEL, root);
}

static const char *look_up(const char *id, void *table)
{
    return dj_table_pointer(table, id);
}

void dj_level_copy_parts(DjLevel *empty, const DjLevel *level, const int *slots, int count)
{
    DJ_AUTOFREE DjTable ids = {0};
    DJ_AUTOFREE Records records = {0};
    AUTO_CARRIER layer_carrier = carrier_new(empty, level, "layer", &records);
    AUTO_CARRIER group_carrier = carrier_new(empty, level, "group", &records);
    AUTO_CARRIER material_carrier = carrier_new(empty, level, DJ_MATERIAL, &records);

    for (int i = 0; i < count; i++) {
        const DjPart *part = dj_level_get(level, slots[i]);
        if (!part || !part->id)
            continue;
        dj_table_claim(&ids, part->id)->pointer = part->id;
        for (int k = 0; k < part->n_on; k++)
            dj_table_claim(&ids, part->on[k])->pointer = part->on[k];
    }
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_table_find(&ids, part->id)) {
            dj_level_add(empty, dj_part_relink(part, look_up, &ids));
            carry(&layer_carrier, part, part);
            carry(&group_carrier, part, part);
            if (dj_part_material_name(part))
                carry(&material_carrier, part, part);
        }
    }
    add_records(empty, &records);
}

typedef struct {
    DjTable taken, renamed;
    DjTable numbers;        /* For each stem, the last number that was tried. */
    DJ_ARRAY(char *) owned; /* The keys that no part holds. */
} Groups;

static void groups_clear(Groups *groups)
{
    DJ_ARRAY_EACH(text, groups->owned)
        free(*text);
    free(groups->owned.items);
    free(groups->taken.cells);
    free(groups->renamed.cells);
    free(groups->numbers.cells);
}

/* "doll" and "doll 2" both give "doll 3", if those two are taken. */
static const char *fresh_group(Groups *groups, const char *name)
{
    const char *known = name[0] ? dj_table_pointer(&groups->renamed, name) : name;

    if (known)
        return known;

    const char *space = strrchr(name, ' ');
    bool numbered = space && space[1] && !space[1 + strspn(space + 1, "0123456789")];
    char *stem = dj_text_copy_some(name, numbered ? (size_t)(space - name) : strlen(name));
    DjTableCell *tried = dj_table_claim(&groups->numbers, stem);
    char *fresh = dj_text_copy(name);

    tried->number = DJ_MAX(tried->number, 1);
    while (dj_table_find(&groups->taken, fresh)) {
        free(fresh);
        fresh = dj_text_printf("%s %d", stem, ++tried->number);
    }
    DJ_ARRAY_PUSH(groups->owned) = stem;
    DJ_ARRAY_PUSH(groups->owned) = fresh;
    dj_table_claim(&groups->taken, fresh);
    dj_table_claim(&groups->renamed, name)->pointer = fresh;
    return fresh;
}

static void take_group_names(Groups *groups, const DjLevel *level)
{
    dj_level_foreach(level, slot)
        dj_table_claim(&groups->taken, dj_part_text(dj_level_get(level, slot), "group"));
}

/* A part of the solution joins the level in play, so no other may have its id. */
static DjLevel *with_solution_ids(const DjLevel *level)
{
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    DjLevel *copy = dj_level_copy(level);

    for (int i = 0; i < solution->n_children; i++)
        if (solution->children[i]->id && dj_level_find(copy, solution->children[i]->id) < 0)
            dj_level_add(copy, dj_part_ref(solution->children[i]));
    return copy;
}

/* Records are carried with their parts. A layer or a material is offered again, so that a clash
 * shows. */
static DjPart *relink_root(const DjLevel *source, DjTable *ids, const Groups *groups)
{
    DjPart *root = dj_part_relink(dj_level_get(source, DJ_SLOT_LEVEL), look_up, ids);

    for (int i = root->n_children - 1; i >= 0; i--)
        if (dj_text_equal(root->children[i]->type_name, "group") &&
            dj_table_find(&groups->renamed, dj_part_text(root->children[i], "name")))
            dj_part_put_child(root, i, NULL);
    return root;
}

int dj_level_append(DjLevel *level, const DjLevel *source, DjPart **root)
{
    DJ_AUTO(DjLevel) named = with_solution_ids(level);
    DJ_AUTOFREE DjTable ids = {0};
    DJ_AUTOFREE Records records = {0};
    Groups groups = {0};
    AUTO_CARRIER layer_carrier = carrier_new(level, source, "layer", &records);
    AUTO_CARRIER group_carrier = carrier_new(level, source, "group", &records);
    AUTO_CARRIER material_carrier = carrier_new(level, source, DJ_MATERIAL, &records);
    int first = level->n_slots;

    /* Ids are settled on a copy first, so that the level never holds a part with stale links. */
    dj_level_foreach(source, slot) {
        const DjPart *part = dj_level_get(source, slot);
        int added = dj_level_add(named, dj_part_ref(part));
        dj_table_claim(&ids, part->id)->pointer = dj_level_get(named, added)->id;
        if (groups.taken.count == 0 && dj_part_is_set(part, "group"))
            take_group_names(&groups, level);
    }
    dj_level_foreach(source, slot) {
        const DjPart *part = dj_level_get(source, slot);
        DjPart *copy = dj_part_relink(part, look_up, &ids);
        copy->line = 0;
        dj_part_set_id(copy, look_up(part->id, &ids));
        dj_part_set_text(copy, "group", fresh_group(&groups, dj_part_text(part, "group")));
        carry(&layer_carrier, part, copy);
        carry(&group_carrier, part, copy);
        if (dj_part_material_name(part))
            carry(&material_carrier, part, copy);
        dj_level_add(level, copy);
    }
    add_records(level, &records);
    if (root)
        *root = relink_root(source, &ids, &groups);
    groups_clear(&groups);
    return first;
}
