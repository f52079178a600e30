/* Walks an SVG document, through groups, viewports and references, and draws its shapes. */
#include "read.h"

#include <glib/gi18n-lib.h>

#include "place.h"

#define XLINK "http://www.w3.org/1999/xlink"
#define INKSCAPE "http://www.inkscape.org/namespaces/inkscape"
#define SODIPODI "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"

/* Counting elements that are reached through <use>. */
#define DEEPEST 256

typedef struct {
    Drawing drawing;
    const XmlElement *root;
    GHashTable *by_id;
    Faults faults;
    StyleSheet *sheet;
    GHashTable *boxes; /* The latest Measurement of each element. */
    DjPart *wall;
    int n_hidden, n_texts, n_pictures, n_clipped, n_broken_links, n_circular_links, n_open_fills;
} Reader;

/* An element's reference box, and all that it depends on. */
typedef struct {
    double context[6];
    DjBox box;
} Measurement;

static bool visit(Reader *reader, const Place *parent, const XmlElement *element, GError **error);

/* In the root's namespace, which a file that was typed may lack. */
static bool is_svg(const Reader *reader, const XmlElement *element)
{
    return g_strcmp0(element->namespace_uri, reader->root->namespace_uri) == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): xml_load() bounds the depth. */
static void index_elements(Reader *reader, const XmlElement *element)
{
    const char *id = xml_get(element, "id");
    if (id && !g_hash_table_contains(reader->by_id, id))
        g_hash_table_insert(reader->by_id, (gpointer)id, (gpointer)element);
    if (xml_is(element, "style") && is_svg(reader, element))
        style_sheet_add(reader->sheet, element);
    xml_foreach(element, child)
        index_elements(reader, child);
}

static const char *name_of(const XmlElement *element)
{
    const XmlElement *first = xml_first(element);
    const char *names[] = {xml_get_in(element, INKSCAPE, "label"),
                           xml_is(first, "title") ? xml_text(first) : NULL, xml_get(element, "id")};
    for (int i = 0; i < DJ_COUNT(names); i++)
        if (names[i] && *names[i])
            return names[i];
    return element->name;
}

static bool is_hidden(const Place *place)
{
    return place->undisplayed || place->invisible;
}

/* A filled path looks closed even where its outline has a gap. */
static void close_fills(Reader *reader)
{
    const Drawing *drawing = &reader->drawing;
    for (guint i = drawing->n_runs_taken; i < drawing->outlines.runs->len; i++) {
        Run *run = &g_array_index(drawing->outlines.runs, Run, i);
        if (!run->closed && run->count > 2) {
            run->closed = dj_part_flag(dj_job_options(drawing->job), "close");
            reader->n_open_fills += !run->closed;
        }
    }
}

static void measure_shape(const Place *place, SvgDrawFunc draw, const Source *source)
{
    Outlines outlines = outlines_for_measuring(place->map);
    draw(&outlines, source);
    if (dj_box_is_empty(outlines.extent))
        return;

    /* The pen is taken to be round. */
    double radius =
        place->measures_strokes && place->stroked ? fmax(place->stroke_width, 0) / 2 : 0;
    const DjTransform *map = &place->map;
    DjVec reach = {radius * hypot(map->x_axis.x, map->y_axis.x),
                   radius * hypot(map->x_axis.y, map->y_axis.y)};
    *place->extent = dj_box_union(*place->extent, (DjBox){dj_vec_sub(outlines.extent.min, reach),
                                                          dj_vec_add(outlines.extent.max, reach)});
}

static bool read_shape(Reader *reader, const Place *place, SvgDrawFunc draw, GError **error)
{
    Drawing *drawing = &reader->drawing;
    const Source source = {place->element, place->style, &place->metrics, place->faults};
    if (place->extent) {
        measure_shape(place, draw, &source);
        return true;
    }
    if (is_hidden(place) && !drawing->takes_hidden) {
        reader->n_hidden++;
        return true;
    }
    drawing->outlines.map = place->map;
    drawing->fill_rule = place->fill_rule;
    draw(&drawing->outlines, &source);
    if (!place->unfilled)
        close_fills(reader);
    return drawing_add_shape(drawing, reader->wall, name_of(place->element), place->layer,
                             place->element, error);
}

static void enter_layer(Reader *reader, Place *place)
{
    const XmlElement *group = place->element;
    if (place->extent || g_strcmp0(xml_get_in(group, INKSCAPE, "groupmode"), "layer") != 0)
        return;
    /* A copy that <use> makes of a layer is only a group. */
    for (const Place *outer = place->parent; outer; outer = outer->parent)
        if (xml_is(outer->element, "use"))
            return;
    bool locked = xml_get_in(group, SODIPODI, "insensitive");
    place->layer =
        drawing_add_layer(&reader->drawing, place->layer, name_of(group), is_hidden(place), locked);
}

