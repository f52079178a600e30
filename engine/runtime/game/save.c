#include "game/save.h"

#include "base/i18n.h"

#define HEADING "dejeweled-progress"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { VERSION = 1, MOST_SIZE = 64 << 20, MOST_LEVELS = 10 * DJ_MAX_PACK_ENTRIES };

void dj_save_clear(DjSave *save)
{
    DJ_ARRAY_EACH(level, save->levels) {
        free(level->id);
        free(level->build);
        free(level->spare);
    }
    free(save->levels.items);
    free(save->indices.cells);
    free(save->pack_id);
    free(save->last_id);
    *save = (DjSave){0};
}

DjLevelSave *dj_save_level(DjSave *save, const char *id)
{
    const DjTableCell *known = dj_table_find(&save->indices, id);

    if (known)
        return &save->levels.items[known->number];

    char *own_id = dj_text_copy(id);
    dj_table_claim(&save->indices, own_id)->number = save->levels.count;
    DJ_ARRAY_PUSH(save->levels) = (DjLevelSave){own_id};
    return &save->levels.items[save->levels.count - 1];
}

bool dj_level_save_score(DjLevelSave *level, double cost, int frames)
{
    if (level->is_won &&
        (cost > level->best_cost || (cost == level->best_cost && frames >= level->best_frames)))
        return false;
    level->is_won = true;
    level->best_cost = cost;
    level->best_frames = frames;
    return true;
}

static void merge_level(DjLevelSave *level, const DjLevelSave *stored)
{
    if (stored->is_won)
        dj_level_save_score(level, stored->best_cost, stored->best_frames);
    if (!level->has_new_rank)
        level->is_passed |= stored->is_passed;
    level->n_hints = DJ_MAX(level->n_hints, stored->n_hints);
    if (stored->build && !level->has_new_build) {
        dj_text_replace(&level->build, dj_text_copy(stored->build));
        level->frame = stored->frame;
    }
    if (!level->spare && !level->has_new_build)
        level->spare = dj_text_copy(stored->spare);
}

void dj_save_merge(DjSave *save, const DjSave *stored)
{
    DJ_ARRAY_EACH(level, stored->levels)
        merge_level(dj_save_level(save, level->id), level);
    if (!save->last_id)
        save->last_id = dj_text_copy(stored->last_id);
}

/* An id may be any text, so all but visible ASCII is written as %XX. */
static void write_id(DjText *text, const char *key, const char *id)
{
    dj_text_append_printf(text, "%s ", key);
    for (const unsigned char *byte = (const unsigned char *)id; *byte; byte++)
        dj_text_append_printf(text, *byte > ' ' && *byte < 0x7f && *byte != '%' ? "%c" : "%%%02X",
                              *byte);
    dj_text_append(text, "\n");
}

static void write_level(DjText *text, const DjLevelSave *level)
{
    char cost[DJ_NUMBER_SIZE];

    write_id(text, "\nlevel", level->id);
    if (level->is_passed)
        dj_text_append(text, "passed\n");
    if (level->is_won)
        dj_text_append_printf(text, "best %s %d\n", dj_format_number(cost, level->best_cost),
                              level->best_frames);
    if (level->n_hints > 0)
        dj_text_append_printf(text, "hints %d\n", level->n_hints);
    if (level->build)
        dj_text_append_printf(text, "build %s\n", level->build);
    if (level->build && level->frame > 0)
        dj_text_append_printf(text, "frame %d\n", level->frame);
    if (level->spare)
        dj_text_append_printf(text, "spare %s\n", level->spare);
}

char *dj_save_write(const DjSave *save)
{
    DjText text = {0};

    dj_text_append_printf(&text, HEADING " %d\n", VERSION);
    write_id(&text, "pack", save->pack_id);
    if (save->last_id)
        write_id(&text, "last", save->last_id);
    DJ_ARRAY_EACH(level, save->levels)
        if (level->is_passed || level->is_won || level->n_hints || level->build || level->spare)
            write_level(&text, level);
    return text.items;
}

