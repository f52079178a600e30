/* A level's own sounds, music and buttons, as a skin meets them. */
#include "player.h"
#include "proof/timeline.h"

#define FLOOR \
    "<particle id='west' at='-5 0' fixed='true'/><particle id='east' at='5 0' fixed='true'/>" \
    "<wall id='floor' on='west east' endless='true'/>"
#define SOUND(rest) "<sound id='s' sound-file='own.wav' " rest "/>"
#define FAR_GOAL "<goal id='goal1' from='8 8' to='9 9' parts-ref='ball'/>"
#define BALL "<particle id='ball' at='0 1' radius='0.1'/>"

typedef struct {
    int n_own, n_built_in;
    double volume; /* Of the first that is the level's own. */
} Heard;

/* Counts the sounds of one kind, frame by frame. */
static Heard listen(DjGame *game, DjSoundKind kind, double seconds)
{
    Heard heard = {0};

    g_assert_true(dj_game_run(game, NULL));
    for (int frame = 0; frame < seconds * DJ_FRAME_RATE; frame++) {
        dj_game_advance(game, DJ_FRAME_TIME);
        for (DjSound sound; dj_game_next_sound(game, &sound);) {
            heard.n_built_in += sound.kind == kind && !sound.asset;
            if (!sound.asset)
                continue;
            g_assert_cmpstr(sound.asset, ==, "own.wav");
            g_assert_cmpint(sound.kind, ==, kind);
            if (heard.n_own++ == 0)
                heard.volume = sound.volume;
        }
    }
    return heard;
}

/* The volume rises evenly from a tenth, to all of it at 10 m/s. */
static void test_impacts_are_louder_when_harder(void)
{
    for (int speed = 2; speed <= 8; speed += 3) {
        g_autoptr(DjGame) game =
            game_of_level(FLOOR "<physics gravity='0 0'/><particle id='ball' at='0 0.52' "
                                "radius='0.1' mass='7' velocity='0 -%d'/>" SOUND("volume='0.5'"),
                          speed);
        Heard heard = listen(game, DJ_SOUND_IMPACT, 1);

        g_assert_cmpint(heard.n_own, ==, 1);
        g_assert_cmpint(heard.n_built_in, ==, 0);
        assert_near(heard.volume, 0.5 * (0.1 + 0.09 * speed), 0.02);
    }
}

static void test_resting_and_rolling_are_silent(void)
{
    g_autoptr(DjGame) game = game_of_level(
        FLOOR
        "<particle id='c' at='0 0.5' velocity='4 0'/><particle id='r' at='0 1' velocity='8 0'/>"
        "<disc id='disc1' on='c r'/><particle id='particle1' at='-2 0.2' radius='0.2'/>"
        "<particle id='particle2' at='-2 0.6' radius='0.2' mass='20'/>" SOUND(""));

    g_assert_cmpint(listen(game, DJ_SOUND_IMPACT, 4).n_own, ==, 0);
}

static void test_only_its_subjects_are_heard(void)
{
    g_autoptr(DjGame) game = game_of_level(
        FLOOR BALL "<particle id='other' at='2 4' radius='0.1'/>" SOUND("parts-ref='ball'"));
    Heard heard = listen(game, DJ_SOUND_IMPACT, 2);

    g_assert_cmpint(heard.n_own, ==, 1);
    g_assert_cmpint(heard.n_built_in, ==, 1);
}

/* Each of the three is spawned into an empty world, since the last has been taken back. */
static void test_spawned_copies_are_heard(void)
{
    g_autoptr(DjGame) game = game_of_level(
        FLOOR BALL "<particle id='foot' at='2 1.5' fixed='true' solid='false'/>"
                   "<particle id='mouth' at='2 1' fixed='true' solid='false'/>"
                   "<spawner id='gun' on='foot mouth' pattern-ref='ball' interval='1' copies='1' "
                   "total='3'/>" SOUND("parts-ref='ball'"));

    g_assert_cmpint(listen(game, DJ_SOUND_IMPACT, 4).n_own, ==, 3);
}

static void test_events(void)
{
    static const struct {
        const char *parts;
        DjSoundKind kind;
    } cases[] = {
        {"<rod id='rod1' on='east ball' strength='0.1'/>" SOUND("when='break'"), DJ_SOUND_BREAK},
        {"<goal id='goal2' from='-1 0' to='1 0.5' parts-ref='ball'/>" SOUND("when='won'"),
         DJ_SOUND_WIN},
        {FAR_GOAL "<no-go id='no-go1' from='-1 0' to='1 0.5'/>" SOUND("when='lost'"),
         DJ_SOUND_LOSE},
        /* Everything comes to rest. */
        {FAR_GOAL SOUND("when='lost'"), DJ_SOUND_LOSE},
        {"<timer id='timer1' delay='0.1'/>" SOUND("when='event' event='timer'"), DJ_SOUND_CHIME},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjGame) game = game_of_level(FLOOR BALL "%s", cases[i].parts);
        Heard heard = listen(game, cases[i].kind, 4);

        g_assert_cmpint(heard.n_own, ==, 1);
        g_assert_cmpint(heard.n_built_in, ==, 0);
    }
}

