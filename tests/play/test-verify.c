#include "proof/verify.h"
#include "race.h"

#define RULES "<rules time-limit='3'><allow name='particle'/></rules>"
#define GOAL "<race.finish id='goal' on='runner'/>"
#define STILL "<physics gravity='0 0'/>" RULES GOAL "<particle id='runner' at='0 0'/>"
#define KICK(frame, speed) \
    "<race.boot id='b' on='runner' speed='" speed "'/>" \
    "<solution><input frame='" frame "' action='kick' value='1'/></solution>"
/* The runner loses at x = -1 unless it bounces back, off something that the player puts there. */
#define ASTRAY \
    "<physics gravity='0 0'/>" GOAL "<rules time-limit='3'><allow name='particle'/>" \
    "<range name='particle.fixed'/></rules><particle id='runner' at='0 0' velocity='-2 0' " \
    "bounce='1'/>"

static GPtrArray *verify(const char *parts)
{
    g_autoptr(DjLevel) level = test_level("%s", parts);
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    return dj_verify(pack, true, NULL, NULL, NULL, NULL);
}

static void test_faults_name_the_file(void)
{
    static const char *const cases[][2] = {
        {STILL, "no solution is stored"},
        {STILL KICK("0", "0.1"), "within 3.0 s"},
        {STILL KICK("0", "-2"), "loses at 0.5 s"},
        {STILL "<solution><input frame='0' action='grab' value='1'/></solution>", "by hand"},
        {STILL "<solution><particle id='a' at='-0.5 0' velocity='9 0'/></solution>",
         "breaks the rules"},
        {STILL "<solution><rod id='r' on='runner gone'/></solution>", "no particle “gone”"},
        {STILL "<solution><input frame='0' action='kick' value='9'/></solution>", "not 0 or 1"},
        {STILL "<acme.winch id='w'/>", "“acme.winch”"},
        {RULES GOAL "<particle id='runner' at='0 0' velocity='2.1 0'/>", "wins by itself at 0.5 s"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(GPtrArray) verdicts = verify(cases[i][0]);
        const DjVerdict *verdict = verdicts->pdata[0];
        g_assert_cmpuint(verdict->errors->len, >, 0);
        assert_contains((char *)verdict->errors->pdata[0], "test.djlevel");
        assert_contains((char *)verdict->errors->pdata[0], cases[i][1]);
        g_assert_false(verdict->has_advice);
    }
}

static void test_a_sandbox_passes(void)
{
    g_autoptr(GPtrArray) verdicts = verify("<particle id='a' at='0 0'/><acme.winch id='w'/>");
    const DjVerdict *verdict = verdicts->pdata[0];

    g_assert_false(verdict->has_goal);
    g_assert_cmpuint(verdict->errors->len, ==, 0);
}

static void test_recorded_input_wins(void)
{
    g_autoptr(GPtrArray) verdicts = verify(STILL KICK("30", "2.1"));
    const DjVerdict *verdict = verdicts->pdata[0];

    g_assert_cmpuint(verdict->errors->len, ==, 0);
    g_assert_cmpint(verdict->win_frame, ==, 30 + (int)ceil(DJ_FRAME_RATE / 2.1) + 1);
}

static void test_spare_parts_are_named(void)
{
    g_autoptr(GPtrArray) verdicts =
        verify(ASTRAY "<solution><particle id='post' at='-0.5 0' fixed='true'/>"
                      "<particle id='idle' at='0 5'/></solution>");
    const DjVerdict *verdict = verdicts->pdata[0];

    g_assert_cmpint(verdict->n_nudged_wins, ==, DJ_NUDGED_RUNS);
    g_assert_cmpuint(verdict->spare_parts->len, ==, 1);
    g_assert_cmpstr(verdict->spare_parts->pdata[0], ==, "idle");
}

/* Two discs of radius r that meet off centre by d send the runner back at an angle of
 * 2 asin(d / 2r). It then has 1.25 s for 1.5 m at 2 m/s, so the angle may be acos(0.6) and d up
 * to 4.5 mm. A band that wide covers 55% of the disc of nudges. */
static void test_a_narrow_win_is_not_robust(void)
{
    g_autoptr(GPtrArray) verdicts = verify(
        "<physics gravity='0 0'/>" GOAL "<rules time-limit='1.5'><allow name='particle'/>"
        "<range name='particle.fixed'/><range name='particle.radius'/></rules>"
        "<particle id='runner' at='0 0' velocity='-2 0' bounce='1' friction='0' radius='0.005'/>"
        "<solution><particle id='post' at='-0.51 0' radius='0.005' fixed='true'/></solution>");
    const DjVerdict *verdict = verdicts->pdata[0];

    assert_near(verdict->n_nudged_wins, 55, 15);
}

/* The runner comes back off the wall's middle, or off its end. That end is no part of its own. */
static void test_a_spare_part_takes_its_ends_with_it(void)
{
    g_autoptr(GPtrArray) verdicts = verify(
        "<physics gravity='0 0'/>" GOAL "<rules time-limit='3'><allow name='wall'/></rules>"
        "<particle id='runner' at='0 0' velocity='-2 0' bounce='1'/><solution>"
        "<particle id='a' at='-0.5 -0.01' fixed='true'/><particle id='b' at='-0.5 1' fixed='true'/>"
        "<particle id='c' at='-0.5 2' fixed='true'/>"
        "<wall id='needed' on='a b'/><wall id='spare' on='b c'/></solution>");
    const DjVerdict *verdict = verdicts->pdata[0];

    g_assert_cmpuint(verdict->spare_parts->len, ==, 1);
    g_assert_cmpstr(verdict->spare_parts->pdata[0], ==, "spare");
}

static void test_locked_tools_prove_nothing(void)
{
    test_file("a.djlevel",
              "<level version='1'>" ASTRAY
              "<solution><particle id='post' at='-0.5 0' fixed='true'/></solution></level>");
    const char *project =
        test_file("p.djproject", "<project version='1'><level file='a.djlevel' "
                                 "unlocks='particle'/><level file='a.djlevel'/></project>");
    g_autoptr(DjPack) pack = dj_pack_load(test_registry(), project, NULL);
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, false, NULL, NULL, NULL, NULL);

    assert_contains((char *)((DjVerdict *)verdicts->pdata[0])->errors->pdata[0], "unlocks");
    g_assert_cmpuint(((DjVerdict *)verdicts->pdata[1])->errors->len, ==, 0);
}

static void cancel_at_once(double fraction, void *cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_cancelling(void)
{
    g_autoptr(DjLevel) level = test_level(STILL);
    g_autoptr(DjPack) pack = dj_pack_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    dj_pack_add(pack, level);
    g_assert_null(dj_verify(pack, true, cancellable, cancel_at_once, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    use_race_parts();
    g_test_add_func("/verify/faults", test_faults_name_the_file);
    g_test_add_func("/verify/sandbox", test_a_sandbox_passes);
    g_test_add_func("/verify/recorded-input", test_recorded_input_wins);
    g_test_add_func("/verify/spare-parts", test_spare_parts_are_named);
    g_test_add_func("/verify/robustness", test_a_narrow_win_is_not_robust);
    g_test_add_func("/verify/locked-tools", test_locked_tools_prove_nothing);
    g_test_add_func("/verify/cancelling", test_cancelling);
    g_test_add_func("/verify/spare-ends", test_a_spare_part_takes_its_ends_with_it);
    return g_test_run();
}
