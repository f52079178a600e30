/* dejeweled-cli solve, as its users run it. */
#include <fcntl.h>
#include <json-glib/json-glib.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "levels.h"
#include "support.h"

#define LEVEL(children) "<level version='1'>" children "</level>"

static JsonObject *level_of(JsonNode *root, int index)
{
    JsonArray *levels = json_object_get_array_member(json_node_get_object(root), "levels");

    return json_array_get_object_element(levels, index);
}

static JsonArray *finds_of(JsonNode *root, int index)
{
    return json_object_get_array_member(level_of(root, index), "finds");
}

/* Takes the result. */
static JsonNode *json_of(TestResult result, int status)
{
    JsonNode *root = json_from_string(result.out, NULL);

    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpint(result.status, ==, status);
    g_assert_nonnull(root);
    test_result_clear(&result);
    return root;
}

static void assert_exits(TestResult result, int status, const char *said)
{
    g_autofree char *both = g_strconcat(result.out, result.err, NULL);

    assert_contains(both, said);
    g_assert_cmpint(result.status, ==, status);
    test_result_clear(&result);
}

static void test_saved_finds_verify(void)
{
    const char *level = test_file("drop.djlevel", LEVEL(DROP));
    const char *older = test_file("drop-find-01.djlevel", "mine");
    g_autofree char *folder = g_path_get_dirname(older);
    g_autoptr(JsonNode) root =
        json_of(test_cli("solve", level, "--runs", "50", "--json", "-o", folder, NULL), 0);
    g_autofree char *kept = test_read(older);

    g_assert_cmpstr(kept, ==, "mine");
    g_assert_cmpstr(json_object_get_string_member(level_of(root, 0), "file"), ==, level);
    g_assert_cmpint(json_object_get_int_member(level_of(root, 0), "runs"), ==, 50);
    g_assert_cmpint(json_array_get_length(finds_of(root, 0)), >, 0);
    for (guint i = 0; i < json_array_get_length(finds_of(root, 0)); i++) {
        static const char *const shared[] = {"cost", "wins_at", "nudged_runs", "nudged_wins"};
        JsonObject *find = json_array_get_object_element(finds_of(root, 0), i);
        g_autoptr(JsonNode) verdict = json_of(
            test_cli("verify", "--json", json_object_get_string_member(find, "saved_as"), NULL), 0);

        for (int k = 0; k < DJ_COUNT(shared); k++)
            g_assert_cmpfloat(json_object_get_double_member(find, shared[k]), ==,
                              json_object_get_double_member(level_of(verdict, 0), shared[k]));
    }
}

static void test_seeds(void)
{
    const char *level = test_file("drop.djlevel", LEVEL(DROP));
    g_auto(TestResult) one = test_cli("solve", level, "--runs=40", "--seed=3", "--threads=1", NULL);
    g_auto(TestResult) same = test_cli("solve", level, "--runs=40", "--seed=3", NULL);
    g_auto(TestResult) other = test_cli("solve", level, "--runs=40", "--seed=4", NULL);

    assert_contains(one.out, "nudged runs: Wall");
    g_assert_cmpstr(one.out, ==, same.out);
    g_assert_cmpstr(one.out, !=, other.out);
}

/* The wall is the reward of the first level, which cannot be won without it. */
static void test_unlocks(void)
{
    test_file("drop.djlevel", LEVEL(DROP));
    test_file("again.djlevel", LEVEL(DROP));
    test_file("sandbox.djlevel", LEVEL(FLOOR));

    const char *project =
        test_file("three.djproject",
                  "<project version='1'><level file='drop.djlevel' unlocks='wall'/>"
                  "<level file='again.djlevel'/><level file='sandbox.djlevel'/></project>");
    g_autoptr(JsonNode) root = json_of(test_cli("solve", project, "--runs=40", "--json", NULL), 1);

    g_assert_cmpint(json_array_get_length(finds_of(root, 0)), ==, 0);
    g_assert_cmpint(json_array_get_length(finds_of(root, 1)), >, 0);
    g_assert_cmpint(json_object_get_int_member(level_of(root, 2), "runs"), ==, 0);
    assert_exits(test_cli("solve", project, "--level=1", NULL), 1, "does not prove");
    assert_exits(test_cli("solve", project, "--level=3", NULL), 0, "a sandbox");
}

