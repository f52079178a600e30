/* The probe's questions that are answered at once. Each gives NULL if it has no answer yet. An
 * argument of two things has a newline between them. */
#pragma once

#include <gtk/gtk.h>

/* probe-widgets.c */
GVariant *ask_count(const char *selector);
GVariant *ask_text(const char *selector);
GVariant *ask_property(const char *name_and_selector);
GVariant *ask_has_focus(const char *selector);
GVariant *ask_keys(const char *selector);
GVariant *ask_tree(const char *unused);
GVariant *ask_unnamed(const char *unused);

/* probe-screen.c */
GVariant *ask_focused(const char *unused);
GVariant *ask_box(const char *selector);
GVariant *ask_screenshot(const char *path_and_selector);
GVariant *ask_set_clipboard(const char *text);
GVariant *ask_end_clicks(const char *unused);
GVariant *ask_offer_file(const char *path);

/* probe-level.c */
GVariant *ask_camera(const char *selector);
GVariant *ask_look_at(const char *view);
GVariant *ask_frame(const char *selector);
GVariant *ask_level(const char *selector);
GVariant *ask_selection(const char *selector);

#define DONE g_variant_new_boolean(TRUE)
