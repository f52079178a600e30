#include <glib/gi18n-lib.h>

#include "edit/edit.h"
#include "editor/live/live-private.h"

const DjCommand dj_live_commands[] = {
    {"live.play", N_("Play or Pause"), N_("Playback"), "F5|<Control>space"},
    {"live.reset", N_("Back to the Start"), N_("Playback"), "<Shift>F5|Home"},
    {"live.step-forward", N_("Next Frame"), N_("Playback"), "period"},
    {"live.step-back", N_("Previous Frame"), N_("Playback"), "comma"},
    {"live.loop", N_("Loop"), N_("Playback"), "<Control><Shift>l"},
    {"live.loads", N_("Colour by Load"), N_("Playback"), "F7"},
    {"live.paths", N_("Show Paths and the Last Run"), N_("Playback"), NULL},
    {"live.muted", N_("Mute"), N_("Playback"), NULL},
    {"live.solution", N_("Run with the Solution"), N_("Playback"), NULL},
    {"live.use-pose", N_("Use This Pose"), N_("Playback"), NULL},
    {"live.close-trial", N_("Close the Verifier’s Run"), N_("Playback"), NULL},
    {NULL},
};

static void on_play(GSimpleAction *action, GVariant *state, void *self)
{
    dj_live_set_playing(self, g_variant_get_boolean(state));
}

static void on_reset(GSimpleAction *action, GVariant *unused, void *self)
{
    dj_live_reset(self);
}

static void step(DjLive *self, int frames)
{
    dj_live_set_playing(self, false);
    dj_live_seek(self, dj_live_position(self) + frames);
}

static void on_step_forward(GSimpleAction *action, GVariant *unused, void *self)
{
    step(self, 1);
}

static void on_step_back(GSimpleAction *action, GVariant *unused, void *self)
{
    step(self, -1);
}

static void on_loop(GSimpleAction *action, GVariant *state, void *self)
{
    DJ_LIVE(self)->loops = g_variant_get_boolean(state);
    dj_live_refresh(self);
}

static void on_loads(GSimpleAction *action, GVariant *state, void *self)
{
    DJ_LIVE(self)->shows_loads = g_variant_get_boolean(state);
    dj_live_refresh(self);
}

static void on_paths(GSimpleAction *action, GVariant *state, void *self)
{
    DJ_LIVE(self)->shows_paths = g_variant_get_boolean(state);
    DJ_LIVE(self)->trail_revision++;
    dj_live_refresh(self);
}

static void on_solution(GSimpleAction *action, GVariant *state, void *self)
{
    DJ_LIVE(self)->shows_solution = g_variant_get_boolean(state);
    dj_live_rerun(self);
}

static void on_close_trial(GSimpleAction *action, GVariant *unused, void *self)
{
    DJ_LIVE(self)->has_trial = false;
    dj_live_rerun(self);
}

/* The pose becomes frame 0, so that is where the playhead goes: the picture stays as it was. */
static void on_use_pose(GSimpleAction *action, GVariant *unused, void *data)
{
    DjLive *self = data;
    g_autoptr(DjFrame) frame = dj_frame_ref(self->frame);
    g_autoptr(GError) error = NULL;
    DjLevel *level = dj_document_begin(self->document, _("Use This Pose"), NULL);

    if (!dj_edit_take_pose(level, frame, &error)) {
        dj_document_cancel(self->document);
        dj_document_tell(self->document, "%s", error->message);
        return;
    }
    dj_live_reset(self);
    dj_document_commit(self->document);
}

void dj_live_add_actions(DjLive *self)
{
    static const GActionEntry entries[] = {
        {"play", NULL, NULL, "false", on_play},
        {"reset", on_reset},
        {"step-forward", on_step_forward},
        {"step-back", on_step_back},
        {"loop", NULL, NULL, "false", on_loop},
        {"loads", NULL, NULL, "false", on_loads},
        {"paths", NULL, NULL, "true", on_paths},
        {"solution", NULL, NULL, "true", on_solution},
        {"use-pose", on_use_pose},
        {"close-trial", on_close_trial},
    };

    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
}

static GSimpleAction *find(DjLive *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void set_state(DjLive *self, const char *name, bool state)
{
    g_simple_action_set_state(find(self, name), g_variant_new_boolean(state));
}

void dj_live_update_actions(DjLive *self)
{
    bool has_moved = self->frame && dj_frame_number(self->frame) > 0;

    set_state(self, "play", self->is_playing);
    set_state(self, "loop", self->loops);
    set_state(self, "loads", self->shows_loads);
    set_state(self, "paths", self->shows_paths);
    set_state(self, "solution", self->shows_solution);
    g_simple_action_set_enabled(find(self, "solution"),
                                dj_live_has_solution(self) && !self->has_trial);
    g_simple_action_set_enabled(find(self, "use-pose"), has_moved);
    g_simple_action_set_enabled(find(self, "close-trial"), self->has_trial);
}
