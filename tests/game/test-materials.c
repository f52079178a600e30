/* Materials: what parts take from them, what they weigh, and building with them. */
#include "game/rules.h"
#include "player.h"
#include "proof/check.h"

#define TIMBER \
    "<material name='Timber' tool='rod' weight='3' longest='2' strength='900' " \
    "fill-color='#aa5500'/>"
#define ROAD "<material name='Road' tool='rod' weight='10' solid='true' friction='1'/>"
#define ANCHOR "<particle id='a' at='0 2' fixed='true'/>"
#define RULES(more) \
    "<rules anchors-ref='a'><allow name='rod' cost='1'/><allow name='Timber' cost='10'/>" \
    "<allow name='Road' cost='20' most='1'/>" more "</rules>"
#define ENDS "<particle id='p' at='0 0'/><particle id='q' at='2 0'/>"

static DjGame *workshop(const char *rules)
{
    return game_of_level(VIEW TIMBER ROAD ANCHOR "%s", rules);
}

static double mass_of(const DjGame *game, int index)
{
    g_autoptr(DjWorld) world = dj_world_new(dj_game_level(game), NULL);

    return dj_actor_mass(test_actor(world, dj_part_id(game_part(game, index))));
}

static void test_inheritance(void)
{
    g_autoptr(DjLevel) level =
        test_level(ROAD ENDS "<rod id='road' on='p q' material='Road'/>"
                             "<rod id='own' on='p q' solid='false' material='Road' friction='0.5'/>"
                             "<rod id='odd' on='q p' material='Jelly'/>");
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    g_autofree char *xml = test_level_xml(level);
    g_autoptr(GPtrArray) problems = dj_level_check(level);
    int n_unknown = 0;

    g_assert_true(dj_actor_flag(test_actor(world, "road"), "solid"));
    g_assert_cmpfloat(dj_actor_number(test_actor(world, "road"), "friction"), ==, 1);
    g_assert_cmpstr(dj_actor_text(test_actor(world, "road"), "name"), ==, "");
    g_assert_false(dj_actor_flag(test_actor(world, "own"), "solid"));
    g_assert_cmpfloat(dj_actor_number(test_actor(world, "own"), "friction"), ==, 0.5);
    assert_contains(xml, "solid=\"false\" material=\"Road\" friction=\"0.5\"");
    for (guint i = 0; i < problems->len; i++) {
        const DjProblem *problem = problems->pdata[i];
        g_assert_false(problem->is_error);
        n_unknown += g_str_equal(problem->message, "odd: there is no material “Jelly”");
    }
    g_assert_cmpint(n_unknown, ==, 1);
}

static void test_weight(void)
{
    g_autoptr(DjWorld) world = test_world(
        TIMBER "<particle id='light' at='0 0' material='Timber'/><particle id='plain' at='2 0'/>"
               "<particle id='set' at='0 1' material='Timber' mass='1'/>"
               "<particle id='lone' at='5 5' material='Timber'/>"
               "<particle id='hub' at='2 4'/><particle id='rim' at='2.5 4'/>"
               "<disc id='wheel' on='hub rim' mass='7'/>"
               "<rod id='r1' on='light plain' material='Timber'/>"
               "<rod id='r2' on='light set' material='Timber'/>"
               "<rod id='r3' on='plain hub' material='Timber'/>");

    assert_near(dj_actor_mass(test_actor(world, "light")), 3 + 1.5, 1e-9);
    assert_near(dj_actor_mass(test_actor(world, "plain")), 1 + 3 + 6, 1e-9);
    assert_near(dj_actor_mass(test_actor(world, "set")), 1 + 1.5, 1e-9);
    assert_near(dj_actor_mass(test_actor(world, "lone")), 1, 1e-9);
    assert_near(dj_actor_mass(test_actor(world, "wheel")), 7 + 6, 1e-9);
    g_assert_false(dj_actor_is_solid(test_actor(world, "light")));
    g_assert_true(dj_actor_is_solid(test_actor(world, "plain")));
    g_assert_true(dj_actor_is_solid(test_actor(world, "lone")));
}

static void test_hanging_load(void)
{
    g_autoptr(DjWorld) world =
        test_world(TIMBER ANCHOR "<particle id='end' at='0 0' material='Timber'/>"
                                 "<rod id='r' on='a end' material='Timber'/>");

    test_run(world, 0.25);
    assert_near(dj_actor_force(test_actor(world, "r")), 3 * 9.81, 0.05);
}

