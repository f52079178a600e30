#include <unistd.h>

#include "converting.h"

/* The body starts on line 2. */
static const char *map_file(const char *body)
{
    g_autofree char *text = g_strdup_printf("<map orientation='orthogonal'>\n%s</map>", body);
    return test_file("map.tmx", text);
}

static const char *objects_file(const char *objects)
{
    g_autofree char *body = g_strdup_printf("<objectgroup name='L'>%s</objectgroup>", objects);
    return map_file(body);
}

static void test_shapes(void)
{
    g_auto(Imported) map = import(
        "tmx",
        objects_file("<object name='turned' x='100' y='200' width='40' height='10' rotation='90'/>"
                     "<object name='egg' width='300' height='100'><ellipse/></object>"
                     "<object name='pill' x='500' width='100' height='400'><capsule/></object>"
                     "<object name='open' x='10' y='10'><polyline points='0,0 5,5 9,0'/></object>"
                     "<object name='start' x='70' y='80'><point/></object>"
                     "<object width='9' height='9'><text>Hello</text></object>"),
        NULL);
    assert_box(walls_box(map.level, "turned"), 0.9, -2.4, 1, -2, 1e-6);
    assert_box(walls_box(map.level, "egg"), 0, -1, 3, 0, 1e-6);
    assert_box(walls_box(map.level, "pill"), 5, -4, 6, 0, 1e-6);
    assert_near(distance_to_walls(map.level, dj_vec(5.5, -0.5)), 0.5, 0.005);
    g_assert_cmpint(count_with(map.level, "wall", "group", "open"), ==, 2);
    const DjPart *start = first_with(map.level, "name", "start");
    assert_near(dj_part_vector(start, "at").y, -0.8, 1e-9);
    g_assert_false(dj_part_flag(start, "solid"));
    assert_contains(map.notes, "1 text object was left out");
}

static void test_layers_and_templates(void)
{
    const char *path = test_source_path(FIXTURES "shapes.tmx");
    g_auto(Imported) map = import("tmx", path, NULL);
    assert_box(walls_box(map.level, "object5"), 1.35, -5.1, 3.75, -4.7, 1e-6);
    const DjPart *ramp = first_with(map.level, "name", "ramp");
    g_assert_cmpstr(dj_part_text(ramp, "layer"), ==, "Cave/Rocks");
    g_assert_true(dj_part_has_tag(ramp, "slope"));
    assert_near(dj_part_number(ramp, "friction"), 0.1, 1e-12);
    g_assert_cmpstr(designers_property(ramp, "score"), ==, "integer 5");
    assert_contains(map.notes, "1 hidden shape");

    g_auto(Imported) all = import("tmx", path, "hidden=true");
    g_autofree char *xml = test_level_xml(all.level);
    assert_contains(xml, "<layer name=\"Off\" hidden=\"true\"/>");
    g_assert_cmpint(count_with(all.level, "wall", "layer", "Off"), ==, 4);
}

static void test_tiles(void)
{
    test_file("set.tsx", "<tileset tilewidth='20' tileheight='10' objectalignment='center'>"
                         "<tileoffset x='10' y='0'/><tile id='2' type='crate'/></tileset>");
    test_file("crate.tx", "<template><tileset firstgid='1' source='set.tsx'/>"
                          "<object gid='3' name='crate' width='40' height='40'/></template>");
    const char *path = map_file(
        "<tileset firstgid='1' source='absent.tsx'/><tileset firstgid='50' source='set.tsx'/>"
        "<layer/><objectgroup>"
        "<object name='flipped' gid='3221225474' x='100' y='100' width='30' height='20'/>"
        "<object name='unsized' gid='50' x='100' y='100'/>"
        "<object template='crate.tx' width='200'/></objectgroup>");
    g_auto(Imported) map = import("tmx", path, NULL);
    assert_box(walls_box(map.level, "flipped"), 1, -1, 1.3, -0.8, 1e-6);
    assert_box(walls_box(map.level, "unsized"), 1, -1.05, 1.2, -0.95, 1e-6);
    assert_box(walls_box(map.level, "crate"), 0, -0.2, 2, 0.2, 1e-6);
    g_assert_true(dj_part_has_tag(first_with(map.level, "name", "crate"), "crate"));
    assert_contains(map.notes, "3 tile objects became boxes");
    assert_contains(map.notes, "1 tileset is missing");
    assert_contains(map.notes, "1 tile layer was left out");

    g_auto(Imported) bare = import("tmx", path, "tiles=false");
    g_assert_cmpint(dj_level_n_parts(bare.level), ==, 0);
    assert_contains(bare.notes, "3 tile objects were left out");
}

