#include "converting.h"

#define HEADER "#1.0 *** XSpringies data file\n"

static const char hanging[] = HEADER "cmas 1\nfrce 0 1 10 0\nvisc 0.05\nwall 0 0 0 1\n"
                                     "spng 7 1 2 3 0.5 80\n"
                                     "mass 1 100 400 9 9 -1 1\n"
                                     "mass 2 100 300 5 -2 15 0.25\n";

static Imported import_text(const char *text)
{
    return import("xspringies", test_file("model.xsp", text), NULL);
}

static void test_units(void)
{
    g_auto(Imported) model = import_text(hanging);
    const DjPart *nail = test_part(model.level, "m1"), *bob = test_part(model.level, "m2");
    g_assert_true(dj_part_flag(nail, "fixed"));
    g_assert_false(dj_part_is_set(nail, "velocity"));
    assert_near(dj_part_vector(bob, "at").y, 3, 1e-12);
    assert_near(dj_part_vector(bob, "velocity").x, 0.5, 1e-12);
    assert_near(dj_part_number(bob, "mass"), 15, 1e-12);
    assert_near(dj_part_number(bob, "radius"), 0.08, 1e-12); /* 2 ln 61 = 8.2 pixels */
    assert_near(dj_part_number(bob, "bounce"), 0.25, 1e-12);

    const DjPart *spring = test_part(model.level, "s7");
    assert_near(dj_part_number(spring, "length"), 0.8, 1e-12);
    assert_near(dj_part_number(spring, "stiffness"), 300, 1e-12);
    assert_near(dj_part_number(spring, "damping"), 5, 1e-12);

    const DjPart *physics = dj_level_get(model.level, DJ_SLOT_PHYSICS);
    assert_near(dj_part_vector(physics, "gravity").y, -10, 1e-12);
    assert_near(dj_part_number(physics, "drag"), 0.5, 1e-12);
    g_assert_cmpint(test_count_parts(model.level, "wall"), ==, 1);
}

static DjWorld *run(const DjLevel *level, double seconds)
{
    DjWorld *world = test_world_of(level);
    test_run(world, seconds);
    return world;
}

/* In the program's own units it stretches by mg/k = 15 * 10 / 3 = 50 pixels. */
static void test_stretch(void)
{
    g_auto(Imported) model = import_text(hanging);
    g_autoptr(DjWorld) world = run(model.level, 30);
    assert_near(test_position(world, "m2").y, 4 - 0.8 - 0.5, 0.005);
}

/* A direction of 90 pulls to the right, where the wall stops a mass of radius 3 pixels. */
static void test_walls(void)
{
    g_auto(Imported) model = import_text(HEADER "frce 0 1 10 90\nwall 1 1 1 1\n"
                                                "mass 1 100 100 0 0 1 0\nmass 2 200 100 0 0 1 0\n"
                                                "mass 3 100 -500 0 0 1 0\n");
    g_autoptr(DjWorld) world = run(model.level, 3);
    /* Masses do not collide with each other unless the file says so. */
    assert_near(test_position(world, "m1").x, 6.37, 0.002);
    assert_near(test_position(world, "m2").x, 6.37, 0.002);
    assert_near(test_position(world, "m3").y, -5, 1e-6);
    assert_contains(model.notes, "1 mass lies behind a wall");
}

static double speed_of(DjWorld *world, const char *id)
{
    return dj_actor_velocity(test_actor(world, id), 0).x;
}

#define COLLIDING HEADER "frce 4 1 0 0\nwall 0 0 0 0\n"

/* Masses of radius 8 hang 15 apart. A blow to one end sends off the other, and only that. */
static void test_cradle(void)
{
    g_auto(Imported) model =
        import_text(COLLIDING "mass 1 70 100 10 0 15 1\nmass 2 100 100 0 0 15 1\n"
                              "mass 3 115 100 0 0 15 1\nmass 4 130 100 0 0 15 1\n"
                              "mass 5 145 100 0 0 15 1\n");
    g_autoptr(DjWorld) waiting = run(model.level, 0.1), struck = run(model.level, 1);
    const char *const resting[] = {"m2", "m3", "m4"};
    for (int i = 0; i < DJ_COUNT(resting); i++) {
        assert_near(test_position(waiting, resting[i]).x, 1 + 0.15 * i, 1e-6);
        assert_near(speed_of(struck, resting[i]), 0, 0.02);
    }
    assert_near(speed_of(struck, "m5"), 1, 0.02);
    assert_contains(model.notes, "4 masses were made smaller");
}

