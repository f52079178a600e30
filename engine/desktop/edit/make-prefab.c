#include "edit/make-prefab.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#include "edit/clip.h"
#include "edit/edit.h"
#include "edit/locks.h"
#include "edit/organise.h"
#include "level/origin.h"
#include "level/prefab.h"
#include "modules/error.h"

static bool check_name(const char *name, const char *path, GError **error)
{
    if (!*name)
        return dj_refuse(error, "%s", _("The name cannot be empty."));
    if (*name == '.' || strpbrk(name, "/\\"))
        return dj_refuse(error,
                         _("The name is a file’s too, so it cannot start with a full stop or "
                           "hold a slash."));
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           dj_refuse(error, _("There is a prefab called “%s” already."), name);
}

static bool write_prefab(DjLevel *clip, const DjLevel *level, const char *folder, const char *path,
                         GError **error)
{
    g_autoptr(GArray) all = dj_slots_from(clip, 0);
    g_auto(GStrv) layers = dj_collection_names(clip, DJ_LAYER);
    DjBox extent = dj_clip_extent(clip);

    if (!dj_box_is_empty(extent)) {
        DjTransform centre = dj_translation(dj_vec_scale(dj_box_centre(extent), -1));
        dj_edit_transform_only(clip, DJ_SLOTS(all), &centre);
    }
    for (char **layer = layers; *layer; layer++)
        dj_collection_remove(clip, DJ_LAYER, *layer);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));
    return dj_prefab_is_within_reach(level, path, error) && dj_level_save(clip, path, error);
}

/* Gives the members that are to be linked. A particle of an instance that is only partly among them
 * stays that instance's, as if the new one had been welded to it. */
static GArray *choose_linked(const DjLevel *level, const GArray *members, const DjLevel *clip,
                             GError **error)
{
    g_autoptr(GArray) linked = dj_slots_new(NULL, 0);

    for (guint i = 0; i < members->len; i++) {
        int slot = g_array_index(members, int, i);
        const DjPart *part = dj_level_get(level, slot);
        const DjPart *copy = dj_level_get(clip, dj_level_find(clip, dj_part_id(part)));

        if (!dj_part_model_id(part) || dj_part_model_id(copy)) {
            g_array_append_val(linked, slot);
        } else if (!dj_part_is_particle(part)) {
            dj_refuse(error, _("“%s” is part of an instance. Select all of that, or unlink it."),
                      dj_part_id(part));
            return NULL;
        }
    }
    return g_steal_pointer(&linked);
}

bool dj_edit_make_prefab(DjLevel *level, const int *slots, int count, const char *folder,
                         const char *name, GError **error)
{
    g_autofree char *path = g_strconcat(folder, G_DIR_SEPARATOR_S, name, ".djlevel", NULL);
    g_autoptr(GArray) members = dj_select_copied(level, slots, count);
    g_autoptr(DjLevel) clip = dj_level_extract(level, DJ_SLOTS(members));
    g_autoptr(GArray) linked = choose_linked(level, members, clip, error);

    dj_level_take_origin(clip, level);
    if (!linked || !check_name(name, path, error) ||
        !dj_check_unlocked(level, DJ_SLOTS(linked), error) ||
        !dj_clip_check_references(clip, level, error) ||
        !dj_level_check_prefabs(clip, NULL, error) ||
        !write_prefab(clip, level, folder, path, error))
        return false;

    g_autoptr(DjLevel) opened = dj_prefab_open(dj_level_registry(level), path, NULL, error);
    if (!opened)
        return false;

    g_autoptr(DjLevel) instance = dj_level_rebase(opened, dj_level_folder(level));
    dj_instances_renumber(instance, level);
    g_autofree char *group = dj_collection_fresh_name(level, DJ_GROUP, name);
    for (guint i = 0; i < linked->len; i++) {
        int slot = g_array_index(linked, int, i);
        DjPart *part = dj_part_copy(dj_level_get(level, slot));
        const DjPart *model = dj_level_get(instance, dj_level_find(instance, dj_part_id(part)));

        dj_part_set_text(part, DJ_PREFAB_PART, model ? dj_part_text(model, DJ_PREFAB_PART) : "");
        dj_part_set_text(part, DJ_GROUP, group);
        dj_level_put(level, slot, part);
    }
    return true;
}
