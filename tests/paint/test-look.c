/* The look that any part may be given. */
#include "easel.h"
#include "game/rules.h"
#include "game/share.h"
#include "quarters.h"

#define ORANGE 0xff8000ffU
#define TEAL 0x008080ffU

#define CORNERS(values) \
    "<particle id='a' at='-1 -1' " values "/><particle id='b' at='1 -1' " values "/>" \
    "<particle id='c' at='1 1'/><particle id='d' at='-1 1'/>"
#define SQUARE(values) CORNERS("") "<polygon id='square' on='a b c d' " values "/>"
#define BEAM(values) \
    "<particle id='l' at='-1.5 0'/><particle id='r' at='1.5 0'/>" \
    "<rod id='beam' on='l r' solid='true' thickness='0.2' " values "/>"

static Image *draw(const char *parts, unsigned flags)
{
    g_autoptr(DjLevel) level = easel_level("%s", parts);

    return easel_draw(level, USUAL_CAMERA, flags);
}

static DjColor color_in(const char *parts, double x, double y)
{
    g_autoptr(Image) image = draw(parts, 0);

    return color_at(image, x, y);
}

static void test_fill_and_outline(void)
{
    for (unsigned flags = 0; flags <= DJ_RENDER_VECTOR; flags += DJ_RENDER_VECTOR) {
        g_autoptr(Image) square =
            draw(SQUARE("fill-color='#ff8000' outline-color='#008080' outline-width='0.2'"), flags);
        g_autoptr(Image) beam =
            draw(BEAM("fill-color='#ff8000' outline-color='#008080' outline-width='0.1'"), flags);

        assert_color(color_at(square, 0.87, 0), ORANGE);
        assert_color(color_at(square, 0.93, 0), TEAL);
        assert_color(color_at(square, 1.07, 0), TEAL);
        assert_color(color_at(square, 1.13, 0), DJ_WHITE);
        assert_color(color_at(beam, 0, 0), ORANGE);
        assert_color(color_at(beam, 0, 0.13), TEAL);
        assert_color(color_at(beam, 0, 0.23), DJ_WHITE);
    }
    assert_color(color_in(SQUARE("fill-color='#ff8000' outline-width='0'"), 0.99, 0), ORANGE);
}

static void test_clear_black_is_a_colour(void)
{
    static const char *const hidden[] = {
        SQUARE("fill-color='#00000000' outline-color='#00000000'"),
        "<material name='Glass' fill-color='#00000000' outline-color='#00000000'/>" SQUARE(
            "material='Glass'"),
    };

    for (int i = 0; i < DJ_COUNT(hidden); i++) {
        g_autoptr(Image) image = draw(hidden[i], 0);

        g_assert_true(dj_box_is_empty(inked_box(image)));
    }
    assert_color(color_in(BEAM("fill-color='#00000000'"), 0, 0), DJ_WHITE);
}

static void test_opacity(void)
{
    g_autoptr(DjLevel) level = easel_level(SQUARE("fill-color='#000000' opacity='0'"));
    g_autoptr(Image) played = easel_draw(level, USUAL_CAMERA, 0);
    g_autoptr(Image) designed = easel_draw(level, USUAL_CAMERA, DJ_RENDER_DESIGN);
    DjStage stage = dj_stage_for_level(level);
    DjActor square = {&stage, dj_level_find(level, "square")};

    assert_color(color_in(SQUARE("fill-color='#000000' opacity='0.5'"), 0, 0), 0x808080ff);
    g_assert_true(dj_box_is_empty(inked_box(played)));
    assert_color(color_at(designed, 0, 0), 0xccccccff);
    g_assert_cmpfloat(dj_actor_distance(square, dj_vec(0, 0), 0.01), ==, 0);
}

#define STACK(square, beam) \
    SQUARE("fill-color='#ff8000' " square) BEAM("fill-color='#008080' " beam)

