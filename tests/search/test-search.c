/* The search for solutions, on small levels whose wins are known. */
#include "../play/race.h"
#include "levels.h"
#include "search/search.h"

enum { N_NUDGES = 5 };

static DjSearchReport *search_on(const DjLevel *level, int n_runs, int n_nudges, int n_threads)
{
    DjTrialWatch watch = {.n_threads = n_threads};
    g_autoptr(DjSearch) search = dj_search_new(level, 1, NULL);

    dj_search_run(search, INFINITY, n_runs, &watch);
    return dj_search_report(search, n_nudges, &watch);
}

static DjVerdict *verify(const DjLevel *level, const DjFind *find, bool advice,
                         GPtrArray **verdicts)
{
    g_autoptr(DjLevel) solved = dj_level_copy(level);
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_level_put(solved, DJ_SLOT_SOLUTION, dj_part_ref(find->solution));
    dj_pack_add(pack, solved);
    *verdicts = dj_verify(pack, advice, NULL, NULL, NULL, NULL);
    return (*verdicts)->pdata[0];
}

/* Asserts that there are finds, cheapest first, and that the verifier agrees with each. */
static DjSearchReport *solve(const char *xml, int n_runs)
{
    g_autoptr(DjLevel) level = test_level("%s", xml);
    DjSearchReport *report = search_on(level, n_runs, N_NUDGES, 0);
    double least = 0;

    g_test_message("first won in run %d", report->status.first_win_run);
    g_assert_cmpint(report->finds->len, >, 0);
    g_assert_cmpint(report->finds->len, <=, DJ_MOST_FINDS);
    for (guint i = 0; i < report->finds->len; i++) {
        const DjFind *find = report->finds->pdata[i];
        g_autoptr(GPtrArray) verdicts = NULL;
        const DjVerdict *verdict = verify(level, find, false, &verdicts);

        g_test_message("%g: %s", find->cost, find->summary);
        g_assert_cmpstr(verdict->errors->len ? verdict->errors->pdata[0] : "", ==, "");
        g_assert_cmpfloat(verdict->cost, ==, find->cost);
        g_assert_cmpint(verdict->win_frame, ==, find->win_frame);
        g_assert_cmpfloat(find->cost, >=, least);
        least = find->cost;
    }
    return report;
}

static const DjFind *cheapest(const DjSearchReport *report)
{
    return report->finds->pdata[0];
}

static int count_children(const DjFind *find, const char *type)
{
    int count = 0;

    for (int i = 0; i < dj_part_n_children(find->solution); i++)
        count += g_str_equal(dj_part_type_name(dj_part_child(find->solution, i)), type);
    return count;
}

static void assert_same_finds(const DjSearchReport *a, const DjSearchReport *b)
{
    g_assert_cmpint(a->finds->len, >, 0);
    g_assert_cmpint(a->finds->len, ==, b->finds->len);
    g_assert_cmpint(a->status.first_win_run, ==, b->status.first_win_run);
    for (guint i = 0; i < a->finds->len; i++) {
        const DjFind *first = a->finds->pdata[i], *second = b->finds->pdata[i];

        g_assert_true(dj_part_equal(first->solution, second->solution));
        g_assert_cmpint(first->n_nudged_wins, ==, second->n_nudged_wins);
    }
}

static void test_trims_to_the_least_that_is_sold(void)
{
    g_autoptr(DjSearchReport) report = solve(DROP, 400);

    g_assert_cmpint(report->status.n_runs, ==, 400);
    assert_near(cheapest(report)->cost, 1, 1e-9);
    g_assert_cmpstr(cheapest(report)->summary, ==, "Wall");
    g_assert_cmpint(report->places->len, >, report->finds->len);
    for (guint i = 0; i < report->places->len; i++)
        g_assert_true(dj_box_contains((DjBox){{-1, 1}, {1, 2}},
                                      g_array_index(report->places, DjWinningPlace, i).to));
}

