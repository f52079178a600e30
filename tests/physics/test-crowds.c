/* The laws of impact hold where there are too many things to solve together. */
#include "props.h"

#define SIZE 0.25
#define MASS 2.5

/* A crowd gives a little under a heavy load's weight, and that comes back as a slow swing. */
#define DEAD 0.08
#define TOLERANCE 0.04

/* Gives its height. */
static double add_pyramid(Rig *rig, Kind kind, int rows, DjVec velocity)
{
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < rows - row; i++) {
            DjVec at = {(2 * i - (rows - row - 1)) * 1.1 * SIZE, (2 * row + 1) * SIZE};

            rig_thing(rig,
                      (ThingDef){kind, at, velocity, .size = SIZE, .mass = MASS, .friction = 0.5});
        }
    }
    return 2 * rows * SIZE;
}

/* Those of a pyramid of 55 to 171 things. */
static int many_rows(Rig *rig)
{
    return pick(rig, 10, 18);
}

static double rebound_from_pyramid(Rig *rig, int rows, double bounce)
{
    rig_floor(rig, 0.5);

    double low = add_pyramid(rig, rig->second, rows, dj_vec(0, 0)) + 0.2;
    ThingDef def = {rig->first, {0, low + uniform(rig, 1, 3)}, .size = 0.2, .friction = 0.5};

    def.mass = MASS * spread(rig, 1, 160);
    def.bounce = bounce;
    return rebound_of(rig, rig_thing(rig, def), low);
}

static void stops_dead(Rig *rig)
{
    expect_below(rig, "the rebound", rebound_from_pyramid(rig, many_rows(rig), 0), DEAD);
}

/* These are a crowd only until the load comes. */
static void stops_dead_on_few(Rig *rig)
{
    expect_below(rig, "the rebound", rebound_from_pyramid(rig, pick(rig, 4, 9), 0), DEAD);
}

static void bounces(Rig *rig)
{
    double bounce = uniform(rig, 0.3, 1);

    expect_near(rig, "the rebound", rebound_from_pyramid(rig, many_rows(rig), bounce), bounce,
                TOLERANCE);
}

/* The deck hangs from two pulleys, in balance, and is so heavy that its load hardly speeds it up.
 */
static const Thing *add_lift(Rig *rig, double speed)
{
    Thing *deck = rig_thing(
        rig,
        (ThingDef){
            BOX, {0, -0.25}, {0, speed}, .size = 0.25, .width = 6, .mass = 1e6, .friction = 0.5});

    for (int side = -1; side <= 1; side += 2) {
        const char *eye = deck->points[side < 0 ? 3 : 2];
        const char *wheel = rig_anchor(rig, dj_vec(6 * side, 30));
        const char *drop = rig_anchor(rig, dj_vec(9 * side, 30));
        const Thing *weight = rig_thing(
            rig, (ThingDef){PARTICLE, {9 * side, 15}, {0, -speed}, .size = 0.1, .mass = 5e5});

        rig_join(rig, "pulley", DJ_ON(eye, wheel, drop, weight->id), NULL);
    }
    return deck;
}

/* A steady motion that everything shares changes nothing. The ball falls 1 m, which takes 0.45 s.
 */
static void expect_bounce_in_motion(Rig *rig, DjVec velocity, const Thing *deck)
{
    double low = add_pyramid(rig, rig->first, many_rows(rig), velocity) + 0.2,
           arrival = sqrt(2 * rig->gravity);
    ThingDef def = {DISC, {0, low + 1}, velocity, .size = 0.2, .mass = MASS, .friction = 0.5};

    def.bounce = uniform(rig, 0.6, 1);

    const Thing *ball = rig_thing(rig, def);

    rig_run(rig, 0.6);

    double speed = ball->now.velocity.y - (deck ? deck->now.velocity.y : 0);
    double height = ball->now.at.y - low - (deck ? deck->now.at.y - deck->start.at.y : 0);

    expect_near(rig, "the rebound", sqrt(speed * speed + 2 * rig->gravity * height) / arrival,
                def.bounce, TOLERANCE);
}

static void bounces_while_sliding(Rig *rig)
{
    rig_floor(rig, 0);
    expect_bounce_in_motion(rig, dj_vec(uniform(rig, 1, 10), 0), NULL);
}

