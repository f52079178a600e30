/* Building with each gesture, under the rules. */
#include "player.h"

#define HOOKS \
    "<particle id='hook' at='0 4' fixed='true'/><particle id='post' at='3 4' fixed='true'/>"
#define ZONE "<build-zone id='zone' from='-3 0' to='3 3'/>"

static DjGame *game_with(const char *settings, const char *rules, const char *parts)
{
    return game_of_level(VIEW "<rules anchors-ref='hook' %s>%s</rules>" HOOKS "%s", settings, rules,
                         parts);
}

static void test_a_drag_counts_its_cost(void)
{
    g_autoptr(DjGame) game = game_with("budget='35'", "<allow name='rod' cost='10'/>", ZONE);

    game_hold(game, MOUSE, POINTS({0.1, 4.05}, {0, 2}));
    assert_near(dj_game_status(game).cost, 20, 1e-9);
    g_assert_null(dj_game_status(game).objection);
    game_assert_parts(game, "");
    game_point(game, DJ_POINTER_MOVE, dj_vec(0, 0.2), MOUSE);
    assert_near(dj_game_status(game).cost, 38, 1e-9);
    g_assert_cmpstr(dj_game_status(game).objection, ==, "That is 3 over the budget.");
    game_point(game, DJ_POINTER_MOVE, dj_vec(1, 3.6), MOUSE);
    assert_contains(dj_game_status(game).objection, "build zone");
    game_point(game, DJ_POINTER_RELEASE, dj_vec(1.23456, 2.00049), MOUSE);
    game_assert_parts(game, "particle rod");
    game_assert_at(game, 0, 1.235, 2);
    g_assert_cmpstr(dj_part_on(game_part(game, 1), 0), ==, "hook");
    g_assert_cmpfloat(game_heard(game, DJ_SOUND_BUILD), >, 0);
}

static void test_an_illegal_part_is_not_built(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod' most='1'/>", ZONE);

    /* The post is no anchor, so the end does not snap to it. */
    game_drag(game, MOUSE, POINTS({0, 4}, {3, 4}));
    game_assert_parts(game, "");
    assert_contains(dj_game_status(game).objection, "build zone");
    g_assert_cmpfloat(game_heard(game, DJ_SOUND_REFUSE), >, 0);
    game_drag(game, MOUSE, POINTS({0, 4}, {0, 2}));
    g_assert_null(dj_game_status(game).objection);
    g_assert_cmpint(dj_game_tool(game, 0).n_left, ==, 0);
    game_drag(game, MOUSE, POINTS({-2, 1}, {-1, 1}));
    game_assert_parts(game, "particle rod");
    assert_contains(dj_game_status(game).objection, "no more");
}

static void test_a_finger_reaches_further(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod'/>", "");

    /* Twenty pixels from the hook. */
    game_drag(game, MOUSE, POINTS({0.25, 4}, {2, 2}));
    game_assert_parts(game, "particle particle rod");
    dj_game_undo(game);
    game_tap(game, dj_vec(0.25, 4), FINGER);
    game_assert_parts(game, "");
    game_tap(game, dj_vec(2, 2), FINGER);
    game_assert_parts(game, "particle rod");
}

static void test_modifiers_and_near_misses(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod'/>", ZONE);

    game_drag(game, DJ_POINTER_ANGLES, POINTS({-2, 1}, {0, 1.1}));
    game_assert_at(game, 1, 0, 1);
    game_drag(game, DJ_POINTER_NO_SNAP, POINTS({0.125, 1}, {3.1, 2}));
    game_assert_at(game, 3, 0.125, 1);
    game_assert_at(game, 4, 3, 2);
}

static void test_cancelling(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod' cost='1'/>", "");

    game_hold(game, FINGER, POINTS({-2, 1}, {0, 1}));
    game_point(game, DJ_POINTER_CANCEL, dj_vec(0, 1), FINGER);
    game_point(game, DJ_POINTER_RELEASE, dj_vec(0, 1), FINGER);
    g_assert_cmpfloat(dj_game_status(game).cost, ==, 0);
    game_tap(game, dj_vec(1, 1), FINGER);
    game_tap(game, dj_vec(1, 1), FINGER);
    game_tap(game, dj_vec(2, 2), FINGER);
    game_assert_parts(game, "");
    g_assert_false(dj_game_status(game).can_undo);
}

