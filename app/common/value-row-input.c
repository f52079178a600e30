#include <glib/gi18n-lib.h>

#include "common/typed-value.h"
#include "common/value-row-private.h"
#include "common/widgets.h"
#include "modules/error.h"
#include "parts/values.h"

static void show_problem(DjValueRow *self, const GError *error)
{
    dj_text_show(self->problem, error ? error->message : "");
    dj_set_style(self->line, "dj-refused", error != NULL);
    for (int i = 0; i < self->n_fields; i++)
        gtk_accessible_update_state(
            GTK_ACCESSIBLE(self->fields[i].entry), GTK_ACCESSIBLE_STATE_INVALID,
            error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

void dj_value_row_revert(DjValueRow *self)
{
    for (int i = 0; i < self->n_fields; i++)
        if (is_typed_in(&self->fields[i]))
            gtk_editable_set_text(GTK_EDITABLE(self->fields[i].entry), self->fields[i].shown);
    show_problem(self, NULL);
}

void dj_value_row_enter(DjValueRow *self, const DjValue *value)
{
    g_autoptr(GError) error = NULL;
    char *before[MOST_FIELDS] = {NULL};

    if (self->showing)
        return;
    /* What was typed counts as shown from here on, so that the stored value may replace it. */
    for (int i = 0; i < self->n_fields; i++) {
        before[i] = self->fields[i].shown;
        self->fields[i].shown = g_strdup(field_text(&self->fields[i]));
    }
    bool stored = self->store(self, value, self->data, &error);
    for (int i = 0; i < self->n_fields; i++) {
        g_free(stored ? before[i] : self->fields[i].shown);
        if (!stored)
            self->fields[i].shown = before[i];
    }
    show_problem(self, error);
}

static bool is_blank(const char *text)
{
    return text[strspn(text, " \t\n")] == '\0';
}

void dj_value_row_enter_default(DjValueRow *self)
{
    g_autoptr(GError) error = NULL;

    if (self->property.flags & DJ_REQUIRED) {
        dj_refuse(&error, _("This needs a value."));
        show_problem(self, error);
    } else {
        dj_value_row_enter(self, NULL);
    }
}

void dj_value_row_enter_text(DjValueRow *self, const char *text)
{
    g_autoptr(GError) error = NULL;
    const char *absent = self->property.absent;
    DjValue value;

    if (is_blank(text) || (absent && g_ascii_strcasecmp(text, translate(self, absent)) == 0)) {
        dj_value_row_enter_default(self);
    } else if (dj_value_from_text(&self->property, text, self->min, self->max, &value, &error)) {
        dj_value_row_enter(self, &value);
        dj_value_clear(self->property.kind, &value);
    } else {
        show_problem(self, error);
    }
}

/* An axis that was not typed in is left NaN, which keeps each part's own. */
static bool read_axis(DjValueRow *self, int axis, double *number, GError **error)
{
    const Field *field = &self->fields[axis];
    DjVec fallback = self->property.fallback.vector;

    *number = NAN;
    if (!is_typed_in(field))
        return true;
    if (!is_blank(field_text(field)))
        return dj_number_from_text(field_text(field), self->property.unit, number, error);
    *number = axis == 0 ? fallback.x : fallback.y;
    return !(self->property.flags & DJ_REQUIRED) || dj_refuse(error, _("This needs a value."));
}

static bool has_typing(DjValueRow *self)
{
    for (int i = 0; i < self->n_fields; i++)
        if (is_typed_in(&self->fields[i]))
            return true;
    return false;
}

void dj_value_row_apply_typing(DjValueRow *self)
{
    g_autoptr(GError) error = NULL;
    DjValue value = {0};

    if (!has_typing(self))
        show_problem(self, NULL);
    else if (self->property.kind != DJ_VECTOR)
        dj_value_row_enter_text(self, field_text(&self->fields[0]));
    else if (read_axis(self, 0, &value.vector.x, &error) &&
             read_axis(self, 1, &value.vector.y, &error))
        dj_value_row_enter(self, &value);
    else
        show_problem(self, error);
}

static GPtrArray *rows_within(GtkWidget *widget)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    GPtrArray *rows = g_ptr_array_new();

    g_ptr_array_add(waiting, widget);
    for (guint i = 0; i < waiting->len; i++)
        for (GtkWidget *child = gtk_widget_get_first_child(waiting->pdata[i]); child;
             child = gtk_widget_get_next_sibling(child))
            g_ptr_array_add(DJ_IS_VALUE_ROW(child) ? rows : waiting, child);
    return rows;
}

char *dj_value_rows_apply(GtkWidget *widget)
{
    g_autoptr(GPtrArray) rows = rows_within(widget);
    char *refusal = NULL;

    for (guint i = 0; i < rows->len; i++) {
        DjValueRow *row = rows->pdata[i];

        dj_value_row_apply_typing(row);
        if (!refusal && gtk_widget_get_visible(row->problem))
            /* Translators: a property's name, then a sentence that says why. */
            refusal = g_strdup_printf(_("“%s” was not changed. %s"), dj_value_row_label(row),
                                      gtk_label_get_text(GTK_LABEL(row->problem)));
    }
    return refusal;
}

void dj_value_rows_revert(GtkWidget *widget)
{
    g_autoptr(GPtrArray) rows = rows_within(widget);

    for (guint i = 0; i < rows->len; i++)
        dj_value_row_revert(rows->pdata[i]);
}
