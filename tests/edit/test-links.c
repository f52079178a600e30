/* Edits that change what is linked to what: delete and rename. */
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
    g_assert_null(dj_edit_delete_with_ends(level, DJ_SLOTS(slots)));
    g_assert_cmpstr(all_ids(level), ==, "a c");
}

static void test_delete_spares_what_is_locked_or_hidden(void)
{
    static const char *const flags[] = {"locked", "hidden"};

    for (int i = 0; i < DJ_COUNT(flags); i++) {
        g_autoptr(DjLevel) level = test_level(
            "<layer name='Frame' %s='true'/><particle id='a' at='-2 0'/><particle id='b' at='0 0'/>"
            "<rod id='kept' on='a b' layer='Frame'/><particle id='loose' at='2 1'/>"
            "<particle id='c' at='3 1'/><rope id='tie' on='b c'/><rod id='free' on='b loose'/>"
            "<timer id='t' releases-ref='tie' layer='Frame'/>",
            flags[i]);
        g_autoptr(GArray) all = dj_select_all(level);
        g_autofree char *notice = dj_edit_delete_with_ends(level, DJ_SLOTS(all));

        g_assert_cmpstr(all_ids(level), ==, "a b kept c tie t");
        assert_contains(notice, "“kept”");
        assert_contains(notice, flags[i]);
        assert_whole(level);
    }
}

static void test_delete_spares_a_labelled_end(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0' fixed='true' tags='spawn'/>"
                   "<particle id='b' at='1 0' fixed='true'/><wall id='w' on='a b'/>");
    int wall = dj_level_find(level, "w");

    g_assert_null(dj_edit_delete_with_ends(level, &wall, 1));
    g_assert_cmpstr(all_ids(level), ==, "a");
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

static void test_delete_keeps_a_filter(void)
{
    static const struct {
        const char *user, *doomed, *left;
    } cases[] = {
        {"<trigger id='u' from='0 0' to='1 1' parts-ref='c'/>", "c", NULL},
        {"<no-go id='u' from='0 0' to='1 1' parts-ref='bc ca'/>", "c", NULL},
        {"<emitter id='u' on='a b' cues-ref='t'/><cue-track id='t'/>", "t", NULL},
        {"<no-go id='u' from='0 0' to='1 1' parts-ref='c'/>", "c u", "a b ab"},
        {"<no-go id='u' from='0 0' to='1 1' parts-ref='c b'/>", "c", "a b ab u"},
        {"<no-go id='u' from='0 0' to='1 1' parts-ref='c' tag='ball'/>", "c", "a b ab u"},
        {"<goal id='u' from='0 0' to='1 1' parts-ref='c'/>", "c", "a b ab u"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(TRIANGLE "%s", cases[i].user);
        g_autoptr(GArray) slots = slots_of(level, cases[i].doomed);
        const char *before = xml_of(level);
        g_autofree char *notice = dj_edit_delete_with_ends(level, DJ_SLOTS(slots));

        if (cases[i].left) {
            g_assert_null(notice);
            g_assert_cmpstr(all_ids(level), ==, cases[i].left);
        } else {
            assert_contains(notice, "“u” would lose every part");
            g_assert_cmpstr(xml_of(level), ==, before);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/delete/takes-dependants", test_delete_takes_dependants);
    g_test_add_func("/edit/delete/reaches-settings", test_delete_reaches_settings);
    g_test_add_func("/edit/delete/with-ends", test_delete_with_ends);
    g_test_add_func("/edit/delete/spares-what-is-locked-or-hidden",
                    test_delete_spares_what_is_locked_or_hidden);
    g_test_add_func("/edit/delete/spares-a-labelled-end", test_delete_spares_a_labelled_end);
    g_test_add_func("/edit/delete/undo-restores-ids-and-order", test_undo_restores_ids_and_order);
    g_test_add_func("/edit/rename", test_rename);
    g_test_add_func("/edit/select", test_select);
    g_test_add_func("/edit/delete/keeps-a-filter", test_delete_keeps_a_filter);
    return g_test_run();
}
