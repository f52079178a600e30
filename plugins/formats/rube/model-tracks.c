/* Sliders as Box2D's joints. One is a wheel joint, and two that are parallel are a prismatic one.
 */
#include <glib/gi18n-lib.h>

#include "model.h"

#define PARALLEL 1e-4 /* The sine of the greatest angle between lines that are. */

static bool are_parallel(DjVec a, DjVec b)
{
    return fabs(dj_vec_cross(dj_vec_unit(a), dj_vec_unit(b))) < PARALLEL;
}

/* Metres along `axis` from where the runner is drawn. */
static void find_stops(DjActor slider, DjVec axis, double *lower, double *upper)
{
    double stops[2];

    for (int i = 0; i < 2; i++) {
        DjVec stop = dj_vec_lerp(dj_actor_position(slider, 1), dj_actor_position(slider, 2),
                                 dj_actor_number(slider, i ? "max" : "min"));
        stops[i] = dj_vec_dot(dj_vec_sub(stop, dj_actor_position(slider, 0)), axis);
    }
    *lower = fmin(stops[0], stops[1]);
    *upper = fmax(stops[0], stops[1]);
}

static bool add_second_runner(Model *model, DjActor slider, int a, int b, DjVec axis)
{
    int index = model_recall(model, "track", model->bodies.items[a].is_static ? -1 : a, b, 0);
    Link *link = index < 0 ? NULL : &model->links.items[index];
    double lower, upper;

    if (!link || !are_parallel(link->axis, axis) ||
        fabs(dj_vec_dot(dj_vec_sub(dj_actor_position(slider, 0), link->anchor_b), axis)) < 1e-3)
        return false;
    find_stops(slider, link->axis, &lower, &upper);
    link->kind = LINK_PRISMATIC;
    link->lower = fmax(link->lower, lower);
    link->upper = fmax(fmin(link->upper, upper), link->lower);
    return model->is_held[slider.slot] = true;
}

static void gather_slider(Model *model, DjActor slider)
{
    int a = model_common_body(model, slider, 1, 2), b = model_body_at(model, slider, 0);
    DjVec at = dj_actor_position(slider, 0), start = dj_actor_position(slider, 1);
    DjVec axis = dj_vec_unit(dj_vec_sub(dj_actor_position(slider, 2), start));

    if (a < 0 || a == b)
        return;
    if (dj_actor_number(slider, "damping") > 0)
        model_remark(model, N_("Sliders have no damping in Box2D"), slider);
    if (add_second_runner(model, slider, a, b, axis))
        return;

    /* A plain particle does not turn, so on a fixed track it can have stops. */
    bool is_locked =
        model->bodies.items[a].is_static && model->bodies.items[b].role == ROLE_PARTICLE;
    Link *link = model_add_link(model, is_locked ? LINK_PRISMATIC : LINK_WHEEL, slider, a, b, at);
    double drift = dj_actor_number(slider, "offset") - dj_vec_cross(axis, dj_vec_sub(at, start));

    link->axis = axis;
    link->anchor_a = dj_vec_add_scaled(at, dj_vec_left(axis), drift);
    link->has_limits = true;
    find_stops(slider, axis, &link->lower, &link->upper);
    model_name_hub(model, dj_actor_particle(slider, 0).slot);
    model_remember(model, "track", model->bodies.items[a].is_static ? -1 : a, b, 0,
                   model->links.count - 1);
}

void model_gather_sliders(Model *model)
{
    model_foreach(model, slider, DJ_ON("slider"))
        gather_slider(model, slider);
    DJ_ARRAY_EACH(link, model->links)
        if (link->kind == LINK_WHEEL)
            remarks_add(&model->remarks,
                        N_("Sliders whose runners can turn have no stops in Box2D"),
                        part_label(link->part));
}

/* `outwards` is 1 if the part grows as the joint's translation does, and otherwise -1. */
static bool fold_spring(const Model *model, Link *link, DjActor rod, double outwards)
{
    double drawn = dj_vec_distance(dj_actor_position(rod, 0), dj_actor_position(rod, 1));

    if (link->kind != LINK_WHEEL || link->hertz > 0 || !has_number(rod, "stiffness"))
        return false;
    link->anchor_a = dj_vec_add_scaled(link->anchor_a, link->axis,
                                       outwards * (dj_actor_number(rod, "length") - drawn));
    link_set_spring(link, rod, link_mass(model, link));
    return true;
}

/* A push makes its stroke in half its period, and the joint's limit ends it. */
static bool fold_push(Link *link, DjActor piston, double outwards)
{
    double stroke =
        outwards * (dj_actor_number(piston, "stroke") - dj_actor_number(piston, "extension"));

    if (link->kind != LINK_PRISMATIC || link->has_motor || dj_actor_flag(piston, "waits") ||
        !g_str_equal(dj_actor_text(piston, "drive"), "push"))
        return false;
    link->has_motor = true;
    link->speed =
        copysign(2 * dj_actor_number(piston, "stroke") / dj_actor_number(piston, "period"), stroke);
    link->effort = fmin(dj_actor_number(piston, "force"), 1e12);
    if (stroke > 0)
        link->upper = fmax(fmin(link->upper, stroke), link->lower);
    else if (stroke < 0)
        link->lower = fmin(fmax(link->lower, stroke), link->upper);
    return true;
}

bool model_fold_into_track(Model *model, DjActor actor)
{
    bool is_piston = g_str_equal(dj_part_type_name(dj_actor_part(actor)), "piston");

    for (int end = 0; end < 2; end++) {
        int runner = model_body_at(model, actor, end);
        Link *link = model_find_link(model, dj_actor_particle(actor, end).slot, runner,
                                     model_body_at(model, actor, 1 - end));
        DjVec along = dj_vec_sub(dj_actor_position(actor, end), dj_actor_position(actor, 1 - end));

        if (!link || link->b != runner || !are_parallel(along, link->axis))
            continue;

        double outwards = copysign(1, dj_vec_dot(along, link->axis));
        if (is_piston ? fold_push(link, actor, outwards)
                      : fold_spring(model, link, actor, outwards))
            return model->is_held[actor.slot] = true;
    }
    return false;
}
