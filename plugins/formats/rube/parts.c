/* Makes the level's particles, plates and walls, once the joints have added their points. */
#include <glib/gi18n-lib.h>

#include "common/collections.h"
#include "common/importing.h"
#include "scene.h"

/* The share of a body's mass in plates that should have none. */
#define NEGLIGIBLE 1e-5
#define LEAST_RADIUS 1e-3 /* m */

static bool is_inside_plate(const Scene *scene, const Fixture *fixture, const Point *point)
{
    const int *indices = &scene->corners.items[fixture->first_corner];
    DjVec centre = scene->points.items[indices[0]].at, corners[DJ_MAX_CORNERS];

    if (fixture->kind == FIXTURE_DISC)
        return dj_vec_distance(centre, point->at) <=
               dj_vec_distance(centre, scene->points.items[indices[1]].at);
    for (int i = 0; i < fixture->n_corners; i++)
        corners[i] = scene->points.items[indices[i]].at;
    return dj_polygon_distance(corners, fixture->n_corners, point->at) <= LEAST_RADIUS;
}

/* A frame is a hidden disc that is not solid. It welds the body's pieces together and may hold its
 * mass. It also carries the points for which a plate would show arms. */
static bool needs_frame(const Scene *scene, const Body *body)
{
    if (body->kind == BODY_STATIC &&
        (body->carried.count == 0 || body->end_fixture == body->first_fixture))
        return false;
    if (body->has_own_mass || body->loose.count > 0 || body->n_plates == 0)
        return true;
    DJ_ARRAY_EACH(index, body->carried) {
        const Point *point = &scene->points.items[*index];
        if ((point->is_hidden || body->n_plates > 1) &&
            !is_inside_plate(scene, &scene->fixtures.items[body->first_fixture], point))
            return true;
    }
    return false;
}

static int compare_indices(const void *a, const void *b, void *unused)
{
    return *(const int *)a - *(const int *)b;
}

static bool is_on(const DjPart *plate, const char *id)
{
    for (int i = 0; i < dj_part_n_on(plate); i++)
        if (g_str_equal(dj_part_on(plate, i), id))
            return true;
    return false;
}

static void set_carried(const Scene *scene, DjPart *plate, DjInts *points)
{
    g_autofree Id *ids = g_new(Id, points->count + 1);
    g_autofree const char **refs = g_new0(const char *, points->count + 1);
    int count = 0;

    DJ_ARRAY_SORT(*points, compare_indices, NULL);
    for (int i = 0; i < points->count; i++) {
        ids[i] = point_id(points->items[i]);
        if ((i == 0 || points->items[i] != points->items[i - 1]) && !is_on(plate, ids[i].text))
            refs[count++] = ids[i].text;
    }
    if (!scene->error)
        dj_part_set(plate, "carries-ref", (DjValue){.refs = refs, .count = count});
}

/* A uniform disc of mass m and radius r has an inertia of m r^2 / 2. */
static DjPart *new_frame(Scene *scene, int index)
{
    Body *body = &scene->bodies.items[index];
    double radius = body->has_own_mass && body->inertia > 0 ? sqrt(2 * body->inertia / body->mass)
                                                            : fmin(body->reach, 1) / 2;
    DjVec centre =
        body->kind == BODY_STATIC ? scene->points.items[body->carried.items[0]].at : body->centre;
    DjVec rim = dj_vec_add(centre, dj_vec(fmax(radius, LEAST_RADIUS), 0));
    int points[] = {scene_add_hidden(scene, index, centre, body->source),
                    scene_add_hidden(scene, index, rim, body->source)};
    DjPart *frame = scene_hide(scene, scene_new_part(scene, "disc", points, 2));

    DJ_ARRAY_EACH(point, body->loose)
        DJ_ARRAY_PUSH(body->carried) = *point;
    for (int i = body->first_fixture; i < body->end_fixture; i++) {
        const Fixture *fixture = &scene->fixtures.items[i];
        if (fixture->kind != FIXTURE_CHAIN) {
            DJ_ARRAY_PUSH(body->carried) = scene->corners.items[fixture->first_corner];
            DJ_ARRAY_PUSH(body->carried) = scene->corners.items[fixture->first_corner + 1];
            break;
        }
    }
    set_carried(scene, frame, &body->carried);
    if (body->kind == BODY_DYNAMIC)
        scene_set(scene, frame, "mass", body->mass * (body->has_own_mass ? 1 : NEGLIGIBLE),
                  body->source);
    if (!scene->error)
        dj_part_set_flag(frame, "solid", false);
    return frame;
}

static DjPart *new_surface(Scene *scene, int index, const char *type_name, int first, int count)
{
    const Fixture *fixture = &scene->fixtures.items[index];
    const Item *source = fixture->source;
    const Body *body = &scene->bodies.items[fixture->body];
    DjPart *part = scene_new_part(scene, type_name,
                                  scene->corners.items + fixture->first_corner + first, count);
    g_autofree char *name = import_name(get_text(scene, source, "name"));

    scene_set_text(scene, part, "name", body->group || !*body->name ? name : body->name);
    scene_set_text(scene, part, "group", body->group ?: "");
    scene_set_text(scene, part, "family", family_id(scene, index).text);
    scene_set_text(scene, part, "tags", get_flag(scene, source, "sensor", false) ? "sensor" : "");
    scene_set(scene, part, "friction", get_number(scene, source, "friction", 0), source);
    scene_set(scene, part, "bounce", get_number(scene, source, "restitution", 0), source);
    /* Of a chain, only the first wall gets them. */
    if (first == 0)
        attach_properties(scene, part, source, body->group ? NULL : body->source);
    return part;
}