static void test_tiles_of_no_size(void)
{
    const char *path =
        test_file("map.tmx",
                  "<map tilewidth='16' tileheight='8'>"
                  "<tileset firstgid='1' tilewidth='20' tileheight='10'>"
                  "<tile id='1'><image width='70' height='50'/></tile>"
                  "<tile id='2' width='30' height='40'><image width='70' height='50'/></tile>"
                  "</tileset><tileset firstgid='9' source='absent.tsx'/><objectgroup>"
                  "<object name='zero' gid='1' width='0' height='0'/>"
                  "<object name='flat' gid='2' width='5' height='0'/>"
                  "<object name='part' gid='3'/><object name='lost' gid='9'/></objectgroup></map>");
    g_auto(Imported) map = import("tmx", path, NULL);
    assert_box(walls_box(map.level, "zero"), 0, 0, 0.2, 0.1, 1e-6);
    assert_box(walls_box(map.level, "flat"), 0, 0, 0.05, 0.5, 1e-6);
    assert_box(walls_box(map.level, "part"), 0, 0, 0.3, 0.4, 1e-6);
    assert_box(walls_box(map.level, "lost"), 0, 0, 0.16, 0.08, 1e-6);
    assert_contains(map.notes, "1 tile object has no size");
}

/* (x, y) is drawn at (x + y/2, y + x/4). A tile's picture stays upright. */
static void test_oblique(void)
{
    const char *path =
        test_file("map.tmx",
                  "<map orientation='oblique' tilewidth='40' tileheight='20' skewx='10' skewy='10'>"
                  "<tileset firstgid='1' tilewidth='20' tileheight='10'/><objectgroup>"
                  "<object name='box' x='100' y='200' width='40' height='20'/>"
                  "<object name='tile' gid='1' x='100' y='200'/></objectgroup></map>");
    g_auto(Imported) map = import("tmx", path, NULL);
    assert_box(walls_box(map.level, "box"), 2, -2.55, 2.5, -2.25, 1e-6);
    assert_near(distance_to_walls(map.level, dj_vec(2.4, -2.35)), 0, 1e-6);
    assert_box(walls_box(map.level, "tile"), 2, -2.25, 2.2, -2.15, 1e-6);
}

static void test_linked_folder(void)
{
    g_assert_cmpint(symlink("game/maps", test_path("link")), ==, 0);
    test_file("game/box.tx", "<template><object width='9' height='9'/></template>");
    test_file("game/maps/a.tmx",
              "<map><objectgroup><object template='../box.tx'/></objectgroup></map>");
    g_auto(Imported) map = import("tmx", test_path("link/a.tmx"), NULL);
    g_assert_cmpint(test_count_parts(map.level, "wall"), ==, 4);
}

static void test_properties(void)
{
    g_auto(Imported) map = import(
        "tmx",
        map_file("<properties><property name='music' type='file' value='a.ogg'/></properties>"
                 "<objectgroup><properties><property name='a' value='layer'/>"
                 "<property name='solid' type='bool' value='true'/></properties>"
                 "<object name='box' width='9' height='9'><properties>"
                 "<property name='a'>two\nlines</property>"
                 "<property name='tint' type='color' value='#80112233'/>"
                 "<property name='c' type='class'><properties>"
                 "<property name='n' type='float' value='1.5'/></properties></property>"
                 "<property name='l' type='list'><item type='int' value='7'/></property>"
                 "</properties></object></objectgroup>"),
        NULL);
    const DjPart *wall = first_with(map.level, "name", "box");
    g_assert_cmpstr(designers_property(wall, "a"), ==, "text two\nlines");
    g_assert_cmpstr(designers_property(wall, "solid"), ==, "flag true");
    g_assert_cmpstr(designers_property(wall, "tint"), ==, "color #11223380");
    g_assert_cmpstr(designers_property(wall, "c.n"), ==, "number 1.5");
    g_assert_cmpstr(designers_property(wall, "l.1"), ==, "integer 7");
    g_assert_cmpstr(designers_property(dj_level_get(map.level, DJ_SLOT_LEVEL), "music"), ==,
                    "text a.ogg");
}

static void test_refusals(void)
{
    test_file("broken.tx", "<template>\n<object width='x'/></template>");
    static const char *const cases[][2] = {
        {"<object x='1,5'/>", "map.tmx:2: the “x” of <object> must be a number, but is “1,5”"},
        {"<object x='1e300'/>", "from the origin"},
        {"<object gid='-1'/>", "out of range"},
        {"<object>\n<polygon points='1,2 3'/></object>", "map.tmx:3: the “points”"},
        {"<object template='absent.tx'/>", "map.tmx:2: the template “absent.tx” is missing"},
        {"<object template='.'/>", "is missing"},
        {"<object template='map.tmx'/>", "where <template> was expected"},
        {"<object template='broken.tx'/>", "broken.tx:2: the “width”"},
        {"<object><properties><property name='n' type='int' value='x'/></properties></object>",
         "the property “n” is of type int"},
    };
    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_refused("tmx", objects_file(cases[i][0]), cases[i][1]);
    assert_refused("tmx",
                   test_file("a.tmx", "<!DOCTYPE map [<!ENTITY a SYSTEM 'b'>]><map>&a;</map>"),
                   "not in this file");
}

