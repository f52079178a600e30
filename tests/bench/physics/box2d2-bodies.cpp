// For small scenes in which each shape is a body of its own and strikes everything.
#include <box2d/box2d.h>
#include <vector>

#include "engine.h"

namespace
{

b2Vec2 to_b2(DjVec v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

class World
{
  public:
    World(const BodyScene *scene, Effort given)
        : physics(to_b2(dj_vec(0, -scene->gravity))), effort(given)
    {
        b2BodyDef def;

        physics.SetAllowSleeping(false);
        ground = physics.CreateBody(&def);
        for (guint i = 1; i < scene->walls->len; i++)
            add_wall(BODY_WALL_CORNER(scene, i - 1), BODY_WALL_CORNER(scene, i),
                     scene->wall_friction);
        for (guint i = 0; i < scene->shapes->len; i++)
            add_shape(*BODY_SHAPE(scene, i));
        for (guint i = 0; i < scene->hinges->len; i++)
            add_hinge(*BODY_HINGE(scene, i));
    }

    void step()
    {
        for (int i = 0; i < effort.steps; i++)
            physics.Step(static_cast<float>(DJ_FRAME_TIME / effort.steps), effort.iterations,
                         effort.iterations);
    }

    void read(BodyPose *poses) const
    {
        for (const b2Body *body : bodies) {
            const b2Transform &place = body->GetTransform();

            *poses++ = {{place.p.x, place.p.y}, {place.q.c, place.q.s}};
        }
    }

  private:
    // Box2D puts a skin of 1 cm round edges and polygons. They do without it here, so that things
    // touch where they are drawn.
    void add_wall(DjVec from, DjVec to, double friction)
    {
        b2EdgeShape edge;

        edge.SetTwoSided(to_b2(from), to_b2(to));
        edge.m_radius = 0;
        ground->CreateFixture(&edge, 0)->SetFriction(static_cast<float>(friction));
    }

    void add_shape(const BodyShape &shape)
    {
        b2BodyDef body;
        b2FixtureDef def;
        b2CircleShape disc;
        b2PolygonShape box;

        g_assert(shape.body < 0 && !shape.ghost && !shape.skips_walls);
        body.type = shape.fixed ? b2_staticBody : b2_dynamicBody;
        body.position = to_b2(shape.at);
        body.angle = static_cast<float>(shape.angle);
        disc.m_radius = static_cast<float>(shape.radius);
        box.SetAsBox(static_cast<float>(shape.half.x), static_cast<float>(shape.half.y));
        box.m_radius = 0;
        def.shape = shape.radius > 0 ? static_cast<b2Shape *>(&disc) : &box;
        def.density = static_cast<float>(shape.density);
        def.friction = static_cast<float>(shape.friction);
        def.restitution = static_cast<float>(shape.bounce);
        bodies.push_back(physics.CreateBody(&body));
        bodies.back()->CreateFixture(&def);
    }

    void add_hinge(const BodyHinge &hinge)
    {
        b2RevoluteJointDef def;

        def.Initialize(hinge.shapes[0] < 0 ? ground : bodies[hinge.shapes[0]],
                       bodies[hinge.shapes[1]], to_b2(hinge.at));
        def.enableMotor = hinge.torque > 0;
        def.maxMotorTorque = static_cast<float>(hinge.torque);
        def.motorSpeed = static_cast<float>(hinge.speed);
        physics.CreateJoint(&def);
    }

    b2World physics;
    b2Body *ground;
    std::vector<b2Body *> bodies;
    Effort effort;
};

void *build(const BodyScene *scene, Effort effort)
{
    return new World(scene, effort);
}

void step(void *world)
{
    static_cast<World *>(world)->step();
}

void read_poses(void *world, BodyPose *poses)
{
    static_cast<World *>(world)->read(poses);
}

void destroy(void *world)
{
    delete static_cast<World *>(world);
}

} // namespace

const BodyEngine box2d2_bodies = {"Box2D 2.4", build, step, read_poses, destroy};
