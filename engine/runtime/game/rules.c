/* What a level's <rules> say. */
#include "game/judge.h"
#include "parts/patterns.h"

static const DjPart *rules_of(const DjLevel *level)
{
    return dj_level_get(level, DJ_SLOT_RULES);
}

static bool has_flag(const DjPart *part, DjPartFlags flag)
{
    return dj_part_type(part) && (dj_part_type(part)->flags & flag);
}

bool dj_level_needs_no_moves(const DjLevel *level)
{
    bool takes_pointer = false;

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);

        if (!has_flag(part, DJ_TAKES_POINTER))
            continue;
        if (!has_flag(part, DJ_NEEDS_NO_MOVES))
            return false;
        takes_pointer = true;
    }
    return takes_pointer;
}

const DjPart *dj_rules_allowance(const DjLevel *level, const char *tool)
{
    return dj_part_child(rules_of(level), dj_part_find_child(rules_of(level), "allow", tool));
}

const DjPart *dj_rules_range(const DjLevel *level, const char *type, const char *property)
{
    DJ_AUTOFREE char *name = dj_text_printf("%s.%s", type, property);

    return dj_part_child(rules_of(level), dj_part_find_child(rules_of(level), "range", name));
}

bool dj_rules_is_anchor(const DjLevel *level, const char *id)
{
    DjValue anchors = dj_part_get(rules_of(level), "anchors-ref");

    for (int i = 0; i < anchors.count; i++)
        if (dj_text_equal(anchors.refs[i], id))
            return true;
    return false;
}

/* Between the part's first two DJ_POSITION vectors; empty if it has none. */
static DjBox area_of(const DjPart *part)
{
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);
    DjBox area = dj_box_empty();
    int n_corners = 0;

    for (int i = 0; i < count && n_corners < 2; i++)
        if (properties[i].kind == DJ_VECTOR && (properties[i].flags & DJ_POSITION)) {
            area = dj_box_include(area, dj_part_vector(part, properties[i].name));
            n_corners++;
        }
    return n_corners == 2 ? area : dj_box_empty();
}

DjZones dj_rules_zones(const DjLevel *level)
{
    const double rounding = 1e-9;
    DjZones zones = {0};

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (has_flag(part, DJ_IS_BUILD_ZONE) && !dj_level_is_pattern(level, slot))
            DJ_ARRAY_PUSH(zones) = dj_box_grow(area_of(part), rounding);
    }
    return zones;
}

bool dj_zones_contain(const DjZones *zones, DjVec at)
{
    for (int i = 0; i < zones->count; i++)
        if (dj_box_contains(zones->items[i], at))
            return true;
    return zones->count == 0;
}

bool dj_rules_may_build_at(const DjLevel *level, DjVec at)
{
    DJ_AUTOFREE DjZones zones = dj_rules_zones(level);

    return dj_zones_contain(&zones, at);
}

static bool is_attached_by_tool(const DjPartType *type)
{
    for (int i = 0; type && i < type->n_tools; i++)
        if (type->tools[i].gesture != DJ_GESTURE_ATTACH)
            return false;
    return type && type->n_tools > 0;
}

bool dj_actor_lacks_line(DjActor actor)
{
    if (!is_attached_by_tool(dj_actor_type(actor)) || dj_actor_n_particles(actor) != 3)
        return false;

    DjActor start = dj_actor_particle(actor, 1), end = dj_actor_particle(actor, 2);
    if (!dj_actor_exists(start))
        return false;
    for (DjActor line = dj_actor_first_on(start); dj_actor_exists(line);
         line = dj_actor_next_on(line, start))
        if (dj_actor_n_particles(line) == 2 && (dj_actor_particle(line, 0).slot == end.slot ||
                                                dj_actor_particle(line, 1).slot == end.slot))
            return false;
    return true;
}
