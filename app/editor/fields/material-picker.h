/* A button that lists the level's materials, and enters the chosen one in a row. */
#pragma once

#include "common/value-row.h"
#include "editor/document/document.h"

GtkWidget *dj_material_picker_new(DjDocument *document, DjValueRow *row);
