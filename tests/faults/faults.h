/* Makes each step of writing a file go wrong in turn, and checks what is left on disk. */
#pragma once

#include "support.h"

typedef struct {
    const char *name;
    /* Runs in a process of its own. Editions 1 and 2 must differ. */
    bool (*write)(const char *name, int edition, GError **error);
    /* The path of the file, once it has been written. */
    char *(*find)(const char *name);
} Writer;

/* Adds tests of a full disk, a read-only folder and a kill. */
void faults_add(const Writer *writer);
/* A small level that differs by edition. */
DjLevel *faults_level(int edition);
