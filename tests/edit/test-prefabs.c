/* Instances follow their prefab, and keep what the designer did to them. */
#include "edit/make-prefab.h"
#include "edit/organise.h"
#include "helpers.h"
#include "level/prefab.h"
#include "parts/patterns.h"

#define ARM_AT(x) \
    "<particle id='hub' at='0 0'/><particle id='elbow' at='1 0'/><particle id='hand' at='" x "'/>"
#define ARM_RODS "<rod id='upper' on='hub elbow'/><rod id='lower' on='elbow hand'/>"
#define ARM ARM_AT("1 1") ARM_RODS

static const char *write_arm(const char *parts)
{
    g_autofree char *xml = g_strdup_printf("<level version='1'>%s</level>", parts);

    return test_file("prefabs/arm.djlevel", xml);
}

static DjLevel *load(const char *parts)
{
    g_autofree char *xml = g_strdup_printf("<level version='1'>%s</level>", parts);

    return dj_level_load(test_registry(), test_file("level.djlevel", xml), NULL);
}

/* Gives the new slots. */
static GArray *place(DjLevel *level, DjTransform map)
{
    g_autoptr(DjLevel) clip =
        dj_prefab_open(test_registry(), test_path("prefabs/arm.djlevel"), NULL, NULL);
    GArray *slots = dj_slots_from(level, dj_level_paste(level, clip));

    dj_edit_transform_only(level, DJ_SLOTS(slots), &map);
    return slots;
}

/* The first instance keeps the prefab's ids. */
static DjLevel *level_with_arm(const char *arm, const char *others)
{
    write_arm(arm);

    DjLevel *level = load(others);
    g_array_unref(place(level, dj_translation(dj_vec(10, 0))));
    return level;
}

static void change_arm(DjLevel *level, const char *parts)
{
    g_autoptr(GError) error = NULL;

    write_arm(parts);
    dj_level_follow_prefabs(level, NULL, &error);
    g_assert_no_error(error);
    assert_whole(level);
}

static void set(DjLevel *level, const char *id, const char *presets)
{
    DjPart *part = dj_part_copy(test_part(level, id));

    g_assert_true(dj_part_apply_presets(part, presets, NULL));
    dj_level_put(level, dj_level_find(level, id), part);
}

static double number(const DjLevel *level, const char *id, const char *name)
{
    return dj_part_number(test_part(level, id), name);
}

static int count_instances(const DjLevel *level)
{
    g_autoptr(GArray) all = dj_slots_from(level, 0);
    g_autoptr(GPtrArray) instances = dj_level_instances_among(level, DJ_SLOTS(all));

    return (int)instances->len;
}

static void revert(DjLevel *level, const char *id)
{
    g_autoptr(GArray) slots = slots_of(level, id);
    g_autoptr(GPtrArray) instances = dj_level_instances_among(level, DJ_SLOTS(slots));

    dj_instances_revert(level, instances);
}

static const DjPart *part_for(const DjLevel *level, const char *model_id)
{
    dj_level_foreach(level, slot)
        if (g_strcmp0(dj_part_model_id(dj_level_get(level, slot)), model_id) == 0)
            return dj_level_get(level, slot);
    g_error("Nothing stands for %s in\n%s", model_id, xml_of(level));
}

static const char *model_id_of(const char *id, void *level)
{
    return dj_part_model_id(test_part(level, id));
}

