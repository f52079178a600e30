/* Portals, cues, replays and the Bright Ideas pack. */
#include "optics-support.h"

#include "proof/timeline.h"
#include "proof/verify.h"

#define PROJECT "data/packs/bright-ideas/bright-ideas.djproject"

/* Along the x axis from the origin. */
static DjLevel *beam(const char *parts, const char *presets)
{
    DjLevel *level = test_level("<physics gravity='0 0'/>%s", parts);

    test_add_line(level, "emitter", dj_vec(0, 0), dj_vec(1, 0), presets);
    return level;
}

static const char *add_portal(DjLevel *level, const char *type, double x, const char *presets)
{
    return test_add_on(level, type, &(DjVec){x, 0}, 1, PEG, presets);
}

/* The thirtieth spark leaves at 0.5 s, and takes 1.01 s to the rim. */
static void test_red_wins_and_shields(void)
{
    g_autoptr(DjLevel) level = beam("", "width=0");
    add_portal(level, "blue-portal", 6, "");
    const char *red = add_portal(level, "red-portal", 4.44, "sparks=30");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1.5);
    g_assert_cmpfloat(test_progress(world, red).reached, ==, 29);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_UNDECIDED);
    test_run(world, DJ_FRAME_TIME);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_WON);
}

/* At 16 m a frame, a spark passes both portals in one step. The nearer counts. */
static void test_blue_loses(void)
{
    g_autoptr(DjLevel) level = beam("", "width=0;speed=1000");
    add_portal(level, "red-portal", 6, "sparks=1");
    add_portal(level, "blue-portal", 3, "radius=0.01");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 0.1);
    g_assert_cmpint(dj_world_outcome(world), ==, DJ_LOST);
}

static void test_sparks_go_out(void)
{
    g_autoptr(DjLevel) level = beam("", "rate=120;life=2");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 5);
    assert_near(test_n_sparks(world), 240, 2.5);
}

static void test_too_many_sparks(void)
{
    g_autoptr(DjLevel) level = beam("", "rate=100000");
    g_autoptr(GError) error = NULL;

    g_assert_null(dj_world_new(level, &error));
    assert_contains(error->message, "sparks alight at once");
}

#define TRACK \
    "<cue-track id='t' offset='0.5'/><cue id='b' track-ref='t' time='1.5' duration='0.5' " \
    "level='0.5' label='Held'/><cue id='a' track-ref='t' time='0.5'/>"

static void test_cues_fire(void)
{
    g_autoptr(DjLevel) level = beam(TRACK, "cues-ref=t;burst=10");
    g_autoptr(DjWorld) world = test_world_of(level);

    test_run(world, 1);
    g_assert_cmpint(test_n_sparks(world), ==, 0);
    test_run(world, DJ_FRAME_TIME);
    g_assert_cmpint(test_n_sparks(world), ==, 10);
    test_run(world, 3);
    g_assert_cmpint(test_n_sparks(world), ==, 10 + 5 + 30);
}

static void note_moment(const DjMoment *moment, void *text)
{
    g_string_append_printf(text, "%g+%g %s;", moment->time, moment->duration, moment->label);
}

static void test_cues_are_scheduled(void)
{
    g_autoptr(DjWorld) world = test_world(TRACK);
    g_autoptr(GString) text = g_string_new(NULL);
    DjActor track = test_actor(world, "t");

    dj_part_type(dj_actor_part(track))->schedule(track, note_moment, text);
    g_assert_cmpstr(text->str, ==, "1+0 ;2+0.5 Held;");
}

/* Scratch memory is not in a snapshot, so a fresh world must work all of it out again. */
static void test_snapshots_replay(void)
{
    g_autoptr(DjPack) pack = test_load_pack(test_source_path(PROJECT));

    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autoptr(DjWorld) world = dj_world_new_solved(dj_pack_level(pack, i), NULL);
        g_autoptr(DjWorld) fresh = dj_world_new_solved(dj_pack_level(pack, i), NULL);
        test_run(world, 1.7);
        g_autoptr(GBytes) snapshot = dj_world_snapshot(world);
        test_run(world, 1);
        uint64_t hash = dj_world_hash(world);
        DjWorld *restored[] = {world, fresh};
        for (int k = 0; k < DJ_COUNT(restored); k++) {
            dj_world_restore(restored[k], snapshot);
            test_run(restored[k], 1);
            g_assert_cmpuint(dj_world_hash(restored[k]), ==, hash);
        }
    }
}

/* 100,000 sparks make a snapshot of 4 MB, and the timeline keeps 64 MiB of them. */
static void test_timeline_stays_small(void)
{
    g_autoptr(DjLevel) level = beam("", "rate=1000;life=100");
    DjTimeline *timeline = dj_timeline_new(level, NULL, NULL);

    while (!dj_timeline_approach(timeline, 400))
        g_assert_cmpint(dj_timeline_n_keyframes(timeline), <=, 16);
    dj_timeline_free(timeline);
}

static void test_pack_is_proven(void)
{
    g_autoptr(DjPack) pack = test_load_pack(test_source_path(PROJECT));
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, true, NULL, NULL, NULL, NULL);
    int last = dj_pack_n_levels(pack) - 1;

    g_assert_cmpint(last, >=, 6);
    for (int i = 0; i <= last; i++) {
        const DjVerdict *verdict = verdicts->pdata[i];
        g_test_message("%s", verdict->name);
        g_assert_cmpstr(verdict->errors->len > 0 ? verdict->errors->pdata[0] : NULL, ==, NULL);
        g_assert_cmpint(verdict->has_goal, ==, i < last);
        assert_clean(dj_level_copy(dj_pack_level(pack, i)));
        if (!verdict->has_goal)
            continue;
        g_assert_cmpint(verdict->n_nudged_wins, >=, 80);
        g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, i), "win-text"), !=, "");
        g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, i), "loss-text"), !=, "");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/portals/red", test_red_wins_and_shields);
    g_test_add_func("/portals/blue", test_blue_loses);
    g_test_add_func("/emitter/life", test_sparks_go_out);
    g_test_add_func("/emitter/limit", test_too_many_sparks);
    g_test_add_func("/cues/fire", test_cues_fire);
    g_test_add_func("/cues/schedule", test_cues_are_scheduled);
    g_test_add_func("/replay/snapshots", test_snapshots_replay);
    g_test_add_func("/replay/memory", test_timeline_stays_small);
    g_test_add_func("/bright-ideas/proven", test_pack_is_proven);
    return g_test_run();
}
