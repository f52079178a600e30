#include "editor/board/picture.h"

#include "common/marks.h"
#include "edit/select.h"
#include "parts/bodies.h"
#include "parts/patterns.h"
#include "shapes/painter.h"

/* With more changes than this, finding their patches costs more than painting everything. */
#define MOST_CHANGES 600
#define MOST_PATCHES 12
/* Patches are made of squares of this many pixels. Their union then has no sliver, through which
 * Cairo would drop part of a stroke. */
#define TILE 8

struct DjPicture {
    DjDocument *document;
    DjPartIndex *index;
    DjRenderer *renderer;

    /* What the surface shows. */
    cairo_surface_t *surface;
    DjCamera camera;
    int density;
    DjLevel *level; /* NULL if all must be painted afresh. */
    GArray *selection;

    bool stale;
    GArray *changed; /* Slots, since then. */
};

static void on_slot_changed(DjPicture *picture, int slot)
{
    dj_part_index_invalidate(picture->index, slot);
    picture->stale = true;
    if (picture->changed->len > 8 * MOST_CHANGES)
        g_clear_pointer(&picture->level, dj_level_free);
    else
        g_array_append_val(picture->changed, slot);
}

static void on_selection_changed(DjPicture *picture)
{
    picture->stale = true;
}

DjPicture *dj_picture_new(DjDocument *document)
{
    DjPicture *picture = g_new0(DjPicture, 1);

    picture->document = document;
    picture->index = dj_part_index_new(dj_document_level(document));
    picture->renderer = dj_renderer_new_fine();
    picture->selection = dj_slots_new(NULL, 0);
    picture->changed = dj_slots_new(NULL, 0);
    g_signal_connect_swapped(document, "slot-changed", G_CALLBACK(on_slot_changed), picture);
    g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(on_selection_changed),
                             picture);
    return picture;
}

void dj_picture_free(DjPicture *picture)
{
    g_signal_handlers_disconnect_by_data(picture->document, picture);
    dj_part_index_free(picture->index);
    dj_renderer_free(picture->renderer);
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
    g_clear_pointer(&picture->level, dj_level_free);
    g_array_unref(picture->selection);
    g_array_unref(picture->changed);
    g_free(picture);
}

DjPartIndex *dj_picture_index(DjPicture *picture)
{
    return picture->index;
}

void dj_picture_draw_parts(DjPicture *picture, cairo_t *cr, const DjCamera *camera,
                           const DjLevel *level, const int *slots, int count, DjLook look,
                           DjColor color)
{
    DjStage stage = dj_stage_for_level(level);

    if (count > 0)
        dj_renderer_draw_parts(picture->renderer, cr, &stage, slots, count, camera,
                               DJ_RENDER_DESIGN, look, color);
}

/* Plates overlap, so each one's halo lies just under it, and over the plates before it. */
static void paint_plates(DjPicture *picture, cairo_t *cr, GArray *plates)
{
    dj_slots_sort(plates);

    const int *slots = (const int *)plates->data;
    for (int first = 0, end = 0; first < (int)plates->len; first = end) {
        bool is_selected = dj_slots_contain(picture->selection, slots[first]);

        while (end < (int)plates->len &&
               dj_slots_contain(picture->selection, slots[end]) == is_selected)
            end++;
        if (is_selected)
            dj_picture_draw_parts(picture, cr, &picture->camera, picture->level, slots + first,
                                  end - first, DJ_LOOK_HALO, DJ_SELECTED_COLOR);
        dj_picture_draw_parts(picture, cr, &picture->camera, picture->level, slots + first,
                              end - first, DJ_LOOK_NORMAL, 0);
    }
}

