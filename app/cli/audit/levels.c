/* Checks that a level of the plugin's parts survives its file, and replays from a snapshot. */
#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>

#include "audit.h"
#include "level/level-private.h"

#define FRAMES_BEFORE 20
#define FRAMES_AFTER 50

void dj_audit_defaults(DjAudit *audit, const DjProperty *properties, int count)
{
    audit->ran[DJ_AUDIT_XML] = true;
    for (int index = 0; index < count; index++) {
        const DjProperty *property = &properties[index];
        if (property->absent || property->as_drawn || (property->flags & DJ_REQUIRED))
            continue;
        g_autoptr(DjPart) part = dj_part_new_options(property, 1);
        g_autofree char *text = dj_part_format(part, property->name);
        g_autoptr(GError) error = NULL;
        if (!dj_part_parse(part, property->name, text, &error))
            dj_audit_fail(audit, DJ_AUDIT_XML, _("a default cannot be read back: %s"),
                          error->message);
    }
}

/* As taking a pose would. */
static void write_down_drawn_values(DjLevel *level)
{
    dj_level_foreach(level, slot) {
        DjPart *part = dj_part_copy(dj_level_get(level, slot));
        int count;
        const DjProperty *properties = dj_part_properties(part, &count);
        for (int i = 0; i < count; i++)
            if (properties[i].as_drawn)
                dj_part_set_number(part, properties[i].name,
                                   dj_level_number(level, slot, properties[i].name));
        dj_level_put(level, slot, part);
    }
}

static void note_difference(int slot, const DjPart *before, const DjPart *after, void *audit)
{
    dj_audit_fail(audit, DJ_AUDIT_XML, _("a <%s> is not the same once saved and read back"),
                  dj_part_type_name(before ?: after));
}

void dj_audit_round_trip(DjAudit *audit, const DjLevel *level)
{
    g_autoptr(DjLevel) explicit = dj_level_copy(level);
    g_autoptr(GError) error = NULL;

    write_down_drawn_values(explicit);
    g_autoptr(GBytes) xml = dj_level_to_xml(explicit);
    g_autoptr(DjLevel) again =
        dj_level_parse(dj_level_registry(level), xml, dj_level_name(level), &error);

    audit->ran[DJ_AUDIT_XML] = true;
    if (again)
        dj_level_diff(explicit, again, note_difference, audit);
    else
        dj_audit_fail(audit, DJ_AUDIT_XML, _("what was saved cannot be read back: %s"),
                      error->message);
}

static uint64_t hash_after(DjAudit *audit, DjWorld *world, int n_frames)
{
    g_autoptr(GError) error = NULL;

    while (n_frames-- > 0 && dj_world_step(world, &error)) {
    }
    if (error)
        dj_audit_fail(audit, DJ_AUDIT_FINITE, "%s", error->message);
    return dj_world_hash(world);
}

bool dj_audit_replay(DjAudit *audit, const DjLevel *level, GError **error)
{
    g_autoptr(DjWorld) first = dj_world_new_solved(level, error);
    g_autoptr(DjWorld) second = first ? dj_world_new_solved(level, error) : NULL;

    if (!second)
        return false;
    audit->ran[DJ_AUDIT_REPLAY] = audit->ran[DJ_AUDIT_FINITE] = true;
    hash_after(audit, first, FRAMES_BEFORE);

    g_autoptr(GBytes) snapshot = dj_world_snapshot(first);
    uint64_t unbroken = hash_after(audit, first, FRAMES_AFTER);
    DjWorld *worlds[] = {first, second};
    for (int i = 0; i < DJ_COUNT(worlds); i++) {
        dj_world_restore(worlds[i], snapshot);
        if (hash_after(audit, worlds[i], FRAMES_AFTER) != unbroken)
            dj_audit_fail(audit, DJ_AUDIT_REPLAY,
                          _("a run resumed from a snapshot went differently; keep all that changes "
                            "in dj_actor_reserve_state(), and use dj_actor_random()"));
    }
    return true;
}
