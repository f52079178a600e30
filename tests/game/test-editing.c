/* Moving, erasing, adjusting and undoing, and the view. */
#include "player.h"

static DjGame *game_with(const char *rules)
{
    return game_of_level(VIEW "<rules anchors-ref='hook' budget='100'>%s</rules>"
                              "<particle id='hook' at='0 4' fixed='true'/>"
                              "<build-zone id='zone' from='-4 0' to='4 3'/>",
                         rules);
}

static void test_moving(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='rod' cost='10'/><allow name='pin'/>");

    game_drag(game, MOUSE, POINTS({-2, 1}, {2, 1}));
    game_choose(game, "pin");
    game_tap(game, dj_vec(-1, 1), MOUSE);
    game_choose(game, DJ_TOOL_MOVE);
    game_drag(game, MOUSE, POINTS({1, 1}, {1.5, 2}));
    game_assert_at(game, 0, -1.5, 2);
    game_assert_at(game, 1, 2.5, 2);
    game_assert_at(game, 3, -0.5, 2);

    game_drag(game, FINGER, POINTS({2.5, 2}, {2.5, 5}));
    assert_contains(dj_game_status(game).objection, "build zones");
    game_assert_at(game, 1, 2.5, 2);

    /* An end that is dropped on an anchor joins it. */
    game_drag(game, MOUSE, POINTS({2.5, 2}, {0.05, 4}));
    game_assert_parts(game, "particle rod particle pin");
    g_assert_cmpstr(dj_part_on(game_part(game, 1), 1), ==, "hook");
    assert_near(dj_game_status(game).cost, 25, 1e-9);
}

static void test_a_line_swings_by_its_end(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='mirror' cost='10' most='1'/>");

    game_drag(game, MOUSE, POINTS({0, 1}, {1, 1}));
    game_drag(game, MOUSE, POINTS({1, 1}, {0, 3}));
    game_assert_at(game, 0, 0, 1);
    game_assert_at(game, 4, 0, 3);
    assert_near(dj_game_status(game).cost, 20, 1e-6);
}

static void test_the_levels_parts_stay(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='rod'/>");
    DjVec centre = dj_game_camera(game).centre;

    game_choose(game, DJ_TOOL_ERASE);
    game_tap(game, dj_vec(0, 4), MOUSE);
    game_choose(game, DJ_TOOL_MOVE);
    dj_game_pointer(game, DJ_POINTER_PRESS, dj_vec(400, 200), MOUSE);
    dj_game_pointer(game, DJ_POINTER_RELEASE, dj_vec(480, 200), MOUSE);
    g_assert_false(dj_game_status(game).can_undo);
    assert_near(dj_game_camera(game).centre.x, centre.x - 1, 1e-9);
}

static void test_erasing_and_undoing(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='rod'/>");

    game_drag(game, MOUSE, POINTS({0, 4}, {0, 2}));
    game_drag(game, MOUSE, POINTS({0, 2}, {2, 2}));
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(1, 2), FINGER);
    game_assert_parts(game, "particle rod particle rod");
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(1, 2), MOUSE);
    game_assert_parts(game, "particle rod");
    dj_game_undo(game);
    game_choose(game, DJ_TOOL_ERASE);
    game_tap(game, dj_vec(0, 2), FINGER);
    game_assert_parts(game, "");
    g_assert_false(dj_game_status(game).can_redo);
    dj_game_undo(game);
    dj_game_clear(game);
    game_assert_parts(game, "");
    dj_game_undo(game);
    dj_game_undo(game);
    game_assert_parts(game, "particle rod");
    dj_game_redo(game);
    game_assert_parts(game, "particle rod particle rod");
}

static void test_a_run_matches_its_stored_form(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='rod'/>");

    game_drag(game, MOUSE, POINTS({-3, 1}, {-2, 1}));
    game_drag(game, MOUSE, POINTS({0, 4}, {2, 2}));
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(-2.5, 1), MOUSE);
    dj_game_run(game, NULL);
    game_wait(game, 1);

    g_autoptr(DjLevel) level = dj_level_copy(dj_pack_level(dj_game_pack(game), 0));
    dj_level_put(level, DJ_SLOT_SOLUTION, dj_game_solution(game));
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);
    test_run(world, 1);
    g_assert_cmpuint(dj_world_hash(dj_game_world(game)), ==, dj_world_hash(world));
}

static void test_settings(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='piston'/><range name='piston.drive'/>"
                                       "<range name='piston.stroke' min='0.1' max='1.5'/>"
                                       "<range name='piston.waits'/>");

    g_assert_cmpint(dj_game_n_settings(game), ==, 0);
    game_drag(game, MOUSE, POINTS({0, 4}, {0, 2}));
    g_assert_cmpint(dj_game_n_settings(game), ==, 3);
    g_assert_cmpstr(dj_game_setting(game, 0).text, ==, "0.5 m");
    g_assert_cmpfloat(dj_game_setting(game, 0).step, ==, 0.01);
    g_assert_cmpint(dj_game_n_keys(game), ==, 0);
    game_set(game, "Stroke", 0.7004);
    g_assert_cmpfloat(dj_part_number(game_part(game, 1), "stroke"), ==, 0.7);
    game_set(game, "Stroke", 99);
    g_assert_cmpfloat(dj_game_setting(game, 0).value, ==, 1.5);
    game_set(game, "Drive", 3);
    g_assert_cmpstr(dj_game_setting(game, 1).text, ==, "X key");
    g_assert_cmpint(dj_game_n_keys(game), ==, 1);
    g_assert_cmpstr(dj_game_key(game, 0).key, ==, "x");
    game_set(game, "Waits", 1);
    g_assert_true(dj_part_flag(game_part(game, 1), "waits"));
    for (int i = 0; i < 3; i++)
        dj_game_undo(game);
    g_assert_cmpfloat(dj_part_number(game_part(game, 1), "stroke"), ==, 0.5);
}

