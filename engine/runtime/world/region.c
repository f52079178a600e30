/* What lies in a region. The solver's own broad phase knows only solid shapes, and their paths. So
 * a world that is asked keeps a second, of its parts, which it brings up to date once in a frame.
 */
#include "world/world-struct.h"

/* Metres by which a box in the tree is grown, so that what hardly moves leaves the tree alone. */
#define SLACK 0.1

DjBox dj_actor_own_box(DjActor actor)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(actor, corners, &radius);
    DjBox box = dj_box_empty();

    if (dj_part_is_particle(dj_actor_part(actor)) && dj_actor_body(actor).slot < 0) {
        corners[count++] = dj_actor_position(actor, 0);
        radius = dj_actor_number(actor, "radius");
    }
    for (int i = 0; i < count; i++)
        box = dj_box_include(box, corners[i]);
    return count > 0 ? dj_box_grow(box, radius) : box;
}

static DjBox box_around(DjWorld *world, int particle, double radius)
{
    DjVec at = dj_solver_position(world->solver, world->table->parts[particle].particle);

    return dj_box_grow((DjBox){at, at}, radius);
}

/* Unless it `is_exact`, a plate is taken as a circle, which is far quicker. */
static DjBox box_of(DjWorld *world, int slot, bool is_exact)
{
    DjActor actor = dj_world_actor(world, slot);
    const DjLivePart *live = &world->table->parts[slot];
    DjBox box = dj_box_empty();

    if (live->particle >= 0 && live->plate < 0)
        return box_around(world, slot, dj_part_number(live->part, "radius"));
    for (int i = 0; i < live->colliders.count; i++) {
        const DjShapeOfCollider *shape = &world->table->shapes.items[live->colliders.first + i];

        if (shape->is_plate && is_exact)
            box = dj_box_union(box, dj_actor_own_box(actor));
        for (int end = 0; end < (shape->is_plate ? !is_exact : 2) && !shape->is_endless; end++)
            box = dj_box_union(box, box_around(world, shape->ends[end], shape->radius));
        if (shape->mass > 0)
            box = dj_box_include(box, dj_actor_centre(actor));
    }
    return box;
}

/* Rounding to floats cannot shrink it. */
static Box widened(DjBox box, double margin)
{
    box = dj_box_grow(
        box, margin + 2e-7 * dj_max(dj_max(-box.min.x, box.max.x), dj_max(-box.min.y, box.max.y)));
    return (Box){(float)box.min.x, (float)box.max.x, (float)box.min.y, (float)box.max.y};
}

/* What does not exist keeps its place, since adding a box makes the tree be built afresh. */
static void update_boxes(DjWorld *world)
{
    if (!world->boxes.boxes)
        dj_broad_phase_init(&world->boxes, world->table->n_slots);
    for (int slot = DJ_FIRST_SLOT; slot < world->table->n_slots; slot++) {
        DjBox box = box_of(world, slot, false);
        Box kept = world->boxes.boxes[slot];

        if (!dj_box_is_empty(box) && !(kept.min_x <= box.min.x && box.max.x <= kept.max_x &&
                                       kept.min_y <= box.min.y && box.max.y <= kept.max_y))
            dj_broad_phase_set(&world->boxes, slot, widened(box, SLACK));
    }
    dj_broad_phase_update(&world->boxes);
    world->are_boxes_current = true;
}

const int *dj_actor_find_in(DjActor self, DjBox box, int *count)
{
    *count = 0;
    DJ_REQUIRE(dj_actor_can_act(self), NULL);

    DjWorld *world = self.stage->world;
    DjInts *found = &world->found;
    const double furthest = 1e30;

    if (!world->are_boxes_current)
        update_boxes(world);
    box = (DjBox){{dj_max(box.min.x, -furthest), dj_max(box.min.y, -furthest)},
                  {dj_min(box.max.x, furthest), dj_min(box.max.y, furthest)}};
    found->count = 0;
    dj_solver_search_boxes(world->solver, &world->boxes, widened(box, 0), found);
    DJ_ARRAY_EACH(slot, *found) {
        DjActor actor = dj_world_actor(world, *slot);

        if (dj_actor_exists(actor) && !dj_actor_is_out_of_bounds(actor) &&
            dj_box_overlaps(box_of(world, *slot, true), box))
            found->items[(*count)++] = *slot;
    }
    dj_sort(found->items, *count, sizeof(int), dj_compare_ints, NULL);
    return found->items;
}
