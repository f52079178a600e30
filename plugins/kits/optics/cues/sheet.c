#include "sheet.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

#include "heading.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define EXCERPT_LINES 6
#define EXCERPT_WIDTH 60
#define SAMPLE_BYTES 65536 /* Enough to tell the separator by. */
#define MOST_CELLS (8 * DJ_MAX_PARTS)

typedef struct {
    GArray *rows;
    Row row;
    struct csv_parser parser;
    bool row_has_ended; /* On the line that is being read. */
    int open_quote; /* The first line of a row whose quoted cell is never rightly closed, or 0. */
    int n_cells;
} Splitter;

const char *row_cell(const Row *row, int column)
{
    return column >= 0 && column < (int)row->cells->len ? row->cells->pdata[column] : "";
}

static bool has_number(const Row *row)
{
    Reading reading;

    for (int i = 0; i < (int)row->cells->len; i++)
        if (cell_read(row_cell(row, i), &reading))
            return true;
    return false;
}

/* How well its best name for a time fits. A label may well be "start", but it follows a number. */
static HeadingFit header_fit(const Row *row)
{
    HeadingFit best = FITS_NOT;

    if (has_number(row))
        return FITS_NOT;
    for (int i = 0; i < (int)row->cells->len; i++) {
        Heading heading = heading_read(row_cell(row, i));
        best = heading.role == TIME ? MAX(best, heading.fit) : best;
    }
    /* A title too may have "time" among its words. */
    return best == FITS_IN_PART && row->cells->len == 1 ? FITS_NOT : best;
}

bool row_is_header(const Row *row)
{
    return header_fit(row) != FITS_NOT;
}

static void row_clear(void *row)
{
    g_clear_pointer(&((Row *)row)->cells, g_ptr_array_unref);
}

/* Without the spaces at its ends, of any kind, and with each line end as LF. The text may end in
 * part of a character. */
