/* Included before each file of the four-lane loops, so that the compiler may keep one copy of a
 * helper and call it. Those loops are written in vectors, so a call changes only their speed. */
#pragma once

#include <dejeweled/kernel-math.h>

#undef DJ_INLINE
#define DJ_INLINE static inline
