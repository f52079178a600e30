/* Reads a layer that Sonic Visualiser has exported, as one cue track. */
#include <glib/gi18n-lib.h>

#include "../cue-list.h"
#include "columns.h"
#include "common/importing.h"
#include "cues.h"

typedef struct {
    double numbers[UNUSED]; /* By role, with times in seconds; NAN where the row has none. */
    const char *label;
} Cue;

static const DjChoice separators[] = {{"auto", N_("Work it out")},
                                      {"tab", N_("Tab")},
                                      {"comma", N_("Comma")},
                                      {"semicolon", N_("Semicolon (decimal commas)")},
                                      {NULL}};

static const DjChoice decimals[] = {{"auto", N_("Work it out")},
                                    {"point", N_("Point (1,250.5)")},
                                    {"comma", N_("Comma (1.250,5)")},
                                    {NULL}};

static const DjChoice units[] = {{"auto", N_("Work them out")},
                                 {"seconds", N_("Seconds")},
                                 {"milliseconds", N_("Milliseconds")},
                                 {"frames", N_("Audio frames")},
                                 {NULL}};

static const DjProperty options[] = {
    {.name = "columns",
     .kind = DJ_CHOICE,
     .label = N_("Columns"),
     .help = N_("Their order, in a file with no header. A label may follow the numbers."),
     .choices = layout_choices},
    {.name = "separator",
     .kind = DJ_CHOICE,
     .label = N_("Separator"),
     .help = N_("What stands between the columns."),
     .choices = separators},
    {.name = "units",
     .kind = DJ_CHOICE,
     .label = N_("Units"),
     .help = N_("Of times and durations, unless the header says."),
     .choices = units},
    {.name = "duration-units",
     .kind = DJ_CHOICE,
     .label = N_("Units of durations"),
     .help = N_("Of durations and end times, if they differ and the header does not say."),
     .choices = units},
    {.name = "decimal",
     .kind = DJ_CHOICE,
     .label = N_("Decimal mark"),
     .help = N_("For a number such as 1,250, whose mark could also set off thousands."),
     .choices = decimals},
    {.name = "sample-rate",
     .kind = DJ_NUMBER,
     .label = N_("Sample rate"),
     .help = N_("Of the audio, for times in frames. It is often 44100 or 48000."),
     .unit = "Hz",
     .fallback = {.number = INFINITY},
     .min = 1,
     .max = 1e7,
     .absent = N_("Unknown")},
};

/* A row leaves out what it lacks, so its label may stand where a level or a value could have. */
static bool is_early_label(const Row *row, const Columns *columns, Role role)
{
    int column = columns->of[role];

    return (role == LEVEL || role == VALUE) && column + 1 == columns->of[LABEL] &&
           column + 1 == (int)row->cells->len;
}

static bool read_cells(const Sheet *sheet, const Row *row, const Columns *columns, Cue *cue,
                       GError **error)
{
    cue->label = row_cell(row, columns->of[LABEL]);
    for (Role role = TIME; role < UNUSED; role++) {
        const char *cell = row_cell(row, columns->of[role]);
        if (row_number(row, columns, role, &cue->numbers[role]))
            continue;
        cue->numbers[role] = NAN;
        if (is_early_label(row, columns, role))
            cue->label = cell;
        else if (role < VALUE && strchr(cell, ':'))
            return dj_fail_at(error, sheet->path, row->line,
                              _("“%s” is not a time such as 1:02.25 or 1:01:02.25"), cell);
        else if (*cell)
            return dj_fail_at(error, sheet->path, row->line, _("“%s” is not a number"), cell);
        else if (role == TIME)
            return dj_fail_at(error, sheet->path, row->line, _("the time is missing"));
    }
    if ((int)row->cells->len > columns->count)
        return dj_fail_at(error, sheet->path, row->line,
                          _("“%s” is in a column too many; a label that holds the separator needs "
                            "quotation marks"),
                          row_cell(row, (int)row->cells->len - 1));
    return true;
}

/* To a nanosecond, which is all that the files hold. */
static double round_time(double seconds)
{
    return round(seconds * 1e9) / 1e9;
}

static bool set_number(DjPart *part, const char *name, double number, GError **error)
{
    char text[DJ_NUMBER_SIZE];

    return isnan(number) || dj_part_parse(part, name, dj_format_number(text, number), error);
}

/* With no header, nothing tells a lone value from a label such as "1.1", for bar and beat. So a
 * number that is all that follows the time serves as both. */
