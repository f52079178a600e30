/* A goal that is met when all its subjects lie in its area. */

#include "area.h"
#include "pens.h"

static const DjProperty properties[] = {
    AREA_PROPERTIES,
    SUBJECT_PROPERTIES,
    {.name = "stay",
     .kind = DJ_NUMBER,
     .label = N_("Stay"),
     .help = N_("How long they must all stay inside."),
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
    build_lookout(self, OR_NOTHING);
}

static bool lies_in(DjActor subject, DjBox box)
{
    for (int i = 0; i < dj_actor_n_particles(subject); i++)
        if (!dj_box_contains(box, dj_actor_position(subject, i)))
            return false;
    return !dj_actor_is_out_of_bounds(subject);
}

static void step(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    if (lookout->done || lookout->n_subjects == 0)
        return;

    DjBox box = area_box(self);

    lookout->n_inside = 0;
    for (int i = 0; i < lookout->n_subjects; i++)
        lookout->n_inside += lies_in(dj_actor_in_slot(self, lookout->subjects[i]), box);
    lookout->frames_inside =
        lookout->n_inside == lookout->n_subjects ? lookout->frames_inside + 1 : 0;
    lookout->done = lookout->frames_inside > round(dj_actor_number(self, "stay") * DJ_FRAME_RATE);
    if (lookout->done)
        dj_actor_decide(self, DJ_WON);
}

static DjProgress progress(DjActor self)
{
    const Lookout *lookout = dj_actor_state(self);

    if (lookout)
        return (DjProgress){N_("In the goal"), lookout->n_inside, lookout->n_subjects};

    g_autoptr(GArray) subjects = find_subjects(self, OR_NOTHING);

    return (DjProgress){N_("In the goal"), 0, subjects->len};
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
    .help = N_("Is met when certain parts, or all with a tag, are in its area."),
    DJ_PROPERTIES(properties),
    DJ_TOOLS(tools),
    .flags = DJ_IS_GOAL,
    .depth = DJ_DEPTH_AREA,
    .check = check,
    .build = build,
    .step = step,
    .paint = paint,
    .progress = progress,
};
