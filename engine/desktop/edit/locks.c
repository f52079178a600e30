#include "edit/locks.h"

#include <glib/gi18n-lib.h>

#include "game/plates.h"
#include "modules/error.h"

static bool is_locked(const DjLevel *level, int slot)
{
    return slot >= DJ_FIRST_SLOT && dj_level_layer_flag(level, dj_level_get(level, slot), "locked");
}

int dj_find_lock(const DjLevel *level, int slot)
{
    const DjPart *part = dj_level_get(level, slot);
    g_autoptr(GArray) all =
        dj_level_users(level, dj_part_is_particle(part) ? dj_part_id(part) : NULL);
    const int *users = (const int *)all->data;

    if (is_locked(level, slot))
        return slot;
    for (guint i = 0; i < all->len; i++)
        if (is_locked(level, users[i]) &&
            dj_part_has_point(dj_level_get(level, users[i]), dj_part_id(part)))
            return users[i];
    return -1;
}

bool dj_check_unlocked(const DjLevel *level, const int *slots, int count, GError **error)
{
    for (int i = 0; i < count; i++) {
        const DjPart *locked = dj_level_get(level, dj_find_lock(level, slots[i]));
        if (locked)
            return dj_refuse(error, _("That would change “%s”, whose layer “%s” is locked."),
                             dj_part_id(locked), dj_part_text(locked, "layer"));
    }
    return true;
}
