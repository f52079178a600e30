/* Tiled's JSON, and its tile layers. A tile is 100 pixels, and so a metre, unless it has a picture.
 */
#include <dejeweled/render.h>

#include "converting.h"

static const char *copy_fixture(const char *name)
{
    g_autofree char *source = g_strconcat(FIXTURES, name, NULL);
    g_autofree char *text = test_read(test_source_path(source));
    return test_file(name, text);
}

/* An XML map on a JSON tileset of a square, a slope, a slab and ice. The data is on line 2. */
static const char *layer_file(int width, int height, const char *data)
{
    g_autofree char *text = g_strdup_printf(
        "<map tilewidth='100' tileheight='100'><tileset firstgid='1' source='tiles.tsj'/>"
        "<layer name='L' width='%d' height='%d'>\n%s</layer></map>",
        width, height, data);

    copy_fixture("tiles.tsj");
    return test_file("map.tmx", text);
}

static Imported import_cells(int width, int height, const char *csv, const char *options)
{
    g_autofree char *data = g_strdup_printf("<data encoding='csv'>%s</data>", csv);
    return import("tmx", layer_file(width, height, data), options);
}

static double length_of_walls(const DjLevel *level)
{
    double length = 0;

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (g_str_equal(dj_part_type_name(part), "wall"))
            length += dj_vec_distance(end_of(level, part, 0), end_of(level, part, 1));
    }
    return length;
}

static void test_json(void)
{
    g_auto(Imported) map = import("tmj", test_source_path(FIXTURES "tiles.tmj"), NULL);
    const DjPart *root = dj_level_get(map.level, DJ_SLOT_LEVEL);

    g_assert_cmpint(count_with(map.level, "wall", "layer", "Ground"), ==, 5);
    assert_box(walls_box(map.level, "Ground"), 0, -2, 3, 0, 1e-9);
    g_assert_cmpint(count_with(map.level, "wall", "layer", "Above/Ledge"), ==, 1);
    assert_box(walls_box(map.level, "Above/Ledge"), -2, 2.9, 1, 2.9, 1e-9);
    assert_box(walls_box(map.level, "egg"), 0, 2.6, 0.6, 3, 1e-6);
    assert_near(dj_part_vector(first_with(map.level, "name", "start"), "at").y, 2.2, 1e-9);
    g_assert_cmpint(count_with(map.level, "wall", "group", "wedge"), ==, 3);
    assert_box(walls_box(map.level, "wedge"), 5, 3, 7, 3.5, 1e-9);
    g_assert_cmpstr(designers_property(root, "dark"), ==, "flag true");
    g_assert_cmpstr(designers_property(root, "boss.lives"), ==, "integer 3");
    g_assert_cmpstr(designers_property(root, "boss.pace"), ==, "number 1.5");
    g_assert_cmpstr(designers_property(root, "boss.hat.name"), ==, "text top");
    g_assert_cmpstr(designers_property(root, "waves.1"), ==, "integer 7");
    assert_contains(map.notes, "1 text object");
    assert_contains(map.notes, "1 hidden shape");
}

/* A floor of three squares, with a slope on the last that is flipped so as to rise to the right. */
static void test_encodings(void)
{
    static const char *const forms[] = {
        "<data encoding='csv'>\n0,0,2147483650,\r\n1,1,1\n</data>",
        "<data><tile/><tile gid='0'/><tile gid='2147483650'/><tile gid='1'/><tile gid='1'/><tile "
        "gid='1'/></data>",
        "<data encoding='base64'>\n AAAAAAAAAAACAACAAQAAAAEAAAABAAAA\n</data>",
        "<data encoding='base64' compression='zlib'>eJxjYIAAJgaGBkYgDcMABtAAhg==</data>",
        "<data encoding='base64' "
        "compression='gzip'>H4sIAAAAAAACA2NggAAmBoYGRiANwwDA4bhrGAAAAA==</data>",
        "<data encoding='base64' "
        "compression='zstd'>KLUv/QRYwQAAAAAAAAAAAAACAACAAQAAAAEAAAABAAAAK1P84g==</data>",
    };

    for (int i = 0; i < DJ_COUNT(forms); i++) {
        g_auto(Imported) map = import("tmx", layer_file(3, 2, forms[i]), NULL);
        g_assert_cmpint(test_count_parts(map.level, "wall"), ==, 5);
        assert_near(length_of_walls(map.level), 3 + 2 + G_SQRT2 + 2 + 1, 1e-6);
        assert_near(distance_to_walls(map.level, dj_vec(2.75, -0.25)), 0, 1e-6);
        assert_refused("tmx", layer_file(3, 1, forms[i]), "map.tmx:2: the layer’s data is damaged");
        assert_refused("tmx", layer_file(3, 3, forms[i]), "does not hold 9 tiles");
    }
}

