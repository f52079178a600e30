/* A wire is drawn from a part with an output to the part that it is to drive. The tool of such a
 * source needs only a click on that part, and makes both the source and its wire. */
#include <glib/gi18n-lib.h>

#include "common/marks.h"
#include "edit/riding.h"
#include "edit/wires.h"
#include "editor/tools/making.h"
#include "editor/tools/tools.h"
#include "game/plates.h"

/* Pixels from a part to the source that a click gives it, straight up. */
#define SOURCE_RISE 100

typedef bool (*Suits)(const DjPartType *type);

static bool has_any_input(const DjPartType *type)
{
    g_autoptr(GArray) inputs = dj_type_inputs(type);

    return inputs->len > 0;
}

static bool is_drivable(const DjPartType *type)
{
    for (int i = 0; type && i < type->n_properties; i++)
        if (type->properties[i].flags & DJ_DRIVABLE)
            return true;
    return false;
}

static bool is_drivable_or_starts(const DjPartType *type)
{
    return is_drivable(type) || (type && type->start);
}

static const DjPartType *type_in(const DjBoard *board, int slot)
{
    return dj_part_type(dj_level_get(dj_board_level(board), slot));
}

static bool is_plate(const DjBoard *board, int slot)
{
    return dj_part_is_plate(dj_level_get(dj_board_level(board), slot));
}

static int find_hit(DjBoard *board, const GArray *hits, Suits suits)
{
    for (guint i = 0; i < hits->len; i++) {
        int slot = g_array_index(hits, int, i);
        if (!is_plate(board, slot) && suits(type_in(board, slot)))
            return slot;
    }
    return -1;
}

/* The smallest of the plates, areas and hinges that the pointer is inside. Only the outlines of the
 * last two are hit, and nobody aims at those. */
static int find_around(DjBoard *board, const GArray *hits, Suits suits)
{
    DjVec at = dj_board_pointer(board)->at;
    DjStage stage = dj_stage_for_level(dj_board_level(board));
    double pixel = dj_board_pixel(board), least = INFINITY;
    g_autoptr(GArray) near =
        dj_board_keep_editable(board, dj_part_index_query(dj_picture_index(dj_board_picture(board)),
                                                          dj_box(at, at), pixel));
    g_autoptr(GArray) sorted_hits = dj_slots_new(DJ_SLOTS(hits));
    int found = -1;

    for (guint i = 0; i < near->len; i++) {
        int slot = g_array_index(near, int, i);
        const DjPartType *type = type_in(board, slot);
        if (!suits(type))
            continue;

        DjBox box = dj_actor_bounds((DjActor){&stage, slot}, pixel);
        bool is_hollow = dj_type_holds_an_angle(type) || dj_type_is_area(type);
        bool is_inside = is_hollow ? dj_box_contains(box, at) : dj_slots_contain(sorted_hits, slot);
        double area = dj_box_size(box).x * dj_box_size(box).y;

        if (is_inside && area < least) {
            least = area;
            found = slot;
        }
    }
    return found;
}

static bool is_hub_of(const DjBoard *board, int particle, int slot)
{
    const DjLevel *level = dj_board_level(board);

    return slot >= 0 && dj_type_holds_an_angle(type_in(board, slot)) &&
           dj_level_find(level, dj_part_on(dj_level_get(level, slot), 0)) == particle;
}

/* What is `best` wins over what only `suits`, as a motor does over the particle at its hub. */
static int find_among(DjBoard *board, const GArray *hits, Suits best, Suits suits)
{
    int slot = find_hit(board, hits, best);

    if (slot >= 0)
        return slot;
    slot = find_hit(board, hits, suits);
    if (slot < 0)
        return find_around(board, hits, suits);

    int around = find_around(board, hits, best);
    return is_hub_of(board, slot, around) ? around : slot;
}

/* The motor or the like on the hub of a disc that is hit, or -1. */
static int find_on_wheel(DjBoard *board, const GArray *hits, Suits suits)
{
    const DjLevel *level = dj_board_level(board);

    for (guint i = 0; i < hits->len; i++) {
        const DjPart *wheel = dj_level_get(level, g_array_index(hits, int, i));
        if (!dj_part_is_disc(wheel))
            continue;

        int hub = dj_end_slot(level, wheel, 0);
        g_autoptr(GArray) users = dj_board_keep_editable(board, dj_select_users(level, hub));
        for (guint k = 0; k < users->len; k++) {
            int user = g_array_index(users, int, k);
            if (is_hub_of(board, hub, user) && suits(type_in(board, user)))
                return user;
        }
    }
    return -1;
}

/* A wheel stands for its motor. A picture covers the machine that is meant, so without Alt it wins
 * only over a plate, or over what is not `best`. */
static int find_part(DjBoard *board, Suits best, Suits suits)
{
    g_autoptr(GArray) hits = dj_board_pick(board);
    int picture = -1;

    for (guint i = hits->len; i-- > 0;) {
        const DjPartType *type = type_in(board, g_array_index(hits, int, i));
        if (type && dj_type_rides(type) && best(type)) {
            picture = g_array_index(hits, int, i);
            g_array_remove_index(hits, i);
        }
    }

    int slot = find_among(board, hits, best, suits);
    if (dj_board_pointer(board)->keys & GDK_ALT_MASK)
        return picture >= 0 ? picture : slot;
    if (slot >= 0 && !is_plate(board, slot) && best(type_in(board, slot)))
        return slot;

    int motor = find_on_wheel(board, hits, best);
    return motor >= 0 ? motor : picture >= 0 ? picture : slot;
}

