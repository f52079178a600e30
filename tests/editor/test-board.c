/* The canvas's tools, driven without a window. */
#include "board.h"

static void assert_snaps(DjBoard *board, DjVec at, GdkModifierType keys, DjVec expected)
{
    dj_board_set_keys(board, keys);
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
                    dj_level_find(dj_board_level(board), "floor"));
}

static void test_preview_is_what_is_made(void)
{
    g_autoptr(DjBoard) board = board_new(
        BEAM "<particle id='hub' at='-2.5 3'/><particle id='rim' at='-1.5 3'/>"
             "<disc id='ball' on='hub rim'/>"
             "<particle id='hub2' at='2.5 3'/><particle id='rim2' at='3.5 3'/>"
             "<disc id='wheel' on='hub2 rim2'/><fan id='fan' from='-3.5 2.5' to='-2.75 3.5'/>");

    for (guint i = 0; i < dj_board_toolbox(board)->len; i++) {
        const DjToolEntry *entry = dj_board_toolbox(board)->pdata[i];
        if (!entry->behaviour->make || entry->behaviour == &dj_freehand_tool ||
            dj_tool_entry_asset(entry))
            continue;
        const char *before = xml_of(dj_board_level(board)), *preview = NULL;
        const DjVec points[] = {{-3, 3}, {0.5, 1}, {2, 3}, {-3, 3}};

        take(board, entry->name);
        for (int p = 0; p < DJ_COUNT(points) && g_str_equal(before, xml_of(dj_board_level(board)));
             p++) {
            dj_board_move(board, pixels(board, points[p].x, points[p].y), 0);
            preview = xml_of(dj_board_draft(board));
            click(board, points[p].x, points[p].y);
        }
        g_test_message("%s", entry->name);
        g_assert_null(dj_board_gesture(board));
        g_assert_cmpstr(xml_of(dj_board_level(board)), !=, before);
        g_assert_cmpstr(xml_of(dj_board_level(board)), ==, preview);
        assert_whole(dj_board_level(board));
        /* A spawner goes on to ask for its pattern. */
        dj_document_end_picking(dj_board_document(board), false);
        dj_document_undo(dj_board_document(board));
        g_assert_cmpstr(xml_of(dj_board_level(board)), ==, before);
    }
}

static void test_ends_on_lines_are_tied(void)
{
    g_autoptr(DjBoard) board = board_new(BEAM FLOOR);

    take(board, "rod");
    drag(board, 0.5, 0, 0, 1);
    const DjPart *rod = last_part(board);
    g_assert_true(dj_part_flag(test_part(dj_board_level(board), dj_part_on(rod, 0)), "fixed"));
    g_autofree char *pin = g_strdup_printf("on=\"%s a b\"", dj_part_on(rod, 1));
    assert_contains(xml_of(dj_board_level(board)), pin);

    /* The same rod a second time is no edit at all. */
    guint state = dj_history_state(dj_document_history(dj_board_document(board)));
    drag(board, 0, 1, 0.5, 0);
    g_assert_cmpuint(dj_history_state(dj_document_history(dj_board_document(board))), ==, state);
}

static void test_drop_welds_every_match(void)
{
    g_autoptr(DjBoard) board = board_new(
        BEAM "<particle id='c' at='-1 2'/><particle id='d' at='1 2'/><particle id='e' at='0 3'/>"
             "<rod id='ce' on='c e'/><rod id='de' on='d e'/>");

    drag(board, -1.5, 3.5, 1.5, 1.5);
    drag(board, -1, 2, -1.03, 1.02);
    g_assert_cmpstr(all_ids(dj_board_level(board)), ==, "a b beam e ce de");
    assert_contains(xml_of(dj_board_level(board)), "on=\"b e\"");
    assert_at(dj_board_level(board), "e", 0, 2);
}

