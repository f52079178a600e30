/* Springs obey Hooke's law, whatever their damping, their stiffness and the masses on them. */
#include "props.h"

#define SHARE 0.01
/* Metres: a few roundings of a float that holds a length of about a metre. */
#define ROUNDING 1e-6

/* Drag settles what has no damping. Sleep would end the settling before a stretch of a tenth of a
 * millimetre can be measured. */
static void settle(Rig *rig)
{
    rig->physics = "drag='4' sleep='false'";
    rig_run(rig, 6);
}

/* None, or up to the damping that takes 0.4 s to give way by a factor of e. */
static double any_damping(Rig *rig, double stiffness)
{
    return pick(rig, 0, 3) ? stiffness * spread(rig, 1e-4, 0.4) : 0;
}

static void expect_stretch(Rig *rig, double stretch, double expected)
{
    expect_near(rig, "the stretch", stretch, expected, SHARE * expected + ROUNDING);
}

/* A particle, or a plate that hangs by a point above its centre. Gives that point. */
static const char *add_load(Rig *rig, Kind kind, DjVec at, double mass)
{
    ThingDef def = {kind,
                    {at.x, at.y - (kind == PARTICLE ? 0 : 0.2)},
                    .size = 0.3,
                    .mass = mass,
                    .ghost = true};
    Thing *load = rig_thing(rig, def);

    return kind == PARTICLE ? load->id : thing_point(rig, load, at);
}

static const char *const types[] = {"rod", "rope", "piston", "pin", "pulley"};

static void hanging(Rig *rig)
{
    const char *type = types[rig->second];
    double mass = spread(rig, 0.01, 1000);
    double stretch = spread(rig, 1e-4, 0.5);
    double stiffness = mass * G / stretch;
    const char *load = add_load(rig, rig->first, dj_vec(0, -1), mass);
    const char *on[] = {load, rig_anchor(rig, dj_vec(0, 0)), NULL, NULL, NULL};

    if (g_str_equal(type, "pin") || g_str_equal(type, "pulley"))
        on[2] = rig_anchor(rig, dj_vec(1, 0));
    if (g_str_equal(type, "pulley"))
        on[3] = rig_anchor(rig, dj_vec(1, -1));

    const char *spring =
        rig_join(rig, type, on, "stiffness='%.17g' damping='%g' %s", stiffness,
                 any_damping(rig, stiffness), g_str_equal(type, "piston") ? "waits='true'" : "");

    settle(rig);
    expect_stretch(rig, -1 - rig_position(rig, load).y, stretch);
    expect_share(rig, "the force", fabs(rig_force(rig, spring)), mass * G, SHARE);
}

/* Light knots between unlike springs, some of them rigid, with a heavy load at the end. */
static void in_series(Rig *rig)
{
    int count = pick(rig, 2, 12);
    double load = spread(rig, 1, 200);
    double knot = load * spread(rig, 1e-3, 0.1);
    double typical = load * G * count / spread(rig, 1e-3, 0.2);
    const char *end = rig_anchor(rig, dj_vec(0, 0));
    double stretch = 0;

    for (int i = 1; i <= count; i++) {
        const char *next = add_load(rig, i < count ? PARTICLE : rig->first, dj_vec(0, -0.3 * i),
                                    i < count ? knot : load);
        double stiffness = typical * spread(rig, 0.5, 5);

        if (i % 4 == 3) {
            rig_join(rig, types[rig->second], DJ_ON(end, next), NULL);
        } else {
            rig_join(rig, types[rig->second], DJ_ON(end, next), "stiffness='%.17g' damping='%g'",
                     stiffness, any_damping(rig, stiffness));
            stretch += (load + (count - i) * knot) * G / stiffness;
        }
        end = next;
    }
    settle(rig);
    expect_stretch(rig, -0.3 * count - rig_position(rig, end).y, stretch);
}

static void side_by_side(Rig *rig)
{
    double mass = spread(rig, 0.1, 100);
    const char *load = add_load(rig, rig->first, dj_vec(0, -1), mass);
    const char *springs[3];
    double stiffnesses[3];
    double total = 0;

    for (int i = 0; i < 3; i++) {
        const char *hook = rig_anchor(rig, dj_vec(0, 0.2 * i));

        stiffnesses[i] = mass * G / spread(rig, 1e-3, 0.5);
        total += stiffnesses[i];
        springs[i] =
            rig_join(rig, types[i % 2], DJ_ON(hook, load), "stiffness='%.17g' damping='%g'",
                     stiffnesses[i], any_damping(rig, stiffnesses[i]));
    }
    settle(rig);
    expect_stretch(rig, -1 - rig_position(rig, load).y, mass * G / total);
    for (int i = 0; i < 3; i++)
        expect_near(rig, "a spring's share", fabs(rig_force(rig, springs[i])) / (mass * G),
                    stiffnesses[i] / total, SHARE);
}

