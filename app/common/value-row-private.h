/* Shared by a value row's controls and the code that reads what is entered in them. */
#pragma once

#include "common/value-row.h"

enum { MOST_FIELDS = 2 };

typedef struct {
    GtkWidget *entry;
    char *shown; /* What the entry held before any typing. */
} Field;

struct _DjValueRow {
    GtkListBoxRow parent_instance;
    const DjRegistry *registry;
    DjProperty property;
    double min, max;
    DjStoreFunc store;
    void *data;
    bool showing; /* The controls are being set from the value, so their signals are ignored. */
    bool has_material; /* The default is a material's value. */

    GtkWidget *line, *label, *state, *reset, *gap, *unit, *problem;
    GtkWidget *control; /* A switch, a drop-down or a colour button. */
    Field fields[MOST_FIELDS];
    int n_fields;
};

static inline const char *translate(DjValueRow *self, const char *text)
{
    return dj_registry_translate(self->registry, text);
}

static inline const char *field_text(const Field *field)
{
    return gtk_editable_get_text(GTK_EDITABLE(field->entry));
}

static inline bool is_typed_in(const Field *field)
{
    return !g_str_equal(field_text(field), field->shown);
}

void dj_value_row_apply_typing(DjValueRow *self);
void dj_value_row_enter_default(DjValueRow *self);
