#include "proof/check.h"
#include "support.h"

#define CORNERS "<particle id='a' at='0 0'/><particle id='b' at='1 0'/><particle id='c' at='0 1'/>"
#define POSTS "<particle id='l' at='-5 -2' fixed='true'/><particle id='r' at='5 -2' fixed='true'/>"

static char *problems_of(const char *parts)
{
    g_autoptr(DjLevel) level = test_level(CORNERS POSTS "%s", parts);
    g_autoptr(GPtrArray) problems = dj_level_check(level);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < problems->len; i++) {
        const DjProblem *problem = problems->pdata[i];
        g_string_append_printf(text, "%s %s\n", problem->is_error ? "E" : "W", problem->message);
    }
    return g_string_free(text, FALSE);
}

static void test_problems_are_found(void)
{
    static const char *const cases[][2] = {
        {"<acme.winch id='w' on='a'/>", "W w: no plugin provides the type “acme.winch”"},
        {"<rod id='x' on='a b' stifness='3'/>", "W x: <rod> has no attribute “stifness”"},
        {"<physics gravty='0 0'/>", "W physics: <physics> has no attribute “gravty”"},
        {"<acme.sky id='s' art-file='absent.png'/>", "absent.png"},
        {"<property name='n' type='integer' value='x'/>", "W level: n=\"x\""},
        {"<view follow-ref='gone'/>", "W view: it refers to “gone”"},
        {"<view bounds-from='0.5 2' bounds-to='-1 -1'/>", "W b: it starts outside"},
        {"<rules><allow name='wand'/></rules>", "no such tool"},
        {"<rules><range name='rod.size'/></rules>", "no such property"},
        {"<particle id='d' at='0 0'/><rod id='x' on='a d'/>",
         "W x: “a” and “d” are on the same spot"},
        {"<rod id='x' on='a b'/><rod id='y' on='b a'/>", "W y: it duplicates “x”"},
        {"<door id='x' on='a b c' min='45' max='-200'/>", "E x: the limits are swapped"},
        {"<particle id='d' at='0.06 0'/>", "W d: it starts overlapping “a”"},
        {"<wall id='w' on='r l' endless='true'/>", "W w: it starts overlapping “c”"},
        {"<particle id='d' at='1 1'/><rod id='x' on='a d' solid='true'/><rod id='y' on='b c' "
         "solid='true'/>",
         "W y: it starts overlapping “x”"},
        {"<rod id='x' on='l r' length='9.9'/>", "W x: its length contradicts"},
        {"<rod id='x' on='a b'/><rod id='y' on='a b' length='1.01'/>",
         "W y: its length contradicts"},
        {"<rod id='x' on='a b'/><rod id='y' on='a c'/><rod id='z' on='b c' length='2.1'/>",
         "W z: its length contradicts"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *problems = problems_of(cases[i][0]);
        assert_contains(problems, cases[i][1]);
    }
}

static void test_sound_designs_pass(void)
{
    static const char *const cases[] = {
        "",
        "<view bounds-from='-2 -1' bounds-to='2 2'/>",
        ("<cue-track id='s'/><cue-track id='t'/><cue id='x' track-ref='s'/>"
         "<cue id='y' track-ref='t'/>"),
        "<wall id='w' on='l r' endless='true'/><particle id='d' at='0 -1.95'/>",
        "<particle id='d' at='0.06 0'/><rod id='x' on='a d'/>",
        "<particle id='d' at='3 3' family='f'/><particle id='e' at='3 3' family='f'/>",
        "<rod id='x' on='a b'/><rod id='y' on='a b' stiffness='9' length='3'/>",
        "<rod id='x' on='a b'/><rod id='y' on='a c'/><rod id='z' on='b c' length='1.45'/>",
        "<particle id='d' at='0 -2'/><rod id='x' on='l d' length='5.1'/><rod id='y' on='d r'/>",
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *problems = problems_of(cases[i]);
        g_assert_cmpstr(problems, ==, "");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/check/problems", test_problems_are_found);
    g_test_add_func("/check/sound-designs", test_sound_designs_pass);
    return g_test_run();
}
