/* Makes thousands of seeded edits. Each must leave a level that can be read back, each undo must
 * give the file as it was, byte for byte, and so must each redo. */
#include "edit/align.h"
#include "edit/array.h"
#include "edit/clip.h"
#include "edit/organise.h"
#include "edit/poser.h"
#include "edit/select.h"
#include "edit/wires.h"
#include "game/place.h"
#include "helpers.h"
#include "level/history.h"
#include "level/prefab.h"

#define N_EDITS 2000
#define MOST_PARTS 90

#define START \
    "<layer name='back'/><view follow-ref='b'/><rules anchors-ref='a b'/>" \
    "<particle id='a' at='0 0' fixed='true'/><particle id='b' mass='2' at='1 0.1'/>" \
    "<particle id='c' at='1 1' layer='back'><property name='n' type='text' value='&lt;é'/>" \
    "</particle><rod id='r' on='a b' length='1.5' colour='odd'/><door id='d' on='a b c'/>" \
    "<acme.winch id='w' on='c' pulls-ref='r'><drum size='2'/></acme.winch>" \
    "<solution><particle id='s' at='3 3'/><rod id='sa' on='s a'/></solution>"

typedef struct {
    DjLevel *level;
    GRand *random;
    GArray *some;      /* A few slots. */
    GArray *particles; /* All, shuffled. */
} Turn;

static int below(const Turn *turn, int limit)
{
    return g_rand_int_range(turn->random, 0, limit);
}

static DjVec somewhere(const Turn *turn)
{
    double x = g_rand_double_range(turn->random, -5, 5);

    return dj_vec(x, g_rand_double_range(turn->random, -5, 5));
}

static int nth(const GArray *slots, int index)
{
    return g_array_index(slots, int, index);
}

static void add_particle(Turn *turn)
{
    dj_level_add(turn->level, dj_tool_new_particle(test_registry(), NULL, somewhere(turn)));
}

/* From any part with an output, to any part with an input. */
static void draw_wire(Turn *turn, DjTypedTool with)
{
    g_autoptr(GArray) all = dj_select_all(turn->level);
    int source = -1;

    for (guint i = 0; i < all->len; i++)
        if (dj_type_has_output(dj_part_type(dj_level_get(turn->level, nth(all, (int)i)))))
            source = nth(all, (int)i);
    if (source < 0)
        return;

    int target = nth(all, below(turn, (int)all->len));
    const char *input = dj_find_free_input(turn->level, source, target);
    if (input)
        dj_edit_wire(turn->level, with, source, target, input);
}

static void use_tool(Turn *turn)
{
    const DjPartType *const *types = dj_registry_types(test_registry());
    const DjPartType *type = types[1 + below(turn, (int)g_strv_length((char **)types) - 1)];
    const DjTool *tool = type->n_tools ? &type->tools[below(turn, type->n_tools)] : NULL;

    if (dj_type_is_wire(type))
        draw_wire(turn, (DjTypedTool){type, tool});
    else if (tool && tool->gesture != DJ_GESTURE_FILE &&
             type->min_particles <= (int)turn->particles->len)
        dj_level_add(turn->level,
                     dj_tool_new_part(turn->level, type, tool, (int *)turn->particles->data,
                                      type->min_particles));
}

static void place_stamp(Turn *turn)
{
    const DjStamp *const *stamps = dj_registry_stamps(test_registry());
    const DjStamp *stamp = stamps[below(turn, (int)g_strv_length((char **)stamps))];
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) parts = dj_stamp_make(test_registry(), stamp, options);

    if (dj_level_n_parts(turn->level) < MOST_PARTS / 2)
        dj_edit_paste(turn->level, parts, somewhere(turn));
}

static void delete_some(Turn *turn)
{
    g_free(dj_edit_delete_with_ends(turn->level, DJ_SLOTS(turn->some)));
}

static void transform_some(Turn *turn)
{
    DjVec pivot = somewhere(turn);
    const DjTransform maps[] = {
        dj_translation(pivot),
        dj_rotation_about(pivot, 30 * pivot.x),
        dj_transform_about(pivot, dj_vec(-1, 0), dj_vec(0, 1)),
        dj_transform_about(pivot, dj_vec(1.25, 0), dj_vec(0, 0.5)),
    };
    g_autoptr(GArray) connected = dj_select_connected(turn->level, DJ_SLOTS(turn->some));
    const GArray *slots = below(turn, 2) ? connected : turn->some;

    g_autoptr(GArray) moving = dj_select_spanned(turn->level, DJ_SLOTS(slots));
    dj_edit_transform_only(turn->level, DJ_SLOTS(moving), &maps[below(turn, DJ_COUNT(maps))]);
}

