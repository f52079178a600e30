/* Rows that edit the declared properties of one part or of many at once: the inspector, and the
 * options of formats and stamps. With no row to show, it hides.
 *
 * Signals:
 *   "changed"  after the user has changed a value
 */
#pragma once

#include <adwaita.h>

#include "editor/document/document.h"

#define DJ_TYPE_PROPERTY_ROWS (dj_property_rows_get_type())
G_DECLARE_FINAL_TYPE(DjPropertyRows, dj_property_rows, DJ, PROPERTY_ROWS, AdwBin)

/* Changes `options`, from dj_part_new_options(), in place, and keeps a reference to it. */
GtkWidget *dj_property_rows_new_for_options(const DjRegistry *registry, DjPart *options);
void dj_property_rows_set_options(DjPropertyRows *self, DjPart *options);

/* Shows the properties that the parts in the slots have in common, and follows the document.
 * Each change is one undoable edit. */
GtkWidget *dj_property_rows_new(DjDocument *document);
void dj_property_rows_set_slots(DjPropertyRows *self, const int *slots, int count);

/* The types' own properties, as at first; the id, name, group and so on; the look; or the
 * material. */
typedef enum {
    DJ_ROWS_OF_TYPE,
    DJ_ROWS_OF_NAMES,
    DJ_ROWS_OF_LOOK,
    DJ_ROWS_OF_MATERIAL
} DjRowSubject;
void dj_property_rows_set_subject(DjPropertyRows *self, DjRowSubject subject);

/* Whether to offer a property. */
typedef bool (*DjPropertyFilter)(const DjProperty *property, void *data);
void dj_property_rows_set_filter(DjPropertyRows *self, DjPropertyFilter filter, void *data);

/* Applies what is typed but not yet entered. False if a row is left with bad input, which it
 * explains. Call it before reading the options. */
bool dj_property_rows_apply(DjPropertyRows *self);
/* Applies what is typed in all value rows within `widget`, before they turn to other parts. Bad
 * input is dropped, and the user is told. */
void dj_value_rows_leave(GtkWidget *widget, DjDocument *document);
