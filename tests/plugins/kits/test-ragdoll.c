/* The ragdoll: its pose, its limits, and a player's control of it. */

#include "kit-support.h"

#include "edit/poser.h"

/* Places in a ragdoll's `on`. */
enum {
    HEAD,
    NECK,
    HIPS,
    LEFT_ELBOW,
    RIGHT_ELBOW,
    LEFT_HAND,
    RIGHT_HAND,
    LEFT_KNEE,
    RIGHT_KNEE,
    LEFT_FOOT,
    RIGHT_FOOT,
    N_POINTS
};

static DjLevel *level_with_doll(const char *xml, const char *option, const char *value)
{
    DjLevel *level = test_level("%s", xml);

    test_stamp(level, "ragdoll", option, value, NULL);
    return level;
}

static DjActor doll_in(DjWorld *world)
{
    return dj_actor_first(dj_world_actor(world, DJ_SLOT_LEVEL), "ragdoll");
}

static DjVec point(DjWorld *world, int index)
{
    return dj_actor_position(doll_in(world), index);
}

/* Degrees anticlockwise from straight. */
static double bend(DjWorld *world, int parent, int hinge, int child)
{
    return dj_angle_between(dj_vec_sub(point(world, hinge), point(world, parent)),
                            dj_vec_sub(point(world, child), point(world, hinge))) /
           DJ_DEGREE;
}

static void test_it_stands_at_any_size(void)
{
    static const char *const heights[] = {"0.6", "1.7", "5"};

    for (int i = 0; i < DJ_COUNT(heights); i++) {
        DjLevel *level = level_with_doll(FLOOR, "height", heights[i]);
        g_autoptr(DjWorld) world = test_world_of(level);

        assert_clean(level);
        test_run(world, 10);
        assert_near(dj_vec_distance(point(world, HEAD), dj_actor_drawn(doll_in(world), HEAD)), 0,
                    0.01);
    }
}

static void test_limp_doll_falls_within_its_limits(void)
{
    g_autoptr(DjLevel) level = level_with_doll(
        FLOOR "<particle id='ball' at='-1 0.7' velocity='6 1' mass='10' radius='0.2'/>", "limp",
        "true");
    g_autoptr(DjWorld) world = test_world_of(level);
    const double give = 3;

    for (int frame = 0; frame < 4 * DJ_FRAME_RATE; frame++) {
        test_run(world, DJ_FRAME_TIME);
        g_assert_cmpfloat(fabs(bend(world, HIPS, NECK, HEAD)), <, 45 + give);
        g_assert_cmpfloat(bend(world, HIPS, RIGHT_KNEE, RIGHT_FOOT), <, 5 + give);
        g_assert_cmpfloat(bend(world, HIPS, LEFT_KNEE, LEFT_FOOT), >, -5 - give);
    }
    g_assert_cmpfloat(point(world, HEAD).y, <, 0.8);
}

static void test_arm_comes_off_when_cut(void)
{
    g_autoptr(DjLevel) level =
        level_with_doll(FLOOR "<particle id='heel' at='0.22 1.7' mass='0.1'/><particle id='tip' "
                              "at='0.22 1.4' mass='0.1'/>"
                              "<blade id='blade' on='heel tip' bluntness='1'/><timer id='timer' "
                              "delay='0.3' releases-ref='blade'/>",
                        "jewels", "0");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 3);
    g_assert_cmpfloat(point(world, RIGHT_ELBOW).y, <, 0.45);
    assert_near(dj_vec_distance(point(world, NECK), point(world, LEFT_ELBOW)), hypot(0.22, 0.26),
                1e-3);
    g_assert_cmpfloat(point(world, HEAD).y, >, 1.5);
}

static void test_two_dolls_collide(void)
{
    g_autoptr(DjLevel) level = level_with_doll(FLOOR, "jewels", "0");

    test_transform(level, dj_level_find(level, "floor") + 1, dj_translation(dj_vec(0.15, 2)));
    test_stamp(level, "ragdoll", NULL);

    g_autoptr(DjWorld) world = test_world_of(level);

    /* In free fall, its hips would be at 1 m by now. */
    test_run(world, 0.6);
    g_assert_cmpfloat(point(world, HIPS).y, >, 1.5);
}

