/* Freehand lines, in pixels, as a shaking hand and a pointer with whole coordinates give them. */
#include "edit/smooth.h"
#include "support.h"

static DjPoints smooth_shaken(DjVec (*shape)(double along))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    DjVec path[201];

    for (int i = 0; i < DJ_COUNT(path); i++) {
        DjVec at = shape(i / (DJ_COUNT(path) - 1.0));
        at.y += g_rand_double_range(random, -0.7, 0.7);
        at.x += g_rand_double_range(random, -0.7, 0.7);
        path[i] = dj_vec(round(at.x), round(at.y));
    }
    return dj_smooth_path(path, DJ_COUNT(path), 1);
}

static DjVec hill(double along)
{
    return dj_vec(600 * along, 60 * sin(DJ_PI * along));
}

static DjVec circle(double along)
{
    return dj_vec(80 * cos(2 * DJ_PI * along), 80 * sin(2 * DJ_PI * along));
}

static DjVec step(double along)
{
    return dj_vec(600 * fmin(along, 0.5), 600 * fmax(along - 0.5, 0));
}

static void test_hill(void)
{
    DJ_AUTOFREE DjPoints line = smooth_shaken(hill);

    for (int i = 1; i + 1 < line.count; i++) {
        DjVec at = line.items[i];
        DjVec slope = dj_vec_sub(line.items[i + 1], at);

        assert_near(at.y, hill(at.x / 600).y, 1);
        assert_near(atan2(slope.y, slope.x), atan(0.1 * DJ_PI * cos(DJ_PI * at.x / 600)),
                    5 * DJ_DEGREE);
    }
    g_assert_cmpint(line.count, >, 100);
}

static void test_circle_keeps_its_size(void)
{
    DJ_AUTOFREE DjPoints line = smooth_shaken(circle);
    double sum = 0;

    DJ_ARRAY_EACH(point, line)
        sum += dj_vec_length(*point);
    assert_near(sum / line.count, 80, 0.2);
}

static void test_corner_and_straight_sides(void)
{
    DJ_AUTOFREE DjPoints line = smooth_shaken(step);

    g_assert_cmpint(line.count, ==, 3);
    assert_near(dj_vec_distance(line.items[1], dj_vec(300, 0)), 0, 2.5);
}

static void test_single_point(void)
{
    DJ_AUTOFREE DjPoints line = dj_smooth_path(&(DjVec){3, 4}, 1, 1);

    DJ_ARRAY_EACH(point, line)
        g_assert_true(point->x == 3 && point->y == 4);
    g_assert_cmpint(line.count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/smooth/hill", test_hill);
    g_test_add_func("/smooth/circle", test_circle_keeps_its_size);
    g_test_add_func("/smooth/corner", test_corner_and_straight_sides);
    g_test_add_func("/smooth/single-point", test_single_point);
    return g_test_run();
}
