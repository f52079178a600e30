#include "art.h"

DjTransform place_image(DjActor self, DjVec size)
{
    DjVec from = dj_actor_vector(self, "from");
    DjVec across = dj_vec_sub(dj_actor_vector(self, "to"), from);
    DjVec up = dj_vec_scale(dj_vec_left(across),
                            (dj_actor_flag(self, "mirrored") ? -1 : 1) * size.y / size.x);

    return (DjTransform){across, up, dj_vec_add_scaled(from, up, -0.5)};
}

void mirror_image(DjActor self, const DjTransform *map, DjPart *moved)
{
    if (dj_transform_mirrors(map))
        dj_part_set_flag(moved, "mirrored", !dj_actor_flag(self, "mirrored"));
}

DjTransform ride_of(DjActor self)
{
    DjActor host = dj_actor_nth_ref(self, "rides-ref", 0);

    return dj_actor_exists(host) ? dj_actor_motion(host) : dj_translation(dj_vec(0, 0));
}

void paint_stand_in(DjPainter *painter, DjVec at)
{
    static const DjStyle style = {
        .stroke = DJ_GREY, .fill = DJ_WHITE, .pixels = 1.5, .flags = DJ_DASHED | DJ_OVERLAY};

    if (!DJ_GAME_ONLY && dj_painter_is_design(painter))
        dj_paint_disc(painter, at, 10 * dj_painter_pixel(painter), &style);
}

void paint_landscape(DjPainter *painter, DjColor sky)
{
    static const DjVec hills[] = {{-12, -9}, {-5, 2}, {0, -4}, {4, -1}, {12, -9}};

    dj_paint_box(painter, (DjBox){{-12, -9}, {12, 9}}, &(DjStyle){.fill = sky});
    dj_paint_polygon(painter, hills, DJ_COUNT(hills), &(DjStyle){.fill = DJ_GREEN});
    dj_paint_disc(painter, dj_vec(6, 4), 2.5, &(DjStyle){.fill = DJ_AMBER});
}

static const DjPartType *const types[] = {&picture_type, &backdrop_type, &sign_type, NULL};

DJ_PLUGIN(.label = N_("Art"), .types = types);
