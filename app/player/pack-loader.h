/* Reads a pack off the main thread, while a signature shows how far it has come. */
#pragma once

#include <dejeweled/pack.h>
#include <gtk/gtk.h>

/* Takes the pack, with its identities written down. It is NULL if there is an error. */
typedef void (*DjPackLoadedFunc)(DjPack *pack, const GError *error, void *data);

/* Returns the signature to show. `loaded` is called only if that is still in a window. */
GtkWidget *dj_pack_loader_new(const DjRegistry *registry, const char *path, DjPackLoadedFunc loaded,
                              void *data);
