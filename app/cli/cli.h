/* What the commands of dejeweled-cli share. */
#pragma once

#include <json-glib/json-glib.h>

#include "level/pack-private.h"
#include "modules/modules.h"

typedef enum { DJ_EXIT_OK, DJ_EXIT_FAULT, DJ_EXIT_USAGE } DjExit;

typedef struct DjCliCommand {
    const char *name;
    /* These three are marked N_(). */
    const char *arguments;
    const char *summary;
    const char *details;
    /* `argv` starts with the command's name. */
    DjExit (*run)(const struct DjCliCommand *command, char **argv);
} DjCliCommand;

extern const DjCliCommand dj_cli_simulate, dj_cli_convert, dj_cli_check, dj_cli_verify,
    dj_cli_solve, dj_cli_plugins, dj_cli_new_plugin, dj_cli_check_plugin, dj_cli_schema;

/* Fills in the options, and returns the other arguments, of which there must be from `least` to
 * `most`. NULL, after a message, on wrong usage. */
char **dj_cli_parse(const DjCliCommand *command, char **argv, const GOptionEntry *options,
                    guint least, guint most);
DjExit dj_cli_misused(const DjCliCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
DjExit dj_cli_failed(const GError *error);

/* Each writes one line, in UTF-8 whatever the locale: a result, or a message. */
void dj_cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void dj_cli_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void dj_cli_say_notes(const GPtrArray *notes);
void dj_cli_print_json(JsonBuilder *builder);
void dj_json_put_text(JsonBuilder *builder, const char *name, const char *text);
/* NULL gives an empty array. */
void dj_json_put_texts(JsonBuilder *builder, const char *name, const GPtrArray *texts);
void dj_json_put_number(JsonBuilder *builder, const char *name, double number);
void dj_json_put_flag(JsonBuilder *builder, const char *name, bool flag);
/* A DjProgressFunc that shows a percentage, if standard error is a terminal. */
void dj_cli_show_progress(double fraction, void *unused);

/* The usual registry, with a message for each module that was skipped. A plugin that crashes or
 * hangs is named, and ends the program. */
DjRegistry *dj_cli_registry(void);
/* A level, a project, a pack, or any file that a format reads. */
DjPack *dj_cli_open(const DjRegistry *registry, const char *path, GError **error);
/* The level that --level names, counting from 1; 0 means the only one. */
const DjLevel *dj_cli_pick_level(const DjPack *pack, int number, GError **error);
