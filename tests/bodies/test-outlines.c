/* Bodies as drawn: their geometry, their checks and their look. */
#include "bodies.h"
#include "player.h"
#include "shapes/measure.h"

/* A 2 by 2 square less its top right quarter: area 3, centroid (4 * 1 - 1.5) / 3 each way. */
static void test_polygon_helpers(void)
{
    static const DjVec ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    DjVec far_and_reversed[6];

    for (int i = 0; i < 6; i++)
        far_and_reversed[i] = dj_vec_add(ell[5 - i], dj_vec(1e6, 1e6));
    assert_near(dj_polygon_area(ell, 6), 3, 1e-12);
    assert_near(dj_polygon_area(far_and_reversed, 6), -3, 1e-12);
    assert_vec(dj_polygon_centroid(ell, 6), 2.5 / 3, 2.5 / 3, 1e-12);
    assert_vec(dj_polygon_centroid(far_and_reversed, 6), 1e6 + 2.5 / 3, 1e6 + 2.5 / 3, 1e-9);
    g_assert_true(dj_polygon_contains(ell, 6, dj_vec(0.5, 1)));
    g_assert_false(dj_polygon_contains(ell, 6, dj_vec(1.5, 1.5)));
    g_assert_false(dj_polygon_contains(ell, 6, dj_vec(-1, 1)));
    assert_near(dj_polygon_distance(ell, 6, dj_vec(1.5, 1.25)), 0.25, 1e-12);
    assert_near(dj_polygon_distance(ell, 6, dj_vec(0.7, 0.6)), -0.5, 1e-12);
    g_assert_false(dj_polygon_crosses_itself(ell, 6, 1e-5));
}

/* Rounding puts each corner of the slope a little to one side of it or the other. */
static void test_corners_in_line_do_not_cross(void)
{
    for (int degrees = 1; degrees < 90; degrees++) {
        DjVec along = dj_vec_turn(dj_vec(0.7, 0), degrees * DJ_DEGREE), corners[40] = {{50, -3}};

        for (int i = 1; i < DJ_COUNT(corners); i++)
            corners[i] = dj_vec_add_scaled(dj_vec(0.1, 0.3), along, i);
        g_assert_false(dj_polygon_crosses_itself(corners, DJ_COUNT(corners), 1e-5));
    }
}

#define GRID \
    AT("a", "0 0") AT("b", "1 0") AT("c", "1 1") AT("d", "0 1") AT("e", "2 0") AT("twin", "0 0")

