/* Imports XSpringies models: masses become particles, springs become springy rods, the edges of
 * the program's window become endless walls, and its attraction and repulsion become magnets. */
#include <glib/gi18n-lib.h>

#include "common/importing.h"
#include "radii.h"

/* Seconds in the program's unit of time. At 100 px/m its usual gravity of 10 is then 10 m/s². */
#define TIME_UNIT 0.1
/* Pixels. A mass farther out than this has flown away, and does not widen the window. */
#define LARGEST_WINDOW 4096
/* Pixels within which a force fades. The program's does once a mass's disc covers the centre. Its
 * walls' grows to the last pixel, which is too sudden for a force that is held through a frame. */
#define CENTRE_CORE 4.0
#define WALL_CORE 12.0

typedef struct {
    DjJob *job;
    const char *path;
    DjLevel *level;
    const Model *model;
    double scale;
    DjVec window;    /* Pixels. */
    GHashTable *ids; /* From a mass's label to its particle's id. */
    int n_outside, n_too_elastic, n_loose_springs, n_shrunk, n_coinciding;
} Import;

/* Sets a number that the type's own declaration must accept. */
static bool set_checked(const Import *import, DjPart *part, const char *name, double number,
                        int line, GError **error)
{
    char text[DJ_NUMBER_SIZE];
    g_autoptr(GError) fault = NULL;
    /* Twelve digits hide the rounding of the change of units. */
    if (dj_part_parse(part, name, g_ascii_formatd(text, sizeof text, "%.12g", number), &fault))
        return true;
    return dj_fail_at(error, import->path, line, "%s", fault->message);
}

static bool set_checked_vector(const Import *import, DjPart *part, const char *name, DjVec vector,
                               int line, GError **error)
{
    if (!(dj_vec_length(vector) <= IMPORT_FARTHEST))
        return dj_fail_at(error, import->path, line, _("“%s” is too large"), name);
    dj_part_set_vector(part, name, import_round_point(vector));
    return true;
}

/* The file does not hold the window's size, so take the option's and widen it to fit. */
static DjVec choose_window(const Model *model, DjVec window)
{
    DjBox plausible = {{0, 0}, {LARGEST_WINDOW, LARGEST_WINDOW}};
    const DjVec given = window;
    for (guint i = 0; i < model->masses->len; i++) {
        const Mass *mass = &g_array_index(model->masses, Mass, i);
        if (!dj_box_contains(plausible, mass->at))
            continue;
        if (mass->at.x > given.x)
            window.x = fmax(window.x, ceil(mass->at.x + mass_radius(mass)));
        if (mass->at.y > given.y)
            window.y = fmax(window.y, ceil(mass->at.y + mass_radius(mass)));
    }
    return window;
}

static bool is_behind_wall(const Import *import, DjVec at)
{
    const bool *walls = import->model->walls;
    return (walls[SIDE_LEFT] && at.x < 0) || (walls[SIDE_RIGHT] && at.x > import->window.x) ||
           (walls[SIDE_BOTTOM] && at.y < 0) || (walls[SIDE_TOP] && at.y > import->window.y);
}

static DjPart *new_part(const Import *import, const char *type_name, char initial, int label)
{
    DjPart *part = dj_part_new(dj_level_registry(import->level), type_name);
    g_autofree char *id = g_strdup_printf("%c%d", initial, label);
    dj_part_set_id(part, id);
    return part;
}

