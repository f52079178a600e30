/* A sheet is a clear page that holds what a part painted with dj_paint_kept(). It is laid over the
 * picture in one go, and is inked again only where its shapes have changed. */
#pragma once

#include "render/ink.h"

typedef struct DjSheets DjSheets;

DjSheets *dj_sheets_new(void);
void dj_sheets_free(DjSheets *sheets);
/* Lets the painter of `list`, which has been begun, keep shapes, if `cr` has whole pixels for
 * them. Sheets that the last such drawing did not use are dropped. */
void dj_sheets_begin(DjSheets *sheets, DjShapeList *list, const DjInking *inking, cairo_t *cr);
