/* Shared by the Pack panel's layout and its actions. */
#pragma once

#include "common/worker.h"
#include "editor/pack/pack-chart.h"
#include "editor/pack/pack-levels.h"
#include "editor/pack/pack-panel.h"

struct _DjPackPanel {
    AdwBin parent_instance;
    const DjRegistry *registry;
    DjProject *project;
    DjPart *settings; /* A copy of the manifest, which the rows change. */
    char *current;
    DjOpenLevelFunc find_open;
    void *find_data;
    DjPreviews *previews;
    DjWorker *verifier;
    GActionMap *actions;

    DjPackLevels *levels;
    DjPackChart *chart;
    GtkWidget *stack, *file, *unsaved, *rows, *entry, *verify, *verifying, *progress;
};

/* Takes `project`, which may be NULL. */
void dj_pack_panel_set_project(DjPackPanel *self, DjProject *project);
/* Makes sure that the open project is on disk, before another takes its place. */
bool dj_pack_panel_save(DjPackPanel *self, GError **error);
void dj_pack_panel_start_verifying(DjPackPanel *self);
void dj_pack_panel_start_searching(DjPackPanel *self);
void dj_pack_panel_update_actions(DjPackPanel *self);
