#include "base/text.h"

#include <stdio.h>

char *dj_text_copy(const char *text)
{
    return text ? dj_duplicate(text, strlen(text) + 1) : NULL;
}

char *dj_text_copy_some(const char *text, size_t length)
{
    return memcpy(dj_alloc(length + 1, 1), text, length);
}

char *dj_text_vprintf(const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the analyser does not follow va_copy().
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);

    size_t size = (size_t)DJ_MAX(length, 0) + 1;
    char *text = dj_alloc(size, 1);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *dj_text_printf(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = dj_text_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

void dj_text_append_bytes(DjText *text, const void *bytes, size_t size)
{
    if (size >= (size_t)(INT32_MAX - text->count))
        abort(); /* Writers refuse far less than this. */

    int count = text->count + (int)size;
    DJ_ARRAY_RESERVE(*text, count + 1);
    if (size)
        memcpy(text->items + text->count, bytes, size);
    text->items[text->count = count] = '\0';
}

void dj_text_append(DjText *text, const char *more)
{
    dj_text_append_bytes(text, more, strlen(more));
}

void dj_text_append_printf(DjText *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    DJ_AUTOFREE char *more = dj_text_vprintf(format, arguments);
    va_end(arguments);
    dj_text_append(text, more);
}

int32_t dj_utf8_next(const char **text)
{
    /* By the number of bytes that follow the first. Anything less has a shorter form. */
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    const char *next = *text;
    int32_t character = (unsigned char)*next++;
    int n_more = (character >= 0xc0) + (character >= 0xe0) + (character >= 0xf0);

    *text = next;
    if (n_more == 0 || character >= 0xf8)
        return character < 0x80 ? character : -1;
    character &= 0x3f >> n_more;
    for (int i = 0; i < n_more; i++) {
        if (!dj_utf8_continues(*next))
            return -1;
        character = character << 6 | (*next++ & 0x3f);
    }
    if (character < least[n_more] || character > 0x10ffff || (character & ~0x7ff) == 0xd800)
        return -1;
    *text = next;
    return character;
}

bool dj_utf8_is_valid(const char *text)
{
    while (*text)
        if (dj_utf8_next(&text) < 0)
            return false;
    return true;
}

char *dj_utf8_repair(const char *text)
{
    DjText repaired = {0};

    if (dj_utf8_is_valid(text))
        return dj_text_copy(text);
    for (const char *start = text; *text; start = text)
        if (dj_utf8_next(&text) < 0)
            dj_text_append(&repaired, "\xef\xbf\xbd");
        else
            dj_text_append_bytes(&repaired, start, text - start);
    return repaired.items;
}