static void test_finds_are_pruned_and_nudged(void)
{
    g_autoptr(DjLevel) level = test_level(DROP);
    g_autoptr(DjSearchReport) report = search_on(level, 60, DJ_NUDGED_RUNS, 0);

    g_assert_cmpint(report->finds->len, >, 0);
    for (guint i = 0; i < report->finds->len; i++) {
        const DjFind *find = report->finds->pdata[i];
        g_autoptr(GPtrArray) verdicts = NULL;
        const DjVerdict *verdict = verify(level, find, true, &verdicts);

        g_assert_true(verdict->has_advice);
        g_assert_cmpint(verdict->spare_parts->len, ==, 0);
        g_assert_cmpint(verdict->n_nudged_wins, ==, find->n_nudged_wins);
    }
}

static void test_threads_change_nothing(void)
{
    g_autoptr(DjLevel) level = test_level(DROP);
    g_autoptr(DjSearchReport) alone = search_on(level, 200, N_NUDGES, 1);
    g_autoptr(DjSearchReport) together = search_on(level, 200, N_NUDGES, 5);

    assert_same_finds(alone, together);
}

static void test_is_blind_to_the_solution(void)
{
    g_autoptr(DjLevel) bare = test_level(DROP);
    g_autoptr(DjLevel) solved =
        test_level(DROP "<solution><particle id='p1' at='-0.5 1.8' fixed='true'/>"
                        "<particle id='p2' at='0.5 1.2' fixed='true'/>"
                        "<wall id='wall1' on='p1 p2'/></solution>");
    g_autoptr(DjSearchReport) first = search_on(bare, 80, N_NUDGES, 0);
    g_autoptr(DjSearchReport) second = search_on(solved, 80, N_NUDGES, 0);

    assert_same_finds(first, second);
    assert_near(dj_level_solution_cost(solved), 10 * hypot(1, 0.6), 1e-9);
    g_assert_true(isnan(dj_level_solution_cost(bare)));
}

/* A ball that starts level with two hooks, 1.5 m and 2.5 m away, swings through x = 1 from either.
 * A door has nothing to hold. The goal is a stranger's, with neither `distance` nor `progress`. */
static void test_tricks_and_a_strangers_goal(void)
{
    g_autoptr(DjSearchReport) report =
        solve(VIEW "<particle id='ball' at='-0.5 3'/><race.finish id='finish' on='ball'/>"
                   "<particle id='near' at='1 3' fixed='true'/>"
                   "<particle id='far' at='2 3' fixed='true'/>"
                   "<race.zone id='zone' from='-4 -1' to='-3.99 -0.99'/>"
                   "<rules time-limit='1.5' anchors-ref='ball near far'>"
                   "<allow name='rod' cost='10' most='1'/><allow name='door'/></rules>",
              150);

    g_assert_cmpint(report->finds->len, >=, 2);
    assert_near(cheapest(report)->cost, 15, 1e-9);
    assert_contains(cheapest(report)->summary, "near");
    for (guint i = 1; i < report->finds->len; i++)
        g_assert_cmpfloat(((const DjFind *)report->finds->pdata[i])->cost, >, 15);
}

static void test_unused_tools(void)
{
    g_autoptr(DjSearchReport) report = solve(DROP_WITH(ALLOW_WALL "<allow name='mirror'/>"), 100);

    g_assert_cmpint(report->unused_tools->len, ==, 1);
    g_assert_cmpstr(report->unused_tools->pdata[0], ==, "Mirror");
}

/* It takes a weight on a rod, whether that is placed first or made of the rod's end. */
static void test_a_weighted_end_needs_the_particle(void)
{
    const char *path = test_source_path("tests/release/1/packs/first-cuts/long-arm.djlevel");
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), path, NULL);
    g_autoptr(DjSearchReport) report = search_on(level, 200, 0, 0);

    g_assert_cmpint(report->finds->len, >, 0);
    g_assert_cmpint(report->unused_tools->len, ==, 0);
}

static void test_a_strangers_keys(void)
{
    g_autoptr(DjSearchReport) report =
        solve("<physics gravity='0 0'/><rules time-limit='2'/><particle id='ball' at='0 0'/>"
              "<race.boot id='boot' on='ball' speed='2'/><race.finish id='finish' on='ball'/>",
              40);

    g_assert_cmpint(report->finds->len, ==, 1);
    g_assert_cmpstr(cheapest(report)->summary, ==, "Kick");
    g_assert_cmpint(count_children(cheapest(report), "input"), ==, 1);
}

