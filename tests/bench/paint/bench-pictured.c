/* The live pane's work for each frame, while 500 bodies that wear pictures tumble into a heap. */
#include <dejeweled/registry.h>
#include <glib/gstdio.h>

#include "bench.h"
#include "edit/duplicate.h"
#include "edit/pictured-body.h"
#include "median.h"
#include "render/editing.h"

#define COLUMNS 25
#define N_BODIES 500
#define N_FRAMES 180
#define PITCH 1.5 /* m */
#define FRAME_MS (1000.0 / DJ_FRAME_RATE)

/* A shaded disc or hexagon, 128 pixels across, with clear corners. */
static char *make_sprite(int n_corners)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 128, 128);
    cairo_t *cr = cairo_create(surface);
    cairo_pattern_t *shade = cairo_pattern_create_linear(0, 0, 128, 128);
    char *path = NULL;

    cairo_pattern_add_color_stop_rgb(shade, 0, 1, 0.6, 0.1);
    cairo_pattern_add_color_stop_rgb(shade, 1, 0.2, 0.1, 0.6);
    cairo_set_source(cr, shade);
    for (int i = 0; i < n_corners; i++)
        cairo_line_to(cr, 64 + 63 * cos(2 * DJ_PI * i / n_corners),
                      64 + 63 * sin(2 * DJ_PI * i / n_corners));
    cairo_fill(cr);
    g_close(g_file_open_tmp("dejeweled-XXXXXX.png", &path, NULL), NULL);
    cairo_surface_write_to_png(surface, path);
    cairo_pattern_destroy(shade);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return path;
}

static void add_wall(DjLevel *level, DjVec from, DjVec to)
{
    const char *first = dj_level_add_particle(level, from, "fixed=true");
    const char *second = dj_level_add_particle(level, to, "fixed=true");

    dj_level_add_part(level, "wall", DJ_ON(first, second), "endless=true");
}

/* The bodies are traced, as by a drop on the canvas. */
static DjLevel *make_heap(const DjRegistry *registry, const char *sprite)
{
    DjLevel *level = dj_level_new(registry);
    DjTransform places[N_BODIES - 1];
    g_autoptr(GError) error = NULL;

    if (!dj_edit_trace_body(level, sprite, dj_vec(0, 0), &error))
        g_error("%s", error->message);
    for (int i = 1; i < N_BODIES; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        DjVec turn = {cos(i), sin(i)};
        places[i - 1] = (DjTransform){
            turn, dj_vec_left(turn), {PITCH * (column + 0.4 * (row % 2)), PITCH * row}};
    }

    g_autoptr(GArray) first = dj_slots_from(level, 0);
    if (dj_edit_duplicate(level, first, places, DJ_COUNT(places), &error) < 0)
        g_error("%s", error->message);
    add_wall(level, dj_vec(-1, -1), dj_vec(PITCH * COLUMNS, -1));
    add_wall(level, dj_vec(-1, 1), dj_vec(-1, 0));
    add_wall(level, dj_vec(PITCH * COLUMNS, 0), dj_vec(PITCH * COLUMNS, 1));
    return level;
}

/* A picture that fills the view, and a bank with a texture under the lower third of the heap. */
static void add_scenery(DjLevel *level, const char *picture)
{
    static const DjVec bank[] = {{-9, -5}, {50, -5}, {50, 6}, {-9, 10}};
    const char *corners[DJ_COUNT(bank) + 1] = {NULL};

    for (int i = 0; i < DJ_COUNT(bank); i++)
        corners[i] = dj_level_add_particle(level, bank[i], "fixed=true");
    dj_level_add_part(level, "polygon", corners,
                      "solid=false;draw-order=-1;texture-size=3;texture-file=%s", picture);
    dj_level_add_part(level, "backdrop", DJ_ON(NULL),
                      "from=-10 14;to=50 14;color=#bfe3ff;draw-order=-100;image-file=%s", picture);
}

/* As the pane does it: on a new surface, with loads. */
static double time_drawing(DjRenderer *renderer, const DjFrame *frame, const DjCamera *camera)
{
    double start = bench_cpu_ms();
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera->width, camera->height);
    cairo_t *cr = cairo_create(surface);

    dj_renderer_draw_frame(renderer, cr, frame, camera, DJ_RENDER_LOADS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return bench_cpu_ms() - start;
}

/* The forecast steps on one thread while the pane draws on another, so each has a whole frame. */
static void measure(const DjRegistry *registry, const char *name, int n_corners, bool with_scenery)
{
    g_autofree char *sprite = make_sprite(n_corners);
    g_autoptr(DjLevel) level = make_heap(registry, sprite);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjRenderer) renderer = dj_renderer_new_fine();
    DjCamera pane = dj_camera_for_level(level, NULL, 800, 900);
    DjCamera wide = dj_camera_for_level(level, NULL, 1600, 900);
    double steps[N_FRAMES], panes[N_FRAMES], wides[N_FRAMES];

    if (with_scenery)
        add_scenery(level, sprite);

    g_autoptr(DjWorld) world = dj_world_new(level, &error);
    for (int i = 0; i < N_FRAMES; i++) {
        double start = bench_cpu_ms();

        if (!world || !dj_world_step(world, &error))
            g_error("%s", error->message);
        g_autoptr(DjFrame) frame = dj_frame_capture(world);
        steps[i] = bench_cpu_ms() - start;
        panes[i] = time_drawing(renderer, frame, &pane);
        wides[i] = time_drawing(renderer, frame, &wide);
    }
    g_print("%-10s %7d %8.2f %8.2f %9.2f %7.2f\n", name, dj_level_n_parts(level),
            median(steps, N_FRAMES), median(panes, N_FRAMES), median(wides, N_FRAMES), FRAME_MS);
    g_unlink(sprite);
}

int main(void)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();

    g_print("%d pictured bodies, median ms a frame\n", N_BODIES);
    g_print("%-10s %7s %8s %8s %9s %7s\n", "", "parts", "step", "800x900", "1600x900", "target");
    measure(registry, "Hexagons", 6, false);
    measure(registry, "Round", 90, false);
    measure(registry, "Scenery", 6, true);
    return 0;
}
