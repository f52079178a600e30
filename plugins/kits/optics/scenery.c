#include "scenery.h"

#include "optic.h"

#define ENDLESS 1e4 /* Metres that an endless wall runs on, past each end. */
#define N_ARCS 8    /* For a disc. They stray from it by 4e-6 of its radius. */
#define MARGIN 1e-6 /* Metres around each box, for rounding. */

/* A copy that lasts as long as the world. */
static void *keep(DjActor self, const char *key, const void *items, size_t size)
{
    void *kept = dj_actor_scratch(self, key, size);

    return size > 0 ? memcpy(kept, items, size) : kept;
}

#define KEEP(self, key, array) keep(self, key, (array).items, (array).count * sizeof *(array).items)

static bool is_wall(DjActor actor)
{
    return strcmp(dj_part_type_name(dj_actor_part(actor)), "wall") == 0;
}

/* A copy may be spawned anywhere, even if its particles are fixed. */
static bool can_move(DjActor actor)
{
    if (dj_actor_original(actor).slot != actor.slot)
        return true;
    for (int i = 0; i < dj_actor_n_particles(actor); i++)
        if (!dj_actor_is_fixed(dj_actor_particle(actor, i)))
            return true;
    return false;
}

static Line line_of(DjActor actor)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline(actor, corners, &radius);

    if (count > 0)
        return (Line){actor.slot, .n_spans = count == 1 ? N_ARCS : count, .absorbs = true,
                      .inside = dj_polygon_area(corners, count) < 0 ? -1 : 1};
    if (is_wall(actor))
        return (Line){actor.slot, .n_spans = 1, .absorbs = true};

    bool closed = optic_is_closed(actor);
    double index = dj_actor_number(actor, "index");
    return (Line){
        .slot = actor.slot,
        .n_spans = spline_n_spans(dj_actor_n_particles(actor), closed),
        .closed = closed,
        .reflectance = optic_reflectance(actor),
        .index_ratio = optic_glass_side(actor) < 0 ? index : 1 / index,
    };
}

static void gather(Scenery *scenery, DjActor self)
{
    DJ_AUTOFREE DJ_ARRAY(Line) lines = {0};
    DJ_AUTOFREE DJ_ARRAY(Line) still_lines = {0};
    DJ_AUTOFREE DJ_ARRAY(Mouth) portals = {0};
    DJ_AUTOFREE DJ_ARRAY(Field) fields = {0};

    for (DjActor part = dj_actor_first(self, NULL); dj_actor_exists(part);
         part = dj_actor_next(part, NULL)) {
        if (dj_actor_is_pattern(part))
            continue;
        if (dj_actor_type(part) == &optic_type || is_wall(part) || dj_actor_is_plate(part)) {
            if (can_move(part))
                DJ_ARRAY_PUSH(lines) = line_of(part);
            else
                DJ_ARRAY_PUSH(still_lines) = line_of(part);
        } else if (dj_actor_type(part) == &red_portal_type ||
                   dj_actor_type(part) == &blue_portal_type) {
            Mouth mouth = {part.slot, .radius = dj_actor_number(part, "radius")};
            DJ_ARRAY_PUSH(portals) = mouth;
        } else if (dj_actor_type(part) == &field_type) {
            Field field = field_of(part);
            DJ_ARRAY_PUSH(fields) = field;
        }
    }
    scenery->n_moving_lines = lines.count;
    DJ_ARRAY_EACH(line, still_lines)
        DJ_ARRAY_PUSH(lines) = *line;
    scenery->n_lines = lines.count;
    scenery->lines = KEEP(self, "optics.lines", lines);
    scenery->n_portals = portals.count;
    scenery->portals = KEEP(self, "optics.portals", portals);
    scenery->n_fields = fields.count;
    scenery->fields = KEEP(self, "optics.fields", fields);
}

/* Anticlockwise from the x axis, however the disc has turned. */
static void trace_disc(Span *spans, DjVec centre, double radius)
{
    const double handle = 0.265216489839544; /* 4/3 tan(pi / 16) */
    DjVec from = dj_vec(radius, 0);

    for (int i = 0; i < N_ARCS; i++) {
        DjVec to = dj_vec_turn(dj_vec(radius, 0), 2 * DJ_PI * ((i + 1) % N_ARCS) / N_ARCS);
        DjVec arc[] = {from, dj_vec_add_scaled(from, dj_vec_left(from), handle),
                       dj_vec_add_scaled(to, dj_vec_left(to), -handle), to};

        for (int k = 0; k < 4; k++)
            spans[i].p[k] = dj_vec_add(centre, arc[k]);
        from = to;
    }
}

static Span *trace_plate(DjActor plate, int n_spans, Locate locate)
{
    Span *spans = DJ_NEW(Span, n_spans);

    if (dj_actor_n_particles(plate) == 2) {
        trace_disc(spans, locate(plate, 0),
                   dj_vec_distance(dj_actor_drawn(plate, 0), dj_actor_drawn(plate, 1)));
        return spans;
    }
    for (int i = 0; i < n_spans; i++) {
        DjVec a = locate(plate, i), b = locate(plate, (i + 1) % n_spans);

        spans[i] = (Span){{a, dj_vec_lerp(a, b, 1.0 / 3), dj_vec_lerp(b, a, 1.0 / 3), b}};
    }
    return spans;
}

