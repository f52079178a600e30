/* Writing loses nothing: no input, no property and no permission. */
#include <unistd.h>

#include "convert/convert.h"
#include "shell.h"

#define BALL "\"<particle id='a' at='0 0' radius='1'/>\""

static void assert_spared(const char *arguments, const char *output)
{
    shell("cp %s before", output);
    assert_contains(refused("cli convert %s -o %s", arguments, output), "one of its own inputs");
    shell("cmp %s before", output);
}

static void test_inputs_are_spared(void)
{
    shell("cp '%s'/{shapes.tmx,ramp.tx} .; ln -s shapes.tmx soft.tmx; ln shapes.tmx hard.tmx;"
          "ln -s shapes.tmx map.djlevel; ln -s . here; level a.djlevel " BALL
          "; level b.djlevel " BALL ";"
          "project g.djproject a.djlevel b.djlevel; cli convert g.djproject -o g.djpack;"
          "cp \"$PHOTO\" art.png; level j.djlevel \"<jigsaw id='j' picture-file='art.png'/>\"",
          test_source_path("tests/plugins/formats/fixtures"));
    for (const char *const *name =
             DJ_ON("shapes.tmx", "soft.tmx", "hard.tmx", "here/shapes.tmx", "map.djlevel");
         *name; name++)
        assert_spared("shapes.tmx", *name);
    assert_spared("shapes.tmx --format json", "ramp.tx");
    assert_spared("a.djlevel shapes.tmx", "shapes.tmx");
    assert_spared("a.djlevel b.djlevel", "b.djlevel");
    assert_spared("j.djlevel", "art.png");
    assert_spared("g.djpack", "g.djpack");
    assert_spared("g.djproject --format pack", "g.djproject");
    assert_spared("g.djproject --level 1", "b.djlevel");
    shell("ln -s b.djlevel b.djpack");
    assert_spared("g.djproject", "b.djpack");
}

static void test_a_level_may_replace_its_first_input(void)
{
    shell("level a.djlevel " BALL "; level b.djlevel " BALL "; cli convert a.djlevel -o a.djlevel;"
          "cli convert a.djlevel b.djlevel a.djlevel -o a.djlevel");
    g_assert_cmpstr(shell("grep -c '<particle' a.djlevel"), ==, "3\n");
}

static void test_a_merge_keeps_what_a_level_owns(void)
{
    shell("level a.djlevel \"<property name='by' value='Ann'/><property name='same' value='1'/>"
          "<particle id='a' at='0 0'/><solution><particle id='s' at='1 1'/></solution>\";"
          "level in/b.djlevel \"<property name='by' value='Bo'/><property name='same' value='1'/>"
          "<property name='par' type='integer' value='3' of-ref='a' x-file='x.txt'/>"
          "<layer name='empty' locked='true'/><particle id='a' at='2 0'/>"
          "<particle id='s' at='3 0'/><!--remark-->\"");
    const char *notes = shell("cli convert a.djlevel in/b.djlevel -o c.djlevel 2>&1");
    const char *merged = shell("cat c.djlevel");

    assert_contains(notes, "b.djlevel: its <property> “by” was left out");
    g_assert_null(strstr(notes, "same"));
    assert_contains(merged, "name=\"by\" value=\"Ann\"");
    assert_contains(merged,
                    "name=\"par\" type=\"integer\" value=\"3\" of-ref=\"a1\" x-file=\"in/x.txt\"");
    assert_contains(merged, "<layer name=\"empty\" locked=\"true\"/>");
    assert_contains(merged, "<!--remark-->");
    g_assert_cmpstr(shell("grep -c 'id=\"s\"' c.djlevel"), ==, "1\n");
}

static void test_an_import_keeps_what_a_level_owns(void)
{
    shell("level a.djlevel \"<property name='by' value='Ann'/>\";"
          "level b.djlevel \"<property name='par' value='3'/><particle id='a' at='0 0'/>\";"
          "cli convert b.djlevel -o b.tmx; cli convert a.djlevel b.tmx -o c.djlevel");
    g_assert_cmpstr(shell("grep -c '<property' c.djlevel"), ==, "2\n");

    shell("level a.djlevel \"<property name='by' value='Ann'/><particle id='a' at='1 1'/>\";"
          "echo \"<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
          "<properties><property name='mood' value='calm'/></properties></map>\" >plain.tmx;"
          "cli convert a.djlevel b.tmx plain.tmx -o c.djlevel");
    g_assert_cmpstr(shell("grep -c '<property' c.djlevel"), ==, "3\n");
}

