/* Each scene with something irregular about it. None should cost a fifth more than the plain one.
 */
#include "arguments.h"
#include "dejeweled.h"
#include "trials.h"

#define CLIFF 1.2

/* A quicker trial is repeated, so that one interruption cannot decide it. */
#define LEAST_MS 250

/* The worlds take turns of this many frames, so that a slow spell of the processor hits them all.
 */
enum { TURN = 20 };

typedef struct {
    const char *name;
    void (*vary)(DjLevel *level, GRand *random);
    const char *scenes;
} Variant;

static bool is_a(const DjLevel *level, int slot, const char *type)
{
    const DjPart *part = dj_level_get(level, slot);
    const char *name = part ? dj_part_type_name(part) : "";

    return g_str_equal(type, "plate") ? g_str_equal(name, "disc") || g_str_equal(name, "polygon")
                                      : g_str_equal(name, type);
}

/* The slot of a part of that type from well inside the scene, or -1. */
static int middle(const DjLevel *level, const char *type)
{
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(int));

    for (int slot = DJ_FIRST_SLOT; slot < dj_level_n_slots(level); slot++) {
        if (is_a(level, slot, type))
            g_array_append_val(slots, slot);
    }
    return slots->len ? g_array_index(slots, int, (int)(0.4545 * slots->len)) : -1;
}

static DjVec vector_of(const DjLevel *level, int slot, const char *name)
{
    return dj_part_vector(dj_level_get(level, slot), name);
}

static void set_vector(DjLevel *level, int slot, const char *name, DjVec vector)
{
    DjPart *part = dj_part_copy(dj_level_get(level, slot));

    dj_part_set_vector(part, name, vector);
    dj_level_put(level, slot, part);
}

static void set_number(DjLevel *level, int slot, const char *name, double number)
{
    DjPart *part = dj_part_copy(dj_level_get(level, slot));

    dj_part_set_number(part, name, number);
    dj_level_put(level, slot, part);
}

static void scale_number(DjLevel *level, int slot, const char *name, double factor)
{
    set_number(level, slot, name, factor * dj_level_number(level, slot, name));
}

static int particle_of(const DjLevel *level, int slot, int index)
{
    return dj_level_find(level, dj_part_on(dj_level_get(level, slot), index));
}

static void keep(DjLevel *level, GRand *random)
{
}

static void remove_jitter(DjLevel *level, GRand *random)
{
    for (int slot = DJ_FIRST_SLOT; is_a(level, slot, "particle"); slot++) {
        DjVec at = vector_of(level, slot, "at");

        set_vector(level, slot, "at", dj_vec(round(100 * at.x) / 100, at.y));
        set_vector(level, slot, "velocity", dj_vec(round(vector_of(level, slot, "velocity").x), 0));
    }
}

static void add_jitter(DjLevel *level, GRand *random)
{
    for (int slot = DJ_FIRST_SLOT; is_a(level, slot, "particle"); slot++) {
        if (!dj_part_flag(dj_level_get(level, slot), "fixed"))
            set_vector(level, slot, "velocity",
                       dj_vec(g_rand_double_range(random, -0.05, 0.05), 0));
    }
}

/* Between two neighbouring plates. Otherwise from a particle to the nearest that is further than a
 * link away, which in the net is a diagonal. */
static void add_one_rod(DjLevel *level, GRand *random)
{
    int plate = middle(level, "plate");
    int from = plate >= 0 ? particle_of(level, plate, 0) : middle(level, "particle");
    int to = plate >= 0 ? particle_of(level, plate + 1, 0) : -1;
    double nearest = INFINITY;

    for (int slot = DJ_FIRST_SLOT; plate < 0 && is_a(level, slot, "particle"); slot++) {
        double distance =
            dj_vec_distance(vector_of(level, slot, "at"), vector_of(level, from, "at"));

        if (distance > 0.105 && distance < nearest) {
            nearest = distance;
            to = slot;
        }
    }
    dj_level_add_part(
        level, "rod",
        DJ_ON(dj_part_id(dj_level_get(level, from)), dj_part_id(dj_level_get(level, to))), NULL);
}

