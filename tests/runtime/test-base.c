/* The runtime's own text, numbers and containers, each beside GLib's. */
#include <dejeweled/runtime/level.h>
#include <float.h>
#include <glib.h>

#include "base/bytes.h"
#include "base/table.h"

#define ROUNDS 20000

static char *random_text(const char *const *pieces, int n_pieces, int most)
{
    GString *text = g_string_new(NULL);

    for (int count = g_test_rand_int_range(1, most); count > 0; count--)
        g_string_append(text, pieces[g_test_rand_int_range(0, n_pieces)]);
    return g_string_free(text, FALSE);
}

static void test_reading_decimals(void)
{
    static const char *const pieces[] = {"0", "1", "5", "9", "30", "1234567890123456789",
                                         ".", "e", "E", "-", "+"};

    for (int i = 0; i < ROUNDS; i++) {
        g_autofree char *text = random_text(pieces, DJ_COUNT(pieces), 9);
        char *end;
        double expected = g_ascii_strtod(text, &end), number;
        bool is_read = dj_decimal_read(text, strlen(text), &number);

        g_assert_cmpint(is_read, ==, !*end && isfinite(expected));
        g_assert_true(!is_read || number == expected);
    }
}

static void assert_reads_back(double number)
{
    char text[DJ_NUMBER_SIZE];

    g_assert_cmpfloat(g_ascii_strtod(dj_format_number(text, number), NULL), ==, number);
}

static void test_numbers_read_back(void)
{
    char text[DJ_NUMBER_SIZE];

    g_assert_cmpstr(dj_format_number(text, 0.1), ==, "0.1");
    g_assert_cmpstr(dj_format_number(text, 1.0 / 3), ==, "0.3333333333333333");
    g_assert_cmpstr(dj_format_number(text, -10000), ==, "-10000");
    assert_reads_back(-DBL_MAX);
    for (int i = 0; i < ROUNDS; i++) {
        double fraction = g_test_rand_double_range(-1, 1);

        assert_reads_back(ldexp(fraction, g_test_rand_int_range(-60, 60)));
        assert_reads_back(ldexp(fraction, g_test_rand_int_range(-1070, 1020)));
    }
}

static void test_utf8(void)
{
    static const char *const pieces[] = {"a",    "é",    "€",    "😀",    "\x80", "\xbf", "\xc0",
                                         "\xc2", "\xe0", "\xed", "\xa0", "\xf0", "\xf4", "\x90"};

    for (int i = 0; i < ROUNDS; i++) {
        g_autofree char *text = random_text(pieces, DJ_COUNT(pieces), 6);
        g_autofree char *expected = g_utf8_make_valid(text, -1);
        g_autofree char *repaired = dj_utf8_repair(text);

        g_assert_cmpint(dj_utf8_is_valid(text), ==, g_utf8_validate(text, -1, NULL));
        g_assert_cmpstr(repaired, ==, expected);
    }
}

static void test_a_long_message_ends_on_a_character(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    DjFault fault;

    while (text->len < sizeof fault.message)
        g_string_append(text, "€");
    dj_fail(&fault, DJ_ERROR_USAGE, "%s", text->str);
    g_assert_true(g_utf8_validate(fault.message, -1, NULL));
    g_assert_cmpuint(strlen(fault.message), ==, (sizeof fault.message - 1) / 3 * 3);
}

static int compare_firsts(const void *a, const void *b, void *unused)
{
    return *(const int *)a - *(const int *)b;
}

/* GLib's sort is stable too. */
static void test_sorting(void)
{
    for (int count = 0; count < 3000; count += 1 + count / 3) {
        g_autofree int(*pairs)[2] = g_malloc0_n(count + 1, sizeof *pairs);
        g_autoptr(GArray) expected = g_array_new(FALSE, FALSE, sizeof *pairs);

        for (int i = 0; i < count; i++) {
            pairs[i][0] = g_test_rand_int_range(0, 20);
            pairs[i][1] = i;
        }
        g_array_append_vals(expected, pairs, count);
        g_array_sort_with_data(expected, compare_firsts, NULL);
        dj_sort(pairs, count, sizeof *pairs, compare_firsts, NULL);
        g_assert_cmpmem(pairs, count * sizeof *pairs, expected->data, count * sizeof *pairs);
    }
}

static void test_table(void)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    DJ_AUTOFREE DjTable table = {0};

    g_assert_null(dj_table_find(&table, "p1"));
    for (int i = 0; i < 2 * ROUNDS; i++) {
        g_ptr_array_add(keys, g_strdup_printf("p%d", i % ROUNDS));
        dj_table_claim(&table, keys->pdata[i])->number += i;
    }
    g_assert_cmpint(table.count, ==, ROUNDS);
    for (int i = 0; i < ROUNDS; i++)
        g_assert_cmpint(dj_table_find(&table, keys->pdata[i])->number, ==, 2 * i + ROUNDS);
    g_assert_null(dj_table_find(&table, "q"));
}

/* The example of the DWARF standard, and what does not fit. */
static void test_leb128(void)
{
    static const uint8_t too_large[] = {0xff, 0xff, 0xff, 0xff, 0x1f};
    DJ_AUTOFREE DjText out = {0};

    dj_bytes_put_uint(&out, 12857);
    g_assert_cmpmem(out.items, out.count, "\xb9\x64", 2);
    dj_bytes_put_uint(&out, UINT32_MAX);

    DjBytes bytes = {(uint8_t *)out.items, (uint8_t *)out.items + out.count};
    g_assert_cmpuint(dj_bytes_take_uint(&bytes), ==, 12857);
    g_assert_cmpuint(dj_bytes_take_uint(&bytes), ==, UINT32_MAX);
    g_assert_false(bytes.has_failed);
    bytes = (DjBytes){too_large, too_large + sizeof too_large};
    dj_bytes_take_uint(&bytes);
    g_assert_true(bytes.has_failed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/decimals", test_reading_decimals);
    g_test_add_func("/base/numbers-read-back", test_numbers_read_back);
    g_test_add_func("/base/utf8", test_utf8);
    g_test_add_func("/base/long-message", test_a_long_message_ends_on_a_character);
    g_test_add_func("/base/sort", test_sorting);
    g_test_add_func("/base/table", test_table);
    g_test_add_func("/base/leb128", test_leb128);
    return g_test_run();
}
