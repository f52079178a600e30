/* Naming parts by their ids, for the tests of editing. */
#pragma once

#include "edit/clip.h"
#include "edit/duplicate.h"
#include "edit/edit.h"
#include "support.h"

#define assert_at(level, id, expected_x, expected_y) \
    do { \
        DjVec actual = dj_part_vector(test_part(level, id), "at"); \
        assert_near(actual.x, expected_x, 1e-9); \
        assert_near(actual.y, expected_y, 1e-9); \
    } while (0)

/* The slots of these ids, which have spaces between them. */
static inline GArray *slots_of(const DjLevel *level, const char *ids)
{
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    GArray *slots = dj_slots_new(NULL, 0);

    for (char **id = list; *id; id++) {
        int slot = dj_level_find(level, *id);
        g_assert_cmpint(slot, >=, DJ_FIRST_SLOT);
        g_array_append_val(slots, slot);
    }
    dj_slots_sort(slots);
    return slots;
}

/* The reverse. Takes `slots`; the text lasts until the test ends. */
static inline const char *ids_of(const DjLevel *level, GArray *slots)
{
    GString *ids = g_string_new("");

    for (guint i = 0; i < slots->len; i++)
        g_string_append_printf(ids, "%s%s", i ? " " : "",
                               dj_part_id(dj_level_get(level, g_array_index(slots, int, i))));
    g_array_unref(slots);
    g_test_queue_free(ids->str);
    return g_string_free(ids, FALSE);
}

static inline const char *all_ids(const DjLevel *level)
{
    return ids_of(level, dj_slots_from(level, 0));
}

/* It lasts until the test ends. */
static inline const char *xml_of(const DjLevel *level)
{
    char *xml = test_level_xml(level);

    g_test_queue_free(xml);
    return xml;
}

/* Takes the error. "" if there is none; the text lasts until the test ends. */
static inline const char *refusal_of(GError *error)
{
    if (!error)
        return "";
    g_test_queue_destroy((GDestroyNotify)g_error_free, error);
    return error->message;
}

static inline void transform_carrying(DjLevel *level, const char *ids, DjTransform map)
{
    g_autoptr(GArray) chosen = slots_of(level, ids);
    g_autoptr(GArray) moving = dj_select_spanned(level, DJ_SLOTS(chosen));

    dj_edit_transform_carrying(level, DJ_SLOTS(moving), &map);
}

/* Returns the first new slot. */
static inline int duplicate_by(DjLevel *level, const GArray *slots, DjVec offset)
{
    g_autoptr(GArray) originals = dj_select_copied(level, DJ_SLOTS(slots));
    DjTransform move = dj_translation(offset);
    int first = dj_edit_duplicate(level, originals, &move, 1, NULL);

    g_assert_cmpint(first, >=, DJ_FIRST_SLOT);
    return first;
}

/* The id of the particle that lies at this very point. */
static inline const char *particle_in(const DjLevel *level, double x, double y)
{
    dj_level_foreach(level, slot)
        if (dj_part_is_particle(dj_level_get(level, slot)) &&
            dj_vec_distance(dj_particle_at(level, slot), dj_vec(x, y)) < 1e-6)
            return dj_part_id(dj_level_get(level, slot));
    g_error("No particle lies at (%g, %g) in\n%s", x, y, xml_of(level));
}

/* A level is whole if it can be read back, which a link to a missing part would prevent. */
static inline void assert_whole(const DjLevel *level)
{
    g_autoptr(GBytes) xml = dj_level_to_xml(level);
    g_autoptr(GError) error = NULL;
    g_autoptr(DjLevel) again = dj_level_parse(dj_level_registry(level), xml, "edited", &error);

    g_assert_no_error(error);
    g_autoptr(GBytes) second = dj_level_to_xml(again);
    g_assert_true(g_bytes_equal(xml, second));
}
