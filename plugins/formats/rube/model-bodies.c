/* Plates, particles, rods and walls as Box2D's bodies and shapes. */
#include <glib/gi18n-lib.h>

#include "convex.h"
#include "model.h"
#include "moments.h"

#define ENDLESS_REACH 1000 /* m to each side */
#define SHORTEST_EDGE 0.01 /* m. Box2D asserts that a chain's vertices are apart. */
/* The share of a body's mass that a bar on one of its points adds. */
#define BAR_SHARE 0.01

static Shape *add_shape(Model *model, int body, DjActor source, ShapeKind kind,
                        const DjVec *vertices, int count)
{
    Shape *shape = &DJ_ARRAY_PUSH(model->bodies.items[body].shapes);

    *shape = (Shape){source, kind, model->vertices.count, count};
    for (int i = 0; i < count; i++)
        DJ_ARRAY_PUSH(model->vertices) = vertices[i];
    return shape;
}

static void add_circle(Model *model, int body, DjActor source, DjVec centre, double radius)
{
    add_shape(model, body, source, SHAPE_CIRCLE, &centre, 1)->radius = radius;
}

static void add_polygon(Model *model, int body, DjActor source, const DjVec *corners, int count)
{
    g_autoptr(GArray) pieces = convex_pieces(corners, count);
    bool is_whole = true;

    for (guint i = 0; i < pieces->len; i++) {
        Convex *piece = &g_array_index(pieces, Convex, i);
        if (convex_fit_for_box2d(piece))
            add_shape(model, body, source, SHAPE_POLYGON, piece->corners, piece->count);
        else
            is_whole = false;
    }
    if (!is_whole)
        model_remark(model, N_("Pieces that are too small for Box2D were left out"), source);
}

static void add_point(Model *model, DjActor particle, int body)
{
    if (model_recall(model, "point", particle.slot, body, 0) >= 0)
        return;
    model_remember(model, "point", particle.slot, body, 0, 0);
    DJ_ARRAY_PUSH(model->bodies_at[particle.slot]) = body;
    model->is_held[particle.slot] = true;
}

static int body_of_plate(Model *model, DjActor plate)
{
    DjInts *own = &model->bodies_at[dj_actor_body(plate).slot];

    if (own->count == 0) {
        int index = model_add_body(model, ROLE_PLATES, dj_actor_part(plate));
        Rigid *body = &model->bodies.items[index];

        DJ_ARRAY_PUSH(*own) = index;
        body->is_static = dj_actor_is_fixed(plate);
        body->origin = dj_actor_centre(plate);
        body->velocity = dj_actor_centre_velocity(plate);
        body->spin = dj_actor_spin(plate);
    }
    return own->items[0];
}

/* A plate that can be neither struck nor seen gives its body only mass. */
static void gather_plate(Model *model, DjActor plate)
{
    int index = body_of_plate(model, plate);
    Rigid *body = &model->bodies.items[index];
    int first_shape = body->shapes.count;
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(plate, corners, &radius);
    Moments own = moments_of(corners, count, radius, body->origin);
    double density = has_number(plate, "mass") ? dj_actor_number(plate, "mass") / own.mass
                                               : dj_actor_number(plate, "density");
    bool is_solid = dj_actor_flag(plate, "solid");

    body->n_parts++;
    body->mass += body->is_static ? 0 : density * own.mass;
    body->inertia += body->is_static ? 0 : density * own.second;
    for (int i = 0; i < dj_actor_n_points(plate); i++)
        add_point(model, dj_actor_point(plate, i), index);
    model->is_held[plate.slot] = true;
    if (!is_solid && dj_actor_number(plate, "opacity") == 0)
        return;
    if (count == 1)
        add_circle(model, index, plate, corners[0], radius);
    else
        add_polygon(model, index, plate, corners, count);
    for (int i = first_shape; i < body->shapes.count; i++) {
        body->shapes.items[i].density = density;
        body->shapes.items[i].is_sensor = !is_solid;
    }
}

static bool is_type(DjActor actor, const char *name)
{
    return g_str_equal(dj_part_type_name(dj_actor_part(actor)), name);
}

/* A free one is a disc that cannot turn. */
static void gather_particle(Model *model, DjActor particle)
{
    DjVec at = dj_actor_position(particle, 0);
    bool has_disc = dj_actor_flag(particle, "solid") &&
                    model_recall(model, "wall end", particle.slot, 0, 0) < 0;
    double radius = dj_actor_number(particle, "radius");

    model->is_held[particle.slot] = true;
    if (dj_actor_is_fixed(particle)) {
        if (has_disc && radius > 0)
            add_circle(model, model_static_body(model, ROLE_WALLS), particle, at, radius);
        return;
    }

    int index = model_add_body(model, ROLE_PARTICLE, dj_actor_part(particle));
    Rigid *body = &model->bodies.items[index];
    body->n_parts = 1;
    body->origin = at;
    body->velocity = dj_actor_velocity(particle, 0);
    body->mass = dj_actor_number(particle, "mass");
    DJ_ARRAY_PUSH(model->bodies_at[particle.slot]) = index;
    if (has_disc && radius > 0) {
        add_circle(model, index, particle, at, radius);
        body->shapes.items[0].density = body->mass / (DJ_PI * radius * radius);
    }
}

