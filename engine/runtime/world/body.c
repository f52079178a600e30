/* What an actor can be asked about a rigid body, and the checks that the solver relies on. */
#include "world/problems.h"
#include "world/world-struct.h"

#define SAME_SPOT 1e-5 /* Metres. */

static DjBodyMember member_of(DjActor actor)
{
    return dj_level_body_member(actor.stage->level, actor.slot);
}

bool dj_actor_is_plate(DjActor self)
{
    return self.stage && dj_part_is_plate(dj_level_get(self.stage->level, self.slot));
}

DjActor dj_actor_body(DjActor self)
{
    return dj_actor_in_slot(self, member_of(self).body ?: -1);
}

bool dj_actor_is_fixed(DjActor self)
{
    const DjPart *part = dj_level_get(self.stage->level, self.slot);

    return member_of(self).is_fixed || (dj_part_is_particle(part) && dj_part_flag(part, "fixed"));
}

int dj_actor_n_points(DjActor self)
{
    return dj_actor_is_plate(self) ? dj_part_n_points(dj_level_get(self.stage->level, self.slot))
                                   : dj_actor_n_particles(self);
}

DjActor dj_actor_point(DjActor self, int index)
{
    const DjLevel *level = self.stage->level;

    if (index < dj_actor_n_particles(self) || !dj_actor_is_plate(self))
        return dj_actor_particle(self, index);
    return dj_actor_in_slot(
        self, dj_level_find(level, dj_part_point(dj_level_get(level, self.slot), index)));
}

int dj_actor_outline(DjActor self, DjVec corners[DJ_MAX_CORNERS], double *radius)
{
    int count = dj_actor_is_plate(self) ? DJ_MIN(dj_actor_n_particles(self), DJ_MAX_CORNERS) : 0;

    *radius = 0;
    if (count > 0 && dj_part_type(dj_level_get(self.stage->level, self.slot))->flags & DJ_IS_DISC) {
        *radius = dj_vec_distance(dj_actor_drawn(self, 0), dj_actor_drawn(self, 1));
        count = 1;
    }
    for (int i = 0; i < count; i++)
        corners[i] = dj_actor_position(self, i);
    return count;
}

double dj_actor_area(DjActor self)
{
    DjStage drawn = dj_stage_for_level(self.stage->level);
    DjVec corners[DJ_MAX_CORNERS];
    double radius;
    int count = dj_actor_outline((DjActor){&drawn, self.slot}, corners, &radius);

    return fabs(dj_polygon_area(corners, count)) + DJ_PI * radius * radius;
}

/* NULL unless the actor is a plate or a point, and all the parts have been built. */
static const DjShapeOfCollider *weighed_body(DjActor actor)
{
    const DjPartTable *table = actor.stage->table;
    int body = member_of(actor).body;

    return body && table && !actor.stage->world_def ? &table->shapes.items[table->parts[body].plate]
                                                    : NULL;
}

/* The centre of mass is a fixed linear blend of two points, so the same blend of their velocities
 * is its velocity. */
static DjVec blend(DjActor self, const DjShapeOfCollider *body, DjVec (*read)(DjActor, int))
{
    DjVec first = read(dj_actor_in_slot(self, body->ends[0]), 0);
    DjVec axis = dj_vec_sub(read(dj_actor_in_slot(self, body->ends[1]), 0), first);

    return dj_transform_point(&(DjTransform){axis, dj_vec_left(axis), first}, body->centre);
}

DjVec dj_actor_centre(DjActor self)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius;

    if (weighed_body(self))
        return blend(self, weighed_body(self), dj_actor_position);
    int count = dj_actor_outline(dj_actor_in_slot(self, member_of(self).plate), corners, &radius);
    return count > 0 ? dj_polygon_centroid(corners, count) : dj_actor_position(self, 0);
}

DjVec dj_actor_centre_velocity(DjActor self)
{
    return weighed_body(self) ? blend(self, weighed_body(self), dj_actor_velocity)
                              : dj_actor_velocity(self, 0);
}

