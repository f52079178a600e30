#include "edit/poser.h"
#include "edit/select.h"
#include "game/place.h"
#include "helpers.h"

static DjVec at(const DjLevel *level, const char *id)
{
    return dj_part_vector(test_part(level, id), "at");
}

static double value(const DjLevel *level, const char *id, const char *name)
{
    return dj_level_number(level, dj_level_find(level, id), name);
}

/* In small steps, as a hand would. */
static void pull(DjLevel *level, int particle, DjVec to)
{
    g_autoptr(DjPoser) poser = dj_poser_new(level, particle);

    for (int step = 1; step <= 20; step++)
        dj_poser_pull(poser, dj_vec_lerp(dj_particle_at(level, particle), to, step / 20.0));
    dj_poser_apply(poser, level);
    assert_whole(level);
}

#define ARM \
    "<particle id='shoulder' at='0 0' fixed='true'/><particle id='elbow' at='0.6 -0.8'/>" \
    "<particle id='hand' at='1.2 0'/><particle id='watch' at='0.9 -0.4'/>" \
    "<rod id='upper' on='shoulder elbow'/><rod id='lower' on='elbow hand'/>" \
    "<door id='joint' on='elbow hand shoulder'/><pin id='strap' on='watch elbow hand'/>"

static void test_arm_reaches(void)
{
    g_autoptr(DjLevel) level = test_level(ARM);

    /* Two unit links reach (1, 1) with a right angle at (1, 0). */
    pull(level, dj_level_find(level, "hand"), dj_vec(1, 1));
    assert_at(level, "shoulder", 0, 0);
    assert_near(dj_vec_distance(at(level, "hand"), dj_vec(1, 1)), 0, 1e-3);
    assert_near(dj_vec_distance(at(level, "elbow"), dj_vec(1, 0)), 0, 1e-3);
    assert_near(dj_vec_distance(at(level, "watch"), dj_vec(1, 0.5)), 0, 1e-3);
    assert_near(value(level, "lower", "length"), 1, 1e-9);
    assert_near(value(level, "joint", "angle"), 90, 0.1);
}

static void test_out_of_reach(void)
{
    g_autoptr(DjLevel) level = test_level(ARM);

    pull(level, dj_level_find(level, "hand"), dj_vec(5, 0));
    assert_near(at(level, "hand").x, 2, 0.01);
    assert_near(dj_vec_distance(at(level, "hand"), at(level, "elbow")), 1, 1e-3);
}

static void test_ragdoll_keeps_its_limbs(void)
{
    const DjStamp *stamp = dj_registry_find_stamp(test_registry(), "ragdoll");
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) before = dj_stamp_make(test_registry(), stamp, options);

    dj_level_foreach(before, grabbed) {
        if (!dj_part_is_particle(dj_level_get(before, grabbed)))
            continue;
        g_autoptr(DjLevel) level = dj_level_copy(before);
        DjVec target = dj_vec_add(dj_particle_at(level, grabbed), dj_vec(0.2, 0.3));
        pull(level, grabbed, target);
        assert_near(dj_vec_distance(dj_particle_at(level, grabbed), target), 0, 0.02);

        dj_level_foreach(level, slot) {
            const DjPart *limb = dj_level_get(level, slot);
            if (dj_part_n_on(limb) == 2)
                assert_near(dj_vec_distance(dj_end_at(level, limb, 0), dj_end_at(level, limb, 1)),
                            dj_vec_distance(dj_end_at(before, limb, 0), dj_end_at(before, limb, 1)),
                            1e-4);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/poser/arm-reaches", test_arm_reaches);
    g_test_add_func("/edit/poser/out-of-reach", test_out_of_reach);
    g_test_add_func("/edit/poser/ragdoll-keeps-its-limbs", test_ragdoll_keeps_its_limbs);
    return g_test_run();
}