/* Other halos lie over backdrops, areas and plates, and under everything else. */
static void paint_patch(DjPicture *picture, cairo_t *cr, cairo_rectangle_int_t patch)
{
    const DjCamera *camera = &picture->camera;
    const DjLevel *level = picture->level;
    DjStage stage = dj_stage_for_level(level);
    DjBox box =
        dj_box(dj_camera_to_world(camera, dj_vec(patch.x, patch.y)),
               dj_camera_to_world(camera, dj_vec(patch.x + patch.width, patch.y + patch.height)));
    g_autoptr(GArray) slots = dj_part_index_query(picture->index, box, 1 / camera->scale);
    g_autoptr(GArray) behind = dj_slots_new(NULL, 0);
    g_autoptr(GArray) plates = dj_slots_new(NULL, 0);
    g_autoptr(GArray) selected = dj_slots_new(NULL, 0);
    g_autoptr(GArray) in_front = dj_slots_new(NULL, 0);

    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        DjStacking stacking = dj_actor_stacking((DjActor){&stage, slot});
        DjDepth layer = dj_stacking_layer(stacking);
        bool is_behind = layer < (stacking.rides ? DJ_DEPTH_AREA : DJ_DEPTH_LINE);
        bool is_plate = layer == DJ_DEPTH_AREA && dj_part_is_plate(dj_level_get(level, slot));

        g_array_append_vals(is_plate ? plates : is_behind ? behind : in_front, &slot, 1);
        if (!is_plate && dj_slots_contain(picture->selection, slot))
            g_array_append_val(selected, slot);
    }

    cairo_save(cr);
    cairo_rectangle(cr, patch.x, patch.y, patch.width, patch.height);
    cairo_clip(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    dj_picture_draw_parts(picture, cr, camera, level, DJ_SLOTS(behind), DJ_LOOK_NORMAL, 0);
    paint_plates(picture, cr, plates);
    dj_picture_draw_parts(picture, cr, camera, level, DJ_SLOTS(selected), DJ_LOOK_HALO,
                          DJ_SELECTED_COLOR);
    dj_picture_draw_parts(picture, cr, camera, level, DJ_SLOTS(in_front), DJ_LOOK_NORMAL, 0);
    cairo_restore(cr);
}

static cairo_rectangle_int_t whole_view(const DjCamera *camera)
{
    return (cairo_rectangle_int_t){0, 0, camera->width, camera->height};
}

static void add_patch(cairo_region_t *damage, const DjCamera *camera, const DjLevel *level,
                      int slot)
{
    DjStage stage = dj_stage_for_level(level);

    if (slot < DJ_FIRST_SLOT || !dj_level_get(level, slot))
        return;
    DjBox reach = dj_actor_reach((DjActor){&stage, slot}, 1 / camera->scale);
    if (dj_box_is_empty(reach))
        return;
    DjVec from = dj_camera_to_pixels(camera, dj_vec(reach.min.x, reach.max.y));
    DjVec to = dj_camera_to_pixels(camera, dj_vec(reach.max.x, reach.min.y));
    int left = (int)CLAMP(TILE * floor(from.x / TILE), 0, camera->width);
    int top = (int)CLAMP(TILE * floor(from.y / TILE), 0, camera->height);
    int right = (int)CLAMP(TILE * ceil(to.x / TILE), 0, camera->width);
    int bottom = (int)CLAMP(TILE * ceil(to.y / TILE), 0, camera->height);
    cairo_region_union_rectangle(damage,
                                 &(cairo_rectangle_int_t){left, top, right - left, bottom - top});
}

/* A part is drawn on its particles, and may draw a link to one that it refers to. */
static void add_users(const DjLevel *level, GArray *slots)
{
    for (guint i = 0, count = slots->len; i < count; i++) {
        g_autoptr(GArray) users = dj_select_users(level, g_array_index(slots, int, i));
        g_array_append_vals(slots, users->data, users->len);
    }
    dj_slots_sort(slots);
}

static void add_missing(GArray *slots, const GArray *these, const GArray *from)
{
    for (guint i = 0; i < these->len; i++)
        if (!dj_slots_contain(from, g_array_index(these, int, i)))
            g_array_append_val(slots, g_array_index(these, int, i));
}

static char *format_pattern(const DjPart *owner)
{
    return dj_pattern_property(owner) ? dj_part_format(owner, dj_pattern_property(owner)) : NULL;
}

/* Whether parts may have joined or left a pattern, and so be fainter or stronger. */
static bool changes_patterns(const DjLevel *before, const DjLevel *after, const GArray *slots)
{
    for (guint i = 0; i < slots->len; i++) {
        int slot = g_array_index(slots, int, i);
        const DjPart *was = dj_level_get(before, slot), *is = dj_level_get(after, slot);
        g_autofree char *named = format_pattern(was);
        g_autofree char *names = format_pattern(is);

        if (g_strcmp0(named, names) != 0 ||
            (was && dj_level_is_pattern(before, slot)) != (is && dj_level_is_pattern(after, slot)))
            return true;
    }
    return false;
}

