/* Keeps a game's progress in the user's data folder, under the pack's identity. */
#pragma once

#include <dejeweled/game.h>
#include <glib.h>

typedef struct DjProgressFile DjProgressFile;

/* Borrows the game. */
DjProgressFile *dj_progress_file_new(DjGame *game);
void dj_progress_file_free(DjProgressFile *self);
const char *dj_progress_file_path(const DjProgressFile *self);

/* Merges what is stored into the game: or, with no file yet, what release 1 stored for the pack at
 * `pack_path`. A damaged file is set aside, and the error says where. */
bool dj_progress_file_load(DjProgressFile *self, const char *pack_path, GError **error);
/* Atomically, if anything has changed. What another window has stored is merged first. */
bool dj_progress_file_save(DjProgressFile *self, GError **error);

/* To and from a file of the user's choice, in the form that the browser's player uses too. */
bool dj_progress_file_export(DjProgressFile *self, const char *path, GError **error);
bool dj_progress_file_import(DjProgressFile *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjProgressFile, dj_progress_file_free)
