/* Patterns that the rules give to players, and the copies that they place. */
#include "game/rules.h"
#include "parts/patterns.h"
#include "player.h"
#include "proof/check.h"

/* A box 2 m wide around (20, 0.25), with a wheel on an arm below it. */
#define CART(density) \
    "<particle id='c1' at='19 0' group='Cart'/><particle id='c2' at='21 0' group='Cart'/>" \
    "<particle id='c3' at='21 1' group='Cart'/><particle id='c4' at='19 1' group='Cart'/>" \
    "<particle id='hub' at='20 -0.5' group='Cart'/><particle id='rim' at='20.3 -0.5' " \
    "group='Cart'/>" \
    "<polygon id='body' on='c1 c2 c3 c4' carries-ref='hub' density='" density "' tags='cart' " \
    "group='Cart'/>" \
    "<disc id='wheel' on='hub rim' group='Cart'/>" \
    "<motor id='drive' on='hub c1 rim' speed='90' group='Cart'/>"
#define RULES \
    "<rules anchors-ref='a'><allow name='rod'/>" \
    "<allow name='Cart' pattern-ref='body' cost='50' most='2'/>" \
    "<range name='motor.speed' min='100' max='200'/></rules>"
#define ANCHOR "<particle id='a' at='0 5' fixed='true'/>"
#define CART_TYPES "particle particle particle particle particle particle polygon disc motor"

enum { FIRST_CORNER = 0, HUB = 4, BODY = 6, MOTOR = 8, N_PARTS };

static DjGame *game_with_cart(void)
{
    DjGame *game = game_of_level(VIEW ANCHOR CART("30") RULES);

    game_choose(game, "Cart");
    game_tap(game, dj_vec(0, 2), MOUSE);
    game_assert_parts(game, CART_TYPES);
    return game;
}

static void test_placing(void)
{
    g_autoptr(DjGame) game = game_with_cart();
    const DjLevel *level = dj_game_level(game);

    game_assert_at(game, FIRST_CORNER, -1, 1.75);
    g_assert_cmpstr(dj_part_get(game_part(game, BODY), "carries-ref").refs[0], ==,
                    dj_part_id(game_part(game, HUB)));
    g_assert_false(dj_level_is_pattern(level, dj_level_n_slots(level) - 1));
    game_tap(game, dj_vec(3, 2), MOUSE);
    g_assert_cmpfloat(dj_game_status(game).cost, ==, 100);
    g_assert_cmpint(dj_game_tool(game, game_find_tool(game, "Cart")).n_left, ==, 0);

    game_drag(game, MOUSE, POINTS({0.5, 2.3}, {-1.5, 2.3}));
    game_assert_at(game, FIRST_CORNER, -3, 1.75);
    g_assert_null(dj_game_status(game).objection);

    g_autofree char *code = dj_game_share(game);
    g_assert_true(dj_game_watch(game, code, NULL));
    game_wait(game, 0.5);

    DjActor body = test_actor(dj_game_world(game), dj_part_id(game_part(game, BODY)));
    assert_near(dj_actor_mass(body), 60, 1e-6);
    g_assert_cmpfloat(dj_actor_centre(body).y, <, 1.5);
}

static void test_building_on_it(void)
{
    g_autoptr(DjGame) game = game_with_cart();

    game_choose(game, "rod");
    game_drag(game, MOUSE, POINTS({0, 5}, {0.4, 2.3}));
    game_drag(game, MOUSE, POINTS({0, 5}, {-1, 2.75}));
    game_assert_parts(game, CART_TYPES " particle rod rod");

    /* The corner that a rod is on stays, as that rod's plain end. */
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(0.8, 2), MOUSE);
    game_assert_parts(game, "particle particle rod rod");
    g_assert_cmpint(dj_part_n_set(game_part(game, 0)), ==, 1);
    g_assert_cmpfloat(dj_game_status(game).cost, ==, 0);
    g_assert_null(dj_game_status(game).objection);
}

