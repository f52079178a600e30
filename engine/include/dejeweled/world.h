/* Worlds for desktop programs: <dejeweled/runtime/world.h>, with errors as GError, which name the
 * level's file and line. */
#pragma once

#include <dejeweled/level.h>
#include <dejeweled/runtime/world.h>

DJ_BEGIN_DECLS

/* As dj_world_create(), dj_world_create_solved() and dj_world_advance(). */
DJ_API DjWorld *dj_world_new(const DjLevel *level, GError **error);
DJ_API DjWorld *dj_world_new_solved(const DjLevel *level, GError **error);
DJ_API bool dj_world_step(DjWorld *world, GError **error);

/* As dj_world_save_state() and dj_world_load_state(). */
DJ_API GBytes *dj_world_snapshot(const DjWorld *world);
DJ_API void dj_world_restore(DjWorld *world, GBytes *snapshot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjWorld, dj_world_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjFrame, dj_frame_unref)

DJ_END_DECLS
