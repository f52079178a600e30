/* Errors of our own programs, beside those of the installed headers. */
#pragma once

#include <dejeweled/level.h>

#include "base/private.h"

/* Sets an error that tells the user why what they asked for was not done. Returns false. */
DJ_PRIVATE bool dj_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
