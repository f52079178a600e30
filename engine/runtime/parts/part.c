/* A part's life, its particles and its children. Its values are in part-values.c. */
#include "base/host.h"
#include "parts/builtin.h"
#include "parts/store.h"
#include "parts/values.h"

DjPart *dj_part_alloc(const DjPartType *type, const char *type_name, bool is_part)
{
    DjPart *part = DJ_NEW(DjPart, 1);

    part->references = 1;
    part->type = type;
    part->type_name = type ? type->name : dj_text_copy(type_name);
    part->is_part = is_part;
    if (type) {
        part->properties = type->properties;
        part->n_properties = type->n_properties;
    }
    return part;
}

DjPart *dj_record_new(const char *element)
{
    return dj_part_alloc(dj_record_type(element), element, false);
}

DjPart *dj_part_new(const DjRegistry *registry, const char *type_name)
{
    const DjPartType *type = dj_registry_find_type(registry, type_name);

    if (!type && dj_record_type(type_name))
        return dj_record_new(type_name);
    return dj_part_alloc(type, type_name, true);
}

DjPart *dj_part_new_options(const DjProperty *properties, int n_properties)
{
    DjPart *part = dj_part_alloc(NULL, "options", false);

    part->properties = properties;
    part->n_properties = n_properties;
    return part;
}

DjPart *dj_part_copy(const DjPart *part)
{
    DjPart *copy = dj_part_alloc(part->type, part->type_name, part->is_part);

    copy->line = part->line;
    copy->properties = part->properties;
    copy->n_properties = part->n_properties;
    copy->id = dj_text_copy(part->id);
    copy->text = dj_text_copy(part->text);
    copy->comments = dj_text_copy(part->comments);
    copy->closing_comments = dj_text_copy(part->closing_comments);
    dj_part_set_on(copy, (const char *const *)part->on, part->n_on);

    copy->attributes = part->n_attributes ? DJ_NEW(DjAttribute, part->n_attributes) : NULL;
    copy->n_attributes = part->n_attributes;
    for (int i = 0; i < part->n_attributes; i++)
        copy->attributes[i] = dj_attribute_copy(&part->attributes[i]);
    for (int i = 0; i < part->n_children; i++)
        dj_part_put_child(copy, -1, dj_part_ref(part->children[i]));
    return copy;
}

DjPart *dj_part_ref(const DjPart *part)
{
    if (part)
        dj_ref_count_add(part->store ? &part->store->references : &part->references, 1);
    return (DjPart *)part;
}

// NOLINTNEXTLINE(misc-no-recursion): children nest at most DJ_MAX_NESTING deep.
void dj_part_unref(DjPart *part)
{
    if (part && part->store) {
        dj_store_unref(part->store);
        return;
    }
    if (!part || !dj_ref_count_drop(&part->references))
        return;
    for (int i = 0; i < part->n_attributes; i++)
        dj_attribute_clear(&part->attributes[i]);
    for (int i = 0; i < part->n_children; i++)
        dj_part_unref(part->children[i]);
    if (!part->type)
        free((char *)part->type_name);
    free(part->id);
    dj_words_free(part->on);
    free(part->attributes);
    free(part->children);
    free(part->text);
    free(part->comments);
    free(part->closing_comments);
    free(part);
}

// NOLINTNEXTLINE(misc-no-recursion)
bool dj_part_equal(const DjPart *a, const DjPart *b)
{
    if (a == b)
        return true;
    /* Two builds of a plugin give one name to two types. */
    if (!a || !b || (!DJ_GAME_ONLY && a->type != b->type) ||
        !dj_text_equal(a->type_name, b->type_name) || !dj_text_equal(a->id, b->id) ||
        !dj_text_equal(a->text, b->text) || a->n_on != b->n_on ||
        a->n_attributes != b->n_attributes || a->n_children != b->n_children)
        return false;
    for (int i = 0; i < a->n_on; i++)
        if (!dj_text_equal(a->on[i], b->on[i]))
            return false;
    for (int i = 0; i < a->n_attributes; i++) {
        const DjProperty *property = a->attributes[i].property;
        const DjAttribute *other = dj_part_attribute(b, property->name);
        if (!other || other->property->kind != property->kind ||
            !dj_value_equal(property->kind, a->attributes[i].value, other->value))
            return false;
    }
    for (int i = 0; i < a->n_children; i++)
        if (!dj_part_equal(a->children[i], b->children[i]))
            return false;
    return true;
}

const char *dj_part_type_name(const DjPart *part)
{
    return part->type_name;
}

const DjPartType *dj_part_type(const DjPart *part)
{
    return part->type;
}

bool dj_part_is_particle(const DjPart *part)
{
    return part && part->type == &dj_particle_type;
}

int dj_part_line(const DjPart *part)
{
    return part->line;
}

const char *dj_part_id(const DjPart *part)
{
    return part->id;
}

void dj_part_set_id(DjPart *part, const char *id)
{
    dj_text_replace(&part->id, dj_text_copy(id));
}

static bool may_be_in_id(int32_t character)
{
    if (character >= 0x80)
        return dj_host_is_letter(character);
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '-' ||
           character == '.';
}

bool dj_id_is_valid(const char *id)
{
    if (!id || !id[0])
        return false;
    while (*id)
        if (!may_be_in_id(*id & 0x80 ? dj_utf8_next(&id) : *id++))
            return false;
    return true;
}

int dj_part_n_on(const DjPart *part)
{
    return part->n_on;
}

const char *dj_part_on(const DjPart *part, int index)
{
    DJ_REQUIRE(index >= 0 && index < part->n_on, "");
    return part->on[index];
}

void dj_part_set_on(DjPart *part, const char *const *ids, int count)
{
    DjValue list = {.refs = ids, .count = count};
    char **copy = count > 0 ? (char **)dj_value_copy(DJ_REFS, list).refs : NULL;

    dj_words_free(part->on);
    part->on = copy;
    part->n_on = count;
}

int dj_part_n_children(const DjPart *part)
{
    return part->n_children;
}

const DjPart *dj_part_child(const DjPart *part, int index)
{
    return index >= 0 && index < part->n_children ? part->children[index] : NULL;
}

/* The array doubles whenever its length is a power of two. */
static void append_child(DjPart *part, DjPart *child)
{
    int count = part->n_children++;

    if ((count & (count - 1)) == 0)
        part->children = dj_realloc(part->children, DJ_MAX(1, 2 * count), sizeof(DjPart *));
    part->children[count] = child;
}

void dj_part_put_child(DjPart *part, int index, DjPart *child)
{
    DJ_REQUIRE(index < part->n_children);
    if (index < 0) {
        if (child)
            append_child(part, child);
        return;
    }
    dj_part_unref(part->children[index]);
    part->children[index] = child;
    if (!child) {
        part->n_children--;
        memmove(&part->children[index], &part->children[index + 1],
                (part->n_children - index) * sizeof(DjPart *));
    }
}

int dj_part_find_child(const DjPart *part, const char *type_name, const char *name)
{
    for (int i = 0; i < part->n_children; i++) {
        const DjAttribute *named = dj_part_attribute(part->children[i], "name");
        if (named && dj_text_equal(part->children[i]->type_name, type_name) &&
            dj_text_equal(named->value.text, name))
            return i;
    }
    return -1;
}

const char *dj_part_content(const DjPart *part)
{
    return part->text;
}