static void set_contact(Import *import, DjPart *particle, const Mass *mass, const Fit *fit)
{
    dj_part_set_number(particle, "radius", import_round(fit->radius / import->scale));
    import->n_shrunk += fit->shrunk;
    import->n_coinciding += fit->coincides;

    /* A bounce there scales the speed along the wall by the elasticity too. Friction of
     * 1 - elasticity stands in for that: the geometric mean of this and the wall's 1. */
    double elasticity = CLAMP(mass->elasticity, 0, 1);
    import->n_too_elastic += elasticity != mass->elasticity;
    dj_part_set_number(particle, "bounce", elasticity);
    dj_part_set_number(particle, "friction", import_round((1 - elasticity) * (1 - elasticity)));

    if (!import->model->forces[FORCE_COLLISIONS].on || fit->coincides)
        dj_part_set_text(particle, "family", "xspringies");
    /* The program's walls ignore what is behind them, where ours would throw it out. */
    if (is_behind_wall(import, mass->at)) {
        dj_part_set_flag(particle, "solid", false);
        import->n_outside++;
    }
}

static bool add_mass(Import *import, const Mass *mass, const Fit *fit, GError **error)
{
    if (g_hash_table_contains(import->ids, GINT_TO_POINTER(mass->label)))
        return dj_fail_at(error, import->path, mass->line, _("there is already a mass %d"),
                          mass->label);

    g_autoptr(DjPart) particle = new_part(import, "particle", 'm', mass->label);
    bool pinned = mass->mass < 0;
    DjVec at = dj_vec_scale(mass->at, 1 / import->scale);
    DjVec velocity = dj_vec_scale(mass->velocity, pinned ? 0 : 1 / (import->scale * TIME_UNIT));
    if (!set_checked_vector(import, particle, "at", at, mass->line, error) ||
        !set_checked_vector(import, particle, "velocity", velocity, mass->line, error) ||
        !set_checked(import, particle, "mass", fabs(mass->mass), mass->line, error))
        return false;
    dj_part_set_flag(particle, "fixed", pinned);
    set_contact(import, particle, mass, fit);

    const char *id = import_add(import->level, g_steal_pointer(&particle));
    g_hash_table_insert(import->ids, GINT_TO_POINTER(mass->label), (gpointer)id);
    return true;
}

static bool add_spring(Import *import, const Spring *spring, GError **error)
{
    const char *ends[] = {g_hash_table_lookup(import->ids, GINT_TO_POINTER(spring->ends[0])),
                          g_hash_table_lookup(import->ids, GINT_TO_POINTER(spring->ends[1]))};
    if (!ends[0] || !ends[1] || ends[0] == ends[1]) {
        import->n_loose_springs++;
        return true;
    }

    g_autoptr(DjPart) rod = new_part(import, "rod", 's', spring->label);
    dj_part_set_on(rod, ends, 2);
    double stiffness = spring->stiffness / (TIME_UNIT * TIME_UNIT);
    if (!set_checked(import, rod, "length", spring->length / import->scale, spring->line, error) ||
        !set_checked(import, rod, "stiffness", stiffness, spring->line, error) ||
        !set_checked(import, rod, "damping", spring->damping / TIME_UNIT, spring->line, error))
        return false;
    dj_level_add(import->level, g_steal_pointer(&rod));
    return true;
}

static DjVec window_in_metres(const Import *import)
{
    return dj_vec(import->window.x / import->scale, import->window.y / import->scale);
}

/* The program gives each mass the acceleration value / distance^exponent, with no reaction. `sense`
 * is 1 for a pull, or -1. */
static bool add_magnet(const Import *import, const Force *force, double sense, double core,
                       const char *const *on, int count, GError **error)
{
    if (!import_needs_type(import->level, "magnet", import->path, error))
        return false;

    g_autoptr(DjPart) magnet = dj_part_new(dj_level_registry(import->level), "magnet");
    double pull = sense * force->value /
                  (pow(import->scale, force->second_value + 1) * TIME_UNIT * TIME_UNIT);
    dj_part_set_on(magnet, on, count);
    dj_part_set_flag(magnet, "by-mass", true);
    dj_part_set_flag(magnet, "recoils", false);
    if (!set_checked(import, magnet, "falloff", force->second_value, force->line, error) ||
        !set_checked(import, magnet, "pull", pull, force->line, error) ||
        !set_checked(import, magnet, "core", core / import->scale, force->line, error))
        return false;
    dj_level_add(import->level, g_steal_pointer(&magnet));
    return true;
}

