/* The command line of a benchmark that runs all its parts, or those that are named. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

static inline G_NORETURN void refuse(const char *what, const char *word)
{
    g_printerr("%s: %s. See --help.\n", what, word);
    exit(2);
}

/* Leaves the names in `argv`, after the program's. `names` lists them, with spaces between. */
static inline void parse_arguments(int *argc, char ***argv, const char *names,
                                   const GOptionEntry *entries)
{
    g_autofree char *usage = g_strdup_printf("[%s]...", names);
    g_autoptr(GOptionContext) options = g_option_context_new(usage);
    g_auto(GStrv) known = g_strsplit(names, " ", -1);
    g_autoptr(GError) error = NULL;

    if (entries)
        g_option_context_add_main_entries(options, entries, NULL);
    if (!g_option_context_parse(options, argc, argv, &error))
        refuse("Bad option", error->message);
    for (int i = 1; i < *argc; i++) {
        if (!g_strv_contains((const char *const *)known, (*argv)[i]))
            refuse("Unknown name", (*argv)[i]);
    }
}

static inline bool is_asked_for(char **argv, const char *name)
{
    return !argv[1] || g_strv_contains((const char *const *)argv + 1, name);
}
