/* The Rules page's list of the level's materials, each of which opens to be edited in place. */
#pragma once

#include <gtk/gtk.h>

#include "editor/document/document.h"

GtkWidget *dj_materials_section_new(DjDocument *document);
