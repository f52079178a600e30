/* Restores the constant tables that pack-tables.awk took out of the shared library's file.
 *
 * Each record is a LEB128 number and four bytes. The number is 0 at the end. Otherwise it is 1,
 * plus twice the distance from the last record's place, plus 1 if the bytes hold an address
 * relative to themselves and not a value. */
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#pragma GCC visibility push(hidden)
extern char dj_tables[], dj_tables_end[];
extern const uint8_t dj_packed_tables[];
#pragma GCC visibility pop

__attribute__((constructor)) static void unpack_tables(void)
{
    char *place = dj_tables;

    for (const uint8_t *next = dj_packed_tables; *next; next += sizeof(int32_t)) {
        unsigned code = 0, shift = 0;
        int32_t word;

        for (; *next & 0x80; shift += 7)
            code |= (*next++ & 0x7fU) << shift;
        code += ((unsigned)*next++ << shift) - 1;
        place += code / 2;
        memcpy(&word, next, sizeof word);

        const uint8_t *address = next + (code % 2 ? word : 0);
        if (code % 2)
            memcpy(place, &address, sizeof address);
        else
            memcpy(place, &word, sizeof word);
    }
    mprotect(dj_tables, dj_tables_end - dj_tables, PROT_READ);
}
