#include "picture.h"

#include <glib/gi18n-lib.h>

/* Between these widths, lines and marks have the size that they have on screen. Beyond them, they
 * grow or shrink with the picture, so that a poster is not spidery nor a thumbnail clotted. */
#define LEAST_NATURAL_WIDTH 640.0
#define MOST_NATURAL_WIDTH 1600.0
#define USUAL_ASPECT (16.0 / 9)
#define MOST_AUTOMATIC_SIDE 4096
/* In millimetres. The largest PDF page is 200 inches high. */
#define CUT_MARGIN 2
#define MOST_CUT_HEIGHT 5000
/* Cairo records a whole page before it writes any of it, at some kilobytes for each shape. */
#define MOST_VECTOR_SHAPES 100000

void picture_init(Picture *picture, const DjLevel *level, int width, int height)
{
    *picture = (Picture){
        .width = width,
        .height = height,
        .level = dj_level_copy(level),
        .camera = dj_camera_for_level(level, NULL, width, height),
        .tracks = g_array_new(FALSE, FALSE, sizeof(DjBox)),
        .renderer = dj_renderer_new(),
    };
}

void picture_clear(Picture *picture)
{
    g_clear_pointer(&picture->level, dj_level_free);
    g_clear_pointer(&picture->frame, dj_frame_unref);
    g_clear_pointer(&picture->tracks, g_array_unref);
    g_clear_pointer(&picture->renderer, dj_renderer_free);
}

static DjVec view_size(const DjLevel *level)
{
    const DjPart *view = dj_level_get(level, DJ_SLOT_VIEW);
    return dj_box_size(dj_box(dj_part_vector(view, "from"), dj_part_vector(view, "to")));
}

static int automatic_side(double side, int other)
{
    return (int)CLAMP(round(side), 1, MAX(other, MOST_AUTOMATIC_SIDE));
}

static bool takes_pictures(const DjProperty *property)
{
    return property->kind == DJ_ASSET && property->extensions &&
           (strstr(property->extensions, "png") || strstr(property->extensions, "jpg"));
}

static void note_missing_pictures(DjJob *job, const DjLevel *level)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(dj_text_hash, g_str_equal);

    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);

        for (int i = 0; i < dj_part_n_set(part); i++) {
            const DjProperty *property = dj_part_nth_set(part, i);
            const char *asset = takes_pictures(property) ? dj_part_text(part, property->name) : "";
            g_autoptr(GError) error = NULL;

            if (!*asset || !g_hash_table_add(seen, (char *)asset))
                continue;
            if (!dj_level_picture_size(level, asset, &(DjVec){0}, &error))
                dj_job_note(job, _("“%s” is left out: %s"), asset, error->message);
        }
    }
}

void picture_init_for_job(Picture *picture, DjJob *job, const DjLevel *level, int usual_width)
{
    const DjPart *options = dj_job_options(job);
    int width = (int)dj_part_number(options, "width");
    int height = (int)dj_part_number(options, "height");
    DjVec view = view_size(level);
    double aspect = view.x > 0 && view.y > 0 ? view.x / view.y : USUAL_ASPECT;

    if (width == 0)
        width = automatic_side(height ? height * aspect : usual_width * MIN(aspect, 1), height);
    if (height == 0)
        height = automatic_side(width / aspect, width);
    picture_init(picture, level, width, height);
    picture->flags = (dj_part_flag(options, "loads") ? DJ_RENDER_LOADS : 0) |
                     (dj_part_flag(options, "design") ? DJ_RENDER_DESIGN : 0);
    note_missing_pictures(job, level);
}

DjWorld *picture_start_run(Picture *picture, DjJob *job, GError **error)
{
    if (!dj_part_flag(dj_job_options(job), "solution"))
        return dj_world_new(picture->level, error);

    DjWorld *world = dj_world_new_solved(picture->level, error);
    if (world)
        picture->camera =
            dj_camera_for_level(dj_world_level(world), NULL, picture->width, picture->height);
    return world;
}

bool picture_run(DjJob *job, DjWorld *world, int last, double from, double to, GError **error)
{
    for (int first = dj_world_frame(world), frame = first; frame < last; frame++)
        if (!dj_job_progress(job, from + (to - from) * (frame - first) / (last - first), error) ||
            !dj_world_step(world, error))
            return false;
    return true;
}