/* A level arm sinks until k a = load cos(a). Every third one meets the spring at a door's stop. */
static void door(Rig *rig)
{
    double mass = spread(rig, 0.05, 200);
    double sag = spread(rig, 1e-3, 0.3);
    const char *hub = rig_anchor(rig, dj_vec(0, 0));
    const char *mark = rig_anchor(rig, dj_vec(0, -1));
    Thing *weight = rig_thing(rig, (ThingDef){rig->first, {1, 0}, .size = 0.2, .mass = mass});
    const char *tip = rig->first == PARTICLE ? weight->id : thing_point(rig, weight, dj_vec(1, 0));
    double stiffness = mass * G * cos(sag) / sag;
    const char *stops = rig->hand > 0 ? "min='90' max='150'" : "min='-150' max='-90'";

    if (rig->first == PARTICLE)
        rig_join(rig, "rod", DJ_ON(hub, tip), NULL);
    else
        thing_carry(weight, hub);
    rig_join(rig, "door", DJ_ON(hub, mark, tip), "stiffness='%.17g' damping='%g' %s", stiffness,
             any_damping(rig, stiffness), rig->seed % 3 ? "" : stops);
    settle(rig);
    expect_stretch(rig, -atan2(weight->now.at.y, weight->now.at.x), sag);
}

/* Let go with no stretch, it follows the step response of a damped oscillator. A rope stays taut
 * throughout, since its pull is m (g - x'') and x'' is never above g. */
static void oscillates(Rig *rig)
{
    double mass = spread(rig, 0.01, 1000);
    double rate = spread(rig, 4, 30);
    double ratio = uniform(rig, 0.02, 0.9);
    double damped = rate * sqrt(1 - ratio * ratio);
    double stretch = G / (rate * rate);
    const char *load = add_load(rig, rig->first, dj_vec(0, -1), mass);
    double worst = 0;

    rig_join(rig, types[rig->second], DJ_ON(rig_anchor(rig, dj_vec(0, 0)), load),
             "stiffness='%.17g' damping='%.17g'", mass * rate * rate, 2 * ratio * mass * rate);
    while (rig_until(rig, 4 * DJ_PI / rate)) {
        double time = rig_time(rig);
        double left = exp(-ratio * rate * time) *
                      (cos(damped * time) + ratio * rate / damped * sin(damped * time));

        worst = fmax(worst, fabs((-1 - rig_position(rig, load).y) / stretch - (1 - left)));
    }
    expect_below(rig, "the worst error against the stretch", worst, 0.02);
}

static void slack_rope(Rig *rig)
{
    const char *load = add_load(rig, rig->first, dj_vec(0, -1), spread(rig, 0.01, 100));
    double stiffness = spread(rig, 10, 1e7);

    rig_join(rig, "rope", DJ_ON(rig_anchor(rig, dj_vec(0, 0)), load),
             "length='3' stiffness='%g' damping='%g'", stiffness, spread(rig, 1, 1e4));
    rig_run(rig, 0.5);
    expect_share(rig, "the speed", -rig_velocity(rig, load).y, G / 2, 1e-3);
}

int main(int argc, char **argv)
{
    static const Kind loads[] = {PARTICLE, BOX};
    unsigned both = 1 << PARTICLE | 1 << BOX;

    laws_init(&argc, &argv);
    for (int i = 0; i < DJ_COUNT(loads); i++) {
        const char *load = kind_names[loads[i]];

        for (int type = 0; type < DJ_COUNT(types); type++)
            law_add(hanging, 16, loads[i], type, "/hooke/hanging/%s-%s", types[type], load);
        for (int type = 0; type < 2; type++) {
            law_add(in_series, 16, loads[i], type, "/hooke/series/%s-%s", types[type], load);
            law_add(oscillates, 12, loads[i], type, "/hooke/oscillates/%s-%s", types[type], load);
        }
    }
    law_add_kinds(side_by_side, 12, "/hooke/side-by-side", both);
    law_add_kinds(door, 18, "/hooke/door", both);
    law_add_kinds(slack_rope, 8, "/hooke/slack-rope", both);
    return g_test_run();
}
