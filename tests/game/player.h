/* Plays games for the tests, as a skin would. Points are in the world, in metres. */
#pragma once

#include <dejeweled/game.h>
#include <dejeweled/pack.h>

#include "support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjGame, dj_game_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjShapeList, dj_shape_list_free)

enum { MOUSE = 0, FINGER = DJ_POINTER_TOUCH };

#define VIEW "<view from='-5 -1' to='5 6.5'/>"
#define POINTS(...) (const DjVec[]){__VA_ARGS__}, DJ_COUNT(((const DjVec[]){__VA_ARGS__}))

DjGame *game_load(const char *path);
/* One of data/packs, with no progress. */
DjGame *game_fresh(const char *name);
/* The same, with every level open and every tool earned. */
DjGame *game_bundled(const char *name);
/* The same of release 1's packs, whose levels never change. */
DjGame *game_released(const char *name);
/* In one of data/examples, seen at 1280 by 720 pixels. */
DjGame *game_example(const char *name);
/* In a level with these children of <level>, seen at 80 pixels a metre if it has VIEW. */
DjGame *game_of_level(const char *format, ...) G_GNUC_PRINTF(1, 2);
void game_enter(DjGame *game, int level);
/* The other's stored progress. */
void game_take_progress(DjGame *game, DjGame *other);

void game_point(DjGame *game, DjPointerAction action, DjVec at, unsigned flags);
void game_tap(DjGame *game, DjVec at, unsigned flags);
/* Presses on the first point and moves through the rest. */
void game_hold(DjGame *game, unsigned flags, const DjVec *points, int count);
/* The same, and lets go. */
void game_drag(DjGame *game, unsigned flags, const DjVec *points, int count);
/* The index of the tool, or -1. */
int game_find_tool(const DjGame *game, const char *name);
void game_choose(DjGame *game, const char *tool);
void game_set(DjGame *game, const char *label, double value);
/* With these children of <solution>. */
DjPart *game_parse_solution(const char *children);
void game_set_build(DjGame *game, const char *children);
/* The level's stored solution, or the input that its parts give. */
void game_set_stored_solution(DjGame *game);

void game_wait(DjGame *game, double seconds);
/* Runs until the level is decided, for at most two minutes. */
DjPhase game_play_out(DjGame *game);

/* The types of the player's parts, in order: "particle particle rod". */
void game_assert_parts(const DjGame *game, const char *types);
/* One of the player's parts. */
const DjPart *game_part(const DjGame *game, int index);
void game_assert_at(const DjGame *game, int index, double x, double y);
/* Takes all the sounds that are due, and gives the volume of this kind's, or 0. */
double game_heard(DjGame *game, DjSoundKind kind);
