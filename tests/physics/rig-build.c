/* Writing a rig's level. */
#include "rig.h"

/* Of a frame's particles and solid rods. */
#define FRAME_RADIUS 0.04
#define DENSITY 10

enum { SPOKES = 12 };

const char *const kind_names[N_KINDS] = {"particle", "crate", "disc", "box", "wheel"};

static void thing_free(void *data)
{
    Thing *thing = data;

    if (thing->element) {
        g_string_free(thing->element, TRUE);
        g_string_free(thing->carried, TRUE);
    }
    g_free(thing->points);
    g_free(thing);
}

Rig *rig_new(guint32 seed)
{
    Rig *rig = g_new(Rig, 1);

    *rig = (Rig){
        .seed = seed,
        .random = g_rand_new_with_seed(seed),
        .hand = seed % 2 ? 1 : -1,
        .gravity = G,
        .physics = "",
        .xml = g_string_new(NULL),
        .strings = g_string_chunk_new(1024),
        .things = g_ptr_array_new_with_free_func(thing_free),
        .points = g_ptr_array_new(),
    };
    rig_place(rig, dj_vec(0, 0), 0);
    return rig;
}

void rig_free(Rig *rig)
{
    g_clear_pointer(&rig->world, dj_world_free);
    g_rand_free(rig->random);
    g_string_free(rig->xml, TRUE);
    g_string_chunk_free(rig->strings);
    g_ptr_array_unref(rig->things);
    g_ptr_array_unref(rig->points);
    g_free(rig);
}

double uniform(Rig *rig, double low, double high)
{
    return g_rand_double_range(rig->random, low, high);
}

double spread(Rig *rig, double low, double high)
{
    return low * pow(high / low, uniform(rig, 0, 1));
}

int pick(Rig *rig, int low, int high)
{
    return g_rand_int_range(rig->random, low, high + 1);
}

DjVec any_vector(Rig *rig, double longest)
{
    double length = uniform(rig, 0.2, 1) * longest;

    return dj_vec_turn(dj_vec(length, 0), uniform(rig, -DJ_PI, DJ_PI));
}

void rig_place(Rig *rig, DjVec origin, double angle)
{
    DjVec x = dj_vec_turn(dj_vec(1, 0), angle);
    DjTransform turn = dj_transform_about(dj_vec(0, 0), dj_vec(rig->hand * x.x, x.y),
                                          dj_vec(-rig->hand * x.y, x.x));

    rig->frame = dj_transform_then(turn, dj_translation(origin));
}

void rig_float(Rig *rig)
{
    rig->gravity = 0;
    rig_place(rig, dj_vec(0, 0), uniform(rig, -DJ_PI, DJ_PI));
}

/* Begins an element, and leaves it open for more attributes. */
static const char *open_element(Rig *rig, GString *xml, const char *type, const char *const *on)
{
    g_autofree char *id = g_strdup_printf("%c%d", type[0], ++rig->n_ids);

    g_string_append_printf(xml, "<%s id='%s' ", type, id);
    if (on) {
        g_autofree char *list = g_strjoinv(" ", (char **)on);

        g_string_append_printf(xml, "on='%s' ", list);
    }
    return g_string_chunk_insert(rig->strings, id);
}

G_GNUC_PRINTF(2, 0) static void close_element(Rig *rig, const char *attributes, va_list arguments)
{
    if (attributes)
        g_string_append_vprintf(rig->xml, attributes, arguments);
    g_string_append(rig->xml, "/>\n");
}

const char *rig_point(Rig *rig, DjVec at, const char *attributes, ...)
{
    const char *id = open_element(rig, rig->xml, "particle", NULL);
    DjVec placed = dj_transform_point(&rig->frame, at);
    va_list arguments;

    g_string_append_printf(rig->xml, "at='%.17g %.17g' ", placed.x, placed.y);
    va_start(arguments, attributes);
    close_element(rig, attributes, arguments);
    va_end(arguments);
    g_ptr_array_add(rig->points, (char *)id);
    return id;
}