/* NOLINTBEGIN(misc-no-recursion): visit() bounds the depth. */

static bool follow_use(Reader *reader, Place *place, GError **error)
{
    const XmlElement *use = place->element;
    const char *link = xml_get(use, "href");
    link = link ? link : xml_get_in(use, XLINK, "href");
    const XmlElement *target =
        link && link[0] == '#' ? g_hash_table_lookup(reader->by_id, link + 1) : NULL;
    if (!target) {
        reader->n_broken_links += !place->extent;
        return true;
    }
    for (const Place *outer = place; outer; outer = outer->parent) {
        if (outer->element == target) {
            reader->n_circular_links += !place->extent;
            return true;
        }
    }

    const Source source = place_attributes(place);
    DjVec offset = svg_get_lengths(&source, "x", "y", dj_vec(0, 0));
    place->map = dj_transform_then(dj_translation(offset), place->map);
    return visit(reader, place, target, error);
}

static bool is_one_of(const XmlElement *element, const char *const *names)
{
    return g_strv_contains(names, element->name);
}

/* The first such child is the one that a <switch> draws. */
static bool is_unconditional(const Reader *reader, const XmlElement *element)
{
    return is_svg(reader, element) && !xml_get(element, "requiredExtensions") &&
           !xml_get(element, "systemLanguage") &&
           !is_one_of(element, DJ_ON("title", "desc", "metadata", "foreignObject"));
}

static bool visit_children(Reader *reader, const Place *place, GError **error)
{
    bool chooses = xml_is(place->element, "switch");
    xml_foreach(place->element, child) {
        if (chooses && is_unconditional(reader, child))
            return visit(reader, place, child, error);
        if (!(chooses ? drawing_charge(&reader->drawing, (double)xml_weight(child), child, error)
                      : visit(reader, place, child, error)))
            return false;
    }
    return true;
}

/* `draw` is NULL unless the element is a shape. */
static bool visit_contents(Reader *reader, Place *place, SvgDrawFunc draw, GError **error)
{
    if (draw)
        return read_shape(reader, place, draw, error);
    if (xml_is(place->element, "use"))
        return follow_use(reader, place, error);
    if (is_one_of(place->element, DJ_ON("svg", "symbol")))
        return !place_enter_viewport(place) || visit_children(reader, place, error);
    enter_layer(reader, place);
    return visit_children(reader, place, error);
}

/* The bounds of the element's contents, in its own coordinates. They are kept, or each group that
 * is measured would double the work on the groups inside it. */
static bool measure(Reader *reader, const Place *place, SvgDrawFunc draw, DjBox *box,
                    GError **error)
{
    Place inner = *place;
    inner.measures_strokes = place_reference_box(place) == BOX_STROKE;
    const Metrics *metrics = &place->metrics;
    Measurement fresh = {{metrics->viewport.x, metrics->viewport.y, metrics->font_size,
                          place->stroke_width, place->stroked, inner.measures_strokes},
                         dj_box_empty()};
    const Measurement *known = g_hash_table_lookup(reader->boxes, place->element);
    for (int i = 0; known && i < DJ_COUNT(fresh.context); i++)
        known = known->context[i] == fresh.context[i] ? known : NULL;

    if (!known) {
        inner.map = transform_scaling(1, 1);
        inner.extent = &fresh.box;
        if (!visit_contents(reader, &inner, draw, error))
            return false;
        known = g_memdup2(&fresh, sizeof fresh);
        g_hash_table_insert(reader->boxes, (gpointer)place->element, (gpointer)known);
    }
    *box = dj_box_is_empty(known->box) ? (DjBox){0} : known->box;
    return true;
}

static bool has_clip(const Style *style)
{
    return (style->values[STYLE_CLIP_PATH] && !style_is(style, STYLE_CLIP_PATH, "none")) ||
           (style->values[STYLE_MASK] && !style_is(style, STYLE_MASK, "none"));
}

static bool visit_styled(Reader *reader, Place place, SvgDrawFunc draw, GError **error)
{
    g_auto(Style) style = style_for(reader->sheet, place.element);
    place.style = &style;
    if (!drawing_charge(&reader->drawing, (double)style_weight(&style), place.element, error))
        return false;
    if (place.extent && style_is(&style, STYLE_DISPLAY, "none"))
        return true;
    place_inherit(&place);
    reader->n_clipped += !place.extent && has_clip(&style);

    if (place_has_transform(&place)) {
        DjBox box;
        bool is_own_box = place_reference_box(&place) != BOX_VIEW;
        if (is_own_box && !measure(reader, &place, draw, &box, error))
            return false;
        place_apply_transform(&place, is_own_box ? &box : NULL);
    }
    return visit_contents(reader, &place, draw, error);
}

