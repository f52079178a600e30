/* Bodies under the rules, in the verifier and in a player's hands. */
#include "bodies.h"
#include "player.h"
#include "proof/verify.h"

#define RULES \
    "<rules anchors-ref='post'><allow name='polygon' cost='10'/><allow name='ball' cost='20'/>" \
    "<allow name='rod'/><range name='disc.density' min='5' max='50'/></rules>" \
    "<build-zone id='zone' from='0 -1' to='10 10'/>" NAIL("post", "5 5") \
        SCENERY("ground", 0, -2, 10, 0, "")

static char *faults_of(const char *parts, double *cost)
{
    g_autoptr(DjLevel) level = test_level(RULES "<solution>%s</solution>", parts);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    DJ_AUTO(DjProblems) problems = dj_build_check(build, dj_level_n_slots(level), cost);

    return g_strdup(problems->count ? problems->items[0].message : "");
}

static void test_bodies_are_sold_by_area(void)
{
    static const struct {
        const char *parts;
        double cost;
    } cases[] = {
        {TEST_BOX("x", 0, 0, 3, 2, ""), 60},
        {DISC("x", "0.5 0.5", "1 0.5", "density='50'"), 20 * DJ_PI / 4},
        {TEST_BOX("x", 1, 1, 1.01, 1.01, ""), 0.1},
        {TEST_BOX("x", 4, 4, 6, 6, "carries-ref='post'"), 40},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        double cost;
        g_autofree char *faults = faults_of(cases[i].parts, &cost);
        g_assert_cmpstr(faults, ==, "");
        assert_near(cost, cases[i].cost, 1e-9);
    }

    g_autoptr(DjGame) game = game_of_level(VIEW RULES);
    DjToolStatus tool = dj_game_tool(game, game_find_tool(game, "ball"));
    g_assert_true(tool.is_priced_by_area && !tool.is_priced_by_length);
}

static void test_unfair_bodies_are_refused(void)
{
    static const char *const cases[][2] = {
        {TEST_BOX("x", 1, -0.5, 2, 1, ""), "x: it starts overlapping “ground”"},
        {TEST_BOX("x", 4, 4, 6, 6, ""), "x: it starts overlapping “post”"},
        {AT("a", "1 -0.5") "<rod id='r' on='post a'/>", "a: it starts overlapping “ground”"},
        {TEST_BOX("x", 9, 1, 11, 2, ""), "outside the build zones"},
        {DISC("x", "0.5 3", "2 3", ""), "x: it is outside the build zones"},
        {DISC("x", "2 2", "3 2", "density='60'"), "“density” to be at most 50"},
        {DISC("x", "2 2", "3 2", "mass='900'"), "“mass”"},
        {SCENERY("x", 1, 1, 2, 2, ""), "“fixed”"},
        {TEST_BOX("x", 1, 1, 2, 2, "carries-ref='post'"), "“post” lies outside it"},
        {TEST_BOX("x", 0, 0, 2, 2, "carries-ref='ground4'"), "“carries-ref”"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *faults = faults_of(cases[i][0], NULL);
        assert_contains(faults, cases[i][1]);
    }
}

/* The plank is thinner than a nudge, so nudging its corners apart would cross its outline. */
static void test_a_nudged_body_keeps_its_shape(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<physics gravity='0 0'/><rules time-limit='3'><allow name='polygon'/><allow "
        "name='ball'/></rules>"
        "<particle id='runner' at='0 0' velocity='-2 0' bounce='1' mass='0.001' friction='0'/>"
        "<goal id='g' from='1 -1' to='2 1' parts-ref='runner'/>"
        "<solution>" TEST_BOX("plank", -0.505, -1, -0.5, 1, "")
            DISC("idle", "0 5", "1 5", "") "</solution>");
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, true, NULL, NULL, NULL, NULL);
    const DjVerdict *verdict = verdicts->pdata[0];
    g_assert_cmpuint(verdict->errors->len, ==, 0);
    g_assert_cmpint(verdict->n_nudged_wins, ==, DJ_NUDGED_RUNS);
    g_assert_cmpuint(verdict->spare_parts->len, ==, 1);
    g_assert_cmpstr(verdict->spare_parts->pdata[0], ==, "idle");

    DJ_AUTOFREE DjInputLog input = {0};
    g_autoptr(DjLevel) nudged =
        dj_trial_prepare(level, &(DjTrial){DJ_TRIAL_NUDGED, 1}, &input, NULL);
    g_autoptr(DjWorld) world = test_world_of(nudged);
    double shift = dj_vec_distance(test_centre(world, "plank"), dj_vec(-0.5025, 0));
    g_assert_true(shift > 1e-4 && shift <= 0.01);
    assert_near(dj_actor_area(test_actor(world, "plank")), 0.01, 1e-9);
}

