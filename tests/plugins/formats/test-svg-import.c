#include "svg-support.h"

static void test_shapes(void)
{
    static const Extent cases[] = {
        {"", "<rect x='10' y='20' width='30' height='40'/>", 10, 20, 40, 60, 4},
        {"", "<rect width='300' height='100' rx='500'/>", 0, 0, 300, 100},
        {"", "<circle cx='50' cy='60' r='40'/>", 10, 20, 90, 100},
        {"", "<ellipse rx='200' ry='10'/>", -200, -10, 200, 10},
        {"", "<line x1='1' y1='2' x2='3' y2='4'/>", 1, 2, 3, 4, 1},
        {"", "<polyline points='0,0 10,0 10 10'/>", 0, 0, 10, 10, 2},
        {"", "<polygon points='0,0 10,0 10,10 0,0'/>", 0, 0, 10, 10, 3},
        {"", "<path d='m1-2 .5.5 1e1,0h-20v5z'/>", -8.5, -2, 11.5, 3.5, 5},
        {"", "<path d='M10 10h10v10zl-5-5'/>", 5, 5, 20, 20, 4},
        {"", "<path d='M0 0a50 50 0 01100 0'/>", 0, -50, 100, 0},
        {"", "<path d='M0 0A1 1 0 0 0 100 0'/>", 0, 0, 100, 50},
        {"", "<path d='M0 0A50 50 0 1 1 50 50'/>", 0, -50, 100, 50},
        {"", "<path d='M0 0A0 5 0 0 0 9 9A5 5 0 0 0 9 9'/>", 0, 0, 9, 9, 1},
        {"", "<path d='M0 0Q50 100 100 0T200 0'/>", 0, -50, 200, 50},
        {"", "<path d='M0 0C0 100 100 100 100 0S200-100 200 0'/>", 0, -75, 200, 75},
        {"", "<path d='M0 0Q50 100 100 0S200 0 200 0'/>", 0, 0, 200, 50},
        {"", "<path d=''/><path d='M7 7z'/><rect width='9'/><circle/>" SQUARE, 0, 0, 100, 100, 4},
    };
    check_extents(cases, DJ_COUNT(cases));
}

static void test_transforms(void)
{
    static const Extent cases[] = {
        {"", "<g transform='translate(10) scale(2,3)'>" SQUARE "</g>", 10, 0, 210, 300, 4},
        {"", "<g transform='scale(2)'><g transform='translate(10 5)'>" SQUARE "</g></g>", 20, 10,
         220, 210, 4},
        {"", "<g transform='rotate(90)'>" SQUARE "</g>", -100, 0, 0, 100, 4},
        {"", "<g transform='rotate(180,100,0)'>" SQUARE "</g>", 100, -100, 200, 0, 4},
        {"", "<g transform='skewX(45)'>" SQUARE "</g>", 0, 0, 200, 100, 4},
        {"", "<g transform='skewY(-45)'>" SQUARE "</g>", 0, -100, 100, 100, 4},
        {"", "<g transform='matrix(0 1 2 0 5 6)'>" SQUARE "</g>", 5, 6, 205, 106, 4},
        {"", "<g style='transform: translate(5px, 0) rotate(90deg)'>" SQUARE "</g>", -95, 0, 5, 100,
         4},
        {"width='400' height='200'",
         "<g transform='scale(-1)' transform-origin='center'>" SQUARE "</g>", 300, 100, 400, 200,
         4},
    };
    check_extents(cases, DJ_COUNT(cases));
}

static void test_entities(void)
{
    const char *path = test_file(
        "a.svg", "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' ["
                 "<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY move 'translate(50 100)'>"
                 "<!ENTITY bar '<rect width=\"300\"/>'><!ATTLIST rect height CDATA '20'>]>"
                 "<svg xmlns='&ns;'><g transform='&move;'>&bar;</g></svg>");
    g_auto(Imported) drawing = import("svg", path, NULL);
    assert_box(walls_box(drawing.level, NULL), 0.5, -1.2, 3.5, -1, 1e-9);
    g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, 4);
}