double dj_actor_mass(DjActor self)
{
    DjActor leader = member_of(self).body ? dj_actor_body(self) : self;
    bool is_particle = dj_part_is_particle(dj_level_get(self.stage->level, leader.slot));

    if (!dj_actor_is_running(self) || (!is_particle && !weighed_body(self)))
        return weighed_body(self) ? weighed_body(self)->mass
               : is_particle      ? dj_actor_number(self, "mass")
                                  : 0;
    if (dj_actor_status(leader)->mass > 0)
        return dj_actor_status(leader)->mass;
    return is_particle ? dj_actor_live_part(self)->mass : weighed_body(self)->mass;
}

double dj_actor_body_area(DjActor self)
{
    return weighed_body(self) ? weighed_body(self)->area : 0;
}

double dj_actor_spin(DjActor self)
{
    const DjShapeOfCollider *body = weighed_body(self);

    if (!body)
        return 0;

    DjActor a = dj_actor_in_slot(self, body->ends[0]), b = dj_actor_in_slot(self, body->ends[1]);
    DjVec axis = dj_vec_sub(dj_actor_position(b, 0), dj_actor_position(a, 0));
    return dj_vec_cross(axis, dj_vec_sub(dj_actor_velocity(b, 0), dj_actor_velocity(a, 0))) /
           dj_vec_dot(axis, axis);
}

/* A line that stretches keeps its middle. */
DjTransform dj_actor_motion(DjActor self)
{
    const DjShapeOfCollider *body = weighed_body(self);
    int count = dj_actor_n_particles(self);

    if (!dj_actor_is_running(self) || count == 0)
        return dj_translation(dj_vec(0, 0));

    DjActor a = body ? dj_actor_in_slot(self, body->ends[0]) : dj_actor_particle(self, 0);
    DjActor b = body ? dj_actor_in_slot(self, body->ends[1]) : dj_actor_particle(self, count > 1);
    DjVec drawn[] = {dj_actor_drawn(a, 0), dj_actor_drawn(b, 0)};
    DjVec now[] = {dj_actor_position(a, 0), dj_actor_position(b, 0)};
    DjVec from = dj_vec_sub(drawn[1], drawn[0]), to = dj_vec_sub(now[1], now[0]);
    DjVec turn = dj_vec(dj_vec_dot(from, to), dj_vec_cross(from, to));
    double size = dj_vec_length(turn);

    turn = size > 0 ? dj_vec_scale(turn, 1 / size) : dj_vec(1, 0);

    DjTransform motion = {turn, dj_vec_left(turn)};
    motion.origin = dj_vec_sub(dj_vec_lerp(now[0], now[1], 0.5),
                               dj_transform_vector(&motion, dj_vec_lerp(drawn[0], drawn[1], 0.5)));
    return motion;
}

void dj_check_plate(DjActor plate)
{
    DjVec corners[DJ_MAX_CORNERS];
    double radius, extent = 0;
    int count = dj_actor_outline(plate, corners, &radius);

    for (int i = dj_actor_n_particles(plate); i < dj_actor_n_points(plate); i++)
        if (!dj_part_is_particle(dj_actor_part(dj_actor_point(plate, i))))
            dj_actor_error(plate, N_("it can only carry particles, and “%s” is not one"),
                           dj_part_id(dj_actor_part(dj_actor_point(plate, i))));
    if (count <= 1) {
        if (radius < SAME_SPOT)
            dj_actor_error(plate, N_("it has no radius: its rim is on its centre"));
        return;
    }

    DjVec farthest = corners[0];
    for (int i = 1; i < count; i++)
        if (dj_vec_distance(corners[i], corners[0]) > dj_vec_distance(farthest, corners[0]))
            farthest = corners[i];
    /* A bow tie's signed area may be 0 too, so this measures how far it is from a line. */
    DjVec along = dj_vec_unit(dj_vec_sub(farthest, corners[0]));
    for (int i = 1; i < count; i++)
        extent = dj_max(extent, fabs(dj_vec_cross(along, dj_vec_sub(corners[i], corners[0]))));
    if (extent < SAME_SPOT)
        dj_actor_error(plate, N_("its particles enclose no area"));
    else if (dj_polygon_crosses_itself(corners, count, SAME_SPOT))
        dj_actor_error(plate, N_("its outline crosses or touches itself"));
}
