/* The changes by which one plan gives another. Each returns false if it does not apply. */
#include "search/sketch.h"

#define FINEST_STEP 0.01 /* Metres. */

static const DjWorkshopTool *tool_of(const DjSketch *sketch, const DjPiece *piece)
{
    return &sketch->shop->tools.items[piece->tool];
}

/* NULL if there is none. */
static DjPiece *choose_piece(DjSketch *sketch)
{
    int count = sketch->plan.n_pieces;

    return count > 0 ? &sketch->plan.pieces[dj_chance_below(&sketch->chance, count)] : NULL;
}

static DjVec *choose_point(DjSketch *sketch, DjPiece *piece)
{
    return &piece->points[dj_chance_below(&sketch->chance, piece->n_points)];
}

static bool is_anchored(const DjSketch *sketch, DjVec at)
{
    return dj_workshop_anchor_at(sketch->shop, at) >= 0;
}

/* From a centimetre up to a good share of the zone. */
static DjVec choose_step(DjSketch *sketch, DjVec from)
{
    DjBox zone = sketch->shop->zones.items[dj_workshop_zone_near(sketch->shop, from)];
    double largest = dj_max(0.15 * dj_vec_length(dj_box_size(zone)), FINEST_STEP);
    double size = dj_chance_scale(&sketch->chance, dj_max(largest / 40, FINEST_STEP), largest);

    return dj_vec_scale(dj_chance_normal(&sketch->chance), size);
}

/* Moves these joints, and with them all that is on them. Anchors stay. */
static bool move_joints(DjSketch *sketch, const DjVec *joints, int count, DjTransform map)
{
    DjPlan *plan = &sketch->plan;
    bool has_moved = false;

    for (DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++)
        for (DjVec *at = piece->points; at < piece->points + piece->n_points; at++) {
            int i = 0;

            while (i < count && !dj_is_same_joint(joints[i], *at))
                i++;
            if (i == count || is_anchored(sketch, *at))
                continue;
            *at = dj_workshop_confine(sketch->shop, dj_transform_point(&map, *at));
            has_moved = true;
        }
    return has_moved;
}

static bool move_piece(DjSketch *sketch, const DjPiece *piece, DjTransform map)
{
    DJ_AUTOFREE DjPoints joints = {0};

    dj_workshop_list_joints(sketch->shop, piece, &joints);
    return move_joints(sketch, joints.items, joints.count, map);
}

/* An anchor that the piece is on, or else a point between its middle and one of its own. */
static DjVec choose_pivot(DjSketch *sketch, DjPiece *piece)
{
    for (int i = 0; i < piece->n_points; i++)
        if (is_anchored(sketch, piece->points[i]))
            return piece->points[i];

    double share = dj_chance_between(&sketch->chance, -0.5, 1.5);
    return dj_vec_lerp(dj_piece_centre(piece), *choose_point(sketch, piece), CLAMP(share, 0, 1));
}

/* ---- Geometry ---- */

static bool shift_joint(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece || piece->n_points < 2)
        return false;

    DjVec joint = *choose_point(sketch, piece);
    return move_joints(sketch, &joint, 1, dj_translation(choose_step(sketch, joint)));
}

static bool shift_piece(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    return piece &&
           move_piece(sketch, piece, dj_translation(choose_step(sketch, piece->points[0])));
}

static bool turn_and_scale(DjSketch *sketch, double angle, double factor)
{
    DjPiece *piece = choose_piece(sketch);
    DjVec x_axis = dj_vec_turn(dj_vec(factor, 0), angle);

    return piece && piece->n_points > 1 &&
           move_piece(sketch, piece,
                      dj_transform_about(choose_pivot(sketch, piece), x_axis, dj_vec_left(x_axis)));
}

static bool turn_piece(DjSketch *sketch)
{
    double size = dj_chance_scale(&sketch->chance, 0.015, 0.6);

    return turn_and_scale(sketch, size * dj_chance_normal(&sketch->chance).x, 1);
}

