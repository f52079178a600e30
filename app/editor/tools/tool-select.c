/* Decides what a press on the canvas means: a handle, a part or the empty field. */
#include "common/marks.h"
#include "edit/organise.h"
#include "edit/wires.h"
#include "editor/tools/tools.h"
#include "game/plates.h"

static const char *group_of(DjBoard *board, int slot)
{
    return dj_part_text(dj_level_get(dj_board_level(board), slot), DJ_GROUP);
}

/* A fixed particle is picked as a place, such as an anchor, and not for the tower that it tops. */
static bool is_picked_alone(DjBoard *board, int slot)
{
    const DjPart *part = dj_level_get(dj_board_level(board), slot);

    return dj_document_is_picking(dj_board_document(board)) && dj_part_is_particle(part) &&
           dj_part_flag(part, "fixed");
}

/* A click takes a whole group, unless the user has gone inside it by selecting only some of it. */
static GArray *unit_of(DjBoard *board, int slot)
{
    if (!*group_of(board, slot) || is_picked_alone(board, slot))
        return dj_slots_new(&slot, 1);

    g_autoptr(GArray) members = dj_board_keep_editable(
        board, dj_select_members(dj_board_level(board), DJ_GROUP, group_of(board, slot)));
    guint selected = 0;
    for (guint i = 0; i < members->len; i++)
        selected +=
            dj_document_is_selected(dj_board_document(board), g_array_index(members, int, i));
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
    if (!dj_document_is_selected(dj_board_document(board), slot))
        g_array_append_vals(toggled, unit->data, unit->len);
    dj_board_select(board, toggled);
}

/* The part below the first selected one, coming round to the top again. */
static void select_underneath(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);
    guint next = 1;

    for (guint i = hits->len; i-- > 0;)
        if (dj_document_is_selected(dj_board_document(board), g_array_index(hits, int, i)))
            next = i + 1;
    dj_board_select(board, dj_slots_new(&g_array_index(hits, int, next < hits->len ? next : 0), 1));
}

static void double_click(DjBoard *board, int slot)
{
    dj_board_select(board, *group_of(board, slot)
                               ? dj_slots_new(&slot, 1)
                               : dj_select_connected(dj_board_level(board), &slot, 1));
}

static bool is_area(DjBoard *board, int slot)
{
    const DjPart *part = dj_level_get(dj_board_level(board), slot);
    const DjPartType *type = dj_part_type(part);

    return dj_type_is_area(type) ||
           (type && type->depth < DJ_DEPTH_LINE && !dj_part_is_plate(part));
}

static bool is_wire(DjBoard *board, int slot)
{
    return dj_type_is_wire(dj_part_type(dj_level_get(dj_board_level(board), slot)));
}

static bool is_plate(DjBoard *board, int slot)
{
    return dj_part_is_plate(dj_level_get(dj_board_level(board), slot));
}

/* Where bodies meet corner to corner, the selected one's corner is meant. */
static int prefer_own_point(DjBoard *board, const GArray *hits, int plate)
{
    const DjLevel *level = dj_board_level(board);

    for (guint i = 0; i < hits->len; i++) {
        int slot = g_array_index(hits, int, i);
        if (dj_part_has_point(dj_level_get(level, plate), dj_part_id(dj_level_get(level, slot))))
            return slot;
    }
    return g_array_index(hits, int, 0);
}

/* The part that a press takes. A lone selected part wins even from underneath, so that what was
 * reached with Alt can be dragged; but an area never wins over what stands in it, a wire over its
 * ends, nor a plate over what lies on it. */
