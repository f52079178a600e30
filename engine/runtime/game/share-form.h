/* What the writer and the reader of share codes agree on. None of it may change within a version.
 */
#pragma once

#include "base/bytes.h"
#include "game/share.h"

#define DJ_CODE_PREFIX "dj"
#define DJ_CODE_VERSION '1'
#define DJ_CODE_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
/* Every code's table of words starts with these. */
#define DJ_CODE_WORDS \
    "particle", "at", "fixed", "mass", "radius", "solid", "group", "length", "stiffness", \
        "damping", "press", "release", "move", "secondary"
/* A level's id that lies between these is given without them. */
#define DJ_CODE_ID_START "levels/"
#define DJ_CODE_ID_END ".djlevel"

enum { DJ_CODE_TAG_SIZE = 2 };
/* What starts a part. */
enum { DJ_CODE_PART, DJ_CODE_LIKE_LAST_PARTICLE };
/* What starts a value. */
enum { DJ_CODE_TEXT, DJ_CODE_TRUE, DJ_CODE_NUMBER, DJ_CODE_POINTS, DJ_CODE_LINKS };

/* 32-bit FNV-1a, folded in half. */
static inline uint16_t dj_code_tag(const void *bytes, size_t size)
{
    uint32_t hash = 2166136261U;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    return (uint16_t)(hash ^ hash >> 16);
}
