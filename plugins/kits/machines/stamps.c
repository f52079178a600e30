/* Ready-made structures of particles and rods. */

#include "../options.h"
#include "machines.h"
#include "pens.h"

#define MAX_SPOKES 48
#define MAX_CELLS 100

static const DjStyle fine_pen = {.stroke = DJ_BLUE, .pixels = 1.2};

static const char *add_joint(DjLevel *level, DjVec at, double mass, double radius)
{
    return dj_level_add_particle(level, to_tenth_millimetre(at), "mass=%.4g;radius=%.4g", mass,
                                 radius);
}

static void add_rod(DjLevel *level, const char *a, const char *b)
{
    dj_level_add_part(level, "rod", DJ_ON(a, b), NULL);
}

static void add_beam(DjLevel *level, const char *a, const char *b, double thickness,
                     double friction)
{
    dj_level_add_part(level, "rod", DJ_ON(a, b), "solid=true;thickness=%.4g;friction=%g", thickness,
                      friction);
}

static const DjProperty wheel_options[] = {
    SIZE_OPTION("radius", N_("Radius"), DJ_HELP("From the hub to the rim."), 0.5),
    COUNT_OPTION("spokes", N_("Spokes"), DJ_HELP("More of them make it rounder."), 12, 3,
                 MAX_SPOKES),
    MASS_OPTION(6.5),
};

static void make_wheel(DjLevel *level, const DjPart *options)
{
    int count = (int)dj_part_number(options, "spokes");
    double radius = dj_part_number(options, "radius");
    double mass = dj_part_number(options, "mass") / (count + 1);
    double tyre = dj_min(0.08, radius / 4);
    const char *hub = add_joint(level, dj_vec(0, 0), mass, tyre / 2);
    const char *rim[MAX_SPOKES];

    for (int i = 0; i < count; i++)
        rim[i] =
            add_joint(level, dj_vec_turn(dj_vec(radius, 0), 2 * DJ_PI * i / count), mass, tyre / 2);
    for (int i = 0; i < count; i++) {
        add_rod(level, hub, rim[i]);
        add_beam(level, rim[i], rim[(i + 1) % count], tyre, 1);
    }
}

static void wheel_icon(DjPainter *painter)
{
    for (int i = 0; i < 3; i++) {
        DjVec spoke = dj_vec_turn(dj_vec(11, 0), DJ_PI * i / 3);

        dj_paint_line(painter, spoke, dj_vec_scale(spoke, -1), &fine_pen);
    }
    dj_paint_disc(painter, dj_vec(0, 0), 11, &blue_pen);
}

const DjStamp wheel_stamp = {
    .name = "wheel",
    .label = N_("Rod wheel"),
    .hint = N_("Click where the hub should be. It is a frame of rods; Ball makes a solid wheel."),
    .order = 200,
    .icon = wheel_icon,
    DJ_PROPERTIES(wheel_options),
    .needs = "rod",
    .make = make_wheel,
};

static const DjProperty crate_options[] = {WIDTH_OPTION(0.6), HEIGHT_OPTION(0.6), MASS_OPTION(4)};

static void make_crate(DjLevel *level, const DjPart *options)
{
    double x = dj_part_number(options, "width") / 2;
    double y = dj_part_number(options, "height") / 2;
    double plank = dj_min(0.08, dj_min(x, y) / 2);
    DjVec corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    const char *ids[DJ_COUNT(corners)];

    for (int i = 0; i < 4; i++)
        ids[i] = add_joint(level, corners[i], dj_part_number(options, "mass") / 4, plank / 2);
    add_rod(level, ids[0], ids[2]);
    add_rod(level, ids[1], ids[3]);
    for (int i = 0; i < 4; i++)
        add_beam(level, ids[i], ids[(i + 1) % 4], plank, 0.5);
}

static void crate_icon(DjPainter *painter)
{
    dj_paint_line(painter, dj_vec(-10, -10), dj_vec(10, 10), &fine_pen);
    dj_paint_line(painter, dj_vec(-10, 10), dj_vec(10, -10), &fine_pen);
    dj_paint_box(painter, (DjBox){{-10, -10}, {10, 10}}, &blue_pen);
}

const DjStamp crate_stamp = {
    .name = "crate",
    .label = N_("Rod crate"),
    .hint = N_("Click where its middle should be. It is a frame of rods; Box makes a solid one."),
    .order = 210,
    .icon = crate_icon,
    DJ_PROPERTIES(crate_options),
    .needs = "rod",
    .make = make_crate,
};

static const DjProperty chain_options[] = {
    SIZE_OPTION("length", N_("Length"), DJ_HELP("From end to end."), 2),
    COUNT_OPTION("links", N_("Links"), DJ_HELP("How many rods it is made of."), 9, 1, 1000),
    MASS_OPTION(2),
    {.name = "solid",
     .kind = DJ_FLAG,
     .label = N_("Solid"),
     .help = DJ_HELP("Whether things strike the links, or only the joints.")},
};