static int hex_digit(char digit)
{
    static const char digits[] = "0123456789ABCDEF";
    const char *found = digit ? strchr(digits, digit) : NULL;

    return found ? (int)(found - digits) : -1;
}

/* In place. */
static char *unescape(char *id)
{
    char *to = id;

    for (const char *from = id; *from; from++) {
        bool is_escape = *from == '%' && hex_digit(from[1]) >= 0 && hex_digit(from[2]) >= 0;

        *to++ = (char)(is_escape ? 16 * hex_digit(from[1]) + hex_digit(from[2]) : *from);
        from += is_escape ? 2 : 0;
    }
    *to = '\0';
    return id;
}

/* Ends the first word of the line, and moves on to the next. */
static char *take_word(char **line)
{
    char *word = *line + strspn(*line, DJ_SPACES);

    *line = word + strcspn(word, DJ_SPACES);
    if (**line)
        *(*line)++ = '\0';
    return word;
}

static char *take_line(char **text)
{
    char *line = *text;

    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = '\0';
    return line;
}

static bool take_number(char **line, double *number)
{
    const char *word = take_word(line);

    return dj_decimal_read(word, strlen(word), number) && *number >= 0;
}

static bool take_count(char **line, int *count)
{
    double number;

    if (!take_number(line, &number) || number > INT32_MAX)
        return false;
    *count = (int)number;
    return true;
}

/* A later release may add keys, so unknown ones are passed over. */
static bool read_line(DjSave *save, DjLevelSave **level, char *line)
{
    const char *key = take_word(&line);

    if (dj_text_equal(key, "pack"))
        dj_text_replace(&save->pack_id, dj_text_copy(unescape(take_word(&line))));
    else if (dj_text_equal(key, "last"))
        dj_text_replace(&save->last_id, dj_text_copy(unescape(take_word(&line))));
    else if (dj_text_equal(key, "level"))
        *level = dj_save_level(save, unescape(take_word(&line)));
    else if (!*level)
        return !dj_words_contain("passed best hints frame build spare", key);
    else if (dj_text_equal(key, "passed"))
        (*level)->is_passed = true;
    else if (dj_text_equal(key, "best"))
        return (*level)->is_won = take_number(&line, &(*level)->best_cost) &&
                                  take_count(&line, &(*level)->best_frames);
    else if (dj_text_equal(key, "hints"))
        return take_count(&line, &(*level)->n_hints);
    else if (dj_text_equal(key, "frame"))
        return take_count(&line, &(*level)->frame);
    else if (dj_text_equal(key, "build"))
        dj_text_replace(&(*level)->build, dj_text_copy(take_word(&line)));
    else if (dj_text_equal(key, "spare"))
        dj_text_replace(&(*level)->spare, dj_text_copy(take_word(&line)));
    return save->levels.count <= MOST_LEVELS;
}

bool dj_save_read(DjSave *save, const char *text, size_t size, DjFault *fault)
{
    if (size > MOST_SIZE)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("The file is too large to be progress."));

    DJ_AUTOFREE char *copy = dj_text_copy_some(size ? text : "", size);
    char *next = copy + (strncmp(copy, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    bool is_text = strlen(copy) == size && dj_utf8_is_valid(copy);
    char *heading = take_line(&next);
    DjLevelSave *level = NULL;
    int version;

    if (!is_text || !dj_text_equal(take_word(&heading), HEADING) || !take_count(&heading, &version))
        return dj_fail(fault, DJ_ERROR_INVALID, _("This is not a player’s progress."));
    if (version > VERSION)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("The progress is from a newer game."));
    for (int number = 2; *next; number++) {
        if (!read_line(save, &level, take_line(&next))) {
            dj_fail(fault, DJ_ERROR_INVALID, _("The progress is damaged at line %d."), number);
            return dj_fault_set_line(fault, number);
        }
    }
    return save->pack_id ||
           dj_fail(fault, DJ_ERROR_INVALID, _("The progress does not say which game it is of."));
}
