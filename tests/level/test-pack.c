#include <archive.h>
#include <archive_entry.h>

#include "level/pack-private.h"
#include "support.h"

#define MANIFEST "<pack version='1' title='T'><level file='levels/a.djlevel' unlocks='rod'/></pack>"
#define LEVEL(asset) "<level version='1' title='A'><acme.sky id='s' art-file='" asset "'/></level>"

typedef struct {
    const char *name, *contents;
    size_t repeats;
    bool is_link;
} Member;

static void add_member(struct archive *zip, const Member *member)
{
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_filetype(entry, member->is_link ? AE_IFLNK : AE_IFREG);
    if (member->is_link)
        archive_entry_set_symlink(entry, member->contents);
    g_assert_cmpint(archive_write_header(zip, entry), ==, ARCHIVE_OK);
    for (size_t i = 0; !member->is_link && i <= member->repeats; i++)
        archive_write_data(zip, member->contents, strlen(member->contents));
    archive_entry_free(entry);
}

static DjPack *load_zip(const Member *members, GError **error)
{
    const char *path = test_path("in.DJPACK");
    struct archive *zip = archive_write_new();

    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "compression-level=1");
    g_assert_cmpint(archive_write_open_filename(zip, path), ==, ARCHIVE_OK);
    for (; members->name; members++)
        add_member(zip, members);
    archive_write_free(zip);
    return dj_pack_load(test_registry(), path, error);
}

static void assert_zip_refused(const Member *members, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(load_zip(members, &error));
    assert_contains(error->message, "in.DJPACK");
    assert_contains(error->message, cause);
}

static void test_a_project_lists_levels_in_order(void)
{
    test_file("p/one.djlevel", "<level version='1' title='One'/>");
    test_file("p/more/two.djlevel", "<level version='1' title='Two'/>");
    const char *path = test_file("p/p.djproject", "<project version='1' author='Us'>"
                                                  "<level file='more/two.djlevel' unlocks='rod'/>"
                                                  "<level file='one.djlevel'/></project>");
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), path, NULL);

    g_assert_cmpstr(dj_part_text(dj_pack_settings(pack), "author"), ==, "Us");
    g_assert_cmpstr(dj_level_title(dj_pack_level(pack, 0)), ==, "Two");
    g_assert_cmpstr(dj_level_title(dj_pack_level(pack, 1)), ==, "One");
    g_assert_cmpstr(dj_part_text(dj_pack_entry(pack, 0), "unlocks"), ==, "rod");
}

static void test_a_pack_unpacks_into_a_project(void)
{
    g_autoptr(DjPack) pack = load_zip((Member[]){{"pack.xml", MANIFEST},
                                                 {"levels/a.djlevel", LEVEL("../assets/sky.txt")},
                                                 {"assets/sky.txt", "blue"},
                                                 {"plugins/code.so", "code"},
                                                 {NULL}},
                                      NULL);
    g_autofree char *project = dj_pack_unpack(pack, test_path("out"), NULL);
    g_autoptr(DjPack) again = dj_pack_load(test_registry(), project, NULL);
    g_autoptr(GBytes) sky = dj_level_read_asset(dj_pack_level(again, 0), "../assets/sky.txt", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(dj_part_text(dj_pack_entry(again, 0), "unlocks"), ==, "rod");
    g_assert_cmpmem(g_bytes_get_data(sky, NULL), g_bytes_get_size(sky), "blue", 4);
    g_assert_false(g_file_test(test_path("out/plugins/code.so"), G_FILE_TEST_EXISTS));
    g_assert_null(dj_pack_unpack(pack, test_path("out"), &error));
    assert_contains(error->message, "not empty");
}

static void test_a_pack_reads_nothing_outside_itself(void)
{
    const char *secret = test_file("secret.txt", "secret");
    g_autoptr(DjPack) pack = load_zip(
        (Member[]){{"pack.xml", MANIFEST}, {"levels/a.djlevel", LEVEL("../../secret.txt")}, {NULL}},
        NULL);

    g_assert_null(dj_level_read_asset(dj_pack_level(pack, 0), secret, NULL));
    g_assert_null(dj_level_read_asset(dj_pack_level(pack, 0), "../../secret.txt", NULL));

    g_autofree char *project = dj_pack_unpack(pack, test_path("out"), NULL);
    g_autoptr(DjPack) again = dj_pack_load(test_registry(), project, NULL);
    g_assert_cmpstr(dj_part_text(test_part(dj_pack_level(again, 0), "s"), "art-file"), ==,
                    "../secret.txt");
}

static void test_bad_packs_are_refused(void)
{
    g_autofree char *mebibyte = g_strnfill(1 << 20, ' ');
    g_autoptr(GError) error = NULL;

    assert_zip_refused((Member[]){{"other.txt", "x"}, {NULL}}, "no “pack.xml”");
    assert_zip_refused((Member[]){{"pack.xml", MANIFEST}, {NULL}}, "no “levels/a.djlevel”");
    assert_zip_refused((Member[]){{"pack.xml", "<pack version='2'/>"}, {NULL}}, "newer");
    assert_zip_refused((Member[]){{"a/../../b", "x"}, {NULL}}, "leads out");
    assert_zip_refused((Member[]){{"/b", "x"}, {NULL}}, "leads out");
    assert_zip_refused((Member[]){{"b", "elsewhere", .is_link = true}, {NULL}}, "is a link");
    assert_zip_refused((Member[]){{"big", mebibyte, 520}, {NULL}}, "more than 512 MiB");
    g_assert_null(dj_pack_load(test_registry(), test_file("junk.djpack", "PK junk"), &error));
    assert_contains(error->message, "not a whole zip");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/project", test_a_project_lists_levels_in_order);
    g_test_add_func("/pack/unpack", test_a_pack_unpacks_into_a_project);
    g_test_add_func("/pack/stays-inside", test_a_pack_reads_nothing_outside_itself);
    g_test_add_func("/pack/bad", test_bad_packs_are_refused);
    return g_test_run();
}