static Span *trace_line(DjActor part, const Line *line, Locate locate)
{
    if (line->inside)
        return trace_plate(part, line->n_spans, locate);

    Span *spans = trace_part(part, line->closed, locate);

    if (line->absorbs && dj_actor_flag(part, "endless")) {
        DjVec along = dj_vec_unit(dj_vec_sub(spans->p[3], spans->p[0]));
        for (int i = 0; i < 4; i++)
            spans->p[i] = dj_vec_add_scaled(spans->p[i], along, ENDLESS * (i - 1.5) / 1.5);
    }
    return spans;
}

/* Sets where the line's spans end the frame and, if `also_start`, where they begin it. */
static void place_line(Scenery *scenery, DjActor self, const Line *line, Locate locate,
                       bool also_start)
{
    DJ_AUTOFREE Span *spans = trace_line(dj_actor_in_slot(self, line->slot), line, locate);

    for (int i = 0; i < line->n_spans; i++) {
        Sweep *sweep = &scenery->surfaces[line->first_span + i].sweep;
        sweep->end = spans[i];
        if (also_start)
            sweep->start = spans[i];
        scenery->boxes[line->first_span + i] =
            dj_box_grow(dj_box_union(span_box(&sweep->start), span_box(&sweep->end)), MARGIN);
    }
}

static BoxTree plant(const Scenery *scenery, DjActor self, const char *key, int first, int count)
{
    return box_tree_build(dj_actor_scratch(self, key, count * sizeof(BoxNode)), scenery->boxes,
                          first, count);
}

/* From the level as drawn, so that a world restored to any frame comes to the same trees. */
static void set_up(Scenery *scenery, DjActor self)
{
    int n_spans = 0, n_moving = 0;

    scenery->is_set_up = true;
    gather(scenery, self);
    for (int i = 0; i < scenery->n_lines; i++) {
        scenery->lines[i].first_span = n_spans;
        n_spans += scenery->lines[i].n_spans;
        if (i < scenery->n_moving_lines)
            n_moving = n_spans;
    }
    scenery->surfaces = dj_actor_scratch(self, "optics.surfaces", n_spans * sizeof(Surface));
    scenery->boxes = dj_actor_scratch(self, "optics.boxes", n_spans * sizeof(DjBox));
    for (int i = 0; i < scenery->n_lines; i++) {
        const Line *line = &scenery->lines[i];
        for (int k = line->first_span; k < line->first_span + line->n_spans; k++)
            scenery->surfaces[k] = (Surface){{.moves = k < n_moving}, line};
        place_line(scenery, self, line, dj_actor_drawn, true);
    }
    scenery->moving = plant(scenery, self, "optics.moving", 0, n_moving);
    scenery->still = plant(scenery, self, "optics.still", n_moving, n_spans - n_moving);
}

static Scenery *scenery_of(DjActor self)
{
    return dj_actor_scratch(self, "optics.scenery", sizeof(Scenery));
}

void scenery_build(DjActor emitter)
{
    Scenery *scenery = scenery_of(emitter);

    if (!scenery->is_set_up)
        set_up(scenery, emitter);
}

static unsigned jumps_of(DjActor self, const Line *line)
{
    return dj_actor_n_jumps(dj_actor_particle(dj_actor_in_slot(self, line->slot), 0));
}

/* A keeper is left over from an earlier frame only if it was removed before that frame's end. */
void scenery_begin_frame(DjActor emitter)
{
    Scenery *scenery = scenery_of(emitter);

    if (scenery->keeper && scenery->keeper != emitter.slot &&
        dj_actor_exists(dj_actor_in_slot(emitter, scenery->keeper)))
        return;
    scenery->keeper = emitter.slot;
    for (Line *line = scenery->lines; line < scenery->lines + scenery->n_moving_lines; line++) {
        line->n_jumps = jumps_of(emitter, line);
        place_line(scenery, emitter, line, dj_actor_position, true);
    }
}

/* What has been spawned or moved since the frame began has swept nothing on its way. */
const Scenery *scenery_end_frame(DjActor emitter)
{
    Scenery *scenery = scenery_of(emitter);

    if (!scenery->keeper)
        return scenery;
    scenery->keeper = 0;
    for (Line *line = scenery->lines; line < scenery->lines + scenery->n_moving_lines; line++)
        place_line(scenery, emitter, line, dj_actor_position,
                   line->n_jumps != jumps_of(emitter, line));
    box_tree_refit(&scenery->moving, scenery->boxes);
    for (int i = 0; i < scenery->n_portals; i++)
        scenery->portals[i].centre =
            dj_actor_position(dj_actor_in_slot(emitter, scenery->portals[i].slot), 0);
    for (int i = 0; i < scenery->n_fields; i++)
        scenery->fields[i].centre =
            dj_actor_position(dj_actor_in_slot(emitter, scenery->fields[i].slot), 0);
    return scenery;
}
