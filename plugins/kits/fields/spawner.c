/* A spawner brings in copies of a pattern, with their middle at its mouth, which is its second
 * particle. They lie as the pattern is drawn, turned as far as the spawner has turned. */

#include "../wiring.h"
#include "fields.h"

#define CLEARANCE 0.002 /* Metres by which a neighbour may reach into a new copy's box. */

typedef struct {
    DjBox pattern;
    int32_t is_started, was_on;
    int32_t is_due;   /* One is to come as soon as there is room. */
    int32_t is_stuck; /* There was none at the last try. */
    int32_t frames_since, n_spawned;
} Spawner;

static const DjProperty properties[] = {
    {.name = "pattern-ref",
     .kind = DJ_REFS,
     .label = N_("Pattern"),
     .help = DJ_HELP("The prefab or the parts to make copies of. They themselves take no part in a "
                     "run."),
     .flags = DJ_PATTERN},
    {.name = "active",
     .kind = DJ_FLAG,
     .label = N_("Active"),
     .help = DJ_HELP("It spawns one each time that this comes on."),
     .fallback = {.flag = true},
     .flags = DJ_DRIVABLE},
    {.name = "interval",
     .kind = DJ_NUMBER,
     .label = N_("Interval"),
     .help = DJ_HELP("The time from one copy to the next, for as long as it is active."),
     .unit = "s",
     .fallback = {.number = INFINITY},
     .max = 3600,
     .absent = N_("No repeat")},
    {.name = "speed",
     .kind = DJ_NUMBER,
     .label = N_("Speed"),
     .help = DJ_HELP("How fast it launches each copy."),
     .unit = "m/s",
     .max = 1000,
     .flags = DJ_DRIVABLE},
    {.name = "total",
     .kind = DJ_NUMBER,
     .label = N_("Total"),
     .help = DJ_HELP("It stops after this many."),
     .fallback = {.number = INFINITY},
     .max = 1e9,
     .absent = N_("Unlimited"),
     .flags = DJ_COPIES},
    {.name = "copies",
     .kind = DJ_INTEGER,
     .label = N_("At once"),
     .help = DJ_HELP("The most copies that there can be at one time."),
     .fallback = {.number = 10},
     .min = 1,
     .max = 10000,
     .flags = DJ_COPIES},
    {.name = "recycles",
     .kind = DJ_FLAG,
     .label = N_("Recycles"),
     .help = DJ_HELP("When all are in use it takes back the oldest, and does not wait for one to "
                     "go."),
     .fallback = {.flag = true}},
    WAITS_PROPERTY,
};

static void check(DjActor self)
{
    check_aim(self);
    if (!DJ_GAME_ONLY && dj_box_is_empty(dj_actor_pattern_box(self)))
        dj_actor_warn(self, N_("it has nothing to spawn: give it a pattern with particles in it"));
}

static void build(DjActor self)
{
    DjBox pattern = dj_actor_pattern_box(self);
    Spawner *spawner = dj_actor_reserve_state(self, sizeof *spawner);

    spawner->pattern = pattern;
    spawner->is_started = !dj_actor_flag(self, "waits");
    hold_aim(self);
}

static bool is_own(DjActor self, DjActor part)
{
    for (int end = 0; end < 2; end++)
        if (thing_of(dj_actor_particle(self, end)).slot == thing_of(part).slot)
            return true;
    return false;
}

/* Whether something that could move away lies in the box of a copy at `mouth`. */
static bool is_blocked(DjActor self, DjVec size, DjVec mouth, DjVec turn)
{
    DjVec half = dj_vec_scale(size, 0.5), back = dj_vec(turn.x, -turn.y);
    DjBox room = dj_box_grow(dj_box(dj_vec_scale(half, -1), half),
                             -dj_min(CLEARANCE, dj_min(half.x, half.y)));
    DjTransform into_room = dj_transform_then(dj_translation(dj_vec_scale(mouth, -1)),
                                              (DjTransform){back, dj_vec_left(back)});
    int count;
    const int *found =
        dj_actor_find_in(self, dj_box_grow(dj_box(mouth, mouth), dj_vec_length(half)), &count);
    Outline outline;

    for (int i = 0; i < count; i++) {
        DjActor part = dj_actor_in_slot(self, found[i]);

        if (!is_obstacle(part) || is_fixed_throughout(part) || is_own(self, part))
            continue;
        outline_of(part, &outline);
        outline_move(&outline, &into_room);
        if (outline_touches(&outline, room))
            return true;
    }
    return false;
}

static bool try_to_spawn(DjActor self, DjBox pattern)
{
    DjVec mouth = dj_actor_position(self, 1), turn = dj_actor_motion(self).x_axis;
    DjVec aim = dj_vec_unit(dj_vec_sub(mouth, dj_actor_position(self, 0)));
    DjTransform place = dj_transform_then(dj_translation(dj_vec_scale(dj_box_centre(pattern), -1)),
                                          (DjTransform){turn, dj_vec_left(turn), mouth});
    DjVec velocity =
        dj_vec_add_scaled(dj_actor_velocity(self, 1), aim, dj_actor_number(self, "speed"));

    return !is_blocked(self, dj_box_size(pattern), mouth, turn) &&
           dj_actor_exists(dj_actor_spawn(self, &place, velocity, dj_actor_flag(self, "recycles")));
}

