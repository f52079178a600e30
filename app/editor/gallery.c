#include "editor/gallery.h"

#include <dejeweled/pack.h>

#include "editor/graphics.h"
#include "editor/paths.h"
#include "registry/modules.h"

#define PICTURE_SCALE 2

static void exhibit_free(void *data)
{
    DjExhibit *exhibit = data;

    g_free(exhibit->path);
    g_free(exhibit->title);
    cairo_surface_destroy(exhibit->picture);
    g_free(exhibit);
}

static void shelf_free(void *data)
{
    DjShelf *shelf = data;

    g_free(shelf->project);
    g_free(shelf->title);
    g_ptr_array_unref(shelf->exhibits);
    g_free(shelf);
}

static DjShelf *shelf_new(const char *project, const char *title)
{
    DjShelf *shelf = g_new(DjShelf, 1);

    *shelf =
        (DjShelf){g_strdup(project), g_strdup(title), g_ptr_array_new_with_free_func(exhibit_free)};
    return shelf;
}

static cairo_surface_t *draw_picture(const DjLevel *level)
{
    cairo_surface_t *picture = dj_level_thumbnail_new(level, PICTURE_SCALE * DJ_PICTURE_WIDTH,
                                                      PICTURE_SCALE * DJ_PICTURE_HEIGHT);

    cairo_surface_set_device_scale(picture, PICTURE_SCALE, PICTURE_SCALE);
    return picture;
}

static void add_exhibit(DjShelf *shelf, const DjLevel *level, const char *path)
{
    DjExhibit *exhibit = g_new(DjExhibit, 1);

    *exhibit = (DjExhibit){g_strdup(path), g_strdup(dj_level_title(level)), draw_picture(level)};
    g_ptr_array_add(shelf->exhibits, exhibit);
}

static void add_examples(GPtrArray *shelves, const DjRegistry *registry, const char *folder)
{
    DjShelf *shelf = shelf_new(NULL, NULL);
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_LEVEL_EXTENSION);

    for (char **path = paths; *path; path++) {
        g_autoptr(DjLevel) level = dj_level_load(registry, *path, NULL);
        if (level)
            add_exhibit(shelf, level, *path);
    }
    g_ptr_array_add(shelves, shelf);
}

static void add_pack(GPtrArray *shelves, const DjRegistry *registry, const char *folder)
{
    g_auto(GStrv) projects = dj_list_folder(folder, DJ_PROJECT_EXTENSION);
    g_autoptr(DjPack) pack = projects[0] ? dj_pack_load(registry, projects[0], NULL) : NULL;

    if (!pack)
        return;
    DjShelf *shelf = shelf_new(projects[0], dj_part_text(dj_pack_settings(pack), "title"));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autofree char *path =
            g_build_filename(folder, dj_part_text(dj_pack_entry(pack, i), "file"), NULL);
        add_exhibit(shelf, dj_pack_level(pack, i), path);
    }
    g_ptr_array_add(shelves, shelf);
}

GPtrArray *dj_gallery_load(const DjRegistry *registry)
{
    GPtrArray *shelves = g_ptr_array_new_with_free_func(shelf_free);
    g_autofree char *data = dj_install_folder(DJ_FOLDER_DATA);
    g_autofree char *examples = g_build_filename(data, "examples", NULL);
    g_autofree char *packs = g_build_filename(data, "packs", NULL);
    g_auto(GStrv) folders = dj_list_folder(packs, NULL);

    add_examples(shelves, registry, examples);
    for (char **folder = folders; *folder; folder++)
        add_pack(shelves, registry, *folder);
    return shelves;
}
