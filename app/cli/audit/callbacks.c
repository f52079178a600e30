/* Calls each of a type's callbacks on each stage where the editor, a game or an export would. The
 * guard reports what goes wrong within them; here, their results are checked. */
#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>

#include "audit.h"
#include "game/transform.h"
#include "shapes/measure.h"

#define N_FRAMES 60
#define PICTURE_SIZE 400

static const unsigned ways_to_paint[] = {DJ_RENDER_DESIGN, 0, DJ_RENDER_VECTOR | DJ_RENDER_LOADS};

static void expect_number(DjAudit *audit, DjActor actor, const char *callback, bool is_sound)
{
    if (!is_sound)
        dj_audit_fail(audit, DJ_AUDIT_FINITE,
                      _("“%s” of the part “%s” gave a number that is not finite"), callback,
                      dj_part_id(dj_actor_part(actor)));
}

static void paint(DjActor actor)
{
    const DjCamera camera =
        dj_camera_fit(dj_box_grow(dj_box_include(dj_actor_bounds(actor, 0.01), dj_vec(0, 0)), 1),
                      PICTURE_SIZE, PICTURE_SIZE);
    DjShapeList *list = dj_shape_list_new();

    for (int i = 0; i < DJ_COUNT(ways_to_paint); i++) {
        dj_shape_list_begin(list, &camera, ways_to_paint[i]);
        if (actor.stage->frame)
            dj_shape_list_add_frame(list, actor.stage->frame);
        else if (actor.stage->world)
            dj_shape_list_add_world(list, actor.stage->world);
        else
            dj_shape_list_add_level(list, dj_actor_level(actor));
    }
    dj_shape_list_free(list);
}

static void ask_progress(DjAudit *audit, DjActor actor)
{
    DjProgress progress = {0};

    if (dj_actor_type(actor)->progress)
        DJ_CALL(actor, "progress", progress = dj_actor_type(actor)->progress(actor));
    expect_number(audit, actor, "progress", !isnan(progress.reached + progress.wanted));
}

/* What may be asked on any stage. */
static void ask_anywhere(DjAudit *audit, DjActor actor)
{
    const DjPartType *type = dj_actor_type(actor);

    paint(actor);
    for (int i = 0; i < type->n_properties; i++) {
        const DjProperty *property = &type->properties[i];
        double drawn = 0, gain = 0;

        if (property->as_drawn)
            DJ_CALL(actor, "as_drawn", drawn = property->as_drawn(actor));
        if (property->usual_gain)
            DJ_CALL(actor, "usual_gain", gain = property->usual_gain(actor));
        expect_number(audit, actor, "as_drawn", !isnan(drawn));
        expect_number(audit, actor, "usual_gain", isfinite(gain));
    }
}

/* ---- As drawn ---- */

static void add_moment(const DjMoment *moment, void *sum)
{
    *(double *)sum += moment->time + (double)strlen(moment->label ?: "");
}

static void transform(DjAudit *audit, const DjLevel *level, int slot)
{
    static const DjTransform maps[] = {
        {{1, 0}, {0, 1}, {2, 1}}, {{0, 1}, {-1, 0}}, {{-1, 0}, {0, 1}}, {{2, 0}, {0, 2}}};

    for (int i = 0; i < DJ_COUNT(maps); i++) {
        g_autoptr(DjLevel) moved = dj_level_copy(level);

        dj_edit_transform_only(moved, &slot, 1, &maps[i]);
        if (dj_part_n_set(dj_level_get(moved, slot)) > dj_part_n_set(dj_level_get(level, slot)))
            dj_audit_attributes(audit, dj_level_get(moved, slot), "transform");
    }
}

static void call_as_drawn(DjAudit *audit, const DjLevel *level, int slot)
{
    DjStage stage = dj_stage_for_level(level);
    DjActor actor = {&stage, slot};
    const DjPartType *type = dj_actor_type(actor);
    double cost = 0, times = 0;

    audit->stage = N_("on the level as drawn, where there is no state");
    ask_anywhere(audit, actor);
    if (type->cost)
        DJ_CALL(actor, "cost", cost = type->cost(actor));
    if (type->schedule)
        DJ_CALL(actor, "schedule", type->schedule(actor, add_moment, &times));
    for (int i = 0; type->takes_action && i < type->n_actions; i++)
        DJ_CALL(actor, "takes_action", type->takes_action(actor, type->actions[i].name));
    expect_number(audit, actor, "cost", isfinite(cost));
    expect_number(audit, actor, "schedule", !isnan(times));
    transform(audit, level, slot);
}

/* ---- In a run ---- */

