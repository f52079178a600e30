/* Playing a jigsaw, and proving one. */
#include <glib/gstdio.h>

#include "game/rules.h"
#include "jigsaw-support.h"
#include "proof/verify.h"

#define assert_at(a, b) assert_near(dj_vec_distance(a, b), 0, 1e-9)

static const DjVec sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static Sight look(DjWorld *world)
{
    return look_at(test_actor(world, "puzzle"));
}

/* Four by three, laid out around the table's edge, with all pieces upright. */
static DjWorld *tidy_world(const char *attributes)
{
    DjWorld *world = jigsaw_world(400, 300, 12, attributes);

    send(world, "lay-out", dj_vec(0, 0));

    g_auto(Sight) sight = look(world);
    for (guint i = 0; i < sight.pieces->len; i++)
        for (int turn = turns_of(*nth_piece(&sight, i)); turn > 0; turn--)
            send(world, DJ_INPUT_SECONDARY, nth_piece(&sight, i)->centre);
    return world;
}

static DjVec table_middle(DjWorld *world)
{
    g_auto(Sight) sight = look(world);

    return dj_box_centre(sight.table);
}

/* `offset` is in pieces, from the middle of the table. */
static void bring(DjWorld *world, SeenPiece piece, DjVec offset)
{
    drag(world, piece.centre, dj_vec_add_scaled(table_middle(world), offset, piece.side));
}

static DjWorld *world_with_pair(void)
{
    DjWorld *world = tidy_world("");

    bring(world, piece_at(world, 1, 1), dj_vec(0, 0));
    bring(world, piece_at(world, 2, 1), dj_vec(1.15, -0.1));
    g_assert_cmpint(n_joins(world), ==, 1);
    return world;
}

static void test_start(void)
{
    g_autoptr(DjWorld) world = jigsaw_world(400, 300, 48, "");
    g_auto(Sight) sight = look(world);
    int n_turned[4] = {0};

    g_assert_cmpuint(sight.pieces->len, ==, 48);
    for (guint i = 0; i < sight.pieces->len; i++) {
        const SeenPiece *piece = nth_piece(&sight, i);

        n_turned[turns_of(*piece)]++;
        for (int j = 0; j < piece->n_points; j++)
            g_assert_true(dj_box_contains(sight.table, piece->points[j]));
    }
    for (int i = 0; i < 4; i++)
        g_assert_cmpint(n_turned[i], >=, 4);
    g_assert_cmpint(n_joins(world), ==, 0);
}

static void test_group_moves_and_turns_as_one(void)
{
    g_autoptr(DjWorld) world = world_with_pair();
    DjVec middle = table_middle(world), step = {0.1, 0.2}, moved = dj_vec_add(middle, step);
    double side = piece_at(world, 1, 1).side;

    assert_at(piece_at(world, 2, 1).centre, dj_vec_add(middle, dj_vec(side, 0)));
    send(world, DJ_INPUT_PRESS, middle);
    send(world, DJ_INPUT_MOVE, moved);
    assert_at(piece_at(world, 2, 1).centre, dj_vec_add(moved, dj_vec(side, 0)));
    send(world, "turn-piece", moved);
    send(world, DJ_INPUT_RELEASE, moved);
    assert_at(piece_at(world, 2, 1).centre, dj_vec_add(moved, dj_vec(0, -side)));
    send(world, DJ_INPUT_SECONDARY, moved);
    assert_at(piece_at(world, 1, 1).centre, moved);
    assert_at(piece_at(world, 2, 1).centre, dj_vec_add(moved, dj_vec(-side, 0)));
    g_assert_cmpint(turns_of(piece_at(world, 2, 1)), ==, 2);
}

