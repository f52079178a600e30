/* Things that many tests do in the editor. */
#pragma once

#include "gui.h"

/* One particle that stays where it is, so that there is something to see and nothing to wait for.
 */
#define ONE_PARTICLE "<particle id='first' at='0 0' fixed='true'/>"

/* Writes a level with this title and ONE_PARTICLE, making its folder if need be. */
const char *write_level(const char *name, const char *title);
/* With the Particle tool. */
void place_particle(double x, double y);
int count_saved_parts(const char *path);
bool is_marked_unsaved(void);
/* The window's title, which may be marked as unsaved. */
bool shows_level(const char *title);
int count_tabs(void);
/* Opens a drop-down row of a dialog and clicks an item of it. */
void pick(const char *row_title, const char *item);

/* ---- Playing ---- */

#define SCENE "DjPlayScene"

/* Exports a level or project to a file of this name in the test's folder, and returns its path. */
const char *export_pack_to(const char *source, const char *name);
/* Starts the player on a pack, and presses the title screen's button. */
void start_playing(const char *pack);
/* Presses Run, and waits for the result to say this. */
void run_until(const char *result);
void drag_in_scene(double x1, double y1, double x2, double y2);
void quit(void);