static void test_draw_order(void)
{
    assert_color(color_in(STACK("", ""), 0, 0), TEAL);
    assert_color(color_in(STACK("draw-order='1'", ""), 0, 0), ORANGE);
    assert_color(color_in(STACK("", "draw-order='-1'"), 0, 0), ORANGE);
    assert_color(color_in(STACK("draw-order='2'", "draw-order='1'"), 0, 0), ORANGE);
    assert_color(color_in(STACK("draw-order='-1'", "draw-order='-2'"), 0, 0), ORANGE);
    assert_color(color_in(STACK("draw-order='3'", "draw-order='3'"), 0, 0), TEAL);

    g_autoptr(DjLevel) level = easel_level(STACK("draw-order='1'", ""));
    DjPartIndex *index = dj_part_index_new(level);
    g_autoptr(GArray) hits = dj_part_index_pick(index, dj_vec(0, 0), 0.01, 0.01);
    g_assert_cmpint(g_array_index(hits, int, 0), ==, dj_level_find(level, "square"));
    dj_part_index_free(index);
}

#define TEXTURE "texture-file='quarters.png' texture-size='0.8' "

/* At the second scale the square is small enough for the rasteriser, and at the first it is not. */
static void test_texture_repeats(void)
{
    write_quarters(32, 32);
    g_autoptr(DjLevel) level = easel_level(SQUARE(TEXTURE "opacity='0.5'"));

    for (int scale = 120; scale >= 60; scale /= 2) {
        DjCamera camera = {{0, 0}, scale, 400, 300};
        g_autoptr(Image) image = easel_draw(level, camera, 0);

        for (int i = 0; i < 25; i++) {
            static const DjColor pale[] = {0x8080ffff, 0x808080ff, 0xff8080ff, 0x80ff80ff};
            int column = i % 5, row = i / 5;
            DjVec at = dj_camera_to_pixels(&camera, dj_vec(0.4 * column - 0.8, 0.4 * row - 0.8));

            assert_color(pixel_at(image, (int)at.x, (int)at.y), pale[column % 2 + 2 * (row % 2)]);
        }
    }
    assert_color(color_in(BEAM(TEXTURE), -1.3, 0.05), TOP_LEFT);
    assert_color(color_in(BEAM(TEXTURE), -0.1, -0.05), BOTTOM_RIGHT);
    assert_color(color_in(BEAM(TEXTURE), -0.1, 0.13), DJ_WHITE);
}

/* A quarter turn in a second takes what was at (x, y) to (-y, x). */
static void test_texture_rides(void)
{
    write_quarters(32, 32);
    g_autoptr(DjLevel) level =
        easel_level("<physics gravity='0 0' drag='0'/><particle id='hub' at='0 0'/>"
                    "<particle id='rim' at='1 0' velocity='0 1.5707963'/>"
                    "<disc id='wheel' on='hub rim' texture-file='quarters.png' texture-size='2'/>");
    g_autoptr(Image) before = easel_draw(level, USUAL_CAMERA, 0);
    g_autoptr(Image) after = easel_draw_run(level, 1, USUAL_CAMERA, 0);

    assert_color(color_at(before, -0.5, 0.5), TOP_LEFT);
    assert_color(color_at(after, -0.5, -0.5), TOP_LEFT);
    assert_color(color_at(after, -0.5, 0.5), TOP_RIGHT);
    assert_color(color_at(after, 0.8, 0.8), DJ_WHITE);
}

/* Steel holds 10 N: the particle's kilogram, and one of its own two. */
static DjColor color_under_load(const char *values)
{
    g_autoptr(DjLevel) level =
        easel_level("<material name='Steel' weight='1' fill-color='#008080'/>"
                    "<physics gravity='0 -5'/><particle id='top' at='0 1' fixed='true'/>"
                    "<particle id='weight' at='0 -1'/>"
                    "<rod id='r' on='top weight' %s/>",
                    values);
    g_autoptr(Image) image = easel_draw_run(level, 0.5, USUAL_CAMERA, 0);

    return color_at(image, 0, 0);
}

static void test_materials_show_their_load(void)
{
    assert_color(color_under_load("fill-color='#008080' strength='20'"), TEAL);
    assert_color(color_under_load("material='Steel'"), TEAL);
    assert_color(color_under_load("material='Steel' strength='1e5'"), TEAL);
    assert_color(color_under_load("material='Steel' strength='20'"), DJ_AMBER);
    assert_color(color_under_load("material='Steel' strength='10.05'"), DJ_RED);
}

