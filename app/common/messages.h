/* Telling the user things that need no answer. The text is plain, and may quote a file name that is
 * not UTF-8. */
#pragma once

#include <adwaita.h>

/* Shows a toast at once, in place of the last one. With 0 seconds it stays. The overlay owns it. */
AdwToast *dj_toast_show(AdwToastOverlay *overlay, const char *text, guint seconds);
/* Paragraphs of an array of text. Those that would not fit are counted. */
char *dj_notes_join(const GPtrArray *notes);
/* For the widgets that take nothing but markup. */
char *dj_text_to_markup(const char *text);
