#include "area.h"

#include <glib/gi18n-lib.h>

static bool names_subjects(DjActor self)
{
    return dj_actor_n_refs(self, "parts-ref") > 0 || *dj_actor_text(self, "tag");
}

static bool is_free_particle(const DjPart *part)
{
    return dj_part_is_particle(part) && !dj_part_flag(part, "fixed");
}

static bool is_subject(DjActor self, DjActor other, const char *tag)
{
    for (int i = 0; i < dj_actor_n_refs(self, "parts-ref"); i++)
        if (dj_actor_nth_ref(self, "parts-ref", i).slot == other.slot)
            return true;
    return *tag && dj_part_has_tag(dj_actor_part(other), tag);
}

GArray *find_subjects(DjActor self, Unnamed unnamed)
{
    GArray *slots = g_array_new(FALSE, FALSE, sizeof(int));
    bool takes_all = unnamed == OR_ALL_THAT_MOVES && !names_subjects(self);
    const char *tag = dj_actor_text(self, "tag");

    for (DjActor other = dj_actor_first(self, NULL); dj_actor_exists(other);
         other = dj_actor_next(other, NULL)) {
        bool is_wanted =
            takes_all ? is_free_particle(dj_actor_part(other)) : is_subject(self, other, tag);

        if (is_wanted && dj_actor_n_particles(other) > 0)
            g_array_append_val(slots, other.slot);
    }
    return slots;
}

void check_subjects(DjActor self, Unnamed unnamed)
{
    g_autoptr(GArray) subjects = find_subjects(self, OR_NOTHING);
    const char *tag = dj_actor_text(self, "tag");

    if (subjects->len > 0)
        return;
    if (*tag)
        dj_actor_warn(self, N_("no part has the tag “%s”"), tag);
    else if (unnamed == OR_NOTHING || names_subjects(self))
        dj_actor_warn(self, N_("it has nothing to look out for: give it parts or a tag"));
}

void build_lookout(DjActor self, Unnamed unnamed)
{
    g_autoptr(GArray) subjects = find_subjects(self, unnamed);
    Lookout *lookout = dj_actor_reserve_state(self, sizeof *lookout + subjects->len * sizeof(int));

    for (guint i = 0; i < subjects->len; i++)
        lookout->subjects[lookout->n_subjects++] = g_array_index(subjects, int, i);
}

DjBox area_box(DjActor self)
{
    return dj_box(dj_actor_vector(self, "from"), dj_actor_vector(self, "to"));
}

void check_area(DjActor self)
{
    DjVec size = dj_box_size(area_box(self));

    if (size.x == 0 || size.y == 0)
        dj_actor_warn(self, N_("its area has no size"));
}

void check_tripwire(DjActor self)
{
    check_area(self);
    check_subjects(self, OR_ALL_THAT_MOVES);
}

void build_tripwire(DjActor self)
{
    build_lookout(self, OR_ALL_THAT_MOVES);
}

/* They meet unless one of the box's axes, or the segment's normal, separates them. */
static bool segment_meets_box(DjVec a, DjVec b, DjBox box)
{
    DjVec along = dj_vec_sub(b, a);
    DjVec size = dj_box_size(box);
    double reach = (fabs(along.y) * size.x + fabs(along.x) * size.y) / 2;

    return dj_box_overlaps(dj_box(a, b), box) &&
           fabs(dj_vec_cross(along, dj_vec_sub(dj_box_centre(box), a))) <= reach;
}

static bool has_entered(DjActor subject, DjBox box)
{
    double time_back = dj_actor_frame(subject) > 0 ? -DJ_FRAME_TIME : 0;

    for (int i = 0; i < dj_actor_n_particles(subject); i++) {
        DjVec at = dj_actor_position(subject, i);
        DjVec before = dj_vec_add_scaled(at, dj_actor_velocity(subject, i), time_back);

        if (segment_meets_box(before, at, box))
            return true;
    }
    return false;
}

bool is_tripped(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    if (lookout->done)
        return false;

    DjBox box = area_box(self);

    for (int i = 0; i < lookout->n_subjects && !lookout->done; i++)
        lookout->done = has_entered(dj_actor_in_slot(self, lookout->subjects[i]), box);
    return lookout->done;
}

/* The tint is a decoration, so that a click inside an area reaches what lies there. */
static void paint_tinted_box(DjPainter *painter, DjBox box, DjColor color, double strength)
{
    dj_paint_box(painter, box,
                 &(DjStyle){.fill = dj_color_fade(color, 0.12 * strength), .flags = DJ_DECORATION});
    dj_paint_box(
        painter, box,
        &(DjStyle){.stroke = dj_color_fade(color, strength), .pixels = 1.5, .flags = DJ_DASHED});
}

void paint_area(DjActor self, DjPainter *painter, const char *label, DjColor color)
{
    const Lookout *lookout = dj_actor_state(self);
    const char *name = dj_actor_text(self, "name");
    double pixel = dj_painter_pixel(painter);
    DjBox box = area_box(self);

    paint_tinted_box(painter, box, color, lookout && lookout->done ? 1 : 0.45);
    if (dj_box_size(box).y > 28 * pixel && dj_box_size(box).x > 50 * pixel)
        dj_paint_text(painter, dj_vec(box.min.x + 8 * pixel, box.max.y - 7 * pixel), dj_vec(0, 1),
                      *name ? name : _(label), 12, color);
}

void paint_area_icon(DjPainter *painter, DjColor color)
{
    paint_tinted_box(painter, (DjBox){{-12, -10}, {12, 10}}, color, 1);
}

DjVec centre_of(DjActor part)
{
    const DjPartType *type = dj_actor_type(part);
    DjBox box = dj_box_empty();

    for (int i = 0; i < dj_actor_n_particles(part); i++)
        box = dj_box_include(box, dj_actor_position(part, i));
    for (int i = 0; type && dj_actor_n_particles(part) == 0 && i < type->n_properties; i++)
        if (type->properties[i].kind == DJ_VECTOR && type->properties[i].flags & DJ_POSITION)
            box = dj_box_include(box, dj_actor_vector(part, type->properties[i].name));
    return dj_box_is_empty(box) ? dj_vec(0, 0) : dj_box_centre(box);
}

void paint_subject_marks(DjActor self, DjPainter *painter, DjColor color)
{
    const Lookout *lookout = dj_actor_state(self);
    DjStyle ring = {.stroke = color, .pixels = 2, .flags = DJ_DECORATION};
    /* Finding tags on the canvas would walk the whole level, so only named parts show there. */
    int count = lookout ? lookout->n_subjects : dj_actor_n_refs(self, "parts-ref");

    for (int i = 0; i < count; i++) {
        DjActor subject = lookout ? dj_actor_in_slot(self, lookout->subjects[i])
                                  : dj_actor_nth_ref(self, "parts-ref", i);

        if (!dj_actor_exists(subject))
            continue;

        bool is_disc = dj_part_is_particle(dj_actor_part(subject));
        double radius = is_disc ? dj_actor_number(subject, "radius") : 0.05;

        dj_paint_disc(painter, centre_of(subject), radius + 4 * dj_painter_pixel(painter), &ring);
    }
}