static void test_a_chain(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='wall'/>", "");

    game_tap(game, dj_vec(-3, 1), FINGER);
    game_tap(game, dj_vec(-2, 1), FINGER);
    game_tap(game, dj_vec(-1, 2), FINGER);
    game_assert_parts(game, "particle particle wall particle wall");
    g_assert_cmpstr(dj_part_on(game_part(game, 4), 0), ==, dj_part_id(game_part(game, 1)));

    /* A drag starts afresh, and leads on to nothing. */
    game_drag(game, FINGER, POINTS({1, 1}, {2, 1}));
    game_assert_at(game, 5, 1, 1);
    game_tap(game, dj_vec(3, 2), FINGER);
    game_assert_parts(game, "particle particle wall particle wall particle particle wall");
}

static void test_picking(void)
{
    g_autoptr(DjGame) game =
        game_with("", "<allow name='door'/><allow name='rod'/><allow name='pulley'/>", "");

    game_choose(game, "door");
    game_tap(game, dj_vec(0, 4), MOUSE);
    game_tap(game, dj_vec(-1, 4), MOUSE);
    game_tap(game, dj_vec(0, 3), MOUSE);
    game_assert_parts(game, "particle particle rod rod door");
    dj_game_clear(game);

    game_choose(game, "pulley");
    game_tap(game, dj_vec(-1, 1), FINGER);
    game_tap(game, dj_vec(0, 4), FINGER);
    game_tap(game, dj_vec(1, 1), FINGER);
    game_assert_parts(game, "");
    game_tap(game, dj_vec(1, 1), FINGER);
    game_assert_parts(game, "particle particle pulley");
}

static void test_attaching(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod'/><allow name='pin'/>", "");

    game_drag(game, MOUSE, POINTS({-2, 2}, {2, 2}));
    game_choose(game, "pin");
    game_tap(game, dj_vec(1, 2.1), MOUSE);
    game_assert_parts(game, "particle particle rod particle pin");
    game_assert_at(game, 3, 1, 2);
    dj_game_undo(game);

    game_tap(game, dj_vec(0, 4), FINGER);
    game_tap(game, dj_vec(-1, 2), FINGER);
    game_assert_parts(game, "particle particle rod pin");
    g_assert_cmpstr(dj_part_on(game_part(game, 3), 0), ==, "hook");
    dj_game_undo(game);

    /* A rod that ends on a line is tied to it. */
    game_choose(game, "rod");
    game_drag(game, MOUSE, POINTS({0, 4}, {0.02, 2.05}));
    game_assert_parts(game, "particle particle rod particle pin rod");
    game_assert_at(game, 3, 0, 2);
}

static void test_a_box(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='no-go'/>", "");

    game_drag(game, MOUSE, POINTS({2, 1}, {1, 3}));
    game_tap(game, dj_vec(-3, 1), FINGER);
    game_tap(game, dj_vec(-2, 2), FINGER);
    game_assert_parts(game, "no-go no-go");
    g_assert_cmpfloat(dj_part_vector(game_part(game, 0), "from").x, ==, 1);
    g_assert_cmpfloat(dj_part_vector(game_part(game, 0), "to").y, ==, 3);
    g_assert_cmpfloat(dj_part_vector(game_part(game, 1), "to").x, ==, -2);
}

static const DjPart *last_part(const DjGame *game)
{
    return dj_level_get(dj_game_level(game), dj_level_n_slots(dj_game_level(game)) - 1);
}

static void test_a_stroke_stops_at_the_budget(void)
{
    g_autoptr(DjGame) game = game_with("budget='20'", "<allow name='mirror' cost='10'/>", "");

    game_hold(game, MOUSE, POINTS({-2, 1}, {-1, 1}, {-0.2, 1}, {0.2, 1}, {2, 1}));
    g_assert_null(dj_game_status(game).objection);
    assert_contains(dj_game_status(game).prompt, "no further");
    game_point(game, DJ_POINTER_RELEASE, dj_vec(2, 1), MOUSE);
    assert_near(dj_game_status(game).cost, 20, 0.01);
    dj_game_clear(game);

    game_tap(game, dj_vec(0, 1), FINGER);
    game_tap(game, dj_vec(1, 2), FINGER);
    assert_near(dj_game_status(game).cost, 10 * sqrt(2), 0.01);
    g_assert_cmpstr(dj_part_type_name(last_part(game)), ==, "optic");
}

