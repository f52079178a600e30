/* Numbers with units, as CSS and SVG's attributes write them. */
#pragma once

#include <dejeweled/geometry.h>

#define DEFAULT_FONT_SIZE 16.0

/* What relative units refer to, in user units. */
typedef struct {
    DjVec viewport; /* The nearest one, for percentages. */
    DjVec page;     /* For vw and vh. */
    double font_size, root_font_size;
} Metrics;

typedef enum {
    QUANTITY_FACTOR, /* A bare number, or a percentage of 1. */
    QUANTITY_LENGTH, /* In user units. */
    QUANTITY_ANGLE,  /* In degrees. */
} Quantity;

typedef struct {
    Quantity quantity;
    const Metrics *metrics;
    double whole;    /* The length that 100% stands for. */
    bool needs_unit; /* As in CSS, where only 0 may go without. */
} Units;

/* Enough to tell whether a value is valid. */
extern const Metrics any_metrics;

/* Reads a number and its unit, or a calc() of them, and moves past it. */
bool svg_scan_quantity(const char **cursor, Units units, double *value);
/* The same for text that holds one length, with or without a unit, and nothing else. */
bool svg_parse_length(const char *text, const Metrics *metrics, double whole, double *length);
/* What 100% is for a length that is neither across nor down. */
double svg_diagonal(const Metrics *metrics);
/* Moves past `word`, in any case, and the white space after it, if it comes next. */
bool svg_skip_word(const char **cursor, const char *word);
