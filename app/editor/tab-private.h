#pragma once

#include "editor/autosave.h"
#include "editor/tab.h"

struct _DjTab {
    AdwBin parent_instance;
    GSettings *settings;
    DjLevelFile *file;
    DjAutosave *autosave;
    DjLive *live;
    DjCanvas *canvas;
    DjSavedFunc after_save;

    GtkRevealer *banner;
    GtkLabel *banner_label;
    GtkWidget *reload_button;
    GtkWidget *split;
    GtkPaned *panes;
    AdwBin *transport_bin;
    GtkLabel *hint;
};
