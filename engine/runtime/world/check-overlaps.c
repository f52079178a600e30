/* Finds solid shapes that start inside each other, and would be pushed apart. */
#include "parts/patterns.h"
#include "world/problems.h"
#include "world/world-def.h"

#define TOLERANCE 1e-3 /* Metres. Shapes that were snapped side by side are not at fault. */
#define MOST_REPORTED 100
/* Effort is counted in comparisons of boxes. A square grid of a million discs needs half of this.
 */
#define EFFORT_PER_SHAPE 1000
#define LEAST_EFFORT 50000000
#define EFFORT_OF_A_CLOSE_LOOK 40

/* A disc is a capsule whose ends are one particle. A plate has its outline instead of `at`. */
typedef struct {
    int slot, family;
    int body; /* A plate's; otherwise 0. */
    int ends[2];
    DjVec at[2];
    double radius;
    bool is_fixed, is_endless;
    DjBox box;
} Shape;

typedef DJ_ARRAY(Shape) Shapes;
typedef DJ_ARRAY(int64_t) Links;

static const DjParticleDef *particle_at(const DjWorldDef *world_def, int index)
{
    return &world_def->particles.items[index];
}

static void add_shape(Shapes *shapes, const DjWorldDef *world_def, Shape shape)
{
    const DjParticleDef *first = particle_at(world_def, shape.ends[0]);
    const DjParticleDef *second = particle_at(world_def, shape.ends[1]);

    shape.at[0] = first->position;
    shape.at[1] = second->position;
    shape.is_fixed = first->fixed && second->fixed;
    shape.box =
        dj_box_grow(dj_box(shape.at[0], shape.at[1]), shape.is_endless ? INFINITY : shape.radius);
    DJ_ARRAY_PUSH(*shapes) = shape;
}

/* All that lies within `radius` of a point, a segment or a polygon. */
typedef struct {
    DjVec corners[DJ_MAX_CORNERS];
    int count;
    double radius;
} Outline;

static void find_outline(DjStage *stage, const Shape *shape, Outline *outline)
{
    outline->count = dj_actor_outline((DjActor){stage, shape->body ? shape->slot : -1},
                                      outline->corners, &outline->radius);
    if (shape->body)
        return;
    memcpy(outline->corners, shape->at, sizeof shape->at);
    outline->count = 2;
    outline->radius = shape->radius;
}

static void add_plate(Shapes *shapes, DjActor plate, int family)
{
    Shape shape = {plate.slot, family, dj_actor_body(plate).slot,
                   .is_fixed = dj_actor_is_fixed(plate), .box = dj_box_empty()};
    Outline outline;

    find_outline(plate.stage, &shape, &outline);
    for (int i = 0; i < outline.count; i++)
        shape.box = dj_box_include(shape.box, outline.corners[i]);
    shape.box = dj_box_grow(shape.box, outline.radius);
    shape.at[0] = outline.corners[0];
    DJ_ARRAY_PUSH(*shapes) = shape;
}

static Shapes gather_shapes(DjStage *stage, const DjWorldDef *world_def)
{
    Shapes shapes = {0};

    for (int i = 0; i < world_def->colliders.count; i++) {
        const DjDefinedCollider *defined = &world_def->colliders.items[i];
        int slot = world_def->table->colliders.items[i];
        if (defined->def.one_way || dj_level_is_pattern(stage->level, slot))
            continue;
        if (!defined->n_outline)
            add_shape(&shapes, world_def,
                      (Shape){slot, defined->family, .ends = {defined->ends[0], defined->ends[1]},
                              .radius = defined->def.thickness / 2,
                              .is_endless = defined->def.endless});
        else if (defined->body.solid)
            add_plate(&shapes, (DjActor){stage, slot}, defined->family);
    }
    for (int i = 0; i < world_def->particles.count; i++) {
        const DjParticleDef *particle = particle_at(world_def, i);
        int slot = world_def->table->particles.items[i];
        if (particle->solid && !world_def->table->parts[slot].is_replaced &&
            !dj_level_is_pattern(stage->level, slot))
            add_shape(&shapes, world_def,
                      (Shape){slot, particle->family, .ends = {i, i}, .radius = particle->radius});
    }
    return shapes;
}