static bool shrink_piece(DjSketch *sketch)
{
    return turn_and_scale(sketch, 0, 1 - dj_chance_scale(&sketch->chance, 0.03, 0.95));
}

static bool grow_piece(DjSketch *sketch)
{
    return turn_and_scale(sketch, 0, 1 + dj_chance_scale(&sketch->chance, 0.03, 0.8));
}

/* Moves a joint towards the next of its piece, which shortens the piece and keeps its line. */
static bool draw_in_joint(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece || piece->n_points < 2)
        return false;

    int index = dj_chance_below(&sketch->chance, piece->n_points);
    DjVec joint = piece->points[index], next = piece->points[index > 0 ? index - 1 : 1];
    double share = dj_chance_scale(&sketch->chance, 0.02, 0.95);
    return move_joints(sketch, &joint, 1,
                       dj_translation(dj_vec_scale(dj_vec_sub(next, joint), share)));
}

/* Puts one end on another joint, or frees it. */
static bool rejoin(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece || tool_of(sketch, piece)->method == DJ_BY_STROKE)
        return false;

    DjVec *at = tool_of(sketch, piece)->method == DJ_BY_ATTACHING ? piece->points
                                                                  : choose_point(sketch, piece);
    if (dj_chance_of(&sketch->chance, 0.3) ||
        !dj_sketch_joint_near(sketch, *at, tool_of(sketch, piece)->longest, at))
        *at = dj_sketch_free_point(sketch);
    return true;
}

/* Gives a stroke or an outline one point more, or one fewer. */
static bool recount_points(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece)
        return false;

    DjVec *points = piece->points;
    int index = dj_chance_below(&sketch->chance, piece->n_points);
    if (piece->n_points > tool_of(sketch, piece)->least_points &&
        dj_chance_of(&sketch->chance, 0.6)) {
        memmove(points + index, points + index + 1, (--piece->n_points - index) * sizeof *points);
        return true;
    }
    if (index == 0 || piece->n_points == tool_of(sketch, piece)->most_points)
        return false;
    memmove(points + index + 1, points + index, (piece->n_points++ - index) * sizeof *points);
    points[index] = dj_vec_add_scaled(dj_vec_lerp(points[index - 1], points[index], 0.5),
                                      dj_vec_left(dj_vec_sub(points[index], points[index - 1])),
                                      0.06 * dj_chance_normal(&sketch->chance).x);
    points[index] = dj_workshop_confine(sketch->shop, points[index]);
    return true;
}

/* Some parts have a front and a back. */
static bool reverse_piece(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece || piece->n_points < 2 || tool_of(sketch, piece)->method == DJ_BY_ATTACHING)
        return false;
    for (int i = 0, k = piece->n_points - 1; i < k; i++, k--) {
        DjVec swapped = piece->points[i];
        piece->points[i] = piece->points[k];
        piece->points[k] = swapped;
    }
    return true;
}

/* ---- Settings and tools ---- */

static bool turn_dial(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;
    DjPiece *piece = choose_piece(sketch);
    int n_own = piece ? tool_of(sketch, piece)->n_dials : 0;

    if (!piece || n_own + sketch->shop->n_end_dials == 0)
        return false;

    int index = dj_chance_below(chance, n_own + sketch->shop->n_end_dials);
    double *dial = index < n_own ? &piece->dials[index] : &piece->end_dials[index - n_own];
    if (isnan(*dial) || dj_chance_of(chance, 0.3)) {
        *dial = dj_sketch_dial(sketch);
    } else {
        double size = dj_chance_scale(chance, 0.02, 0.3);
        double turned = *dial + size * dj_chance_normal(chance).x;
        *dial = CLAMP(turned, 0, 1);
    }
    return true;
}

/* An end that is changed may have a price. */
static bool reset_end(DjSketch *sketch)
{
    DjPiece *piece = choose_piece(sketch);

    if (!piece || dj_dials_are_clear(piece->end_dials))
        return false;
    dj_dials_clear(piece->end_dials);
    return true;
}

