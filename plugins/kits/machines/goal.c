/* A goal that is met when all its subjects lie in its area. */

#include "../area.h"
#include "machines.h"
#include "pens.h"

static const DjProperty properties[] = {
    AREA_PROPERTIES,
    SUBJECT_PROPERTIES(0),
    {.name = "stay",
     .kind = DJ_NUMBER,
     .label = N_("Stay"),
     .help = DJ_HELP("How long they must all stay inside."),
     .unit = "s",
     .max = 3600},
};

static void check(DjActor self)
{
    check_subjects(self, OR_NOTHING);
    check_fit(self);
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

/* Whether all the subjects were in the area at one moment of the last frame. */
static bool have_passed_through(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);
    Motion *motion = lookout_motions(lookout);
    DjBox box = reachable_area(self);
    Interval inside = {0, 1};

    for (int i = 0; i < lookout->n_subjects; i++) {
        DjActor subject = dj_actor_in_slot(self, lookout->subjects[i]);
        if (is_gone(subject))
            inside = NEVER;
        for (int k = 0; k < n_places(subject); k++)
            inside = common_time(inside, time_in(follow_path(motion++, subject, k), box));
    }
    return inside.from <= inside.to;
}

static void step(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    if (lookout->done || lookout->n_subjects == 0)
        return;

    DjBox box = area_box(self);
    double frames_to_stay = round(dj_actor_number(self, "stay") * DJ_FRAME_RATE);

    lookout->n_inside = 0;
    for (int i = 0; i < lookout->n_subjects; i++)
        lookout->n_inside += lies_in(dj_actor_in_slot(self, lookout->subjects[i]), box);
    if (frames_to_stay == 0 && have_passed_through(self))
        lookout->n_inside = lookout->n_subjects;
    lookout->frames_inside =
        lookout->n_inside == lookout->n_subjects ? lookout->frames_inside + 1 : 0;
    lookout->done = lookout->frames_inside > frames_to_stay;
    if (lookout->done)
        dj_actor_decide(self, DJ_WON);
}

static bool is_counting_stay(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    return !lookout->done && lookout->frames_inside > 0;
}

static DjProgress progress(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    if (lookout)
        return (DjProgress){N_("In the goal"), lookout->n_inside, lookout->n_subjects};

    DJ_AUTOFREE DjInts subjects = find_subjects(self, OR_NOTHING);

    return (DjProgress){N_("In the goal"), 0, subjects.count};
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
    .help = DJ_HELP("Is met when certain parts, or all with a tag, are in its area."),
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
};
