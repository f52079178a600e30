/* Prints a level's model as a scene. */
#include "write.h"

#include <glib/gi18n-lib.h>

#include "rube.h"

/* Solid rods meet at their ends, where only a filter can keep them from colliding. */
enum { CATEGORY_USUAL = 1, CATEGORY_BAR = 2, CATEGORY_SCENERY = 4, ALL_CATEGORIES = 0xffff };
#define MOST_GROUPS 32767

typedef struct {
    Model *model;
    Printer *out;
    GHashTable *families; /* A name -> its group's number */
    GHashTable *groups;   /* A name -> its record */
} Writer;

/* Takes the object, and prints its members into the one that is open. */
static void put_members(Printer *out, JsonObject *object)
{
    JsonObjectIter members;
    const char *key;
    JsonNode *member;

    json_object_iter_init_ordered(&members, object);
    while (json_object_iter_next_ordered(&members, &key, &member))
        printer_put(out, key, json_node_ref(member));
    json_object_unref(object);
}

static void set_filter(const Writer *writer, JsonObject *object, const Rigid *body, DjActor source)
{
    const char *family = dj_part_text(dj_actor_part(source), "family");
    int group = GPOINTER_TO_INT(g_hash_table_lookup(writer->families, family));

    if (*family && group == 0 && g_hash_table_size(writer->families) < MOST_GROUPS) {
        group = (int)g_hash_table_size(writer->families) + 1;
        g_hash_table_insert(writer->families, (char *)family, GINT_TO_POINTER(group));
    }
    if (group > 0)
        json_object_set_int_member(object, "filter-groupIndex", -group);
    else if (*family)
        model_remark(writer->model, N_("Box2D has too few groups for all the families"), source);
    if (body->role == ROLE_BAR) {
        json_object_set_int_member(object, "filter-categoryBits", CATEGORY_BAR);
        json_object_set_int_member(object, "filter-maskBits",
                                   ALL_CATEGORIES - CATEGORY_BAR -
                                       (body->is_anchored ? CATEGORY_SCENERY : 0));
    } else if (body->is_static && writer->model->has_bars) {
        json_object_set_int_member(object, "filter-categoryBits", CATEGORY_SCENERY);
    }
}

static JsonObject *describe_shape(const Writer *writer, const Rigid *body, const Shape *shape)
{
    static const char *const keys[] = {
        [SHAPE_CIRCLE] = "circle", [SHAPE_POLYGON] = "polygon", [SHAPE_CHAIN] = "chain"};
    const DjPart *part = dj_actor_part(shape->source);
    const DjVec *vertices = &writer->model->vertices.items[shape->first];
    JsonObject *object = json_object_new(), *outline = json_object_new();

    json_object_set_string_member(object, "name", part_label(part));
    set_number(object, "density", shape->density);
    set_number(object, "friction", dj_actor_number(shape->source, "friction"));
    set_number(object, "restitution", dj_actor_number(shape->source, "bounce"));
    if (shape->is_sensor)
        json_object_set_boolean_member(object, "sensor", true);
    set_filter(writer, object, body, shape->source);
    if (shape->kind == SHAPE_CIRCLE) {
        set_vector(outline, "center", dj_vec_sub(vertices[0], body->origin));
        set_number(outline, "radius", shape->radius);
    } else {
        set_vertices(outline, "vertices", vertices, shape->count, body->origin);
    }
    /* Loaders know a loop by its neighbours on either side of the join. */
    if (shape->kind == SHAPE_CHAIN && shape->count > 3 &&
        dj_vec_distance(vertices[0], vertices[shape->count - 1]) == 0) {
        json_object_set_boolean_member(outline, "hasPrevVertex", true);
        json_object_set_boolean_member(outline, "hasNextVertex", true);
        set_vector(outline, "prevVertex", dj_vec_sub(vertices[shape->count - 2], body->origin));
        set_vector(outline, "nextVertex", dj_vec_sub(vertices[1], body->origin));
    }
    json_object_set_object_member(object, keys[shape->kind], outline);
    set_properties(object, body->n_parts == 1 && part == body->part ? NULL : part);
    return object;
}