static void test_overlaps(void)
{
    g_auto(Imported) model =
        import_text(COLLIDING "mass 1 0 0 0 0 -900 1\nmass 2 0 13 0 0 15 1\n"
                              "mass 3 100 15 0 0 1e9 1\nmass 4 100 -15 0 0 1 1\n"
                              "mass 5 300 0 0 0 1 1\nmass 6 300 0 0 0 1 1\n");
    assert_near(dj_part_number(test_part(model.level, "m1"), "radius"), 0.04, 1e-12);
    assert_near(dj_part_number(test_part(model.level, "m2"), "radius"), 0.08, 1e-12);
    g_autoptr(DjWorld) world = run(model.level, 1);
    dj_level_foreach(model.level, slot) {
        DjActor mass = dj_world_actor(world, slot);
        assert_near(dj_vec_distance(dj_actor_position(mass, 0), dj_actor_drawn(mass, 0)), 0, 1e-6);
    }

    g_autoptr(GString) heap = g_string_new(COLLIDING);
    for (int i = 0; i < 100000; i++)
        g_string_append_printf(heap, "mass %d 5 5 0 0 1 1\n", i);
    assert_refused("xspringies", test_file("heap.xsp", heap->str), "far too many masses overlap");
}

/* At 100 pixels, each pull is the v^2 / r of a speed of 10, so a turn takes 2 pi seconds. */
static void test_orbits(void)
{
    static const char *const pulls[] = {"1 0", "10000 2", "1000 1.5", "0.01 -1"};

    for (int i = 0; i < DJ_COUNT(pulls); i++) {
        g_autofree char *text =
            g_strdup_printf(HEADER "cent 1\nfrce 2 1 %s\nwall 0 0 0 0\nmass 1 300 300 0 0 1 1\n"
                                   "mass 2 400 300 0 10 7 1\n",
                            pulls[i]);
        g_auto(Imported) model = import_text(text);
        g_autoptr(DjWorld) world = run(model.level, 10);
        assert_near(dj_vec_distance(test_position(world, "m2"), dj_vec(3 + cos(10), 3 + sin(10))),
                    0, 0.005);
        assert_near(dj_vec_distance(test_position(world, "m1"), dj_vec(3, 3)), 0, 1e-9);
        g_assert_cmpstr(model.notes, ==, "");
    }

    g_auto(Imported) middle = import_text(HEADER "frce 2 1 1 0\nmass 2 420 274 0 10 1 1\n");
    g_autoptr(DjWorld) world = run(middle.level, 3);
    assert_near(test_position(world, "m2").x, 3.2 + cos(3), 0.005);
}

/* It hovers where the floor's 2000 / d equals gravity's 10. */
static void test_repulsion(void)
{
    g_auto(Imported) model = import_text(
        HEADER "frce 0 1 10 0\nfrce 3 1 2000 1\nvisc 0.3\nwall 0 0 0 1\nmass 1 300 100 0 0 5 1\n");
    g_autoptr(DjWorld) world = run(model.level, 10);
    assert_near(test_position(world, "m1").y, 2, 0.01);
}

static void test_notes(void)
{
    g_auto(Imported) model =
        import_text(HEADER "frce 1 1 10 0\nstck 3\nzzzz 1\nmass 1 10 10 0 0 0 1.5\n"
                           "spng 1 1 9 1 1 1\nspng 2 1 1 1 1 1\n");
    assert_contains(model.notes, "centre of mass");
    assert_contains(model.notes, "stickiness");
    assert_contains(model.notes, "skipped: line 4");
    assert_contains(model.notes, "2 springs were left out");
    assert_contains(model.notes, "elasticity of 1 mass");
    assert_near(dj_part_number(test_part(model.level, "m1"), "mass"), 1, 1e-12);
}

static void test_into_a_level(void)
{
    g_autoptr(DjLevel) level = test_level("<particle id='m1' at='9 9'/>");
    g_auto(Imported) model = try_import("xspringies", test_file("a.xsp", hanging), NULL, level);
    assert_near(end_of(model.level, test_part(model.level, "s7"), 0).y, 4, 1e-12);
    g_assert_cmpint(dj_part_n_set(dj_level_get(model.level, DJ_SLOT_PHYSICS)), ==, 0);
    assert_contains(model.notes, "keeps its own gravity");
}