static void test_paste(void)
{
    g_autoptr(DjLevel) source =
        test_level(TIMBER ROAD ENDS "<rod id='r' on='p q' material='Road'/>");
    g_autoptr(DjLevel) level = test_level("%s", "");

    dj_level_paste(level, source);
    dj_level_paste(level, source);
    g_assert_cmpint(dj_part_n_children(dj_level_get(level, DJ_SLOT_LEVEL)), ==, 1);
    g_assert_cmpfloat(dj_level_number(level, dj_level_find(level, "r"), "friction"), ==, 1);
}

static void test_strip(void)
{
    g_autoptr(DjGame) game = workshop(RULES(""));
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    DjToolStatus timber = dj_game_tool(game, 0);
    int count;

    g_assert_cmpstr(timber.label, ==, "Timber");
    g_assert_cmpint(timber.key, ==, 't');
    g_assert_true(timber.is_priced_by_length);
    g_assert_cmpint(dj_game_tool(game, 1).n_left, ==, 1);
    g_assert_cmpstr(dj_game_tool(game, 2).name, ==, "rod");
    dj_game_draw_tool(game, 0, list);
    g_assert_cmphex(dj_shape_list_layer(list, DJ_DEPTH_LINE, &count)->stroke, ==, 0xaa5500ff);
}

static void test_longest_is_felt(void)
{
    g_autoptr(DjGame) game = workshop(RULES(""));

    game_drag(game, MOUSE, POINTS({0, 2}, {3, 6}));
    game_assert_parts(game, "particle rod");
    game_assert_at(game, 0, 1.2, 3.6);
    assert_near(dj_game_status(game).cost, 20, 1e-6);

    game_choose(game, DJ_TOOL_MOVE);
    game_drag(game, MOUSE, POINTS({1.2, 3.6}, {4, 2}));
    game_assert_at(game, 0, 2, 2);
    g_assert_null(dj_game_status(game).objection);
}

/* The first fault of a build with these parts, or "". */
static char *judge(const char *rules, const char *parts, double *cost)
{
    g_autoptr(DjLevel) level = test_level(TIMBER ROAD ANCHOR "%s", rules);
    g_autoptr(DjPart) solution = game_parse_solution(parts);
    g_autoptr(DjLevel) build = dj_solution_build(level, solution, NULL);
    DJ_AUTO(DjProblems) problems = dj_build_check(build, dj_level_n_slots(level), cost);

    return g_strdup(problems->count > 0 ? problems->items[0].reason : "");
}

#define END(at, more) "<particle id='e' at='" at "' " more "/>"
#define LIGHT END("1 2", "material='Timber'")
#define ROD(more) "<rod id='r' on='a e' " more "/>"

static void test_judge(void)
{
    static const char *const cases[][2] = {
        {LIGHT ROD("material='Timber'"), ""},
        {END("1 2", "material='Road'") ROD("material='Timber'"), ""},
        {END("2.1 2", "material='Timber'") ROD("material='Timber'"),
         "“Timber” can be at most 2 m long"},
        {LIGHT ROD("material='Timber' length='3'"), "“Timber” can be at most 2 m long"},
        {LIGHT ROD("material='Timber' strength='5000'"),
         "the rules do not allow this value of “strength”"},
        {LIGHT ROD("material='Road' solid='false'"),
         "the rules do not allow this value of “solid”"},
        {LIGHT ROD("material='Timber' opacity='0'"),
         "the rules do not allow this value of “opacity”"},
        {LIGHT ROD("material='Gold'"), "the rules do not allow this value of “material”"},
        /* A kilogram for nothing, and an end that no material made. */
        {END("1 2", "") ROD("material='Timber'"),
         "the rules do not allow this value of “material”"},
        {END("1 2", "material='Timber' mass='1'") ROD("material='Timber'"),
         "the rules do not allow this value of “mass”"},
        {LIGHT ROD(""), "the rules do not allow this value of “material”"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *fault =
            judge(RULES("<range name='rod.length' max='9'/>"), cases[i][0], NULL);
        g_test_message("%s", cases[i][0]);
        g_assert_cmpstr(fault, ==, cases[i][1]);
    }
}

static void test_ranges_leave_materials_alone(void)
{
    g_autoptr(DjGame) game = workshop(RULES("<range name='rod.strength' min='10' max='50'/>"));

    game_drag(game, MOUSE, POINTS({0, 2}, {1, 2}));
    g_assert_false(dj_part_is_set(game_part(game, 1), "strength"));
    g_assert_cmpint(dj_game_n_settings(game), ==, 0);
}

static void test_spring_price(void)
{
    static const char *const rules =
        "<rules anchors-ref='a'><allow name='spring' cost='10'/><range name='rod.length'/></rules>";
    double cost;
    g_autofree char *squeezed =
        judge(rules, END("1 2", "") ROD("stiffness='200' damping='1' length='3'"), &cost);

    g_assert_cmpstr(squeezed, ==, "");
    assert_near(cost, 30, 1e-9);
    g_free(judge(rules, END("1 2", "") ROD("stiffness='200' damping='1' length='0.2'"), &cost));
    assert_near(cost, 10, 1e-9);
}

static void test_ends_follow_their_parts(void)
{
    g_autoptr(DjGame) game = workshop(RULES(""));

    game_choose(game, "rod");
    game_drag(game, MOUSE, POINTS({0, 2}, {2, 2}));
    game_choose(game, "Timber");
    game_drag(game, MOUSE, POINTS({2, 2}, {2, 4}));
    assert_near(mass_of(game, 0), 1 + 3, 1e-6);
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(1, 2), MOUSE);
    game_assert_parts(game, "particle particle rod");
    assert_near(mass_of(game, 0), 3, 1e-6);

    game_choose(game, "rod");
    game_drag(game, MOUSE, POINTS({0, 2}, {2, 2}));
    game_point(game, DJ_POINTER_SECONDARY, dj_vec(2, 3), MOUSE);
    game_assert_parts(game, "particle rod");
    assert_near(mass_of(game, 0), 1, 1e-6);
    g_assert_null(dj_game_status(game).objection);
}