static bool add_attraction(const Import *import, GError **error)
{
    const Force *force = &import->model->forces[FORCE_ATTRACTION];
    if (!force->on)
        return true;

    const char *centre = g_hash_table_lookup(import->ids, GINT_TO_POINTER(import->model->centre));
    if (!centre)
        centre = dj_level_add_particle(import->level, dj_vec_scale(window_in_metres(import), 0.5),
                                       "fixed=true;solid=false");
    return add_magnet(import, force, 1, CENTRE_CORE, &centre, 1, error);
}

/* Anticlockwise, so that each is open towards the inside. */
static bool add_walls(const Import *import, GError **error)
{
    static const Side sides[] = {SIDE_BOTTOM, SIDE_RIGHT, SIDE_TOP, SIDE_LEFT};
    DjVec size = window_in_metres(import);
    const DjVec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    const char *ids[N_SIDES] = {NULL};
    const Force *repulsion = &import->model->forces[FORCE_WALL_REPULSION];

    for (int i = 0; i < N_SIDES; i++) {
        if (!import->model->walls[sides[i]])
            continue;
        int next = (i + 1) % N_SIDES;
        if (!ids[i])
            ids[i] = dj_level_add_particle(import->level, corners[i], "fixed=true");
        if (!ids[next])
            ids[next] = dj_level_add_particle(import->level, corners[next], "fixed=true");
        dj_level_add_part(import->level, "wall", DJ_ON(ids[i], ids[next]),
                          "endless=true;friction=1");
        if (repulsion->on &&
            !add_magnet(import, repulsion, -1, WALL_CORE, DJ_ON(ids[i], ids[next]), 2, error))
            return false;
    }
    return true;
}

static bool set_physics(const Import *import, DjPart *physics, GError **error)
{
    const Model *model = import->model;
    const Force *force = &model->forces[FORCE_GRAVITY];
    double size = force->on ? force->value / (import->scale * TIME_UNIT * TIME_UNIT) : 0;
    double direction = force->second_value * DJ_DEGREE;
    DjVec gravity = {size * sin(direction), -size * cos(direction)};
    return set_checked_vector(import, physics, "gravity", gravity, force->line, error) &&
           set_checked(import, physics, "drag", model->viscosity / TIME_UNIT, model->viscosity_line,
                       error);
}

static bool apply_settings(const Import *import, GError **error)
{
    const DjPart *before = dj_level_get(import->level, DJ_SLOT_PHYSICS);
    g_autoptr(DjPart) physics = dj_part_copy(before);
    if (!set_physics(import, physics, error))
        return false;
    if (dj_level_n_parts(import->level) > 0) {
        if (!dj_part_equal(physics, before))
            dj_job_note(import->job, _("The level keeps its own gravity and drag, which differ "
                                       "from the file’s."));
        return true;
    }
    dj_level_put(import->level, DJ_SLOT_PHYSICS, g_steal_pointer(&physics));

    DjPart *view = dj_part_copy(dj_level_get(import->level, DJ_SLOT_VIEW));
    dj_part_set_vector(view, "from", dj_vec(0, 0));
    dj_part_set_vector(view, "to", window_in_metres(import));
    dj_level_put(import->level, DJ_SLOT_VIEW, view);
    return true;
}

