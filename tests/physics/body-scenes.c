#include "body-scenes.h"

#include <dejeweled/trig.h>

#define FRICTION 0.6
/* More than any load in these scenes. */
#define AMPLE_TORQUE 1e9

BodyScene *body_scene_new(void)
{
    BodyScene *scene = g_new(BodyScene, 1);

    *scene = (BodyScene){
        .shapes = g_array_new(FALSE, FALSE, sizeof(BodyShape)),
        .hinges = g_array_new(FALSE, FALSE, sizeof(BodyHinge)),
        .walls = g_array_new(FALSE, FALSE, sizeof(DjVec)),
        .wall_friction = FRICTION,
        .gravity = 10,
    };
    return scene;
}

void body_scene_free(BodyScene *scene)
{
    g_array_unref(scene->shapes);
    g_array_unref(scene->hinges);
    g_array_unref(scene->walls);
    g_free(scene);
}

BodyShape *body_scene_add_box(BodyScene *scene, DjVec at, double width, double height)
{
    BodyShape shape = {at, {width / 2, height / 2}, .density = 1, .friction = FRICTION, .body = -1};

    g_array_append_val(scene->shapes, shape);
    return BODY_SHAPE(scene, scene->shapes->len - 1);
}

BodyShape *body_scene_add_disc(BodyScene *scene, DjVec at, double radius)
{
    BodyShape *shape = body_scene_add_box(scene, at, 0, 0);

    shape->radius = radius;
    return shape;
}

void body_scene_add_hinge(BodyScene *scene, BodyHinge hinge)
{
    g_array_append_val(scene->hinges, hinge);
}

void body_scene_add_ground(BodyScene *scene, double half_width)
{
    DjVec ends[] = {{-half_width, 0}, {half_width, 0}};

    g_array_append_vals(scene->walls, ends, 2);
}

BodyScene *body_scene_pyramid(int base)
{
    BodyScene *scene = body_scene_new();

    body_scene_add_ground(scene, base);
    for (int row = 0; row < base; row++) {
        for (int i = 0; i < base - row; i++)
            body_scene_add_box(scene, dj_vec(i + 0.5 * (row + 1 - base), row + 0.5), 1, 1);
    }
    return scene;
}

BodyScene *body_scene_tumbler(int side)
{
    BodyScene *scene = body_scene_new();
    /* 10 m at the full size. */
    double half = 0.2 * (side + 5);

    for (int i = 0; i < 4; i++) {
        double out = i < 2 ? half : -half;
        BodyShape *board = i % 2 ? body_scene_add_box(scene, dj_vec(0, out), 2 * half, 1)
                                 : body_scene_add_box(scene, dj_vec(out, 0), 1, 2 * half);

        board->density = 50;
        board->body = i ? 0 : -1;
    }
    body_scene_add_hinge(scene, (BodyHinge){{-1, 0}, {0, 0}, 25 * DJ_DEGREE, AMPLE_TORQUE});
    for (int row = 0; row < side; row++) {
        for (int i = 0; i < side; i++)
            body_scene_add_box(scene,
                               dj_vec(0.4 * i - 0.2 * (side - 1), 0.4 * row - 0.2 * (side - 1)),
                               0.25, 0.25);
    }
    scene->reach = half * sqrt(2);
    return scene;
}

BodyScene *body_scene_joint_grid(int side)
{
    BodyScene *scene = body_scene_new();

    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            int index = row * side + column;
            BodyShape *disc = body_scene_add_disc(scene, dj_vec(column, -row), 0.4);

            disc->ghost = true;
            disc->fixed = row == 0 && abs(column - side / 2) <= 3;
            if (row > 0)
                body_scene_add_hinge(scene,
                                     (BodyHinge){{index - side, index}, {column, 0.5 - row}});
            if (column > 0)
                body_scene_add_hinge(scene, (BodyHinge){{index - 1, index}, {column - 0.5, -row}});
        }
    }
    return scene;
}

/* A disc, a square and a box in turn. Each takes its width and 5 cm of a row that is 0.75 m high.
 */
static double add_spinner_piece(BodyScene *scene, DjVec left)
{
    guint turn = (scene->shapes->len - 1) % 3;
    double width = turn == 2 ? 1 : 0.7;
    DjVec at = {left.x + width / 2, left.y};
    BodyShape *piece = turn == 0 ? body_scene_add_disc(scene, at, 0.35)
                                 : body_scene_add_box(scene, at, width, turn == 1 ? 0.7 : 0.5);

    piece->density = 0.25;
    piece->friction = piece->bounce = 0.1;
    return width + 0.05;
}

