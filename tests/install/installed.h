/* An installed copy, in a folder that it was not configured for, as a stranger would have it. */
#pragma once

#include "support.h"

#define STRICT "-Wall -Wextra -Wno-missing-field-initializers -Wno-unused-parameter -Werror"

/* Runs a shell script in the test's folder, with a bare environment in which only the installed
 * programs and package can be found. The script must succeed. The test owns what it printed. */
const char *installed_run(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Starts one command, which may begin with variables, in the same way. The caller waits for it. */
GPid installed_start(GSpawnChildSetupFunc set_up, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Installs, for the rest of the test, and returns the prefix. */
const char *install(void);
