#include "level/part-merge.h"

#include "level/instances.h"
#include "parts/materials.h"
#include "parts/part-struct.h"
#include "parts/values.h"

static bool are_near(double a, double b)
{
    return a == b || (isfinite(a) && fabs(a - b) < 1e-5 + 1e-9 * fabs(a));
}

static bool are_near_points(const DjVec *a, const DjVec *b, int count)
{
    for (int i = 0; i < count; i++)
        if (!are_near(a[i].x, b[i].x) || !are_near(a[i].y, b[i].y))
            return false;
    return true;
}

static bool agree_on(const DjPart *a, const DjPart *b, const DjProperty *property)
{
    const unsigned mapped = DJ_POSITION | DJ_DIRECTION | DJ_LENGTH | DJ_HEADING;
    const DjAttribute *first = dj_part_attribute(a, property->name);
    const DjAttribute *second = dj_part_attribute(b, property->name);

    if (dj_words_contain("group layer " DJ_PREFAB_PART, property->name))
        return true;
    if (!(property->flags & mapped) ||
        ((!first || !second) && (property->as_drawn || property->absent)))
        return first && second ? dj_value_equal(property->kind, first->value, second->value)
                               : first == second;

    DjValue x = dj_part_get(a, property->name), y = dj_part_get(b, property->name);
    /* A default that is set overrides a material, and one that is left out does not. */
    if (!first != !second && dj_value_equal(property->kind, x, y))
        return false;
    switch (property->kind) {
    case DJ_NUMBER:
        return are_near(x.number, y.number);
    case DJ_VECTOR:
        return are_near_points(&x.vector, &y.vector, 1);
    case DJ_POINTS:
        return x.count == y.count && are_near_points(x.points, y.points, x.count);
    default:
        return dj_value_equal(property->kind, x, y);
    }
}

bool dj_parts_have_same_ends(const DjPart *a, const DjPart *b)
{
    for (int i = 0; i < a->n_on && a->n_on == b->n_on; i++)
        if (!g_str_equal(a->on[i], b->on[i]))
            return false;
    return a->n_on == b->n_on;
}

static bool have_same_children(const DjPart *a, const DjPart *b)
{
    for (int i = 0; i < a->n_children && a->n_children == b->n_children; i++)
        if (!dj_part_equal(a->children[i], b->children[i]))
            return false;
    return a->n_children == b->n_children;
}

bool dj_parts_are_alike(const DjPart *a, const DjPart *b)
{
    for (int i = 0; i < a->n_attributes; i++)
        if (!agree_on(a, b, a->attributes[i].property))
            return false;
    for (int i = 0; i < b->n_attributes; i++)
        if (!agree_on(a, b, b->attributes[i].property))
            return false;
    return dj_parts_have_same_ends(a, b) && have_same_children(a, b);
}

static DjValue references_of(const DjPart *part, const char *name)
{
    const DjAttribute *attribute = dj_part_attribute(part, name);

    return attribute ? attribute->value : (DjValue){0};
}

static GHashTable *set_of(DjValue references)
{
    GHashTable *set = g_hash_table_new(dj_text_hash, g_str_equal);

    for (int i = 0; i < references.count; i++)
        g_hash_table_add(set, (char *)references.refs[i]);
    return set;
}

/* A body to which an instance has attached a particle still gains the points that its prefab does.
 */
static void merge_references(DjPart *merged, const DjPart *base, const DjPart *next,
                             const char *name)
{
    DjValue own = references_of(merged, name), offered = references_of(next, name);
    g_autoptr(GHashTable) in_own = set_of(own);
    g_autoptr(GHashTable) in_base = set_of(references_of(base, name));
    g_autoptr(GHashTable) in_next = set_of(offered);
    g_autofree const char **refs = g_new0(const char *, own.count + offered.count + 1);
    int count = 0;

    for (int i = 0; i < own.count; i++)
        if (!g_hash_table_contains(in_base, own.refs[i]) ||
            g_hash_table_contains(in_next, own.refs[i]))
            refs[count++] = own.refs[i];
    for (int i = 0; i < offered.count; i++)
        if (!g_hash_table_contains(in_base, offered.refs[i]) &&
            !g_hash_table_contains(in_own, offered.refs[i]))
            refs[count++] = offered.refs[i];
    if (count > 0)
        dj_part_set(merged, name, (DjValue){.refs = refs, .count = count});
    else if (own.count > 0)
        dj_part_unset(merged, name);
}

static void merge_attribute(DjPart *merged, const DjPart *base, const DjPart *next,
                            const DjProperty *property)
{
    const DjAttribute *offered = dj_part_attribute(next, property->name);

    if (agree_on(base, next, property))
        return;
    if (!agree_on(merged, base, property)) {
        if (property->kind == DJ_REFS)
            merge_references(merged, base, next, property->name);
    } else if (offered) {
        dj_part_set(merged, property->name, offered->value);
    } else {
        dj_part_unset(merged, property->name);
    }
}

static void merge_own_property(DjPart *merged, const DjPart *base, const DjPart *next,
                               const DjPart *child)
{
    if (!child->type)
        return;

    const char *name = dj_part_text(child, "name");
    const DjPart *parents[] = {merged, base, next}, *found[3];
    for (int i = 0; i < 3; i++) {
        int index = dj_part_find_child(parents[i], child->type_name, name);
        found[i] = index < 0 ? NULL : parents[i]->children[index];
    }
    if (dj_part_equal(found[0], found[1]) && !dj_part_equal(found[1], found[2]))
        dj_part_put_child(merged, dj_part_find_child(merged, child->type_name, name),
                          found[2] ? dj_part_ref(found[2]) : NULL);
}

static void merge_children(DjPart *merged, const DjPart *base, const DjPart *next)
{
    if (have_same_children(base, next))
        return;
    if (have_same_children(merged, base)) {
        while (merged->n_children > 0)
            dj_part_put_child(merged, merged->n_children - 1, NULL);
        for (int i = 0; i < next->n_children; i++)
            dj_part_put_child(merged, -1, dj_part_ref(next->children[i]));
        return;
    }
    for (int i = 0; i < base->n_children; i++)
        merge_own_property(merged, base, next, base->children[i]);
    for (int i = 0; i < next->n_children; i++)
        merge_own_property(merged, base, next, next->children[i]);
}

DjPart *dj_part_merge(const DjPart *own, const DjPart *base, const DjPart *next)
{
    DjPart *merged = dj_part_copy(own);
    const DjAttribute *material = dj_part_attribute(next, DJ_MATERIAL);

    /* A default is kept only on a part that has a material, so that is merged first. */
    if (material)
        merge_attribute(merged, base, next, material->property);
    if (dj_parts_have_same_ends(own, base))
        dj_part_set_on(merged, (const char *const *)next->on, next->n_on);
    for (int i = 0; i < next->n_attributes; i++)
        merge_attribute(merged, base, next, next->attributes[i].property);
    for (int i = 0; i < base->n_attributes; i++)
        if (!dj_part_attribute(next, base->attributes[i].property->name))
            merge_attribute(merged, base, next, base->attributes[i].property);
    merge_children(merged, base, next);
    return merged;
}