/* Every piece and decoy, against every side of every piece, in every orientation. */
static void test_only_true_neighbours_snap(void)
{
    g_autofree char *decoys =
        g_strdup_printf("decoys='3' decoy-file='%s'", test_picture("other.png", 400, 300));
    g_autoptr(DjWorld) world = tidy_world(decoys);
    g_autoptr(GBytes) start = dj_world_snapshot(world);
    g_auto(Sight) sight = look(world);
    int count = (int)sight.pieces->len, n_snaps = 0;
    DjVec middle = dj_box_centre(sight.table);

    for (int trial = 0; trial < count * count * 16; trial++) {
        const SeenPiece *a = nth_piece(&sight, trial / 16 / count);
        const SeenPiece *b = nth_piece(&sight, trial / 16 % count);
        DjVec side = sides[trial % 4];
        int turns = trial / 4 % 4;

        if (a == b)
            continue;
        dj_world_restore(world, start);
        dj_world_cut_input(world, dj_world_frame(world));
        for (int i = 0; i < turns; i++)
            send(world, DJ_INPUT_SECONDARY, b->centre);
        drag(world, a->centre, middle);
        drag(world, b->centre, dj_vec_add_scaled(middle, side, a->side));
        g_assert_cmpint(n_joins(world), ==,
                        turns == 0 && !a->is_decoy && !b->is_decoy &&
                            dj_vec_distance(dj_vec_add(a->home, side), b->home) < 1e-6);
        n_snaps += n_joins(world);
    }
    g_assert_cmpint(n_snaps, ==, 2L * 17);
}

static void test_near_misses(void)
{
    g_autoptr(DjWorld) world = tidy_world("");

    bring(world, piece_at(world, 1, 1), dj_vec(0, 0));
    bring(world, piece_at(world, 2, 1), dj_vec(1.3, 0));
    /* In its true place, but touching only at a corner. */
    bring(world, piece_at(world, 0, 0), dj_vec(-1, -1));
    g_assert_cmpint(n_joins(world), ==, 0);
    bring(world, piece_at(world, 0, 1), dj_vec(-1, 0));
    g_assert_cmpint(n_joins(world), ==, 2);
}

static void test_loose_pieces_stay_on_top(void)
{
    g_autoptr(DjWorld) world = world_with_pair();
    SeenPiece loose = piece_at(world, 3, 2);
    DjVec middle = table_middle(world);

    drag(world, middle, loose.centre);
    assert_near(dj_vec_distance(piece_at(world, 1, 1).centre, loose.centre), 0, 1.1 * loose.side);

    g_auto(Sight) sight = look(world);
    g_assert_cmpint((int)nth_piece(&sight, 0)->home.y, ==, 1);
    g_assert_cmpint((int)(nth_piece(&sight, 0)->home.x + nth_piece(&sight, 1)->home.x), ==, 4);
    drag(world, loose.centre, middle);
    assert_at(piece_at(world, 3, 2).centre, middle);
}

static DjBox box_of(const SeenPiece *piece)
{
    DjBox box = dj_box_empty();

    for (int i = 0; i < piece->n_points; i++)
        box = dj_box_include(box, piece->points[i]);
    return box;
}

static void test_lay_out(void)
{
    g_autoptr(DjWorld) world = world_with_pair();
    DjVec joined = piece_at(world, 1, 1).centre;

    for (int column = 0; column < 4; column++)
        bring(world, piece_at(world, column, 0), dj_vec(0.1, 0.1));
    send(world, "lay-out", joined);
    assert_at(piece_at(world, 1, 1).centre, joined);

    g_auto(Sight) sight = look(world);
    for (guint i = 2; i < sight.pieces->len; i++)
        for (guint j = 0; j < i; j++)
            g_assert_false(
                dj_box_overlaps(box_of(nth_piece(&sight, i)), box_of(nth_piece(&sight, j))));

    send(world, "lay-out", joined);
    g_auto(Sight) again = look(world);
    for (guint i = 0; i < sight.pieces->len; i++)
        assert_at(nth_piece(&sight, i)->centre, nth_piece(&again, i)->centre);
}

