/* What cutting, dragging and resuming a jigsaw cost. */
#include <dejeweled/render.h>

#include "../../plugins/kits/jigsaw-support.h"
#include "bench.h"
#include "game/rules.h"
#include "proof/timeline.h"

#define RUNS 5
#define DRAG_FRAMES 120
#define HOUR (3600 * DJ_FRAME_RATE)

static const DjCamera camera = {{0, 0}, 200, 1280, 800};

/* Gradients with grain, which makes a file about as large as a photograph's. */
static const char *make_photo(const char *name)
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_file(test_picture("smooth.jpeg", 4000, 3000), NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint size;
    guchar *bytes = gdk_pixbuf_get_pixels_with_length(pixbuf, &size);
    bool is_jpeg = g_str_has_suffix(name, "jpeg");

    for (guint i = 0; i + 3 <= size; i += 3) {
        guint32 grain = g_rand_int(random) % 20;

        for (guint c = i; c < i + 3; c++)
            bytes[c] = MIN(bytes[c] + grain, 255);
    }
    g_assert_true(gdk_pixbuf_save(pixbuf, test_path(name), is_jpeg ? "jpeg" : "png", NULL,
                                  is_jpeg ? "quality" : "compression", is_jpeg ? "90" : "1", NULL));
    return test_path(name);
}

static DjLevel *level_of(const char *picture, int pieces)
{
    return test_level("<jigsaw id='puzzle' picture-file='%s' pieces='%d'/>", picture, pieces);
}

/* As the live pane does, on a new surface. */
static void show(DjRenderer *renderer, DjWorld *world)
{
    g_autoptr(GBytes) bookmark = dj_world_snapshot(world);
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera.width, camera.height);
    cairo_t *cr = cairo_create(surface);

    dj_renderer_draw_frame(renderer, cr, frame, &camera, 0);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void time_cut(const char *photo, const char *label)
{
    double decode = INFINITY, cut = INFINITY;

    for (int run = 0; run < RUNS; run++) {
        double start = bench_cpu_ms();

        g_object_unref(gdk_pixbuf_new_from_file(photo, NULL));
        decode = MIN(decode, bench_cpu_ms() - start);

        start = bench_cpu_ms();
        g_autoptr(DjLevel) level = level_of(photo, 1000);
        g_autoptr(DjWorld) world = dj_world_new(level, NULL);
        g_autoptr(DjRenderer) renderer = dj_renderer_new();
        show(renderer, world);
        cut = MIN(cut, bench_cpu_ms() - start);
    }
    g_print("%-34s %8.1f %8.1f %7.2fx\n", label, decode, cut, cut / decode);
}

typedef struct {
    double press, move, release;
} Drag;

static double time_frame(DjRenderer *renderer, DjWorld *world, const char *action, DjVec at)
{
    double start = bench_cpu_ms();

    send(world, action, at);
    show(renderer, world);
    return bench_cpu_ms() - start;
}

/* Of a loose piece, or of the group when half the pieces are joined. */
static Drag time_drag(const char *photo, int pieces, bool half_done)
{
    g_autoptr(DjLevel) level = level_of(photo, pieces);
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    Drag best = {INFINITY, INFINITY, INFINITY};

    while (half_done && n_joins(world) < pieces / 2)
        dj_world_step(world, NULL);
    dj_world_cut_input(world, dj_world_frame(world));
    send(world, DJ_INPUT_RELEASE, dj_vec(0, 0));
    send(world, "lay-out", dj_vec(0, 0));
    show(renderer, world);
    for (int run = 0; run < RUNS; run++) {
        g_auto(Sight) sight = look_at(test_actor(world, "puzzle"));
        DjVec from = nth_piece(&sight, 0)->centre;
        double press = time_frame(renderer, world, DJ_INPUT_PRESS, from), moves = 0;

        for (int i = 0; i < DRAG_FRAMES; i++)
            moves += time_frame(renderer, world, DJ_INPUT_MOVE,
                                dj_vec_add(from, dj_vec(0.2 * sin(i / 9.0), 0.1 * sin(i / 5.0))));

        double release = time_frame(renderer, world, DJ_INPUT_RELEASE, from);
        best = (Drag){MIN(best.press, press), MIN(best.move, moves / DRAG_FRAMES),
                      MIN(best.release, release)};
    }
    return best;
}

static void print_pair(const char *label, double few, double many)
{
    g_print("%-34s %8.2f %8.2f %7.2fx\n", label, few, many, many / few);
}

static void compare_drags(const char *photo, bool half_done)
{
    Drag few = time_drag(photo, 100, half_done), many = time_drag(photo, 1000, half_done);

    print_pair(half_done ? "Drag frame, half of them joined" : "Drag frame, a loose piece",
               few.move, many.move);
    print_pair("  picking it up", few.press, many.press);
    print_pair("  putting it down", few.release, many.release);
}

/* A drag of one second and a turn, every two seconds. */
static GArray *play_an_hour(void)
{
    GArray *log = g_array_new(FALSE, FALSE, sizeof(DjInput));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int frame = 0; frame < HOUR; frame++) {
        int beat = frame % 120;
        const char *action = beat == 0    ? DJ_INPUT_PRESS
                             : beat < 60  ? DJ_INPUT_MOVE
                             : beat == 60 ? DJ_INPUT_RELEASE
                                          : DJ_INPUT_SECONDARY;
        DjVec at = {g_rand_double_range(random, -3, 1.9), g_rand_double_range(random, -1.6, 1.6)};

        if (beat <= 61)
            g_array_append_vals(log, &(DjInput){frame, action, at, beat == 0 || beat == 61}, 1);
    }
    return log;
}

static void time_resume(const char *photo)
{
    g_autoptr(DjLevel) level = level_of(photo, 1000);
    g_autoptr(GArray) log = play_an_hour();
    double start = bench_cpu_ms();

    dj_level_put(
        level, DJ_SLOT_SOLUTION,
        dj_solution_new(level, dj_level_n_slots(level), (DjInput *)log->data, (int)log->len));

    g_autoptr(GBytes) xml = dj_level_to_xml(level);
    double saved = bench_cpu_ms();
    g_autoptr(DjLevel) read = dj_level_parse(test_registry(), xml, "saved", NULL);
    DJ_AUTOFREE DjInputLog input =
        dj_solution_input(test_registry(), dj_level_get(read, DJ_SLOT_SOLUTION));
    g_autoptr(DjTimeline) timeline = dj_timeline_new(read, &input, NULL);

    while (!dj_timeline_approach(timeline, HOUR))
        continue;
    g_print(
        "\nAn hour's play of 1,000 pieces is %zu kB. It saves in %.0f ms and resumes in %.0f ms.\n",
        g_bytes_get_size(xml) / 1000, saved - start, bench_cpu_ms() - saved);
}

static void run(void)
{
    const char *photo = make_photo("photo.jpeg");

    g_print("%-34s %8s %8s\n", "12 megapixels, ms", "decode", "cut");
    time_cut(photo, "JPEG to 1,000 painted pieces");
    time_cut(make_photo("photo.png"), "PNG to 1,000 painted pieces");
    g_print("\n%-34s %8s %8s\n", "1280 x 800, ms", "100", "1,000");
    compare_drags(photo, false);
    compare_drags(photo, true);
    time_resume(photo);
}

/* It runs as a test only so as to have a test's folder. */
int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jigsaw", run);
    return g_test_run();
}
