#pragma once

#include <dejeweled/format.h>
#include <gio/gio.h>

#define RESOURCES "/org/dejeweled/web/"

/* One of the files that app/web builds. The caller frees the bytes. */
static inline GBytes *player_file(const char *name)
{
    g_autofree char *path = g_strconcat(RESOURCES, name, NULL);

    return g_resources_lookup_data(path, 0, NULL);
}

/* The runtime as WebAssembly, with every plugin that the pack needs. */
GBytes *link_runtime(const DjPack *pack, GError **error);
/* `game` is the bytes of a .djgame. */
GBytes *compose_page(const char *title, GBytes *runtime, GBytes *game);
