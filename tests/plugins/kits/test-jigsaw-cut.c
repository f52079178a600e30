/* Designing a jigsaw: its grid, its outlines, its messages and its export. */
#include <glib/gstdio.h>

#include "../parts-support.h"
#include "jigsaw-support.h"

#define STEPS 8 /* To a curve. */

typedef struct {
    int width, height, pieces;
    int columns, rows; /* The grid that it must be cut into. */
} Case;

static const Case cases[] = {
    {400, 300, 12, 4, 3}, {300, 400, 12, 3, 4},  {900, 310, 12, 6, 2},     {1300, 90, 12, 12, 1},
    {50, 700, 12, 1, 12}, {3, 2, 6, 3, 2},       {1, 1, 100, 10, 10},      {2, 9, 7, 1, 7},
    {640, 480, 2, 2, 1},  {640, 360, 60, 10, 6}, {400, 300, 1000, 40, 25},
};

/* The outline as a polygon, in pieces from the picture's bottom left. The piece must be upright. */
static GArray *flatten(const SeenPiece *piece)
{
    GArray *polygon = g_array_new(FALSE, FALSE, sizeof(DjVec));
    const DjVec *p = piece->points;

    for (int i = 1; piece->verbs[i] != DJ_CLOSE; i++) {
        bool is_curve = piece->verbs[i] == DJ_CURVE_TO;

        for (int step = is_curve ? 1 : STEPS; step <= STEPS; step++) {
            double t = (double)step / STEPS, s = 1 - t;
            double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
            DjVec at = dj_vec_scale(piece->place.origin, -1);

            for (int k = 0; k < 4; k++)
                at = dj_vec_add_scaled(at, p[is_curve ? k : 1], weights[k]);
            at = dj_vec_scale(at, 1 / piece->side);
            g_array_append_val(polygon, at);
        }
        p += is_curve ? 3 : 1;
    }
    return polygon;
}

static DjVec vertex(const GArray *polygon, guint index)
{
    return g_array_index(polygon, DjVec, index % polygon->len);
}

static bool straddles(DjVec a, DjVec b, DjVec c, DjVec d)
{
    DjVec along = dj_vec_sub(b, a);

    return dj_vec_cross(along, dj_vec_sub(c, a)) * dj_vec_cross(along, dj_vec_sub(d, a)) < -1e-18;
}

static void assert_simple(const GArray *polygon)
{
    for (guint i = 0; i < polygon->len; i++) {
        for (guint j = i + 2; j < polygon->len; j++) {
            DjVec a = vertex(polygon, i), b = vertex(polygon, i + 1);
            DjVec c = vertex(polygon, j), d = vertex(polygon, j + 1);

            g_assert_false(straddles(a, b, c, d) && straddles(c, d, a, b));
        }
    }
}

static double area_of(const GArray *polygon)
{
    double twice = 0;

    for (guint i = 0; i < polygon->len; i++)
        twice += dj_vec_cross(vertex(polygon, i), vertex(polygon, i + 1));
    return twice / 2;
}

static char *name_segment(DjVec a, DjVec b)
{
    return g_strdup_printf("%ld %ld %ld %ld", lround(a.x * 1e5), lround(a.y * 1e5),
                           lround(b.x * 1e5), lround(b.y * 1e5));
}

static bool lies_on_rim(DjBox box, DjVec point)
{
    return dj_box_contains(dj_box_grow(box, 1e-9), point) &&
           !dj_box_contains(dj_box_grow(box, -1e-9), point);
}

/* Simple anticlockwise outlines whose inner segments cancel in pairs, leaving the crop's outline,
 * cover each point of the crop exactly once: their winding numbers add up to its own. */
