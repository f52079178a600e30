#include "game/copies.h"

#include "game/transform.h"
#include "parts/bodies.h"
#include "parts/part-struct.h"
#include "parts/patterns.h"
#include "parts/prefab-link.h"

/* The editor never gives a group such a name, so a copy is not taken for a part of a pattern. */
#define NUMBER_MARK " #"

char *dj_copy_source(const DjPart *part)
{
    const char *group = dj_part_text(part, "group"), *number = strrchr(group, ' ');

    return number && strncmp(number, NUMBER_MARK, strlen(NUMBER_MARK)) == 0
               ? dj_text_copy_some(group, number - group)
               : NULL;
}

DjInts dj_build_group_of(const DjLevel *build, int first_slot, int slot)
{
    const char *group = dj_part_text(dj_level_get(build, slot), "group");
    DjInts slots = {0};

    for (int each = first_slot - 1; (each = dj_level_next(build, each)) >= 0;)
        if (each == slot ||
            (*group && dj_text_equal(group, dj_part_text(dj_level_get(build, each), "group"))))
            DJ_ARRAY_PUSH(slots) = each;
    return slots;
}

/* The middle of the parts' particles or, if there are none, of their other positions. */
static DjVec middle_of(const DjLevel *level, const DjInts *slots)
{
    DjBox boxes[] = {dj_box_empty(), dj_box_empty()};

    DJ_ARRAY_EACH(slot, *slots) {
        DJ_AUTOFREE DjPositions positions = dj_part_positions(dj_level_get(level, *slot));
        DjBox *box = &boxes[!dj_part_is_particle(dj_level_get(level, *slot))];

        DJ_ARRAY_EACH(position, positions)
            *box = dj_box_include(*box, position->at);
    }

    DjBox box = boxes[dj_box_is_empty(boxes[0])];
    return dj_box_is_empty(box) ? dj_vec(0, 0) : dj_box_centre(box);
}

/* As that, but the centre of a lone disc, which is where a wheel is meant to go. */
static DjVec origin_of(const DjLevel *level, const DjInts *slots)
{
    const DjPart *plate = NULL;
    int n_plates = 0;

    DJ_ARRAY_EACH(slot, *slots)
        if (dj_part_is_plate(dj_level_get(level, *slot))) {
            plate = dj_level_get(level, *slot);
            n_plates++;
        }
    if (n_plates == 1 && (dj_part_type(plate)->flags & DJ_IS_DISC))
        return dj_part_vector(dj_level_get(level, dj_level_find(level, dj_part_on(plate, 0))),
                              "at");
    return middle_of(level, slots);
}

static void keep_carried(DjPart *plate, const DjPart *old)
{
    const char *name = dj_part_is_plate(plate) ? dj_carries_property(plate) : NULL;

    if (!name)
        return;

    DjValue own = dj_part_get(plate, name), had = dj_part_get(old, name);
    DJ_AUTOFREE const char **ids = DJ_NEW(const char *, had.count);
    for (int i = 0; i < had.count; i++)
        ids[i] = (i < own.count ? own : had).refs[i];
    if (had.count > own.count)
        dj_part_set(plate, name, (DjValue){.refs = ids, .count = had.count});
}

/* Each member keeps its id, and takes all else from the pattern's part, moved by `shift`. The
 * designer's comments are about the pattern, and stay there. */
static void fill(DjLevel *build, const DjInts *pattern, const DjInts *members, DjVec shift,
                 const char *group)
{
    DJ_AUTO(DjLevel) moved = dj_level_copy(build);
    DJ_AUTOFREE DjTable ids = {0};

    dj_edit_move_only(moved, pattern->items, pattern->count, shift);
    for (int i = 0; i < members->count; i++)
        dj_table_claim(&ids, dj_part_id(dj_level_get(moved, pattern->items[i])))->pointer =
            dj_part_id(dj_level_get(moved, members->items[i]));
    for (int i = 0; i < members->count; i++) {
        const DjPart *old = dj_level_get(moved, members->items[i]);
        DjPart *part =
            dj_part_relink(dj_level_get(moved, pattern->items[i]), dj_rename_by_table, &ids);

        dj_part_set_id(part, dj_part_id(old));
        dj_part_set_text(part, "group", group ?: dj_part_text(old, "group"));
        dj_part_unset(part, "layer");
        dj_part_unset(part, DJ_PREFAB_PART);
        dj_text_replace(&part->comments, NULL);
        dj_text_replace(&part->closing_comments, NULL);
        keep_carried(part, old);
        dj_level_put(build, members->items[i], part);
    }
}

static char *fresh_group(const DjLevel *build, const char *name)
{
    DJ_AUTOFREE DjTable taken = {0};
    char *group = NULL;

    dj_level_foreach(build, slot)
        dj_table_claim(&taken, dj_part_text(dj_level_get(build, slot), "group"));
    for (int number = 1; !group || dj_table_find(&taken, group); number++)
        dj_text_replace(&group, dj_text_printf("%s" NUMBER_MARK "%d", name, number));
    return group;
}

void dj_copy_place(DjLevel *build, const DjPart *allow, DjVec at)
{
    DJ_AUTOFREE DjInts pattern = dj_pattern_slots(build, allow);
    DJ_AUTOFREE DjInts members = {0};
    DJ_AUTOFREE char *group = fresh_group(build, dj_part_text(allow, "name"));

    DJ_ARRAY_EACH(slot, pattern)
        DJ_ARRAY_PUSH(members) = dj_level_add(build, dj_part_ref(dj_level_get(build, *slot)));
    fill(build, &pattern, &members, dj_vec_sub(at, origin_of(build, &pattern)), group);
}

bool dj_copy_remake(DjLevel *build, const DjInts *pattern, const DjInts *members)
{
    if (members->count != pattern->count)
        return false;
    for (int i = 0; i < pattern->count; i++)
        if (dj_part_type(dj_level_get(build, pattern->items[i])) !=
            dj_part_type(dj_level_get(build, members->items[i])))
            return false;
    fill(build, pattern, members, dj_vec_sub(middle_of(build, members), middle_of(build, pattern)),
         NULL);
    return true;
}

static void mark_pattern(const DjLevel *level, const DjPart *owner, bool *marks, bool mark)
{
    DJ_AUTOFREE DjInts slots =
        dj_pattern_property(owner) ? dj_pattern_slots(level, owner) : (DjInts){0};

    DJ_ARRAY_EACH(slot, slots)
        marks[*slot] = mark;
}

bool *dj_rules_find_unplaced(const DjLevel *level)
{
    const DjPart *rules = dj_level_get(level, DJ_SLOT_RULES);
    bool *is_unplaced = DJ_NEW(bool, dj_level_n_slots(level));

    for (int i = 0; i < dj_part_n_children(rules); i++)
        mark_pattern(level, dj_part_child(rules, i), is_unplaced, true);
    dj_level_foreach(level, slot)
        if (!is_unplaced[slot])
            mark_pattern(level, dj_level_get(level, slot), is_unplaced, false);
    return is_unplaced;
}
