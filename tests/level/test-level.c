#include "level/history.h"
#include "level/retype.h"
#include "modules/modules.h"
#include "support.h"

static const char *const assembly =
    "<particle id='a' at='0 0' group='lift'/><particle id='b' at='1 0' group='lift'/>"
    "<rod id='r' on='a b'/><acme.bell id='bell' rings-ref='r far'><on hit-ref='a'/></acme.bell>"
    "<particle id='far' at='9 9'/>";

static void move(DjLevel *level, const char *id, double x)
{
    DjPart *moved = dj_part_copy(test_part(level, id));

    dj_part_set_vector(moved, "at", dj_vec(x, 0));
    dj_level_put(level, dj_level_find(level, id), moved);
}

static void count_change(int slot, const DjPart *before, const DjPart *after, void *count)
{
    ++*(int *)count;
}

static void test_copies_are_independent(void)
{
    g_autoptr(DjLevel) level = dj_level_new(test_registry());
    int n_changes = 0;

    for (int i = 0; i < 3000; i++)
        dj_level_add_particle(level, dj_vec(i, 0), NULL);
    g_autoptr(DjLevel) copy = dj_level_copy(level);
    move(level, "p1000", -1);
    dj_level_put(level, dj_level_find(level, "p7"), NULL);
    dj_level_add_particle(copy, dj_vec(0, 0), "id=new");

    g_assert_cmpfloat(dj_part_vector(test_part(copy, "p1000"), "at").x, ==, 999);
    g_assert_cmpint(dj_level_find(level, "p7"), ==, -1);
    g_assert_cmpint(dj_level_find(copy, "p7"), ==, DJ_FIRST_SLOT + 6);
    g_assert_cmpint(dj_level_find(level, "new"), ==, -1);
    dj_level_diff(level, copy, count_change, &n_changes);
    g_assert_cmpint(n_changes, ==, 3);
}

static void test_fresh_ids_avoid_the_solution(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='p1' at='0 0'/><solution><particle id='p2' at='0 0'/></solution>");

    g_assert_cmpstr(dj_level_add_particle(level, dj_vec(0, 0), NULL), ==, "p3");
    g_assert_cmpstr(dj_level_add_part(level, "acme.winch", NULL, NULL), ==, "winch1");
}

static void test_users_follow_edits(void)
{
    g_autoptr(DjLevel) level = test_level("%s", assembly);
    int rod = dj_level_find(level, "r");
    g_autoptr(DjLevel) indexed = dj_level_copy(level);

    dj_level_index_users(indexed);
    for (DjLevel **each = (DjLevel *[]){level, indexed, NULL}; *each; each++) {
        g_autoptr(GArray) before = dj_level_users(*each, "a");
        dj_level_put(*each, dj_level_find(*each, "bell"), NULL);
        g_autoptr(GArray) after = dj_level_users(*each, "a");

        g_assert_cmpuint(before->len, ==, 2);
        g_assert_cmpuint(after->len, ==, 1);
        g_assert_cmpint(g_array_index(after, int, 0), ==, rod);
    }
}

static void test_pasted_links_point_at_the_copies(void)
{
    g_autoptr(DjLevel) level = test_level("%s", assembly);
    int chosen[] = {dj_level_find(level, "r"), dj_level_find(level, "bell")};
    g_autoptr(DjLevel) clipboard = dj_level_extract(level, chosen, DJ_COUNT(chosen));

    dj_level_paste(level, clipboard);
    dj_level_paste(level, clipboard);
    g_autofree char *xml = test_level_xml(level);
    assert_contains(xml, "<particle id=\"b2\" at=\"1 0\" group=\"lift 3\"/>\n"
                         "  <rod id=\"r2\" on=\"a2 b2\"/>\n"
                         "  <acme.bell id=\"bell2\" rings-ref=\"r2\"><on hit-ref=\"a2\"/>");
    g_assert_cmpint(dj_level_n_parts(level), ==, 5 + 2 * 4);
}

static void edit(DjHistory *history, DjLevel *level, const char *merge_key, double x)
{
    dj_history_begin(history, "Move", merge_key);
    move(level, "a", x);
    dj_history_commit(history);
}

