/* Arrays along a line, round a circle and along a path. */
#include "bodies.h"
#include "edit/array.h"

#define SPOKE \
    "<particle id='hub' at='0 0' fixed='true'/><particle id='tip' at='1 0'/>" \
    "<rod id='spoke' on='hub tip'/>"
/* 4 m east and then 4 m north, with its walls out of order and one of them reversed. */
#define BEND \
    "<particle id='w0' at='0 0' fixed='true'/><particle id='w1' at='2 0' fixed='true'/>" \
    "<particle id='w2' at='4 0' fixed='true'/><particle id='w3' at='4 4' fixed='true'/>" \
    "<wall id='north' on='w2 w3'/><wall id='east' on='w0 w1'/><wall id='on' on='w2 w1'/>"
#define POST(x) \
    "<particle id='foot' at='" #x " 0.5'/><particle id='head' at='" #x " 1.5'/>" \
    "<rod id='post' on='foot head'/>"

/* Gives "", or the refusal, after which the level must be as it was. */
static const char *array(DjLevel *level, const char *ids, DjArrayDef def)
{
    g_autoptr(GArray) slots = slots_of(level, ids);
    const char *before = xml_of(level);
    GError *error = NULL;

    if (!dj_edit_array(level, DJ_SLOTS(slots), &def, &error))
        g_assert_cmpstr(xml_of(level), ==, before);
    assert_whole(level);
    return refusal_of(error);
}

static const char *along(DjLevel *level, const char *ids, const char *path, DjArrayDef def)
{
    g_autoptr(GArray) slots = slots_of(level, path);
    GError *error = NULL;
    g_autoptr(DjRoute) route = dj_route_new(level, DJ_SLOTS(slots), &error);

    def.shape = DJ_ARRAY_PATH;
    def.route = route;
    return route ? array(level, ids, def) : refusal_of(error);
}

static void assert_rod(const DjLevel *level, double x1, double y1, double x2, double y2)
{
    g_autofree char *on =
        g_strdup_printf("on=\"%s %s\"", particle_in(level, x1, y1), particle_in(level, x2, y2));

    assert_contains(xml_of(level), on);
}

static void test_line_of_wholes(void)
{
    g_autoptr(DjLevel) level = test_level(CAR);

    g_assert_cmpstr(array(level, "c", (DjArrayDef){.count = 4, .step = {2, 0}, .welds = true}), ==,
                    "");
    g_assert_cmpint(dj_level_n_parts(level), ==, 4L * 9);
    g_assert_cmpint(census_of(level).n_bodies, ==, 4L * 2);

    const DjPart *last_motor = dj_level_get(level, dj_level_n_slots(level) - 1);
    g_assert_cmpstr(dj_part_on(last_motor, 0), ==, particle_in(level, 6.5, 1));
}

static void test_references_and_groups(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='far' at='9 9'/><particle id='p' at='0 0' group='lift'/>"
                   "<acme.winch id='w' on='p' pulls-ref='p far' group='lift'/>");

    g_assert_cmpstr(array(level, "p w", (DjArrayDef){.count = 3, .step = {0, 1}}), ==, "");

    const DjPart *winch = dj_level_get(level, dj_level_n_slots(level) - 1);
    DjValue pulls = dj_part_get(winch, "pulls-ref");
    g_assert_cmpint(dj_level_n_parts(level), ==, 7);
    g_assert_cmpstr(pulls.refs[0], ==, particle_in(level, 0, 2));
    g_assert_cmpstr(pulls.refs[1], ==, "far");
    g_assert_cmpstr(dj_part_text(winch, "group"), ==, "lift 3");
}

static void test_welds_make_a_truss(void)
{
    static const char bay[] =
        "<particle id='a' at='0 0' group='bay'/><particle id='b' at='1 0' group='bay'/>"
        "<particle id='c' at='1 1' group='bay'/><particle id='d' at='0 1' group='bay'/>"
        "<rod id='ab' on='a b' group='bay'/><rod id='bc' on='b c' group='bay'/>"
        "<rod id='cd' on='c d' group='bay'/><rod id='da' on='d a' group='bay'/>";
    g_autoptr(DjLevel) welded = test_level("%s", bay);
    g_autoptr(DjLevel) apart = test_level("%s", bay);

    g_assert_cmpstr(array(welded, "ab", (DjArrayDef){.count = 3, .step = {1, 0}, .welds = true}),
                    ==, "");
    g_assert_cmpint(dj_level_n_parts(welded), ==, 8 + 10);
    assert_rod(welded, 1, 0, 2, 0);
    g_assert_cmpstr(array(apart, "ab", (DjArrayDef){.count = 3, .step = {1, 0}}), ==, "");
    g_assert_cmpint(dj_level_n_parts(apart), ==, 3L * 8);
}

static void test_circle(void)
{
    g_autoptr(DjLevel) wheel = test_level(SPOKE);
    g_autoptr(DjLevel) fan = test_level(SPOKE);
    g_autoptr(DjLevel) upright = test_level(POST(0));
    DjArrayDef def = {DJ_ARRAY_CIRCLE, 6, .turns = true, .welds = true, .degrees = 360};

    g_assert_cmpstr(array(wheel, "spoke", def), ==, "");
    g_assert_cmpint(dj_level_n_parts(wheel), ==, 1 + 6 * 2);
    for (int i = 0; i < 6; i++)
        assert_rod(wheel, 0, 0, cos(i * G_PI / 3), sin(i * G_PI / 3));

    def.count = 3;
    def.degrees = -90;
    g_assert_cmpstr(array(fan, "spoke", def), ==, "");
    assert_rod(fan, 0, 0, 0, -1);

    def.turns = false;
    g_assert_cmpstr(array(upright, "post", def), ==, "");
    assert_rod(upright, 1, -0.5, 1, 0.5);
}