static bool has_more(DjActor self, const Spawner *spawner)
{
    return spawner->n_spawned + 1 <= dj_actor_number(self, "total") && is_working(self) &&
           !dj_box_is_empty(spawner->pattern);
}

static void step(DjActor self)
{
    Spawner *spawner = dj_actor_state(self);
    bool is_on = spawner->is_started && dj_actor_flag(self, "active");
    double interval = round(dj_actor_number(self, "interval") * DJ_FRAME_RATE);

    spawner->is_due |= is_on && (!spawner->was_on || ++spawner->frames_since >= interval);
    spawner->was_on = is_on;
    if (!spawner->is_due || !has_more(self, spawner))
        return;
    spawner->is_stuck = !try_to_spawn(self, spawner->pattern);
    if (spawner->is_stuck)
        return;
    spawner->is_due = false;
    spawner->frames_since = 0;
    dj_actor_set_output(self, ++spawner->n_spawned);
    dj_actor_emit(self, "spawn", N_("Spawned"), SPAWN_COLOR, spawner->n_spawned);
}

/* Each start after the first asks for one more. */
static void start(DjActor self)
{
    Spawner *spawner = dj_actor_state(self);

    spawner->is_due |= spawner->is_started;
    spawner->is_started = true;
}

static bool is_pending(DjActor self)
{
    const Spawner *spawner = dj_actor_state(self);
    bool is_on = spawner->is_started && dj_actor_flag(self, "active");

    return has_more(self, spawner) && !spawner->is_stuck &&
           (spawner->is_due ||
            (is_on && (!spawner->was_on || isfinite(dj_actor_number(self, "interval")))));
}

static bool take_pose(DjActor self, DjPart *posed)
{
    const Spawner *spawner = dj_actor_state(self);

    dj_part_set_flag(posed, "waits", !spawner->is_started);
    if (dj_part_is_set(posed, "total"))
        dj_part_set_number(posed, "total", dj_part_number(posed, "total") - spawner->n_spawned);
    return !dj_actor_is_broken(self);
}

/* A pipe that flares into a glowing mouth. */
static void paint_pipe(DjPainter *painter, DjVec foot, DjVec mouth, double width, DjColor light)
{
    DjVec axis = dj_vec_scale(dj_vec_unit(dj_vec_sub(mouth, foot)), width);
    DjVec lip = dj_vec_scale(dj_vec_left(axis), 0.8);
    double back = -dj_vec_distance(foot, mouth) / width;
    const DjVec pipe[] = {{0, 0.8},      {-0.7, 0.45},  {back, 0.45},
                          {back, -0.45}, {-0.7, -0.45}, {0, -0.8}};

    paint_along(painter, mouth, axis, pipe, DJ_COUNT(pipe), &ink_fill);
    dj_paint_line(painter, dj_vec_sub(mouth, lip), dj_vec_add(mouth, lip),
                  &(DjStyle){.stroke = light, .width = 0.25 * width, .pixels = 2, .glow = light});
}

/* The room that a copy needs, and a line to what it is a copy of. */
static void paint_plan(DjActor self, DjPainter *painter)
{
    static const DjStyle pen = {
        .stroke = SPAWN_COLOR & 0xffffff90U, .pixels = 1, .flags = DJ_DASHED | DJ_DECORATION};
    DjBox pattern = dj_actor_pattern_box(self);
    DjVec mouth = dj_actor_position(self, 1), half = dj_vec_scale(dj_box_size(pattern), 0.5);

    if (dj_box_is_empty(pattern))
        return;
    dj_paint_box(painter, (DjBox){dj_vec_sub(mouth, half), dj_vec_add(mouth, half)}, &pen);
    dj_paint_line(painter, dj_box_centre(pattern), mouth, &pen);
}

static void paint(DjActor self, DjPainter *painter)
{
    const Spawner *spawner = dj_actor_state(self);
    bool is_lit =
        spawner ? spawner->is_started && has_more(self, spawner) : !dj_actor_flag(self, "waits");

    if (!DJ_GAME_ONLY && dj_painter_is_design(painter) && !dj_actor_is_running(self))
        paint_plan(self, painter);
    paint_pipe(painter, dj_actor_position(self, 0), dj_actor_position(self, 1),
               dj_min(0.26, dj_max(drawn_length(self), SAME_SPOT)), is_lit ? SPAWN_COLOR : DJ_GREY);
}

static void icon(DjPainter *painter)
{
    paint_pipe(painter, dj_vec(0, 13), dj_vec(0, 1), 10, SPAWN_COLOR);
    paint_icon_joint(painter, dj_vec(0, -8));
}

static bool is_mount(int index, int count)
{
    return true;
}

static const DjTool tools[] = {
    {.name = "spawner",
     .label = N_("Spawner"),
     .hint = N_("Drag from its foot to its mouth, then click what it is to spawn."),
     .order = 264,
     .gesture = DJ_GESTURE_AIM,
     .icon = icon,
     .presets = "interval=1",
     .particle_presets = "solid=false",
     .is_support = is_mount},
};

const DjPartType spawner_type = {
    .name = "spawner",
    .label = N_("Spawner"),
    .help = DJ_HELP("Brings copies of a prefab, or of any parts, into the run."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    .flags = DJ_HIDES_PARTICLES | DJ_HAS_OUTPUT,
    .depth = DJ_DEPTH_AREA,
    .check = check,
    .build = build,
    .step = step,
    .start = start,
    .is_pending = is_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = paint,
};
