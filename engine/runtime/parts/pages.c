#include "parts/pages.h"

#include <string.h>

static DjPage *page_new(void)
{
    DjPage *page = DJ_NEW(DjPage, 1);

    page->references = 1;
    return page;
}

static void page_release(DjPage *page, bool of_parts)
{
    if (!dj_ref_count_drop(&page->references))
        return;
    for (int i = 0; of_parts && i < DJ_PAGE_CELLS; i++)
        dj_part_unref(page->cells[i].part);
    free(page);
}

DjPages dj_pages_copy(const DjPages *pages)
{
    DjPages copy = *pages;

    copy.pages = dj_duplicate(pages->pages, pages->n_pages * sizeof(DjPage *));
    for (int i = 0; i < copy.n_pages; i++)
        dj_ref_count_add(&copy.pages[i]->references, 1);
    return copy;
}

void dj_pages_clear(DjPages *pages)
{
    for (int i = 0; i < pages->n_pages; i++)
        page_release(pages->pages[i], pages->of_parts);
    free(DJ_STEAL(pages->pages));
    pages->n_pages = 0;
}

DjCell *dj_pages_write(DjPages *pages, int index)
{
    int number = index / DJ_PAGE_CELLS;

    if (number >= pages->n_pages) {
        pages->pages = dj_realloc(pages->pages, number + 1, sizeof(DjPage *));
        while (pages->n_pages <= number)
            pages->pages[pages->n_pages++] = page_new();
    }

    DjPage *shared = pages->pages[number];
    if (!dj_ref_count_is_sole(&shared->references)) {
        DjPage *own = pages->pages[number] = page_new();
        memcpy(own->cells, shared->cells, sizeof own->cells);
        for (int i = 0; pages->of_parts && i < DJ_PAGE_CELLS; i++)
            dj_part_ref(own->cells[i].part);
        page_release(shared, pages->of_parts);
    }
    return &pages->pages[number]->cells[index % DJ_PAGE_CELLS];
}
