/* A machine runs the same to the bit whatever is added that it never comes near. */
#include "props.h"

/* Half the width of the closed room that each machine and each addition stays in. */
#define ROOM 3.0

typedef struct {
    const char *name;
    void (*add)(Rig *rig);
} Maker;

static const ThingDef loose = {
    .velocity = {3, 0}, .spin = 4, .size = 0.2, .mass = 3, .friction = 0.5, .bounce = 0.3};

static void add_balls(Rig *rig)
{
    scatter(rig, ROOM, pick(rig, 10, 40), 1 << PARTICLE, loose);
}

static void add_paddle(Rig *rig, Kind kind)
{
    Thing *paddle = rig_thing(
        rig, (ThingDef){kind, {1.5, 3}, .size = 0.6, .mass = 10, .friction = 1, .nailed = true});
    const char *mark = rig_anchor(rig, dj_vec(0, 3));

    rig_motor(rig, DJ_ON(paddle->points[0], mark, paddle->points[1]), uniform(rig, 1, 5), 200);
}

/* A weight on a light chain is heavy enough for a direct solve. */
static void add_wrecking_ball(Rig *rig, Kind kind)
{
    Thing *last = add_chain(rig, kind, dj_vec(-0.5, 4.6), dj_vec(-0.2, 0), 10, 0.5, false);
    Thing *weight = rig_thing(rig, (ThingDef){PARTICLE, {-2.5, 5}, .size = 0.15, .mass = 40});

    rig_join(rig, "rope", DJ_ON(last->points[0], weight->id), NULL);
}

static void add_frames(Rig *rig)
{
    scatter(rig, ROOM, pick(rig, 4, 12), 1 << CRATE | 1 << PARTICLE, loose);
    add_paddle(rig, WHEEL);
    add_wrecking_ball(rig, PARTICLE);
}

static void add_bodies(Rig *rig)
{
    scatter(rig, ROOM, pick(rig, 8, 18), SOLIDS, loose);
    add_paddle(rig, DISC);
    add_wrecking_ball(rig, BOX);
}

static void add_net_of(Rig *rig, int size)
{
    g_autofree const char **knots = g_new(const char *, (gsize)size *size);

    for (int i = 0; i < size * size; i++) {
        int row = i / size;
        DjVec at = dj_vec(0.1 * (i % size) - 1.5, 5 - 0.1 * row);

        knots[i] = row == 0
                       ? rig_anchor(rig, at)
                       : rig_point(rig, at, "solid='false' velocity='%g 0'", uniform(rig, 0, 1));
        if (row > 0)
            rig_join(rig, "rod", DJ_ON(knots[i - size], knots[i]), NULL);
        if (row > 0 && i % size > 0)
            rig_join(rig, "rod", DJ_ON(knots[i - 1], knots[i]), NULL);
    }
}

static void add_small_net(Rig *rig)
{
    add_net_of(rig, pick(rig, 4, 10));
}

/* They fall asleep, and then a slow ball wakes them. */
static void add_skittles(Rig *rig)
{
    for (int i = 0; i < 3; i++)
        rig_thing(rig, (ThingDef){
                           i == 1 ? BOX : CRATE, {1, 0.2 + 0.4 * i}, .size = 0.2, .friction = 0.5});
    rig_thing(
        rig,
        (ThingDef){PARTICLE, {-2.5, 0.15}, {uniform(rig, 1.8, 2.2), 0}, .size = 0.15, .mass = 20});
}

static void add_springs(Rig *rig)
{
    const char *previous = rig_anchor(rig, dj_vec(0, 5));

    for (int i = 1; i <= 8; i++) {
        const char *next = rig_point(rig, dj_vec(0.3 * i, 5), "mass='%g'", spread(rig, 0.05, 5));
        double stiffness = spread(rig, 1e3, 1e7);

        rig_join(rig, i % 2 ? "rod" : "rope", DJ_ON(previous, next), "stiffness='%g' damping='%g'",
                 stiffness, spread(rig, 1, 1e3));
        previous = next;
    }
}

static void add_large(Rig *rig)
{
    add_net_of(rig, 26);
    scatter(rig, ROOM, 300, 1 << PARTICLE, (ThingDef){.size = 0.05, .mass = 1, .friction = 0.5});
}

static void add_bouncy(Rig *rig)
{
    scatter(rig, ROOM, 12, SOLIDS,
            (ThingDef){.velocity = {20, 0}, .size = 0.2, .mass = 1, .bounce = 1});
}

static void add_bullets(Rig *rig)
{
    scatter(rig, ROOM, 3, ROUND,
            (ThingDef){.velocity = {400, 0}, .size = 0.05, .mass = 1, .bounce = 0.9});
}

static void add_sleepers(Rig *rig)
{
    for (int i = 0; i < 8; i++)
        rig_thing(rig, (ThingDef){i % 4, {0.6 * i - 2, 0.2}, .size = 0.2, .friction = 0.5});
}

