#include "search/sketch.h"

enum { MOST_BAYS = 14 };

/* -1 if there is none. */
static int choose_link(DjSketch *sketch)
{
    int chosen = -1, count = 0;

    for (int i = 0; i < sketch->shop->tools.count; i++)
        if (sketch->shop->tools.items[i].is_link && dj_chance_below(&sketch->chance, ++count) == 0)
            chosen = i;
    return chosen;
}

/* A piece that add_link() can put anywhere. */
static DjPiece new_link(DjSketch *sketch, int tool)
{
    DjPiece link = dj_sketch_blank_piece(sketch, tool);

    link.n_points = 2;
    dj_dials_clear(link.end_dials);
    return link;
}

static void add_link(DjSketch *sketch, DjPiece link, DjVec from, DjVec to)
{
    link.points[0] = from;
    link.points[1] = to;
    dj_plan_add(&sketch->plan, &link);
}

static bool choose_joints(DjSketch *sketch, double reach, DjVec ends[2])
{
    return dj_sketch_joint_near(sketch, dj_vec(INFINITY, 0), INFINITY, &ends[0]) &&
           dj_sketch_joint_near(sketch, ends[0], reach, &ends[1]);
}

/* The point that makes a triangle over a and b. `rise` is to their left, as a share of their
 * distance. */
static DjVec apex_over(const DjSketch *sketch, DjVec a, DjVec b, double rise)
{
    return dj_workshop_confine(
        sketch->shop,
        dj_vec_add_scaled(dj_vec_lerp(a, b, 0.5), dj_vec_left(dj_vec_sub(b, a)), rise));
}

static double choose_rise(DjSketch *sketch)
{
    double rise = dj_chance_between(&sketch->chance, 0.2, 0.85);

    return dj_chance_of(&sketch->chance, 0.5) ? rise : -rise;
}

/* A Warren truss: a triangle on each bay, and a chord through their apexes. */
static void add_truss(DjSketch *sketch, const DjVec *deck, int n_bays)
{
    DjPiece link = new_link(sketch, choose_link(sketch));
    double rise = choose_rise(sketch);
    DjVec last_apex = {0, 0};

    for (int i = 0; i < n_bays; i++) {
        DjVec apex = apex_over(sketch, deck[i], deck[i + 1], rise);

        add_link(sketch, link, deck[i], apex);
        add_link(sketch, link, deck[i + 1], apex);
        if (i > 0)
            add_link(sketch, link, last_apex, apex);
        last_apex = apex;
    }
}

/* A link from each inner joint of the deck to an anchor that it can reach. */
static void add_props(DjSketch *sketch, const DjVec *deck, int n_bays)
{
    DjPiece link = new_link(sketch, choose_link(sketch));

    for (int i = 1; i < n_bays; i++) {
        double reach = sketch->shop->tools.items[link.tool].longest;
        const DjVec *foot = NULL;

        DJ_ARRAY_EACH(anchor, sketch->shop->anchors)
            if (!dj_is_same_joint(*anchor, deck[0]) && !dj_is_same_joint(*anchor, deck[n_bays]) &&
                dj_vec_distance(*anchor, deck[i]) <= reach) {
                foot = anchor;
                reach = dj_vec_distance(*anchor, deck[i]);
            }
        if (foot)
            add_link(sketch, link, *foot, deck[i]);
    }
}

bool dj_sketch_span(DjSketch *sketch)
{
    DjChance *chance = &sketch->chance;
    int tool = choose_link(sketch);
    DjVec ends[2], deck[MOST_BAYS + 1];

    if (tool < 0 || !choose_joints(sketch, INFINITY, ends))
        return false;

    DjPiece link = new_link(sketch, tool);
    double fewest = dj_vec_distance(ends[0], ends[1]) / sketch->shop->tools.items[tool].longest;
    int n_bays = (int)ceil(CLAMP(fewest - 1e-9, 1, MOST_BAYS));
    double bow = dj_chance_of(chance, 0.7) ? 0 : 0.3 * dj_chance_normal(chance).x;
    DjVec aside = dj_vec_left(dj_vec_sub(ends[1], ends[0]));

    while (n_bays < MOST_BAYS && dj_chance_of(chance, 0.4))
        n_bays++;
    deck[0] = ends[0];
    for (int i = 1; i <= n_bays; i++) {
        double along = (double)i / n_bays;
        DjVec at = dj_vec_add_scaled(dj_vec_lerp(ends[0], ends[1], along), aside,
                                     bow * along * (1 - along));

        deck[i] = i == n_bays ? ends[1] : dj_workshop_confine(sketch->shop, at);
        add_link(sketch, link, deck[i - 1], deck[i]);
    }
    if (n_bays > 1 && dj_chance_of(chance, 0.6))
        add_truss(sketch, deck, n_bays);
    if (dj_chance_of(chance, 0.4))
        add_props(sketch, deck, n_bays);
    return true;
}

bool dj_sketch_triangle(DjSketch *sketch)
{
    int tool = choose_link(sketch);
    DjVec ends[2];

    if (tool < 0 || !choose_joints(sketch, 1.5 * sketch->shop->tools.items[tool].longest, ends))
        return false;

    DjPiece link = new_link(sketch, tool);
    DjVec apex = apex_over(sketch, ends[0], ends[1], choose_rise(sketch));
    add_link(sketch, link, ends[0], apex);
    add_link(sketch, link, ends[1], apex);
    return true;
}
