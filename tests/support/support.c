#include "support.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

const DjRegistry *test_registry(void)
{
    static DjRegistry *registry;

    if (g_once_init_enter(&registry))
        g_once_init_leave(&registry, dj_registry_new());
    return registry;
}

G_GNUC_PRINTF(1, 0) static DjLevel *parse_level(const char *format, va_list arguments)
{
    g_autofree char *children = g_strdup_vprintf(format, arguments);
    g_autofree char *text = g_strconcat("<level version=\"1\">", children, "</level>", NULL);
    g_autoptr(GBytes) xml = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    DjLevel *level = dj_level_parse(test_registry(), xml, "test.djlevel", &error);

    g_assert_no_error(error);
    return level;
}

DjLevel *test_level(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    DjLevel *level = parse_level(format, arguments);
    va_end(arguments);
    return level;
}

DjLevel *test_load_level(const char *path)
{
    g_autoptr(GError) error = NULL;
    DjLevel *level = dj_level_load(test_registry(), path, &error);

    g_assert_no_error(error);
    return level;
}

DjPack *test_load_pack(const char *path)
{
    g_autoptr(GError) error = NULL;
    DjPack *pack = dj_pack_load(test_registry(), path, &error);

    g_assert_no_error(error);
    return pack;
}

DjWorld *test_world_of(const DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    DjWorld *world = dj_world_new(level, &error);

    g_assert_no_error(error);
    return world;
}

DjWorld *test_world(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autoptr(DjLevel) level = parse_level(format, arguments);
    va_end(arguments);
    return test_world_of(level);
}

char *test_level_xml(const DjLevel *level)
{
    g_autoptr(GBytes) xml = dj_level_to_xml(level);

    return g_strndup(g_bytes_get_data(xml, NULL), g_bytes_get_size(xml));
}

const DjPart *test_part(const DjLevel *level, const char *id)
{
    const DjPart *part = dj_level_get(level, dj_level_find(level, id));

    g_assert_cmpstr(part ? dj_part_id(part) : NULL, ==, id);
    return part;
}

int test_count_parts(const DjLevel *level, const char *type_name)
{
    int count = 0;

    dj_level_foreach(level, slot)
        count += g_str_equal(dj_part_type_name(dj_level_get(level, slot)), type_name);
    return count;
}

DjActor test_actor(DjWorld *world, const char *id)
{
    test_part(dj_world_level(world), id);
    return dj_world_actor(world, dj_level_find(dj_world_level(world), id));
}

DjVec test_position(DjWorld *world, const char *id)
{
    return dj_actor_position(test_actor(world, id), 0);
}

double test_force(DjWorld *world, const char *id)
{
    return dj_actor_force(test_actor(world, id));
}

DjVec test_velocity(DjWorld *world, const char *id)
{
    return dj_actor_velocity(test_actor(world, id), 0);
}

double test_distance(DjWorld *world, const char *a, const char *b)
{
    return dj_vec_distance(test_position(world, a), test_position(world, b));
}

void test_run(DjWorld *world, double seconds)
{
    g_autoptr(GError) error = NULL;

    for (long frames = lround(seconds * DJ_FRAME_RATE); frames > 0; frames--) {
        dj_world_step(world, &error);
        g_assert_no_error(error);
    }
}

static char *scratch_folder;

static void remove_scratch_folder(void *unused)
{
    g_auto(TestResult) removed = test_spawn("rm", "-rf", scratch_folder, NULL);

    g_assert_cmpint(removed.status, ==, 0);
    g_clear_pointer(&scratch_folder, g_free);
}

static const char *until_test_ends(char *text)
{
    g_test_queue_free(text);
    return text;
}

const char *test_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("dejeweled-test-XXXXXX", NULL);
        g_test_queue_destroy(remove_scratch_folder, scratch_folder);
    }

    char *path = g_build_filename(scratch_folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
    return until_test_ends(path);
}

const char *test_file(const char *name, const char *contents)
{
    const char *path = test_path(name);

    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
    return path;
}

char *test_read(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *contents;

    g_file_get_contents(path, &contents, NULL, &error);
    g_assert_no_error(error);
    return contents;
}

const char *test_source_path(const char *relative)
{
    return until_test_ends(g_canonicalize_filename(relative, TEST_SOURCE_ROOT));
}

const char *test_sample_path(const char *relative)
{
    const char *samples = g_getenv("DEJEWELED_SAMPLES") ?: test_source_path("../shared/samples");

    if (g_file_test(samples, G_FILE_TEST_IS_DIR))
        return until_test_ends(g_build_filename(samples, relative, NULL));
    g_test_skip("The folder of other people's samples is not here");
    return NULL;
}

bool test_have_programs(const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);

    for (int i = 0; each[i]; i++) {
        g_autofree char *path = g_find_program_in_path(each[i]);
        if (!path) {
            g_test_skip_printf("%s is not installed", each[i]);
            return false;
        }
    }
    return true;
}

const char *test_cli_path(void)
{
    return TEST_BUILD_ROOT "/app/cli/dejeweled-cli";
}

void test_result_clear(TestResult *result)
{
    g_free(result->out);
    g_free(result->err);
}

static TestResult spawn(const char *program, const char *first, va_list rest)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(8, NULL, TRUE);
    g_autoptr(GError) error = NULL;
    TestResult result;
    int status;

    g_ptr_array_add(words, (char *)program);
    for (const char *word = first; word; word = va_arg(rest, const char *))
        g_ptr_array_add(words, (char *)word);
    g_spawn_sync(NULL, (char **)words->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &result.out,
                 &result.err, &status, &error);
    g_assert_no_error(error);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return result;
}

TestResult test_spawn(const char *program, ...)
{
    va_list arguments;

    va_start(arguments, program);
    const char *first = va_arg(arguments, const char *);
    TestResult result = spawn(program, first, arguments);
    va_end(arguments);
    return result;
}

TestResult test_cli(const char *first, ...)
{
    va_list arguments;

    va_start(arguments, first);
    TestResult result = spawn(test_cli_path(), first, arguments);
    va_end(arguments);
    return result;
}
