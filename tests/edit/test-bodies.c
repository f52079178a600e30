/* Moving, deleting, copying, welding and posing bodies; and hinging them. */
#include "bodies.h"
#include "edit/clip.h"
#include "edit/poser.h"

/* Returns the notice. */
static const char *delete_parts(DjLevel *level, const char *ids)
{
    g_autoptr(GArray) chosen = slots_of(level, ids);
    char *notice = dj_edit_delete_with_ends(level, DJ_SLOTS(chosen));

    g_test_queue_free(notice);
    census_of(level);
    return notice;
}

static bool weld(DjLevel *level, const char *particle, const char *into)
{
    return dj_edit_weld(level, (int[]){dj_level_find(level, particle)}, 1,
                        dj_level_find(level, into), NULL);
}

static void test_a_flipped_chassis_takes_its_wheel_and_motor(void)
{
    g_autoptr(DjLevel) level = test_level(CAR);

    transform_carrying(level, "c", dj_transform_about(dj_vec(1, 0), dj_vec(-1, 0), dj_vec(0, 1)));
    assert_at(level, "axle", 1.5, 1);
    assert_at(level, "rim", 1.5, 0.5);
    assert_near(dj_part_number(test_part(level, "drive"), "speed"), 360, 1e-9);
    transform_carrying(level, "c", dj_rotation_about(dj_vec(0, 0), 90));
    assert_at(level, "axle", -1, 1.5);
    assert_at(level, "rim", -0.5, 1.5);
}

static void test_scaling(void)
{
    g_autoptr(DjLevel) level = test_level(CAR);

    /* A hinged wheel keeps its size. */
    transform_carrying(level, "c", dj_transform_about(dj_vec(0, 0), dj_vec(2, 0), dj_vec(0, 3)));
    assert_at(level, "axle", 1, 3);
    assert_at(level, "rim", 1, 2.5);
    /* A stretched disc takes the ellipse's area, whichever way its rim's particle lies. */
    transform_carrying(level, "wheel",
                       dj_transform_about(dj_vec(1, 3), dj_vec(4, 0), dj_vec(0, 1)));
    assert_at(level, "rim", 1, 2);
}

static void test_a_disc_follows_its_centre(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0'/><particle id='b' at='2 0'/><rod id='beam' on='a b'/>"
        "<particle id='hub' at='1 0'/><pin id='pin' on='hub a b'/><particle id='rim' at='1.5 0'/>"
        "<disc id='ball' on='hub rim'/><particle id='far' at='5 5'/>");

    transform_carrying(level, "beam", dj_translation(dj_vec(0, 1)));
    assert_at(level, "rim", 1.5, 1);
    g_assert_true(weld(level, "hub", "far"));
    assert_at(level, "rim", 5.5, 5);
}

static void test_deleting(void)
{
    g_autoptr(DjLevel) car = test_level(CAR), wheel = test_level(CAR), hub = test_level(CAR);
    g_autoptr(DjLevel) hung = test_level(TEST_BOX(
        "b", 0, 0, 1, 1, "carries-ref='eye nail'") "<particle id='eye' at='0.5 1'/>"
                                                   "<particle id='nail' at='0.5 0.5' "
                                                   "fixed='true'/><particle id='top' at='0.5 3'/>"
                                                   "<rod id='r' on='top eye'/>");
    g_autoptr(DjLevel) unhung = dj_level_copy(hung);

    g_assert_null(delete_parts(car, "c"));
    g_assert_cmpstr(all_ids(car), ==, "axle rim wheel");
    delete_parts(wheel, "wheel");
    g_assert_cmpstr(all_ids(wheel), ==, "c1 c2 c3 c4 c");
    delete_parts(hub, "axle");
    g_assert_cmpstr(all_ids(hub), ==, "c1 c2 c3 c4 c");
    delete_parts(hung, "b");
    g_assert_cmpstr(all_ids(hung), ==, "eye top r");
    delete_parts(unhung, "r");
    g_assert_cmpstr(all_ids(unhung), ==, "b1 b2 b3 b4 b nail");
}

