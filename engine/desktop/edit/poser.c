/* Position-based inverse kinematics. Each link from the pulled particle makes a particle heavier,
 * so that a hand moves the forearm before it moves the body. */
#include "edit/poser.h"

#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/riding.h"
#include "game/plates.h"
#include "proof/pose.h"

#define MOST_ROUNDS 400
#define TOLERANCE 1e-7 /* m */
#define LIGHTNESS 0.5  /* A particle's mobility, as a share of that of the one before it. */
#define LEAST_MOBILITY 0.02
/* In a body's fit, the hand outweighs all that is free, and what is fixed outweighs the hand. */
#define HAND_WEIGHT 1e7
#define IMMOBILE_WEIGHT 1e15

typedef struct {
    int slot;
    DjVec at, drawn;
    double mobility; /* Inverse mass. */
} Node;

/* Holds node `a` at a distance from `b`. With a `c`, it holds `a` beside the line from b to c:
 * at `fraction` of the way along and `distance` to its left. */
typedef struct {
    int a, b, c;
    double distance, fraction;
} Link;

struct DjPoser {
    GArray *nodes; /* The first is the pulled one. */
    GArray *links;
    GPtrArray *bodies; /* Each is an array of its nodes' indices. */
    GArray *parts;     /* Slots. */
};

typedef struct {
    DjPoser *poser;
    const DjLevel *level;
    GHashTable *node_of_slot, *body_of_slot;
} Builder;

static Node *node(const DjPoser *poser, int index)
{
    return &g_array_index(poser->nodes, Node, index);
}

static int find_node(Builder *builder, int slot)
{
    GArray *nodes = builder->poser->nodes;
    void *index;

    if (g_hash_table_lookup_extended(builder->node_of_slot, GINT_TO_POINTER(slot), NULL, &index))
        return GPOINTER_TO_INT(index);
    Node added = {slot, dj_particle_at(builder->level, slot), dj_particle_at(builder->level, slot)};
    g_hash_table_insert(builder->node_of_slot, GINT_TO_POINTER(slot), GINT_TO_POINTER(nodes->len));
    return (int)g_array_append_val(nodes, added)->len - 1;
}

static void add_link(Builder *builder, const DjPart *part, const DjPart *line, int first_end)
{
    const DjLevel *level = builder->level;
    Link link = {.a = find_node(builder, dj_end_slot(level, part, 0)), .c = -1};

    link.b = find_node(builder, dj_end_slot(level, line, first_end));
    DjVec a = node(builder->poser, link.a)->at, b = node(builder->poser, link.b)->at;
    link.distance = dj_vec_distance(a, b);
    if (first_end + 1 < dj_part_n_on(line)) {
        link.c = find_node(builder, dj_end_slot(level, line, first_end + 1));
        DjVec c = node(builder->poser, link.c)->at;
        link.fraction = dj_line_fraction(b, c, a);
        link.distance = dj_vec_cross(dj_vec_unit(dj_vec_sub(c, b)), dj_vec_sub(a, b));
    }
    g_array_append_val(builder->poser->links, link);
}

static void add_to_body(Builder *builder, int plate)
{
    void *key = GINT_TO_POINTER(dj_level_body_member(builder->level, plate).body);
    GArray *body = g_hash_table_lookup(builder->body_of_slot, key);
    g_autoptr(GArray) whole = dj_select_with_points(builder->level, &plate, 1);
    g_autoptr(GArray) points = dj_select_particles(builder->level, DJ_SLOTS(whole));

    if (!body) {
        body = dj_slots_new(NULL, 0);
        g_hash_table_insert(builder->body_of_slot, key, body);
        g_ptr_array_add(builder->poser->bodies, body);
    }
    for (guint i = 0; i < points->len; i++) {
        int index = find_node(builder, g_array_index(points, int, i));
        g_array_append_val(body, index);
    }
}

static void link_part(Builder *builder, int slot)
{
    const DjPart *part = dj_level_get(builder->level, slot);
    const DjPartType *type = dj_part_type(part);
    const DjPart *host = dj_level_get(builder->level, dj_host_slot(builder->level, part));
    int n_on = dj_part_n_on(part);

    if (dj_part_is_plate(part))
        add_to_body(builder, slot);
    else if ((n_on == 2 && dj_type_keeps_a_length(type)) || dj_part_attaches(part))
        add_link(builder, part, part, 1);
    else if (n_on == 1 && host && dj_part_n_on(host) > 0)
        add_link(builder, part, host, 0);
}

