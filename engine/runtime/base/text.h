/* Strings in UTF-8. Each `char *` that is returned is for free(). */
#pragma once

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

#define DJ_SPACES " \t\r\n"

/* Either may be NULL. */
static inline bool dj_text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline bool dj_text_ends_with(const char *text, const char *ending)
{
    return strlen(text) >= strlen(ending) && !strcmp(text + strlen(text) - strlen(ending), ending);
}

/* NULL gives NULL. */
char *dj_text_copy(const char *text);
char *dj_text_copy_some(const char *text, size_t length);
char *dj_text_printf(const char *format, ...) DJ_PRINTF(1, 2);
char *dj_text_vprintf(const char *format, va_list arguments) DJ_PRINTF(1, 0);

/* Frees what the variable holds, and gives it `text`, which it takes. Either may be NULL. */
static inline void dj_text_replace(char **variable, char *text)
{
    free(*variable);
    *variable = text;
}

/* A string or bytes that are being put together. Start it as {0}. After any append, a NUL follows
 * its `count` bytes. */
typedef DJ_ARRAY(char) DjText;

void dj_text_append_bytes(DjText *text, const void *bytes, size_t size);
void dj_text_append(DjText *text, const char *more);
void dj_text_append_printf(DjText *text, const char *format, ...) DJ_PRINTF(2, 3);

static inline bool dj_utf8_continues(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Moves *text past one character. A malformed byte is passed alone, and gives -1. */
int32_t dj_utf8_next(const char **text);
bool dj_utf8_is_valid(const char *text);
/* A copy with U+FFFD in place of each malformed byte. */
char *dj_utf8_repair(const char *text);

/* A decimal of just this length, such as "-1.5e3", whatever the locale. False unless it is finite.
 */
bool dj_decimal_read(const char *text, size_t length, double *number);
/* Turns the locale's decimal mark, where printf() has put it between two digits, into a point. */
void dj_decimal_use_points(char *printed);

/* Whether `word` is in a list that is separated by white space. The list may be NULL. */
DJ_PRIVATE bool dj_words_contain(const char *words, const char *word);
/* The words, and then NULL. */
DJ_PRIVATE char **dj_words_split(const char *words);
/* Frees such a list, as g_strfreev() does. */
void dj_words_free(char **words);
