/* Checking and verifying in the background, and the verdict in words. */
#include "catch.h"
#include "editor/panels/checker.h"
#include "editor/panels/verdict-lines.h"
#include "support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjChecker, dj_checker_free)

static void count_results(const DjFindings *findings, bool fresh, void *count)
{
    *(int *)count += fresh;
}

static void start(DjChecker *checker, const char *children)
{
    g_autoptr(DjLevel) level = test_level("%s", children);

    dj_checker_start(checker, level);
}

static const DjFindings *await_stage(DjChecker *checker, DjCheckerStage stage)
{
    while (dj_checker_findings(checker)->stage < stage)
        g_main_context_iteration(NULL, TRUE);
    return dj_checker_findings(checker);
}

static GArray *lines_for(DjChecker *checker, const char *children)
{
    start(checker, children);
    return dj_verdict_lines(await_stage(checker, DJ_CHECKER_DONE)->verdicts->pdata[0]);
}

static void assert_line(const GArray *lines, guint index, DjStatus status, int trial,
                        const char *text)
{
    g_assert_cmpuint(index, <, lines->len);
    const DjVerdictLine *line = &g_array_index(lines, DjVerdictLine, index);
    assert_contains(line->text, text);
    g_assert_cmpint(line->status, ==, status);
    g_assert_cmpint(line->trial.kind, ==, trial);
}

static void test_verdicts(void)
{
    int results = 0;
    g_autoptr(DjChecker) checker = dj_checker_new(count_results, &results);
    g_autoptr(GArray) caught = lines_for(checker, CAUGHT_WITH_SPARE);

    assert_line(caught, 0, DJ_STATUS_GOOD, DJ_TRIAL_SOLUTION, "Solution wins at 1.4 s");
    assert_line(caught, 1, DJ_STATUS_GOOD, DJ_TRIAL_ALONE, "Not won when left alone");
    assert_line(caught, 2, DJ_STATUS_GOOD, DJ_TRIAL_NUDGED, "Wins 100 of 100 nudged runs");
    assert_line(caught, caught->len - 1, DJ_STATUS_WARNING, DJ_TRIAL_WITHOUT, "without “spare");

    g_autoptr(GArray) dropped = lines_for(checker, DROPPED);
    assert_line(dropped, 0, DJ_STATUS_ERROR, DJ_TRIAL_SOLUTION, "olution");
    g_autoptr(GArray) given = lines_for(checker, DROPPED SHELF("given", "1"));
    assert_line(given, given->len - 1, DJ_STATUS_ERROR, DJ_TRIAL_ALONE, "wins by itself");
}

static void test_stale_work_is_dropped(void)
{
    int results = 0;
    g_autoptr(DjChecker) checker = dj_checker_new(count_results, &results);

    for (int i = 0; i < 20; i++)
        start(checker, CAUGHT);
    start(checker, "<winch id='w'/>");
    const DjFindings *findings = await_stage(checker, DJ_CHECKER_DONE);
    g_assert_cmpint(results, ==, 1);
    g_assert_null(findings->verdicts);
    assert_contains(((const DjProblem *)findings->problems->pdata[0])->message, "winch");
}

static void test_stopping_keeps_the_proof(void)
{
    int results = 0;
    g_autoptr(DjChecker) checker = dj_checker_new(count_results, &results);

    start(checker, CAUGHT);
    const DjFindings *findings = await_stage(checker, DJ_CHECKER_ADVISING);
    dj_checker_stop(checker);
    g_assert_cmpint(findings->stage, ==, DJ_CHECKER_STOPPED);
    const DjVerdict *verdict = findings->verdicts->pdata[0];
    g_assert_true(verdict->win_frame > 0 && !verdict->has_advice);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checker/verdicts", test_verdicts);
    g_test_add_func("/checker/stale-work-is-dropped", test_stale_work_is_dropped);
    g_test_add_func("/checker/stopping-keeps-the-proof", test_stopping_keeps_the_proof);
    return g_test_run();
}