/* Where the surface differs from the document, which has this selection. */
static cairo_region_t *find_damage(DjPicture *picture, const GArray *selection)
{
    const DjLevel *level = dj_document_level(picture->document);
    GArray *slots = picture->changed;
    cairo_rectangle_int_t everything = whole_view(&picture->camera);

    dj_slots_sort(slots);
    /* The level's own slot holds the layers, which may have been hidden or shown, and the
     * rules may name patterns. */
    if (!picture->level || slots->len > MOST_CHANGES || dj_slots_contain(slots, DJ_SLOT_LEVEL) ||
        dj_slots_contain(slots, DJ_SLOT_RULES) || changes_patterns(picture->level, level, slots))
        return cairo_region_create_rectangle(&everything);
    add_users(level, slots);
    add_users(level, slots);
    add_missing(slots, selection, picture->selection);
    add_missing(slots, picture->selection, selection);
    if (slots->len > MOST_CHANGES)
        return cairo_region_create_rectangle(&everything);

    cairo_region_t *damage = cairo_region_create();
    for (guint i = 0; i < slots->len; i++) {
        add_patch(damage, &picture->camera, picture->level, g_array_index(slots, int, i));
        add_patch(damage, &picture->camera, level, g_array_index(slots, int, i));
    }
    return damage;
}

/* Each patch costs as much as all the parts near it, so patches that are close together are
 * painted as one. */
static void paint_damage(DjPicture *picture, const cairo_region_t *damage)
{
    int count = cairo_region_num_rectangles(damage);
    cairo_rectangle_int_t patch, all;
    double area = 0;
    cairo_t *cr = cairo_create(picture->surface);

    cairo_region_get_extents(damage, &all);
    for (int i = 0; i < count; i++) {
        cairo_region_get_rectangle(damage, i, &patch);
        area += (patch.width + 100.0) * (patch.height + 100.0);
    }
    if (count > MOST_PATCHES || area >= (all.width + 100.0) * (all.height + 100.0)) {
        paint_patch(picture, cr, all);
    } else {
        for (int i = 0; i < count; i++) {
            cairo_region_get_rectangle(damage, i, &patch);
            paint_patch(picture, cr, patch);
        }
    }
    cairo_destroy(cr);
}

static void follow_camera(DjPicture *picture, const DjCamera *camera, int density)
{
    const DjCamera *old = &picture->camera;
    bool resized = !picture->surface || old->width != camera->width ||
                   old->height != camera->height || picture->density != density;

    if (resized) {
        g_clear_pointer(&picture->surface, cairo_surface_destroy);
        picture->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, camera->width * density,
                                                      camera->height * density);
        cairo_surface_set_device_scale(picture->surface, density, density);
    }
    if (resized || old->scale != camera->scale ||
        dj_vec_distance(old->centre, camera->centre) > 0) {
        g_clear_pointer(&picture->level, dj_level_free);
        picture->stale = true;
    }
    picture->camera = *camera;
    picture->density = density;
}

cairo_surface_t *dj_picture_update(DjPicture *picture, const DjCamera *camera, int density)
{
    follow_camera(picture, camera, density);
    if (!picture->stale)
        return picture->surface;

    int count;
    const int *slots = dj_document_selection(picture->document, &count);
    GArray *selection = g_array_append_vals(dj_slots_new(NULL, 0), slots, count);
    cairo_region_t *damage = find_damage(picture, selection);

    g_clear_pointer(&picture->level, dj_level_free);
    picture->level = dj_level_copy(dj_document_level(picture->document));
    g_array_unref(picture->selection);
    picture->selection = selection;
    g_array_set_size(picture->changed, 0);
    picture->stale = false;

    paint_damage(picture, damage);
    cairo_region_destroy(damage);
    return picture->surface;
}

void dj_picture_draw(DjPicture *picture, cairo_t *cr, const DjCamera *camera, int density)
{
    cairo_save(cr);
    cairo_set_source_surface(cr, dj_picture_update(picture, camera, density), 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}
