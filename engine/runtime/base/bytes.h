/* Binary data: unsigned LEB128 integers, and little-endian IEEE doubles. */
#pragma once

#include "base/text.h"

/* Reading past the end gives zeros and sets `has_failed`, so a caller can check once, later. */
typedef struct {
    const uint8_t *next, *end;
    bool has_failed;
} DjBytes;

static inline size_t dj_bytes_left(const DjBytes *bytes)
{
    return bytes->end - bytes->next;
}

static inline uint32_t dj_bytes_fail(DjBytes *bytes)
{
    bytes->has_failed = true;
    bytes->next = bytes->end;
    return 0;
}

static inline uint32_t dj_bytes_take_uint(DjBytes *bytes)
{
    uint64_t number = 0;

    for (int shift = 0; shift < 35 && bytes->next < bytes->end; shift += 7) {
        uint8_t byte = *bytes->next++;

        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number <= UINT32_MAX ? (uint32_t)number : dj_bytes_fail(bytes);
    }
    return dj_bytes_fail(bytes);
}

/* The number of items that follow, each of at least `least_size` bytes. */
static inline int dj_bytes_take_count(DjBytes *bytes, size_t least_size)
{
    uint32_t count = dj_bytes_take_uint(bytes);
    bool fits = count <= INT32_MAX && (uint64_t)count * least_size <= dj_bytes_left(bytes);

    return (int)(fits ? count : dj_bytes_fail(bytes));
}

/* NULL if there are not so many. */
static inline const uint8_t *dj_bytes_take(DjBytes *bytes, size_t size)
{
    if (size > dj_bytes_left(bytes)) {
        dj_bytes_fail(bytes);
        return NULL;
    }
    bytes->next += size;
    return bytes->next - size;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Doubles are copied as they lie");

static inline double dj_bytes_take_double(DjBytes *bytes)
{
    const uint8_t *raw = dj_bytes_take(bytes, sizeof(double));
    double number = 0;

    if (raw)
        memcpy(&number, raw, sizeof number);
    return number + 0.0; /* Adding zero turns -0 into 0. */
}

static inline void dj_bytes_put_uint(DjText *out, uint32_t number)
{
    uint8_t digits[5];
    int count = 0;

    for (; number >= 0x80; number >>= 7)
        digits[count++] = (uint8_t)(number | 0x80);
    digits[count++] = (uint8_t)number;
    dj_text_append_bytes(out, digits, count);
}

static inline void dj_bytes_put_double(DjText *out, double number)
{
    dj_text_append_bytes(out, &number, sizeof number);
}
