/* Holds one horizontal GtkPaned, and describes its divider in a way that can be remembered from
 * one size of window to another. Make the paned unfocusable: GTK hands it the focus of any button
 * that hides itself, and Home or an arrow would then move the divider.
 *
 * Properties, of which one is to be set:
 *   "share"      the start child's share of the width
 *   "end-width"  the end child's width in pixels
 */
#pragma once

#include <gtk/gtk.h>

#define DJ_TYPE_SPLIT (dj_split_get_type())
G_DECLARE_FINAL_TYPE(DjSplit, dj_split, DJ, SPLIT, GtkWidget)
