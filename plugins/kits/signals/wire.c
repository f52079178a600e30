/* A wire, as a part of a level. The engine carries the signal: see dj_actor_connect(). */

#include "pens.h"
#include "signals.h"

#include <dejeweled/runtime/registry.h>
#include <stdio.h>
#include <string.h>

#define BOW 0.18        /* Of its length, so that the two wires of a loop lie apart. */
#define BOW_STEP 0.1    /* More for each later input, so that wires with the same ends do too. */
#define END_GAP 14      /* Pixels by which it stops short, so that it hides neither end. */
#define VALUE_HEIGHT 11 /* Pixels. */

static DjActor source_of(DjActor self)
{
    return dj_actor_nth_ref(self, "from-ref", 0);
}

/* NULL if the input is not one of the target's properties. */
static const DjProperty *driven_property(DjActor self, DjActor target)
{
    const DjProperty *property =
        dj_actor_exists(target)
            ? dj_part_find_property(dj_actor_part(target), dj_actor_text(self, "input"))
            : NULL;

    return property && (property->flags & DJ_DRIVABLE) ? property : NULL;
}

/* 0 if the target's own value is no guide to a gain. */
static double own_value(DjActor target, const DjProperty *property)
{
    double own = property->as_drawn || property->usual_gain
                     ? 0
                     : dj_part_number(dj_actor_part(target), property->name);

    return isfinite(own) ? own : 0;
}

/* Right turns a wheel clockwise, whichever way its motor was drawn to turn. */
static bool steers(DjActor self, const DjProperty *property)
{
    return (property->flags & DJ_HANDED) && is_steering(source_of(self));
}

static double usual_gain(DjActor self, DjActor target)
{
    const DjProperty *property = driven_property(self, target);

    if (!property || property->kind == DJ_FLAG)
        return 1;

    double gain = property->usual_gain ? property->usual_gain(target) : own_value(target, property);

    if (gain == 0)
        gain = 1;
    return steers(self, property) ? -fabs(gain) : gain;
}

static double drawn_gain(DjActor self)
{
    return usual_gain(self, dj_actor_nth_ref(self, "to-ref", 0));
}

static double gain_to(DjActor self, DjActor target)
{
    return dj_part_is_set(dj_actor_part(self), "gain") ? dj_actor_number(self, "gain")
                                                       : usual_gain(self, target);
}

static const DjProperty properties[] = {
    {.name = "from-ref",
     .kind = DJ_REFS,
     .label = N_("From"),
     .help = DJ_HELP("The part whose output it carries."),
     .flags = DJ_REQUIRED},
    {.name = "to-ref",
     .kind = DJ_REFS,
     .label = N_("To"),
     .help = DJ_HELP("The parts that it drives."),
     .flags = DJ_REQUIRED},
    {.name = "input",
     .kind = DJ_TEXT,
     .label = N_("Input"),
     .help = DJ_HELP("What it drives in them."),
     .flags = DJ_REQUIRED},
    {.name = "gain",
     .kind = DJ_NUMBER,
     .label = N_("Gain"),
     .help =
         DJ_HELP("It multiplies the output by this. A length or an angle changes by the result, "
                 "and any other number becomes it."),
     .min = -1e12,
     .max = 1e12,
     .as_drawn = drawn_gain},
};

static bool has_input(DjActor self, DjActor target)
{
    return driven_property(self, target) || has_choice(self, "input", DJ_WIRE_RELEASE) ||
           (has_choice(self, "input", DJ_WIRE_START) && dj_actor_type(target)->start);
}

static const char *id_of(DjActor part)
{
    return dj_part_id(dj_actor_part(part));
}

/* Of a part whose plugin is missing nothing can be said, and the level does not run anyway. */
static void check(DjActor self)
{
    if (dj_actor_n_refs(self, "from-ref") != 1) {
        dj_actor_error(self, N_("a wire must come from exactly one part"));
        return;
    }

    const DjPartType *source = dj_actor_type(source_of(self));

    if (source && !(source->flags & DJ_HAS_OUTPUT))
        dj_actor_error(self, N_("“%s” has no output for a wire to carry"), id_of(source_of(self)));
    for (int i = 0; i < dj_actor_n_refs(self, "to-ref"); i++) {
        DjActor target = dj_actor_nth_ref(self, "to-ref", i);

        if (dj_actor_type(target) && !has_input(self, target))
            dj_actor_error(self, N_("“%s” has no input “%s” that a wire can drive"), id_of(target),
                           dj_actor_text(self, "input"));
    }
}

static void build(DjActor self)
{
    for (int i = 0; i < dj_actor_n_refs(self, "to-ref"); i++) {
        DjActor target = dj_actor_nth_ref(self, "to-ref", i);

        dj_actor_connect(source_of(self), target, dj_actor_text(self, "input"),
                         gain_to(self, target));
    }
}

/* The gain is in the units of the input, and follows the map as that does. One that is worked out
 * from the target has followed already, unless it is a constant and the map a mirror. */
static void transform(DjActor self, const DjTransform *map, DjPart *moved)
{
    DjActor target = dj_actor_nth_ref(self, "to-ref", 0);
    const DjProperty *property = driven_property(self, target);
    bool is_typed = dj_part_is_set(moved, "gain");
    double gain = dj_actor_number(self, "gain");

    if (!property || property->kind != DJ_NUMBER)
        return;
    if ((property->flags & DJ_HANDED) && dj_transform_mirrors(map) && !steers(self, property) &&
        (is_typed || own_value(target, property) == 0))
        dj_part_set_number(moved, "gain", 0 - gain);

    double stretch = round(sqrt(fabs(dj_vec_cross(map->x_axis, map->y_axis))) * 1e9) / 1e9;

    if ((property->flags & DJ_LENGTH) && is_typed)
        dj_part_set_number(moved, "gain", DJ_CLAMP(gain * stretch, -1e12, 1e12));
}