static void test_guest_joins_its_hosts_group(void)
{
    g_autoptr(DjBoard) board = board_new(
        "<particle id='a' at='-1 1' group='doll'/><particle id='b' at='1 1' group='doll'/>"
        "<rod id='beam' on='a b' group='doll'/>");

    take(board, "jewel");
    click(board, 0.3, 1);
    g_assert_cmpint(dj_host_slot(dj_board_level(board), last_part(board)), ==,
                    dj_level_find(dj_board_level(board), "beam"));
    g_assert_cmpstr(
        ids_of(dj_board_level(board), dj_select_members(dj_board_level(board), "group", "doll")),
        ==, all_ids(dj_board_level(board)));
}

static void test_locked_layer(void)
{
    g_autoptr(DjBoard) board = board_new("<layer name='ground' locked='true'/>"
                                         "<particle id='post' at='0.1 0.1' layer='ground'/>");

    dj_board_set_layer(board, "ground");
    click(board, 0.1, 0.1);
    g_assert_cmpstr(ids_of(dj_board_level(board), dj_board_selection(board)), ==, "");
    take(board, "rod");
    drag(board, 0.1, 0.1, 2, 2);
    g_assert_cmpstr(dj_part_on(last_part(board), 0), ==, "post");
    g_assert_cmpstr(dj_part_text(last_part(board), "layer"), ==, "");
}

static void act_at_random(DjBoard *board, GRand *random)
{
    static const GdkModifierType keys[] = {0,           0, 0, 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK,
                                           GDK_ALT_MASK};
    DjVec at = pixels(board, g_rand_int_range(random, -6, 7) / 2.0, 0);
    GdkModifierType held = keys[g_rand_int_range(random, 0, DJ_COUNT(keys))];
    int roll = g_rand_int_range(random, 0, 40);
    const DjToolEntry *entry =
        dj_board_toolbox(board)
            ->pdata[g_rand_int_range(random, 0, (int)dj_board_toolbox(board)->len)];

    at.y = pixels(board, 0, g_rand_int_range(random, -2, 7) / 2.0).y;
    if (roll == 0)
        dj_board_cancel(board);
    else if (roll == 1)
        dj_board_finish(board);
    else if (roll == 2)
        dj_board_take_back(board);
    else if (roll == 3 || dj_level_n_parts(dj_board_level(board)) > 80)
        dj_document_undo(dj_board_document(board));
    else if (roll < 10)
        take(board, roll < 7 ? DJ_SELECT_TOOL : entry->name);
    else if (roll < 20)
        dj_board_move(board, at, held);
    else if (dj_board_pointer(board)->down)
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
    const char *before = xml_of(dj_board_level(board));
    cairo_surface_t *window = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 64, 64);
    cairo_t *cr = cairo_create(window);

    for (int i = 0; i < 3000; i++) {
        act_at_random(board, random);
        cairo_surface_t *patched =
            dj_picture_update(dj_board_picture(board), dj_board_camera(board), 1);
        dj_board_draw_marks(board, cr);
        g_assert_cmpint(dj_document_is_editing(dj_board_document(board)), ==,
                        dj_board_gesture(board) != NULL);
        if (i % 20 > 0)
            continue;
        DjPicture *fresh = dj_picture_new(dj_board_document(board));
        assert_same_picture(patched, dj_picture_update(fresh, dj_board_camera(board), 1));
        dj_picture_free(fresh);
        assert_whole(dj_board_level(board));
    }
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(window);

    dj_board_cancel(board);
    g_assert_cmpstr(xml_of(dj_board_level(board)), !=, before);
    while (dj_history_undo_label(dj_document_history(dj_board_document(board))))
        dj_document_undo(dj_board_document(board));
    g_assert_cmpstr(xml_of(dj_board_level(board)), ==, before);
}

