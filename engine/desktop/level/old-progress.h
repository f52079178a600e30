/* The progress that release 1 stored: a key file for each pack, with its builds as XML. */
#pragma once

#include <dejeweled/game.h>
#include <dejeweled/level.h>

#include "base/private.h"

/* Merges into the game whatever release 1 stored for the pack at `pack_path`, and changes no file.
 * If something cannot be read this fails, having merged all the rest. */
DJ_PRIVATE bool dj_game_adopt_old_progress(DjGame *game, const char *pack_path, GError **error);

/* Release 1 stored and copied a build as XML: a <level> that holds a <solution>, or that alone.
 * `name` stands for the text in messages. */
DJ_PRIVATE bool dj_is_old_build(const char *text);
DJ_PRIVATE DjPart *dj_old_build_parse(const DjRegistry *registry, const char *text,
                                      const char *name, GError **error);
