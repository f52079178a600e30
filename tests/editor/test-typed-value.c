/* Numbers and lists as people type them, in a locale with a point and in one with a comma. */
#include <locale.h>

#include "common/typed-value.h"
#include "locales.h"
#include "parts/values.h"
#include "support.h"

static void assert_reads(const char *text, double expected)
{
    g_autoptr(GError) error = NULL;
    double number = NAN;

    dj_number_from_text(text, "m/s²", &number, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(number, ==, expected);
}

static void assert_shows(double number, const char *expected)
{
    g_autofree char *text = dj_number_to_text(number);

    g_assert_cmpstr(text, ==, expected);
}

static void assert_refused(DjProperty property, const char *text, const char *reason)
{
    g_autoptr(GError) error = NULL;
    double min = 0, max = 0;
    DjValue value;

    property.name = "it";
    dj_property_range(&property, &min, &max);
    g_assert_false(dj_value_from_text(&property, text, min, max, &value, &error));
    assert_contains(error->message, reason);
}

static void assert_becomes(DjKind kind, const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    DjValue value;

    dj_value_from_text(&(DjProperty){"it", kind}, text, -INFINITY, INFINITY, &value, &error);
    g_assert_no_error(error);
    g_autofree char *shown = dj_value_to_text(kind, value);
    g_assert_cmpstr(shown, ==, expected);
    dj_value_clear(kind, &value);
}

static const DjProperty any_number = {.kind = DJ_NUMBER};

static void test_reciprocal_unit(void)
{
    double number = NAN;

    g_assert_cmpstr(dj_unit_to_text("1/s"), ==, "/s");
    g_assert_true(dj_number_from_text("0.51/s", "1/s", &number, NULL));
    g_assert_cmpfloat(number, ==, 0.51);
}

static void test_numbers(void)
{
    assert_reads("1.5", 1.5);
    assert_reads("1,5", 1.5);
    assert_reads("0,125", 0.125);
    assert_reads("1.250", 1.25);
    assert_reads(" +.5 ", 0.5);
    assert_reads("−9.81 m/s²", -9.81);
    assert_reads("2\u00a0m/s2", 2);
    assert_reads("１２．５", 12.5);
    assert_reads("1e3", 1000);
}

static void test_what_is_no_number(void)
{
    const char *const texts[] = {"heavy", "nan", "inf", "0x10", "1 2", "1.2.3", "-", "5 kg"};

    for (int i = 0; i < DJ_COUNT(texts); i++)
        assert_refused(any_number, texts[i], "is not a number");
    assert_refused(any_number, "1e999", "too large");
    assert_refused(any_number, "1,000", "two ways");
    assert_refused(any_number, "12,345,678", "two ways");
}

static void test_ranges(void)
{
    assert_refused((DjProperty){.max = 1}, "1.01", "from 0 to 1");
    assert_refused((DjProperty){.max = INFINITY}, "-1", "at least 0");
    assert_refused((DjProperty){.max = INFINITY, .flags = DJ_ABOVE_MIN}, "0", "more than 0");
    assert_refused((DjProperty){.min = -INFINITY, .max = 4}, "5", "at most 4");
    assert_refused((DjProperty){.kind = DJ_INTEGER}, "2.5", "whole number");
}

static void test_showing(void)
{
    assert_shows(2.15, "2.15");
    assert_shows(3.14159, "3.14159");
    assert_shows(sqrt(2), "1.414");
    assert_shows(0.1 + 0.2, "0.3");
    assert_shows(123456.789, "123456.8");
}

static void test_other_kinds(void)
{
    assert_becomes(DJ_POINTS, "0 0; 1.5 0.123456789012", "0 0; 1.5 0.123456789012");
    assert_becomes(DJ_POINTS, "(0, 1), (2,3)", "0 1; 2 3");
    assert_becomes(DJ_COLOR, " FF8800 ", "#ff8800");
    assert_becomes(DJ_REFS, "a, b;c", "a b c");
    assert_becomes(DJ_TEXT, "<b>&amp; ", "<b>&amp; ");
    assert_refused((DjProperty){.kind = DJ_POINTS}, "0 0; 1", "two numbers");
    assert_refused((DjProperty){.kind = DJ_TEXT}, "bell\a", "control character");
    assert_refused((DjProperty){.kind = DJ_ASSET, .extensions = "png jpg"}, "a.txt", "png jpg");
}

static void test_german(void)
{
    const char *folder = test_german_locale("UTF-8");

    if (!folder)
        return;
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    assert_reads("1,5", 1.5);
    assert_reads("1.5", 1.5);
    assert_reads("1,250", 1.25);
    assert_refused(any_number, "1.000", "two ways");
    assert_shows(2.15, "2,15");
    assert_shows(sqrt(2), "1,414");
    assert_becomes(DJ_POINTS, "0,5 1; 2 3.5", "0,5 1; 2 3,5");
    g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/typed-value/numbers", test_numbers);
    g_test_add_func("/typed-value/what-is-no-number", test_what_is_no_number);
    g_test_add_func("/typed-value/ranges", test_ranges);
    g_test_add_func("/typed-value/showing", test_showing);
    g_test_add_func("/typed-value/other-kinds", test_other_kinds);
    g_test_add_func("/typed-value/german", test_german);
    g_test_add_func("/typed-value/reciprocal-unit", test_reciprocal_unit);
    return g_test_run();
}
