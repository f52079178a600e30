/* Loading a level, beside `xmllint --noout` on the same file. Each is a process of its own, and the
 * larger size shows that time and memory grow in proportion. */
#include <dejeweled/level.h>
#include <dejeweled/registry.h>
#include <glib/gstdio.h>

#include "cost.h"
#include "truss.h"

static void compare(const char *self, const char *size)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "truss.djlevel", NULL);

    measure(DJ_ON(self, path, size), 1);
    Cost ours = measure(DJ_ON(self, path), 5);
    Cost theirs = measure(DJ_ON("xmllint", "--noout", path), 5);
    g_print("%8s %10.0f %10.0f %12.0f %7.2f\n", size, ours.milliseconds, ours.mebibytes,
            theirs.milliseconds, ours.milliseconds / theirs.milliseconds);
    g_assert_true(g_remove(path) == 0 && g_remove(folder) == 0);
}

/* With a path it loads that file, and with a number of parts as well it writes it. */
int main(int argc, char **argv)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();

    if (argc == 2) {
        g_autoptr(DjLevel) level = dj_level_load(registry, argv[1], NULL);
        return level == NULL;
    }
    if (argc == 3) {
        write_truss(registry, argv[1], (int)g_ascii_strtoll(argv[2], NULL, 10));
        return 0;
    }
    g_print("%8s %10s %10s %12s %7s\n", "parts", "load ms", "load MiB", "xmllint ms", "ratio");
    compare(argv[0], "50000");
    compare(argv[0], "500000");
    return 0;
}
