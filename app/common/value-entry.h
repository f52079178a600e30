/* An entry that ends in an ellipsis when its text does not fit, unless it has the focus. Its
 * tooltip is then the whole text.
 *
 * Properties:
 *   "shortened"  whether it is drawn so (read-only, and not notified)
 */
#pragma once

#include <gtk/gtk.h>

#define DJ_TYPE_VALUE_ENTRY (dj_value_entry_get_type())
G_DECLARE_FINAL_TYPE(DjValueEntry, dj_value_entry, DJ, VALUE_ENTRY, GtkEntry)
