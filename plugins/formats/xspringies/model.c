/* The file is text, perhaps gzipped, with one record a line: a keyword and then numbers. */
#include "model.h"

#include <glib/gi18n-lib.h>

#include "common/importing.h"
#include "common/scan.h"

#define MOST_FIELDS 7

typedef struct {
    const char *keyword;
    int n_fields;
    int n_labels; /* The first so many fields are whole numbers. */
    /* NULL for what only concerns the program's editor or its integrator. */
    void (*store)(Model *model, const double *fields, int line);
} Record;

static void store_mass(Model *model, const double *f, int line)
{
    Mass mass = {line, (int)f[0], {f[1], f[2]}, {f[3], f[4]}, f[5] == 0 ? 1 : f[5], f[6]};
    g_array_append_val(model->masses, mass);
}

static void store_spring(Model *model, const double *f, int line)
{
    Spring spring = {line, (int)f[0], {(int)f[1], (int)f[2]}, f[3], f[4], f[5]};
    g_array_append_val(model->springs, spring);
}

static void skip_line(Model *model, int line)
{
    if (model->n_unknown_lines++ == 0)
        model->first_unknown_line = line;
}

static void store_force(Model *model, const double *f, int line)
{
    if (f[0] >= 0 && f[0] < N_FORCES)
        model->forces[(int)f[0]] = (Force){line, f[1] != 0, f[2], f[3]};
    else
        skip_line(model, line);
}

static void store_walls(Model *model, const double *f, int line)
{
    for (int side = 0; side < N_SIDES; side++)
        model->walls[side] = f[side] != 0;
}

static void store_viscosity(Model *model, const double *f, int line)
{
    model->viscosity = f[0];
    model->viscosity_line = line;
}

static void store_stickiness(Model *model, const double *f, int line)
{
    model->stickiness = f[0];
}

static void store_centre(Model *model, const double *f, int line)
{
    model->centre = (int)f[0];
}

static const Record records[] = {
    {"mass", 7, 1, store_mass},
    {"spng", 6, 3, store_spring},
    {"frce", 4, 2, store_force},
    {"wall", 4, 4, store_walls},
    {"visc", 1, 0, store_viscosity},
    {"stck", 1, 0, store_stickiness},
    {"cent", 1, 1, store_centre},
    {"step"},
    {"prec"},
    {"adpt"},
    {"cmas"},
    {"elas"},
    {"kspr"},
    {"kdmp"},
    {"fixm"},
    {"shws"},
    {"gsnp"},
};

static const Record *find_record(const char *keyword)
{
    for (int i = 0; i < DJ_COUNT(records); i++)
        if (g_ascii_strcasecmp(keyword, records[i].keyword) == 0)
            return &records[i];
    return NULL;
}

static bool read_line(Model *model, char *text, const char *path, int line, GError **error)
{
    static const char spaces[] = " \t\r";
    char *rest;
    const char *keyword = strtok_r(text, spaces, &rest);
    if (!keyword || *keyword == '#')
        return true;
    const Record *record = find_record(keyword);
    if (!record)
        skip_line(model, line);
    if (!record || !record->store)
        return true;

    double fields[MOST_FIELDS];
    int count = 0;
    for (const char *word; (word = strtok_r(NULL, spaces, &rest)) && *word != '#'; count++) {
        double number;
        if (!scan_only_number(word, &number)) {
            g_autofree char *shown = g_utf8_make_valid(word, (gssize)strnlen(word, 40));
            return dj_fail_at(error, path, line, _("“%s” is not a number"), shown);
        }
        if (count < record->n_labels && (number != floor(number) || fabs(number) > G_MAXINT))
            return dj_fail_at(error, path, line, _("“%.40s” is not a whole number"), word);
        if (count < MOST_FIELDS)
            fields[count] = number;
    }
    if (count != record->n_fields)
        return dj_fail_at(error, path, line,
                          dngettext(GETTEXT_PACKAGE, "“%s” needs %d number, but has %d",
                                    "“%s” needs %d numbers, but has %d", record->n_fields),
                          record->keyword, record->n_fields, count);
    record->store(model, fields, line);
    return true;
}

static char *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) plain = import_read_file(path, error);
    if (!plain)
        return NULL;

    gsize size;
    const char *data = g_bytes_get_data(plain, &size);
    if (size > 0 && memchr(data, 0, size)) {
        dj_fail_at(error, path, 0, _("this is binary or UTF-16; save it as plain text in UTF-8"));
        return NULL;
    }
    return g_strndup(size > 0 ? data : "", size);
}

/* Cuts off the next line, which may end in LF, CRLF or CR. NULL after the last. */
static char *next_line(char **rest)
{
    char *line = *rest;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    *end = '\0';
    return line;
}

bool model_read(Model *model, const char *path, GError **error)
{
    *model = (Model){
        .masses = g_array_new(FALSE, FALSE, sizeof(Mass)),
        .springs = g_array_new(FALSE, FALSE, sizeof(Spring)),
        .walls = {true, true, true, true},
        .centre = -1,
    };
    g_autofree char *text = read_text(path, error);
    if (!text)
        return false;

    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char *rest = text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    if (!g_str_has_prefix(rest + strspn(rest, " \t\r\n"), "#1.0"))
        return dj_fail_at(error, path, 1, _("an XSpringies file starts with “#1.0”"));

    char *content;
    for (int line = 1; (content = next_line(&rest)); line++) {
        if (!read_line(model, content, path, line, error))
            return false;
        if (model->masses->len + model->springs->len > DJ_MAX_PARTS)
            break; /* Enough for the caller to refuse it. */
    }
    return true;
}

void model_clear(Model *model)
{
    g_clear_pointer(&model->masses, g_array_unref);
    g_clear_pointer(&model->springs, g_array_unref);
}
