/* Draws moving levels offscreen, with everything in view, against plain Cairo. */
#include <dejeweled/render.h>
#include <glib/gstdio.h>

#include "bench.h"
#include "median.h"
#include "modules/modules.h"

#define WIDTH 1600
#define HEIGHT 900
#define N_FRAMES 9
#define FRAME_MS (1000.0 / DJ_FRAME_RATE)

typedef struct {
    DjLevel *level;
    DjFrame *frames[N_FRAMES];
    DjCamera camera;
    int density;
    GArray *ends; /* For plain Cairo: the two particles of each part, found beforehand. */
    DjRenderer *renderer;
} Scene;

typedef void (*DrawFunc)(const Scene *scene, cairo_t *cr, const DjFrame *frame);

static void draw_ours(const Scene *scene, cairo_t *cr, const DjFrame *frame)
{
    dj_renderer_draw_frame(scene->renderer, cr, frame, &scene->camera, 0);
}

static DjVec pixel_of(const Scene *scene, const DjFrame *frame, int slot)
{
    return dj_camera_to_pixels(&scene->camera, dj_actor_position(dj_frame_actor(frame, slot), 0));
}

/* One stroke for each rod and one fill for each particle, with no glow. */
static void draw_plain(const Scene *scene, cairo_t *cr, const DjFrame *frame)
{
    const int *ends = (const int *)scene->ends->data;

    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.1, 0.5, 0.9);
    cairo_set_line_width(cr, 3);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    for (guint i = 0; i < scene->ends->len; i += 2) {
        DjVec a = pixel_of(scene, frame, ends[i]), b = pixel_of(scene, frame, ends[i + 1]);

        if (ends[i] == ends[i + 1]) {
            cairo_arc(cr, a.x, a.y, 3, 0, 2 * DJ_PI);
            cairo_fill(cr);
        } else {
            cairo_move_to(cr, a.x, a.y);
            cairo_line_to(cr, b.x, b.y);
            cairo_stroke(cr);
        }
    }
}

/* The median, in milliseconds. */
static double time_frames(const Scene *scene, DrawFunc draw)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, scene->camera.width * scene->density, HEIGHT * scene->density);
    double times[N_FRAMES];

    cairo_surface_set_device_scale(surface, scene->density, scene->density);
    cairo_t *cr = cairo_create(surface);
    for (int i = 0; i < N_FRAMES; i++) {
        double start = bench_cpu_ms();
        draw(scene, cr, scene->frames[i]);
        times[i] = bench_cpu_ms() - start;
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return median(times, N_FRAMES);
}

/* Takes `level`. */
static Scene scene_new(DjLevel *level, int width, int density)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjWorld) world = dj_world_new(level, &error);
    Scene scene = {level, .camera = dj_camera_for_level(level, NULL, width, HEIGHT), density,
                   g_array_new(FALSE, FALSE, sizeof(int)), dj_renderer_new()};

    for (int i = 0; i < N_FRAMES; i++) {
        if (!world || !dj_world_step(world, &error))
            g_error("%s", error->message);
        scene.frames[i] = dj_frame_capture(world);
    }
    dj_level_foreach(level, slot) {
        DjActor actor = dj_world_actor(world, slot);
        int ends[] = {dj_actor_particle(actor, 0).slot,
                      dj_actor_particle(actor, dj_actor_n_particles(actor) - 1).slot};
        g_array_append_vals(scene.ends, ends, DJ_COUNT(ends));
    }
    return scene;
}

