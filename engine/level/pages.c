#include "level/pages.h"

static DjPage *page_new(void)
{
    DjPage *page = g_new0(DjPage, 1);

    g_atomic_ref_count_init(&page->references);
    return page;
}

static void page_release(DjPage *page, bool of_parts)
{
    if (!g_atomic_ref_count_dec(&page->references))
        return;
    for (int i = 0; of_parts && i < DJ_PAGE_CELLS; i++)
        dj_part_unref(page->cells[i].part);
    g_free(page);
}

DjPages dj_pages_copy(const DjPages *pages)
{
    DjPages copy = *pages;

    copy.pages = g_memdup2(pages->pages, pages->n_pages * sizeof(DjPage *));
    for (int i = 0; i < copy.n_pages; i++)
        g_atomic_ref_count_inc(&copy.pages[i]->references);
    return copy;
}

void dj_pages_clear(DjPages *pages)
{
    for (int i = 0; i < pages->n_pages; i++)
        page_release(pages->pages[i], pages->of_parts);
    g_clear_pointer(&pages->pages, g_free);
    pages->n_pages = 0;
}

DjCell *dj_pages_write(DjPages *pages, int index)
{
    int number = index / DJ_PAGE_CELLS;

    if (number >= pages->n_pages) {
        pages->pages = g_renew(DjPage *, pages->pages, number + 1);
        while (pages->n_pages <= number)
            pages->pages[pages->n_pages++] = page_new();
    }

    DjPage *shared = pages->pages[number];
    if (!g_atomic_ref_count_compare(&shared->references, 1)) {
        DjPage *own = pages->pages[number] = page_new();
        memcpy(own->cells, shared->cells, sizeof own->cells);
        for (int i = 0; pages->of_parts && i < DJ_PAGE_CELLS; i++)
            dj_part_ref(own->cells[i].part);
        page_release(shared, pages->of_parts);
    }
    return &pages->pages[number]->cells[index % DJ_PAGE_CELLS];
}