static bool is_movable(const Builder *builder, int slot)
{
    return dj_find_lock(builder->level, slot) < 0 &&
           !dj_part_flag(dj_level_get(builder->level, slot), "fixed") &&
           !dj_level_body_member(builder->level, slot).is_fixed;
}

/* Gives the node the mobility that it has when reached from `from`, if that is more. */
static bool reach(Builder *builder, int index, int from)
{
    if (index < 0 || from < 0 || node(builder->poser, from)->mobility == 0)
        return false;
    Node *reached = node(builder->poser, index);
    double mobility = fmax(node(builder->poser, from)->mobility * LIGHTNESS, LEAST_MOBILITY);
    if (mobility <= reached->mobility || !is_movable(builder, reached->slot))
        return false;
    reached->mobility = mobility;
    return true;
}

static bool spread_in_body(Builder *builder, const GArray *body)
{
    const int *indices = (const int *)body->data;
    int lightest = indices[0];
    bool has_spread = false;

    for (guint i = 0; i < body->len; i++)
        if (node(builder->poser, indices[i])->mobility > node(builder->poser, lightest)->mobility)
            lightest = indices[i];
    for (guint i = 0; i < body->len; i++)
        has_spread |= reach(builder, indices[i], lightest);
    return has_spread;
}

static void spread_mobility(Builder *builder)
{
    GArray *links = builder->poser->links;

    node(builder->poser, 0)->mobility = 1;
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (guint i = 0; i < links->len; i++) {
            const Link *link = &g_array_index(links, Link, i);
            const int ends[] = {link->a, link->b, link->c};
            for (int pair = 0; pair < 9; pair++)
                spreading |= reach(builder, ends[pair / 3], ends[pair % 3]);
        }
        for (guint i = 0; i < builder->poser->bodies->len; i++)
            spreading |= spread_in_body(builder, builder->poser->bodies->pdata[i]);
    }
}

DjPoser *dj_poser_new(const DjLevel *level, int particle)
{
    DjPoser *poser = g_new(DjPoser, 1);
    g_autoptr(GHashTable) node_of_slot = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) body_of_slot = g_hash_table_new(NULL, NULL);
    Builder builder = {poser, level, node_of_slot, body_of_slot};

    poser->nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    poser->links = g_array_new(FALSE, FALSE, sizeof(Link));
    poser->bodies = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    poser->parts = dj_select_connected(level, &particle, 1);
    find_node(&builder, particle);
    for (guint i = 0; i < poser->parts->len; i++)
        link_part(&builder, g_array_index(poser->parts, int, i));
    spread_mobility(&builder);
    return poser;
}

void dj_poser_free(DjPoser *poser)
{
    g_array_unref(poser->nodes);
    g_array_unref(poser->links);
    g_ptr_array_unref(poser->bodies);
    g_array_unref(poser->parts);
    g_free(poser);
}

/* Shares the way from `a` to its goal among the nodes, by mobility. Returns how far that was. */
static double project(DjPoser *poser, const Link *link)
{
    Node *a = node(poser, link->a), *b = node(poser, link->b);
    Node *c = link->c < 0 ? b : node(poser, link->c);
    double of_b = 1 - link->fraction, of_c = link->fraction;
    DjVec away = c == b ? dj_vec_sub(a->at, b->at) : dj_vec_left(dj_vec_sub(c->at, b->at));
    DjVec goal = dj_vec_add_scaled(dj_vec_lerp(b->at, c->at, link->fraction), dj_vec_unit(away),
                                   link->distance);
    DjVec way = dj_vec_sub(goal, a->at);
    double total = a->mobility + of_b * of_b * b->mobility + of_c * of_c * c->mobility;

    if (total == 0)
        return 0;
    a->at = dj_vec_add_scaled(a->at, way, a->mobility / total);
    b->at = dj_vec_add_scaled(b->at, way, -of_b * b->mobility / total);
    c->at = dj_vec_add_scaled(c->at, way, -of_c * c->mobility / total);
    return dj_vec_length(way);
}

static double weight_of(const DjPoser *poser, const Node *each)
{
    if (each->mobility > 0)
        return 1 / each->mobility;
    return each == node(poser, 0) ? HAND_WEIGHT : IMMOBILE_WEIGHT;
}