static void weld_two(Turn *turn)
{
    g_autoptr(DjLevel) before = dj_level_copy(turn->level);

    if (!dj_edit_weld(turn->level, (int *)turn->particles->data, 1, nth(turn->particles, 1), NULL))
        g_assert_cmpstr(xml_of(turn->level), ==, xml_of(before));
}

static void split_some(Turn *turn)
{
    for (guint i = 0; i < turn->some->len; i++)
        if (dj_edit_can_split(turn->level, nth(turn->some, (int)i)))
            dj_edit_split(turn->level, nth(turn->some, (int)i), 0.3, NULL);
}

static void paste_some(Turn *turn)
{
    g_autoptr(DjLevel) clip = dj_clip_new(turn->level, DJ_SLOTS(turn->some));
    g_autofree char *text = dj_clip_to_text(clip);
    g_autoptr(DjLevel) read = dj_clip_from_text(test_registry(), text, "clip", NULL);

    dj_edit_paste(turn->level, read, somewhere(turn));
}

static void cut_some(Turn *turn)
{
    g_autoptr(DjLevel) clip = dj_edit_cut(turn->level, DJ_SLOTS(turn->some), NULL);

    if (clip)
        dj_edit_paste(turn->level, clip, somewhere(turn));
}

static void duplicate_some(Turn *turn)
{
    duplicate_by(turn->level, turn->some, somewhere(turn));
}

static void align_some(Turn *turn)
{
    DjAxis axis = below(turn, 2);

    if (below(turn, 2))
        dj_edit_align(turn->level, DJ_SLOTS(turn->some), axis, below(turn, 3) / 2.0, NULL);
    else
        dj_edit_distribute(turn->level, DJ_SLOTS(turn->some), axis, below(turn, 2), NULL);
}

/* About a particle, so that some ends meet. */
static void array_one(Turn *turn)
{
    int one = nth(turn->some, 0);
    g_autoptr(GArray) repeated = dj_select_repeated(turn->level, &one, 1);
    DjArrayDef def = {
        DJ_ARRAY_CIRCLE, 3,
        .turns = true,   .welds = true,
        .degrees = 360,  .centre = dj_particle_at(turn->level, nth(turn->particles, 0))};

    if (repeated->len < MOST_PARTS / 4)
        dj_edit_array(turn->level, &one, 1, &def, NULL);
}

static void rename_one(Turn *turn)
{
    g_autofree char *id = g_strdup_printf("名%d", below(turn, 40));

    dj_edit_rename(turn->level, nth(turn->some, 0), id, NULL);
}

static void pose_one(Turn *turn)
{
    g_autoptr(DjPoser) poser = dj_poser_new(turn->level, nth(turn->particles, 0));

    dj_poser_pull(poser, somewhere(turn));
    dj_poser_apply(poser, turn->level);
}

static void organise_some(Turn *turn)
{
    const char *layer = below(turn, 2) ? "back" : "front";

    switch (below(turn, 6)) {
    case 0:
        dj_edit_group(turn->level, DJ_SLOTS(turn->some), "group");
        break;
    case 1:
        dj_edit_ungroup(turn->level, DJ_SLOTS(turn->some));
        break;
    case 2:
        dj_collection_assign(turn->level, DJ_LAYER, layer, DJ_SLOTS(turn->some));
        break;
    case 3:
        dj_layer_set_flag(turn->level, layer, "hidden", below(turn, 2));
        break;
    case 4:
        dj_collection_rename(turn->level, DJ_LAYER, layer, "front", NULL);
        break;
    default:
        dj_collection_remove(turn->level, DJ_LAYER, layer);
    }
}

static void edit_at_random(DjLevel *level, GRand *random)
{
    static void (*const edits[])(Turn *) = {
        add_particle,   use_tool, use_tool,       place_stamp, delete_some, transform_some,
        transform_some, weld_two, split_some,     paste_some,  rename_one,  pose_one,
        organise_some,  cut_some, duplicate_some, align_some,  array_one,
    };
    g_autoptr(GArray) some = dj_slots_new(NULL, 0);
    g_autoptr(GArray) particles = dj_slots_new(NULL, 0);
    Turn turn = {level, random, some, particles};

    dj_level_foreach(level, slot) {
        if (below(&turn, dj_level_n_parts(level)) < 3)
            g_array_append_val(some, slot);
        if (dj_part_is_particle(dj_level_get(level, slot)))
            g_array_insert_val(particles, below(&turn, (int)particles->len + 1), slot);
    }
    if (particles->len < 2 || some->len == 0)
        add_particle(&turn);
    else if (dj_level_n_parts(level) > MOST_PARTS)
        delete_some(&turn);
    else
        edits[below(&turn, DJ_COUNT(edits))](&turn);
}

