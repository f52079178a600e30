/* Drawing and dragging bodies, without a window. */
#include "../edit/bodies.h"
#include "board.h"

static const DjLevel *level_of(DjBoard *board)
{
    return dj_board_level(board);
}

static const char *selection_of(DjBoard *board)
{
    return ids_of(level_of(board), dj_board_selection(board));
}

static void test_a_stack_is_not_joined(void)
{
    g_autoptr(DjBoard) board = board_new(FLOOR);

    take(board, "box");
    drag(board, 0, 0, 1, 1);
    drag(board, 0, 1, 1, 2);
    drag(board, 2, 2, 3, 3);
    take(board, DJ_SELECT_TOOL);
    drag(board, 2.3, 2.3, 0.33, 2.28);
    take(board, "polygon");
    click(board, 0, 3);
    click(board, 1, 3);
    click(board, 0.5, 3.5);
    click(board, 0, 3);

    Census census = census_of(level_of(board));
    g_assert_cmpint(census.n_bodies, ==, 4);
    assert_near(census.area, 3.25, 1e-9);
    dj_level_foreach(level_of(board), slot)
        g_assert_false(dj_level_body_member(level_of(board), slot).is_joint);
    g_assert_cmpint(dj_level_n_parts(level_of(board)), ==, 3 + 3 * 5 + 4);
}

static void test_a_crossed_outline_is_not_made(void)
{
    g_autoptr(DjBoard) board = board_new("");

    take(board, "polygon");
    click(board, 0, 0);
    click(board, 2, 0);
    click(board, 0, 2);
    click(board, 2, 2);
    assert_contains(dj_board_hint(board), "crosses");
    click(board, 0, 0);
    g_assert_cmpint(dj_level_n_parts(level_of(board)), ==, 0);
    dj_board_take_back(board);
    click(board, 0, 0);
    assert_near(census_of(level_of(board)).area, 2, 1e-9);
}

static void test_a_freehand_outline_may_overshoot(void)
{
    g_autoptr(DjBoard) board = board_new("");
    DjVec at = pixels(board, 1.1, 1);

    take(board, "polygon");
    dj_board_press(board, at, GDK_ALT_MASK, 1);
    /* It spirals in from 1.1 m to a circle of 1 m, and out again across its start. */
    for (int degrees = 5; degrees <= 400; degrees += 5) {
        double radius = 1 + fmax(0, fmax(20 - degrees, degrees - 380)) / 200;
        at =
            pixels(board, radius * cos(degrees * DJ_DEGREE), 1 + radius * sin(degrees * DJ_DEGREE));
        dj_board_move(board, at, GDK_ALT_MASK);
    }
    dj_board_release(board, at, GDK_ALT_MASK);
    assert_near(census_of(level_of(board)).area, DJ_PI, 0.15);
}

static void test_ends_attach_and_detach(void)
{
    g_autoptr(DjBoard) board = board_new(TEST_BOX("b", 0, 0, 2, 2, ""));

    take(board, "rod");
    drag(board, -2, 3, 0.5, 1.5);
    const char *end = carried_by(level_of(board), "b");
    assert_at(level_of(board), end, 0.5, 1.5);

    take(board, DJ_SELECT_TOOL);
    drag(board, 1.5, 0.5, 2.5, 0.5);
    assert_at(level_of(board), end, 1.5, 1.5);
    drag(board, 1.5, 1.5, 0, 3);
    g_assert_cmpstr(carried_by(level_of(board), "b"), ==, "");
    drag(board, 0, 3, 2.5, 2.04);
    g_assert_cmpstr(carried_by(level_of(board), "b"), ==, end);
    assert_at(level_of(board), end, 2.5, 2);
    drag_with(board, pixels(board, 2.5, 2), pixels(board, 2.5, 3), GDK_ALT_MASK);
    g_assert_cmpstr(carried_by(level_of(board), "b"), ==, end);

    /* A wall that ends against it does not nail it. */
    take(board, "wall");
    drag(board, -1, 0.5, 1, 0.5);
    g_assert_cmpstr(carried_by(level_of(board), "b"), ==, end);
}

static void test_dragging_corners(void)
{
    g_autoptr(DjBoard) board = board_new(TEST_BOX("b", 0, 0, 2, 2, ""));

    drag(board, 2, 2, 3, 2);
    assert_near(census_of(level_of(board)).area, 5, 1e-9);
    dj_board_press(board, pixels(board, 3, 2), 0, 1);
    dj_board_move(board, pixels(board, -1, 1), 0);
    assert_contains(dj_board_hint(board), "crosses");
    dj_board_release(board, pixels(board, -1, 1), 0);
    assert_at(level_of(board), "b3", 3, 2);

    click(board, 0.5, 0.5);
    drag(board, 1, 0, 1, -1);
    assert_near(census_of(level_of(board)).area, 6, 1e-9);
    drag(board, 1, -1, 0, 0);
    g_assert_cmpint(dj_part_n_on(test_part(level_of(board), "b")), ==, 4);
    dj_document_undo(dj_board_document(board));
    assert_near(census_of(level_of(board)).area, 6, 1e-9);
}