/* The jewel is let go 5 s in, long after a run with nothing new would be given up. */
static void test_a_long_fuse(void)
{
    g_autoptr(DjSearchReport) report = solve(
        VIEW FLOOR TUB "<particle id='gem' at='0 3' friction='0'/><jewel id='jewel' on='gem'/>"
                       "<particle id='hook' at='0 3.5' fixed='true'/>"
                       "<rod id='tie' on='hook gem'/>"
                       "<timer id='fuse' at='1 3' delay='5' releases-ref='tie'/>"
                       "<build-zone id='zone' from='-1 1' to='1 2'/>"
                       "<rules time-limit='7'>" ALLOW_WALL "</rules>",
        60);

    g_assert_cmpint(cheapest(report)->win_frame, >, 300);
}

/* A ball of 40 kg rolls at a gap of 4 m, which no one piece spans. */
static void test_a_bridge_of_materials(void)
{
    g_autoptr(DjSearchReport) report = solve(
        VIEW
        "<material name='Road' tool='rod' weight='2' longest='1.5' strength='1500' "
        "solid='true' thickness='0.05' friction='0'/>"
        "<material name='Timber' tool='rod' weight='1' longest='1.5' strength='3000'/>"
        "<particle id='l0' at='-4 1' fixed='true'/><particle id='left' at='-2 1' fixed='true'/>"
        "<particle id='r0' at='4 1' fixed='true'/><particle id='right' at='2 1' fixed='true'/>"
        "<wall id='near' on='l0 left' friction='0'/><wall id='far' on='right r0' friction='0'/>"
        "<particle id='ball' at='-3 1.43' radius='0.4' mass='40' friction='0' velocity='3 0'/>"
        "<goal id='goal' from='2.5 1' to='4 2' parts-ref='ball'/>"
        "<build-zone id='zone' from='-2 -0.5' to='2 2.5'/>"
        "<rules time-limit='3' budget='250' anchors-ref='left right'>"
        "<allow name='Road' cost='20'/><allow name='Timber' cost='10'/></rules>",
        200);

    g_assert_cmpint(count_children(cheapest(report), "rod"), >=, 3);
    assert_contains(cheapest(report)->summary, "Road");
}

static void test_a_prefab(void)
{
    g_autoptr(DjSearchReport) report = solve(
        "<particle id='s1' at='20 1' fixed='true'/><particle id='s2' at='21 0.5' fixed='true'/>"
        "<wall id='slope' on='s1 s2'/>" DROP_WITH(
            "<allow name='Slide' pattern-ref='slope' cost='7' most='1'/>"),
        60);

    g_assert_cmpstr(cheapest(report)->summary, ==, "Slide");
    g_assert_cmpfloat(cheapest(report)->cost, ==, 7);
}

/* A wheel's hub takes the place of a rod's end, which leaves an empty slot. The goal is out of
 * reach. */
static void test_building_on_after_an_end_has_gone(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<view from='-5 -1' to='5 6'/><particle id='hub' at='20 1'/><particle id='rim' at='20.1 "
        "1'/>"
        "<disc id='wheel' on='hub rim'/><particle id='a' at='0 2' fixed='true'/>"
        "<particle id='b' at='1 2' fixed='true'/><goal id='g' parts-ref='a' from='4 0' to='5 1'/>"
        "<rules time-limit='0.1' anchors-ref='a b'><allow name='rod'/>"
        "<allow name='Wheel' pattern-ref='wheel'/></rules>");
    g_autoptr(DjSearchReport) report = search_on(level, 1000, 0, 0);

    g_assert_cmpint(report->status.n_runs, ==, 1000);
    g_assert_cmpint(report->finds->len, ==, 0);
}

