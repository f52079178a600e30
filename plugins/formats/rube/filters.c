/* Box2D can keep any two fixtures from colliding. A level has families, whose members all pass
 * through each other, and a part is in one at most. So the fixtures are sorted into families as far
 * as that is exact, and the user is told of the rest. */
#include <glib/gi18n-lib.h>

#include "scene.h"

#define MOST_CLASSES 512
/* Pairs of fixtures that are tried for overlaps, over all joints. */
#define MOST_TRIALS 50000000

/* Fixtures that collide with the same others. */
typedef struct {
    guint category, mask;
    double group; /* All negative groups count as -1 here, since each is a family already. */
    BodyKind kind;
    DjInts fixtures;
    bool has_many_bodies, is_struck;
    int leader; /* The first class of its family. */
} Class;

typedef DJ_ARRAY(Class) Classes;

static int family_root(Scene *scene, int fixture)
{
    Fixture *fixtures = scene->fixtures.items;

    if (fixtures[fixture].family < 0)
        return -1;
    while (fixtures[fixture].family != fixture)
        fixture = fixtures[fixture].family = fixtures[fixtures[fixture].family].family;
    return fixture;
}

static void unite(Scene *scene, int a, int b)
{
    int first = family_root(scene, a), second = family_root(scene, b);

    first = first < 0 ? a : first;
    second = second < 0 ? b : second;
    scene->fixtures.items[first].family = scene->fixtures.items[second].family = MIN(first, second);
}

Id family_id(Scene *scene, int fixture)
{
    Id id = {""};
    int root = family_root(scene, fixture);

    if (root >= 0)
        g_snprintf(id.text, sizeof id.text, "family%d", scene->first_family + root);
    return id;
}

static guint get_bits(Scene *scene, const Item *source, const char *key, guint fallback)
{
    return (guint)(gint64)fmod(get_number(scene, source, key, fallback), 0x1p32);
}

static void add_to_class(Scene *scene, Classes *classes, int index, double group)
{
    const Fixture *fixture = &scene->fixtures.items[index];
    Class own = {get_bits(scene, fixture->source, "filter-categoryBits", 1),
                 get_bits(scene, fixture->source, "filter-maskBits", 0xffff), fmax(group, -1),
                 scene->bodies.items[fixture->body].kind, .leader = classes->count};

    DJ_ARRAY_EACH(class, *classes)
        if (class->category == own.category && class->mask == own.mask &&
            class->group == own.group && class->kind == own.kind) {
            class->has_many_bodies |=
                scene->fixtures.items[class->fixtures.items[0]].body != fixture->body;
            DJ_ARRAY_PUSH(class->fixtures) = index;
            return;
        }
    if (classes->count == MOST_CLASSES) {
        scene_remark(scene, N_("There are too many different collision filters, so some were lost"),
                     fixture->source);
        return;
    }
    DJ_ARRAY_PUSH(own.fixtures) = index;
    DJ_ARRAY_PUSH(*classes) = own;
}

static void classify(Scene *scene, Classes *classes)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL);

    for (int i = 0; i < scene->fixtures.count; i++) {
        const Fixture *fixture = &scene->fixtures.items[i];
        double group = get_number(scene, fixture->source, "filter-groupIndex", 0);
        if (!fixture->is_solid)
            continue;
        add_to_class(scene, classes, i, group);
        if (group < 0) {
            char *key = g_strdup_printf("%.0f", group);
            unite(scene, i, (GPOINTER_TO_INT(g_hash_table_lookup(groups, key)) ?: i + 1) - 1);
            g_hash_table_insert(groups, key, GINT_TO_POINTER(i + 1));
        }
    }
}

/* Whether they would collide here, if nothing were done. */
static bool can_meet(const Class *a, const Class *b)
{
    return (a->kind != BODY_STATIC || b->kind != BODY_STATIC) && (a != b || a->has_many_bodies);
}

static bool should_collide(const Class *a, const Class *b)
{
    return can_meet(a, b) && (a->kind == BODY_DYNAMIC || b->kind == BODY_DYNAMIC) &&
           ((a->group > 0 && a->group == b->group) ||
            ((a->category & b->mask) && (b->category & a->mask)));
}

static bool must_be_parted(const Class *a, const Class *b)
{
    return a->is_struck && b->is_struck && can_meet(a, b) && !should_collide(a, b);
}

/* What strikes nothing, though there is something that it could, needs no family. */
static void find_unstruck(Scene *scene, Classes *classes)
{
    DJ_ARRAY_EACH(class, *classes) {
        bool is_filtered = false;
        DJ_ARRAY_EACH(other, *classes) {
            class->is_struck |= should_collide(class, other);
            is_filtered |= can_meet(class, other) && other->mask != 0 &&
                           (class->kind == BODY_DYNAMIC || other->kind == BODY_DYNAMIC);
        }
        class->is_struck |= !is_filtered && class->mask != 0;
        DJ_ARRAY_EACH(fixture, class->fixtures)
            scene->fixtures.items[*fixture].is_solid = class->is_struck;
    }
}