static void test_template_expansion(void)
{
    g_autoptr(GString) template = g_string_new("<template><object><polyline points='");
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(template, "%d,0 ", i);
        g_string_append(objects, "<object template='long.tx'/>");
    }
    test_file("long.tx", g_string_append(template, "'/></object></template>")->str);
    assert_refused("tmx", objects_file(objects->str), "more than 1000000 parts");
}

/* Tiled fills closed shapes faintly; this keeps the outlines. */
static cairo_surface_t *draw_with_tiled(const char *path)
{
    const char *png = test_path("tiled.png");
    const char *whole = test_path("whole.tmx"); /* The rasteriser reads no templates. */
    g_auto(TestResult) detached =
        test_spawn("tiled", "--export-map", "--detach-templates", "tmx", path, whole, NULL);
    g_assert_cmpint(detached.status, ==, 0);
    g_auto(TestResult) result = test_spawn("tmxrasterizer", whole, png, NULL);
    g_assert_cmpint(result.status, ==, 0);
    cairo_surface_t *picture = cairo_image_surface_create_from_png(png);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(picture);
    int count = cairo_image_surface_get_width(picture) * cairo_image_surface_get_height(picture);
    for (int i = 0; i < count; i++)
        pixels[i] = pixels[i] >> 24 > 128 ? pixels[i] : 0;
    return picture;
}

static void test_against_tmxrasterizer(void)
{
    if (!test_have_programs("tmxrasterizer"))
        return;
    g_autofree char *template = test_read(test_source_path(FIXTURES "ramp.tx"));
    g_autofree char *text = test_read(test_source_path(FIXTURES "shapes.tmx"));
    g_autoptr(GString) isometric = g_string_new(text);
    g_string_replace(isometric, "orthogonal", "isometric", 1);
    /* Tiled draws an isometric ellipse with its box round it, or even apart from it. */
    g_string_replace(isometric, "<ellipse/>", "", 1);
    test_file("ramp.tx", template);
    const char *paths[] = {test_file("flat.tmx", text), test_file("iso.tmx", isometric->str)};
    for (int i = 0; i < DJ_COUNT(paths); i++) {
        g_auto(Imported) map = import("tmx", paths[i], NULL);
        /* Tiled marks the first point of a line with a dot 10 pixels across. */
        assert_walls_match(map.level, draw_with_tiled(paths[i]), 5);
    }
}

/* Those of a tile layer are named after it. */
static int count_groups_of_objects(const DjLevel *level)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_is_set(part, "group") &&
            !g_str_has_prefix(dj_part_text(part, "group"), dj_part_text(part, "layer")))
            g_hash_table_add(names, (gpointer)dj_part_text(part, "group"));
    }
    return (int)g_hash_table_size(names);
}

static void test_samples(void)
{
    g_auto(GStrv) samples = list_samples("tmx/");
    for (char **sample = samples; sample && *sample; sample++) {
        g_test_message("%s", *sample);
        g_auto(Imported) map = import("tmx", test_sample_path(*sample), "hidden=true");
        int n_points = sample_count(*sample, "point");
        g_assert_cmpint(count_with(map.level, "particle", "solid", "false"), ==, n_points);
        g_assert_cmpint(count_groups_of_objects(map.level), ==,
                        sample_count(*sample, "objects") - sample_count(*sample, "text") -
                            n_points);
        if (!g_str_equal(sample_fact(*sample, "orientation"), "orthogonal"))
            assert_contains(map.notes, "not orthogonal");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_test_add_func("/tmx-import/shapes", test_shapes);
    g_test_add_func("/tmx-import/layers-and-templates", test_layers_and_templates);
    g_test_add_func("/tmx-import/tiles", test_tiles);
    g_test_add_func("/tmx-import/tiles-of-no-size", test_tiles_of_no_size);
    g_test_add_func("/tmx-import/oblique", test_oblique);
    g_test_add_func("/tmx-import/linked-folder", test_linked_folder);
    g_test_add_func("/tmx-import/properties", test_properties);
    g_test_add_func("/tmx-import/refusals", test_refusals);
    g_test_add_func("/tmx-import/template-expansion", test_template_expansion);
    g_test_add_func("/tmx-import/against-tmxrasterizer", test_against_tmxrasterizer);
    g_test_add_func("/tmx-import/samples", test_samples);
    return g_test_run();
}