static const char *write_gzip(const char *name, const char *text, gsize size, int times)
{
    const char *path = test_path(name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileOutputStream) out = g_file_create(file, 0, NULL, NULL);
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
    g_autoptr(GOutputStream) stream =
        g_converter_output_stream_new(G_OUTPUT_STREAM(out), G_CONVERTER(gzip));
    for (int i = 0; i < times; i++)
        g_assert_true(g_output_stream_write_all(stream, text, size, NULL, NULL, NULL));
    return path;
}

static void test_as_people_save_it(void)
{
    g_autoptr(GString) windows = g_string_new(hanging);
    g_string_replace(windows, " ", " \t", 0);
    g_string_replace(windows, "\n", " \r\n\r\n", 0);
    g_string_prepend(windows, "\xef\xbb\xbf");
    g_autoptr(GString) mac = g_string_new(hanging);
    g_string_replace(mac, "\n", "\r", 0);
    const char *paths[] = {test_file("windows.xsp", windows->str), test_file("mac.xsp", mac->str),
                           write_gzip("zipped.xsp", hanging, strlen(hanging), 1)};

    g_auto(Imported) clean = import_text(hanging);
    g_autofree char *expected = test_level_xml(clean.level);
    for (int i = 0; i < DJ_COUNT(paths); i++) {
        g_auto(Imported) model = import("xspringies", paths[i], NULL);
        g_autofree char *xml = test_level_xml(model.level);
        g_assert_cmpstr(xml, ==, expected);
    }
}

static void test_gzipped_names(void)
{
    static const char drawing[] = "<svg><rect width='9' height='9'/></svg>";
    const char *const paths[] = {write_gzip("a.1.XSP.gz", hanging, strlen(hanging), 1),
                                 write_gzip("a.svgz", drawing, strlen(drawing), 1)};
    for (int i = 0; i < DJ_COUNT(paths); i++) {
        g_auto(TestResult) result =
            test_cli("convert", paths[i], "-o", test_path("a.djlevel"), NULL);
        g_assert_cmpint(result.status, ==, 0);
        g_autoptr(DjLevel) level = test_load_level(test_path("a.djlevel"));
        g_assert_cmpint(test_count_parts(level, "wall"), ==, i == 0 ? 1 : 4);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"", "bad.xsp:1: an XSpringies file starts"},
        {HEADER "mass 1 2 3\n", "bad.xsp:2: “mass” needs 7 numbers, but has 3"},
        {HEADER "\nmass 1 2,5 3 0 0 1 1\n", "bad.xsp:3: “2,5” is not a number"},
        {HEADER "mass 1 nan 3 0 0 1 1\n", "bad.xsp:2: “nan” is not a number"},
        {HEADER "mass 1e30 2 3 0 0 1 1\n", "bad.xsp:2: “1e30” is not a whole number"},
        {HEADER "mass 1 1e300 3 0 0 1 1\n", "bad.xsp:2: “at” is too large"},
        {HEADER "mass 1 2 3 0 0 1 1\nmass 1 2 3 0 0 1 1\n", "bad.xsp:3: there is already a mass 1"},
        {HEADER "mass 1 2 3 0 0 1 1\nmass 2 9 3 0 0 1 1\nspng 1 1 2 -1 0 5\n", "bad.xsp:4: "},
        {"\x1f\x8b broken", "damaged"},
    };
    for (int i = 0; i < DJ_COUNT(cases); i++)
        assert_refused("xspringies", test_file("bad.xsp", cases[i][0]), cases[i][1]);

    g_autofree char *blanks = g_strnfill(1 << 20, ' ');
    assert_refused("xspringies", write_gzip("bomb.xsp", blanks, 1 << 20, 65), "unpacks to more");
    static const char spring[] = HEADER "spng 1 1 2 1 1 1\n";
    assert_refused("xspringies", write_gzip("many.xsp", spring, strlen(spring), DJ_MAX_PARTS + 1),
                   "more than 1000000 parts");
}

static bool is_mass(const DjPart *part)
{
    return dj_part_is_particle(part) && dj_part_id(part)[0] == 'm';
}

