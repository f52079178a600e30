/* Shared by the view and its actions. */
#pragma once

#include "player/play-layout.h"
#include "player/play-view.h"

struct _DjPlayView {
    GtkWidget parent_instance;
    DjPlayLayout layout;
    GtkWidget *run_button, *hint_button, *clear_button, *restart_button;
    GtkWidget *tools, *keys;
    GMenu *menu;
    GSimpleActionGroup *actions;
    int level; /* As they were when it was last revised. */
    DjPhase phase;
    guint message_timer;
};

void dj_play_view_add_actions(DjPlayView *self, GSettings *settings);
void dj_play_view_update_actions(DjPlayView *self);