static DjPart *new_plate(Scene *scene, int index)
{
    const Fixture *fixture = &scene->fixtures.items[index];
    const Body *body = &scene->bodies.items[fixture->body];
    double density = get_number(scene, fixture->source, "density", 0);
    DjPart *plate = new_surface(scene, index, fixture->kind == FIXTURE_DISC ? "disc" : "polygon", 0,
                                fixture->n_corners);

    if (body->kind == BODY_DYNAMIC)
        scene_set(scene, plate, "density",
                  density > 0 && !body->has_own_mass ? density
                                                     : NEGLIGIBLE * body->mass / body->area,
                  fixture->source);
    if (!scene->error)
        dj_part_set_flag(plate, "solid", fixture->is_solid);
    return plate;
}

static void add_walls(Scene *scene, int index, GPtrArray *made)
{
    const Fixture *fixture = &scene->fixtures.items[index];

    if (!fixture->is_solid)
        scene_remark(scene, N_("Edges and chains that nothing strikes were left out"),
                     fixture->source);
    for (int i = 0; fixture->is_solid && i + 1 < fixture->n_corners; i++)
        if (scene_has_room(scene, scene->points.count + made->len + 1, fixture->source))
            g_ptr_array_add(made, new_surface(scene, index, "wall", i, 2));
}

static void declare_group(Scene *scene, const Body *body, DjPart *root)
{
    DjPart *record = dj_part_new(dj_level_registry(scene->level), "group");

    dj_part_set_text(record, "name", body->group);
    attach_properties(scene, record, body->source, NULL);
    if (dj_part_n_children(record) > 0)
        dj_part_put_child(root, -1, record);
    else
        dj_part_unref(record);
}

static void make_body(Scene *scene, int index, GHashTable *groups, DjPart *root, GPtrArray *made)
{
    Body *body = &scene->bodies.items[index];
    bool has_frame = needs_frame(scene, body);
    g_autoptr(GPtrArray) plates = g_ptr_array_new();
    Id id = body_id(index);

    if (has_frame || body->n_plates != 1 || body->end_fixture > body->first_fixture + 1) {
        body->group = collections_claim_name(groups, *body->name ? body->name : id.text);
        declare_group(scene, body, root);
    }
    for (int i = body->first_fixture; i < body->end_fixture; i++)
        if (scene->fixtures.items[i].kind == FIXTURE_CHAIN)
            add_walls(scene, i, made);
        else
            g_ptr_array_add(plates, new_plate(scene, i));
    if (has_frame)
        g_ptr_array_add(plates, new_frame(scene, index));
    else if (plates->len > 0)
        set_carried(scene, plates->pdata[0], &body->carried);

    for (guint i = 0; i < plates->len; i++) {
        g_autofree char *numbered = g_strdup_printf("%s.%u", id.text, i);
        dj_part_set_id(plates->pdata[i], i == 0 ? id.text : numbered);
        scene_set_text(scene, plates->pdata[i], "group", body->group ?: "");
        g_ptr_array_add(made, plates->pdata[i]);
    }
}

static void add_particle(Scene *scene, int index)
{
    const Point *point = &scene->points.items[index];
    const Body *body = point->body >= 0 ? &scene->bodies.items[point->body] : NULL;
    DjPart *particle = dj_part_new(dj_level_registry(scene->level), "particle");

    dj_part_set_id(particle, point_id(index).text);
    dj_part_set_vector(particle, "at", point->at);
    if (!body || body->kind == BODY_STATIC) {
        dj_part_set_flag(particle, "fixed", true);
        dj_part_set_flag(particle, "solid", point->is_corner);
    } else {
        DjVec arm = dj_vec_sub(point->at, body->place.origin);
        DjVec velocity = dj_vec_add_scaled(body->velocity, dj_vec_left(arm), body->spin);
        dj_part_set_vector(particle, "velocity", import_round_point(velocity));
    }
    if (point->is_nail)
        dj_part_set_flag(particle, "fixed", true);
    if (point->joint) {
        g_autofree char *name = import_name(get_text(scene, point->joint, "name"));
        dj_part_set_text(particle, "name", name);
        attach_properties(scene, particle, point->joint, NULL);
    }
    if (body && body->group)
        dj_part_set_text(particle, "group", body->group);
    dj_level_add(scene->level, point->is_hidden ? scene_hide(scene, particle) : particle);
}

void make_parts(Scene *scene)
{
    g_autoptr(GHashTable) groups = collections_names(scene->level, "group");
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func((GDestroyNotify)dj_part_unref);
    DjPart *root = dj_part_copy(dj_level_get(scene->level, DJ_SLOT_LEVEL));

    for (int i = 0; i < scene->bodies.count && !scene->error; i++)
        make_body(scene, i, groups, root, made);
    dj_level_put(scene->level, DJ_SLOT_LEVEL, root);
    if (!scene_has_room(scene, scene->points.count + made->len + scene->parts->len, NULL))
        return;
    for (int i = 0; i < scene->points.count; i++)
        add_particle(scene, i);
    for (guint i = 0; i < made->len; i++)
        dj_level_add(scene->level, g_steal_pointer(&made->pdata[i]));
    for (guint i = 0; i < scene->parts->len; i++)
        dj_level_add(scene->level, g_steal_pointer(&scene->parts->pdata[i]));
}
