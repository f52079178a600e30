/* Files as people pass them around: zipped again, linked, or of another program. */
#include "shell.h"

static void test_pack_zipped_again(void)
{
    if (!test_have_programs("zip unzip"))
        return;
    shell("echo 1 >a.csv; level a.djlevel \"<test.table id='t' rows-file='a.csv'/>\";"
          "cli convert a.djlevel -o a.djpack; unzip -q a.djpack -d 'Mein Spaß';"
          "mkdir -p '__MACOSX/Mein Spaß' whole; cp a.djpack whole;"
          "touch '__MACOSX/Mein Spaß/._pack.xml' 'Mein Spaß/.DS_Store' whole/._a.djpack;"
          "zip -qr mac.djpack 'Mein Spaß' __MACOSX; cp mac.djpack mac.zip; zip -qr whole.zip whole;"
          "mkdir flat; (cd 'Mein Spaß'; for file in pack.xml */*; do"
          "  cp $file \"../flat/game\\\\${file//\\//\\\\}\"; done); zip -qj windows.djpack flat/*");
    for (const char *const *name = DJ_ON("mac.djpack", "mac.zip", "whole.zip", "windows.djpack");
         *name; name++)
        shell("cli convert %s -o b.djpack; cmp a.djpack b.djpack", *name);
    assert_contains(refused("cp -r 'Mein Spaß' other; zip -qr mac.zip other; cli check mac.zip"),
                    "it holds 2 packs");
}

static void test_linked_level(void)
{
    shell("mkdir -p game/art desk; echo 1 >game/art/a.csv; ln -s ../game/levels desk/link;"
          "level game/levels/a.djlevel \"<test.table id='t' rows-file='../art/a.csv'/>\";"
          "ln -s link/a.djlevel desk/b.djlevel");
    for (const char *const *name = DJ_ON("desk/link/a.djlevel", "desk/b.djlevel"); *name; name++) {
        g_assert_null(strstr(shell("cli check %s 2>&1", *name), "a.csv"));
        assert_contains(shell("cli convert %s -o %s; cat game/levels/a.djlevel", *name, *name),
                        "\"../art/a.csv\"");
    }
    assert_contains(shell("cli convert desk/link/a.djlevel -o desk/c.djlevel; cat desk/c.djlevel"),
                    "\"../game/art/a.csv\"");
}

static void test_asset_beside_the_link(void)
{
    shell("mkdir -p game/art; echo 1 >game/art/a.csv; ln -s ../store game/levels;"
          "level store/a.djlevel \"<test.table id='t' rows-file='../art/a.csv'/>\"");
    g_assert_null(strstr(shell("cli check game/levels/a.djlevel 2>&1"), "a.csv"));
}

static void test_foreign_file(void)
{
    shell("echo '<?xml version=\"1.0\"?><!DOCTYPE model><model/>' >a.xml; cp \"$PHOTO\" a.jpg;"
          "echo '<level name=\"other\"/>' >b.xml; echo '{}' >a.json");
    for (const char *const *command =
             DJ_ON("check", "verify", "simulate --seconds 0", "convert -o a.djlevel");
         *command; command++)
        for (const char *const *name = DJ_ON("a.xml", "b.xml", "a.jpg", "a.json"); *name; name++) {
            const char *message = refused("cli %s %s >&2", *command, *name);

            assert_contains(message, "this is not a format that I read");
            assert_contains(message, ".tmx");
        }
}

static void test_level_by_another_name(void)
{
    shell("level a.bak \"<particle id='a' at='0 0'/>\"; cli check a.bak;"
          "echo \"<?xml version='1.0'?><!-- a > b --><level version='1'><particle id='a' "
          "at='x'/></level>\" >b.bak");
    assert_contains(refused("cli simulate b.bak --seconds 0"), "b.bak:1: a: ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/opening/zipped-again", test_pack_zipped_again);
    g_test_add_func("/opening/linked-level", test_linked_level);
    g_test_add_func("/opening/asset-beside-the-link", test_asset_beside_the_link);
    g_test_add_func("/opening/foreign-file", test_foreign_file);
    g_test_add_func("/opening/level-by-another-name", test_level_by_another_name);
    return g_test_run();
}
