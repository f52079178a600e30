/* A zip in memory, whose bytes depend only on what is put in it. */
#pragma once

#include <glib.h>

typedef struct Zip Zip;

Zip *zip_new(void);
void zip_free(Zip *zip);
/* Adds a file under a name like `wanted` that unpacks safely on any system: plain ASCII, and unlike
 * every other even where case is ignored. Returns its path, which belongs to the zip. */
const char *zip_add(Zip *zip, const char *folder, const char *wanted, GBytes *contents);
/* The file that was added last comes first. */
GBytes *zip_finish(Zip *zip, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, zip_free)
