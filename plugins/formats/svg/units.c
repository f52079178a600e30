#include "units.h"

#include <glib.h>

#include "common/scan.h"

#define PIXELS_PER_INCH 96.0
#define DEEPEST_CALC 16

const Metrics any_metrics = {{1, 1}, {1, 1}, 1, 1};

typedef struct {
    double value;
    bool has_unit;
} Term;

bool svg_skip_word(const char **cursor, const char *word)
{
    size_t length = strlen(word);
    if (g_ascii_strncasecmp(*cursor, word, length) != 0)
        return false;
    *cursor += length;
    scan_spaces(cursor);
    return true;
}

double svg_diagonal(const Metrics *metrics)
{
    return dj_vec_length(metrics->viewport) / G_SQRT2;
}

static bool scan_unit(const char **cursor, Units units, double *size)
{
    const Metrics *metrics = units.metrics;
    const struct {
        const char *name;
        Quantity quantity;
        double size;
    } known[] = {
        {"px", QUANTITY_LENGTH, 1},
        {"mm", QUANTITY_LENGTH, PIXELS_PER_INCH / 25.4},
        {"cm", QUANTITY_LENGTH, PIXELS_PER_INCH / 2.54},
        {"q", QUANTITY_LENGTH, PIXELS_PER_INCH / 101.6},
        {"in", QUANTITY_LENGTH, PIXELS_PER_INCH},
        {"pt", QUANTITY_LENGTH, PIXELS_PER_INCH / 72},
        {"pc", QUANTITY_LENGTH, PIXELS_PER_INCH / 6},
        {"em", QUANTITY_LENGTH, metrics->font_size},
        {"rem", QUANTITY_LENGTH, metrics->root_font_size},
        /* CSS gives these half an em where the font is unknown. */
        {"ex", QUANTITY_LENGTH, metrics->font_size / 2},
        {"ch", QUANTITY_LENGTH, metrics->font_size / 2},
        {"vw", QUANTITY_LENGTH, metrics->page.x / 100},
        {"vh", QUANTITY_LENGTH, metrics->page.y / 100},
        {"vmin", QUANTITY_LENGTH, fmin(metrics->page.x, metrics->page.y) / 100},
        {"vmax", QUANTITY_LENGTH, fmax(metrics->page.x, metrics->page.y) / 100},
        {"%", QUANTITY_LENGTH, units.whole / 100},
        {"%", QUANTITY_FACTOR, 0.01},
        {"deg", QUANTITY_ANGLE, 1},
        {"rad", QUANTITY_ANGLE, 1 / DJ_DEGREE},
        {"grad", QUANTITY_ANGLE, 0.9},
        {"turn", QUANTITY_ANGLE, 360},
    };
    for (int i = 0; i < DJ_COUNT(known); i++) {
        *size = known[i].size;
        if (known[i].quantity == units.quantity && svg_skip_word(cursor, known[i].name))
            return true;
    }
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): scan_term() bounds the depth. */

static bool scan_sum(const char **cursor, Units units, int depth, Term *sum);

static bool scan_term(const char **cursor, Units units, int depth, Term *term)
{
    if (!scan_number(cursor, &term->value))
        return depth < DEEPEST_CALC &&
               (svg_skip_word(cursor, "calc(") || (depth > 0 && svg_skip_word(cursor, "("))) &&
               scan_sum(cursor, units, depth + 1, term) && svg_skip_word(cursor, ")");

    double size;
    scan_spaces(cursor);
    term->has_unit =
        (g_ascii_isalpha(**cursor) || **cursor == '%') && scan_unit(cursor, units, &size);
    term->value *= term->has_unit ? size : 1;
    return true;
}

static bool scan_product(const char **cursor, Units units, int depth, Term *product)
{
    if (!scan_term(cursor, units, depth, product))
        return false;
    for (bool divides; (divides = svg_skip_word(cursor, "/")) || svg_skip_word(cursor, "*");) {
        Term next;
        if (!scan_term(cursor, units, depth, &next) ||
            (next.has_unit && (divides || product->has_unit)))
            return false;
        product->value = divides ? product->value / next.value : product->value * next.value;
        product->has_unit |= next.has_unit;
    }
    return true;
}

static bool scan_sum(const char **cursor, Units units, int depth, Term *sum)
{
    if (!scan_product(cursor, units, depth, sum))
        return false;
    for (bool subtracts; (subtracts = svg_skip_word(cursor, "-")) || svg_skip_word(cursor, "+");) {
        Term next;
        if (!scan_product(cursor, units, depth, &next) || next.has_unit != sum->has_unit)
            return false;
        sum->value += subtracts ? -next.value : next.value;
    }
    return true;
}

/* NOLINTEND(misc-no-recursion) */

bool svg_scan_quantity(const char **cursor, Units units, double *value)
{
    const char *rest = *cursor;
    Term term;
    if (!scan_term(&rest, units, 0, &term) || !isfinite(term.value) ||
        (units.needs_unit && units.quantity != QUANTITY_FACTOR && !term.has_unit &&
         term.value != 0))
        return false;
    *cursor = rest;
    *value = term.value;
    return true;
}

bool svg_parse_length(const char *text, const Metrics *metrics, double whole, double *length)
{
    double found;
    scan_spaces(&text);
    if (!svg_scan_quantity(&text, (Units){QUANTITY_LENGTH, metrics, whole}, &found) || *text)
        return false;
    *length = found;
    return true;
}