/* Across three links near the top, so that it closes a loop that is no triangle. */
static void add_one_loop(DjLevel *level, GRand *random)
{
    dj_level_add_part(level, "rod",
                      DJ_ON(dj_part_id(dj_level_get(level, DJ_FIRST_SLOT + 10)),
                            dj_part_id(dj_level_get(level, DJ_FIRST_SLOT + 13))),
                      NULL);
}

static void make_one_spring(DjLevel *level, GRand *random)
{
    set_number(level, middle(level, "rod"), "stiffness", 1e5);
    set_number(level, middle(level, "rod"), "damping", 10);
}

static void remove_one(DjLevel *level, GRand *random)
{
    int plate = middle(level, "plate");
    int rod = middle(level, "rod");

    for (int i = 0; plate >= 0 && i < dj_part_n_on(dj_level_get(level, plate)); i++)
        dj_level_put(level, particle_of(level, plate, i), NULL);
    dj_level_put(level, plate >= 0 ? plate : rod >= 0 ? rod : middle(level, "particle"), NULL);
}

static void make_one_heavier(DjLevel *level, GRand *random)
{
    int plate = middle(level, "plate");

    scale_number(level, plate >= 0 ? plate : middle(level, "particle"),
                 plate >= 0 ? "density" : "mass", 10);
}

static void mix_masses(DjLevel *level, GRand *random)
{
    for (int slot = DJ_FIRST_SLOT; is_a(level, slot, "particle"); slot++)
        scale_number(level, slot, "mass", g_rand_double_range(random, 0.7, 1.3));
}

/* Only across, so that what is stacked stays so. */
static void narrow_plate(DjLevel *level, int slot, double factor)
{
    double left = vector_of(level, particle_of(level, slot, 0), "at").x;
    double right = vector_of(level, particle_of(level, slot, 1), "at").x;
    double centre = is_a(level, slot, "disc") ? left : (left + right) / 2;

    for (int i = 0; i < dj_part_n_on(dj_level_get(level, slot)); i++) {
        DjVec at = vector_of(level, particle_of(level, slot, i), "at");

        set_vector(level, particle_of(level, slot, i), "at",
                   dj_vec(centre + factor * (at.x - centre), at.y));
    }
}

/* The first four plates may be the machinery that holds or stirs the rest. */
static void mix_sizes(DjLevel *level, GRand *random)
{
    bool has_plates = middle(level, "plate") >= 0;
    int plates = 0;

    for (int slot = DJ_FIRST_SLOT; slot < dj_level_n_slots(level); slot++) {
        double factor = g_rand_double_range(random, 0.8, 1);

        if (is_a(level, slot, "plate") && ++plates > 4)
            narrow_plate(level, slot, factor);
        else if (!has_plates && is_a(level, slot, "particle"))
            scale_number(level, slot, "radius", factor);
    }
}

static void shuffle(DjLevel *level, GRand *random)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();

    for (int slot = dj_level_n_slots(level) - 1; slot >= DJ_FIRST_SLOT; slot--) {
        g_ptr_array_add(parts, dj_part_copy(dj_level_get(level, slot)));
        dj_level_put(level, slot, NULL);
    }
    for (int slot = DJ_FIRST_SLOT; parts->len > 0; slot++)
        dj_level_put(
            level, slot,
            g_ptr_array_steal_index_fast(parts, g_rand_int_range(random, 0, (int)parts->len)));
}

#define BODY_SCENES "pyramid tumbler joint-grid spinner"

