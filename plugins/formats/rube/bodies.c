/* Reads bodies and their fixtures, and weighs them. */
#include <glib/gi18n-lib.h>

#include "common/importing.h"
#include "moments.h"
#include "scene.h"

#define SMALLEST 2e-4       /* m: the least radius, and the least gap between corners. */
#define LEAST_REACH 0.1     /* m, for a body with no shape to measure. */
#define MASS_TOLERANCE 2e-3 /* The share by which stated and worked-out masses may differ. */

/* In the body's coordinates. A disc has its centre and a point of its rim. */
static GArray *read_shape(Scene *scene, const Item *source, FixtureKind *kind)
{
    const Item *circle = item_get(source, "circle"), *edge = item_get(source, "edge");
    const Item *polygon = item_get(source, "polygon"), *loop = item_get(source, "loop");
    const Item *chain = item_get(source, "chain") ?: loop;

    *kind = circle ? FIXTURE_DISC : FIXTURE_CHAIN;
    if (circle || edge || !(polygon || chain)) {
        DjVec first = get_vector(scene, circle ?: edge, circle ? "center" : "vertex1");
        DjVec radius = {fmax(get_number(scene, circle, "radius", 0), 0), 0};
        DjVec ends[] = {first,
                        edge ? get_vector(scene, edge, "vertex2") : dj_vec_add(first, radius)};
        return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(DjVec)), ends, 2);
    }

    GArray *vertices = get_vertices(scene, polygon ?: chain, "vertices");
    if (polygon && vertices->len > 2) {
        *kind = FIXTURE_POLYGON;
    } else if (chain == loop && vertices->len > 2) {
        DjVec first = g_array_index(vertices, DjVec, 0);
        g_array_append_val(vertices, first);
    }
    return vertices;
}

/* Moves the vertices into the world, without those that repeat the one before. Returns how many are
 * left, or 0 if they make no shape. */
static int place_vertices(const Body *body, FixtureKind kind, DjVec *vertices, int count)
{
    int kept = 0;

    for (int i = 0; i < count; i++) {
        DjVec at = dj_transform_point(&body->place, vertices[i]);
        if (kept == 0 || dj_vec_distance(at, vertices[kept - 1]) > SMALLEST)
            vertices[kept++] = at;
    }
    if (kind != FIXTURE_POLYGON)
        return kept >= 2 ? kept : 0;
    kept -= dj_vec_distance(vertices[0], vertices[kept - 1]) <= SMALLEST;
    return kept >= 3 && !dj_polygon_crosses_itself(vertices, kept, SMALLEST) ? kept : 0;
}

/* Fixtures that meet share their corners. A plate that shares two with those before it is welded
 * to them by that. */
static void add_corners(Scene *scene, Body *body, Fixture *fixture, const DjVec *vertices)
{
    bool is_plate = fixture->kind != FIXTURE_CHAIN;
    int n_earlier = scene->points.count, n_shared = 0;

    for (int i = 0; i < fixture->n_corners && !scene->error; i++) {
        int point = scene_point_at(scene, fixture->body, vertices[i], fixture->source);
        n_shared += point < n_earlier && scene->points.items[point].is_corner;
        scene->points.items[point].is_corner |= is_plate;
        DJ_ARRAY_PUSH(scene->corners) = point;
    }
    if (scene->error || (is_plate && (n_shared >= 2 || body->n_plates == 0)))
        return;
    for (int i = 0; i < (is_plate ? 2 : fixture->n_corners); i++)
        DJ_ARRAY_PUSH(body->loose) = scene->corners.items[fixture->first_corner + i];
}

/* Adds to `moments`, which are about the body's origin. */
static void read_fixture(Scene *scene, int index, const Item *source, Moments *moments)
{
    Body *body = &scene->bodies.items[index];
    Fixture fixture = {source, .body = index, .first_corner = scene->corners.count,
                       .box = dj_box_empty(), .family = -1};
    g_autoptr(GArray) array = read_shape(scene, source, &fixture.kind);
    DjVec *vertices = (DjVec *)array->data;

    if (fixture.kind == FIXTURE_POLYGON && array->len > DJ_MAX_CORNERS)
        scene_fail(scene, source, _("a polygon has more than %d vertices"), DJ_MAX_CORNERS);
    if (scene->error)
        return;
    fixture.n_corners = place_vertices(body, fixture.kind, vertices, (int)array->len);
    if (fixture.n_corners == 0) {
        scene_remark(scene, N_("Fixtures that have no size, or cross themselves, were left out"),
                     source);
        return;
    }

    bool is_disc = fixture.kind == FIXTURE_DISC;
    double radius = is_disc ? dj_vec_distance(vertices[0], vertices[1]) : 0;
    int count = is_disc ? 1 : fixture.n_corners;
    for (int i = 0; i < count; i++)
        fixture.box =
            dj_box_union(fixture.box, dj_box_grow(dj_box(vertices[i], vertices[i]), radius));
    add_corners(scene, body, &fixture, vertices);
    if (fixture.kind != FIXTURE_CHAIN) {
        Moments own = moments_of(vertices, count, radius, body->place.origin);
        moments_add(moments, own, fmax(get_number(scene, source, "density", 0), 0));
        body->area += own.mass;
        body->n_plates++;
    }
    fixture.is_solid = !get_flag(scene, source, "sensor", false);
    if (!fixture.is_solid)
        scene_remark(scene,
                     N_("Sensors are not solid and have the tag “sensor”, but sense nothing"),
                     source);
    body->box = dj_box_union(body->box, fixture.box);
    DJ_ARRAY_PUSH(scene->fixtures) = fixture;
}

