/* A goal that is met when its subjects lie in its area, or when a wire says so. */

#include "../area.h"
#include "machines.h"
#include "pens.h"

/* Metres, for the search: how far a subject is taken to be while it is not in the world. */
#define LOST_DISTANCE 100

static const DjProperty properties[] = {
    AREA_PROPERTIES,
    SUBJECT_PROPERTIES(0),
    {.name = "stay",
     .kind = DJ_NUMBER,
     .label = N_("Stay"),
     .help = DJ_HELP("How long they must all stay inside."),
     .unit = "s",
     .max = 3600},
    {.name = "count",
     .kind = DJ_INTEGER,
     .label = N_("Count"),
     .help = DJ_HELP("How many of them are enough."),
     .fallback = {.number = INFINITY},
     .min = 1,
     .max = DJ_MAX_PARTS,
     .absent = N_("All")},
    {.name = "active",
     .kind = DJ_FLAG,
     .label = N_("Active"),
     .help = DJ_HELP("It counts only while this is on. If it names no parts, this alone meets it."),
     .fallback = {.flag = true},
     .flags = DJ_DRIVABLE | DJ_HIDDEN},
};

static int n_wanted(DjActor self, int n_subjects)
{
    double count = dj_actor_number(self, "count");

    return isinf(count) ? n_subjects : (int)count;
}

static bool awaits_signal(DjActor self)
{
    return !names_subjects(self) && dj_actor_n_wires(self, "active") > 0;
}

static void check(DjActor self)
{
    if (!names_subjects(self) && dj_actor_is_referenced(self))
        return;
    check_subjects(self, OR_NOTHING);
    if (isinf(dj_actor_number(self, "count"))) {
        check_fit(self);
        return;
    }

    DJ_AUTOFREE DjInts subjects = find_subjects(self, OR_NOTHING);
    bool may_spawn = false;

    DJ_ARRAY_EACH(slot, subjects)
        may_spawn |= dj_actor_is_pattern(dj_actor_in_slot(self, *slot));
    if (!may_spawn && subjects.count > 0 && n_wanted(self, 0) > subjects.count)
        dj_actor_warn(self, N_("its count is %d, but it has only %d to look out for"),
                      n_wanted(self, 0), subjects.count);
}

static void build(DjActor self)
{
    build_lookout(self, OR_NOTHING, true);
}

static bool lies_in(DjActor subject, DjBox box)
{
    for (int i = 0; i < n_places(subject); i++)
        if (!dj_box_contains(box, motion_of(subject, i).position))
            return false;
    return !dj_actor_is_out_of_bounds(subject) && !is_gone(subject);
}

/* A particle is lost on leaving the bounds, so only the area within them counts. */
static DjBox reachable_area(DjActor self)
{
    const DjPart *view = dj_level_get(dj_actor_level(self), DJ_SLOT_VIEW);
    DjBox box = area_box(self);

    if (!dj_part_is_set(view, "bounds-from") || !dj_part_is_set(view, "bounds-to"))
        return box;

    DjBox bounds = dj_box(dj_part_vector(view, "bounds-from"), dj_part_vector(view, "bounds-to"));
    return (DjBox){{dj_max(box.min.x, bounds.min.x), dj_max(box.min.y, bounds.min.y)},
                   {dj_min(box.max.x, bounds.max.x), dj_min(box.max.y, bounds.max.y)}};
}

/* Whether all the subjects were in the area at one moment of the last frame or, if fewer are
 * wanted, whether enough were at any. */
static bool have_passed_through(DjActor self, int wanted)
{
    Lookout *lookout = dj_actor_state(self);
    Motion *motion = lookout_motions(lookout);
    DjBox box = reachable_area(self);
    Interval all_inside = {0, 1};
    int n_passed = 0;

    for (int i = 0; i < lookout->n_subjects; i++) {
        DjActor subject = dj_actor_in_slot(self, lookout->subjects[i]);
        Interval inside = {0, 1};

        for (int k = 0; k < n_places(subject); k++)
            inside = common_time(inside, time_in(follow_path(motion++, subject, k), box));
        n_passed += inside.from <= inside.to;
        all_inside = common_time(all_inside, inside);
    }
    return wanted == lookout->n_subjects ? all_inside.from <= all_inside.to : n_passed >= wanted;
}

