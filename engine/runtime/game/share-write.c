#include "game/share-form.h"
#include "parts/builtin.h"
#include "parts/values.h"

#define MOST_THOUSANDTHS 1e8

typedef struct {
    DjText out;
    DjTable words; /* Each with its number, counting from 1. */
    int n_words;
    DjTable own; /* The index of each of the solution's parts, by id. */
    int index;   /* Of the part that is being written. */
    int last[2]; /* The last x and y that were whole thousandths. */
} Writer;

static uint32_t zigzag(int number)
{
    return number < 0 ? 2 * (uint32_t)-number - 1 : 2 * (uint32_t)number;
}

static void put_bytes(Writer *writer, const char *text, size_t length)
{
    dj_bytes_put_uint(&writer->out, length);
    dj_text_append_bytes(&writer->out, text, length);
}

static void put_word(Writer *writer, const char *word)
{
    DjTableCell *known = dj_table_claim(&writer->words, word);

    dj_bytes_put_uint(&writer->out, known->number);
    if (known->number == 0) {
        known->number = ++writer->n_words;
        put_bytes(writer, word, strlen(word));
    }
}

/* Whole thousandths are given by their difference from `last`; any other number as a double. */
static void put_number(Writer *writer, double number, int *last)
{
    double thousandths = round(number * 1000);

    if (fabs(thousandths) <= MOST_THOUSANDTHS && thousandths / 1000 == number) {
        dj_bytes_put_uint(&writer->out, 1 + zigzag((int)thousandths - *last));
        *last = (int)thousandths;
    } else {
        dj_bytes_put_uint(&writer->out, 0);
        dj_bytes_put_double(&writer->out, number);
    }
}

static void put_point(Writer *writer, DjVec point)
{
    put_number(writer, point.x, &writer->last[0]);
    put_number(writer, point.y, &writer->last[1]);
}

static void put_link(Writer *writer, const char *id)
{
    const DjTableCell *own = dj_table_find(&writer->own, id);

    dj_bytes_put_uint(&writer->out, own ? 1 + zigzag(own->number - writer->index) : 0);
    if (!own)
        put_word(writer, id);
}

static void put_value(Writer *writer, DjKind kind, DjValue value)
{
    DjText *out = &writer->out;

    if (kind == DJ_FLAG && value.flag) {
        dj_bytes_put_uint(out, DJ_CODE_TRUE);
    } else if (dj_kind_is_number(kind)) {
        dj_bytes_put_uint(out, DJ_CODE_NUMBER);
        put_number(writer, value.number, &(int){0});
    } else if (kind == DJ_VECTOR || kind == DJ_POINTS) {
        int count = kind == DJ_VECTOR ? 1 : value.count;
        dj_bytes_put_uint(out, DJ_CODE_POINTS);
        dj_bytes_put_uint(out, count);
        for (int i = 0; i < count; i++)
            put_point(writer, kind == DJ_VECTOR ? value.vector : value.points[i]);
    } else if (kind == DJ_REFS) {
        dj_bytes_put_uint(out, DJ_CODE_LINKS);
        dj_bytes_put_uint(out, value.count);
        for (int i = 0; i < value.count; i++)
            put_link(writer, value.refs[i]);
    } else if (dj_kind_is_text(kind)) {
        dj_bytes_put_uint(out, DJ_CODE_TEXT);
        put_word(writer, value.text);
    } else {
        DJ_AUTOFREE char *text = dj_value_format(kind, value);
        dj_bytes_put_uint(out, DJ_CODE_TEXT);
        /* The table borrows its keys, so this word takes its number without being remembered. */
        dj_bytes_put_uint(out, 0);
        put_bytes(writer, text, strlen(text));
        writer->n_words++;
    }
}

static void put_values(Writer *writer, const DjPart *part)
{
    dj_bytes_put_uint(&writer->out, dj_part_n_set(part));
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        put_word(writer, property->name);
        put_value(writer, property->kind, dj_part_get(part, property->name));
    }
}

static bool is_of_type(const DjPart *part, const char *element)
{
    return dj_part_type(part) == dj_record_type(element);
}

static int count_children(const DjPart *part, const char *element)
{
    int count = 0;

    for (int i = 0; i < dj_part_n_children(part); i++)
        count += is_of_type(dj_part_child(part, i), element);
    return count;
}

static bool differs_only_in_place(const DjPart *particle, const DjPart *last)
{
    DJ_AUTO(DjPart) moved = dj_part_copy(last);

    dj_part_set_id(moved, dj_part_id(particle));
    dj_part_set_vector(moved, "at", dj_part_vector(particle, "at"));
    return dj_part_equal(moved, particle);
}