static void test_bad_outlines_are_errors(void)
{
    static const char *const cases[][2] = {
        {"<polygon id='x' on='a c b d'/>", "error: x: its outline crosses"},
        {"<polygon id='x' on='a e c b d'/>", "error: x: its outline crosses"},
        {"<polygon id='x' on='a e b d'/>", "error: x: its outline crosses"},
        {"<polygon id='x' on='a twin b c'/>", "error: x: its outline crosses"},
        {"<polygon id='x' on='a b e c b d'/>", "error: x: its outline crosses"},
        {"<polygon id='x' on='a b e'/>", "error: x: its particles enclose no area"},
        {"<disc id='x' on='a twin'/>", "error: x: it has no radius"},
        {"<rod id='r' on='c d'/><disc id='x' on='a b' carries-ref='r'/>",
         "error: x: it can only carry particles"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        DjLevel *level = test_level(GRID "%s", cases[i][0]);

        g_assert_null(dj_world_new(level, NULL));
        assert_reported(level, cases[i][1]);
    }
    assert_clean(test_level(GRID "<polygon id='x' on='d c e b a' carries-ref='twin twin a'/>"));
}

/* In the caller's `level`, on its `stage`. */
#define ACTOR(id) ((DjActor){&stage, dj_level_find(level, id)})

static void test_welds_hinges_and_scenery(void)
{
    g_autoptr(DjLevel) level = test_level(
        NAIL("a", "0 0") AT("b", "1 0") AT("c", "1 1") AT("d", "2 0") AT("e", "3 0")
            AT("lone", "9 9") "<polygon id='first' on='a b c'/><polygon id='welded' on='b d c'/>"
                              "<disc id='hinged' on='d e'/>");
    DjStage stage = dj_stage_for_level(level);

    g_assert_cmpint(dj_actor_body(ACTOR("welded")).slot, ==, ACTOR("first").slot);
    g_assert_cmpint(dj_actor_body(ACTOR("e")).slot, ==, ACTOR("hinged").slot);
    g_assert_false(dj_actor_exists(dj_actor_body(ACTOR("lone"))));
    g_assert_false(dj_actor_is_fixed(ACTOR("first")));

    /* A second nail, in the other plate, makes both scenery and nails the disc. */
    g_autoptr(DjLevel) before = dj_level_copy(level);
    DjPart *nail = dj_part_copy(test_part(level, "d"));
    dj_part_set_flag(nail, "fixed", true);
    dj_level_put(level, ACTOR("d").slot, nail);
    g_assert_true(dj_actor_is_fixed(ACTOR("first")));
    g_assert_true(dj_actor_is_fixed(ACTOR("c")));
    g_assert_false(dj_actor_is_fixed(ACTOR("hinged")));
    g_assert_false(dj_level_body_member(before, ACTOR("first").slot).is_fixed);
}

static void test_overlaps(void)
{
    static const struct {
        const char *other;
        bool overlaps;
    } cases[] = {
        {TEST_BOX("x", 2, 0, 3, 2, ""), false},
        {TEST_BOX("x", 1.9995, 0, 3, 2, ""), false},
        {TEST_BOX("x", 1.99, 0, 3, 2, ""), true},
        {TEST_BOX("x", 0, 0, 2, 2, ""), true},
        {TEST_BOX("x", 0.5, 0.5, 1, 1, ""), true},
        {TEST_BOX("x", -1, 0.5, 3, 1, ""), true},
        {TEST_BOX("x", -1, -1, 3, 3, ""), true},
        {TEST_BOX("x", 1, 1, 3, 3, "solid='false'"), false},
        {DISC("x", "3 1", "4 1", ""), false},
        {DISC("x", "2.99 1", "4 1", ""), true},
        {DISC("x", "2.75 2.75", "3.75 2.75", ""), false},
        {AT("x", "1 1"), true},
        {AT("x", "2.05 1"), false},
        {AT("x", "2.04 2") "<rod id='r' on='box3 x'/>", true},
        {NAIL("p", "-1 1") NAIL("q", "3 1") "<wall id='x' on='p q'/>", true},
        {NAIL("p", "-1 0") NAIL("q", "3 0") "<wall id='x' on='p q' endless='true'/>", false},
        {NAIL("p", "5 0.1") NAIL("q", "6 0.1") "<wall id='x' on='p q' endless='true'/>", true},
        /* On one of its points, hinged to it, and welded to it. */
        {AT("q", "3 3") "<rod id='x' on='box1 q' solid='true'/>", false},
        {AT("q", "1 1") "<disc id='x' on='box3 q'/>", false},
        {"<disc id='x' on='box1 box3'/>", false},
        /* Hinged to a plate that is welded to it. */
        {AT("p", "3 1") AT("q", "1 1") "<polygon id='w' on='box2 p box3'/><disc id='x' on='p q'/>",
         false},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *problems =
            test_problems(test_level(TEST_BOX("box", 0, 0, 2, 2, "") "%s", cases[i].other));

        g_test_message("%s", cases[i].other);
        g_assert_cmpstr(problems, ==,
                        cases[i].overlaps ? "warning: x: it starts overlapping “box”\n" : "");
    }
    assert_clean(test_level(SCENERY("a", 0, 0, 2, 2, "") SCENERY("b", 1, 1, 3, 3, "")));
    assert_clean(test_level(TEST_BOX("a", 0, 0, 2, 2, "family='f'")
                                TEST_BOX("b", 1, 1, 3, 3, "family='f'")));
}

static void test_a_rod_cannot_stretch_a_body(void)
{
    assert_reported(
        test_level(TEST_BOX("box", 0, 0, 3, 4, "") "<rod id='r' on='box2 box4' length='5.02'/>"),
        "r: its length contradicts");
    assert_clean(
        test_level(TEST_BOX("box", 0, 0, 3, 4, "") "<rod id='r' on='box2 box4' length='5'/>"));
}

#define BOUNDS "<view bounds-from='-5 -5' bounds-to='5 5'/>"

/* Welded to a plate of 20 kg at x = 3.5, one of 20 kg at 5.5 is inside. One of 200 kg is not. */
static void test_a_body_starts_in_bounds_by_its_centre(void)
{
#define WELDED(mass) \
    TEST_BOX("a", 2.5, 0, 4.5, 1, "") \
    AT("p", "6.5 0") AT("q", "6.5 1") "<polygon id='b' on='a2 p q a3' mass='" mass "'/>"
    g_autofree char *heavy = test_problems(test_level(BOUNDS WELDED("200")));

    g_assert_cmpstr(heavy, ==, "warning: a: it starts outside the level's bounds\n");
    assert_clean(test_level(BOUNDS WELDED("20")));
    assert_clean(test_level(BOUNDS SCENERY("s", 6, 0, 7, 1, "")));
}

static void test_bounds_and_hits(void)
{
    g_autoptr(DjLevel) level =
        test_level(DISC("ball", "1 2", "1.3 2.4", "") TEST_BOX("box", 3, 0, 5, 1, ""));
    DjStage stage = dj_stage_for_level(level);
    DjBox bounds = dj_actor_bounds(ACTOR("ball"), 1e-6);

    assert_vec(bounds.min, 0.5, 1.5, 1e-5);
    assert_vec(bounds.max, 1.5, 2.5, 1e-5);
    assert_near(dj_actor_distance(ACTOR("ball"), dj_vec(0.8, 1.8), 1e-6), 0, 1e-9);
    assert_near(dj_actor_distance(ACTOR("box"), dj_vec(4, 0.5), 1e-6), 0, 1e-9);
    assert_near(dj_actor_distance(ACTOR("box"), dj_vec(4, 1.5), 1e-6), 0.5, 1e-5);
}

static int points_shown(const char *parts)
{
    g_autoptr(DjLevel) level = test_level("%s", parts);
    g_autoptr(DjShapeList) list = dj_shape_list_new();
    DjCamera camera = dj_camera_fit((DjBox){{-4, -4}, {4, 4}}, 800, 800);
    int count;

    dj_shape_list_begin(list, &camera, 0);
    dj_shape_list_add_level(list, level);
    dj_shape_list_layer(list, DJ_DEPTH_PARTICLE, &count);
    return count;
}

static void test_players_see_only_joints(void)
{
    g_assert_cmpint(points_shown(TEST_BOX("a", 0, 0, 1, 1, "carries-ref='p'") AT("p", "0.5 0.5")),
                    ==, 0);
    g_assert_cmpint(points_shown(SCENERY("a", 0, 0, 1, 1, "")), ==, 0);
    g_assert_cmpint(
        points_shown(TEST_BOX("a", 0, 0, 1, 1, "") AT("p", "2 1") "<disc id='d' on='a3 p'/>"), ==,
        1);
    g_assert_cmpint(points_shown(TEST_BOX("a", 0, 0, 1, 1, "")
                                     TEST_BOX("b", 2, 0, 3, 1, "") "<rod id='r' on='a2 b1'/>"),
                    ==, 2);
    g_assert_cmpint(points_shown(NAIL("p", "0 0") AT("q", "1 0") "<disc id='d' on='p q'/>"), >, 0);
}

/* Tiled shows the true shapes, and the map reads back as the same level. */
static void test_exports(void)
{
    g_autoptr(DjLevel) level = test_level(AT("a", "0 0") AT("b", "2 0") AT("c", "0 1") DISC(
        "ball", "4 1", "4.5 1",
        "mass='3'") "<polygon id='wedge' on='a b c' density='2' carries-ref='ball0'/>");
    g_autofree char *xml = test_level_xml(level);
    const char *file = test_file("bodies.djlevel", xml);
    static const char *const outputs[] = {"out.tmx", "out.json", "out.svg",
                                          "out.pdf", "out.png",  "out.djgame"};

    for (int i = 0; i < DJ_COUNT(outputs); i++) {
        g_auto(TestResult) result = test_cli("convert", file, "-o", test_path(outputs[i]), NULL);
        g_assert_cmpint(result.status, ==, 0);
    }

    g_auto(TestResult) back =
        test_cli("convert", test_path("out.tmx"), "-o", test_path("back.djlevel"), NULL);
    g_autofree char *map = test_read(test_path("out.tmx"));
    g_autofree char *json = test_read(test_path("out.json"));
    g_autofree char *again = test_read(test_path("back.djlevel"));
    assert_contains(map, "<polygon points=\"0,0 200,0 0,-100\"/>");
    assert_contains(map, "type=\"disc\" x=\"500\" y=\"100\" width=\"100\" height=\"100\"");
    assert_contains(json, "\"density\":2,\"mass\":null");
    g_assert_cmpstr(again, ==, xml);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/polygon-helpers", test_polygon_helpers);
    g_test_add_func("/bodies/corners-in-line-do-not-cross", test_corners_in_line_do_not_cross);
    g_test_add_func("/bodies/bad-outlines-are-errors", test_bad_outlines_are_errors);
    g_test_add_func("/bodies/welds-hinges-and-scenery", test_welds_hinges_and_scenery);
    g_test_add_func("/bodies/overlaps", test_overlaps);
    g_test_add_func("/bodies/a-rod-cannot-stretch-a-body", test_a_rod_cannot_stretch_a_body);
    g_test_add_func("/bodies/in-bounds-by-its-centre", test_a_body_starts_in_bounds_by_its_centre);
    g_test_add_func("/bodies/bounds-and-hits", test_bounds_and_hits);
    g_test_add_func("/bodies/players-see-only-joints", test_players_see_only_joints);
    g_test_add_func("/bodies/exports", test_exports);
    return g_test_run();
}
