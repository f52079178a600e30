/* An array whose copies share their pages until one of them writes. Copies may go to other
 * threads. Cells start at zero. */
#pragma once

#include <dejeweled/part.h>

#include "base/memory.h"

#define DJ_PAGE_CELLS 256

typedef union {
    DjPart *part;
    uint64_t number;
} DjCell;

typedef struct {
    DjRefCount references;
    DjCell cells[DJ_PAGE_CELLS];
} DjPage;

typedef struct {
    DjPage **pages;
    int n_pages;
    bool of_parts; /* Each page then holds a reference to its parts. */
} DjPages;

DjPages dj_pages_copy(const DjPages *pages);
void dj_pages_clear(DjPages *pages);
/* Grows the array to reach the cell. */
DjCell *dj_pages_write(DjPages *pages, int index);

static inline DjCell dj_pages_read(const DjPages *pages, int index)
{
    unsigned page = (unsigned)index / DJ_PAGE_CELLS;

    return page < (unsigned)pages->n_pages ? pages->pages[page]->cells[index % DJ_PAGE_CELLS]
                                           : (DjCell){.number = 0};
}
