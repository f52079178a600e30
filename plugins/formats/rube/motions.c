/* What Box2D gives a body as a setting, and a level as parts: a steady course, fixed rotation,
 * damping and a gravity of its own. */
#include <glib/gi18n-lib.h>

#include "joints.h"

#define IRRESISTIBLE 1e12 /* N m */
/* Each searches its whole area in every frame. */
#define MOST_FANS 256

/* The body's origin is nailed, or else runs along a line, and a motor turns the body about it. */
static void keep_course(Scene *scene, int index)
{
    const Body *body = &scene->bodies.items[index];
    DjVec origin = body->place.origin;
    double speed = dj_vec_length(body->velocity);
    Joint course = {body->source,
                    "",
                    -1,
                    index,
                    origin,
                    origin,
                    dj_vec_unit(body->velocity),
                    scene_add_point(scene, index, origin, body->source)};

    if (speed > 0) {
        scene_hide(scene, add_slider(scene, &course, -1, scene_span(scene) + 1));
        add_piston(scene, &course, 0, scene_span(scene), speed);
        scene_remark(scene, N_("Kinematic bodies that travel stop once they have gone far"),
                     body->source);
    } else {
        scene->points.items[course.hub].is_nail = true;
    }
    add_motor(scene, &course,
              scene_add_hidden(scene, -1, dj_vec_sub(origin, course.axis), body->source),
              body->spin, IRRESISTIBLE);
}

/* With a ratio of 1, the line between the hubs drops out: the body turns as two fixed points do. */
static DjPart *gear_to_world(Scene *scene, int index)
{
    const Body *body = &scene->bodies.items[index];
    const Item *source = body->source;
    DjVec above = dj_vec_add(body->centre, dj_vec(0, 2 * body->reach));
    int post = scene_add_hidden(scene, -1, above, source),
        arm = scene_arm(scene, -1, above, source);
    int hub = scene_add_hidden(scene, index, body->centre, source);
    int rim = scene_arm(scene, index, body->centre, source);
    DjPart *gear = scene_hide(scene, SCENE_ADD(scene, "gear", source, post, arm, hub, rim));

    scene_set(scene, gear, "ratio", 1, source);
    return gear;
}

static void make_damper(Scene *scene, DjPart *part, double damping, const Item *source)
{
    scene_set(scene, scene_hide(scene, part), "stiffness", 0, source);
    scene_set(scene, part, "damping", damping, source);
}

static void damp(Scene *scene, int index)
{
    Body *body = &scene->bodies.items[index];
    const Item *source = body->source;
    double linear = get_number(scene, source, "linearDamping", 0);
    double angular = get_number(scene, source, "angularDamping", 0);

    if (linear > 0) {
        int centre = scene_add_hidden(scene, index, body->centre, source);
        make_damper(scene, add_pin(scene, centre, -1, body->centre, source), linear * body->mass,
                    source);
    }
    if (body->inertia == 0)
        gear_to_world(scene, index);
    else if (angular > 0)
        make_damper(scene, gear_to_world(scene, index), angular * body->inertia, source);
}

typedef struct {
    DjVec force;
    const Item *source;
    GPtrArray *subjects;
} Fan;

typedef DJ_ARRAY(Fan) Fans;

/* Bodies that need the same force share a fan. */
static void scale_gravity(Scene *scene, int index, Fans *fans)
{
    const Body *body = &scene->bodies.items[index];
    double extra = get_number(scene, body->source, "gravityScale", 1) - 1;
    DjVec force = dj_vec_scale(scene->gravity, extra * body->mass);
    int fan = 0;

    if (dj_vec_length(force) == 0)
        return;
    while (fan < fans->count &&
           dj_vec_distance(fans->items[fan].force, force) > 1e-5 * dj_vec_length(force))
        fan++;
    if (fan == MOST_FANS) {
        scene_remark(scene, N_("Too many bodies have a gravity of their own, so some lost it"),
                     body->source);
        return;
    }
    if (fan == fans->count)
        DJ_ARRAY_PUSH(*fans) =
            (Fan){force, body->source, g_ptr_array_new_null_terminated(1, g_free, TRUE)};
    g_ptr_array_add(fans->items[fan].subjects, g_strdup(body_id(index).text));
    scene_remark(scene,
                 N_("A gravity scale became a hidden fan, which acts in and round the scene"),
                 body->source);
}

static void add_fan(Scene *scene, const Fan *fan, DjBox area)
{
    DjPart *part = scene_hide(scene, scene_add_part(scene, "fan", fan->source, NULL, 0));

    if (scene->error)
        return;
    dj_part_set_vector(part, "from", dj_vec(floor(area.min.x), floor(area.min.y)));
    dj_part_set_vector(part, "to", dj_vec(ceil(area.max.x), ceil(area.max.y)));
    dj_part_set_vector(part, "force", fan->force);
    dj_part_set(part, "parts-ref",
                (DjValue){.refs = (const char *const *)fan->subjects->pdata,
                          .count = (int)fan->subjects->len});
}

void compose_motions(Scene *scene)
{
    DJ_AUTOFREE Fans fans = {0};
    DjBox area = scene->box;

    for (int i = 0; i < scene->bodies.count && !scene->error; i++) {
        const Body *body = &scene->bodies.items[i];
        if (body->kind == BODY_KINEMATIC)
            keep_course(scene, i);
        if (body->kind != BODY_DYNAMIC)
            continue;
        damp(scene, i);
        scale_gravity(scene, i, &fans);
        area = dj_box_include(area, body->centre);
    }
    DJ_ARRAY_EACH(fan, fans) {
        add_fan(scene, fan, dj_box_grow(area, scene_span(scene)));
        g_ptr_array_unref(fan->subjects);
    }
}
