#include "box2d.h"

#include <box2d/box2d.h>
#include <json-glib/json-glib.h>
#include <string>
#include <vector>

namespace
{

/* A JSON object, whose absent members are 0, false or empty. */
class Object
{
  public:
    explicit Object(JsonNode *node)
        : members(node != nullptr && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node)
                                                                  : nullptr)
    {
    }

    JsonNode *get(const char *key) const
    {
        return members != nullptr ? json_object_get_member(members, key) : nullptr;
    }

    bool has(const char *key) const
    {
        return get(key) != nullptr;
    }

    float number(const char *key, float fallback = 0) const
    {
        return has(key) ? static_cast<float>(json_node_get_double(get(key))) : fallback;
    }

    bool flag(const char *key) const
    {
        return has(key) && json_node_get_boolean(get(key)) == TRUE;
    }

    std::string text(const char *key) const
    {
        return has(key) ? json_node_get_string(get(key)) : "";
    }

    b2Vec2 vector(const char *key) const
    {
        return {Object(get(key)).number("x"), Object(get(key)).number("y")};
    }

    std::vector<JsonNode *> list(const char *key) const
    {
        std::vector<JsonNode *> items;
        for (guint i = 0; has(key) && i < json_array_get_length(json_node_get_array(get(key))); i++)
            items.push_back(json_array_get_element(json_node_get_array(get(key)), i));
        return items;
    }

    std::vector<b2Vec2> vertices(const char *shape) const
    {
        Object lists(Object(get(shape)).get("vertices"));
        std::vector<JsonNode *> xs = lists.list("x"), ys = lists.list("y");
        std::vector<b2Vec2> all(xs.size());
        for (size_t i = 0; i < xs.size(); i++)
            all[i].Set(static_cast<float>(json_node_get_double(xs[i])),
                       static_cast<float>(json_node_get_double(ys[i])));
        return all;
    }

  private:
    JsonObject *members;
};

/* A chain is added edge by edge, since those of Box2D 2.4 have only one side. */
void add_fixture(b2Body *body, Object source)
{
    b2FixtureDef def;
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2EdgeShape edge;
    std::vector<b2Vec2> corners = source.vertices("polygon"), chain = source.vertices("chain");

    def.density = source.number("density");
    def.friction = source.number("friction");
    def.restitution = source.number("restitution");
    def.isSensor = source.flag("sensor");
    def.filter.categoryBits = static_cast<uint16>(source.number("filter-categoryBits", 1));
    def.filter.maskBits = static_cast<uint16>(source.number("filter-maskBits", 65535));
    def.filter.groupIndex = static_cast<int16>(source.number("filter-groupIndex"));
    if (source.has("circle")) {
        circle.m_p = Object(source.get("circle")).vector("center");
        circle.m_radius = Object(source.get("circle")).number("radius");
        def.shape = &circle;
        body->CreateFixture(&def);
    }
    if (!corners.empty()) {
        g_assert_true(corners.size() <= b2_maxPolygonVertices);
        polygon.Set(corners.data(), static_cast<int>(corners.size()));
        def.shape = &polygon;
        body->CreateFixture(&def);
    }
    if (source.has("edge"))
        chain = {Object(source.get("edge")).vector("vertex1"),
                 Object(source.get("edge")).vector("vertex2")};
    for (size_t i = 1; i < chain.size(); i++) {
        edge.SetTwoSided(chain[i - 1], chain[i]);
        def.shape = &edge;
        body->CreateFixture(&def);
    }
}

class Scene
{
  public:
    explicit Scene(Object source) : world(source.vector("gravity"))
    {
        world.SetAllowSleeping(false);
        for (JsonNode *body : source.list("body"))
            add_body(Object(body));
        for (bool gears : {false, true}) {
            std::vector<JsonNode *> list = source.list("joint");
            joints.resize(list.size());
            for (size_t i = 0; i < list.size(); i++)
                if ((Object(list[i]).text("type") == "gear") == gears)
                    joints[i] = add_joint(Object(list[i]));
        }
    }

    GArray *run(double seconds, int steps_a_frame)
    {
        GArray *tracks = g_array_new(FALSE, FALSE, sizeof(Box2dTrack));

        g_array_set_clear_func(tracks,
                               [](void *track) { g_free(static_cast<Box2dTrack *>(track)->name); });
        for (size_t i = 0; i < bodies.size(); i++) {
            Box2dTrack track = {g_strdup(names[i].c_str()),
                                bodies[i]->GetType() != b2_staticBody,
                                centre_of(bodies[i]),
                                {},
                                -bodies[i]->GetAngle()};
            g_array_append_val(tracks, track);
        }
        for (long i = 0; i < lround(seconds * DJ_FRAME_RATE * steps_a_frame); i++)
            world.Step(static_cast<float>(DJ_FRAME_TIME / steps_a_frame), 20, 10);
        for (size_t i = 0; i < bodies.size(); i++) {
            g_array_index(tracks, Box2dTrack, i).to = centre_of(bodies[i]);
            g_array_index(tracks, Box2dTrack, i).turn += bodies[i]->GetAngle();
        }
        return tracks;
    }

  private:
    static DjVec centre_of(const b2Body *body)
    {
        return {body->GetWorldCenter().x, body->GetWorldCenter().y};
    }

    void add_body(Object source)
    {
        b2BodyDef def;

        def.type = static_cast<b2BodyType>(source.number("type"));
        def.position = source.vector("position");
        def.angle = source.number("angle");
        def.linearVelocity = source.vector("linearVelocity");
        def.angularVelocity = source.number("angularVelocity");
        def.linearDamping = source.number("linearDamping");
        def.angularDamping = source.number("angularDamping");
        def.gravityScale = source.number("gravityScale", 1);
        def.fixedRotation = source.flag("fixedRotation");

        b2Body *body = world.CreateBody(&def);
        for (JsonNode *fixture : source.list("fixture"))
            add_fixture(body, Object(fixture));

        b2MassData mass = {source.number("massData-mass"), source.vector("massData-center"),
                           source.number("massData-I")};
        if (mass.mass > 0)
            body->SetMassData(&mass);
        bodies.push_back(body);
        names.push_back(source.text("name"));
    }

