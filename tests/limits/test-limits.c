/* Files that ask for too much are refused with the reason, and awkward ones within the limits are
 * coped with. Either way the command line runs under a cap on memory and on CPU time. */
#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include "base/private.h"
#include "support.h"

#define LEVEL "<level version='1'>"
#define SMALL_MIB 200
/* Far more than linear work needs on a slow machine, and far less than quadratic work on a fast. */
#define CPU_SECONDS "20"

#define run_capped(mebibytes, ...) \
    test_spawn("prlimit", "--core=0", "--cpu=" CPU_SECONDS, data_cap(mebibytes), test_cli_path(), \
               __VA_ARGS__, NULL)

static const char *data_cap(size_t mebibytes)
{
    char *option = g_strdup_printf("--data=%zu", mebibytes << 20);

    g_test_queue_free(option);
    return option;
}

/* The test owns it. Each "#" in `each` becomes the number of the repeat. */
static const char *repeat(const char *before, const char *each, int count, const char *after)
{
    GString *text = g_string_new(before);

    for (int i = 0; i < count; i++)
        for (const char *c = each; *c; c++)
            if (*c == '#')
                g_string_append_printf(text, "%d", i);
            else
                g_string_append_c(text, *c);
    g_test_queue_free(g_string_append(text, after)->str);
    return g_string_free(text, FALSE);
}

static void assert_refusal(TestResult result, const char *reason)
{
    g_autofree char *said = g_strconcat(result.out, result.err, NULL);

    assert_contains(said, reason);
    g_assert_cmpint(result.status, ==, 1);
    test_result_clear(&result);
}

static void assert_refused(const char *name, const char *contents, const char *reason)
{
    assert_refusal(run_capped(SMALL_MIB, "check", test_file(name, contents)), reason);
}

static void assert_done(TestResult result)
{
    g_assert_cmpint(result.status, ==, 0);
    test_result_clear(&result);
}

static void test_file_size(void)
{
    static const char *const names[] = {"a.djlevel", "a.djproject", "a.djpack", "a.svg",
                                        "a.tmx",     "a.xsp",       "a.csv"};

    for (int i = 0; i < DJ_COUNT(names); i++) {
        const char *path = test_file(names[i], "");
        g_assert_no_errno(truncate(path, DJ_MAX_FILE_SIZE + 1));
        assert_refusal(run_capped(SMALL_MIB, "check", path), "larger than 256 MiB");
    }
}

static void test_nesting(void)
{
    assert_refused("a.djlevel", repeat(LEVEL, "<a>", 1000000, ""), "nested more than 32 deep");
    assert_refused("a.svg", repeat("<svg>", "<g>", 1000000, ""), "nested more than 200 deep");
    assert_refused("a.tmx", repeat("<map>", "<group>", 1000000, ""), "nested more than 200 deep");
}

static void test_attributes_and_names(void)
{
    static const char *const crowds[] = {" a#=''", " xmlns:a#='b'"};

    for (int i = 0; i < DJ_COUNT(crowds); i++) {
        assert_refused("a.djlevel", repeat(LEVEL "<a", crowds[i], 400000, "/></level>"),
                       "more than 256 attributes");
        assert_refused("a.svg", repeat("<svg", crowds[i], 400000, "/>"),
                       "more than 500 attributes");
    }
    assert_refused("a.djlevel", repeat(LEVEL "<a", crowds[0], 257, "/></level>"),
                   "more than 256 attributes");
    assert_refused("a.djlevel", repeat(LEVEL, "<a#/>", 900000, "</level>"), "different names");
    assert_refused("a.svg", repeat("<svg>", "<a#/>", 900000, "</svg>"), "different names");
}

static void test_entities(void)
{
    assert_refused("a.djlevel", "<!DOCTYPE level [<!ENTITY a 'b'>]>" LEVEL "&a;</level>",
                   "DOCTYPE");
}

static void test_part_count(void)
{
    const char *text = repeat(LEVEL, "<a id='p#'/>", DJ_MAX_PARTS + 1, "</level>");

    assert_refusal(run_capped(500, "check", test_file("a.djlevel", text)),
                   "more than 1000000 parts");
}

