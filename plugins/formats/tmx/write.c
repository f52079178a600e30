/* Writes a level as object layers, in the form that dialect.h describes. */
#include <dejeweled/xml.h>
#include <glib/gi18n-lib.h>

#include "common/collections.h"
#include "dialect.h"
#include "tmx.h"

/* Pixels. There are no tiles, but a map is measured in them. */
#define TILE 50
#define MARGIN_TILES 2
#define MOST_TILES 1e6

typedef struct {
    GString *xml;
    const DjLevel *level;
    double scale;
    DjVec origin; /* Pixels. */
    int n_assets;
} Writer;

static int object_id(int slot)
{
    return slot - DJ_FIRST_SLOT + 1;
}

static DjVec to_pixels(const Writer *writer, DjVec point)
{
    return dj_vec(writer->origin.x + point.x * writer->scale,
                  writer->origin.y - point.y * writer->scale);
}

static const char *format_pixels(char buffer[DJ_NUMBER_SIZE], double pixels)
{
    return dj_format_number(buffer, round(pixels * 1e7) / 1e7 + 0.0);
}

static bool has_flag(const DjPart *part, DjPartFlags flag)
{
    return dj_part_type(part) && (dj_part_type(part)->flags & flag);
}

static DjVec end_at(const DjLevel *level, const DjPart *part, int index)
{
    return dj_part_vector(dj_level_get(level, dj_level_find(level, dj_part_on(part, index))), "at");
}

/* A disc's object shows where its particles put it. Only they are read back. */
static DjBox object_box(const DjLevel *level, const DjPart *part)
{
    if (!has_flag(part, DJ_IS_DISC))
        return tmx_part_box(part);
    DjVec centre = end_at(level, part, 0);
    return dj_box_grow(dj_box(centre, centre), dj_vec_distance(centre, end_at(level, part, 1)));
}

static void write_pair(Writer *writer, const char *x_name, const char *y_name, DjVec pixels)
{
    char buffer[DJ_NUMBER_SIZE];
    dj_xml_append_attribute(writer->xml, x_name, format_pixels(buffer, pixels.x));
    dj_xml_append_attribute(writer->xml, y_name, format_pixels(buffer, pixels.y));
}

static void write_property(Writer *writer, const char *prefix, const char *name, const char *type,
                           const char *value)
{
    g_autofree char *whole_name = g_strconcat(prefix, name, NULL);
    g_autofree char *color = g_str_equal(type, "color") ? tmx_color_to_tiled(value) : NULL;
    g_string_append(writer->xml, "    <property");
    dj_xml_append_attribute(writer->xml, "name", whole_name);
    if (!g_str_equal(type, "string"))
        dj_xml_append_attribute(writer->xml, "type", type);
    dj_xml_append_attribute(writer->xml, "value", color ? color : value);
    g_string_append(writer->xml, "/>\n");
}

static void write_number_property(Writer *writer, const char *name, double number)
{
    char buffer[DJ_NUMBER_SIZE];
    write_property(writer, "", name, "float", dj_format_number(buffer, number));
}

static void write_link(Writer *writer, const char *name, int index, const char *id)
{
    g_autofree char *suffix = g_strdup_printf(":%d", index + 1);
    g_autofree char *target = g_strdup_printf("%d", object_id(dj_level_find(writer->level, id)));
    write_property(writer, name, suffix, "object", target);
}

static const char *tiled_type(DjKind kind)
{
    switch (kind) {
    case DJ_NUMBER:
        return "float";
    case DJ_INTEGER:
        return "int";
    case DJ_FLAG:
        return "bool";
    case DJ_COLOR:
        return "color";
    case DJ_ASSET:
        return "file";
    default:
        return "string";
    }
}

static bool is_declared(const DjPart *part, const char *name)
{
    int counts[2];
    const DjProperty *lists[] = {dj_part_properties(part, &counts[0]),
                                 dj_core_properties(&counts[1])};
    for (int list = 0; list < DJ_COUNT(lists); list++)
        for (int i = 0; i < counts[list]; i++)
            if (g_str_equal(lists[list][i].name, name))
                return true;
    return false;
}

