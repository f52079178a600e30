#pragma once

#include "gui.h"

/* desktop.c: the X server, its window manager and the session bus. */
void desktop_start(void);
void desktop_stop(void);
GDBusConnection *desktop_bus(void);
/* For g_spawn: the child ends when the test program does, however it does. */
void die_with_parent(void *data);

/* editor.c */
G_NORETURN void gui_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* One of the probe's questions. NULL if it has no answer yet, such as no widget to tell of. */
GVariant *probe_try(const char *question, const char *argument);
/* Waits for an answer. */
GVariant *probe_ask(const char *question, const char *argument);
void probe_tell(const char *question, const char *argument);
bool editor_is_running(void);

/* input.c */
/* Lets go of whatever a test left pressed. */
void input_reset(void);
