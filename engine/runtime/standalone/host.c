/* The host of a game's runtime, which has no files and no catalogues of its own. */
#include "base/host.h"

#include <stdio.h>

#include "base/fault.h"
#include "base/i18n.h"
#include "solver/simd.h"
#include "world/calls.h"

void dj_host_report_misuse(const char *message)
{
    (void)fputs("dejeweled: ", stderr);
    (void)fputs(message, stderr);
    (void)fputs("\n", stderr);
}

/* Telling letters from other characters takes Unicode's tables. An id that was baked has passed
 * them, and a wrong one is harmless. */
bool dj_host_is_letter(uint32_t character)
{
    return true;
}

const struct SimdLoops *dj_simd_chosen_loops(void)
{
    return dj_simd_best_loops();
}

DjLevelHost *dj_host_level_new(const DjLevelHost *original)
{
    return NULL;
}

void dj_host_level_free(DjLevelHost *host)
{
}

void dj_host_level_changed(DjLevelHost *host, int slot, const DjPart *before, const DjPart *after)
{
}

bool dj_host_measure_picture(const DjLevel *level, const char *asset, DjVec *size, DjFault *fault)
{
    return dj_fail(fault, DJ_ERROR_INVALID, _("%s: the pack holds no such picture"), asset);
}

/* A game's plugins are linked into it, and are called unguarded. */
#if !DJ_GAME_ONLY
bool dj_host_begin_call(DjCall *call)
{
    return true;
}

void dj_host_end_call(DjCall *call)
{
}

void dj_host_note_mistake(DjMistake mistake, const char *function)
{
}

bool dj_host_plugins_are_sound(const DjLevel *level, DjFault *fault)
{
    return true;
}

void dj_host_explain_blow_up(DjWorld *world, int slot, DjFault *fault)
{
}
#endif