/* Each would take gigabytes if all of it were made into parts before they were counted. */
static void test_size_of_imports(void)
{
    assert_refused("a.csv", repeat("", "1\n", 20000000, ""), "more than 1000000 rows");
    assert_refusal(run_capped(500, "check", test_file("a.csv", repeat("", "1;", 40000000, ""))),
                   "8000000 cells");
    assert_refused("a.xsp", repeat("#1.0\n", "mass 1 0 0 0 0 1 1\n", 2000000, ""),
                   "more than 1000000 parts");
    assert_refused("a.svg", repeat("<svg><path d='M0 0", "h9v9", 5000000, "'/></svg>"),
                   "more than 1000000 parts");
    assert_refused("a.tmx",
                   repeat("<map><objectgroup><object><polyline points='", "0,0 9,9 ", 1000000,
                          "'/></object></objectgroup></map>"),
                   "more than 1000000 parts");
    assert_refusal(
        run_capped(1000, "check", test_file("a.svg", repeat("<svg>", "<g/>", 30000000, "</svg>"))),
        "more than 8000000 elements");
}

/* Each generation of groups holds the one before ten times. */
static void test_references(void)
{
    g_autoptr(GString) drawing = g_string_new("<svg><defs><g id='g0'/>");

    for (int i = 1; i <= 12; i++) {
        g_string_append_printf(drawing, "<g id='g%d'>", i);
        for (int k = 0; k < 10; k++)
            g_string_append_printf(drawing, "<use href='#g%d'/>", i - 1);
        g_string_append(drawing, "</g>");
    }
    g_string_append(drawing, "</defs><use href='#g12'/></svg>");
    assert_refused("a.svg", drawing->str, "repeats its contents");
}

static void test_files_of_a_map(void)
{
    const char *map =
        repeat("<map>", "<tileset firstgid='1#' source='#.tsx'/>", 4097, "<objectgroup>");

    assert_refused("a.tmx", repeat(map, "<object gid='1#'/>", 4097, "</objectgroup></map>"),
                   "more than 4096 other files");
}

static void test_gzip(void)
{
    const char *path = test_path("a.xsp");

    assert_done(test_spawn("sh", "-c", "head -c 300M /dev/zero | gzip -1 >\"$0\"", path, NULL));
    assert_refusal(run_capped(SMALL_MIB, "check", path), "unpacks to more than 64 MiB");
}

static void test_settings(void)
{
    assert_refused("a.djlevel", LEVEL "<physics substeps='1025'/></level>", "at most 1024");
    assert_refused("a.djlevel", LEVEL "<rules time-limit='3601'/></level>", "at most 3600");
}

static void test_picture_size(void)
{
    const char *level = test_file("a.djlevel", LEVEL "<particle id='a' at='0 0'/></level>");

    for (const char *const *name = DJ_ON("a.png", "a.gif"); *name; name++) {
        g_auto(TestResult) result = run_capped(SMALL_MIB, "convert", level, "-o", test_path(*name),
                                               "--set", "width=100000", "--set", "height=100000");
        assert_contains(result.err, "must be at most");
        g_assert_cmpint(result.status, ==, 2);
    }
}

/* The start of a PNG of 20,000 pixels square, with its header's true checksum. */
static void test_size_of_an_asset(void)
{
    static const char png[] =
        "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x02\0\0\0"
        "\x6c\x12\xd1\x6e\0\0\x10\0IDAT";
    g_assert_true(g_file_set_contents(test_path("a.png"), png, sizeof png - 1, NULL));
    g_auto(TestResult) result =
        run_capped(SMALL_MIB, "check",
                   test_file("a.djlevel", LEVEL "<jigsaw id='a' picture-file='a.png'/></level>"));

    assert_contains(result.out, "scale it down to 64 megapixels");
}

/* A pack of `count` levels, each of which is `level`. */
static const char *make_pack(const char *level, int count)
{
    const char *manifest = repeat("<pack version='1'>", "<level file='#'/>", count, "</pack>");
    const char *path = test_path("a.djpack");
    struct archive *zip = archive_write_new();

    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "compression-level=1");
    g_assert_cmpint(archive_write_open_filename(zip, path), ==, ARCHIVE_OK);
    for (int i = -1; i < count; i++) {
        g_autofree char *name = i < 0 ? g_strdup("pack.xml") : g_strdup_printf("%d", i);
        const char *contents = i < 0 ? manifest : level;
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        g_assert_cmpint(archive_write_header(zip, entry), ==, ARCHIVE_OK);
        archive_write_data(zip, contents, strlen(contents));
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return path;
}

static void test_pack_entries(void)
{
    assert_refusal(run_capped(SMALL_MIB, "check", make_pack(LEVEL "</level>", DJ_MAX_PACK_ENTRIES)),
                   "more than 10000 files");
    assert_refused(
        "a.djproject",
        repeat("<project version='1'>", "<level file='a'/>", DJ_MAX_PACK_ENTRIES + 1, "</project>"),
        "more than 10000 levels");
}

