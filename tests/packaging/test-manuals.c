/* The man pages and the Bash completion, against what the program says of itself. */
#include "support.h"

/* What Tab offers at the end of `line`, which follows "dejeweled-cli ". */
static char **complete(const char *line)
{
    static const char script[] = "source \"$1\"; read -ra COMP_WORDS <<<\"cli $3\"; [[ $3 != *' ' "
                                 "&& $3 ]] || COMP_WORDS+=('');"
                                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
                                 "_dejeweled_cli \"$2\" \"${COMP_WORDS[-1]}\" "
                                 "\"${COMP_WORDS[-2]}\"; echo -n \"${COMPREPLY[*]}\"";
    g_auto(TestResult) result =
        test_spawn("bash", "-c", script, "bash", test_source_path("packaging/completion.bash"),
                   test_cli_path(), line, NULL);

    g_assert_cmpstr(result.err, ==, "");
    return g_strsplit(result.out, " ", -1);
}

static void assert_offers(const char *line, const char *expected)
{
    g_auto(GStrv) words = complete(line);
    g_autofree char *offered = g_strjoinv(" ", words);

    g_assert_cmpstr(offered, ==, expected);
}

static void test_completion(void)
{
    assert_offers("sim", "simulate");
    assert_offers("--v", "--version");
    assert_offers("simulate a.djlevel --s", "--seconds --solution");
    assert_offers("convert a.djlevel --format sv", "svg svgz");
    assert_offers("convert a.djlevel --format = tm", "tmx tmj");
    assert_offers("check ", "");
}

static void test_pages_are_well_formed(void)
{
    static const char *const pages[] = {"packaging/dejeweled.1", "packaging/dejeweled-cli.1"};

    for (int i = 0; i < DJ_COUNT(pages); i++) {
        g_auto(TestResult) result =
            test_spawn("groff", "-man", "-Tutf8", "-ww", "-z", test_source_path(pages[i]), NULL);
        g_assert_cmpstr(result.err, ==, "");
        g_assert_cmpint(result.status, ==, 0);
    }
}

static void assert_describes(const char *page, const char *command)
{
    g_autofree char *pattern = g_strdup_printf("(?ms)^\\.SS (%s\\s.*?)^\\.S[SH] ", command);
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, page, 0, 0);
    g_autofree char *line = g_strconcat(command, " --", NULL);
    g_auto(GStrv) options = complete(line);

    g_test_message("%s", command);
    g_assert_cmpint(g_strv_length(pieces), ==, 3);
    g_assert_cmpstr(options[0], ==, "--help");
    for (char **option = options + 1; *option; option++)
        assert_contains(pieces[1], *option);
}

static void test_page_has_every_command_and_option(void)
{
    g_autofree char *source = test_read(test_source_path("packaging/dejeweled-cli.1"));
    g_autoptr(GString) page = g_string_new(source);
    g_auto(GStrv) commands = complete("");

    g_string_replace(page, "\\-", "-", 0);
    g_assert_cmpstr(commands[0], ==, "simulate");
    for (char **command = commands; *command; command++)
        if (**command != '-')
            assert_describes(page->str, *command);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manuals/completion", test_completion);
    g_test_add_func("/manuals/well-formed", test_pages_are_well_formed);
    g_test_add_func("/manuals/complete", test_page_has_every_command_and_option);
    return g_test_run();
}