/* A lone part gives the body its name and properties, and several take those of their group. */
static void put_body(const Writer *writer, const Rigid *body)
{
    const char *group = body->n_parts > 1 ? dj_part_text(body->part, "group") : "";
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "name",
                                  *group                     ? group
                                  : body->part               ? part_label(body->part)
                                  : body->role == ROLE_WALLS ? "walls"
                                                             : "anchors");
    json_object_set_int_member(object, "type", body->is_static ? 0 : 2);
    json_object_set_boolean_member(object, "awake", true);
    set_vector(object, "position", body->origin);
    set_number(object, "angle", 0);
    if (!body->is_static) {
        set_vector(object, "linearVelocity", body->velocity);
        set_number(object, "angularVelocity", body->spin);
        set_number(object, "linearDamping", body->linear_damping);
        set_number(object, "angularDamping", body->angular_damping);
        set_number(object, "gravityScale", body->gravity_scale);
        json_object_set_boolean_member(object, "fixedRotation", body->inertia == 0);
        set_number(object, "massData-mass", body->mass);
        set_vector(object, "massData-center", dj_vec(0, 0));
        set_number(object, "massData-I", body->inertia);
    }
    set_properties(object,
                   body->n_parts == 1 ? body->part : g_hash_table_lookup(writer->groups, group));

    printer_begin(writer->out, NULL, '{');
    put_members(writer->out, object);
    printer_begin(writer->out, "fixture", '[');
    DJ_ARRAY_EACH(shape, body->shapes)
        printer_put_object(writer->out, NULL, describe_shape(writer, body, shape));
    printer_end(writer->out, ']');
    printer_end(writer->out, '}');
}

static void set_drive(JsonObject *object, const Link *link)
{
    if (link->kind != LINK_WHEEL) {
        json_object_set_boolean_member(object, "enableLimit", link->has_limits);
        set_number(object, "lowerLimit", link->lower);
        set_number(object, "upperLimit", link->upper);
        set_number(object, "refAngle", 0);
    }
    if (link->kind != LINK_REVOLUTE)
        set_vector(object, "localAxisA", link->axis);
    json_object_set_boolean_member(object, "enableMotor", link->has_motor);
    set_number(object, "motorSpeed", link->speed);
    set_number(object, link->kind == LINK_PRISMATIC ? "maxMotorForce" : "maxMotorTorque",
               link->effort);
}

static void set_particulars(JsonObject *object, const Link *link)
{
    double length_b = dj_vec_distance(link->ground_b, link->anchor_b);

    switch (link->kind) {
    case LINK_WHEEL:
        set_number(object, "springFrequency", link->hertz);
        set_number(object, "springDampingRatio", link->damping_ratio);
        set_drive(object, link);
        break;
    case LINK_REVOLUTE:
    case LINK_PRISMATIC:
        set_drive(object, link);
        break;
    case LINK_WELD:
    case LINK_DISTANCE:
        set_number(object, link->kind == LINK_WELD ? "refAngle" : "length",
                   link->kind == LINK_WELD ? link->angle : link->length);
        set_number(object, "frequency", link->hertz);
        set_number(object, "dampingRatio", link->damping_ratio);
        break;
    case LINK_ROPE:
        set_number(object, "maxLength", link->length);
        break;
    case LINK_PULLEY:
        set_vector(object, "groundAnchorA", link->ground_a);
        set_vector(object, "groundAnchorB", link->ground_b);
        set_number(object, "lengthA", link->length - link->ratio * length_b);
        set_number(object, "lengthB", length_b);
        set_number(object, "ratio", link->ratio);
        break;
    case LINK_GEAR:
        json_object_set_int_member(object, "joint1", link->geared[0]);
        json_object_set_int_member(object, "joint2", link->geared[1]);
        set_number(object, "ratio", link->ratio);
        break;
    }
}

