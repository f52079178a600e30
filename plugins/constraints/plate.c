#include "plate.h"

const DjProperty plate_properties[] = {
    {.name = "density",
     .kind = DJ_NUMBER,
     .label = N_("Density"),
     .help = DJ_HELP("The mass of each square metre of it."),
     .unit = "kg/m²",
     .fallback = {.number = 10},
     .max = 1e9,
     .flags = DJ_ABOVE_MIN},
    {.name = "mass",
     .kind = DJ_NUMBER,
     .label = N_("Mass"),
     .help = DJ_HELP("Its whole mass, whatever its size. This takes the place of the density."),
     .unit = "kg",
     .fallback = {.number = INFINITY},
     .max = 1e12,
     .flags = DJ_ABOVE_MIN,
     .absent = N_("By density")},
    {.name = "solid",
     .kind = DJ_FLAG,
     .label = N_("Solid"),
     .help = DJ_HELP("Whether things strike it, or pass through."),
     .fallback = {.flag = true}},
    FRICTION_PROPERTY("solid"),
    BOUNCE_PROPERTY("solid"),
    {.name = "carries-ref",
     .kind = DJ_REFS,
     .label = N_("Carries"),
     .help = DJ_HELP("Other particles that are points of it, inside its outline or beyond."),
     .flags = DJ_CARRIES},
    SURFACE_SPEED_PROPERTY(DJ_HELP("How fast its surface runs clockwise round it."), DJ_HANDED,
                           "solid"),
};

void build_plate(DjActor self)
{
    DjBodyDef def = dj_body_def();

    def.density = dj_actor_number(self, "density");
    if (isfinite(dj_actor_number(self, "mass")))
        def.mass = dj_actor_number(self, "mass");
    def.solid = dj_actor_flag(self, "solid");
    def.friction = dj_actor_number(self, "friction");
    def.bounce = dj_actor_number(self, "bounce");
    if (dj_actor_type(self)->flags & DJ_IS_POLYGON)
        def.speed = dj_actor_number(self, "speed");
    dj_actor_add_body(self, &def);
}

const DjStyle plate_pen = {.stroke = DJ_INK, .fill = 0xd3e6f8ff, .pixels = 2};

DjStyle plate_style(DjActor self)
{
    DjStyle style = plate_pen;

    if (dj_actor_is_fixed(self))
        style.fill = DJ_INK;
    if (!dj_actor_flag(self, "solid")) {
        style.fill = dj_color_fade(style.fill, dj_actor_is_fixed(self) ? 0.12 : 0.45);
        style.stroke = DJ_GREY;
        style.pixels = 1.5;
    }
    return style;
}

void paint_arms(DjActor self, DjPainter *painter, const DjVec *corners, int count, double radius)
{
    static const DjStyle arm = {.stroke = DJ_GREY, .pixels = 1.5, .flags = DJ_DECORATION};

    for (int i = dj_actor_n_particles(self), end = dj_actor_n_points(self); i < end; i++) {
        DjActor point = dj_actor_point(self, i);
        DjVec at = dj_actor_position(point, 0);

        if (dj_actor_exists(point) && dj_polygon_distance(corners, count, at) > radius)
            dj_paint_line(painter, dj_polygon_nearest(corners, count, at), at, &arm);
    }
}