static void test_merging(void)
{
    g_auto(Imported) ring = import_cells(4, 3, "1,1,1,1, 1,0,0,1, 1,1,1,1", NULL);
    g_assert_cmpint(test_count_parts(ring.level, "wall"), ==, 8);
    assert_near(length_of_walls(ring.level), 14 + 6, 1e-9);

    /* The slab is two boxes that overlap, and meets half of the square's side. */
    g_auto(Imported) step = import_cells(4, 1, "1,3,3,0", NULL);
    g_assert_cmpint(test_count_parts(step.level, "wall"), ==, 6);
    assert_near(length_of_walls(step.level), 8, 1e-9);

    /* Transposed, the slab stands on the right of its cell. */
    g_auto(Imported) turned = import_cells(2, 1, "536870915,1", NULL);
    g_assert_cmpint(test_count_parts(turned.level, "wall"), ==, 4);
    assert_box(walls_box(turned.level, NULL), 0.5, -1, 2, 0, 1e-9);

    g_auto(Imported) icy = import_cells(4, 1, "1,1,4,4", NULL);
    g_assert_cmpint(count_with(icy.level, "wall", "tags", "ice"), ==, 4);
    g_assert_cmpint(count_with(icy.level, "wall", "friction", "0"), ==, 4);
    g_assert_cmpint(test_count_parts(icy.level, "wall"), ==, 8);

    g_auto(Imported) solid = import_cells(3, 2, "1,0,0, 1,1,1", "bodies=true");
    g_assert_cmpint(test_count_parts(solid.level, "polygon"), ==, 1);
    g_assert_cmpint(count_with(solid.level, "particle", "fixed", "true"), ==, 6);
}

static void test_as_a_script_writes(void)
{
    const char *path = test_file(
        "map.tmj",
        "// Generated\n{\"tilewidth\": 100.0, \"tileheight\": 1e2, \"tilesets\": [{"
        "\"firstgid\": 1.0, \"tilewidth\": 100, \"tileheight\": 100, \"tiles\": [{\"id\": 1.0, "
        "\"objectgroup\": {\"objects\": [{\"width\": 100, \"height\": 50}]}}]}], "
        "\"layers\": [{\"width\": 2.0, \"height\": 1, \"data\": [2.0, 2]}]}");
    g_auto(Imported) map = import("tmj", path, NULL);
    assert_box(walls_box(map.level, NULL), 0, -0.5, 2, 0, 1e-9);

    g_auto(TestResult) result = test_cli("check", test_file("empty.tmj", ""), NULL);
    assert_contains(result.err, "the file is empty");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"{\"type\": \"tileset\"}", "“type” is “tileset”, where Tiled’s “map” was expected"},
        {"{\"layers\": [{\"type\": \"objectgroup\", \"objects\": [\n{\"x\": \"1,5\"}]}]}",
         "map.tmj:2: the “x”"},
        {"{\"layers\": [{\"type\": \"objectgroup\", \"objects\": [{\"polygon\": [{\"x\": 1}]}]}]}",
         "“points”"},
        {"{\"layers\": [{\"width\": 1, \"height\": 1, \"data\": [1]}]}",
         "needs the size of its tiles"},
        {"{\"layers\": [{\"width\": 1, \"height\": 1, \"data\": [-1]}]}", "damaged"},
        {"{\"layers\": [{\"width\": 1, \"height\": 1, \"encoding\": \"hex\", \"data\": \"\"}]}",
         "unknown way"},
        {"{\"layers\": [{\"width\": 4001, \"height\": 4000, \"data\": []}]}",
         "more than 16000000 cells"},
        {"{\"layers\": [\n\n", "map.tmj:3: this is not valid JSON"},
        {"map = {}", "map.tmj:1: this is not valid JSON"},
        {"[]", "the outermost value is not an object"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_refused("tmj", test_file("map.tmj", cases[i][0]), cases[i][1]);
    g_file_set_contents(test_path("map.tmj"), "\xff\xfe{\0}\0", 6, NULL);
    assert_refused("tmj", test_path("map.tmj"), "save it as UTF-8");
}

