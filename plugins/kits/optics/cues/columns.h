/* What a sheet's columns mean, and how their numbers are to be read. */
#pragma once

#include "heading.h"
#include "sheet.h"

typedef struct {
    int of[N_ROLES]; /* The column with each role, or -1. */
    int count;       /* How many cells a row may have. */
    /* By role. */
    bool sets_off_thousands[UNUSED][N_MARKS]; /* What a doubtful mark does. */
    double per_second[VALUE];                 /* Of the unit of time, in a cell that gives none. */
} Columns;

/* For the option "columns". */
extern const DjChoice layout_choices[];

/* Each goes by the header, the job's options or the numbers themselves. Where those leave it open,
 * it asks. */
bool find_columns(const Sheet *sheet, Columns *columns, GError **error);
bool find_units(const Sheet *sheet, Columns *columns, GError **error);

/* The row's number for this role, with times in seconds. False if its cell holds none. */
bool row_number(const Row *row, const Columns *columns, Role role, double *number);
