/* What a sheet's columns mean, and in what units. */
#pragma once

#include "sheet.h"

typedef enum { TIME, END, DURATION, VALUE, LEVEL, UNUSED, LABEL, N_ROLES } Role;

typedef struct {
    int of[N_ROLES];   /* The column with each role, or -1. */
    int count;         /* How many cells a row may have. */
    double per_second; /* Of the file's units of time. */
} Columns;

/* For the option "columns". */
extern const DjChoice layout_choices[];

bool is_header(const Row *row);
/* From the header, the job's options or the numbers themselves. Where those leave it open, asks. */
bool find_columns(const Sheet *sheet, Columns *columns, GError **error);
