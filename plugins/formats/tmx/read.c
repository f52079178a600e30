/* Walks a map's layers. An object that was once a part becomes that part again, and any other
 * becomes walls or a body. Tiles and images become pictures. */
#include <float.h>
#include <glib/gi18n-lib.h>

#include "dialect.h"
#include "report.h"
#include "restore.h"
#include "tile-layer.h"
#include "tile.h"
#include "tmx.h"

/* Tiled saves six significant digits of each coordinate. */
#define TILED_ROUNDING 2e-5

typedef struct {
    Drawing drawing;
    Library library;
    Projection projection;
    Properties map_properties;
    Restorer *restorer; /* NULL unless the map is one that we exported. */
    TileTotals totals;
    Omissions omitted;
} Reader;

/* A layer or a group of layers, with what it inherits. */
typedef struct Place {
    const struct Place *parent;
    const XmlElement *element;
    DjTransform map; /* From its pixels to the world. */
    Layer *layer;
    double opacity;
    bool has_properties, unlayered;
} Place;

/* NOLINTNEXTLINE(misc-no-recursion): tmx_load() bounds the depth. */
static bool inherit_properties(Reader *reader, Properties *properties, const Place *place,
                               GError **error)
{
    return !place || (inherit_properties(reader, properties, place->parent, error) &&
                      (!place->has_properties ||
                       properties_add(properties, place->element, &reader->drawing, error)));
}

/* Friction and bounce mean the same to most games as to us; other properties are the designer's. */
static void apply_properties(const Reader *reader, DjPart *part, const Properties *properties)
{
    for (guint i = 0; i < properties->list->len; i++) {
        const Property *property = properties->list->pdata[i];
        bool is_surface =
            g_str_equal(property->name, "friction") || g_str_equal(property->name, "bounce");
        if (!g_str_has_prefix(property->name, "dejeweled:") &&
            !(is_surface && dj_part_parse(part, property->name, property->value, NULL)))
            property_attach(property, part, dj_level_registry(reader->drawing.level));
    }
}

static DjPart *new_pattern(const Reader *reader, const Object *object)
{
    DjPart *pattern;
    if (shape_is_dot(object)) {
        pattern = dj_part_new(dj_level_registry(reader->drawing.level), "particle");
        dj_part_set_flag(pattern, "solid", false);
    } else {
        pattern = drawing_new_wall(&reader->drawing);
    }
    const char *given = object_get(object, "name");
    g_autofree char *name = import_name(given ? given : "");
    g_autofree char *tag = g_strdelimit(import_name(object_class(object)), " ", '-');
    dj_part_set_text(pattern, "name", name);
    dj_part_set_text(pattern, "tags", tag);
    return pattern;
}

static bool add_own_properties(Reader *reader, Properties *properties, const Object *object,
                               GError **error)
{
    return properties_add(properties, object->tile ? object->tile->element : NULL, &reader->drawing,
                          error) &&
           properties_add(properties, object->template, &reader->drawing, error) &&
           properties_add(properties, object->element, &reader->drawing, error);
}

/* From the pixels of a tile object's tile to the world. */
static DjTransform tile_map(const Reader *reader, const Place *place, const Object *object)
{
    return dj_transform_then(tile_to_square(object->tile, object->gid & ~GID_TRANSPOSES),
                             shape_tile_frame(object, &reader->projection, place->map));
}

static bool draw_object(Reader *reader, const Place *place, const Object *object, GError **error)
{
    Drawing *drawing = &reader->drawing;
    const Tile *tile = object->tile;

    if (tile && tile->rings->len + tile->lines->len > 0) {
        tile_draw_shapes(tile, tile_map(reader, place, object), &drawing->outlines);
        return true;
    }
    reader->omitted.n_boxed_tiles += tile != NULL;
    return shape_draw(object, &reader->projection, place->map, &drawing->outlines, drawing, error);
}

static Layer *layer_of(const Place *place)
{
    return place->unlayered ? NULL : place->layer;
}

static bool read_walls(Reader *reader, const Place *place, const Object *object, GError **error)
{
    g_auto(Properties) properties = properties_new();
    if (!inherit_properties(reader, &properties, place, error) ||
        !add_own_properties(reader, &properties, object, error))
        return false;
    g_autoptr(DjPart) pattern = new_pattern(reader, object);
    apply_properties(reader, pattern, &properties);
    if (object->tile && object->tile->picture)
        dj_part_set_number(pattern, "opacity", 0);

    const char *id = xml_get(object->element, "id");
    g_autofree char *numbered = g_strconcat("object", id, NULL);
    const char *name = dj_part_is_set(pattern, "name") ? dj_part_text(pattern, "name") : numbered;
    return draw_object(reader, place, object, error) &&
           drawing_add_shape(&reader->drawing, pattern, name, layer_of(place), object->element,
                             error);
}

