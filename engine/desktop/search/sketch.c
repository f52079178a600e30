#include "search/sketch.h"

#define SIGHT_SCATTER 0.08 /* Metres. */
/* Points are drawn from this share beyond a zone and brought back, since the best often lie on its
 * edge. */
#define ZONE_MARGIN 0.08

/* The anchors, and the points of the plan that can be built on. */
static DjPoints list_joints(const DjSketch *sketch)
{
    DjPoints joints = {0};

    DJ_ARRAY_EACH(anchor, sketch->shop->anchors)
        DJ_ARRAY_PUSH(joints) = *anchor;
    for (int i = 0; i < sketch->plan.n_pieces; i++)
        if (sketch->shop->tools.items[sketch->plan.pieces[i].tool].method != DJ_BY_STROKE)
            dj_workshop_list_joints(sketch->shop, &sketch->plan.pieces[i], &joints);
    return joints;
}

DjVec dj_sketch_free_point(DjSketch *sketch)
{
    const DjWorkshop *shop = sketch->shop;
    DjChance *chance = &sketch->chance;

    if (sketch->basis->n_sights > 0 && dj_chance_of(chance, 0.65)) {
        DjVec sight = sketch->basis->sights[dj_chance_below(chance, sketch->basis->n_sights)];
        return dj_workshop_confine(
            shop, dj_vec_add_scaled(sight, dj_chance_normal(chance), SIGHT_SCATTER));
    }

    DjBox zone = shop->zones.items[dj_chance_below(chance, shop->zones.count)];
    double across = dj_chance_between(chance, -ZONE_MARGIN, 1 + ZONE_MARGIN);
    double up = dj_chance_between(chance, -ZONE_MARGIN, 1 + ZONE_MARGIN);
    DjVec size = dj_box_size(zone);
    return dj_workshop_confine(shop, dj_vec_add(zone.min, dj_vec(across * size.x, up * size.y)));
}

bool dj_sketch_joint_near(DjSketch *sketch, DjVec from, double reach, DjVec *joint)
{
    DJ_AUTOFREE DjPoints joints = list_joints(sketch);
    int count = 0;

    DJ_ARRAY_EACH(each, joints)
        if (!dj_is_same_joint(*each, from) && dj_vec_distance(*each, from) <= reach &&
            dj_chance_below(&sketch->chance, ++count) == 0)
            *joint = *each;
    return count > 0;
}

static bool any_joint(DjSketch *sketch, DjVec *joint)
{
    return dj_sketch_joint_near(sketch, dj_vec(INFINITY, 0), INFINITY, joint);
}

/* The ends of a range are where a part does most, and least. */
double dj_sketch_dial(DjSketch *sketch)
{
    double dial = dj_chance_between(&sketch->chance, -0.2, 1.3);

    return CLAMP(dial, 0, 1);
}

DjPiece dj_sketch_blank_piece(DjSketch *sketch, int tool)
{
    const DjWorkshopTool *kind = &sketch->shop->tools.items[tool];
    DjPiece piece = dj_piece_new(tool);
    bool tunes_end = kind->is_particle || dj_chance_of(&sketch->chance, 0.6);

    for (int i = 0; i < kind->n_dials; i++)
        piece.dials[i] = dj_chance_of(&sketch->chance, 0.85) ? dj_sketch_dial(sketch) : NAN;
    for (int i = 0; tunes_end && i < sketch->shop->n_end_dials; i++)
        piece.end_dials[i] = dj_sketch_dial(sketch);
    return piece;
}

static double choose_length(DjSketch *sketch, const DjWorkshopTool *tool)
{
    double longest = dj_max(tool->longest, DJ_SHORTEST_PIECE);

    return dj_chance_of(&sketch->chance, 0.6)
               ? dj_chance_between(&sketch->chance, DJ_SHORTEST_PIECE, longest)
               : dj_chance_scale(&sketch->chance, DJ_SHORTEST_PIECE, longest);
}

/* A line or an arc whose middle is at a free point. */
static void lay_across(DjSketch *sketch, DjPiece *piece, const DjWorkshopTool *tool)
{
    DjVec middle = dj_sketch_free_point(sketch), way = dj_chance_direction(&sketch->chance);
    DjVec half = dj_vec_scale(way, choose_length(sketch, tool) / 2);
    double bow = piece->n_points > 2 ? 0.3 * dj_chance_normal(&sketch->chance).x : 0;

    for (int i = 0; i < piece->n_points; i++) {
        double along = 2.0 * i / (piece->n_points - 1) - 1;
        DjVec at = dj_vec_add_scaled(middle, half, along);

        piece->points[i] = dj_workshop_confine(
            sketch->shop, dj_vec_add_scaled(at, dj_vec_left(half), bow * along * along));
    }
}

/* The corners of a stretched regular polygon, which cannot cross itself. */
static void lay_around(DjSketch *sketch, DjPiece *piece, const DjWorkshopTool *tool)
{
    DjVec centre = dj_sketch_free_point(sketch), way = dj_chance_direction(&sketch->chance);
    double length = choose_length(sketch, tool) / 2;
    double width = length * dj_chance_scale(&sketch->chance, 0.1, 1);

    for (int i = 0; i < piece->n_points; i++) {
        double angle = 2 * DJ_PI * (i + 0.5) / piece->n_points;
        DjVec at = dj_vec_add_scaled(centre, way, length * dj_cos(angle));

        piece->points[i] = dj_workshop_confine(
            sketch->shop, dj_vec_add_scaled(at, dj_vec_left(way), width * dj_sin(angle)));
    }
}

