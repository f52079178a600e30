#include "play/timeline.h"

static bool is(const DjInput *input, const char *action)
{
    return g_str_equal(input->action, action);
}

bool dj_input_is_hand(const DjInput *input)
{
    return is(input, DJ_INPUT_GRAB) || is(input, DJ_INPUT_DRAG) || is(input, DJ_INPUT_DROP);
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

static void take_over(GArray *log, const DjInput *input)
{
    g_autoptr(GHashTable) held = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) endings = g_array_new(FALSE, FALSE, sizeof(DjInput));
    DjVec pointer = input->at;
    guint kept = 0;

    for (guint i = 0; i < log->len; i++) {
        const DjInput *old = &g_array_index(log, DjInput, i);
        bool begins;
        const char *ending = ending_action(old, &begins);

        if (old->frame <= input->frame) {
            kept++;
            if (dj_input_is_hand(old) || dj_input_is_pointer(old))
                pointer = old->at;
            if (ending && begins)
                g_hash_table_add(held, (char *)ending);
            else if (ending)
                g_hash_table_remove(held, ending);
        } else if (ending && g_hash_table_remove(held, ending)) {
            g_array_append_vals(endings, &(DjInput){input->frame, ending, pointer, 0}, 1);
        }
    }
    g_array_set_size(log, kept);
    g_array_append_vals(log, endings->data, endings->len);
}

void dj_input_log_add(GArray *log, const DjInput *input)
{
    if (log->len > 0 && g_array_index(log, DjInput, log->len - 1).frame > input->frame)
        take_over(log, input);
    g_array_append_vals(log, input, 1);
}
