/* The .djgame file: a pack, baked for the runtime. It holds names and never a table's indices, so
 * it does not depend on which plugins a program has, or in what order.
 *
 *   file     "DJGAME\r\n" version strings count asset* element count (element level)*
 *   strings  count size, then that many bytes of UTF-8, each string ending with NUL
 *   asset    name width height size, then its bytes. A width of 0 is for one that is no picture
 *   level    name, an element for each of the settings, count, then an element for each part
 *   element  type id text count on* count (name kind value)* count element*
 *
 * The first element holds the pack's settings, and the one before each level is its entry. Numbers
 * are as in base/bytes.h. A string is given by its number, counting from 1; 0 is none. */
#pragma once

#include "parts/pack.h"

#define DJ_BAKED_MAGIC "DJGAME\r\n"
#define DJ_BAKED_MAGIC_SIZE 8
#define DJ_BAKED_VERSION 1

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
    DjVec picture_size;
} DjAssetToBake;

/* The bytes of a .djgame, for free(). The pack's parts must name its assets as `assets` does. */
DjText dj_pack_write_baked(const DjPack *pack, const DjAssetToBake *assets, int n_assets);
