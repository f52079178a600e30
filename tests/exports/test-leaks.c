/* Which files an export may carry. */
#include "shell.h"

#define OUTSIDE ": it is outside the folder"
#define UNDECLARED ": no property declares"
#define JIGSAW(file) "\"<jigsaw id='j' pieces='12' picture-file='" file "'/>\""
#define TABLE(file) "\"<test.table id='t' rows-file='" file "'/>\""

static void test_every_file_is_listed(void)
{
    shell("mkdir game game-private; echo 1 | tee a.csv game-private/b.csv game/{c.txt,d.key,e.txt};"
          "ln -s ../game-private game/link; ln -s d.key game/d.csv;"
          "level game/a.djlevel \"<test.table id='a' rows-file='../a.csv'/>"
          "<test.table id='b' rows-file='link/b.csv'/><test.table id='d' rows-file='d.csv'/>"
          "<particle id='c' at='0 0'><x note-file='c.txt'/></particle>"
          "<solution><test.table id='e' rows-file='e.txt'/></solution>\"");
    const char *list = refused("cli convert game/a.djlevel -o a.djpack --unverified");

    assert_contains(list, "/a.csv" OUTSIDE);
    assert_contains(list, "/game-private/b.csv" OUTSIDE);
    assert_contains(list, "/game/c.txt" UNDECLARED);
    assert_contains(list, "/game/d.key" UNDECLARED);
    assert_contains(list, "/game/e.txt" UNDECLARED);
    assert_contains(list, "--include");

    list = refused("cli convert game/a.djlevel -o a.djpack --include a.csv --include game");
    g_assert_null(strstr(list, "a.csv"));
    g_assert_null(strstr(list, UNDECLARED));
    assert_contains(list, "b.csv" OUTSIDE);
    shell("test ! -e a.djpack;"
          "cli convert game/a.djlevel -o a.djpack --include a.csv --include game --include "
          "game/link/b.csv;"
          "cli convert a.djpack -o again.djpack; cmp a.djpack again.djpack");
}

static void test_the_project_sets_the_folder(void)
{
    shell("mkdir -p game/art; echo 1 >game/art/a.csv; level game/levels/a.djlevel " TABLE(
        "../art/a.csv") ";"
                        "project game/g.djproject levels/a.djlevel; ln -s game link;"
                        "cli convert game/g.djproject -o a.djpack; cli convert link/g.djproject -o "
                        "b.djpack;"
                        "cmp a.djpack b.djpack");
    assert_contains(refused("cli convert game/levels/a.djlevel -o c.djpack"), "a.csv" OUTSIDE);

    shell("level mine.djlevel ''; project game/g.djproject ../mine.djlevel");
    assert_contains(refused("cli convert game/g.djproject -o c.djpack"), "mine.djlevel" OUTSIDE);
    assert_contains(refused("cli convert game/g.djproject -o c.json"), "mine.djlevel" OUTSIDE);
    shell("cli convert game/g.djproject -o c.djpack --include mine.djlevel");
}

static void test_one_input_does_not_admit_anothers_files(void)
{
    shell("level mine/a.djlevel ''; echo 1 >mine/a.csv; level theirs/b.djlevel " TABLE(
        "../mine/a.csv"));
    assert_contains(refused("cli convert mine/a.djlevel theirs/b.djlevel -o a.djpack"),
                    "a.csv" OUTSIDE);
}

static void test_pictures_and_sounds_must_decode(void)
{
    shell("echo private | tee a.png a.txt a.ogg; level a.djlevel " JIGSAW(
        "a.png") "; level b.djlevel " JIGSAW("a.txt") ";"
                                                      "level c.djlevel \"<music id='m' "
                                                      "sound-file='a.ogg'/>\"");
    assert_contains(refused("cli convert a.djlevel -o a.djpack --unverified"), "not a picture");
    assert_contains(refused("cli convert b.djlevel -o a.djpack --unverified --include a.txt"),
                    "not a picture");
    assert_contains(refused("cli convert c.djlevel -o a.djpack --unverified"), "not a sound");
}

static void test_shown_pictures_are_vetted(void)
{
    shell("cp \"$PHOTO\" mine.jpg; level game/a.djlevel " JIGSAW("../mine.jpg"));
    for (const char *const *kind = DJ_ON("png", "svg", "pdf", "gif"); *kind; kind++) {
        assert_contains(refused("cli convert game/a.djlevel -o a.%s --set width=32", *kind),
                        "mine.jpg" OUTSIDE);
        shell(
            "test ! -e a.%s; cli convert game/a.djlevel -o a.%s --set width=32 --include mine.jpg",
            *kind, *kind);
    }
}

static void test_files_that_are_only_named_stop_nothing(void)
{
    shell("echo 1 >a.ogg; level game/a.djlevel \"<music id='m' sound-file='../a.ogg'/>\";"
          "for kind in png json tmx; do cli convert game/a.djlevel -o a.$kind; done");
}

static void test_any_format_is_held_to_it(void)
{
    shell("echo 1 >a.csv; level a.djlevel " TABLE("a.csv") "; level game/b.djlevel " TABLE(
        "../a.csv") ";"
                    "cli convert a.djlevel -o a.rows; cmp a.csv a.rows");
    assert_contains(refused("cli convert game/b.djlevel -o b.rows"), "a.csv" OUTSIDE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/leaks/list", test_every_file_is_listed);
    g_test_add_func("/leaks/project", test_the_project_sets_the_folder);
    g_test_add_func("/leaks/several-inputs", test_one_input_does_not_admit_anothers_files);
    g_test_add_func("/leaks/must-decode", test_pictures_and_sounds_must_decode);
    g_test_add_func("/leaks/shown-pictures", test_shown_pictures_are_vetted);
    g_test_add_func("/leaks/only-named", test_files_that_are_only_named_stop_nothing);
    g_test_add_func("/leaks/any-format", test_any_format_is_held_to_it);
    return g_test_run();
}