static void make_chain(DjLevel *level, const DjPart *options)
{
    int count = (int)dj_part_number(options, "links");
    double link = dj_part_number(options, "length") / count;
    double mass = dj_part_number(options, "mass") / (count + 1);
    double radius = dj_min(0.03, link / 4);
    const char *previous = add_joint(level, dj_vec(0, 0), mass, radius);

    for (int i = 1; i <= count; i++) {
        const char *next = add_joint(level, dj_vec(link * i, 0), mass, radius);

        if (dj_part_flag(options, "solid"))
            add_beam(level, previous, next, 2 * radius, 0.5);
        else
            add_rod(level, previous, next);
        previous = next;
    }
}

static void chain_icon(DjPainter *painter)
{
    static const DjVec joints[] = {{-11, 7}, {-5, -5}, {5, -5}, {11, 7}};

    dj_paint_polyline(painter, joints, DJ_COUNT(joints), &blue_pen);
    for (int i = 0; i < DJ_COUNT(joints); i++)
        dj_paint_disc(painter, joints[i], 2.5, &ink_fill);
}

const DjStamp chain_stamp = {
    .name = "chain",
    .label = N_("Chain"),
    .hint = N_("Click where its left end should be."),
    .order = 220,
    .icon = chain_icon,
    DJ_PROPERTIES(chain_options),
    .needs = "rod",
    .make = make_chain,
};

static const DjProperty truss_options[] = {
    WIDTH_OPTION(3),
    HEIGHT_OPTION(0.6),
    COUNT_OPTION("bays", N_("Bays"), DJ_HELP("How many triangles stand on its lower side."), 4, 1,
                 200),
    MASS_OPTION(9),
};

/* A Warren truss: its joints zigzag between the chords, and each is tied to the two before it. */
static void make_truss(DjLevel *level, const DjPart *options)
{
    int count = 2 * (int)dj_part_number(options, "bays") + 1;
    double pitch = dj_part_number(options, "width") / (count - 1);
    double height = dj_part_number(options, "height");
    double radius = dj_min(0.05, dj_min(pitch, height) / 3);
    const char *before[2] = {NULL, NULL};

    for (int i = 0; i < count; i++) {
        const char *joint = add_joint(level, dj_vec(pitch * i, i % 2 ? height : 0),
                                      dj_part_number(options, "mass") / count, radius);

        for (int j = 0; j < 2; j++)
            if (before[j])
                add_rod(level, before[j], joint);
        before[i % 2] = joint;
    }
}

static void truss_icon(DjPainter *painter)
{
    static const DjVec bars[] = {{-6, 6}, {-13, -6}, {13, -6}, {6, 6}, {0, -6}, {-6, 6}, {6, 6}};

    dj_paint_polyline(painter, bars, DJ_COUNT(bars), &blue_pen);
}

const DjStamp truss_stamp = {
    .name = "truss",
    .label = N_("Truss"),
    .hint = N_("Click where its lower left corner should be."),
    .order = 230,
    .icon = truss_icon,
    DJ_PROPERTIES(truss_options),
    .needs = "rod",
    .make = make_truss,
};

static const DjProperty net_options[] = {
    WIDTH_OPTION(1.5),
    HEIGHT_OPTION(1),
    COUNT_OPTION("columns", N_("Columns"), DJ_HELP("How many cells it has across."), 6, 1,
                 MAX_CELLS),
    COUNT_OPTION("rows", N_("Rows"), DJ_HELP("How many cells it has down."), 4, 1, MAX_CELLS),
    MASS_OPTION(3.5),
    {.name = "hung",
     .kind = DJ_FLAG,
     .label = N_("Hung"),
     .help = DJ_HELP("Whether its top row is fixed."),
     .fallback = {.flag = true}},
};

static void make_net(DjLevel *level, const DjPart *options)
{
    int n_columns = (int)dj_part_number(options, "columns");
    int n_rows = (int)dj_part_number(options, "rows");
    DjVec cell = {dj_part_number(options, "width") / n_columns,
                  dj_part_number(options, "height") / n_rows};
    double mass = dj_part_number(options, "mass") / ((n_columns + 1) * (n_rows + 1));
    double radius = dj_min(0.03, dj_min(cell.x, cell.y) / 4);
    const char *knots[MAX_CELLS + 1] = {NULL}; /* The lowest so far in each column. */

    for (int row = 0; row <= n_rows; row++) {
        bool fixed = row == 0 && dj_part_flag(options, "hung");

        for (int column = 0; column <= n_columns; column++) {
            DjVec at = to_tenth_millimetre(dj_vec(cell.x * column, -cell.y * row));
            const char *knot =
                fixed ? dj_level_add_particle(level, at, "radius=%.4g;fixed=true", radius)
                      : add_joint(level, at, mass, radius);

            if (row > 0)
                add_rod(level, knots[column], knot);
            if (column > 0 && !fixed)
                add_rod(level, knots[column - 1], knot);
            knots[column] = knot;
        }
    }
}

static void net_icon(DjPainter *painter)
{
    for (int offset = -7; offset <= 7; offset += 7) {
        dj_paint_line(painter, dj_vec(offset, -11), dj_vec(offset, 11), &fine_pen);
        dj_paint_line(painter, dj_vec(-11, offset), dj_vec(11, offset), &fine_pen);
    }
}

const DjStamp net_stamp = {
    .name = "net",
    .label = N_("Net"),
    .hint = N_("Click where its top left corner should be."),
    .order = 240,
    .icon = net_icon,
    DJ_PROPERTIES(net_options),
    .needs = "rod",
    .make = make_net,
};