static void bounces_on_lift(Rig *rig)
{
    double speed = uniform(rig, 1, 3) * rig->hand;

    expect_bounce_in_motion(rig, dj_vec(0, speed), add_lift(rig, speed));
}

typedef struct {
    int columns, rows;
    double gap;
    double drift; /* Its speed sideways, over a floor that is then smooth. */
} Heap;

/* Of 8 to 20 rows, touching or with gaps. */
static Heap any_heap(Rig *rig, int columns)
{
    Heap heap = {columns, pick(rig, 8, 20)};

    heap.gap = spread(rig, 0.001, 0.05);
    return heap;
}

/* Its lowest things are at this height. Gives the greatest speed at which its centre of mass rises,
 * once they are due to land at `arrival`. */
static double rebound_of_heap(Rig *rig, Heap heap, double height, double speed, double arrival)
{
    int count = heap.columns * heap.rows;
    double pitch = 2 * SIZE + heap.gap, fastest = 0;

    rig_floor(rig, heap.drift > 0 ? 0 : 0.5);
    for (int i = 0; i < count; i++) {
        int row = i / heap.columns;
        DjVec at = {(i % heap.columns) * pitch, SIZE + height + row * pitch};

        rig_thing(
            rig,
            (ThingDef){
                rig->first, at, {heap.drift, -speed}, .size = SIZE, .mass = MASS, .friction = 0.5});
    }
    /* The top row has the gaps to cross too, at 3 m/s or more. */
    while (rig_until(rig, arrival + 0.4 + heap.rows * heap.gap / 3))
        fastest = fmax(fastest, rig_momentum(rig).y / (count * MASS));
    return fastest;
}

static void expect_dead_landing(Rig *rig, Heap heap, double height)
{
    double speed = sqrt(2 * rig->gravity * height);

    expect_below(rig, "the rebound",
                 rebound_of_heap(rig, heap, height, 0, speed / rig->gravity) / speed, DEAD);
}

static void drop_any_heap(Rig *rig, int columns)
{
    double height = uniform(rig, 0.5, 4);

    expect_dead_landing(rig, any_heap(rig, columns), height);
}

static void heap_lands_dead(Rig *rig)
{
    drop_any_heap(rig, pick(rig, 8, 10));
}

/* Over 1,024 things. */
static void block_lands_dead(Rig *rig)
{
    drop_any_heap(rig, 130);
}

/* As many, but too far apart to land as one. */
static void loose_layers_land_dead(Rig *rig)
{
    Heap heap = {56, 20, spread(rig, 0.05, 0.1)};

    expect_dead_landing(rig, heap, uniform(rig, 0.5, 2));
}

/* A layer that stopped short of the one below would leave the wall to fall again. */
static void wall_lands_dead(Rig *rig)
{
    expect_dead_landing(rig, (Heap){8, 14, spread(rig, 0.001, 0.003)}, 0.5);
}

static void sliding_heap_lands_dead(Rig *rig)
{
    Heap heap = any_heap(rig, 8);

    heap.drift = uniform(rig, 1, 10);
    expect_dead_landing(rig, heap, uniform(rig, 1, 4));
}

static void slow_row_rams_dead(Rig *rig)
{
    double speed = uniform(rig, 0.15, 0.5);

    rig->gravity = 0;
    expect_below(rig, "the rebound",
                 rebound_of_heap(rig, (Heap){1, pick(rig, 50, 100)}, 0.01, speed, 0.01 / speed) /
                     speed,
                 DEAD);
}

static void heap_rams_dead(Rig *rig)
{
    double speed = uniform(rig, 4, 10);

    rig->gravity = 0;
    expect_below(rig, "the rebound",
                 rebound_of_heap(rig, any_heap(rig, pick(rig, 8, 10)), 0.1, speed, 0.1 / speed) /
                     speed,
                 DEAD);
}

/* A ram gathers up a heap that stands on a smooth floor, and drives it into a wall. So the hardest
 * impact comes last, after many that must not have used up the patches' budget. */