void picture_take_in(Picture *picture, const DjFrame *frame)
{
    const DjLevel *level = dj_frame_level(frame);
    DjBox empty = dj_box_empty();

    while (picture->tracks->len < (guint)dj_level_n_slots(level))
        g_array_append_val(picture->tracks, empty);
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        DjBox *track = &g_array_index(picture->tracks, DjBox, slot);
        DjActor actor = dj_frame_actor(frame, slot);
        if (!dj_actor_exists(actor))
            continue;

        DjVec corners[DJ_MAX_CORNERS];
        double radius;
        int count = dj_actor_outline(actor, corners, &radius);

        if (dj_part_is_particle(part) && !dj_actor_exists(dj_actor_body(actor))) {
            corners[count++] = dj_actor_position(actor, 0);
            radius = dj_part_number(part, "radius");
        }
        for (int i = 0; i < count; i++)
            *track = dj_box_union(*track, dj_box_grow(dj_box(corners[i], corners[i]), radius));
    }
}

static bool init_cut(Picture *picture, const DjLevel *level, double millimetres, GError **error)
{
    DjBox box = dj_level_cut_box(level);
    DjVec size = dj_box_size(box);
    double scale = millimetres * PICTURE_PIXELS_PER_MM / size.x;
    double margins = 2 * CUT_MARGIN * PICTURE_PIXELS_PER_MM;

    if (!(size.x > 0))
        return dj_fail_at(error, dj_level_name(level), 0, _("the level has no lines to cut"));
    if (size.y / size.x * millimetres > MOST_CUT_HEIGHT)
        return dj_fail_at(error, dj_level_name(level), 0,
                          _("at this width, the cut would be more than %d mm high"),
                          MOST_CUT_HEIGHT);
    picture_init(picture, level, (int)ceil(size.x * scale + margins),
                 (int)ceil(size.y * scale + margins));
    picture->camera = (DjCamera){dj_box_centre(box), scale, picture->width, picture->height};
    picture->flags = DJ_RENDER_CUT | DJ_RENDER_CLEAR;
    return true;
}

bool picture_init_still(Picture *picture, DjJob *job, const DjPack *pack, GError **error)
{
    const DjPart *options = dj_job_options(job);
    int last = (int)lround(dj_part_number(options, "time") * DJ_FRAME_RATE);
    bool must_run = last > 0 || dj_part_flag(options, "solution");

    if (dj_part_find_property(options, "cut") && dj_part_is_set(options, "cut"))
        return init_cut(picture, dj_pack_level(pack, 0), dj_part_number(options, "cut"), error);
    picture_init_for_job(picture, job, dj_pack_level(pack, 0), (int)MOST_NATURAL_WIDTH);
    if (dj_part_flag(options, "transparent"))
        picture->flags |= DJ_RENDER_CLEAR;
    dj_job_note(job, _("A picture shows one moment of the level, and holds none of its physics."));

    g_autoptr(GError) fault = NULL;
    g_autoptr(DjWorld) world = picture_start_run(picture, job, must_run ? error : &fault);
    if (fault)
        dj_job_note(job, _("The level is shown as drawn, because it cannot run: %s"),
                    fault->message);
    if (!world || !picture_run(job, world, last, 0, 0.9, error))
        return fault != NULL;
    picture_show(picture, dj_frame_capture(world));
    picture_take_in(picture, picture->frame);
    return true;
}

void picture_show(Picture *picture, DjFrame *frame)
{
    g_clear_pointer(&picture->frame, dj_frame_unref);
    picture->frame = frame;
}

/* Draws back to show where particles and plates went, except those that fly or fall right away. */
static DjCamera widen(DjCamera camera, const GArray *tracks)
{
    DjBox box = dj_camera_box(&camera), first = box;
    DjVec size = dj_box_size(box);
    DjBox limit = dj_box_grow(box, 0.75 * MAX(size.x, size.y));

    for (guint i = 0; i < tracks->len; i++) {
        DjBox track = g_array_index(tracks, DjBox, i);

        if (dj_box_contains(limit, track.min) && dj_box_contains(limit, track.max) &&
            !(dj_box_contains(first, track.min) && dj_box_contains(first, track.max)))
            box = dj_box_union(box, dj_box_grow(track, 0.04 * MIN(size.x, size.y)));
    }
    size = dj_box_size(box);
    camera.centre = dj_box_centre(box);
    camera.scale = MIN(camera.width / size.x, camera.height / size.y);
    return camera;
}

