#include "heading.h"

#include <glib.h>

#define LONGEST_HEADING 200

/* Where a heading has words of several kinds, the earliest kind here decides: "End time" is an end.
 */
static const struct {
    Role role;
    const char *words[10];
} kinds[] = {
    {LABEL, {"label", "name", "text", "description"}},
    {VALUE, {"value", "pitch", "height", "frequency", "extent"}},
    {LEVEL, {"level"}},
    {DURATION, {"duration", "dur", "length", "len"}},
    {END, {"end", "stop", "finish", "offset", "until", "to", "out"}},
    {TIME, {"time", "start", "onset", "begin", "from", "timestamp", "timecode", "position", "t"}},
};
#define N_KINDS ((int)G_N_ELEMENTS(kinds))

typedef struct {
    bool has[N_KINDS];
    bool has_other_word;
    Heading heading;
} Words;

/* A word may be a plural, or run on into others: "Onsets", "STARTFRAME", "starttimems". */
static bool take_known_word(Words *words, const char *word)
{
    Words found = *words;

    for (const char *rest = word; *rest && !(rest > word && g_str_equal(rest, "s"));) {
        size_t longest = 0;
        int kind = 0;
        if (unit_named(rest)) {
            found.heading.unit = unit_named(rest);
            break;
        }
        for (int i = 0; i < N_KINDS; i++) {
            for (const char *const *known = kinds[i].words; *known; known++) {
                if (strlen(*known) > longest && g_str_has_prefix(rest, *known)) {
                    longest = strlen(*known);
                    kind = i;
                }
            }
        }
        if (longest == 0)
            return false;
        found.has[kind] = true;
        rest += longest;
    }
    *words = found;
    return true;
}

static void take_word(Words *words, const char *word, bool is_bracketed)
{
    static const char *const fillers[] = {"in",    "of",   "at",    "point",
                                          "stamp", "code", "audio", NULL};
    static const char *const strange_units[] = {"beat",    "beats",       "bar",  "bars",
                                                "measure", "measures",    "tick", "ticks",
                                                "hours",   "nanoseconds", "ns",   NULL};

    if (!*word || g_strv_contains(fillers, word) || take_known_word(words, word))
        return;
    /* "Beat time" is the time of a beat, where "Time in beats" is counted in them. */
    bool follows_role = memchr(words->has, true, sizeof words->has);
    words->heading.has_strange_unit |=
        is_bracketed || (follows_role && g_strv_contains(strange_units, word));
    words->has_other_word |= !is_bracketed;
}

/* Words are runs of letters. A capital after a small letter starts another. */
static Words read_words(const char *cell)
{
    g_autoptr(GString) word = g_string_new(NULL);
    Words words = {0};
    bool is_bracketed = false;
    gunichar last = 0;

    for (const char *at = cell;; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* A pattern such as "mm:ss" names no unit, since each cell then shows its own. */
        if (character == ':' && word->len <= strlen("min") && g_ascii_isalpha(at[1]) &&
            g_unichar_isalpha(last))
            return words;
        if (!g_unichar_isalpha(character) ||
            (g_unichar_isupper(character) && g_unichar_islower(last) && word->len > 1)) {
            take_word(&words, word->str, is_bracketed);
            g_string_truncate(word, 0);
        }
        if (!character)
            return words;
        if (g_unichar_isalpha(character))
            g_string_append_unichar(word, g_unichar_tolower(character));
        is_bracketed |= character == '(' || character == '[';
        last = character;
    }
}

static bool has_role(const Words *words, Role role)
{
    for (int i = 0; i < N_KINDS; i++)
        if (kinds[i].role == role)
            return words->has[i];
    return false;
}

Heading heading_read(const char *cell)
{
    if (strnlen(cell, LONGEST_HEADING) == LONGEST_HEADING)
        return (Heading){0};

    Words words = read_words(cell);
    Heading heading = words.heading;
    const bool *first = memchr(words.has, true, sizeof words.has);

    heading.has_strange_unit &= !heading.unit;
    if (!first) {
        heading.fit = heading.unit && !words.has_other_word ? FITS_BY_UNIT : FITS_NOT;
        return heading;
    }
    heading.role = kinds[first - words.has].role;
    /* A box's "EXTENT END" is its upper value, and a cue has only one. */
    if (heading.role == VALUE && has_role(&words, END))
        heading.role = UNUSED;
    heading.fit = words.has_other_word ? FITS_IN_PART : FITS_WHOLLY;
    return heading;
}