/* A wire to a hinge ends at its hub. */
static DjVec socket_of(DjActor part)
{
    return is_hinge(part) ? dj_actor_position(part, 0) : centre_of(part);
}

/* Returns the middle of the curve, where its arrow is. It bows to the left of a -> b. */
static DjVec paint_curve(DjPainter *painter, DjVec a, DjVec b, int rank, DjColor color,
                         double pixels)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_CURVE_TO};
    DjVec span = dj_vec_sub(b, a), bow = dj_vec_scale(dj_vec_left(span), BOW + rank * BOW_STEP);
    DjVec points[] = {a, dj_vec_add(dj_vec_lerp(a, b, 1.0 / 3), bow),
                      dj_vec_add(dj_vec_lerp(a, b, 2.0 / 3), bow), b};
    DjVec middle = dj_vec_add_scaled(dj_vec_lerp(a, b, 0.5), bow, 0.75);
    double head = 9 * dj_painter_pixel(painter);

    dj_paint_path(painter, &(DjPath){verbs, DJ_COUNT(verbs), points},
                  &(DjStyle){.stroke = color, .pixels = pixels, .flags = DJ_OVERLAY});
    paint_arrowhead(painter, dj_vec_add_scaled(middle, dj_vec_unit(span), head / 2), span, head,
                    color);
    return middle;
}

static const char *input_label(DjActor self, const DjProperty *property)
{
    if (property)
        return dj_registry_translate(dj_level_registry(dj_actor_level(self)),
                                     property->label ? property->label : property->name);
    if (has_choice(self, "input", DJ_WIRE_START))
        return dj_translate(NULL, N_("Start"));
    return has_choice(self, "input", DJ_WIRE_RELEASE) ? dj_translate(NULL, N_("Release")) : "?";
}

/* How many inputs come before the wire's: the target's drivable properties, start, then release. */
static int input_rank(DjActor self, DjActor target)
{
    const DjPartType *type = dj_actor_type(target);
    const DjProperty *driven = driven_property(self, target);
    int rank = 0;

    for (int i = 0; type && i < type->n_properties; i++) {
        if (driven && strcmp(type->properties[i].name, driven->name) == 0)
            return rank;
        rank += (type->properties[i].flags & DJ_DRIVABLE) != 0;
    }
    return rank + (type && type->start && has_choice(self, "input", DJ_WIRE_RELEASE));
}

/* On the canvas it names its input, and in a run it shows what it carries. */
static void paint_branch(DjActor self, DjPainter *painter, DjActor source, DjActor target)
{
    const DjProperty *property = driven_property(self, target);
    bool is_running = dj_actor_is_running(self);
    double value = is_running ? dj_actor_output(source) * gain_to(self, target) + 0.0 : 0;
    DjColor color = value != 0 ? LIVE_WIRE_COLOR : WIRE_COLOR;
    double pixel = dj_painter_pixel(painter);
    DjVec a = socket_of(source), b = socket_of(target);
    DjVec along = dj_vec_unit(dj_vec_sub(b, a)), outward = dj_vec_left(along);
    double gap = dj_min(END_GAP * pixel, dj_vec_distance(a, b) / 4);
    DjVec middle =
        paint_curve(painter, dj_vec_add_scaled(a, along, gap), dj_vec_add_scaled(b, along, -gap),
                    input_rank(self, target), color, value != 0 ? 2.5 : 1.5);
    char caption[CAPTION_SIZE];

    if (is_running)
        (void)snprintf(caption, sizeof caption, CAPTION_NUMBER " %s", value,
                       property && property->unit ? property->unit : "");
    else
        (void)snprintf(caption, sizeof caption, "%s", input_label(self, property));
    dj_paint_text(painter, dj_vec_add_scaled(middle, outward, 7 * pixel),
                  dj_vec_add_scaled(dj_vec(0.5, 0.5), outward, -0.5), caption, VALUE_HEIGHT, color);
}

static void paint(DjActor self, DjPainter *painter)
{
    if (!dj_painter_is_design(painter) || !dj_actor_exists(source_of(self)))
        return;
    for (int i = 0; i < dj_actor_n_refs(self, "to-ref"); i++) {
        DjActor target = dj_actor_nth_ref(self, "to-ref", i);

        if (dj_actor_exists(target))
            paint_branch(self, painter, source_of(self), target);
    }
}

static void icon(DjPainter *painter)
{
    paint_curve(painter, dj_vec(-10, -9), dj_vec(10, 5), 0, WIRE_COLOR, 2);
    dj_paint_disc(painter, dj_vec(-10, -9), 3, &ink_fill);
    dj_paint_disc(painter, dj_vec(10, 5), 3, &ink_fill);
}

static const DjTool tools[] = {
    {.name = "wire",
     .label = N_("Wire"),
     .hint = N_("Drag from a key, a switch or another source to the part that it is to drive."),
     .order = 340,
     .gesture = DJ_GESTURE_WIRE,
     .icon = icon},
};

const DjPartType wire_type = {
    .name = "wire",
    .label = N_("Wire"),
    .help = DJ_HELP("Carries a number from one part’s output to another’s input."),
    DJ_PROPERTIES(properties),
    WIRING_TOOLS(tools),
    .flags = DJ_IS_WIRING,
    .depth = DJ_DEPTH_BODY,
    .check = check,
    .transform = DJ_FOR_DESIGNERS(transform),
    .build = build,
    .paint = DJ_FOR_DESIGNERS(paint),
};
