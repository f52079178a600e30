/* Keeps a document's unstored play-test build in the user's state folder, under the name of the
 * level's file, so that it is there again whenever that file is opened. */
#pragma once

#include "editor/document/level-file.h"

#define DJ_TYPE_KEPT_BUILD (dj_kept_build_get_type())
G_DECLARE_FINAL_TYPE(DjKeptBuild, dj_kept_build, DJ, KEPT_BUILD, GObject)

/* Gives the document its kept build, unless it has one. `interval` is the seconds from a change to
 * its writing. A failure is told through the document. */
DjKeptBuild *dj_kept_build_new(DjLevelFile *file, double interval);
/* Writes a change that is waiting. */
void dj_kept_build_flush(DjKeptBuild *self);

/* A build's file is a level with nothing but that solution. A NULL build removes the file. */
bool dj_build_file_write(const char *path, const DjRegistry *registry, const DjPart *build,
                         GError **error);
/* NULL if there is no such file, or it cannot be read. */
DjPart *dj_build_file_read(const char *path, const DjRegistry *registry);
