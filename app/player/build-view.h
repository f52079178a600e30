/* One level under the player's rules: build, run, retry. Play-test and the player both show it.
 *
 * Signals:
 *   "changed"                the build or its input is different
 *   "decided" (int outcome)  the run is lost, or fairly won; answer by showing a result
 *   "accepted"               the user has pressed the result's button
 */
#pragma once

#include <adwaita.h>
#include <dejeweled/world.h>

#define DJ_TYPE_BUILD_VIEW (dj_build_view_get_type())
G_DECLARE_FINAL_TYPE(DjBuildView, dj_build_view, DJ, BUILD_VIEW, AdwBin)

/* Copies the level. `locked` is as for dj_canvas_restrict(). */
GtkWidget *dj_build_view_new(const DjLevel *level, const char *const *locked);

/* Starts from a <solution>'s parts. Past frame 0, it also goes back into the run of its input. */
bool dj_build_view_resume(DjBuildView *self, const DjPart *solution, int frame, GError **error);
/* The build and its input, as far as the outcome if there is one. */
DjPart *dj_build_view_solution(DjBuildView *self);
/* Where a run with input and no outcome stands; otherwise 0. */
int dj_build_view_unfinished_frame(DjBuildView *self);
/* Of the run that has been decided. */
int dj_build_view_decided_frame(DjBuildView *self);
double dj_build_view_cost(DjBuildView *self);

/* Plain text, until the next run. `button` has a mnemonic, and may be NULL. */
void dj_build_view_show_result(DjBuildView *self, const char *heading, const char *text,
                               const char *button, bool may_retry);
void dj_build_view_tell(DjBuildView *self, const char *text);
