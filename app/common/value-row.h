/* One row of a card, which shows and edits one value of any kind.
 *
 * What is typed is applied on Enter or on leaving the field, and dropped on Escape. Bad input
 * stays in the field, with the reason under it. An emptied field gives the default. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#include "common/common-value.h"

#define DJ_TYPE_VALUE_ROW (dj_value_row_get_type())
G_DECLARE_FINAL_TYPE(DjValueRow, dj_value_row, DJ, VALUE_ROW, GtkListBoxRow)

/* Stores a value, or refuses it with a reason. NULL asks for the default. */
typedef bool (*DjStoreFunc)(DjValueRow *row, const DjValue *value, void *data, GError **error);

/* Copies the declaration. One without a label is shown by its name. */
DjValueRow *dj_value_row_new(const DjRegistry *registry, const DjProperty *property,
                             DjStoreFunc store, void *data);
const DjProperty *dj_value_row_property(DjValueRow *self);
const char *dj_value_row_label(DjValueRow *self);
/* What stands in its first field. */
const char *dj_value_row_text(DjValueRow *self);
void dj_value_row_add_button(DjValueRow *self, GtkWidget *button);

/* Leaves alone a field that is being typed in. */
void dj_value_row_show(DjValueRow *self, DjCommonValue common);
/* Stores a value as if the user had entered it. */
void dj_value_row_enter(DjValueRow *self, const DjValue *value);
void dj_value_row_enter_text(DjValueRow *self, const char *text);
/* Drops what is typed. */
void dj_value_row_revert(DjValueRow *self);

/* Applies what is typed in all rows within `widget`. Gives the first refusal, with its row's
 * label, or NULL. */
char *dj_value_rows_apply(GtkWidget *widget);
/* Drops what is typed in all of them. */
void dj_value_rows_revert(GtkWidget *widget);
