#include "base/i18n.h"
#include "game/share-form.h"
#include "parts/values.h"

/* A word can be used again for one byte, so these bound what a short code can cost to hold. */
enum { MOST_WORD_SIZE = 1024, MOST_CODE_SIZE = 8 << 20, MOST_TEXT_SIZE = 32 << 20 };
enum { MOST_INPUTS = 500000 };

typedef struct {
    const DjRegistry *registry;
    DjBytes bytes;
    DJ_ARRAY(char *) words;
    size_t text_size; /* Of all the words that have been used. */
    int index, n_parts;
    int64_t last[2];
    DjFault *fault;
    bool has_fault; /* `fault` says more than that the code is damaged. */
} Reader;

static int64_t unzigzag(uint32_t number)
{
    return number & 1 ? -(int64_t)(number / 2) - 1 : number / 2;
}

/* For free(). */
static char *take_text(Reader *reader)
{
    int length = dj_bytes_take_count(&reader->bytes, 1);
    const char *bytes = (const char *)dj_bytes_take(&reader->bytes, length);
    char *text = dj_text_copy_some(bytes ? bytes : "", bytes ? length : 0);

    if (strlen(text) != (size_t)length || !dj_utf8_is_valid(text))
        text[0] = (char)dj_bytes_fail(&reader->bytes);
    return text;
}

static const char *take_word(Reader *reader)
{
    uint32_t number = dj_bytes_take_uint(&reader->bytes);

    if (number == 0 && !reader->bytes.has_failed) {
        DJ_ARRAY_PUSH(reader->words) = take_text(reader);
        number = strlen(reader->words.items[reader->words.count - 1]) <= MOST_WORD_SIZE
                     ? reader->words.count
                     : 0;
    }
    if (number == 0 || number > (uint32_t)reader->words.count ||
        reader->text_size > MOST_TEXT_SIZE) {
        dj_bytes_fail(&reader->bytes);
        return "";
    }
    reader->text_size += strlen(reader->words.items[number - 1]);
    return reader->words.items[number - 1];
}

static double take_number(Reader *reader, int64_t *last)
{
    uint32_t change = dj_bytes_take_uint(&reader->bytes);

    if (change > 0) {
        *last += unzigzag(change - 1);
        return (double)*last / 1000;
    }

    double number = dj_bytes_take_double(&reader->bytes);
    return isfinite(number) ? number : dj_bytes_fail(&reader->bytes);
}

static DjVec take_point(Reader *reader)
{
    double x = take_number(reader, &reader->last[0]);

    return dj_vec(x, take_number(reader, &reader->last[1]));
}

/* Until the parts are named, a link to one of them is its index after this, which no id has. */
#define OWN_MARK '#'

static void take_links(Reader *reader, DjText *text)
{
    for (int count = dj_bytes_take_count(&reader->bytes, 1); count > 0; count--) {
        uint32_t link = dj_bytes_take_uint(&reader->bytes);
        int64_t index = link ? reader->index + unzigzag(link - 1) : 0;
        const char *id = link ? NULL : take_word(reader);

        if (id ? !dj_id_is_valid(id) : index < 0 || index >= reader->n_parts) {
            dj_bytes_fail(&reader->bytes);
            return;
        }
        if (id)
            dj_text_append_printf(text, "%s ", id);
        else
            dj_text_append_printf(text, "%c%d ", OWN_MARK, (int)index);
    }
}

/* As a level file would have it. */
static void take_value(Reader *reader, DjText *text)
{
    switch (dj_bytes_take_uint(&reader->bytes)) {
    case DJ_CODE_TEXT:
        dj_text_append(text, take_word(reader));
        break;
    case DJ_CODE_TRUE:
        dj_text_append(text, "true");
        break;
    case DJ_CODE_NUMBER:
        dj_value_append(text, DJ_NUMBER, (DjValue){.number = take_number(reader, &(int64_t){0})});
        break;
    case DJ_CODE_POINTS:
        for (int count = dj_bytes_take_count(&reader->bytes, 2); count > 0; count--) {
            dj_value_append(text, DJ_VECTOR, (DjValue){.vector = take_point(reader)});
            dj_text_append(text, count > 1 ? " " : "");
        }
        break;
    case DJ_CODE_LINKS:
        take_links(reader, text);
        break;
    default:
        dj_bytes_fail(&reader->bytes);
    }
}

static void stop_at_fault(Reader *reader)
{
    reader->has_fault = true;
    dj_bytes_fail(&reader->bytes);
}