static void assert_same_instance(DjLevel *level, const DjLevel *fresh)
{
    g_assert_cmpint(dj_level_n_parts(level), ==, dj_level_n_parts(fresh));
    dj_level_foreach(fresh, slot) {
        const DjPart *expected = dj_level_get(fresh, slot);
        g_autoptr(DjPart) part =
            dj_part_relink(part_for(level, dj_part_id(expected)), model_id_of, level);

        g_assert_cmpint(dj_part_n_set(part), ==, dj_part_n_set(expected));
        for (int i = 0; i < dj_part_n_on(expected); i++)
            g_assert_cmpstr(dj_part_on(part, i), ==, dj_part_on(expected, i));
        for (int i = 0; i < dj_part_n_set(expected); i++) {
            const DjProperty *property = dj_part_nth_set(expected, i);
            DjValue value = dj_part_get(part, property->name),
                    wanted = dj_part_get(expected, property->name);

            if (property->kind == DJ_NUMBER)
                assert_near(value.number, wanted.number, 1e-7);
            else if (property->kind == DJ_VECTOR)
                assert_near(dj_vec_distance(value.vector, wanted.vector), 0, 1e-7);
        }
    }
}

/* However it was placed, it ends as a new instance that is placed in the same way would be. The
 * positions of the smaller ones could not tell a flip from a turn. */
static void test_follows_where_it_lies(void)
{
#define ENDS "<particle id='a' at='-1 0'/><particle id='b' at='1 0'/>"
#define AXLE(speed) ENDS "<particle id='c' at='0 0'/><motor id='m' on='c a b' speed='" speed "'/>"
    static const char *const versions[][2] = {
        {ARM, ARM_AT("2 1") ARM_RODS "<particle id='tip' at='3 -1' velocity='1 0'/>"
                                     "<rod id='finger' on='hand tip' length='4'/>"},
        {ENDS "<rod id='r' on='a b'/>",
         ENDS "<rod id='r' on='a b'/><particle id='roof' at='0 1'/>"},
        {AXLE("90"), AXLE("200")},
        {ENDS "<wall id='w' on='a b' endless='true'/>",
         ENDS "<wall id='w' on='a b' endless='true' bounce='1'/>"},
        {"<particle id='p' at='0 0' radius='0.2' velocity='1 0'/>",
         "<particle id='p' at='0 1' radius='0.3' velocity='2 1'/>"},
    };
    const DjTransform maps[] = {
        dj_translation(dj_vec(0.1, 0.2)),
        dj_rotation_about(dj_vec(3, 1), 90),
        dj_rotation_about(dj_vec(-2, 5), 37),
        dj_transform_about(dj_vec(4, 0), dj_vec(-1, 0), dj_vec(0, 1)),
        dj_transform_about(dj_vec(1, 1), dj_vec(1.2, 1.6), dj_vec(-1.6, 1.2)),
    };

    for (int i = 0; i < DJ_COUNT(maps) * DJ_COUNT(versions); i++) {
        write_arm(versions[i / DJ_COUNT(maps)][0]);
        g_autoptr(DjLevel) level = load("");
        g_autoptr(DjLevel) fresh = load("");

        g_array_unref(place(level, maps[i % DJ_COUNT(maps)]));
        change_arm(level, versions[i / DJ_COUNT(maps)][1]);
        g_array_unref(place(fresh, maps[i % DJ_COUNT(maps)]));
        assert_same_instance(level, fresh);

        const char *before = xml_of(level);
        revert(level, dj_part_id(dj_level_get(level, DJ_FIRST_SLOT)));
        g_assert_cmpstr(xml_of(level), ==, before);
    }
}

static void test_overrides_stay(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");
    g_autoptr(GArray) second = place(level, dj_translation(dj_vec(20, 0)));

    set(level, "hand", "mass=7;at=11 3");
    change_arm(level, "<particle id='hub' at='0 0'/><particle id='elbow' at='1.5 0'/>"
                      "<particle id='hand' at='2 1' mass='3' radius='0.2'/>" ARM_RODS);
    assert_at(level, "hand", 11, 3);
    assert_at(level, "elbow", 11.5, 0);
    g_assert_cmpfloat(number(level, "hand", "mass"), ==, 7);
    g_assert_cmpfloat(number(level, "hand", "radius"), ==, 0.2);
    g_assert_cmpfloat(number(level, particle_in(level, 22, 1), "mass"), ==, 3);

    revert(level, "hub");
    assert_at(level, "hand", 12, 1);
    g_assert_cmpfloat(number(level, "hand", "mass"), ==, 3);
}