static bool visit(Reader *reader, const Place *parent, const XmlElement *element, GError **error)
{
    Place place = *parent;
    place.parent = parent;
    place.element = element;
    if (++place.depth > DEEPEST)
        return xml_fail(error, element, _("references are nested too deeply"));
    if (!drawing_charge(&reader->drawing, (double)xml_weight(element), element, error))
        return false;
    if (!is_svg(reader, element))
        return true;

    /* A picture is not drawn, but counts towards the box of its group. */
    SvgDrawFunc draw =
        place.extent && xml_is(element, "image") ? svg_draw_rect : svg_find_shape(element);
    if (draw || is_one_of(element, DJ_ON("g", "use", "svg", "a", "switch")) ||
        (xml_is(element, "symbol") && xml_is(parent->element, "use")))
        return visit_styled(reader, place, draw, error);
    reader->n_texts +=
        !place.extent && is_one_of(element, DJ_ON("text", "flowRoot", "foreignObject"));
    reader->n_pictures += xml_is(element, "image");
    return true;
}

/* NOLINTEND(misc-no-recursion) */

static void report(const Reader *reader)
{
    DjJob *job = reader->drawing.job;
    drawing_note_hidden(&reader->drawing, reader->n_hidden);
    if (reader->n_texts > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d text was left out; convert it to a path to import it.",
                              "%d texts were left out; convert them to paths to import them.",
                              reader->n_texts),
                    reader->n_texts);
    if (reader->n_pictures > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "%d picture was left out.",
                              "%d pictures were left out.", reader->n_pictures),
                    reader->n_pictures);
    if (reader->n_clipped > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE, "The clip or mask on %d element was ignored.",
                              "The clips or masks on %d elements were ignored.", reader->n_clipped),
                    reader->n_clipped);
    if (reader->n_broken_links > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d reference to something that is not in the file was left out.",
                              "%d references to things that are not in the file were left out.",
                              reader->n_broken_links),
                    reader->n_broken_links);
    if (reader->n_circular_links > 0)
        dj_job_note(job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d reference to something that it is part of was left out.",
                              "%d references to things that they are part of were left out.",
                              reader->n_circular_links),
                    reader->n_circular_links);
    if (reader->n_open_fills > 0)
        dj_job_note(
            job,
            dngettext(
                GETTEXT_PACKAGE,
                "%d filled shape has a gap in its outline; the option “close” walls it in.",
                "%d filled shapes have gaps in their outlines; the option “close” walls them in.",
                reader->n_open_fills),
            reader->n_open_fills);
    if (style_sheet_skipped_rules(reader->sheet))
        dj_job_note(job, _("Style rules were ignored where they select by more than one element "
                           "name, class or id."));
    if (reader->drawing.shapes->len == 0)
        dj_job_note(job, _("The file has no shapes to make walls of."));
}

static void reader_clear(Reader *reader)
{
    drawing_clear(&reader->drawing);
    g_hash_table_unref(reader->by_id);
    g_hash_table_unref(reader->boxes);
    style_sheet_free(reader->sheet);
    faults_clear(&reader->faults);
    dj_part_unref(reader->wall);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

bool svg_read(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    if (!drawing_check_types(job, level, path, error))
        return false;
    g_autoptr(XmlFile) document = xml_load(path, "svg", error);
    if (!document)
        return false;

    g_auto(Reader) reader = {
        .root = document->root,
        .by_id = g_hash_table_new(dj_text_hash, g_str_equal),
        .faults = faults_new(job),
        .boxes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    reader.sheet = style_sheet_new(&reader.faults);
    drawing_init(&reader.drawing, job, level);
    reader.wall = drawing_new_wall(&reader.drawing);
    index_elements(&reader, reader.root);

    /* The size that browsers give to a picture which states none. */
    const DjVec size = {300, 150};
    const Place page = {
        .faults = &reader.faults,
        .map = reader.drawing.to_world,
        .metrics = {size, size, DEFAULT_FONT_SIZE, DEFAULT_FONT_SIZE},
        .stroke_width = 1,
    };
    if (!visit(&reader, &page, reader.root, error))
        return false;
    const XmlElement *title = xml_child(reader.root, "title");
    import_title(level, title ? xml_text(title) : NULL);
    report(&reader);
    return drawing_finish(&reader.drawing, error);
}