    template <typename Def> Def between(Object source) const
    {
        Def def;

        def.bodyA = bodies.at(static_cast<size_t>(source.number("bodyA")));
        def.bodyB = bodies.at(static_cast<size_t>(source.number("bodyB")));
        def.collideConnected = source.flag("collideConnected");
        return def;
    }

    template <typename Def> Def anchored(Object source) const
    {
        Def def = between<Def>(source);

        def.localAnchorA = source.vector("anchorA");
        def.localAnchorB = source.vector("anchorB");
        return def;
    }

    template <typename Def> Def driven(Object source) const
    {
        Def def = anchored<Def>(source);

        def.enableLimit = source.flag("enableLimit");
        def.enableMotor = source.flag("enableMotor");
        def.motorSpeed = source.number("motorSpeed");
        return def;
    }

    template <typename Def> static void set_spring(Def &def, float hertz, float damping_ratio)
    {
        b2LinearStiffness(def.stiffness, def.damping, hertz, damping_ratio, def.bodyA, def.bodyB);
    }

    b2Joint *add_joint(Object source)
    {
        std::string type = source.text("type");

        if (type == "revolute") {
            auto def = driven<b2RevoluteJointDef>(source);
            def.referenceAngle = source.number("refAngle");
            def.lowerAngle = source.number("lowerLimit");
            def.upperAngle = source.number("upperLimit");
            def.maxMotorTorque = source.number("maxMotorTorque");
            return world.CreateJoint(&def);
        }
        if (type == "prismatic") {
            auto def = driven<b2PrismaticJointDef>(source);
            def.localAxisA = source.vector("localAxisA");
            def.referenceAngle = source.number("refAngle");
            def.lowerTranslation = source.number("lowerLimit");
            def.upperTranslation = source.number("upperLimit");
            def.maxMotorForce = source.number("maxMotorForce");
            return world.CreateJoint(&def);
        }
        if (type == "wheel") {
            auto def = driven<b2WheelJointDef>(source);
            def.localAxisA = source.vector("localAxisA");
            def.maxMotorTorque = source.number("maxMotorTorque");
            set_spring(def, source.number("springFrequency"), source.number("springDampingRatio"));
            return world.CreateJoint(&def);
        }
        if (type == "distance" || type == "rope") {
            auto def = anchored<b2DistanceJointDef>(source);
            def.length = source.number(type == "rope" ? "maxLength" : "length");
            set_spring(def, source.number("frequency"), source.number("dampingRatio"));
            def.minLength = type == "rope" || def.stiffness > 0 ? 0 : def.length;
            def.maxLength = def.stiffness > 0 ? FLT_MAX : def.length;
            return world.CreateJoint(&def);
        }
        if (type == "weld") {
            auto def = anchored<b2WeldJointDef>(source);
            def.referenceAngle = source.number("refAngle");
            b2AngularStiffness(def.stiffness, def.damping, source.number("frequency"),
                               source.number("dampingRatio"), def.bodyA, def.bodyB);
            return world.CreateJoint(&def);
        }
        if (type == "pulley") {
            auto def = anchored<b2PulleyJointDef>(source);
            def.groundAnchorA = source.vector("groundAnchorA");
            def.groundAnchorB = source.vector("groundAnchorB");
            def.lengthA = source.number("lengthA");
            def.lengthB = source.number("lengthB");
            def.ratio = source.number("ratio");
            return world.CreateJoint(&def);
        }
        if (type == "gear") {
            auto def = between<b2GearJointDef>(source);
            def.joint1 = joints.at(static_cast<size_t>(source.number("joint1")));
            def.joint2 = joints.at(static_cast<size_t>(source.number("joint2")));
            def.ratio = source.number("ratio");
            return world.CreateJoint(&def);
        }
        if (type == "friction") {
            auto def = anchored<b2FrictionJointDef>(source);
            def.maxForce = source.number("maxForce");
            def.maxTorque = source.number("maxTorque");
            return world.CreateJoint(&def);
        }
        if (type == "motor") {
            auto def = between<b2MotorJointDef>(source);
            def.linearOffset = source.vector("linearOffset");
            def.angularOffset = source.number("refAngle");
            def.maxForce = source.number("maxForce");
            def.maxTorque = source.number("maxTorque");
            def.correctionFactor = source.number("correctionFactor");
            return world.CreateJoint(&def);
        }
        g_assert_true(type == "mouse");
        auto def = between<b2MouseJointDef>(source);
        def.target = def.bodyB->GetWorldPoint(source.vector("anchorB"));
        def.maxForce = source.number("maxForce");
        set_spring(def, source.number("frequency"), source.number("dampingRatio"));
        auto *joint = dynamic_cast<b2MouseJoint *>(world.CreateJoint(&def));
        joint->SetTarget(source.vector("target"));
        return joint;
    }

    b2World world;
    std::vector<b2Body *> bodies;
    std::vector<b2Joint *> joints;
    std::vector<std::string> names;
};

} // namespace

GArray *box2d_run(const char *path, double seconds, int steps_a_frame)
{
    g_autoptr(JsonParser) parser = json_parser_new();

    g_assert_true(json_parser_load_from_file(parser, path, nullptr) == TRUE);
    return Scene(Object(json_parser_get_root(parser))).run(seconds, steps_a_frame);
}
