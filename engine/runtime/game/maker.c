#include "game/maker.h"

#include "game/plates.h"
#include "game/stroke.h"
#include "game/transform.h"
#include "parts/materials.h"
#include "world/calls.h"

#define SAME_POINT 1e-6 /* m */

void dj_maker_offer(DjMaker *maker, DjTypedTool offered)
{
    const DjTool *tool = offered.tool;

    if (!maker->tie.tool && dj_tool_method(offered.type, tool) == DJ_BY_ATTACHING)
        maker->tie = offered;
    if (!maker->link.tool && tool->gesture == DJ_GESTURE_DRAG && !tool->presets &&
        !tool->particle_presets && (offered.type->flags & DJ_CAN_SPLIT))
        maker->link = offered;
}

static DjPart *new_part(const DjMaker *maker, DjTypedTool with, const int *particles, int count)
{
    return dj_typed_tool_new_part(maker->level, with, particles, count);
}

/* Takes the part. Returns its slot, or -1. */
static int add_unless_twin(const DjMaker *maker, DjPart *part)
{
    if (maker->find_twin(maker->before, part, -1) < 0)
        return dj_level_add(maker->level, part);
    dj_part_unref(part);
    return -1;
}

void dj_maker_add(const DjMaker *maker, const int *particles, int count)
{
    add_unless_twin(maker, new_part(maker, maker->with, particles, count));
}

static void attach(const DjMaker *maker, DjTypedTool with, int particle, int line)
{
    const DjPart *part = dj_level_get(maker->level, line);
    const int on[] = {particle, dj_end_slot(maker->level, part, 0),
                      dj_end_slot(maker->level, part, 1)};

    add_unless_twin(maker, new_part(maker, with, on, DJ_COUNT(on)));
}

int dj_maker_particle(const DjMaker *maker, DjSpot spot, bool join)
{
    DjLevel *level = maker->level;

    if (spot.particle >= 0)
        return spot.particle;

    DjPart *particle = dj_tool_new_particle(dj_level_registry(level), maker->with.tool, spot.at);
    bool joins = join && spot.line >= 0;
    dj_part_make_of(particle, dj_end_material(maker->with));
    if (joins && maker->is_designer && dj_is_immobile(level, dj_level_get(level, spot.line)))
        dj_part_set_flag(particle, "fixed", true);

    bool is_tied = joins && maker->tie.tool && !dj_part_flag(particle, "fixed");
    bool is_carried = spot.plate >= 0 && dj_plate_takes(level, spot.plate, particle);
    int slot = dj_level_add(level, particle);
    if (is_tied)
        attach(maker, maker->tie, slot, spot.line);
    if (is_carried)
        dj_plate_attach(level, spot.plate, slot);
    return slot;
}

static void move_first_position(DjLevel *level, int slot, DjVec at)
{
    DJ_AUTOFREE DjPositions positions = dj_part_positions(dj_level_get(level, slot));

    if (positions.count == 0)
        return;
    dj_edit_move_only(level, &slot, 1, dj_vec_sub(at, positions.items[0].at));
}

/* On a particle that is there already, a tool for particles only sets its presets. */
static void click_particle(const DjMaker *maker, DjSpot spot)
{
    int slot = dj_maker_particle(maker, spot, false);
    DJ_AUTO(DjPart) particle = dj_part_copy(dj_level_get(maker->level, slot));

    dj_tool_apply_presets(particle, maker->with.tool->particle_presets);
    dj_tool_apply_presets(particle, maker->with.tool->presets);
    if (!dj_part_equal(particle, dj_level_get(maker->level, slot)))
        dj_level_put(maker->level, slot, DJ_STEAL(particle));
}

/* So that a part is selected, copied and deleted with the figure that it is set in. */
static void join_group_of(DjLevel *level, int slot, int host)
{
    DjPart *member = dj_part_copy(dj_level_get(level, slot));

    dj_part_set_text(member, "group", dj_part_text(dj_level_get(level, host), "group"));
    dj_level_put(level, slot, member);
}

