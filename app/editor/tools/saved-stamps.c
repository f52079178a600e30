/* Each saved stamp is a level file in the user's data folder, whose title is the stamp's name. */
#include <errno.h>
#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "edit/clip.h"
#include "edit/edit.h"
#include "edit/organise.h"
#include "editor/tools/toolbox.h"
#include "level/instances.h"
#include "modules/error.h"

static char *stamps_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "dejeweled", "stamps", NULL);
}

static DjLevel *stamp_of(const DjLevel *clip, const char *name)
{
    DjLevel *stamp = dj_level_copy(clip);
    g_autoptr(GArray) all = dj_slots_from(stamp, 0);
    DjBox extent = dj_clip_extent(stamp);

    if (!dj_box_is_empty(extent)) {
        DjTransform centre = dj_translation(dj_vec_scale(dj_box_centre(extent), -1));
        dj_edit_transform_only(stamp, DJ_SLOTS(all), &centre);
    }
    dj_level_unlink_all(stamp);
    dj_edit_ungroup(stamp, DJ_SLOTS(all));
    dj_collection_assign(stamp, DJ_GROUP, name, DJ_SLOTS(all));
    dj_collection_assign(stamp, DJ_LAYER, "", DJ_SLOTS(all));

    DjPart *root = dj_part_copy(dj_level_get(stamp, DJ_SLOT_LEVEL));
    dj_part_set_text(root, "title", name);
    dj_level_put(stamp, DJ_SLOT_LEVEL, root);
    return stamp;
}

bool dj_saved_stamp_write(const DjLevel *clip, const char *name, GError **error)
{
    g_autofree char *folder = stamps_folder();
    g_autofree char *escaped = g_uri_escape_string(name, " ", TRUE);
    g_autofree char *path =
        g_strconcat(folder, G_DIR_SEPARATOR_S, escaped, "." DJ_LEVEL_EXTENSION, NULL);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return dj_refuse(error, _("There is a stamp called “%s” already."), name);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));

    g_autoptr(DjLevel) stamp = stamp_of(clip, name);
    return dj_level_save(stamp, path, error);
}

GHashTable *dj_saved_stamps_read(const DjRegistry *registry)
{
    GHashTable *clips =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)dj_level_free);
    g_autofree char *folder = stamps_folder();
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_LEVEL_EXTENSION);

    for (char **path = paths; *path; path++) {
        g_autoptr(GError) error = NULL;
        DjLevel *clip = dj_level_load(registry, *path, &error);
        if (clip)
            g_hash_table_insert(clips, g_strdup(*path), clip);
        else
            g_message("%s", error->message);
    }
    return clips;
}
