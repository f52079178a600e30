#include "player/play-layout.h"

/* Pixels. */
#define NARROW 600 /* Below this width, the top and the bottom each take two rows. */
#define LOW 480    /* Below this height, nothing is kept clear for the prompt. */
#define GAP 8
#define PROMPT_HEIGHT 30
#define SLIDERS_HEIGHT 80 /* What a narrow window keeps clear for them. */
#define SLIDERS_WIDTH 240
#define HINTS_WIDTH 340
#define RESULT_WIDTH 380
#define TEXT_WIDTH 640

typedef GtkAllocation Area;

static Area between(int left, int top, int right, int bottom)
{
    return (Area){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

static int right_of(Area area)
{
    return area.x + area.width;
}

static int bottom_of(Area area)
{
    return area.y + area.height;
}

static int fit(GtkWidget *widget, GtkOrientation way, int across, int wanted, int room)
{
    int least, natural;

    gtk_widget_measure(widget, way, across, &least, &natural, NULL, NULL);
    return MAX(least, MIN(wanted > 0 ? wanted : natural, room));
}

/* `align` is from 0 0, the top left of the room, to 1 1. A `width` of 0 is the natural one. A
 * hidden widget takes an empty area. */
static Area place(GtkWidget *widget, Area room, int width, DjVec align)
{
    Area area = {0};
    bool shows = gtk_widget_should_layout(widget);

    if (shows) {
        area.width = fit(widget, GTK_ORIENTATION_HORIZONTAL, -1, width, room.width);
        area.height = fit(widget, GTK_ORIENTATION_VERTICAL, area.width, 0, room.height);
    }
    area.x = room.x + (int)(align.x * (room.width - area.width));
    area.y = room.y + (int)(align.y * (room.height - area.height));
    if (shows)
        gtk_widget_size_allocate(widget, &area, -1);
    return area;
}

static void fill(GtkWidget *widget, Area area)
{
    gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_size_allocate(widget, &area, -1);
}

/* Text is centred in a column that is no wider than can be read with ease. */
static Area text_column(Area room)
{
    int inset = MAX(room.width - TEXT_WIDTH, 0) / 2;

    return between(room.x + inset, room.y, right_of(room) - inset, bottom_of(room));
}

/* Returns where the top ends. */
static int place_top(const DjPlayLayout *self, Area room, bool is_narrow)
{
    Area end = place(self->end, room, 0, dj_vec(1, 0));
    Area row = between(room.x, end.y, end.x - GAP, bottom_of(end));
    Area start = place(self->start, row, 0, dj_vec(0, 0.5));
    Area counters;

    row = between(right_of(start) + GAP, row.y, right_of(row), bottom_of(row));
    if (is_narrow) {
        Area below = between(room.x, bottom_of(row) + GAP / 2, right_of(room), bottom_of(room));
        counters = place(self->counters, below, 0, dj_vec(0.5, 0));
    } else {
        int width = fit(self->counters, GTK_ORIENTATION_HORIZONTAL, -1, 0, row.width);
        int left = MAX(row.x, MIN(room.x + (room.width - width) / 2, right_of(row) - width));
        counters = place(self->counters, (Area){left, row.y, width, row.height}, 0, dj_vec(0, 0.5));
        row = between(row.x, row.y, left - GAP, bottom_of(row));
    }
    place(self->title, row, 0, dj_vec(0, 0.5));
    fill(self->handle, between(0, 0, right_of(room) + room.x, bottom_of(row)));
    return MAX(bottom_of(row), bottom_of(counters));
}

/* Returns where the bottom begins. */
static int place_bottom(const DjPlayLayout *self, Area room, bool is_narrow)
{
    Area strips = {0};

    if (is_narrow) {
        strips = place(self->strips, room, 0, dj_vec(0.5, 1));
        room.height -= strips.height > 0 ? strips.height + GAP : 0;
    }

    Area run = place(self->run, room, 0, dj_vec(1, 1));
    Area edits = place(self->edits, room, 0, dj_vec(0, 1));
    if (!is_narrow)
        strips = place(self->strips,
                       between(right_of(edits) + GAP, room.y, run.x - GAP, bottom_of(room)), 0,
                       dj_vec(0.5, 1));
    return MIN(MIN(run.y, edits.y), strips.y);
}

DjBox dj_play_layout_allocate(const DjPlayLayout *self, int width, int height)
{
    bool is_narrow = width < NARROW, is_low = height < LOW;
    int margin = is_narrow || is_low ? GAP : 2 * GAP;
    Area room = between(margin, GAP / 2, width - margin, height - margin);
    int top = place_top(self, room, is_narrow), bottom = place_bottom(self, room, is_narrow);
    Area middle = between(room.x, top + GAP, right_of(room), bottom - (is_low ? 1 : GAP));
    Area under_top = between(room.x, top, right_of(room), bottom_of(room));

    fill(self->scene, (Area){0, 0, width, height});
    place(self->hints, middle, HINTS_WIDTH, dj_vec(1, 0));
    place(self->message, text_column(middle), 0, dj_vec(0.5, 0));
    /* In a low window the result is a banner, so that the scene stays in sight. */
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->result), is_low && !is_narrow
                                                                     ? GTK_ORIENTATION_HORIZONTAL
                                                                     : GTK_ORIENTATION_VERTICAL);
    place(self->result, under_top, is_low || is_narrow ? room.width : RESULT_WIDTH, dj_vec(0.5, 1));
    if (is_narrow) {
        Area low_part = between(middle.x, height / 2, right_of(middle), bottom_of(middle));
        middle.height -= place(self->sliders, low_part, middle.width, dj_vec(0.5, 1)).height;
    } else {
        int covered = place(self->sliders, middle, SLIDERS_WIDTH, dj_vec(1, 1)).width;
        middle.width -= width < TEXT_WIDTH + 2 * (SLIDERS_WIDTH + margin) ? covered : 0;
    }
    place(self->prompt, text_column(middle), 0, dj_vec(0.5, 1));
    if (!is_low && self->has_tools)
        bottom -= PROMPT_HEIGHT + (is_narrow ? SLIDERS_HEIGHT : 0);
    return (DjBox){{0, top}, {width, MAX(top + 1, bottom)}};
}
