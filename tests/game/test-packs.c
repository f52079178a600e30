/* Plays the bundled packs from a fresh start to the end. */
#include "game/copies.h"
#include "game/place.h"
#include "game/rules.h"
#include "game/transform.h"
#include "parts/materials.h"
#include "player.h"

static const char *const packs[] = {"first-cuts", "bright-ideas", "picture-box", "public-works"};

static void adjust_like(DjGame *game, const DjPart *part)
{
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        if (property->kind == DJ_NUMBER &&
            dj_rules_range(dj_game_level(game), dj_part_type_name(part), property->name))
            game_set(game, property->label, dj_part_number(part, property->name));
    }
}

/* The tool on offer whose presets set the most of what the part has set, and nothing else. */
static const DjTool *find_tool_for(const DjGame *game, const DjPart *part)
{
    const DjPartType *type = dj_part_type(part);
    const DjTool *best = NULL;

    for (const DjTool *tool = type->tools; tool < type->tools + type->n_tools; tool++) {
        g_autoptr(DjPart) made = dj_part_new(test_registry(), type->name);
        bool fits = game_find_tool(game, tool->name) >= 0;

        dj_tool_apply_presets(made, tool->presets);
        for (int i = 0; i < dj_part_n_set(made); i++)
            fits &= dj_part_is_set(part, dj_part_nth_set(made, i)->name);
        if (fits && (!best || tool->presets))
            best = tool;
    }
    g_assert_nonnull(best);
    return best;
}

/* A smooth curve through the points: Catmull and Rom's, with the ends carried straight on. */
static void draw_curve(DjGame *game, unsigned flags, const DjVec *points, int count)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(DjVec));

    for (int i = 0; i + 1 < count; i++) {
        DjVec a = points[i], b = points[i + 1];
        DjVec before = i > 0 ? points[i - 1] : dj_vec_lerp(b, a, 2);
        DjVec after = i + 2 < count ? points[i + 2] : dj_vec_lerp(a, b, 2);
        DjVec c = dj_vec_add_scaled(a, dj_vec_sub(b, before), 1.0 / 6);
        DjVec d = dj_vec_add_scaled(b, dj_vec_sub(a, after), 1.0 / 6);

        for (int step = 0; step < 8; step++) {
            double t = step / 8.0;
            DjVec middle = dj_vec_lerp(c, d, t);
            DjVec at = dj_vec_lerp(dj_vec_lerp(dj_vec_lerp(a, c, t), middle, t),
                                   dj_vec_lerp(middle, dj_vec_lerp(d, b, t), t), t);
            g_array_append_val(path, at);
        }
    }
    g_array_append_vals(path, &points[count - 1], 1);
    game_drag(game, flags, (const DjVec *)path->data, (int)path->len);
}

static void build_like(DjGame *game, unsigned flags, const DjLevel *solved, const DjPart *part)
{
    const DjPart *material = dj_level_material(solved, dj_part_text(part, "material"));
    const DjTool *tool =
        material ? dj_registry_find_tool(test_registry(), dj_part_text(material, "tool"), NULL)
                 : find_tool_for(game, part);
    DjMethod method = dj_tool_method(dj_part_type(part), tool);
    int count = dj_part_n_on(part);
    g_autofree DjVec *points = g_new0(DjVec, MAX(count, 3));

    for (int i = 0; i < count; i++)
        points[i] = dj_end_at(solved, part, i);
    if (tool->gesture == DJ_GESTURE_ATTACH)
        points[--count - 1] = dj_vec_lerp(points[1], points[2], 0.2);
    game_choose(game, material ? dj_part_text(part, "material") : tool->name);
    if (method == DJ_BY_BOX && count == 0)
        game_drag(game, flags, POINTS(dj_part_vector(part, "from"), dj_part_vector(part, "to")));
    else if (method == DJ_BY_BOX)
        game_drag(game, flags, POINTS(points[0], points[count / 2]));
    else if (count == 0)
        game_tap(game, dj_part_vector(part, "at"), flags);
    else if (tool->gesture == DJ_GESTURE_STROKE && count > 2)
        draw_curve(game, flags, points, count);
    else if (count == 2 && (flags == MOUSE || material))
        game_drag(game, flags, points, count);
    else
        for (int i = 0; i < count; i++)
            game_tap(game, points[i], flags);
    adjust_like(game, part);
}

/* The middle of a copy's particles, or the centre if its only body is a disc. */
static DjVec grip_of(const DjLevel *solved, const char *group)
{
    DjBox boxes[] = {dj_box_empty(), dj_box_empty()};
    const DjPart *plate = NULL;
    int n_plates = 0;

    dj_level_foreach(solved, slot) {
        const DjPart *part = dj_level_get(solved, slot);
        if (!g_str_equal(dj_part_text(part, "group"), group))
            continue;

        DJ_AUTOFREE DjPositions positions = dj_part_positions(part);
        DjBox *box = &boxes[!dj_part_is_particle(part)];
        DJ_ARRAY_EACH(position, positions)
            *box = dj_box_include(*box, position->at);
        plate = dj_part_is_plate(part) ? part : plate;
        n_plates += dj_part_is_plate(part);
    }
    if (n_plates == 1 && (dj_part_type(plate)->flags & DJ_IS_DISC))
        return dj_end_at(solved, plate, 0);
    return dj_box_centre(boxes[dj_box_is_empty(boxes[0])]);
}