static void assert_counts(DjWorld *world, guint here, guint aside)
{
    g_auto(Sight) sight = look(world);

    g_assert_cmpuint(sight.pieces->len, ==, here);
    g_assert_cmpuint(sight.aside->len, ==, aside);
}

static void test_two_tables(void)
{
    g_autoptr(DjWorld) world = world_with_pair();
    g_auto(Sight) sight = look(world);
    DjVec minimap = dj_box_centre(sight.minimap), middle = table_middle(world);

    drag(world, middle, minimap);
    assert_counts(world, 10, 2);
    /* Where it would fit, but on another table. */
    bring(world, piece_at(world, 0, 1), dj_vec(-1, 0));
    g_assert_cmpint(n_joins(world), ==, 1);
    drag(world, minimap, minimap);
    assert_counts(world, 2, 10);
    assert_at(piece_at(world, 1, 1).centre, middle);
    drag(world, middle, minimap);
    assert_counts(world, 0, 12);
    g_assert_cmpint(n_joins(world), ==, 2);
    send(world, "switch-table", middle);
    assert_counts(world, 12, 0);
}

static void test_pieces_stay_on_the_table(void)
{
    g_autoptr(DjWorld) world = tidy_world("");
    g_auto(Sight) sight = look(world);

    for (int i = 0; i < 8; i++) {
        drag(world, piece_at(world, 0, 0).centre, dj_vec_scale(sides[i % 4], i < 4 ? 5 : 1e300));

        SeenPiece piece = piece_at(world, 0, 0);
        g_assert_true(dj_box_contains(sight.table, box_of(&piece).min));
        g_assert_true(dj_box_contains(sight.table, box_of(&piece).max));
    }
}

/* What DJ_NEEDS_NO_MOVES promises. */
static void test_moves_do_not_matter(void)
{
    g_autoptr(DjLevel) level = jigsaw_level(400, 300, 12, "");
    g_autoptr(DjWorld) with = dj_world_new(level, NULL);
    g_autoptr(DjWorld) without = dj_world_new(level, NULL);
    const char *actions[] = {DJ_INPUT_PRESS,     DJ_INPUT_RELEASE, DJ_INPUT_PRESS, DJ_INPUT_RELEASE,
                             DJ_INPUT_SECONDARY, "turn-piece",     "lay-out",      "switch-table"};

    for (int i = 0; i < 3000; i++) {
        const char *action = actions[g_test_rand_int_range(0, DJ_COUNT(actions))];
        DjVec at = {g_test_rand_double_range(-3, 3), g_test_rand_double_range(-2, 2)};

        send(with, DJ_INPUT_MOVE, dj_vec_left(at));
        dj_world_step(without, NULL);
        send(with, action, at);
        send(without, action, at);
        g_assert_cmpuint(dj_world_hash(with), ==, dj_world_hash(without));
    }
}

static void test_moves_are_not_saved(void)
{
    const DjInput log[] = {{0, DJ_INPUT_PRESS}, {1, DJ_INPUT_MOVE}, {2, DJ_INPUT_RELEASE}};
    g_autoptr(DjLevel) level = jigsaw_level(400, 300, 12, "");
    g_autoptr(DjPart) saved = dj_solution_new(level, dj_level_n_slots(level), log, DJ_COUNT(log));

    g_assert_cmpint(dj_part_n_children(saved), ==, 2);
    g_assert_cmpstr(dj_part_text(dj_part_child(saved, 1), "action"), ==, DJ_INPUT_RELEASE);
}