/* A value that the type does not declare has no effect, and is passed over. */
static void take_values(Reader *reader, DjPart *part)
{
    int count = dj_bytes_take_count(&reader->bytes, 2), n_properties;

    for (; count > 0 && !reader->bytes.has_failed; count--) {
        const char *name = take_word(reader);
        DJ_AUTOFREE DjText text = {0};

        dj_text_append(&text, "");
        take_value(reader, &text);
        if (!reader->bytes.has_failed && dj_part_declaration(part, name) &&
            !dj_part_read(part, name, text.items, reader->fault))
            stop_at_fault(reader);
    }

    const DjProperty *properties = dj_part_properties(part, &n_properties);
    for (int i = 0; i < n_properties; i++)
        if ((properties[i].flags & DJ_REQUIRED) && !dj_part_is_set(part, properties[i].name))
            dj_bytes_fail(&reader->bytes);
}

static void take_ends(Reader *reader, DjPart *part)
{
    DJ_AUTOFREE DjText text = {0};
    int count = 0;

    dj_text_append(&text, "");
    take_links(reader, &text);

    char **ids = dj_words_split(text.items);
    while (ids[count])
        count++;
    dj_part_set_on(part, (const char *const *)ids, count);
    dj_words_free(ids);
}

/* NULL once the bytes have failed. */
static DjPart *take_part(Reader *reader, const DjPart *last_particle)
{
    uint32_t form = dj_bytes_take_uint(&reader->bytes);

    if (form == DJ_CODE_LIKE_LAST_PARTICLE && last_particle) {
        DjPart *particle = dj_part_copy(last_particle);
        dj_part_set_vector(particle, "at", take_point(reader));
        return particle;
    }

    const char *type = take_word(reader);
    if (form != DJ_CODE_PART || !dj_id_is_valid(type)) {
        dj_bytes_fail(&reader->bytes);
        return NULL;
    }
    if (!dj_registry_find_type(reader->registry, type)) {
        dj_fail(reader->fault, DJ_ERROR_UNSUPPORTED,
                _("The build has a <%s>, which this game lacks."), type);
        stop_at_fault(reader);
        return NULL;
    }

    DjPart *part = dj_part_new(reader->registry, type);
    take_ends(reader, part);
    take_values(reader, part);

    int count = dj_bytes_take_count(&reader->bytes, 3);
    if (count > DJ_MAX_ATTRIBUTES || (dj_part_is_particle(part) && dj_part_n_on(part) > 0))
        dj_bytes_fail(&reader->bytes);
    for (; count > 0 && !reader->bytes.has_failed; count--) {
        DjPart *child = dj_record_new("property");
        take_values(reader, child);
        dj_part_put_child(part, -1, child);
    }
    return part;
}

/* A start for the parts' ids that no word of the code has, so that none hides an anchor's. */
static char *choose_stem(const Reader *reader)
{
    size_t n_dashes = 0;

    DJ_ARRAY_EACH(word, reader->words)
        if (strncmp(*word, "my", 2) == 0)
            n_dashes = DJ_MAX(n_dashes, strspn(*word + 2, "-"));

    char *stem = memset(dj_alloc(n_dashes + 4, 1), '-', n_dashes + 3);
    stem[0] = 'm';
    stem[1] = 'y';
    return stem;
}

static void name_parts(const Reader *reader, DjPart *solution)
{
    DJ_AUTOFREE char *stem = choose_stem(reader);
    DJ_AUTOFREE DjTable names = {0};
    int count = dj_part_n_children(solution);
    char **texts = DJ_NEW(char *, 2 * count + 1);

    for (int i = 0; i < count; i++) {
        texts[i] = dj_text_printf("%s%d", stem, i + 1);
        texts[count + i] = dj_text_printf("%c%d", OWN_MARK, i);
        dj_table_claim(&names, texts[count + i])->pointer = texts[i];
    }
    for (int i = 0; i < count; i++) {
        DjPart *part = dj_part_relink(dj_part_child(solution, i), dj_rename_by_table, &names);
        dj_part_set_id(part, texts[i]);
        dj_part_put_child(solution, i, part);
    }
    dj_words_free(texts);
}

static void take_parts(Reader *reader, DjPart *solution)
{
    const DjPart *last_particle = NULL;

    reader->n_parts = dj_bytes_take_count(&reader->bytes, 3);
    if (reader->n_parts > DJ_MOST_BUILD_PARTS) {
        dj_fail(reader->fault, DJ_ERROR_UNSUPPORTED, _("A build can have at most %d parts."),
                DJ_MOST_BUILD_PARTS);
        stop_at_fault(reader);
    }
    for (; reader->index < reader->n_parts && !reader->bytes.has_failed; reader->index++) {
        DjPart *part = take_part(reader, last_particle);
        if (!part)
            return;
        last_particle = dj_part_is_particle(part) ? part : last_particle;
        dj_part_put_child(solution, -1, part);
    }
    if (!reader->bytes.has_failed)
        name_parts(reader, solution);
}