#define METRONOME \
    FLOOR BALL "<timer id='t' delay='0.5' repeats='true'/>" SOUND( \
        "") "<wire id='wire1' from-ref='t' to-ref='s' input='play'/>"

static void test_a_wire_plays_it(void)
{
    g_autoptr(DjGame) game = game_of_level(METRONOME);
    g_autoptr(DjLevel) level = test_level(METRONOME);
    g_autoptr(DjTimeline) timeline = dj_timeline_new(level, NULL, NULL);

    g_assert_cmpint(listen(game, DJ_SOUND_CHIME, 2.2).n_own, ==, 4);
    while (!dj_timeline_approach(timeline, 130)) {
    }
    g_assert_cmpuint(dj_timeline_sounds(timeline)->len, ==, 4);
    g_assert_cmpuint(dj_timeline_events(timeline)->len, ==, 0);
}

static void test_a_hidden_trigger_does_not_chime(void)
{
    for (int opacity = 0; opacity <= 1; opacity++) {
        g_autoptr(DjGame) game = game_of_level(
            FLOOR BALL "<trigger id='t' from='-1 0' to='1 0.5' opacity='%d'/>", opacity);

        g_assert_cmpint(listen(game, DJ_SOUND_CHIME, 1).n_built_in, ==, opacity);
    }
}

static void test_music(void)
{
    g_autoptr(DjGame) timed = game_of_level(BALL "<music id='music1' sound-file='a.ogg'/>");
    g_autoptr(DjGame) free_running = game_of_level(
        BALL "<music id='music2' sound-file='a.ogg' background='true' loops='true'/>");
    DjGameStatus status = dj_game_status(free_running);

    g_assert_cmpint(status.phase, ==, DJ_PHASE_BUILDING);
    g_assert_cmpstr(status.soundtrack, ==, "a.ogg");
    g_assert_true(status.is_soundtrack_free && status.soundtrack_loops);
    dj_game_leave(free_running);
    g_assert_null(dj_game_status(free_running).soundtrack);

    g_assert_null(dj_game_status(timed).soundtrack);
    g_assert_true(dj_game_run(timed, NULL));
    status = dj_game_status(timed);
    g_assert_cmpstr(status.soundtrack, ==, "a.ogg");
    g_assert_false(status.is_soundtrack_free || status.soundtrack_loops);
}

/* The ragdoll's action and the key's are both on Left. */
static void test_a_key_has_one_button(void)
{
    g_autoptr(DjLevel) level = test_level("<key id='k' keys='left' label='&lt;Fire&gt;'/>");
    const DjStamp *stamp = dj_registry_find_stamp(test_registry(), "ragdoll");
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);

    dj_part_set_flag(options, "controlled", true);
    stamp->make(level, options);

    g_autofree char *xml = test_level_xml(level);
    g_autoptr(DjGame) game = game_load(test_file("doll.djlevel", xml));
    game_enter(game, 0);
    g_assert_cmpint(dj_game_n_keys(game), ==, 4);
    g_assert_cmpstr(dj_game_key(game, 0).label, ==, "<Fire>");
    g_assert_true(dj_game_run(game, NULL));
    dj_game_press_key(game, 0, true);
    game_wait(game, 0.1);

    g_autoptr(DjPart) solution = dj_game_solution(game);
    g_assert_cmpint(dj_part_n_children(solution), ==, 2);
    g_assert_cmpfloat(dj_actor_output(test_actor(dj_game_world(game), "k")), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/own-sounds/impacts", test_impacts_are_louder_when_harder);
    g_test_add_func("/own-sounds/resting", test_resting_and_rolling_are_silent);
    g_test_add_func("/own-sounds/subjects", test_only_its_subjects_are_heard);
    g_test_add_func("/own-sounds/copies", test_spawned_copies_are_heard);
    g_test_add_func("/own-sounds/events", test_events);
    g_test_add_func("/own-sounds/wire", test_a_wire_plays_it);
    g_test_add_func("/own-sounds/hidden", test_a_hidden_trigger_does_not_chime);
    g_test_add_func("/own-sounds/music", test_music);
    g_test_add_func("/own-sounds/buttons", test_a_key_has_one_button);
    return g_test_run();
}
