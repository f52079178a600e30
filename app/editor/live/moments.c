#include "editor/live/moments.h"

#include <glib/gi18n-lib.h>

#include "editor/live/drawing.h"
#include "editor/live/live-private.h"
#include "world/calls.h"
#include "world/stage.h"

#define MOST_LANES 3
#define MOST_DESCRIBED 8
#define TICK_PIXELS 2.0
#define REACH_PIXELS 3.0

typedef struct {
    DjMoment moment; /* Owns its label. */
    int slot, lane;
} Entry;

static void entry_clear(void *entry)
{
    g_free((char *)((Entry *)entry)->moment.label);
}

static void add_entry(const DjMoment *moment, void *entries)
{
    Entry entry = {*moment};

    entry.moment.label = g_utf8_make_valid(moment->label ? moment->label : "", -1);
    g_array_append_val(entries, entry);
}

/* Listed once after each edit. The lanes count up from 0. */
static const GArray *entries_of(DjLive *live)
{
    DjStage stage = dj_stage_for_level(live->level);
    int lane = 0;

    if (live->moments)
        return live->moments;
    live->moments = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(live->moments, entry_clear);
    dj_level_foreach(live->level, slot) {
        const DjPartType *type = dj_part_type(dj_level_get(live->level, slot));
        guint first = live->moments->len;
        if (!type || !type->schedule)
            continue;
        DjActor actor = {&stage, slot};
        DJ_CALL(actor, "schedule", type->schedule(actor, add_entry, live->moments));
        for (guint i = first; i < live->moments->len; i++) {
            g_array_index(live->moments, Entry, i).slot = slot;
            g_array_index(live->moments, Entry, i).lane = lane;
        }
        lane += live->moments->len > first;
    }
    return live->moments;
}

/* Empty if it lies off the timeline. */
static DjBox box_of(DjLive *live, const Entry *entry, DjBox strip)
{
    int last_lane = g_array_index(live->moments, Entry, live->moments->len - 1).lane;
    double height = dj_box_size(strip).y / MIN(last_lane + 1, MOST_LANES);
    double scale = dj_box_size(strip).x * DJ_FRAME_RATE / live->span;
    double x = strip.min.x + scale * entry->moment.time;
    double y = strip.min.y + height * (entry->lane % MOST_LANES);

    return (DjBox){{fmax(x, strip.min.x), y},
                   {fmin(x + scale * entry->moment.duration, strip.max.x), y + height - 1}};
}

void dj_moments_draw(DjLive *live, cairo_t *cr, DjBox strip)
{
    const GArray *entries = entries_of(live);

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        DjBox box = box_of(live, entry, strip);
        DjColor color = entry->moment.color ? entry->moment.color : DJ_GREY;
        if (dj_box_is_empty(box))
            continue;
        dj_set_color(cr, dj_color_fade(color, 0.35));
        cairo_rectangle(cr, box.min.x, box.min.y, dj_box_size(box).x, dj_box_size(box).y);
        cairo_fill(cr);
        dj_set_color(cr, color);
        cairo_rectangle(cr, round(box.min.x - TICK_PIXELS / 2), box.min.y, TICK_PIXELS,
                        dj_box_size(box).y);
        cairo_fill(cr);
    }
}

void dj_moments_describe(DjLive *live, DjBox strip, DjVec pointer, GString *text)
{
    const GArray *entries = entries_of(live);

    for (guint i = 0, listed = 0; i < entries->len && listed < MOST_DESCRIBED; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        DjBox box = box_of(live, entry, strip);
        if (dj_box_is_empty(box) || !dj_box_contains(dj_box_grow(box, REACH_PIXELS), pointer))
            continue;

        const char *id = dj_part_id(dj_level_get(live->level, entry->slot));
        const char *label = entry->moment.label;
        if (text->len > 0)
            g_string_append_c(text, '\n');
        g_string_append_printf(text, _("%s at %.2f s"), *label ? label : id, entry->moment.time);
        if (*label)
            g_string_append_printf(text, " (%s)", id);
        listed++;
    }
}
