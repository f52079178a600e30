/* How long the search takes to win each level of a pack, or how cheaply it wins in a given time.
 * It uses one thread, and counts CPU seconds and runs.
 *
 *   bench-search PACK [LEVEL…] [--seconds S] [--seeds N] [--first-seed N] [--cheapest] */
#include <dejeweled/registry.h>
#include <time.h>

#include "median.h"
#include "search/search.h"

typedef struct {
    double seconds;
    int n_seeds, first_seed;
    gboolean seeks_cheapest;
} Options;

typedef struct {
    const Options *options;
    const DjSearch *search;
    GCancellable *stop;
    clock_t start;
} Stopwatch;

static double cpu_seconds(const Stopwatch *watch)
{
    return (double)(clock() - watch->start) / CLOCKS_PER_SEC;
}

static void check_stopwatch(double fraction, void *data)
{
    const Stopwatch *watch = data;

    if (cpu_seconds(watch) >= watch->options->seconds ||
        (!watch->options->seeks_cheapest && dj_search_status(watch->search).first_win_run > 0))
        g_cancellable_cancel(watch->stop);
}

/* The median, which is the upper of two, and the worst. */
static void print_spread(double *values, int count, int decimals)
{
    double middle = median(values, count);

    g_print(" %8.*f %8.*f", decimals, middle, decimals, values[count - 1]);
}

static void measure(const DjLevel *level, const char *name, const Options *options)
{
    int count = options->n_seeds, n_won = 0, all_runs = 0;
    g_autofree double *seconds = g_new(double, count), *runs = g_new(double, count);
    g_autofree double *costs = g_new(double, count);
    double all_seconds = 0;

    for (int i = 0; i < count; i++) {
        g_autoptr(GCancellable) stop = g_cancellable_new();
        g_autoptr(GError) error = NULL;
        clock_t start = clock();
        g_autoptr(DjSearch) search = dj_search_new(level, options->first_seed + i, &error);
        Stopwatch watch = {options, search, stop, start};

        g_assert_no_error(error);
        dj_search_run(search, INFINITY, INT_MAX,
                      &(DjTrialWatch){stop, check_stopwatch, &watch, .n_threads = 1});

        DjSearchStatus status = dj_search_status(search);
        bool is_won = status.first_win_run > 0;
        seconds[i] = is_won ? cpu_seconds(&watch) : INFINITY;
        runs[i] = is_won ? (double)status.first_win_run : INFINITY;
        costs[i] = status.least_cost;
        n_won += is_won;
        all_runs += status.n_runs;
        all_seconds += cpu_seconds(&watch);
    }
    g_print("%-20s %3d/%-3d", name, n_won, count);
    print_spread(options->seeks_cheapest ? costs : seconds, count, 2);
    print_spread(runs, count, 0);
    g_print(" %10.0f\n", all_runs / all_seconds);
}

int main(int argc, char **argv)
{
    Options options = {10, 10, 1};
    const GOptionEntry entries[] = {
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &options.seconds, "CPU seconds for each search"},
        {"seeds", 0, 0, G_OPTION_ARG_INT, &options.n_seeds, "Searches of each level"},
        {"first-seed", 0, 0, G_OPTION_ARG_INT, &options.first_seed, "The seed of the first"},
        {"cheapest", 0, 0, G_OPTION_ARG_NONE, &options.seeks_cheapest, "Go on after a win"},
        {NULL},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("PACK [LEVEL…]");
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(DjPack) pack = NULL;

    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc < 2 || options.n_seeds < 1 ||
        !(pack = dj_pack_load(registry, argv[1], &error))) {
        g_printerr("%s\n", error ? error->message : "Name a pack, and at least one seed");
        return 2;
    }
    g_print("%-28s %17s %17s\n", "", options.seeks_cheapest ? "least cost" : "CPU s to a win",
            "runs to a win");
    g_print("%-20s %7s %8s %8s %8s %8s %10s\n", "level", "won", "median", "worst", "median",
            "worst", "runs/CPU s");
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autoptr(DjLevel) level =
            dj_level_as_first_met(dj_pack_level(pack, i), dj_pack_settings(pack), i);
        g_autofree char *name = g_path_get_basename(dj_level_name(level));

        name[strcspn(name, ".")] = '\0';
        if (dj_level_has_goal(level) &&
            (argc == 2 || g_strv_contains((const char *const *)argv + 2, name)))
            measure(level, name, &options);
    }
    return 0;
}