/* A joint, or else a point within one of the plan's pieces, such as on a line or a plate. */
static bool choose_footing(DjSketch *sketch, DjVec *at)
{
    DjChance *chance = &sketch->chance;

    if (sketch->plan.n_pieces == 0 || dj_chance_of(chance, 0.85))
        return any_joint(sketch, at);

    const DjPiece *piece = &sketch->plan.pieces[dj_chance_below(chance, sketch->plan.n_pieces)];
    DjVec corner = piece->points[dj_chance_below(chance, piece->n_points)];
    *at = dj_round_to_millimetre(
        dj_vec_lerp(dj_piece_centre(piece), corner, dj_chance_between(chance, 0, 1)));
    return true;
}

/* Each point after the first is a joint, a step from the one before, or anywhere. */
static void lay_onwards(DjSketch *sketch, DjPiece *piece, const DjWorkshopTool *tool)
{
    DjChance *chance = &sketch->chance;
    double joins = piece->n_points > 2 && dj_chance_of(chance, 0.6) ? 1 : 0.5;

    for (DjVec *at = piece->points + 1; at < piece->points + piece->n_points; at++) {
        if (tool->method == DJ_BY_POINTS && dj_chance_of(chance, joins) &&
            dj_sketch_joint_near(sketch, at[-1], tool->longest, at))
            continue;
        *at = dj_sketch_free_point(sketch);
        if (dj_chance_of(chance, 0.35) || dj_vec_distance(at[-1], *at) > tool->longest) {
            DjVec way = dj_chance_direction(chance);
            *at = dj_workshop_confine(sketch->shop,
                                      dj_vec_add_scaled(at[-1], way, choose_length(sketch, tool)));
        }
    }
}

static bool lay_on_line(DjSketch *sketch, DjPiece *piece)
{
    const DjWorkshop *shop = sketch->shop;
    DjChance *chance = &sketch->chance;
    const DjVec *ends = NULL;
    int count = 0;

    DJ_ARRAY_EACH(line, shop->lines)
        ends = dj_chance_below(chance, ++count) == 0 ? line->ends : ends;
    for (int i = 0; i < sketch->plan.n_pieces; i++)
        if (shop->tools.items[sketch->plan.pieces[i].tool].is_link)
            ends = dj_chance_below(chance, ++count) == 0 ? sketch->plan.pieces[i].points : ends;
    if (!ends)
        return false;
    piece->points[1] = ends[0];
    piece->points[2] = ends[1];
    if (dj_chance_of(chance, 0.25) || !any_joint(sketch, &piece->points[0]))
        piece->points[0] = dj_vec_lerp(ends[0], ends[1], dj_chance_between(chance, 0, 1));
    return true;
}

void dj_sketch_piece(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;

    if (sketch->shop->tools.count == 0)
        return;

    DjPiece piece =
        dj_sketch_blank_piece(sketch, dj_chance_below(chance, sketch->shop->tools.count));
    const DjWorkshopTool *tool = &sketch->shop->tools.items[piece.tool];
    double on_footing = tool->method == DJ_BY_POINTS ? 0.8 : tool->method == DJ_BY_STROKE ? 0 : 0.3;

    piece.n_points = tool->least_points;
    while (piece.n_points < tool->most_points &&
           dj_chance_of(chance, piece.n_points == tool->least_points ? 0.35 : 0.2))
        piece.n_points++;
    if (tool->method == DJ_BY_ATTACHING) {
        if (!lay_on_line(sketch, &piece))
            return;
    } else if (tool->is_outline) {
        lay_around(sketch, &piece, tool);
    } else if (dj_chance_of(chance, on_footing) && choose_footing(sketch, &piece.points[0])) {
        lay_onwards(sketch, &piece, tool);
    } else if (piece.n_points > 1 && (tool->method == DJ_BY_STROKE || dj_chance_of(chance, 0.7))) {
        lay_across(sketch, &piece, tool);
    } else {
        piece.points[0] = dj_sketch_free_point(sketch);
        lay_onwards(sketch, &piece, tool);
    }
    dj_plan_add(&sketch->plan, &piece);
}

/* Half are taps or short holds. The rest are held to the end. */
void dj_sketch_press(DjSketch *sketch)
{
    const DjKeys *keys = &sketch->basis->keys;
    DjChance *chance = &sketch->chance;
    int last_frame = dj_level_last_frame(sketch->shop->level);

    if (keys->count == 0)
        return;

    DjPress press = {keys->items[dj_chance_below(chance, keys->count)], 0, last_frame};
    if (dj_chance_of(chance, 0.8))
        press.frame = dj_chance_below(chance, dj_chance_of(chance, 0.8) ? sketch->basis->n_frames
                                                                        : last_frame);
    if (dj_chance_of(chance, 0.5))
        press.n_frames = (int)dj_chance_scale(chance, 2, MAX(last_frame / 2, 2));
    dj_plan_press(&sketch->plan, press);
}

void dj_sketch_plan(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;
    bool has_tools = sketch->shop->tools.count > 0;

    sketch->plan.n_pieces = sketch->plan.n_presses = 0;
    if (has_tools && (sketch->basis->keys.count == 0 || dj_chance_of(chance, 0.9))) {
        if (!dj_chance_of(chance, 0.25) || !dj_sketch_span(sketch))
            dj_sketch_piece(sketch);
        for (int more = 0; more < 4 && dj_chance_of(chance, 0.4); more++)
            dj_sketch_piece(sketch);
    }
    for (int i = 0; dj_chance_of(chance, i > 0 ? 0.4 : sketch->plan.n_pieces > 0 ? 0.7 : 1); i++)
        dj_sketch_press(sketch);
}