static DjVec middle_of(const DjBoard *board, int slot)
{
    DjStage stage = dj_stage_for_level(dj_board_level(board));

    return dj_box_centre(dj_actor_bounds((DjActor){&stage, slot}, dj_board_pixel(board)));
}

static void draw_input_badge(DjBoard *board, cairo_t *cr, int source)
{
    const DjLevel *level = dj_board_level(board);
    int target = dj_board_hovered(board);
    const char *input = target >= 0 ? dj_find_free_input(level, source, target) : NULL;

    if (input)
        dj_mark_badge(cr, dj_board_camera(board),
                      dj_vec_add(dj_board_pointer(board)->pixels, dj_vec(0, 32)), "%s: %s",
                      dj_part_id(dj_level_get(level, target)),
                      dj_input_label(level, target, input));
}

/* ---- From a source to a target ---- */

static int source_of(const DjBoard *board)
{
    return *(const int *)dj_board_gesture_state(board);
}

static void make_wire(DjBoard *board, DjLevel *level)
{
    const DjToolEntry *entry = dj_board_tool(board);
    int target = dj_board_hovered(board);
    const char *input = dj_find_free_input(level, source_of(board), target);

    if (input)
        dj_edit_wire(level, (DjTypedTool){entry->type, entry->tool}, source_of(board), target,
                     input);
    else
        dj_board_object(board, _("Those two are wired already."));
}

static void aim_at_target(DjBoard *board)
{
    int target = find_part(board, is_drivable_or_starts, has_any_input);

    dj_board_set_hovered(board, target == source_of(board) ? -1 : target);
    if (dj_board_hovered(board) >= 0)
        dj_board_preview(board, dj_board_gesture(board));
}

static void take_target(DjBoard *board)
{
    if (dj_board_hovered(board) >= 0)
        dj_making_commit(board);
}

/* A click on the source leaves the wire in hand, for a second click on its target. */
static void release(DjBoard *board)
{
    if (!dj_board_pointer(board)->dragged)
        return;
    if (dj_board_hovered(board) >= 0)
        dj_making_commit(board);
    else
        dj_board_cancel(board);
}

static void draw_loose_wire(DjBoard *board, cairo_t *cr)
{
    int source = source_of(board);

    dj_board_draw_halo(board, cr, &source, 1);
    draw_input_badge(board, cr, source);
    if (dj_board_hovered(board) < 0)
        dj_mark_line(cr, dj_camera_to_pixels(dj_board_camera(board), middle_of(board, source)),
                     dj_board_pointer(board)->pixels, DJ_GREY, true);
}

static const DjBehaviour choosing_target = {
    .hint = N_("Go on to the part that it is to drive, or press Escape to cancel."),
    .press = take_target,
    .move = aim_at_target,
    .release = release,
    .draw = draw_loose_wire,
    .make = make_wire,
    .free_state = g_free,
};

static void aim_at_source(DjBoard *board)
{
    dj_board_set_cursor(board, "crosshair");
    dj_board_set_hovered(board, find_part(board, dj_type_has_output, dj_type_has_output));
}

static void take_source(DjBoard *board)
{
    int source = dj_board_hovered(board);

    if (source >= 0)
        dj_making_start(board, &choosing_target, g_memdup2(&source, sizeof source));
    else
        dj_document_tell(dj_board_document(board), "%s",
                         _("A wire starts at a part with an output, such as a key or a switch."));
}

const DjBehaviour dj_wire_tool = {.press = take_source, .move = aim_at_source};

/* ---- A new source for a target ---- */

static DjTypedTool find_wire_tool(const DjBoard *board)
{
    for (guint i = 0; i < dj_board_toolbox(board)->len; i++) {
        const DjToolEntry *entry = dj_board_toolbox(board)->pdata[i];
        if (entry->behaviour == &dj_wire_tool)
            return (DjTypedTool){entry->type, entry->tool};
    }
    return (DjTypedTool){0};
}

static void make_source(DjBoard *board, DjLevel *level)
{
    DjMaker maker = dj_making_maker(board, level);
    DjTypedTool wire = find_wire_tool(board);
    int target = dj_board_hovered(board);

    if (target < 0 || !wire.tool) {
        dj_board_object(board, _("There is nothing here that a wire can drive."));
        return;
    }

    DjVec at =
        dj_vec_add_scaled(middle_of(board, target), dj_vec(0, SOURCE_RISE), dj_board_pixel(board));
    dj_maker_click(&maker, dj_bare_spot(dj_snap_to_pixel(board, at)), -1, NULL);
    dj_edit_wire(level, wire, dj_level_n_slots(level) - 1, target,
                 dj_find_free_input(level, -1, target));
}

static void aim_at_driven(DjBoard *board)
{
    dj_board_set_cursor(board, "crosshair");
    dj_board_set_hovered(board, find_part(board, is_drivable, is_drivable));
    if (dj_board_hovered(board) >= 0)
        dj_board_preview(board, &dj_wired_source_tool);
}

static void draw_driven(DjBoard *board, cairo_t *cr)
{
    draw_input_badge(board, cr, -1);
}

const DjBehaviour dj_wired_source_tool = {
    .press = dj_making_click,
    .move = aim_at_driven,
    .draw = draw_driven,
    .make = make_source,
};
