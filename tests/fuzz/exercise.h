#pragma once

#include <dejeweled/level.h>

/* Saves and checks the level. If it is small, also runs it, draws it and exports it. */
void fuzz_exercise(const DjLevel *level);
