/* CSS in SVG, and values that cannot be read. */
#include "svg-support.h"

#define BAR(style) "<rect x='20' y='20' width='60' height='20' style='" style "'/>"
#define OWN_BOX "transform-box:fill-box;"

static void test_css_transforms(void)
{
    static const Extent cases[] = {
        {"", BAR("transform:translateX(10px) translateY(1in)"), 30, 116, 90, 136, 4},
        {"viewBox='0 0 200 100'", BAR("transform:translate(10%, 50%)"), 40, 70, 100, 90, 4},
        {"", BAR("font-size:10px;transform:translate3d(2em, calc(1px + 2*2px), 9px)"), 40, 25, 100,
         45, 4},
        {"", BAR("transform:scaleX(2) scaleY(50%)"), 40, 10, 160, 20, 4},
        {"", BAR("transform:ROTATE(.25turn)"), -40, 20, -20, 80, 4},
        {"", BAR("transform:rotateZ(100grad) rotate(-1.57079633rad)"), 20, 20, 80, 40, 4},
        {"", BAR("transform:skew(45deg, 45deg)"), 40, 40, 120, 120, 4},
        {"", BAR("transform:rotateY(60deg) rotateX(180deg)"), 10, -40, 40, -20, 4},
        {"", BAR("transform:rotateY(70deg) rotate3d(0, -2, 0, 70deg)"), 20, 20, 80, 40, 4},
        {"", BAR("transform:matrix3d(2,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1)"), 45, 26, 165, 46, 4},
        {"", BAR("scale:2;transform:translate(1px);rotate:90deg;translate:100px 5px"), 20, 47, 60,
         167, 4},
        {"", BAR("x:0;width:10px"), 0, 20, 10, 40, 4},
        {"", "<path d='M0 0h1' style='d:path(\"M1 2L3 4\")'/>", 1, 2, 3, 4, 1},
        {"font-size='10'", "<g font-size='200%'><rect width='2em' height='1rem'/></g>", 0, 0, 40,
         10, 4},
        {"width='200' height='100' transform='scale(-1 1)'", BAR(""), 120, 20, 180, 40, 4},
    };
    check_extents(cases, DJ_COUNT(cases));
}

static void test_transform_boxes(void)
{
    static const Extent cases[] = {
        {"", BAR(OWN_BOX "transform-origin:50% 50%;transform:matrix(0,1,-1,0,0,0)"), 40, 0, 60, 60,
         4},
        {"", BAR(OWN_BOX "transform:scale(2)"), 20, 20, 140, 60, 4},
        {"", BAR(OWN_BOX "transform:translate(100%, -50%)"), 80, 10, 140, 30, 4},
        {"", BAR(OWN_BOX "transform-origin:bottom right;scale:2"), -40, 0, 80, 40, 4},
        {"", BAR("transform-box:stroke-box;stroke:red;stroke-width:10;scale:2"), 25, 25, 145, 65,
         4},
        {"", "<style>svg * {" OWN_BOX "transform-origin:top}</style>" BAR("scale:2"), -10, 20, 110,
         60, 4},
        /* A group's box has its children's transforms, and nothing that is not displayed. */
        {"",
         "<g style='" OWN_BOX
         "scale:2'>" BAR("translate:100px") "<circle r='900' display='none'/></g>",
         120, 20, 240, 60, 4},
        {"",
         "<defs><g id='a'>" SQUARE "</g></defs><use href='#a' x='50' style='" OWN_BOX "scale:2'/>",
         50, 0, 250, 200, 4},
        /* The box holds a curve's turning points, and not its control points. */
        {"", "<path d='M0 0C0 100 100 100 100 0' style='" OWN_BOX "translate:0 100%'/>", 0, 75, 100,
         150},
        {"", "<path d='M0 0Q50 100 100 0' style='" OWN_BOX "translate:0 100%'/>", 0, 50, 100, 100},
        {"", "<path d='M0 0A50 50 0 1 1 50 50' style='" OWN_BOX "translate:100% 100%'/>", 100, 50,
         200, 150},
    };
    check_extents(cases, DJ_COUNT(cases));

    /* Measuring each of these afresh would take 2^100 steps. */
    g_autoptr(GString) nest = g_string_new(SQUARE);
    for (int i = 0; i < 100; i++)
        g_string_append(g_string_prepend(nest, "<g style='" OWN_BOX "translate:1%'>"), "</g>");
    check_extents(&(Extent){"", nest->str, 100, 0, 200, 100, 4}, 1);
}

