/* The ragdoll stamp: a standing figure, with jewels in it. */

#include "ragdoll.h"

#include "../options.h"
#include "holding.h"

/* The tables are for a figure of this height, with its soles at the origin. */
#define HEIGHT 1.7
#define HEAD_RADIUS 0.15
#define LIMB_THICKNESS 0.12
#define JEWEL_RADIUS 0.06

static const struct {
    DjVec at;
    double mass_share;
} points[N_POINTS] = {
    [HEAD] = {{0, 1.55}, 0.12},           [NECK] = {{0, 1.31}, 0.2},
    [HIPS] = {{0, 0.78}, 0.24},           [LEFT_ELBOW] = {{-0.22, 1.05}, 0.04},
    [RIGHT_ELBOW] = {{0.22, 1.05}, 0.04}, [LEFT_HAND] = {{-0.31, 0.76}, 0.03},
    [RIGHT_HAND] = {{0.31, 0.76}, 0.03},  [LEFT_KNEE] = {{-0.13, 0.42}, 0.09},
    [RIGHT_KNEE] = {{0.13, 0.42}, 0.09},  [LEFT_FOOT] = {{-0.18, 0.06}, 0.06},
    [RIGHT_FOOT] = {{0.18, 0.06}, 0.06},
};

/* Each joint has a limb from its hinge to its child, and the torso comes after those. */
enum { NECK_LIMB = 0, TORSO = N_JOINTS, N_LIMBS };

static const struct {
    double height;
    int limb;
    DjColor color;
    double value, toughness;
} gems[] = {
    {1.18, TORSO, RUBY, 1, JEWEL_TOUGHNESS},
    {1.0, TORSO, DJ_GREEN, 1, JEWEL_TOUGHNESS},
    {0.82, TORSO, DJ_AMBER, 1, JEWEL_TOUGHNESS},
    {1.55, NECK_LIMB, 0x8f4fe0ff, 2, 3 * JEWEL_TOUGHNESS},
};

static const DjProperty options[] = {
    HEIGHT_OPTION(HEIGHT),
    MASS_OPTION(20),
    LIMP_PROPERTY,
    CONTROLLED_PROPERTY,
    STRENGTH_PROPERTY("N"),
    COUNT_OPTION("jewels", N_("Jewels"), DJ_HELP("How many it starts with."), 3, 0, DJ_COUNT(gems)),
};

static double scale_of(const DjPart *chosen)
{
    return dj_part_number(chosen, "height") / HEIGHT;
}

static const char *add_limb(DjLevel *level, const DjPart *chosen, const char *a, const char *b)
{
    const char *ends[] = {a, b};
    DjPart *limb = dj_part_new(dj_level_registry(level), limb_type.name);

    dj_part_set_on(limb, ends, DJ_COUNT(ends));
    dj_part_set_number(limb, "thickness", round(LIMB_THICKNESS * scale_of(chosen) * 1e4) / 1e4);
    dj_part_set_number(limb, "strength", dj_part_number(chosen, "strength"));
    return dj_part_id(dj_level_get(level, dj_level_add(level, limb)));
}

static void add_jewel(DjLevel *level, const DjPart *chosen, int index, const char *const *limbs)
{
    double scale = scale_of(chosen);
    const char *particle =
        dj_level_add_particle(level, to_tenth_millimetre(dj_vec(0, gems[index].height * scale)),
                              JEWEL_PARTICLE ";radius=%.4g", JEWEL_RADIUS * scale);
    DjPart *jewel = dj_part_new(dj_level_registry(level), jewel_type.name);

    dj_part_set_on(jewel, &particle, 1);
    dj_part_set(jewel, "in-ref", (DjValue){.refs = &limbs[gems[index].limb], .count = 1});
    dj_part_set_color(jewel, "color", gems[index].color);
    dj_part_set_number(jewel, "value", gems[index].value);
    dj_part_set_number(jewel, "toughness", gems[index].toughness);
    dj_level_add(level, jewel);
}

static void make(DjLevel *level, const DjPart *chosen)
{
    double scale = scale_of(chosen);
    const char *on[N_POINTS];
    const char *limbs[N_LIMBS];
    DjPart *doll = dj_part_new(dj_level_registry(level), ragdoll_type.name);

    for (int i = 0; i < N_POINTS; i++)
        on[i] = dj_level_add_particle(level, to_tenth_millimetre(dj_vec_scale(points[i].at, scale)),
                                      "mass=%.4g;radius=%.4g",
                                      points[i].mass_share * dj_part_number(chosen, "mass"),
                                      (i == HEAD ? HEAD_RADIUS : LIMB_THICKNESS / 2) * scale);
    for (int i = 0; i < N_JOINTS; i++)
        limbs[i] = add_limb(level, chosen, on[joints[i].hinge], on[joints[i].child]);
    limbs[TORSO] = add_limb(level, chosen, on[HIPS], on[NECK]);

    dj_part_set_on(doll, on, N_POINTS);
    dj_part_set_flag(doll, "limp", dj_part_flag(chosen, "limp"));
    /* The torque that a pose needs grows with both weight and leverage. */
    dj_part_set_number(doll, "muscle", ceil(2 * dj_part_number(chosen, "mass") * scale));
    dj_part_set_flag(doll, "controlled", dj_part_flag(chosen, "controlled"));
    dj_part_set(doll, "limbs-ref", (DjValue){.refs = limbs, .count = N_LIMBS});
    dj_level_add(level, doll);
    for (int i = 0; i < (int)dj_part_number(chosen, "jewels"); i++)
        add_jewel(level, chosen, i, limbs);
}

static void icon(DjPainter *painter)
{
    static const DjStyle pen = {.stroke = DJ_INK, .pixels = 2.5};
    static const DjVec legs[] = {{-6, -12}, {0, -4}, {6, -12}};

    dj_paint_disc(painter, dj_vec(0, 9.5), 3.8, &(DjStyle){.fill = DJ_INK});
    dj_paint_line(painter, dj_vec(0, 7), legs[1], &pen);
    dj_paint_line(painter, dj_vec(-8, 2.5), dj_vec(8, 2.5), &pen);
    dj_paint_polyline(painter, legs, DJ_COUNT(legs), &pen);
}

const DjStamp ragdoll_stamp = {
    .name = "ragdoll",
    .label = N_("Ragdoll"),
    .hint = N_("Click where it should stand. Then drag its hands and feet with the Pose tool."),
    .key = 'g',
    .order = 80,
    .icon = icon,
    DJ_PROPERTIES(options),
    .make = make,
};