static void test_an_illegal_build_can_be_mended(void)
{
    g_autoptr(DjGame) game = game_with("<allow name='rod' cost='40'/>");
    g_autoptr(DjPart) dangling = game_parse_solution("<rod id='r' on='hook nothing'/>");
    DjFault fault;

    game_set_build(game, "<particle id='p' at='0 0'/><rod id='r' on='hook p'/>");
    g_assert_cmpstr(dj_game_status(game).objection, ==, "That is 60 over the budget.");
    g_assert_false(dj_game_run(game, &fault));
    g_assert_false(dj_game_set_solution(game, dangling, &fault));
    game_choose(game, DJ_TOOL_MOVE);
    game_drag(game, MOUSE, POINTS({0, 0}, {0, 1}));
    g_assert_cmpstr(dj_game_status(game).objection, ==, "That is 20 over the budget.");
    game_drag(game, MOUSE, POINTS({0, 1}, {0, 2}));
    g_assert_true(dj_game_run(game, NULL));
}

static void test_the_view(void)
{
    g_autoptr(DjGame) game = game_with("");

    dj_game_set_viewport(game, 360, 640, (DjBox){{0, 100}, {360, 400}});

    DjCamera camera = dj_game_camera(game);
    assert_near(camera.scale, 36, 1e-9);
    assert_near(dj_camera_to_pixels(&camera, dj_vec(0, 2.75)).y, 250, 1e-9);

    DjVec under = dj_camera_to_world(&camera, dj_vec(50, 300));
    dj_game_zoom(game, 3, dj_vec(50, 300));
    camera = dj_game_camera(game);
    assert_near(camera.scale, 108, 1e-9);
    assert_near(dj_vec_distance(dj_camera_to_world(&camera, dj_vec(50, 300)), under), 0, 1e-9);
    dj_game_zoom(game, NAN, dj_vec(0, 0));
    dj_game_pan(game, dj_vec(INFINITY, 0));
    dj_game_reset_view(game);
    assert_near(dj_game_camera(game).centre.x, 0, 1e-9);
}

static void test_the_camera_follows(void)
{
    g_autoptr(DjGame) game =
        game_of_level("<view from='-5 -5' to='5 5' follow-ref='ball'/><physics gravity='0 0'/>"
                      "<particle id='ball' at='0 0' velocity='3 0'/>");

    dj_game_run(game, NULL);
    game_wait(game, 10);
    assert_near(dj_game_camera(game).centre.x, 30, 1);
    dj_game_stop(game);
    for (int i = 0; i < 300 && dj_game_status(game).is_animating; i++)
        dj_game_advance(game, DJ_FRAME_TIME);
    g_assert_cmpfloat(dj_game_camera(game).centre.x, ==, 0);
}

/* Whatever a player does, the build stays legal. */
static void test_any_input(void)
{
    g_autoptr(GString) rules = g_string_new("<range name='particle.mass' min='1' max='5'/>"
                                            "<range name='particle.velocity'/>"
                                            "<range name='rod.length'/><allow name='wheel'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    void (*const commands[])(DjGame *) = {dj_game_undo, dj_game_redo, dj_game_erase_selected,
                                          dj_game_stop, dj_game_stop};

    for (const DjPartType *const *type = dj_registry_types(test_registry()); *type; type++)
        for (int i = 0; i < (*type)->n_tools; i++)
            g_string_append_printf(rules, "<allow name='%s' cost='2'/>", (*type)->tools[i].name);

    g_autoptr(DjGame) game = game_with(rules->str);
    for (int i = 0; i < 12000; i++) {
        int roll = g_rand_int_range(random, 0, 1000);
        DjVec at = {g_rand_int_range(random, -9, 9) * 0.3, g_rand_int_range(random, 0, 15) * 0.3};

        if (roll < 850)
            game_point(game, roll < 810 ? roll % 3 : roll % 6, at, g_rand_int_range(random, 0, 8));
        else if (roll < 910)
            dj_game_choose_tool(game, g_rand_int_range(random, 0, dj_game_n_tools(game)));
        else if (roll < 930)
            dj_game_change_setting(game, roll % 3, at.y);
        else if (roll < 960)
            commands[roll % DJ_COUNT(commands)](game);
        else if (roll < 963)
            dj_game_clear(game);
        else if (roll < 968)
            g_assert_true(dj_game_run(game, NULL));
        else
            dj_game_draw(game, list, 0);
        dj_game_advance(game, 0.002);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editing/moving", test_moving);
    g_test_add_func("/editing/swinging", test_a_line_swings_by_its_end);
    g_test_add_func("/editing/own-parts", test_the_levels_parts_stay);
    g_test_add_func("/editing/erasing", test_erasing_and_undoing);
    g_test_add_func("/editing/stored-form", test_a_run_matches_its_stored_form);
    g_test_add_func("/editing/settings", test_settings);
    g_test_add_func("/editing/mending", test_an_illegal_build_can_be_mended);
    g_test_add_func("/editing/view", test_the_view);
    g_test_add_func("/editing/following", test_the_camera_follows);
    g_test_add_func("/editing/any-input", test_any_input);
    return g_test_run();
}