static void test_corners(void)
{
    g_autoptr(DjLevel) level = test_level(TEST_BOX("b", 0, 0, 2, 2, "friction='1'"));
    g_autoptr(DjLevel) car = test_level(CAR);
    int box = dj_level_find(level, "b");

    dj_edit_add_corner(level, box, dj_find_nearest_edge(level, box, dj_vec(1, 3)), dj_vec(1, 3),
                       NULL);
    assert_near(census_of(level).area, 5, 1e-9);
    delete_parts(level, "b1 b2");
    assert_near(census_of(level).area, 1, 1e-9);
    assert_near(dj_part_number(test_part(level, "b"), "friction"), 1, 1e-9);
    delete_parts(level, "b3");
    g_assert_cmpstr(all_ids(level), ==, "");

    assert_contains(delete_parts(car, "c1"), "“drive” needs it");
    g_assert_cmpstr(carried_by(car, "c"), ==, "axle c1");
    assert_near(area_of(car, dj_level_find(car, "c")), 0.5, 1e-9);
}

static void test_no_edit_makes_an_outline_cross(void)
{
    /* A square with a notch that reaches past the diagonal from a to c. */
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0'/><particle id='b' at='4 0'/>"
                   "<particle id='c' at='4 4'/><particle id='d' at='2 4'/>"
                   "<particle id='e' at='3 1'/><particle id='f' at='0 2'/>"
                   "<polygon id='p' on='a b c d e f'/><particle id='far' at='6 2'/>");
    const char *before = xml_of(level);

    assert_contains(delete_parts(level, "b"), "crosses");
    g_assert_false(weld(level, "e", "far"));
    g_assert_false(weld(level, "e", "b"));
    g_assert_cmpstr(xml_of(level), ==, before);
    g_assert_true(weld(level, "e", "d"));
    g_assert_cmpint(dj_part_n_on(test_part(level, "p")), ==, 5);
    assert_near(census_of(level).area, 14, 1e-9);
}

static void test_copies_carry_their_own_points(void)
{
    g_autoptr(DjLevel) level = test_level(CAR);
    g_autoptr(GArray) both = slots_of(level, "c wheel"), chassis = slots_of(level, "c");
    g_autoptr(DjLevel) clip = dj_clip_new(level, DJ_SLOTS(both));

    g_assert_cmpstr(all_ids(clip), ==, all_ids(level));
    g_autoptr(GArray) copies = dj_slots_from(level, duplicate_by(level, chassis, dj_vec(0, 2)));
    g_assert_cmpint(copies->len, ==, 6);
    g_assert_cmpint(census_of(level).n_bodies, ==, 3);
    assert_at(level,
              carried_by(level, dj_part_id(dj_level_get(level, g_array_index(copies, int, 4)))),
              0.5, 3);

    g_autoptr(DjLevel) cut = dj_edit_cut(level, DJ_SLOTS(chassis), NULL);
    g_assert_cmpstr(carried_by(cut, "c"), ==, "axle");
}

static void test_a_lock_protects_what_a_body_carries(void)
{
    g_autoptr(DjLevel) level =
        test_level("<layer name='l' locked='true'/><particle id='eye' at='1 1'/>" TEST_BOX(
            "b", 0, 0, 2, 2, "layer='l' carries-ref='eye'"));
    g_autoptr(GError) error = NULL;

    assert_contains(delete_parts(level, "eye"), "locked");
    g_assert_cmpint(dj_edit_hinge(level, dj_bare_spot(dj_vec(0.5, 0.5)), &error), <, 0);
    assert_contains(error->message, "locked");
}

static void test_a_solid_rod_on_a_body_is_not_split(void)
{
    g_autoptr(DjLevel) level = test_level(TEST_BOX(
        "b", 0, 0, 2, 2, "") "<particle id='p' at='3 3'/>"
                             "<rod id='solid' on='b1 p' solid='true'/><rod id='thin' on='b2 p'/>");

    g_assert_cmpint(dj_edit_split(level, dj_level_find(level, "solid"), 0.5, NULL), <, 0);
    g_assert_cmpint(dj_edit_split(level, dj_level_find(level, "thin"), 0.5, NULL), >, 0);
}