static void test_tiling(const void *data)
{
    const Case *c = data;
    g_autoptr(DjLevel) level = jigsaw_level(c->width, c->height, c->pieces, "seed='5'");
    g_autoptr(DjWorld) world = solve(level);
    g_auto(Sight) sight = look_at(test_actor(world, "puzzle"));
    g_autoptr(GHashTable) unpaired = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const SeenPiece *first = nth_piece(&sight, 0);
    DjVec picture = {first->place.x_axis.x / first->side, first->place.y_axis.y / first->side};
    DjVec margin = {(picture.x - c->columns) / 2, (picture.y - c->rows) / 2};
    DjBox crop = {margin, dj_vec_sub(picture, margin)};
    double area = 0;

    g_assert_cmpint(sight.pieces->len, ==, c->pieces);
    assert_near(picture.x / picture.y, (double)c->width / c->height, 1e-9);
    assert_near(MIN(margin.x, margin.y), 0, 1e-9);
    for (guint i = 0; i < sight.pieces->len; i++) {
        g_autoptr(GArray) polygon = flatten(nth_piece(&sight, i));

        assert_near(dj_vec_distance(nth_piece(&sight, i)->place.origin, first->place.origin), 0,
                    1e-12);
        assert_simple(polygon);
        g_assert_cmpfloat(area_of(polygon), >, 0.6);
        area += area_of(polygon);
        for (guint j = 0; j < polygon->len; j++) {
            DjVec a = vertex(polygon, j), b = vertex(polygon, j + 1);
            g_autofree char *reverse = name_segment(b, a);

            if (!(lies_on_rim(crop, a) && lies_on_rim(crop, dj_vec_lerp(a, b, 0.5))) &&
                !g_hash_table_remove(unpaired, reverse))
                g_assert_true(g_hash_table_add(unpaired, name_segment(a, b)));
        }
    }
    g_assert_cmpuint(g_hash_table_size(unpaired), ==, 0);
    assert_near(area, c->pieces, 1e-7);
}

/* An edge's points, relative to its own ends and with the tab upwards. */
static void normalise_edge(const DjVec *points, DjVec edge[19])
{
    DjVec along = dj_vec_sub(points[18], points[0]);
    double squared = dj_vec_dot(along, along);
    double facing = dj_vec_cross(along, dj_vec_sub(points[9], points[0])) > 0 ? 1 : -1;

    for (int i = 0; i < 19; i++) {
        DjVec offset = dj_vec_sub(points[i], points[0]);

        edge[i] = dj_vec(dj_vec_dot(along, offset) / squared,
                         facing * dj_vec_cross(along, offset) / squared);
    }
}

/* The lesser of the largest differences, as they lie and with one turned round. */
static double edge_difference(const DjVec a[19], const DjVec b[19])
{
    double forwards = 0, backwards = 0;

    for (int i = 0; i < 19; i++) {
        forwards = MAX(forwards, dj_vec_distance(a[i], b[i]));
        backwards = MAX(backwards, dj_vec_distance(a[i], dj_vec(1 - b[18 - i].x, b[18 - i].y)));
    }
    return MIN(forwards, backwards);
}

static void test_edges(void)
{
    enum { PIECES = 300, EDGES = 2 * PIECES };
    g_autoptr(DjWorld) world = jigsaw_world(400, 300, PIECES, "borders='false'");
    g_auto(Sight) sight = look_at(test_actor(world, "puzzle"));
    DjVec edges[EDGES][19];

    /* Each piece's bottom and right edges, so that none comes twice. */
    for (int i = 0; i < EDGES; i++) {
        normalise_edge(&nth_piece(&sight, i / 2)->points[i % 2 ? 18 : 0], edges[i]);
        assert_near(edges[i][9].y, 1.0 / 3, 0.03);
        for (int j = 0; j < i; j++)
            g_assert_cmpfloat(edge_difference(edges[i], edges[j]), >, 0.004);
    }
}