/* The first fault once a part of the copy has these values, or has gone if they are NULL. */
static void assert_fault(int index, const char *presets, const char *expected)
{
    g_autoptr(DjGame) game = game_with_cart();
    g_autoptr(DjLevel) build = dj_level_copy(dj_game_level(game));
    int first = dj_level_n_slots(build) - N_PARTS;
    DjPart *part = presets ? dj_part_copy(game_part(game, index)) : NULL;

    g_assert_true(dj_part_apply_presets(part, presets, NULL));
    dj_level_put(build, first + index, part);

    DJ_AUTO(DjProblems) problems = dj_build_check(build, first, NULL);
    g_assert_cmpstr(problems->count > 0 ? problems->items[0].reason : "", ==, expected);
}

static void test_judge(void)
{
    assert_fault(MOTOR, "speed=150", "");
    assert_fault(MOTOR, "speed=900", "the rules allow “speed” to be at most 200");
    assert_fault(MOTOR, NULL, "“Cart” does not have its proper parts");
    assert_fault(HUB, "at=0.2 1.25", "a ready-made piece must keep its shape");
    assert_fault(HUB, "fixed=true", "the rules do not allow this value of “fixed”");
    assert_fault(BODY, "density=1", "the rules do not allow this value of “density”");
    assert_fault(BODY, "tags=", "the rules do not allow this value of “tags”");
    assert_fault(BODY, "carries-ref=a", "the rules do not allow this value of “carries-ref”");
}

static void test_a_tool_keeps_its_direction(void)
{
    for (int is_turned = 0; is_turned < 2; is_turned++) {
        g_autoptr(DjLevel) level = test_level(
            "<rules><allow name='fan'/></rules><fan id='f' from='0 0' to='1 1' force='%s'/>",
            is_turned ? "30 0" : "0 30");
        DJ_AUTO(DjProblems) problems = dj_build_check(level, DJ_FIRST_SLOT, NULL);

        g_assert_cmpint(problems->count, ==, is_turned);
    }
}

static void test_joining_the_pattern(void)
{
    g_autoptr(DjGame) game = game_of_level(VIEW ANCHOR CART("30") RULES);

    game_set_build(game, "<particle id='e' at='1 5'/><rod id='r' on='a e' group='Cart'/>");
    g_assert_nonnull(dj_game_status(game).objection);
}

static void test_wheel_on_an_end(void)
{
    g_autoptr(DjGame) game = game_of_level(
        VIEW ANCHOR "<particle id='hub' at='9 0'/><particle id='rim' at='9.5 0'/>"
                    "<disc id='wheel' on='hub rim'/><rules anchors-ref='a'><allow name='rod'/>"
                    "<allow name='Big wheel' pattern-ref='wheel'/></rules>");

    game_drag(game, MOUSE, POINTS({0, 5}, {2, 3}));
    game_choose(game, "Big wheel");
    game_tap(game, dj_vec(2, 3), MOUSE);
    game_assert_parts(game, "rod particle particle disc");
    g_assert_cmpstr(dj_part_on(game_part(game, 0), 1), ==, dj_part_on(game_part(game, 3), 0));
}

static void test_newer_pattern(void)
{
    g_autoptr(DjGame) game = game_with_cart();
    g_autoptr(DjGame) newer = game_of_level(VIEW ANCHOR CART("45") RULES);

    dj_game_leave(newer);
    game_take_progress(newer, game);
    game_enter(newer, 0);
    game_assert_at(newer, FIRST_CORNER, -1, 1.75);
    g_assert_cmpfloat(dj_part_number(game_part(newer, BODY), "density"), ==, 45);
    g_assert_null(dj_game_status(newer).objection);
}

