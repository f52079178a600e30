#include "columns.h"

#include <glib/gi18n-lib.h>

/* Whole numbers beyond this are too many seconds to be taken on trust. */
#define LONGEST_IN_WHOLE_SECONDS 400

const DjChoice layout_choices[] = {
    {"auto", N_("Work them out")},
    {"instants", N_("Time, label")},
    {"values", N_("Time, value")},
    {"regions", N_("Time, value, duration")},
    {"notes", N_("Time, value, duration, level")},
    {"annotator", N_("Time, duration, value")},
    {"spans", N_("Start, end")},
    {"boxes", N_("Start, end, low, high")},
    {NULL},
};

typedef enum { AUTO, INSTANTS, VALUES, REGIONS, NOTES, ANNOTATOR, SPANS, BOXES } Layout;

/* Each ends with its label. It suits a file with at least `n_numbers` columns of numbers. */
static const struct {
    int n_numbers;
    Role roles[5];
} layouts[] = {
    [INSTANTS] = {1, {TIME, LABEL}},
    [VALUES] = {2, {TIME, VALUE, LABEL}},
    [REGIONS] = {3, {TIME, VALUE, DURATION, LABEL}},
    [NOTES] = {3, {TIME, VALUE, DURATION, LEVEL, LABEL}},
    [ANNOTATOR] = {2, {TIME, DURATION, VALUE, LABEL}},
    [SPANS] = {2, {TIME, END, LABEL}},
    [BOXES] = {4, {TIME, END, VALUE, UNUSED, LABEL}},
};

typedef struct {
    const char *word;
    Role role;
    const char *units;
} Heading;

static const Heading headings[] = {
    {"time", TIME},
    {"start", TIME},
    {"onset", TIME},
    {"times", TIME, "seconds"},
    {"timeseconds", TIME, "seconds"},
    {"timems", TIME, "milliseconds"},
    {"frame", TIME, "frames"},
    {"startframe", TIME, "frames"},
    {"end", END},
    {"endframe", END},
    {"duration", DURATION},
    {"durations", DURATION},
    {"durationms", DURATION},
    {"value", VALUE},
    {"pitch", VALUE},
    {"height", VALUE},
    {"extentstart", VALUE},
    {"extentend", UNUSED},
    {"level", LEVEL},
    {"label", LABEL},
};

/* Only the letters count, so "Time (s)" is "times". NULL if the word is unknown. */
static const Heading *find_heading(const char *cell)
{
    g_autoptr(GString) word = g_string_new(NULL);

    for (; *cell; cell++)
        if (g_ascii_isalnum(*cell))
            g_string_append_c(word, g_ascii_tolower(*cell));
    for (int i = 0; i < DJ_COUNT(headings); i++)
        if (g_str_equal(headings[i].word, word->str))
            return &headings[i];
    return NULL;
}

static const Heading *time_heading(const Row *row)
{
    for (int i = 0; row->cells && i < (int)row->cells->len; i++) {
        const Heading *heading = find_heading(row_cell(row, i));
        if (heading && heading->role == TIME)
            return heading;
    }
    return NULL;
}

/* A label may well be "start", but it follows a number. */
bool is_header(const Row *row)
{
    for (int i = 0; i < (int)row->cells->len; i++)
        if (cell_number(row_cell(row, i), NULL))
            return false;
    return time_heading(row) != NULL;
}

static void read_header(const Sheet *sheet, Columns *columns)
{
    columns->count = (int)sheet->header.cells->len;
    for (int i = 0; i < columns->count; i++) {
        const char *cell = row_cell(&sheet->header, i);
        const Heading *heading = find_heading(cell);
        if (heading && columns->of[heading->role] < 0)
            columns->of[heading->role] = i;
        else if (*cell)
            dj_job_note(sheet->job, _("%s:%d: the column “%s” was left out."), sheet->path,
                        sheet->header.line, cell);
    }
}

static bool any_cell(const Sheet *sheet, int column, bool (*test)(const char *cell))
{
    for (guint i = 0; i < sheet->rows->len; i++)
        if (*row_cell(sheet_row(sheet, i), column) && test(row_cell(sheet_row(sheet, i), column)))
            return true;
    return false;
}

static bool is_number(const char *cell)
{
    return cell_number(cell, NULL);
}

static bool is_words(const char *cell)
{
    return !cell_number(cell, NULL);
}

static bool is_no_level(const char *cell)
{
    double number;

    return cell_number(cell, &number) && (number < 0 || number > 1);
}

static bool is_fraction(const char *cell)
{
    double number;

    return cell_number(cell, &number) && number != floor(number);
}