/* For one piece, or for all that have its tool. */
static bool swap_tool(DjSketch *sketch)
{
    const DjPiece *chosen = choose_piece(sketch);

    if (!chosen)
        return false;

    int old = chosen->tool;
    DjPiece model =
        dj_sketch_blank_piece(sketch, dj_chance_below(&sketch->chance, sketch->shop->tools.count));
    const DjWorkshopTool *tool = tool_of(sketch, &model);
    bool swaps_all = dj_chance_of(&sketch->chance, 0.3), has_swapped = false;

    for (int i = 0; i < sketch->plan.n_pieces && model.tool != old; i++) {
        DjPiece *piece = &sketch->plan.pieces[i];

        if ((piece == chosen || (swaps_all && piece->tool == old)) &&
            piece->n_points >= tool->least_points && piece->n_points <= tool->most_points) {
            piece->tool = model.tool;
            memcpy(piece->dials, model.dials, sizeof piece->dials);
            has_swapped = true;
        }
    }
    return has_swapped;
}

/* ---- More and fewer ---- */

static bool add_piece(DjSketch *sketch)
{
    int before = sketch->plan.n_pieces;

    dj_sketch_piece(sketch);
    return sketch->plan.n_pieces > before;
}

static bool drop_one(DjSketch *sketch)
{
    if (dj_plan_size(&sketch->plan) < 2)
        return false;
    dj_plan_remove(&sketch->plan, dj_chance_below(&sketch->chance, dj_plan_size(&sketch->plan)));
    return true;
}

/* Takes away a joint, with all that is on it. */
static bool drop_joint(DjSketch *sketch)
{
    DjPlan *plan = &sketch->plan;

    if (plan->n_pieces < 3)
        return false;

    DjVec joint = *choose_point(sketch, choose_piece(sketch));
    for (int i = plan->n_pieces - 1; i >= 0; i--)
        for (int k = 0; k < plan->pieces[i].n_points; k++)
            if (dj_is_same_joint(plan->pieces[i].points[k], joint)) {
                dj_plan_remove(plan, i);
                break;
            }
    return true;
}

/* Cuts a link in two at a new joint. One of the halves may be of another tool. */
static bool split_link(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;
    DjPiece *piece = choose_piece(sketch);

    if (!piece || !tool_of(sketch, piece)->is_link || piece->n_points != 2)
        return false;

    DjPiece half =
        dj_sketch_blank_piece(sketch, dj_chance_below(chance, sketch->shop->tools.count));
    int end = dj_chance_below(chance, 2);
    DjVec cut =
        dj_vec_lerp(piece->points[end], piece->points[!end], dj_chance_between(chance, 0.1, 0.95));

    if (!tool_of(sketch, &half)->is_link)
        return false;
    dj_dials_clear(half.end_dials);
    half.n_points = 2;
    half.points[0] = piece->points[end];
    half.points[1] = piece->points[end] = dj_workshop_confine(sketch->shop, cut);
    dj_plan_add(&sketch->plan, &half);
    return true;
}

static bool replace_piece(DjSketch *sketch)
{
    if (sketch->plan.n_pieces < 2)
        return false;
    dj_plan_remove(&sketch->plan, dj_chance_below(&sketch->chance, sketch->plan.n_pieces));
    return add_piece(sketch);
}

static DjVec nearest_anchor(const DjWorkshop *shop, DjVec at)
{
    DjVec nearest = shop->anchors.items[0];

    DJ_ARRAY_EACH(anchor, shop->anchors)
        if (dj_vec_distance(*anchor, at) < dj_vec_distance(nearest, at))
            nearest = *anchor;
    return nearest;
}

