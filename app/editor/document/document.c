#include "editor/document/document.h"

#include "common/paths.h"
#include "common/signals.h"
#include "edit/select.h"
#include "level/origin.h"
#include "level/prefab.h"
#include "level/retype.h"

struct _DjDocument {
    GObject parent_instance;
    DjLevel *level;
    DjHistory *history;
    GArray *selection; /* int, rising */
    struct {
        GArray *before; /* The selection to restore; NULL unless picking. */
        GArray *first;  /* The selection that picking began with. */
        const char *hint;
        DjPickedFunc picked;
        void *data;
    } picking;
    DjPart *build;
    char *prefab_folder, *own_file;
};

G_DEFINE_FINAL_TYPE(DjDocument, dj_document, G_TYPE_OBJECT)

enum {
    SLOT_CHANGED,
    CHANGED,
    SETTLED,
    SELECTION_CHANGED,
    PICKING_STARTED,
    BUILD_CHANGED,
    INTERRUPT,
    MESSAGE,
    N_SIGNALS
};
static guint signals[N_SIGNALS];

static void dj_document_finalize(GObject *object)
{
    DjDocument *self = DJ_DOCUMENT(object);

    dj_history_free(self->history);
    dj_level_free(self->level);
    g_array_unref(self->selection);
    g_clear_pointer(&self->build, dj_part_unref);
    g_free(self->prefab_folder);
    g_free(self->own_file);
    G_OBJECT_CLASS(dj_document_parent_class)->finalize(object);
}

static void dj_document_class_init(DjDocumentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_document_finalize;
    signals[SLOT_CHANGED] = dj_signal_new(klass, "slot-changed", G_TYPE_INT);
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[SETTLED] = dj_signal_new(klass, "settled", G_TYPE_NONE);
    signals[SELECTION_CHANGED] = dj_signal_new(klass, "selection-changed", G_TYPE_NONE);
    signals[PICKING_STARTED] = dj_signal_new(klass, "picking-started", G_TYPE_NONE);
    signals[BUILD_CHANGED] = dj_signal_new(klass, "build-changed", G_TYPE_NONE);
    signals[INTERRUPT] = dj_signal_new(klass, "interrupt", G_TYPE_NONE);
    signals[MESSAGE] = dj_signal_new(klass, "message", G_TYPE_STRING);
}

static void dj_document_init(DjDocument *self)
{
    self->selection = g_array_new(FALSE, FALSE, sizeof(int));
}

static void on_slot_changed(int slot, const DjPart *before, const DjPart *after, void *self)
{
    g_signal_emit(self, signals[SLOT_CHANGED], 0, slot);
}

DjDocument *dj_document_new(DjLevel *level)
{
    DjDocument *self = g_object_new(DJ_TYPE_DOCUMENT, NULL);

    self->level = level;
    self->history = dj_history_new(level, on_slot_changed, self);
    return self;
}

const DjLevel *dj_document_level(DjDocument *self)
{
    return self->level;
}

const DjRegistry *dj_document_registry(DjDocument *self)
{
    return dj_level_registry(self->level);
}

void dj_document_set_file(DjDocument *self, const char *path)
{
    dj_level_set_home(self->level, path, NULL);
    g_signal_emit(self, signals[CHANGED], 0);
}

DjHistory *dj_document_history(DjDocument *self)
{
    return self->history;
}

/* Leaves each slot that still holds a part. Returns whether any went. */
static bool prune_selection(DjDocument *self, GArray *selection)
{
    int *slots = (int *)selection->data;
    guint kept = 0;

    for (guint i = 0; i < selection->len; i++)
        if (dj_level_get(self->level, slots[i]))
            slots[kept++] = slots[i];
    bool pruned = kept < selection->len;
    g_array_set_size(selection, kept);
    return pruned;
}

void dj_document_show_progress(DjDocument *self)
{
    if (prune_selection(self, self->selection))
        g_signal_emit(self, signals[SELECTION_CHANGED], 0);
    g_signal_emit(self, signals[CHANGED], 0);
}

static void settle(DjDocument *self)
{
    dj_document_show_progress(self);
    g_signal_emit(self, signals[SETTLED], 0);
}

bool dj_document_is_editing(DjDocument *self)
{
    return dj_history_is_open(self->history);
}

/* Returns whether there was an edit to end. */
static bool interrupt(DjDocument *self)
{
    if (!dj_document_is_editing(self))
        return false;
    g_signal_emit(self, signals[INTERRUPT], 0);
    dj_document_cancel(self);
    return true;
}

void dj_document_set_prefab_folder(DjDocument *self, const char *folder, const char *own_file)
{
    g_free(self->prefab_folder);
    g_free(self->own_file);
    self->prefab_folder = g_strdup(folder);
    self->own_file = g_strdup(own_file);
}

