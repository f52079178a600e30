/* What skin/draw/shapes.ts needs to read a shape list in place. A frame has too many shapes to hand
 * over field by field. */
#include "glue.h"
#include "shapes/shape-list.h"

#define LIES_AT(field, offset) \
    _Static_assert(offsetof(DjShape, field) == (offset), "skin/draw/shapes.ts has this offset")

LIES_AT(flags, 4);
LIES_AT(stroke, 8);
LIES_AT(fill, 12);
LIES_AT(glow, 16);
LIES_AT(core, 20);
LIES_AT(half_width, 24);
LIES_AT(glow_reach, 32);
LIES_AT(box, 40);
LIES_AT(a, 72);
LIES_AT(b, 88);
LIES_AT(radius, 104);
LIES_AT(first_verb, 72);
LIES_AT(n_verbs, 76);
LIES_AT(first_point, 80);
LIES_AT(place, 84);
LIES_AT(text, 112);
_Static_assert(sizeof(DjShape) == 120, "skin/draw/shapes.ts has this size");

void EXPORT(web_read_list)(const DjShapeList *list)
{
    skin_put_number("verbs", (uintptr_t)list->verbs.items);
    skin_put_number("n_verbs", list->verbs.count);
    skin_put_number("n_points", list->points.count);
    skin_put_number("points", (uintptr_t)list->points.items);
    skin_put_number("glow_area", list->glow_area);
    skin_put_number("reflection_depth", list->reflects ? dj_reflection_depth(&list->camera) : 0);
    skin_put_number("reflection_opacity", DJ_REFLECTION_OPACITY);
}

/* ---- Kept pixels: see skin/draw/sheets.ts ---- */

/* The number of the sheet for this part and function, from 1. The anchor is in pixels. */
int IMPORT(skin_take_sheet)(int slot, DjPaintFunc paint, uint64_t key, double scale,
                            double anchor_x, double anchor_y);
bool IMPORT(skin_sheet_is_stale)(int sheet);
void IMPORT(skin_draw_sheet)(int sheet, const DjShapeList *draft);
void IMPORT(skin_place_sheet)(int sheet, DjBox *box, DjVec *shift);

typedef struct {
    DjShapeList *list, *draft;
} Keeper;

static void *keep(DjActor self, DjPaintFunc paint, uint64_t key, DjVec anchor, DjBox *box,
                  DjVec *shift, void *data)
{
    const Keeper *keeper = data;
    const DjCamera *camera = dj_shape_list_camera(keeper->list);
    DjVec at = dj_camera_to_pixels(camera, anchor);
    int sheet = skin_take_sheet(self.slot, paint, key, camera->scale, at.x, at.y);

    if (skin_sheet_is_stale(sheet)) {
        dj_shape_list_begin(keeper->draft, camera, 0);
        /* Nothing is dropped, so that the bounds show whether the sheet holds it all. */
        keeper->draft->view = dj_box_grow(keeper->draft->view, INFINITY);
        paint(self, dj_shape_list_painter(keeper->draft, DJ_DEPTH_LINE));
        skin_draw_sheet(sheet, keeper->draft);
    }
    skin_place_sheet(sheet, box, shift);
    return dj_box_is_empty(*box) ? NULL : (void *)(uintptr_t)sheet;
}

/* A list that lasts as long as the page. */
DjShapeList *EXPORT(web_keeping_list_new)(void)
{
    Keeper *keeper = DJ_NEW(Keeper, 1);

    *keeper = (Keeper){dj_shape_list_new(), dj_shape_list_new()};
    dj_shape_list_set_keeper(keeper->list, keep, keeper);
    return keeper->list;
}