static void test_units_and_viewports(void)
{
    static const Extent cases[] = {
        {"width='100mm' height='10cm' viewBox='0 0 100 100'", SQUARE, 0, 0, 377.953, 377.953, 4},
        {"", "<rect x='1in' y='72pt' width='6pc' height='1em'/>", 96, 96, 192, 112, 4},
        {"viewBox='-50 -50 400 200'", "<rect width='50%' height='50%'/>", 50, 50, 250, 150, 4},
        {"width='200' viewBox='0 0 100 100'", SQUARE, 0, 0, 200, 200, 4},
        {"width='400' height='200' viewBox='0,0,100,100'", SQUARE, 100, 0, 300, 200, 4},
        {"width='400' height='200' viewBox='0 0 100 100' preserveAspectRatio='none'", SQUARE, 0, 0,
         400, 200, 4},
        {"width='400' height='200' viewBox='0 0 100 100' preserveAspectRatio='xMinYMax slice'",
         SQUARE, 0, -200, 400, 200, 4},
        {"", "<svg x='10' y='20' width='50' height='50' viewBox='0 0 200 200'>" SQUARE "</svg>", 10,
         20, 35, 45, 4},
    };
    check_extents(cases, DJ_COUNT(cases));
}

static void test_references(void)
{
    static const Extent cases[] = {
        {"", "<use href='#a' x='10' transform='scale(2)'/><defs><g id='a'>" SQUARE "</g></defs>",
         20, 0, 220, 200, 4},
        {"", "<g id='a'>" SQUARE "</g><use xlink:href='#a' y='200'/>", 0, 0, 100, 300, 8},
        {"",
         "<symbol id='s' viewBox='0 0 100 100'>" SQUARE
         "</symbol><use href='#s' x='5' width='20' height='20'/>",
         5, 0, 25, 20, 4},
        {"",
         "<switch><g requiredExtensions='x'><circle r='900'/></g>" SQUARE
         "<circle r='900'/></switch>",
         0, 0, 100, 100, 4},
        {"", "<clipPath><circle r='900'/></clipPath><inkscape:path d='M0 0h900'/><a>" SQUARE "</a>",
         0, 0, 100, 100, 4},
    };
    check_extents(cases, DJ_COUNT(cases));
}

/* A skewed cubic and a stretched, tilted ellipse, against their own equations. */
static void test_tolerance(void)
{
    const char *path =
        svg_file("", "<path transform='matrix(30 0 10 20 0 0)' d='M0 0C90 40 -40 40 50 0'/>"
                     "<ellipse transform='rotate(30) scale(40 1)' rx='20' ry='90'/>");
    const double tolerances[] = {0.005, 0.0005};
    for (int i = 0; i < DJ_COUNT(tolerances); i++) {
        g_auto(Imported) drawing = import("svg", path, i == 0 ? NULL : "tolerance=0.0005");
        double worst = 0;
        for (int step = 0; step <= 1000; step++) {
            double t = step / 1000.0, s = 1 - t;
            DjVec p = {270 * s * s * t - 120 * s * t * t + 50 * t * t * t, 120 * s * t};
            DjVec e = {8 * cos(2 * DJ_PI * t), 0.9 * sin(2 * DJ_PI * t)};
            double c = cos(DJ_PI / 6);
            worst = fmax(
                worst, distance_to_walls(drawing.level, dj_vec(0.3 * p.x + 0.1 * p.y, -0.2 * p.y)));
            worst = fmax(worst, distance_to_walls(drawing.level,
                                                  dj_vec(c * e.x - e.y / 2, -(e.x / 2 + c * e.y))));
        }
        g_assert_cmpfloat(worst, <=, tolerances[i]);
        g_assert_cmpfloat(worst, >, tolerances[i] / 2); /* It does not waste walls. */
    }
}

static void test_layers_and_names(void)
{
    g_auto(Imported) drawing = import_body(
        "<title>A &lt;b&gt; &amp; c</title>"
        "<g inkscape:groupmode='layer' inkscape:label='Ground' sodipodi:insensitive='true'>"
        "<rect inkscape:label='&lt;i&gt;=1+1' width='9' height='9'/>"
        "<g inkscape:groupmode='layer' inkscape:label='Rocks'>" SQUARE SQUARE "</g></g>");
    g_assert_cmpstr(dj_level_title(drawing.level), ==, "A <b> & c");
    g_assert_cmpint(count_with(drawing.level, "wall", "layer", "Ground"), ==, 4);
    g_assert_cmpint(count_with(drawing.level, "particle", "layer", "Ground/Rocks"), ==, 8);
    g_assert_cmpint(count_with(drawing.level, "particle", "fixed", "true"), ==, 12);
    g_assert_cmpint(count_with(drawing.level, "wall", "group", "<i>=1+1"), ==, 4);
    g_assert_cmpint(count_with(drawing.level, "wall", "group", "rect 2"), ==, 4);
    g_autofree char *xml = test_level_xml(drawing.level);
    assert_contains(xml, "<layer name=\"Ground/Rocks\" locked=\"true\"/>");

    g_auto(Imported) twice = try_import("svg", svg_file("", SQUARE), NULL, drawing.level);
    g_assert_cmpint(count_with(twice.level, "wall", "group", "rect 3"), ==, 4);
}

