#include "converting.h"

static char *saved(const DjLevel *level)
{
    const char *path = test_path("saved.djlevel");
    g_assert_true(dj_level_save(level, path, NULL));
    return test_read(path);
}

static const char *export_map(const DjLevel *level)
{
    const char *path = test_path("level.tmx");
    g_free(export_level("tmx", level, path));
    return path;
}

static void assert_comes_back(const DjLevel *level)
{
    g_auto(Imported) back = import("tmx", export_map(level), NULL);
    g_autofree char *before = saved(level), *after = saved(back.level);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpstr(back.notes, ==, "");
}

static void test_round_trip(void)
{
    g_autoptr(DjLevel) level = load_everything();
    assert_comes_back(level);
    g_autofree char *notes = export_level("tmx", level, test_path("level.tmx"));
    assert_contains(notes, "does not hold them");

    g_autoptr(DjLevel) empty = dj_level_new(test_registry());
    assert_comes_back(empty);
}

static void test_stamps_come_back(void)
{
    const DjStamp *const *stamps = dj_registry_stamps(test_registry());
    g_assert_nonnull(stamps[0]);
    for (const DjStamp *const *stamp = stamps; *stamp; stamp++) {
        g_autoptr(DjLevel) level = dj_level_new(test_registry());
        g_autoptr(DjPart) options =
            dj_part_new_options((*stamp)->properties, (*stamp)->n_properties);
        (*stamp)->make(level, options);
        assert_comes_back(level);
    }
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Tiled sorts properties by name, so compare a level's words in any order. */
static char *sorted_words(const DjLevel *level)
{
    g_autofree char *xml = saved(level);
    g_auto(GStrv) words = g_strsplit_set(xml, " \n/>", -1);
    qsort(words, g_strv_length(words), sizeof *words, compare_texts);
    return g_strjoinv(" ", words);
}

static Imported through_tiled(const DjLevel *level)
{
    const char *resaved = test_path("resaved.tmx");
    g_auto(TestResult) result =
        test_spawn("tiled", "--export-map", "tmx", export_map(level), resaved, NULL);
    g_assert_cmpint(result.status, ==, 0);
    return import("tmx", resaved, NULL);
}

static void test_through_tiled(void)
{
    if (!test_have_programs("tiled"))
        return;
    g_autoptr(DjLevel) level = load_everything();
    g_auto(Imported) back = through_tiled(level);
    g_autofree char *before = sorted_words(level), *after = sorted_words(back.level);
    g_assert_cmpstr(after, ==, before);
}

/* Changes the map's text as an edit in Tiled would. */
static const char *export_and_edit(const DjLevel *level, const char *find, const char *replace)
{
    g_autofree char *text = test_read(export_map(level));
    g_autoptr(GString) edited = g_string_new(text);
    g_assert_cmpuint(g_string_replace(edited, find, replace, 1), ==, 1);
    return test_file("edited.tmx", edited->str);
}

/* The map is of a rod from (0, 0) to (1, 0), which are pixels (150, 150) and (250, 150). */
static const char *edit_map(const char *find, const char *replace)
{
    g_autoptr(DjLevel) level = test_level("<layer name='L'/><particle id='a' at='0 0' layer='L'/>"
                                          "<particle id='b' at='1 0'/><rod id='r' on='a b'/>");
    return export_and_edit(level, find, replace);
}

#define LAST_OBJECT "  <object id=\"3\""

static void test_edits_in_tiled(void)
{
    g_auto(Imported) moved = import("tmx",
                                    edit_map("x=\"245\" y=\"145\" width=\"10\" height=\"10\"",
                                             "x=\"300\" y=\"0\" width=\"40\" height=\"40\""),
                                    NULL);
    const DjPart *b = test_part(moved.level, "b");
    assert_near(dj_part_vector(b, "at").x, 1.7, 1e-9);
    assert_near(dj_part_vector(b, "at").y, 1.3, 1e-9);
    assert_near(dj_part_number(b, "radius"), 0.2, 1e-9);

    g_auto(Imported) added = import(
        "tmx",
        edit_map(LAST_OBJECT,
                 "<object id='8' type='rod'><properties><property name='dejeweled:id' value='r'/>"
                 "<property name='on:2' type='object' value='1'/><property name='on:1' "
                 "type='object' value='2'/>"
                 "<property name='stiffness' type='float' value='9'/><property name='score' "
                 "type='int' value='4'/>"
                 "</properties></object>"
                 "<object id='9' x='150' y='250' width='100' height='50'/>" LAST_OBJECT),
        NULL);
    const DjPart *copy = test_part(added.level, "r-1");
    g_assert_cmpstr(dj_part_on(copy, 0), ==, "b");
    assert_near(dj_part_number(copy, "stiffness"), 9, 1e-12);
    g_assert_cmpstr(designers_property(copy, "score"), ==, "integer 4");
    assert_box(walls_box(added.level, NULL), 0, -1.5, 1, -1, 1e-9);

    g_auto(Imported) hidden =
        import("tmx", edit_map("name=\"L\"", "name=\"L\" visible=\"0\""), NULL);
    g_autofree char *xml = test_level_xml(hidden.level);
    assert_contains(xml, "<layer name=\"L\" hidden=\"true\"/>");
    g_assert_cmpint(dj_level_n_parts(hidden.level), ==, 3);
}

static void test_area_follows_its_box(void)
{
    g_autoptr(DjLevel) level = test_level("<build-zone id='zone' from='2 0' to='0 1'/>");
    assert_comes_back(level);

    g_auto(Imported) back =
        import("tmx", export_and_edit(level, "width=\"200\"", "width=\"350\""), NULL);
    g_autofree char *xml = test_level_xml(back.level);
    assert_contains(xml, "from=\"3.5 0\" to=\"0 1\"");
}

/* The zone's top left corner is (0, 1), and Tiled turns it clockwise about that. */
static Imported turn_zone(const char *degrees)
{
    g_autoptr(DjLevel) level = test_level("<build-zone id='zone' from='0 0' to='2 1'/>");
    g_autofree char *turned = g_strdup_printf("rotation=\"%s\" width=\"200\"", degrees);
    return import("tmx", export_and_edit(level, "width=\"200\"", turned), NULL);
}

static DjBox zone_box(const DjLevel *level)
{
    const DjPart *zone = test_part(level, "zone");
    return dj_box(dj_part_vector(zone, "from"), dj_part_vector(zone, "to"));
}

static void test_turned_parts(void)
{
    g_auto(Imported) quarter = turn_zone("90"), slanted = turn_zone("-30");
    assert_box(zone_box(quarter.level), -1, -1, 0, 1, 1e-6);
    g_assert_cmpstr(quarter.notes, ==, "");
    assert_box(zone_box(slanted.level), 0, 1 - sqrt(0.75), sqrt(3) + 0.5, 2, 1e-6);
    assert_contains(slanted.notes, "1 area cannot be at a slant");

    g_auto(Imported) disc = import("tmx", edit_map("x=\"245\"", "rotation=\"45\" x=\"245\""), NULL);
    const DjPart *b = test_part(disc.level, "b");
    assert_near(dj_part_vector(b, "at").x, 0.95, 1e-6);
    assert_near(dj_part_vector(b, "at").y, 0.05 - 0.05 * G_SQRT2, 1e-6);
    assert_near(dj_part_number(b, "radius"), 0.05, 1e-9);
}

/* Values that Tiled's own types would refuse or change. */
static void test_awkward_values(void)
{
    g_autoptr(DjLevel) level = test_level(
        "<particle id='a' at='1e12 0.1' radius='0.0123456789'>"
        "<property name='big' type='integer' value='5000000000'/>"
        "<property name='exponent' type='integer' value='1e3'/>"
        "<property name='least' type='integer' value='-2147483648'/>"
        "<property name='empty' type='number' value=''/>"
        "<property name='wrong' type='number' value='many'/>"
        "<property name='flag' type='flag' value='no'/>"
        "<property name='a:b' type='color' value='red'/>"
        "<property name='twice' type='text' value='1'/><property name='twice' value='2'/>"
        "<property name='noted' value='1' why='because'/></particle>"
        "<acme.thing id='t' art-file=''/>");
    assert_comes_back(level);
    if (!test_have_programs("tiled"))
        return;

    g_auto(Imported) back = through_tiled(level);
    const DjPart *a = test_part(back.level, "a");
    g_assert_cmpstr(designers_property(a, "big"), ==, "integer 5000000000");
    g_assert_cmpstr(designers_property(a, "exponent"), ==, "integer 1e3");
    g_assert_cmpstr(designers_property(a, "flag"), ==, "flag no");
}

static void test_bad_edits(void)
{
    static const char *const cases[][3] = {
        {"type=\"object\" value=\"2\"", "type=\"object\" value=\"77\"", "links to object 77"},
        {"<object id=\"3\"", "<object id=\"2\"", "another object has the same id"},
        {"type=\"rod\"", "type=\"a b\"", "cannot name a type"},
        {"name=\"on:2\"", "name=\"other\"", "edited.tmx:20: "},
        {"value=\"100\"", "value=\"0\"", "must be a number above 0"},
    };
    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_refused("tmx", edit_map(cases[i][0], cases[i][1]), cases[i][2]);
}

static void test_into_a_level(void)
{
    g_autoptr(DjLevel) level =
        test_level("<particle id='a' at='0 0'/><particle id='b' at='1 0'/><rod id='r' on='a b'/>");
    g_auto(Imported) twice = try_import("tmx", export_map(level), NULL, level);
    g_assert_cmpint(dj_level_n_parts(twice.level), ==, 6);
    const DjPart *copy = dj_level_get(twice.level, dj_level_n_slots(twice.level) - 1);
    g_assert_cmpint(dj_level_find(twice.level, dj_part_on(copy, 0)), >=, dj_level_n_slots(level));
}

/* A title can be pasted in from anywhere, and the SVG export writes it in the same way. */
static void test_control_characters(void)
{
    static const char *const formats[] = {"tmx", "svg"};
    g_autoptr(DjLevel) level = dj_level_new(test_registry());
    DjPart *root = dj_part_copy(dj_level_get(level, DJ_SLOT_LEVEL));

    dj_part_set_text(root, "title", "a\033z <&\">");
    dj_level_put(level, DJ_SLOT_LEVEL, root);
    for (int i = 0; i < DJ_COUNT(formats); i++) {
        g_free(export_level(formats[i], level, test_path(formats[i])));
        g_auto(Imported) back = import(formats[i], test_path(formats[i]), NULL);
        g_assert_cmpstr(dj_level_title(back.level), ==, "a\uFFFDz <&\">");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    g_test_add_func("/tmx-export/round-trip", test_round_trip);
    g_test_add_func("/tmx-export/stamps-come-back", test_stamps_come_back);
    g_test_add_func("/tmx-export/through-tiled", test_through_tiled);
    g_test_add_func("/tmx-export/edits-in-tiled", test_edits_in_tiled);
    g_test_add_func("/tmx-export/area-follows-its-box", test_area_follows_its_box);
    g_test_add_func("/tmx-export/turned-parts", test_turned_parts);
    g_test_add_func("/tmx-export/awkward-values", test_awkward_values);
    g_test_add_func("/tmx-export/bad-edits", test_bad_edits);
    g_test_add_func("/tmx-export/into-a-level", test_into_a_level);
    g_test_add_func("/tmx-export/control-characters", test_control_characters);
    return g_test_run();
}
