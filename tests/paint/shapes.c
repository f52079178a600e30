/* Part types that paint what no bundled one does, for the painter's tests and benchmark. */
#include <dejeweled/plugin.h>

static const DjProperty picture_properties[] = {
    {.name = "picture-file", .kind = DJ_ASSET, .label = "Picture"},
    {.name = "columns", .kind = DJ_INTEGER, .label = "Columns"},
    {.name = "rows", .kind = DJ_INTEGER, .label = "Rows"},
    {.name = "gap", .kind = DJ_NUMBER, .label = "Gap"},
    {.name = "spin", .kind = DJ_NUMBER, .label = "Spin"},
};

/* A square with a knob on its top and right, and a hollow in its bottom and left. */
static DjPath cut_piece(DjVec points[29], DjVerb verbs[14], const DjTransform *cell)
{
    static const DjVec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    static const DjVec edge[] = {{0.42, 0},   {0.2, 0.25}, {0.45, 0.25}, {0.5, 0.25},
                                 {0.8, 0.25}, {0.58, 0},   {1, 0}};
    static const double bulges[] = {1, -1, -1, 1};

    points[0] = cell->origin;
    verbs[0] = DJ_MOVE_TO;
    for (int side = 0; side < 4; side++) {
        DjVec along = dj_vec_sub(corners[side + 1], corners[side]);
        DjTransform map = {along, dj_vec_scale(dj_vec_left(along), bulges[side]), corners[side]};

        for (int i = 0; i < 7; i++)
            points[1 + 7 * side + i] = dj_transform_point(cell, dj_transform_point(&map, edge[i]));
        verbs[1 + 3 * side] = DJ_LINE_TO;
        verbs[2 + 3 * side] = verbs[3 + 3 * side] = DJ_CURVE_TO;
    }
    verbs[13] = DJ_CLOSE;
    return (DjPath){verbs, 14, points};
}

/* The picture lies between the two particles, whole or cut into pieces that may stand apart. */
static void paint_picture(DjActor self, DjPainter *painter)
{
    DjVec corner = dj_actor_position(self, 0);
    DjVec size = dj_vec_sub(dj_actor_position(self, 1), corner);
    const char *asset = dj_actor_text(self, "picture-file");
    int columns = (int)dj_actor_number(self, "columns"), rows = (int)dj_actor_number(self, "rows");
    double gap = dj_actor_number(self, "gap"), spin = dj_actor_number(self, "spin");

    if (columns == 0)
        dj_paint_image(painter, asset, &(DjTransform){{size.x, 0}, {0, size.y}, corner}, NULL);
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        DjVec x = {cos(i * spin), sin(i * spin)}, y = dj_vec_left(x), points[29];
        DjVec home = {size.x * column / columns, size.y * row / rows};
        DjTransform cell = {dj_vec_scale(x, size.x / columns), dj_vec_scale(y, size.y / rows),
                            dj_vec_add_scaled(corner, home, 1 + gap)};
        DjTransform place = {dj_vec_scale(x, size.x), dj_vec_scale(y, size.y),
                             dj_transform_point(&cell, dj_vec(-column, -row))};
        DjVerb verbs[14];
        DjPath outline = cut_piece(points, verbs, &cell);

        dj_paint_image(painter, asset, &place, &outline);
    }
}

static const DjProperty sparks_properties[] = {
    {.name = "count", .kind = DJ_INTEGER, .label = "Count"},
};

/* Spread evenly between the two particles. */
static void paint_sparks(DjActor self, DjPainter *painter)
{
    DjVec corner = dj_actor_position(self, 0);
    DjVec size = dj_vec_sub(dj_actor_position(self, 1), corner);
    int count = (int)dj_actor_number(self, "count");

    for (int i = 0; i < count; i++)
        dj_paint_disc(painter,
                      dj_vec(corner.x + size.x * fmod(i * 0.7548776662, 1),
                             corner.y + size.y * fmod(i * 0.5698402910, 1)),
                      1.25 * dj_painter_pixel(painter),
                      &(DjStyle){.fill = DJ_BLUE, .glow = DJ_BLUE});
}

static const DjProperty shape_properties[] = {
    {.name = "stroke", .kind = DJ_COLOR, .label = "Stroke"},
    {.name = "fill", .kind = DJ_COLOR, .label = "Fill"},
    {.name = "width", .kind = DJ_NUMBER, .label = "Width"},
    {.name = "sweep", .kind = DJ_NUMBER, .label = "Sweep"},
    {.name = "dashed", .kind = DJ_FLAG, .label = "Dashed"},
    {.name = "decoration", .kind = DJ_FLAG, .label = "Decoration"},
    {.name = "caption", .kind = DJ_TEXT, .label = "Caption"},
};

/* Text at its one particle; an arc around the first of two; or a polygon through more. */
static void paint_shape(DjActor self, DjPainter *painter)
{
    DjVec points[8] = {{0}};
    int count = dj_actor_n_particles(self);
    DjStyle style = {
        .stroke = dj_actor_color(self, "stroke"),
        .fill = dj_actor_color(self, "fill"),
        .width = dj_actor_number(self, "width"),
        .pixels = 2,
        .flags = (dj_actor_flag(self, "dashed") ? DJ_DASHED : 0) |
                 (dj_actor_flag(self, "decoration") ? DJ_DECORATION : 0),
    };

    for (int i = 0; i < count; i++)
        points[i] = dj_actor_position(self, i);
    if (count == 1)
        dj_paint_text(painter, points[0], dj_vec(0, 0), dj_actor_text(self, "caption"), 20, DJ_INK);
    else if (count == 2)
        dj_paint_arc(painter, points[0], dj_vec_distance(points[0], points[1]), 0,
                     dj_actor_number(self, "sweep") * DJ_DEGREE, &style);
    else
        dj_paint_polygon(painter, points, count, &style);
}

/* These names were free when the first plugins were written. */
static const DjProperty filter_properties[] = {
    {.name = "opacity", .kind = DJ_TEXT, .label = "What it stops"},
    {.name = "material", .kind = DJ_INTEGER, .label = "Catalogue number"},
};

static void paint_filter(DjActor self, DjPainter *painter)
{
    dj_paint_line(painter, dj_actor_position(self, 0), dj_actor_position(self, 1),
                  &(DjStyle){.stroke = DJ_INK, .width = 0.2});
}

static const DjProperty mould_properties[] = {
    {.name = "pattern-ref", .kind = DJ_REFS, .label = "Pattern", .flags = DJ_PATTERN},
};

#define TYPE(type_name, least, most, ...) \
    &(const DjPartType) \
    { \
        .name = (type_name), .label = (type_name), .min_particles = (least), \
        .max_particles = (most), .flags = DJ_HIDES_PARTICLES, __VA_ARGS__ \
    }

static const DjPartType *const types[] = {
    TYPE("test.picture", 2, 2, DJ_PROPERTIES(picture_properties), .paint = paint_picture,
         .depth = DJ_DEPTH_BACKDROP),
    TYPE("test.sparks", 2, 2, DJ_PROPERTIES(sparks_properties), .paint = paint_sparks),
    TYPE("test.shape", 1, 8, DJ_PROPERTIES(shape_properties), .paint = paint_shape,
         .depth = DJ_DEPTH_AREA),
    TYPE("test.filter", 2, 2, DJ_PROPERTIES(filter_properties), .paint = paint_filter),
    TYPE("test.mould", 0, 0, DJ_PROPERTIES(mould_properties)),
    TYPE("test.plain", 2, 2),
    NULL,
};

DJ_PLUGIN(.label = "Test shapes", .types = types);
