/* Bodies that are traced from pictures. A pixel is a centimetre, unless that would be over 4 m. */
#include <cairo.h>

#include "edit/bodies.h"
#include "edit/pictured-body.h"
#include "helpers.h"
#include "world/stage.h"

static cairo_t *begin_picture(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);

    cairo_surface_destroy(surface);
    return cr;
}

/* Fills the path, and takes `cr`. NULL if the picture is refused. */
static DjLevel *trace(cairo_t *cr)
{
    g_autoptr(DjLevel) level = test_level("%s", "");

    cairo_fill(cr);
    cairo_surface_write_to_png(cairo_get_target(cr), test_path("thing.png"));
    cairo_destroy(cr);
    if (!dj_edit_trace_body(level, test_path("thing.png"), dj_vec(0, 0), NULL)) {
        g_assert_cmpint(dj_level_n_parts(level), ==, 0);
        return NULL;
    }
    g_assert_true(dj_check_outline(level, dj_level_n_slots(level) - 2, NULL));
    return g_steal_pointer(&level);
}

static int count_corners(const DjLevel *level)
{
    return dj_level_n_parts(level) - 2;
}

static double area_of(const DjLevel *level)
{
    DjStage stage = dj_stage_for_level(level);

    return dj_actor_area((DjActor){&stage, dj_level_n_slots(level) - 2});
}

static void test_ring_with_a_speck(void)
{
    cairo_t *cr = begin_picture(300, 200);

    cairo_arc(cr, 100, 100, 90, 0, 2 * DJ_PI);
    cairo_new_sub_path(cr);
    cairo_arc_negative(cr, 100, 100, 50, 2 * DJ_PI, 0);
    cairo_rectangle(cr, 290, 5, 4, 4);

    g_autoptr(DjLevel) level = trace(cr);
    const DjPart *picture = dj_level_get(level, dj_level_n_slots(level) - 1);
    g_assert_cmpint(count_corners(level), <=, 36);
    assert_near(area_of(level), DJ_PI * 0.81, 0.06);
    for (int i = 0; i < count_corners(level); i++)
        assert_near(dj_vec_distance(dj_particle_at(level, DJ_FIRST_SLOT + i), dj_vec(-0.5, 0)), 0.9,
                    0.025);
    g_assert_cmpint(dj_ridden_slot(level, picture), ==, dj_level_n_slots(level) - 2);
    g_assert_cmpfloat(dj_part_vector(picture, "to").x, ==, 1.5);
    dj_level_foreach(level, slot)
        g_assert_cmpstr(dj_part_text(dj_level_get(level, slot), "group"), ==, "thing");
}

static void test_concave(void)
{
    cairo_t *cr = begin_picture(128, 128);

    cairo_rectangle(cr, 0, 0, 32, 128);
    cairo_rectangle(cr, 0, 96, 128, 32);

    g_autoptr(DjLevel) level = trace(cr);
    g_assert_cmpint(count_corners(level), ==, 6);
    assert_near(area_of(level), 1.28 * 1.28 - 0.96 * 0.96, 1e-9);
    g_assert_nonnull(particle_in(level, -0.32, -0.32));
}

static void test_opaque(void)
{
    static const struct {
        int width, height;
        double area;
    } cases[] = {{1, 1, 0.25}, {200, 100, 2}, {400, 1, 0.04}, {6000, 600, 1.6}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        cairo_t *cr = begin_picture(cases[i].width, cases[i].height);

        cairo_paint_with_alpha(cr, i == 1 ? 0.3 : 1);
        g_autoptr(DjLevel) level = trace(cr);
        g_assert_cmpint(count_corners(level), ==, 4);
        assert_near(area_of(level), cases[i].area, 1e-9);
    }
}

static void test_islands(void)
{
    cairo_t *cr = begin_picture(256, 256);

    for (int y = 8; y < 256; y += 16)
        for (int x = 8; x < 256; x += 16)
            cairo_rectangle(cr, x, y, 4, 4);

    g_autoptr(DjLevel) level = trace(cr);
    g_assert_cmpint(count_corners(level), ==, 4);
    assert_near(area_of(level), 2.44 * 2.44, 1e-9);
}

/* From scattered dust, through a maze of diagonal contacts, to a sheet with holes. */
static void test_noise(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int percent = 2; percent < 100; percent += 8) {
        cairo_t *cr = begin_picture(64, 64);

        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++)
                if (g_rand_int_range(random, 0, 100) < percent)
                    cairo_rectangle(cr, x, y, 1, 1);
        g_autoptr(DjLevel) level = trace(cr);
        g_assert_cmpint(count_corners(level), <=, 96);
    }
}

static void test_refusals(void)
{
    g_autoptr(DjLevel) level = test_level("%s", "");
    GError *error = NULL;

    g_assert_null(trace(begin_picture(20, 20)));
    g_assert_false(
        dj_edit_trace_body(level, test_file("notes.png", "Notes"), dj_vec(0, 0), &error));
    const char *refusal = refusal_of(error);
    assert_contains(refusal, "not a picture");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pictured-body/ring", test_ring_with_a_speck);
    g_test_add_func("/pictured-body/concave", test_concave);
    g_test_add_func("/pictured-body/opaque", test_opaque);
    g_test_add_func("/pictured-body/islands", test_islands);
    g_test_add_func("/pictured-body/noise", test_noise);
    g_test_add_func("/pictured-body/refusals", test_refusals);
    return g_test_run();
}
