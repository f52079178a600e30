/* Two ways to lose: entering a no-go area, and harming what is protected. */

#include "../area.h"
#include "machines.h"

static const DjProperty no_go_properties[] = {AREA_PROPERTIES, SUBJECT_PROPERTIES(DJ_FILTER)};

static void step_no_go(DjActor self)
{
    if (is_tripped(self))
        dj_actor_decide(self, DJ_LOST);
}

static void lose(DjActor self)
{
    dj_actor_decide(self, DJ_LOST);
}

static void paint_no_go(DjActor self, DjPainter *painter)
{
    paint_area(self, painter, N_("No go"), DJ_RED);
}

static void no_go_icon(DjPainter *painter)
{
    static const DjStyle cross = {.stroke = DJ_RED, .pixels = 2};

    paint_area_icon(painter, DJ_RED);
    dj_paint_line(painter, dj_vec(-4, -4), dj_vec(4, 4), &cross);
    dj_paint_line(painter, dj_vec(-4, 4), dj_vec(4, -4), &cross);
}

static const DjTool no_go_tools[] = {
    {.name = "no-go",
     .label = N_("No go"),
     .hint = N_("Drag out an area that must not be entered."),
     .order = 320,
     .gesture = DJ_GESTURE_BOX,
     .icon = no_go_icon},
};

const DjPartType no_go_type = {
    .name = "no-go",
    .label = N_("No-go area"),
    .help =
        DJ_HELP("The level is lost if one of its parts enters. If it names none, anything counts."),
    DJ_PROPERTIES(no_go_properties),
    DJ_TOOLS(no_go_tools),
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check_tripwire),
    .build = build_tripwire,
    .step = step_no_go,
    .start = lose,
    .is_pending = dj_never_pending,
    .paint = paint_no_go,
};

static const DjProperty protect_properties[] = {MARKER_PROPERTY, SUBJECT_PROPERTIES(0)};

static void check_protect(DjActor self)
{
    check_subjects(self, OR_NOTHING);
}

static void build_protect(DjActor self)
{
    build_lookout(self, OR_NOTHING, false);
}

static void step_protect(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    for (int i = 0; i < lookout->n_subjects && !lookout->done; i++) {
        DjActor subject = dj_actor_in_slot(self, lookout->subjects[i]);

        lookout->done = dj_actor_is_broken(subject) || dj_actor_is_out_of_bounds(subject);
    }
    if (lookout->done)
        dj_actor_decide(self, DJ_LOST);
}

static void paint_shield(DjPainter *painter, DjVec at, double size, DjColor color)
{
    DjVec outline[] = {{0, 1}, {0.8, 0.7}, {0.7, -0.35}, {0, -1}, {-0.7, -0.35}, {-0.8, 0.7}};

    for (int i = 0; i < DJ_COUNT(outline); i++)
        outline[i] = dj_vec_add_scaled(at, outline[i], size);
    dj_paint_polygon(painter, outline, DJ_COUNT(outline),
                     &(DjStyle){.stroke = color, .fill = dj_color_fade(color, 0.2), .pixels = 2});
}

static void paint_protect(DjActor self, DjPainter *painter)
{
    const Lookout *lookout = dj_actor_state(self);
    DjColor color = lookout && lookout->done ? DJ_RED : DJ_AMBER;

    paint_shield(painter, dj_actor_vector(self, "at"), 0.16, color);
    paint_subject_marks(self, painter, color);
}

static void protect_icon(DjPainter *painter)
{
    paint_shield(painter, dj_vec(0, 0), 12, DJ_AMBER);
}

static const DjTool protect_tools[] = {
    {.name = "protect",
     .label = N_("Protect"),
     .hint = N_("Click to place it, then name the parts or the tag that must come to no harm."),
     .order = 330,
     .gesture = DJ_GESTURE_CLICK,
     .icon = protect_icon},
};

const DjPartType protect_type = {
    .name = "protect",
    .label = N_("Protect"),
    .help =
        DJ_HELP("The level is lost if one of its parts breaks, is released or leaves the bounds."),
    DJ_PROPERTIES(protect_properties),
    DJ_TOOLS(protect_tools),
    .depth = DJ_DEPTH_AREA,
    .check = DJ_FOR_DESIGNERS(check_protect),
    .build = build_protect,
    .step = step_protect,
    .is_pending = dj_never_pending,
    .paint = paint_protect,
};
