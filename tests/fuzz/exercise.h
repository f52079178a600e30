#pragma once

#include <dejeweled/level.h>

/* Saves and checks the level. If it is small, also runs it, draws it and exports it. */
void fuzz_exercise(const DjLevel *level);

/* Reads a .djgame, and plays what it holds. Returns whether it was accepted. */
bool fuzz_read_baked(const char *path);
bool fuzz_read_progress(const char *path);
bool fuzz_read_share(const char *path);