static void call_in_frame(DjAudit *audit, DjWorld *world, int slot)
{
    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    DjActor actor = dj_frame_actor(frame, slot);
    const DjPartType *type = dj_actor_type(actor);
    g_autoptr(DjPart) posed = dj_part_copy(dj_actor_part(actor));

    audit->stage = N_("in a frame of a run, which cannot be changed");
    ask_anywhere(audit, actor);
    ask_progress(audit, actor);
    if (type->take_pose)
        DJ_CALL(actor, "take_pose", type->take_pose(actor, posed));
    if (dj_part_n_set(posed) > dj_part_n_set(dj_actor_part(actor)))
        dj_audit_attributes(audit, posed, "take_pose");
}

static uint64_t fingerprint(const DjWorld *world)
{
    int n_events;

    dj_world_events(world, &n_events);
    return dj_world_hash(world) + n_events;
}

static void expect_unchanged(DjAudit *audit, DjActor actor, const char *callback, uint64_t before)
{
    if (fingerprint(actor.stage->world) != before)
        dj_audit_fail(audit, DJ_AUDIT_PHASES,
                      _("“%s” changed the world or the part's state, which it may only read"),
                      callback);
}

static void add_input(const DjInput *input, void *sum)
{
    *(double *)sum += input->at.x + input->at.y + input->value + (double)strlen(input->action);
}

static void ask_in_world(DjAudit *audit, DjActor actor)
{
    const DjPartType *type = dj_actor_type(actor);
    uint64_t before = fingerprint(actor.stage->world);
    double distance = 0, inputs = 0;

    audit->stage = N_("in a run");
    paint(actor);
    expect_unchanged(audit, actor, "paint", before);
    ask_progress(audit, actor);
    expect_unchanged(audit, actor, "progress", before);
    if (type->is_pending)
        DJ_CALL(actor, "is_pending", type->is_pending(actor));
    expect_unchanged(audit, actor, "is_pending", before);
    if (type->distance)
        DJ_CALL(actor, "distance", distance = type->distance(actor));
    expect_unchanged(audit, actor, "distance", before);
    if (type->solve && dj_world_frame(actor.stage->world) == 0)
        DJ_CALL(actor, "solve", type->solve(actor, add_input, &inputs));
    expect_unchanged(audit, actor, "solve", before);
    expect_number(audit, actor, "distance", !isnan(distance));
    expect_number(audit, actor, "solve", isfinite(inputs));
}

static void add_trace(const DjVec *points, int count, DjColor color, void *sum)
{
    for (int i = 0; i < count; i++)
        *(double *)sum += points[i].x + points[i].y;
}

static void trace(DjAudit *audit, const DjLevel *level, int slot)
{
    const DjPartType *type = dj_part_type(dj_level_get(level, slot));
    g_autoptr(DjWorld) world = type->trace ? dj_world_create(level, NULL) : NULL;
    double sum = 0;

    if (!world || !dj_world_advance(world, NULL) || !dj_actor_exists(dj_world_actor(world, slot)))
        return;

    DjActor actor = dj_world_actor(world, slot);
    DJ_CALL(actor, "trace", type->trace(actor, add_trace, &sum));
    expect_number(audit, actor, "trace", isfinite(sum));
}

/* The steps call `input`, `drive`, `step`, `start`, `follow` and `react`. */
static void call_in_run(DjAudit *audit, const DjLevel *level, int slot)
{
    g_autoptr(DjWorld) world = dj_world_create_solved(level, NULL);

    for (int frame = 0; world && frame <= N_FRAMES; frame++) {
        DjActor actor = dj_world_actor(world, slot);

        if ((frame == 1 || frame % 15 == 0) && dj_actor_exists(actor)) {
            call_in_frame(audit, world, slot);
            ask_in_world(audit, actor);
        }
        audit->stage = NULL;
        if (!dj_world_advance(world, NULL))
            break;
    }
}

void dj_audit_callbacks(DjAudit *audit, const DjLevel *level, int slot)
{
    call_as_drawn(audit, level, slot);
    audit->stage = NULL;
    call_in_run(audit, level, slot);
    trace(audit, level, slot);
}

/* ---- Tools ---- */

void dj_audit_icon(const DjRegistry *registry, const char *name, DjIconFunc icon)
{
    DjShapeList *list = dj_shape_list_new();

    DJ_CALL_ICON(registry, icon, name, dj_shape_list_set_icon(list, icon, DJ_INK));
    dj_shape_list_free(list);
}

void dj_audit_tools(const DjRegistry *registry, const DjPartType *type)
{
    int count = MAX(type->min_particles, MIN(type->max_particles, 5));

    for (int i = 0; i < type->n_tools; i++) {
        const DjTool *tool = &type->tools[i];

        dj_audit_icon(registry, tool->name, tool->icon);
        for (int index = 0; tool->is_support && index < count; index++)
            DJ_CALL_TABLE(registry, type, "is_support", tool->is_support(index, count));
    }
}