static const Variant variants[] = {
    {"plain", keep, TRIAL_NAMES},
    {"no-jitter", remove_jitter, "net pile"},
    {"jitter", add_jitter, "chain " BODY_SCENES},
    {"one-rod", add_one_rod, TRIAL_NAMES},
    {"one-loop", add_one_loop, "chain"},
    {"one-spring", make_one_spring, "net chain ragdolls"},
    {"one-missing", remove_one, "net pile ragdolls " BODY_SCENES},
    {"one-heavier", make_one_heavier, TRIAL_NAMES},
    {"mixed-masses", mix_masses, "net chain ragdolls"},
    {"mixed-sizes", mix_sizes, "pile " BODY_SCENES},
    {"shuffled", shuffle, TRIAL_NAMES},
};

static char **asked_variants;
static int asked_frames;

static DjWorld *world_for(const Trial *trial, const Variant *variant)
{
    if (!strstr(variant->scenes, trial->name) ||
        (asked_variants && !g_strv_contains((const char *const *)asked_variants, variant->name)))
        return NULL;

    g_autoptr(Scene) particles = trial->particles ? trial->particles() : NULL;
    g_autoptr(BodyScene) bodies = particles ? NULL : trial->bodies();
    g_autoptr(DjLevel) level = particles ? scene_level(particles, bench_registry(), "rod")
                                         : body_scene_level(bodies, bench_registry());
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    variant->vary(level, random);
    return world_new(level);
}

/* Adds each variant's time to `ms`, and returns that of the slowest so far. */
static double run_variants(const Trial *trial, int frames, double *ms)
{
    DjWorld *worlds[DJ_COUNT(variants)];
    double longest = 0;

    for (int i = 0; i < DJ_COUNT(variants); i++)
        worlds[i] = world_for(trial, &variants[i]);
    for (int done = 0; done < frames; done += TURN) {
        for (int i = 0; i < DJ_COUNT(variants); i++)
            ms[i] += worlds[i] ? world_run(worlds[i], MIN(TURN, frames - done)) : 0;
    }
    for (int i = 0; i < DJ_COUNT(variants); i++) {
        longest = fmax(longest, ms[i]);
        g_clear_pointer(&worlds[i], dj_world_free);
    }
    return longest;
}

static void report_trial(const Trial *trial)
{
    int frames = asked_frames > 0 ? asked_frames : trial->frames;
    double ms[DJ_COUNT(variants)] = {0};
    double longest;
    int runs = 0;

    do {
        longest = run_variants(trial, frames, ms);
        runs++;
    } while (longest > 0 && longest < LEAST_MS);
    for (int i = 0; i < DJ_COUNT(variants); i++) {
        if (ms[i] == 0)
            continue;
        g_print("%-10s %-12s %9.4f", trial->name, variants[i].name, ms[i] / runs / frames);
        if (i > 0 && ms[0] > 0)
            g_print(" %6.2fx%s", ms[i] / ms[0], ms[i] > CLIFF * ms[0] ? "  over" : "");
        g_print("\n");
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GString) help = g_string_new("May be repeated. Run only:");

    for (int i = 0; i < DJ_COUNT(variants); i++)
        g_string_append_printf(help, " %s", variants[i].name);

    const GOptionEntry entries[] = {
        {"variant", 'v', 0, G_OPTION_ARG_STRING_ARRAY, &asked_variants, help->str, "NAME"},
        {"frames", 0, 0, G_OPTION_ARG_INT, &asked_frames, "Run this many frames", "N"},
        {NULL},
    };

    parse_arguments(&argc, &argv, TRIAL_NAMES, entries);
    for (char **name = asked_variants; name && *name; name++) {
        int found = 0;

        while (found < DJ_COUNT(variants) && !g_str_equal(*name, variants[found].name))
            found++;
        if (found == DJ_COUNT(variants))
            refuse("Unknown variant", *name);
    }
    g_print("scene      variant       ms/frame   cost\n");
    for (const Trial *trial = trials; trial->name; trial++) {
        if (is_asked_for(argv, trial->name))
            report_trial(trial);
    }
    return 0;
}