static void test_newer_material(void)
{
    g_autoptr(DjGame) game = workshop(RULES(""));
    g_autoptr(DjGame) stronger = game_of_level(
        VIEW ROAD ANCHOR RULES("") "<material name='Timber' tool='rod' strength='2000'/>");
    g_autoptr(DjGame) slack =
        game_of_level(VIEW ROAD ANCHOR RULES("") "<material name='Timber' tool='rope'/>");
    DjGame *newer[] = {stronger, slack};

    game_drag(game, MOUSE, POINTS({0, 2}, {1, 2}));
    for (int i = 0; i < DJ_COUNT(newer); i++) {
        dj_game_leave(newer[i]);
        game_take_progress(newer[i], game);
        game_enter(newer[i], 0);
        game_assert_parts(newer[i], i == 0 ? "particle rod" : "particle rope");
        g_assert_null(dj_game_status(newer[i]).objection);
    }

    g_autofree char *code = dj_game_share(game);
    g_assert_true(dj_game_watch(stronger, code, NULL));
}

static void test_unlocks(void)
{
#define OAK \
    "<level version='1'><material name='Oak beam' tool='rod'/><particle id='p' at='0 0'/>" \
    "<goal id='g' from='-1 -3' to='1 -2' parts-ref='p'/>" \
    "<rules demo-tool='Oak beam'><allow name='wall'/><allow name='Oak beam'/></rules></level>"
    test_file("a.djlevel", OAK);
    test_file("b.djlevel", OAK);

    const char *project =
        test_file("p.djproject", "<project version='1'><level file='a.djlevel' unlocks='Oak_beam'/>"
                                 "<level file='b.djlevel'/></project>");
    g_autoptr(DjGame) game = game_load(project);

    game_enter(game, 0);
    g_assert_cmpint(game_find_tool(game, "Oak beam"), ==, -1);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
    assert_contains(dj_game_status(game).verdict, "New tool: Oak beam");
    game_enter(game, 1);
    g_assert_cmpstr(dj_game_tool(game, dj_game_status(game).tool).name, ==, "Oak beam");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/materials/inheritance", test_inheritance);
    g_test_add_func("/materials/weight", test_weight);
    g_test_add_func("/materials/hanging-load", test_hanging_load);
    g_test_add_func("/materials/paste", test_paste);
    g_test_add_func("/materials/strip", test_strip);
    g_test_add_func("/materials/longest-is-felt", test_longest_is_felt);
    g_test_add_func("/materials/judge", test_judge);
    g_test_add_func("/materials/ranges", test_ranges_leave_materials_alone);
    g_test_add_func("/materials/spring-price", test_spring_price);
    g_test_add_func("/materials/ends-follow", test_ends_follow_their_parts);
    g_test_add_func("/materials/newer", test_newer_material);
    g_test_add_func("/materials/unlocks", test_unlocks);
    return g_test_run();
}
