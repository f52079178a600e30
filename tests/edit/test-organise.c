#include "edit/organise.h"
#include "helpers.h"

#define PARTS \
    "<particle id='a' at='0 0'/><particle id='b' at='1 0'/><rod id='r' on='a b'/>" \
    "<particle id='c' at='2 0' layer='front'/>"

static void assert_names(const DjLevel *level, const char *kind, const char *expected)
{
    g_auto(GStrv) names = dj_collection_names(level, kind);
    g_autofree char *joined = g_strjoinv("|", names);

    g_assert_cmpstr(joined, ==, expected);
}

static void test_groups(void)
{
    g_autoptr(DjLevel) level = test_level(PARTS);
    const char *before = xml_of(level);
    g_autoptr(GArray) rod = slots_of(level, "r");
    g_autoptr(GArray) loose = slots_of(level, "c");
    g_autoptr(GArray) one_of_each = slots_of(level, "a c");

    dj_edit_group(level, DJ_SLOTS(rod), "Arm & <hand>");
    dj_edit_group(level, DJ_SLOTS(loose), "Arm & <hand>");
    assert_names(level, DJ_GROUP, "Arm & <hand>|Arm & <hand> 2");
    g_assert_cmpstr(ids_of(level, dj_select_members(level, DJ_GROUP, "Arm & <hand>")), ==, "a b r");
    assert_whole(level);
    dj_edit_ungroup(level, DJ_SLOTS(one_of_each));
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_layers(void)
{
    g_autoptr(DjLevel) level = test_level(PARTS);
    g_autoptr(GError) error = NULL;

    dj_collection_add(level, DJ_LAYER, "back");
    assert_names(level, DJ_LAYER, "back|front");
    dj_layer_set_flag(level, "front", "locked", true);
    g_assert_cmpstr(ids_of(level, dj_select_all(level)), ==, "a b r");

    g_assert_false(dj_collection_rename(level, DJ_LAYER, "front", "back", &error));
    assert_contains(error->message, "back");
    g_assert_true(dj_collection_rename(level, DJ_LAYER, "front", "near", NULL));
    g_assert_true(dj_layer_get_flag(level, "near", "locked"));
    g_assert_false(dj_layer_get_flag(level, "near", "hidden"));
    g_assert_cmpstr(dj_part_text(test_part(level, "c"), DJ_LAYER), ==, "near");
    assert_whole(level);

    dj_collection_remove(level, DJ_LAYER, "near");
    assert_names(level, DJ_LAYER, "back");
    g_assert_cmpstr(ids_of(level, dj_select_all(level)), ==, "a b r c");
}

static void test_ungroup_keeps_own_properties(void)
{
    g_autoptr(DjLevel) level =
        test_level("<group name='g'><property name='score' value='9'/></group>"
                   "<particle id='a' at='0 0' group='g'/>");
    g_autoptr(GArray) slots = slots_of(level, "a");

    dj_edit_ungroup(level, DJ_SLOTS(slots));
    g_assert_false(dj_part_is_set(test_part(level, "a"), "group"));
    assert_contains(xml_of(level), "score");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/organise/groups", test_groups);
    g_test_add_func("/edit/organise/layers", test_layers);
    g_test_add_func("/edit/ungroup-keeps-own-properties", test_ungroup_keeps_own_properties);
    return g_test_run();
}