static void check_counts(const DjLevel *level, const char *sample)
{
    int n_masses = 0, n_fixed = 0;
    DjBox box = dj_box_empty();
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        if (is_mass(part)) {
            n_masses++;
            n_fixed += dj_part_flag(part, "fixed");
            box = dj_box_include(box, dj_vec_scale(dj_part_vector(part, "at"), 100));
        }
    }
    g_assert_cmpint(n_masses, ==, sample_count(sample, "masses_including_fixed"));
    g_assert_cmpint(n_fixed, ==, sample_count(sample, "fixed"));
    g_assert_cmpint(test_count_parts(level, "rod"), ==, sample_count(sample, "springs"));
    g_auto(GStrv) edges = g_strsplit(sample_fact(sample, "bbox"), " ", -1);
    assert_box(box, g_ascii_strtod(edges[0], NULL), g_ascii_strtod(edges[1], NULL),
               g_ascii_strtod(edges[2], NULL), g_ascii_strtod(edges[3], NULL), 1e-3);
}

static double energy(DjWorld *world)
{
    const DjLevel *level = dj_world_level(world);
    DjVec gravity = dj_part_vector(dj_level_get(level, DJ_SLOT_PHYSICS), "gravity");
    double joules = 0;
    dj_level_foreach(level, slot) {
        DjActor actor = dj_world_actor(world, slot);
        DjVec at = dj_actor_position(actor, 0);
        if (is_mass(dj_actor_part(actor))) {
            DjVec velocity = dj_actor_velocity(actor, 0);
            joules += dj_actor_number(actor, "mass") *
                      (dj_vec_dot(velocity, velocity) / 2 - dj_vec_dot(gravity, at));
        } else if (g_str_equal(dj_part_type_name(dj_actor_part(actor)), "rod")) {
            double stretch =
                dj_vec_distance(at, dj_actor_position(actor, 1)) - dj_actor_number(actor, "length");
            joules += dj_actor_number(actor, "stiffness") * stretch * stretch / 2;
        }
    }
    return joules;
}

/* Nothing drives these models, so one that gains energy is blowing up. */
static void test_samples(void)
{
    g_auto(GStrv) samples = list_samples("xspringies/");
    for (char **sample = samples; sample && *sample; sample++) {
        g_auto(Imported) model = import("xspringies", test_sample_path(*sample), NULL);
        check_counts(model.level, *sample);
        g_autoptr(DjWorld) world = test_world_of(model.level);
        double start = energy(world), most = 0;
        for (int second = 0; second < 30; second++) {
            test_run(world, 1);
            most = fmax(most, energy(world));
        }
        g_test_message("%s: %g J, at most %g J, then %g J", *sample, start, most, energy(world));
        g_assert_cmpfloat(most, <=, 1.02 * start + 1e-9); /* One starts at rest, with none. */
    }
}

static void test_bridge_sags(void)
{
    const char *path = test_sample_path("xspringies/bridge.xsp");
    if (!path)
        return;
    g_auto(Imported) model = import("xspringies", path, NULL);
    g_autoptr(DjWorld) world = run(model.level, 30);
    double deepest = 0;
    dj_level_foreach(model.level, slot) {
        DjActor actor = dj_world_actor(world, slot);
        deepest = fmax(deepest, dj_actor_drawn(actor, 0).y - dj_actor_position(actor, 0).y);
    }
    g_test_message("It sags by %g m", deepest);
    g_assert_cmpfloat(deepest, >, 0.02);
    g_assert_cmpfloat(deepest, <, 0.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/xspringies/units", test_units);
    g_test_add_func("/xspringies/stretch", test_stretch);
    g_test_add_func("/xspringies/walls", test_walls);
    g_test_add_func("/xspringies/cradle", test_cradle);
    g_test_add_func("/xspringies/overlaps", test_overlaps);
    g_test_add_func("/xspringies/gzipped-names", test_gzipped_names);
    g_test_add_func("/xspringies/orbits", test_orbits);
    g_test_add_func("/xspringies/repulsion", test_repulsion);
    g_test_add_func("/xspringies/notes", test_notes);
    g_test_add_func("/xspringies/into-a-level", test_into_a_level);
    g_test_add_func("/xspringies/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/xspringies/refusals", test_refusals);
    g_test_add_func("/xspringies/samples", test_samples);
    g_test_add_func("/xspringies/bridge-sags", test_bridge_sags);
    return g_test_run();
}
