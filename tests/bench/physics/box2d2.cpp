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
    World(const Scene *scene, const LimbBody *limbs, Effort given) : effort(given)
    {
        physics.SetAllowSleeping(false);
        if (limbs == nullptr)
            add_points(scene);
        for (int i = 0; limbs != nullptr && i < scene->n_rods; i++)
            add_limb(limbs, i);
        if (scene->box_width > 0)
            add_box(scene);
    }

    // Positions usually get the share of the iterations that Box2D's manual suggests: 3 in 8.
    void step()
    {
        int positions = effort.position_iterations > 0 ? effort.position_iterations
                                                       : (effort.iterations * 3 + 7) / 8;

        for (int i = 0; i < effort.steps; i++)
            physics.Step(static_cast<float>(DJ_FRAME_TIME / effort.steps), effort.iterations,
                         positions);
    }

    DjVec locate(int body, DjVec local) const
    {
        b2Vec2 at = bodies[body]->GetWorldPoint(to_b2(local));

        return dj_vec(at.x, at.y);
    }

  private:
    b2Body *add_body(DjVec at, DjVec velocity, double mass, bool turns)
    {
        b2BodyDef def;

        def.type = mass > 0 ? b2_dynamicBody : b2_staticBody;
        def.position = to_b2(at);
        def.linearVelocity = to_b2(velocity);
        def.fixedRotation = !turns;
        bodies.push_back(physics.CreateBody(&def));
        return bodies.back();
    }

    static void add_shape(b2Body *body, const b2Shape &shape, int family)
    {
        b2FixtureDef def;

        def.shape = &shape;
        def.friction = SCENE_FRICTION;
        def.filter.groupIndex = static_cast<int16>(-family);
        body->CreateFixture(&def);
    }

    static void add_disc(b2Body *body, DjVec at, int family)
    {
        b2CircleShape disc;

        disc.m_p = to_b2(at);
        disc.m_radius = SCENE_RADIUS;
        add_shape(body, disc, family);
    }

    static void set_mass(b2Body *body, double mass, double inertia)
    {
        b2MassData data = {static_cast<float>(mass), {0, 0}, static_cast<float>(inertia)};

        body->SetMassData(&data);
    }

    void add_points(const Scene *scene)
    {
        for (int i = 0; i < scene->n_points; i++) {
            const ScenePoint &point = scene->points[i];
            b2Body *body = add_body(point.at, point.velocity, point.mass, false);

            if (scene->box_width > 0)
                add_disc(body, dj_vec(0, 0), 0);
            set_mass(body, point.mass, 0);
        }
        for (int i = 0; i < scene->n_rods; i++) {
            b2Body *first = bodies[scene->rods[i].ends[0]];
            b2Body *second = bodies[scene->rods[i].ends[1]];
            b2DistanceJointDef def;

            def.Initialize(first, second, first->GetPosition(), second->GetPosition());
            physics.CreateJoint(&def);
        }
    }

    // This version has no capsule, so a limb is a box and two discs.
    void add_limb(const LimbBody *limbs, int index)
    {
        const LimbBody &limb = limbs[index];
        b2Body *body = add_body(limb.centre, dj_vec(0, 0), limb.mass, true);
        DjVec along = dj_vec_sub(limb.ends[1], limb.ends[0]);
        b2PolygonShape shaft;

        shaft.SetAsBox(static_cast<float>(dj_vec_length(along) / 2),
                       static_cast<float>(SCENE_RADIUS) - b2_polygonRadius,
                       to_b2(dj_vec_lerp(limb.ends[0], limb.ends[1], 0.5)),
                       static_cast<float>(atan2(along.y, along.x)));
        add_shape(body, shaft, limb.family);
        for (DjVec end : limb.ends)
            add_disc(body, end, limb.family);
        set_mass(body, limb.mass, limb.inertia);
        for (int end = 0; end < 2; end++) {
            b2RevoluteJointDef def;

            if (limb.hinged_to[end] == index)
                continue;
            def.Initialize(bodies[limb.hinged_to[end]], body,
                           to_b2(dj_vec_add(limb.centre, limb.ends[end])));
            physics.CreateJoint(&def);
        }
    }

    void add_box(const Scene *scene)
    {
        b2Body *ground = add_body(dj_vec(0, 0), dj_vec(0, 0), 0, false);

        for (int i = 0; i < 3; i++) {
            b2EdgeShape wall;

            wall.SetTwoSided(to_b2(wall_end(scene, i, 0)), to_b2(wall_end(scene, i, 1)));
            wall.m_radius = WALL_RADIUS;
            add_shape(ground, wall, 0);
        }
    }

    b2World physics{to_b2(dj_vec(0, -SCENE_GRAVITY))};
    std::vector<b2Body *> bodies;
    Effort effort;
};

void *build(const Scene *scene, const LimbBody *limbs, Effort effort)
{
    return new World(scene, limbs, effort);
}

void step(void *world)
{
    static_cast<World *>(world)->step();
}

DjVec locate(void *world, int body, DjVec local)
{
    return static_cast<World *>(world)->locate(body, local);
}

void destroy(void *world)
{
    delete static_cast<World *>(world);
}

} // namespace

const Engine box2d2_engine = {build, step, locate, destroy};