static void bulldozes_dead(Rig *rig)
{
    int rows = 1 << rig->second & ROUND ? 1 : pick(rig, 1, 4);
    int columns = pick(rig, 16, 32) / rows;
    double pitch = 2 * SIZE + spread(rig, 0.0001, 0.01), speed = uniform(rig, 2, 8), fastest = 0;
    ThingDef def = {rig->second, .size = SIZE, .mass = MASS, .friction = 0.3};

    rig_floor(rig, 0);
    rig_wall(rig, dj_vec(-0.05, -1), dj_vec(-0.05, 4), 0);
    for (int i = 0; i < rows * columns; i++) {
        int row = i / columns;

        def.at = dj_vec(SIZE + (i % columns) * pitch, (2 * row + 1) * SIZE);
        rig_thing(rig, def);
    }
    def = (ThingDef){rig->first, {SIZE + 0.1 + columns * pitch, SIZE}, {-speed, 0}, .size = SIZE};
    /* A heavier ram would buckle a row of frames, which then springs back. */
    def.mass = MASS * spread(rig, 4, rig->second == CRATE ? 15 : 300);

    const Thing *ram = rig_thing(rig, def);

    while (rig_until(rig, 1))
        fastest = fmax(fastest, ram->now.velocity.x);
    expect_below(rig, "the rebound", fastest / speed, DEAD);
}

/* What stands against a wall is as good as the wall, though nothing presses it there. */
static void bounces_off_braced_row(Rig *rig)
{
    int count = (int)spread(rig, 1, 60);
    double speed = spread(rig, 1, 8);
    ThingDef def = {rig->second, .size = SIZE, .mass = MASS, .friction = 0.3};

    rig_floor(rig, 0);
    rig_wall(rig, dj_vec(0, -1), dj_vec(0, 4), 0);
    for (int i = 0; i < count; i++) {
        def.at = dj_vec((2 * i + 1) * SIZE, SIZE);
        rig_thing(rig, def);
    }
    def = (ThingDef){
        rig->first, {(2 * count + 1) * SIZE + 0.5 * speed, SIZE}, {-speed, 0}, .size = SIZE};
    def.mass = MASS * spread(rig, 0.2, 100);
    def.bounce = uniform(rig, 0.3, 1);

    const Thing *ball = rig_thing(rig, def);

    rig_run(rig, 0.7);
    expect_near(rig, "the rebound", ball->now.velocity.x / speed, def.bounce, TOLERANCE);
}

/* The lower heap is at the top of its arc, as still as if it stood on the ground. */
static void heaps_meet_in_flight(Rig *rig)
{
    double speed = uniform(rig, 2, 6);

    for (int i = 0; i < 72; i++) {
        int row = i / 6;
        bool is_upper = row >= 6;

        rig_thing(rig, (ThingDef){rig->first,
                                  {2 * SIZE * (i % 6), 2 * SIZE * row + 0.02 * is_upper},
                                  {0, -speed * is_upper},
                                  .size = SIZE,
                                  .mass = MASS,
                                  .friction = 0.5});
    }
    rig_run(rig, 0.25);
    expect_share(rig, "the momentum", rig_momentum(rig).y,
                 -72 * MASS * (speed / 2 + rig->gravity * 0.25), 0.01);
}

/* The floor is smooth, so nothing outside takes any of the ball's momentum along it. */
static void wrecks(Rig *rig)
{
    ThingDef ball = {rig->first, {-1, 1.6}, {10, 0}, .size = 0.3, .mass = spread(rig, 10, 400)};

    rig_floor(rig, 0);
    for (int row = 0; row < 8; row++) {
        for (int i = row % 2; i < 16 - row % 2; i += 2)
            rig_thing(rig, (ThingDef){BOX,
                                      {i * 0.26, 0.125 + 0.25 * row},
                                      .size = 0.125,
                                      .width = 0.25,
                                      .mass = MASS,
                                      .friction = 0.5});
    }
    rig_thing(rig, ball);
    rig_run(rig, 0.5);
    expect_share(rig, "the momentum", rig_momentum(rig).x, 10 * ball.mass, 0.02);
}

/* The room's walls have no thickness, and the heap lies against them. */
static void shot_heap_stays_in(Rig *rig)
{
    static const DjVec corners[] = {{0, 0}, {2, 0}, {2, 2}, {0, 2}};
    ThingDef ball = {PARTICLE, {1.5, 1.5}, .size = 0.08, .mass = spread(rig, 0.5, 20)};
    double speed = uniform(rig, 100, 500);

    ball.velocity = dj_vec_turn(dj_vec(-speed, 0), uniform(rig, 30, 60) * DJ_DEGREE);
    for (int i = 0; i < 4; i++)
        rig_wall(rig, corners[i], corners[(i + 1) % 4], 0.5);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;

        rig_thing(rig, (ThingDef){rig->first,
                                  {0.052 + 0.102 * (i % 8), 0.052 + 0.102 * row},
                                  .size = 0.05,
                                  .mass = 1,
                                  .friction = 0.5});
    }
    rig_thing(rig, ball);
    rig_run(rig, 0.2);
    for (guint i = 0; i < rig->things->len; i++) {
        DjVec at = ((const Thing *)rig->things->pdata[i])->now.at;

        expect_below(rig, "a distance from the middle", fmax(fabs(at.x - 1), fabs(at.y - 1)), 1);
    }
}

