/* The maker's work on bodies: drawing plates, and putting a motor, a gear or the like on them. */
#include "game/game-struct.h"
#include "game/maker.h"
#include "game/plates.h"
#include "game/rules.h"
#include "game/transform.h"

/* Metres. */
#define CLICKED_HALF_SIZE 0.25
#define PLANK_THICKNESS 0.1
#define STATOR_LENGTH 0.3

enum { AIM_STEPS = 20 };

static void add_plate(const DjMaker *maker, const int *particles, int count)
{
    if (dj_type_takes(maker->with.type, count))
        dj_level_add(maker->level,
                     dj_typed_tool_new_part(maker->level, maker->with, particles, count));
}

void dj_maker_circle(const DjMaker *maker, DjSpot centre, DjVec rim)
{
    int particles[2];

    if (!dj_tool_spans(maker->with.tool, centre.at, rim))
        rim = dj_vec_add(centre.at, dj_vec(CLICKED_HALF_SIZE, 0));
    particles[0] = dj_maker_particle(maker, centre, true);
    particles[1] = dj_maker_particle(maker, dj_bare_spot(rim), false);
    add_plate(maker, particles, 2);
}

void dj_maker_outline(const DjMaker *maker, const DjSpot *corners, int count)
{
    DJ_AUTOFREE int *particles = DJ_NEW(int, count);

    for (int i = 0; i < count; i++)
        particles[i] = dj_maker_particle(maker, dj_bare_spot(corners[i].at), false);
    add_plate(maker, particles, count);
}

void dj_maker_rectangle(const DjMaker *maker, DjVec from, DjVec to)
{
    DjBox box = dj_box(from, to);

    if (!dj_tool_spans(maker->with.tool, from, to))
        box = dj_box_grow(box, CLICKED_HALF_SIZE);
    else if (from.x == to.x)
        box.max.x += PLANK_THICKNESS;
    else if (from.y == to.y)
        box.max.y += PLANK_THICKNESS;

    const DjSpot corners[] = {
        {box.min}, {{box.max.x, box.min.y}}, {box.max}, {{box.min.x, box.max.y}}};
    dj_maker_outline(maker, corners, DJ_COUNT(corners));
}

/* The plates on either side of a hinge. The stator is -1 for the world, and the rotor -1 if the
 * particle is no hinge. */
typedef struct {
    int stator, rotor;
} Sides;

/* A wheel turns against its chassis, whichever was drawn first. */
static Sides find_sides(const DjLevel *level, int hub)
{
    DJ_AUTOFREE DjInts plates = dj_plates_of(level, hub);
    Sides sides = {-1, -1};

    DJ_ARRAY_EACH(plate, plates) {
        const DjPart *part = dj_level_get(level, *plate);
        bool is_wheel = dj_part_is_disc(part) && dj_end_slot(level, part, 0) == hub;

        if (!dj_level_body_member(level, *plate).is_fixed && (sides.rotor < 0 || is_wheel))
            sides.rotor = *plate;
    }
    DJ_ARRAY_EACH(plate, plates)
        if (sides.stator < 0 && dj_level_body_member(level, *plate).body !=
                                    dj_level_body_member(level, sides.rotor).body)
            sides.stator = *plate;
    if (sides.stator < 0 && !dj_level_body_member(level, hub).is_fixed)
        sides.rotor = -1;
    return sides;
}

bool dj_is_pivot(const DjLevel *level, int particle)
{
    return particle >= 0 && find_sides(level, particle).rotor >= 0;
}

bool dj_maker_can_drive(const DjMaker *maker, int hub)
{
    Sides sides = hub >= 0 && dj_type_holds_an_angle(maker->with.type)
                      ? find_sides(maker->level, hub)
                      : (Sides){-1, -1};

    return sides.rotor >= 0 && (sides.stator >= 0 || maker->is_designer);
}

/* The plate's nearest corner that is far enough from the hub to give a sound angle. */
static int find_arm(const DjLevel *level, int plate, DjVec hub)
{
    const DjPart *part = dj_level_get(level, plate);
    double longest = 0, least = INFINITY;
    int arm = -1;

    for (int i = 0; i < dj_part_n_on(part); i++)
        longest = dj_max(longest, dj_vec_distance(dj_end_at(level, part, i), hub));
    for (int i = 0; i < dj_part_n_on(part); i++) {
        double length = dj_vec_distance(dj_end_at(level, part, i), hub);
        if (length >= longest / 4 && length < least) {
            least = length;
            arm = dj_end_slot(level, part, i);
        }
    }
    return arm;
}

/* It lies opposite the rotor's arm, where the two are easy to tell apart. */
static int add_stator(DjLevel *level, DjVec hub, DjVec arm)
{
    double share = dj_min(0.5, STATOR_LENGTH / dj_vec_distance(hub, arm));
    DjPart *stator =
        dj_tool_new_particle(dj_level_registry(level), NULL, dj_vec_lerp(hub, arm, -share));

    dj_part_set_flag(stator, "fixed", true);
    dj_part_set_flag(stator, "solid", false);
    return dj_level_add(level, stator);
}

