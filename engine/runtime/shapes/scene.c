/* Fills a shape list from the parts of a level, a world or a frame. */
#include "shapes/look.h"
#include "shapes/shape-list.h"

/* Some of a stage's parts, or all of them if `slots` is NULL. */
typedef struct {
    DjStage *stage;
    const int *slots;
    int count;
    bool
        skips_points; /* Of bodies. Players see only their joints, and the rest may be very many. */
} Parts;

/* NULL if there is no part in that place, or it is skipped. */
static const DjPart *nth_part(const Parts *parts, int index, DjActor *actor)
{
    *actor = (DjActor){parts->stage, parts->slots ? parts->slots[index] : index};
    if (parts->skips_points) {
        DjBodyMember member = dj_level_body_member(parts->stage->level, actor->slot);
        if (member.body && member.plate != actor->slot && !member.is_joint)
            return NULL;
    }
    return actor->slot >= DJ_FIRST_SLOT ? dj_actor_part(*actor) : NULL;
}

/* The slots of the particles that other parts stand for, sorted. A run knows these; a level does
 * not. */
static DjInts find_covered(const Parts *parts)
{
    DjInts covered = {0};
    DjActor actor;

    for (int i = 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i, &actor);
        const DjPartType *type = part ? dj_part_type(part) : NULL;

        if (type && type->flags & DJ_HIDES_PARTICLES)
            for (int j = 0; j < dj_actor_n_particles(actor); j++)
                DJ_ARRAY_PUSH(covered) = dj_actor_particle(actor, j).slot;
    }
    DJ_ARRAY_SORT(covered, dj_compare_ints, NULL);
    return covered;
}

/* The largest force, then the largest torque or the like; at least 1, so that noise stays blue. */
static void find_peaks(const Parts *parts, double peaks[2])
{
    DjActor actor;

    peaks[0] = peaks[1] = 1;
    for (int i = 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i, &actor);

        if (part && dj_part_type(part) && !dj_part_is_particle(part)) {
            double *peak = &peaks[dj_part_type(part)->force_unit != NULL];
            *peak = dj_max(*peak, fabs(dj_actor_force(actor)));
        }
    }
}

/* Red means about to break. What cannot break is measured against the peak, and stops at amber. */
static DjColor load_color(DjActor actor, const DjPartType *type, const double peaks[2])
{
    static const DjColor ramp[] = {DJ_BLUE, 0x22b8b0ffU, DJ_AMBER, DJ_RED};
    double force = fabs(dj_actor_force(actor)), strength = dj_actor_strength(actor);
    double load =
        isfinite(strength) ? 3 * force / strength : 2 * force / peaks[type->force_unit != NULL];

    load = dj_min(dj_max(load, 0), 3);
    int step = DJ_MIN((int)load, 2);
    return dj_color_mix(ramp[step], ramp[step + 1], load - step);
}

typedef struct {
    DjShapeList *list;
    DjInts covered;
    bool running, loads;
    double peaks[2];
} Scene;

static void paint_part(const Scene *scene, DjActor actor, const DjPart *part, DjDepth layer)
{
    bool particle = dj_part_is_particle(part);

    scene->list->depth = layer;
    if (scene->loads && !particle && dj_part_type(part))
        scene->list->load_color = load_color(actor, dj_part_type(part), scene->peaks);
    dj_actor_paint(actor, &scene->list->painter,
                   particle && (scene->running ? dj_actor_is_hidden(actor)
                                               : dj_ints_contain(&scene->covered, actor.slot)));
}

static int compare_late_parts(const void *a, const void *b, void *unused)
{
    const DjLatePart *first = a, *second = b;

    return first->order - second->order ?: first->rank - second->rank;
}