static void test_only_loose_arms_get_links(void)
{
    static const struct {
        const char *parts;
        int rods[2]; /* After clicks at (-1, 1), (1, 1) and (-1, 3): for a door, and a motor. */
    } cases[] = {
        {"", {2, 1}},
        {BEAM, {2, 2}},
        {BEAM "<particle id='c' at='-1 3'/>", {2, 2}},
        {BEAM "<particle id='c' at='-1 3'/><rod id='bc' on='b c'/>", {2, 2}},
        {"<particle id='a' at='-1 1' fixed='true'/><particle id='b' at='1 1' fixed='true'/>",
         {1, 1}},
        {"<particle id='a' at='-1 1'/><particle id='b' at='3 1'/><rod id='long' on='a b'/>",
         {2, 2}},
    };

    for (int i = 0; i < 2 * DJ_COUNT(cases); i++) {
        g_autoptr(DjBoard) board = board_new(cases[i / 2].parts);

        take(board, i % 2 ? "motor" : "door");
        click(board, -1, 1);
        click(board, 1, 1);
        click(board, -1, 3);
        g_assert_cmpint(test_count_parts(dj_board_level(board), "rod"), ==,
                        cases[i / 2].rods[i % 2]);
        g_assert_cmpint(dj_part_n_on(last_part(board)), ==, 3);
    }
}

static void test_file_tools(void)
{
    g_autoptr(DjBoard) board = board_new(BEAM);
    int n_tools = 0;

    for (guint i = 0; i < dj_board_toolbox(board)->len; i++) {
        const DjToolEntry *entry = dj_board_toolbox(board)->pdata[i];
        if (!dj_tool_entry_asset(entry))
            continue;
        n_tools++;
        dj_board_place_file(board, entry, "chosen.png", pixels(board, -3, 3));
        g_assert_true(dj_part_type(last_part(board)) == entry->type);
        g_assert_cmpstr(dj_part_text(last_part(board), dj_tool_entry_asset(entry)->name), ==,
                        "chosen.png");
        g_assert_cmpstr(dj_board_tool(board)->name, ==, DJ_SELECT_TOOL);
        assert_whole(dj_board_level(board));
    }
    g_assert_cmpint(n_tools, >, 0);
}

/* The last point that is clicked is at (1, 1), and the one before at (0, 3). */
static DjVec last_point_after_a_second(const char *tool, double x, double y)
{
    g_autoptr(DjBoard) board = board_new("");

    take(board, tool);
    click(board, x, y);
    click(board, 0, 3);
    click(board, 1, 1);
    dj_board_finish(board);

    g_autoptr(DjWorld) world = dj_world_new(dj_board_level(board), NULL);
    test_run(world, 1);
    return test_position(world, dj_part_on(last_part(board), 2));
}

static void test_supports_in_empty_space_are_fixed(void)
{
    /* A motor turns its arm of 1 m through 90°, about a hub at (0, 1). */
    assert_near(dj_vec_distance(last_point_after_a_second("motor", 0, 1), dj_vec(0, 2)), 0, 0.05);
    /* A pulley's two equal weights swing on their halves of the rope, and neither falls. */
    assert_near(dj_vec_distance(last_point_after_a_second("pulley", -1, 1), dj_vec(0, 3)), sqrt(5),
                0.05);
}

/* The selection's right-hand handle is 18 pixels beyond it, just where the third particle is. */
static void test_shift_click_reaches_under_a_handle(void)
{
    g_autoptr(DjBoard) board = board_new("<particle id='a' at='-1 0'/><particle id='b' at='0 2'/>"
                                         "<particle id='c' at='0.225 1'/>");
    DjVec on_third = pixels(board, 0.225, 1);

    drag(board, -2, -1, 0.1, 3);
    dj_board_move(board, on_third, 0);
    g_assert_cmpstr(dj_board_cursor(board), ==, "e-resize");
    dj_board_press(board, on_third, GDK_SHIFT_MASK, 1);
    dj_board_release(board, on_third, GDK_SHIFT_MASK);
    g_assert_cmpint(dj_document_n_selected(dj_board_document(board)), ==, 3);
}