static void test_a_posed_body_stays_rigid(void)
{
    g_autoptr(DjLevel) level = test_level(TEST_BOX(
        "b", 0, 0, 2, 1, "carries-ref='nail'") "<particle id='nail' at='0 0.5' fixed='true'/>");
    g_autoptr(DjPoser) poser = dj_poser_new(level, dj_level_find(level, "b2"));

    /* Three times as far from the nail as the corner is after a quarter turn. */
    dj_poser_pull(poser, dj_vec(1.5, 6.5));
    dj_poser_apply(poser, level);
    assert_near(
        dj_vec_distance(dj_particle_at(level, dj_level_find(level, "b2")), dj_vec(0.5, 2.5)), 0,
        1e-5);
    assert_near(census_of(level).area, 2, 1e-5);
}

#define CROSS TEST_BOX("a", -2, -0.5, 2, 0.5, "") TEST_BOX("b", -0.5, -2, 0.5, 2, "")

static void test_hinges_and_nails(void)
{
    g_autoptr(DjLevel) level = test_level(CROSS);
    int hinge = dj_edit_hinge(level, dj_bare_spot(dj_vec(0, 0)), NULL);
    const char *id = dj_part_id(dj_level_get(level, hinge));

    g_assert_cmpstr(carried_by(level, "a"), ==, id);
    g_assert_cmpstr(carried_by(level, "b"), ==, id);
    g_assert_false(dj_part_flag(dj_level_get(level, hinge), "fixed"));
    g_assert_cmpint(census_of(level).n_bodies, ==, 2);
    g_assert_cmpint(dj_edit_hinge(level, dj_particle_spot(level, hinge), NULL), <, 0);
    g_assert_cmpint(dj_edit_hinge(level, dj_bare_spot(dj_vec(2, 2)), NULL), <, 0);

    int nail = dj_edit_hinge(level, dj_bare_spot(dj_vec(1.5, 0)), NULL);
    g_assert_true(dj_part_flag(dj_level_get(level, nail), "fixed"));
    g_assert_cmpint(census_of(level).n_scenery, ==, 0);
}

static void test_welds_and_scenery(void)
{
    g_autoptr(DjLevel) level = test_level(CROSS), car = test_level(CAR);

    g_assert_true(dj_edit_weld_bodies(level, dj_bare_spot(dj_vec(0.4, 0.4)), NULL));
    g_assert_cmpint(census_of(level).n_bodies, ==, 1);
    g_assert_false(dj_edit_weld_bodies(level, dj_bare_spot(dj_vec(0, 0)), NULL));
    g_assert_cmpint(census_of(level).n_scenery, ==, 0);
    g_assert_true(dj_edit_weld_bodies(level, dj_bare_spot(dj_vec(1.5, 0)), NULL));
    g_assert_cmpint(census_of(level).n_scenery, ==, 2);

    /* A hinge needs only one more point. */
    int n_parts = dj_level_n_parts(car);
    g_assert_true(
        dj_edit_weld_bodies(car, dj_particle_spot(car, dj_level_find(car, "axle")), NULL));
    g_assert_cmpint(dj_level_n_parts(car), ==, n_parts + 1);
    g_assert_cmpint(census_of(car).n_bodies, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/flip", test_a_flipped_chassis_takes_its_wheel_and_motor);
    g_test_add_func("/bodies/scale", test_scaling);
    g_test_add_func("/bodies/disc-follows-centre", test_a_disc_follows_its_centre);
    g_test_add_func("/bodies/delete", test_deleting);
    g_test_add_func("/bodies/corners", test_corners);
    g_test_add_func("/bodies/no-crossing", test_no_edit_makes_an_outline_cross);
    g_test_add_func("/bodies/copy", test_copies_carry_their_own_points);
    g_test_add_func("/bodies/lock", test_a_lock_protects_what_a_body_carries);
    g_test_add_func("/bodies/split", test_a_solid_rod_on_a_body_is_not_split);
    g_test_add_func("/bodies/pose", test_a_posed_body_stays_rigid);
    g_test_add_func("/bodies/hinge", test_hinges_and_nails);
    g_test_add_func("/bodies/weld", test_welds_and_scenery);
    return g_test_run();
}
