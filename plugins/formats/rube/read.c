/* Reads a scene into a level of its own, which then joins the one that is imported into. */
#include <glib/gi18n-lib.h>

#include "common/importing.h"
#include "rube.h"
#include "scene.h"

#define VIEW_MARGIN 0.05 /* Of the scene's size. */

static void scene_clear(Scene *scene)
{
    DJ_ARRAY_EACH(body, scene->bodies) {
        g_free(body->name);
        free(body->loose.items);
        free(body->carried.items);
    }
    free(scene->bodies.items);
    free(scene->fixtures.items);
    free(scene->points.items);
    free(scene->exclusions.items);
    free(scene->corners.items);
    g_hash_table_unref(scene->by_place);
    g_ptr_array_unref(scene->parts);
    remarks_clear(&scene->remarks);
    dj_level_free(scene->level);
    g_clear_error(&scene->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scene, scene_clear)

static void check_is_scene(Scene *scene, const Item *world)
{
    bool has_key = false;

    for (const char *const *key = rube_keys; *key; key++)
        has_key |= item_get(world, *key) != NULL;
    if (item_get(world, "metaworld"))
        scene_fail(scene, NULL,
                   _("this is R.U.B.E.’s own project file; export the scene from it as JSON"));
    else if (!has_key)
        scene_fail(scene, NULL, _("this is not a R.U.B.E. scene: it has no bodies and no gravity"));
}

static void read_world(Scene *scene, const Item *world)
{
    DjPart *physics = dj_part_copy(dj_level_get(scene->level, DJ_SLOT_PHYSICS));
    DjPart *root = dj_part_copy(dj_level_get(scene->level, DJ_SLOT_LEVEL));

    scene->gravity = import_round_point(get_vector(scene, world, "gravity"));
    dj_part_set_vector(physics, "gravity", scene->gravity);
    dj_part_set_flag(physics, "sleep", get_flag(scene, world, "allowSleep", true));
    attach_properties(scene, root, world, NULL);
    dj_level_put(scene->level, DJ_SLOT_PHYSICS, physics);
    dj_level_put(scene->level, DJ_SLOT_LEVEL, root);
}

/* The view leaves out the hidden points, some of which lie far off. */
static void take_settings(const Scene *scene, DjLevel *level)
{
    dj_level_put(level, DJ_SLOT_PHYSICS, dj_part_ref(dj_level_get(scene->level, DJ_SLOT_PHYSICS)));
    if (dj_box_is_empty(scene->box))
        return;

    DjPart *view = dj_part_copy(dj_level_get(level, DJ_SLOT_VIEW));
    DjBox box = dj_box_grow(scene->box, VIEW_MARGIN * dj_vec_length(dj_box_size(scene->box)));
    dj_part_set_vector(view, "from", import_round_point(box.min));
    dj_part_set_vector(view, "to", import_round_point(box.max));
    dj_level_put(level, DJ_SLOT_VIEW, view);
}

/* Families join by name, so those of two scenes must not share one. */
static int first_free_family(const DjLevel *level)
{
    guint64 first = 1, number;

    dj_level_foreach(level, slot) {
        const char *name = dj_part_text(dj_level_get(level, slot), "family");
        if (g_str_has_prefix(name, "family") &&
            g_ascii_string_to_unsigned(name + strlen("family"), 10, 0, G_MAXINT / 2, &number, NULL))
            first = MAX(first, number + 1);
    }
    return (int)first;
}

static bool proceeds(Scene *scene, DjJob *job, double fraction)
{
    return !scene->error && dj_job_progress(job, fraction, &scene->error);
}

bool rube_read(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    g_autoptr(GBytes) bytes = import_read_file(path, error);
    g_autoptr(JsonTree) tree = bytes ? json_tree_parse(bytes, path, error) : NULL;
    if (!tree)
        return false;

    const Item *world = tree->root;
    g_auto(Scene) scene = {
        .path = path,
        .level = dj_level_new(dj_level_registry(level)),
        .box = dj_box_empty(),
        .first_family = first_free_family(level),
        .by_place = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
        .parts = g_ptr_array_new_with_free_func((GDestroyNotify)dj_part_unref),
    };
    g_clear_pointer(&bytes, g_bytes_unref);
    check_is_scene(&scene, world);
    read_world(&scene, world);
    if (proceeds(&scene, job, 0.2))
        read_bodies(&scene, get_list(&scene, world, "body"));
    if (proceeds(&scene, job, 0.4)) {
        read_joints(&scene, get_list(&scene, world, "joint"));
        compose_motions(&scene);
        read_images(&scene, get_list(&scene, world, "image"));
        choose_families(&scene);
    }
    if (proceeds(&scene, job, 0.6))
        make_parts(&scene);
    if (!proceeds(&scene, job, 0.9)) {
        g_propagate_error(error, g_steal_pointer(&scene.error));
        return false;
    }

    if (dj_level_n_parts(level) == 0)
        take_settings(&scene, level);
    dj_job_merge(job, level, scene.level);
    remarks_report(&scene.remarks, job);
    return true;
}