static void test_keys_move_the_limbs(void)
{
    g_autoptr(DjLevel) level = level_with_doll(WEIGHTLESS, "controlled", "true");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_key(world, "raise-arms", true);
    test_run(world, 1);
    g_assert_cmpfloat(MIN(point(world, LEFT_HAND).y, point(world, RIGHT_HAND).y), >,
                      point(world, HEAD).y);
    g_assert_cmpfloat(point(world, RIGHT_FOOT).x - point(world, LEFT_FOOT).x, <, 0.4);
    test_key(world, "raise-arms", false);
    test_key(world, "spread-legs", true);
    test_run(world, 1);
    g_assert_cmpfloat(point(world, LEFT_HAND).y, <, point(world, NECK).y);
    g_assert_cmpfloat(point(world, RIGHT_FOOT).x - point(world, LEFT_FOOT).x, >, 1.2);
}

static DjVec momentum_of(DjActor doll)
{
    DjVec momentum = {0, 0};

    for (int i = 0; i < N_POINTS; i++)
        momentum = dj_vec_add_scaled(momentum, dj_actor_velocity(doll, i),
                                     dj_actor_number(dj_actor_particle(doll, i), "mass"));
    return momentum;
}

static void test_keys_turn_it_on_the_spot(void)
{
    for (int sense = -1; sense <= 1; sense += 2) {
        g_autoptr(DjLevel) level = test_level(WEIGHTLESS);

        test_stamp(level, "ragdoll", "controlled", "true", "jewels", "0", NULL);

        g_autoptr(DjWorld) world = test_world_of(level);

        test_key(world, sense > 0 ? "turn-left" : "turn-right", true);
        test_run(world, 0.3);
        g_assert_cmpfloat(sense * point(world, HEAD).x, <, -0.4);
        assert_near(dj_vec_length(momentum_of(doll_in(world))), 0, 0.02);
    }
}

static void test_keys_leave_other_dolls_alone(void)
{
    g_autoptr(DjLevel) level = level_with_doll(WEIGHTLESS, "controlled", "false");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_key(world, "turn-left", true);
    test_key(world, "raise-arms", true);
    test_run(world, 0.5);
    assert_near(dj_vec_distance(point(world, LEFT_HAND), dj_actor_drawn(doll_in(world), LEFT_HAND)),
                0, 1e-3);
}

static void test_dragging_a_hand_poses_it(void)
{
    DjLevel *level = level_with_doll(FLOOR, "jewels", "4");
    g_autoptr(DjWorld) before = test_world_of(level);
    DjPoser *poser = dj_poser_new(level, dj_actor_particle(doll_in(before), RIGHT_HAND).slot);

    for (int degrees = -60; degrees <= 40; degrees += 5)
        dj_poser_pull(poser, dj_vec_add(point(before, NECK),
                                        dj_vec_turn(dj_vec(0.6, 0), degrees * DJ_DEGREE)));
    dj_poser_apply(poser, level);
    dj_poser_free(poser);

    g_autoptr(DjWorld) world = test_world_of(level);
    DjVec hand = point(world, RIGHT_HAND);

    assert_clean(level);
    g_assert_cmpfloat(hand.y, >, 1.6);
    assert_near(dj_vec_distance(hand, point(world, RIGHT_ELBOW)),
                dj_vec_distance(point(before, RIGHT_HAND), point(before, RIGHT_ELBOW)), 1e-4);
    test_run(world, 3);
    assert_near(point(world, RIGHT_HAND).y, hand.y, 0.05);
}

static void test_mirror_keeps_its_knees_right(void)
{
    g_autoptr(DjLevel) level = level_with_doll(WEIGHTLESS, "controlled", "true");

    test_transform(level, DJ_FIRST_SLOT, MIRROR);

    g_autoptr(DjWorld) world = test_world_of(level);

    g_assert_cmpfloat(point(world, RIGHT_KNEE).x, >, 0);
    test_key(world, "spread-legs", true);
    test_run(world, 1);
    g_assert_cmpfloat(point(world, RIGHT_FOOT).x, >, 0.6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ragdoll/stands", test_it_stands_at_any_size);
    g_test_add_func("/ragdoll/limp", test_limp_doll_falls_within_its_limits);
    g_test_add_func("/ragdoll/cut", test_arm_comes_off_when_cut);
    g_test_add_func("/ragdoll/two-collide", test_two_dolls_collide);
    g_test_add_func("/ragdoll/pose", test_dragging_a_hand_poses_it);
    g_test_add_func("/ragdoll/mirror", test_mirror_keeps_its_knees_right);
    g_test_add_func("/control/limbs", test_keys_move_the_limbs);
    g_test_add_func("/control/turn", test_keys_turn_it_on_the_spot);
    g_test_add_func("/control/only-the-controlled", test_keys_leave_other_dolls_alone);
    return g_test_run();
}