/* Six tiles of 16 by 12 pixels, with a margin of 2 and a spacing of 1. No two pixels are alike. */
static void write_sheet(void)
{
    cairo_surface_t *sheet = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 54, 29);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(sheet);

    for (uint32_t i = 0; i < 54 * 29; i++)
        pixels[i] = (4 * (i % 54)) << 16 | (8 * (i / 54)) << 8;
    cairo_surface_mark_dirty(sheet);
    g_assert_cmpint(cairo_surface_write_to_png(sheet, test_path("sheet.png")), ==, 0);
    cairo_surface_destroy(sheet);
}

static const char *pictured_map(const char *attributes, const char *csv, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "<map version='1.8' %s width='4' height='4' tilewidth='16' tileheight='12'>"
        "<tileset firstgid='1' name='sheet' tilewidth='16' tileheight='12' margin='2' spacing='1'>"
        "<image source='sheet.png'/></tileset>"
        "<layer name='L' width='4' height='4'><data encoding='csv'>%s</data></layer>%s</map>",
        attributes, csv, more);

    write_sheet();
    return test_file("map.tmx", text);
}

/* With `zoom` pixels to each of the map's. */
static cairo_surface_t *draw_level(const DjLevel *level, int width, int height, double zoom)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(picture);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjCamera camera = {{width / zoom / 200, -height / zoom / 200}, 100 * zoom, width, height};

    dj_renderer_draw_level(renderer, cr, level, &camera, DJ_RENDER_CLEAR);
    cairo_destroy(cr);
    cairo_surface_flush(picture);
    return picture;
}

static uint32_t pixel_of(cairo_surface_t *picture, int index)
{
    return ((uint32_t *)cairo_image_surface_get_data(picture))[index];
}