static void test_deletions_stay(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");
    g_autoptr(GArray) hand = slots_of(level, "hand");

    dj_edit_delete(level, DJ_SLOTS(hand));
    change_arm(level, ARM "<rod id='brace' on='hub hand'/><rope id='cord' on='hub elbow'/>"
                          "<no-go id='pit' from='0 0' to='1 1' parts-ref='hand'/>");
    g_assert_cmpstr(all_ids(level), ==, "hub elbow upper arm-1.cord");
    revert(level, "hub");
    g_assert_cmpstr(all_ids(level), ==,
                    "hub elbow upper arm-1.cord arm-1.hand arm-1.lower arm-1.brace arm-1.pit");
    assert_at(level, "arm-1.hand", 11, 1);
}

static void test_lost_parts_go_unless_needed(void)
{
    static const char stump[] = "<particle id='hub' at='0 0'/><particle id='elbow' at='1 0'/><rod "
                                "id='upper' on='hub elbow'/>";
    g_autoptr(DjLevel) plain = level_with_arm(ARM, "");
    g_autoptr(DjLevel) tied = level_with_arm(ARM, "<particle id='post' at='0 5'/>");
    g_autoptr(DjLevel) tuned = level_with_arm(ARM, "");

    dj_level_add_part(tied, "rope", DJ_ON("post", "hand"), NULL);
    set(tuned, "lower", "strength=50");
    change_arm(plain, stump);
    change_arm(tied, stump);
    change_arm(tuned, stump);
    g_assert_cmpstr(all_ids(plain), ==, "hub elbow upper");
    g_assert_cmpstr(all_ids(tied), ==, "post hub elbow hand upper rope1");
    g_assert_cmpstr(all_ids(tuned), ==, "hub elbow hand upper lower");
    g_assert_null(dj_part_model_id(test_part(tuned, "lower")));
}

static void test_patterns_lose_parts_too(void)
{
    static const char *const owners[] = {
        "<rules><allow name='Arm' pattern-ref='hub elbow hand upper lower'/></rules>",
        "<rules><allow name='Arm' pattern-ref='lower'/></rules>",
        "<spawner id='hopper' on='foot mouth' pattern-ref='hand lower'/>",
    };
    g_autoptr(DjLevel) linked =
        level_with_arm(ARM, "<particle id='foot' at='0 5'/><particle id='mouth' at='0 4'/>");
    g_autofree char *xml = test_level_xml(linked);

    *strstr(xml, "</level>") = '\0';
    for (int i = 0; i < DJ_COUNT(owners); i++) {
        g_autofree char *parts = g_strconcat(strstr(xml, "<prefab"), owners[i], NULL);

        write_arm(ARM);
        g_autoptr(DjLevel) level = load(parts);
        change_arm(level, "<particle id='hub' at='0 0'/><particle id='elbow' at='1 0'/>"
                          "<rod id='upper' on='hub elbow'/>");
        g_assert_cmpint(dj_level_find(level, "hand"), <, 0);
        g_assert_cmpint(dj_level_find(level, "lower"), <, 0);
        g_assert_true(dj_level_is_pattern(level, dj_level_find(level, "upper")));
    }
}

static void test_renames_on_either_side(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");

    set(level, "hand", "mass=7");
    g_assert_true(dj_edit_rename(level, dj_level_find(level, "hub"), "shoulder", NULL));
    change_arm(level, "<particle id='hub' at='0 0' fixed='true'/><particle id='elbow' at='1 0'/>"
                      "<particle id='claw' at='1 1' radius='0.3'/><rod id='upper' on='hub elbow'/>"
                      "<rope id='lower' on='elbow claw'/>");
    g_assert_cmpint(dj_level_n_parts(level), ==, 5);
    g_assert_true(dj_part_flag(test_part(level, "shoulder"), "fixed"));
    g_assert_cmpfloat(number(level, "hand", "mass"), ==, 7);
    g_assert_cmpfloat(number(level, "hand", "radius"), ==, 0.3);
    assert_contains(xml_of(level), "<rope id=\"arm-1.lower\" on=\"elbow hand\"");
}

