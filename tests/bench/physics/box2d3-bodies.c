#include <box2d/box2d.h>

#include "engine.h"

enum { WALLS = 1, SHAPES = 2 };

typedef struct {
    const BodyScene *scene;
    Effort effort;
    b2WorldId id;
    b2BodyId ground;
    b2BodyId *bodies; /* By shape. */
} World;

static b2Vec2 to_b2(DjVec v)
{
    return (b2Vec2){(float)v.x, (float)v.y};
}

static b2Rot rotation_by(double angle)
{
    return (b2Rot){(float)cos(angle), (float)sin(angle)};
}

/* A body starts unturned, with its origin at its first shape's centre. */
static DjVec origin_of(const BodyScene *scene, int index)
{
    if (index < 0)
        return dj_vec(0, 0);

    const BodyShape *shape = BODY_SHAPE(scene, index);

    return shape->body < 0 ? shape->at : BODY_SHAPE(scene, shape->body)->at;
}

static void add_shape(World *world, int index)
{
    const BodyShape *shape = BODY_SHAPE(world->scene, index);
    b2Vec2 centre = to_b2(dj_vec_sub(shape->at, origin_of(world->scene, index)));
    b2BodyDef body = b2DefaultBodyDef();
    b2ShapeDef def = b2DefaultShapeDef();

    body.type = shape->fixed ? b2_staticBody : b2_dynamicBody;
    body.position.x = (float)shape->at.x;
    body.position.y = (float)shape->at.y;
    world->bodies[index] =
        shape->body < 0 ? b2CreateBody(world->id, &body) : world->bodies[shape->body];
    def.density = (float)shape->density;
    def.material.friction = (float)shape->friction;
    def.material.restitution = (float)shape->bounce;
    def.filter.categoryBits = SHAPES;
    def.filter.maskBits = shape->ghost ? 0 : shape->skips_walls ? SHAPES : SHAPES | WALLS;
    if (shape->radius > 0) {
        b2CreateCircleShape(world->bodies[index], &def, &(b2Circle){centre, (float)shape->radius});
    } else {
        b2Polygon box = b2MakeOffsetBox((float)shape->half.x, (float)shape->half.y, centre,
                                        rotation_by(shape->angle));

        b2CreatePolygonShape(world->bodies[index], &def, &box);
    }
}

static void add_hinge(const World *world, const BodyHinge *hinge)
{
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();

    def.base.bodyIdA = hinge->shapes[0] < 0 ? world->ground : world->bodies[hinge->shapes[0]];
    def.base.bodyIdB = world->bodies[hinge->shapes[1]];
    def.base.localFrameA.p =
        to_b2(dj_vec_sub(hinge->at, origin_of(world->scene, hinge->shapes[0])));
    def.base.localFrameB.p =
        to_b2(dj_vec_sub(hinge->at, origin_of(world->scene, hinge->shapes[1])));
    if (!world->effort.as_shipped)
        def.base.constraintHertz = effort_hertz(world->effort);
    def.enableMotor = hinge->torque > 0;
    def.maxMotorTorque = (float)hinge->torque;
    def.motorSpeed = (float)hinge->speed;
    b2CreateRevoluteJoint(world->id, &def);
}

/* A ring is a chain, which is one-sided and has no seams. Its solid side is to the left. */
static void add_walls(const World *world)
{
    const BodyScene *scene = world->scene;
    int count = (int)scene->walls->len;
    g_autofree b2Vec2 *corners = g_new(b2Vec2, count + 1);
    b2ShapeDef def = b2DefaultShapeDef();

    def.material.friction = (float)scene->wall_friction;
    def.filter.categoryBits = WALLS;
    for (int i = 0; i < count; i++)
        corners[i] = to_b2(BODY_WALL_CORNER(scene, count - 1 - i));
    if (count > 2 && b2Distance(corners[0], corners[count - 1]) == 0) {
        b2ChainDef ring = b2DefaultChainDef();

        ring.points = corners;
        ring.count = count - 1;
        ring.isLoop = true;
        ring.materials = &def.material;
        ring.materialCount = 1;
        ring.filter = def.filter;
        b2CreateChain(world->ground, &ring);
        return;
    }
    for (int i = 1; i < count; i++)
        b2CreateSegmentShape(world->ground, &def, &(b2Segment){corners[i - 1], corners[i]});
}

/* It would say so each time that its list of new pairs outgrows its buffer, which does no harm. */
static void ignore_message(const char *message)
{
}

static void *build(const BodyScene *scene, Effort effort)
{
    b2SetLengthUnitsPerMeter(1);
    b2SetLogFcn(ignore_message);

    World *world = g_new(World, 1);
    b2WorldDef def = b2DefaultWorldDef();
    b2BodyDef ground = b2DefaultBodyDef();

    def.gravity = to_b2(dj_vec(0, -scene->gravity));
    def.enableSleep = false;
    if (!effort.as_shipped)
        def.contactHertz = effort_hertz(effort);
    *world =
        (World){scene, effort, b2CreateWorld(&def), .bodies = g_new0(b2BodyId, scene->shapes->len)};
    world->ground = b2CreateBody(world->id, &ground);
    add_walls(world);
    for (int i = 0; i < (int)scene->shapes->len; i++)
        add_shape(world, i);
    for (guint i = 0; i < scene->hinges->len; i++)
        add_hinge(world, BODY_HINGE(scene, i));
    return world;
}

static void step(void *data)
{
    const World *world = data;

    for (int i = 0; i < world->effort.steps; i++)
        b2World_Step(world->id, (float)(DJ_FRAME_TIME / world->effort.steps),
                     world->effort.iterations);
}

static void read_poses(void *data, BodyPose *poses)
{
    const World *world = data;

    for (int i = 0; i < (int)world->scene->shapes->len; i++) {
        const BodyShape *shape = BODY_SHAPE(world->scene, i);
        b2Pos at = b2Body_GetWorldPoint(world->bodies[i],
                                        to_b2(dj_vec_sub(shape->at, origin_of(world->scene, i))));
        b2Rot turn = b2MulRot(b2Body_GetRotation(world->bodies[i]), rotation_by(shape->angle));

        poses[i] = (BodyPose){{at.x, at.y}, {turn.c, turn.s}};
    }
}

static void destroy(void *data)
{
    World *world = data;

    b2DestroyWorld(world->id);
    g_free(world->bodies);
    g_free(world);
}

const BodyEngine box2d3_bodies = {"Box2D 3", build, step, read_poses, destroy};