static void scene_clear(Scene *scene)
{
    for (int i = 0; i < N_FRAMES; i++)
        dj_frame_unref(scene->frames[i]);
    dj_level_free(scene->level);
    g_array_unref(scene->ends);
    dj_renderer_free(scene->renderer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

/* A swaying net over a floor: one particle for every two rods, 16 metres across for each `size`. */
static DjLevel *make_net(const DjRegistry *registry, int n_parts, double size)
{
    DjLevel *level = dj_level_new(registry);
    int columns = (int)ceil(sqrt(n_parts / 3.0 * WIDTH / HEIGHT));
    double spacing = 16 * size / columns;
    g_autofree const char **ids = g_new0(const char *, n_parts);
    const char *left = dj_level_add_particle(level, dj_vec(0, -spacing), "fixed=true");
    const char *right = dj_level_add_particle(level, dj_vec(1, -spacing), "fixed=true");

    dj_level_add_part(level, "wall", DJ_ON(left, right), "endless=true");
    for (int i = 0; dj_level_n_parts(level) < n_parts; i++) {
        int column = i % columns, row = i / columns;
        DjVec at = {spacing * (column + 0.25 * sin(row)), spacing * (row + 0.25 * sin(column))};

        ids[i] = dj_level_add_particle(level, at, "solid=false;velocity=%g 1", sin(0.3 * row));
        if (column > 0)
            dj_level_add_part(level, "rod", DJ_ON(ids[i - 1], ids[i]), NULL);
        if (row > 0)
            dj_level_add_part(level, "rod", DJ_ON(ids[i - columns], ids[i]), NULL);
    }
    return level;
}

static DjLevel *make_one_part(const DjRegistry *registry, const char *type, const char *presets)
{
    DjLevel *level = dj_level_new(registry);
    const char *from = dj_level_add_particle(level, dj_vec(0, 0), NULL);
    const char *to = dj_level_add_particle(level, dj_vec(16, 9), NULL);

    dj_level_add_part(level, type, DJ_ON(from, to), "%s", presets);
    return level;
}

static char *make_photograph(void)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 3200, 1800);
    char *path = NULL;

    g_close(g_file_open_tmp("dejeweled-XXXXXX.png", &path, NULL), NULL);
    cairo_surface_write_to_png(surface, path);
    cairo_surface_destroy(surface);
    return path;
}

static void against_plain(const char *name, DjLevel *level, double target)
{
    g_auto(Scene) scene = scene_new(level, WIDTH, 1);
    double ours = time_frames(&scene, draw_ours), plain = time_frames(&scene, draw_plain);

    g_print("%-34s %8.2f %8.2f %6.2f %7.2f\n", name, ours, plain, ours / plain, target);
}

static void against_clock(const char *name, DjLevel *level, int n_panes, int density)
{
    g_auto(Scene) scene = scene_new(level, WIDTH / n_panes, density);
    double ours = n_panes * time_frames(&scene, draw_ours);

    g_print("%-34s %8.2f %8.2f %6.2f\n", name, ours, FRAME_MS, ours / FRAME_MS);
}

int main(void)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_autofree char *photograph = make_photograph();
    g_autofree char *pieces =
        g_strdup_printf("columns=40;rows=25;gap=0.2;spin=0.7;picture-file=%s", photograph);

    dj_registry_load(registry, SHAPES_MODULE);
    g_print("%-34s %8s %8s %6s %7s\n", "Drawing at 1600x900", "ms", "plain", "ratio", "target");
    against_plain("3,000 parts, 16 m across", make_net(registry, 3000, 1), 1.0 / 2);
    against_plain("3,000 parts, 48 m across", make_net(registry, 3000, 3), 1.0 / 2);
    against_plain("30,000 parts, 16 m across", make_net(registry, 30000, 1), 1.0 / 3);
    against_plain("30,000 parts, 48 m across", make_net(registry, 30000, 3), 1.0 / 3);

    g_print("\n%-34s %8s %8s %6s\n", "With full detail", "ms", "frame", "ratio");
    against_clock("200 parts in two panes", make_net(registry, 200, 0.6), 2, 1);
    against_clock("The same at twice the density", make_net(registry, 200, 0.6), 2, 2);
    against_clock("10,000 glowing sparks", make_one_part(registry, "test.sparks", "count=10000"), 1,
                  1);
    against_clock("1,000 turned jigsaw pieces", make_one_part(registry, "test.picture", pieces), 1,
                  1);
    g_unlink(photograph);
    return 0;
}
