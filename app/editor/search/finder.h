/* The search for one document's solutions, off the main thread, and what it has found.
 *
 * Signals:
 *   "changed"                    the finds, or anything else that the getters give
 *   "progress"                   only dj_finder_progress()
 *   "watch" (const DjPart *solution)  the user wants to see this run
 */
#pragma once

#include <gdk/gdk.h>

#include "editor/document/document.h"
#include "search/search.h"

#define DJ_TYPE_FINDER (dj_finder_get_type())
G_DECLARE_FINAL_TYPE(DjFinder, dj_finder, DJ, FINDER, GObject)

enum { DJ_FIND_PICTURE_WIDTH = 252, DJ_FIND_PICTURE_HEIGHT = 140 };

DjFinder *dj_finder_new(DjDocument *document);
DjDocument *dj_finder_document(DjFinder *self);
/* The level's place in a project, which decides the tools that are unlocked. `manifest` may be
 * NULL.
 */
void dj_finder_set_place(DjFinder *self, const DjPart *manifest, int index);

/* Goes on from the last search, unless the level has changed since. */
void dj_finder_start(DjFinder *self);
/* Ends the search soon, and keeps its finds. */
void dj_finder_stop(DjFinder *self);
bool dj_finder_is_busy(DjFinder *self);
double dj_finder_progress(DjFinder *self);

/* NULL if there is none. It lasts until "changed". */
const DjSearchReport *dj_finder_report(DjFinder *self);
GdkTexture *dj_finder_picture(DjFinder *self, guint find);
/* Why the last search could not start, or NULL. */
const char *dj_finder_failure(DjFinder *self);
/* Whether the level has changed since, in more than its solution and its par. */
bool dj_finder_is_outdated(DjFinder *self);

bool dj_finder_shows_map(DjFinder *self);
void dj_finder_set_shows_map(DjFinder *self, bool shows);
void dj_finder_watch(DjFinder *self, const DjFind *find);
