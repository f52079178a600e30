/* The canvas's tools, driven without a window. */
#include "../edit/helpers.h"
#include "editor/canvas/board.h"
#include "editor/canvas/snap.h"
#include "editor/canvas/tools.h"
#include "play/rules.h"

#define BEAM "<particle id='a' at='-1 1'/><particle id='b' at='1 1'/><rod id='beam' on='a b'/>"
#define FLOOR \
    "<particle id='l' at='-2 0' fixed='true'/><particle id='r' at='2 0' fixed='true'/>" \
    "<wall id='floor' on='l r' endless='true'/>"

/* It shows x from -4 to 4 and y from -2 to 4, with a grid of 0.25 m. */
static DjBoard *board_new(const char *parts)
{
    g_autoptr(DjDocument) document = dj_document_new(test_level("%s", parts));
    DjBoard *board = dj_board_new(document, NULL, NULL);

    board->camera = (DjCamera){{0, 1}, 80, 640, 480};
    return board;
}

static void take(DjBoard *board, const char *tool)
{
    dj_board_take_tool(board, dj_toolbox_find(board->toolbox, tool));
}

static DjVec pixels(DjBoard *board, double x, double y)
{
    return dj_camera_to_pixels(&board->camera, dj_vec(x, y));
}

static void drag_with(DjBoard *board, DjVec from, DjVec to, GdkModifierType keys)
{
    dj_board_press(board, from, 0, 1);
    dj_board_move(board, dj_vec_lerp(from, to, 0.5), keys);
    dj_board_release(board, to, keys);
}

static void drag(DjBoard *board, double x1, double y1, double x2, double y2)
{
    drag_with(board, pixels(board, x1, y1), pixels(board, x2, y2), 0);
}

static void click(DjBoard *board, double x, double y)
{
    drag(board, x, y, x, y);
}

static const DjPart *last_part(DjBoard *board)
{
    g_autoptr(GArray) all = dj_slots_from(board->level, 0);

    return dj_level_get(board->level, g_array_index(all, int, all->len - 1));
}

static void assert_snaps(DjBoard *board, DjVec at, GdkModifierType keys, DjVec expected)
{
    board->pointer.keys = keys;
    DjSpot spot = dj_snap(board, at, (DjSnapRequest){.from = &(DjVec){0, 2}});
    assert_near(spot.at.x, expected.x, 1e-8);
    assert_near(spot.at.y, expected.y, 1e-8);
}

static void test_snapping(void)
{
    g_autoptr(DjBoard) board = board_new(BEAM FLOOR "<particle id='off' at='2.13 2.07'/>");

    assert_snaps(board, dj_vec(-2.2, 2.8), 0, dj_vec(-2.25, 2.75));
    assert_snaps(board, dj_vec(2.2, 2), 0, dj_vec(2.13, 2.07));
    assert_snaps(board, dj_vec(2.204, 2.001), GDK_CONTROL_MASK, dj_vec(2.2, 2));
    assert_snaps(board, dj_vec(-0.3, 1.05), 0, dj_vec(-1.0 / 3, 1));
    assert_snaps(board, dj_vec(0.9, 2.46), GDK_SHIFT_MASK, dj_vec(sqrt(3) / 2, 2.5));
    g_assert_cmpint(dj_snap(board, dj_vec(3.4, 0.05), (DjSnapRequest){0}).line, ==,
                    dj_level_find(board->level, "floor"));
}

static void test_preview_is_what_is_made(void)
{
    g_autoptr(DjBoard) board = board_new(BEAM);

    board->file = "chosen.png";
    for (guint i = 0; i < board->toolbox->len; i++) {
        const DjOffer *offer = board->toolbox->pdata[i];
        if (!offer->behaviour->make || offer->behaviour == &dj_freehand_tool)
            continue;
        const char *before = xml_of(board->level), *preview = NULL;
        const DjVec points[] = {{-3, 3}, {0.5, 1}, {2, 3}, {-3, 3}};

        take(board, offer->name);
        for (int p = 0; p < DJ_COUNT(points) && g_str_equal(before, xml_of(board->level)); p++) {
            dj_board_move(board, pixels(board, points[p].x, points[p].y), 0);
            preview = xml_of(board->draft);
            click(board, points[p].x, points[p].y);
        }
        g_test_message("%s", offer->name);
        g_assert_null(board->gesture);
        g_assert_cmpstr(xml_of(board->level), !=, before);
        g_assert_cmpstr(xml_of(board->level), ==, preview);
        assert_whole(board->level);
        dj_document_undo(board->document);
        g_assert_cmpstr(xml_of(board->level), ==, before);
    }
}

