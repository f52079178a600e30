#include "signals.h"

/* Pixels. */
#define CAPTION_HEIGHT 11
#define PADDING 5

int count_on(DjActor self, const char *input)
{
    int count = 0;

    for (int i = dj_actor_n_wires(self, input) - 1; i >= 0; i--)
        count += dj_signal_is_on(dj_actor_wire_value(self, input, i));
    return count;
}

const char *choice_label(DjActor self, const char *name)
{
    const DjChoice *choice = dj_part_find_property(dj_actor_part(self), name)->choices;

    while (choice[1].name && !has_choice(self, name, choice->name))
        choice++;
    return dj_translate(NULL, choice->label);
}

void paint_chip(DjActor self, DjPainter *painter, const char *caption)
{
    if (!dj_painter_is_design(painter))
        return;

    bool is_lit = dj_actor_is_running(self) && dj_actor_output(self) != 0;
    DjColor color = is_lit ? LIVE_WIRE_COLOR : WIRE_COLOR;
    DjVec at = dj_actor_vector(self, "at");
    DjVec size = dj_painted_text_size(caption, CAPTION_HEIGHT);
    DjVec half = dj_vec_scale(dj_vec(size.x / 2 + PADDING, CAPTION_HEIGHT / 2.0 + PADDING),
                              dj_painter_pixel(painter));

    dj_paint_box(painter, dj_box(dj_vec_sub(at, half), dj_vec_add(at, half)),
                 &(DjStyle){.stroke = color,
                            .fill = is_lit ? 0xffe9cfffU : DJ_WHITE,
                            .pixels = 1.5,
                            .flags = DJ_OVERLAY});
    dj_paint_text(painter, at, dj_vec(0.5, 0.5), caption, CAPTION_HEIGHT, DJ_INK);
}

void paint_chip_icon(DjPainter *painter, const DjVec *points, int count)
{
    dj_paint_box(painter, (DjBox){{-12, -10}, {12, 10}},
                 &(DjStyle){.stroke = WIRE_COLOR, .pixels = 1.5});
    dj_paint_polyline(painter, points, count, &(DjStyle){.stroke = DJ_INK, .pixels = 2});
}