static void paint_parts(DjShapeList *list, const Parts *parts)
{
    const DjLevel *level = parts->stage->level;
    bool running = parts->stage->table != NULL;
    bool layered = list->flags & DJ_RENDER_DESIGN &&
                   dj_part_n_children(dj_level_get(level, DJ_SLOT_LEVEL)) > 0;
    DJ_AUTOFREE DjInts covered = running ? (DjInts){0} : find_covered(parts);
    Scene scene = {list, covered, running, running && list->flags & DJ_RENDER_LOADS};
    DjActor actor = {parts->stage};

    if (scene.loads)
        find_peaks(parts, scene.peaks);
    list->late_parts.count = 0;
    /* Plates have a round of their own, first, so that they hide no area's marks. */
    for (int i = dj_level_has_plates(level) ? -parts->count : 0; i < parts->count; i++) {
        const DjPart *part = nth_part(parts, i < 0 ? i + parts->count : i, &actor);

        if (!part || dj_part_is_plate(part) != (i < 0) ||
            (layered && dj_level_layer_flag(level, part, "hidden")))
            continue;
        /* Backdrops wait too, since they share their layer with what lies behind them. */
        DjStacking stacking = dj_actor_stacking(actor);
        if (stacking.order || stacking.rides || stacking.depth == DJ_DEPTH_BACKDROP)
            DJ_ARRAY_PUSH(list->late_parts) =
                (DjLatePart){actor.slot, stacking.order, 2 * stacking.depth + stacking.rides};
        else
            paint_part(&scene, actor, part, stacking.depth);
    }
    DJ_ARRAY_SORT(list->late_parts, compare_late_parts, NULL);
    DJ_ARRAY_EACH(late, list->late_parts) {
        actor.slot = late->slot;
        paint_part(&scene, actor, dj_actor_part(actor),
                   dj_stacking_layer(dj_actor_stacking(actor)));
    }
}

void dj_shape_list_add_parts(DjShapeList *list, DjStage *stage, const int *slots, int count)
{
    const Parts parts = {stage, slots, slots ? count : dj_stage_n_slots(stage),
                         !list->painter.design && dj_level_has_plates(stage->level)};

    list->is_of_run |= stage->table != NULL;
    if (!slots && !list->reflects && list->look == DJ_LOOK_NORMAL &&
        (stage->table || !(list->flags & DJ_RENDER_DESIGN))) {
        /* What is reflected into the picture may itself lie outside it. */
        list->view = dj_box_grow(list->view, 2 * dj_reflection_depth(&list->camera));
        list->reflects = true;
    }
    paint_parts(list, &parts);
    list->load_color = 0;
}

void dj_shape_list_add_level(DjShapeList *list, const DjLevel *level)
{
    DjStage stage = dj_stage_for_level(level);

    dj_shape_list_add_parts(list, &stage, NULL, 0);
}

void dj_shape_list_add_frame(DjShapeList *list, const DjFrame *frame)
{
    dj_shape_list_add_parts(list, dj_frame_actor(frame, DJ_SLOT_LEVEL).stage, NULL, 0);
}

void dj_shape_list_add_world(DjShapeList *list, DjWorld *world)
{
    dj_shape_list_add_parts(list, dj_world_actor(world, DJ_SLOT_LEVEL).stage, NULL, 0);
}

static void paint_generic_icon(DjPainter *painter)
{
    static const DjVec diamond[] = {{0, 10}, {10, 0}, {0, -10}, {-10, 0}};

    dj_paint_polygon(painter, diamond, DJ_COUNT(diamond),
                     &(DjStyle){.stroke = DJ_BLUE, .pixels = 2});
    dj_paint_disc(painter, dj_vec(0, 0), 2.5, &(DjStyle){.fill = DJ_INK});
}

void dj_shape_list_set_icon(DjShapeList *list, DjIconFunc icon, DjColor ink)
{
    const DjCamera camera = {.scale = 1, .width = DJ_ICON_SIZE, .height = DJ_ICON_SIZE};

    dj_shape_list_begin(list, &camera, DJ_RENDER_DESIGN | DJ_RENDER_VECTOR);
    list->finesse = 1;
    list->ink = ink;
    (icon ? icon : paint_generic_icon)(&list->painter);
}
