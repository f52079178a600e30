/* The shape of the source tree: who may include whom. */
#include "support.h"

/* Each may include those before it. */
static const char *const layers[] = {
    "base",    "solver", "parts",  "world", "shapes", "game",    "standalone", /* engine/runtime */
    "modules", "level",  "region", "proof", "search", "convert", "edit",
    "render", /* engine/desktop */
};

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
    const char *in_half = strchr(file + strlen("engine/"), '/') + 1;

    require(layer_of(header + 1) <= layer_of(in_half), file, header,
            "a layer includes only those below it");
    require(!matches("\\.\\.|^.(gtk/|gdk/|adwaita)", header), file, header,
            "the engine knows nothing of the programs, the plugins or GTK");
}

/* The rooms of app/. Each may include those before it. cli/ and web/ include none. */
static const char *const rooms[] = {
    "common/",        "player/",       "editor/plugins/", "editor/document/", "editor/fields/",
    "editor/board/",  "editor/tools/", "editor/canvas/",  "editor/live/",     "editor/panels/",
    "editor/search/", "editor/pack/",  "editor/dialogs/", "editor/window/",
};

/* The program's start, directly in editor/, comes after all rooms. -1 for any other path. */
static int room_of(const char *path)
{
    for (int i = 0; i < DJ_COUNT(rooms); i++)
        if (g_str_has_prefix(path, rooms[i]))
            return i;
    return matches("^editor/(main|application)\\.[ch]$", path) ? DJ_COUNT(rooms) : -1;
}

/* NAME-private.h is for the files beside it whose names start with NAME. All of the live pane's
 * widgets read its state, as do the canvas's palette and options card. */
static bool may_see_private(const char *file, const char *header)
{
    g_autofree char *stem = g_strndup(header + 1, strlen(header + 1) - strlen("-private.h"));

    return g_str_has_prefix(file + strlen("app/"), stem) ||
           (matches("^editor/(live/live|canvas/canvas|pack/pack-panel)$", stem) &&
            room_of(file + strlen("app/")) == room_of(stem));
}

static void judge_rooms(const char *file, const char *header)
{
    int room = room_of(file + strlen("app/"));

    require(room >= 0 || matches("^app/(cli|web)/", file), file, header,
            "each file of the app is in a room");
    require(!matches("^\"\\.\\./", header) || room < 0, file, header,
            "a room's header is included by its path from app/");
    require(room_of(header + 1) <= room, file, header, "a room includes only those before it");
    if (room_of(header + 1) >= 0 && g_str_has_suffix(header, "-private.h"))
        require(may_see_private(file, header), file, header,
                "a private header is for its own object");
}

static void judge_thread(const char *file, const char *call)
{
    require(g_str_equal(file, "app/common/worker.c"), file, call, "only DjWorker starts threads");
}

static void test_the_apps_rooms(void)
{
    judge_includes("app", judge_rooms);
    judge_all("app", "\\b(g_thread_(pool_|try_)?new|g_task_run_in_thread|pthread_create)",
              judge_thread);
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

    require(g_str_has_prefix(beside, test_source_path("plugins")) && layer_of(header + 1) < 0, file,
            header, "a plugin includes only installed headers and its own");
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

/* It follows each installed header that is included, once. */
static void judge_runtime(const char *file, const char *header)
{
    static const char standard[] =
        "^<(assert|float|inttypes|limits|math|setjmp|std[a-z]+|string|\\w*intrin|"
        "arm_neon|cpuid|wasm_simd128)\\.h$";

    if (g_str_has_prefix(header, "<dejeweled/")) {
        g_autofree char *path = g_build_filename("engine/include", header + 1, NULL);

        if (!g_quark_try_string(path))
            judge_includes(g_intern_string(path), judge_runtime);
    } else {
        require(header[0] == '"' || matches(standard, header), file, header,
                "the runtime and the part types need only standard C");
    }
}

static void judge_part_plugin(const char *file, const char *header)
{
    if (!strstr(file, "/cues/"))
        judge_runtime(file, header);
}

static void test_the_runtime_needs_only_libc(void)
{
    judge_includes("engine/runtime", judge_runtime);
    judge_includes("plugins/constraints", judge_runtime);
    judge_includes("plugins/kits", judge_part_plugin);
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

static void judge_call(const char *file, const char *call)
{
    require(g_str_has_prefix(call, "DJ_"), file, call, "plugins are called through world/calls.h");
}

static void test_plugins_are_called_under_guard(void)
{
    static const char call[] =
        "(DJ_CALL[^;]*;|\\b(?:type|tool|stamp|format|property|dj_\\w+_type\\(\\w+\\))->\\w+\\()";

    judge_all("engine", call, judge_call);
    judge_all("app", call, judge_call);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/one-way", test_includes_point_one_way);
    g_test_add_func("/layers/rooms", test_the_apps_rooms);
    g_test_add_func("/layers/plugins", test_plugins_see_only_installed_headers);
    g_test_add_func("/layers/runtime", test_the_runtime_needs_only_libc);
    g_test_add_func("/layers/type-names", test_only_plugins_name_their_types);
    g_test_add_func("/layers/guarded-calls", test_plugins_are_called_under_guard);
    return g_test_run();
}