static void test_optics(void)
{
    g_autoptr(DjSearchReport) report =
        solve(VIEW "<particle id='e1' at='-2 0' fixed='true'/><particle id='e2' at='-1 0' "
                   "fixed='true'/><emitter id='lamp' on='e1 e2' width='0.05' speed='8' life='1'/>"
                   "<particle id='p' at='0 3' fixed='true' solid='false'/>"
                   "<red-portal id='portal' on='p' radius='0.2' sparks='20'/>"
                   "<rules time-limit='1.5'><allow name='mirror' cost='10'/></rules>",
              300);

    g_assert_cmpstr(cheapest(report)->summary, ==, "Mirror");
}

static double distance_of(DjWorld *world, const char *id)
{
    DjActor goal = test_actor(world, id);

    return dj_actor_type(goal)->distance(goal);
}

/* The water is 0.425 m deep. */
static void test_a_collectors_distance(void)
{
    g_autoptr(DjWorld) world = test_world(TUB "<particle id='g1' at='1 1.425'/>"
                                              "<particle id='g2' at='2 3.425'/>"
                                              "<jewel id='j1' on='g1'/><jewel id='j2' on='g2'/>");

    assert_near(distance_of(world, "tub"), (1 + 3) / 2.0, 1e-9);
    test_run(world, 2);
    g_assert_cmpfloat(distance_of(world, "tub"), ==, 0);
}

static void test_a_portals_distance(void)
{
    g_autoptr(DjWorld) world = test_world(
        "<particle id='e1' at='0 0' fixed='true'/><particle id='e2' at='1 0' fixed='true' "
        "solid='false'/><emitter id='lamp' on='e1 e2' width='0' speed='2'/>"
        "<particle id='p' at='4.5 0' fixed='true' solid='false'/>"
        "<red-portal id='portal' on='p' radius='0.5' sparks='10'/>");
    double at_first = distance_of(world, "portal");

    assert_near(at_first, 4, 0.11);
    test_run(world, 1);
    assert_near(at_first - distance_of(world, "portal"), 2, 0.05);
    test_run(world, 2);
    g_assert_cmpfloat(distance_of(world, "portal"), ==, 0);
}

static void test_nothing_to_try(void)
{
    g_autoptr(DjLevel) level = test_level(DROP_WITH(""));
    g_autoptr(DjSearchReport) report = search_on(level, INT_MAX, N_NUDGES, 0);

    g_assert_true(report->status.is_finished);
    g_assert_cmpint(report->status.n_runs, ==, 1);
    g_assert_cmpint(report->finds->len, ==, 0);
}

static void test_wins_alone(void)
{
    g_autoptr(DjLevel) level =
        test_level(TUB "<particle id='gem' at='2 1'/><jewel id='j' on='gem'/>");
    g_autoptr(DjSearchReport) report = search_on(level, 100, N_NUDGES, 0);

    g_assert_true(report->status.wins_alone);
    g_assert_cmpint(dj_part_n_children(cheapest(report)->solution), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    use_race_parts();
    g_test_add_func("/search/trims", test_trims_to_the_least_that_is_sold);
    g_test_add_func("/search/pruned-and-nudged", test_finds_are_pruned_and_nudged);
    g_test_add_func("/search/threads", test_threads_change_nothing);
    g_test_add_func("/search/blind", test_is_blind_to_the_solution);
    g_test_add_func("/search/tricks", test_tricks_and_a_strangers_goal);
    g_test_add_func("/search/unused-tools", test_unused_tools);
    g_test_add_func("/search/weighted-end", test_a_weighted_end_needs_the_particle);
    g_test_add_func("/search/strangers-keys", test_a_strangers_keys);
    g_test_add_func("/search/long-fuse", test_a_long_fuse);
    g_test_add_func("/search/bridge", test_a_bridge_of_materials);
    g_test_add_func("/search/prefab", test_a_prefab);
    g_test_add_func("/search/optics", test_optics);
    g_test_add_func("/search/distance/collector", test_a_collectors_distance);
    g_test_add_func("/search/distance/portal", test_a_portals_distance);
    g_test_add_func("/search/nothing-to-try", test_nothing_to_try);
    g_test_add_func("/search/wins-alone", test_wins_alone);
    g_test_add_func("/search/replaced-end", test_building_on_after_an_end_has_gone);
    return g_test_run();
}
