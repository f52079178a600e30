/* A car is driven over trusses 8 m long, built by hand of the starter materials. */
#include "player.h"

#define GRAVITY 9.81
#define SPAN 8.0

/* Its axles are 1.4 m apart. */
#define BANKS_AND_CAR \
    "<view from='-6 -3' to='6 4'/>" \
    "<particle id='far' at='-9 0' fixed='true'/><particle id='left' at='-4 0' fixed='true'/>" \
    "<particle id='right' at='4 0' fixed='true'/><particle id='end' at='12 0' fixed='true'/>" \
    "<wall id='near' on='far left' thickness='0.16'/><wall id='off' on='right end' " \
    "thickness='0.16'/>" \
    "<particle id='c1' at='-8 0.55'/><particle id='c2' at='-6 0.55'/>" \
    "<particle id='c3' at='-6 1.1'/><particle id='c4' at='-8 1.1'/>" \
    "<particle id='h1' at='-7.7 0.43'/><particle id='r1' at='-7.35 0.43'/>" \
    "<particle id='h2' at='-6.3 0.43'/><particle id='r2' at='-5.95 0.43'/>" \
    "<polygon id='car' on='c1 c2 c3 c4' carries-ref='h1 h2' mass='%g'/>" \
    "<disc id='w1' on='h1 r1' mass='20' friction='1'/><disc id='w2' on='h2 r2' mass='20' " \
    "friction='1'/>" \
    "<motor id='m1' on='h1 c1 r1' speed='-400' torque='400'/>" \
    "<motor id='m2' on='h2 c2 r2' speed='-400' torque='400'/>" \
    "<goal id='goal' from='6 0' to='9 3' parts-ref='car'/>" \
    "<rules time-limit='7' anchors-ref='left right'>%s"

static DjGame *gap_new(double car_mass)
{
    g_autofree char *starters = test_read(test_source_path("data/materials/starters.djlevel"));
    const char *materials = strstr(starters, "<material "), *rules = strstr(starters, "<rules>");
    g_autofree char *records = g_strndup(materials, rules - materials);

    *strstr(starters, "</level>") = '\0';
    return game_of_level("%s" BANKS_AND_CAR, records, car_mass - 40, rules + strlen("<rules>"));
}

/* A Warren truss of four bays. The last part is the middle of its top chord. */
static void build_truss(DjGame *game, const char *material, double height)
{
    game_choose(game, "Road");
    for (int x = -4; x < 4; x += 2)
        game_drag(game, MOUSE, POINTS({x, 0}, {x + 2, 0}));
    game_choose(game, material);
    for (int x = -4; height != 0 && x < 4; x += 2) {
        game_drag(game, MOUSE, POINTS({x, 0}, {x + 1, height}));
        game_drag(game, MOUSE, POINTS({x + 1, height}, {x + 2, 0}));
    }
    for (int i = 0; height != 0 && i < 3; i++) {
        double x = (const double[]){-3, 1, -1}[i];
        game_drag(game, MOUSE, POINTS({x, height}, {x + 2, height}));
    }
}

static void test_outcomes(void)
{
    static const struct {
        const char *material;
        double height, car_mass;
        DjPhase phase;
    } cases[] = {
        {"Timber", -1.5, 300, DJ_PHASE_WON}, {"Timber", 0, 300, DJ_PHASE_LOST},
        {"Timber", 0.6, 300, DJ_PHASE_LOST}, {"Timber", 1.5, 600, DJ_PHASE_LOST},
        {"Steel", 1.5, 600, DJ_PHASE_WON},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        g_autoptr(DjGame) game = gap_new(cases[i].car_mass);

        build_truss(game, cases[i].material, cases[i].height);
        g_assert_cmpint(game_play_out(game), ==, cases[i].phase);
    }
}

/* The chord's force is the bending moment at the middle over the height. With an axle there, the
 * car gives W (L/4 - 0.35 m), and the bridge's own weight about w L / 8. */
static void test_load_in_the_chord(void)
{
    const double height = 1.5, own_mass = 12 * SPAN + 4 * (6 + 8 * hypot(1, height));
    const double moment = GRAVITY * (300 * (SPAN / 4 - 0.35) + own_mass * SPAN / 8);
    g_autoptr(DjGame) game = gap_new(300);
    double peak = 0;

    build_truss(game, "Timber", height);

    const DjLevel *level = dj_game_level(game);
    g_autoptr(DjWorld) world = dj_world_new(level, NULL);
    for (int frame = 0; frame < 6 * DJ_FRAME_RATE; frame++) {
        test_run(world, DJ_FRAME_TIME);
        peak = fmax(peak, -dj_actor_force(dj_world_actor(world, dj_level_n_slots(level) - 1)));
    }
    assert_near(peak, moment / height, 0.1 * moment / height);
    g_assert_cmpfloat(test_position(world, "h1").x, >, SPAN / 2);
    assert_near(test_position(world, "h1").y, 0.43, 0.02);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bridge/outcomes", test_outcomes);
    g_test_add_func("/bridge/load-in-the-chord", test_load_in_the_chord);
    return g_test_run();
}
