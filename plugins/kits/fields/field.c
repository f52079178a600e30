/* What the kit's parts share: being started, finding the things to act on, and aiming. */

#include "fields.h"

static bool declares(DjActor self, const char *property)
{
    return dj_part_find_property(dj_actor_part(self), property) != NULL;
}

DjActor thing_of(DjActor part)
{
    DjActor body = dj_actor_body(part);

    return body.slot >= 0 ? body : part;
}

/* A named rod or ragdoll stands for the things that it is on. */
static DjInts find_things(DjActor self)
{
    DJ_AUTOFREE DjInts subjects = find_subjects(self, OR_NOTHING);
    DjInts things = {0};

    DJ_ARRAY_EACH(slot, subjects) {
        DjActor part = dj_actor_in_slot(self, *slot);

        for (int i = 0; i < n_places(part); i++) {
            int thing = thing_of(dj_actor_is_plate(part) ? part : dj_actor_particle(part, i)).slot;
            DJ_ARRAY_PUSH(things) = thing;
        }
    }
    sort_slots(&things);
    return things;
}

/* A force is held through a frame of n substeps, each of which changes the velocity and then the
 * position. Taken (n - 1) / 2n of a frame ahead, which is nearly half, it makes the frame a map
 * that keeps areas in phase space, and so neither gains energy nor loses it. */
static double lead_time(DjActor self)
{
    double n = dj_part_number(dj_level_get(dj_actor_level(self), DJ_SLOT_PHYSICS), "substeps");

    return DJ_FRAME_TIME * (n - 1) / (2 * n);
}

void build_field(DjActor self)
{
    bool is_choosy = declares(self, "tag") && names_subjects(self);
    DJ_AUTOFREE DjInts things = is_choosy ? find_things(self) : (DjInts){0};
    Field *field = dj_actor_reserve_state(self, sizeof *field + things.count * sizeof(int));

    field->lead = lead_time(self);
    field->is_started = !declares(self, "waits") || !dj_actor_flag(self, "waits");
    field->is_choosy = is_choosy;
    DJ_ARRAY_EACH(slot, things)
        field->things[field->n_things++] = *slot;
}

void start_field(DjActor self)
{
    Field *field = dj_actor_state(self);

    field->is_started = true;
}

bool take_field_pose(DjActor self, DjPart *posed)
{
    const Field *field = dj_actor_state(self);

    dj_part_set_flag(posed, "waits", !field->is_started);
    return !dj_actor_is_broken(self);
}

bool is_working(DjActor self)
{
    return !dj_actor_is_broken(self) && !dj_actor_is_out_of_bounds(self);
}

double power_of(DjActor self)
{
    const Field *field = dj_actor_state(self);
    bool is_started = field ? field->is_started : !dj_actor_flag(self, "waits");

    return is_started && is_working(self) ? dj_actor_number(self, "power") : 0;
}

Search search_in(DjActor field, DjBox box, bool by_plates)
{
    Search search = {field, .by_plates = by_plates};

    search.slots = dj_actor_find_in(field, box, &search.count);
    return search;
}

bool search_next(Search *search, DjActor *found)
{
    Field *field = dj_actor_state(search->field);
    const DjInts chosen = {field->things, field->n_things};

    while (search->count-- > 0) {
        DjActor part = *found = dj_actor_in_slot(search->field, *search->slots++);
        int thing = thing_of(part).slot;

        if (dj_actor_exists(part) && (search->by_plates || thing == part.slot) &&
            (dj_actor_is_plate(part) || dj_part_is_particle(dj_actor_part(part))) &&
            !dj_actor_is_fixed(part) && (!field->is_choosy || find_slot(&chosen, thing) >= 0))
            return true;
    }
    return false;
}

bool is_fixed_throughout(DjActor part)
{
    for (int i = 0; i < dj_actor_n_particles(part); i++)
        if (!dj_actor_is_fixed(dj_actor_particle(part, i)))
            return false;
    return true;
}

bool is_obstacle(DjActor part)
{
    return dj_actor_is_solid(part) && !dj_actor_is_broken(part);
}

DjVec centre_ahead(DjActor part, double lead)
{
    return dj_vec_add_scaled(dj_actor_centre(part), dj_actor_centre_velocity(part), lead);
}

double area_length(DjActor self)
{
    DjVec size = dj_box_size(area_box(self));

    return dj_max(size.x, size.y);
}

void check_aim(DjActor self)
{
    if (drawn_length(self) < SAME_SPOT)
        dj_actor_error(self, N_("its two particles are in one place, so it points nowhere"));
}

/* A body holds its own points, and fixed ones need no holding. */
void hold_aim(DjActor self)
{
    DjConstraintDef def = dj_constraint_def(&distance_kernel);

    def.parameters[0] = drawn_length(self);
    def.joins = true;
    if (!is_fixed_throughout(self) &&
        thing_of(dj_actor_particle(self, 0)).slot != thing_of(dj_actor_particle(self, 1)).slot)
        dj_actor_add_constraint(self, &def);
}