static char *tidy_cell(const char *text, size_t length)
{
    char *cell = g_utf8_make_valid(text, (gssize)length), *end = cell, *out = cell;
    const char *at = cell;

    while (g_unichar_isspace(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    while (*at) {
        gunichar character = g_utf8_get_char(at);
        at = g_utf8_next_char(at);
        if (character != '\r' || *at != '\n')
            out += g_unichar_to_utf8(character == '\r' ? '\n' : character, out);
        end = g_unichar_isspace(character) ? end : out;
    }
    *end = '\0';
    return cell;
}

static void on_cell(void *text, size_t length, void *data)
{
    Splitter *splitter = data;

    csv_set_opts(&splitter->parser, CSV_REPALL_NL);
    splitter->n_cells++;
    if (!splitter->row.cells)
        splitter->row.cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(splitter->row.cells, tidy_cell(text ? text : "", length));
}

static void on_row(int ending, void *data)
{
    Splitter *splitter = data;
    GPtrArray *cells = splitter->row.cells;

    while (cells && cells->len > 0 && !*row_cell(&splitter->row, (int)cells->len - 1))
        g_ptr_array_remove_index(cells, cells->len - 1);
    if (cells && cells->len > 0)
        g_array_append_val(splitter->rows, splitter->row);
    else
        row_clear(&splitter->row);
    splitter->row.cells = NULL;
    splitter->row_has_ended = true;
}

/* A cell takes far more memory than its text. */
static bool is_overfull(const Splitter *splitter)
{
    return splitter->rows->len > DJ_MAX_PARTS || splitter->n_cells > MOST_CELLS;
}

/* Up to and with the next line end, or a part of a very long line. */
static size_t measure_line(const char *text, size_t size, bool *is_whole)
{
    size_t length = 0;

    while (length < MIN(size, SAMPLE_BYTES) && text[length] != '\r' && text[length] != '\n')
        length++;
    *is_whole = length < MIN(size, SAMPLE_BYTES);
    if (!*is_whole)
        return length;
    return length + 1 + (text[length] == '\r' && length + 1 < size && text[length + 1] == '\n');
}

/* Stops soon after it is overfull. The caller takes the rows.
 *
 * A stray quotation mark within a line is only text. But a cell that runs on to the next line must
 * be quoted strictly, or one stray mark would swallow the rows after it. */
static Splitter split(const char *text, size_t size, char separator)
{
    Splitter splitter = {g_array_new(FALSE, FALSE, sizeof(Row)), {1}};
    struct csv_parser *parser = &splitter.parser;
    bool is_good = true, ends_line;
    int line = 1;

    g_array_set_clear_func(splitter.rows, row_clear);
    csv_init(parser, CSV_REPALL_NL);
    csv_set_delim(parser, separator);
    for (size_t done = 0, length; done < size && is_good && !is_overfull(&splitter);
         done += length) {
        length = measure_line(text + done, size - done, &ends_line);
        splitter.row_has_ended = false;
        is_good = csv_parse(parser, text + done, length, on_cell, on_row, &splitter) == length;
        line += ends_line;
        if (splitter.row_has_ended)
            splitter.row.line = line;
        else if (ends_line)
            csv_set_opts(parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    }
    if (!is_good || csv_fini(parser, on_cell, on_row, &splitter) != 0)
        splitter.open_quote = splitter.row.line;
    row_clear(&splitter.row);
    csv_free(parser);
    return splitter;
}

/* A number that follows one other cell counts too: Sonic Annotator may put a file's name first. */
static bool is_data(const Row *row)
{
    Reading reading;

    return cell_read(row_cell(row, 0), &reading) || cell_is_seconds(row_cell(row, 1)) ||
           (!*row_cell(row, 0) && cell_is_number(row_cell(row, 1)));
}

/* A line such as "1,250.5" is two numbers, rather than one with its thousands set off. */
static bool is_uncut(const Row *row)
{
    Reading reading;

    return row->cells->len == 1 && cell_read(row_cell(row, 0), &reading) && reading.thousands;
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
        if (is_data(row) ? is_uncut(row) : !row_is_header(row))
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
    return row->cells->len == below->cells->len && cell_is_number(row_cell(row, 1)) &&
           cell_is_number(row_cell(below, 1));
}

/* Whether the row heads the columns of the one below, in words that are not known. */
static bool is_strange_header(const Row *row, const Row *below)
{
    return row->line + 1 == below->line && !has_number(row) &&
           (heading_read(row_cell(row, 0)).unit ||
            (row->cells->len > 1 && row->cells->len >= below->cells->len));
}

/* The first row that is a header or data; the count of rows if there is none. */
static guint skip_titles(const Sheet *sheet)
{
    guint first = 0, count = sheet->rows->len;

    while (first < count && !is_data(sheet_row(sheet, first)) &&
           !row_is_header(sheet_row(sheet, first)))
        first++;
    /* A title may be a number, such as a year, or may read like a header. */
    for (guint i = first + 1; i < count && !has_number(sheet_row(sheet, i)); i++) {
        const Row *row = sheet_row(sheet, first);
        if ((row->cells->len == 1 || row_is_header(row)) &&
            header_fit(sheet_row(sheet, i)) >= MAX(header_fit(row), FITS_IN_PART))
            first = i;
    }
    while (first > 0 && first < count &&
           is_spoilt_data(sheet_row(sheet, first - 1), sheet_row(sheet, first)))
        first--;
    return first;
}

/* Joins a row of units, if that is what this is, to the header above it. */
static bool take_units(Row *header, const Row *row)
{
    bool has_unit = false;

    for (int i = 0; i < (int)row->cells->len; i++)
        has_unit |= heading_read(row_cell(row, i)).fit == FITS_BY_UNIT;
    if (!has_unit || has_number(row))
        return false;
    for (int i = 0; i < (int)MIN(header->cells->len, row->cells->len); i++) {
        g_autofree char *name = header->cells->pdata[i];
        header->cells->pdata[i] =
            g_strdup_printf(*row_cell(row, i) ? "%s (%s)" : "%s%s", name, row_cell(row, i));
    }
    return true;
}

/* Takes away the header, if there is one, and any titles. */
static void take_heading(Sheet *sheet)
{
    guint first = skip_titles(sheet);

    if (first < sheet->rows->len) {
        bool has_header = row_is_header(sheet_row(sheet, first));
        if (!has_header && first > 0 &&
            is_strange_header(sheet_row(sheet, first - 1), sheet_row(sheet, first))) {
            has_header = true;
            first--;
        }
        for (guint i = 0; i < first; i++)
            dj_job_note(sheet->job, _("%s:%d: this line was taken for a title, and left out."),
                        sheet->path, sheet_row(sheet, i)->line);
        if (has_header) {
            sheet->header = *sheet_row(sheet, first++);
            g_ptr_array_ref(sheet->header.cells);
            first +=
                first < sheet->rows->len && take_units(&sheet->header, sheet_row(sheet, first));
        }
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
    sheet->separator = separator;
    if (is_overfull(&splitter))
        return dj_fail_at(error, sheet->path, 0, _("there are more than %d rows or %d cells"),
                          DJ_MAX_PARTS, MOST_CELLS);
    if (splitter.open_quote)
        return dj_fail_at(error, sheet->path, splitter.open_quote,
                          _("a quotation mark is not closed"));
    take_heading(sheet);
    return sheet->rows->len > 0 ||
           dj_fail_at(error, sheet->path, 0,
                      _("no line starts with a time, such as 62.25 or 1:02.25, and then a "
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
    if (memchr(text, 0, size))
        return dj_fail_at(error, sheet->path, 0,
                          _("this is binary or UTF-16; save it as plain text in UTF-8"));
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