static void test_a_goals_own_solve(void)
{
    const char *level = test_source_path("tests/release/1/packs/picture-box/first-flight.djlevel");

    assert_exits(test_cli("solve", level, "-o", test_path("out"), NULL), 0, "By hand");
    assert_exits(test_cli("verify", test_path("out/first-flight-find-01.djlevel"), NULL), 0,
                 "wins");
}

/* Reads until `text` has appeared or, if that is NULL, until the other end is closed. */
static void read_terminal(int terminal, const char *text)
{
    g_autoptr(GString) shown = g_string_new(NULL);
    char bytes[256];
    ssize_t count;

    while (!(text && strstr(shown->str, text)) && (count = read(terminal, bytes, sizeof bytes)) > 0)
        g_string_append_len(shown, bytes, count);
    if (text)
        assert_contains(shown->str, text);
}

/* The progress line, which only a terminal is shown, gives a cost once there is a find. The first
 * level has none. */
static void test_interrupt(void)
{
    static const char project[] =
        "<project version='1'><level file='quick.djlevel'/><level file='drop.djlevel'/></project>";

    test_file("drop.djlevel", LEVEL(DROP));
    test_file("quick.djlevel", LEVEL(DROP_WITH("")));

    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);

    g_assert_no_errno(terminal);
    g_assert_no_errno(grantpt(terminal));
    g_assert_no_errno(unlockpt(terminal));

    int child_end = open(ptsname(terminal), O_WRONLY | O_NOCTTY | O_CLOEXEC);
    g_assert_no_errno(child_end);
    g_subprocess_launcher_take_stderr_fd(launcher, child_end);

    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawn(
        launcher, NULL, test_cli_path(), "solve", test_file("two.djproject", project),
        "--seconds=3600", "-o", test_path("out"), NULL);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));

    g_subprocess_launcher_close(launcher);
    read_terminal(terminal, "least cost");

    g_autofree char *first = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    assert_contains(first, "quick.djlevel");
    g_subprocess_send_signal(process, SIGINT);
    /* It goes on writing, and a full terminal would block it. */
    read_terminal(terminal, NULL);
    close(terminal);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
    g_assert_true(g_subprocess_get_if_exited(process));
    assert_exits(test_cli("verify", "--quick", test_path("out/drop-find-01.djlevel"), NULL), 0,
                 "wins");
}

static void test_refusals(void)
{
    const char *level = test_file("drop.djlevel", LEVEL(DROP));

    assert_exits(test_cli("solve", level, "--runs=5", "--seconds=1", NULL), 2, "not both");
    assert_exits(test_cli("solve", level, "--runs=0", NULL), 2, "--runs");
    assert_exits(test_cli("solve", level, "--seconds=nan", NULL), 2, "--seconds");
    assert_exits(test_cli("solve", level, "--threads=-1", NULL), 2, "--threads");
    assert_exits(test_cli("solve", level, "--level=2", NULL), 2, "from 1 to 1");
    assert_exits(test_cli("solve", level, "-o", level, NULL), 1, "drop.djlevel: ");
    assert_exits(test_cli("solve", test_path("absent.djlevel"), NULL), 1, "absent.djlevel: ");
    assert_exits(test_cli("solve", test_file("odd.djlevel", LEVEL("<acme.goal id='g'/>")), NULL), 1,
                 "acme.goal");
}

static void test_a_level_that_makes_no_world(void)
{
    const char *level = test_file("tangle.djlevel", LEVEL(TANGLE));
    g_auto(TestResult) result = test_cli("solve", level, "--runs=5", "--json", NULL);
    g_autoptr(JsonNode) root = json_from_string(result.out, NULL);

    g_assert_cmpint(result.status, ==, 1);
    assert_contains(json_object_get_string_member(level_of(root, 0), "error") ?: "", TANGLE_FAULT);
    assert_exits(test_cli("solve", level, "--runs=5", NULL), 1, TANGLE_FAULT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solve/saved-finds", test_saved_finds_verify);
    g_test_add_func("/solve/seeds", test_seeds);
    g_test_add_func("/solve/unlocks", test_unlocks);
    g_test_add_func("/solve/own-solve", test_a_goals_own_solve);
    g_test_add_func("/solve/interrupt", test_interrupt);
    g_test_add_func("/solve/refusals", test_refusals);
    g_test_add_func("/solve/no-world", test_a_level_that_makes_no_world);
    return g_test_run();
}