static DjCamera camera_now(const Picture *picture)
{
    DjVec view = view_size(picture->level);

    if (picture->frame && dj_part_is_set(dj_level_get(picture->level, DJ_SLOT_VIEW), "follow-ref"))
        return dj_camera_for_level(dj_frame_level(picture->frame), picture->frame, picture->width,
                                   picture->height);
    return view.x > 0 || view.y > 0 ? picture->camera : widen(picture->camera, picture->tracks);
}

static int count_shapes(const Picture *picture)
{
    DjCamera camera = picture->flags & DJ_RENDER_CUT ? picture->camera : camera_now(picture);
    DjShapeList *list = dj_shape_list_new();
    int total = 0;

    dj_shape_list_begin(list, &camera, picture->flags);
    if (picture->frame)
        dj_shape_list_add_frame(list, picture->frame);
    else
        dj_shape_list_add_level(list, picture->level);
    for (int depth = DJ_DEPTH_BACKDROP, count; depth <= DJ_DEPTH_FRONT; depth++) {
        dj_shape_list_layer(list, depth, &count);
        total += count;
    }
    dj_shape_list_free(list);
    return total;
}

/* Fills `width` by `height` user units. */
static void draw(Picture *picture, cairo_t *cr)
{
    double breadth = sqrt(USUAL_ASPECT * picture->width * picture->height);
    double zoom = breadth / CLAMP(breadth, LEAST_NATURAL_WIDTH, MOST_NATURAL_WIDTH);
    DjCamera camera = camera_now(picture);

    camera.scale /= zoom;
    camera.width = (int)ceil(camera.width / zoom);
    camera.height = (int)ceil(camera.height / zoom);
    cairo_save(cr);
    cairo_translate(cr, (picture->width - zoom * camera.width) / 2,
                    (picture->height - zoom * camera.height) / 2);
    cairo_scale(cr, zoom, zoom);
    if (picture->frame)
        dj_renderer_draw_frame(picture->renderer, cr, picture->frame, &camera, picture->flags);
    else
        dj_renderer_draw_level(picture->renderer, cr, picture->level, &camera, picture->flags);
    cairo_restore(cr);
}

cairo_surface_t *picture_to_image(Picture *picture)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        picture->flags & DJ_RENDER_CLEAR ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, picture->width,
        picture->height);
    cairo_t *cr = cairo_create(surface);

    draw(picture, cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return surface;
}

static cairo_status_t append(void *data, const unsigned char *bytes, unsigned count)
{
    g_string_append_len(data, (const char *)bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

/* Takes `file`. */
static GBytes *finish(GString *file, cairo_status_t status, GError **error)
{
    if (status == CAIRO_STATUS_SUCCESS)
        return g_string_free_to_bytes(file);
    g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED, _("The picture could not be drawn: %s"),
                cairo_status_to_string(status));
    g_string_free(file, TRUE);
    return NULL;
}

GBytes *picture_to_png(Picture *picture, GError **error)
{
    GString *file = g_string_new(NULL);
    cairo_surface_t *image = picture_to_image(picture);
    cairo_status_t status = cairo_surface_write_to_png_stream(image, append, file);

    cairo_surface_destroy(image);
    return finish(file, status, error);
}

GBytes *picture_to_vectors(Picture *picture, PicturePageFunc open_page, GError **error)
{
    picture->flags |= DJ_RENDER_VECTOR;
    int n_shapes = count_shapes(picture);
    if (n_shapes > MOST_VECTOR_SHAPES) {
        dj_fail_at(error, dj_level_name(picture->level), 0,
                   _("the picture has %d shapes, and SVG and PDF take at most %d; give the level a "
                     "smaller view, or export a PNG"),
                   n_shapes, MOST_VECTOR_SHAPES);
        return NULL;
    }

    GString *file = g_string_new(NULL);
    cairo_t *cr = open_page(picture, append, file);
    if (picture->flags & DJ_RENDER_CUT)
        dj_renderer_draw_level(picture->renderer, cr, picture->level, &picture->camera,
                               picture->flags);
    else
        draw(picture, cr);
    cairo_surface_finish(cairo_get_target(cr));

    cairo_status_t status = cairo_status(cr);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(cairo_get_target(cr));
    cairo_destroy(cr);
    return finish(file, status, error);
}
