/* Lays out JSON as it is made, with each item of the outer objects and arrays on a line. A tree
 * of a whole large level would take many times the memory of its text. */
#pragma once

#include <dejeweled/level.h>
#include <json-glib/json-glib.h>

typedef struct {
    GString *text;
    JsonGenerator *generator;
    int depth;
    bool has_items; /* Whether the innermost object or array has any yet. */
} Printer;

Printer printer_new(void);
GBytes *printer_finish(Printer *self);
void printer_clear(Printer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Printer, printer_clear)

/* `key` is NULL within an array. */
void printer_begin(Printer *self, const char *key, char bracket);
void printer_end(Printer *self, char bracket);
void printer_put_text(Printer *self, const char *key, const char *text);
/* Each takes what it prints. */
void printer_put(Printer *self, const char *key, JsonNode *node);
void printer_put_object(Printer *self, const char *key, JsonObject *object);