static void assert_file(const DjLevel *level, const char *expected)
{
    g_autofree char *xml = test_level_xml(level);

    g_assert_cmpstr(xml, ==, expected);
}

static void test_undo_all(const void *seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(DjLevel) level = test_level(START);
    g_autoptr(DjHistory) history = dj_history_new(level, NULL, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(files, test_level_xml(level));
    while (files->len <= N_EDITS) {
        guint state = dj_history_state(history);
        int fate = g_rand_int_range(random, 0, 20);

        dj_history_begin(history, "Edit", NULL);
        edit_at_random(level, random);
        assert_whole(level);
        if (fate == 0)
            dj_history_cancel(history);
        else
            dj_history_commit(history);
        if (fate == 1 && dj_history_state(history) != state)
            dj_history_undo(history);
        if (dj_history_state(history) == state)
            assert_file(level, files->pdata[files->len - 1]);
        else
            g_ptr_array_add(files, test_level_xml(level));
    }

    for (int step = N_EDITS - 1; step >= 0; step--) {
        dj_history_undo(history);
        assert_file(level, files->pdata[step]);
    }
    g_assert_null(dj_history_undo_label(history));
    for (int step = 1; step <= N_EDITS; step++) {
        dj_history_redo(history);
        assert_file(level, files->pdata[step]);
    }
}

static DjLevel *level_with_instances(const char *name, const char *prefab, int count)
{
    DjLevel *level = dj_level_load(test_registry(), test_file(name, "<level version='1'/>"), NULL);
    g_autoptr(DjLevel) clip = dj_prefab_open(test_registry(), prefab, NULL, NULL);

    for (int i = 0; i < count; i++)
        dj_edit_paste(level, clip, dj_vec(20 * i, 0));
    return level;
}

static void assert_is_instance_of(const DjLevel *level, const DjLevel *prefab)
{
    g_assert_cmpint(dj_level_n_parts(level), ==, dj_level_n_parts(prefab));
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        const DjPart *model = test_part(prefab, dj_part_model_id(part));

        for (int i = 0; i < dj_part_n_on(model); i++)
            g_assert_cmpstr(dj_part_model_id(test_part(level, dj_part_on(part, i))), ==,
                            dj_part_on(model, i));
        if (dj_part_is_particle(part))
            assert_near(dj_vec_distance(dj_part_vector(part, "at"), dj_part_vector(model, "at")), 0,
                        1e-4);
    }
}

/* Both a prefab and its instances are edited. One that is left alone must stay just like it. */
static void test_prefabs(void)
{
    for (guint seed = 1; seed <= 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(DjLevel) prefab = test_level(START);
        const char *path = test_file("prefabs/toy.djlevel", xml_of(prefab));
        g_autoptr(DjLevel) untouched = level_with_instances("one.djlevel", path, 1);
        g_autoptr(DjLevel) level = level_with_instances("two.djlevel", path, 2);

        for (int round = 0; round < 15; round++) {
            for (int i = 0; i < 3; i++) {
                edit_at_random(prefab, random);
                edit_at_random(level, random);
            }
            if (dj_level_n_parts(prefab) == 0)
                continue;
            test_file("prefabs/toy.djlevel", xml_of(prefab));
            g_assert_true(dj_level_follow_prefabs(untouched, NULL, NULL));
            g_assert_true(dj_level_follow_prefabs(level, NULL, NULL));
            assert_is_instance_of(untouched, prefab);
            assert_whole(level);

            g_autoptr(DjLevel) reverted = dj_level_copy(level);
            g_autoptr(GArray) all = dj_slots_from(level, 0);
            g_autoptr(GPtrArray) instances = dj_level_instances_among(level, DJ_SLOTS(all));
            dj_instances_revert(reverted, instances);
            assert_whole(reverted);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/edit/random/seed-1", GUINT_TO_POINTER(1), test_undo_all);
    g_test_add_data_func("/edit/random/seed-2", GUINT_TO_POINTER(2), test_undo_all);
    g_test_add_func("/edit/random/prefabs", test_prefabs);
    return g_test_run();
}
