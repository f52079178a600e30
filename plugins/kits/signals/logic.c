/* The chips whose output depends only on what their wires carry now: gates, and the scale. */

#include "signals.h"

#include <stdio.h>

static const DjChoice kinds[] = {{"and", N_("And")}, {"or", N_("Or")}, {"not", N_("Not")}, {NULL}};

static const DjProperty gate_properties[] = {
    MARKER_PROPERTY,
    INPUT_PROPERTY("in", DJ_FLAG, N_("In"), DJ_HELP("It takes any number of wires.")),
    {.name = "kind",
     .kind = DJ_CHOICE,
     .label = N_("Kind"),
     .help = DJ_HELP("It is on when all of its wires are, when any is, or when none is."),
     .choices = kinds},
};

static void step_gate(DjActor self)
{
    int n_on = count_on(self, "in");
    int n_needed = has_choice(self, "kind", "and") ? dj_actor_n_wires(self, "in") : 1;

    dj_actor_set_output(self,
                        has_choice(self, "kind", "not") ? n_on == 0 : n_on > 0 && n_on >= n_needed);
}

static void paint_gate(DjActor self, DjPainter *painter)
{
    paint_chip(self, painter, choice_label(self, "kind"));
}

static void and_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-5, -5}, {0, 5}, {5, -5}}, 3);
}

static void or_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-5, 5}, {0, -5}, {5, 5}}, 3);
}

static void not_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-6, 2}, {6, 2}, {6, -3}}, 3);
}

static const DjTool gate_tools[] = {
    {.name = "and",
     .label = N_("And"),
     .hint = N_("Click to place it. It is on while all the wires into it are."),
     .order = 345,
     .icon = and_icon},
    {.name = "or",
     .label = N_("Or"),
     .hint = N_("Click to place it. It is on while any wire into it is."),
     .order = 346,
     .icon = or_icon,
     .presets = "kind=or"},
    {.name = "not",
     .label = N_("Not"),
     .hint = N_("Click to place it. It is on while no wire into it is."),
     .order = 347,
     .icon = not_icon,
     .presets = "kind=not"},
};

const DjPartType gate_type = {
    .name = "gate",
    .label = N_("Gate"),
    .help = DJ_HELP("Gives 1 or 0, by which of its wires are on."),
    DJ_PROPERTIES(gate_properties),
    WIRING_TOOLS(gate_tools),
    CHIP_FIELDS,
    .step = step_gate,
    .is_pending = dj_never_pending,
    .paint = DJ_FOR_DESIGNERS(paint_gate),
};

#define SCALE_NUMBER(name_, label_, help_, usual, absent_) \
    { \
        .name = (name_), .kind = DJ_NUMBER, .label = (label_), .help = (help_), \
        .fallback = {.number = (usual)}, .min = -1e12, .max = 1e12, .absent = (absent_) \
    }

static const DjProperty scale_properties[] = {
    MARKER_PROPERTY,
    INPUT_PROPERTY("in", DJ_NUMBER, N_("In"), DJ_HELP("The sum of its wires.")),
    SCALE_NUMBER("gain", N_("Gain"), DJ_HELP("It multiplies its input by this."), 1, NULL),
    SCALE_NUMBER("offset", N_("Offset"), DJ_HELP("It then adds this."), 0, NULL),
    SCALE_NUMBER("above", N_("On above"),
                 DJ_HELP("With this it gives 1 while the result is greater, and otherwise 0."),
                 -INFINITY, N_("None")),
    SCALE_NUMBER("below", N_("On below"),
                 DJ_HELP("With this it gives 1 while the result is less, and otherwise 0."),
                 INFINITY, N_("None")),
};

static void check_scale(DjActor self)
{
    if (dj_actor_number(self, "above") >= dj_actor_number(self, "below"))
        dj_actor_warn(self, N_("no number is both above %g and below %g, so it is never on"),
                      dj_actor_number(self, "above"), dj_actor_number(self, "below"));
}

static void step_scale(DjActor self)
{
    double value = dj_actor_number(self, "in") * dj_actor_number(self, "gain") +
                   dj_actor_number(self, "offset");
    double above = dj_actor_number(self, "above"), below = dj_actor_number(self, "below");

    if (isfinite(above) || isfinite(below))
        value = value > above && value < below;
    dj_actor_set_output(self, value);
}

static void add_term(char caption[CAPTION_SIZE], const char *sign, double number, bool is_shown)
{
    size_t length = strlen(caption);

    if (is_shown)
        (void)snprintf(caption + length, CAPTION_SIZE - length, "%s%s " CAPTION_NUMBER,
                       length ? " " : "", sign, number);
}

static void paint_scale(DjActor self, DjPainter *painter)
{
    double gain = dj_actor_number(self, "gain"), offset = dj_actor_number(self, "offset");
    double above = dj_actor_number(self, "above"), below = dj_actor_number(self, "below");
    char caption[CAPTION_SIZE] = "";

    add_term(caption, "×", gain, gain != 1);
    add_term(caption, offset < 0 ? "−" : "+", fabs(offset), offset != 0);
    add_term(caption, ">", above, isfinite(above));
    add_term(caption, "<", below, isfinite(below));
    add_term(caption, "×", 1, !*caption);
    paint_chip(self, painter, caption);
}

static void scale_icon(DjPainter *painter)
{
    paint_chip_icon(painter, (const DjVec[]){{-7, -5}, {7, 5}, {7, -5}, {-7, -5}}, 4);
}

static const DjTool scale_tools[] = {
    {.name = "scale",
     .label = N_("Scale"),
     .hint = N_("Click to place it. It multiplies a signal, adds to it, or compares it with a "
                "threshold."),
     .order = 351,
     .icon = scale_icon},
};

const DjPartType scale_type = {
    .name = "scale",
    .label = N_("Scale"),
    .help = DJ_HELP("Multiplies a signal and adds to it, and may compare the result."),
    DJ_PROPERTIES(scale_properties),
    WIRING_TOOLS(scale_tools),
    CHIP_FIELDS,
    .check = DJ_FOR_DESIGNERS(check_scale),
    .step = step_scale,
    .is_pending = dj_never_pending,
    .paint = DJ_FOR_DESIGNERS(paint_scale),
};
