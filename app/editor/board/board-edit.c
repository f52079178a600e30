/* The board's edits, and the parts that they apply to. */
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/organise.h"
#include "editor/board/board-private.h"

DjLevel *dj_board_begin(DjBoard *board, const char *label, const char *merge_key)
{
    board->edited = dj_document_begin(board->document, label, merge_key);
    return board->edited;
}

void dj_board_start(DjBoard *board, const DjBehaviour *gesture, void *state, const char *label)
{
    dj_board_begin(board, label, NULL);
    board->gesture = gesture;
    board->state = state;
}

void dj_board_transform(DjBoard *board, const GArray *slots, const DjTransform *map)
{
    DjLevel *level = dj_document_rewind(board->document);
    g_autoptr(DjLevel) before = dj_level_copy(level);

    dj_edit_transform_carrying(level, DJ_SLOTS(slots), map);
    dj_board_vet_plates(board, before);
}

void dj_board_vet_plates(DjBoard *board, const DjLevel *before)
{
    g_autoptr(GError) error = NULL;

    dj_board_withdraw_objection(board);
    board->spoiled = dj_find_spoiled_plate(board->edited, before, &error);
    if (error)
        dj_board_object(board, error->message);
}

bool dj_board_commit(DjBoard *board)
{
    g_autofree char *refusal =
        dj_document_is_picking(board->document)
            ? g_strdup(_("Finish picking first: Enter accepts, and Escape cancels."))
            : g_strdup(board->spoiled >= 0 ? board->objection : NULL);

    board->spoiled = -1;
    dj_board_end_gesture(board);
    if (refusal) {
        dj_document_cancel(board->document);
        dj_document_tell(board->document, "%s", refusal);
        return false;
    }
    dj_document_commit(board->document);
    return true;
}

void dj_board_drop(DjBoard *board)
{
    dj_board_commit(board);
}

/* New parts stay out of a hidden or locked layer, where they could not be selected. */
static void put_in_layer(DjBoard *board, DjLevel *level, const GArray *slots)
{
    if (board->layer && *board->layer)
        dj_collection_assign(level, DJ_LAYER, board->layer, DJ_SLOTS(slots));
    for (guint i = 0; i < slots->len; i++)
        if (!dj_is_selectable(level, g_array_index(slots, int, i)))
            dj_collection_assign(level, DJ_LAYER, "", &g_array_index(slots, int, i), 1);
}

bool dj_board_commit_new(DjBoard *board, int first)
{
    g_autoptr(GArray) added = dj_slots_from(board->level, first);

    put_in_layer(board, board->edited, added);
    if (!dj_board_commit(board))
        return false;
    if (added->len > 0)
        dj_board_select(board, g_steal_pointer(&added));
    return true;
}

GArray *dj_board_keep_editable(DjBoard *board, GArray *slots)
{
    guint kept = 0;

    for (guint i = 0; i < slots->len; i++)
        if (dj_is_selectable(board->level, g_array_index(slots, int, i)))
            g_array_index(slots, int, kept++) = g_array_index(slots, int, i);
    return g_array_set_size(slots, kept);
}

GArray *dj_board_pick(DjBoard *board)
{
    return dj_board_pick_at(board, board->pointer.at);
}

bool dj_type_is_area(const DjPartType *type)
{
    return type && type->max_particles == 0 && type->n_tools > 0 &&
           type->tools[0].gesture == DJ_GESTURE_BOX;
}

/* Water is painted over the walls that hold it, and its edge lies just on them. */
static void put_areas_under_solids(const DjLevel *level, GArray *hits)
{
    int last_solid = -1;

    for (int i = (int)hits->len - 1; i >= 0; i--) {
        int slot = g_array_index(hits, int, i);
        const DjPart *part = dj_level_get(level, slot);

        if (last_solid < 0 && (dj_part_is_particle(part) || dj_part_n_on(part) > 0)) {
            last_solid = i;
        } else if (last_solid >= 0 && dj_type_is_area(dj_part_type(part))) {
            g_array_remove_index(hits, i);
            g_array_insert_val(hits, last_solid, slot);
            last_solid--;
        }
    }
}

GArray *dj_board_pick_at(DjBoard *board, DjVec at)
{
    double pixel = dj_board_pixel(board);
    GArray *hits = dj_part_index_pick(dj_picture_index(board->picture), at, 4 * pixel, pixel);

    put_areas_under_solids(board->level, hits);
    return dj_board_keep_editable(board, hits);
}

GArray *dj_board_selection(DjBoard *board)
{
    int count;
    const int *slots = dj_document_selection(board->document, &count);

    return dj_board_keep_editable(board, g_array_append_vals(dj_slots_new(NULL, 0), slots, count));
}

GArray *dj_board_moving(DjBoard *board)
{
    g_autoptr(GArray) selection = dj_board_selection(board);

    return dj_board_keep_editable(board, dj_select_spanned(board->level, DJ_SLOTS(selection)));
}

DjBox dj_board_selection_extent(DjBoard *board)
{
    if (!board->extent_is_known) {
        g_autoptr(GArray) selection = dj_board_selection(board);
        board->selection_extent = dj_edit_extent(board->level, DJ_SLOTS(selection));
        board->extent_is_known = true;
    }
    return board->selection_extent;
}

void dj_board_select(DjBoard *board, GArray *slots)
{
    dj_board_keep_editable(board, slots);
    dj_document_select(board->document, DJ_SLOTS(slots));
    g_array_unref(slots);
}

void dj_board_refuse(DjBoard *board, const GError *reason)
{
    if (board->gesture)
        dj_board_cancel(board);
    else
        dj_document_cancel(board->document);
    dj_document_tell(board->document, "%s", reason->message);
}

bool dj_board_require_unlocked(DjBoard *board, const int *slots, int count)
{
    g_autoptr(GError) error = NULL;

    if (!dj_check_unlocked(board->level, slots, count, &error))
        dj_board_refuse(board, error);
    return !error;
}

bool dj_board_may_move(DjBoard *board, const GArray *slots)
{
    g_autoptr(GArray) swept = dj_select_following(board->level, DJ_SLOTS(slots), true);

    return dj_board_require_unlocked(board, DJ_SLOTS(swept));
}

void dj_board_tell_of_new_point(DjBoard *board, const DjLevel *before, int particle)
{
    g_autofree char *notice = dj_explain_new_point(board->level, before, particle);

    if (notice)
        dj_document_tell(board->document, "%s", notice);
}