static void test_a_hand_takes_a_body_anywhere(void)
{
    g_autoptr(DjGame) game = game_of_level(VIEW WEIGHTLESS TEST_BOX("box", -1, 1, 1, 3, "")
                                               SCENERY("rock", 3, 0, 4, 1, ""));

    dj_game_run(game, NULL);
    game_hold(game, MOUSE, POINTS({3.5, 0.5}, {3.5, 4}));
    game_wait(game, 1);
    game_point(game, DJ_POINTER_RELEASE, dj_vec(3.5, 4), MOUSE);
    assert_vec(test_centre(dj_game_world(game), "rock"), 3.5, 0.5, 1e-6);
    assert_vec(test_centre(dj_game_world(game), "box"), 0, 2, 1e-6);

    game_hold(game, MOUSE, POINTS({0, 2}, {-2, 4}));
    game_wait(game, 3);
    assert_vec(test_centre(dj_game_world(game), "box"), -2, 4, 0.02);
}

/* Two of the ground's corners are not fixed, but cannot move. */
static void test_a_run_of_bodies_comes_to_rest(void)
{
    g_autoptr(DjGame) game = game_of_level(
        VIEW
        "<rules time-limit='30'><allow name='rod'/></rules>" NAIL("a", "-4 -1") NAIL("b", "4 -1")
            AT("c", "4 0") AT("d", "-4 0") "<polygon id='ground' on='a b c d'/>" TEST_BOX(
                "box", 0, 0.5, 1, 1.5, "") "<goal id='g' from='-3 3' to='-2 4' parts-ref='box'/>");

    dj_game_run(game, NULL);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_LOST);
    g_assert_cmpfloat(dj_world_frame(dj_game_world(game)) * DJ_FRAME_TIME, <, 5);
}

static int count_impacts(const char *parts, double *loudest)
{
    g_autoptr(DjGame) game = game_of_level(VIEW FLOOR "%s", parts);
    int count = 0;

    dj_game_run(game, NULL);
    *loudest = 0;
    for (int i = 0; i < 120; i++) {
        dj_game_advance(game, DJ_FRAME_TIME);
        double volume = game_heard(game, DJ_SOUND_IMPACT);
        count += volume > 0;
        *loudest = fmax(*loudest, volume);
    }
    return count;
}

/* A body sounds as a particle of its mass does, even beside a wheel whose rim turns at 60 m/s. */
static void test_a_body_lands_with_its_whole_mass(void)
{
    double of_particle, of_body;

    g_assert_cmpint(count_impacts("<particle id='p' at='0 0.55' mass='4'/>", &of_particle), ==, 1);
    g_assert_cmpint(
        count_impacts(TEST_BOX("box", 0, 0.5, 1, 1.5, "mass='4'") NAIL("hub", "-3 3")
                          MOVING("rim", "-2 3", "0 60") "<disc id='wheel' on='hub rim'/>",
                      &of_body),
        ==, 1);
    assert_within_percent(of_body, of_particle, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/sold-by-area", test_bodies_are_sold_by_area);
    g_test_add_func("/bodies/unfair-bodies-are-refused", test_unfair_bodies_are_refused);
    g_test_add_func("/bodies/a-nudged-body-keeps-its-shape", test_a_nudged_body_keeps_its_shape);
    g_test_add_func("/bodies/a-hand-takes-a-body-anywhere", test_a_hand_takes_a_body_anywhere);
    g_test_add_func("/bodies/a-run-comes-to-rest", test_a_run_of_bodies_comes_to_rest);
    g_test_add_func("/bodies/a-body-lands-with-its-whole-mass",
                    test_a_body_lands_with_its_whole_mass);
    return g_test_run();
}
