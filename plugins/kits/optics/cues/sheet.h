/* A file of separated values, as rows of cells. */
#pragma once

#include <dejeweled/format.h>

typedef struct {
    int line;
    GPtrArray *cells; /* Text. The last is not empty. */
} Row;

typedef struct {
    DjJob *job;
    const char *path;
    GArray *rows; /* Row: from the first that starts with a number. None is blank. */
    Row header;   /* Its cells are NULL if there is none. Its words may be unknown. */
    char separator;
    char *excerpt; /* The file's first lines, to go with a question. */
} Sheet;

/* Needs `job` and `path`. Fails unless there is a row. */
bool sheet_read(Sheet *sheet, GError **error);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

/* Asks the user to settle `option`. Set the error too. */
void sheet_ask(const Sheet *sheet, const char *option);

static inline const Row *sheet_row(const Sheet *sheet, guint index)
{
    return &g_array_index(sheet->rows, Row, index);
}

/* Empty for a column that the row lacks, or for -1. */
const char *row_cell(const Row *row, int column);
/* Whether its words name a column of times. */
bool row_is_header(const Row *row);