/* Shape matching: moves the nodes to the drawn shape, turned and shifted to fit them best. About
 * the weighted centres, the best turn is along (sum of w d . p, sum of w d x p). */
static double project_body(DjPoser *poser, const GArray *body)
{
    const int *indices = (const int *)body->data;
    DjVec centre = {0, 0}, drawn_centre = {0, 0}, turn = {0, 0};
    double total = 0, worst = 0;

    for (guint i = 0; i < body->len; i++) {
        const Node *each = node(poser, indices[i]);
        total += weight_of(poser, each);
        centre = dj_vec_lerp(centre, each->at, weight_of(poser, each) / total);
        drawn_centre = dj_vec_lerp(drawn_centre, each->drawn, weight_of(poser, each) / total);
    }
    for (guint i = 0; i < body->len; i++) {
        const Node *each = node(poser, indices[i]);
        DjVec drawn = dj_vec_sub(each->drawn, drawn_centre), arm = dj_vec_sub(each->at, centre);
        turn = dj_vec_add_scaled(turn, dj_vec(dj_vec_dot(drawn, arm), dj_vec_cross(drawn, arm)),
                                 weight_of(poser, each));
    }

    DjTransform fit = {dj_vec_unit(turn), dj_vec_left(dj_vec_unit(turn)), centre};
    for (guint i = 0; i < body->len; i++) {
        Node *each = node(poser, indices[i]);
        DjVec goal = dj_transform_point(&fit, dj_vec_sub(each->drawn, drawn_centre));
        if (each->mobility > 0) {
            worst = fmax(worst, dj_vec_distance(each->at, goal));
            each->at = goal;
        }
    }
    return worst;
}

static double project_all(DjPoser *poser)
{
    double worst = 0;

    for (guint i = 0; i < poser->links->len; i++)
        worst = fmax(worst, project(poser, &g_array_index(poser->links, Link, i)));
    for (guint i = 0; i < poser->bodies->len; i++)
        worst = fmax(worst, project_body(poser, poser->bodies->pdata[i]));
    return worst;
}

static void relax(DjPoser *poser)
{
    double error = INFINITY;

    for (int round = 0; round < MOST_ROUNDS && error > TOLERANCE; round++)
        error = project_all(poser);
}

/* First the hand is held on the target. Then it is let go, in case that was out of reach. */
void dj_poser_pull(DjPoser *poser, DjVec target)
{
    node(poser, 0)->at = target;
    node(poser, 0)->mobility = 0;
    relax(poser);
    node(poser, 0)->mobility = 1;
    relax(poser);
}

/* An angle is what changes sign in a mirror but does not scale. */
static void redraw_angles(DjLevel *level, int slot, const DjPart *before)
{
    DjPart *part = dj_part_copy(dj_level_get(level, slot));
    int count;
    const DjProperty *properties = dj_part_properties(part, &count);

    for (const DjProperty *property = properties; property < properties + count; property++)
        if (property->as_drawn && (property->flags & (DJ_HANDED | DJ_LENGTH)) == DJ_HANDED &&
            !dj_part_is_set(before, property->name))
            dj_part_unset(part, property->name);
    dj_level_put(level, slot, part);
}

void dj_poser_apply(const DjPoser *poser, DjLevel *level)
{
    g_autoptr(DjLevel) before = dj_level_copy(level);
    g_autofree DjMove *moves = g_new(DjMove, poser->nodes->len);
    g_autoptr(GArray) moved = dj_slots_new(NULL, 0);
    int count = 0;

    for (int i = 0; i < (int)poser->nodes->len; i++)
        if (node(poser, i)->mobility > 0)
            moves[count++] = (DjMove){node(poser, i)->slot, dj_vec_tidy(node(poser, i)->at)};
    dj_level_repose(level, moves, count);
    for (int i = 0; i < count; i++)
        g_array_append_val(moved, moves[i].slot);
    dj_slots_sort(moved);
    dj_edit_bring_riders(level, before, moved);

    for (guint i = 0; i < poser->parts->len; i++) {
        int slot = g_array_index(poser->parts, int, i);
        if (dj_level_get(level, slot) != dj_level_get(before, slot))
            redraw_angles(level, slot, dj_level_get(before, slot));
    }
}