static void test_undo_brings_back_ids_and_order(void)
{
    g_autoptr(DjLevel) level = test_level("%s", assembly);
    g_autoptr(DjHistory) history = dj_history_new(level, NULL, NULL);
    g_autofree char *before = test_level_xml(level);

    dj_history_begin(history, "Delete", NULL);
    dj_level_put(level, dj_level_find(level, "far"), NULL);
    dj_level_put(level, dj_level_find(level, "bell"), NULL);
    dj_history_commit(history);
    dj_history_undo(history);

    g_autofree char *after = test_level_xml(level);
    g_assert_cmpstr(after, ==, before);
    dj_history_redo(history);
    g_assert_cmpint(dj_level_n_parts(level), ==, 3);
}

static void test_steps_merge_and_vanish(void)
{
    g_autoptr(DjLevel) level = test_level("%s", assembly);
    g_autoptr(DjHistory) history = dj_history_new(level, NULL, NULL);

    edit(history, level, NULL, 0);
    g_assert_null(dj_history_undo_label(history));
    edit(history, level, "nudge", 1);
    edit(history, level, "nudge", 0);
    g_assert_null(dj_history_undo_label(history));

    edit(history, level, "nudge", 1);
    edit(history, level, "nudge", 2);
    guint saved = dj_history_mark(history);
    edit(history, level, "nudge", 3);
    g_assert_cmpuint(dj_history_state(history), !=, saved);
    dj_history_undo(history);
    g_assert_cmpuint(dj_history_state(history), ==, saved);
    dj_history_undo(history);
    g_assert_cmpfloat(dj_part_vector(test_part(level, "a"), "at").x, ==, 0);
}

static void test_a_rewound_step_uses_the_same_slots(void)
{
    g_autoptr(DjLevel) level = test_level("%s", assembly);
    g_autoptr(DjHistory) history = dj_history_new(level, NULL, NULL);
    int n_slots = dj_level_n_slots(level);

    dj_history_begin(history, "Draw", NULL);
    for (int i = 0; i < 3; i++) {
        dj_history_rewind(history);
        g_assert_cmpint(dj_level_find(level, dj_level_add_particle(level, dj_vec(i, 0), NULL)), ==,
                        n_slots);
    }
    dj_history_cancel(history);
    g_assert_cmpint(dj_level_n_slots(level), ==, n_slots);
    g_assert_null(dj_history_undo_label(history));
}

/* As when a plugin is set aside and then loaded again. A rod's default is no damping. */
static void test_retyping_keeps_defaults_that_override(void)
{
    g_autoptr(DjRegistry) without_rods = dj_registry_new_full(NULL, DJ_ON("rod"));
    g_autoptr(DjLevel) level = test_level(
        "<material name='Oak' damping='4'/><particle id='a' at='0 0'/><particle id='b' at='1 0'/>"
        "<rod id='before' on='a b' damping='0' material='Oak'/>"
        "<rod id='after' on='a b' material='Oak' damping='0'/>");
    g_autofree char *xml = test_level_xml(level);

    dj_level_retype(level, without_rods);
    g_assert_null(dj_part_type(test_part(level, "before")));
    dj_level_retype(level, test_registry());
    g_assert_nonnull(dj_part_type(test_part(level, "before")));
    g_assert_true(dj_part_is_set(test_part(level, "before"), "damping"));

    g_autofree char *retyped = test_level_xml(level);
    g_assert_cmpstr(retyped, ==, xml);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/copies", test_copies_are_independent);
    g_test_add_func("/level/fresh-ids", test_fresh_ids_avoid_the_solution);
    g_test_add_func("/level/users", test_users_follow_edits);
    g_test_add_func("/level/paste", test_pasted_links_point_at_the_copies);
    g_test_add_func("/history/ids-and-order", test_undo_brings_back_ids_and_order);
    g_test_add_func("/history/merge", test_steps_merge_and_vanish);
    g_test_add_func("/history/rewind", test_a_rewound_step_uses_the_same_slots);
    g_test_add_func("/level/retype", test_retyping_keeps_defaults_that_override);
    return g_test_run();
}
