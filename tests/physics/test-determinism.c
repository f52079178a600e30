/* The same level gives the same bits. */
#include "body-scenes.h"
#include "measuring.h"
#include "scenes.h"

typedef struct {
    const char *name;
    DjLevel *(*make)(void);
    int frames;
    guint64 hash;
} Busy;

static DjLevel *level_of(Scene *taken)
{
    g_autoptr(Scene) scene = taken;

    return scene_level(scene, test_registry(), "rod");
}

static DjLevel *make_net(void)
{
    return level_of(scene_net(30, 30));
}

static DjLevel *make_chain(void)
{
    return level_of(scene_chain(100, 100));
}

static DjLevel *make_pile(void)
{
    return level_of(scene_pile(20, 20));
}

static DjLevel *make_ragdolls(void)
{
    return level_of(scene_ragdolls(3, 5, 1));
}

static DjLevel *make_contraption(void)
{
    return scene_contraption(test_registry(), dj_vec(0, 0));
}

/* Things fall asleep, a slow ball wakes them, a fast one leaves the bounds, and a rod breaks. */
static DjLevel *make_skittles(void)
{
    return test_level(
        "<view bounds-from='-20 -20' bounds-to='20 20'/>" FLOOR
        "<particle id='a' at='0 0.05'/><particle id='b' at='0.4 0.05'/><particle id='c' at='0.2 "
        "0.4'/>"
        "<rod id='ab' on='a b' solid='true'/><rod id='bc' on='b c' solid='true' "
        "strength='150'/><rod id='ca' on='c a' solid='true'/>"
        "<particle id='d' at='1 0.05'/><particle id='e' at='1.02 0.06'/><particle id='bullet' "
        "at='2 1' velocity='300 -200' bounce='1'/>"
        "<particle id='ball' at='-15 0.3' velocity='6 0' radius='0.3' mass='20' friction='0'/>"
        "<particle id='f' at='3 1'/><particle id='g' at='3.5 1'/><particle id='h' at='3.2 "
        "1.5'/><balloon id='bag' on='f g h'/>");
}

static DjLevel *level_of_bodies(BodyScene *taken)
{
    g_autoptr(BodyScene) scene = taken;

    return body_scene_level(scene, test_registry());
}

static DjLevel *make_pyramid(void)
{
    return level_of_bodies(body_scene_pyramid(10));
}

static DjLevel *make_tumbler(void)
{
    return level_of_bodies(body_scene_tumbler(8));
}

static DjLevel *make_joint_grid(void)
{
    return level_of_bodies(body_scene_joint_grid(12));
}

static DjLevel *make_spinner(void)
{
    return level_of_bodies(body_scene_spinner(70));
}

/* A sprung car with a solid rod for a lance drives into a sleeping cup with a ball in it. A fast
 * box rebounds, and a plate breaks its rope. */
static DjLevel *make_yard(void)
{
    return test_level(
        FLOOR "<particle id='rear' at='-6 0.4'/><particle id='rear-rim' at='-5.6 0.4'/>"
              "<particle id='front' at='-4.5 0.4'/><particle id='front-rim' at='-4.1 0.4'/>"
              "<particle id='a' at='-6.2 0.5'/><particle id='b' at='-4.3 0.5'/>"
              "<particle id='c' at='-5.5 1.2'/><particle id='tip' at='-3.4 0.7'/>"
              "<disc id='rear-wheel' on='rear rear-rim' friction='1'/>"
              "<disc id='front-wheel' on='front front-rim' friction='1'/>"
              "<polygon id='chassis' on='a b c' carries-ref='rear front' mass='30'/>"
              "<motor id='drive' on='rear a rear-rim' speed='-300' torque='60'/>"
              "<rod id='lance' on='c tip' solid='true'/>"
              "<rod id='spring' on='b tip' stiffness='2000' damping='20'/>"
              "<particle id='d' at='0 0'/><particle id='e' at='1 0'/><particle id='f' at='1 1'/>"
              "<particle id='g' at='0.8 0.2'/><particle id='h' at='0.2 0.2'/>"
              "<particle id='i' at='0 1'/><polygon id='cup' on='d e f g h i'/>"
              "<particle id='ball' at='0.5 1' radius='0.15' bounce='0.4'/>"
              "<particle id='j' at='4 2' velocity='200 -300'/>"
              "<particle id='k' at='4.3 2' velocity='200 -290'/>"
              "<particle id='l' at='4.1 2.3' velocity='190 -300'/>"
              "<polygon id='shard' on='j k l' bounce='0.8'/>"
              "<particle id='hook' at='-9 3' fixed='true'/><particle id='m' at='-10 3'/>"
              "<particle id='n' at='-11 3'/><particle id='o' at='-10.5 3.6'/>"
              "<polygon id='sign' on='m n o'/><rope id='cord' on='hook m' strength='50'/>");
}

