/* What dragging one particle costs the main thread in a small level and in a large one, through the
 * canvas's own tools and drawn offscreen at 1600x900; and what an undo step costs in memory. */
#include <malloc.h>

#include "bench.h"
#include "edit/edit.h"
#include "editor/board/board.h"
#include "editor/tools/toolbox.h"
#include "support.h"

#define WIDTH 1600
#define HEIGHT 900
#define SPACING 0.5
#define N_MOVES 60
#define N_DRAGS 5
#define N_STEPS 50

static const int sizes[] = {500, 50000};

/* A lattice of particles, each with rods to the one on its left and the one below. */
static DjLevel *lattice_new(int n_parts, int *middle)
{
    DjLevel *level = dj_level_new(test_registry());
    int columns = (int)sqrt(n_parts / 3.0 * WIDTH / HEIGHT);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    for (int i = 0; dj_level_n_parts(level) < n_parts; i++) {
        int row = i / columns;
        const char *id =
            dj_level_add_particle(level, dj_vec(i % columns * SPACING, row * SPACING), NULL);
        g_ptr_array_add(ids, (void *)id);
        if (i % columns > 0)
            dj_level_add_part(level, "rod", DJ_ON(ids->pdata[i - 1], id), NULL);
        if (row > 0)
            dj_level_add_part(level, "rod", DJ_ON(ids->pdata[i - columns], id), NULL);
    }
    *middle = dj_level_find(level, ids->pdata[ids->len / columns / 2 * columns + columns / 2]);
    return level;
}

/* With no `cr`, only the picture of the parts is brought up to date. */
static void redraw(DjBoard *board, cairo_t *cr)
{
    dj_picture_update(dj_board_picture(board), dj_board_camera(board), 1);
    if (!cr)
        return;
    dj_board_draw_field(board, cr);
    dj_board_draw_parts(board, cr, 1);
    dj_board_draw_marks(board, cr);
}

/* Milliseconds a frame, over the press, a circle of 40 pixels and the release. */
static double time_drag(DjBoard *board, int particle, cairo_t *cr)
{
    DjVec start = dj_camera_to_pixels(dj_board_camera(board),
                                      dj_particle_at(dj_board_level(board), particle));
    DjVec at = start;
    double began = bench_cpu_ms();

    dj_board_press(board, start, 0, 1);
    redraw(board, cr);
    for (int i = 1; i <= N_MOVES; i++) {
        double angle = 5.0 * i / N_MOVES;
        at = dj_vec_add(start, dj_vec(40 * sin(angle), 40 - 40 * cos(angle)));
        dj_board_move(board, at, 0);
        redraw(board, cr);
    }
    dj_board_release(board, at, 0);
    redraw(board, cr);
    double spent = bench_cpu_ms() - began;

    g_assert_nonnull(dj_history_undo_label(dj_document_history(dj_board_document(board))));
    dj_document_undo(dj_board_document(board));
    dj_document_select(dj_board_document(board), NULL, 0);
    redraw(board, cr);
    return spent / (N_MOVES + 2);
}

static double best_drag(int n_parts, bool fitted, cairo_t *cr)
{
    int particle;
    g_autoptr(DjDocument) document = dj_document_new(lattice_new(n_parts, &particle));
    g_autoptr(DjBoard) board =
        dj_board_new(document, dj_toolbox_new(dj_document_registry(document)), NULL, NULL);
    double best = INFINITY;

    DjCamera camera =
        fitted ? dj_camera_fit(dj_level_bounds(dj_board_level(board), NULL, 0), WIDTH, HEIGHT)
               : (DjCamera){dj_particle_at(dj_board_level(board), particle), 100, WIDTH, HEIGHT};
    dj_board_set_camera(board, &camera);
    redraw(board, cr);
    for (int i = 0; i < N_DRAGS; i++)
        best = fmin(best, time_drag(board, particle, cr));
    return best;
}

static bool compare_drags(const char *name, bool fitted, cairo_t *cr, double limit)
{
    double small = best_drag(sizes[0], fitted, cr), large = best_drag(sizes[1], fitted, cr);

    g_print("%-42s %9.3f %9.3f %7.2f", name, small, large, large / small);
    g_print(isinf(limit) ? "\n" : "  (at most %g)\n", limit);
    return large / small <= limit;
}

/* The bytes that the history keeps for a step that moves so many parts. */
static double step_bytes(int n_parts, int n_moved)
{
    int particle;
    g_autoptr(DjDocument) document = dj_document_new(lattice_new(n_parts, &particle));
    g_autoptr(GArray) moved = dj_slots_new(NULL, 0);
    DjTransform move = dj_translation(dj_vec(0.25, 0));

    dj_level_foreach(dj_document_level(document), slot)
        if ((int)moved->len < n_moved &&
            dj_part_is_particle(dj_level_get(dj_document_level(document), slot)))
            g_array_append_val(moved, slot);

    size_t before = mallinfo2().uordblks;
    for (int i = 0; i < N_STEPS; i++) {
        dj_edit_transform_only(dj_document_begin(document, "Move", NULL), DJ_SLOTS(moved), &move);
        dj_document_commit(document);
    }
    return (double)(mallinfo2().uordblks - before) / N_STEPS;
}

static bool compare_steps(const char *name, int n_moved)
{
    double small = step_bytes(sizes[0], n_moved), large = step_bytes(sizes[1], n_moved);

    g_print("%-42s %9.0f %9.0f %7.2f  (at most 2)\n", name, small, large, large / small);
    return large <= 2 * small;
}

int main(void)
{
    cairo_surface_t *window = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(window);
    bool met = true;

    g_print("%-42s %9d %9d %7s\n", "Parts in the level", sizes[0], sizes[1], "ratio");
    met &= compare_drags("Drag at 100 px/m, ms a frame", false, cr, 2);
    met &= compare_drags("  the edit and the repainted patch alone", false, NULL, INFINITY);
    met &= compare_drags("Drag with all in view, ms a frame", true, cr, 2);
    met &= compare_drags("  the edit and the repainted patch alone", true, NULL, INFINITY);
    met &= compare_steps("Undo step for 1 particle, bytes", 1);
    met &= compare_steps("Undo step for 100 particles, bytes", 100);

    cairo_destroy(cr);
    cairo_surface_destroy(window);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
