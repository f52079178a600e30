/* Images become pictures, which ride on their bodies. */
#include <glib/gi18n-lib.h>

#include "common/importing.h"
#include "scene.h"

typedef struct {
    const Item *source;
    double order;
} Image;

static int compare_images(const void *a, const void *b)
{
    double first = ((const Image *)a)->order, second = ((const Image *)b)->order;

    return (first > second) - (first < second);
}

/* `scale` is the height. The corners give the width, and so does the file if it is there. */
static DjVec measure(Scene *scene, const Item *source, DjVec pixels)
{
    double height = get_number(scene, source, "scale", 1);
    double stretch = get_number(scene, source, "aspectScale", 1);
    g_autoptr(GArray) corners =
        item_get(source, "corners") ? get_vertices(scene, source, "corners") : NULL;

    if (corners && corners->len == 4)
        return dj_vec(
            dj_vec_distance(g_array_index(corners, DjVec, 0), g_array_index(corners, DjVec, 1)),
            height);
    return dj_vec(height * stretch * pixels.x / pixels.y, height);
}

/* Returns whether it is on a body. */
static bool read_image(Scene *scene, const Item *source, bool is_in_front)
{
    int body = get_number(scene, source, "body", -1) < 0
                   ? -1
                   : get_index(scene, source, "body", scene->bodies.count);
    g_autofree char *file = import_path_beside(scene->path, get_text(scene, source, "file"));
    DjVec pixels = {1, 1};

    if (scene->error)
        return false;
    if (!dj_level_picture_size(scene->level, file, &pixels, NULL)) {
        pixels = dj_vec(1, 1);
        remarks_add(&scene->remarks, N_("Pictures are missing, or cannot be read"),
                    get_text(scene, source, "file"));
    }

    DjVec size = measure(scene, source, pixels);
    double angle = get_number(scene, source, "angle", 0);
    DjVec along = {cos(angle), sin(angle)}, centre = get_vector(scene, source, "center");
    DjVec across = dj_vec_scale(along, get_flag(scene, source, "flip", false) ? -size.x : size.x);
    DjVec up = dj_vec_scale(dj_vec_left(along), size.y);
    DjTransform place = {across, up, dj_vec_add_scaled(centre, dj_vec_add(across, up), -0.5)};
    DjPart *picture = scene_add_part(scene, "picture", source, NULL, 0);

    if (body >= 0)
        place = dj_transform_then(place, scene->bodies.items[body].place);
    scene_set_text(scene, picture, "image-file", file);
    if (!scene->error && !import_place_picture(picture, &place, pixels))
        scene_fail(scene, source, _("this reaches more than %.0f km from the origin"),
                   IMPORT_FARTHEST / 1000);
    /* Without the file, only the stated stretch is known. */
    if (pixels.x == 1 && pixels.y == 1)
        scene_set(scene, picture, "stretch", 1 / get_number(scene, source, "aspectScale", 1),
                  source);
    scene_set(scene, picture, "opacity", get_number(scene, source, "opacity", 1), source);
    scene_set(scene, picture, "draw-order", is_in_front || body >= 0, source);
    if (!scene->error && body >= 0 && scene->bodies.items[body].kind != BODY_STATIC)
        dj_part_set(picture, "rides-ref", (DjValue){.refs = DJ_ON(body_id(body).text), .count = 1});
    attach_properties(scene, picture, source, NULL);
    item_foreach(item_get(source, "colorTint"), channel)
        if (g_strcmp0(item_text(channel), "255") != 0) {
            scene_remark(scene, N_("The tints of images were left out"), source);
            break;
        }
    return body >= 0;
}

/* Those before the first image of a body lie behind the plates, and the others in front. */
void read_images(Scene *scene, const Item *list)
{
    g_autoptr(GArray) images = g_array_new(FALSE, FALSE, sizeof(Image));
    bool is_in_front = false;

    item_foreach(list, source)
        if (*get_text(scene, source, "file"))
            g_array_append_vals(images,
                                &(Image){source, get_number(scene, source, "renderOrder", 0)}, 1);
        else
            scene_remark(scene, N_("Images that name no file were left out"), source);
    g_array_sort(images, compare_images);
    for (guint i = 0; i < images->len && !scene->error; i++)
        is_in_front |= read_image(scene, g_array_index(images, Image, i).source, is_in_front);
}
