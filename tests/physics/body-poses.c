/* Measuring the errors of a scene of bodies. */
#include <dejeweled/trig.h>
#include <stdlib.h>

#include "body-scenes.h"

void body_scene_read(const BodyScene *scene, DjWorld *world, BodyPose *poses)
{
    int slot = DJ_FIRST_SLOT;

    for (guint i = 0; i < scene->shapes->len; i++) {
        bool is_disc = BODY_SHAPE(scene, i)->radius > 0;
        DjVec at[3];

        for (int j = 0; j < (is_disc ? 2 : 3); j++)
            at[j] = dj_actor_position(dj_world_actor(world, slot + j), 0);
        poses[i] = (BodyPose){is_disc ? at[0] : dj_vec_lerp(at[0], at[2], 0.5),
                              dj_vec_unit(dj_vec_sub(at[1], at[0]))};
        slot += is_disc ? 2 : 4;
    }
}

static DjVec pose_point(BodyPose pose, DjVec local)
{
    return dj_vec_add_scaled(dj_vec_add_scaled(pose.at, pose.axis, local.x), dj_vec_left(pose.axis),
                             local.y);
}

double body_scene_hinge_gap(const BodyScene *scene, const BodyPose *poses)
{
    double worst = 0;

    for (guint i = 0; i < scene->hinges->len; i++) {
        const BodyHinge *hinge = BODY_HINGE(scene, i);
        DjVec ends[2] = {hinge->at, hinge->at};

        for (int end = hinge->shapes[0] < 0; end < 2; end++) {
            const BodyShape *shape = BODY_SHAPE(scene, hinge->shapes[end]);

            ends[end] = pose_point(poses[hinge->shapes[end]],
                                   dj_vec_turn(dj_vec_sub(hinge->at, shape->at), -shape->angle));
        }
        worst = fmax(worst, dj_vec_distance(ends[0], ends[1]));
    }
    return worst;
}

int body_scene_escapes(const BodyScene *scene, const BodyPose *poses)
{
    int count = 0;

    for (guint i = 0; scene->reach > 0 && i < scene->shapes->len; i++)
        count += !(dj_vec_length(poses[i].at) <= scene->reach);
    return count;
}

/* A box, a disc, which is a box of no size with a radius, or a wall, which has no height. */
typedef struct {
    BodyPose pose;
    DjVec half;
    double radius;
    DjBox box;
    int body; /* -1 for a wall. */
    bool skips_walls;
} Solid;

static double half_extent(const Solid *solid, DjVec direction)
{
    return solid->half.x * fabs(dj_vec_dot(solid->pose.axis, direction)) +
           solid->half.y * fabs(dj_vec_cross(solid->pose.axis, direction)) + solid->radius;
}

static Solid solid_new(BodyPose pose, DjVec half, double radius, int body, bool skips_walls)
{
    Solid solid = {pose, half, radius, .body = body, .skips_walls = skips_walls};
    DjVec reach = {half_extent(&solid, dj_vec(1, 0)), half_extent(&solid, dj_vec(0, 1))};

    solid.box = dj_box(dj_vec_sub(pose.at, reach), dj_vec_add(pose.at, reach));
    return solid;
}

/* The shortest move that would part them. Negative if they are apart. */
static double depth_of(const Solid *a, const Solid *b)
{
    DjVec apart = dj_vec_sub(b->pose.at, a->pose.at);

    if (a->radius > 0 || b->radius > 0) {
        const Solid *other = a->radius > 0 ? b : a;
        double x = fabs(dj_vec_dot(other->pose.axis, apart)) - other->half.x;
        double y = fabs(dj_vec_cross(other->pose.axis, apart)) - other->half.y;

        return a->radius + b->radius - hypot(fmax(x, 0), fmax(y, 0)) - fmin(fmax(x, y), 0);
    }

    DjVec axes[] = {a->pose.axis, dj_vec_left(a->pose.axis), b->pose.axis,
                    dj_vec_left(b->pose.axis)};
    double least = INFINITY;

    for (int i = 0; i < DJ_COUNT(axes); i++)
        least = fmin(least, half_extent(a, axes[i]) + half_extent(b, axes[i]) -
                                fabs(dj_vec_dot(apart, axes[i])));
    return least;
}

static int compare_solids(const void *first, const void *second)
{
    double a = ((const Solid *)first)->box.min.x;
    double b = ((const Solid *)second)->box.min.x;

    return (a > b) - (a < b);
}

double body_scene_overlap(const BodyScene *scene, const BodyPose *poses)
{
    g_autofree Solid *solids = g_new(Solid, scene->shapes->len + scene->walls->len + 1);
    int count = 0;
    double worst = 0;

    for (int i = 0; i < (int)scene->shapes->len; i++) {
        const BodyShape *shape = BODY_SHAPE(scene, i);

        if (!shape->ghost)
            solids[count++] = solid_new(poses[i], shape->half, shape->radius,
                                        shape->body >= 0 ? shape->body : i, shape->skips_walls);
    }
    for (guint i = 1; i < scene->walls->len; i++) {
        DjVec from = BODY_WALL_CORNER(scene, i - 1);
        DjVec along = dj_vec_sub(BODY_WALL_CORNER(scene, i), from);

        solids[count++] =
            solid_new((BodyPose){dj_vec_add_scaled(from, along, 0.5), dj_vec_unit(along)},
                      dj_vec(dj_vec_length(along) / 2, 0), 0, -1, true);
    }
    qsort(solids, count, sizeof *solids, compare_solids);
    for (const Solid *a = solids; a < solids + count; a++) {
        for (const Solid *b = a + 1; b < solids + count && b->box.min.x <= a->box.max.x; b++) {
            if (a->body != b->body && !(a->skips_walls && b->skips_walls) &&
                dj_box_overlaps(a->box, b->box))
                worst = fmax(worst, depth_of(a, b));
        }
    }
    return worst;
}
