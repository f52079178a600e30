/* Edits that change what is linked to what: delete, rename, weld and split. */
#include "helpers.h"
#include "level/history.h"

#define TRIANGLE \
    "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='2 0'/>" \
    "<particle id='c' at='1 1' mass='3'/>" \
    "<rod id='ab' on='a b'/><rod id='bc' on='b c'/><rod id='ca' on='c a'/>"

static void delete_ids(DjLevel *level, const char *ids)
{
    g_autoptr(GArray) slots = slots_of(level, ids);

    dj_edit_delete(level, DJ_SLOTS(slots));
    assert_whole(level);
}

static void test_delete_takes_dependants(void)
{
    g_autoptr(DjLevel) level = test_level(TRIANGLE "<acme.flag id='f' on='b' pole-ref='ca'/>"
                                                   "<acme.note id='n' about-ref='ab c f'/>");

    delete_ids(level, "b");
    g_assert_cmpstr(all_ids(level), ==, "a c ca n");
    assert_contains(xml_of(level), "about-ref=\"c\"");
}

static void test_delete_reaches_settings(void)
{
    g_autoptr(DjLevel) level =
        test_level("<view follow-ref='b'/><rules anchors-ref='a b'/>" TRIANGLE
                   "<solution><particle id='s' at='3 3'/><rod id='sb' on='s b'/>"
                   "<rod id='sa' on='s a'/></solution>");

    delete_ids(level, "b");
    g_assert_false(dj_part_is_set(dj_level_get(level, DJ_SLOT_VIEW), "follow-ref"));
    assert_contains(xml_of(level), "anchors-ref=\"a\"");
    assert_contains(xml_of(level), "id=\"sa\"");
    g_assert_null(strstr(xml_of(level), "id=\"sb\""));
}

static void test_delete_with_ends(void)
{
    g_autoptr(DjLevel) level =
        test_level(TRIANGLE "<particle id='l' at='0 -1' fixed='true'/>"
                            "<particle id='r' at='4 -1' fixed='true'/><wall id='floor' on='l r'/>");
    g_autoptr(GArray) slots = slots_of(level, "ab bc ca floor");

    /* The user fixed one and gave another a mass; the rest are only what the tools made. */
    dj_edit_delete_with_ends(level, DJ_SLOTS(slots), 0);
    g_assert_cmpstr(all_ids(level), ==, "a c");
}

static void test_delete_spares_earlier_ends(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='theirs' at='0 0'/>"
                                          "<particle id='mine' at='1 0'/>"
                                          "<rod id='r' on='theirs mine'/>");
    int rod = dj_level_find(level, "r");

    dj_edit_delete_with_ends(level, &rod, 1, dj_level_find(level, "mine"));
    g_assert_cmpstr(all_ids(level), ==, "theirs");
}

static void test_undo_restores_ids_and_order(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='e' at='0 0'/><particle id='d' at='1 0'/>"
                                          "<particle id='c' at='2 0'/><particle id='b' at='3 0'/>"
                                          "<particle id='a' at='4 0'/>");
    g_autoptr(DjHistory) history = dj_history_new(level, NULL, NULL);
    const char *before = xml_of(level);

    dj_history_begin(history, "Delete", NULL);
    delete_ids(level, "b a");
    dj_history_commit(history);
    g_assert_cmpstr(all_ids(level), ==, "e d c");
    dj_history_undo(history);
    g_assert_cmpstr(xml_of(level), ==, before);
}

