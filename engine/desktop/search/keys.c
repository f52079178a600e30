#include "search/keys.h"

DjKeys dj_build_keys(DjLevel *build)
{
    DjGame game = {.build.level = build};
    DjKeys keys = {0};

    dj_game_survey_level(&game);
    for (; keys.count < MIN(game.keys.count, DJ_MOST_KEYS); keys.count++) {
        const DjAction *action = &game.keys.items[keys.count].action;
        const char *name = action->key && *action->key ? action->key : action->name;

        keys.items[keys.count] = (DjPlanKey){g_intern_string(action->name), g_intern_string(name),
                                             g_intern_string(action->label ?: name)};
    }
    free(game.keys.items);
    return keys;
}

static bool is_held(const DjPlan *plan, const DjPlanKey *key, int frame)
{
    for (const DjPress *press = plan->presses; press < plan->presses + plan->n_presses; press++)
        if (press->key.name == key->name && press->frame <= frame &&
            frame < press->frame + press->n_frames)
            return true;
    return false;
}

/* Presses of one key that overlap are one, since a key that is down cannot be pressed. */
static void add_change(DjInputLog *input, const DjPlan *plan, const DjPlanKey *key, int frame)
{
    bool is_down = is_held(plan, key, frame);

    DJ_ARRAY_EACH(known, *input)
        if (known->frame == frame && known->action == key->action)
            return;
    if (is_down != is_held(plan, key, frame - 1))
        DJ_ARRAY_PUSH(*input) = (DjInput){frame, key->action, .value = is_down};
}

static int compare_frames(const void *a, const void *b, void *unused)
{
    return ((const DjInput *)a)->frame - ((const DjInput *)b)->frame;
}

DjInputLog dj_plan_input(const DjWorkshop *shop, const DjPlan *plan, const DjKeys *keys)
{
    DjInputLog input = dj_input_log_copy(&shop->script);

    for (const DjPlanKey *key = keys->items; key < keys->items + keys->count; key++)
        for (int i = 0; i < plan->n_presses; i++) {
            add_change(&input, plan, key, plan->presses[i].frame);
            add_change(&input, plan, key, plan->presses[i].frame + plan->presses[i].n_frames);
        }
    DJ_ARRAY_SORT(input, compare_frames, NULL);
    return input;
}