/* A line that is not a coil inks nothing beyond its own width. */
static double height_of_rod(const char *values)
{
    g_autoptr(DjLevel) level = easel_level(
        "<material name='Steel' thickness='0.3' fill-color='#008080'/>"
        "<particle id='l' at='-1.5 0' opacity='0'/><particle id='r' at='1.5 0' opacity='0'/>"
        "<rod id='beam' on='l r' fill-color='#008080' %s/>",
        values);
    g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);

    return dj_box_size(inked_box(image)).y / USUAL_CAMERA.scale;
}

static void test_a_stiff_material_is_a_beam(void)
{
    assert_near(height_of_rod("material='Steel'"), 0.3, 0.025);
    assert_near(height_of_rod("material='Steel' stiffness='1e6'"), 0.3, 0.025);
    assert_near(height_of_rod("stiffness='1e6'"), 0.03, 0.025);
    assert_near(height_of_rod("material='Steel' stiffness='200'"), 0.12, 0.025);
}

static void test_areas_are_filled(void)
{
    static const char *const types[] = {"water", "goal", "no-go", "build-zone", "fan"};

    write_quarters(32, 32);
    for (int i = 0; i < DJ_COUNT(types); i++) {
        g_autoptr(DjLevel) level =
            easel_level("<%s id='filled' from='-1.9 -1' to='-0.1 1' fill-color='#ff8000'/>"
                        "<%s id='tiled' from='0.1 -1' to='1.9 1' " TEXTURE "/>",
                        types[i], types[i]);
        g_autoptr(Image) image = easel_draw(level, USUAL_CAMERA, 0);
        DjStage stage = dj_stage_for_level(level);
        DjActor filled = {&stage, dj_level_find(level, "filled")};

        assert_color(color_at(image, -1.75, -0.85), ORANGE);
        assert_color(color_at(image, 0.2, -0.6), BOTTOM_LEFT);
        g_assert_cmpfloat(dj_actor_distance(filled, dj_vec(-1.5, -0.6), 0.01), >, 0.1);
    }
}

static void test_a_type_keeps_its_own_meaning(void)
{
    static const char *const own = "<particle id='l' at='-1 0'/><particle id='r' at='1 0'/>"
                                   "<test.filter id='f' on='l r' opacity='0' material='7'/>";
    g_autoptr(DjLevel) missing = easel_level("<acme.glass id='g' opacity='frosted'/>");

    assert_color(color_in(own, 0, 0), DJ_INK);
    g_assert_cmpstr(dj_part_text(test_part(missing, "g"), "opacity"), ==, "frosted");
}

#define PATTERN \
    "<particle id='seed' at='1 0' radius='0.5' fill-color='#000000'/>" \
    "<particle id='post' at='-1 0' fixed='true'/><test.mould id='m' pattern-ref='seed'/>"

static void test_patterns_are_for_designers(void)
{
    g_autoptr(DjLevel) level = easel_level(PATTERN);
    g_autoptr(Image) designed = draw(PATTERN, DJ_RENDER_DESIGN);
    g_autoptr(Image) running = easel_draw_run(level, 0, USUAL_CAMERA, DJ_RENDER_DESIGN);

    assert_color(color_at(designed, 1, 0), 0x8c8c8cff);
    assert_color(color_in(PATTERN, 1, 0), DJ_WHITE);
    assert_color(color_at(running, 1, 0), DJ_WHITE);
    g_assert_cmpfloat(dj_level_bounds(level, NULL, 0).max.x, <, -0.9);
}

#define ALL_OF_A_LOOK \
    "fill-color='#ff800080' outline-color='#008080' outline-width='0' opacity='0.5' " \
    "draw-order='-3' " TEXTURE

