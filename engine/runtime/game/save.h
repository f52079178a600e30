/* A player's progress through a pack, and its text, which docs/level-format.md describes. */
#pragma once

#include "parts/parts.h"

typedef struct {
    char *id;
    bool is_passed; /* The next level is open. Unlike a win, a demotion takes this away. */
    bool is_won;
    double best_cost;
    int best_frames;
    int n_hints; /* That have been opened. */
    char *build; /* A share code, or NULL. */
    int frame;   /* At which a game that is played by hand was left. */
    char *spare; /* A build that no longer fitted the level, or NULL. */
    /* What has changed in this sitting, and so stands in a merge. */
    bool has_new_rank, has_new_build;
} DjLevelSave;

/* Start it as {0}. It owns its strings. */
typedef struct {
    char *pack_id;
    char *last_id; /* Of the level that was last played, or NULL. */
    DJ_ARRAY(DjLevelSave) levels;
    DjTable indices; /* By id. */
} DjSave;

void dj_save_clear(DjSave *save);
/* Adds it at the end if need be. It may move at the next call. */
DjLevelSave *dj_save_level(DjSave *save, const char *id);
/* Returns whether the win is the best so far: the cheapest, or as cheap and the quickest. */
bool dj_level_save_score(DjLevelSave *level, double cost, int frames);
void dj_save_merge(DjSave *save, const DjSave *stored);

/* For free(). */
char *dj_save_write(const DjSave *save);
/* Fills an empty save, which must be cleared even if this fails. */
bool dj_save_read(DjSave *save, const char *text, size_t size, DjFault *fault);
