#include "edit/clip.h"
#include "edit/select.h"
#include "game/place.h"
#include "helpers.h"

#define ASSEMBLY \
    "<particle id='a' at='0 0' group='crane'/><particle id='b' at='1 0' group='crane'/>" \
    "<rod id='r' on='a b' group='crane'/><particle id='other' at='5 5'/>" \
    "<acme.latch id='l' on='a' holds-ref='r other'/>"

static char *copy_as_text(const DjLevel *level, const char *ids)
{
    g_autoptr(GArray) slots = slots_of(level, ids);
    g_autoptr(DjLevel) clip = dj_clip_new(level, DJ_SLOTS(slots));

    return dj_clip_to_text(clip);
}

static int paste_text(DjLevel *level, const char *text, DjVec offset)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) clip = dj_clip_from_text(test_registry(), text, "Clipboard", &error);

    g_assert_no_error(error);
    return dj_edit_paste(level, clip, offset);
}

/* The four parts from `first` on are a, b, r and l, and are linked only to each other. */
static void assert_linked_copy(const DjLevel *level, int first, double x)
{
    const DjPart *rod = dj_level_get(level, first + 2), *latch = dj_level_get(level, first + 3);
    DjValue holds = dj_part_get(latch, "holds-ref");

    g_assert_cmpfloat(dj_particle_at(level, first).x, ==, x);
    g_assert_cmpint(dj_end_slot(level, rod, 0), ==, first);
    g_assert_cmpint(dj_end_slot(level, rod, 1), ==, first + 1);
    g_assert_cmpint(dj_end_slot(level, latch, 0), ==, first);
    g_assert_cmpint(holds.count, ==, 1);
    g_assert_cmpint(dj_level_find(level, holds.refs[0]), ==, first + 2);
}

static void test_paste_twice_and_elsewhere(void)
{
    g_autoptr(DjLevel) level = test_level(ASSEMBLY);
    g_autoptr(DjLevel) other = test_level("<particle id='b' at='9 9'/>");
    g_autofree char *text = copy_as_text(level, "a b");
    int first = paste_text(level, text, dj_vec(10, 0));
    int second = paste_text(level, text, dj_vec(20, 0));

    assert_linked_copy(level, first, 10);
    assert_linked_copy(level, second, 20);
    assert_linked_copy(other, paste_text(other, text, dj_vec(0, 0)), 0);
    g_assert_cmpstr(dj_part_text(dj_level_get(level, first), "group"), ==, "crane 2");
    g_assert_cmpstr(dj_part_text(dj_level_get(level, second), "group"), ==, "crane 3");
    assert_at(other, "b", 9, 9);
    assert_whole(level);
    assert_whole(other);
}

static void test_back_from_a_chat(void)
{
    g_autoptr(DjLevel) level = test_level(ASSEMBLY);
    g_autofree char *text = copy_as_text(level, "a b");
    g_autofree char *message = g_strdup_printf("Try <this> & see:\r\n```xml\r\n  %s```\nOK?", text);

    assert_linked_copy(level, paste_text(level, message, dj_vec(0, 0)), 0);
}