static bool is_solid_line(DjActor line)
{
    return !is_type(line, "rod") || dj_actor_flag(line, "solid");
}

static void remember_pair(Model *model, const char *kind, DjActor actor, int first, int second,
                          int index)
{
    int a = dj_actor_particle(actor, first).slot, b = dj_actor_particle(actor, second).slot;

    model_remember(model, kind, MIN(a, b), MAX(a, b), 0, index);
}

/* The pairs of particles that must be points of one body for a part on them to be held. */
static void list_arms(Model *model)
{
    model_foreach(model, actor, DJ_ON("door", "motor", "gear", "pin", "slider", "wall")) {
        if (is_type(actor, "pin") || is_type(actor, "slider"))
            remember_pair(model, "arm", actor, 1, 2, 0);
        else
            remember_pair(model, "arm", actor, 0, 1, 0);
        if (is_type(actor, "door") || is_type(actor, "motor"))
            remember_pair(model, "arm", actor, 0, 2, 0);
        if (is_type(actor, "gear"))
            remember_pair(model, "arm", actor, 2, 3, 0);
        for (int i = 0; is_type(actor, "wall") && i < 2; i++)
            model_remember(model, "wall end", dj_actor_particle(actor, i).slot, 0, 0, 0);
    }
}

static bool must_be_bar(Model *model, DjActor rod)
{
    int a = dj_actor_particle(rod, 0).slot, b = dj_actor_particle(rod, 1).slot;

    return !has_number(rod, "stiffness") && model_common_body(model, rod, 0, 1) < 0 &&
           dj_vec_distance(dj_actor_position(rod, 0), dj_actor_position(rod, 1)) > SHORTEST_EDGE &&
           (is_solid_line(rod) || model_recall(model, "arm", MIN(a, b), MAX(a, b), 0) >= 0);
}

/* A plain particle shares its mass equally with its bars. 0 for one that is fixed. */
static double mass_at_end(Model *model, DjActor rod, int end)
{
    DjActor particle = dj_actor_particle(rod, end);
    const Rigid *body =
        dj_actor_is_fixed(particle) ? NULL : &model->bodies.items[model_body_at(model, rod, end)];

    return !body ? 0 : body->role == ROLE_PARTICLE ? body->mass : BAR_SHARE * body->mass;
}

/* It is a point mass at each end, so the machine moves as it did. */
static void weigh_bar(Model *model, DjActor rod, int index)
{
    double first = mass_at_end(model, rod, 0), second = mass_at_end(model, rod, 1);
    DjVec start = dj_actor_position(rod, 0), span = dj_vec_sub(dj_actor_position(rod, 1), start);
    DjVec parting = dj_vec_sub(dj_actor_velocity(rod, 1), dj_actor_velocity(rod, 0));
    Rigid *bar = &model->bodies.items[index];

    bar->is_anchored = first == 0 || second == 0;
    first = first > 0 ? first : second;
    second = second > 0 ? second : first;
    bar->n_parts = 1;
    bar->mass = first + second;
    bar->inertia = reduced_mass(first, second) * dj_vec_dot(span, span);
    bar->origin = dj_vec_add_scaled(start, span, second / bar->mass);
    bar->velocity = dj_vec_add_scaled(dj_actor_velocity(rod, 0), parting, second / bar->mass);
    bar->spin = dj_vec_cross(span, parting) / dj_vec_dot(span, span);
}

static void gather_bars(Model *model)
{
    DJ_AUTOFREE DJ_ARRAY(DjActor) rods = {0};

    model_foreach(model, rod, DJ_ON("rod", "limb")) {
        if (!must_be_bar(model, rod))
            continue;
        int index = model_add_body(model, ROLE_BAR, dj_actor_part(rod));
        remember_pair(model, "bar", rod, 0, 1, index);
        for (int end = 0; end < 2; end++)
            DJ_ARRAY_PUSH(model->bodies_at[dj_actor_particle(rod, end).slot]) = index;
        DJ_ARRAY_PUSH(rods) = rod;
    }
    for (int slot = 0; slot < dj_level_n_slots(model->level); slot++) {
        const DjInts *bodies = &model->bodies_at[slot];
        if (bodies->count > 1 && model->bodies.items[bodies->items[0]].role == ROLE_PARTICLE)
            model->bodies.items[bodies->items[0]].mass /= bodies->count;
    }
    DJ_ARRAY_EACH(rod, rods)
        weigh_bar(model, *rod, model_common_body(model, *rod, 0, 1));
}

