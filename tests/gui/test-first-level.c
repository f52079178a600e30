/* The editor's main job, from an empty window to an exported pack. */
#include <dejeweled/pack.h>

#include "steps.h"

#define GRAVITY 9.81
#define RADIUS 0.05

/* Ids of the particles that the test draws. */
typedef struct {
    const char *top, *bob;
    const char *short_end, *long_end, *pivot;
    const char *hinge, *first_arm, *second_arm;
} Drawing;

static DjVec position(const DjLevel *level, const char *id)
{
    return dj_part_vector(test_part(level, id), "at");
}

static const char *particle_near(const DjLevel *level, double x, double y)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (dj_part_is_particle(part) &&
            dj_vec_distance(dj_part_vector(part, "at"), dj_vec(x, y)) < 0.1)
            return dj_part_id(part);
    }
    g_error("No particle was drawn at (%g, %g)", x, y);
}

static void draw_rod(double x1, double y1, double x2, double y2)
{
    gui_key("r");
    gui_drag(gui_at(x1, y1), gui_at(x2, y2));
}

static void fix_particle(double x, double y)
{
    gui_key("v");
    gui_click_at(gui_at(x, y));
    gui_click("DjSidePanel > GtkListBoxRow:Fixed > GtkSwitch");
    gui_click_at(gui_at(2.5, -1.5));
}

static void draw_contraption(void)
{
    draw_rod(-2, 3.5, -1.5, 2.5);
    fix_particle(-2, 3.5);

    gui_key("p");
    gui_click_at(gui_at(1, 3));
    fix_particle(1, 3);
    draw_rod(0.5, 3, 2.5, 3);
    gui_key("n");
    gui_click_at(gui_at(1, 3));
    gui_click_at(gui_at(1.75, 3));

    draw_rod(-1.5, 1, -2, 0.5);
    draw_rod(-1.5, 1, -1, 0.5);
    gui_key("d");
    gui_click_at(gui_at(-1.5, 1));
    gui_click_at(gui_at(-2, 0.5));
    gui_click_at(gui_at(-1, 0.5));

    gui_key("w");
    gui_drag(gui_at(-2.5, -0.5), gui_at(2.5, -0.5));
    gui_key("Escape v");
}

/* For each id, a GArray of the DjVec that `simulate` gives for each frame. */
static GHashTable *simulate(const char *path, const char *seconds)
{
    g_auto(TestResult) result =
        test_cli("simulate", path, "--seconds", seconds, "--every", "1", NULL);
    GHashTable *paths =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);

    g_assert_cmpint(result.status, ==, 0);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(result.out), "\n", -1);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        DjVec at = dj_vec(g_ascii_strtod(cells[2], NULL), g_ascii_strtod(cells[3], NULL));
        if (!g_hash_table_contains(paths, cells[1]))
            g_hash_table_insert(paths, g_strdup(cells[1]), g_array_new(FALSE, FALSE, sizeof at));
        g_array_append_val((GArray *)g_hash_table_lookup(paths, cells[1]), at);
    }
    return paths;
}

static DjVec at_frame(GHashTable *paths, const char *id, int frame)
{
    const GArray *path = g_hash_table_lookup(paths, id);

    g_assert_cmpint(frame, <, path->len);
    return g_array_index(path, DjVec, frame);
}

