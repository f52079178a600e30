/* What each <allow> gives a player: a tool, a tool with a material, a stamp, or a pattern to copy.
 * The game, the judge and the search for solutions all ask here. */
#pragma once

#include "game/maker.h"

/* At most one of `with.tool`, `stamp` and `is_pattern` is set. All is borrowed from the level. */
typedef struct {
    const DjPart *record; /* The <allow>. */
    const char *name;
    DjTypedTool with;
    const DjStamp *stamp;
    bool is_pattern;
} DjAllowance;

typedef DJ_ARRAY(DjAllowance) DjAllowances;

/* A name means the record's pattern if it has one, else a material, else a tool or a stamp. */
DJ_PRIVATE DjAllowance dj_allowance_read(const DjLevel *level, const DjPart *record);
/* Those that give something and may be used at least once, in the order of a player's strip. */
DJ_PRIVATE DjAllowances dj_rules_allowances(const DjLevel *level);
/* NULL if there is none of this name. */
const DjAllowance *dj_allowances_find(const DjAllowances *allowances, const char *name);

static inline bool dj_allowance_gives(const DjAllowance *allowance)
{
    return allowance->with.tool || allowance->stamp || allowance->is_pattern;
}

/* What a tool's cost is for. If neither holds, it is for each use. */
static inline bool dj_tool_is_priced_by_area(DjTypedTool with)
{
    return with.tool && with.type->cost && with.type->flags & (DJ_IS_POLYGON | DJ_IS_DISC);
}

static inline bool dj_tool_is_priced_by_length(DjTypedTool with)
{
    return with.tool && !dj_tool_is_priced_by_area(with) &&
           (with.type->cost || dj_end_material(with));
}

/* Adds a stamp's parts, or a copy of a pattern, around the spot. Where a particle of theirs falls
 * on the spot's, such as a wheel's hub, the two become one. */
DJ_PRIVATE void dj_allowance_place(DjLevel *build, int first_slot, const DjAllowance *allowance,
                                   DjSpot spot);
/* Puts the player's parts that are on `particle`, or refer to it, on `into`, and removes it. */
void dj_build_merge(DjLevel *build, int first_slot, int particle, int into);

/* How an entry's `unlocks` spells a name: with "_" for each space. It is for free(). */
DJ_PRIVATE char *dj_unlock_word(const char *name);
/* The name of the material or pattern that a level of the pack allows and this word spells, or
 * NULL. */
DJ_PRIVATE const char *dj_pack_own_tool(const DjPack *pack, const char *word);