/* They touch, so the blow passes down the whole row in one substep. */
static void long_cradle(Rig *rig)
{
    ThingDef def = {rig->first, {-0.5, 0}, {2, 0}, .size = 0.125, .mass = 1, .bounce = 1};
    const Thing *last = rig_thing(rig, def);

    rig->gravity = 0;
    def.velocity.x = 0;
    for (int i = 0, count = pick(rig, 60, 200); i < count; i++) {
        def.at.x = 0.25 * i;
        last = rig_thing(rig, def);
    }
    rig_run(rig, 0.5);
    expect_share(rig, "the last one's speed", last->now.velocity.x, 2, 0.01);
}

/* It takes pi sqrt(M / m) elastic impacts to turn the heavy one round. The light one is left slower
 * than it, so with at most m / M of the energy. */
static void pinched(Rig *rig)
{
    ThingDef heavy = {rig->first, {0, 1}, {0, -10}, .size = 0.5, .bounce = 1};

    heavy.mass = spread(rig, 100, 1000);
    rig->gravity = 0;
    rig_floor(rig, 0);
    rig_thing(rig, (ThingDef){rig->first, {0, 0.21}, .size = 0.2, .mass = 1, .bounce = 1});

    const Thing *ram = rig_thing(rig, heavy);

    rig_run(rig, 0.25);
    expect_share(rig, "the rebound", ram->now.velocity.y, 10, 0.02);
}

int main(int argc, char **argv)
{
    laws_init(&argc, &argv);
    law_add_pairs(stops_dead, 2, "/crowd/stops-dead", SOLIDS, SQUARE);
    law_add_pairs(stops_dead_on_few, 4, "/crowd/stops-dead-on-few", SOLIDS, SQUARE);
    law_add_pairs(bounces, 2, "/crowd/bounces", SOLIDS, SQUARE);
    law_add_kinds(bounces_while_sliding, 2, "/crowd/bounces-while-sliding", SQUARE);
    law_add_kinds(bounces_on_lift, 2, "/crowd/bounces-on-lift", SQUARE);
    law_add_pairs(bounces_off_braced_row, 4, "/crowd/bounces-off-braced-row", SOLIDS, SOLIDS);
    law_add_kinds(heap_lands_dead, 2, "/crowd/heap-lands-dead", SOLIDS);
    law_add_kinds(sliding_heap_lands_dead, 2, "/crowd/sliding-heap-lands-dead", SOLIDS);
    law_add_kinds(slow_row_rams_dead, 2, "/crowd/slow-row-rams-dead", SOLIDS);
    law_add_kinds(heap_rams_dead, 2, "/crowd/heap-rams-dead", SOLIDS);
    law_add_pairs(bulldozes_dead, 6, "/crowd/bulldozes-dead", 1 << BOX | 1 << PARTICLE, SOLIDS);
    law_add_kinds(block_lands_dead, 1, "/crowd/block-lands-dead", SOLIDS);
    law_add_kinds(loose_layers_land_dead, 1, "/crowd/loose-layers-land-dead", BODIES | 1 << CRATE);
    law_add_kinds(wall_lands_dead, 2, "/crowd/wall-lands-dead", SQUARE);
    law_add_kinds(heaps_meet_in_flight, 2, "/crowd/heaps-meet-in-flight", SOLIDS);
    law_add_kinds(wrecks, 4, "/crowd/wrecks", ROUND);
    law_add_kinds(shot_heap_stays_in, 3, "/crowd/shot-heap-stays-in", BODIES | 1 << PARTICLE);
    law_add_kinds(long_cradle, 3, "/crowd/long-cradle", ROUND);
    law_add_kinds(pinched, 6, "/crowd/pinched", ROUND);
    return g_test_run();
}
