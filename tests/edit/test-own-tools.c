/* Renaming and removing materials, and giving parts to players. */
#include "edit/clip.h"
#include "edit/edit.h"
#include "edit/own-tools.h"
#include "level/prefab.h"
#include "support.h"

#define MATERIALS \
    "<material name='Oak' tool='rod' weight='3' stiffness='900' damping='4' solid='true'/>" \
    "<material name='Iron' tool='rod' weight='8'/>"
#define FRAME \
    "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='2 0' material='Oak'/>" \
    "<particle id='c' at='2 1'/><particle id='d' at='3 0' material='Iron'/>" \
    "<rod id='ab' on='a b' material='Oak' damping='0'/><rod id='bc' on='b c' material='Oak'/>" \
    "<rod id='bd' on='b d' material='Iron'/>"

static void test_rename(void)
{
    g_autoptr(DjLevel) level = test_level(
        MATERIALS FRAME "<rules demo-tool='Oak'><allow name='Oak'/>"
                        "<allow name='Bit' pattern-ref='e'/></rules><particle id='e' at='9 9'/>"
                        "<solution><particle id='s' at='1 1' material='Oak'/>"
                        "<particle id='t' at='4 4' group='Bit #1'/></solution>");

    g_assert_false(dj_own_tool_rename(level, DJ_MATERIAL, "Oak", "Iron", NULL));
    g_assert_false(dj_own_tool_rename(level, DJ_MATERIAL, "Oak", "rope", NULL));
    g_assert_true(dj_own_tool_rename(level, DJ_MATERIAL, "Oak", "Ash", NULL));
    g_assert_true(dj_own_tool_rename(level, DJ_ALLOW, "Bit", "Small ball", NULL));

    g_autofree char *xml = test_level_xml(level);
    g_assert_null(strstr(xml, "Oak"));
    assert_contains(xml, "demo-tool=\"Ash\"");
    assert_contains(xml, "group=\"Small ball #1\"");
    g_assert_cmpfloat(dj_level_number(level, dj_level_find(level, "bc"), "stiffness"), ==, 900);
}

static void test_removal_keeps_the_run(void)
{
    g_autoptr(DjLevel) level = test_level(MATERIALS FRAME "<rules><allow name='Oak'/></rules>");
    g_autoptr(DjWorld) before = dj_world_new(level, NULL);

    g_assert_true(dj_material_remove(level, "Oak", NULL));

    g_autofree char *xml = test_level_xml(level);
    g_autoptr(DjWorld) after = dj_world_new(level, NULL);
    g_assert_null(strstr(xml, "Oak"));
    g_assert_false(dj_part_is_set(test_part(level, "ab"), "damping"));
    test_run(before, 0.5);
    test_run(after, 0.5);
    g_assert_cmpfloat(test_position(after, "d").y, <, -0.5);
    assert_near(dj_vec_distance(test_position(before, "c"), test_position(after, "c")), 0, 1e-6);
    assert_near(dj_vec_distance(test_position(before, "d"), test_position(after, "d")), 0, 1e-6);
}

static void test_removal_that_would_lose(void)
{
    static const char *const cases[] = {
        "<particle id='rim' at='2.5 1'/><disc id='wheel' on='c rim'/>",
        "<solution><rod id='s' on='a c' material='Oak'/></solution>",
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(MATERIALS FRAME "%s", cases[i]);
        g_autofree char *before = test_level_xml(level);

        g_assert_false(dj_material_remove(level, "Oak", NULL));
        g_autofree char *after = test_level_xml(level);
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_turning_overrides_nothing(void)
{
    g_autoptr(DjLevel) level = test_level(MATERIALS FRAME);
    g_autoptr(GArray) all = dj_select_all(level);
    DjTransform turn = dj_rotation_about(dj_vec(0, 0), 30);

    dj_edit_transform_carrying(level, DJ_SLOTS(all), &turn);
    g_assert_cmpint(dj_part_n_set(test_part(level, "bc")), ==, 1);
}

static void test_split(void)
{
    g_autoptr(DjLevel) level = test_level(MATERIALS FRAME);
    int slot = dj_level_find(level, "bc"), joint = dj_edit_split(level, slot, 0.5, NULL);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);

    g_assert_cmpfloat(dj_level_number(level, slot, "stiffness"), ==, 1800);
    assert_near(dj_actor_mass(dj_world_actor(world, joint)), 1.5, 1e-9);
}

static void test_prefab_brings_its_materials(void)
{
    const char *path = test_file("frame.djlevel", "<level version='1'>" MATERIALS FRAME "</level>");
    g_autoptr(DjLevel) clip = dj_prefab_open(test_registry(), path, NULL, NULL);
    g_autoptr(DjLevel) level = test_level("<view from='-5 0' to='7 4'/>");
    g_autofree char *name = dj_rules_give_clip(level, clip, NULL);

    g_assert_cmpstr(name, ==, "frame");
    g_assert_cmpfloat(dj_part_vector(test_part(level, "a"), "at").x, >, 7);
    g_assert_cmpfloat(dj_level_number(level, dj_level_find(level, "bc"), "stiffness"), ==, 900);
}

static void test_giving_takes_the_keys(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0'/><particle id='b' at='2 0'/><piston id='ram' on='a b'/>"
        "<key id='z'/><wire id='w' from-ref='z' to-ref='ram' input='length'/><key id='other'/>");
    g_autofree char *name =
        dj_rules_give_parts(level, (const int[]){dj_level_find(level, "ram")}, 1, NULL);
    g_autofree char *xml = test_level_xml(level);

    assert_contains(xml, "<allow name=\"Piece\" pattern-ref=\"a b ram z w\"/>");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/own-tools/rename", test_rename);
    g_test_add_func("/own-tools/removal", test_removal_keeps_the_run);
    g_test_add_func("/own-tools/removal-that-would-lose", test_removal_that_would_lose);
    g_test_add_func("/own-tools/turning", test_turning_overrides_nothing);
    g_test_add_func("/own-tools/split", test_split);
    g_test_add_func("/own-tools/prefab", test_prefab_brings_its_materials);
    g_test_add_func("/own-tools/keys", test_giving_takes_the_keys);
    return g_test_run();
}