static void test_keys_and_wires(void)
{
    g_autoptr(DjGame) game =
        game_of_level(VIEW ANCHOR CART("30") RULES
                      "<physics gravity='0 0'/><key id='pedal' label='Go' group='Cart'/>"
                      "<wire id='w' from-ref='pedal' to-ref='drive' input='speed' group='Cart'/>");

    g_assert_cmpint(dj_game_n_keys(game), ==, 0);
    game_choose(game, "Cart");
    game_tap(game, dj_vec(0, 2), MOUSE);
    g_assert_cmpint(dj_game_n_keys(game), ==, 1);
    g_assert_cmpstr(dj_game_key(game, 0).label, ==, "Go");

    g_assert_true(dj_game_run(game, NULL));
    DjActor motor = test_actor(dj_game_world(game), dj_part_id(game_part(game, MOTOR)));
    game_wait(game, 0.1);
    g_assert_cmpfloat(dj_actor_number(motor, "speed"), ==, 0);
    dj_game_press_key(game, 0, true);
    game_wait(game, 0.1);
    g_assert_cmpfloat(dj_actor_number(motor, "speed"), ==, 90);
}

/* A finger reaches 0.3 m here. */
static void test_anchors_and_other_copies_do_not_pull_it_aside(void)
{
    g_autoptr(DjGame) game = game_of_level(
        VIEW ANCHOR "<particle id='peg' at='9 0' fixed='true'/>"
                    "<rules anchors-ref='a'><allow name='Peg' pattern-ref='peg'/></rules>");

    game_tap(game, dj_vec(0.2, 5), FINGER);
    game_tap(game, dj_vec(0.4, 5), FINGER);
    game_assert_at(game, 0, 0.2, 5);
    game_assert_at(game, 1, 0.4, 5);
}

static void test_comments_stay_with_the_pattern(void)
{
    g_autoptr(DjGame) game = game_of_level(VIEW ANCHOR "<!-- For players -->" CART("30") RULES);

    game_choose(game, "Cart");
    game_tap(game, dj_vec(0, 2), MOUSE);
    game_assert_parts(game, CART_TYPES);

    g_autofree char *xml = test_level_xml(dj_game_level(game));
    g_auto(GStrv) pieces = g_strsplit(xml, "For players", -1);
    g_assert_cmpuint(g_strv_length(pieces), ==, 2);
}

#define BLOWER \
    "<particle id='case' at='20 0' group='Blower'/>" \
    "<fan id='air' from='19 0' to='21 2' group='Blower'/>"

static void test_an_area_moves_with_a_copy_and_not_with_a_spawn(void)
{
    g_autoptr(DjGame) game =
        game_of_level(VIEW BLOWER "<rules><allow name='Blower' pattern-ref='case'/></rules>");
    g_autoptr(GPtrArray) placed = dj_level_check(dj_game_level(game));
    g_autoptr(DjLevel) level = test_level(BLOWER "<particle id='a' at='0 0' fixed='true'/>"
                                                 "<particle id='b' at='0 1' fixed='true'/>"
                                                 "<spawner id='s' on='a b' pattern-ref='case'/>");
    g_autoptr(GPtrArray) spawned = dj_level_check(level);

    game_tap(game, dj_vec(0, 2), MOUSE);
    g_assert_cmpfloat(dj_part_vector(game_part(game, 1), "from").x, ==, -1);
    g_assert_cmpuint(placed->len, ==, 0);
    g_assert_cmpuint(spawned->len, ==, 1);
    g_assert_cmpint(((DjProblem *)spawned->pdata[0])->slot, ==, dj_level_find(level, "air"));
}

/* Whether it is a copy's or a tool's. The next magnet is one of its own, however near. */
static void test_a_rope_is_tied_to_a_magnet(void)
{
    static const char *const tools[] = {"Coil", "magnet"};

    for (int i = 0; i < DJ_COUNT(tools); i++) {
        g_autoptr(DjGame) game = game_of_level(
            VIEW ANCHOR "<particle id='core' at='20 0'/><magnet id='coil' on='core'/>"
                        "<rules anchors-ref='a'><allow name='rope'/><allow name='magnet'/>"
                        "<allow name='Coil' pattern-ref='coil'/></rules>");

        game_choose(game, tools[i]);
        game_tap(game, dj_vec(0, 2), FINGER);
        game_choose(game, "rope");
        game_drag(game, FINGER, POINTS({0, 5}, {0.1, 2.1}));
        game_assert_parts(game, "particle magnet rope");
        g_assert_cmpstr(dj_part_on(game_part(game, 2), 1), ==, dj_part_id(game_part(game, 0)));

        game_choose(game, "magnet");
        dj_game_zoom(game, 0.5, dj_vec(0, 0));
        game_tap(game, dj_vec(0.4, 1.8), FINGER);
        game_assert_parts(game, "particle magnet rope particle magnet");
    }
}

