/* Finds solid shapes that start inside each other, and would be pushed apart. */
#include "play/blueprint.h"
#include "play/check-private.h"

#define TOLERANCE 1e-3 /* Metres. Shapes that were snapped side by side are not at fault. */
#define MOST_REPORTED 100
/* Effort is counted in comparisons of boxes. A square grid of a million discs needs half of this.
 */
#define EFFORT_PER_SHAPE 1000
#define LEAST_EFFORT 50000000
#define EFFORT_OF_A_CLOSE_LOOK 40

/* A disc is a capsule whose ends are one particle. */
typedef struct {
    int slot, family;
    int ends[2];
    DjVec at[2];
    double radius;
    bool is_fixed, is_endless;
    DjBox box;
} Shape;

static const DjParticleDef *particle_at(const DjBlueprint *blueprint, int index)
{
    return &g_array_index(blueprint->particles, DjParticleDef, index);
}

static void add_shape(GArray *shapes, const DjBlueprint *blueprint, Shape shape)
{
    const DjParticleDef *first = particle_at(blueprint, shape.ends[0]);
    const DjParticleDef *second = particle_at(blueprint, shape.ends[1]);

    shape.at[0] = first->position;
    shape.at[1] = second->position;
    shape.is_fixed = first->fixed && second->fixed;
    shape.box =
        dj_box_grow(dj_box(shape.at[0], shape.at[1]), shape.is_endless ? INFINITY : shape.radius);
    g_array_append_val(shapes, shape);
}

static GArray *gather_shapes(const DjBlueprint *blueprint)
{
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(Shape));

    for (int i = 0; i < (int)blueprint->colliders->len; i++) {
        const DjPlannedCollider *plan = &g_array_index(blueprint->colliders, DjPlannedCollider, i);
        add_shape(shapes, blueprint,
                  (Shape){dj_slot_at(blueprint->cast->colliders, i),
                          plan->family,
                          {plan->ends[0], plan->ends[1]},
                          .radius = plan->def.thickness / 2,
                          .is_endless = plan->def.endless});
    }
    for (int i = 0; i < (int)blueprint->particles->len; i++) {
        const DjParticleDef *particle = particle_at(blueprint, i);
        int slot = dj_slot_at(blueprint->cast->particles, i);
        if (particle->solid && !blueprint->cast->roles[slot].is_replaced)
            add_shape(shapes, blueprint,
                      (Shape){slot, particle->family, {i, i}, .radius = particle->radius});
    }
    return shapes;
}

static gint64 pair_key(int a, int b)
{
    return (gint64)MIN(a, b) << 32 | MAX(a, b);
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The pairs of particles that a constraint joins, sorted. */
static GArray *gather_links(const DjBlueprint *blueprint)
{
    GArray *links = g_array_new(FALSE, FALSE, sizeof(gint64));

    for (guint i = 0; i < blueprint->constraints->len; i++) {
        const DjPlannedConstraint *plan =
            &g_array_index(blueprint->constraints, DjPlannedConstraint, i);
        const int *ends = &g_array_index(blueprint->ends, int, plan->ends.first);
        for (int a = 0; plan->def.joins && a < plan->ends.count; a++)
            for (int b = 0; b < a; b++) {
                gint64 key = pair_key(ends[a], ends[b]);
                g_array_append_val(links, key);
            }
    }
    g_array_sort(links, compare_keys);
    return links;
}

static bool ignore_each_other(const Shape *a, const Shape *b, GArray *links)
{
    if ((a->is_fixed && b->is_fixed) || (a->is_endless && b->is_endless) ||
        (a->family && a->family == b->family))
        return true;
    for (int i = 0; i < 2; i++)
        for (int k = 0; k < 2; k++) {
            gint64 key = pair_key(a->ends[i], b->ends[k]);
            if (a->ends[i] == b->ends[k] || g_array_binary_search(links, &key, compare_keys, NULL))
                return true;
        }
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
        least = fmin(least, other->is_endless ? height_above(other, shape->at[i])
                                              : dj_vec_distance(nearest, shape->at[i]));
    }
    return least;
}

static bool overlap(const Shape *a, const Shape *b)
{
    double reach = a->radius + b->radius - TOLERANCE;

    if (a->is_endless || b->is_endless)
        return (a->is_endless ? distance_from_ends(b, a) : distance_from_ends(a, b)) < reach;
    double distance = fmin(distance_from_ends(a, b), distance_from_ends(b, a));
    return distance < reach || (distance > TOLERANCE && straddles(a, b) && straddles(b, a));
}

static int compare_left_edges(const void *a, const void *b)
{
    double first = ((const Shape *)a)->box.min.x;
    double second = ((const Shape *)b)->box.min.x;

    return (first > second) - (first < second);
}

static void report_overlap(DjStage *stage, int a, int b)
{
    dj_actor_report((DjActor){stage, MAX(a, b)}, false, MIN(a, b), N_("it starts overlapping “%s”"),
                    dj_part_id(dj_level_get(stage->level, MIN(a, b))));
}

/* Mirrors the boxes if the shapes lie in a column, which a sweep from the left would meet at once.
 */
static void lay_boxes_down(GArray *shapes)
{
    DjBox extent = dj_box_empty();

    for (guint i = 0; i < shapes->len; i++)
        extent = dj_box_include(extent, g_array_index(shapes, Shape, i).at[0]);
    if (extent.max.y - extent.min.y <= extent.max.x - extent.min.x)
        return;
    for (guint i = 0; i < shapes->len; i++) {
        DjBox *box = &g_array_index(shapes, Shape, i).box;
        *box = (DjBox){{box->min.y, box->min.x}, {box->max.y, box->max.x}};
    }
}

/* Sweeps from left to right. */
void dj_check_overlaps(DjStage *stage, const DjBlueprint *blueprint)
{
    g_autoptr(GArray) shapes = gather_shapes(blueprint);
    g_autoptr(GArray) links = gather_links(blueprint);
    int n_reported = 0;
    gint64 effort_left = LEAST_EFFORT + (gint64)EFFORT_PER_SHAPE * shapes->len;

    lay_boxes_down(shapes);
    g_array_sort(shapes, compare_left_edges);
    for (guint i = 0; i < shapes->len; i++) {
        const Shape *a = &g_array_index(shapes, Shape, i);
        if (effort_left < 0) {
            dj_actor_warn(
                (DjActor){stage, a->slot},
                N_("so many shapes crowd around it that not all were checked for overlaps"));
            return;
        }
        for (guint k = i + 1; k < shapes->len && n_reported < MOST_REPORTED; k++) {
            const Shape *b = &g_array_index(shapes, Shape, k);
            if (b->box.min.x > a->box.max.x)
                break;
            bool is_close = dj_box_overlaps(a->box, b->box);
            effort_left -= is_close ? EFFORT_OF_A_CLOSE_LOOK : 1;
            if (is_close && a->slot != b->slot && overlap(a, b) &&
                !ignore_each_other(a, b, links)) {
                report_overlap(stage, a->slot, b->slot);
                n_reported++;
            }
        }
    }
}
