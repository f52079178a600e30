/* A piston is a rod whose length follows a wave, a key or its wires. */

#include "distance.h"
#include "glide.h"
#include "holding.h"
#include "pens.h"

#include <string.h>

#define SHORTEST_PERIOD 0.05 /* Seconds. */
#define USUAL_STROKE 0.5     /* Metres. */

typedef struct {
    double extension; /* Metres beyond its length, at the start of the next frame. */
    double speed;     /* Through the last frame, if it is wired. */
    int frames_run;
    bool running;
    bool key_held;
    bool is_wired;
} Piston;

/* A drive by key has the name of its action. */
static const DjChoice drives[] = {{"wave", N_("Wave")},   {"push", N_("One push")},
                                  {"key-z", N_("Z key")}, {"key-x", N_("X key")},
                                  {"key-c", N_("C key")}, {NULL}};

static const DjAction actions[] = {
    {"key-z", N_("Work the Z pistons"), "z"},
    {"key-x", N_("Work the X pistons"), "x"},
    {"key-c", N_("Work the C pistons"), "c"},
};

static bool has_drive(DjActor self, const char *name)
{
    return strcmp(dj_actor_text(self, "drive"), name) == 0;
}

static double first_extension(DjActor self)
{
    return has_drive(self, "wave") ? 0 : dj_actor_number(self, "extension");
}

static double drawn_length_at_rest(DjActor self)
{
    return drawn_length(self) - first_extension(self);
}

static double stroke_of(DjActor self)
{
    return dj_actor_number(self, "stroke");
}

static const DjProperty properties[] = {
    DRIVABLE_LENGTH_PROPERTY(
        DJ_HELP("The distance between its ends when it starts, less any extension."),
        drawn_length_at_rest, stroke_of),
    {.name = "stroke",
     .kind = DJ_NUMBER,
     .label = N_("Stroke"),
     .help = DJ_HELP("How much longer it gets. A negative stroke pulls."),
     .unit = "m",
     .fallback = {.number = USUAL_STROKE},
     .min = -1e3,
     .max = 1e3,
     .flags = DJ_LENGTH},
    {.name = "drive",
     .kind = DJ_CHOICE,
     .label = N_("Drive"),
     .help =
         DJ_HELP("It goes out and back for ever, goes out once, or stays out while a key is held. "
                 "A wire to its length takes the place of this."),
     .choices = drives},
    {.name = "period",
     .kind = DJ_NUMBER,
     .label = N_("Period"),
     .help = DJ_HELP("The time that it takes to go out and back."),
     .unit = "s",
     .fallback = {.number = 2},
     .min = SHORTEST_PERIOD,
     .max = 1e6},
    {.name = "phase",
     .kind = DJ_NUMBER,
     .label = N_("Phase"),
     .help = DJ_HELP("Where a wave begins: 0° is at the start of the stroke and 180° at its end."),
     .unit = "°",
     .min = -360,
     .max = 360},
    {.name = "extension",
     .kind = DJ_NUMBER,
     .label = N_("Extension"),
     .help = DJ_HELP(
         "How much of its stroke a push, or a drive by key, has already made at the start."),
     .unit = "m",
     .min = -1e3,
     .max = 1e3,
     .flags = DJ_LENGTH},
    {.name = "force",
     .kind = DJ_NUMBER,
     .label = N_("Force"),
     .help = DJ_HELP("The most that it can give. Under a greater load it yields."),
     .unit = "N",
     .fallback = {.number = INFINITY},
     .max = 1e12,
     .absent = N_("Unlimited")},
    WAITS_PROPERTY,
    HOLDING_PROPERTIES,
};

/* A wave is measured from where it begins, so that no phase makes the piston jump. */
static double wave_extension(DjActor self, double angle)
{
    double phase = dj_actor_number(self, "phase") * DJ_DEGREE;

    return dj_actor_number(self, "stroke") * (dj_cos(phase) - dj_cos(angle)) / 2;
}

static double shortest_length(DjActor self)
{
    double extension =
        has_drive(self, "wave")
            ? dj_min(wave_extension(self, 0), wave_extension(self, DJ_PI))
            : dj_min(dj_min(0, first_extension(self)), dj_actor_number(self, "stroke"));

    return own_number(self, "length") + extension;
}

static void check(DjActor self)
{
    check_ends_apart(self, 0, 1);
    if (shortest_length(self) < 0)
        dj_actor_error(self, N_("its stroke would make it shorter than nothing"));
}

static void build(DjActor self)
{
    Piston *piston = dj_actor_reserve_state(self, sizeof *piston);
    DjConstraintDef def = holding_def(self, &distance_kernel);

    piston->running = !dj_actor_flag(self, "waits");
    piston->extension = first_extension(self);
    def.parameters[0] = dj_actor_number(self, "length") + piston->extension;
    def.max_force = dj_actor_number(self, "force");
    def.min_force = -def.max_force;
    def.joins = true;
    dj_actor_add_constraint(self, &def);
}

static double next_extension(DjActor self, const Piston *piston)
{
    double stroke = dj_actor_number(self, "stroke");
    double cycles_a_frame = DJ_FRAME_TIME / dj_actor_number(self, "period");

    if (has_drive(self, "wave"))
        return wave_extension(self, 2 * DJ_PI * cycles_a_frame * piston->frames_run +
                                        dj_actor_number(self, "phase") * DJ_DEGREE);

    double wanted = has_drive(self, "push") || piston->key_held ? stroke : 0;
    double reach = 2 * fabs(stroke) * cycles_a_frame;

    return dj_max(piston->extension - reach, dj_min(wanted, piston->extension + reach));
}

