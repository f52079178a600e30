#include "proof/timeline.h"

#define FIRST_SPACING 15
#define FEWEST_KEYFRAMES 8
#define KEYFRAME_BYTES ((gsize)64 << 20)
#define MOST_EVENTS 4096

typedef struct {
    int frame;
    GBytes *snapshot; /* NULL for none. */
} Bookmark;

struct DjTimeline {
    DjWorld *world;
    int now; /* The world's frame, or -1 if its state is no longer part of the run. */
    int length;
    GError *failure;
    GPtrArray *keyframes; /* GBytes: the nth is of frame n * spacing. */
    int spacing;
    gsize keyframe_bytes;
    /* A viewer and a forecast take turns with the one world. These keep their places. */
    Bookmark captured, left;
    GArray *events, *sounds;
    DjInputLog input;
};

static void set_bookmark(Bookmark *bookmark, int frame, GBytes *snapshot)
{
    g_clear_pointer(&bookmark->snapshot, g_bytes_unref);
    *bookmark = (Bookmark){frame, snapshot};
}

static void drop_keyframe(DjTimeline *self, guint index)
{
    self->keyframe_bytes -= g_bytes_get_size(self->keyframes->pdata[index]);
    g_ptr_array_remove_index(self->keyframes, index);
}

static void add_keyframe(DjTimeline *self)
{
    GBytes *snapshot = dj_world_snapshot(self->world);

    g_ptr_array_add(self->keyframes, snapshot);
    self->keyframe_bytes += g_bytes_get_size(snapshot);

    guint count = self->keyframes->len;
    if (count > DJ_MOST_KEYFRAMES ||
        (count > FEWEST_KEYFRAMES && self->keyframe_bytes > KEYFRAME_BYTES)) {
        for (guint i = 1; i < self->keyframes->len; i++)
            drop_keyframe(self, i);
        self->spacing *= 2;
    }
}

/* Makes the world's log agree with ours from `frame` on. */
static void send_input(DjTimeline *self, int frame)
{
    const DjInput *log = self->input.items;
    int first = self->input.count;

    while (first > 0 && log[first - 1].frame >= frame)
        first--;
    dj_world_cut_input(self->world, frame);
    for (int i = first; i < self->input.count; i++)
        dj_world_add_input(self->world, &log[i]);
}

DjTimeline *dj_timeline_new(const DjLevel *level, const DjInputLog *input, GError **error)
{
    DjWorld *world = dj_world_new(level, error);
    if (!world)
        return NULL;

    DjTimeline *self = g_new0(DjTimeline, 1);
    self->world = world;
    self->keyframes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    self->spacing = FIRST_SPACING;
    self->events = g_array_new(FALSE, FALSE, sizeof(DjEvent));
    self->sounds = g_array_new(FALSE, FALSE, sizeof(DjEvent));
    if (input)
        self->input = dj_input_log_copy(input);
    send_input(self, 0);
    add_keyframe(self);
    return self;
}

void dj_timeline_free(DjTimeline *self)
{
    set_bookmark(&self->captured, 0, NULL);
    set_bookmark(&self->left, 0, NULL);
    free(self->input.items);
    g_array_unref(self->events);
    g_array_unref(self->sounds);
    g_ptr_array_unref(self->keyframes);
    g_clear_error(&self->failure);
    dj_world_free(self->world);
    g_free(self);
}

static void record_events(DjTimeline *self)
{
    int count;
    const DjEvent *events = dj_world_events(self->world, &count);

    for (int i = 0; i < count; i++)
        if (g_str_equal(events[i].name, DJ_EVENT_SOUND))
            g_array_append_val(self->sounds, events[i]);
        else if (self->events->len < MOST_EVENTS || g_str_equal(events[i].name, DJ_EVENT_WON) ||
                 g_str_equal(events[i].name, DJ_EVENT_LOST))
            g_array_append_val(self->events, events[i]);
    if (self->sounds->len > 2 * MOST_EVENTS)
        g_array_remove_range(self->sounds, 0, self->sounds->len - MOST_EVENTS);
}

