#include "columns.h"

#include <glib/gi18n-lib.h>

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

static void read_header(const Sheet *sheet, Columns *columns)
{
    HeadingFit fits[N_ROLES] = {FITS_NOT};

    columns->count = (int)sheet->header.cells->len;
    for (int i = 0; i < columns->count; i++) {
        Heading heading = heading_read(row_cell(&sheet->header, i));
        if (heading.fit > fits[heading.role]) {
            fits[heading.role] = heading.fit;
            columns->of[heading.role] = i;
        }
    }
    for (int i = 0; i < columns->count; i++) {
        const char *cell = row_cell(&sheet->header, i);
        if (*cell && columns->of[heading_read(cell).role] != i)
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

static bool is_time(const char *cell)
{
    Reading reading;

    return cell_read(cell, &reading);
}

/* A time, or something like one in a form that is not read. */
static bool is_meant_as_time(const char *cell)
{
    return is_time(cell) || !cell[strspn(cell, "0123456789:;.,-+'\" hms")];
}

static bool has_unit(const char *cell)
{
    return is_time(cell) ? !cell_is_number(cell) : strchr(cell, ':') && is_meant_as_time(cell);
}

static bool is_words(const char *cell)
{
    return !cell_is_number(cell);
}

static bool is_no_time(const char *cell)
{
    return !is_time(cell);
}

static bool is_no_level(const char *cell)
{
    Reading reading;

    return cell_read(cell, &reading) && (reading.number < 0 || reading.number > 1);
}

/* Labels come last. So a column with words in it holds numbers all the same, if a later column
 * holds nothing else. A label may look like "4:16", so that is a time only beside others like it.
 */
static int count_number_columns(const Sheet *sheet, int first)
{
    bool (*is_label)(const char *) = any_cell(sheet, first, has_unit) ? is_no_time : is_words;
    int count = 1;

    for (int i = 1; i < DJ_COUNT(layouts->roles) && any_cell(sheet, first + i, is_time); i++)
        if (!any_cell(sheet, first + i, is_label))
            count = i + 1;
    return count;
}

static bool could_be_ends(const Sheet *sheet, int first)
{
    const Columns spans = {.of = {[TIME] = first, [END] = first + 1}, .per_second = {1, 1}};

    for (guint i = 0; i < sheet->rows->len; i++) {
        double start, end;
        if (row_number(sheet_row(sheet, i), &spans, TIME, &start) &&
            row_number(sheet_row(sheet, i), &spans, END, &end) && end < start)
            return false;
    }
    return true;
}

/* Times give themselves away by their units, or else by their many digits. AUTO if nothing does. */
static Layout guess_layout(const Sheet *sheet, int first, int n_numbers)
{
    bool (*shows_time)(const char *) =
        any_cell(sheet, first, has_unit) ? has_unit : cell_is_seconds;
    bool second_is_time = n_numbers > 1 && any_cell(sheet, first + 1, shows_time);
    bool third_is_time = n_numbers > 2 && any_cell(sheet, first + 2, shows_time);

    if (n_numbers == 1)
        return INSTANTS;
    /* A header in words that are not known may well say otherwise. */
    if (n_numbers == 2 && !second_is_time)
        return sheet->header.cells ? AUTO : VALUES;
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
    int first = any_cell(sheet, 0, is_meant_as_time) ? 0 : 1;
    int n_numbers = count_number_columns(sheet, first);
    Layout layout = chosen_layout(sheet, n_numbers) ?: guess_layout(sheet, first, n_numbers);

    if (layout == AUTO) {
        sheet_ask(sheet, "columns");
        if (sheet->header.cells)
            return dj_fail_at(error, sheet->path, sheet->header.line,
                              _("the header names no column “time” or “start”, so the numbers "
                                "could be times, values or durations"));
        return dj_fail_at(error, sheet->path, sheet_row(sheet, 0)->line,
                          _("there is no header, and the numbers after the time could be values, "
                            "durations or end times"));
    }
    for (int i = 0; columns->of[LABEL] < 0; i++)
        columns->of[layouts[layout].roles[i]] = first + i;
    columns->count = columns->of[LABEL] + 1;
    return true;
}

bool find_columns(const Sheet *sheet, Columns *columns, GError **error)
{
    *columns = (Columns){0};
    for (int role = 0; role < N_ROLES; role++)
        columns->of[role] = -1;
    if (!sheet->header.cells || !row_is_header(&sheet->header))
        return read_layout(sheet, columns, error);
    read_header(sheet, columns);
    return true;
}
