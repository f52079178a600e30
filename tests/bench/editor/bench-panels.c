/* What the side panel costs the main thread, in a small level and in a huge one. */
#include <dejeweled/registry.h>

#include "bench.h"
#include "edit/select.h"
#include "editor/window/side-panel.h"

enum { SMALL = 500, HUGE_LEVEL = 50000, DRAG_STEPS = 200, SETTLE_MS = 600, SKIPPED = 77 };

typedef struct {
    double drag_one, select_all, drag_all, outline;
} Costs;

static void set_flag(void *flag)
{
    *(bool *)flag = true;
}

/* Lets put-off refreshes and the frames that show them happen. Waiting costs no CPU time. */
static double settle(void)
{
    double start = bench_cpu_ms();
    bool done = false;

    g_timeout_add_once(SETTLE_MS, set_flag, &done);
    while (!done)
        g_main_context_iteration(NULL, TRUE);
    return bench_cpu_ms() - start;
}

/* Milliseconds for a step of a drag. Only one particle moves, so that the edit itself costs next to
 * nothing. */
static double drag(DjDocument *document)
{
    double start = bench_cpu_ms();

    dj_document_begin(document, "Move", NULL);
    for (int step = 1; step <= DRAG_STEPS; step++) {
        DjLevel *level = dj_document_rewind(document);
        DjPart *moved = dj_part_copy(dj_level_get(level, DJ_FIRST_SLOT));

        dj_part_set_vector(moved, "at", dj_vec(-0.01 * step, 0));
        dj_level_put(level, DJ_FIRST_SLOT, moved);
        dj_document_show_progress(document);
        g_main_context_iteration(NULL, FALSE);
    }
    double cost = (bench_cpu_ms() - start) / DRAG_STEPS;
    dj_document_cancel(document);
    settle();
    return cost;
}

static Costs measure(DjSidePanel *panel, const DjRegistry *registry, int n_parts)
{
    DjLevel *level = dj_level_new(registry);
    Costs costs;

    for (int i = 0; i < n_parts; i++)
        dj_level_add_particle(level, dj_vec(i % 250, floor(i / 250.0)), NULL);
    g_autoptr(GArray) all = dj_select_all(level);
    g_autoptr(DjDocument) document = dj_document_new(level);

    g_object_set(panel, "page", "inspect", NULL);
    dj_side_panel_set_document(panel, document, NULL);
    dj_document_select(document, (const int[]){DJ_FIRST_SLOT}, 1);
    settle();
    costs.drag_one = drag(document);
    dj_document_select(document, DJ_SLOTS(all));
    costs.select_all = settle();
    costs.drag_all = drag(document);
    g_object_set(panel, "page", "outline", NULL);
    costs.outline = settle();
    return costs;
}

static void print_line(const char *what, double small, double huge)
{
    g_print("%-32s %9.3f %9.3f %7.1fx\n", what, small, huge, huge / small);
}

int main(void)
{
    if (!gtk_init_check())
        return SKIPPED;
    adw_init();

    g_autoptr(DjRegistry) registry = dj_registry_new();
    GtkWidget *panel = dj_side_panel_new(registry);
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", panel, "default-width", 300,
                                     "default-height", 700, NULL);

    gtk_window_present(window);
    Costs small = measure(DJ_SIDE_PANEL(panel), registry, SMALL);
    Costs huge = measure(DJ_SIDE_PANEL(panel), registry, HUGE_LEVEL);
    gtk_window_destroy(window);

    g_print("%-32s %9d %9d   ratio\n", "Side panel, ms; parts:", SMALL, HUGE_LEVEL);
    print_line("A drag step, one selected", small.drag_one, huge.drag_one);
    print_line("A drag step, all selected", small.drag_all, huge.drag_all);
    print_line("Inspecting all", small.select_all, huge.select_all);
    print_line("Opening the outline", small.outline, huge.outline);
    return 0;
}
