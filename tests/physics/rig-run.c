/* Running a rig, measuring it and judging the figures. */
#include "rig.h"
#include "strangers.h"

typedef struct {
    Law *law;
    int seeds, first, second;
} Trials;

static guint32 number_from(const char *variable, guint32 fallback)
{
    const char *text = g_getenv(variable);

    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : fallback;
}

static void run_trials(const void *data)
{
    const Trials *trials = data;
    guint32 last = number_from("DEJEWELED_SEED", number_from("DEJEWELED_SEEDS", trials->seeds));

    for (guint32 seed = number_from("DEJEWELED_SEED", 1); seed <= last; seed++) {
        g_autoptr(Rig) rig = rig_new(seed);

        rig->first = trials->first;
        rig->second = trials->second;
        trials->law(rig);
    }
}

void laws_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_test_set_nonfatal_assertions();
}

void law_add(Law *law, int seeds, int first, int second, const char *path, ...)
{
    Trials trials = {law, seeds, first, second};
    va_list arguments;

    va_start(arguments, path);
    g_autofree char *name = g_strdup_vprintf(path, arguments);
    va_end(arguments);
    g_test_add_data_func_full(name, g_memdup2(&trials, sizeof trials), run_trials, g_free);
}

void law_add_kinds(Law *law, int seeds, const char *path, unsigned kinds)
{
    for (int kind = 0; kind < N_KINDS; kind++) {
        if (kinds >> kind & 1)
            law_add(law, seeds, kind, 0, "%s/%s", path, kind_names[kind]);
    }
}

void law_add_pairs(Law *law, int seeds, const char *path, unsigned firsts, unsigned seconds)
{
    for (int first = 0; first < N_KINDS; first++) {
        for (int second = 0; second < N_KINDS; second++) {
            if (firsts >> first & seconds >> second & 1)
                law_add(law, seeds, first, second, "%s/%s-%s", path, kind_names[first],
                        kind_names[second]);
        }
    }
}

/* ---- Measuring ---- */

/* The frame's axes are orthonormal. */
static DjVec into_frame(const Rig *rig, DjVec v)
{
    return dj_vec(dj_vec_dot(v, dj_transform_vector(&rig->frame, dj_vec(1, 0))),
                  dj_vec_dot(v, dj_transform_vector(&rig->frame, dj_vec(0, 1))));
}

DjVec rig_position(const Rig *rig, const char *point)
{
    return into_frame(rig, dj_vec_sub(test_position(rig->world, point),
                                      dj_transform_point(&rig->frame, dj_vec(0, 0))));
}

DjVec rig_velocity(const Rig *rig, const char *point)
{
    return into_frame(rig, test_velocity(rig->world, point));
}

double rig_force(const Rig *rig, const char *part)
{
    return test_force(rig->world, part);
}

double rig_time(const Rig *rig)
{
    return rig->world ? dj_world_frame(rig->world) * DJ_FRAME_TIME : 0;
}

/* Two points of a body give its whole motion. */
static void measure_body(const Rig *rig, Thing *body, DjVec first, DjVec span)
{
    Motion *now = &body->now;
    DjVec velocity = rig_velocity(rig, body->points[0]);
    DjVec arm = dj_vec_turn(dj_vec_sub(body->start.at, body->drawn[0]), now->angle);

    now->spin = dj_vec_cross(span, dj_vec_sub(rig_velocity(rig, body->points[1]), velocity)) /
                dj_vec_dot(span, span);
    now->at = dj_vec_add(first, arm);
    now->velocity = dj_vec_add_scaled(velocity, dj_vec_left(arm), now->spin);
    body->kinetic = (body->mass * dj_vec_dot(now->velocity, now->velocity) +
                     body->inertia * now->spin * now->spin) /
                    2;
}

static void measure_particles(const Rig *rig, Thing *thing)
{
    Motion *now = &thing->now;
    double share = 1.0 / thing->n_points;
    double moment = 0;

    now->at = now->velocity = dj_vec(0, 0);
    thing->kinetic = 0;
    for (int i = 0; i < thing->n_points; i++) {
        DjVec at = rig_position(rig, thing->points[i]);
        DjVec velocity = rig_velocity(rig, thing->points[i]);

        now->at = dj_vec_add_scaled(now->at, at, share);
        now->velocity = dj_vec_add_scaled(now->velocity, velocity, share);
        moment += share * dj_vec_cross(at, velocity);
        thing->kinetic += share * thing->mass * dj_vec_dot(velocity, velocity) / 2;
    }
    if (thing->inertia > 0)
        now->spin = (moment - dj_vec_cross(now->at, now->velocity)) * thing->mass / thing->inertia;
}

static void measure(void *each, void *rig)
{
    Thing *thing = each;

    if (thing->n_points > 1) {
        DjVec first = rig_position(rig, thing->points[0]);
        DjVec span = dj_vec_sub(rig_position(rig, thing->points[1]), first);
        double turned = dj_angle_between(dj_vec_sub(thing->drawn[1], thing->drawn[0]), span);

        thing->now.angle += remainder(turned - thing->now.angle, 2 * DJ_PI);
        if (thing->element)
            measure_body(rig, thing, first, span);
    }
    if (!thing->element)
        measure_particles(rig, thing);
}

