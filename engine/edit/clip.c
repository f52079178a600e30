#include "edit/clip.h"

#include <glib/gi18n-lib.h>

#include "edit/edit.h"

DjLevel *dj_clip_new(const DjLevel *level, const int *slots, int count)
{
    g_autoptr(GArray) particles = dj_slots_new(NULL, 0);

    for (int i = 0; i < count; i++)
        if (dj_part_is_particle(dj_level_get(level, slots[i])))
            g_array_append_val(particles, slots[i]);
    g_autoptr(GArray) copied = dj_select_spanned(level, DJ_SLOTS(particles));
    for (int i = 0; i < count; i++)
        if (slots[i] >= DJ_FIRST_SLOT)
            g_array_append_val(copied, slots[i]);
    dj_slots_sort(copied);
    return dj_level_extract(level, DJ_SLOTS(copied));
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

DjBox dj_clip_extent(const DjLevel *clip)
{
    g_autoptr(GArray) all = dj_slots_from(clip, 0);

    return dj_edit_extent(clip, DJ_SLOTS(all));
}

int dj_edit_paste(DjLevel *level, const DjLevel *clip, DjVec offset)
{
    int first = dj_level_paste(level, clip);

    if (offset.x != 0 || offset.y != 0) {
        g_autoptr(GArray) pasted = dj_slots_from(level, first);
        DjTransform move = dj_translation(offset);
        dj_edit_transform_only(level, DJ_SLOTS(pasted), &move);
    }
    return first;
}
