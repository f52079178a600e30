#include "level/history.h"

#include "level/host.h"
#include "level/retype.h"

/* Applying a change swaps its part with the slot's, so one record serves undo and redo. */
typedef struct {
    int slot;
    DjPart *other;
} Change;

typedef struct {
    char *label, *merge_key;
    GArray *changes; /* One for each slot, in the order in which they were first touched. */
    guint state;     /* Of the level once the step is done. */
} Step;

struct DjHistory {
    DjLevel *level;
    DjLevelObserver observer;
    void *observer_data;
    GPtrArray *steps;
    guint n_done;
    guint last_state;
    bool may_merge;
    bool replaying;
    Step *open;
    GHashTable *touched; /* The open step's slots. */
    int n_slots_at_begin;
};

static void change_clear(void *change)
{
    dj_part_unref(((Change *)change)->other);
}

static void step_free(void *data)
{
    Step *step = data;

    g_free(step->label);
    g_free(step->merge_key);
    g_array_unref(step->changes);
    g_free(step);
}

static GArray *changes_new(void)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));

    g_array_set_clear_func(changes, change_clear);
    return changes;
}

static void record(DjHistory *history, Step *step, int slot, const DjPart *before)
{
    if (g_hash_table_add(history->touched, GINT_TO_POINTER(slot))) {
        Change change = {slot, dj_part_ref(before)};
        g_array_append_val(step->changes, change);
    }
}

static void on_change(int slot, const DjPart *before, const DjPart *after, void *data)
{
    DjHistory *history = data;

    if (!history->replaying && history->open)
        record(history, history->open, slot, before);
    else if (!history->replaying)
        g_critical("A level was changed outside an undoable step");
    if (history->observer)
        history->observer(slot, before, after, history->observer_data);
}

DjHistory *dj_history_new(DjLevel *level, DjLevelObserver observer, void *data)
{
    DjHistory *history = g_new(DjHistory, 1);

    *history = (DjHistory){level, observer, data, g_ptr_array_new_with_free_func(step_free),
                           .touched = g_hash_table_new(NULL, NULL)};
    dj_level_observe(level, on_change, history);
    dj_level_index_users(level);
    return history;
}

void dj_history_free(DjHistory *history)
{
    dj_level_observe(history->level, NULL, NULL);
    g_clear_pointer(&history->open, step_free);
    g_ptr_array_unref(history->steps);
    g_hash_table_unref(history->touched);
    g_free(history);
}

static void replay(DjHistory *history, Step *step, bool backwards)
{
    guint count = step->changes->len;

    history->replaying = true;
    for (guint i = 0; i < count; i++) {
        Change *change = &g_array_index(step->changes, Change, backwards ? count - 1 - i : i);
        DjPart *present = dj_part_ref(dj_level_get(history->level, change->slot));
        dj_level_put(history->level, change->slot, change->other);
        change->other = present;
    }
    history->replaying = false;
}

void dj_history_begin(DjHistory *history, const char *label, const char *merge_key)
{
    g_return_if_fail(!history->open);
    history->open = g_new(Step, 1);
    *history->open = (Step){g_strdup(label), g_strdup(merge_key), changes_new()};
    history->n_slots_at_begin = dj_level_n_slots(history->level);
    g_hash_table_remove_all(history->touched);
}

bool dj_history_is_open(const DjHistory *history)
{
    return history->open != NULL;
}

void dj_history_rewind(DjHistory *history)
{
    g_return_if_fail(history->open);
    replay(history, history->open, true);
    g_array_set_size(history->open->changes, 0);
    g_hash_table_remove_all(history->touched);
    dj_level_trim(history->level, history->n_slots_at_begin);
}

void dj_history_cancel(DjHistory *history)
{
    dj_history_rewind(history);
    g_clear_pointer(&history->open, step_free);
}

/* Drops the changes that came to nothing. An equal part may list its attributes in another
 * order, so the old one goes back. Returns whether any change is left. */
static bool drop_idle_changes(DjHistory *history, Step *step)
{
    g_autoptr(GArray) all = step->changes;

    step->changes = changes_new();
    history->replaying = true;
    for (guint i = 0; i < all->len; i++) {
        Change *change = &g_array_index(all, Change, i);
        if (dj_part_equal(change->other, dj_level_get(history->level, change->slot)))
            dj_level_put(history->level, change->slot, change->other);
        else
            g_array_append_val(step->changes, *change);
        change->other = NULL;
    }
    history->replaying = false;
    return step->changes->len > 0;
}

static void merge(DjHistory *history, Step *earlier, const Step *later)
{
    g_hash_table_remove_all(history->touched);
    for (guint i = 0; i < earlier->changes->len; i++)
        g_hash_table_add(history->touched,
                         GINT_TO_POINTER(g_array_index(earlier->changes, Change, i).slot));
    for (guint i = 0; i < later->changes->len; i++) {
        const Change *change = &g_array_index(later->changes, Change, i);
        record(history, earlier, change->slot, change->other);
    }
}

static Step *last_done(const DjHistory *history)
{
    return history->n_done > 0 ? history->steps->pdata[history->n_done - 1] : NULL;
}

void dj_history_commit(DjHistory *history)
{
    g_return_if_fail(history->open);
    Step *step = g_steal_pointer(&history->open);
    Step *last = last_done(history);

    if (!drop_idle_changes(history, step)) {
        step_free(step);
        return;
    }
    g_ptr_array_set_size(history->steps, (int)history->n_done);
    bool merges = history->may_merge && last && step->merge_key &&
                  g_strcmp0(step->merge_key, last->merge_key) == 0;
    if (merges) {
        merge(history, last, step);
        step_free(step);
        step = last;
    } else {
        g_ptr_array_add(history->steps, step);
        history->n_done++;
    }
    step->state = ++history->last_state;
    history->may_merge = !merges || drop_idle_changes(history, step);
    if (!history->may_merge)
        g_ptr_array_remove_index(history->steps, --history->n_done);
}

const char *dj_history_undo_label(const DjHistory *history)
{
    return history->n_done > 0 ? last_done(history)->label : NULL;
}

const char *dj_history_redo_label(const DjHistory *history)
{
    return history->n_done < history->steps->len
               ? ((Step *)history->steps->pdata[history->n_done])->label
               : NULL;
}

void dj_history_undo(DjHistory *history)
{
    g_return_if_fail(!history->open && history->n_done > 0);
    history->may_merge = false;
    replay(history, history->steps->pdata[--history->n_done], true);
}

void dj_history_redo(DjHistory *history)
{
    g_return_if_fail(!history->open && history->n_done < history->steps->len);
    history->may_merge = false;
    replay(history, history->steps->pdata[history->n_done++], false);
}

guint dj_history_state(const DjHistory *history)
{
    return history->n_done > 0 ? last_done(history)->state : 0;
}

guint dj_history_mark(DjHistory *history)
{
    history->may_merge = false;
    return dj_history_state(history);
}

void dj_history_retype(DjHistory *history, const DjRegistry *registry)
{
    g_return_if_fail(!history->open);
    for (guint i = 0; i < history->steps->len; i++) {
        GArray *changes = ((Step *)history->steps->pdata[i])->changes;

        for (guint k = 0; k < changes->len; k++) {
            g_autoptr(DjPart) old = g_array_index(changes, Change, k).other;
            g_array_index(changes, Change, k).other = dj_part_retype(old, registry);
        }
    }
    history->replaying = true;
    dj_level_retype(history->level, registry);
    history->replaying = false;
}