void dj_maker_click(const DjMaker *maker, DjSpot spot, int host, const char *file)
{
    const DjProperty *asset = dj_tool_asset(maker->with.type, maker->with.tool);

    if (dj_text_equal(maker->with.type->name, "particle")) {
        click_particle(maker, spot);
        return;
    }

    int count = DJ_MIN(maker->with.type->max_particles, 1);
    int particle = count ? dj_maker_particle(maker, spot, true) : -1;
    if (asset && !file)
        return;

    DjPart *part = new_part(maker, maker->with, &particle, count);
    if (asset)
        dj_part_set_text(part, asset->name, file);
    if (host >= 0)
        dj_part_set(
            part, maker->with.tool->host,
            (DjValue){.refs = DJ_ON(dj_part_id(dj_level_get(maker->level, host))), .count = 1});

    int slot = count ? add_unless_twin(maker, part) : dj_level_add(maker->level, part);
    if (count == 0) {
        move_first_position(maker->level, slot, spot.at);
    } else if (host >= 0 && slot >= 0 && maker->is_designer) {
        join_group_of(maker->level, particle, host);
        join_group_of(maker->level, slot, host);
    }
}

bool dj_tool_spans(const DjTool *tool, DjVec from, DjVec to)
{
    bool is_wide = from.x != to.x, is_high = from.y != to.y;

    return tool->gesture == DJ_GESTURE_BOX ? is_wide && is_high : is_wide || is_high;
}

static void make_area(const DjMaker *maker, DjVec from, DjVec to)
{
    int slot = dj_level_add(maker->level, new_part(maker, maker->with, NULL, 0));

    move_first_position(maker->level, slot, from);
    if (!dj_tool_spans(maker->with.tool, from, to))
        return;

    DjPart *part = dj_part_copy(dj_level_get(maker->level, slot));
    DJ_AUTOFREE DjPositions positions = dj_part_positions(part);
    DjBox box = maker->with.tool->gesture == DJ_GESTURE_BOX ? dj_box(from, to) : (DjBox){from, to};
    for (int i = 0; i < DJ_MIN(positions.count, 2); i++) {
        positions.items[i].at = i == 0 ? box.min : box.max;
        dj_part_set_position(part, &positions.items[i]);
    }
    dj_level_put(maker->level, slot, part);
}

void dj_maker_box(const DjMaker *maker, DjSpot start, DjVec to)
{
    DjGesture gesture = maker->with.tool->gesture;

    if (gesture == DJ_GESTURE_CIRCLE && dj_type_takes(maker->with.type, 2))
        dj_maker_circle(maker, start, to);
    else if (gesture == DJ_GESTURE_RECTANGLE && dj_type_takes(maker->with.type, 4))
        dj_maker_rectangle(maker, start.at, to);
    else
        make_area(maker, start.at, to);
}

void dj_maker_attach(const DjMaker *maker, DjSpot spot, int line)
{
    int particle = dj_maker_particle(maker, spot, false);

    if (line >= 0)
        attach(maker, maker->with, particle, line);
}

/* One part on all the particles or, for a chain, one between each and the next. */
static void add_parts(const DjMaker *maker, const DjInts *particles, bool is_chain)
{
    int each = is_chain ? 2 : particles->count;

    for (int i = 0; dj_type_takes(maker->with.type, each) && i + each <= particles->count; i++)
        dj_maker_add(maker, &particles->items[i], each);
}

/* The part that was already at the spot, or -1. */
static int part_under(DjSpot spot)
{
    return spot.particle >= 0 ? spot.particle : DJ_MAX(spot.line, spot.plate);
}

static bool is_fixed(const DjLevel *level, int particle)
{
    return dj_part_flag(dj_level_get(level, particle), "fixed") ||
           dj_level_body_member(level, particle).is_fixed;
}

/* Fixes the supports that were placed in empty space. A hinge's supports are linked to each other,
 * so none is fixed if one of them is on something that moves, as a car's motor is. */
static void fix_supports(const DjMaker *maker, const DjSpot *spots, const DjInts *particles)
{
    DJ_AUTOFREE DjInts loose = {0};

    for (int i = 0; i < particles->count; i++) {
        bool is_support = false;

        DJ_CALL_TABLE(dj_level_registry(maker->level), maker->with.type, "is_support",
                      is_support = maker->with.tool->is_support(i, particles->count));
        if (!is_support)
            continue;
        if (part_under(spots[i]) < 0)
            DJ_ARRAY_PUSH(loose) = particles->items[i];
        else if (dj_type_holds_an_angle(maker->with.type) &&
                 !is_fixed(maker->level, particles->items[i]))
            return;
    }
    DJ_ARRAY_EACH(slot, loose) {
        DjPart *fixed = dj_part_copy(dj_level_get(maker->level, *slot));
        dj_part_set_flag(fixed, "fixed", true);
        dj_level_put(maker->level, *slot, fixed);
    }
}

