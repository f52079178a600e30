/* Things that many tests do in the editor. */
#pragma once

#include "gui.h"

/* It stays where it is, so that there is something to see and nothing to wait for. */
#define ONE_PARTICLE "<particle id='first' at='0 0' fixed='true'/>"

#define assert_xml(part) assert_contains(gui_level_xml(), part)

/* Writes a level with this title and ONE_PARTICLE. */
const char *write_level(const char *name, const char *title);
/* With the Particle tool. */
void place_particle(double x, double y);
/* Of the selection. */
void make_prefab(const char *name);
/* Types into the side panel's row of this title. */
void set_row(const char *title, const char *text);
/* Clicks a button whose menu has a search field, and takes the first match. */
void add_from_menu(const char *button, const char *search);
void save_as(const char *path);
/* Saves the level, and makes a world of its file. The caller owns the world. */
DjWorld *saved_world(const char *path);
int count_saved_parts(const char *path);
/* False if there is no such file yet. */
bool file_says(const char *path, const char *part);
bool is_marked_unsaved(void);
/* The window's title, which may be marked as unsaved. */
bool shows_level(const char *title);
int count_tabs(void);
/* Opens a drop-down row of a dialog and clicks an item of it. */
void pick(const char *row_title, const char *item);
void quit(void);

/* ---- Playing ---- */

#define SCENE "DjPlayScene"

/* Exports a level or project to a file of this name in the test's folder, and returns its path. */
const char *export_pack_to(const char *source, const char *name);
/* Starts the player on a pack, and presses the title screen's button. */
void start_playing(const char *pack);
/* Starts the editor's play-test. */
void play_test(void);
/* Presses Run, and waits for the result to say this. */
void run_until(const char *result);
void drag_in_scene(double x1, double y1, double x2, double y2);