static void test_bad_text(void)
{
    static const char *const cases[][2] = {
        {"Hello", "holds no level"},
        {"<level version='1'><particle id='a' at='0 0'/>", "Clipboard:1:"},
        {"<level version='1'>\n<rod id='r' on='a b'/></level>", "Clipboard:2:"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(dj_clip_from_text(test_registry(), cases[i][0], "Clipboard", &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_assets_follow_the_text(void)
{
    const char *path = test_file("sky.djlevel", "<level version='1'>"
                                                "<acme.sky id='s' image-file='sky.txt'/></level>");
    g_autoptr(DjLevel) level = dj_level_load(test_registry(), path, NULL);
    g_autoptr(DjLevel) other = test_level("%s", "");
    g_autofree char *text = copy_as_text(level, "s");

    test_file("sky.txt", "blue");
    paste_text(other, text, dj_vec(0, 0));
    g_autoptr(GBytes) asset =
        dj_level_read_asset(other, dj_part_text(test_part(other, "s"), "image-file"), NULL);
    g_assert_cmpmem(g_bytes_get_data(asset, NULL), g_bytes_get_size(asset), "blue", 4);
}

static void test_every_stamp_is_whole_and_grouped(void)
{
    g_autoptr(DjLevel) level = test_level("%s", "");

    for (const DjStamp *const *stamp = dj_registry_stamps(test_registry()); *stamp; stamp++) {
        g_autoptr(DjPart) options =
            dj_part_new_options((*stamp)->properties, (*stamp)->n_properties);
        g_autoptr(DjLevel) parts = dj_stamp_make(test_registry(), *stamp, options);
        dj_edit_paste(level, parts, dj_vec(3, 4));
    }
    g_assert_cmpint(dj_level_n_parts(level), >, 0);
    g_assert_cmpstr(ids_of(level, dj_select_members(level, "group", "")), ==, "");
    assert_whole(level);
}

#define WIRED \
    "<particle id='a' at='0 0'/><particle id='b' at='1 0' mass='2'/><particle id='c' at='2 0'/>" \
    "<rod id='ab' on='a b' strength='7'/><rod id='bc' on='b c'/><timer id='t' releases-ref='bc'/>"

static void test_cut_holds_all_that_went(void)
{
    g_autoptr(DjLevel) level = test_level(WIRED);
    int a = dj_level_find(level, "a");
    g_autoptr(DjLevel) clip = dj_edit_cut(level, &a, 1, NULL);

    g_assert_cmpstr(all_ids(level), ==, "b c bc t");
    g_assert_cmpstr(all_ids(clip), ==, "a b ab");
}

static void test_cut_keeps_references(void)
{
    static const char *const cases[][2] = {{"bc", "“t” refers to the selection"},
                                           {"t", "“t” refers to “bc”"}};

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjLevel) level = test_level(WIRED);
        g_autoptr(GArray) slots = slots_of(level, cases[i][0]);
        g_autoptr(GError) error = NULL;
        const char *before = xml_of(level);

        g_assert_null(dj_edit_cut(level, DJ_SLOTS(slots), &error));
        assert_contains(error->message, cases[i][1]);
        g_assert_cmpstr(xml_of(level), ==, before);
    }
}

static void test_duplicate_keeps_references(void)
{
    g_autoptr(DjLevel) level = test_level(ASSEMBLY);
    g_autoptr(GArray) slots = slots_of(level, "a b");
    int first = duplicate_by(level, slots, dj_vec(3, 0));
    DjValue holds = dj_part_get(dj_level_get(level, first + 3), "holds-ref");

    g_assert_cmpfloat(dj_particle_at(level, first).x, ==, 3);
    g_assert_cmpint(holds.count, ==, 2);
    g_assert_cmpint(dj_level_find(level, holds.refs[0]), ==, first + 2);
    g_assert_cmpstr(holds.refs[1], ==, "other");
    g_assert_cmpstr(dj_part_text(dj_level_get(level, first), "group"), ==, "crane 2");
    assert_whole(level);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/clip/paste-twice-and-elsewhere", test_paste_twice_and_elsewhere);
    g_test_add_func("/edit/clip/back-from-a-chat", test_back_from_a_chat);
    g_test_add_func("/edit/clip/bad-text", test_bad_text);
    g_test_add_func("/edit/clip/assets-follow-the-text", test_assets_follow_the_text);
    g_test_add_func("/edit/clip/every-stamp", test_every_stamp_is_whole_and_grouped);
    g_test_add_func("/edit/clip/cut-holds-all-that-went", test_cut_holds_all_that_went);
    g_test_add_func("/edit/clip/cut-keeps-references", test_cut_keeps_references);
    g_test_add_func("/edit/clip/duplicate-keeps-references", test_duplicate_keeps_references);
    return g_test_run();
}
