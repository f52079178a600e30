#include "game/rules.h"
#include "race.h"

static const char *const designed =
    "<rules budget='100' anchors-ref='post'>"
    "<allow name='rod' cost='10'/><allow name='spring' cost='20' most='1'/>"
    "<allow name='particle' cost='5'/><allow name='crate' cost='30'/>"
    "<range name='particle.mass' min='1' max='8'/></rules>"
    "<race.zone id='zone' from='-10 -10' to='10 10'/>"
    "<particle id='post' at='0 0' fixed='true'/><particle id='prize' at='5 0'/>";

static char *faults_of_build(const DjLevel *build, int first_slot, double *cost)
{
    DJ_AUTO(DjProblems) problems = dj_build_check(build, first_slot, cost);
    GString *text = g_string_new(NULL);

    for (int i = 0; i < problems->count; i++)
        g_string_append(text, problems->items[i].message);
    return g_string_free(text, FALSE);
}

static char *faults_of(const char *parts, double *cost)
{
    g_autoptr(DjLevel) level = test_level("%s<solution>%s</solution>", designed, parts);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);

    return faults_of_build(build, dj_level_n_slots(level), cost);
}

static void test_fair_builds_and_their_costs(void)
{
    static const struct {
        const char *parts;
        double cost;
    } cases[] = {
        {"<particle id='a' at='3 4'/><rod id='r' on='post a'/>", 50},
        {"<particle id='a' at='3 4' mass='8' name='Ball'/><rod id='r' on='post a' length='5'/>",
         55},
        {"<particle id='a' at='0 2'/><rod id='r' on='post a' stiffness='200' damping='1'/>", 40},
        {"<particle id='a' at='10 10'/>", 5},
        {"<particle id='a' at='0 0'/><rod id='r' on='post a'/>", 1},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        double cost;
        g_autofree char *faults = faults_of(cases[i].parts, &cost);
        g_assert_cmpstr(faults, ==, "");
        assert_near(cost, cases[i].cost, 1e-9);
    }
}

