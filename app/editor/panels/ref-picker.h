/* A toggle for a row of part references. While it is down, the parts that the row names are
 * selected and the user changes that selection; letting it up enters them in the row and brings
 * back the selection from before. */
#pragma once

#include "editor/panels/value-row.h"

GtkWidget *dj_ref_picker_new(DjDocument *document, DjValueRow *row);
bool dj_ref_picker_is_active(DjValueRow *row);
