/* Pictures as a scene's images. */
#include <glib/gi18n-lib.h>

#include "write.h"

/* For loaders that draw with OpenGL: two triangles, on the corners in turn. */
static void set_mesh(JsonObject *object, const DjVec corners[4], bool is_flipped)
{
    static const int triangles[] = {0, 1, 2, 2, 3, 0};
    JsonArray *elements = json_array_new(), *texels = json_array_new(),
              *vertices = json_array_new();

    for (int i = 0; i < DJ_COUNT(triangles); i++)
        json_array_add_int_element(elements, triangles[i]);
    for (int i = 0; i < 4; i++) {
        json_array_add_element(texels, new_number((i == 1 || i == 2) != is_flipped));
        json_array_add_element(texels, new_number(i >= 2));
        json_array_add_element(vertices, new_number(corners[i].x));
        json_array_add_element(vertices, new_number(corners[i].y));
    }
    json_object_set_array_member(object, "glDrawElements", elements);
    json_object_set_array_member(object, "glTexCoordPointer", texels);
    json_object_set_array_member(object, "glVertexPointer", vertices);
}

/* A picture that is mirrored about its own middle line is one that is flipped and upside down. */
static JsonObject *describe_image(Model *model, DjActor picture)
{
    const char *file = dj_actor_text(picture, "image-file");
    DjActor host = dj_actor_nth_ref(picture, "rides-ref", 0);
    int body = model_body_of(model, host);
    bool is_flipped = dj_actor_flag(picture, "mirrored");
    DjVec from = dj_actor_vector(picture, "from"), to = dj_actor_vector(picture, "to"),
          pixels = {1, 1};
    DjVec centre = dj_vec_sub(dj_vec_lerp(from, to, 0.5),
                              body < 0 ? dj_vec(0, 0) : model->bodies.items[body].origin);
    JsonObject *object = json_object_new();

    if (!dj_level_picture_size(model->level, file, &pixels, NULL))
        model_remark(model, N_("Pictures that cannot be read are taken to be square"), picture);

    double stretch = dj_actor_number(picture, "stretch");
    DjVec across = dj_vec_scale(dj_vec_sub(to, from), is_flipped ? -0.5 : 0.5);
    DjVec up = dj_vec_scale(dj_vec_left(across), stretch * pixels.y / pixels.x);
    DjVec corners[4];
    for (int i = 0; i < DJ_COUNT(corners); i++)
        corners[i] = dj_vec_add_scaled(dj_vec_add_scaled(centre, across, i == 1 || i == 2 ? 1 : -1),
                                       up, i >= 2 ? 1 : -1);

    json_object_set_string_member(object, "name", part_label(dj_actor_part(picture)));
    json_object_set_string_member(object, "file", file);
    json_object_set_int_member(object, "body", body);
    set_vector(object, "center", centre);
    set_number(object, "angle", atan2(across.y, across.x));
    set_number(object, "scale", 2 * dj_vec_length(up));
    set_number(object, "aspectScale", 1 / stretch);
    json_object_set_boolean_member(object, "flip", is_flipped);
    set_number(object, "opacity", dj_actor_number(picture, "opacity"));
    set_number(object, "renderOrder", dj_actor_number(picture, "draw-order"));
    json_object_set_int_member(object, "filter", 1);
    set_vertices(object, "corners", corners, DJ_COUNT(corners), dj_vec(0, 0));
    set_mesh(object, corners, is_flipped);
    set_properties(object, dj_actor_part(picture));
    return object;
}

static bool shows_whole_file(DjActor picture)
{
    return *dj_actor_text(picture, "image-file") &&
           dj_actor_number(picture, "columns") * dj_actor_number(picture, "rows") == 1 &&
           !dj_part_is_set(dj_actor_part(picture), "crop-size");
}

void put_images(Printer *out, Model *model)
{
    printer_begin(out, "image", '[');
    model_foreach(model, picture, DJ_ON("picture")) {
        model->is_held[picture.slot] = true;
        if (shows_whole_file(picture))
            printer_put_object(out, NULL, describe_image(model, picture));
        else
            model_remark(model, N_("Pictures that are not a whole file were left out"), picture);
    }
    printer_end(out, ']');
}
