#include "render/sheets.h"

#include <string.h>

#include "shapes/path.h"

#define MOST_PIXELS 2e7 /* A larger page is a poster, and is drawn once. */

/* What is remembered of a shape. */
typedef struct {
    uint64_t hash;
    DjBox box;
    bool stays;
} Print;

/* All that decides how shapes become pixels. */
typedef struct {
    DjCamera camera;
    double density; /* Of the surface's pixels to the camera's. */
    DjColor load_color;
    bool design;
} Setting;

typedef struct {
    DjPart *part;
    DjPaintFunc paint;
    Setting setting;
    cairo_surface_t *surface;
    bool is_used;

    uint64_t key;
    DjVec anchor;
    DjBox bounds;
    GArray *prints;
    GHashTable *assets;
    guint edition; /* Of the pictures. */
} Sheet;

struct DjSheets {
    GPtrArray *all;
    DjShapeList *draft; /* Of the sheet that is being inked. */
    DjInking inking;    /* The same. */
    DjShapeList *list;
    double density;
};

static Sheet *sheet_new(const DjPart *part, DjPaintFunc paint, Setting setting)
{
    Sheet sheet = {
        dj_part_ref(part),
        paint,
        setting,
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32,
                                   (int)ceil(setting.camera.width * setting.density),
                                   (int)ceil(setting.camera.height * setting.density)),
        .assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };

    cairo_surface_set_device_scale(sheet.surface, setting.density, setting.density);
    return g_memdup2(&sheet, sizeof sheet);
}

static void sheet_free(void *data)
{
    Sheet *sheet = data;

    dj_part_unref(sheet->part);
    cairo_surface_destroy(sheet->surface);
    g_clear_pointer(&sheet->prints, g_array_unref);
    g_hash_table_unref(sheet->assets);
    g_free(sheet);
}

DjSheets *dj_sheets_new(void)
{
    DjSheets *sheets = g_new0(DjSheets, 1);

    sheets->all = g_ptr_array_new_with_free_func(sheet_free);
    sheets->draft = dj_shape_list_new();
    return sheets;
}

void dj_sheets_free(DjSheets *sheets)
{
    g_ptr_array_unref(sheets->all);
    dj_shape_list_free(sheets->draft);
    g_free(sheets);
}

static bool settings_agree(const Setting *a, const Setting *b)
{
    return a->camera.width == b->camera.width && a->camera.height == b->camera.height &&
           a->camera.scale == b->camera.scale &&
           dj_vec_distance(a->camera.centre, b->camera.centre) == 0 && a->density == b->density &&
           a->load_color == b->load_color && a->design == b->design;
}

static Sheet *take_sheet(DjSheets *sheets, const DjPart *part, DjPaintFunc paint)
{
    const DjShapeList *list = sheets->list;
    Setting setting = {list->camera, sheets->density, list->load_color, list->painter.design};
    Sheet *found = NULL;

    for (guint i = 0; !found && i < sheets->all->len; i++) {
        Sheet *sheet = sheets->all->pdata[i];

        if (!sheet->is_used && sheet->part == part && sheet->paint == paint &&
            settings_agree(&sheet->setting, &setting))
            found = sheet;
    }
    if (!found) {
        found = sheet_new(part, paint, setting);
        g_ptr_array_add(sheets->all, found);
    }
    found->is_used = true;
    return found;
}

/* ---- Finding what has changed ---- */

static uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t hash_points(uint64_t hash, const DjVec *points, int count)
{
    for (int i = 0; i < count; i++) {
        uint64_t words[2];

        memcpy(words, &points[i], sizeof words);
        hash = hash_word(hash_word(hash, words[0]), words[1]);
    }
    return hash;
}

static uint64_t hash_shape(const DjShapeList *list, const DjShape *shape)
{
    uint64_t words[] = {shape->kind, shape->flags, shape->stroke,
                        shape->fill, shape->glow,  shape->core};
    uint64_t hash = shape->text ? g_str_hash(shape->text) : 0;

    for (int i = 0; i < DJ_COUNT(words); i++)
        hash = hash_word(hash + 1, words[i]);
    hash = hash_points(hash, &(DjVec){shape->half_width, shape->glow_reach}, 1);
    if (shape->kind == DJ_SHAPE_IMAGE)
        hash = hash_points(hash, &list->points.items[shape->place], 5);
    if (shape->kind != DJ_SHAPE_IMAGE && shape->kind != DJ_SHAPE_PATH)
        return hash_points(hash, (DjVec[]){shape->a, shape->b, {shape->radius, 0}}, 3);

    DjPath path = dj_shape_list_path(list, shape);
    for (int i = 0; i < path.n_verbs; i++)
        hash = hash_word(hash, path.verbs[i]);
    return hash_points(hash, path.points, dj_path_n_points(&path));
}

static GArray *take_prints(const DjShapeList *draft, GHashTable *assets)
{
    int count;
    const DjShape *shapes = dj_shape_list_layer(draft, draft->depth, &count);
    GArray *prints = g_array_sized_new(FALSE, FALSE, sizeof(Print), count);

    g_hash_table_remove_all(assets);
    for (int i = 0; i < count; i++) {
        const DjShape *shape = &shapes[i];
        Print print = {hash_shape(draft, shape), shape->box};

        g_array_append_val(prints, print);
        if (shape->kind == DJ_SHAPE_IMAGE && !g_hash_table_contains(assets, shape->text))
            g_hash_table_add(assets, g_strdup(shape->text));
    }
    return prints;
}