static void test_ends_on_lines_are_tied(void)
{
    g_autoptr(DjBoard) board = board_new(BEAM FLOOR);

    take(board, "rod");
    drag(board, 0.5, 0, 0, 1);
    const DjPart *rod = last_part(board);
    g_assert_true(dj_part_flag(test_part(board->level, dj_part_on(rod, 0)), "fixed"));
    g_autofree char *pin = g_strdup_printf("on=\"%s a b\"", dj_part_on(rod, 1));
    assert_contains(xml_of(board->level), pin);

    /* The same rod a second time is no edit at all. */
    guint state = dj_history_state(dj_document_history(board->document));
    drag(board, 0, 1, 0.5, 0);
    g_assert_cmpuint(dj_history_state(dj_document_history(board->document)), ==, state);
}

static void test_drop_welds_every_match(void)
{
    g_autoptr(DjBoard) board = board_new(
        BEAM "<particle id='c' at='-1 2'/><particle id='d' at='1 2'/><particle id='e' at='0 3'/>"
             "<rod id='ce' on='c e'/><rod id='de' on='d e'/>");

    drag(board, -1.5, 3.5, 1.5, 1.5);
    drag(board, -1, 2, -1.03, 1.02);
    g_assert_cmpstr(all_ids(board->level), ==, "a b beam e ce de");
    assert_contains(xml_of(board->level), "on=\"b e\"");
    assert_at(board->level, "e", 0, 2);
}

static void test_guest_joins_its_hosts_group(void)
{
    g_autoptr(DjBoard) board = board_new(
        "<particle id='a' at='-1 1' group='doll'/><particle id='b' at='1 1' group='doll'/>"
        "<rod id='beam' on='a b' group='doll'/>");

    take(board, "jewel");
    click(board, 0.3, 1);
    g_assert_cmpint(dj_host_slot(board->level, last_part(board)), ==,
                    dj_level_find(board->level, "beam"));
    g_assert_cmpstr(ids_of(board->level, dj_select_members(board->level, "group", "doll")), ==,
                    all_ids(board->level));
}

static void test_locked_layer(void)
{
    g_autoptr(DjBoard) board = board_new("<layer name='ground' locked='true'/>"
                                         "<particle id='post' at='0.1 0.1' layer='ground'/>");

    board->layer = g_strdup("ground");
    click(board, 0.1, 0.1);
    g_assert_cmpstr(ids_of(board->level, dj_board_selection(board)), ==, "");
    take(board, "rod");
    drag(board, 0.1, 0.1, 2, 2);
    g_assert_cmpstr(dj_part_on(last_part(board), 0), ==, "post");
    g_assert_cmpstr(dj_part_text(last_part(board), "layer"), ==, "");
}

#define PUZZLE \
    "<rules budget='70' anchors-ref='anchor'><allow name='rod' cost='10'/>" \
    "<allow name='spring' cost='20'/></rules>" \
    "<particle id='anchor' at='-1 0' fixed='true'/><particle id='post' at='1 0' fixed='true'/>" \
    "<build-zone id='zone' from='-2 -1' to='2 2'/>"

static DjBoard *puzzle_new(void)
{
    DjBoard *board = board_new(PUZZLE);

    dj_board_restrict(board, dj_level_n_slots(board->level), (const char *const[]){"spring", NULL});
    return board;
}

