/* Shared by a value row's controls and the code that reads what is entered in them. */
#pragma once

#include "editor/panels/value-row.h"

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
    bool is_narrowed; /* By more than the declaration. */
    DjStoreFunc store;
    void *data;
    bool showing; /* The controls are changing because the value has, not by the user's hand. */
    bool sliding;

    GtkWidget *line, *label, *state, *reset, *unit, *problem;
    GtkWidget *control;        /* A switch, a drop-down or a colour button. */
    GtkWidget *slider, *scale; /* NULL until needed. The first holds the second. */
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
void dj_value_row_enter_number(DjValueRow *self, double number);
void dj_value_row_update_slider(DjValueRow *self);