static void step(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    if (lookout->done || (lookout->n_subjects == 0 && !awaits_signal(self)))
        return;

    DjBox box = area_box(self);
    double frames_to_stay = round(dj_actor_number(self, "stay") * DJ_FRAME_RATE);
    int wanted = lookout->n_subjects > 0 ? n_wanted(self, lookout->n_subjects) : 0;
    bool is_active = dj_actor_flag(self, "active");

    lookout->n_inside = 0;
    for (int i = 0; i < lookout->n_subjects; i++)
        lookout->n_inside += lies_in(dj_actor_in_slot(self, lookout->subjects[i]), box);
    if (frames_to_stay == 0 && have_passed_through(self, wanted))
        lookout->n_inside = DJ_MAX(lookout->n_inside, wanted);
    if (!is_active)
        lookout->n_inside = 0;
    lookout->frames_inside =
        is_active && lookout->n_inside >= wanted ? lookout->frames_inside + 1 : 0;
    lookout->done = lookout->frames_inside > frames_to_stay;
    if (lookout->done)
        dj_actor_decide(self, DJ_WON);
}

static int compare_gaps(const void *a, const void *b, void *unused)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Metres that the furthest place of a subject has to go. */
static double gap_of(DjActor subject, DjBox box)
{
    double gap = 0;

    if (dj_actor_is_out_of_bounds(subject) || is_gone(subject))
        return LOST_DISTANCE;
    for (int i = 0; i < n_places(subject); i++) {
        DjVec at = motion_of(subject, i).position;

        gap = dj_max(gap, dj_vec_distance(at, dj_vec(DJ_CLAMP(at.x, box.min.x, box.max.x),
                                                     DJ_CLAMP(at.y, box.min.y, box.max.y))));
    }
    return gap;
}

/* The gaps of the nearest subjects that would be enough, and the time that they have yet to stay.
 */
static double distance(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    if (lookout->done)
        return 0;

    DJ_AUTOFREE double *gaps = DJ_NEW(double, lookout->n_subjects);
    double sum = dj_actor_number(self, "stay") + (1 - lookout->frames_inside) * DJ_FRAME_TIME;

    for (int i = 0; i < lookout->n_subjects; i++)
        gaps[i] = gap_of(dj_actor_in_slot(self, lookout->subjects[i]), area_box(self));
    dj_sort(gaps, lookout->n_subjects, sizeof *gaps, compare_gaps, NULL);
    for (int i = DJ_MIN(n_wanted(self, lookout->n_subjects), lookout->n_subjects); i-- > 0;)
        sum += gaps[i];
    return sum + !dj_actor_flag(self, "active");
}

static bool is_counting_stay(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    return !lookout->done && lookout->frames_inside > 0;
}

static DjProgress progress(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    if (lookout && awaits_signal(self))
        return (DjProgress){N_("Goals"), lookout->done, 1};
    if (lookout)
        return (DjProgress){N_("In the goal"), lookout->n_inside,
                            n_wanted(self, lookout->n_subjects)};

    DJ_AUTOFREE DjInts subjects = find_subjects_in_play(self, OR_NOTHING);

    return (DjProgress){N_("In the goal"), 0, n_wanted(self, subjects.count)};
}

static void paint(DjActor self, DjPainter *painter)
{
    paint_area(self, painter, N_("Goal"), DJ_GREEN);
    paint_subject_marks(self, painter, DJ_GREEN);
}

static void icon(DjPainter *painter)
{
    static const DjVec flag[] = {{-6, 12}, {11, 6}, {-6, 0}};

    dj_paint_polygon(painter, flag, DJ_COUNT(flag), &(DjStyle){.fill = DJ_GREEN});
    dj_paint_line(painter, dj_vec(-6, -12), flag[0], &ink_pen);
}

static const DjTool tools[] = {
    {.name = "goal",
     .label = N_("Goal"),
     .hint = N_("Drag out an area, then name the parts or the tag that must get there."),
     .order = 310,
     .gesture = DJ_GESTURE_BOX,
     .icon = icon},
};

const DjPartType goal_type = {
    .name = "goal",
    .label = N_("Goal"),
    .help = DJ_HELP("Is met when certain parts, or all with a tag, are in its area; or by a wire."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_IS_GOAL,
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check),
    .build = build,
    .step = step,
    .is_pending = is_counting_stay,
    .paint = paint,
    .progress = progress,
    .distance = DJ_FOR_DESIGNERS(distance),
};
