/* A command is a named action with what menus, shortcuts, the command palette and the shortcuts
 * window show of it. Each part of the editor lists its own in a table that ends with a NULL
 * action, and offers a GActionGroup that carries them out. */
#pragma once

#include <dejeweled/base.h>
#include <gtk/gtk.h>

typedef struct {
    const char *action;  /* Detailed, with its group's prefix: "canvas.flip::across". */
    const char *label;   /* Marked N_(). */
    const char *section; /* Marked N_(). */
    /* As gtk_shortcut_trigger_parse_string() reads them, or NULL. They are tried only after the
     * focused widget has passed the key by, so typing in a field is never a command. */
    const char *keys;
} DjCommand;

/* A controller that runs the commands of these tables, which end with NULL, on their keys. Menus
 * below the widget that it is added to show those keys. It keeps nothing of the tables. */
GtkEventController *dj_shortcuts_new(const DjCommand *const *tables);

/* `map` is a GActionMap of simple actions, and `names` has spaces between. */
void dj_actions_enable(void *map, const char *names, bool enabled);