static bool have_one_surface(DjActor a, DjActor b)
{
    const DjPart *first = dj_actor_part(a), *second = dj_actor_part(b);

    return dj_actor_number(a, "friction") == dj_actor_number(b, "friction") &&
           dj_actor_number(a, "bounce") == dj_actor_number(b, "bounce") &&
           g_str_equal(dj_part_text(first, "family"), dj_part_text(second, "family")) &&
           g_str_equal(dj_part_text(first, "name"), dj_part_text(second, "name")) &&
           dj_part_n_children(second) == 0;
}

/* Walls that follow on from each other make one chain, on whose corners nothing catches. */
static void add_edge(Model *model, int index, DjActor wall, const DjVec ends[2])
{
    const Rigid *body = &model->bodies.items[index];
    Shape *last = body->shapes.count > 0 ? &body->shapes.items[body->shapes.count - 1] : NULL;

    if (last && last->kind == SHAPE_CHAIN && last->first + last->count == model->vertices.count &&
        dj_vec_distance(model->vertices.items[model->vertices.count - 1], ends[0]) <
            SHORTEST_EDGE &&
        have_one_surface(last->source, wall)) {
        if (dj_vec_distance(model->vertices.items[model->vertices.count - 1], ends[1]) >=
            SHORTEST_EDGE) {
            DJ_ARRAY_PUSH(model->vertices) = ends[1];
            last->count++;
        }
    } else if (dj_vec_distance(ends[0], ends[1]) >= SHORTEST_EDGE) {
        add_shape(model, index, wall, SHAPE_CHAIN, ends, 2);
    } else {
        model_remark(model, N_("Pieces that are too small for Box2D were left out"), wall);
    }
}

/* Box2D's edges do not strike each other, so one that moves is given a little thickness. */
static void add_line(Model *model, int body, DjActor line)
{
    DjVec ends[] = {dj_actor_position(line, 0), dj_actor_position(line, 1)};
    DjVec along = dj_vec_unit(dj_vec_sub(ends[1], ends[0]));
    double radius = dj_actor_number(line, "thickness") / 2;

    if (is_type(line, "wall") && dj_actor_flag(line, "endless")) {
        ends[0] = dj_vec_add_scaled(ends[0], along, -ENDLESS_REACH);
        ends[1] = dj_vec_add_scaled(ends[1], along, ENDLESS_REACH);
        model_remark(model, N_("Endless walls end after a kilometre"), line);
    }
    if (radius < SHORTEST_EDGE / 2 && model->bodies.items[body].is_static) {
        add_edge(model, body, line, ends);
        return;
    }

    DjVec side = dj_vec_scale(dj_vec_left(along), fmax(radius, SHORTEST_EDGE / 2));
    DjVec box[] = {dj_vec_sub(ends[0], side), dj_vec_sub(ends[1], side), dj_vec_add(ends[1], side),
                   dj_vec_add(ends[0], side)};
    if (dj_vec_distance(ends[0], ends[1]) >= SHORTEST_EDGE)
        add_polygon(model, body, line, box, DJ_COUNT(box));
    for (int i = 0; radius >= SHORTEST_EDGE / 2 && i < 2; i++)
        add_circle(model, body, line, ends[i], radius);
}

/* A rod between two points of one body holds nothing, so its surface is all that there is to it. */
static void gather_line(Model *model, DjActor line)
{
    int body = model_common_body(model, line, 0, 1);

    if (body < 0) {
        if (is_solid_line(line))
            model_remark(model, N_("Springs and walls that can stretch have no surface in Box2D"),
                         line);
        model->is_held[line.slot] = is_type(line, "wall");
        return;
    }
    model->is_held[line.slot] = true;
    if (!is_solid_line(line))
        return;
    if (model->bodies.items[body].role == ROLE_ANCHORS)
        body = model_static_body(model, ROLE_WALLS);
    if (model->bodies.items[body].role == ROLE_BAR) {
        model->has_bars = true;
        model_remark(model,
                     N_("Solid rods became bodies that pass through each other, and through "
                        "scenery if an end is fixed"),
                     line);
    }
    add_line(model, body, line);
}

void model_gather_bodies(Model *model)
{
    list_arms(model);
    model_foreach(model, plate, DJ_ON("polygon", "disc"))
        gather_plate(model, plate);
    model_foreach(model, particle, DJ_ON("particle"))
        gather_particle(model, particle);
    gather_bars(model);
    model_foreach(model, line, DJ_ON("wall", "rod", "limb"))
        gather_line(model, line);
}
