/* The same level gives the same bits. */
#include "measuring.h"
#include "scenes.h"

/* A change to the solver's arithmetic changes these, and with them the outcome of every level.
 * Renew them only when that is meant, and then verify the bundled pack again. */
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

static const Busy scenes[] = {
    {"net", make_net, 60, 0x7c70dba1671e5a15},
    {"chain", make_chain, 300, 0xda5be1da85d2b02c},
    {"pile", make_pile, 120, 0x834e77cda0fd19b1},
    {"ragdolls", make_ragdolls, 180, 0xae8cfdb5753d7c1a},
    {"contraption", make_contraption, 240, 0xacfd0a6861af231b},
    {"skittles", make_skittles, 360, 0x0b4c34b5c3a88d37},
};

static void test_known_hash(const void *data)
{
    const Busy *busy = data;
    const char *const paths[] = {"scalar", "sse2", "avx2"};
    g_autoptr(DjLevel) level = busy->make();
    DjWorld *worlds[DJ_COUNT(paths)];

    for (int i = 0; i < DJ_COUNT(paths); i++) {
        g_setenv("DEJEWELED_SIMD", paths[i], TRUE);
        worlds[i] = world_of(level);
    }
    for (int frame = 0; frame < busy->frames; frame++) {
        for (int i = 0; i < DJ_COUNT(paths); i++) {
            run_frame(worlds[i]);
            g_assert_cmphex(dj_world_hash(worlds[i]), ==, dj_world_hash(worlds[0]));
        }
    }

    guint64 hash = dj_world_hash(worlds[0]);

    for (int i = 0; i < DJ_COUNT(paths); i++)
        dj_world_free(worlds[i]);
    if (hash != busy->hash)
        g_test_fail_printf("%s now hashes to 0x%016" G_GINT64_MODIFIER "x", busy->name, hash);
}

/* At every frame, another world resumes from a snapshot, having last been somewhere else. */
static void test_resuming(const void *data)
{
    const Busy *busy = data;
    g_autoptr(DjLevel) level = busy->make();
    g_autoptr(DjWorld) straight = world_of(level);
    g_autoptr(DjWorld) resumed = world_of(level);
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
    g_autoptr(DjWorld) world = world_of(level);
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
