#pragma once

#include <dejeweled/base.h>

/* The desktop library exports these for our own programs and tests, with no promise to anyone
 * else. A game's runtime does not export them. */
#define DJ_PRIVATE DJ_API

/* Rises whenever a change to the engine can alter how an existing level runs. */
#define DJ_PHYSICS_VERSION 2

/* Limits on what strangers' files may ask for, well above real use. */
#define DJ_MAX_FILE_SIZE (256 << 20)
#define DJ_MAX_NESTING 32
#define DJ_MAX_ATTRIBUTES 256
#define DJ_MAX_NAMES 20000
#define DJ_MAX_WEIGHT (1024 << 20) /* Bytes of parts, in a level or in all of a pack's. */
#define DJ_MAX_SUBSTEPS 1024
#define DJ_MAX_SECONDS 3600
#define DJ_MAX_PACK_ENTRIES 10000
#define DJ_MAX_UNPACKED_SIZE (512 << 20)