static void test_welded_instance(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "<particle id='post' at='10 0' fixed='true'/>");
    g_autoptr(GArray) hub = slots_of(level, "hub");

    g_assert_true(dj_edit_weld(level, DJ_SLOTS(hub), dj_level_find(level, "post"), NULL));
    g_assert_null(dj_part_model_id(test_part(level, "post")));
    change_arm(level, ARM "<rod id='brace' on='hub hand'/>");
    assert_contains(xml_of(level), "<rod id=\"arm-1.brace\" on=\"post hand\"");

    const char *before = xml_of(level);
    revert(level, "hand");
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_references_and_own_properties(void)
{
#define PLATE(carried, properties) \
    ARM_AT("1 1") \
    "<particle id='x' at='0.8 0.2'/><particle id='y' at='0.9 0.5'/>" \
    "<polygon id='plate' on='hub elbow hand' carries-ref='" carried "'>" properties "</polygon>"
    g_autoptr(DjLevel) level = level_with_arm(PLATE("x", "<property name='score' value='1'/>"),
                                              "<particle id='z' at='10.7 0.1'/>");
    DjPart *plate = dj_part_copy(test_part(level, "plate"));
    DjPart *secret = dj_record_new("property");

    dj_part_apply_presets(secret, "name=secret;value=yes", NULL);
    dj_part_put_child(plate, -1, secret);
    dj_level_put(level, dj_level_find(level, "plate"), plate);
    set(level, "plate", "carries-ref=x z");
    change_arm(level, PLATE("y", "<property name='score' value='2'/>"));

    const DjPart *merged = test_part(level, "plate");
    g_autofree char *carried = dj_part_format(merged, "carries-ref");
    g_assert_cmpstr(carried, ==, "z y");
    g_assert_cmpstr(dj_part_text(dj_part_child(merged, 0), "value"), ==, "2");
    g_assert_cmpstr(dj_part_text(dj_part_child(merged, 1), "value"), ==, "yes");

    revert(level, "plate");
    assert_contains(xml_of(level), "carries-ref=\"z y\"");
}

static void test_whole_copies_stay_linked(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");
    g_autoptr(DjLevel) other = load("");
    g_autoptr(GArray) whole = dj_slots_from(level, 0);
    g_autoptr(GArray) piece = slots_of(level, "lower");
    g_autoptr(DjLevel) clip = dj_clip_new(level, DJ_SLOTS(whole));
    g_autofree char *text = dj_clip_to_text(clip);
    g_autoptr(DjLevel) pasted = dj_clip_from_text(test_registry(), text, "clipboard", NULL);
    const DjTransform steps[] = {dj_translation(dj_vec(0, 5)), dj_translation(dj_vec(0, 10)),
                                 dj_translation(dj_vec(0, 15))};

    dj_edit_duplicate(level, whole, steps, DJ_COUNT(steps), NULL);
    duplicate_by(level, piece, dj_vec(0, -5));
    dj_edit_ungroup(level, DJ_SLOTS(whole));
    dj_edit_paste(other, pasted, dj_vec(0, 1));
    g_assert_cmpint(count_instances(level), ==, 4);

    change_arm(level, ARM_AT("2 2") ARM_RODS);
    change_arm(other, ARM_AT("2 2") ARM_RODS);
    for (int i = 0; i < 4; i++)
        particle_in(level, 12, 2 + 5 * i);
    particle_in(level, 11, -4);
    assert_at(other, "hand", 12, 3);
    g_assert_cmpint(dj_part_n_children(dj_level_get(level, DJ_SLOT_LEVEL)), ==, 1);
}