static bool is_near(double a, double b)
{
    return fabs(a - b) <= MASS_TOLERANCE * fmax(a, b);
}

/* Loaders apply the stated mass. With none at all, Box2D takes 1 kg that cannot turn. */
static void weigh(Scene *scene, Body *body, Moments drawn)
{
    double mass = get_number(scene, body->source, "massData-mass", 0);
    DjVec offset = get_vector(scene, body->source, "massData-center");
    Moments stated = {mass, dj_vec_scale(dj_transform_vector(&body->place, offset), mass),
                      get_number(scene, body->source, "massData-I", 0)};
    Moments used = mass > 0 ? stated : drawn.mass > 0 ? drawn : (Moments){.mass = 1};
    DjVec centre = dj_vec_scale(used.first, 1 / used.mass);

    body->mass = used.mass;
    body->centre = dj_vec_add(body->place.origin, centre);
    if (!get_flag(scene, body->source, "fixedRotation", false))
        body->inertia = fmax(moments_inertia(used), 0);
    body->has_own_mass = !is_near(used.mass, drawn.mass) ||
                         dj_vec_distance(centre, dj_vec_scale(drawn.first, 1 / drawn.mass)) >
                             MASS_TOLERANCE * body->reach ||
                         (body->inertia > 0 && !is_near(body->inertia, moments_inertia(drawn)));
    if (body->has_own_mass)
        scene_remark(scene,
                     N_("A hidden disc holds the mass of each body whose densities do not give it"),
                     body->source);
}

static BodyKind read_kind(Scene *scene, const Body *body)
{
    BodyKind kind = get_index(scene, body->source, "type", BODY_DYNAMIC + 1);

    if (!get_flag(scene, body->source, "active", true)) {
        scene_remark(scene, N_("Inactive bodies are fixed and not solid, and have no joints"),
                     body->source);
        return BODY_STATIC;
    }
    return kind == BODY_KINEMATIC && body->spin == 0 && dj_vec_length(body->velocity) == 0
               ? BODY_STATIC
               : kind;
}

static void read_body(Scene *scene, const Item *source)
{
    int index = scene->bodies.count;
    double angle = get_number(scene, source, "angle", 0);
    DjVec along = {cos(angle), sin(angle)};
    Moments drawn = {0};
    Body read = {
        .source = source,
        .name = import_name(get_text(scene, source, "name")),
        .place = {along, dj_vec_left(along), get_vector(scene, source, "position")},
        .angle = angle,
        .spin = get_number(scene, source, "angularVelocity", 0),
        .velocity = get_vector(scene, source, "linearVelocity"),
        .first_fixture = scene->fixtures.count,
        .box = dj_box_empty(),
        .welded_to = index,
    };

    read.kind = read_kind(scene, &read);
    read.centre = read.place.origin;
    DJ_ARRAY_PUSH(scene->bodies) = read;

    Body *body = &scene->bodies.items[index];
    item_foreach(get_list(scene, source, "fixture"), fixture)
        if (!scene->error)
            read_fixture(scene, index, fixture, &drawn);
    body->end_fixture = scene->fixtures.count;
    body->carried.count = 0; /* Its corners need no carrying. */
    for (int i = body->first_fixture; i < body->end_fixture; i++)
        scene->fixtures.items[i].is_solid &= get_flag(scene, source, "active", true);

    DjVec size = dj_box_size(body->box);
    body->reach = dj_box_is_empty(body->box) ? LEAST_REACH : fmax(size.x, size.y) / 2;
    scene->box = dj_box_union(scene->box, body->box);
    if (body->kind == BODY_DYNAMIC)
        weigh(scene, body, drawn);
}

void read_bodies(Scene *scene, const Item *list)
{
    double count = 0;

    item_foreach(list, body)
        count += 1 + item_count(item_get(body, "fixture"));
    scene_has_room(scene, count, list);
    item_foreach(list, body)
        if (!scene->error)
            read_body(scene, body);
}