static int64_t pair_key(int a, int b)
{
    return (int64_t)DJ_MIN(a, b) << 32 | DJ_MAX(a, b);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* It comes before the key of any pair of particles, and with the others of its body. */
static int64_t point_key(int body, int particle)
{
    return -((int64_t)body << 32) + particle;
}

/* The pairs of particles that a constraint joins, and the points of each body, sorted. */
static Links gather_links(const DjWorldDef *world_def)
{
    Links links = {0};

    for (int i = 0; i < world_def->constraints.count; i++) {
        const DjDefinedConstraint *defined = &world_def->constraints.items[i];
        const int *ends = &world_def->ends.items[defined->ends.first];
        for (int a = 0; defined->def.joins && a < defined->ends.count; a++)
            for (int b = 0; b < a; b++)
                DJ_ARRAY_PUSH(links) = pair_key(ends[a], ends[b]);
    }
    for (int i = 0; i < world_def->colliders.count; i++) {
        DjSpan points = world_def->colliders.items[i].points;
        int body =
            dj_level_body_member(world_def->table->level, world_def->table->colliders.items[i])
                .body;
        for (int k = points.first; k < points.first + points.count; k++)
            DJ_ARRAY_PUSH(links) = point_key(body, world_def->ends.items[k]);
    }
    DJ_ARRAY_RESERVE(links, 1);
    qsort(links.items, links.count, sizeof(int64_t), compare_keys);
    return links;
}

/* The index of the first that is not below `key`. */
static int find_link(const Links *links, int64_t key)
{
    int low = 0;

    for (int high = links->count; low < high;) {
        int middle = (low + high) / 2;
        if (links->items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_link(const Links *links, int64_t key)
{
    int index = find_link(links, key);

    return index < links->count && links->items[index] == key;
}

static bool shares_point(int body, const Shape *other, const Links *links, int64_t *effort_left)
{
    if (!other->body)
        return has_link(links, point_key(body, other->ends[0])) ||
               has_link(links, point_key(body, other->ends[1]));

    int64_t first = point_key(other->body, 0);
    for (int i = find_link(links, first); i < links->count && links->items[i] - first <= INT32_MAX;
         i++, *effort_left -= EFFORT_OF_A_CLOSE_LOOK)
        if (has_link(links, point_key(body, (int)(links->items[i] - first))))
            return true;
    return false;
}

/* If just one is a plate, it is `a`. */
static bool ignore_each_other(const Shape *a, const Shape *b, const Links *links,
                              int64_t *effort_left)
{
    if ((a->is_fixed && b->is_fixed) || (a->is_endless && b->is_endless) ||
        (a->family && a->family == b->family))
        return true;
    if (a->body)
        return shares_point(a->body, b, links, effort_left);
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < 2; k++)
            if (a->ends[i] == b->ends[k] || has_link(links, pair_key(a->ends[i], b->ends[k])))
                return true;
    return false;
}

static double height_above(const Shape *line, DjVec point)
{
    DjVec along = dj_vec_unit(dj_vec_sub(line->at[1], line->at[0]));

    return dj_vec_cross(along, dj_vec_sub(point, line->at[0]));
}

static bool straddles(const Shape *shape, const Shape *line)
{
    return height_above(line, shape->at[0]) * height_above(line, shape->at[1]) < 0;
}

/* From the ends of `shape` to the middle line of `other`. */
static double distance_from_ends(const Shape *shape, const Shape *other)
{
    double least = INFINITY;

    for (int i = 0; i < 2; i++) {
        DjVec nearest = dj_segment_nearest(other->at[0], other->at[1], shape->at[i]);
        least = dj_min(least, other->is_endless ? height_above(other, shape->at[i])
                                                : dj_vec_distance(nearest, shape->at[i]));
    }
    return least;
}

static bool overlap(const Shape *a, const Shape *b)
{
    double reach = a->radius + b->radius - TOLERANCE;

    if (a->is_endless || b->is_endless)
        return (a->is_endless ? distance_from_ends(b, a) : distance_from_ends(a, b)) < reach;
    double distance = dj_min(distance_from_ends(a, b), distance_from_ends(b, a));
    return distance < reach || (distance > TOLERANCE && straddles(a, b) && straddles(b, a));
}

/* Moves each side in by the tolerance, so that sides which only touch no longer meet, and outlines
 * which coincide have a corner inside the other. */
static void shrink(Outline *outline)
{
    const double least_mitre = 0.01;
    DjVec *corners = outline->corners, first = corners[0];
    double inwards = copysign(TOLERANCE, dj_polygon_area(corners, outline->count));
    DjVec before = dj_vec_unit(dj_vec_sub(first, corners[outline->count - 1]));

    if (outline->count == 1)
        outline->radius -= TOLERANCE;
    for (int i = 0; outline->count > 1 && i < outline->count; i++) {
        DjVec after =
            dj_vec_unit(dj_vec_sub(i + 1 < outline->count ? corners[i + 1] : first, corners[i]));

        corners[i] =
            dj_vec_add_scaled(corners[i], dj_vec_left(dj_vec_add(before, after)),
                              inwards / dj_max(1 + dj_vec_dot(before, after), least_mitre));
        before = after;
    }
}

/* Whether a corner of `a` is in `b`, or a side of it crosses one of b's. */
static bool enters(const Outline *a, const Outline *b)
{
    for (int i = 0; i < a->count; i++) {
        if (dj_polygon_distance(b->corners, b->count, a->corners[i]) < a->radius + b->radius)
            return true;
        for (int k = 0; k < b->count; k++)
            if (dj_segments_cross(a->corners[i], a->corners[(i + 1) % a->count], b->corners[k],
                                  b->corners[(k + 1) % b->count]))
                return true;
    }
    return false;
}

static bool plate_overlaps(DjStage *stage, const Shape *plate, const Shape *other,
                           int64_t *effort_left)
{
    Outline a, b;

    find_outline(stage, plate, &a);
    find_outline(stage, other, &b);
    shrink(&a);
    *effort_left -= (int64_t)a.count * b.count;
    if (!other->is_endless)
        return enters(&a, &b) || enters(&b, &a);
    for (int i = 0; i < a.count; i++)
        if (height_above(other, a.corners[i]) < a.radius + b.radius)
            return true;
    return false;
}

static bool collide(DjStage *stage, const Shape *a, const Shape *b, const Links *links,
                    int64_t *effort_left)
{
    const Shape *first = b->body ? b : a, *second = b->body ? a : b;

    if (a->body && a->body == b->body)
        return false;
    return (first->body ? plate_overlaps(stage, first, second, effort_left) : overlap(a, b)) &&
           !ignore_each_other(first, second, links, effort_left);
}

static int compare_left_edges(const void *a, const void *b, void *unused)
{
    double first = ((const Shape *)a)->box.min.x;
    double second = ((const Shape *)b)->box.min.x;

    return (first > second) - (first < second);
}

static void report_overlap(DjStage *stage, int a, int b, bool is_error)
{
    dj_actor_report((DjActor){stage, DJ_MAX(a, b)}, is_error, DJ_MIN(a, b),
                    N_("it starts overlapping “%s”"),
                    dj_part_id(dj_level_get(stage->level, DJ_MIN(a, b))));
}

/* Mirrors the boxes if the shapes lie in a column, which a sweep from the left would meet at once.
 */
static void lay_boxes_down(Shapes *shapes)
{
    DjBox extent = dj_box_empty();

    for (int i = 0; i < shapes->count; i++)
        extent = dj_box_include(extent, shapes->items[i].at[0]);
    if (extent.max.y - extent.min.y <= extent.max.x - extent.min.x)
        return;
    for (int i = 0; i < shapes->count; i++) {
        DjBox *box = &shapes->items[i].box;
        *box = (DjBox){{box->min.y, box->min.x}, {box->max.y, box->max.x}};
    }
}

/* Sweeps from left to right, over the pairs with a shape from `first_slot` on. */
static void sweep(DjStage *stage, const DjWorldDef *world_def, Shapes *shapes, int first_slot)
{
    DJ_AUTOFREE Links links = gather_links(world_def);
    bool is_error = first_slot > 0;
    int n_reported = 0;
    int64_t effort_left = LEAST_EFFORT + (int64_t)EFFORT_PER_SHAPE * shapes->count;

    lay_boxes_down(shapes);
    DJ_ARRAY_SORT(*shapes, compare_left_edges, NULL);
    for (int i = 0; i < shapes->count; i++) {
        const Shape *a = &shapes->items[i];
        if (effort_left < 0) {
            dj_actor_report(
                (DjActor){stage, a->slot}, is_error, -1,
                N_("so many shapes crowd around it that not all were checked for overlaps"));
            return;
        }
        for (int k = i + 1; k < shapes->count && n_reported < MOST_REPORTED && effort_left >= 0;
             k++) {
            const Shape *b = &shapes->items[k];
            if (b->box.min.x > a->box.max.x)
                break;
            bool is_close =
                DJ_MAX(a->slot, b->slot) >= first_slot && dj_box_overlaps(a->box, b->box);
            effort_left -= is_close ? EFFORT_OF_A_CLOSE_LOOK : 1;
            if (is_close && a->slot != b->slot && collide(stage, a, b, &links, &effort_left)) {
                report_overlap(stage, a->slot, b->slot, is_error);
                n_reported++;
            }
        }
    }
}

void dj_check_overlaps(DjStage *stage, const DjWorldDef *world_def)
{
    DJ_AUTOFREE Shapes shapes = gather_shapes(stage, world_def);

    sweep(stage, world_def, &shapes, 0);
}

void dj_check_build_overlaps(DjStage *stage, const DjWorldDef *world_def, int first_slot)
{
    DJ_AUTOFREE Shapes shapes = gather_shapes(stage, world_def);
    Shape *all = shapes.items;
    DjBox built = dj_box_empty();
    int n_near = 0;

    for (int i = 0; i < shapes.count; i++)
        if (all[i].slot >= first_slot)
            built = dj_box_union(built, all[i].box);
    for (int i = 0; i < shapes.count; i++)
        if (dj_box_overlaps(all[i].box, built))
            all[n_near++] = all[i];
    shapes.count = n_near;
    sweep(stage, world_def, &shapes, first_slot);
}
