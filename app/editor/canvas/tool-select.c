/* Decides what a press on the canvas means: a handle, a part or the empty field. */
#include "edit/organise.h"
#include "editor/canvas/marks.h"
#include "editor/canvas/tools.h"

static const char *group_of(DjBoard *board, int slot)
{
    return dj_part_text(dj_level_get(board->level, slot), DJ_GROUP);
}

/* A click takes a whole group, unless the user has gone inside it by selecting only some of it. */
static GArray *unit_of(DjBoard *board, int slot)
{
    if (!*group_of(board, slot))
        return dj_slots_new(&slot, 1);

    g_autoptr(GArray) members = dj_board_keep_editable(
        board, dj_select_members(board->level, DJ_GROUP, group_of(board, slot)));
    guint selected = 0;
    for (guint i = 0; i < members->len; i++)
        selected += dj_document_is_selected(board->document, g_array_index(members, int, i));
    if (selected > 0 && selected < members->len)
        return dj_slots_new(&slot, 1);
    return g_steal_pointer(&members);
}

static void toggle(DjBoard *board, int slot)
{
    g_autoptr(GArray) unit = unit_of(board, slot);
    g_autoptr(GArray) selection = dj_board_selection(board);
    GArray *toggled = dj_slots_new(NULL, 0);

    for (guint i = 0; i < selection->len; i++)
        if (!dj_slots_contain(unit, g_array_index(selection, int, i)))
            g_array_append_val(toggled, g_array_index(selection, int, i));
    if (!dj_document_is_selected(board->document, slot))
        g_array_append_vals(toggled, unit->data, unit->len);
    dj_board_select(board, toggled);
}

/* The part below the first selected one, coming round to the top again. */
static void select_underneath(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);
    guint next = 1;

    for (guint i = hits->len; i-- > 0;)
        if (dj_document_is_selected(board->document, g_array_index(hits, int, i)))
            next = i + 1;
    dj_board_select(board, dj_slots_new(&g_array_index(hits, int, next < hits->len ? next : 0), 1));
}

static void double_click(DjBoard *board, int slot)
{
    dj_board_select(board, *group_of(board, slot) ? dj_slots_new(&slot, 1)
                                                  : dj_select_connected(board->level, &slot, 1));
}

static bool is_area(DjBoard *board, int slot)
{
    const DjPartType *type = dj_part_type(dj_level_get(board->level, slot));

    return type && type->depth < DJ_DEPTH_LINE;
}

/* The part that a press takes. A lone selected part wins even from underneath, so that what was
 * reached with Alt can be dragged; but an area never wins over what stands in it. */
static int find_target(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);
    int count;
    const int *selection = dj_document_selection(board->document, &count);

    if (hits->len == 0)
        return -1;
    int top = g_array_index(hits, int, 0);
    if (count != 1 || is_area(board, selection[0]) ||
        (dj_part_is_particle(dj_level_get(board->level, top)) &&
         !dj_part_is_particle(dj_level_get(board->level, selection[0]))))
        return top;
    for (guint i = 0; i < hits->len; i++)
        if (g_array_index(hits, int, i) == selection[0])
            return selection[0];
    return top;
}

static void start_drag(DjBoard *board)
{
    DjVec at = board->pointer.at;

    board->pointer.at = board->pointer.pressed_at;
    int slot = find_target(board);
    board->pointer.at = at;

    if (slot >= 0 && dj_document_is_selected(board->document, slot))
        dj_start_move(board, slot);
    else
        dj_start_box_select(board);
    board->gesture->move(board);
}

static void move(DjBoard *board)
{
    if (board->pointer.down && board->pointer.dragged) {
        start_drag(board);
        return;
    }
    board->cursor = dj_is_on_position_handle(board) ? "move" : dj_frame_cursor(board);
    int slot = board->cursor ? -1 : find_target(board);
    if (slot >= 0 && !is_area(board, slot) && !dj_document_is_selected(board->document, slot))
        board->hovered = slot;
}

static bool is_plain_click(const DjBoard *board)
{
    return !(board->pointer.keys & (GDK_SHIFT_MASK | GDK_ALT_MASK)) && board->pointer.clicks < 2;
}

/* Selects at once what a drag would move. The rest waits until the press is known to be a click. */
static void press(DjBoard *board)
{
    if (dj_start_position_drag(board) || dj_start_frame_drag(board))
        return;

    int slot = find_target(board);
    if (slot < 0 || (board->pointer.keys & (GDK_SHIFT_MASK | GDK_ALT_MASK)))
        return;
    if (board->pointer.clicks >= 2)
        double_click(board, slot);
    else if (!is_area(board, slot) && !dj_document_is_selected(board->document, slot))
        dj_board_select(board, unit_of(board, slot));
}

static void release(DjBoard *board)
{
    int slot = find_target(board);

    if (slot < 0) {
        if (is_plain_click(board))
            dj_document_select(board->document, NULL, 0);
    } else if (board->pointer.keys & GDK_ALT_MASK) {
        select_underneath(board);
    } else if (board->pointer.keys & GDK_SHIFT_MASK) {
        toggle(board, slot);
    } else if (is_plain_click(board)) {
        dj_board_select(board, unit_of(board, slot));
    }
}

static void draw(DjBoard *board, cairo_t *cr)
{
    int count;
    const int *selection = dj_document_selection(board->document, &count);
    const DjPart *part = count == 1 ? dj_level_get(board->level, selection[0]) : NULL;

    if (part && dj_part_n_on(part) == 2)
        dj_mark_measure(cr, &board->camera, dj_end_at(board->level, part, 0),
                        dj_end_at(board->level, part, 1), false);
    dj_draw_frame(board, cr);
    dj_draw_position_handles(board, cr);
}

const DjBehaviour dj_select_tool = {.press = press, .move = move, .release = release, .draw = draw};