static bool fill_part(DjPart *part, const Cue *cue, GError **error)
{
    const double *numbers = cue->numbers;
    double duration = isnan(numbers[END]) ? numbers[DURATION] : numbers[END] - numbers[TIME];
    double value = numbers[VALUE];
    g_autofree char *label = g_strdup(cue->label);
    Reading reading;

    if (isnan(duration) && cell_read(label, &reading) && !reading.unit) {
        /* With no unit or neighbours to go by, a doubtful comma is left as text. */
        if (isnan(value) && reading.doubtful != COMMA)
            value = reading.number;
        if (value == reading.number && !reading.thousands)
            g_strdelimit(label, ",", '.');
    }
    dj_part_set_text(part, "label", label);
    return set_number(part, "time", round_time(numbers[TIME]), error) &&
           set_number(part, "duration", round_time(duration), error) &&
           set_number(part, "value", value, error) &&
           set_number(part, "level", numbers[LEVEL], error);
}

static bool add_cue(const Sheet *sheet, const Row *row, const Columns *columns, DjLevel *level,
                    const char *track, GError **error)
{
    g_autoptr(DjPart) part = dj_part_new(dj_level_registry(level), "cue");
    g_autoptr(GError) fault = NULL;
    Cue cue;

    if (!read_cells(sheet, row, columns, &cue, error))
        return false;
    if (!*cue.label && columns->of[DURATION] < 0 && columns->of[END] < 0)
        cue.label = row_cell(row, columns->of[VALUE]);
    dj_part_set(part, "track-ref", (DjValue){.refs = &track, .count = 1});
    if (!fill_part(part, &cue, &fault))
        return dj_fail_at(error, sheet->path, row->line, "%s", fault->message);
    dj_part_set_text(part, "group", track);
    dj_level_add(level, g_steal_pointer(&part));
    return true;
}

/* The file's name without its extension, in the characters that an id may have. */
static char *id_for(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    const char *dot = strrchr(name, '.');
    GString *id = g_string_new(NULL);

    for (const char *c = name; *c && c != dot; c = g_utf8_next_char(c))
        g_string_append_unichar(id,
                                g_unichar_isalnum(g_utf8_get_char(c)) ? g_utf8_get_char(c) : '-');
    return g_string_free(id, FALSE);
}

/* Tracks take the colours in turn. Returns its id. */
static const char *add_track(DjLevel *level, const char *path)
{
    static const DjColor colors[] = {CUE_COLOR, DJ_AMBER, DJ_GREEN, DJ_RED};
    DjPart *track = dj_part_new(dj_level_registry(level), "cue-track");
    g_autofree char *id = id_for(path);
    int n_tracks = 0;

    dj_level_foreach(level, slot)
        n_tracks += dj_part_type(dj_level_get(level, slot)) == dj_part_type(track);
    dj_part_set_color(track, "color", colors[n_tracks % DJ_COUNT(colors)]);
    if (dj_id_is_valid(id))
        dj_part_set_id(track, id);
    return import_add(level, track);
}

/* As where files were joined. Any other header could bring other columns or units. */
static bool repeats_header(const Sheet *sheet, const Row *row)
{
    const Row *header = &sheet->header;
    bool is_same = header->cells && header->cells->len == row->cells->len;

    for (int i = 0; is_same && i < (int)row->cells->len; i++)
        is_same = g_str_equal(row_cell(row, i), row_cell(header, i));
    return is_same;
}

static bool read_layer(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    g_auto(Sheet) sheet = {job, path};
    Columns columns;

    if (!import_needs_type(level, "cue-track", path, error) || !sheet_read(&sheet, error) ||
        !find_columns(&sheet, &columns, error) || !find_units(&sheet, &columns, error) ||
        !import_check_room(level, sheet.rows->len + 1, path, 0, error))
        return false;

    const char *track = add_track(level, path);
    for (guint i = 0; i < sheet.rows->len; i++) {
        const Row *row = sheet_row(&sheet, i);
        if (i % 1024 == 0 && !dj_job_progress(job, (double)i / sheet.rows->len, error))
            return false;
        if (!repeats_header(&sheet, row) && !add_cue(&sheet, row, &columns, level, track, error))
            return false;
    }
    return true;
}

const DjFormat layer_format = {
    .name = "sonic-visualiser",
    .label = N_("Cues from Sonic Visualiser"),
    .extensions = "csv tsv txt",
    DJ_PROPERTIES(options),
    .read = read_layer,
};