static void report(const Import *import)
{
    const Model *model = import->model;
    DjJob *job = import->job;
    if (model->forces[FORCE_CENTRE_OF_MASS].on)
        dj_job_note(job, _("The pull on the centre of mass was left out."));
    if (model->forces[FORCE_WALL_REPULSION].on && memchr(model->walls, true, sizeof model->walls))
        dj_job_note(
            job, _("The walls repel the masses’ centres and not their edges, and so more gently."));
    if (model->stickiness != 0)
        dj_job_note(job, _("The walls’ stickiness was left out."));
    if (import->n_loose_springs > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d spring was left out because it does not join two masses.",
                              "%d springs were left out because they do not join two masses.",
                              import->n_loose_springs),
                    import->n_loose_springs);
    if (import->n_outside > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d mass lies behind a wall, so it is not solid.",
                              "%d masses lie behind a wall, so they are not solid.",
                              import->n_outside),
                    import->n_outside);
    if (import->n_shrunk > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d mass was made smaller, so as to start clear of another.",
                              "%d masses were made smaller, so as to start clear of each other.",
                              import->n_shrunk),
                    import->n_shrunk);
    if (import->n_coinciding > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d mass starts on top of another, and passes through it.",
                              "%d masses start on top of each other, and pass through each other.",
                              import->n_coinciding),
                    import->n_coinciding);
    if (import->n_too_elastic > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "The elasticity of %d mass was brought within 0 to 1.",
                              "The elasticity of %d masses was brought within 0 to 1.",
                              import->n_too_elastic),
                    import->n_too_elastic);
    if (model->n_unknown_lines > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d line of an unknown kind was skipped: line %d.",
                              "%d lines of unknown kinds were skipped, from line %d on.",
                              model->n_unknown_lines),
                    model->n_unknown_lines, model->first_unknown_line);
    if (memchr(model->walls, true, sizeof model->walls))
        dj_job_note(job,
                    _("The file does not say where its walls are. They are placed round a window "
                      "of %.0f × %.0f pixels."),
                    import->window.x, import->window.y);
}

static bool read_xspringies(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    g_auto(Model) model = {0};
    if (!import_needs_type(level, "rod", path, error) ||
        !import_needs_type(level, "wall", path, error) || !model_read(&model, path, error) ||
        !import_check_room(level, model.masses->len + model.springs->len + 3.0 * N_SIDES + 2, path,
                           0, error))
        return false;

    const DjPart *options = dj_job_options(job);
    DjVec window = {dj_part_number(options, "width"), dj_part_number(options, "height")};
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    Import import = {
        job, path, level, &model, dj_part_number(options, "scale"), choose_window(&model, window),
        ids,
    };
    g_autofree Fit *fits = fit_masses(&model);
    if (!fits)
        return dj_fail_at(error, path, 0, _("far too many masses overlap for them to collide"));
    if (!apply_settings(&import, error))
        return false;
    for (guint i = 0; i < model.masses->len; i++)
        if (!add_mass(&import, &g_array_index(model.masses, Mass, i), &fits[i], error))
            return false;
    if (!dj_job_progress(job, 0.5, error))
        return false;
    for (guint i = 0; i < model.springs->len; i++)
        if (!add_spring(&import, &g_array_index(model.springs, Spring, i), error))
            return false;
    if (!add_attraction(&import, error) || !add_walls(&import, error))
        return false;
    report(&import);
    return true;
}

static const DjProperty options[] = {
    IMPORT_SCALE_OPTION(DJ_IMPORT_ONLY),
    {.name = "width",
     .kind = DJ_INTEGER,
     .label = N_("Window width"),
     .help = N_("Where the right wall stands, unless masses lie beyond it."),
     .unit = "px",
     .fallback = {.number = 640},
     .min = 1,
     .max = 100000},
    {.name = "height",
     .kind = DJ_INTEGER,
     .label = N_("Window height"),
     .help = N_("Where the top wall stands, unless masses lie beyond it."),
     .unit = "px",
     .fallback = {.number = 548},
     .min = 1,
     .max = 100000},
};

static const DjFormat xspringies = {
    .name = "xspringies",
    .label = N_("XSpringies model"),
    .extensions = "xsp xsp.gz",
    DJ_PROPERTIES(options),
    .read = read_xspringies,
};

static const DjFormat *const formats[] = {&xspringies, NULL};

DJ_PLUGIN(.label = N_("XSpringies"), .formats = formats);