static void test_unlink(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");
    g_autoptr(GArray) hub = slots_of(level, "hub");
    g_autoptr(GPtrArray) instances = dj_level_instances_among(level, DJ_SLOTS(hub));

    dj_instances_unlink(level, instances);
    change_arm(level, ARM_AT("2 2") ARM_RODS);
    assert_at(level, "hand", 11, 1);

    g_assert_true(dj_level_save(level, test_path("level.djlevel"), NULL));
    g_autofree char *saved = test_read(test_path("level.djlevel"));
    g_assert_null(strstr(saved, "prefab"));
}

static void test_make_and_nest(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "<particle id='base' at='9 0' mass='5'/>");
    g_autoptr(GError) error = NULL;

    dj_level_add_part(level, "rod", DJ_ON("base", "hub"), NULL);
    set(level, "elbow", "radius=0.4");
    g_autoptr(GArray) all = dj_slots_from(level, 0);
    dj_edit_make_prefab(level, DJ_SLOTS(all), test_path("prefabs"), "crane", &error);
    g_assert_no_error(error);
    assert_at(level, "hand", 11, 1);
    g_assert_cmpstr(dj_part_text(test_part(level, "hand"), DJ_PREFAB_PART), ==, "crane/2/hand");

    change_arm(level, "<particle id='hub' at='0 0'/><particle id='elbow' at='1 0' radius='0.1'/>"
                      "<particle id='hand' at='2 2'/>" ARM_RODS);
    assert_at(level, "hand", 12, 2);
    g_assert_cmpfloat(number(level, "elbow", "radius"), ==, 0.4);

    const char *before = xml_of(level);
    for (const char *const *name = DJ_ON("crane", "", "../crane"); *name; name++)
        g_assert_false(
            dj_edit_make_prefab(level, DJ_SLOTS(all), test_path("prefabs"), *name, NULL));
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_new_part_with_an_old_id(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");

    set(level, "hand", "mass=7");
    change_arm(level, ARM_AT("-4 -4") "<rod id='upper' on='hub elbow'/>");
    assert_at(level, "hand", 11, 1);
    g_assert_null(dj_part_model_id(test_part(level, "hand")));
    assert_at(level, "arm-1.hand", 6, -4);
}

static void test_ends_welded_together(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");
    g_autoptr(GArray) elbow = slots_of(level, "elbow");

    g_assert_true(dj_edit_weld(level, DJ_SLOTS(elbow), dj_level_find(level, "hub"), NULL));
    change_arm(level, ARM "<rope id='cord' on='hub elbow'/>");
    revert(level, "hub");
    g_assert_cmpstr(all_ids(level), ==, "hub hand lower");
}

static void test_split_part(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");

    g_assert_cmpint(dj_edit_split(level, dj_level_find(level, "upper"), 0.5, NULL), >, 0);
    change_arm(level, ARM_AT("1 1") "<rod id='upper' on='hub elbow' length='1.2' strength='80'/>"
                                    "<rod id='lower' on='elbow hand'/>");
    g_assert_false(dj_part_is_set(test_part(level, "upper"), "length"));
    g_assert_cmpfloat(number(level, "upper", "strength"), ==, 80);
    revert(level, "hub");
    g_assert_cmpstr(all_ids(level), ==, "hub elbow hand upper lower");
    g_assert_cmpfloat(number(level, "upper", "length"), ==, 1.2);
}

/* The outer prefab's file is not saved again, so it never has the new particles. */
static void test_nested_parts_keep_their_identity(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "");

    g_array_unref(place(level, dj_translation(dj_vec(20, 0))));
    g_autoptr(GArray) all = dj_slots_from(level, 0);
    g_assert_true(dj_edit_make_prefab(level, DJ_SLOTS(all), test_path("prefabs"), "pair", NULL));
    change_arm(level, ARM "<particle id='p1' at='0 2'/>");
    set(level, particle_in(level, 20, 2), "mass=9");
    change_arm(level, "<particle id='p2' at='0 3'/>" ARM "<particle id='p1' at='0 2'/>");
    g_assert_cmpfloat(number(level, particle_in(level, 20, 2), "mass"), ==, 9);
    g_assert_cmpint(dj_level_n_parts(level), ==, 14);
}