static void test_seed(void)
{
    g_autoptr(DjWorld) one = jigsaw_world(400, 300, 12, "seed='1'");
    g_autoptr(DjWorld) again = jigsaw_world(400, 300, 12, "seed='1'");
    g_autoptr(DjWorld) other = jigsaw_world(400, 300, 12, "seed='2'");
    DjVec edges[2][19];

    g_assert_cmpuint(dj_world_hash(one), ==, dj_world_hash(again));
    normalise_edge(piece_at(one, 1, 1).points, edges[0]);
    normalise_edge(piece_at(other, 1, 1).points, edges[1]);
    g_assert_cmpfloat(edge_difference(edges[0], edges[1]), >, 0.004);
}

static void test_no_borders(void)
{
    g_autoptr(DjLevel) level = jigsaw_level(400, 300, 12, "borders='false'");
    g_autoptr(DjWorld) world = solve(level);
    g_auto(Sight) sight = look_at(test_actor(world, "puzzle"));

    g_assert_cmpuint(sight.pieces->len, ==, 12);
    for (guint i = 0; i < sight.pieces->len; i++) {
        const SeenPiece *piece = nth_piece(&sight, i);
        DjBox picture =
            dj_box(piece->place.origin, dj_transform_point(&piece->place, dj_vec(1, 1)));

        for (int j = 0; j < piece->n_verbs; j++)
            g_assert_cmpint(piece->verbs[j], !=, DJ_LINE_TO);
        for (int j = 0; j < piece->n_points; j++)
            g_assert_true(dj_box_contains(picture, piece->points[j]));
    }
}

/* Exif's orientation 6 means that the picture must be turned a quarter clockwise. One that is
 * longer than 4,096 pixels is also scaled down as it is read. */
static void test_orientation(void)
{
    static const char exif[] = "\xff\xe1\0\x22"
                               "Exif\0\0MM\0*\0\0\0\x08"
                               "\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";

    for (int width = 420; width <= 4200; width *= 10) {
        const char *path = test_picture("photo.jpeg", width, width / 6);
        g_autofree char *bytes = NULL;
        gsize size;

        g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        g_autoptr(GString) file = g_string_new_len(bytes, (gssize)size);
        g_string_insert_len(file, 2, exif, sizeof exif - 1);
        g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));

        g_autoptr(DjWorld) world =
            test_world("<jigsaw id='puzzle' picture-file='%s' pieces='6'/>", path);
        SeenPiece top = piece_at(world, 0, 5);
        assert_near(dj_vec_length(top.place.x_axis) / top.side, 1, 1e-9);
    }
}

static void test_advice(void)
{
    assert_clean(jigsaw_level(400, 300, 12, ""));
    /* 13 × 1 keeps 400/13 of 300 rows. */
    assert_reported(
        jigsaw_level(400, 300, 13, ""),
        "warning: puzzle: a grid of 13 × 1 crops away 90% of the picture; try a count of "
        "12, which crops 0%");
    assert_reported(jigsaw_level(2000, 20, 2, ""), "try a count of 4, which crops 96%");
    assert_reported(jigsaw_level(3, 2, 6, ""), "warning: puzzle: the picture is only 3 × 2 pixels");
    assert_reported(jigsaw_level(400, 300, 12, "missing='7'"), "missing; the most is 6");
    assert_reported(jigsaw_level(400, 200, 2, "missing='1'"), "missing; the most is 0");
    assert_reported(jigsaw_level(400, 300, 12, "decoys='2'"),
                    "error: puzzle: decoys need a second");
    assert_reported(jigsaw_level(400, 300, 12, "decoys='13'"), "more decoys than pieces");
    assert_reported(test_level("<jigsaw id='puzzle'/>"), "warning: puzzle: it has no picture");
}

static DjLevel *level_of(const char *path)
{
    return test_level("<jigsaw id='puzzle' picture-file='%s' pieces='12'/>", path);
}

