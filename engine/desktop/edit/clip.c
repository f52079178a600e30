#include "edit/clip.h"

#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "edit/riding.h"
#include "edit/wires.h"
#include "modules/error.h"

GArray *dj_select_copied(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) plates = dj_select_plates(level, slots, count);
    g_autoptr(GArray) points = dj_select_with_points(level, DJ_SLOTS(plates));
    g_array_append_vals(points, slots, count);
    g_autoptr(GArray) particles = dj_select_particles(level, DJ_SLOTS(points));
    g_autoptr(GArray) copied = dj_select_spanned(level, DJ_SLOTS(particles));

    for (int i = 0; i < count; i++)
        if (slots[i] >= DJ_FIRST_SLOT)
            g_array_append_val(copied, slots[i]);
    dj_slots_add_riders(level, copied);

    GArray *whole = dj_select_with_points(level, DJ_SLOTS(copied));
    dj_slots_settle_wires(level, whole);
    return whole;
}

DjLevel *dj_clip_new(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) copied = dj_select_copied(level, slots, count);

    return dj_level_extract(level, DJ_SLOTS(copied));
}

typedef struct {
    const DjLevel *clip;
    const char *missing;
} Lookup;

static void note_missing(const char *id, void *data)
{
    Lookup *lookup = data;

    if (!lookup->missing && dj_level_find(lookup->clip, id) < 0)
        lookup->missing = id;
}

bool dj_clip_check_references(const DjLevel *clip, const DjLevel *source, GError **error)
{
    dj_level_foreach(clip, slot) {
        const char *id = dj_part_id(dj_level_get(clip, slot));
        Lookup lookup = {clip, NULL};

        dj_part_foreach_link(dj_level_get(source, dj_level_find(source, id)), note_missing,
                             &lookup);
        if (lookup.missing)
            return dj_refuse(error, _("“%s” refers to “%s”, which is not selected."), id,
                             lookup.missing);
    }
    return true;
}

typedef struct {
    GArray *removed;
    /* A part or setting that stays but has lost a link, or -1. A plate's points do not count, as
     * the particles that a rod is cut from do not. */
    int relinked;
} Loss;

static void note_loss(int slot, const DjPart *before, const DjPart *after, void *data)
{
    Loss *loss = data;

    if (!after)
        g_array_append_val(loss->removed, slot);
    else if (!dj_part_equal(before, after) && !dj_part_is_plate(after))
        loss->relinked = slot;
}

DjLevel *dj_edit_cut(DjLevel *level, const int *slots, int count, GError **error)
{
    g_autoptr(DjLevel) rest = dj_level_copy(level);
    g_autofree char *notice = dj_edit_delete_with_ends(rest, slots, count);
    g_autoptr(GArray) removed = dj_slots_new(NULL, 0);
    Loss loss = {removed, -1};

    dj_level_diff(level, rest, note_loss, &loss);
    if (loss.relinked >= 0) {
        const DjPart *user = dj_level_get(level, loss.relinked);
        dj_refuse(error, _("“%s” refers to the selection, and pasting would not restore that."),
                  dj_part_id(user) ?: _(dj_part_type(user)->label));
        return NULL;
    }
    if (notice) {
        dj_refuse(error, "%s", notice);
        return NULL;
    }
    g_autoptr(GArray) taken = dj_select_with_points(level, DJ_SLOTS(removed));
    g_autoptr(DjLevel) clip = dj_level_extract(level, DJ_SLOTS(taken));
    if (!dj_clip_check_references(clip, level, error))
        return NULL;
    dj_level_adopt(level, rest);
    return g_steal_pointer(&clip);
}

char *dj_clip_to_text(const DjLevel *clip)
{
    /* Text has no folder, so its assets need absolute paths. */
    g_autoptr(DjLevel) portable = dj_level_rebase(clip, NULL);
    g_autoptr(GBytes) xml = dj_level_to_xml(portable);

    return g_strndup(g_bytes_get_data(xml, NULL), g_bytes_get_size(xml));
}

DjLevel *dj_clip_from_text(const DjRegistry *registry, const char *text, const char *name,
                           GError **error)
{
    static const char closing[] = "</level>";
    const char *start = strstr(text, "<level");

    if (!start) {
        g_set_error_literal(error, DJ_ERROR, DJ_ERROR_INVALID,
                            _("The text holds no level: it has no “<level>” element."));
        return NULL;
    }
    const char *end = strstr(start, closing);
    g_autoptr(GBytes) xml =
        g_bytes_new(start, end ? (size_t)(end - start) + strlen(closing) : strlen(start));
    return dj_level_parse(registry, xml, name, error);
}

DjBox dj_edit_extent(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) moving = dj_select_with_particles(level, slots, count);
    DjBox extent = dj_box_empty();

    for (guint i = 0; i < moving->len; i++) {
        int slot = g_array_index(moving, int, i);
        const DjPart *part = dj_level_get(level, slot);
        DJ_AUTOFREE DjPositions positions = dj_part_positions(part);
        DJ_ARRAY_EACH(position, positions)
            extent = dj_box_include(extent, position->at);
        if (dj_part_is_disc(part)) {
            DjPlateOutline disc = dj_plate_outline(level, slot);
            extent = dj_box_union(extent,
                                  dj_box_grow(dj_box(*disc.corners, *disc.corners), disc.radius));
        }
    }
    return extent;
}

DjBox dj_clip_extent(const DjLevel *clip)
{
    g_autoptr(GArray) all = dj_slots_from(clip, 0);

    return dj_edit_extent(clip, DJ_SLOTS(all));
}

int dj_edit_paste(DjLevel *level, const DjLevel *clip, DjVec offset)
{
    int first = dj_level_paste(level, clip);

    dj_move_new_parts(level, first, offset);
    return first;
}