static void test_permissions_are_kept(void)
{
    gid_t groups[64];
    int count = getgroups(DJ_COUNT(groups), groups);
    /* Root may give a file to any group. */
    gid_t group = geteuid() == 0 ? 12345 : count > 0 ? groups[count - 1] : getegid();
    g_autofree char *expected = g_strdup_printf("664 %u\n", group);

    shell("level in.djlevel " BALL);
    for (const char *const *kind = DJ_ON("djlevel", "djpack", "tmx"); *kind; kind++)
        g_assert_cmpstr(shell("umask 077; k=%s; touch a.$k; chmod 664 a.$k; chgrp %u a.$k;"
                              "ln -s a.$k link.$k; cli convert in.djlevel -o link.$k;"
                              "test -L link.$k -a -s a.$k; stat -c '%%a %%g' a.$k",
                              *kind, group),
                        ==, expected);
    g_assert_cmpstr(
        shell("umask 027; ln -s new.json link.json; cli convert in.djlevel -o link.json;"
              "test -L link.json; stat -c %%a new.json"),
        ==, "640\n");
}

static void test_a_merge_past_a_limit_is_refused(void)
{
    shell(
        "for name in a b; do"
        "  echo \"<level version='1' $(printf \"$name%%d='' \" {1..200})/>\" >$name.djlevel; done;"
        "cp a.djlevel before");
    assert_contains(refused("cli convert a.djlevel b.djlevel -o a.djlevel"),
                    "could not be read back");
    shell("cmp a.djlevel before");
}

static void test_a_project_past_a_limit_is_refused(void)
{
    g_autoptr(DjPart) project = dj_project_new();
    g_autoptr(GError) error = NULL;

    for (int i = 0; i <= DJ_MAX_PACK_ENTRIES; i++) {
        g_autofree char *file = g_strdup_printf("%d.djlevel", i);
        DjPart *entry = dj_part_new(test_registry(), "entry");

        dj_part_set_text(entry, "file", file);
        dj_part_put_child(project, -1, entry);
    }
    g_assert_false(dj_project_save(project, test_path("a.djproject"), &error));
    assert_contains(error->message, "more than 10000 levels");
    g_assert_cmpstr(shell("ls -A"), ==, "");
}

static GBytes *write_junk(DjJob *job, const DjPack *pack, GError **error)
{
    return g_bytes_new_static("junk", 4);
}

static bool read_nothing(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    return dj_fail_at(error, path, 1, "too much junk");
}

static void test_a_format_reads_back_what_it_writes(void)
{
    static const DjFormat formats[] = {
        {"junk", "Junk", "junk", .read = read_nothing, .write = write_junk},
        {"bad-pack", "Bad pack", "djpack", .write = write_junk},
    };
    static const char *const causes[] = {"read back: old:1: too much junk",
                                         "read back: old: this is not a whole zip"};
    g_autoptr(DjLevel) level = dj_level_new(test_registry());
    g_autoptr(DjPart) options = dj_part_new_options(NULL, 0);
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    for (int i = 0; i < DJ_COUNT(formats); i++) {
        g_auto(DjJob) job = {&formats[i], options};
        g_autoptr(GError) error = NULL;

        g_assert_false(dj_export(&job, pack, test_file("old", "kept"), &error));
        assert_contains(error->message, causes[i]);
        g_assert_cmpstr(shell("ls -A; cat old"), ==, "old\nkept");
    }
}

static void test_a_level_out_of_a_pack_brings_its_assets(void)
{
    shell("echo blue >sky.txt; level p.djlevel \"<particle id='a' at='0 0' x-file='sky.txt'/>\";"
          "cli convert p.djlevel -o p.djpack --include sky.txt; rm sky.txt; echo own >own.txt;"
          "level own.djlevel \"<particle id='b' at='1 0' x-file='own.txt'/>\";"
          "mkdir -p out/c-assets; echo other >out/c-assets/sky.txt");
    for (const char *const *inputs = DJ_ON("p.djpack own.djlevel", "own.djlevel p.djpack"); *inputs;
         inputs++) {
        g_assert_cmpstr(shell("cli convert %s -o out/c.djlevel; cd out;"
                              "cat $(grep -o 'x-file=.[^\"]*' c.djlevel | cut -c9-) | sort;"
                              "ls c-assets; cat c-assets/sky.txt",
                              *inputs),
                        ==, "blue\nown\nsky-2.txt\nsky.txt\nother\n");
        assert_contains(refused("cli convert %s -o c.png", *inputs), "its assets lie in the pack");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keeping/inputs", test_inputs_are_spared);
    g_test_add_func("/keeping/first-input", test_a_level_may_replace_its_first_input);
    g_test_add_func("/keeping/merge", test_a_merge_keeps_what_a_level_owns);
    g_test_add_func("/keeping/import", test_an_import_keeps_what_a_level_owns);
    g_test_add_func("/keeping/permissions", test_permissions_are_kept);
    g_test_add_func("/keeping/merge-past-a-limit", test_a_merge_past_a_limit_is_refused);
    g_test_add_func("/keeping/project-past-a-limit", test_a_project_past_a_limit_is_refused);
    g_test_add_func("/keeping/read-back", test_a_format_reads_back_what_it_writes);
    g_test_add_func("/keeping/assets-of-a-packed-level",
                    test_a_level_out_of_a_pack_brings_its_assets);
    return g_test_run();
}
