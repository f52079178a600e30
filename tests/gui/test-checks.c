/* The checks list: problems, the verdict, and watching the verifier's runs. */
#include "../editor/catch.h"
#include "steps.h"

#define CHECKS "DjChecksList"

static void test_a_problem_selects_its_culprit(void)
{
    gui_start_level("<particle id='a' at='0 1'/><particle id='b' at='2 1'/>"
                    "<rod id='short' on='a b' length='1'/>");
    gui_click(CHECKS " > ~short");
    g_assert_cmpstr(gui_selection(), ==, "short");
    gui_click("DjInspector > #length > GtkButton");
    gui_box(CHECKS " > No problems found");
}

static void test_verdict(void)
{
    gui_start_level(CAUGHT_WITH_SPARE);
    gui_box(CHECKS " > Solution wins at 1.4 s");
    gui_click(CHECKS " > Not won when left alone");
    gui_wait(gui_exists("DjLivePane > ~alone") || gui_exists("DjTransport > ~alone"));
    gui_click(CHECKS " > Wins 100 of 100 nudged runs");
    gui_click(CHECKS " > Watch run 12, which wins");
    gui_box("DjTab > ~12");
    gui_screenshot("checks", NULL);
    gui_click(CHECKS " > Still wins without “spare”");
    gui_box("DjTab > ~spare");
    g_assert_cmpstr(gui_unnamed_controls(), ==, "");
}

static void test_an_edit_breaks_the_proof(void)
{
    gui_start_level(CAUGHT);
    gui_box(CHECKS " > Solution wins at 1.4 s");
    gui_click("DjSidePanel > Rules");
    gui_enter("DjRulesPage > #time-limit > GtkEntry", "1");
    gui_click("DjSidePanel > Inspect");
    gui_box(CHECKS " > .error");
    g_assert_false(gui_says(CHECKS, "Solution wins at"));
    gui_key("ctrl+z");
    gui_box(CHECKS " > Solution wins at 1.4 s");
}

/* An hour of a swinging chain, left alone, takes far longer than the test does. */
static void test_stopping(void)
{
    g_autoptr(GString) chain = g_string_new("<particle id='p0' at='0 0' fixed='true'/>");

    for (int i = 1; i < 200; i++)
        g_string_append_printf(chain, "<particle id='p%d' at='%d 0'/><rod id='r%d' on='p%d p%d'/>",
                               i, i, i, i - 1, i);
    gui_start_level("<physics sleep='false'/><rules time-limit='3600'/>%s"
                    "<goal id='goal' from='0 8' to='1 9' parts-ref='p1'/>"
                    "<solution/>",
                    chain->str);
    gui_click(CHECKS " > Stop verifying");
    gui_click(CHECKS " > Verify again");
    gui_box(CHECKS " > GtkProgressBar");
    quit();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/checks/a-problem-selects-its-culprit", test_a_problem_selects_its_culprit);
    gui_add("/checks/verdict", test_verdict);
    gui_add("/checks/an-edit-breaks-the-proof", test_an_edit_breaks_the_proof);
    gui_add("/checks/stopping", test_stopping);
    return gui_run();
}
