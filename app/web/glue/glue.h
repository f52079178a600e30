/* What the skin cannot do with the runtime's public functions, which are all exported: pass and
 * receive structs, and be called back. skin/exports.ts declares the calls into C, and
 * skin/runtime.ts supplies those out of it. */
#pragma once

#include <dejeweled/game.h>

#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_module("skin"), import_name(#name))) name

/* Each sets a field of the record that the skin is reading. `name` is a constant. */
void IMPORT(skin_put_number)(const char *name, double value);
void IMPORT(skin_put_flag)(const char *name, bool value);
void IMPORT(skin_put_text)(const char *name, const char *value);
