/* Shared by the window and its actions. */
#pragma once

#include "editor/window/closer.h"
#include "editor/window/menus.h"
#include "editor/window/opener.h"
#include "editor/window/recovery-offer.h"
#include "editor/window/window.h"

struct _DjWindow {
    AdwApplicationWindow parent_instance;
    DjWorkspace *workspace;
    DjOpener *opener;
    DjCloser *closer;
    DjMenus *menus;
    DjRecoveryOffer *recovery_offer; /* Or NULL. */

    AdwWindowTitle *title;
    GtkMenuButton *open_button, *menu_button;
    GtkWidget *back_button, *undo_button, *redo_button, *spinner;
    GtkWidget *level_buttons, *history_buttons;
    GMenu *recent_menu, *commands_menu;
    AdwBin *workspace_bin;
};

void dj_window_add_actions(DjWindow *self);
void dj_window_update_actions(DjWindow *self);