void dj_maker_drive(const DjMaker *maker, int hub)
{
    DjLevel *level = maker->level;
    Sides sides = find_sides(level, hub);
    DjVec at = dj_particle_at(level, hub);
    int rotor = find_arm(level, sides.rotor, at);
    int stator = sides.stator >= 0 ? find_arm(level, sides.stator, at)
                                   : add_stator(level, at, dj_particle_at(level, rotor));

    dj_maker_add(maker, (const int[]){hub, stator, rotor}, 3);
}

/* A player's body carries only what lies in it, so the drag is cut short there. Nor may a player
 * add points to one of the level's own bodies, by way of an anchor. */
DjSpot dj_maker_aimed_end(const DjMaker *maker, DjSpot start, DjSpot end)
{
    const DjLevel *level = maker->level;
    int plate = start.plate;

    if (start.particle >= 0 &&
        (maker->is_designer ||
         !dj_rules_is_anchor(level, dj_part_id(dj_level_get(level, start.particle)))))
        plate = dj_level_body_member(level, start.particle).plate ?: -1;
    if (plate < 0 || (end.particle >= 0 && dj_level_body_member(level, end.particle).body ==
                                               dj_level_body_member(level, plate).body))
        return end;

    DjVec at = end.at;
    for (int step = AIM_STEPS; !maker->is_designer && step > 0; step--) {
        at = dj_round_to_millimetre(dj_vec_lerp(start.at, end.at, (double)step / AIM_STEPS));
        if (dj_plate_covers(level, plate, at))
            break;
    }
    return (DjSpot){at, -1, -1, plate};
}

/* Of the plates that have the spot's particle, a disc about it comes first. */
static int plate_at(const DjLevel *level, DjSpot spot)
{
    DJ_AUTOFREE DjInts plates = dj_plates_of(level, spot.particle);

    DJ_ARRAY_EACH(plate, plates)
        if (dj_part_is_disc(dj_level_get(level, *plate)))
            return *plate;
    return plates.count > 0 ? plates.items[0] : spot.plate;
}

static bool find_spoke(const DjLevel *level, int hub, int wheel[2])
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);

        for (int end = 0; dj_part_is_line(part) && end < 2; end++) {
            wheel[0] = dj_end_slot(level, part, end);
            wheel[1] = dj_end_slot(level, part, 1 - end);
            if (wheel[0] == hub && !dj_part_flag(dj_level_get(level, wheel[1]), "fixed"))
                return true;
        }
    }
    return false;
}

bool dj_find_wheel(const DjLevel *level, DjSpot spot, int wheel[2])
{
    int plate = plate_at(level, spot);
    const DjPart *part = dj_level_get(level, plate);

    if (plate < 0)
        return spot.particle >= 0 && find_spoke(level, spot.particle, wheel);
    for (int i = 0; i < dj_part_n_points(part); i++) {
        wheel[0] = dj_point_slot(level, part, i);
        if (dj_part_is_disc(part) || dj_is_pivot(level, wheel[0])) {
            wheel[1] = find_arm(level, plate, dj_particle_at(level, wheel[0]));
            return wheel[1] >= 0;
        }
    }
    return false;
}

static double radius_of(const DjLevel *level, const int wheel[2])
{
    return dj_vec_distance(dj_particle_at(level, wheel[0]), dj_particle_at(level, wheel[1]));
}

/* Rims roll on each other in opposite senses, unless one wheel lies inside the other. */
static void set_rolling_ratio(const DjLevel *level, DjPart *part, const int on[4])
{
    const DjProperty *ratio = dj_part_type(part)->properties;
    double first = radius_of(level, on), second = radius_of(level, on + 2);
    double apart = radius_of(level, (const int[]){on[0], on[2]});
    double value = dj_number_tidy((apart < dj_max(first, second) ? first : -first) / second);

    if (ratio && ratio->kind == DJ_NUMBER && value >= ratio->min && value <= ratio->max)
        dj_part_set_number(part, ratio->name, value);
}

/* A disc that nothing holds would only fall away. */
static void nail_if_loose(DjLevel *level, int hub)
{
    int body = dj_level_body_member(level, hub).body;

    if (!body)
        return;
    dj_level_foreach(level, slot) {
        DjBodyMember member = dj_level_body_member(level, slot);

        if (member.body == body && (member.is_joint || member.is_fixed))
            return;
    }

    DjPart *nail = dj_part_copy(dj_level_get(level, hub));
    dj_part_set_flag(nail, "fixed", true);
    dj_level_put(level, hub, nail);
}

void dj_maker_mesh(const DjMaker *maker, const DjSpot spots[2])
{
    DjLevel *level = maker->level;
    int on[4];

    if (!dj_type_takes(maker->with.type, 4) || !dj_find_wheel(level, spots[0], on) ||
        !dj_find_wheel(level, spots[1], on + 2) || on[0] == on[2])
        return;
    if (DJ_GAME_ONLY || !maker->is_designer) {
        dj_maker_add(maker, on, 4);
        return;
    }

    int first = dj_level_n_slots(level);

    nail_if_loose(level, on[0]);
    nail_if_loose(level, on[2]);
    dj_maker_add(maker, on, 4);
    if (dj_level_get(level, first)) {
        DjPart *part = dj_part_copy(dj_level_get(level, first));

        set_rolling_ratio(level, part, on);
        dj_level_put(level, first, part);
    }
}