static void drive(DjActor self)
{
    Piston *piston = dj_actor_state(self);

    piston->is_wired = true;
}

/* Its top speed is that of a push. A piston with no stroke moves as one with the usual would. */
static void follow_wires(DjActor self, Piston *piston)
{
    double length = own_number(self, "length"), stroke = fabs(stroke_of(self));
    Glide extension = {piston->extension, piston->speed};

    glide_towards(&extension, dj_actor_number(self, "length") - length,
                  2 * (stroke > 0 ? stroke : USUAL_STROKE) / dj_actor_number(self, "period"));
    dj_actor_set_parameter(self, 0, 0, length + piston->extension, extension.speed);
    piston->extension = extension.value;
    piston->speed = extension.speed;
}

static void step(DjActor self)
{
    Piston *piston = dj_actor_state(self);
    double extension = piston->extension;

    if (!piston->running)
        return;
    if (piston->is_wired) {
        follow_wires(self, piston);
        return;
    }
    piston->frames_run++;
    piston->extension = next_extension(self, piston);
    dj_actor_set_parameter(self, 0, 0, dj_actor_number(self, "length") + extension,
                           (piston->extension - extension) * DJ_FRAME_RATE);
}

static bool is_working(DjActor self)
{
    const Piston *piston = dj_actor_state(self);

    if (!piston->running || dj_actor_is_broken(self))
        return false;
    return piston->is_wired
               ? piston->speed != 0
               : (has_drive(self, "wave") || next_extension(self, piston) != piston->extension);
}

static void input(DjActor self, const DjInput *key)
{
    Piston *piston = dj_actor_state(self);

    if (has_drive(self, key->action))
        piston->key_held = key->value > 0;
}

static void start(DjActor self)
{
    Piston *piston = dj_actor_state(self);

    piston->running = true;
}

/* It goes on from the length that it has reached. */
static bool take_pose(DjActor self, DjPart *posed)
{
    const Piston *piston = dj_actor_state(self);
    double length = own_number(self, "length");

    dj_part_set_flag(posed, "waits", !piston->running);
    /* A wave has no extension to start from. */
    if (piston->is_wired && has_drive(self, "wave"))
        dj_part_set_text(posed, "drive", "push");
    if (!piston->is_wired && has_drive(self, "wave")) {
        double turned = 360 * DJ_FRAME_TIME * piston->frames_run / dj_actor_number(self, "period");

        dj_part_set_number(posed, "phase", fmod(dj_actor_number(self, "phase") + turned, 360));
        length += piston->extension;
    } else {
        dj_part_set_number(posed, "extension", piston->extension);
    }
    if (piston->extension != first_extension(self))
        dj_part_set_number(posed, "length", length);
    return !dj_actor_is_broken(self);
}

static void paint(DjActor self, DjPainter *painter)
{
    static const DjStyle barrel = {.stroke = DJ_INK, .width = 0.11, .pixels = 6, .core = DJ_WHITE};
    const char *drive = dj_actor_text(self, "drive");
    DjVec a = dj_actor_position(self, 0);
    DjVec b = dj_actor_position(self, 1);
    DjVec along = dj_vec_unit(dj_vec_sub(b, a));
    DjVec mouth =
        dj_vec_add_scaled(a, along, 0.7 * dj_min(shortest_length(self), dj_vec_distance(a, b)));

    dj_paint_line(painter, mouth, b, &rod_pen);
    dj_paint_line(painter, a, mouth, &barrel);
    if (strncmp(drive, "key-", 4) == 0) {
        char letter[] = {(char)(drive[4] - 'a' + 'A'), '\0'};
        double gap = barrel.width / 2 + 12 * dj_painter_pixel(painter);

        dj_paint_text(painter,
                      dj_vec_add_scaled(dj_vec_lerp(a, mouth, 0.5), dj_vec_left(along), gap),
                      dj_vec(0.5, 0.5), letter, 14, DJ_INK);
    }
}

static void icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(0, 0), dj_vec(9, 6), &blue_pen);
    dj_paint_line(painter, dj_vec(-9, -6), dj_vec(-1, -0.7),
                  &(DjStyle){.stroke = DJ_INK, .pixels = 7});
    paint_icon_joint(painter, dj_vec(9, 6));
}

static const DjTool tools[] = {
    {.name = "piston",
     .label = N_("Piston"),
     .hint = N_("Drag from its foot to its head."),
     .order = 110,
     .gesture = DJ_GESTURE_DRAG,
     .icon = icon},
};

static const DjPartType piston_type = {
    .name = "piston",
    .label = N_("Piston"),
    .help = DJ_HELP("A rod whose length follows a wave, a key or a wire."),
    .min_particles = 2,
    .max_particles = 2,
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    DJ_ACTIONS(actions),
    .check = check,
    .build = build,
    .drive = drive,
    .step = step,
    .input = input,
    .is_pending = is_working,
    .takes_action = has_drive,
    .start = start,
    .paint = paint,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
};

static const DjPartType *const types[] = {&piston_type, NULL};

DJ_PLUGIN(.label = N_("Piston"), .types = types);
