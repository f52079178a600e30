/* Every call into a plugin goes through these macros. The desktop library then knows which callback
 * of which part is running, and can name and abandon one that crashes or hangs (modules/guard.c).
 * With DJ_GAME_ONLY they cost nothing. */
#pragma once

#include "world/stage.h"

#if DJ_GAME_ONLY
#define DJ_GUARD(callback_name, whose, ...) __VA_ARGS__
#else
#include <setjmp.h>

typedef struct {
    DjActor actor; /* A part; or with a slot of -1, a world whose kernels are to run. */
    /* Or else: */
    const DjRegistry *registry;
    const void *table; /* A stamp, a format, a type or an icon. */
    const char *name;
} DjCallee;

typedef struct DjCall {
    const char *callback;
    DjCallee callee;
    jmp_buf escape;
    /* The host's: */
    struct DjCall *outer;
    double seconds;
} DjCall;

/* False if the plugin has been stopped, and the call is not to be made. */
DJ_PRIVATE bool dj_host_begin_call(DjCall *call);
DJ_PRIVATE void dj_host_end_call(DjCall *call);

#define DJ_GUARD(callback_name, whose, ...) \
    do { \
        DjCall call_; \
        call_.callback = callback_name; \
        call_.callee = whose; \
        if (!dj_host_begin_call(&call_)) \
            break; \
        if (!setjmp(call_.escape)) \
            __VA_ARGS__; \
        dj_host_end_call(&call_); \
    } while (0)

/* Only the statement runs between setjmp() and an escape, and it assigns once it has returned. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif
#endif

/* Each runs a statement that calls back, unless the plugin has been stopped. So give a result its
 * default first: double cost = 1; DJ_CALL(actor, "cost", cost = type->cost(actor)); */
#define DJ_CALL(actor, callback, ...) DJ_GUARD(callback, ((DjCallee){actor}), __VA_ARGS__)
#define DJ_CALL_TABLE(registry, table, callback, ...) \
    DJ_GUARD(callback, ((DjCallee){{0}, registry, table, (table)->name}), __VA_ARGS__)
/* `icon` may be NULL. `name` is its tool's. */
#define DJ_CALL_ICON(registry, icon, name, ...) \
    DJ_GUARD("icon", ((DjCallee){{0}, registry, (const void *)(icon), name}), __VA_ARGS__)

/* The value that a property's `as_drawn` gives. */
static inline double dj_actor_as_drawn(DjActor actor, const DjProperty *property)
{
    double value = 0;

    DJ_CALL(actor, "as_drawn", value = property->as_drawn(actor));
    return value;
}

/* Mistakes that the runtime puts up with, and those that it refuses by DJ_REQUIRE(). */
typedef enum { DJ_MISTAKE_INDEX, DJ_MISTAKE_NUMBER, DJ_MISTAKE_MISUSE } DjMistake;

void dj_host_note_mistake(DjMistake mistake, const char *function);

#define DJ_EXPECT(condition, mistake, function) \
    (DJ_GAME_ONLY || __builtin_expect(!!(condition), 1) ? (void)0 \
                                                        : dj_host_note_mistake(mistake, function))
/* Takes the sum of the numbers that a function was given. */
#define DJ_EXPECT_FINITE(sum) DJ_EXPECT(isfinite(sum), DJ_MISTAKE_NUMBER, __func__)

/* Fails if one of the level's plugins has been stopped, since a run would then be wrong. */
bool dj_host_plugins_are_sound(const DjLevel *level, DjFault *fault);
/* Adds the plugin that is to blame, if any, to the fault of a run that went non-finite at the
 * particle in `slot`. */
void dj_host_explain_blow_up(DjWorld *world, int slot, DjFault *fault);