/* Where Tiled fills a pixel, the middle of ours must show the same one of the sheet or the next. */
static void assert_drawn_as_tiled_does(const char *path)
{
    g_auto(TestResult) result = test_spawn("tmxrasterizer", path, test_path("tiled.png"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    g_auto(Imported) map = import("tmx", path, NULL);
    cairo_surface_t *theirs = cairo_image_surface_create_from_png(test_path("tiled.png"));
    int width = cairo_image_surface_get_width(theirs),
        height = cairo_image_surface_get_height(theirs);
    const int zoom = 5;
    cairo_surface_t *ours = draw_level(map.level, zoom * width, zoom * height, zoom);
    int n_filled = 0, n_alike = 0;

    for (int i = 0; i < width * height; i++) {
        int middle = (i / width * zoom + zoom / 2) * zoom * width + i % width * zoom + zoom / 2;
        int a = (int)(pixel_of(theirs, i) & 0xffffff), b = (int)(pixel_of(ours, middle) & 0xffffff);
        bool is_filled = pixel_of(theirs, i) >> 24 == 0xff;
        n_filled += is_filled;
        n_alike += is_filled && abs((a >> 16) - (b >> 16)) <= 4 &&
                   abs((a >> 8 & 0xff) - (b >> 8 & 0xff)) <= 8;
    }
    g_test_message("%d of %d pixels are alike", n_alike, n_filled);
    g_assert_cmpint(n_filled, >, 1000);
    g_assert_cmpfloat(n_alike, >, 0.99 * n_filled);
    cairo_surface_destroy(theirs);
    cairo_surface_destroy(ours);
}

static void test_pictures_against_tmxrasterizer(void)
{
    static const char *const grids[] = {
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='y' staggerindex='odd'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='6'",
        "orientation='hexagonal' staggeraxis='x' staggerindex='odd' hexsidelength='8'",
    };

    if (!test_have_programs("tmxrasterizer"))
        return;
    /* All eight flips, an image layer, and a tile object that is flipped and stretched. */
    assert_drawn_as_tiled_does(
        pictured_map("orientation='orthogonal'",
                     "0,0,0,0, 1,2147483650,1073741827,3221225476, "
                     "536870917,2684354566,1610612737,3758096386, 0,0,0,0",
                     "<imagelayer offsetx='5' offsety='37'><image source='sheet.png'/></imagelayer>"
                     "<objectgroup><object gid='2147483653' x='8' y='10' width='48' "
                     "height='9'/></objectgroup>"));
    for (int i = 0; i < DJ_COUNT(grids); i++)
        assert_drawn_as_tiled_does(pictured_map(grids[i], "1,2,3,4,5,6,1,2,3,4,5,6,1,2,3,4", ""));
    /* A transposed tile is higher than its cell, and so overlaps the row above. */
    assert_drawn_as_tiled_does(pictured_map("orientation='orthogonal' renderorder='left-up'",
                                            "1,2,3,4, 536870917,536870918,536870913,536870914, "
                                            "3,4,5,6, 1,2,3,4",
                                            ""));
}

static void test_pictures(void)
{
    const char *path = pictured_map("", "1,2,3,4,5,6,1,2,3,4,5,6,1,2,3,4",
                                    "<objectgroup><object gid='1' x='90' y='90'/></objectgroup>");
    g_auto(Imported) map = import("tmx", path, "bodies=true");
    g_assert_cmpint(count_with(map.level, "picture", "rides-ref", "polygon1"), ==, 1);
    g_assert_cmpint(count_with(map.level, "polygon", "opacity", "0"), ==, 1);

    /* No field shows between tiles whose edges fall within pixels. */
    cairo_surface_t *picture = draw_level(map.level, 80, 60, 1.37);
    for (int i = 0; i < 80 * 60; i++)
        g_assert_cmpuint(pixel_of(picture, i) >> 24, >=, 0xfc);
    cairo_surface_destroy(picture);

    g_auto(Imported) bare = import("tmx", path, "pictures=false");
    g_assert_cmpint(test_count_parts(bare.level, "picture"), ==, 0);
    test_file("sheet.png", "");
    g_auto(Imported) missing = import("tmx", path, NULL);
    g_assert_cmpint(count_with(missing.level, "wall", "opacity", "1"), ==, 4);
    assert_contains(missing.notes, "were left out: “sheet.png”.");
}

/* Tiled sorts properties, so a part's are compared by name. */
static void assert_same_part(const DjPart *part, const DjPart *other)
{
    g_assert_cmpint(dj_part_n_children(part), ==, dj_part_n_children(other));
    g_assert_cmpint(dj_part_n_set(part), ==, dj_part_n_set(other));
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const char *name = dj_part_nth_set(part, i)->name;
        g_autofree char *own = dj_part_format(part, name), *others = dj_part_format(other, name);
        g_assert_cmpstr(own, ==, others);
    }
    for (int i = 0; i < dj_part_n_children(part); i++) {
        const DjPart *child = dj_part_child(part, i);
        int twin = dj_part_find_child(other, dj_part_type_name(child), dj_part_text(child, "name"));
        g_assert_true(twin >= 0 && dj_part_equal(child, dj_part_child(other, twin)));
    }
}

static void assert_conversion_reads_alike(const char *path)
{
    const char *json = test_path("converted.json");
    g_auto(TestResult) result = test_spawn("tiled", "--export-map", "json", path, json, NULL);
    g_assert_cmpint(result.status, ==, 0);
    g_auto(Imported) from_xml = import("tmx", path, "hidden=true");
    g_auto(Imported) from_json = import("tmj", json, "hidden=true");

    g_assert_cmpint(dj_level_n_slots(from_json.level), ==, dj_level_n_slots(from_xml.level));
    dj_level_foreach(from_xml.level, slot)
        assert_same_part(dj_level_get(from_xml.level, slot), dj_level_get(from_json.level, slot));
}

static void test_tileds_conversion(void)
{
    if (!test_have_programs("tiled"))
        return;
    assert_conversion_reads_alike(test_source_path(FIXTURES "shapes.tmx"));
    assert_conversion_reads_alike(
        pictured_map("orientation='orthogonal'", "1,2,3,4,5,6,1,2,3,4,5,6,1,2,3,4", ""));
}

static void test_tileds_conversion_of_samples(void)
{
    g_auto(GStrv) samples = test_have_programs("tiled") ? list_samples("tmx/") : NULL;

    for (char **sample = samples; sample && *sample; sample++) {
        g_test_message("%s", *sample);
        /* Older versions of Tiled turn a capsule into a box. */
        if (sample_count(*sample, "capsule") == 0)
            assert_conversion_reads_alike(test_sample_path(*sample));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_test_add_func("/tmx-tiles/json", test_json);
    g_test_add_func("/tmx-tiles/encodings", test_encodings);
    g_test_add_func("/tmx-tiles/merging", test_merging);
    g_test_add_func("/tmx-tiles/as-a-script-writes", test_as_a_script_writes);
    g_test_add_func("/tmx-tiles/refusals", test_refusals);
    g_test_add_func("/tmx-tiles/pictures", test_pictures);
    g_test_add_func("/tmx-tiles/pictures-against-tmxrasterizer",
                    test_pictures_against_tmxrasterizer);
    g_test_add_func("/tmx-tiles/tileds-conversion", test_tileds_conversion);
    g_test_add_func("/tmx-tiles/tileds-conversion-of-samples", test_tileds_conversion_of_samples);
    return g_test_run();
}
