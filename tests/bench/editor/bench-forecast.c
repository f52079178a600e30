/* What the forecast costs the main thread during a drag, and how soon it answers an edit. */
#include "bench.h"
#include "editor/live/live-private.h"
#include "support.h"

#define N_MOVES 40
#define LINKS 10

static const int sizes[] = {500, 5000, 50000};

/* Chains that swing side by side. */
static DjLevel *chains_new(int n_parts)
{
    DjLevel *level = dj_level_new(test_registry());
    const char *last = NULL;

    for (int i = 0; dj_level_n_parts(level) < n_parts; i++) {
        int chain = i / LINKS, link = i % LINKS;
        const char *id = dj_level_add_particle(level, dj_vec(chain * 3 + link * 0.1, -link * 0.2),
                                               "fixed=%s", link == 0 ? "true" : "false");
        if (link > 0)
            dj_level_add_part(level, "rod", DJ_ON(last, id), NULL);
        last = id;
    }
    return level;
}

static void nudge(DjDocument *document, int step)
{
    DjLevel *level = dj_document_rewind(document);
    DjPart *particle = dj_part_copy(dj_level_get(level, DJ_FIRST_SLOT));

    dj_part_set_vector(particle, "at", dj_vec(0, 0.001 * step));
    dj_level_put(level, DJ_FIRST_SLOT, particle);
    dj_document_show_progress(document);
}

static void await_frame(DjLive *live)
{
    while (!dj_live_frame(live) || live->answered != live->asked)
        g_main_context_iteration(NULL, TRUE);
}

/* The wall time from an edit to the frame on the playhead, in milliseconds, at best. */
static double time_answer(DjLive *live, int frame)
{
    double best = INFINITY;

    dj_live_seek(live, frame);
    for (int i = 1; i <= 3; i++) {
        await_frame(live);
        gint64 began = g_get_monotonic_time();
        nudge(live->document, -frame - i);
        await_frame(live);
        best = fmin(best, (double)(g_get_monotonic_time() - began) / 1000);
    }
    return best;
}

/* Milliseconds of the main thread for each move of a drag at 60 moves a second. */
static double time_drag(DjLive *live)
{
    double began = bench_cpu_ms();

    for (int i = 1; i <= N_MOVES; i++) {
        nudge(live->document, i);
        g_usleep(G_USEC_PER_SEC / 60);
        while (g_main_context_iteration(NULL, FALSE))
            continue;
    }
    return (bench_cpu_ms() - began) / N_MOVES;
}

int main(void)
{
    double smallest = 0;

    g_print("%7s %16s %6s %16s %14s\n", "Parts", "main ms a move", "ratio", "ms to frame 0",
            "ms to 3 s");
    for (int i = 0; i < DJ_COUNT(sizes); i++) {
        g_autoptr(DjDocument) document = dj_document_new(chains_new(sizes[i]));
        g_autoptr(DjLive) live = dj_live_new(document);

        await_frame(live);
        dj_document_begin(document, "Move", NULL);
        double drag = time_drag(live), at_start = time_answer(live, 0);
        smallest = i == 0 ? drag : smallest;
        g_print("%7d %16.3f %6.2f %16.1f %14.1f\n", sizes[i], drag, drag / smallest, at_start,
                time_answer(live, 3 * DJ_FRAME_RATE));
        dj_document_cancel(document);
    }
    return EXIT_SUCCESS;
}
