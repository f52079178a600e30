#pragma once

#include "editor/live/live.h"
#include "player/build-view.h"

struct _DjBuildView {
    AdwBin parent_instance;
    DjLevel *level;       /* The designer's, without its solution. */
    DjDocument *document; /* The build. */
    int first_slot;
    GStrv locked;
    DjLive *live;
    GSimpleActionGroup *actions;

    GPtrArray *faults; /* Text. */
    double cost;
    DjOutcome outcome;
    int decided_frame;
    guint n_inputs;
    bool was_playing;
    struct {
        DjPart *solution; /* Or NULL. */
        int frame;
    } abandoned;  /* The unfinished run that was last given up, for Undo. */
    bool is_over; /* The result is final: nothing but its button works. */

    GtkWidget *canvas, *rows; /* NULL if there is nothing to build. */
    GtkWidget *pane;

    /* From the template. */
    AdwToastOverlay *toasts;
    AdwBin *palette_bin, *canvas_bin, *rows_bin, *clock_bin;
    GtkOverlay *stage;
    GtkWidget *hint_bar, *side, *edit_buttons, *faults_box, *result, *retry_button;
    GtkLabel *hint, *tool_hint, *cost_label, *faults_label, *result_heading, *result_text;
    GtkLabel *adjustables;
    GtkLevelBar *budget_bar;
    GtkButton *run_button, *accept_button;
};

void dj_build_view_add_actions(DjBuildView *self);
void dj_build_view_update_actions(DjBuildView *self);
/* Whether the player has built anything. */
bool dj_build_view_has_parts(DjBuildView *self);
/* Puts a solution's parts in place of the player's own, as one undoable edit. */
bool dj_build_view_replace_parts(DjBuildView *self, const DjPart *solution, const char *label,
                                 GError **error);
void dj_build_view_check(DjBuildView *self);
