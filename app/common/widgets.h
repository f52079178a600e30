/* The small widgets that panels and dialogs are made of. Text is always shown as it is, never as
 * markup. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#include "common/status.h"

/* A column of sections. */
GtkWidget *dj_column_new(void);
/* A scrolled window that holds such a column, with margins. */
GtkWidget *dj_page_new(GtkWidget *column);
/* A heading over `content`. `aside`, which may be NULL, goes at the heading's end. */
GtkWidget *dj_section_new(const char *title, GtkWidget *aside, GtkWidget *content);
/* A list box with rounded corners. `empty`, which may be NULL, shows while it has no rows. */
GtkWidget *dj_card_new(const char *empty);
/* Empties the card and gives true, unless its rows were made for this same `key`. */
bool dj_card_renew(GtkWidget *card, const char *key);
/* A row that holds `content` and cannot be activated. */
GtkWidget *dj_card_row_new(GtkWidget *content);
/* Appends such a row, and returns it. */
GtkWidget *dj_card_add(GtkWidget *card, GtkWidget *content);

/* One line, shortened to fit. `style` may be NULL. */
GtkWidget *dj_label_new(const char *text, const char *style);
/* Text that wraps. */
GtkWidget *dj_note_new(const char *text, const char *style);
/* A row of widgets, ending with NULL. */
GtkWidget *dj_line_new(GtkWidget *first, ...) G_GNUC_NULL_TERMINATED;
/* Gives `button` a flat look, an icon and a name. */
GtkWidget *dj_icon_button(GtkWidget *button, const char *icon, const char *name);
/* For a button that dj_name_widget() has named: GTK 4.8 would name it after its new icon. */
void dj_button_change_icon(GtkWidget *button, const char *icon);
/* A cross that says what it removes. */
GtkWidget *dj_remove_button_new(const char *what);
/* Hides the label if `text` is NULL or empty. */
void dj_text_show(GtkWidget *label, const char *text);
void dj_set_style(GtkWidget *widget, const char *style, bool is_set);
void dj_set_accessible_name(GtkWidget *widget, const char *name);
/* Sets the tooltip and the accessible name. */
void dj_name_widget(GtkWidget *widget, const char *name);

GtkWidget *dj_status_dot_new(DjStatus status);
/* A dot and text that wraps. */
GtkWidget *dj_status_line_new(DjStatus status, const char *text);

/* Calls `callback` with `object` when the focus leaves `widget`. */
void dj_on_focus_leave(GtkWidget *widget, GCallback callback, void *object);
