/* A designer's own sound, for impacts, an event or a signal. */

#include "sound.h"

#include <dejeweled/runtime/world.h>
#include <string.h>

/* Changes in the speed at which two things approach each other, in m/s. */
#define LEAST_JOLT 0.6
#define LOUDEST_JOLT 10.0
#define QUIETEST 0.1
/* The share of a subject's pressure that is remembered a frame later. A contact that falters for a
 * frame or two is then not struck anew. */
#define MEMORY 0.8

/* An impact may take several frames, and so may the settling of a pile at the start. */
enum { QUIET_FRAMES = 5 };

typedef struct {
    int slot;
    float pressure; /* The jolt in each frame that it is used to. */
} Subject;

typedef struct {
    int frames_quiet; /* Still to pass before another impact is heard. */
    int is_wired, is_on;
    int n_subjects;
    Subject subjects[];
} Sound;

/* All but the first and the last are named as their events are. */
static const DjChoice occasions[] = {
    {DJ_SOUND_OF_IMPACT, N_("An impact")}, {DJ_EVENT_BREAK, N_("A break")},
    {DJ_EVENT_RELEASE, N_("A release")},   {"jewel-collected", N_("A collected jewel")},
    {DJ_EVENT_WON, N_("A win")},           {DJ_EVENT_LOST, N_("A loss")},
    {"event", N_("Another event")},        {NULL},
};

static const DjProperty properties[] = {
    SOUND_FILE_PROPERTY(DJ_HELP("It is heard in place of the game’s own sound."), 0),
    MARKER_PROPERTY,
    INPUT_PROPERTY("play", DJ_FLAG, N_("Play"), DJ_HELP("It plays whenever this comes on.")),
    {.name = "when",
     .kind = DJ_CHOICE,
     .label = N_("Plays on"),
     .help = DJ_HELP("Once a wire leads to it, it plays only when that comes on."),
     .choices = occasions},
    {.name = "event",
     .kind = DJ_TEXT,
     .label = N_("Event"),
     .help = DJ_HELP("The name of that other event, such as “trigger” or “out-of-bounds”.")},
    SUBJECT_PROPERTIES(DJ_FILTER),
    {.name = "volume",
     .kind = DJ_NUMBER,
     .label = N_("Volume"),
     .help = DJ_HELP("From 0 to 1. Only the hardest impacts are this loud."),
     .fallback = {.number = 1},
     .max = 1},
    {.name = "held",
     .kind = DJ_FLAG,
     .label = N_("Held"),
     .help = DJ_HELP("Its wire is on at the start, and has been heard already."),
     .flags = DJ_HIDDEN},
};

static bool plays_on(DjActor self, const char *occasion)
{
    return strcmp(dj_actor_text(self, "when"), occasion) == 0;
}

static void check(DjActor self)
{
    if (!*dj_actor_text(self, "sound-file"))
        dj_actor_warn(self, N_("it has no sound file"));
    if (plays_on(self, "event") && !*dj_actor_text(self, "event"))
        dj_actor_warn(self, N_("it names no event to play on"));
    check_subjects(self, OR_ALL_THAT_MOVES);
}

static void build(DjActor self)
{
    bool hears_impacts = plays_on(self, DJ_SOUND_OF_IMPACT);
    DJ_AUTOFREE DjInts slots = find_subjects(self, hears_impacts ? OR_ALL_THAT_MOVES : OR_NOTHING);
    Sound *sound = dj_actor_reserve_state(self, sizeof *sound + slots.count * sizeof(Subject));

    sound->frames_quiet = 1;
    sound->is_on = dj_actor_flag(self, "held");
    DJ_ARRAY_EACH(slot, slots) {
        sound->subjects[sound->n_subjects++].slot = *slot;
        if (hears_impacts)
            dj_actor_watch(dj_actor_in_slot(self, *slot));
    }
}

static void play(DjActor self, const char *in_place_of, double volume)
{
    dj_actor_emit(self, DJ_EVENT_SOUND, in_place_of, 0, volume * dj_actor_number(self, "volume"));
}

static void drive(DjActor self)
{
    Sound *sound = dj_actor_state(self);
    bool was_on = sound->is_on;

    sound->is_wired = true;
    sound->is_on = dj_actor_flag(self, "play");
    if (sound->is_on && !was_on)
        play(self, "", 1);
}

/* A wall or a rod is taken to weigh what its first end does. */
static double inverse_mass(DjActor part)
{
    DjActor weighed = dj_actor_is_plate(part) ? part : dj_actor_particle(part, 0);

    return dj_actor_exists(weighed) && !dj_actor_is_fixed(weighed) ? 1 / dj_actor_mass(weighed) : 0;
}