static bool read_part(Reader *reader, const Place *place, const Object *object,
                      Properties *properties, GError **error)
{
    double pixels = 1 + dj_vec_length(object->at) + dj_vec_length(object->size);
    double slack = TILED_ROUNDING * pixels * dj_vec_length(place->map.x_axis) +
                   8 * DBL_EPSILON * dj_vec_length(place->map.origin);
    return drawing_charge(&reader->drawing, (double)xml_weight(place->element), object->element,
                          error) &&
           restorer_add(reader->restorer, object, properties,
                        shape_frame(object, &reader->projection, place->map), slack,
                        place->unlayered ? NULL : place->element, error);
}

static bool read_tile_object(Reader *reader, const Place *place, const Object *object,
                             GError **error)
{
    Drawing *drawing = &reader->drawing;
    bool takes_shape = dj_part_flag(dj_job_options(drawing->job), "tiles");
    guint n_shapes = drawing->shapes->len;

    if (!tile_study(object->tile, &reader->library, error) ||
        (takes_shape && !read_walls(reader, place, object, error)))
        return false;
    reader->omitted.n_tiles += !takes_shape && !object->tile->picture;
    if (!object->tile->picture)
        return true;
    if (!tile_add_picture(object->tile, tile_map(reader, place, object), place->opacity,
                          layer_of(place), object->element, drawing, error))
        return false;
    if (drawing->shapes->len > n_shapes)
        drawing_mount_picture(drawing);
    return true;
}

static bool read_object(Reader *reader, const Place *place, const XmlElement *element,
                        GError **error)
{
    Object object;
    if (!object_read(&object, element, &reader->library, error))
        return false;
    if (reader->restorer) {
        g_auto(Properties) properties = properties_new();
        if (!add_own_properties(reader, &properties, &object, error))
            return false;
        if (properties_find(&properties, TMX_ID))
            return read_part(reader, place, &object, &properties, error);
    }

    bool hidden = place->layer->hidden || g_strcmp0(object_get(&object, "visible"), "0") == 0;
    if (xml_is(object.shape, "text")) {
        reader->omitted.n_texts++;
        return true;
    }
    if (hidden && !reader->drawing.takes_hidden) {
        reader->omitted.n_hidden++;
        return true;
    }
    return (object.tile ? read_tile_object : read_walls)(reader, place, &object, error);
}

static bool read_tile_layer(Reader *reader, const Place *place, GError **error)
{
    g_auto(Properties) properties = properties_new();
    g_autoptr(DjPart) wall = drawing_new_wall(&reader->drawing);
    TileLayer layer = {place->element, place->map, place->layer, place->opacity, wall};

    if (!inherit_properties(reader, &properties, place, error))
        return false;
    apply_properties(reader, wall, &properties);
    if (!tile_layer_read(&layer, &reader->projection, &reader->library, &reader->totals, error))
        return false;
    reader->omitted.n_tile_layers += !place->layer->used;
    return true;
}

static bool read_image_layer(Reader *reader, const Place *place, GError **error)
{
    const XmlElement *element = place->element;
    Tile tile;

    if (!tile_of_image(&tile, xml_child(element, "image"), &reader->library, error))
        return false;

    g_autoptr(DjPart) picture = tile.picture;
    reader->omitted.n_image_layers += !picture;
    if (picture && (g_strcmp0(xml_get(element, "repeatx"), "1") == 0 ||
                    g_strcmp0(xml_get(element, "repeaty"), "1") == 0))
        remarks_add(&reader->library.remarks, N_("Image layers that repeat are shown once"),
                    place->layer->name);
    return !picture || tile_add_picture(&tile, place->map, place->opacity, place->layer, element,
                                        &reader->drawing, error);
}

static bool enter_layer(Reader *reader, Place *place, GError **error)
{
    const XmlElement *element = place->element;
    DjVec offset = {0}, parallax = {1, 1};
    double opacity = 1;
    g_auto(Properties) properties = properties_new();
    if (!tmx_get_pair(element, "offsetx", "offsety", &offset, error) ||
        !tmx_get_pair(element, "parallaxx", "parallaxy", &parallax, error) ||
        !tmx_get_number(element, "opacity", &opacity, error) ||
        !properties_add(&properties, element, &reader->drawing, error))
        return false;
    reader->omitted.n_parallax_layers += parallax.x != 1 || parallax.y != 1;

    const char *name = xml_get(element, "name");
    place->map = dj_transform_then(dj_translation(offset), place->map);
    place->layer = drawing_add_layer(&reader->drawing, place->layer, name ? name : "",
                                     tmx_is_hidden(element), tmx_is_locked(element));
    place->opacity = place->parent->opacity * CLAMP(opacity, 0, 1);
    if (xml_get(element, "tintcolor"))
        remarks_add(&reader->library.remarks, N_("The tints of layers were left out"),
                    place->layer->name);
    place->has_properties = properties.list->len > 0;
    place->unlayered = properties_find(&properties, TMX_UNLAYERED);
    return true;
}

