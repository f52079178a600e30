/* Runs shell commands in the test's folder. They have `cli`, the command line; `level FILE XML`,
 * which writes a level with those children; `project FILE LEVEL...`; and `$PHOTO`, a JPEG. */
#pragma once

#include "support.h"

/* It must succeed. The test owns what it printed. */
const char *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* It must exit with 1. The test owns its messages. */
const char *refused(const char *format, ...) G_GNUC_PRINTF(1, 2);
