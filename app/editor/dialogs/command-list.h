/* Commands as people see them: translated, and gathered by section. The main menu, the command
 * palette and the shortcuts window are each made from such a list. */
#pragma once

#include "common/command.h"

typedef struct {
    char *action, *label, *section;
    char *keys; /* May be NULL. */
} DjListedCommand;

/* An array of DjListedCommand from these tables, which end with NULL. */
GPtrArray *dj_command_list_new(const DjCommand *const *tables);
/* Copies its text, which is already translated, to the end of its section. */
void dj_command_list_add(GPtrArray *list, const DjCommand *command);

/* Shows the first of a command's keys. */
GtkWidget *dj_command_keys_label_new(const DjListedCommand *command);
/* A window that finds a command by name and runs it on `parent`. Takes the list. */
GtkWidget *dj_command_palette_new(GtkWindow *parent, GPtrArray *list);
/* A window of all commands that have a key. */
GtkWidget *dj_shortcuts_window_new(GtkWindow *parent, const GPtrArray *list);
