/* dj_translate() from a GNU .mo file, which the skin chooses by the browser's language. */
#include <string.h>

#include "glue.h"

/* The file's header, in 32-bit words. Each table holds a length and an offset for each string, and
 * the originals are sorted. */
enum { MO_COUNT = 2, MO_ORIGINALS, MO_TRANSLATIONS };

/* A page has one language, and an instance of this module to itself. */
static const uint32_t *catalogue;

void EXPORT(web_set_catalogue)(const uint32_t *mo)
{
    catalogue = mo;
}

static const char *string_in(int table, uint32_t index)
{
    return (const char *)catalogue + catalogue[catalogue[table] / 4 + 2 * index + 1];
}

const char *dj_translate(const char *domain, const char *text)
{
    uint32_t low = 0, high = catalogue && !domain && *text ? catalogue[MO_COUNT] : 0;

    while (low < high) {
        uint32_t middle = (low + high) / 2;
        int order = strcmp(text, string_in(MO_ORIGINALS, middle));

        if (order == 0)
            return string_in(MO_TRANSLATIONS, middle);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return text;
}
