/* What the editor remembers between runs. The keys are in data/org.dejeweled.Editor.gschema.xml. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#define DJ_APPLICATION_ID "org.dejeweled.Editor"

#define DJ_SWITCHED_OFF_KEY "switched-off-plugins"
#define DJ_MUTED_KEY "muted"
#define DJ_LOADS_KEY "loads"
#define DJ_RECENT_KEY "recent-files"

GSettings *dj_settings_new(GError **error);

/* Adds `name` to the list of strings under `key`, or takes it out. */
void dj_settings_set_listed(GSettings *settings, const char *key, const char *name, bool is_listed);

/* Paths, newest first. */
GStrv dj_recent_files(GSettings *settings);
void dj_recent_add(GSettings *settings, const char *path);
void dj_recent_remove(GSettings *settings, const char *path);
/* The folder of the newest, where a file chooser should start; or NULL. */
char *dj_recent_folder(GSettings *settings);
