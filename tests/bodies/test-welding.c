/* Which plates are one body, and how many bodies one particle may have. */
#include "bodies.h"

#define TOO_MANY "error: hub: more than 256 bodies are hinged on it\n"

static GString *start_rim(int count)
{
    GString *parts = g_string_new(AT("hub", "0 0"));

    for (int i = 0; i <= count; i++)
        g_string_append_printf(parts, "<particle id='p%d' at='%d 1'/>", i, i);
    return parts;
}

static void add_discs(GString *parts, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(parts, "<disc id='d%d' on='hub p%d'/>", i, i);
}

static int count_bodies(const DjLevel *level)
{
    int count = 0;

    dj_level_foreach(level, slot)
        count += slot > 0 && dj_level_body_member(level, slot).body == slot;
    return count;
}

static void assert_runs(const GString *parts, int n_bodies)
{
    g_autoptr(DjLevel) level = test_level("%s", parts->str);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    g_assert_nonnull(world);
    g_assert_cmpint(count_bodies(level), ==, n_bodies);
}

static void test_a_hub_takes_256_bodies(void)
{
    static const int counts[] = {256, 257, 5000};

    for (int i = 0; i < DJ_COUNT(counts); i++) {
        g_autoptr(GString) parts = start_rim(counts[i]);

        add_discs(parts, counts[i]);
        if (counts[i] <= 256) {
            assert_runs(parts, counts[i]);
            continue;
        }
        DjLevel *level = test_level("%s", parts->str);
        g_assert_null(dj_world_new(level, NULL));
        g_autofree char *problems = test_problems(level);
        g_assert_cmpstr(problems, ==, TOO_MANY);
    }
}

/* A fan of triangles, with one left out after every `run` of them. */
static GString *fan(int n_runs, int run)
{
    GString *parts = start_rim(n_runs * (run + 1));

    for (int i = 0; i < n_runs * (run + 1); i++)
        if (i % (run + 1) < run)
            g_string_append_printf(parts, "<polygon id='t%d' on='hub p%d p%d'/>", i, i, i + 1);
    return parts;
}

static void test_welded_plates_count_once(void)
{
    g_autoptr(GString) whole = fan(1, 3000);
    g_autoptr(GString) at_limit = fan(256, 5);
    g_autoptr(GString) past_limit = fan(257, 5);
    g_autofree char *problems = test_problems(test_level("%s", past_limit->str));

    assert_runs(whole, 1);
    assert_runs(at_limit, 256);
    g_assert_cmpstr(problems, ==, TOO_MANY);
}

/* No disc shares two points with any one plate, only with the pair that comes last. */
static void test_a_late_weld_counts(void)
{
    g_autoptr(GString) parts = start_rim(1000);

    add_discs(parts, 1000);
    g_string_append(parts, AT("a", "0 5") AT("b", "1 5") "<disc id='x' on='a b' carries-ref='hub'/>"
                                                         "<disc id='y' on='a b' carries-ref='p0");
    for (int i = 1; i < 1000; i++)
        g_string_append_printf(parts, " p%d", i);
    g_string_append(parts, "'/>");
    assert_runs(parts, 1);
}

enum { N_PLATES = 12, N_POINTS = 24 };

/* The definition, applied until nothing changes. Sets of particles are masks. */
static void weld_by_definition(guint32 points[N_PLATES], guint32 *fixed)
{
    for (int pass = 0; pass < 2 * N_PLATES; pass++)
        for (int a = 0; a < N_PLATES; a++) {
            for (int b = 0; b < a; b++)
                if (__builtin_popcount(points[a] & points[b]) >= 2)
                    points[a] = points[b] = points[a] | points[b];
            if (__builtin_popcount(points[a] & *fixed) >= 2)
                *fixed |= points[a];
        }
}

static void test_random_plates_weld_by_the_definition(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(GString) parts = g_string_new(NULL);
        guint32 points[N_PLATES], fixed = 0;

        for (int i = 0; i < N_POINTS; i++) {
            bool is_fixed = g_rand_int_range(random, 0, 8) == 0;

            fixed |= (guint32)is_fixed << i;
            g_string_append_printf(parts, "<particle id='p%d' at='%d 0' fixed='%s'/>", i, i,
                                   is_fixed ? "true" : "false");
        }
        for (int i = 0; i < N_PLATES; i++) {
            int a = g_rand_int_range(random, 0, N_POINTS);
            int b = (a + g_rand_int_range(random, 1, N_POINTS)) % N_POINTS;
            int c = g_rand_int_range(random, 0, N_POINTS);

            points[i] = 1U << a | 1U << b | 1U << c;
            g_string_append_printf(parts, "<disc id='d%d' on='p%d p%d' carries-ref='p%d'/>", i, a,
                                   b, c);
        }
        weld_by_definition(points, &fixed);

        g_autoptr(DjLevel) level = test_level("%s", parts->str);
        int first_point = dj_level_find(level, "p0"), first_plate = dj_level_find(level, "d0");
        for (int i = 0; i < N_PLATES; i++) {
            int first = 0;

            while (points[first] != points[i])
                first++;
            g_assert_cmpint(dj_level_body_member(level, first_plate + i).body, ==,
                            first_plate + first);
            for (int k = 0; k < N_POINTS; k++)
                if (points[i] >> k & 1)
                    g_assert_cmpint(dj_level_body_member(level, first_point + k).is_fixed, ==,
                                    fixed >> k & 1);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bodies/a-hub-takes-256-bodies", test_a_hub_takes_256_bodies);
    g_test_add_func("/bodies/welded-plates-count-once", test_welded_plates_count_once);
    g_test_add_func("/bodies/a-late-weld-counts", test_a_late_weld_counts);
    g_test_add_func("/bodies/random-plates-weld-by-the-definition",
                    test_random_plates_weld_by_the_definition);
    return g_test_run();
}