static void test_a_closed_stroke(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='balloon'/>", "");

    game_drag(game, MOUSE, POINTS({0, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1.02}));
    g_assert_cmpstr(dj_part_type_name(last_part(game)), ==, "balloon");
    /* Four metres, at a 36th of the view's ten. */
    g_assert_cmpint(dj_part_n_on(last_part(game)), ==, 15);
}

static void test_a_host(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='rod'/><allow name='jewel'/>", "");

    game_drag(game, MOUSE, POINTS({-2, 2}, {2, 2}));
    game_choose(game, "jewel");
    game_tap(game, dj_vec(1, 2), MOUSE);
    game_tap(game, dj_vec(1, 3), MOUSE);
    game_assert_parts(game, "particle particle rod particle jewel particle jewel");
    g_assert_cmpstr(dj_part_get(game_part(game, 4), "in-ref").refs[0], ==,
                    dj_part_id(game_part(game, 2)));
    g_assert_false(dj_part_is_set(game_part(game, 6), "in-ref"));
}

static void test_every_stamp(void)
{
    for (const DjStamp *const *stamp = dj_registry_stamps(test_registry()); *stamp; stamp++) {
        g_autoptr(DjGame) game = game_of_level(
            "<view from='-20 -15' to='20 15'/><rules><allow name='%s' cost='7'/></rules>",
            (*stamp)->name);

        game_tap(game, dj_vec(-10, 0), FINGER);
        game_tap(game, dj_vec(10.123, 0), MOUSE);
        game_point(game, DJ_POINTER_LEAVE, dj_vec(0, 0), MOUSE);
        g_assert_cmpstr(dj_game_status(game).objection, ==, NULL);
        g_assert_cmpfloat(dj_game_status(game).cost, ==, 14);
        dj_game_erase_selected(game);
        g_assert_cmpfloat(dj_game_status(game).cost, ==, 7);
        g_assert_true(dj_game_run(game, NULL));
    }
}

static void test_a_stamp_on_an_anchor(void)
{
    g_autoptr(DjGame) game = game_with("", "<allow name='wheel'/>", "");

    game_tap(game, dj_vec(0.05, 4), MOUSE);
    g_assert_true(dj_game_run(game, NULL));
    g_assert_true(dj_actor_exists(dj_actor_first_on(test_actor(dj_game_world(game), "hook"))));
}

static void test_new_parts_fit_their_ranges(void)
{
    g_autoptr(DjGame) game =
        game_with("", "<allow name='particle'/><range name='particle.mass' min='5' max='9'/>", "");

    game_tap(game, dj_vec(1, 1), MOUSE);
    g_assert_cmpfloat(dj_part_number(game_part(game, 0), "mass"), ==, 5);
    game_tap(game, dj_vec(3, 4.02), MOUSE);
    game_assert_parts(game, "particle");
    g_assert_cmpstr(dj_game_status(game).objection, ==, "Something is in the way.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/making/drag", test_a_drag_counts_its_cost);
    g_test_add_func("/making/illegal", test_an_illegal_part_is_not_built);
    g_test_add_func("/making/finger", test_a_finger_reaches_further);
    g_test_add_func("/making/modifiers", test_modifiers_and_near_misses);
    g_test_add_func("/making/cancelling", test_cancelling);
    g_test_add_func("/making/chain", test_a_chain);
    g_test_add_func("/making/picking", test_picking);
    g_test_add_func("/making/attaching", test_attaching);
    g_test_add_func("/making/box", test_a_box);
    g_test_add_func("/making/stroke", test_a_stroke_stops_at_the_budget);
    g_test_add_func("/making/closed-stroke", test_a_closed_stroke);
    g_test_add_func("/making/host", test_a_host);
    g_test_add_func("/making/stamps", test_every_stamp);
    g_test_add_func("/making/stamp-on-anchor", test_a_stamp_on_an_anchor);
    g_test_add_func("/making/ranges", test_new_parts_fit_their_ranges);
    return g_test_run();
}