static void test_a_share_code_carries_it(void)
{
    g_autoptr(DjLevel) level = test_level("<solution><particle id='p' at='0 0' " ALL_OF_A_LOOK
                                          "material='Oak'/></solution>");
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    DJ_AUTOFREE char *code = dj_share_write("pack", "level", solution);
    DJ_AUTOFREE char *level_id = NULL;
    g_autoptr(DjPart) read = dj_share_read(test_registry(), code, "pack", &level_id, NULL);
    g_autoptr(DjPart) particle = dj_part_copy(dj_part_child(read, 0));

    dj_part_set_id(particle, "p");
    g_assert_true(dj_part_equal(particle, dj_part_child(solution, 0)));
}

static void test_players_choose_no_look(void)
{
    static const char *const looks[] = {"",
                                        "fill-color='#ffffff'",
                                        "outline-color='#ffffff'",
                                        "outline-width='9'",
                                        "opacity='0'",
                                        "draw-order='9'",
                                        "texture-file='x.png'",
                                        "texture-size='2'"};

    for (int i = 0; i < DJ_COUNT(looks); i++) {
        g_autoptr(DjLevel) level = test_level("<rules><allow name='particle'/></rules>"
                                              "<solution><particle id='p' at='0 0' %s/></solution>",
                                              looks[i]);
        g_autoptr(DjLevel) build =
            dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
        DJ_AUTO(DjProblems) problems = dj_build_check(build, dj_level_n_slots(level), NULL);

        g_assert_cmpint(problems->count, ==, i > 0);
    }
}

static void convert(const char *from, const char *to)
{
    g_auto(TestResult) result = test_cli("convert", test_path(from), "-o", test_path(to), NULL);

    g_assert_cmpint(result.status, ==, 0);
}

static void test_exports_carry_it(void)
{
    write_quarters(32, 32);
    g_autoptr(DjLevel) level = easel_level(SQUARE(ALL_OF_A_LOOK));

    convert("level.djlevel", "level.json");
    convert("level.djlevel", "level.tmx");
    convert("level.tmx", "back.djlevel");

    g_autofree char *json = test_read(test_path("level.json"));
    g_autoptr(DjLevel) back =
        dj_level_load(dj_level_registry(level), test_path("back.djlevel"), NULL);
    assert_contains(json, "\"draw-order\":-3");
    assert_contains(json, "\"fill-color\":\"#ff800080\"");
    g_assert_true(dj_part_equal(test_part(back, "square"), test_part(level, "square")));
}

static void test_a_texture_must_be_a_picture(void)
{
    test_file("quarters.png", "Some private notes.");
    g_autoptr(DjLevel) level = easel_level(SQUARE(TEXTURE));
    g_auto(TestResult) checked = test_cli("check", test_path("level.djlevel"), NULL);
    g_auto(TestResult) baked = test_cli("convert", test_path("level.djlevel"), "-o",
                                        test_path("level.djgame"), "--unverified", NULL);

    assert_contains(checked.out, "not a picture");
    assert_contains(baked.err, "not a picture");
    g_assert_false(g_file_test(test_path("level.djgame"), G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/look/fill-and-outline", test_fill_and_outline);
    g_test_add_func("/look/clear-black", test_clear_black_is_a_colour);
    g_test_add_func("/look/opacity", test_opacity);
    g_test_add_func("/look/draw-order", test_draw_order);
    g_test_add_func("/look/texture-repeats", test_texture_repeats);
    g_test_add_func("/look/texture-rides", test_texture_rides);
    g_test_add_func("/look/load", test_materials_show_their_load);
    g_test_add_func("/look/own-meaning", test_a_type_keeps_its_own_meaning);
    g_test_add_func("/look/patterns", test_patterns_are_for_designers);
    g_test_add_func("/look/share-code", test_a_share_code_carries_it);
    g_test_add_func("/look/exports", test_exports_carry_it);
    g_test_add_func("/look/not-a-picture", test_a_texture_must_be_a_picture);
    g_test_add_func("/look/players", test_players_choose_no_look);
    g_test_add_func("/look/stiff-material-is-a-beam", test_a_stiff_material_is_a_beam);
    g_test_add_func("/look/areas-are-filled", test_areas_are_filled);
    return g_test_run();
}