const char *rig_join(Rig *rig, const char *type, const char *const *on, const char *attributes, ...)
{
    const char *id = open_element(rig, rig->xml, type, on);
    va_list arguments;

    va_start(arguments, attributes);
    close_element(rig, attributes, arguments);
    va_end(arguments);
    return id;
}

const char *rig_anchor(Rig *rig, DjVec at)
{
    return rig_point(rig, at, "fixed='true' solid='false'");
}

const char *rig_wall(Rig *rig, DjVec from, DjVec to, double friction)
{
    return rig_join(rig, "wall", DJ_ON(rig_anchor(rig, from), rig_anchor(rig, to)),
                    "friction='%.17g'", friction);
}

const char *rig_floor(Rig *rig, double friction)
{
    const char *left = rig_anchor(rig, dj_vec(-rig->hand, 0));
    const char *right = rig_anchor(rig, dj_vec(rig->hand, 0));

    return rig_join(rig, "wall", DJ_ON(left, right), "endless='true' friction='%.17g'", friction);
}

const char *rig_motor(Rig *rig, const char *const *on, double speed, double torque)
{
    return rig_join(rig, "motor", on, "speed='%.17g' torque='%.17g'", rig->hand * speed / DJ_DEGREE,
                    torque);
}

void rig_release(Rig *rig, const char *id, double delay)
{
    rig_join(rig, "timer", NULL, "at='0 0' delay='%g' releases-ref='%s'", delay, id);
}

/* ---- Things ---- */

static bool is_body(const Thing *thing)
{
    return thing->def.kind == DISC || thing->def.kind == BOX;
}

static char *surface_of(const ThingDef *def)
{
    g_autofree char *family = def->family ? g_strdup_printf(" family='%s'", def->family) : NULL;

    return g_strdup_printf("solid='%s' friction='%.17g' bounce='%.17g'%s",
                           def->ghost ? "false" : "true", def->friction, def->bounce, family ?: "");
}

static const char *add_moving_point(Rig *rig, const Thing *thing, DjVec at, const char *attributes)
{
    const Motion *start = &thing->start;
    DjVec velocity = dj_transform_vector(
        &rig->frame,
        dj_vec_add_scaled(start->velocity, dj_vec_left(dj_vec_sub(at, start->at)), start->spin));

    return rig_point(rig, at, "velocity='%.17g %.17g' %s", velocity.x, velocity.y, attributes);
}

/* `offsets` and `centre` are from `def.at`, before turning. */
static Thing *add_points(Rig *rig, ThingDef def, const DjVec *offsets, int count, DjVec centre)
{
    Thing *thing = g_new0(Thing, 1);
    g_autofree char *surface = surface_of(&def);
    double each = def.mass > 0 ? def.mass / count : 1;
    g_autofree char *disc = g_strdup_printf("mass='%.17g' radius='%.17g' %s", each,
                                            count > 1 ? FRAME_RADIUS : def.size, surface);

    thing->def = def;
    thing->points = g_new0(const char *, count + 1);
    thing->n_points = count;
    thing->start = thing->now =
        (Motion){dj_vec_add(def.at, dj_vec_turn(centre, def.angle)), def.velocity, 0, def.spin};
    for (int i = 0; i < count; i++) {
        DjVec at = dj_vec_add(def.at, dj_vec_turn(offsets[i], def.angle));
        const char *attributes = is_body(thing) ? "" : disc;

        thing->points[i] = i == 0 && def.nailed ? rig_point(rig, at, "fixed='true' %s", attributes)
                                                : add_moving_point(rig, thing, at, attributes);
        thing->mass += each;
        thing->inertia += each * dj_vec_dot(offsets[i], offsets[i]);
        if (i < 2)
            thing->drawn[i] = at;
    }
    thing->id = thing->points[0];
    g_ptr_array_add(rig->things, thing);
    return thing;
}