/* Links a hinge to the end of each arm that nothing holds to it yet. */
static void add_arms(const DjMaker *maker, const DjSpot *spots, const DjInts *particles)
{
    for (int i = 1; i < particles->count; i++) {
        const int ends[] = {particles->items[0], particles->items[i]};
        int hinge = part_under(spots[0]), tip = part_under(spots[i]);
        bool is_held = hinge >= 0 && tip >= 0 &&
                       (!maker->are_joined || maker->are_joined(maker->before, hinge, tip));

        if (!is_held && !(is_fixed(maker->level, ends[0]) && is_fixed(maker->level, ends[1])))
            dj_level_add(maker->level, new_part(maker, maker->link, ends, 2));
    }
}

static void close_loop(DjInts *particles)
{
    int first = particles->items[0];

    DJ_ARRAY_PUSH(*particles) = first;
}

void dj_maker_points(const DjMaker *maker, const DjSpot *spots, int count, bool is_loop)
{
    DJ_AUTOFREE DjInts particles = {0};
    bool is_chain = dj_tool_chains(maker->with.type, maker->with.tool);
    DjSpot aimed[2];

    if (maker->with.tool->gesture == DJ_GESTURE_OUTLINE) {
        dj_maker_outline(maker, spots, count);
        return;
    }
    if (maker->with.tool->gesture == DJ_GESTURE_WHEELS) {
        if (count == 2)
            dj_maker_mesh(maker, spots);
        return;
    }
    if (maker->with.tool->gesture == DJ_GESTURE_AIM && count == 2) {
        aimed[0] = spots[0];
        aimed[1] = dj_maker_aimed_end(maker, spots[0], spots[1]);
        spots = aimed;
    }
    for (int i = 0; i < count; i++)
        DJ_ARRAY_PUSH(particles) = dj_maker_particle(maker, spots[i], true);
    if (maker->is_designer && maker->with.tool->is_support)
        fix_supports(maker, spots, &particles);
    if (maker->link.tool && dj_type_holds_an_angle(maker->with.type))
        add_arms(maker, spots, &particles);
    if (is_chain && is_loop && count > 0)
        close_loop(&particles);
    add_parts(maker, &particles, is_chain);
}

void dj_maker_stroke(const DjMaker *maker, const DjSpot *spots, int count, bool is_loop)
{
    DJ_AUTOFREE DjInts particles = {0};
    bool makes_links = dj_stroke_makes_links(maker->with.type, maker->with.tool);

    if (maker->with.tool->gesture == DJ_GESTURE_OUTLINE) {
        dj_maker_outline(maker, spots, count < 3 ? 0 : count);
        return;
    }
    if (is_loop && count < 4)
        return;
    if (is_loop && (makes_links || count > maker->with.type->min_particles))
        count--;
    for (int i = 0; i < count; i++)
        DJ_ARRAY_PUSH(particles) = dj_maker_particle(maker, spots[i], false);
    if (is_loop && makes_links)
        close_loop(&particles);
    add_parts(maker, &particles, makes_links);
}

int dj_find_new_particle_at(const DjLevel *level, int first, DjVec at)
{
    for (int slot = first - 1; (slot = dj_level_next(level, slot)) >= 0;)
        if (dj_part_is_particle(dj_level_get(level, slot)) &&
            dj_vec_distance(dj_particle_at(level, slot), at) < SAME_POINT)
            return slot;
    return -1;
}

void dj_move_new_parts(DjLevel *level, int first, DjVec offset)
{
    DJ_AUTOFREE DjInts slots = {0};

    if (offset.x == 0 && offset.y == 0)
        return;
    for (int slot = first - 1; (slot = dj_level_next(level, slot)) >= 0;)
        DJ_ARRAY_PUSH(slots) = slot;
    dj_edit_move_only(level, slots.items, slots.count, offset);
}