static bool read_painted_layer(Reader *reader, const Place *place, GError **error)
{
    if (place->layer->hidden && !reader->drawing.takes_hidden) {
        remarks_add(&reader->library.remarks,
                    N_("Hidden layers were left out; the option “hidden” includes them"),
                    place->layer->name);
        return true;
    }
    return (xml_is(place->element, "layer") ? read_tile_layer : read_image_layer)(reader, place,
                                                                                  error);
}

/* NOLINTNEXTLINE(misc-no-recursion): tmx_load() bounds the depth. */
static bool read_children(Reader *reader, const Place *place, GError **error)
{
    xml_foreach(place->element, child) {
        bool is_painted = xml_is(child, "layer") || xml_is(child, "imagelayer");
        if (is_painted || xml_is(child, "objectgroup") || xml_is(child, "group")) {
            Place inner = {place, child, .map = place->map, .layer = place->layer};
            if (!enter_layer(reader, &inner, error) ||
                !(is_painted ? read_painted_layer(reader, &inner, error)
                             : read_children(reader, &inner, error)))
                return false;
        } else if (xml_is(child, "object") && place->layer) {
            if (!read_object(reader, place, child, error))
                return false;
        }
    }
    return true;
}

static double map_number(const Reader *reader, const char *name)
{
    const Property *property = properties_find(&reader->map_properties, name);
    return property ? g_ascii_strtod(property->value, NULL) : 0;
}

/* A map that we exported says where the level lies in it. */
static bool find_placement(Reader *reader, DjTransform *to_world, GError **error)
{
    const Property *stated = properties_find(&reader->map_properties, TMX_SCALE);
    *to_world = reader->drawing.to_world;
    if (!stated)
        return true;
    double scale = map_number(reader, TMX_SCALE);
    if (!(scale > 0))
        return xml_fail(error, stated->source, _("“%s” must be a number above 0"), TMX_SCALE);
    DjVec shift = {-map_number(reader, TMX_ORIGIN_X), -map_number(reader, TMX_ORIGIN_Y)};
    *to_world = dj_transform_then(dj_translation(shift), transform_scaling(1 / scale, -1 / scale));
    reader->restorer = restorer_new(reader->drawing.job, reader->drawing.level);
    return true;
}

static void take_map_properties(const Reader *reader)
{
    const DjRegistry *registry = dj_level_registry(reader->drawing.level);
    const GPtrArray *list = reader->map_properties.list;
    g_autoptr(DjLevel) map = dj_level_new(registry);
    DjPart *root = dj_part_copy(dj_level_get(map, DJ_SLOT_LEVEL));
    for (guint i = 0; i < list->len; i++)
        property_attach(list->pdata[i], root, registry);
    dj_level_put(map, DJ_SLOT_LEVEL, root);
    dj_job_merge(reader->drawing.job, reader->drawing.level, map);
}

static void reader_clear(Reader *reader)
{
    g_clear_pointer(&reader->restorer, restorer_free);
    properties_clear(&reader->map_properties);
    library_clear(&reader->library);
    drawing_clear(&reader->drawing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

bool tmx_read(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    if (!drawing_check_types(job, level, path, error))
        return false;
    g_autoptr(XmlFile) document = tmx_load(path, "map", error);
    if (!document)
        return false;

    g_auto(Reader) reader = {.map_properties = properties_new()};
    drawing_init(&reader.drawing, job, level);
    reader.library = library_new(&reader.drawing);
    const XmlElement *map = document->root;
    Place top = {.element = map, .opacity = 1};
    if (!properties_add(&reader.map_properties, map, &reader.drawing, error) ||
        !projection_read(&reader.projection, map, error) ||
        !find_placement(&reader, &top.map, error) || !read_children(&reader, &top, error))
        return false;

    if (!reader.restorer)
        take_map_properties(&reader);
    else if (!restorer_finish(reader.restorer, map, &reader.map_properties, error))
        return false;
    report_omissions(&reader.omitted, &reader.library, map);
    if (reader.drawing.shapes->len == 0 && !reader.restorer)
        dj_job_note(job, _("The file has no shapes to make walls of."));
    return import_check_room(level, reader.drawing.n_parts, path, 0, error) &&
           drawing_finish(&reader.drawing, error);
}
