/* The unit of each column of times, and the meaning of the mark in a number such as "1,250". */
#include <glib/gi18n-lib.h>

#include "columns.h"

/* Whole numbers beyond these are too many seconds to be taken on trust. */
#define LATEST_IN_WHOLE_SECONDS 400
#define LONGEST_IN_WHOLE_SECONDS 60 /* For a duration beside times that are not whole. */

/* What the cells of a column show of their own form. */
typedef struct {
    const Row *first_doubt[N_MARKS];
    bool decimal[N_MARKS], thousands[N_MARKS];
    bool has_own_units;
} Survey;

typedef struct {
    bool has_fraction;
    double largest;
} Range;

static double per_second(Unit unit)
{
    return unit == MILLISECONDS ? 1e3 : unit == MICROSECONDS ? 1e6 : unit == MINUTES ? 1 / 60.0 : 1;
}

static bool is_small(Unit unit)
{
    return unit == MILLISECONDS || unit == MICROSECONDS || unit == FRAMES;
}

static bool read_role(const Row *row, const Columns *columns, Role role, Reading *reading)
{
    if (!cell_read(row_cell(row, columns->of[role]), reading) || (reading->unit && role >= VALUE))
        return false;
    if (columns->sets_off_thousands[role][reading->doubtful])
        reading->number = round(reading->number * 1000);
    return true;
}

bool row_number(const Row *row, const Columns *columns, Role role, double *number)
{
    Reading reading;

    if (!read_role(row, columns, role, &reading))
        return false;
    *number = reading.number / (role >= VALUE  ? 1
                                : reading.unit ? per_second(reading.unit)
                                               : columns->per_second[role]);
    return true;
}

static Survey survey(const Sheet *sheet, int column, Unit *own_unit)
{
    Survey found = {0};
    Reading reading;

    for (guint i = 0; i < sheet->rows->len && column >= 0; i++) {
        if (!cell_read(row_cell(sheet_row(sheet, i), column), &reading))
            continue;
        found.decimal[reading.decimal] = found.thousands[reading.thousands] = true;
        found.has_own_units |= reading.unit;
        if (reading.doubtful && !found.first_doubt[reading.doubtful]) {
            found.first_doubt[reading.doubtful] = sheet_row(sheet, i);
            *own_unit = reading.unit;
        }
    }
    return found;
}

/* Of the cells that give no unit. */
static Range range_of(const Sheet *sheet, const Columns *columns, Role role)
{
    Range range = {0};
    Reading reading;

    for (guint i = 0; i < sheet->rows->len && columns->of[role] >= 0; i++) {
        if (read_role(sheet_row(sheet, i), columns, role, &reading) && !reading.unit) {
            range.has_fraction |= reading.number != floor(reading.number);
            range.largest = fmax(range.largest, reading.number);
        }
    }
    return range;
}

/* The mark that is this column's decimal mark, given that `mark` is in doubt; or NO_MARK. The
 * column's other cells count first, then the other columns, then what is usual with the separator.
 * A small unit seldom has three decimals, and often passes a thousand. */
static Mark find_decimal_mark(const Sheet *sheet, const Survey *surveys, Role role, Mark mark,
                              Unit unit)
{
    const Survey *own = &surveys[role];
    Mark other = mark == POINT ? COMMA : POINT;
    bool is_quoted_comma = mark == COMMA && sheet->separator == ',';
    bool elsewhere[N_MARKS] = {0};

    if (own->decimal[mark] != own->thousands[mark])
        return own->decimal[mark] ? mark : other;
    if (own->decimal[other] || own->thousands[mark])
        return !own->thousands[mark] && (is_quoted_comma || is_small(unit)) ? other : NO_MARK;
    for (Role each = TIME; each < UNUSED; each++) {
        elsewhere[mark] |= surveys[each].decimal[mark];
        elsewhere[other] |= surveys[each].decimal[other];
    }
    if (elsewhere[mark])
        return mark;
    if (mark == POINT && sheet->separator == ',')
        return elsewhere[COMMA] ? NO_MARK : POINT;
    if (is_small(unit))
        return is_quoted_comma || elsewhere[other] ? other : NO_MARK;
    return mark == POINT || sheet->separator == ';' ? mark : NO_MARK;
}

static bool settle_marks(const Sheet *sheet, const Survey *surveys, Columns *columns, Role role,
                         Unit unit, GError **error)
{
    const char *chosen = dj_part_text(dj_job_options(sheet->job), "decimal");

    for (Mark mark = POINT; mark < N_MARKS; mark++) {
        const Row *row = surveys[role].first_doubt[mark];
        if (!row)
            continue;
        Mark decimal = g_str_equal(chosen, "point") ? POINT
                       : g_str_equal(chosen, "comma")
                           ? COMMA
                           : find_decimal_mark(sheet, surveys, role, mark, unit);
        if (decimal == NO_MARK) {
            sheet_ask(sheet, "decimal");
            return dj_fail_at(
                error, sheet->path, row->line,
                _("the mark in “%s” could be a decimal mark, or could set off thousands"),
                row_cell(row, columns->of[role]));
        }
        columns->sets_off_thousands[role][mark] = decimal != mark;
    }
    return true;
}