static void add_breaking(Rig *rig)
{
    for (int i = 0; i < 8; i++) {
        const char *hook = rig_anchor(rig, dj_vec(0.6 * i - 2.5, 2 + 0.4 * i));
        const char *bob = rig_point(rig, dj_vec(0.6 * i - 2, 2 + 0.4 * i), NULL);
        const char *rod = rig_join(rig, "rod", DJ_ON(hook, bob), "solid='true' strength='%g'",
                                   uniform(rig, 5, 40));

        rig_release(rig, rod, uniform(rig, 0.5, 2));
    }
}

static void add_other_sizes(Rig *rig)
{
    scatter(rig, 0.5, 20, ROUND, (ThingDef){.size = 0.008, .mass = 1e-3, .friction = 0.5});

    Thing *globe =
        rig_thing(rig, (ThingDef){PARTICLE, {0, 3.2}, {0.5, 0}, .size = 2.2, .mass = 1e4});

    rig_join(rig, "rod", DJ_ON(rig_anchor(rig, dj_vec(0, 5.9)), globe->id), NULL);
}

static void add_contradiction(Rig *rig)
{
    const char *corners[] = {rig_point(rig, dj_vec(0, 1), NULL), rig_point(rig, dj_vec(1, 1), NULL),
                             rig_point(rig, dj_vec(0.5, 1.1), NULL)};

    for (int i = 0; i < 3; i++)
        rig_join(rig, "rod", DJ_ON(corners[i], corners[(i + 1) % 3]), "length='%g'", i ? 0.4 : 1);
}

/* Kernels that the machine does not have, and which come before or after those that it has. */
static void add_other_kernels(Rig *rig)
{
    const char *points[5];

    for (int i = 0; i < DJ_COUNT(points); i++)
        points[i] = rig_point(rig, dj_vec_add(dj_vec(0, 2), dj_vec_turn(dj_vec(0.5, 0), i)), NULL);
    rig_join(rig, "balloon", DJ_ON(points[0], points[2], points[4]), NULL);
    rig_join(rig, "door", DJ_ON(points[1], points[0], points[2]), "stiffness='50'");
    rig_join(rig, "stranger.apart", DJ_ON(points[1], points[2]), NULL);
    rig_join(rig, "piston", DJ_ON(points[0], points[1]), "stroke='0.1'");
    rig_join(rig, "pin", DJ_ON(points[3], points[2], points[4]), NULL);
}

static const Maker machines[] = {
    {"balls", add_balls},   {"frames", add_frames},     {"bodies", add_bodies},
    {"net", add_small_net}, {"skittles", add_skittles}, {"springs", add_springs},
};

static const Maker additions[] = {
    {"frames", add_frames},
    {"bodies", add_bodies},
    {"large", add_large},
    {"bouncy", add_bouncy},
    {"bullets", add_bullets},
    {"asleep", add_sleepers},
    {"breaking", add_breaking},
    {"damped", add_springs},
    {"other-sizes", add_other_sizes},
    {"contradiction", add_contradiction},
    {"other-kernels", add_other_kernels},
};

static void add_site(Rig *rig, const Maker *maker, DjVec origin, guint32 seed, bool has_floor)
{
    g_rand_set_seed(rig->random, seed);
    rig_place(rig, origin, 0);
    for (int side = -1; side <= 1; side += 2)
        rig_wall(rig, dj_vec(side * ROOM, 0), dj_vec(side * ROOM, 2 * ROOM), 0.5);
    for (int level = !has_floor; level < 2; level++)
        rig_wall(rig, dj_vec(-ROOM, 2 * ROOM * level), dj_vec(ROOM, 2 * ROOM * level), 0.5);
    maker->add(rig);
}

/* By seed, the addition is before the machine in the level, after it, or both. When it is on both
 * sides all three stand on one endless floor, which must not link them. */
static void far_addition(Rig *rig)
{
    g_autoptr(Rig) alone = rig_new(rig->seed);
    const Maker *machine = &machines[rig->first];
    const Maker *addition = &additions[rig->second];
    guint32 seed = 100 * rig->seed + rig->second;
    bool shares_floor = rig->seed % 3 == 0;

    g_rand_set_seed(rig->random, seed + 50);

    double distance = spread(rig, 4 * ROOM, 1000);
    DjVec offset = dj_vec_turn(dj_vec(distance, 0), shares_floor ? 0 : pick(rig, 0, 7) * DJ_PI / 4);

    if (rig->seed % 3 != 2)
        add_site(rig, addition, offset, seed + 1, !shares_floor);

    guint first = rig->points->len;
    Rig *both[] = {rig, alone};

    for (int i = 0; i < 2; i++) {
        add_site(both[i], machine, dj_vec(0, 0), seed, !shares_floor);
        if (shares_floor)
            rig_floor(both[i], 0.5);
    }
    if (rig->seed % 3 != 1)
        add_site(rig, addition, dj_vec_scale(offset, -1), seed + 2, !shares_floor);
    expect_same_bits(rig, first, alone, machine->add == add_skittles ? 2.5 : 1.25);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    for (int i = 0; i < DJ_COUNT(machines); i++) {
        for (int j = 0; j < DJ_COUNT(additions); j++)
            law_add(far_addition, 3, i, j, "/locality/%s/%s", machines[i].name, additions[j].name);
    }
    return g_test_run();
}