static void test_unpacked_size(void)
{
    const char *pack = make_pack(repeat(LEVEL, " ", 1000000, "</level>"), 600);

    assert_refusal(run_capped(800, "check", pack), "unpacks to more than 512 MiB");
}

/* Each level is within every limit, and the zip is under a megabyte. */
static void test_memory_of_a_pack(void)
{
    const char *level = repeat(LEVEL "<a id='a' to-ref='", "a ", 1000000, "'/></level>");

    assert_refusal(run_capped(1400, "check", make_pack(level, 60)), "more than 1024 MiB of memory");
}

static void test_many_groups_are_merged(void)
{
    const char *path = test_file(
        "a.djlevel", repeat(LEVEL, "<group name='g #'/><particle id='p#' at='# 0' group='g #'/>",
                            40000, "</level>"));

    assert_done(run_capped(SMALL_MIB, "convert", path, path, "-o", test_path("b.djlevel")));
}

static const char *level_of(const char *each, int count)
{
    return test_file("a.djlevel", repeat(LEVEL, each, count, "</level>"));
}

static void test_crowds_are_checked(void)
{
    g_auto(TestResult) column =
        run_capped(SMALL_MIB, "check", level_of("<particle id='p#' at='0 #'/>", 200000));
    g_auto(TestResult) heap = run_capped(
        SMALL_MIB, "check", level_of("<particle id='p#' at='0 0' fixed='true'/>", 100000));

    g_assert_cmpint(column.status, ==, 0);
    g_assert_null(strstr(column.out, "overlap"));
    g_assert_cmpint(heap.status, ==, 0);
    assert_contains(heap.out, "not all were checked for overlaps");
}

static TestResult simulate(const char *level)
{
    return run_capped(SMALL_MIB, "simulate", level, "--seconds", "0.05", "--hash");
}

/* In each, every particle could touch every other. */
static void test_crowds_stop_a_run(void)
{
    static const char *const crowds[] = {"<particle id='p#' at='0 0'/>",
                                         "<particle id='p#' at='# 0' radius='1e9'/>"};

    for (int i = 0; i < DJ_COUNT(crowds); i++)
        assert_refusal(simulate(level_of(crowds[i], 20000)), "at frame 1");
}

static void test_many_rods_on_one_pair(void)
{
    const char *level = repeat(LEVEL "<particle id='a' at='0 0'/><particle id='b' at='1 0'/>",
                               "<rod id='r#' on='a b'/>", 30000, "</level>");

    assert_done(simulate(test_file("a.djlevel", level)));
}

/* "Ab" and "BA" have the same g_str_hash(), and so have all chains of them of one length. */
static void test_names_that_collide(void)
{
    enum { LINKS = 17 };
    g_autoptr(GString) level = g_string_new(LEVEL);

    for (int i = 0; i < 1 << LINKS; i++) {
        g_string_append_printf(level, "<particle id='p%d' at='%d 0' family='", i, i);
        for (int link = 0; link < LINKS; link++)
            g_string_append(level, i >> link & 1 ? "Ab" : "BA");
        g_string_append(level, "'/>");
    }
    g_string_append(level, "</level>");
    assert_done(run_capped(SMALL_MIB, "check", test_file("a.djlevel", level->str)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/file-size", test_file_size);
    g_test_add_func("/limits/nesting", test_nesting);
    g_test_add_func("/limits/attributes-and-names", test_attributes_and_names);
    g_test_add_func("/limits/entities", test_entities);
    g_test_add_func("/limits/part-count", test_part_count);
    g_test_add_func("/limits/size-of-imports", test_size_of_imports);
    g_test_add_func("/limits/references", test_references);
    g_test_add_func("/limits/files-of-a-map", test_files_of_a_map);
    g_test_add_func("/limits/gzip", test_gzip);
    g_test_add_func("/limits/settings", test_settings);
    g_test_add_func("/limits/picture-size", test_picture_size);
    g_test_add_func("/limits/size-of-an-asset", test_size_of_an_asset);
    g_test_add_func("/limits/pack-entries", test_pack_entries);
    g_test_add_func("/limits/unpacked-size", test_unpacked_size);
    g_test_add_func("/limits/memory-of-a-pack", test_memory_of_a_pack);
    g_test_add_func("/limits/many-groups", test_many_groups_are_merged);
    g_test_add_func("/limits/crowds-are-checked", test_crowds_are_checked);
    g_test_add_func("/limits/names-that-collide", test_names_that_collide);
    g_test_add_func("/limits/crowds-stop-a-run", test_crowds_stop_a_run);
    g_test_add_func("/limits/many-rods-on-one-pair", test_many_rods_on_one_pair);
    return g_test_run();
}