static void test_player_rules(void)
{
    g_autoptr(DjBoard) board = puzzle_new();
    g_autoptr(GString) offered = g_string_new("");

    for (guint i = 0; i < board->toolbox->len; i++)
        if (dj_board_offers(board, board->toolbox->pdata[i]))
            g_string_append_printf(offered, "%s ", ((DjOffer *)board->toolbox->pdata[i])->name);
    g_assert_cmpstr(offered->str, ==, "select rod ");

    const char *bare = xml_of(board->level);
    drag(board, 1, 0, 1.5, 1);
    take(board, "rod");
    dj_board_move(board, pixels(board, 0, 1), 0);
    g_assert_null(board->objection);
    dj_board_move(board, pixels(board, 3, 1), 0);
    assert_contains(dj_board_hint(board), "build zone");
    drag(board, -1, 0, 3, 0);
    g_assert_cmpstr(xml_of(board->level), ==, bare);

    drag(board, -1, 0, 1, 0);
    g_assert_cmpstr(dj_part_on(last_part(board), 0), ==, "anchor");
    g_assert_cmpstr(dj_part_on(last_part(board), 1), !=, "post");

    /* Dragging the rod moves only the player's end of it, and never out of the zone. */
    take(board, DJ_SELECT_TOOL);
    drag(board, 0, 0, 0, 1);
    assert_at(board->level, "anchor", -1, 0);
    assert_at(board->level, dj_part_on(last_part(board), 1), 1, 1);
    dj_board_press(board, pixels(board, 1, 1), 0, 1);
    dj_board_move(board, pixels(board, 1, 3), 0);
    g_assert_cmpstr(dj_board_hint(board), ==, "Not allowed: it is outside the build zones.");
    dj_board_release(board, pixels(board, 1, 3), 0);
    assert_at(board->level, dj_part_on(last_part(board), 1), 1, 1);
}

static void test_snapping_stays_in_the_zone(void)
{
    g_autoptr(DjBoard) board = board_new("<rules><allow name='particle'/></rules>"
                                         "<build-zone id='zone' from='-1 -1' to='0.99 1'/>");

    dj_board_restrict(board, dj_level_n_slots(board->level), NULL);
    board->snap_to_grid = true;
    take(board, "particle");
    dj_board_move(board, pixels(board, 0.97, 0), 0);
    g_assert_null(board->objection);
    g_assert_cmpfloat_with_epsilon(board->spot.at.x, 0.97, 1e-9);
    dj_board_move(board, pixels(board, 0.47, 0), 0);
    g_assert_cmpfloat(board->spot.at.x, ==, 0.5);
    dj_board_move(board, pixels(board, 1.03, 0), 0);
    g_assert_nonnull(board->objection);
}

static void test_stroke_stops_at_the_budget(void)
{
    g_autoptr(DjBoard) board =
        board_new("<rules budget='30'><allow name='mirror' cost='10'/></rules>");
    int first = dj_level_n_slots(board->level);
    double cost;

    dj_board_restrict(board, first, NULL);
    take(board, "mirror");
    dj_board_press(board, pixels(board, -3, 1), 0, 1);
    for (int step = 1; step <= 24; step++)
        dj_board_move(board, pixels(board, -3 + step * 0.25, 1), 0);
    assert_contains(dj_board_hint(board), "budget");
    dj_board_release(board, pixels(board, 3, 1), 0);

    g_autoptr(GPtrArray) problems = dj_build_check(board->level, first, &cost);
    g_assert_cmpuint(problems->len, ==, 0);
    assert_near(cost, 30, 1e-6);
}

static void test_player_leaves_no_loose_ends(void)
{
    g_autoptr(DjBoard) board = puzzle_new();
    const char *bare = xml_of(board->level);

    take(board, "rod");
    drag(board, 0, 1, 1, 1);
    dj_edit_delete(dj_board_begin(board, "Delete", NULL), &board->first_slot, 1);
    g_assert_true(dj_board_commit(board));
    g_assert_cmpstr(xml_of(board->level), ==, bare);
}

