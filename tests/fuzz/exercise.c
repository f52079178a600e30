/* What the programs go on to do with a level that a reader has accepted. */
#include "exercise.h"

#include <dejeweled/render.h>

#include "convert/convert.h"
#include "level/level-private.h"
#include "proof/check.h"
#include "support.h"

#define MOST_PARTS 150
#define SUBSTEPS_RUN 96
#define MOST_FRAMES 8
#define PICTURE_SIDE 48

/* What we write, we read, and then write the same. */
static void save(const DjLevel *level)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) xml = dj_level_to_xml(level);
    g_autoptr(DjLevel) again = dj_level_parse(test_registry(), xml, "saved", &error);

    g_assert_no_error(error);
    g_autofree char *first = test_level_xml(level);
    g_autofree char *second = test_level_xml(again);
    g_assert_cmpstr(first, ==, second);
}

static void draw(const DjLevel *level, const DjFrame *frame)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, PICTURE_SIDE, PICTURE_SIDE);
    cairo_t *cr = cairo_create(surface);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjCamera camera = dj_camera_for_level(level, frame, PICTURE_SIDE, PICTURE_SIDE);

    if (frame)
        dj_renderer_draw_frame(renderer, cr, frame, &camera, DJ_RENDER_LOADS);
    else
        dj_renderer_draw_level(renderer, cr, level, &camera, DJ_RENDER_DESIGN);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void run(const DjLevel *level)
{
    g_autoptr(DjWorld) world = dj_world_new_solved(level, NULL);
    int substeps = (int)dj_part_number(dj_level_get(level, DJ_SLOT_PHYSICS), "substeps");

    if (!world)
        return;
    for (int i = 0; i < CLAMP(SUBSTEPS_RUN / substeps, 1, MOST_FRAMES); i++)
        if (!dj_world_step(world, NULL))
            break;

    g_autoptr(DjFrame) frame = dj_frame_capture(world);
    draw(dj_frame_level(frame), frame);
}

/* The formats of data. The others draw, as draw() does. */
static void export(const DjLevel *level)
{
    g_autoptr(DjPack) pack = dj_pack_new();

    dj_pack_add(pack, level);
    for (const char *const *name = DJ_ON("json", "tmx", "rube", "cues"); *name; name++) {
        const DjFormat *format = dj_registry_find_format(test_registry(), *name);
        g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);
        g_auto(DjJob) job = {format, options};
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) bytes = format->write(&job, pack, &error);
        g_assert_true(bytes || error);
    }
}

void fuzz_exercise(const DjLevel *level)
{
    save(level);
    g_ptr_array_unref(dj_level_check(level));
    if (dj_level_n_parts(level) > MOST_PARTS)
        return;
    draw(level, NULL);
    run(level);
    export(level);
}
