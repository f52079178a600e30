/* The commands that reshape the selected bodies. */
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "editor/canvas/canvas-private.h"

typedef GArray *(*Combine)(DjLevel *level, const int *plates, int count, GError **error);

static GArray *selected_plates(DjBoard *board)
{
    g_autoptr(GArray) selection = dj_board_selection(board);

    return dj_select_plates(dj_board_level(board), DJ_SLOTS(selection));
}

static void combine(DjBoard *board, const char *label, Combine edit)
{
    DjLevel *level = dj_board_begin(board, label, NULL);
    g_autoptr(GArray) plates = selected_plates(board);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) results =
        plates->len > 1 ? edit(level, DJ_SLOTS(plates), &error) : g_array_ref(plates);

    if (!results)
        dj_board_refuse(board, error);
    else if (dj_board_commit(board))
        dj_board_select(board, g_steal_pointer(&results));
}

static void unite(GSimpleAction *action, GVariant *parameter, void *self)
{
    combine(DJ_CANVAS(self)->board, _("Unite Bodies"), dj_edit_unite);
}

static void subtract(GSimpleAction *action, GVariant *parameter, void *self)
{
    combine(DJ_CANVAS(self)->board, _("Subtract Top Body"), dj_edit_subtract);
}

/* In the edge that is nearest the pointer: opposite that, or else in its middle. */
static void add_corner(GSimpleAction *action, GVariant *parameter, void *self)
{
    DjBoard *board = DJ_CANVAS(self)->board;
    DjLevel *level = dj_board_begin(board, _("Add Corner"), NULL);
    g_autoptr(GArray) plates = selected_plates(board);
    g_autoptr(GError) error = NULL;
    int polygon = plates->len == 1 ? *(int *)plates->data : -1;

    if (!dj_part_is_polygon(dj_level_get(level, polygon))) {
        dj_board_commit(board);
        return;
    }

    DjPlateOutline outline = dj_plate_outline(level, polygon);
    int edge = dj_find_nearest_edge(level, polygon, dj_board_pointer(board)->at);
    DjVec a = outline.corners[edge], b = outline.corners[(edge + 1) % outline.count];
    double fraction = round(100 * dj_line_fraction(a, b, dj_board_pointer(board)->at)) / 100;
    int corner =
        dj_edit_add_corner(level, polygon, edge,
                           dj_vec_lerp(a, b, fabs(fraction - 0.5) < 0.45 ? fraction : 0.5), &error);

    if (corner < 0)
        dj_board_refuse(board, error);
    else if (dj_board_commit(board))
        dj_board_select(board, dj_slots_new(&corner, 1));
}

void dj_canvas_add_body_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {
        {"unite", unite},
        {"subtract", subtract},
        {"add-corner", add_corner},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}
