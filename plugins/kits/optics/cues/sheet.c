#include "sheet.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#include "columns.h"
#include "common/scan.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define EXCERPT_LINES 6
#define EXCERPT_WIDTH 60
#define SAMPLE_BYTES 65536 /* Enough to tell the separator by. */
#define VALUE_DIGITS 6
#define MOST_CELLS (8 * DJ_MAX_PARTS)

typedef struct {
    GArray *rows;
    Row row;
    int last_ending;
    int open_quote; /* The first line with a cell that runs on into the next, or 0. */
    int n_cells;
} Splitter;

const char *row_cell(const Row *row, int column)
{
    return column >= 0 && column < (int)row->cells->len ? row->cells->pdata[column] : "";
}

bool cell_number(const char *cell, double *number)
{
    g_autofree char *pointed = g_strdelimit(g_strdup(cell), ",", '.');
    double unwanted;

    return scan_only_number(pointed, number ? number : &unwanted);
}

bool cell_is_seconds(const char *cell)
{
    const char *mark = strpbrk(cell, ".,");

    if (!mark || !cell_number(cell, NULL))
        return false;

    int decimals = (int)strspn(mark + 1, "0123456789");
    int digits = 0;
    for (const char *c = cell + strspn(cell, "+-0.,"); c <= mark + decimals; c++)
        digits += g_ascii_isdigit(*c);
    return digits > VALUE_DIGITS || decimals == 9;
}

static void row_clear(void *row)
{
    g_clear_pointer(&((Row *)row)->cells, g_ptr_array_unref);
}

static void on_cell(void *text, size_t length, void *data)
{
    Splitter *splitter = data;
    char *cell = g_strndup(text ? text : "", length);

    splitter->n_cells++;
    if (strpbrk(cell, "\r\n") && !splitter->open_quote)
        splitter->open_quote = splitter->row.line;
    if (!splitter->row.cells)
        splitter->row.cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(splitter->row.cells, g_strstrip(cell));
}

/* CR LF ends two rows, but only one line. */
static void on_row(int ending, void *data)
{
    Splitter *splitter = data;
    GPtrArray *cells = splitter->row.cells;
    bool is_same_line = ending == CSV_LF && splitter->last_ending == CSV_CR && !cells;

    while (cells && cells->len > 0 && !*row_cell(&splitter->row, (int)cells->len - 1))
        g_ptr_array_remove_index(cells, cells->len - 1);
    if (cells && cells->len > 0)
        g_array_append_val(splitter->rows, splitter->row);
    else
        row_clear(&splitter->row);
    splitter->row = (Row){splitter->row.line + !is_same_line};
    splitter->last_ending = ending;
}

/* A cell takes far more memory than its text. */
static bool is_overfull(const Splitter *splitter)
{
    return splitter->rows->len > DJ_MAX_PARTS || splitter->n_cells > MOST_CELLS;
}

/* Stops soon after it is overfull. The caller takes the rows. */
static Splitter split(const char *text, size_t size, char separator)
{
    Splitter splitter = {g_array_new(FALSE, FALSE, sizeof(Row)), {1}};
    struct csv_parser parser;

    g_array_set_clear_func(splitter.rows, row_clear);
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    for (size_t done = 0; done < size && !is_overfull(&splitter); done += SAMPLE_BYTES)
        csv_parse(&parser, text + done, MIN(size - done, SAMPLE_BYTES), on_cell, on_row, &splitter);
    csv_fini(&parser, on_cell, on_row, &splitter);
    csv_free(&parser);
    return splitter;
}

/* A number that follows one other cell counts too: Sonic Annotator may put a file's name first. */
static bool is_data(const Row *row)
{
    return cell_number(row_cell(row, 0), NULL) || cell_is_seconds(row_cell(row, 1)) ||
           (!*row_cell(row, 0) && cell_number(row_cell(row, 1), NULL));
}

typedef struct {
    char separator;
    int n_sensible; /* Rows that are data or a header. */
    bool has_columns, has_seconds;
    int comma_line; /* The first that starts with a number with a comma in it, or 0. */
} Trial;

static Trial try_separator(const char *text, size_t size, char separator)
{
    g_autoptr(GArray) rows = split(text, MIN(size, SAMPLE_BYTES), separator).rows;
    Trial trial = {separator};

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (!is_data(row) && !is_header(row))
            continue;
        trial.n_sensible++;
        trial.has_columns |= row->cells->len > 1;
        trial.has_seconds |= cell_is_seconds(row_cell(row, 0));
        if (!trial.comma_line && strchr(row_cell(row, 0), ','))
            trial.comma_line = row->line;
    }
    return trial;
}

/* The one under which most rows make sense. Commas come last, since labels and decimals hold them
 * too. Returns 0 on failure. */