/* A reference to a part that is not there has no object to link to, and stays text. */
static bool can_link(const DjLevel *level, DjValue value)
{
    for (int i = 0; i < value.count; i++)
        if (dj_level_find(level, value.refs[i]) < 0)
            return false;
    return value.count > 0;
}

static void write_attribute(Writer *writer, const DjPart *part, const DjProperty *property)
{
    DjValue value = dj_part_get(part, property->name);
    if (property->kind == DJ_REFS && can_link(writer->level, value)) {
        for (int i = 0; i < value.count; i++)
            write_link(writer, property->name, i, value.refs[i]);
        return;
    }
    const char *prefix = tmx_box_shows(part, property)       ? TMX_EXPORTED
                         : is_declared(part, property->name) ? ""
                                                             : TMX_UNDECLARED;
    g_autofree char *text = dj_part_format(part, property->name);
    const char *type = tiled_type(property->kind);
    write_property(writer, prefix, property->name, tmx_type_holds(type, text) ? type : "string",
                   text);
    writer->n_assets += property->kind == DJ_ASSET;
}

/* NOLINTNEXTLINE(misc-no-recursion): the engine bounds the depth. */
static void append_element(GString *xml, const DjPart *element)
{
    if (dj_part_content(element)) {
        dj_xml_append_escaped(xml, dj_part_content(element));
        return;
    }
    g_string_append_printf(xml, "<%s", dj_part_type_name(element));
    const char *id = dj_part_id(element);
    if (id && *id)
        dj_xml_append_attribute(xml, "id", id);
    for (int i = 0, last = dj_part_n_on(element) - 1; i <= last; i++) {
        g_string_append(xml, i == 0 ? " on=\"" : " ");
        dj_xml_append_escaped(xml, dj_part_on(element, i));
        g_string_append(xml, i == last ? "\"" : "");
    }
    for (int i = 0; i < dj_part_n_set(element); i++) {
        const char *name = dj_part_nth_set(element, i)->name;
        g_autofree char *value = dj_part_format(element, name);
        dj_xml_append_attribute(xml, name, value);
    }
    g_string_append_c(xml, '>');
    for (int i = 0; i < dj_part_n_children(element); i++)
        append_element(xml, dj_part_child(element, i));
    g_string_append_printf(xml, "</%s>", dj_part_type_name(element));
}

/* Whether it is a designer's property with nothing but a name, a type and a value. */
static bool is_plain_property(const DjPart *child)
{
    bool is_plain =
        g_str_equal(dj_part_type_name(child), "property") && dj_part_n_children(child) == 0;
    for (int i = 0; is_plain && i < dj_part_n_set(child); i++)
        is_plain = g_strv_contains(DJ_ON("name", "type", "value"), dj_part_nth_set(child, i)->name);
    return is_plain;
}

static void write_designers_property(Writer *writer, const DjPart *property)
{
    const char *name = dj_part_text(property, "name"), *value = dj_part_text(property, "value");
    const char *ours = dj_part_text(property, "type"), *theirs = tmx_type_to_tiled(ours);
    if (g_str_equal(tmx_type_from_tiled(theirs), ours) && tmx_type_holds(theirs, value)) {
        write_property(writer, TMX_CUSTOM, name, theirs, value);
        return;
    }
    g_autofree char *prefix = g_strconcat(TMX_TYPED, ours, ":", NULL);
    write_property(writer, prefix, name, "string", value);
}

/* Writes a designer's properties, and adds the other children to `others`. Tiled has one property
 * of a name, so a second goes with those. */
static void write_children(Writer *writer, const DjPart *part, GString *others)
{
    if (dj_part_n_children(part) == 0)
        return;
    g_autoptr(GHashTable) names = g_hash_table_new(dj_text_hash, g_str_equal);
    for (int i = 0; i < dj_part_n_children(part); i++) {
        const DjPart *child = dj_part_child(part, i);
        if (is_plain_property(child) &&
            g_hash_table_add(names, (gpointer)dj_part_text(child, "name")))
            write_designers_property(writer, child);
        else
            append_element(others, child);
    }
}

