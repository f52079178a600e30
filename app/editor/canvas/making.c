#include "editor/canvas/making.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"
#include "play/rules.h"

void dj_making_start(DjBoard *board, const DjBehaviour *gesture, void *state)
{
    /* Translators: %s is the name of a tool, such as "Rod". */
    g_autofree char *label = g_strdup_printf(_("Add %s"), board->offer->label);

    dj_board_start(board, gesture, state, label);
}

/* Whether the draft has only the first ends of a part that is still to come. */
static bool is_unfinished(const DjBoard *board)
{
    g_autoptr(GArray) added = dj_slots_from(board->draft, dj_level_n_slots(board->level));

    for (guint i = 0; i < added->len; i++)
        if (dj_part_type(dj_level_get(board->draft, g_array_index(added, int, i))) ==
            board->offer->type)
            return false;
    return board->offer->type != NULL;
}

void dj_making_preview(DjBoard *board, const DjBehaviour *behaviour)
{
    g_clear_pointer(&board->draft, dj_level_free);
    g_clear_pointer(&board->objection, g_free);
    board->cursor = "crosshair";
    board->draft = dj_level_copy(board->level);
    behaviour->make(board, board->draft);
    if (!board->first_slot)
        return;
    if (!is_unfinished(board))
        board->objection = dj_board_find_objection(board, board->level, board->draft);
    else if (board->spot.particle < 0 && !dj_rules_may_build_at(board->level, board->spot.at))
        board->objection = g_strdup(_("You can only build inside a build zone, or on an anchor."));
}

/* The inspector should show what the tool is for, rather than the particles that came with it. */
static void select_what_was_wanted(DjBoard *board, int first)
{
    g_autoptr(GArray) wanted = dj_slots_new(NULL, 0);

    for (int slot = first; slot < dj_level_n_slots(board->level); slot++) {
        const DjPart *part = dj_level_get(board->level, slot);
        if (part && dj_part_type(part) == board->offer->type)
            g_array_append_val(wanted, slot);
    }
    if (wanted->len > 0)
        dj_board_select(board, g_steal_pointer(&wanted));
}

void dj_making_commit(DjBoard *board)
{
    DjLevel *level = dj_document_rewind(board->document);
    int first = dj_level_n_slots(level);

    board->gesture->make(board, level);
    if (dj_board_commit_new(board, first) && board->offer->type)
        select_what_was_wanted(board, first);
}

void dj_making_click(DjBoard *board)
{
    /* The second half of a double click would put a twin on top of the first. */
    if (board->pointer.clicks > 1)
        return;
    dj_making_start(board, board->offer->behaviour, NULL);
    dj_making_commit(board);
}

void dj_making_draw_spot(DjBoard *board, cairo_t *cr)
{
    dj_draw_spot(board, cr, board->spot);
}

/* It asks the board's level, since a draft would first have to index all its parts. */
int dj_make_unless_twin(DjBoard *board, DjLevel *level, DjPart *part)
{
    if (dj_find_twin_of(board->level, part, -1) < 0)
        return dj_level_add(level, part);
    dj_part_unref(part);
    return -1;
}

void dj_make_attachment(DjBoard *board, DjLevel *level, const DjOffer *offer, int particle,
                        int line)
{
    const DjPart *part = dj_level_get(level, line);
    const int on[] = {particle, dj_end_slot(level, part, 0), dj_end_slot(level, part, 1)};

    dj_make_unless_twin(board, level,
                        dj_tool_new_part(level, offer->type, offer->tool, on, DJ_COUNT(on)));
}

static const DjOffer *find_attaching_tool(const DjBoard *board)
{
    for (guint i = 0; i < board->toolbox->len; i++) {
        const DjOffer *offer = board->toolbox->pdata[i];
        if (offer->behaviour == &dj_attach_tool && dj_board_offers(board, offer))
            return offer;
    }
    return NULL;
}

int dj_make_particle(DjBoard *board, DjLevel *level, DjSpot spot, bool join)
{
    if (spot.particle >= 0)
        return spot.particle;

    DjPart *particle = dj_tool_new_particle(dj_level_registry(level), board->offer->tool, spot.at);
    bool joins = join && spot.line >= 0;
    if (joins && !board->first_slot && dj_is_immobile(level, dj_level_get(level, spot.line)))
        dj_part_set_flag(particle, "fixed", true);

    const DjOffer *tie =
        joins && !dj_part_flag(particle, "fixed") ? find_attaching_tool(board) : NULL;
    int slot = dj_level_add(level, particle);
    if (tie)
        dj_make_attachment(board, level, tie, slot, spot.line);
    return slot;
}

void dj_make_parts(DjBoard *board, DjLevel *level, const GArray *particles, bool chain)
{
    const DjOffer *offer = board->offer;
    int count = (int)particles->len, each = chain ? 2 : count;

    if (each < offer->type->min_particles || each > offer->type->max_particles)
        return;
    for (int i = 0; i + each <= count; i++)
        dj_make_unless_twin(board, level,
                            dj_tool_new_part(level, offer->type, offer->tool,
                                             &g_array_index(particles, int, i), each));
}

void dj_move_first_position(DjLevel *level, int slot, DjVec at)
{
    g_autoptr(GArray) positions = dj_part_positions(dj_level_get(level, slot));

    if (positions->len == 0)
        return;
    DjTransform move = dj_translation(dj_vec_sub(at, g_array_index(positions, DjPosition, 0).at));
    dj_edit_transform_only(level, &slot, 1, &move);
}