/* The box of all shapes other than some that both lists have in the same order. */
static DjBox find_damage(GArray *before, const GArray *after)
{
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_int64_hash, g_int64_equal);
    Print *old = (Print *)before->data, *next = old;
    DjBox damage = dj_box_empty();

    for (guint i = 0; i < before->len; i++)
        g_hash_table_insert(by_hash, &old[i].hash, &old[i]);
    for (guint i = 0; i < after->len; i++) {
        const Print *print = &g_array_index(after, Print, i);
        Print *twin = g_hash_table_lookup(by_hash, &print->hash);

        if (twin && twin >= next) {
            twin->stays = true;
            next = twin + 1;
        } else {
            damage = dj_box_union(damage, print->box);
        }
    }
    for (guint i = 0; i < before->len; i++)
        if (!old[i].stays)
            damage = dj_box_union(damage, old[i].box);
    return damage;
}

/* ---- Using a sheet ---- */

static bool has_fresh_pictures(const DjSheets *sheets, const Sheet *sheet)
{
    GHashTableIter iter;
    void *asset;

    g_hash_table_iter_init(&iter, sheet->assets);
    while (g_hash_table_iter_next(&iter, &asset, NULL))
        dj_images_get(sheets->inking.images, sheets->inking.level, asset);
    return sheet->edition == dj_images_edition(sheets->inking.images);
}

static void ink_sheet(DjSheets *sheets, Sheet *sheet, DjActor actor, bool is_sound)
{
    DjShapeList *draft = sheets->draft;

    dj_shape_list_begin(draft, &sheet->setting.camera,
                        sheet->setting.design ? DJ_RENDER_DESIGN : 0);
    /* Nothing is dropped, so that the bounds show whether the sheet holds it all. */
    draft->view = dj_box_grow(draft->view, INFINITY);
    draft->load_color = sheet->setting.load_color;
    sheet->paint(actor, &draft->painter);

    g_autoptr(GArray) before = sheet->prints;
    cairo_t *cr = cairo_create(sheet->surface);

    sheet->prints = take_prints(draft, sheet->assets);
    if (before)
        dj_cairo_clip_to(cr,
                         is_sound ? find_damage(before, sheet->prints) : dj_shape_list_page(draft));
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    dj_ink(cr, &sheets->inking, draft->depth, draft->depth);
    cairo_destroy(cr);
    sheet->bounds = draft->bounds;
    sheet->edition = dj_images_edition(sheets->inking.images);
}

/* In the camera's pixels, but a whole number of the surface's. */
static DjVec shift_to(const Sheet *sheet, DjVec anchor)
{
    double density = sheet->setting.density;
    DjVec shift =
        dj_vec_scale(dj_vec_sub(anchor, sheet->anchor), sheet->setting.camera.scale * density);

    return dj_vec(round(shift.x) / density, -round(shift.y) / density);
}

static void *keep(DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor, DjBox *box,
                  DjVec *shift, void *data)
{
    DjSheets *sheets = data;
    Sheet *sheet = take_sheet(sheets, dj_actor_part(self), paint);
    DjBox page = dj_shape_list_page(sheets->list);
    bool is_sound = sheet->prints && has_fresh_pictures(sheets, sheet);
    bool holds_all =
        dj_box_contains(page, sheet->bounds.min) && dj_box_contains(page, sheet->bounds.max);

    if (!is_sound || key != sheet->key ||
        (!holds_all && dj_vec_distance(anchor, sheet->anchor) > 0)) {
        ink_sheet(sheets, sheet, self, is_sound);
        sheet->key = key;
        sheet->anchor = anchor;
    }
    if (dj_box_is_empty(sheet->bounds))
        return NULL;
    *shift = shift_to(sheet, anchor);
    *box = (DjBox){dj_vec_add(sheet->bounds.min, *shift), dj_vec_add(sheet->bounds.max, *shift)};
    return sheet->surface;
}

static bool is_on_whole_pixels(const DjTransform *map)
{
    return map->x_axis.x >= 1 && map->x_axis.x == floor(map->x_axis.x) &&
           map->y_axis.y == map->x_axis.x && map->origin.x == floor(map->origin.x) &&
           map->origin.y == floor(map->origin.y);
}

void dj_sheets_begin(DjSheets *sheets, DjShapeList *list, const DjInking *inking, cairo_t *cr)
{
    DjRaster raster;

    if (inking->vector || !dj_raster_begin(&raster, cr, inking->zeros))
        return;
    dj_raster_end(&raster);
    if (!is_on_whole_pixels(&raster.to_pixels) ||
        raster.scale * raster.scale * list->camera.width * list->camera.height > MOST_PIXELS)
        return;

    for (guint i = sheets->all->len; i-- > 0;) {
        Sheet *sheet = sheets->all->pdata[i];

        if (sheet->is_used)
            sheet->is_used = false;
        else
            g_ptr_array_remove_index_fast(sheets->all, i);
    }
    sheets->inking = *inking;
    sheets->inking.list = sheets->draft;
    sheets->list = list;
    sheets->density = raster.scale;
    dj_shape_list_set_keeper(list, keep, sheets);
}
