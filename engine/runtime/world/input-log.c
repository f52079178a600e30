#include "world/input-log.h"

static bool is(const DjInput *input, const char *action)
{
    return dj_text_equal(input->action, action);
}

const char *dj_action_name(const DjRegistry *registry, const char *action)
{
    static const char *const own[] = {DJ_INPUT_MOVE,      DJ_INPUT_PRESS, DJ_INPUT_RELEASE,
                                      DJ_INPUT_SECONDARY, DJ_INPUT_GRAB,  DJ_INPUT_DRAG,
                                      DJ_INPUT_DROP};

    for (int i = 0; i < DJ_COUNT(own); i++)
        if (dj_text_equal(own[i], action))
            return own[i];
    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++)
        for (int i = 0; i < (*type)->n_actions; i++)
            if (dj_text_equal((*type)->actions[i].name, action))
                return (*type)->actions[i].name;
    return "";
}

DjInputLog dj_input_log_copy(const DjInputLog *log)
{
    DjInputLog copy = {0};

    DJ_ARRAY_RESERVE(copy, log->count);
    DJ_ARRAY_EACH(input, *log)
        DJ_ARRAY_PUSH(copy) = *input;
    return copy;
}

bool dj_input_is_hand(const DjInput *input)
{
    return is(input, DJ_INPUT_GRAB) || is(input, DJ_INPUT_DRAG) || is(input, DJ_INPUT_DROP);
}

bool dj_input_log_is_fair(const DjInputLog *log)
{
    DJ_ARRAY_EACH(input, *log)
        if (dj_input_is_hand(input) || (input->value != 0 && input->value != 1))
            return false;
    return true;
}

bool dj_input_is_pointer(const DjInput *input)
{
    return is(input, DJ_INPUT_PRESS) || is(input, DJ_INPUT_MOVE) || is(input, DJ_INPUT_RELEASE) ||
           is(input, DJ_INPUT_SECONDARY);
}

/* The action that ends the hold which this input begins or ends; NULL if it does neither. */
static const char *ending_action(const DjInput *input, bool *begins)
{
    *begins = is(input, DJ_INPUT_GRAB) || is(input, DJ_INPUT_PRESS);
    if (dj_input_is_hand(input))
        return is(input, DJ_INPUT_DRAG) ? NULL : DJ_INPUT_DROP;
    if (dj_input_is_pointer(input))
        return *begins || is(input, DJ_INPUT_RELEASE) ? DJ_INPUT_RELEASE : NULL;
    *begins = input->value != 0;
    return input->action;
}

typedef DJ_ARRAY(const char *) Actions;

static void remove_action(Actions *actions, const char *action)
{
    int kept = 0;

    DJ_ARRAY_EACH(each, *actions)
        if (!dj_text_equal(*each, action))
            actions->items[kept++] = *each;
    actions->count = kept;
}

void dj_input_log_cut(DjInputLog *log, int frame)
{
    DJ_AUTOFREE Actions endings = {0};
    DjVec pointer = {0, 0};
    int kept = 0;

    for (; kept < log->count && log->items[kept].frame <= frame; kept++) {
        const DjInput *input = &log->items[kept];
        bool begins;
        const char *ending = ending_action(input, &begins);

        if (dj_input_is_hand(input) || dj_input_is_pointer(input))
            pointer = input->at;
        remove_action(&endings, ending);
        if (begins)
            DJ_ARRAY_PUSH(endings) = ending;
    }
    log->count = kept;
    DJ_ARRAY_EACH(ending, endings)
        DJ_ARRAY_PUSH(*log) = (DjInput){frame, *ending, pointer, 0};
}

void dj_input_log_add(DjInputLog *log, const DjInput *input)
{
    if (log->count > 0 && log->items[log->count - 1].frame > input->frame)
        dj_input_log_cut(log, input->frame);
    DJ_ARRAY_PUSH(*log) = *input;
}
