/* Numbers and times as people and spreadsheets write them. */
#pragma once

#include <stdbool.h>

typedef enum { NO_MARK, POINT, COMMA, N_MARKS } Mark;

typedef enum { NO_UNIT, SECONDS, MILLISECONDS, MICROSECONDS, MINUTES, FRAMES } Unit;

typedef struct {
    double number;           /* With a doubtful mark taken for the decimal mark. */
    Mark doubtful;           /* As in "1,250": it may also set off thousands. */
    Mark decimal, thousands; /* Those that are beyond doubt. */
    Unit unit;               /* The cell's own, as in "250 ms" or "1:02.25". */
} Reading;

/* False unless the cell holds a number, perhaps with a unit of time. */
bool cell_read(const char *cell, Reading *reading);
/* Whether it holds a number with no unit. */
bool cell_is_number(const char *cell);
/* Whether it has more digits than Sonic Visualiser gives to anything but seconds. */
bool cell_is_seconds(const char *cell);
/* `word` is in lower case. */
Unit unit_named(const char *word);
