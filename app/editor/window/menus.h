/* The labels and keys of the window's commands, and all that is made from them and from the
 * commands of its parts: shortcuts, menus, the command palette and the shortcuts window. */
#pragma once

#include "editor/window/workspace.h"

typedef struct DjMenus DjMenus;

/* Adds the shortcuts to the workspace's window, fills `commands` and keeps `recent` up to date. */
DjMenus *dj_menus_new(DjWorkspace *workspace, GMenu *commands, GMenu *recent);
void dj_menus_free(DjMenus *self);
void dj_menus_show_command_palette(DjMenus *self);
void dj_menus_show_shortcuts(DjMenus *self);