static void test_rename(void)
{
    g_autoptr(DjLevel) level =
        test_level("<view follow-ref='b'/>" TRIANGLE
                   "<solution><particle id='s' at='3 3'/><rod id='sb' on='s b'/></solution>");
    int slot = dj_level_find(level, "b");
    const char *const refused[] = {"a", "s", "two words", ""};

    for (int i = 0; i < DJ_COUNT(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(dj_edit_rename(level, slot, refused[i], &error));
        g_assert_error(error, DJ_ERROR, DJ_ERROR_INVALID);
    }
    g_assert_true(dj_edit_rename(level, slot, "おもり", NULL));
    g_assert_cmpint(dj_level_find(level, "b"), ==, -1);
    assert_contains(xml_of(level), "on=\"a おもり\"");
    assert_contains(xml_of(level), "on=\"s おもり\"");
    assert_contains(xml_of(level), "follow-ref=\"おもり\"");
    assert_whole(level);
}

static void test_weld(void)
{
    g_autoptr(DjLevel) level =
        test_level("<rules anchors-ref='a b'/>" TRIANGLE "<acme.note id='n' about-ref='ca'/>");

    /* The rod between them goes, and the other two would be one and the same. */
    dj_edit_weld(level, dj_level_find(level, "a"), dj_level_find(level, "b"));
    g_assert_cmpstr(all_ids(level), ==, "b c bc n");
    assert_at(level, "b", 2, 0);
    assert_contains(xml_of(level), "anchors-ref=\"b\"");
    assert_contains(xml_of(level), "about-ref=\"bc\"");
    assert_whole(level);
}

static void test_weld_and_fixing(void)
{
    static const struct {
        const char *id;
        bool fixes;
    } cases[] = {{"bare", true}, {"wall-end", true}, {"a", false}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level =
            test_level(TRIANGLE "<particle id='joint' at='5 5'/>"
                                "<particle id='bare' at='7 0' fixed='true'/>"
                                "<particle id='wall-end' at='8 0' fixed='true'/>"
                                "<particle id='far' at='9 0' fixed='true'/>"
                                "<wall id='w' on='wall-end far'/>");
        dj_edit_weld(level, dj_level_find(level, cases[i].id), dj_level_find(level, "joint"));
        g_assert_cmpint(dj_part_flag(test_part(level, "joint"), "fixed"), ==, cases[i].fixes);
    }
}

static void test_weld_keeps_parts_that_differ(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0'/><particle id='b' at='1 0'/><particle id='c' at='1 1'/>"
        "<rod id='rigid' on='a b'/><rod id='spring' on='a c' stiffness='50'/>");

    dj_edit_weld(level, dj_level_find(level, "c"), dj_level_find(level, "b"));
    g_assert_cmpstr(all_ids(level), ==, "a b rigid spring");
}

static void test_split(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0' fixed='true'/><particle id='b' at='4 0'/>"
                   "<rod id='r' on='a b' length='6' strength='90' group='arm'/>");
    int joint = dj_edit_split(level, dj_level_find(level, "r"), 0.25);
    const DjPart *first = test_part(level, "r"), *second = dj_level_get(level, joint + 1);
    const char *id = dj_part_id(dj_level_get(level, joint));

    assert_at(level, id, 1, 0);
    g_assert_false(dj_part_flag(dj_level_get(level, joint), "fixed"));
    g_assert_cmpstr(dj_part_text(dj_level_get(level, joint), "group"), ==, "arm");
    g_assert_cmpstr(dj_part_on(first, 1), ==, id);
    g_assert_cmpstr(dj_part_on(second, 0), ==, id);
    g_assert_cmpstr(dj_part_on(second, 1), ==, "b");
    g_assert_cmpfloat(dj_part_number(first, "length"), ==, 1.5);
    g_assert_cmpfloat(dj_part_number(second, "length"), ==, 4.5);
    g_assert_cmpfloat(dj_part_number(second, "strength"), ==, 90);
    g_assert_false(dj_edit_can_split(level, joint));
}

static void test_split_wall_stays_fixed(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='0 0' fixed='true'/><particle id='b' at='4 0' fixed='true'/>"
        "<wall id='w' on='a b'/>");

    g_assert_true(dj_part_flag(
        dj_level_get(level, dj_edit_split(level, dj_level_find(level, "w"), 0.5)), "fixed"));
}

static void test_select(void)
{
    g_autoptr(DjLevel) level =
        test_level(TRIANGLE "<particle id='far' at='9 9'/><acme.note id='n' about-ref='a far'/>"
                            "<particle id='gem' at='1 0'/><jewel id='j' on='gem' in-ref='ab'/>");
    g_autoptr(GArray) corner = slots_of(level, "c");
    g_autoptr(GArray) side = slots_of(level, "a c");

    g_assert_cmpstr(ids_of(level, dj_select_connected(level, DJ_SLOTS(corner))), ==,
                    "a b c ab bc ca gem j");
    g_assert_cmpstr(ids_of(level, dj_select_spanned(level, DJ_SLOTS(side))), ==, "a c ca");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/delete/takes-dependants", test_delete_takes_dependants);
    g_test_add_func("/edit/delete/reaches-settings", test_delete_reaches_settings);
    g_test_add_func("/edit/delete/with-ends", test_delete_with_ends);
    g_test_add_func("/edit/delete/spares-earlier-ends", test_delete_spares_earlier_ends);
    g_test_add_func("/edit/delete/undo-restores-ids-and-order", test_undo_restores_ids_and_order);
    g_test_add_func("/edit/rename", test_rename);
    g_test_add_func("/edit/weld/merges", test_weld);
    g_test_add_func("/edit/weld/fixing", test_weld_and_fixing);
    g_test_add_func("/edit/weld/keeps-parts-that-differ", test_weld_keeps_parts_that_differ);
    g_test_add_func("/edit/split/shares-length", test_split);
    g_test_add_func("/edit/split/wall-stays-fixed", test_split_wall_stays_fixed);
    g_test_add_func("/edit/select", test_select);
    return g_test_run();
}