static void write_part_properties(Writer *writer, const DjPart *part)
{
    write_property(writer, "", TMX_ID, "string", dj_part_id(part));
    for (int i = 0; i < dj_part_n_on(part); i++)
        write_link(writer, "on", i, dj_part_on(part, i));
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < dj_part_n_set(part); i++) {
        const DjProperty *property = dj_part_nth_set(part, i);
        g_string_append_printf(order, "%s%s", i > 0 ? " " : "", property->name);
        if (!g_str_equal(property->name, "name") && !g_str_equal(property->name, "layer"))
            write_attribute(writer, part, property);
    }
    if (dj_part_n_set(part) > 1)
        write_property(writer, "", TMX_ORDER, "string", order->str);
    g_autoptr(GString) others = g_string_new(NULL);
    write_children(writer, part, others);
    if (others->len > 0)
        write_property(writer, "", TMX_CHILDREN, "string", others->str);
}

/* Where the line through the part's particles has this corner. A hinge or a pin comes first of
 * three, and belongs between the other two. */
static DjVec line_corner(const Writer *writer, const DjPart *part, int corner)
{
    bool swaps = dj_part_n_on(part) == 3 && corner < 2 && !has_flag(part, DJ_IS_POLYGON);
    return to_pixels(writer, end_at(writer->level, part, swaps ? 1 - corner : corner));
}

static void write_polyline(Writer *writer, const DjPart *part)
{
    DjVec start = line_corner(writer, part, 0);
    g_string_append_printf(writer->xml, "   <%s points=\"0,0",
                           has_flag(part, DJ_IS_POLYGON) ? "polygon" : "polyline");
    for (int i = 1; i < dj_part_n_on(part); i++) {
        DjVec offset = dj_vec_sub(line_corner(writer, part, i), start);
        char x[DJ_NUMBER_SIZE], y[DJ_NUMBER_SIZE];
        g_string_append_printf(writer->xml, " %s,%s", format_pixels(x, offset.x),
                               format_pixels(y, offset.y));
    }
    g_string_append(writer->xml, "\"/>\n");
}

static void write_object(Writer *writer, int slot)
{
    const DjPart *part = dj_level_get(writer->level, slot);
    DjBox box = object_box(writer->level, part);
    bool is_disc = has_flag(part, DJ_IS_DISC);
    if (dj_box_is_empty(box))
        box = (DjBox){0};
    DjVec size = dj_vec_scale(dj_box_size(box), writer->scale);
    bool has_size = size.x > 0 || size.y > 0;

    g_string_append_printf(writer->xml, "  <object id=\"%d\"", object_id(slot));
    if (dj_part_is_set(part, "name"))
        dj_xml_append_attribute(writer->xml, "name", dj_part_text(part, "name"));
    dj_xml_append_attribute(writer->xml, "type", dj_part_type_name(part));
    write_pair(writer, "x", "y",
               dj_part_n_on(part) > 0 && !is_disc
                   ? line_corner(writer, part, 0)
                   : to_pixels(writer, dj_vec(box.min.x, box.max.y)));
    if (has_size)
        write_pair(writer, "width", "height", size);
    g_string_append(writer->xml, ">\n   <properties>\n");
    write_part_properties(writer, part);
    g_string_append(writer->xml, "   </properties>\n");

    if (dj_part_n_on(part) > 1 && !is_disc)
        write_polyline(writer, part);
    else if (!has_size)
        g_string_append(writer->xml, "   <point/>\n");
    else if (dj_part_is_particle(part) || is_disc)
        g_string_append(writer->xml, "   <ellipse/>\n");
    g_string_append(writer->xml, "  </object>\n");
}