static void test_dragging_a_ball(void)
{
    g_autoptr(DjBoard) board = board_new(CAR);

    drag(board, 0.5, 1, 1.5, 1);
    assert_at(level_of(board), "rim", 1.5, 0.5);
    assert_at(level_of(board), "c1", 0, 1);
    g_assert_cmpstr(carried_by(level_of(board), "c"), ==, "axle");

    click(board, 1.7, 0.8);
    g_assert_cmpstr(selection_of(board), ==, "wheel");
    drag(board, 1.85, 0.65, 2.2, 0.3);
    assert_at(level_of(board), "rim", 1.5, 0);
    drag(board, 1.9, 0.6, 1.9, -0.4);
    assert_at(level_of(board), "axle", 1.5, 0);
    g_assert_cmpstr(carried_by(level_of(board), "c"), ==, "");
}

static void test_what_lies_on_a_body_is_picked_first(void)
{
    g_autoptr(DjBoard) board = board_new(TEST_BOX("box", -2, 0, 2, 2, "") BEAM
                                         "<build-zone id='z' from='-3 -1' to='3 3'/>");

    click(board, 1.5, 0.5);
    g_assert_cmpstr(selection_of(board), ==, "box");
    click(board, 0.4, 1);
    g_assert_cmpstr(selection_of(board), ==, "beam");
}

static void test_a_motor_takes_one_click(void)
{
    g_autoptr(DjBoard) board = board_new("");

    take(board, "ball");
    drag(board, 0, 1, 1, 1);
    take(board, "motor");
    click(board, 0.5, 0.5);
    g_assert_null(dj_board_gesture(board));
    const DjPart *motor = last_part(board);
    const char *before = xml_of(level_of(board));
    click(board, -0.5, 0.5);
    g_assert_cmpstr(xml_of(level_of(board)), ==, before);

    /* Nailed at its centre, it turns 90° in a second. */
    g_autoptr(DjWorld) world = dj_world_new(level_of(board), NULL);
    test_run(world, 1);
    assert_near(dj_vec_distance(test_position(world, dj_part_on(motor, 2)), dj_vec(0, 2)), 0, 0.05);

    g_autoptr(DjLevel) rest = dj_level_copy(level_of(board));
    g_autoptr(GArray) all = dj_select_all(rest), ball = dj_select_plates(rest, DJ_SLOTS(all));
    g_assert_null(dj_edit_delete_with_ends(rest, DJ_SLOTS(ball)));
    g_assert_cmpstr(all_ids(rest), ==, "");
}

static void edit_two_at_random(DjBoard *board, GRand *random)
{
    DjLevel *level = dj_board_begin(board, "Edit", NULL);
    g_autoptr(GArray) all = dj_select_all(level), plates = dj_select_plates(level, DJ_SLOTS(all));
    int choice = g_rand_int_range(random, 0, 5);

    if (choice < 2 && plates->len > 1) {
        const int *pair =
            &g_array_index(plates, int, g_rand_int_range(random, 0, (int)plates->len - 1));
        GArray *results = (choice ? dj_edit_unite : dj_edit_subtract)(level, pair, 2, NULL);
        g_clear_pointer(&results, g_array_unref);
    } else if (choice < 4 && all->len > 1) {
        int index = g_rand_int_range(random, 0, (int)all->len - 1);
        g_free(dj_edit_delete_with_ends(level, &g_array_index(all, int, index), 2));
    }
    dj_board_commit(board);
}

/* Dragging, drawing, joining and cutting at random never leaves a body that cannot run. */
static void test_random_work(void)
{
    static const char *const tools[] = {"box",          "ball",        "rod",    "motor",
                                        "hinge-bodies", "weld-bodies", "pose",   "polygon",
                                        "select",       "select",      "select", "select"};

    for (int seed = 0; seed < 12; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(DjBoard) board = board_new(CAR);
        const char *start = xml_of(level_of(board));

        for (int turn = 0; turn < 120; turn++) {
            take(board, tools[g_rand_int_range(random, 0, DJ_COUNT(tools))]);
            for (int i = g_rand_int_range(random, 0, 3); i >= 0; i--) {
                DjVec at[2];
                for (int k = 0; k < 2; k++) {
                    at[k].x = 200 + 20 * g_rand_int_range(random, 0, 14);
                    at[k].y = 100 + 20 * g_rand_int_range(random, 0, 14);
                }
                drag_with(board, at[0], at[g_rand_boolean(random)], 0);
            }
            dj_board_finish(board);
            edit_two_at_random(board, random);
            assert_whole(level_of(board));
            dj_level_foreach(level_of(board), slot)
                if (dj_part_is_plate(dj_level_get(level_of(board), slot)))
                    g_assert_true(dj_check_outline(level_of(board), slot, NULL));
        }
        while (dj_history_undo_label(dj_document_history(dj_board_document(board))))
            dj_document_undo(dj_board_document(board));
        g_assert_cmpstr(xml_of(level_of(board)), ==, start);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/board/bodies/stack", test_a_stack_is_not_joined);
    g_test_add_func("/board/bodies/crossed-outline", test_a_crossed_outline_is_not_made);
    g_test_add_func("/board/bodies/freehand", test_a_freehand_outline_may_overshoot);
    g_test_add_func("/board/bodies/attach", test_ends_attach_and_detach);
    g_test_add_func("/board/bodies/corners", test_dragging_corners);
    g_test_add_func("/board/bodies/ball", test_dragging_a_ball);
    g_test_add_func("/board/bodies/picking", test_what_lies_on_a_body_is_picked_first);
    g_test_add_func("/board/bodies/motor", test_a_motor_takes_one_click);
    g_test_add_func("/board/bodies/random", test_random_work);
    return g_test_run();
}
