#pragma once

#include <glib.h>

#include "private.h"

/* In place of g_str_hash() wherever keys come from a file. It is easy to write thousands of names
 * that all have one g_str_hash(), and a table of them takes quadratic time. This one differs from
 * run to run, so nothing may depend on the order of a table. */
DJ_PRIVATE guint dj_text_hash(const void *text);