static void test_variants_are_solved(void)
{
    static const int shapes[][3] = {
        {40, 20, 2}, {90, 10, 9}, {10, 110, 11}, {40, 30, 12}, {30, 30, 49}};
    const char *other = test_picture("other.png", 30, 70);

    for (int seed = 0; seed < 200; seed++) {
        const int *shape = shapes[seed % DJ_COUNT(shapes)];
        int missing = seed % 3 ? (shape[2] - 1) / 2 : 0, decoys = seed % 4 ? 0 : shape[2];
        g_autofree char *attributes = g_strdup_printf(
            "seed='%d' missing='%d' decoys='%d' decoy-file='%s' borders='%s' "
            "at='%d -3' width='%d'",
            seed, missing, decoys, other, seed % 7 ? "true" : "false", seed, 1 + seed);
        g_autoptr(DjLevel) level = jigsaw_level(shape[0], shape[1], shape[2], attributes);
        g_autoptr(DjWorld) world = solve(level);

        g_assert_cmpint(n_joins(world), ==, shape[2] - missing - 1);
        assert_counts(world, shape[2] - missing + decoys, 0);
    }
}

static void test_time_limits(void)
{
    g_autoptr(DjWorld) idle = jigsaw_world(400, 300, 12, "");
    g_autoptr(DjLevel) hurried =
        test_level("<rules time-limit='2'/><jigsaw id='puzzle' picture-file='%s' pieces='300'/>",
                   test_path("picture.png"));

    dj_world_free(solve(hurried));
    test_run(idle, 600);
    g_assert_cmpint(dj_world_outcome(idle), ==, DJ_UNDECIDED);
}

static void assert_proven(const char *path, guint n_levels)
{
    g_autoptr(DjPack) pack = test_load_pack(path);
    g_autoptr(GPtrArray) verdicts = dj_verify(pack, false, NULL, NULL, NULL, NULL);

    g_assert_cmpuint(verdicts->len, ==, n_levels);
    for (guint i = 0; i < verdicts->len; i++) {
        const DjVerdict *verdict = verdicts->pdata[i];

        g_assert_cmpstr(verdict->errors->len > 0 ? verdict->errors->pdata[0] : NULL, ==, NULL);
        g_assert_cmpint(verdict->win_frame, >, 0);
    }
}

static void test_picture_travels_in_pack(void)
{
    g_autoptr(DjLevel) level = jigsaw_level(400, 300, 12, "");

    g_assert_true(dj_level_save(level, test_path("puzzle.djlevel"), NULL));

    g_auto(TestResult) result =
        test_cli("convert", test_path("puzzle.djlevel"), "-o", test_path("puzzle.djpack"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    g_assert_cmpint(g_remove(test_path("picture.png")), ==, 0);
    assert_proven(test_path("puzzle.djpack"), 1);
}

static void test_bundled_pack(void)
{
    const char *project = test_source_path("data/packs/picture-box/picture-box.djproject");
    g_auto(TestResult) result = test_cli("check", project, NULL);

    g_assert_cmpint(result.status, ==, 0);
    g_assert_cmpstr(result.out, ==, "");
    assert_proven(project, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jigsaw/start", test_start);
    g_test_add_func("/jigsaw/group", test_group_moves_and_turns_as_one);
    g_test_add_func("/jigsaw/only-true-neighbours", test_only_true_neighbours_snap);
    g_test_add_func("/jigsaw/near-misses", test_near_misses);
    g_test_add_func("/jigsaw/loose-on-top", test_loose_pieces_stay_on_top);
    g_test_add_func("/jigsaw/lay-out", test_lay_out);
    g_test_add_func("/jigsaw/two-tables", test_two_tables);
    g_test_add_func("/jigsaw/on-the-table", test_pieces_stay_on_the_table);
    g_test_add_func("/jigsaw/moves", test_moves_do_not_matter);
    g_test_add_func("/jigsaw/saving", test_moves_are_not_saved);
    g_test_add_func("/jigsaw/variants", test_variants_are_solved);
    g_test_add_func("/jigsaw/time-limits", test_time_limits);
    g_test_add_func("/jigsaw/travels", test_picture_travels_in_pack);
    g_test_add_func("/jigsaw/bundled-pack", test_bundled_pack);
    return g_test_run();
}
