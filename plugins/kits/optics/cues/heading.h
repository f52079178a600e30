/* What the words at the head of a column say of it. */
#pragma once

#include "cell.h"

/* The first three are times. */
typedef enum { TIME, END, DURATION, VALUE, LEVEL, UNUSED, LABEL, N_ROLES } Role;

/* Of two columns with one role, that which fits better has it. */
typedef enum {
    FITS_NOT,
    FITS_IN_PART, /* "Attack time" */
    FITS_BY_UNIT, /* "Seconds" */
    FITS_WHOLLY,  /* "Start time (ms)" */
} HeadingFit;

typedef struct {
    HeadingFit fit;
    Role role;
    Unit unit;
    bool has_strange_unit; /* Such as beats. */
} Heading;

Heading heading_read(const char *cell);
