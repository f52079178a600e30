/* What a level's <rules> say. */
#include "play/rules.h"

#include "play/check-private.h"
#include "registry/modules.h"

#define USUAL_TIME_LIMIT 60

static const DjPart *rules_of(const DjLevel *level)
{
    return dj_level_get(level, DJ_SLOT_RULES);
}

static bool has_flag(const DjPart *part, DjPartFlags flag)
{
    return dj_part_type(part) && (dj_part_type(part)->flags & flag);
}

bool dj_level_has_goal(const DjLevel *level)
{
    dj_level_foreach(level, slot)
        if (has_flag(dj_level_get(level, slot), DJ_IS_GOAL))
            return true;
    return false;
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

int dj_rules_last_frame(const DjLevel *level)
{
    double limit = dj_part_number(rules_of(level), "time-limit");

    return MAX(1, (int)lround((isinf(limit) ? USUAL_TIME_LIMIT : limit) * DJ_FRAME_RATE));
}

const DjPart *dj_rules_allowance(const DjLevel *level, const char *tool)
{
    return dj_part_child(rules_of(level), dj_part_find_child(rules_of(level), "allow", tool));
}

const DjPart *dj_rules_range(const DjLevel *level, const char *type, const char *property)
{
    g_autofree char *name = g_strconcat(type, ".", property, NULL);

    return dj_part_child(rules_of(level), dj_part_find_child(rules_of(level), "range", name));
}

bool dj_rules_is_anchor(const DjLevel *level, const char *id)
{
    DjValue anchors = dj_part_get(rules_of(level), "anchors-ref");

    return anchors.count > 0 && g_strv_contains(anchors.refs, id);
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

bool dj_rules_may_build_at(const DjLevel *level, DjVec at)
{
    const double rounding = 1e-9;
    bool has_zones = false;

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (!has_flag(part, DJ_IS_BUILD_ZONE))
            continue;
        if (dj_box_contains(dj_box_grow(area_of(part), rounding), at))
            return true;
        has_zones = true;
    }
    return !has_zones;
}

static bool names_property(const DjRegistry *registry, const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *type = dot ? g_strndup(name, dot - name) : NULL;
    g_autoptr(DjPart) part = type ? dj_part_new(registry, type) : NULL;

    return part && dj_part_find_property(part, dot + 1);
}

void dj_check_rules(DjStage *stage)
{
    const DjRegistry *registry = dj_level_registry(stage->level);
    DjActor rules = {stage, DJ_SLOT_RULES};

    for (int i = 0; i < dj_part_n_children(rules_of(stage->level)); i++) {
        const DjPart *rule = dj_part_child(rules_of(stage->level), i);
        bool is_range = g_str_equal(dj_part_type_name(rule), "range");
        if (!is_range && !g_str_equal(dj_part_type_name(rule), "allow"))
            continue;
        const char *name = dj_part_text(rule, "name");
        if (!is_range && !dj_registry_find_tool(registry, name, NULL) &&
            !dj_registry_find_stamp(registry, name))
            dj_actor_warn(rules, N_("“%s” is allowed, but there is no such tool"), name);
        else if (is_range && !names_property(registry, name))
            dj_actor_warn(rules, N_("“%s” has a range, but there is no such property"), name);
        else if (is_range && dj_part_number(rule, "min") > dj_part_number(rule, "max"))
            dj_actor_warn(rules, N_("the range of “%s” ends before it starts"), name);
    }
}