/* `gyration` is the inertia over the mass. */
static Thing *make_body(Rig *rig, Thing *thing, const char *type, double area, double gyration)
{
    g_autofree char *surface = surface_of(&thing->def);

    thing->mass = thing->def.mass > 0 ? thing->def.mass : DENSITY * area;
    thing->inertia = thing->mass * gyration;
    thing->element = g_string_new(NULL);
    thing->carried = g_string_new(NULL);
    thing->id = open_element(rig, thing->element, type, thing->points);
    g_string_append(thing->element, surface);
    if (thing->def.mass > 0)
        g_string_append_printf(thing->element, " mass='%.17g'", thing->mass);
    return thing;
}

/* Sums over the signed triangles between the origin and each edge. */
Thing *rig_polygon(Rig *rig, ThingDef def, const DjVec *corners, int count)
{
    double area = 0;
    double second_moment = 0;
    DjVec moment = {0, 0};

    for (int i = 0; i < count; i++) {
        DjVec a = corners[i];
        DjVec b = corners[(i + 1) % count];
        double part = dj_vec_cross(a, b) / 2;

        area += part;
        moment = dj_vec_add_scaled(moment, dj_vec_add(a, b), part / 3);
        second_moment += part * (dj_vec_dot(a, a) + dj_vec_dot(a, b) + dj_vec_dot(b, b)) / 6;
    }

    DjVec centre = dj_vec_scale(moment, 1 / area);

    def.kind = BOX;
    return make_body(rig, add_points(rig, def, corners, count, centre), "polygon", fabs(area),
                     second_moment / area - dj_vec_dot(centre, centre));
}

/* Solid rods round the points from `first` on. */
static Thing *add_rim(Rig *rig, Thing *frame, int first)
{
    g_autofree char *surface = surface_of(&frame->def);

    for (int i = first; i < frame->n_points; i++)
        rig_join(rig, "rod",
                 DJ_ON(frame->points[i], frame->points[i + 1 < frame->n_points ? i + 1 : first]),
                 "thickness='%g' %s", 2 * FRAME_RADIUS, surface);
    return frame;
}

static Thing *add_square(Rig *rig, ThingDef def)
{
    double inset = def.kind == CRATE ? FRAME_RADIUS : 0;
    double x = def.width - inset;
    double y = def.size - inset;
    DjVec corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};

    if (def.kind == BOX)
        return rig_polygon(rig, def, corners, 4);

    Thing *crate = add_points(rig, def, corners, 4, dj_vec(0, 0));

    for (int i = 0; i < 2; i++)
        rig_join(rig, "rod", DJ_ON(crate->points[i], crate->points[i + 2]), NULL);
    return add_rim(rig, crate, 0);
}

static Thing *add_wheel(Rig *rig, ThingDef def)
{
    DjVec offsets[SPOKES + 1] = {{0, 0}};

    for (int i = 0; i < SPOKES; i++)
        offsets[i + 1] = dj_vec_turn(dj_vec(0, FRAME_RADIUS - def.size), 2 * DJ_PI * i / SPOKES);

    Thing *wheel = add_points(rig, def, offsets, SPOKES + 1, dj_vec(0, 0));

    for (int i = 1; i <= SPOKES; i++)
        rig_join(rig, "rod", DJ_ON(wheel->points[0], wheel->points[i]), NULL);
    return add_rim(rig, wheel, 1);
}

Thing *rig_thing(Rig *rig, ThingDef def)
{
    def.size = def.size > 0 ? def.size : 0.05;
    def.width = def.width > 0 ? def.width : def.size;

    DjVec radius[] = {{0, 0}, {def.size, 0}};
    double squared = def.size * def.size;

    switch (def.kind) {
    case PARTICLE:
        def.spin = 0;
        return add_points(rig, def, radius, 1, radius[0]);
    case DISC:
        return make_body(rig, add_points(rig, def, radius, 2, radius[0]), "disc", DJ_PI * squared,
                         squared / 2);
    case WHEEL:
        return add_wheel(rig, def);
    default:
        return add_square(rig, def);
    }
}

const char *thing_carry(Thing *body, const char *point)
{
    g_string_append_printf(body->carried, "%s%s", body->carried->len ? " " : "", point);
    return point;
}

const char *thing_point(Rig *rig, Thing *body, DjVec at)
{
    return thing_carry(body, add_moving_point(rig, body, at, ""));
}