static void take_input(Reader *reader, DjPart *solution)
{
    int64_t frame = 0;

    for (int count = dj_bytes_take_count(&reader->bytes, 5); count > 0; count--) {
        frame += unzigzag(dj_bytes_take_uint(&reader->bytes));
        if (frame < 0 || frame > DJ_LAST_STORED_FRAME || count > MOST_INPUTS ||
            reader->bytes.has_failed) {
            dj_bytes_fail(&reader->bytes);
            return;
        }
        DjPart *input = dj_record_new("input");
        dj_part_set_number(input, "frame", (double)frame);
        dj_part_set_text(input, "action", take_word(reader));
        dj_part_set_vector(input, "at", take_point(reader));
        dj_part_set_number(input, "value", take_number(reader, &(int64_t){0}));
        dj_part_put_child(solution, -1, input);
    }
}

static char *take_level_id(Reader *reader)
{
    bool is_path = dj_bytes_take_uint(&reader->bytes);
    DJ_AUTOFREE char *text = take_text(reader);

    return is_path ? dj_text_printf(DJ_CODE_ID_START "%s" DJ_CODE_ID_END, text) : DJ_STEAL(text);
}

/* The last run of a code's characters. Chat and mail put spaces and punctuation after a link. */
static const char *find_code(const char *text, size_t *length)
{
    const char *end = text + strlen(text), *start;

    while (end > text && !strchr(DJ_CODE_DIGITS, end[-1]))
        end--;
    for (start = end; start > text && strchr(DJ_CODE_DIGITS, start[-1]);)
        start--;
    *length = end - start;
    return start;
}

static DjText from_digits(const char *digits, size_t length)
{
    static const char alphabet[] = DJ_CODE_DIGITS;
    DjText bytes = {0};
    uint32_t bits = 0;
    int n_bits = 0;

    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(alphabet, digits[i]) - alphabet);
        n_bits += 6;
        if (n_bits >= 8) {
            n_bits -= 8;
            DJ_ARRAY_PUSH(bytes) = (char)(bits >> n_bits);
        }
    }
    return bytes;
}

static bool has_tag(const char *at, const void *bytes, size_t size)
{
    uint16_t tag = dj_code_tag(bytes, size);

    return memcmp(at, &tag, DJ_CODE_TAG_SIZE) == 0;
}

static bool fail_as_damaged(DjFault *fault)
{
    return dj_fail(fault, DJ_ERROR_INVALID, _("The code is damaged, or a part of it is missing."));
}

/* Fills `bytes`, and leaves the checksum out of its count. */
static bool unwrap(const char *text, const char *pack_id, DjText *bytes, DjFault *fault)
{
    size_t length, start = strlen(DJ_CODE_PREFIX);
    const char *code = find_code(text, &length);

    if (length <= start || strncmp(code, DJ_CODE_PREFIX, start) != 0 || code[start] < '1' ||
        code[start] > '9')
        return dj_fail(fault, DJ_ERROR_INVALID, _("That is not the code of a shared build."));
    if (code[start] != DJ_CODE_VERSION)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("The code is from a newer game."));
    if (length > MOST_CODE_SIZE)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED, _("The code is too long."));
    *bytes = from_digits(code + start + 1, length - start - 1);
    bytes->count -= DJ_CODE_TAG_SIZE;
    if (bytes->count < DJ_CODE_TAG_SIZE ||
        !has_tag(bytes->items + bytes->count, bytes->items, bytes->count))
        return fail_as_damaged(fault);
    if (pack_id && !has_tag(bytes->items, pack_id, strlen(pack_id)))
        return dj_fail(fault, DJ_ERROR_INVALID, _("The code is for another game."));
    return true;
}

DjPart *dj_share_read(const DjRegistry *registry, const char *text, const char *pack_id,
                      char **level_id, DjFault *fault)
{
    static const char *const words[] = {DJ_CODE_WORDS};
    DJ_AUTOFREE DjText bytes = {0};

    if (!unwrap(text, pack_id, &bytes, fault) || !bytes.items)
        return NULL;

    const uint8_t *start = (const uint8_t *)bytes.items;
    Reader reader = {registry, {start + DJ_CODE_TAG_SIZE, start + bytes.count}, .fault = fault};
    DJ_AUTO(DjPart) solution = dj_record_new("solution");
    DJ_AUTOFREE char *id = take_level_id(&reader);

    for (int i = 0; i < DJ_COUNT(words); i++)
        DJ_ARRAY_PUSH(reader.words) = dj_text_copy(words[i]);
    take_parts(&reader, solution);
    take_input(&reader, solution);
    DJ_ARRAY_PUSH(reader.words) = NULL;
    dj_words_free(reader.words.items);
    if (reader.bytes.has_failed || dj_bytes_left(&reader.bytes) > 0) {
        if (!reader.has_fault)
            fail_as_damaged(fault);
        return NULL;
    }
    *level_id = DJ_STEAL(id);
    return DJ_STEAL(solution);
}