static void test_make_on_another_instance(void)
{
    g_autoptr(DjLevel) level = level_with_arm(ARM, "<particle id='bob' at='11 -1'/>");
    g_autoptr(GArray) rope =
        slots_of(level, dj_level_add_part(level, "rope", DJ_ON("hand", "bob"), NULL));
    g_autoptr(GArray) piece = slots_of(level, "lower");

    g_assert_false(dj_edit_make_prefab(level, DJ_SLOTS(piece), test_path("prefabs"), "bit", NULL));
    g_assert_true(dj_edit_make_prefab(level, DJ_SLOTS(rope), test_path("prefabs"), "plumb", NULL));
    change_arm(level, ARM_AT("2 2") ARM_RODS);
    assert_at(level, "hand", 12, 2);

    const char *before = xml_of(level);
    revert(level, "bob");
    g_assert_cmpstr(xml_of(level), ==, before);
}

/* A rod's defaults are no damping and a thickness of 0.1 m. Only the latter scales with it. */
static void test_defaults_that_override_a_material(void)
{
#define OAK_ARM(values) \
    "<material name='Oak' damping='4' thickness='0.3'/>" ARM_AT( \
        "1 1") "<rod id='upper' on='hub elbow' " values "/>"
    static const char *const overriding[] = {
        OAK_ARM("damping='0' thickness='0.1' material='Oak'"),
        OAK_ARM("material='Oak' damping='0' thickness='0.1'"),
    };

    for (int i = 0; i < DJ_COUNT(overriding); i++) {
        g_autoptr(DjLevel) level = level_with_arm(OAK_ARM(""), "");

        change_arm(level, overriding[i]);
        g_assert_true(dj_part_is_set(test_part(level, "upper"), "damping"));
        g_assert_true(dj_part_is_set(test_part(level, "upper"), "thickness"));

        change_arm(level, OAK_ARM("material='Oak'"));
        g_assert_false(dj_part_is_set(test_part(level, "upper"), "damping"));
        g_assert_false(dj_part_is_set(test_part(level, "upper"), "thickness"));

        set(level, "upper", "thickness=0.1");
        change_arm(level, OAK_ARM("material='Oak' thickness='0.5'"));
        g_assert_cmpfloat(number(level, "upper", "thickness"), ==, 0.1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prefabs/follows-where-it-lies", test_follows_where_it_lies);
    g_test_add_func("/prefabs/overrides-stay", test_overrides_stay);
    g_test_add_func("/prefabs/deletions-stay", test_deletions_stay);
    g_test_add_func("/prefabs/lost-parts", test_lost_parts_go_unless_needed);
    g_test_add_func("/prefabs/lost-parts-of-patterns", test_patterns_lose_parts_too);
    g_test_add_func("/prefabs/renames", test_renames_on_either_side);
    g_test_add_func("/prefabs/welded", test_welded_instance);
    g_test_add_func("/prefabs/references-and-own-properties", test_references_and_own_properties);
    g_test_add_func("/prefabs/whole-copies-stay-linked", test_whole_copies_stay_linked);
    g_test_add_func("/prefabs/unlink", test_unlink);
    g_test_add_func("/prefabs/make-and-nest", test_make_and_nest);
    g_test_add_func("/prefabs/new-part-with-an-old-id", test_new_part_with_an_old_id);
    g_test_add_func("/prefabs/ends-welded-together", test_ends_welded_together);
    g_test_add_func("/prefabs/split-part", test_split_part);
    g_test_add_func("/prefabs/nested-identity", test_nested_parts_keep_their_identity);
    g_test_add_func("/prefabs/make-on-another-instance", test_make_on_another_instance);
    g_test_add_func("/prefabs/material-overrides", test_defaults_that_override_a_material);
    return g_test_run();
}