double rig_energy(const Rig *rig)
{
    DjVec up = into_frame(rig, dj_vec(0, rig->gravity));
    double energy = 0;

    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        energy += thing->kinetic +
                  thing->mass * dj_vec_dot(up, dj_vec_sub(thing->now.at, thing->start.at));
    }
    return energy;
}

DjVec rig_momentum(const Rig *rig)
{
    DjVec momentum = {0, 0};

    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        momentum = dj_vec_add_scaled(momentum, thing->now.velocity, thing->mass);
    }
    return momentum;
}

double rig_angular_momentum(const Rig *rig, DjVec about)
{
    double sum = 0;

    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        sum += thing->inertia * thing->now.spin +
               thing->mass * dj_vec_cross(dj_vec_sub(thing->now.at, about), thing->now.velocity);
    }
    return sum;
}

double rig_top_speed(const Rig *rig)
{
    double top = 0;

    for (guint i = 0; i < rig->points->len; i++)
        top = fmax(top, dj_vec_length(test_velocity(rig->world, rig->points->pdata[i])));
    return top;
}

/* ---- Running ---- */

static GBytes *write_level(const Rig *rig)
{
    GString *xml = g_string_new(NULL);

    g_string_printf(xml, "<level version='1'>\n<physics gravity='0 %.17g' %s/>\n%s",
                    0 - rig->gravity, rig->physics, rig->xml->str);
    for (guint i = 0; i < rig->things->len; i++) {
        const Thing *thing = rig->things->pdata[i];

        if (thing->element && thing->carried->len > 0)
            g_string_append_printf(xml, "%s carries-ref='%s'/>\n", thing->element->str,
                                   thing->carried->str);
        else if (thing->element)
            g_string_append_printf(xml, "%s/>\n", thing->element->str);
    }
    g_string_append(xml, "</level>\n");
    if (g_getenv("DEJEWELED_SEED"))
        g_printerr("%s", xml->str);
    return g_string_free_to_bytes(xml);
}

void rig_start(Rig *rig)
{
    if (rig->world)
        return;

    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) xml = write_level(rig);
    g_autoptr(DjLevel) level = dj_level_parse(registry_with_strangers(), xml, "rig", &error);

    if (!level || !(rig->world = dj_world_new(level, &error)))
        g_error("Seed %u: %s", rig->seed, error->message);
    g_ptr_array_foreach(rig->things, measure, rig);
}

void rig_step(Rig *rig)
{
    g_autoptr(GError) error = NULL;

    rig_start(rig);
    if (rig->stopped)
        return;
    if (!dj_world_step(rig->world, &error)) {
        rig->stopped = true;
        g_test_message("Seed %u: %s", rig->seed, error->message);
        g_test_fail();
    }
    g_ptr_array_foreach(rig->things, measure, rig);
}

bool rig_until(Rig *rig, double seconds)
{
    rig_start(rig);
    if (rig->stopped || rig_time(rig) > seconds - DJ_FRAME_TIME / 2)
        return false;
    rig_step(rig);
    return true;
}

void rig_run(Rig *rig, double seconds)
{
    for (double end = rig_time(rig) + seconds; rig_until(rig, end);)
        continue;
}

bool rig_sleeps(Rig *rig)
{
    g_autofree DjVec *before = g_new(DjVec, rig->points->len);

    for (guint i = 0; i < rig->points->len; i++)
        before[i] = test_position(rig->world, rig->points->pdata[i]);
    rig_run(rig, 0.25);
    for (guint i = 0; i < rig->points->len; i++) {
        if (dj_vec_distance(before[i], test_position(rig->world, rig->points->pdata[i])) != 0)
            return false;
    }
    return rig_top_speed(rig) == 0;
}

/* ---- Judging ---- */

void expect_between(Rig *rig, const char *what, double value, double low, double high)
{
    bool holds = value >= low && value <= high;

    if (!holds || g_test_verbose())
        g_test_message("Seed %u at %.3f s: %s is %.6g, %s %.6g to %.6g", rig->seed, rig_time(rig),
                       what, value, holds ? "within" : "OUTSIDE", low, high);
    if (!holds)
        g_test_fail();
}

void expect_near(Rig *rig, const char *what, double value, double expected, double tolerance)
{
    expect_between(rig, what, value, expected - tolerance, expected + tolerance);
}

void expect_share(Rig *rig, const char *what, double value, double expected, double share)
{
    expect_near(rig, what, value, expected, fabs(expected) * share);
}

void expect_below(Rig *rig, const char *what, double value, double limit)
{
    expect_between(rig, what, value, -INFINITY, limit);
}

void expect_above(Rig *rig, const char *what, double value, double limit)
{
    expect_between(rig, what, value, limit, INFINITY);
}

void expect_that(Rig *rig, const char *what, bool holds)
{
    if (!holds) {
        g_test_message("Seed %u at %.3f s: it is NOT so that %s; the top speed is %.3g m/s",
                       rig->seed, rig_time(rig), what, rig_top_speed(rig));
        g_test_fail();
    }
}
