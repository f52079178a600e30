/* Closed shapes as bodies, from SVG and Tiled. 100 pixels are a metre. */
#include "../../edit/bodies.h"
#include "svg-support.h"

static void test_svg_shapes(void)
{
    static const struct {
        const char *body, *note;
        double area;
        int n_discs, n_plates, n_bodies, n_walls;
    } cases[] = {
        {SQUARE, "", 1, 0, 1, 1},
        {"<polygon points='0,0 200,0 200,200 100,100 0,200'/>", "", 3, 0, 1, 1},
        {"<circle r='100' transform='rotate(20) scale(-2 2)'/>", "", 4 * DJ_PI, 1, 1, 1},
        {"<circle r='1'/>", "", 1e-4 * DJ_PI, 1, 1, 1},
        {"<path d='M0 0a100 100 0 1 0 200 0a100 100 0 1 0-200 0z'/>", "", DJ_PI, 1, 1, 1},
        {"<path d='M100 0C100 55.228 55.228 100 0 100S-100 55.228-100 0-55.228-100 0-100 "
         "100-55.228 "
         "100 0z'/>",
         "", DJ_PI, 1, 1, 1},
        {"<circle r='100' transform='scale(2 1)'/>", "", 2 * DJ_PI, 0, 1, 1},
        {"<path d='M0 0a100 100 0 1 0 200 0z'/>", "", DJ_PI / 2, 0, 1, 1},
        {"<polygon points='1,0 0,1 -1,0 0,-1'/>", "", 2e-4, 0, 1, 1},
        {"<path d='M0 0H300V300H0zM100 100V200H200V100z'/>", "has holes", 8, 0, 2, 1},
        {"<path d='M0 0H300V300H0zM100 100H200V200H100z'/>", "", 9, 0, 1, 1},
        {"<g fill-rule='evenodd'><path d='M0 0H300V300H0zM100 100H200V200H100z'/></g>", "has holes",
         8, 0, 2, 1},
        {"<polygon points='0,0 200,200 200,0 0,200'/>", "crosses itself", 2, 0, 2, 2},
        {"<ellipse rx='20000' ry='10000'/>", "over 256 corners", 20000 * DJ_PI, 0, 2, 1},
        {"<path fill='none' d='M0 0H100V100H0zM300 0L400 50L500 0'/>", "", 1, 0, 1, 1, 2},
        {"<polygon points='0,0 100,0 200,0'/>", "no area", 0, 0, 0, 0, 3},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_test_message("%s", cases[i].body);
        g_auto(Imported) drawing = import("svg", svg_file("", cases[i].body), "bodies=true");
        Census census = census_of(drawing.level);

        assert_near(census.area, cases[i].area, 0.008 * cases[i].area + 1e-12);
        g_assert_cmpint(test_count_parts(drawing.level, "disc"), ==, cases[i].n_discs);
        g_assert_cmpint(census.n_plates, ==, cases[i].n_plates);
        g_assert_cmpint(census.n_bodies, ==, cases[i].n_bodies);
        g_assert_cmpint(census.n_scenery, ==, 0);
        g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, cases[i].n_walls);
        if (*cases[i].note)
            assert_contains(drawing.notes, cases[i].note);
        else
            g_assert_cmpstr(drawing.notes, ==, "");
    }
}

static void test_a_scribble_stays_walls(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) body = g_string_new("<polygon points='");

    for (int i = 0; i < 2 * 1000; i++)
        g_string_append_printf(body, "%d ", g_rand_int_range(random, 0, 10000));
    g_auto(Imported) drawing =
        import("svg", svg_file("", g_string_append(body, "'/>")->str), "bodies=true");
    assert_contains(drawing.notes, "too intricate");
    g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, 1000);
}

static void test_tiled_objects(void)
{
    const char *path = test_file(
        "map.tmx",
        "<map orientation='orthogonal'><objectgroup name='L'>"
        "<object name='crate' type='cargo' width='200' height='100' rotation='30'><properties>"
        "<property name='density' type='float' value='4'/><property name='bounce' value='0.5'/>"
        "<property name='score' type='int' value='7'/></properties></object>"
        "<object name='ball' x='500' width='100' height='100'><ellipse/></object>"
        "<object x='900'><polyline points='0,0 50,50 90,0'/></object>"
        "<object x='70' y='800'><point/></object></objectgroup></map>");
    g_auto(Imported) map = import("tmx", path, "bodies=true");
    g_auto(Imported) scenery = import("tmx", path, "bodies=true;fixed=true");
    const DjPart *crate = first_with(map.level, "name", "crate");
    const DjPart *ball = first_with(map.level, "name", "ball");

    assert_near(census_of(map.level).area, 2 + DJ_PI / 4, 1e-5);
    assert_near(dj_part_number(crate, "density"), 4, 1e-9);
    assert_near(dj_part_number(crate, "bounce"), 0.5, 1e-9);
    g_assert_cmpstr(designers_property(crate, "score"), ==, "integer 7");
    g_assert_cmpstr(dj_part_text(crate, "layer"), ==, "L");
    g_assert_true(dj_part_has_tag(crate, "cargo"));
    assert_at(map.level, dj_part_on(ball, 0), 5.5, -0.5);
    g_assert_cmpint(test_count_parts(map.level, "wall"), ==, 2);
    g_assert_cmpint(census_of(scenery.level).n_scenery, ==, 2);
}

/* Whatever other people drew must give bodies that can run. */
static void test_samples(const void *format)
{
    g_autofree char *prefix = g_strconcat(format, "/", NULL);
    g_auto(GStrv) samples = list_samples(prefix);
    int n_plates = 0;

    for (char **sample = samples; sample && *sample; sample++) {
        g_test_message("%s", *sample);
        g_auto(Imported) walls = try_import(format, test_sample_path(*sample), NULL, NULL);
        if (!walls.level)
            continue;
        g_auto(Imported) bodies = import(format, test_sample_path(*sample), "bodies=true");
        g_assert_null(strstr(bodies.notes, "intricate"));
        dj_level_foreach(bodies.level, slot)
            if (dj_part_is_plate(dj_level_get(bodies.level, slot))) {
                g_assert_true(dj_check_outline(bodies.level, slot, NULL));
                n_plates++;
            }
    }
    g_assert_true(!samples || n_plates > 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/bodies/svg", test_svg_shapes);
    g_test_add_func("/import/bodies/scribble", test_a_scribble_stays_walls);
    g_test_add_func("/import/bodies/tiled", test_tiled_objects);
    g_test_add_data_func("/import/bodies/samples/svg", "svg", test_samples);
    g_test_add_data_func("/import/bodies/samples/tmx", "tmx", test_samples);
    return g_test_run();
}
