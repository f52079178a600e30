/* The catalogues: that they cover every source, are sound, and reach the user. */
#include "locales.h"
#include "support.h"

static void test_potfiles_is_complete(void)
{
    g_auto(TestResult) sources = test_spawn(test_source_path("po/list-sources.sh"), NULL);
    g_autofree char *listed = test_read(test_source_path("po/POTFILES"));

    g_assert_cmpint(sources.status, ==, 0);
    assert_contains(sources.out, "plugins/constraints/rod.c\n");
    if (!g_str_equal(listed, sources.out))
        g_test_fail_printf("POTFILES is out of date; run po/list-sources.sh >po/POTFILES");
}

static void test_german_keeps_format_specifiers(void)
{
    g_auto(TestResult) result = test_spawn("msgfmt", "--check", "-o", test_path("de.mo"),
                                           test_source_path("po/de.po"), NULL);

    g_assert_cmpstr(result.err, ==, "");
    g_assert_cmpint(result.status, ==, 0);
}

/* For the programs that the test starts. */
static bool use_german(void)
{
    const char *folder = test_german_locale("UTF-8");

    if (!folder)
        return false;
    g_setenv("LOCPATH", folder, TRUE);
    g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
    g_unsetenv("LANGUAGE");
    return true;
}

static void test_command_line_speaks_german(void)
{
    if (!use_german())
        return;
    g_auto(TestResult) help = test_cli("--help", NULL);
    assert_contains(help.out, "Aufruf: dejeweled-cli BEFEHL");
    assert_contains(help.out, "Prüft Level und listet ihre Probleme auf");

    /* This message is the library's, and has a plural. */
    const char *path =
        test_file("short.djlevel",
                  "<level version='1'><particle id='a' at='0 0'/><rod id='r' on='a'/></level>");
    g_auto(TestResult) run = test_cli("simulate", path, "--seconds", "1", NULL);
    assert_contains(run.err, "ein <rod> sitzt auf 2 Partikeln, aber »on« nennt 1");
}

static void test_plugin_labels_are_german(void)
{
    if (!use_german())
        return;
    g_auto(TestResult) result = test_cli("plugins", NULL);
    assert_contains(result.out, "Teil door: Tür\n");
    assert_contains(result.out, "Stempel wheel: Stabrad");
}

static void test_data_is_not_translated(void)
{
    if (!use_german())
        return;
    const char *path = test_file(
        "still.djlevel", "<level version='1'><particle id='a' at='0.5 1.5' fixed='true'/></level>");
    g_auto(TestResult) result = test_cli("simulate", path, "--seconds", "0.5", NULL);
    assert_contains(result.out, "time,id,x,y,vx,vy");
    assert_contains(result.out, "0.5,a,0.5,1.5,0,0");
}

static char *export_pack(const char *level)
{
    const char *pack = test_path("goal.djpack");
    g_auto(TestResult) result = test_cli("convert", level, "--unverified", "-o", pack, NULL);
    g_autofree char *bytes = NULL;
    gsize length = 0;

    g_assert_cmpint(result.status, ==, 0);
    g_assert_true(g_file_get_contents(pack, &bytes, &length, NULL));
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes, length);
}

/* The goal paints its label into the thumbnail. */
static void test_pack_has_the_same_bytes(void)
{
    const char *level =
        test_file("goal.djlevel", "<level version='1'><particle id='a' at='0 2'/>"
                                  "<goal id='g' from='-1 0' to='1 1' parts-ref='a'/></level>");

    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_autofree char *plain = export_pack(level);
    if (!use_german())
        return;
    g_autofree char *german = export_pack(level);
    g_assert_cmpstr(german, ==, plain);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/po/potfiles-is-complete", test_potfiles_is_complete);
    g_test_add_func("/po/german/format-specifiers", test_german_keeps_format_specifiers);
    g_test_add_func("/po/german/command-line", test_command_line_speaks_german);
    g_test_add_func("/po/german/plugin-labels", test_plugin_labels_are_german);
    g_test_add_func("/po/german/data-is-not-translated", test_data_is_not_translated);
    g_test_add_func("/po/german/pack-has-the-same-bytes", test_pack_has_the_same_bytes);
    return g_test_run();
}