/* Adds the plan's mirror image, since many levels have two sides that are alike. */
static bool add_reflection(DjSketch *sketch)
{
    const DjWorkshop *shop = sketch->shop;
    DjVec flips = dj_chance_of(&sketch->chance, 0.75) ? dj_vec(-1, 1) : dj_vec(-1, -1);
    DjTransform map =
        dj_transform_about(dj_box_centre(shop->reach), dj_vec(flips.x, 0), dj_vec(0, flips.y));
    int count = sketch->plan.n_pieces;

    for (int i = 0; i < count; i++) {
        DjPiece image = sketch->plan.pieces[i];

        for (DjVec *at = image.points; at < image.points + image.n_points; at++) {
            DjVec across = dj_transform_point(&map, *at);
            *at = is_anchored(sketch, *at) ? nearest_anchor(shop, across)
                                           : dj_workshop_confine(shop, across);
        }
        dj_plan_add(&sketch->plan, &image);
    }
    return count > 0;
}

/* ---- Keys ---- */

static bool add_press(DjSketch *sketch)
{
    int before = sketch->plan.n_presses;

    dj_sketch_press(sketch);
    return sketch->plan.n_presses > before;
}

/* Moves its start, its end or both. */
static bool shift_press(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;

    if (sketch->plan.n_presses == 0)
        return false;

    DjPress *press = &sketch->plan.presses[dj_chance_below(chance, sketch->plan.n_presses)];
    int size = (int)dj_chance_scale(chance, 1, DJ_FRAME_RATE), which = dj_chance_below(chance, 3);
    int shift = dj_chance_of(chance, 0.5) ? size : -size;
    int end = press->frame + press->n_frames + (which != 0 ? shift : 0);

    press->frame = MAX(press->frame + (which != 1 ? shift : 0), 0);
    press->n_frames = MAX(end - press->frame, 1);
    return true;
}

/* ---- Choosing ---- */

static const struct {
    bool (*apply)(DjSketch *sketch);
    int weights[2]; /* While seeking a win, and while trimming one. */
} changes[] = {
    {shift_joint, {18, 16}},
    {shift_piece, {14, 12}},
    {turn_piece, {12, 8}},
    {shrink_piece, {3, 14}},
    {grow_piece, {4, 1}},
    {draw_in_joint, {2, 14}},
    {rejoin, {5, 4}},
    {recount_points, {4, 4}},
    {reverse_piece, {1, 0}},
    {turn_dial, {18, 12}},
    {reset_end, {1, 4}},
    {swap_tool, {3, 5}},
    {add_piece, {14, 0}},
    {split_link, {3, 8}},
    {drop_one, {6, 16}},
    {drop_joint, {1, 4}},
    {replace_piece, {4, 3}},
    {add_reflection, {3, 0}},
    {dj_sketch_triangle, {2, 0}},
    {dj_sketch_span, {1, 0}},
    {add_press, {12, 1}},
    {shift_press, {24, 10}},
};

void dj_sketch_vary(DjSketch *sketch, bool trims)
{
    enum { MOST_DRAWS = 50 };
    int total = 0;

    for (int i = 0; i < DJ_COUNT(changes); i++)
        total += changes[i].weights[trims];
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        int index = 0;

        for (int left = dj_chance_below(&sketch->chance, total);
             (left -= changes[index].weights[trims]) >= 0;)
            index++;
        if (changes[index].apply(sketch))
            return;
    }
}

void dj_sketch_cross(DjSketch *sketch, const DjPlan *other)
{
    for (int i = 0; i < other->n_pieces; i++)
        dj_plan_add(&sketch->plan, &other->pieces[i]);
    for (int i = 0; i < other->n_presses; i++)
        dj_plan_press(&sketch->plan, other->presses[i]);
    while (dj_plan_size(&sketch->plan) > 2 && dj_chance_of(&sketch->chance, 0.25))
        drop_one(sketch);
}

void dj_sketch_extrapolate(DjSketch *sketch, const DjPlan *earlier)
{
    double beyond = 1 + dj_chance_scale(&sketch->chance, 0.3, 2);

    for (int i = 0; i < sketch->plan.n_pieces; i++) {
        DjPiece *piece = &sketch->plan.pieces[i];

        for (int k = 0; k < piece->n_points; k++)
            if (!is_anchored(sketch, piece->points[k]))
                piece->points[k] =
                    dj_workshop_confine(sketch->shop, dj_vec_lerp(earlier->pieces[i].points[k],
                                                                  piece->points[k], beyond));
    }
}