/* The first earlier family that the class needs to be in and can be; or else its own. */
static int choose_leader(const Classes *classes, int index)
{
    const Class *class = &classes->items[index];
    bool is_needed[MOST_CLASSES] = {false}, is_barred[MOST_CLASSES] = {false};

    for (const Class *other = classes->items; other < class; other++) {
        is_needed[other->leader] |= must_be_parted(class, other);
        is_barred[other->leader] |= should_collide(class, other) || should_collide(other, other);
    }
    for (int i = 0; i < index && !should_collide(class, class); i++)
        if (is_needed[i] && !is_barred[i])
            return i;
    return index;
}

static void apply_filters(Scene *scene, Classes *classes)
{
    find_unstruck(scene, classes);
    for (int i = 0; i < classes->count; i++)
        classes->items[i].leader = choose_leader(classes, i);
    DJ_ARRAY_EACH(class, *classes) {
        bool needs_family = false, is_exact = true;
        DJ_ARRAY_EACH(other, *classes)
            if (must_be_parted(class, other)) {
                needs_family |= class->leader == other->leader;
                is_exact &= class->leader == other->leader;
            }
        for (int i = 0; needs_family && i < class->fixtures.count; i++)
            unite(scene, class->fixtures.items[i], classes->items[class->leader].fixtures.items[0]);
        if (!is_exact)
            scene_remark(scene, N_("Some fixtures collide here that Box2D’s filters keep apart"),
                         scene->fixtures.items[class->fixtures.items[0]].source);
    }
}

static bool start_together(const Scene *scene, const Body *a, const Body *b, int *n_trials)
{
    const Fixture *fixtures = scene->fixtures.items;

    for (int i = a->first_fixture; i < a->end_fixture; i++)
        for (int k = b->first_fixture; k < b->end_fixture; k++) {
            if (*n_trials == MOST_TRIALS)
                return dj_box_overlaps(a->box, b->box);
            ++*n_trials;
            if (dj_box_overlaps(fixtures[i].box, fixtures[k].box))
                return true;
        }
    return false;
}

typedef struct {
    bool is_solid, has_family;
    bool is_whole; /* All its fixtures are in one family. */
} Standing;

static void unite_bodies(Scene *scene, Standing *standings, int a, int b)
{
    for (int side = 0; side < 2; side++) {
        const Body *body = &scene->bodies.items[side ? b : a];
        Standing *standing = &standings[side ? b : a];
        int end = standing->is_whole ? body->first_fixture + 1 : body->end_fixture;

        for (int i = body->first_fixture; i < end; i++)
            unite(scene, i, scene->bodies.items[a].first_fixture);
        standing->is_whole = standing->has_family = true;
    }
}

/* A family of just two bodies is exact. To enlarge one lets more pass through each other than
 * should, which is the lesser evil only for bodies that would start inside each other. */
static void exclude(Scene *scene, Standing *standings, const Exclusion *pair, bool is_urgent)
{
    int first = family_root(scene, scene->bodies.items[pair->a].first_fixture);
    int second = family_root(scene, scene->bodies.items[pair->b].first_fixture);
    bool is_exact = !standings[pair->a].has_family && !standings[pair->b].has_family;

    if (first >= 0 && first == second)
        return;
    if (is_exact || is_urgent)
        unite_bodies(scene, standings, pair->a, pair->b);
    if (!is_exact)
        scene_remark(scene,
                     is_urgent ? N_("To keep jointed bodies from colliding, some pass through each "
                                    "other’s partners too")
                               : N_("Some jointed bodies can collide here, though not in Box2D"),
                     pair->joint);
}

static void apply_exclusions(Scene *scene)
{
    g_autofree Standing *standings = g_new0(Standing, scene->bodies.count + 1);
    DJ_AUTOFREE DJ_ARRAY(Exclusion) later = {0};
    int n_trials = 0;

    DJ_ARRAY_EACH(fixture, scene->fixtures) {
        standings[fixture->body].is_solid |= fixture->is_solid;
        standings[fixture->body].has_family |= fixture->family >= 0;
    }
    DJ_ARRAY_EACH(pair, scene->exclusions) {
        if (!standings[pair->a].is_solid || !standings[pair->b].is_solid)
            continue;
        if (start_together(scene, &scene->bodies.items[pair->a], &scene->bodies.items[pair->b],
                           &n_trials))
            exclude(scene, standings, pair, true);
        else
            DJ_ARRAY_PUSH(later) = *pair;
    }
    DJ_ARRAY_EACH(pair, later)
        exclude(scene, standings, pair, false);
}

void choose_families(Scene *scene)
{
    DJ_AUTOFREE Classes classes = {0};

    if (scene->error)
        return;
    classify(scene, &classes);
    apply_filters(scene, &classes);
    apply_exclusions(scene);
    DJ_ARRAY_EACH(class, classes)
        free(class->fixtures.items);
}
