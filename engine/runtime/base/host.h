/* What the runtime asks of the library that it is linked into. The desktop library answers from
 * GLib and gettext, and a game's from standalone/. dj_translate() of fault.h is the host's too. */
#pragma once

#include <dejeweled/fault.h>

/* Reports a programmer's mistake. */
void dj_host_report_misuse(const char *message);
/* Whether an id may hold this character, which is beyond ASCII. */
bool dj_host_is_letter(uint32_t character);

/* What the host keeps with each level, such as its folder. A host may keep NULL. */
typedef struct DjLevelHost DjLevelHost;

/* For a new level if `original` is NULL, and otherwise for a copy. */
DjLevelHost *dj_host_level_new(const DjLevelHost *original);
void dj_host_level_free(DjLevelHost *host);
/* Called after each change to a slot. Either part may be NULL. */
void dj_host_level_changed(DjLevelHost *host, int slot, const DjPart *before, const DjPart *after);
/* dj_level_measure_picture(), for a level that is not baked. */
bool dj_host_measure_picture(const DjLevel *level, const char *asset, DjVec *size, DjFault *fault);
