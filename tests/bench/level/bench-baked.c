/* Loading one level from its .djgame and from its XML, both already in memory. */
#include <glib/gstdio.h>
#include <malloc.h>

#include "bench.h"
#include "convert/convert.h"
#include "truss.h"

#define ROUNDS 9

static GBytes *bake(const DjRegistry *registry, const char *level, const char *path)
{
    const DjFormat *format = dj_registry_format_for_path(registry, path, true);
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
    g_auto(DjJob) job = {format, options, .unverified = true};
    g_autoptr(DjPack) pack = dj_pack_load(registry, level, NULL);

    g_assert_true(dj_export(&job, pack, path, NULL));
    return dj_read_file(path, NULL);
}

/* A fresh load has the system supply all its pages, as a program's first does. */
static double start_load(bool is_fresh)
{
    if (is_fresh)
        malloc_trim(0);
    return bench_cpu_ms();
}

static void time_loads(const DjRegistry *registry, GBytes *xml, GBytes *baked, bool is_fresh)
{
    double xml_ms = INFINITY, baked_ms = INFINITY;

    for (int round = 0; round < ROUNDS; round++) {
        double start = start_load(is_fresh);
        g_autoptr(DjLevel) level = dj_level_parse(registry, xml, "truss", NULL);
        xml_ms = fmin(xml_ms, bench_cpu_ms() - start);

        start = start_load(is_fresh);
        g_autoptr(DjPack) pack = dj_pack_read_baked(registry, g_bytes_get_data(baked, NULL),
                                                    g_bytes_get_size(baked), NULL);
        baked_ms = fmin(baked_ms, bench_cpu_ms() - start);
        g_assert_cmpint(dj_level_n_parts(dj_pack_level(pack, 0)), ==, dj_level_n_parts(level));
    }
    g_print(" %8s %8.1f %9.1f %7.1f\n", is_fresh ? "fresh" : "reused", xml_ms, baked_ms,
            xml_ms / baked_ms);
}

static void compare(const DjRegistry *registry, int n_parts)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *level_path = g_build_filename(folder, "truss.djlevel", NULL);
    g_autofree char *game_path = g_build_filename(folder, "truss.djgame", NULL);

    write_truss(registry, level_path, n_parts);
    g_autoptr(GBytes) xml = dj_read_file(level_path, NULL);
    g_autoptr(GBytes) baked = bake(registry, level_path, game_path);

    for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
        g_print("%8d", n_parts);
        time_loads(registry, xml, baked, is_fresh);
    }
    g_assert_true(g_remove(level_path) == 0 && g_remove(game_path) == 0 && g_remove(folder) == 0);
}

int main(void)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();

    /* Left to itself, malloc keeps one reader's pages and gives back the other's, by chance. */
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_MMAP_MAX, 0);
    g_print("%8s %8s %8s %9s %7s\n", "parts", "memory", "XML ms", "baked ms", "ratio");
    compare(registry, 50000);
    compare(registry, 500000);
    return 0;
}