static JsonObject *describe_link(const Model *model, const Link *link)
{
    static const char *const types[] = {
        [LINK_REVOLUTE] = "revolute",   [LINK_WELD] = "weld",     [LINK_DISTANCE] = "distance",
        [LINK_ROPE] = "rope",           [LINK_PULLEY] = "pulley", [LINK_WHEEL] = "wheel",
        [LINK_PRISMATIC] = "prismatic", [LINK_GEAR] = "gear",
    };
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "type", types[link->kind]);
    json_object_set_string_member(object, "name", part_label(link->part));
    json_object_set_int_member(object, "bodyA", link->a);
    json_object_set_int_member(object, "bodyB", link->b);
    json_object_set_boolean_member(object, "collideConnected", link->collides);
    set_vector(object, "anchorA", dj_vec_sub(link->anchor_a, model->bodies.items[link->a].origin));
    set_vector(object, "anchorB", dj_vec_sub(link->anchor_b, model->bodies.items[link->b].origin));
    set_particulars(object, link);
    set_properties(object, link->part);
    return object;
}

static JsonObject *describe_world(const DjLevel *level)
{
    const DjPart *physics = dj_level_get(level, DJ_SLOT_PHYSICS);
    JsonObject *object = json_object_new();

    set_vector(object, "gravity", dj_part_vector(physics, "gravity"));
    json_object_set_boolean_member(object, "allowSleep", dj_part_flag(physics, "sleep"));
    json_object_set_boolean_member(object, "autoClearForces", true);
    json_object_set_boolean_member(object, "continuousPhysics", true);
    json_object_set_boolean_member(object, "subStepping", false);
    json_object_set_boolean_member(object, "warmStarting", true);
    json_object_set_int_member(object, "stepsPerSecond", DJ_FRAME_RATE);
    json_object_set_int_member(object, "velocityIterations", 8);
    json_object_set_int_member(object, "positionIterations", 3);
    set_properties(object, dj_level_get(level, DJ_SLOT_LEVEL));
    return object;
}

static GHashTable *index_groups(const DjLevel *level)
{
    const DjPart *root = dj_level_get(level, DJ_SLOT_LEVEL);
    GHashTable *groups = g_hash_table_new(dj_text_hash, g_str_equal);

    for (int i = 0; i < dj_part_n_children(root); i++) {
        const DjPart *child = dj_part_child(root, i);
        if (g_str_equal(dj_part_type_name(child), "group"))
            g_hash_table_insert(groups, (char *)dj_part_text(child, "name"), (void *)child);
    }
    return groups;
}

GBytes *rube_write(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    g_autoptr(DjWorld) world = dj_world_new(level, error);
    g_auto(Model) model = {0};
    if (!world || !dj_job_progress(job, 0.2, error))
        return NULL;

    model_init(&model, level, world);
    model_gather_bodies(&model);
    model_gather_joints(&model);

    g_auto(Printer) out = printer_new();
    g_autoptr(GHashTable) families = g_hash_table_new(dj_text_hash, g_str_equal);
    g_autoptr(GHashTable) groups = index_groups(level);
    Writer writer = {&model, &out, families, groups};
    printer_begin(&out, NULL, '{');
    put_members(&out, describe_world(level));
    printer_begin(&out, "body", '[');
    for (int i = 0; i < model.bodies.count; i++) {
        if (i % 256 == 0 && !dj_job_progress(job, 0.3 + 0.5 * i / model.bodies.count, error))
            return NULL;
        put_body(&writer, &model.bodies.items[i]);
    }
    printer_end(&out, ']');
    printer_begin(&out, "joint", '[');
    DJ_ARRAY_EACH(link, model.links)
        printer_put_object(&out, NULL, describe_link(&model, link));
    printer_end(&out, ']');
    put_images(&out, &model);
    printer_end(&out, '}');
    model_report(&model, job);
    return printer_finish(&out);
}