/* A copy is placed when its first part comes up. */
static void copy_parts(DjGame *game, unsigned flags, const DjLevel *solved, int first_slot)
{
    g_autoptr(GHashTable) placed = g_hash_table_new(g_str_hash, g_str_equal);

    for (int slot = first_slot; slot < dj_level_n_slots(solved); slot++) {
        const DjPart *part = dj_level_get(solved, slot);
        const char *group = dj_part_text(part, "group");
        DJ_AUTOFREE char *pattern = dj_copy_source(part);

        if (pattern && g_hash_table_add(placed, (char *)group)) {
            game_choose(game, pattern);
            game_tap(game, grip_of(solved, group), flags);
        } else if (!pattern && (!dj_part_is_particle(part) || dj_part_is_set(part, "mass"))) {
            build_like(game, flags, solved, part);
        }
        g_assert_cmpstr(dj_game_status(game).objection, ==, NULL);
    }
}

static void give_input(DjGame *game, unsigned flags, const DjInput *input)
{
    static const char *const actions[] = {[DJ_POINTER_MOVE] = DJ_INPUT_MOVE,
                                          [DJ_POINTER_PRESS] = DJ_INPUT_PRESS,
                                          [DJ_POINTER_RELEASE] = DJ_INPUT_RELEASE,
                                          [DJ_POINTER_SECONDARY] = DJ_INPUT_SECONDARY};

    while (dj_world_frame(dj_game_world(game)) < input->frame)
        dj_game_advance(game, DJ_FRAME_TIME);
    for (int i = 0; i < DJ_COUNT(actions); i++)
        if (g_strcmp0(actions[i], input->action) == 0)
            game_point(game, i, input->at, flags);
    for (int i = 0; i < dj_game_n_keys(game); i++)
        if (g_str_equal(dj_game_key(game, i).name, input->action))
            dj_game_press_key(game, i, input->value != 0);
}

/* Copies the level's solution with the pointer and the keys alone. */
static void play_by_hand(DjGame *game, const DjLevel *level, unsigned flags)
{
    g_autoptr(DjLevel) solved =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    DJ_AUTOFREE DjInputLog input = dj_level_solution_input(level);

    copy_parts(game, flags, solved, dj_level_n_slots(level));
    g_assert_true(dj_game_run(game, NULL));
    DJ_ARRAY_EACH(each, input)
        give_input(game, flags, each);
}

static void play_through(const char *name, unsigned flags)
{
    g_autoptr(DjGame) game = game_fresh(name);

    if (flags == FINGER)
        dj_game_set_viewport(game, 360, 640, (DjBox){{0, 60}, {360, 520}});
    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++) {
        g_test_message("%s", dj_game_level_status(game, i).title);
        game_enter(game, i);
        g_assert_cmpint(dj_game_n_hints(game), >=, 2);
        if (!dj_game_level_status(game, i).has_goal)
            continue;
        g_assert_cmpint(dj_game_suggested_level(game), ==, i);
        play_by_hand(game, dj_pack_level(dj_game_pack(game), i), flags);
        g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
        g_test_message("costs %g", dj_game_status(game).cost);
        g_assert_cmpint(dj_game_level_status(game, i).stars, ==, DJ_MOST_STARS);
    }
}

static void test_by_mouse(const void *name)
{
    play_through(name, MOUSE);
}

static void test_by_finger(const void *name)
{
    play_through(name, FINGER);
}

/* A player who copies the hand wins. In Public Works it shows only the first piece of a build. */
static void test_the_demonstration_wins(const void *name)
{
    g_autoptr(DjGame) game = game_bundled(name);

    game_enter(game, 0);

    DjValue demo = dj_part_get(dj_level_get(dj_game_level(game), DJ_SLOT_RULES), "demo");
    game_drag(game, FINGER, demo.points, demo.count);
    g_assert_cmpint(game_play_out(game), ==, DJ_PHASE_WON);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (int i = 0; i < DJ_COUNT(packs); i++) {
        g_autofree char *mouse = g_strconcat("/packs/mouse/", packs[i], NULL);
        g_autofree char *finger = g_strconcat("/packs/finger/", packs[i], NULL);
        g_test_add_data_func(mouse, packs[i], test_by_mouse);
        g_test_add_data_func(finger, packs[i], test_by_finger);
    }
    g_test_add_data_func("/packs/demonstration/first-cuts", packs[0], test_the_demonstration_wins);
    g_test_add_data_func("/packs/demonstration/bright-ideas", packs[1],
                         test_the_demonstration_wins);
    return g_test_run();
}