static char choose_separator(const Sheet *sheet, const char *text, size_t size, GError **error)
{
    static const char *const names[] = {"tab", "semicolon", "comma"};
    static const char separators[] = "\t;,";
    const char *wanted = dj_part_text(dj_job_options(sheet->job), "separator");
    Trial best = {0};

    for (int i = 0; i < DJ_COUNT(names); i++) {
        if (g_str_equal(wanted, names[i]))
            return separators[i];
        Trial trial = try_separator(text, size, separators[i]);
        if (i == 0 || trial.n_sensible > best.n_sensible)
            best = trial;
    }
    if (best.comma_line && !best.has_columns && !best.has_seconds) {
        sheet_ask(sheet, "separator");
        dj_fail_at(error, sheet->path, best.comma_line,
                   _("the comma could be a decimal comma, or could separate two columns"));
        return 0;
    }
    return best.separator;
}

/* Whether the row has the shape of the one below, and is a cue with a faulty time. */
static bool is_spoilt_data(const Row *row, const Row *below)
{
    return row->cells->len == below->cells->len && cell_number(row_cell(row, 1), NULL) &&
           cell_number(row_cell(below, 1), NULL);
}

/* Takes away the header, if there is one, and any titles. */
static void take_heading(Sheet *sheet)
{
    guint first = 0;

    while (first < sheet->rows->len && !is_data(sheet_row(sheet, first)) &&
           !is_header(sheet_row(sheet, first)))
        first++;
    /* A title may be a number, such as a year. */
    if (first + 1 < sheet->rows->len && sheet_row(sheet, first)->cells->len == 1 &&
        is_header(sheet_row(sheet, first + 1)))
        first++;
    while (first > 0 && first < sheet->rows->len &&
           is_spoilt_data(sheet_row(sheet, first - 1), sheet_row(sheet, first)))
        first--;
    for (guint i = 0; i < first && first < sheet->rows->len; i++)
        dj_job_note(sheet->job, _("%s:%d: this line was taken for a title, and left out."),
                    sheet->path, sheet_row(sheet, i)->line);
    if (first < sheet->rows->len && is_header(sheet_row(sheet, first))) {
        sheet->header = *sheet_row(sheet, first++);
        g_ptr_array_ref(sheet->header.cells);
    }
    g_array_remove_range(sheet->rows, 0, first);
}

static char *excerpt_of(const char *text, size_t size)
{
    g_autofree char *start = g_utf8_make_valid(text, (gssize)MIN(size, SAMPLE_BYTES));
    g_auto(GStrv) lines = g_strsplit_set(start, "\r\n", -1);
    GString *excerpt = g_string_new(NULL);

    for (int i = 0, count = 0; lines[i] && count < EXCERPT_LINES; i++) {
        g_autofree char *line =
            g_utf8_substring(lines[i], 0, MIN(g_utf8_strlen(lines[i], -1), EXCERPT_WIDTH));
        if (*line)
            g_string_append_printf(excerpt, "%s%s", count++ ? "\n" : "", line);
    }
    return g_string_free(excerpt, FALSE);
}

static bool parse(Sheet *sheet, const char *text, size_t size, GError **error)
{
    char separator = choose_separator(sheet, text, size, error);

    if (!separator)
        return false;
    Splitter splitter = split(text, size, separator);
    sheet->rows = splitter.rows;
    if (is_overfull(&splitter))
        return dj_fail_at(error, sheet->path, 0, _("there are more than %d rows or %d cells"),
                          DJ_MAX_PARTS, MOST_CELLS);
    if (splitter.open_quote)
        return dj_fail_at(error, sheet->path, splitter.open_quote,
                          _("a quotation mark is not closed on this line"));
    take_heading(sheet);
    return sheet->rows->len > 0 ||
           dj_fail_at(error, sheet->path, 0,
                      _("no line starts with a time, as a number of seconds or frames, and then a "
                        "tab, a comma or a semicolon"));
}

bool sheet_read(Sheet *sheet, GError **error)
{
    g_autoptr(GBytes) bytes = dj_read_file(sheet->path, error);
    if (!bytes)
        return false;

    size_t size;
    const char *text = g_bytes_get_data(bytes, &size) ?: "";
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (size < mark || memcmp(text, BYTE_ORDER_MARK, mark) != 0)
        mark = 0;
    if (!g_utf8_validate_len(text, size, NULL))
        return dj_fail_at(error, sheet->path, 0, _("the text is not UTF-8; save it as that"));
    sheet->excerpt = excerpt_of(text + mark, size - mark);
    return parse(sheet, text + mark, size - mark, error);
}

void sheet_clear(Sheet *sheet)
{
    g_clear_pointer(&sheet->rows, g_array_unref);
    row_clear(&sheet->header);
    g_free(sheet->excerpt);
}

void sheet_ask(const Sheet *sheet, const char *option)
{
    dj_job_ask(sheet->job, option, sheet->excerpt);
}
