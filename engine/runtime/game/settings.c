/* What the rules let a player change in the selected part. */
#include "base/i18n.h"
#include "game/game-struct.h"
#include "game/transform.h"
#include "parts/values.h"

/* A range with an open end is offered this many times its default, or this many units, wide. */
#define OPEN_SPAN 20

static int count_choices(const DjProperty *property)
{
    int count = 0;

    while (property->choices[count].name)
        count++;
    return count;
}

static void bound_number(DjSetting *setting, const DjProperty *property, const DjPart *range)
{
    bool is_bounded = property->min != 0 || property->max != 0;
    bool is_number = dj_kind_is_number(property->kind);
    double usual = is_number && isfinite(property->fallback.number) ? property->fallback.number : 0;
    double span = OPEN_SPAN * dj_max(fabs(usual), 1);
    double min = is_number ? dj_part_number(range, "min") : -INFINITY;
    double max = is_number ? dj_part_number(range, "max") : INFINITY;

    if (is_bounded) {
        min = dj_max(min, property->min);
        max = dj_min(max, property->max);
    }
    if (isinf(min))
        min = dj_min(max, 0) - span;
    if (isinf(max))
        max = dj_max(min, 0) + span;

    /* The power of ten that gives from 30 to 300 steps. */
    for (setting->step = 1e-6; setting->step * 300 < max - min;)
        setting->step = dj_number_tidy(setting->step * 10);
    if (property->kind == DJ_INTEGER) {
        setting->step = dj_max(setting->step, 1);
        min = ceil(min);
        max = floor(max);
    }
    if ((property->flags & DJ_ABOVE_MIN) && min <= property->min)
        min = property->min + setting->step;
    setting->min = min;
    setting->max = max;
}

/* Gives the value's text, for free(). */
static char *describe(DjGameSetting *setting, const DjLevel *level, int slot, const DjPart *range)
{
    const DjRegistry *registry = dj_level_registry(level);
    const DjPart *part = dj_level_get(level, slot);
    const DjProperty *property = setting->property;
    DjSetting *shown = &setting->shown;

    *shown = (DjSetting){.unit = property->unit ?: "", .kind = property->kind, .max = 1, .step = 1};
    if (property->kind == DJ_FLAG) {
        shown->value = dj_part_flag(part, property->name);
        return dj_text_copy(shown->value ? _("On") : _("Off"));
    }
    if (property->kind == DJ_CHOICE) {
        const DjChoice *choice = property->choices;
        while (choice[1].name && !dj_text_equal(choice->name, dj_part_text(part, property->name)))
            choice++;
        shown->value = (double)(choice - property->choices);
        shown->max = count_choices(property) - 1;
        return dj_text_copy(choice->label ? dj_registry_translate(registry, choice->label)
                                          : choice->name);
    }

    double value;
    if (property->kind == DJ_VECTOR) {
        DjVec vector = dj_part_vector(part, property->name);
        value = setting->axis ? vector.y : vector.x;
        shown->kind = DJ_NUMBER;
    } else {
        value = dj_level_number(level, slot, property->name);
    }
    bound_number(shown, property, range);
    shown->value = dj_min(dj_max(value, shown->min), shown->max);
    if (isinf(value) && property->absent)
        return dj_text_copy(dj_registry_translate(registry, property->absent));
    return dj_text_printf("%.4g%s%s", value,
                          *shown->unit && strncmp(shown->unit, "°", strlen("°")) != 0 ? " " : "",
                          shown->unit);
}

static void add_setting(DjGame *game, const DjProperty *property, int axis, const DjPart *range)
{
    const DjLevel *level = game->build.level;
    const char *label = property->label
                            ? dj_registry_translate(dj_level_registry(level), property->label)
                            : property->name;
    DjGameSetting setting = {property, axis};

    setting.text = describe(&setting, level, game->build.selected, range);
    setting.label = property->kind == DJ_VECTOR ? dj_text_printf("%s %s", label, axis ? "y" : "x")
                                                : dj_text_copy(label);
    setting.shown.label = setting.label;
    setting.shown.text = setting.text;
    DJ_ARRAY_PUSH(game->settings) = setting;
}

static int count_axes(const DjProperty *property)
{
    if (property->flags & (DJ_HIDDEN | DJ_POSITION))
        return 0;
    if (property->kind == DJ_VECTOR)
        return 2;
    return dj_kind_is_number(property->kind) || property->kind == DJ_FLAG ||
           property->kind == DJ_CHOICE;
}

void dj_game_list_settings(DjGame *game)
{
    const DjLevel *level = game->build.level;
    const DjPart *part =
        game->build.selected >= 0 ? dj_level_get(level, game->build.selected) : NULL;
    const DjPartType *type = part ? dj_part_type(part) : NULL;
    DjStage stage = dj_stage_for_level(level);
    DjActor actor = {&stage, game->build.selected};

    DJ_ARRAY_EACH(setting, game->settings) {
        free(setting->label);
        free(setting->text);
    }
    game->settings.count = 0;
    for (int i = 0; type && i < type->n_properties; i++) {
        const DjProperty *property = &type->properties[i];
        const DjPart *range = dj_range_of(actor, property);

        if (property->needs && !dj_actor_flag(actor, property->needs))
            continue;
        for (int axis = 0; range && axis < count_axes(property); axis++)
            add_setting(game, property, axis, range);
    }
}

void dj_game_select(DjGame *game, int slot)
{
    if (slot == game->build.selected)
        return;
    game->build.selected = slot;
    game->build.last_setting = -1;
    dj_game_list_settings(game);
    game->revision++;
}

int dj_game_n_settings(const DjGame *game)
{
    return game->phase == DJ_PHASE_BUILDING ? game->settings.count : 0;
}

DjSetting dj_game_setting(const DjGame *game, int index)
{
    DJ_REQUIRE(index >= 0 && index < game->settings.count, (DjSetting){"", "", .text = ""});
    return game->settings.items[index].shown;
}

void dj_setting_apply(DjPart *part, const DjGameSetting *setting, double value)
{
    const DjProperty *property = setting->property;
    const DjSetting *shown = &setting->shown;
    double stepped = dj_number_tidy(round(value / shown->step) * shown->step);

    value = dj_min(dj_max(stepped, shown->min), shown->max);
    if (property->kind == DJ_FLAG) {
        dj_part_set_flag(part, property->name, value != 0);
    } else if (property->kind == DJ_CHOICE) {
        dj_part_set_text(part, property->name, property->choices[(int)value].name);
    } else if (property->kind == DJ_VECTOR) {
        DjVec vector = dj_part_vector(part, property->name);
        *(setting->axis ? &vector.y : &vector.x) = value;
        dj_part_set_vector(part, property->name, vector);
    } else {
        dj_part_set_number(part, property->name, value);
    }
}

void dj_game_change_setting(DjGame *game, int index, double value)
{
    DjBuild *build = &game->build;

    if (index < 0 || index >= dj_game_n_settings(game) || isnan(value))
        return;

    DjLevel *changed = dj_level_copy(build->level);
    DjPart *part = dj_part_copy(dj_level_get(changed, build->selected));
    bool continues = build->last_setting == index;

    dj_setting_apply(part, &game->settings.items[index], value);
    dj_level_put(changed, build->selected, part);
    dj_game_drop_gesture(game);
    dj_game_propose(game, changed);
    if (!dj_game_commit(game, build->selected)) {
        /* The host's control must go back to the value that stands. */
        game->revision++;
        return;
    }
    if (continues)
        dj_part_unref(build->past.items[--build->past.count].solution);
    build->last_setting = index;
}