/* The ring's area follows the count, and its radius is 40 m at the full size. */
BodyScene *body_scene_spinner(int count)
{
    enum { SIDES = 360 };
    BodyScene *scene = body_scene_new();
    double radius = fmax(6, 40 * sqrt(count / 6000.0));
    DjVec hub = {0, -radius / 2};
    BodyShape *bar = body_scene_add_box(scene, hub, radius, 0.8);

    bar->friction = 0;
    bar->skips_walls = true;
    body_scene_add_hinge(scene, (BodyHinge){{-1, 0}, hub, 5, AMPLE_TORQUE});
    for (int i = 0; i <= SIDES; i++) {
        DjVec corner = dj_vec_turn(dj_vec(radius, 0), 2 * DJ_PI * (i % SIDES) / SIDES);

        g_array_append_val(scene->walls, corner);
    }
    scene->wall_friction = 0.1;
    scene->reach = radius;
    for (int row = 0; (int)scene->shapes->len <= count; row++) {
        double y = 1 - radius + 0.75 * row;
        double edge = fabs(y) + 0.5;
        double half = sqrt(radius * radius - edge * edge);

        g_assert(edge < radius);
        if (fabs(y - hub.y) < 0.8)
            continue;
        for (DjVec left = {-half, y}; left.x + 1 < half && (int)scene->shapes->len <= count;)
            left.x += add_spinner_piece(scene, left);
    }
    return scene;
}

/* ---- As a level ---- */

typedef struct {
    const char *on[5];
    GString *carried;
} Plate;

static void carry(Plate *plate, const char *point)
{
    g_assert(plate->carried);
    g_string_append_printf(plate->carried, "%s%s",
                           plate->carried->len ? " " : ";carries-ref=", point);
}

static Plate add_outline(DjLevel *level, const BodyShape *shape)
{
    DjVec half = shape->half;
    DjVec box[] = {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
    DjVec disc[] = {{0, 0}, {shape->radius, 0}};
    Plate plate = {.carried = g_string_new(NULL)};

    for (int i = 0; i < (shape->radius > 0 ? 2 : 4); i++) {
        DjVec offset = dj_vec_turn(shape->radius > 0 ? disc[i] : box[i], shape->angle);

        plate.on[i] = dj_level_add_particle(level, dj_vec_add(shape->at, offset), "%s",
                                            shape->fixed ? "fixed=true" : "");
    }
    return plate;
}

static void add_hinge(DjLevel *level, const BodyHinge *hinge, Plate *plates)
{
    bool is_nail = hinge->shapes[0] < 0;
    const char *point = dj_level_add_particle(level, hinge->at, "%s", is_nail ? "fixed=true" : "");
    Plate *rotor = &plates[hinge->shapes[1]];

    carry(rotor, point);
    if (!is_nail)
        carry(&plates[hinge->shapes[0]], point);
    if (hinge->torque == 0)
        return;

    const char *stator = is_nail ? dj_level_add_particle(level, dj_vec_add(hinge->at, dj_vec(1, 0)),
                                                         "fixed=true;solid=false")
                                 : plates[hinge->shapes[0]].on[1];

    dj_level_add_part(level, "motor", DJ_ON(point, stator, rotor->on[1]),
                      "speed=%.17g;torque=%.17g", hinge->speed / DJ_DEGREE, hinge->torque);
}

static void add_walls(DjLevel *level, const BodyScene *scene)
{
    const char *first = NULL;
    const char *previous = NULL;

    for (guint i = 0; i < scene->walls->len; i++) {
        DjVec at = BODY_WALL_CORNER(scene, i);
        bool closes = i > 0 && dj_vec_distance(at, BODY_WALL_CORNER(scene, 0)) == 0;
        const char *corner =
            closes ? first : dj_level_add_particle(level, at, "fixed=true;solid=false");

        if (previous)
            dj_level_add_part(level, "wall", DJ_ON(previous, corner), "friction=%.17g;family=walls",
                              scene->wall_friction);
        first = first ?: corner;
        previous = corner;
    }
}

DjLevel *body_scene_level(const BodyScene *scene, const DjRegistry *registry)
{
    char *xml = g_strdup_printf(
        "<level version='1'><physics gravity='0 %g' sleep='false'/></level>", 0 - scene->gravity);
    g_autoptr(GBytes) bytes = g_bytes_new_take(xml, strlen(xml));
    DjLevel *level = dj_level_parse(registry, bytes, "scene", NULL);
    g_autofree Plate *plates = g_new(Plate, scene->shapes->len);

    for (guint i = 0; i < scene->shapes->len; i++) {
        const BodyShape *shape = BODY_SHAPE(scene, i);

        plates[i] = add_outline(level, shape);
        for (int j = 0; shape->body >= 0 && j < 2; j++)
            carry(&plates[i], plates[shape->body].on[j]);
    }
    for (guint i = 0; i < scene->hinges->len; i++)
        add_hinge(level, BODY_HINGE(scene, i), plates);
    for (guint i = 0; i < scene->shapes->len; i++) {
        const BodyShape *shape = BODY_SHAPE(scene, i);
        g_autofree char *carried = g_string_free(plates[i].carried, FALSE);

        dj_level_add_part(level, shape->radius > 0 ? "disc" : "polygon", plates[i].on,
                          "density=%.17g;friction=%.17g;bounce=%.17g%s%s%s", shape->density,
                          shape->friction, shape->bounce, shape->ghost ? ";solid=false" : "",
                          shape->skips_walls ? ";family=walls" : "", carried);
    }
    add_walls(level, scene);
    return level;
}