static void test_what_is_left_out(void)
{
    const char *path = svg_file(
        "",
        "<style>/* } */ .a, #b { display: none } .c{display:inline} g > g {display:none}</style>"
        "<g class='x a'>" SQUARE "</g><g id='b'>" SQUARE "</g><g class='c a'>" SQUARE "</g>"
        "<g inkscape:groupmode='layer' id='off' style='fill:red; display : none'>" SQUARE "</g>"
        "<g visibility='hidden'>" SQUARE "<g visibility='visible'>" SQUARE "</g></g>"
        "<text>a</text><image href='a.png' /><use href='other.svg#a'/><g mask='url(#m)'/>");
    g_auto(Imported) drawing = import("svg", path, NULL);
    g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, 8);
    const char *notes[] = {"4 hidden shapes",   "1 text",     "1 picture", "1 reference",
                           "mask on 1 element", "Style rules"};
    for (int i = 0; i < DJ_COUNT(notes); i++)
        assert_contains(drawing.notes, notes[i]);

    g_auto(Imported) all = import("svg", path, "hidden=true;scale=10;thickness=0.25");
    g_assert_cmpint(count_with(all.level, "wall", "thickness", "0.25"), ==, 24);
    assert_box(walls_box(all.level, NULL), 0, -10, 10, 0, 1e-9);
    g_autofree char *xml = test_level_xml(all.level);
    assert_contains(xml, "<layer name=\"off\" hidden=\"true\"/>");
}

static void test_open_fills(void)
{
    const char *path = svg_file("", "<path d='M0 0h9v9'/><g fill='none'><path d='M0 0h9v9'/></g>");
    g_auto(Imported) open = import("svg", path, NULL);
    g_assert_cmpint(test_count_parts(open.level, "wall"), ==, 4);
    assert_contains(open.notes, "1 filled shape has a gap");

    g_auto(Imported) closed = import("svg", path, "close=true");
    g_assert_cmpint(count_with(closed.level, "wall", "group", "path"), ==, 3);
    g_assert_cmpint(count_with(closed.level, "wall", "group", "path 2"), ==, 2);
    g_assert_cmpstr(closed.notes, ==, "");
}

static void test_encodings(void)
{
    const char *const encodings[] = {"UTF-16", "ISO-8859-1"};
    for (int i = 0; i < DJ_COUNT(encodings); i++) {
        g_autofree char *text = g_strdup_printf(
            "<?xml version='1.0' encoding='%s'?>\r\n<svg><title>Été</title>" SQUARE "</svg>",
            encodings[i]);
        gsize size;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        const char *path = test_path("développement 日本.SVG");
        g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
        g_auto(Imported) drawing = import("svg", path, NULL);
        g_assert_cmpstr(dj_level_title(drawing.level), ==, "Été");
        g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, 4);
    }
}

static void test_refusals(void)
{
    static const char *const bodies[][2] = {
        {"<circle r='1e300'/>", "from the origin"},
        {"<path d='M0 0C1e308 0 -1e308 1e308 5 5'/>", "from the origin"},
        {"<g>", "drawing.svg:2: this is not well-formed XML"},
    };
    for (int i = 0; i < DJ_COUNT(bodies); i++)
        assert_refused("svg", svg_file("", bodies[i][0]), bodies[i][1]);

    static const char *const files[][2] = {
        {"", "empty"},
        {"<html/>", "bad.svg:1: the outermost element is <html>"},
        {"<!DOCTYPE svg [<!ENTITY a SYSTEM 'drawing.svg'>]><svg>&a;</svg>",
         "“a” is not in this file"},
        {"<!DOCTYPE svg [<!ENTITY % a SYSTEM 'drawing.svg'>%a;]><svg/>", "“a” is not in this file"},
    };
    for (int i = 0; i < DJ_COUNT(files); i++)
        assert_refused("svg", test_file("bad.svg", files[i][0]), files[i][1]);
}

