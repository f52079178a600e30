/* What is done with one untrusted input, for each parser. The fuzzer and the replay test share it.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    const char *file; /* What the input is saved as. */
    /* Returns whether the input was accepted, and aborts if a promise is broken. */
    bool (*read)(const char *path);
} FuzzTarget;

/* Ends with one whose name is NULL. */
extern const FuzzTarget fuzz_targets[];

/* `folder` is scratch space. */
bool fuzz_run(const FuzzTarget *target, const char *folder, const void *data, size_t size);
