#pragma once

#include "editor/canvas/palette.h"
#include "editor/command-list.h"
#include "editor/panels/side-panel.h"
#include "editor/tab.h"
#include "editor/window.h"

typedef enum { DJ_MODE_START, DJ_MODE_LOADING, DJ_MODE_EDIT, DJ_MODE_PLAY_TEST } DjWindowMode;

struct _DjWindow {
    AdwApplicationWindow parent_instance;
    const DjRegistry *registry;
    GSettings *settings;
    DjWindowMode mode;
    DjTab *front; /* The tab being edited; NULL in the other modes. */
    DjSidePanel *side_panel;
    GtkEventController *tool_shortcuts;
    int n_loading;         /* Reads that are under way. */
    GPtrArray *recoveries; /* DjRecovery, while the user is asked about them. */
    char *pack_to_edit;    /* While the user is asked about it. */
    char *file_to_import;  /* Likewise. */
    bool closing;          /* The window goes once its tabs are dealt with. */
    bool closed;

    AdwWindowTitle *title;
    GtkMenuButton *open_button;
    GtkMenuButton *menu_button;
    GtkWidget *back_button;
    GtkWidget *undo_button;
    GtkWidget *redo_button;
    GtkWidget *spinner;
    GtkWidget *level_buttons;
    GtkWidget *history_buttons;
    GMenu *recent_menu;
    GMenu *commands_menu;
    AdwToastOverlay *toasts;
    GtkStack *stack;
    AdwBin *start_bin;
    AdwBin *play_test_bin;
    DjPalette *palette;
    GtkWidget *split;
    GtkPaned *panes;
    GtkWidget *tab_bar;
    AdwTabView *tabs;
};

/* window.c */
void dj_window_set_mode(DjWindow *self, DjWindowMode mode);
/* Brings the header and the actions up to date. */
void dj_window_refresh(DjWindow *self);
/* Plain text, in passing. */
void dj_window_tell(DjWindow *self, const char *text);
/* Where a chooser of files to read should start, or NULL. */
char *dj_window_folder(DjWindow *self);
DjPackPanel *dj_window_pack_panel(DjWindow *self);
/* NULL if none is open. */
DjProject *dj_window_project(DjWindow *self);

/* window-tabs.c */
void dj_window_init_tabs(DjWindow *self);
/* Puts a new tab in front. Takes `recovery`, which may be NULL. */
DjTab *dj_window_add_tab(DjWindow *self, DjLevelFile *file, DjRecovery *recovery);
void dj_window_show_tab(DjWindow *self, DjTab *tab);
/* Each gives NULL if there is no such tab. */
DjTab *dj_window_selected_tab(DjWindow *self);
DjTab *dj_window_nth_tab(DjWindow *self, int index);
DjTab *dj_window_find_tab(DjWindow *self, const char *path);
/* Hands the palette, the side panel and the commands to the tab that the mode calls for. */
void dj_window_update_front(DjWindow *self);

/* window-actions.c */
void dj_window_init_actions(DjWindow *self);
void dj_window_update_actions(DjWindow *self);

/* window-commands.c */
void dj_window_init_commands(DjWindow *self);
void dj_window_update_shortcuts(DjWindow *self);
void dj_window_show_command_palette(DjWindow *self);
void dj_window_show_shortcuts(DjWindow *self);

/* window-open.c */
void dj_window_init_drop(DjWindow *self);
void dj_window_choose_and_open(DjWindow *self);
void dj_window_open_path(DjWindow *self, const char *path);
/* Opens a level that has no file until it is saved, such as an example. */
void dj_window_open_copy(DjWindow *self, const char *path);
/* Counts a background read in or out, with 1 or -1. */
void dj_window_count_loading(DjWindow *self, int change);

/* window-packs.c */
/* Returns the path of its first level, or NULL. */
char *dj_window_open_project(DjWindow *self, const char *path);
/* Opens the project beside this level that lists it, if there is one and no other is open. */
void dj_window_find_project(DjWindow *self, const char *level_path);
void dj_window_open_pack(DjWindow *self, const char *path);

/* window-close.c */
void dj_window_init_closing(DjWindow *self);

/* window-import.c and window-export.c */
void dj_window_import(DjWindow *self);
/* `paths` ends with NULL. Some format must be able to read. */
void dj_window_import_paths(DjWindow *self, const char *const *paths);
void dj_window_export(DjWindow *self, bool whole_pack);