static void write_layer(Writer *writer, const Collection *layer, guint id)
{
    g_string_append_printf(writer->xml, " <objectgroup id=\"%u\" color=\"#2b62d9\"", id);
    dj_xml_append_attribute(writer->xml, "name", *layer->name ? layer->name : "Parts");
    if (layer->record && dj_part_flag(layer->record, "hidden"))
        dj_xml_append_attribute(writer->xml, "visible", "0");
    if (layer->record && dj_part_flag(layer->record, "locked"))
        dj_xml_append_attribute(writer->xml, "locked", "1");
    g_string_append(writer->xml, " draworder=\"index\">\n");
    if (!*layer->name) {
        g_string_append(writer->xml, "  <properties>\n");
        write_property(writer, "", TMX_UNLAYERED, "bool", "true");
        g_string_append(writer->xml, "  </properties>\n");
    }
    for (guint i = 0; i < layer->slots->len; i++)
        write_object(writer, g_array_index(layer->slots, int, i));
    g_string_append(writer->xml, " </objectgroup>\n");
}

static void write_map_properties(Writer *writer)
{
    g_string_append(writer->xml, " <properties>\n");
    write_number_property(writer, TMX_ORIGIN_X, writer->origin.x);
    write_number_property(writer, TMX_ORIGIN_Y, writer->origin.y);
    write_number_property(writer, TMX_SCALE, writer->scale);

    const DjPart *root = dj_level_get(writer->level, DJ_SLOT_LEVEL);
    for (int i = 0; i < dj_part_n_set(root); i++)
        write_attribute(writer, root, dj_part_nth_set(root, i));
    g_autoptr(GString) settings = g_string_new(NULL);
    write_children(writer, root, settings);
    for (int slot = DJ_SLOT_PHYSICS; slot <= DJ_SLOT_SOLUTION; slot++) {
        const DjPart *setting = dj_level_get(writer->level, slot);
        if (dj_part_n_set(setting) > 0 || dj_part_n_children(setting) > 0)
            append_element(settings, setting);
    }
    if (settings->len > 0)
        write_property(writer, "", TMX_CHILDREN, "string", settings->str);
    g_string_append(writer->xml, " </properties>\n");
}

/* In tiles, with y up and a margin. */
static DjBox measure_map(const DjLevel *level, double scale)
{
    DjBox box = dj_box_empty();
    dj_level_foreach(level, slot)
        box = dj_box_union(box, object_box(level, dj_level_get(level, slot)));
    if (dj_box_is_empty(box))
        box = (DjBox){0};
    double tiles = scale / TILE;
    return dj_box_grow((DjBox){{floor(box.min.x * tiles), floor(box.min.y * tiles)},
                               {ceil(box.max.x * tiles), ceil(box.max.y * tiles)}},
                       MARGIN_TILES);
}

GBytes *tmx_write(DjJob *job, const DjPack *pack, GError **error)
{
    const DjLevel *level = dj_pack_level(pack, 0);
    double scale = dj_part_number(dj_job_options(job), "scale");
    DjBox map = measure_map(level, scale);
    DjVec size = dj_box_size(map);
    if (!(size.x <= MOST_TILES && size.y <= MOST_TILES)) {
        dj_fail_at(error, dj_level_name(level), 0,
                   _("the level is too large for a Tiled map at this scale"));
        return NULL;
    }

    g_autoptr(GPtrArray) layers = collections_list(level, "layer");
    g_autoptr(GString) xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    Writer writer = {xml, level, scale, {0 - map.min.x * TILE, map.max.y * TILE}};
    g_string_append_printf(xml,
                           "<map version=\"1.8\" orientation=\"orthogonal\" "
                           "renderorder=\"right-down\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" "
                           "tileheight=\"%d\" infinite=\"0\" backgroundcolor=\"#ffffff\" "
                           "nextlayerid=\"%u\" nextobjectid=\"%d\">\n",
                           (int)size.x, (int)size.y, TILE, TILE, layers->len + 1,
                           object_id(dj_level_n_slots(level)));
    write_map_properties(&writer);
    for (guint i = 0; i < layers->len; i++) {
        if (!dj_job_progress(job, (double)i / layers->len, error))
            return NULL;
        write_layer(&writer, layers->pdata[i], i + 1);
    }
    g_string_append(xml, "</map>\n");

    if (writer.n_assets > 0)
        dj_job_note(job,
                    _("The map names the level’s pictures and sounds, but does not hold them."));
    return g_string_free_to_bytes(g_steal_pointer(&xml));
}