/* Each generation refers `width` times to the one before. */
static const char *generations(const char *seed, int count, int width)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_string_append_printf(body, "<defs><g id='g0'>%s</g>", seed);
    for (int i = 1; i <= count; i++) {
        g_string_append_printf(body, "<g id='g%d'>", i);
        for (int j = 0; j < width; j++)
            g_string_append_printf(body, "<use href='#g%d'/>", i - 1);
        g_string_append(body, "</g>");
    }
    g_string_append_printf(body, "</defs><use href='#g%d'/>", count);
    return svg_file("", body->str);
}

static void test_limits(void)
{
    assert_refused("svg", generations(SQUARE, 12, 10), "more than 1000000 parts");
    assert_refused("svg", generations("", 12, 10), "repeats its contents");
    assert_refused("svg", generations(SQUARE, 200, 1), "nested too deeply");

    g_autoptr(GString) nested = g_string_new(NULL), crowded = g_string_new(NULL);
    for (int i = 0; i < 1000; i++) {
        g_string_append(nested, "<g>");
        g_string_append_printf(crowded, " a%d=''", i);
    }
    assert_refused("svg", svg_file("", nested->str), "nested more than 200 deep");
    assert_refused("svg", svg_file(crowded->str, ""), "more than 500 attributes");
}

/* What librsvg draws of every outline, in black on clear, at 96 pixels to the inch. */
static cairo_surface_t *draw_with_rsvg(const char *path)
{
    const char *css =
        test_file("outline.css", "* { fill: none !important; stroke: black !important;"
                                 "stroke-opacity: 1 !important; opacity: 1 !important;"
                                 "stroke-dasharray: none !important; marker: none !important;"
                                 "stroke-width: 1 !important; stroke-linejoin: round !important }"
                                 "text, image { display: none !important }");
    const char *png = test_path("rsvg.png");
    g_auto(TestResult) result = test_spawn("rsvg-convert", "-s", css, "-o", png, path, NULL);
    g_assert_cmpint(result.status, ==, 0);
    return cairo_image_surface_create_from_png(png);
}

static void assert_matches_rsvg(const char *path)
{
    g_auto(Imported) drawing = import("svg", path, NULL);
    assert_walls_match(drawing.level, draw_with_rsvg(path), 4);
}

static void test_against_rsvg(void)
{
    if (test_have_programs("rsvg-convert"))
        assert_matches_rsvg(test_source_path(FIXTURES "everything.svg"));
}

static void test_samples(void)
{
    g_auto(GStrv) samples = test_have_programs("rsvg-convert") ? list_samples("svg/") : NULL;
    for (char **sample = samples; sample && *sample; sample++) {
        g_test_message("%s", *sample);
        if (g_str_has_prefix(sample_fact(*sample, "size"), "None")) {
            /* librsvg crops a picture of no stated size to its ink. */
            g_auto(Imported) drawing = import("svg", test_sample_path(*sample), NULL);
            g_assert_cmpint(count_groups(drawing.level), ==, sample_count(*sample, "path"));
        } else {
            assert_matches_rsvg(test_sample_path(*sample));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/svg-import/shapes", test_shapes);
    g_test_add_func("/svg-import/transforms", test_transforms);
    g_test_add_func("/svg-import/entities", test_entities);
    g_test_add_func("/svg-import/units-and-viewports", test_units_and_viewports);
    g_test_add_func("/svg-import/references", test_references);
    g_test_add_func("/svg-import/tolerance", test_tolerance);
    g_test_add_func("/svg-import/layers-and-names", test_layers_and_names);
    g_test_add_func("/svg-import/what-is-left-out", test_what_is_left_out);
    g_test_add_func("/svg-import/open-fills", test_open_fills);
    g_test_add_func("/svg-import/encodings", test_encodings);
    g_test_add_func("/svg-import/refusals", test_refusals);
    g_test_add_func("/svg-import/limits", test_limits);
    g_test_add_func("/svg-import/against-rsvg", test_against_rsvg);
    g_test_add_func("/svg-import/samples", test_samples);
    return g_test_run();
}