static Bookmark nearest_bookmark(const DjTimeline *self, int frame)
{
    int index = MIN(frame / self->spacing, (int)self->keyframes->len - 1);
    Bookmark best = {index * self->spacing, self->keyframes->pdata[index]};
    const Bookmark others[] = {self->captured, self->left};

    for (int i = 0; i < DJ_COUNT(others); i++)
        if (others[i].snapshot && others[i].frame <= frame && others[i].frame > best.frame)
            best = others[i];
    return best;
}

static void jump(DjTimeline *self, Bookmark to)
{
    int from = self->now;
    bool is_kept = from < 0 || nearest_bookmark(self, from).frame == from;
    GBytes *left = is_kept ? NULL : dj_world_snapshot(self->world);

    dj_world_restore(self->world, to.snapshot);
    self->now = to.frame;
    if (left)
        set_bookmark(&self->left, from, left);
}

static void forget_events_after(GArray *events, int frame)
{
    while (events->len > 0 && g_array_index(events, DjEvent, events->len - 1).frame > frame)
        g_array_set_size(events, events->len - 1);
}

static void forget_after(DjTimeline *self, int frame)
{
    self->length = frame;
    g_clear_error(&self->failure);
    if (self->now > frame)
        self->now = -1;
    if (self->captured.frame > frame)
        set_bookmark(&self->captured, 0, NULL);
    if (self->left.frame > frame)
        set_bookmark(&self->left, 0, NULL);
    while ((int)self->keyframes->len - 1 > frame / self->spacing)
        drop_keyframe(self, self->keyframes->len - 1);
    forget_events_after(self->events, frame);
    forget_events_after(self->sounds, frame);
}

/* A frame that once ran can fail later, when a plugin has been stopped. The run then ends there. */
static void step(DjTimeline *self)
{
    GError *failure = NULL;

    if (!dj_world_step(self->world, &failure)) {
        forget_after(self, self->now);
        self->failure = failure;
        self->now = -1;
        jump(self, nearest_bookmark(self, self->length));
    } else if (++self->now > self->length) {
        self->length = self->now;
        record_events(self);
        if (self->now % self->spacing == 0)
            add_keyframe(self);
    }
}

bool dj_timeline_approach(DjTimeline *self, int frame)
{
    g_return_val_if_fail(frame >= 0, true);

    if (self->failure)
        frame = MIN(frame, self->length);
    if (self->now != frame) {
        Bookmark nearest = nearest_bookmark(self, frame);
        if (self->now > frame || self->now < nearest.frame)
            jump(self, nearest);
        else
            step(self);
    }
    return self->now == frame;
}

DjWorld *dj_timeline_world(DjTimeline *self)
{
    return self->world;
}

DjFrame *dj_timeline_capture(DjTimeline *self)
{
    g_return_val_if_fail(self->now >= 0, NULL);

    set_bookmark(&self->captured, self->now, dj_world_snapshot(self->world));
    return dj_frame_capture(self->world);
}

int dj_timeline_length(const DjTimeline *self)
{
    return self->length;
}

const GError *dj_timeline_failure(const DjTimeline *self)
{
    return self->failure;
}

const GArray *dj_timeline_events(const DjTimeline *self)
{
    return self->events;
}

const GArray *dj_timeline_sounds(const DjTimeline *self)
{
    return self->sounds;
}

int dj_timeline_n_keyframes(const DjTimeline *self)
{
    return (int)self->keyframes->len;
}

static uint64_t hash_after_first_step(DjTimeline *self, const char *action)
{
    jump(self, nearest_bookmark(self, 0));
    dj_world_cut_input(self->world, 0);
    if (action)
        dj_world_add_input(self->world, &(DjInput){0, action, .value = 1});
    dj_world_step(self->world, NULL);
    self->now = -1;
    send_input(self, 0);
    return dj_world_hash(self->world);
}

bool dj_timeline_answers_to(DjTimeline *self, const char *action)
{
    uint64_t untouched = hash_after_first_step(self, NULL);

    return hash_after_first_step(self, action) != untouched;
}

void dj_timeline_add_input(DjTimeline *self, const DjInput *input)
{
    g_return_if_fail(input->frame >= 0);

    dj_input_log_add(&self->input, input);
    send_input(self, input->frame);
    if (input->frame <= self->length)
        forget_after(self, input->frame);
}
