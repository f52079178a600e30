#include "area.h"

/* Pixels. */
#define CAPTION_HEIGHT 12
#define CAPTION_INSET 8

bool names_subjects(DjActor self)
{
    return dj_actor_n_refs(self, "parts-ref") > 0 || *dj_actor_text(self, "tag");
}

static int compare_slots(const void *a, const void *b, void *unused)
{
    return *(const int *)a - *(const int *)b;
}

void sort_slots(DjInts *slots)
{
    int kept = 0;

    DJ_ARRAY_SORT(*slots, compare_slots, NULL);
    DJ_ARRAY_EACH(slot, *slots)
        if (kept == 0 || *slot != slots->items[kept - 1])
            slots->items[kept++] = *slot;
    slots->count = kept;
}

int find_slot(const DjInts *sorted, int slot)
{
    int low = 0;

    for (int high = sorted->count; low < high;) {
        int middle = (low + high) / 2;
        if (sorted->items[middle] < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low < sorted->count && sorted->items[low] == slot ? low : -1;
}

static void add_subject(DjInts *slots, DjActor part)
{
    DjActor copy = dj_actor_next_copy(part);

    if (dj_actor_n_particles(part) == 0)
        return;
    if (!dj_actor_is_pattern(part) || copy.slot < 0) {
        DJ_ARRAY_PUSH(*slots) = part.slot;
        return;
    }
    for (; copy.slot >= 0; copy = dj_actor_next_copy(copy))
        DJ_ARRAY_PUSH(*slots) = copy.slot;
}

/* A body's points are left to its plates. */
static void add_all_that_moves(DjInts *slots, DjActor self)
{
    for (DjActor part = dj_actor_first(self, NULL); dj_actor_exists(part);
         part = dj_actor_next(part, NULL)) {
        bool is_plain =
            dj_part_is_particle(dj_actor_part(part)) && !dj_actor_exists(dj_actor_body(part));

        if ((is_plain || dj_actor_is_plate(part)) && !dj_actor_is_fixed(part))
            add_subject(slots, part);
    }
}

static void add_tagged(DjInts *slots, DjActor self, const char *tag)
{
    for (DjActor part = dj_actor_first_tagged(self, tag); dj_actor_exists(part);
         part = dj_actor_next_tagged(part, tag))
        add_subject(slots, part);
}

DjInts find_subjects(DjActor self, Unnamed unnamed)
{
    DjInts slots = {0};

    if (unnamed == OR_ALL_THAT_MOVES && !names_subjects(self))
        add_all_that_moves(&slots, self);
    if (*dj_actor_text(self, "tag"))
        add_tagged(&slots, self, dj_actor_text(self, "tag"));
    for (int i = 0; i < dj_actor_n_refs(self, "parts-ref"); i++)
        add_subject(&slots, dj_actor_nth_ref(self, "parts-ref", i));
    sort_slots(&slots);
    return slots;
}

DjInts find_subjects_in_play(DjActor self, Unnamed unnamed)
{
    DjInts slots = find_subjects(self, unnamed);
    int count = 0;

    DJ_ARRAY_EACH(slot, slots)
        if (!dj_actor_is_pattern(dj_actor_in_slot(self, *slot)))
            slots.items[count++] = *slot;
    slots.count = count ?: slots.count;
    return slots;
}

void check_subjects(DjActor self, Unnamed unnamed)
{
    DJ_AUTOFREE DjInts subjects = find_subjects(self, OR_NOTHING);
    const char *tag = dj_actor_text(self, "tag");

    if (subjects.count > 0)
        return;
    if (*tag)
        dj_actor_warn(self, N_("no part has the tag “%s”"), tag);
    else if (unnamed == OR_NOTHING || names_subjects(self))
        dj_actor_warn(self, N_("it has nothing to look out for: give it parts or a tag"));
}

static size_t motions_offset(size_t n_subjects)
{
    size_t size = sizeof(Lookout) + n_subjects * sizeof(int);

    return (size + _Alignof(Motion) - 1) / _Alignof(Motion) * _Alignof(Motion);
}

Motion *lookout_motions(Lookout *lookout)
{
    return (Motion *)((char *)lookout + motions_offset(lookout->n_subjects));
}

void build_lookout(DjActor self, Unnamed unnamed, bool with_motions)
{
    DJ_AUTOFREE DjInts subjects = find_subjects_in_play(self, unnamed);
    size_t size = motions_offset(subjects.count);

    for (int i = 0; with_motions && i < subjects.count; i++)
        size += sizeof(Motion) * n_places(dj_actor_in_slot(self, subjects.items[i]));

    Lookout *lookout = dj_actor_reserve_state(self, size);
    for (int i = 0; i < subjects.count; i++)
        lookout->subjects[lookout->n_subjects++] = subjects.items[i];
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
    build_lookout(self, OR_ALL_THAT_MOVES, true);
}

bool is_tripped(DjActor self)
{
    Lookout *lookout = dj_actor_state(self);

    if (lookout->done)
        return false;

    Motion *motion = lookout_motions(lookout);
    DjBox box = area_box(self);

    for (int i = 0; i < lookout->n_subjects; i++) {
        DjActor subject = dj_actor_in_slot(self, lookout->subjects[i]);

        for (int k = 0; k < n_places(subject); k++) {
            Interval inside = time_in(follow_path(motion++, subject, k), box);
            lookout->done |= inside.from <= inside.to;
        }
    }
    return lookout->done;
}

void paint_tinted_box(DjPainter *painter, DjBox box, DjColor color, double strength)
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
    const char *caption = *name ? name : dj_translate(NULL, label);
    double pixel = dj_painter_pixel(painter), inset = CAPTION_INSET * pixel;
    DjBox box = area_box(self);
    DjVec room = dj_vec_scale(dj_box_size(box), 1 / pixel);
    DjVec needed = dj_painted_text_size(caption, CAPTION_HEIGHT);

    paint_tinted_box(painter, box, color, lookout && lookout->done ? 1 : 0.45);
    if (room.x >= needed.x + CAPTION_INSET && room.y >= needed.y + CAPTION_INSET)
        dj_paint_text(painter, dj_vec(box.min.x + inset, box.max.y - inset), dj_vec(0, 1), caption,
                      CAPTION_HEIGHT, color);
}

void paint_area_icon(DjPainter *painter, DjColor color)
{
    paint_tinted_box(painter, (DjBox){{-12, -10}, {12, 10}}, color, 1);
}

DjVec centre_of(DjActor part)
{
    const DjPartType *type = dj_actor_type(part);
    DjBox box = dj_box_empty();

    for (int i = 0; i < n_places(part); i++)
        box = dj_box_include(box, motion_of(part, i).position);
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

        bool is_disc =
            dj_part_is_particle(dj_actor_part(subject)) && !dj_actor_exists(dj_actor_body(subject));
        double radius = is_disc ? dj_actor_number(subject, "radius") : 0.05;

        dj_paint_disc(painter, centre_of(subject), radius + 4 * dj_painter_pixel(painter), &ring);
    }
}
