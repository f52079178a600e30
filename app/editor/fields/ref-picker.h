/* A toggle for a row of part references. While it is down the document is picking (see
 * document.h). Letting it up enters the picked parts in the row, and Escape cancels. */
#pragma once

#include "common/value-row.h"
#include "editor/document/document.h"

GtkWidget *dj_ref_picker_new(DjDocument *document, DjValueRow *row);
