/* Replays inputs/TARGET/: the fuzzer's seeds, and inputs that once found a fault. Those whose names
 * start with "bad-" must be refused, and the others read. */
#include "support.h"
#include "targets.h"

static void test_replay(const void *data)
{
    const FuzzTarget *target = data;
    g_autofree char *folder =
        g_build_filename(test_source_path("tests/fuzz/inputs"), target->name, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    g_assert_nonnull(listing);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *input = NULL;
        size_t size;

        g_test_message("%s", name);
        g_assert_true(g_file_get_contents(path, &input, &size, NULL));
        g_assert_cmpint(fuzz_run(target, test_path(""), input, size), ==,
                        !g_str_has_prefix(name, "bad-"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        g_autofree char *path = g_strconcat("/replay/", target->name, NULL);
        g_test_add_data_func(path, target, test_replay);
    }
    return g_test_run();
}