static void test_path_keeps_the_distance(void)
{
    g_autoptr(DjLevel) level = test_level(BEND POST(0.5));

    g_assert_cmpstr(along(level, "post", "on", (DjArrayDef){.count = 4, .turns = true}), ==, "");
    assert_rod(level, 3, 0.5, 3, 1.5);
    assert_rod(level, 3.5, 1.5, 2.5, 1.5);
    assert_rod(level, 3.5, 4, 2.5, 4);
}

static void test_part_of_a_path(void)
{
    g_autoptr(DjLevel) level = test_level(BEND POST(2.5));
    DjArrayDef def = {.count = 4, .spacing = 1};

    assert_contains(along(level, "post", "east on", def), "room for a count of 3");
    def.count = 3;
    g_assert_cmpstr(along(level, "post", "east on", def), ==, "");
    assert_rod(level, 0.5, 0.5, 0.5, 1.5);
}

static void test_centred_on_a_path(void)
{
    g_autoptr(DjLevel) level = test_level(BEND "<particle id='bead' at='5 9'/>");

    g_assert_cmpstr(along(level, "bead", "east", (DjArrayDef){.count = 3, .centres = true}), ==,
                    "");
    assert_at(level, "bead", 4, 4);
    assert_at(level, dj_part_id(dj_level_get(level, dj_level_n_slots(level) - 2)), 4, 0);
    assert_at(level, dj_part_id(dj_level_get(level, dj_level_n_slots(level) - 1)), 0, 0);
}

static void test_closed_paths(void)
{
    g_autoptr(DjLevel) box = test_level(TEST_BOX("b", -1, -2, 1, 0, "") POST(0));
    g_autoptr(DjLevel) disc = test_level("<particle id='c' at='0 -1'/><particle id='r' at='1 -1'/>"
                                         "<disc id='b' on='c r'/>" POST(0));
    g_autoptr(DjLevel) loop =
        test_level(TEST_BOX("b", -1, -2, 1, 0, "")
                       POST(0) "<wall id='w' on='b1 b2'/><wall id='x' on='b3 b2'/>"
                               "<wall id='y' on='b3 b4'/><wall id='z' on='b4 b1'/>");
    DjLevel *levels[] = {box, disc, loop};

    for (int i = 0; i < DJ_COUNT(levels); i++) {
        g_assert_cmpstr(along(levels[i], "post", levels[i] == loop ? "x" : "b",
                              (DjArrayDef){.count = 4, .turns = true}),
                        ==, "");
        assert_rod(levels[i], -1.5, -1, -2.5, -1);
        assert_rod(levels[i], 0, -2.5, 0, -3.5);
        assert_rod(levels[i], 1.5, -1, 2.5, -1);
    }
}

static void test_bad_paths(void)
{
    g_autoptr(DjLevel) level = test_level(BEND POST(0) "<wall id='fork' on='w1 w3'/>");
    DjArrayDef def = {.count = 3};

    assert_contains(along(level, "post", "w0", def), "A path is");
    assert_contains(along(level, "post", "east north", def), "A path is");
    assert_contains(along(level, "post", "east on fork", def), "A path is");
    assert_contains(along(level, "w0", "east", def), "The path is connected");
}

static void test_locked_parts_are_not_repeated(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<layer name='set' locked='true'/>" SPOKE "<particle id='end' at='0 9' layer='set'/>"
        "<wall id='mast' on='hub end' layer='set'/>" TEST_BOX("b", 3, 3, 4, 4, ""));

    assert_contains(along(level, "spoke", "b", (DjArrayDef){.count = 2, .centres = true}),
                    "is locked");
    g_assert_cmpstr(array(level, "spoke", (DjArrayDef){.count = 2, .step = {0, -1}}), ==, "");
    g_assert_cmpint(dj_level_n_parts(level), ==, 10 + 3);
    assert_rod(level, 0, -1, 1, -1);
}

static void test_refusals(void)
{
    g_autoptr(DjLevel) level = test_level(SPOKE);

    assert_contains(array(level, "spoke", (DjArrayDef){.count = 3}), "in one place");
    assert_contains(array(level, "spoke", (DjArrayDef){.count = 3, .step = {6e5, 0}}),
                    "km from the origin");
    assert_contains(array(level, "spoke", (DjArrayDef){.count = 333334, .step = {1, 0}}),
                    "more than 1000000 parts");

    g_autofree char *name = g_strnfill(1 << 20, 'n');
    g_autoptr(DjLevel) wordy = test_level("<particle id='p' at='0 0' name='%s'/>", name);
    assert_contains(array(wordy, "p", (DjArrayDef){.count = 256, .step = {1, 0}}), "256 MiB");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/array/line-of-wholes", test_line_of_wholes);
    g_test_add_func("/array/references-and-groups", test_references_and_groups);
    g_test_add_func("/array/welds-make-a-truss", test_welds_make_a_truss);
    g_test_add_func("/array/circle", test_circle);
    g_test_add_func("/array/path-keeps-the-distance", test_path_keeps_the_distance);
    g_test_add_func("/array/part-of-a-path", test_part_of_a_path);
    g_test_add_func("/array/centred-on-a-path", test_centred_on_a_path);
    g_test_add_func("/array/closed-paths", test_closed_paths);
    g_test_add_func("/array/bad-paths", test_bad_paths);
    g_test_add_func("/array/locked-parts-are-not-repeated", test_locked_parts_are_not_repeated);
    g_test_add_func("/array/refusals", test_refusals);
    return g_test_run();
}