static Unit chosen_unit(const Sheet *sheet, Role role)
{
    return unit_named(
        dj_part_text(dj_job_options(sheet->job), role == TIME ? "units" : "duration-units"));
}

static Heading heading_of(const Sheet *sheet, const Columns *columns, Role role)
{
    return heading_read(sheet->header.cells ? row_cell(&sheet->header, columns->of[role]) : "");
}

/* Frames are always whole, so that option leaves other files of the same import alone. */
static Unit find_time_unit(Unit chosen, Range times)
{
    if (chosen)
        return chosen == FRAMES && times.has_fraction ? SECONDS : chosen;
    return !times.has_fraction && times.largest > LATEST_IN_WHOLE_SECONDS ? NO_UNIT : SECONDS;
}

/* Ends and durations are in the unit of the times, unless their numbers speak against it. */
static Unit find_span_unit(Role role, Range spans, Unit time_unit, bool times_are_whole)
{
    double most = role == END ? LATEST_IN_WHOLE_SECONDS : LONGEST_IN_WHOLE_SECONDS;

    if (is_small(time_unit))
        return spans.has_fraction && times_are_whole ? NO_UNIT : time_unit;
    if (times_are_whole)
        most = role == END ? INFINITY : LATEST_IN_WHOLE_SECONDS;
    return !spans.has_fraction && spans.largest > most ? NO_UNIT : time_unit;
}

static bool ask_unit(const Sheet *sheet, const Columns *columns, Role role, GError **error)
{
    int line = sheet_row(sheet, 0)->line;

    sheet_ask(sheet, role == TIME ? "units" : "duration-units");
    if (heading_of(sheet, columns, role).has_strange_unit)
        return dj_fail_at(error, sheet->path, sheet->header.line,
                          _("“%s” is not in a unit of time that is known"),
                          row_cell(&sheet->header, columns->of[role]));
    if (role == TIME)
        return dj_fail_at(error, sheet->path, line,
                          _("the times are large whole numbers, which could be audio frames, "
                            "milliseconds or seconds"));
    return dj_fail_at(error, sheet->path, line,
                      _("the durations or end times give no unit, and do not seem to be in that of "
                        "the start times"));
}

static bool set_unit(const Sheet *sheet, Columns *columns, Role role, Unit unit, GError **error)
{
    if (!unit)
        return ask_unit(sheet, columns, role, error);
    columns->per_second[role] = unit == FRAMES
                                    ? dj_part_number(dj_job_options(sheet->job), "sample-rate")
                                    : per_second(unit);
    if (isfinite(columns->per_second[role]))
        return true;
    sheet_ask(sheet, "sample-rate");
    return dj_fail_at(error, sheet->path, sheet_row(sheet, 0)->line,
                      _("the times are audio frames, and the file does not give the sample rate"));
}

bool find_units(const Sheet *sheet, Columns *columns, GError **error)
{
    Survey surveys[UNUSED];
    Unit in_cell[UNUSED] = {0}, time_unit = NO_UNIT;
    bool times_are_whole = false;

    for (Role role = TIME; role < UNUSED; role++)
        surveys[role] = survey(sheet, columns->of[role], &in_cell[role]);
    for (Role role = TIME; role < VALUE; role++) {
        if (columns->of[role] < 0)
            continue;
        Heading heading = heading_of(sheet, columns, role);
        Unit chosen = chosen_unit(sheet, role), unit = heading.unit ?: chosen;
        if (!settle_marks(sheet, surveys, columns, role, in_cell[role] ?: unit ?: time_unit, error))
            return false;

        Range range = range_of(sheet, columns, role);
        if (role == TIME && !heading.unit && !heading.has_strange_unit)
            unit = find_time_unit(chosen, range);
        else if (!unit && !heading.has_strange_unit)
            unit = find_span_unit(role, range, time_unit, times_are_whole);
        if (!set_unit(sheet, columns, role, unit, error))
            return false;
        if (role == TIME) {
            time_unit = unit;
            times_are_whole = !range.has_fraction && !surveys[TIME].has_own_units;
        }
    }
    return settle_marks(sheet, surveys, columns, VALUE, NO_UNIT, error) &&
           settle_marks(sheet, surveys, columns, LEVEL, NO_UNIT, error);
}
