/* How far a player has come in one pack, kept in a file in the user's data folder. A pack is known
 * by its title and author, and a level by its file, so progress outlasts a new edition. */
#pragma once

#include <dejeweled/pack.h>

typedef struct DjSavedGame DjSavedGame;

typedef struct {
    double cost;
    int frames;
} DjScore;

/* Borrows the pack. Starts with no progress. */
DjSavedGame *dj_saved_game_new(const DjPack *pack, const char *pack_path);
void dj_saved_game_free(DjSavedGame *self);
const char *dj_saved_game_path(const DjSavedGame *self);
/* Having no file yet is no failure. A damaged file is set aside, and the error says where. */
bool dj_saved_game_load(DjSavedGame *self, GError **error);
/* Atomically, if anything has changed. */
bool dj_saved_game_save(DjSavedGame *self, GError **error);

bool dj_saved_game_is_open(const DjSavedGame *self, int level);
/* False if the level has never been won. The cheapest win is the best, and then the quickest. */
bool dj_saved_game_best(const DjSavedGame *self, int level, DjScore *score);
/* The tools that the pack holds back until a level is won, and that have not been earned yet. */
GStrv dj_saved_game_locked_tools(const DjSavedGame *self);

/* Returns whether it is the best so far. */
bool dj_saved_game_win(DjSavedGame *self, int level, DjScore score);
/* Returns the level to play next: the same, or the one below if the pack demotes. */
int dj_saved_game_lose(DjSavedGame *self, int level);

/* The <solution> last worked on, or NULL, and the frame at which its run was left. */
DjPart *dj_saved_game_build(const DjSavedGame *self, int level, int *frame, GError **error);
void dj_saved_game_set_build(DjSavedGame *self, int level, const DjPart *solution, int frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjSavedGame, dj_saved_game_free)
