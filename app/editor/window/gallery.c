#include "editor/window/gallery.h"

#include <dejeweled/pack.h>

#include "common/graphics.h"
#include "common/paths.h"
#include "modules/modules.h"

#define PICTURE_SCALE 2

static void item_free(void *data)
{
    DjGalleryItem *item = data;

    g_free(item->path);
    g_free(item->title);
    cairo_surface_destroy(item->picture);
    g_free(item);
}

static void section_free(void *data)
{
    DjGallerySection *section = data;

    g_free(section->project);
    g_free(section->title);
    g_ptr_array_unref(section->items);
    g_free(section);
}

static DjGallerySection *section_new(const char *project, const char *title)
{
    DjGallerySection *section = g_new(DjGallerySection, 1);

    *section = (DjGallerySection){g_strdup(project), g_strdup(title),
                                  g_ptr_array_new_with_free_func(item_free)};
    return section;
}

static cairo_surface_t *draw_picture(const DjLevel *level)
{
    cairo_surface_t *picture = dj_level_thumbnail_new(level, PICTURE_SCALE * DJ_PICTURE_WIDTH,
                                                      PICTURE_SCALE * DJ_PICTURE_HEIGHT);

    cairo_surface_set_device_scale(picture, PICTURE_SCALE, PICTURE_SCALE);
    return picture;
}

static void add_item(DjGallerySection *section, const DjLevel *level, const char *path)
{
    DjGalleryItem *item = g_new(DjGalleryItem, 1);

    *item = (DjGalleryItem){g_strdup(path), g_strdup(dj_level_title(level)), draw_picture(level)};
    g_ptr_array_add(section->items, item);
}

static void add_examples(GPtrArray *sections, const DjRegistry *registry, const char *folder)
{
    DjGallerySection *section = section_new(NULL, NULL);
    g_auto(GStrv) paths = dj_list_folder(folder, DJ_LEVEL_EXTENSION);

    for (char **path = paths; *path; path++) {
        g_autoptr(DjLevel) level = dj_level_load(registry, *path, NULL);
        if (level)
            add_item(section, level, *path);
    }
    g_ptr_array_add(sections, section);
}

static void add_pack(GPtrArray *sections, const DjRegistry *registry, const char *folder)
{
    g_auto(GStrv) projects = dj_list_folder(folder, DJ_PROJECT_EXTENSION);
    g_autoptr(DjPack) pack = projects[0] ? dj_pack_load(registry, projects[0], NULL) : NULL;

    if (!pack)
        return;
    DjGallerySection *section =
        section_new(projects[0], dj_part_text(dj_pack_settings(pack), "title"));
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        g_autofree char *path =
            g_build_filename(folder, dj_part_text(dj_pack_entry(pack, i), "file"), NULL);
        add_item(section, dj_pack_level(pack, i), path);
    }
    g_ptr_array_add(sections, section);
}

GPtrArray *dj_gallery_load(const DjRegistry *registry, GCancellable *cancellable)
{
    GPtrArray *sections = g_ptr_array_new_with_free_func(section_free);
    g_autofree char *data = dj_install_folder(DJ_FOLDER_DATA);
    g_autofree char *examples = g_build_filename(data, "examples", NULL);
    g_autofree char *packs = g_build_filename(data, "packs", NULL);
    g_auto(GStrv) folders = dj_list_folder(packs, NULL);

    add_examples(sections, registry, examples);
    for (char **folder = folders; *folder && !g_cancellable_is_cancelled(cancellable); folder++)
        add_pack(sections, registry, *folder);
    return sections;
}
