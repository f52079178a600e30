/* Restores the constant tables that pack-tables.awk took out of the shared library's file.
 *
 * Each record starts with a LEB128 number, which is 0 at the end. Otherwise it is 1, plus the
 * record's kind, plus four times the distance from the last record's place. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#pragma GCC visibility push(hidden)
extern char dj_tables[], dj_tables_end[];
extern const uint8_t dj_packed_tables[];
#pragma GCC visibility pop

enum {
    SMALL,   /* a 32-bit word, as LEB128 */
    REPEAT,  /* the address that lies so many bytes back, as LEB128 */
    WORD,    /* a 32-bit word */
    ADDRESS, /* an address, as 32 bits relative to themselves */
    N_KINDS,
};

static uint32_t read_leb128(const uint8_t **next)
{
    uint32_t number = 0, shift = 0;

    for (; **next & 0x80; shift += 7)
        number |= (*(*next)++ & 0x7fU) << shift;
    return number | (uint32_t) * (*next)++ << shift;
}

__attribute__((constructor)) static void unpack_tables(void)
{
    char *place = dj_tables;

    for (const uint8_t *next = dj_packed_tables; *next;) {
        uint32_t code = read_leb128(&next) - 1, kind = code % N_KINDS;
        const uint8_t *address = next;
        int32_t word;

        if (kind < WORD) {
            word = (int32_t)read_leb128(&next);
        } else {
            memcpy(&word, next, sizeof word);
            next += sizeof word;
        }
        place += code / N_KINDS;
        if (kind == REPEAT) {
            memcpy(place, place - word, sizeof address);
        } else if (kind == ADDRESS) {
            address += word;
            memcpy(place, (const void *)&address, sizeof address);
        } else {
            memcpy(place, &word, sizeof word);
        }
    }
    mprotect(dj_tables, (uintptr_t)dj_tables_end - (uintptr_t)dj_tables, PROT_READ);
}