static void test_icon(void)
{
    g_autoptr(DjGame) game = game_of_level(VIEW ANCHOR CART("30") RULES);
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    int count;

    dj_game_draw_tool(game, game_find_tool(game, "Cart"), list);

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_AREA, &count);
    DjBox box = dj_box_empty();
    for (int i = 0; i < count; i++)
        box = dj_box_union(box, shapes[i].box);
    assert_near(dj_box_size(box).x, DJ_ICON_SIZE, 6);
    assert_near(dj_box_centre(box).x, DJ_ICON_SIZE / 2.0, 1);
}

/* The horseshoe, and not the ring of its range. */
static void test_icon_of_a_magnet(void)
{
    g_autoptr(DjGame) game =
        game_of_level("<particle id='core' at='9 0'/><magnet id='coil' on='core' range='5'/>"
                      "<rules><allow name='Coil' pattern-ref='coil'/></rules>");
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    DjBox box = dj_box_empty();
    int count;

    dj_game_draw_tool(game, 0, list);

    const DjShape *shapes = dj_shape_list_layer(list, DJ_DEPTH_BODY, &count);
    for (int i = 0; i < count; i++)
        if (shapes[i].fill)
            box = dj_box_union(box, shapes[i].box);
    assert_near(dj_box_size(box).x, DJ_ICON_SIZE, DJ_ICON_SIZE / 3.0);
}

static void test_a_goal_wants_the_copies_and_not_the_pattern(void)
{
    for (int n_copies = 0; n_copies <= 2; n_copies++) {
        g_autoptr(DjGame) game = game_of_level(VIEW CART(
            "30") "<goal id='goal' from='-5 -9' to='5 -1' tag='cart'/>"
                  "<rules time-limit='2'><allow name='Cart' pattern-ref='body'/></rules>");

        game_choose(game, "Cart");
        for (int i = 0; i < n_copies; i++)
            game_tap(game, dj_vec(3 * i, 2), MOUSE);
        g_assert_cmpfloat(dj_game_goal(game, 0).wanted, ==, MAX(n_copies, 1));
        g_assert_cmpint(game_play_out(game), ==, n_copies > 0 ? DJ_PHASE_WON : DJ_PHASE_LOST);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/copies/placing", test_placing);
    g_test_add_func("/copies/building-on-it", test_building_on_it);
    g_test_add_func("/copies/judge", test_judge);
    g_test_add_func("/copies/joining-the-pattern", test_joining_the_pattern);
    g_test_add_func("/copies/wheel-on-an-end", test_wheel_on_an_end);
    g_test_add_func("/copies/newer-pattern", test_newer_pattern);
    g_test_add_func("/copies/keys-and-wires", test_keys_and_wires);
    g_test_add_func("/copies/snapping", test_anchors_and_other_copies_do_not_pull_it_aside);
    g_test_add_func("/copies/comments", test_comments_stay_with_the_pattern);
    g_test_add_func("/copies/areas", test_an_area_moves_with_a_copy_and_not_with_a_spawn);
    g_test_add_func("/copies/rope-on-a-magnet", test_a_rope_is_tied_to_a_magnet);
    g_test_add_func("/copies/icon", test_icon);
    g_test_add_func("/copies/icon-of-a-magnet", test_icon_of_a_magnet);
    g_test_add_func("/copies/goal", test_a_goal_wants_the_copies_and_not_the_pattern);
    g_test_add_func("/copies/only-stamps-turn", test_a_tool_keeps_its_direction);
    return g_test_run();
}