static void test_bad_pictures(void)
{
    /* The start of a PNG of 20,000 pixels square, with its header's true checksum. */
    static const char huge[] =
        "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x4e\x20\0\0\x4e\x20\x08\x02\0\0\0"
        "\x6c\x12\xd1\x6e\0\0\x10\0IDAT";

    assert_reported(level_of(test_path("absent.png")), "absent.png: ");
    assert_reported(level_of(test_file("empty.png", "")), "empty.png: the file is empty");
    assert_reported(level_of(test_file("notes.jpg", "Not a picture at all.")),
                    "notes.jpg: this is not a picture that can be read; use PNG or JPEG");
    g_assert_true(g_file_set_contents(test_path("huge.png"), huge, sizeof huge - 1, NULL));
    assert_reported(
        level_of(test_path("huge.png")),
        "huge.png: the picture is 20000 × 20000 pixels; scale it down to 64 megapixels");
    for (const char *const *name = DJ_ON("short.png", "short.jpeg"); *name; name++) {
        const char *path = test_picture(*name, 800, 600);
        GStatBuf status;

        g_assert_cmpint(g_stat(path, &status), ==, 0);
        g_assert_cmpint(truncate(path, status.st_size / 2), ==, 0);
        assert_reported(level_of(path), "the picture is damaged or cut short");
    }
}

static void test_mended_picture(void)
{
    g_autoptr(DjLevel) level = level_of(test_file("late.png", ""));

    assert_reported(dj_level_copy(level), "the file is empty");
    test_picture("late.png", 400, 300);
    assert_clean(dj_level_copy(level));
}

static int count_in(const char *text, const char *part)
{
    int count = 0;

    while ((text = strstr(text, part))) {
        count++;
        text++;
    }
    return count;
}

static void test_export(void)
{
    g_autoptr(DjLevel) level = jigsaw_level(400, 300, 12, "");
    const char *path = test_path("puzzle.djlevel");

    g_assert_true(dj_level_save(level, path, NULL));
    for (const char *const *name = DJ_ON("cut.svg", "cut.pdf"); *name; name++) {
        g_auto(TestResult) result =
            test_cli("convert", path, "-o", test_path(*name), "--set", "cut=200", NULL);
        g_assert_cmpint(result.status, ==, 0);
    }

    /* 4 × 3 has 17 inner edges and 14 outer ones. The page adds 2 mm all round. */
    g_autofree char *svg = test_read(test_path("cut.svg"));
    g_assert_cmpint(count_in(svg, "<path"), ==, 17 + 14);
    g_assert_cmpint(count_in(svg, " C "), ==, 17L * 6);
    g_assert_cmpint(count_in(svg, "<image") + count_in(svg, "<rect"), ==, 0);
    char *unit;
    assert_near(g_ascii_strtod(strstr(svg, "width=\"") + 7, &unit), 204, 0.3);
    g_assert_true(g_str_has_prefix(unit, "mm"));

    g_auto(TestResult) refusal =
        test_cli("convert", test_file("bare.djlevel", "<level version='1'/>"), "-o",
                 test_path("bare.svg"), "--set", "cut=200", NULL);
    g_assert_cmpint(refusal.status, ==, 1);
    assert_contains(refusal.err, "the level has no lines to cut");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Case *c = cases; c < cases + DJ_COUNT(cases); c++) {
        g_autofree char *name =
            g_strdup_printf("/jigsaw/tiling/%dx%d-in-%d", c->width, c->height, c->pieces);
        g_test_add_data_func(name, c, test_tiling);
    }
    g_test_add_func("/jigsaw/edges", test_edges);
    g_test_add_func("/jigsaw/seed", test_seed);
    g_test_add_func("/jigsaw/no-borders", test_no_borders);
    g_test_add_func("/jigsaw/orientation", test_orientation);
    g_test_add_func("/jigsaw/advice", test_advice);
    g_test_add_func("/jigsaw/bad-pictures", test_bad_pictures);
    g_test_add_func("/jigsaw/mended-picture", test_mended_picture);
    g_test_add_func("/jigsaw/export", test_export);
    return g_test_run();
}