/* From rest at `amplitude` to the bottom, by the arithmetic-geometric mean. */
static double quarter_period(double length, double amplitude)
{
    double a = 1, b = cos(amplitude / 2);

    for (int i = 0; i < 8; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return DJ_PI / 2 * sqrt(length / GRAVITY) / a;
}

/* When the particle first passes under the point that it swings about. */
static double time_of_bottom(GHashTable *paths, const char *id, DjVec centre)
{
    int frame = 1;

    while (at_frame(paths, id, frame).x > centre.x)
        frame++;
    double before = at_frame(paths, id, frame - 1).x, after = at_frame(paths, id, frame).x;
    return (frame - (centre.x - after) / (before - after)) * DJ_FRAME_TIME;
}

static void check_pendulum(GHashTable *paths, const Drawing *drawing)
{
    DjVec top = at_frame(paths, drawing->top, 0);
    DjVec arm = dj_vec_sub(at_frame(paths, drawing->bob, 0), top);

    assert_near(time_of_bottom(paths, drawing->bob, top),
                quarter_period(dj_vec_length(arm), atan2(arm.x, -arm.y)), 0.002);
    assert_near(dj_vec_distance(at_frame(paths, drawing->bob, 180), top), dj_vec_length(arm), 1e-4);
}

/* Equal masses at a and b from the pivot swing as one does at (a² + b²) / (b - a). */
static void check_lever(GHashTable *paths, const Drawing *drawing)
{
    DjVec pivot = at_frame(paths, drawing->pivot, 0);
    double a = dj_vec_distance(at_frame(paths, drawing->short_end, 0), pivot);
    double b = dj_vec_distance(at_frame(paths, drawing->long_end, 0), pivot);

    assert_near(time_of_bottom(paths, drawing->long_end, pivot),
                quarter_period((a * a + b * b) / (b - a), DJ_PI / 2), 0.01);
    assert_near(dj_vec_distance(at_frame(paths, drawing->long_end, 180), pivot), b, 1e-3);
}

/* It falls on its two arms, and stands there without spreading them. */
static void check_door(GHashTable *paths, const Drawing *drawing, double floor_height)
{
    double span = dj_vec_distance(at_frame(paths, drawing->first_arm, 0),
                                  at_frame(paths, drawing->second_arm, 0));
    DjVec first = at_frame(paths, drawing->first_arm, 180);
    DjVec second = at_frame(paths, drawing->second_arm, 180);

    assert_near(dj_vec_distance(first, second), span, 1e-3);
    assert_near(first.y, floor_height + RADIUS, 0.01);
    assert_near(second.y, floor_height + RADIUS, 0.01);
    g_assert_cmpfloat(at_frame(paths, drawing->hinge, 180).y, >, first.y + 0.4);
}

static void check_motion(const char *path, const DjLevel *level)
{
    g_autoptr(GHashTable) paths = simulate(path, "3");
    Drawing drawing = {
        .top = particle_near(level, -2, 3.5),
        .bob = particle_near(level, -1.5, 2.5),
        .short_end = particle_near(level, 0.5, 3),
        .long_end = particle_near(level, 2.5, 3),
        .pivot = particle_near(level, 1, 3),
        .hinge = particle_near(level, -1.5, 1),
        .first_arm = particle_near(level, -2, 0.5),
        .second_arm = particle_near(level, -1, 0.5),
    };

    check_pendulum(paths, &drawing);
    check_lever(paths, &drawing);
    check_door(paths, &drawing, position(level, particle_near(level, 2.5, -0.5)).y);
}

/* Returns the pack's one level. */
static const DjLevel *export_pack(const char *name)
{
    gui_click("@win.export");
    gui_click("DjJobDialog > #accept_button");
    gui_choose_file(test_path(name));
    gui_wait(!gui_exists("DjJobDialog"));
    DjPack *pack = test_load_pack(test_path(name));
    g_test_queue_destroy((GDestroyNotify)dj_pack_free, pack);
    g_assert_cmpint(dj_pack_n_levels(pack), ==, 1);
    return dj_pack_level(pack, 0);
}

static void test_draw_play_save_export(void)
{
    const char *path = test_path("contraption.djlevel");

    gui_start(NULL);
    gui_click("DjStartPage > @win.new");
    gui_look_at(0, 1, 80);
    draw_contraption();
    g_assert_cmpint(gui_count_parts("rod"), ==, 4);
    g_assert_cmpint(gui_count_parts("pin"), ==, 1);
    g_assert_cmpint(gui_count_parts("door"), ==, 1);
    g_assert_cmpint(gui_count_parts("wall"), ==, 1);
    g_assert_cmpint(gui_count_parts("particle"), ==, 10);
    const char *drawn = gui_level_xml();

    gui_click("@live.play");
    gui_wait(gui_frame() > 30);
    gui_screenshot("first-level", NULL);
    draw_rod(1, 0.5, 2, 0.5);
    g_assert_cmpint(gui_count_parts("rod"), ==, 5);
    gui_key("ctrl+z");
    g_assert_cmpstr(gui_level_xml(), ==, drawn);

    gui_key("ctrl+s");
    gui_choose_file(path);
    gui_wait(gui_says("#title", "contraption.djlevel"));
    gui_key("ctrl+w");
    gui_click("DjStartPage > @win.open");
    gui_choose_file(path);
    g_assert_cmpstr(gui_level_xml(), ==, drawn);

    g_assert_cmpint(dj_level_n_parts(export_pack("contraption.djpack")), ==, 17);
    const DjLevel *level = gui_level();
    quit();
    check_motion(path, level);
}

/* The mean height of the ink in the live pane's picture, in pixels from its top. */
static double ink_depth(const char *picture)
{
    cairo_surface_t *surface = cairo_image_surface_create_from_png(picture);
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    double ink = 0, moment = 0;

    /* The captions and meters lie in the top and bottom sixths. */
    for (int y = height / 6; y < height - height / 6; y++) {
        const uint32_t *row =
            (const uint32_t *)(cairo_image_surface_get_data(surface) +
                               (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
        for (int x = 0; x < width; x++) {
            double darkness = 255 - (row[x] >> 16 & 255);
            ink += darkness;
            moment += darkness * y;
        }
    }
    cairo_surface_destroy(surface);
    return moment / ink;
}

static void test_bridge(void)
{
    const char *bridge = test_sample_path("xspringies/bridge.xsp");

    if (!bridge)
        return;
    gui_start(bridge, NULL);
    int rods = gui_count_parts("rod"), parts = dj_level_n_parts(gui_level());
    g_assert_cmpint(rods, ==, 374);
    gui_wait(gui_frame() > 60);
    gui_click("@live.play");
    double sagged = ink_depth(gui_screenshot("bridge-sagged", "DjLivePane"));
    gui_screenshot("bridge", NULL);
    gui_click("@live.reset");
    gui_wait(gui_frame() == 0);
    g_assert_cmpfloat(sagged, >, ink_depth(gui_screenshot("bridge-at-rest", "DjLivePane")));

    DjCamera camera = gui_camera("DjCanvas");
    DjBox view = dj_camera_box(&camera);
    draw_rod(camera.centre.x - 1, view.max.y - 60 / camera.scale, camera.centre.x + 1,
             view.max.y - 60 / camera.scale);
    g_assert_cmpint(gui_count_parts("rod"), ==, rods + 1);
    g_assert_cmpint(dj_level_n_parts(export_pack("bridge.djpack")), ==, parts + 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/first-level/draw-play-save-export", test_draw_play_save_export);
    gui_add("/first-level/bridge", test_bridge);
    return gui_run();
}