/* Resting and rolling give the same impulse in each frame, so an impact is what comes on top. */
static double feel_jolt(DjActor self, Subject *subject)
{
    DjActor part = dj_actor_in_slot(self, subject->slot);
    double pressure = 0, before = subject->pressure;
    DjTouch touch;

    for (int cursor = 0; dj_actor_exists(part) && dj_actor_next_touch(part, &cursor, &touch);)
        pressure += touch.impulse * (inverse_mass(part) + inverse_mass(touch.other));
    subject->pressure = (float)dj_max(pressure, before > 1e-3 ? MEMORY * before : 0);
    return pressure - before;
}

static void follow(DjActor self)
{
    Sound *sound = dj_actor_state(self);
    double jolt = 0;

    if (sound->is_wired || !plays_on(self, DJ_SOUND_OF_IMPACT))
        return;
    for (int i = 0; i < sound->n_subjects; i++)
        jolt = dj_max(jolt, feel_jolt(self, &sound->subjects[i]));
    if (sound->frames_quiet > 0) {
        sound->frames_quiet--;
    } else if (jolt > LEAST_JOLT) {
        sound->frames_quiet = QUIET_FRAMES - 1;
        play(self, DJ_SOUND_OF_IMPACT, QUIETEST + (1 - QUIETEST) * dj_min(jolt / LOUDEST_JOLT, 1));
    }
}

/* An event of the whole level, such as a win, is everybody's. */
static bool concerns(DjActor self, const DjEvent *event)
{
    const Sound *sound = dj_actor_state(self);
    bool is_concerned = !names_subjects(self) || event->slot < 0 || plays_on(self, DJ_EVENT_LOST);

    for (int i = 0; i < sound->n_subjects && !is_concerned; i++)
        is_concerned = sound->subjects[i].slot == event->slot;
    return is_concerned;
}

static void react(DjActor self, const DjEvent *event)
{
    const Sound *sound = dj_actor_state(self);
    const char *wanted = dj_actor_text(self, plays_on(self, "event") ? "event" : "when");

    if (!sound->is_wired && strcmp(event->name, wanted) == 0 && concerns(self, event))
        play(self, event->name, 1);
}

static bool take_pose(DjActor self, DjPart *posed)
{
    const Sound *sound = dj_actor_state(self);

    dj_part_set_flag(posed, "held", sound->is_on);
    return true;
}

static void paint_speaker(DjPainter *painter, DjVec at, double pixel)
{
    DjVec horn[] = {{-10, -3.5}, {-5, -3.5}, {1, -9}, {1, 9}, {-5, 3.5}, {-10, 3.5}};

    for (int i = 0; i < DJ_COUNT(horn); i++)
        horn[i] = dj_vec_add_scaled(at, horn[i], pixel);
    dj_paint_polygon(painter, horn, DJ_COUNT(horn), &(DjStyle){.fill = WIRE_COLOR});
    for (int radius = 6; radius <= 10; radius += 4)
        dj_paint_arc(painter, at, radius * pixel, -DJ_PI / 4, DJ_PI / 2,
                     &(DjStyle){.stroke = WIRE_COLOR, .pixels = 1.5});
}

static void paint(DjActor self, DjPainter *painter)
{
    if (dj_painter_is_design(painter))
        paint_speaker(painter, dj_actor_vector(self, "at"), dj_painter_pixel(painter));
}

static void icon(DjPainter *painter)
{
    paint_speaker(painter, dj_vec(0, 0), 1.15);
}

static const DjTool tools[] = {
    {.name = "sound",
     .label = N_("Sound"),
     .hint = N_("Choose a sound file and click where its mark should go, then say when it plays."),
     .order = 481,
     .gesture = DJ_GESTURE_FILE,
     .icon = icon},
};

static const DjPartType sound_type = {
    .name = "sound",
    .label = N_("Sound"),
    .help = DJ_HELP("A sound file that plays on an impact, an event or a signal. If it names no "
                    "parts, any count."),
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    .flags = DJ_IS_WIRING,
    .depth = DJ_DEPTH_FRONT,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .drive = drive,
    .follow = follow,
    .react = react,
    .is_pending = dj_never_pending,
    .take_pose = DJ_FOR_DESIGNERS(take_pose),
    .paint = DJ_FOR_DESIGNERS(paint),
};

static const DjPartType *const types[] = {&music_type, &sound_type, NULL};

DJ_PLUGIN(.label = N_("Sound"), .types = types);
