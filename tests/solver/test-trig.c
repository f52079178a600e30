/* Our own trigonometry, against libm's. */
#include <dejeweled/kernel-math.h>
#include <dejeweled/trig.h>
#include <glib.h>

static void test_doubles(void)
{
    for (int i = -20000; i <= 20000; i++) {
        double angle = i * 0.00731;

        g_assert_cmpfloat_with_epsilon(dj_sin(angle), sin(angle), 1e-15);
        g_assert_cmpfloat_with_epsilon(dj_cos(angle), cos(angle), 1e-15);
        g_assert_cmpfloat_with_epsilon(dj_atan2(3 * sin(angle), 3 * cos(angle)),
                                       atan2(sin(angle), cos(angle)), 2e-15);
        g_assert_cmpfloat_with_epsilon(dj_wrap_angle(angle), atan2(sin(angle), cos(angle)), 2e-15);
    }
    g_assert_cmpfloat(dj_atan2(0, 0), ==, 0);
    g_assert_true(isnan(dj_sin(INFINITY)));
}

static void test_floats(void)
{
    for (int i = -20000; i <= 20000; i++) {
        double angle = (float)(i * 0.00731);
        float x = (float)cos(angle);
        float y = (float)sin(angle);

        g_assert_cmpfloat_with_epsilon(dj_sinf((float)angle), y, 1e-6);
        g_assert_cmpfloat_with_epsilon(dj_cosf((float)angle), x, 1e-6);
        g_assert_cmpfloat_with_epsilon(dj_atan2f(y, x), atan2f(y, x), 1e-6);
    }
    g_assert_cmpfloat(dj_atan2f(0, 0), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trig/doubles", test_doubles);
    g_test_add_func("/trig/floats", test_floats);
    return g_test_run();
}