static void test_wires_with_the_same_ends_lie_apart(void)
{
    g_autoptr(DjBoard) board =
        board_new("<key id='key' at='-2 0'/><latch id='latch' at='2 0'/>"
                  "<wire id='set' from-ref='key' to-ref='latch' input='set'/>"
                  "<wire id='reset' from-ref='key' to-ref='latch' input='reset'/>");
    g_autoptr(GHashTable) alone = g_hash_table_new(NULL, NULL);

    for (int step = 0; step < 100; step++) {
        g_autoptr(GArray) hits = dj_board_pick_at(board, dj_vec(-1, step * 0.01));

        if (hits->len == 1)
            g_hash_table_add(alone, GINT_TO_POINTER(g_array_index(hits, int, 0)));
    }
    g_assert_cmpuint(g_hash_table_size(alone), ==, 2);
}

static void test_a_pool_does_not_hide_its_walls(void)
{
    g_autoptr(DjBoard) board = board_new(FLOOR "<water id='water' from='-2 0' to='2 1'/>");
    DjDocument *document = dj_board_document(board);

    click(board, 0.5, 0);
    g_assert_true(dj_document_is_selected(document, dj_level_find(dj_board_level(board), "floor")));
    click(board, 2, 0.5);
    g_assert_true(dj_document_is_selected(document, dj_level_find(dj_board_level(board), "water")));
}

static void test_a_wire_starts_and_ends_anywhere_in_an_area(void)
{
    g_autoptr(DjBoard) board = board_new("<sink id='sink' from='-3 0' to='-1 2'/>"
                                         "<fan id='fan' from='1 0' to='3 2'/>");

    take(board, "wire");
    drag(board, -2.8, 1.8, 2.8, 0.2);
    assert_contains(xml_of(dj_board_level(board)), "from-ref=\"sink\" to-ref=\"fan\"");
}

static int count_amber_marks(const char *parts)
{
    g_autoptr(DjBoard) board = board_new(parts);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 640, 480);
    cairo_t *cr = cairo_create(image);
    int count = 0;

    dj_board_draw_marks(board, cr);
    cairo_surface_flush(image);
    for (int i = 0; i < 640 * 480; i++)
        count += (((guint32 *)cairo_image_surface_get_data(image))[i] & 0xffffff) == DJ_AMBER >> 8;
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return count;
}

static void test_anchors_are_ringed(void)
{
    int one = count_amber_marks(BEAM "<rules anchors-ref='a'/>");

    g_assert_cmpint(count_amber_marks(BEAM), ==, 0);
    g_assert_cmpint(one, >, 0);
    g_assert_cmpint(count_amber_marks(BEAM "<rules anchors-ref='a b beam'/>"), ==, one + one);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/board/snapping", test_snapping);
    g_test_add_func("/board/preview-is-what-is-made", test_preview_is_what_is_made);
    g_test_add_func("/board/ends-on-lines-are-tied", test_ends_on_lines_are_tied);
    g_test_add_func("/board/drop-welds-every-match", test_drop_welds_every_match);
    g_test_add_func("/board/guest-joins-its-hosts-group", test_guest_joins_its_hosts_group);
    g_test_add_func("/board/anchors-are-ringed", test_anchors_are_ringed);
    g_test_add_func("/board/locked-layer", test_locked_layer);
    g_test_add_func("/board/random-gestures", test_random_gestures);
    g_test_add_func("/board/only-loose-arms-get-links", test_only_loose_arms_get_links);
    g_test_add_func("/board/file-tools", test_file_tools);
    g_test_add_func("/board/supports-in-empty-space-are-fixed",
                    test_supports_in_empty_space_are_fixed);
    g_test_add_func("/board/shift-click-under-a-handle", test_shift_click_reaches_under_a_handle);
    g_test_add_func("/board/wires-lie-apart", test_wires_with_the_same_ends_lie_apart);
    g_test_add_func("/board/pool-walls", test_a_pool_does_not_hide_its_walls);
    g_test_add_func("/board/wires-in-areas", test_a_wire_starts_and_ends_anywhere_in_an_area);
    return g_test_run();
}