static void act_at_random(DjBoard *board, GRand *random)
{
    static const GdkModifierType keys[] = {0,           0, 0, 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK,
                                           GDK_ALT_MASK};
    DjVec at = pixels(board, g_rand_int_range(random, -6, 7) / 2.0, 0);
    GdkModifierType held = keys[g_rand_int_range(random, 0, DJ_COUNT(keys))];
    int roll = g_rand_int_range(random, 0, 40);
    const DjOffer *offer =
        board->toolbox->pdata[g_rand_int_range(random, 0, (int)board->toolbox->len)];

    at.y = pixels(board, 0, g_rand_int_range(random, -2, 7) / 2.0).y;
    if (roll == 0)
        dj_board_cancel(board);
    else if (roll == 1)
        dj_board_finish(board);
    else if (roll == 2)
        dj_board_take_back(board);
    else if (roll == 3 || dj_level_n_parts(board->level) > 80)
        dj_document_undo(board->document);
    else if (roll < 10)
        take(board, roll < 7 || !dj_board_offers(board, offer) ? DJ_SELECT_TOOL : offer->name);
    else if (roll < 20)
        dj_board_move(board, at, held);
    else if (board->pointer.down)
        dj_board_release(board, at, held);
    else
        dj_board_press(board, at, held, roll == 20 ? 2 : 1);
}

static void assert_same_picture(cairo_surface_t *patched, cairo_surface_t *fresh)
{
    const guchar *a = cairo_image_surface_get_data(patched),
                 *b = cairo_image_surface_get_data(fresh);
    int size = cairo_image_surface_get_stride(fresh) * cairo_image_surface_get_height(fresh);
    int worst = 0;

    for (int i = 0; i < size; i++)
        worst = MAX(worst, abs(a[i] - b[i]));
    /* Cairo shades an edge a little differently where a clip cuts the shape. */
    g_assert_cmpint(worst, <=, 48);
}

/* Whatever the hand does, the level stays whole, the patched picture is the one that a fresh
 * painting gives, and undoing everything leaves no trace. */
static void test_random_gestures(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(DjBoard) board = board_new(BEAM FLOOR);
    const char *before = xml_of(board->level);
    cairo_surface_t *window = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 64, 64);
    cairo_t *cr = cairo_create(window);

    for (int i = 0; i < 3000; i++) {
        act_at_random(board, random);
        cairo_surface_t *patched = dj_picture_update(board->picture, &board->camera, 1);
        dj_board_draw_marks(board, cr);
        g_assert_cmpint(dj_document_is_editing(board->document), ==, board->gesture != NULL);
        if (i % 20 > 0)
            continue;
        DjPicture *fresh = dj_picture_new(board->document);
        assert_same_picture(patched, dj_picture_update(fresh, &board->camera, 1));
        dj_picture_free(fresh);
        assert_whole(board->level);
    }
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(window);

    dj_board_cancel(board);
    g_assert_cmpstr(xml_of(board->level), !=, before);
    while (dj_history_undo_label(dj_document_history(board->document)))
        dj_document_undo(board->document);
    g_assert_cmpstr(xml_of(board->level), ==, before);
}

static void test_random_player_obeys_the_rules(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(DjBoard) board = puzzle_new();
    double dearest = 0, cost = 0;

    for (int i = 0; i < 20000; i++) {
        act_at_random(board, random);
        if (board->gesture)
            continue;
        g_autoptr(GPtrArray) problems = dj_build_check(board->level, board->first_slot, &cost);
        g_assert_cmpuint(problems->len, ==, 0);
        assert_at(board->level, "anchor", -1, 0);
        assert_at(board->level, "post", 1, 0);
        dearest = fmax(dearest, cost);
    }
    g_assert_cmpfloat(dearest, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/board/snapping", test_snapping);
    g_test_add_func("/board/preview-is-what-is-made", test_preview_is_what_is_made);
    g_test_add_func("/board/ends-on-lines-are-tied", test_ends_on_lines_are_tied);
    g_test_add_func("/board/drop-welds-every-match", test_drop_welds_every_match);
    g_test_add_func("/board/guest-joins-its-hosts-group", test_guest_joins_its_hosts_group);
    g_test_add_func("/board/locked-layer", test_locked_layer);
    g_test_add_func("/board/player-rules", test_player_rules);
    g_test_add_func("/board/snapping-stays-in-the-zone", test_snapping_stays_in_the_zone);
    g_test_add_func("/board/stroke-stops-at-the-budget", test_stroke_stops_at_the_budget);
    g_test_add_func("/board/player-leaves-no-loose-ends", test_player_leaves_no_loose_ends);
    g_test_add_func("/board/random-gestures", test_random_gestures);
    g_test_add_func("/board/random-player", test_random_player_obeys_the_rules);
    return g_test_run();
}