char **dj_document_list_prefabs(DjDocument *self)
{
    return self->prefab_folder ? dj_list_folder(self->prefab_folder, DJ_LEVEL_EXTENSION)
                               : g_new0(char *, 1);
}

DjLevel *dj_document_open_prefab(DjDocument *self, const char *path, GError **error)
{
    return dj_prefab_open(dj_document_registry(self), path, self->own_file, error);
}

DjLevel *dj_document_begin(DjDocument *self, const char *label, const char *merge_key)
{
    interrupt(self);
    dj_history_begin(self->history, label, merge_key);
    return self->level;
}

DjLevel *dj_document_rewind(DjDocument *self)
{
    dj_history_rewind(self->history);
    return self->level;
}

void dj_document_commit(DjDocument *self)
{
    dj_history_commit(self->history);
    settle(self);
}

void dj_document_cancel(DjDocument *self)
{
    if (!dj_document_is_editing(self))
        return;
    dj_history_cancel(self->history);
    settle(self);
}

/* Returns whether there was an edit, or picking, to cancel. */
static bool cancel_unfinished(DjDocument *self)
{
    if (!dj_document_is_picking(self))
        return interrupt(self);
    dj_document_end_picking(self, false);
    return true;
}

void dj_document_set_registry(DjDocument *self, const DjRegistry *registry)
{
    if (registry == dj_document_registry(self))
        return;
    cancel_unfinished(self);
    dj_history_retype(self->history, registry);
    dj_document_set_build(self, dj_part_retype(self->build, registry));
    settle(self);
}

void dj_document_undo(DjDocument *self)
{
    if (cancel_unfinished(self) || !dj_history_undo_label(self->history))
        return;
    dj_history_undo(self->history);
    settle(self);
}

void dj_document_redo(DjDocument *self)
{
    if (cancel_unfinished(self) || !dj_history_redo_label(self->history))
        return;
    dj_history_redo(self->history);
    settle(self);
}

const int *dj_document_selection(DjDocument *self, int *count)
{
    *count = (int)self->selection->len;
    return (const int *)self->selection->data;
}

int dj_document_n_selected(DjDocument *self)
{
    return (int)self->selection->len;
}

bool dj_document_is_selected(DjDocument *self, int slot)
{
    return dj_slots_contain(self->selection, slot);
}

static bool are_same_slots(const GArray *a, const GArray *b)
{
    return a->len == b->len && (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(int)) == 0);
}

void dj_document_select(DjDocument *self, const int *slots, int count)
{
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(int));

    g_array_append_vals(wanted, slots, count);
    dj_slots_sort(wanted);
    prune_selection(self, wanted);
    if (are_same_slots(wanted, self->selection))
        return;
    g_array_unref(self->selection);
    self->selection = g_steal_pointer(&wanted);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void dj_document_start_picking(DjDocument *self, const char *hint, const int *slots, int count,
                               DjPickedFunc picked, void *data)
{
    dj_document_end_picking(self, true);
    interrupt(self);
    self->picking.before = g_array_copy(self->selection);
    self->picking.hint = hint;
    self->picking.picked = picked;
    self->picking.data = data;
    dj_document_select(self, slots, count);
    self->picking.first = g_array_copy(self->selection);
    g_signal_emit(self, signals[PICKING_STARTED], 0);
}

void dj_document_end_picking(DjDocument *self, bool accept)
{
    if (!dj_document_is_picking(self))
        return;
    interrupt(self);

    g_autoptr(GArray) before = g_steal_pointer(&self->picking.before);
    g_autoptr(GArray) first = g_steal_pointer(&self->picking.first);
    g_autoptr(GArray) picked = g_steal_pointer(&self->selection);

    self->selection = g_steal_pointer(&before);
    prune_selection(self, self->selection);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
    self->picking.picked(accept && !are_same_slots(picked, first) ? picked : NULL,
                         self->picking.data);
}

bool dj_document_is_picking(DjDocument *self)
{
    return self->picking.before != NULL;
}

const char *dj_document_picking_hint(DjDocument *self)
{
    return self->picking.hint;
}

const DjPart *dj_document_build(DjDocument *self)
{
    return self->build;
}

void dj_document_set_build(DjDocument *self, DjPart *build)
{
    g_autoptr(DjPart) old = self->build;

    self->build = build;
    if (old && build ? !dj_part_equal(old, build) : old != build)
        g_signal_emit(self, signals[BUILD_CHANGED], 0);
}

void dj_document_tell(DjDocument *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, signals[MESSAGE], 0, text);
}
