/* What a player may do on the board. The engine judges each edit by the same check that it applies
 * to a stored solution, so a build that was drawn here is always one that obeys the rules. */
#include <glib/gi18n-lib.h>

#include "editor/canvas/board.h"
#include "play/rules.h"

void dj_board_restrict(DjBoard *board, int first_slot, const char *const *locked)
{
    dj_board_cancel(board);
    board->first_slot = first_slot;
    g_strfreev(board->locked);
    board->locked = locked ? g_strdupv((char **)locked) : g_new0(char *, 1);
    dj_board_select(board, dj_board_selection(board));
}

bool dj_board_offers(const DjBoard *board, const DjOffer *offer)
{
    return !board->first_slot || g_str_equal(offer->name, DJ_SELECT_TOOL) ||
           ((offer->tool || offer->stamp) && dj_rules_allowance(board->level, offer->name) &&
            !g_strv_contains((const char *const *)board->locked, offer->name));
}

bool dj_board_may_edit(const DjBoard *board, int slot)
{
    return slot >= board->first_slot && dj_is_selectable(board->level, slot);
}

bool dj_board_may_build_on(const DjBoard *board, int particle)
{
    return particle >= board->first_slot ||
           dj_rules_is_anchor(board->level, dj_part_id(dj_level_get(board->level, particle)));
}

static bool offers_particles(const DjBoard *board)
{
    for (guint i = 0; i < board->toolbox->len; i++) {
        const DjOffer *offer = board->toolbox->pdata[i];
        if (dj_offer_makes_particles(offer) && dj_board_offers(board, offer))
            return true;
    }
    return false;
}

static bool is_loose(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    g_autoptr(GArray) users = dj_select_users(level, slot);

    return part && dj_part_is_particle(part) && !dj_part_is_set(part, "group") && users->len == 0;
}

void dj_board_sweep_loose_ends(const DjBoard *board, DjLevel *level)
{
    if (!board->first_slot || offers_particles(board))
        return;
    for (int slot = board->first_slot; slot < dj_level_n_slots(level); slot++)
        if (is_loose(level, slot))
            dj_level_put(level, slot, NULL);
}

typedef struct {
    int first_slot;
    bool found;
} Trespass;

static void note_trespass(int slot, const DjPart *before, const DjPart *after, void *data)
{
    Trespass *trespass = data;

    if (slot < trespass->first_slot && !(before && after && dj_part_equal(before, after)))
        trespass->found = true;
}

static gboolean says_the_same(const void *a, const void *b)
{
    return g_str_equal(((const DjProblem *)a)->message, ((const DjProblem *)b)->message);
}

/* Without the culprit's id, which means nothing to a player and names a part that will not be. */
static char *reason_of(const DjProblem *problem)
{
    const char *reason = strstr(problem->message, ": ");

    /* Translators: %s is a reason, such as "it is outside the build zones". */
    return g_strdup_printf(_("Not allowed: %s."), reason ? reason + 2 : problem->message);
}

char *dj_board_find_objection(const DjBoard *board, const DjLevel *before, const DjLevel *after)
{
    Trespass trespass = {board->first_slot, false};

    if (!board->first_slot)
        return NULL;
    dj_level_diff(before, after, note_trespass, &trespass);
    if (trespass.found)
        return g_strdup(_("The level's own parts cannot be changed."));

    /* A build that breaks the rules already, as an old one may, can still be mended bit by bit. */
    g_autoptr(GPtrArray) old = dj_build_check(before, board->first_slot, NULL);
    g_autoptr(GPtrArray) problems = dj_build_check(after, board->first_slot, NULL);
    for (guint i = 0; problems->len > old->len && i < problems->len; i++)
        if (!g_ptr_array_find_with_equal_func(old, problems->pdata[i], says_the_same, NULL))
            return reason_of(problems->pdata[i]);
    return NULL;
}