static int find_target_at(DjBoard *board, DjVec at)
{
    g_autoptr(GArray) hits = dj_board_pick_at(board, at);
    int count;
    const int *selection = dj_document_selection(dj_board_document(board), &count);

    if (hits->len == 0)
        return -1;
    int top = g_array_index(hits, int, 0);
    if (count == 1 && is_plate(board, selection[0]) && !is_plate(board, top))
        return prefer_own_point(board, hits, selection[0]);
    if (count != 1 || is_area(board, selection[0]) || is_wire(board, selection[0]) ||
        (dj_part_is_particle(dj_level_get(dj_board_level(board), top)) &&
         !dj_part_is_particle(dj_level_get(dj_board_level(board), selection[0]))))
        return top;
    for (guint i = 0; i < hits->len; i++)
        if (g_array_index(hits, int, i) == selection[0])
            return selection[0];
    return top;
}

static int find_target(DjBoard *board)
{
    return find_target_at(board, dj_board_pointer(board)->at);
}

/* While picking, this tool only selects: it moves nothing, and shows no handles. */
static bool may_move(DjBoard *board)
{
    return !dj_document_is_picking(dj_board_document(board));
}

static void start_drag(DjBoard *board)
{
    int slot = find_target_at(board, dj_board_pointer(board)->pressed_at);

    if (slot >= 0 && dj_document_is_selected(dj_board_document(board), slot) && may_move(board))
        dj_start_move(board, slot);
    else
        dj_start_box_select(board);
    dj_board_gesture(board)->move(board);
}

static void move(DjBoard *board)
{
    if (dj_board_pointer(board)->down && dj_board_pointer(board)->dragged) {
        start_drag(board);
        return;
    }
    if (may_move(board))
        dj_board_set_cursor(board,
                            dj_is_on_position_handle(board) ? "move" : dj_outline_cursor(board) ?: dj_frame_cursor(board));
    int slot = dj_board_cursor(board) ? -1 : find_target(board);
    if (slot >= 0 && !is_area(board, slot) &&
        !dj_document_is_selected(dj_board_document(board), slot))
        dj_board_set_hovered(board, slot);
}

static bool is_plain_click(const DjBoard *board)
{
    return !(dj_board_pointer(board)->keys & (GDK_SHIFT_MASK | GDK_ALT_MASK)) &&
           dj_board_pointer(board)->clicks < 2;
}

/* Selects at once what a drag would move. The rest waits until the press is known to be a click. */
static void press(DjBoard *board)
{
    if (may_move(board) && (dj_start_position_drag(board) || dj_start_outline_drag(board) ||
                            dj_start_frame_drag(board)))
        return;

    int slot = find_target(board);
    if (slot < 0 || (dj_board_pointer(board)->keys & (GDK_SHIFT_MASK | GDK_ALT_MASK)))
        return;
    if (dj_board_pointer(board)->clicks >= 2)
        double_click(board, slot);
    else if (!is_area(board, slot) && !dj_document_is_selected(dj_board_document(board), slot))
        dj_board_select(board, unit_of(board, slot));
}

static void release(DjBoard *board)
{
    int slot = find_target(board);

    if (slot < 0) {
        if (is_plain_click(board))
            dj_document_select(dj_board_document(board), NULL, 0);
    } else if (dj_board_pointer(board)->keys & GDK_ALT_MASK) {
        select_underneath(board);
    } else if (dj_board_pointer(board)->keys & GDK_SHIFT_MASK) {
        toggle(board, slot);
    } else if (is_plain_click(board)) {
        dj_board_select(board, unit_of(board, slot));
    }
}

static void draw(DjBoard *board, cairo_t *cr)
{
    int count;
    const int *selection = dj_document_selection(dj_board_document(board), &count);
    const DjPart *part = count == 1 ? dj_level_get(dj_board_level(board), selection[0]) : NULL;

    if (!may_move(board))
        return;
    if (part && dj_part_is_line(part))
        dj_mark_measure(cr, dj_board_camera(board), dj_end_at(dj_board_level(board), part, 0),
                        dj_end_at(dj_board_level(board), part, 1), false);
    dj_draw_frame(board, cr);
    dj_draw_outline_handles(board, cr);
    dj_draw_position_handles(board, cr);
}

const DjBehaviour dj_select_tool = {.press = press, .move = move, .release = release, .draw = draw};
