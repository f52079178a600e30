#include <chipmunk/chipmunk.h>

#include "engine.h"

/* The defaults suit a world measured in pixels. These are the overlap to allow, in metres, and the
 * part of an overlap that is corrected in a step. */
#define SLOP 2e-4
#define CONTACT_CORRECTION 0.3
/* The part of a joint's error that is corrected in a frame. Much more blows the chain up. */
#define JOINT_CORRECTION 0.4

typedef struct {
    Effort effort;
    cpSpace *space;
    GPtrArray *bodies, *shapes, *joints;
} World;

static cpVect to_cp(DjVec v)
{
    return cpv(v.x, v.y);
}

static cpBody *add_body(World *world, DjVec at, double mass, double inertia)
{
    cpBody *body = mass > 0 ? cpBodyNew(mass, inertia) : cpBodyNewStatic();

    cpBodySetPosition(body, to_cp(at));
    g_ptr_array_add(world->bodies, cpSpaceAddBody(world->space, body));
    return body;
}

static void add_shape(World *world, cpShape *shape, int family)
{
    /* Chipmunk multiplies the two shapes' frictions. */
    cpShapeSetFriction(shape, sqrt(SCENE_FRICTION));
    cpShapeSetFilter(shape, cpShapeFilterNew(family, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    g_ptr_array_add(world->shapes, cpSpaceAddShape(world->space, shape));
}

static void add_joint(World *world, cpConstraint *joint)
{
    double given = world->effort.joint_correction;

    cpConstraintSetErrorBias(joint, pow(1 - (given > 0 ? given : JOINT_CORRECTION), DJ_FRAME_RATE));
    g_ptr_array_add(world->joints, cpSpaceAddConstraint(world->space, joint));
}

static void add_points(World *world, const Scene *scene)
{
    for (const ScenePoint *point = scene->points; point < scene->points + scene->n_points;
         point++) {
        cpBody *body = add_body(world, point->at, point->mass, INFINITY);

        cpBodySetVelocity(body, to_cp(point->velocity));
        if (scene->box_width > 0)
            add_shape(world, cpCircleShapeNew(body, SCENE_RADIUS, cpvzero), 0);
    }
    for (const SceneRod *rod = scene->rods; rod < scene->rods + scene->n_rods; rod++)
        add_joint(world, cpPinJointNew(world->bodies->pdata[rod->ends[0]],
                                       world->bodies->pdata[rod->ends[1]], cpvzero, cpvzero));
}

static void add_limb(World *world, const LimbBody *limb, int index)
{
    cpBody *body = add_body(world, limb->centre, limb->mass, limb->inertia);

    add_shape(world,
              cpSegmentShapeNew(body, to_cp(limb->ends[0]), to_cp(limb->ends[1]), SCENE_RADIUS),
              limb->family);
    for (int end = 0; end < 2; end++) {
        if (limb->hinged_to[end] != index)
            add_joint(world, cpPivotJointNew(world->bodies->pdata[limb->hinged_to[end]], body,
                                             to_cp(dj_vec_add(limb->centre, limb->ends[end]))));
    }
}

static void *build(const Scene *scene, const LimbBody *limbs, Effort effort)
{
    World *world = g_new(World, 1);

    *world = (World){
        effort,
        cpSpaceNew(),
        g_ptr_array_new_with_free_func((GDestroyNotify)cpBodyFree),
        g_ptr_array_new_with_free_func((GDestroyNotify)cpShapeFree),
        g_ptr_array_new_with_free_func((GDestroyNotify)cpConstraintFree),
    };
    cpSpaceSetGravity(world->space, cpv(0, -SCENE_GRAVITY));
    cpSpaceSetIterations(world->space, effort.iterations);
    cpSpaceSetCollisionSlop(world->space, SLOP);
    cpSpaceSetCollisionBias(world->space,
                            pow(1 - CONTACT_CORRECTION, DJ_FRAME_RATE * effort.steps));
    if (!limbs)
        add_points(world, scene);
    for (int i = 0; limbs && i < scene->n_rods; i++)
        add_limb(world, &limbs[i], i);
    for (int i = 0; scene->box_width > 0 && i < 3; i++)
        add_shape(world,
                  cpSegmentShapeNew(cpSpaceGetStaticBody(world->space),
                                    to_cp(wall_end(scene, i, 0)), to_cp(wall_end(scene, i, 1)),
                                    WALL_RADIUS),
                  0);
    return world;
}

static void step(void *data)
{
    const World *world = data;

    for (int i = 0; i < world->effort.steps; i++)
        cpSpaceStep(world->space, DJ_FRAME_TIME / world->effort.steps);
}

static DjVec locate(void *data, int body, DjVec local)
{
    cpVect at = cpBodyLocalToWorld(((World *)data)->bodies->pdata[body], to_cp(local));

    return dj_vec(at.x, at.y);
}

static void destroy(void *data)
{
    World *world = data;

    cpSpaceFree(world->space);
    g_ptr_array_unref(world->joints);
    g_ptr_array_unref(world->shapes);
    g_ptr_array_unref(world->bodies);
    g_free(world);
}

const Engine chipmunk_engine = {build, step, locate, destroy};
