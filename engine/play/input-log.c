#include "play/input-log.h"

static bool is(const DjInput *input, const char *action)
{
    return g_str_equal(input->action, action);
}

bool dj_input_is_hand(const DjInput *input)
{
    return is(input, DJ_INPUT_GRAB) || is(input, DJ_INPUT_DRAG) || is(input, DJ_INPUT_DROP);
}

bool dj_input_log_is_fair(const GArray *log)
{
    for (guint i = 0; i < log->len; i++) {
        const DjInput *input = &g_array_index(log, DjInput, i);

        if (dj_input_is_hand(input) || (input->value != 0 && input->value != 1))
            return false;
    }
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

void dj_input_log_cut(GArray *log, int frame)
{
    g_autoptr(GPtrArray) endings = g_ptr_array_new();
    DjVec pointer = {0, 0};
    guint kept = 0;

    for (; kept < log->len && g_array_index(log, DjInput, kept).frame <= frame; kept++) {
        const DjInput *input = &g_array_index(log, DjInput, kept);
        bool begins;
        const char *ending = g_intern_string(ending_action(input, &begins));

        if (dj_input_is_hand(input) || dj_input_is_pointer(input))
            pointer = input->at;
        g_ptr_array_remove(endings, (char *)ending);
        if (begins)
            g_ptr_array_add(endings, (char *)ending);
    }
    g_array_set_size(log, kept);
    for (guint i = 0; i < endings->len; i++)
        g_array_append_vals(log, &(DjInput){frame, endings->pdata[i], pointer, 0}, 1);
}

void dj_input_log_add(GArray *log, const DjInput *input)
{
    if (log->len > 0 && g_array_index(log, DjInput, log->len - 1).frame > input->frame)
        dj_input_log_cut(log, input->frame);
    g_array_append_vals(log, input, 1);
}
