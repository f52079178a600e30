/* A world runs a level, one frame at a time. It keeps its own copy of the level and belongs to
 * one thread at a time. The same level and input give the same bits at every frame. Parts are
 * named by their slots in that level.
 *
 * The caller frees the worlds and frames that it is given. What is const is lent. Free of GLib;
 * <dejeweled/world.h> adds calls that report through GError. */
#pragma once

#include <dejeweled/plugin.h>
#include <dejeweled/runtime/level.h>

DJ_BEGIN_DECLS

/* The engine's own events. Parts add theirs. */
#define DJ_EVENT_BREAK "break"     /* The load on a part passed its strength. */
#define DJ_EVENT_RELEASE "release" /* A part was let go by dj_actor_release(). */
#define DJ_EVENT_OUT_OF_BOUNDS "out-of-bounds"
#define DJ_EVENT_WON "won"
#define DJ_EVENT_LOST "lost"
/* A part emits this to have its first DJ_ASSET heard, with the volume, from 0 to 1, as the value.
 * The label is not for people: it names the event whose built-in sound this one replaces, or is
 * DJ_SOUND_OF_IMPACT, or empty. */
#define DJ_EVENT_SOUND "play-sound"
#define DJ_SOUND_OF_IMPACT "impact"

/* The engine's own input: a hand takes the particle or body nearest to `at` within `value` metres,
 * moves it, and lets go. No solution may use it. */
#define DJ_INPUT_GRAB "grab"
#define DJ_INPUT_DRAG "drag"
#define DJ_INPUT_DROP "drop"

struct DjEvent {
    int frame; /* The first at which it has happened. */
    int slot;  /* The part's, or -1. */
    const char *name;
    const char *label; /* For dj_registry_translate(). Both last as long as the registry. */
    DjColor color;
    double value;
    void *reserved[2];
};

/* Fails if a part's type is unknown, or the part reports an error. */
DJ_API DjWorld *dj_world_create(const DjLevel *level, DjFault *fault);
/* The same with the parts and input of the level's solution added. */
DJ_API DjWorld *dj_world_create_solved(const DjLevel *level, DjFault *fault);
DJ_API void dj_world_free(DjWorld *world);
DJ_API const DjLevel *dj_world_level(const DjWorld *world);

/* Adds a copy to the input log. The log is not part of a snapshot, so a restored world meets the
 * same input again. */
DJ_API void dj_world_add_input(DjWorld *world, const DjInput *input);
/* Drops the input from this frame on. */
DJ_API void dj_world_cut_input(DjWorld *world, int frame);

/* Steps one frame. Fails, naming the part and the frame, once the run has gone non-finite or too
 * crowded. */
DJ_API bool dj_world_advance(DjWorld *world, DjFault *fault);
DJ_API int dj_world_frame(const DjWorld *world);
/* Those of the last step, valid until the next. */
DJ_API const DjEvent *dj_world_events(const DjWorld *world, int *count);
/* The first outcome stands, though the world can run on. */
DJ_API DjOutcome dj_world_outcome(const DjWorld *world);

/* For the getters of actor.h. Valid as long as the world. */
DJ_API DjActor dj_world_actor(DjWorld *world, int slot);
/* Of all that changes: equal for two runs that have gone alike. */
DJ_API uint64_t dj_world_hash(const DjWorld *world);

/* A snapshot: all that changes, plugins' state included. Its size varies from frame to frame. It
 * can be loaded into any world that this program built from the same level; it is not a file
 * format. */
DJ_API size_t dj_world_state_size(const DjWorld *world);
DJ_API void dj_world_save_state(const DjWorld *world, void *state);
DJ_API void dj_world_load_state(DjWorld *world, const void *state, size_t size);

/* A frame is what can be seen of a world at one moment. It never changes, outlives its world, and
 * may be read from any thread. */
typedef struct DjFrame DjFrame;

DJ_API DjFrame *dj_frame_capture(const DjWorld *world);
/* For slow motion: `from`, with its particles a fraction of the way to where `to` has them. Both
 * must come from one world. */
DJ_API DjFrame *dj_frame_blend(const DjFrame *from, const DjFrame *to, double fraction);
DJ_API DjFrame *dj_frame_ref(const DjFrame *frame);
DJ_API void dj_frame_unref(DjFrame *frame);
DJ_API const DjLevel *dj_frame_level(const DjFrame *frame);
DJ_API int dj_frame_number(const DjFrame *frame);
DJ_API DjOutcome dj_frame_outcome(const DjFrame *frame);
/* For the getters of actor.h. Valid as long as the frame. */
DJ_API DjActor dj_frame_actor(const DjFrame *frame, int slot);

DJ_END_DECLS
