/* Drives the real editor with a real pointer and keyboard.
 *
 * Each test program has its own X server and session bus, and each test its own home folder. Any
 * warning in the editor is fatal, and fails the test. Input functions return once the editor has
 * handled the input; for what comes later, such as a worker's result, use gui_wait(). A failure
 * leaves a screenshot and a list of widgets in the folder of gui_screenshot(). All that is
 * returned belongs to the test.
 *
 * A selector finds widgets that are on screen, those of menus and the newest window first. It is
 * steps joined by " > ", each of which looks inside the one before:
 *   DjCanvas           by type               #undo_button   by id or widget name
 *   .card              by style class        @win.undo      by action
 *   Save As…           by label, tooltip or typed text      ~Save     by a part of that
 *   GtkListBoxRow:Mass any of the first four, with such text somewhere inside
 *   GtkText[1]         the second that the step finds
 */
#pragma once

#include <dejeweled/render.h>

#include "support.h"

/* A test program is g_test_init(), gui_add() for each test, and gui_run(). */
void gui_add(const char *path, void (*test)(void));
int gui_run(void);

/* These hold for the rest of the test, from the next start. A setting's value is GVariant text.
 * DEJEWELED_TEST_EDITOR names another program to run, such as an installed one. */
void gui_setenv(const char *name, const char *value);
void gui_setting(const char *key, const char *value);
void gui_use_font(const char *font);
/* Compiles the German locale, and chooses it. If the system cannot, skips and returns false. */
bool gui_use_german(void);
const char *gui_home(void);

/* Starts the editor on these arguments, which end with NULL, and waits for its window. It is
 * stopped at the end of the test. */
void gui_start(const char *first, ...);
/* Starts it on a new file with these children of <level>, and returns the file's path. The canvas
 * looks at (0, 1) at 80 pixels a metre, which shows x from -3 to 3 and y from -2 to 4. */
const char *gui_start_level(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Runs the program a second time, which hands the file to the first. */
void gui_open(const char *path);
void gui_kill(void);
/* After a command to quit: waits for the editor to end, which it must do cleanly. */
void gui_wait_exit(void);
GPid gui_pid(void);

#define gui_wait(condition) \
    for (gint64 gui_since = g_get_monotonic_time(); !(condition);) \
    gui_keep_waiting(gui_since, G_STRLOC ": " #condition)
void gui_keep_waiting(gint64 since, const char *for_what);
/* Waits until the editor has handled all input so far. */
void gui_settle(void);

/* These two answer at once. All others that take a selector wait for its widget. */
int gui_count(const char *selector);
bool gui_exists(const char *selector);
/* All labels and typed text inside, one to a line. */
const char *gui_text(const char *selector);
bool gui_says(const char *selector, const char *part);
/* As text: "true", "0.5", "rod", or an enumeration's nickname. */
const char *gui_property(const char *selector, const char *name);
/* In the screen's pixels, y down. Waits until it is sensitive, and scrolls it into view. */
DjBox gui_box(const char *selector);
bool gui_has_focus(const char *selector);

/* The level on the canvas as it stands, unsaved changes and all; or the one being played. */
const DjLevel *gui_level(void);
const char *gui_level_xml(void);
/* The selected ids in the level's order, joined by spaces. */
const char *gui_selection(void);
int gui_count_parts(const char *type_name);
/* The frame that the live pane of the tab in front has been asked to show. */
int gui_frame(void);
/* Presses Ctrl+S on a level that has a file, and reads that file. */
const DjLevel *gui_save(const char *path);

/* Of a DjPlayScene, or of a widget DjFoo for which the program has dj_foo_camera(). */
DjCamera gui_camera(const char *selector);
void gui_look_at(double x, double y, double scale);
/* Points on the screen: of the world on the canvas, of the world in any widget with a camera, and
 * of a widget's middle. */
DjVec gui_at(double x, double y);
DjVec gui_in(const char *selector, double x, double y);
DjVec gui_on(const char *selector);

/* Buttons are 1 left, 2 middle, 3 right, and 4 and 5 for the wheel. However fast clicks follow one
 * another, only gui_double_click() makes a double one. */
void gui_move(DjVec to);
void gui_press(int button);
void gui_release(int button);
void gui_click_button(DjVec at, int button);
void gui_click_at(DjVec at);
void gui_click(const char *selector);
void gui_double_click(DjVec at);
/* Moves in several steps, as a hand does. */
void gui_glide(DjVec to);
/* Leaves the left button down. */
void gui_begin_drag(DjVec from, DjVec to);
void gui_drag(DjVec from, DjVec to);
/* Gives the window that has the focus this size. */
void gui_resize(int width, int height);
/* Drags a file in from another window. */
void gui_drop_file(const char *path, DjVec at);

/* Keys as X names them, with spaces between: "ctrl+z", "r Escape". */
void gui_key(const char *keys);
void gui_key_down(const char *key);
void gui_key_up(const char *key);
/* What is not ASCII is pasted. */
void gui_type(const char *text);
/* Clicks a text field, replaces its text and presses Return. */
void gui_enter(const char *selector, const char *text);
/* Runs the first command that the command palette finds for this text. */
void gui_command(const char *text);
/* Answers the file chooser that is open, or about to be. */
void gui_choose_file(const char *path);
/* Clicks this button of a message dialog. */
void gui_answer(const char *label);
const char *gui_clipboard(void);
void gui_set_clipboard(const char *text);

/* Writes screenshots/NAME.png in the tests' build folder, of this widget or, given NULL, of the
 * whole screen. Returns the path. */
const char *gui_screenshot(const char *name, const char *selector);
/* The widgets on screen, one to a line, for working out a selector. */
const char *gui_tree(void);
/* The controls on screen that a screen reader could not name, one to a line. */
const char *gui_unnamed_controls(void);
/* The keys of the window's commands, one to a line, as often as each is used. */
const char *gui_command_keys(void);
