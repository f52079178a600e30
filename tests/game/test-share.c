/* Share codes. */
#include "game/share.h"
#include "player.h"

static DjPart *read_code(const char *code, const char *expected_id)
{
    g_autofree char *level_id = NULL;
    DjFault fault = {0};
    DjPart *solution = dj_share_read(test_registry(), code, "pack", &level_id, &fault);

    g_assert_cmpstr(fault.message, ==, "");
    g_assert_cmpstr(level_id, ==, expected_id);
    return solution;
}

/* Its own parts already have the ids that a reader gives. */
static void test_every_value_is_exact(void)
{
    g_autoptr(DjPart) solution = game_parse_solution(
        "<particle id='my--1' at='0.1 -1e-7' mass='0.30000000000000004' solid='false' "
        "name='é; &lt;#' group='wheel 2'><property name='a' value='b'/></particle>"
        "<jewel id='my--2' on='my--3' color='#01020304' in-ref='my-1 my--1'/>"
        "<particle id='my--3' at='1e300 123456.789' fixed='true'/>"
        "<particle id='my--4' at='-3.001 2' fixed='true'/>"
        "<piston id='my--5' on='my--4 my-1' drive='key-z' name='é; &lt;#'/>"
        "<input frame='70' action='key-z' value='1'/><input frame='3' action='press' at='1 "
        "0.3333'/>");
    g_autofree char *code = dj_share_write("pack", "levels/日本.djlevel", solution);
    g_autofree char *link =
        g_strconcat("See <https://example.org/a?b=c#build=", code, ">.\r\n", NULL);
    g_autoptr(DjPart) read = read_code(link, "levels/日本.djlevel");

    g_assert_true(g_regex_match_simple("^dj1[A-Za-z0-9_-]+$", code, 0, 0));
    g_assert_true(dj_part_equal(read, solution));
}

static void replay_solutions(const char *name, bool are_codes_short)
{
    g_autoptr(DjGame) game = game_bundled(name);
    g_autoptr(DjGame) friend = game_fresh(name);
    g_autofree char *before = dj_game_save_progress(friend);

    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++) {
        if (!dj_game_level_status(game, i).has_goal)
            continue;
        game_enter(game, i);
        game_set_stored_solution(game);
        g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);

        g_autofree char *code = dj_game_share(game);
        g_test_message("%s: %zu characters", dj_game_level_status(game, i).id, strlen(code));
        /* It is short, and grows only with the build. */
        g_autoptr(DjPart) build = dj_game_solution(game);
        if (are_codes_short && dj_game_status(game).has_run_button)
            g_assert_cmpint(strlen(code), <, MAX(200, 40 * dj_part_n_children(build)));
        g_assert_true(dj_game_watch(friend, code, NULL));
        g_assert_true(dj_game_status(friend).is_replay);
        g_assert_cmpint(game_play_out(friend), ==, DJ_PHASE_WON);
        g_assert_cmpuint(dj_world_hash(dj_game_world(friend)), ==,
                         dj_world_hash(dj_game_world(game)));
    }

    g_autofree char *after = dj_game_save_progress(friend);
    g_assert_cmpstr(after, ==, before);
    dj_game_stop(friend);
    g_assert_cmpint(dj_game_status(friend).phase, ==, DJ_PHASE_MAP);
}

static void test_bundled_solutions_replay(const void *name)
{
    replay_solutions(name, true);
}

/* A code spells out each copy of a pattern, with its art, at up to about 50 characters a part. */
static void test_solutions_with_copies_replay(const void *name)
{
    replay_solutions(name, false);
}

static char *code_for(const DjGame *game, const char *build)
{
    g_autoptr(DjPart) solution = game_parse_solution(build);

    return dj_share_write(dj_game_id(game), dj_game_level_status(game, 0).id, solution);
}

static void assert_refused(DjGame *game, char *code, const char *message)
{
    DjFault fault;

    g_assert_false(dj_game_watch(game, code, &fault));
    assert_contains(fault.message, message);
    g_assert_false(dj_game_status(game).is_replay);
    g_free(code);
}

static void test_codes_are_judged(void)
{
    g_autoptr(DjGame) game = game_released("first-cuts");
    g_autoptr(DjPart) empty = game_parse_solution("");
    g_autofree char *good = code_for(game, "");

    game_enter(game, 0);
    game_drag(game, MOUSE, POINTS({-3, 1}, {-2, 1}));
    assert_refused(game, code_for(game, "<particle id='p' at='-2 1' mass='99'/>"), "rules");
    assert_refused(game, code_for(game, "<wall id='w' on='p1 p14'/>"), "rules");
    assert_refused(game, code_for(game, "<wall id='w' on='p1 nothing'/>"), "nothing");
    assert_refused(game, code_for(game, "<acme.winch id='w'/>"), "acme.winch");
    assert_refused(game, code_for(game, "<input frame='1' action='grab' value='1'/>"), "input");
    assert_refused(game, dj_share_write("other", "a", empty), "another game");
    assert_refused(game, dj_share_write(dj_game_id(game), "a", empty), "lacks");
    assert_refused(game, g_strndup(good, strlen(good) - 2), "damaged");
    assert_refused(game, g_strdup("dj2AAAA"), "newer");
    assert_refused(game, g_strdup("https://example.org/"), "not the code");

    g_assert_true(dj_game_watch(game, good, NULL));
    game_assert_parts(game, "");
    dj_game_stop(game);
    game_assert_parts(game, "particle particle wall");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/share/exact", test_every_value_is_exact);
    g_test_add_func("/share/judged", test_codes_are_judged);
    g_test_add_data_func("/share/first-cuts", "first-cuts", test_bundled_solutions_replay);
    g_test_add_data_func("/share/bright-ideas", "bright-ideas", test_bundled_solutions_replay);
    g_test_add_data_func("/share/picture-box", "picture-box", test_bundled_solutions_replay);
    g_test_add_data_func("/share/public-works", "public-works", test_solutions_with_copies_replay);
    return g_test_run();
}
