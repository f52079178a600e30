/* Which tools a player has earned. The verifier and the game both ask here. */
#include <dejeweled/runtime/pack.h>

#include "game/allowances.h"
#include "game/rules.h"

/* A tool is the reward of the first level that names it, and is free if none does. */
static bool is_earned(const DjPack *pack, const bool *is_won, const char *tool)
{
    DJ_AUTOFREE char *word = dj_unlock_word(tool);

    for (int i = 0; i < dj_pack_n_levels(pack); i++)
        if (dj_words_contain(dj_part_text(dj_pack_entry(pack, i), "unlocks"), word))
            return is_won[i];
    return true;
}

/* Lets none of this tool or stamp be used. It stays allowed, so the ranges mean the same. */
static void lock_tool(DjLevel *level, const char *tool)
{
    int index = dj_part_find_child(dj_level_get(level, DJ_SLOT_RULES), "allow", tool);

    if (index < 0)
        return;

    DjPart *rules = dj_part_copy(dj_level_get(level, DJ_SLOT_RULES));
    DjPart *allowance = dj_part_copy(dj_part_child(rules, index));
    dj_part_set_number(allowance, "most", 0);
    dj_part_put_child(rules, index, allowance);
    dj_level_put(level, DJ_SLOT_RULES, rules);
}

void dj_rules_lock_tools(DjLevel *level, const DjPack *pack, const bool *is_won)
{
    DJ_AUTO(DjPart) rules = dj_part_ref(dj_level_get(level, DJ_SLOT_RULES));

    for (int i = 0; i < dj_part_n_children(rules); i++) {
        const DjPart *rule = dj_part_child(rules, i);

        if (dj_text_equal(dj_part_type_name(rule), "allow") &&
            !is_earned(pack, is_won, dj_part_text(rule, "name")))
            lock_tool(level, dj_part_text(rule, "name"));
    }
}
