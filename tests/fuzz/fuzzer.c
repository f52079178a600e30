/* The libFuzzer program. FUZZ_TARGET names the parser, and FUZZ_SCRATCH a folder to write in. */
#include <stdint.h>
#include <stdlib.h>

#include "targets.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *target = fuzz_targets;
static const char *scratch;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    scratch = g_getenv("FUZZ_SCRATCH");
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (!target->name || !scratch) {
        g_printerr("Set FUZZ_TARGET and FUZZ_SCRATCH, or use ./dev fuzz\n");
        exit(2);
    }
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(target, scratch, data, size);
    return 0;
}
