#pragma once

#include "editor/document/autosave.h"
#include "editor/document/kept-build.h"
#include "editor/window/tab.h"

struct _DjTab {
    AdwBin parent_instance;
    GSettings *settings;
    DjLevelFile *file;
    DjAutosave *autosave;
    DjKeptBuild *kept_build;
    DjLive *live;
    DjFinder *finder;
    DjCanvas *canvas;
    DjSavedFunc after_save;
    void *after_save_data;

    GtkRevealer *banner;
    GtkLabel *banner_label;
    GtkWidget *reload_button;
    GtkWidget *split;
    GtkPaned *panes;
    AdwBin *transport_bin;
    GtkLabel *hint;
};