static void test_cascade(void)
{
    static const struct {
        const char *sheet, *attributes;
        bool shown;
    } cases[] = {
        {".a{display:none !important}", "style='display:inline'", false},
        {"rect{display:none ! IMPORTANT} #b{display:inline}", "", false},
        {".a{display:none!important;display:inline} .a{display:inline}", "", false},
        {"#b{display:none!important}", "style='display:inline!important'", true},
        {".a{display:inline!important} rect{display:none!important}", "", true},
        {"", "style='display:none!important;display:inline'", false},
        {"", "display='none' style='display:nnoe'", false},
        {"", "visibility='visibel'", true},
        {"", "visibility='hidden' style='visibility:initial'", true},
        {"*{visibility:hidden}", "visibility='visible'", false},
        {"svg{visibility:hidden}", "visibility='visible' style='visibility:unset'", false},
    };
    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autofree char *body =
            g_strdup_printf("<style>%s</style><rect class='a' id='b' width='9' height='9' %s/>",
                            cases[i].sheet, cases[i].attributes);
        g_test_message("%s", body);
        g_auto(Imported) drawing = import_body(body);
        g_assert_cmpint(test_count_parts(drawing.level, "wall"), ==, cases[i].shown ? 4 : 0);
    }
}

static void test_unreadable_values(void)
{
    static const struct {
        Extent extent;
        const char *note;
    } cases[] = {
        {{"", "<path d='M0 0h9L5 oops v9'/>", 0, 0, 9, 0, 1},
         "drawing.svg:2: the “d” of <path> cannot be read at “L5 oops v9”"},
        {{"", "<path d='M0 0h5v5z 3'/><path d='L50 50'/>", 0, 0, 5, 5, 3}, "“L50 50”"},
        {{"", "<polyline points='10,10 50,10 50,30 70'/>", 10, 10, 50, 30, 2}, "at “70”"},
        {{"", "<polygon points='0,0 9,0 9,9 NaN,5 70,70'/>", 0, 0, 9, 9, 3}, "at “NaN,5"},
        {{"", "\n<g transform='scale(2) rotate(1 2)'>" SQUARE "</g>", 0, 0, 100, 100, 4},
         "drawing.svg:3: the “transform” of <g>"},
        {{"", "<g transform='scale(2)' style='transform:rotate(45)'>" SQUARE "</g>", 0, 0, 200, 200,
          4},
         "“rotate(45)”"},
        {{"", "<g transform='scale(2)' transform-origin='bottom 10px'>" SQUARE "</g>", 0, 0, 200,
          200, 4},
         "“bottom 10px”"},
        {{"", "<rect width='1,5' height='900'/><circle r='-1'/>" SQUARE, 0, 0, 100, 100, 4},
         "“-1”"},
        {{"", "<rect x='null' y='5' rx='-2' width='9' height='9'/>", 0, 5, 9, 14, 4}, "“null”"},
        {{"viewBox='0 0 -5 5'", SQUARE "<svg viewBox='0 0 0 5'>" SQUARE "</svg>", 0, 0, 100, 100,
          4},
         "“viewBox”"},
        {{"width='400' height='200' viewBox='0 0 100 100' preserveAspectRatio='left'", SQUARE, 100,
          0, 300, 200, 4},
         "“left”"},
        {{"", "<g id='a'>" SQUARE "<use href='#a' x='5'/></g>", 0, 0, 100, 100, 4},
         "that it is part of"},
    };
    for (int i = 0; i < DJ_COUNT(cases); i++) {
        const Extent *extent = &cases[i].extent;
        check_extents(extent, 1);
        g_auto(Imported) drawing = import("svg", svg_file(extent->attributes, extent->body), NULL);
        assert_contains(drawing.notes, cases[i].note);
    }

    g_autoptr(GString) many = g_string_new(SQUARE);
    for (int i = 0; i < 1000; i++)
        g_string_append(many, "<circle r='?'/>\n");
    g_auto(Imported) drawing = import_body(many->str);
    g_auto(GStrv) notes = g_strsplit(g_strstrip(drawing.notes), "\n", -1);
    g_assert_cmpuint(g_strv_length(notes), ==, 11);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/svg-style/css-transforms", test_css_transforms);
    g_test_add_func("/svg-style/transform-boxes", test_transform_boxes);
    g_test_add_func("/svg-style/cascade", test_cascade);
    g_test_add_func("/svg-style/unreadable-values", test_unreadable_values);
    return g_test_run();
}
