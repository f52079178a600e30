/* What opening and importing share. */
#pragma once

#include <dejeweled/format.h>
#include <dejeweled/registry.h>

/* GtkFileFilter: one for all that can be read, one for each format, and one for any file. `own`
 * adds extensions that no format reads, "djlevel djpack", and may be NULL. */
GPtrArray *dj_readable_filters(const DjRegistry *registry, const char *own);
