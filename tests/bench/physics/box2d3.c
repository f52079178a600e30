#include <box2d/box2d.h>

#include "engine.h"

/* Box2D's tolerances suit shapes of about a metre, and grow with its unit of length. It looks for
 * contacts 2 cm ahead, and trusts one that it has found for 5 cm of travel. Discs 10 cm wide that
 * land at several m/s then meet unseen and jam, up to 8 cm deep. */
#define LENGTH_UNITS 3.0F
#define RECYCLE_DISTANCE 0.02F

typedef struct {
    const Scene *scene;
    Effort effort;
    b2WorldId id;
    b2BodyId *bodies;
    const LimbBody *limbs;
} World;

static b2Vec2 to_b2(DjVec v)
{
    return (b2Vec2){(float)v.x, (float)v.y};
}

static b2ShapeDef shape_def(int family)
{
    b2ShapeDef def = b2DefaultShapeDef();

    def.material.friction = (float)SCENE_FRICTION;
    def.filter.groupIndex = -family;
    return def;
}

static b2BodyId add_body(const World *world, DjVec at, DjVec velocity, double mass)
{
    b2BodyDef def = b2DefaultBodyDef();

    def.type = mass > 0 ? b2_dynamicBody : b2_staticBody;
    def.position.x = (float)at.x;
    def.position.y = (float)at.y;
    def.linearVelocity = to_b2(velocity);
    def.motionLocks.angularZ = !world->limbs;
    return b2CreateBody(world->id, &def);
}

static void join(const World *world, b2JointDef *def, b2BodyId first, b2BodyId second)
{
    def->bodyIdA = first;
    def->bodyIdB = second;
    def->constraintHertz = effort_hertz(world->effort);
}

static void add_points(World *world)
{
    const Scene *scene = world->scene;
    b2ShapeDef shape = shape_def(0);

    for (int i = 0; i < scene->n_points; i++) {
        const ScenePoint *point = &scene->points[i];

        world->bodies[i] = add_body(world, point->at, point->velocity, point->mass);
        if (scene->box_width > 0)
            b2CreateCircleShape(world->bodies[i], &shape,
                                &(b2Circle){.radius = (float)SCENE_RADIUS});
        if (point->mass > 0)
            b2Body_SetMassData(world->bodies[i], (b2MassData){.mass = (float)point->mass});
    }
    for (const SceneRod *rod = scene->rods; rod < scene->rods + scene->n_rods; rod++) {
        b2DistanceJointDef def = b2DefaultDistanceJointDef();

        join(world, &def.base, world->bodies[rod->ends[0]], world->bodies[rod->ends[1]]);
        def.length = (float)rod->length;
        b2CreateDistanceJoint(world->id, &def);
    }
}

static void add_limb(World *world, int index)
{
    const LimbBody *limb = &world->limbs[index];
    b2BodyId body = world->bodies[index] = add_body(world, limb->centre, dj_vec(0, 0), limb->mass);
    b2ShapeDef shape = shape_def(limb->family);

    b2CreateCapsuleShape(
        body, &shape,
        &(b2Capsule){to_b2(limb->ends[0]), to_b2(limb->ends[1]), (float)SCENE_RADIUS});
    b2Body_SetMassData(body, (b2MassData){(float)limb->mass, {0, 0}, (float)limb->inertia});
    for (int end = 0; end < 2; end++) {
        int other = limb->hinged_to[end];
        DjVec at = dj_vec_add(limb->centre, limb->ends[end]);
        b2RevoluteJointDef def = b2DefaultRevoluteJointDef();

        if (other == index)
            continue;
        join(world, &def.base, world->bodies[other], body);
        def.base.localFrameA.p = to_b2(dj_vec_sub(at, world->limbs[other].centre));
        def.base.localFrameB.p = to_b2(limb->ends[end]);
        b2CreateRevoluteJoint(world->id, &def);
    }
}

static void add_box(const World *world)
{
    b2BodyId ground = add_body(world, dj_vec(0, 0), dj_vec(0, 0), 0);
    b2ShapeDef shape = shape_def(0);

    for (int i = 0; i < 3; i++)
        b2CreateCapsuleShape(ground, &shape,
                             &(b2Capsule){to_b2(wall_end(world->scene, i, 0)),
                                          to_b2(wall_end(world->scene, i, 1)), (float)WALL_RADIUS});
}

static void *build(const Scene *scene, const LimbBody *limbs, Effort effort)
{
    bool is_pile = scene->box_width > 0 && !limbs;

    b2SetLengthUnitsPerMeter(is_pile ? LENGTH_UNITS : 1);

    World *world = g_new(World, 1);
    b2WorldDef def = b2DefaultWorldDef();

    def.gravity = to_b2(dj_vec(0, -SCENE_GRAVITY));
    def.enableSleep = false;
    def.contactHertz = effort_hertz(effort);
    *world = (World){scene, effort, b2CreateWorld(&def), g_new(b2BodyId, scene->n_points), limbs};
    if (is_pile)
        b2World_SetContactRecycleDistance(world->id, RECYCLE_DISTANCE);
    if (!world->limbs)
        add_points(world);
    for (int i = 0; world->limbs && i < scene->n_rods; i++)
        add_limb(world, i);
    if (scene->box_width > 0)
        add_box(world);
    return world;
}

static void step(void *data)
{
    const World *world = data;

    for (int i = 0; i < world->effort.steps; i++)
        b2World_Step(world->id, (float)(DJ_FRAME_TIME / world->effort.steps),
                     world->effort.iterations);
}

static DjVec locate(void *data, int body, DjVec local)
{
    b2Pos at = b2Body_GetWorldPoint(((World *)data)->bodies[body], to_b2(local));

    return dj_vec(at.x, at.y);
}

static void destroy(void *data)
{
    World *world = data;

    b2DestroyWorld(world->id);
    g_free(world->bodies);
    g_free(world);
}

const Engine box2d3_engine = {build, step, locate, destroy};
