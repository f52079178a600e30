#pragma once

#include <dejeweled/base.h>

/* Exported for our own programs and tests, and no promise to anyone else. */
#define DJ_PRIVATE __attribute__((visibility("default")))
