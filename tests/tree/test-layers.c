/* The shape of the source tree: who may include whom. */
#include "support.h"

/* Each may include those before it. */
static const char *const layers[] = {"solver", "registry", "level", "play", "edit", "paint"};

/* Calls back with the first group of each match in each C file of the folder. */
typedef void (*Judge)(const char *file, const char *match);

// NOLINTNEXTLINE(misc-no-recursion): as deep as the source tree.
static int scan(const char *path, const GRegex *pattern, Judge judge)
{
    g_autoptr(GDir) folder = g_dir_open(test_source_path(path), 0, NULL);
    int count = 0;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        count += scan(child, pattern, judge);
    }
    if (!g_str_has_suffix(path, ".c") && !g_str_has_suffix(path, ".h"))
        return count;

    g_autofree char *text = test_read(test_source_path(path));
    g_autoptr(GMatchInfo) matches = NULL;
    for (g_regex_match(pattern, text, 0, &matches); g_match_info_matches(matches); count++) {
        g_autofree char *match = g_match_info_fetch(matches, 1);
        judge(path, match);
        g_match_info_next(matches, NULL);
    }
    return count;
}

static void judge_all(const char *folder, const char *pattern, Judge judge)
{
    g_autoptr(GRegex) compiled = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);

    g_assert_cmpint(scan(folder, compiled, judge), >, 0);
}

/* A header comes with its opening quote or bracket. */
static void judge_includes(const char *folder, Judge judge)
{
    judge_all(folder, "^\\s*#\\s*include\\s*([<\"][^>\"]+)", judge);
}

static void require(bool holds, const char *file, const char *match, const char *rule)
{
    if (holds)
        return;
    g_test_message("%s has %s, but %s", file, match, rule);
    g_test_fail();
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, 0, 0);
}

/* -1 for a path that is in no layer. */
static int layer_of(const char *path)
{
    for (int i = 0; i < DJ_COUNT(layers); i++)
        if (g_str_has_prefix(path, layers[i]) && path[strlen(layers[i])] == '/')
            return i;
    return -1;
}

static void judge_engine(const char *file, const char *header)
{
    require(layer_of(header + 1) <= layer_of(file + strlen("engine/")), file, header,
            "a layer includes only those below it");
    require(!matches("\\.\\.|^.(gtk/|gdk/|adwaita)", header), file, header,
            "the engine knows nothing of the programs, the plugins or GTK");
}

static void judge_app(const char *file, const char *header)
{
    require(!matches("\\.\\./(engine|plugins|tests)/", header), file, header,
            "the programs reach the engine by its include path, and plugins by the registry");
}

static void test_includes_point_one_way(void)
{
    judge_includes("engine", judge_engine);
    judge_includes("app", judge_app);
}

static void judge_plugin(const char *file, const char *header)
{
    g_autofree char *folder = g_path_get_dirname(test_source_path(file));
    g_autofree char *beside = g_canonicalize_filename(header + 1, folder);
    g_autofree char *in_engine = g_build_filename(test_source_path("engine"), header + 1, NULL);

    require(g_str_has_prefix(beside, test_source_path("plugins")) &&
                !g_file_test(in_engine, G_FILE_TEST_EXISTS),
            file, header, "a plugin includes only installed headers and its own");
}

static void judge_installed(const char *file, const char *header)
{
    require(header[0] == '<', file, header, "an installed header includes no private one");
}

static void test_plugins_see_only_installed_headers(void)
{
    judge_includes("plugins", judge_plugin);
    judge_includes("engine/include", judge_installed);
}

/* It follows the installed headers that the solver includes. */
static void judge_solver(const char *file, const char *header)
{
    if (g_str_has_prefix(header, "<dejeweled/")) {
        g_autofree char *path = g_build_filename("engine/include", header + 1, NULL);
        judge_includes(path, judge_solver);
    }
    require(!matches("^<(glib|gio|gmodule|cairo)", header), file, header,
            "the solver needs only the C library");
}

static void test_the_solver_has_no_glib(void)
{
    judge_includes("engine/solver", judge_solver);
}

static void judge_literal(const char *file, const char *word)
{
    require(!dj_registry_find_stamp(test_registry(), word) &&
                (!dj_registry_find_type(test_registry(), word) || g_str_equal(word, "particle")),
            file, word, "only its plugin may name a type or a stamp");
}

static void test_only_plugins_name_their_types(void)
{
    /* A comment may name one as an example, so it is passed over. */
    static const char literal[] = "(?s)/\\*.*?\\*/(*SKIP)(*FAIL)|\"([a-z.-]+)\"";

    g_assert_nonnull(dj_registry_find_type(test_registry(), "rod"));
    judge_all("engine", literal, judge_literal);
    judge_all("app", literal, judge_literal);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/one-way", test_includes_point_one_way);
    g_test_add_func("/layers/plugins", test_plugins_see_only_installed_headers);
    g_test_add_func("/layers/solver", test_the_solver_has_no_glib);
    g_test_add_func("/layers/type-names", test_only_plugins_name_their_types);
    return g_test_run();
}