static void put_part(Writer *writer, const DjPart *part, const DjPart *last_particle)
{
    if (last_particle && dj_part_is_particle(part) && differs_only_in_place(part, last_particle)) {
        dj_bytes_put_uint(&writer->out, DJ_CODE_LIKE_LAST_PARTICLE);
        put_point(writer, dj_part_vector(part, "at"));
        return;
    }
    dj_bytes_put_uint(&writer->out, DJ_CODE_PART);
    put_word(writer, dj_part_type_name(part));
    dj_bytes_put_uint(&writer->out, dj_part_n_on(part));
    for (int i = 0; i < dj_part_n_on(part); i++)
        put_link(writer, dj_part_on(part, i));
    put_values(writer, part);
    dj_bytes_put_uint(&writer->out, count_children(part, "property"));
    for (int i = 0; i < dj_part_n_children(part); i++)
        if (is_of_type(dj_part_child(part, i), "property"))
            put_values(writer, dj_part_child(part, i));
}

static void put_parts(Writer *writer, const DjPart *solution)
{
    const DjPart *last_particle = NULL;
    int count = 0;

    for (int i = 0; i < dj_part_n_children(solution); i++)
        if (dj_part_id(dj_part_child(solution, i)))
            dj_table_claim(&writer->own, dj_part_id(dj_part_child(solution, i)))->number = count++;
    dj_bytes_put_uint(&writer->out, count);
    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *part = dj_part_child(solution, i);
        if (!dj_part_id(part))
            continue;
        put_part(writer, part, last_particle);
        last_particle = dj_part_is_particle(part) ? part : last_particle;
        writer->index++;
    }
}

static void put_input(Writer *writer, const DjPart *solution)
{
    int last_frame = 0;

    dj_bytes_put_uint(&writer->out, count_children(solution, "input"));
    for (int i = 0; i < dj_part_n_children(solution); i++) {
        const DjPart *input = dj_part_child(solution, i);
        if (!is_of_type(input, "input"))
            continue;
        int frame = (int)dj_min(dj_part_number(input, "frame"), DJ_LAST_STORED_FRAME);
        dj_bytes_put_uint(&writer->out, zigzag(frame - last_frame));
        put_word(writer, dj_part_text(input, "action"));
        put_point(writer, dj_part_vector(input, "at"));
        put_number(writer, dj_part_number(input, "value"), &(int){0});
        last_frame = frame;
    }
}

static void put_tag(Writer *writer, const void *bytes, size_t size)
{
    uint16_t tag = dj_code_tag(bytes, size);

    dj_text_append_bytes(&writer->out, &tag, DJ_CODE_TAG_SIZE);
}

static void put_level_id(Writer *writer, const char *id)
{
    size_t start = strlen(DJ_CODE_ID_START), trimmed = start + strlen(DJ_CODE_ID_END);
    bool is_path = strlen(id) >= trimmed && strncmp(id, DJ_CODE_ID_START, start) == 0 &&
                   dj_text_ends_with(id, DJ_CODE_ID_END);

    dj_bytes_put_uint(&writer->out, is_path);
    put_bytes(writer, is_path ? id + start : id, strlen(id) - (is_path ? trimmed : 0));
}

/* Base64 for URLs, without padding. */
static char *to_digits(const DjText *bytes)
{
    DjText code = {0};
    uint32_t bits = 0;
    int n_bits = 0;

    dj_text_append_printf(&code, "%s%c", DJ_CODE_PREFIX, DJ_CODE_VERSION);
    for (int i = 0; i < bytes->count; i++) {
        bits = bits << 8 | (uint8_t)bytes->items[i];
        for (n_bits += 8; n_bits >= 6; n_bits -= 6)
            dj_text_append_bytes(&code, &DJ_CODE_DIGITS[bits >> (n_bits - 6) & 63], 1);
    }
    if (n_bits > 0)
        dj_text_append_bytes(&code, &DJ_CODE_DIGITS[bits << (6 - n_bits) & 63], 1);
    return code.items;
}

char *dj_share_write(const char *pack_id, const char *level_id, const DjPart *solution)
{
    static const char *const words[] = {DJ_CODE_WORDS};
    Writer writer = {0};

    for (int i = 0; i < DJ_COUNT(words); i++)
        dj_table_claim(&writer.words, words[i])->number = ++writer.n_words;
    put_tag(&writer, pack_id, strlen(pack_id));
    put_level_id(&writer, level_id);
    put_parts(&writer, solution);
    put_input(&writer, solution);
    put_tag(&writer, writer.out.items, writer.out.count);

    char *code = to_digits(&writer.out);
    free(writer.out.items);
    free(writer.words.cells);
    free(writer.own.cells);
    return code;
}