/* A change to the solver's arithmetic changes these hashes, and with them the outcome of every
 * level. Renew them only when that is meant, and then verify the bundled packs again. */
static const Busy scenes[] = {
    {"net", make_net, 60, 0x7c70dba1671e5a15},
    {"chain", make_chain, 300, 0xda5be1da85d2b02c},
    {"pile", make_pile, 120, 0xc1c9b579429b9bf3},
    {"ragdolls", make_ragdolls, 180, 0x01b2cdba3b13749c},
    {"contraption", make_contraption, 240, 0xd0cb0ea1e79b8cb1},
    {"skittles", make_skittles, 360, 0xde1ca08436d1c7a6},
    {"pyramid", make_pyramid, 90, 0x85610b3ece3abc09},
    {"tumbler", make_tumbler, 150, 0x9514e67cf5be7c1c},
    {"joint-grid", make_joint_grid, 90, 0x0b2af041feeff50a},
    {"spinner", make_spinner, 120, 0xe0b05496d1386eb8},
    {"yard", make_yard, 300, 0xbc569955ad3f6f90},
};

static void test_known_hash(const void *data)
{
    const Busy *busy = data;
    const char *const simd_names[] = {"scalar", "sse2", "avx2"};
    g_autoptr(DjLevel) level = busy->make();
    DjWorld *worlds[DJ_COUNT(simd_names)];

    for (int i = 0; i < DJ_COUNT(simd_names); i++) {
        g_setenv("DEJEWELED_SIMD", simd_names[i], TRUE);
        worlds[i] = test_world_of(level);
    }
    for (int frame = 0; frame < busy->frames; frame++) {
        for (int i = 0; i < DJ_COUNT(simd_names); i++) {
            run_frame(worlds[i]);
            g_assert_cmphex(dj_world_hash(worlds[i]), ==, dj_world_hash(worlds[0]));
        }
    }

    guint64 hash = dj_world_hash(worlds[0]);

    for (int i = 0; i < DJ_COUNT(simd_names); i++)
        dj_world_free(worlds[i]);
    if (hash != busy->hash)
        g_test_fail_printf("%s now hashes to 0x%016" G_GINT64_MODIFIER "x", busy->name, hash);
}

/* At every frame, another world resumes from a snapshot, having last been somewhere else. */
static void test_resuming(const void *data)
{
    const Busy *busy = data;
    g_autoptr(DjLevel) level = busy->make();
    g_autoptr(DjWorld) straight = test_world_of(level);
    g_autoptr(DjWorld) resumed = test_world_of(level);
    g_autoptr(GBytes) start = dj_world_snapshot(straight);

    for (int frame = 0; frame < busy->frames; frame++) {
        g_autoptr(GBytes) before = dj_world_snapshot(straight);

        if (frame % 2) {
            dj_world_restore(resumed, start);
            run_frame(resumed);
        }
        dj_world_restore(resumed, before);
        run_frame(straight);
        run_frame(resumed);

        g_autoptr(GBytes) expected = dj_world_snapshot(straight);
        g_autoptr(GBytes) actual = dj_world_snapshot(resumed);

        g_assert_true(g_bytes_equal(actual, expected));
    }
}

/* Playing at another speed only changes how many steps come between two looks at the world. */
static void *play(void *steps_per_look)
{
    g_autoptr(DjLevel) level = make_contraption();
    g_autoptr(DjWorld) world = test_world_of(level);
    guint64 *hash = g_new(guint64, 1);

    while (dj_world_frame(world) < 120) {
        g_autoptr(DjFrame) before = dj_frame_capture(world);

        test_run(world, GPOINTER_TO_INT(steps_per_look) * DJ_FRAME_TIME);

        g_autoptr(DjFrame) after = dj_frame_capture(world);

        dj_frame_unref(dj_frame_blend(before, after, 0.5));
    }
    *hash = dj_world_hash(world);
    return hash;
}

static void test_speeds_and_threads(void)
{
    g_autofree guint64 *expected = play(GINT_TO_POINTER(120));
    GThread *threads[4];

    for (int i = 0; i < DJ_COUNT(threads); i++)
        threads[i] = g_thread_new("player", play, GINT_TO_POINTER(1 << i));
    for (int i = 0; i < DJ_COUNT(threads); i++) {
        g_autofree guint64 *hash = g_thread_join(threads[i]);

        g_assert_cmphex(*hash, ==, *expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(scenes); i++) {
        g_autofree char *hash = g_strconcat("/hash/", scenes[i].name, NULL);
        g_autofree char *resuming = g_strconcat("/resuming/", scenes[i].name, NULL);

        g_test_add_data_func(hash, &scenes[i], test_known_hash);
        g_test_add_data_func(resuming, &scenes[i], test_resuming);
    }
    g_test_add_func("/playing/speeds-and-threads", test_speeds_and_threads);
    return g_test_run();
}