static bool is_long(const char *cell)
{
    double number;

    return cell_number(cell, &number) && number > LONGEST_IN_WHOLE_SECONDS;
}

/* Labels come last. So a column with words in it holds numbers all the same, if a later column
 * holds nothing else. */
static int count_number_columns(const Sheet *sheet, int first)
{
    int count = 1;

    for (int i = 1; i < DJ_COUNT(layouts->roles) && any_cell(sheet, first + i, is_number); i++)
        if (!any_cell(sheet, first + i, is_words))
            count = i + 1;
    return count;
}

static bool could_be_ends(const Sheet *sheet, int first)
{
    for (guint i = 0; i < sheet->rows->len; i++) {
        double start, end;
        if (cell_number(row_cell(sheet_row(sheet, i), first), &start) &&
            cell_number(row_cell(sheet_row(sheet, i), first + 1), &end) && end < start)
            return false;
    }
    return true;
}

/* Seconds give themselves away by their many digits. AUTO if nothing does. */
static Layout guess_layout(const Sheet *sheet, int first, int n_numbers)
{
    bool second_is_time = n_numbers > 1 && any_cell(sheet, first + 1, cell_is_seconds);
    bool third_is_time = n_numbers > 2 && any_cell(sheet, first + 2, cell_is_seconds);

    if (n_numbers == 1)
        return INSTANTS;
    if (n_numbers == 2 && !second_is_time)
        return VALUES;
    if (third_is_time && !second_is_time)
        return any_cell(sheet, first + 3, is_no_level) ? REGIONS : NOTES;
    if (second_is_time && !third_is_time && n_numbers < 4 && !could_be_ends(sheet, first))
        return ANNOTATOR;
    return AUTO;
}

static Layout chosen_layout(const Sheet *sheet, int n_numbers)
{
    const char *name = dj_part_text(dj_job_options(sheet->job), "columns");

    for (Layout layout = INSTANTS; layout_choices[layout].name; layout++)
        if (g_str_equal(layout_choices[layout].name, name) &&
            layouts[layout].n_numbers <= n_numbers)
            return layout;
    return AUTO;
}

static bool read_layout(const Sheet *sheet, Columns *columns, GError **error)
{
    int first = any_cell(sheet, 0, is_number) ? 0 : 1;
    int n_numbers = count_number_columns(sheet, first);
    Layout layout = chosen_layout(sheet, n_numbers) ?: guess_layout(sheet, first, n_numbers);

    if (layout == AUTO) {
        sheet_ask(sheet, "columns");
        return dj_fail_at(error, sheet->path, sheet_row(sheet, 0)->line,
                          _("there is no header, and the numbers after the time could be values, "
                            "durations or end times"));
    }
    for (int i = 0; columns->of[LABEL] < 0; i++)
        columns->of[layouts[layout].roles[i]] = first + i;
    columns->count = columns->of[LABEL] + 1;
    return true;
}

/* Frames are always whole, so the option leaves other files of the same import alone. */
static const char *units_of(const Sheet *sheet, const Columns *columns)
{
    const Heading *heading = time_heading(&sheet->header);
    const char *chosen = dj_part_text(dj_job_options(sheet->job), "units");
    bool is_whole = !any_cell(sheet, columns->of[TIME], is_fraction);

    if (heading && heading->units)
        return heading->units;
    if (!g_str_equal(chosen, "auto"))
        return is_whole || !g_str_equal(chosen, "frames") ? chosen : "seconds";
    return is_whole && any_cell(sheet, columns->of[TIME], is_long) ? NULL : "seconds";
}

static bool read_units(const Sheet *sheet, Columns *columns, GError **error)
{
    const char *units = units_of(sheet, columns);
    int line = sheet_row(sheet, 0)->line;

    if (!units) {
        sheet_ask(sheet, "units");
        return dj_fail_at(error, sheet->path, line,
                          _("the times are large whole numbers, which could be audio frames, "
                            "milliseconds or seconds"));
    }
    columns->per_second = g_str_equal(units, "frames")
                              ? dj_part_number(dj_job_options(sheet->job), "sample-rate")
                          : g_str_equal(units, "milliseconds") ? 1000
                                                               : 1;
    if (isfinite(columns->per_second))
        return true;
    sheet_ask(sheet, "sample-rate");
    return dj_fail_at(error, sheet->path, line,
                      _("the times are audio frames, and the file does not give the sample rate"));
}

bool find_columns(const Sheet *sheet, Columns *columns, GError **error)
{
    for (int role = 0; role < N_ROLES; role++)
        columns->of[role] = -1;
    if (sheet->header.cells)
        read_header(sheet, columns);
    else if (!read_layout(sheet, columns, error))
        return false;
    return read_units(sheet, columns, error);
}