static void test_cheap_wins_are_refused(void)
{
    static const char *const cases[][2] = {
        {"<particle id='a' at='1 1' mass='9000'/>", "“mass”"},
        {"<particle id='a' at='1 1' fixed='true'/>", "“fixed”"},
        {"<particle id='a' at='1 1' velocity='90 0'/>", "“velocity”"},
        {"<particle id='a' at='1 1' radius='4'/>", "“radius”"},
        {"<particle id='a' at='1 1' tags='prize'/>", "“tags”"},
        {"<particle id='a' at='1 1' family='walls'/>", "“family”"},
        {"<particle id='a' at='1 1' mass='9000' group='crate'/>", "“mass”"},
        {"<particle id='a' at='9 0'/><rod id='r' on='post a' group='crate' length='0.6' "
         "solid='true' thickness='0.08'/>",
         "“length”"},
        {"<particle id='a' at='11 0'/>", "outside the build zones"},
        {"<particle id='a' at='1 0' fixed='true'/><rod id='r' on='post a'/>", "“fixed”"},
        {"<particle id='a' at='1 0'/><rod id='r' on='post a' length='9'/>", "“length”"},
        {"<rod id='r' on='post prize'/>", "“prize” may not be built on"},
        {"<particle id='a' at='1 0'/><wall id='w' on='post a'/>", "a <wall>"},
        {"<race.zone id='mine' from='-9 -9' to='9 9'/>", "a <race.zone>"},
        {"<acme.wand id='w'/>", "a <acme.wand>"},
        {"<particle id='a' at='9 9'/><rod id='r' on='post a'/>", "over the budget of 100"},
        {"<particle id='a' at='1 0'/><rod id='r' on='post a' stiffness='200' damping='1'/>"
         "<rod id='s' on='post a' stiffness='200' damping='1'/>",
         "more often than the 1 allowed"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *faults = faults_of(cases[i][0], NULL);
        assert_contains(faults, cases[i][1]);
    }
}

static void assert_verdict(const char *rules, const char *designed_parts, const char *built,
                           const char *fault)
{
    g_autoptr(DjLevel) level = test_level(
        "<rules anchors-ref='post peg'>%s</rules>"
        "<particle id='post' at='0 0' fixed='true'/><particle id='peg' at='4 0' fixed='true'/>"
        "%s<solution>%s</solution>",
        rules, designed_parts, built);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    g_autofree char *faults = faults_of_build(build, dj_level_n_slots(level), NULL);

    if (fault)
        assert_contains(faults, fault);
    else
        g_assert_cmpstr(faults, ==, "");
}

#define ROD "<allow name='rod'/>"
#define SPRING "<allow name='spring'/>"
#define PARTICLE "<allow name='particle'/>"
#define STRENGTH "<range name='rod.strength' min='10' max='50'/>"
#define STIFFNESS "<range name='rod.stiffness' min='20' max='100'/>"
#define LENGTH "<range name='rod.length' max='2'/>"
#define MASS "<range name='particle.mass' min='5' max='9'/>"
#define SPAN(values) "<rod id='r' on='post peg' " values "/>"

static void test_ranges_bind_effective_values(void)
{
    static const char *const cases[][3] = {
        {ROD STRENGTH, SPAN(""), "“strength” to be at most 50"},
        {ROD SPRING STRENGTH, SPAN(""), "“strength” to be at most 50"},
        {ROD STRENGTH, SPAN("strength='50'"), NULL},
        {ROD "<range name='rod.strength' min='10'/>", SPAN(""), NULL},
        {ROD LENGTH, SPAN(""), "“length” to be at most 2"},
        {ROD LENGTH, "<particle id='a' at='1.4143 1.4143'/><rod id='r' on='post a'/>", NULL},
        {ROD STIFFNESS, SPAN(""), "“stiffness”"},
        {ROD SPRING STIFFNESS, SPAN(""), NULL},
        {ROD "<allow name='spring' most='0'/>" STIFFNESS, SPAN(""), NULL},
        {ROD SPRING STIFFNESS, SPAN("stiffness='200' damping='1'"), "at most 100"},
        {SPRING STIFFNESS, SPAN("damping='1'"), "“stiffness”"},
        {PARTICLE MASS, "<particle id='a' at='1 1'/>", "“mass” to be at least 5"},
        {ROD PARTICLE MASS, "<particle id='a' at='1 1'/><rod id='r' on='post a'/>", NULL},
        {ROD PARTICLE MASS, "<particle id='a' at='1 1' mass='2'/><rod id='r' on='post a'/>",
         "“mass”"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_verdict(cases[i][0], "", cases[i][1], cases[i][2]);
}

static void test_new_parts_start_inside_their_ranges(void)
{
    static const struct {
        const char *rules, *built, *property;
        double value;
    } cases[] = {
        {ROD STRENGTH, SPAN(""), "strength", 50},
        {SPRING STIFFNESS, SPAN("stiffness='200' damping='1'"), "stiffness", 100},
        {ROD SPRING STIFFNESS, SPAN(""), "stiffness", INFINITY},
        {SPRING LENGTH, SPAN("stiffness='200' damping='1'"), "length", 2},
        {ROD LENGTH, SPAN(""), "length", 4},
        {"<allow name='rope'/><range name='rope.length' min='5'/>", "<rope id='r' on='post peg'/>",
         "length", 5},
        {PARTICLE MASS, "<particle id='r' at='1 1'/>", "mass", 5},
        {ROD PARTICLE MASS STRENGTH, "<particle id='r' at='1 1'/><rod id='s' on='post r'/>", "mass",
         1},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(
            "<rules anchors-ref='post peg'>%s</rules>"
            "<particle id='post' at='0 0'/><particle id='peg' at='4 0'/><solution>%s</solution>",
            cases[i].rules, cases[i].built);
        g_autoptr(DjLevel) build =
            dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);

        dj_build_fit_ranges(build, dj_level_n_slots(level), dj_level_n_slots(level));
        g_assert_cmpfloat(dj_level_number(build, dj_level_find(build, "r"), cases[i].property), ==,
                          cases[i].value);
    }
}

#define WALL_AT(x) \
    "<particle id='a' at='" x " 2.2' fixed='true'/><particle id='b' at='" x " 3.8' fixed='true'/>" \
    "<wall id='w' on='a b'/>"
#define BALL(values) "<particle id='ball' at='0 3' radius='0.5' " values "/>"

static void test_a_build_may_not_start_inside_what_it_strikes(void)
{
    static const char *const cases[][3] = {
        {BALL(""), WALL_AT("0.4"), "w: it starts overlapping “ball”"},
        {BALL(""), WALL_AT("0.5"), NULL},
        {BALL("fixed='true'"), WALL_AT("0.4"), NULL},
        {BALL("solid='false'"), WALL_AT("0.4"), NULL},
        {BALL("fixed='true'"), "<particle id='a' at='0.2 3'/>", "overlapping"},
        {"", "<particle id='a' at='1 1'/><particle id='b' at='1.01 1'/>", "overlapping"},
        {"<wall id='floor' on='post peg' endless='true'/>", "<particle id='a' at='90 -9'/>",
         "overlapping"},
        {BALL("") "<particle id='twin' at='0 3'/>", WALL_AT("0.5"), NULL},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_verdict(PARTICLE "<allow name='wall'/>", cases[i][0], cases[i][1], cases[i][2]);
}

static void test_a_pin_needs_a_line(void)
{
    const char *rules = ROD "<allow name='pin'/><allow name='slider'/>";

    assert_verdict(rules, "", "<particle id='a' at='1 1'/><pin id='p' on='a post peg'/>",
                   "no part between");
    assert_verdict(rules, "", "<particle id='a' at='1 1'/><slider id='p' on='a post peg'/>",
                   "no part between");
    assert_verdict(rules, "", SPAN("") "<particle id='a' at='1 1'/><pin id='p' on='a peg post'/>",
                   NULL);
    assert_verdict(rules, "<wall id='w' on='post peg'/>",
                   "<particle id='a' at='1 1'/><pin id='p' on='a post peg'/>", NULL);
}

/* Turned by a quarter, and scaled. */
static double cost_of_stamp(const DjStamp *stamp, double scale)
{
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) made = dj_level_new(test_registry());
    g_autoptr(DjLevel) build =
        test_level("<rules><allow name='%s' cost='30'/></rules>", stamp->name);
    double cost;

    stamp->make(made, options);
    dj_level_foreach(made, slot) {
        DjPart *part = dj_part_copy(dj_level_get(made, slot));
        dj_part_set_text(part, "group", stamp->name);
        if (dj_part_is_particle(part))
            dj_part_set_vector(part, "at",
                               dj_vec_scale(dj_vec_left(dj_part_vector(part, "at")), scale));
        dj_level_put(made, slot, part);
    }
    g_autofree char *faults = faults_of_build(build, dj_level_paste(build, made), &cost);
    return faults[0] ? INFINITY : cost;
}

static void test_a_stamp_has_one_price_and_one_size(void)
{
    static const char *const names[] = {"crate", "wheel", "chain", "truss", "net", "ragdoll"};

    for (int i = 0; i < DJ_COUNT(names); i++) {
        const DjStamp *stamp = dj_registry_find_stamp(test_registry(), names[i]);
        g_assert_cmpfloat(cost_of_stamp(stamp, 1), ==, 30);
        g_assert_cmpfloat(cost_of_stamp(stamp, 3), >, 30);
    }
}

static void test_a_solution_survives_the_designer_taking_its_id(void)
{
    g_autoptr(DjLevel) level = test_level(
        "%s<solution><rod id='r' on='post prize'/><particle id='prize' at='0 2'/></solution>",
        designed);
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);

    g_assert_cmpfloat(dj_actor_number(test_actor(world, "r"), "length"), ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    use_race_parts();
    g_test_add_func("/rules/fair-builds", test_fair_builds_and_their_costs);
    g_test_add_func("/rules/cheap-wins", test_cheap_wins_are_refused);
    g_test_add_func("/rules/ranges", test_ranges_bind_effective_values);
    g_test_add_func("/rules/fit", test_new_parts_start_inside_their_ranges);
    g_test_add_func("/rules/overlaps", test_a_build_may_not_start_inside_what_it_strikes);
    g_test_add_func("/rules/pins", test_a_pin_needs_a_line);
    g_test_add_func("/rules/stamps", test_a_stamp_has_one_price_and_one_size);
    g_test_add_func("/rules/taken-id", test_a_solution_survives_the_designer_taking_its_id);
    return g_test_run();
}
