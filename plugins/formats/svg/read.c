/* Walks an SVG document, through groups, viewports and references, and draws its shapes. */
#include "read.h"

#include <glib/gi18n-lib.h>

#include "common/drawing.h"
#include "shapes.h"
#include "style.h"
#include "syntax.h"

#define XLINK "http://www.w3.org/1999/xlink"
#define INKSCAPE "http://www.inkscape.org/namespaces/inkscape"
#define SODIPODI "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"

/* Counting elements that are reached through <use>. */
#define DEEPEST 256

typedef struct {
    Drawing drawing;
    const XmlElement *root;
    GHashTable *by_id;
    StyleSheet *sheet;
    DjPart *wall;
    int n_hidden, n_texts, n_pictures, n_clipped, n_broken_links, n_open_fills;
} Reader;

/* An element in its place, with what it inherits. */
typedef struct Place {
    const struct Place *parent;
    const XmlElement *element;
    int depth;
    DjTransform map;
    DjVec viewport;
    Layer *layer;
    bool undisplayed; /* For good, where `invisible` can be undone further in. */
    bool invisible;
    bool unfilled;
} Place;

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
        style_sheet_add(reader->sheet, xml_text(element));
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

static bool apply_transform(Reader *reader, Place *place, const Style *style, GError **error)
{
    const char *text = style->values[STYLE_TRANSFORM];
    const char *origin = style->values[STYLE_TRANSFORM_ORIGIN];
    if (!text)
        return true;
    DjTransform own;
    DjVec pivot = {0};
    if (!svg_parse_transform(text, &own))
        return svg_fail_value(error, place->element, "transform", text);
    if (origin && !svg_parse_origin(origin, place->viewport, &pivot))
        return svg_fail_value(error, place->element, "transform-origin", origin);

    own.origin = dj_vec_add(own.origin, dj_transform_about(pivot, own.x_axis, own.y_axis).origin);
    place->map = dj_transform_then(own, place->map);
    size_t bytes = strlen(text) + (origin ? strlen(origin) : 0);
    return drawing_charge(&reader->drawing, (double)bytes, place->element, error);
}

static bool apply_style(Reader *reader, Place *place, GError **error)
{
    g_auto(Style) style = style_for(reader->sheet, place->element);
    place->undisplayed |=
        style_is(&style, STYLE_DISPLAY, "none") && !xml_is(place->element, "symbol");
    if (style.values[STYLE_VISIBILITY] && !style_is(&style, STYLE_VISIBILITY, "inherit"))
        place->invisible = !style_is(&style, STYLE_VISIBILITY, "visible");
    if (style.values[STYLE_FILL] && !style_is(&style, STYLE_FILL, "inherit"))
        place->unfilled = style_is(&style, STYLE_FILL, "none");
    reader->n_clipped +=
        (style.values[STYLE_CLIP_PATH] && !style_is(&style, STYLE_CLIP_PATH, "none")) ||
        (style.values[STYLE_MASK] && !style_is(&style, STYLE_MASK, "none"));
    return apply_transform(reader, place, &style, error);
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

static bool read_shape(Reader *reader, const Place *place, SvgDrawFunc draw, GError **error)
{
    Drawing *drawing = &reader->drawing;
    if (is_hidden(place) && !drawing->takes_hidden) {
        reader->n_hidden++;
        return true;
    }
    drawing->outlines.map = place->map;
    if (!draw(&drawing->outlines, place->element, place->viewport, error))
        return false;
    if (!place->unfilled)
        close_fills(reader);
    return drawing_add_shape(drawing, reader->wall, name_of(place->element), place->layer,
                             place->element, error);
}

/* A picture with no size takes that of its view box, and one with one side keeps its shape. */
static bool get_picture_size(const XmlElement *root, DjVec natural, DjVec *size, GError **error)
{
    DjVec given = {-1, -1};
    if (!svg_get_lengths(root, "width", "height", natural, &given, error))
        return false;
    double zoom = given.x >= 0 ? given.x / natural.x : given.y >= 0 ? given.y / natural.y : 1;
    *size = dj_vec(given.x >= 0 ? given.x : zoom * natural.x,
                   given.y >= 0 ? given.y : zoom * natural.y);
    return true;
}

/* The size on a <use> wins over that on the <svg> or <symbol> which it refers to. */
static bool get_inner_box(const Place *place, DjVec *corner, DjVec *size, GError **error)
{
    const XmlElement *element = place->element, *outer = place->parent->element;
    *size = place->viewport;
    return svg_get_lengths(element, "x", "y", place->viewport, corner, error) &&
           svg_get_lengths(element, "width", "height", place->viewport, size, error) &&
           (!xml_is(outer, "use") ||
            svg_get_lengths(outer, "width", "height", place->viewport, size, error));
}

static bool enter_viewport(const Reader *reader, Place *place, GError **error)
{
    const XmlElement *element = place->element;
    const char *box_text = xml_get(element, "viewBox");
    const char *fit_text = xml_get(element, "preserveAspectRatio");
    bool has_box = box_text && *box_text;
    DjBox box = {{0, 0}, place->viewport};
    if (has_box && !svg_parse_view_box(box_text, &box))
        return svg_fail_value(error, element, "viewBox", box_text);

    DjVec corner = {0}, size;
    if (!(element == reader->root ? get_picture_size(element, dj_box_size(box), &size, error)
                                  : get_inner_box(place, &corner, &size, error)))
        return false;
    DjTransform fit = transform_scaling(1, 1);
    if (has_box && !svg_parse_fit(fit_text, box, size, &fit))
        return svg_fail_value(error, element, "preserveAspectRatio", fit_text);
    fit.origin = dj_vec_add(fit.origin, corner);
    place->map = dj_transform_then(fit, place->map);
    place->viewport = has_box ? dj_box_size(box) : size;
    return true;
}

static void enter_layer(Reader *reader, Place *place)
{
    const XmlElement *group = place->element;
    if (g_strcmp0(xml_get_in(group, INKSCAPE, "groupmode"), "layer") != 0)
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
        reader->n_broken_links++;
        return true;
    }
    for (const Place *outer = place; outer; outer = outer->parent)
        if (outer->element == target)
            return xml_fail(error, use, _("<use> refers to “%.40s”, which it is part of"), link);

    DjVec offset = {0};
    if (!svg_get_lengths(use, "x", "y", place->viewport, &offset, error))
        return false;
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

    SvgDrawFunc draw = svg_find_shape(element);
    if (draw)
        return apply_style(reader, &place, error) && read_shape(reader, &place, draw, error);
    if (xml_is(element, "use"))
        return apply_style(reader, &place, error) && follow_use(reader, &place, error);
    if (xml_is(element, "svg") || (xml_is(element, "symbol") && xml_is(parent->element, "use")))
        return apply_style(reader, &place, error) && enter_viewport(reader, &place, error) &&
               visit_children(reader, &place, error);
    if (is_one_of(element, DJ_ON("g", "a", "switch"))) {
        if (!apply_style(reader, &place, error))
            return false;
        enter_layer(reader, &place);
        return visit_children(reader, &place, error);
    }
    reader->n_texts += is_one_of(element, DJ_ON("text", "flowRoot", "foreignObject"));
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
    style_sheet_free(reader->sheet);
    dj_part_unref(reader->wall);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

bool svg_read(DjJob *job, const char *path, DjLevel *level, GError **error)
{
    if (!import_needs_type(level, "wall", path, error))
        return false;
    g_autoptr(XmlFile) document = xml_load(path, "svg", error);
    if (!document)
        return false;

    g_auto(Reader) reader = {
        .root = document->root,
        .by_id = g_hash_table_new(dj_text_hash, g_str_equal),
        .sheet = style_sheet_new(),
    };
    drawing_init(&reader.drawing, job, level);
    reader.wall = drawing_new_wall(&reader.drawing);
    index_elements(&reader, reader.root);

    /* The size that browsers give to a picture which states none. */
    const Place page = {.map = reader.drawing.to_world, .viewport = {300, 150}};
    if (!visit(&reader, &page, reader.root, error))
        return false;
    const XmlElement *title = xml_child(reader.root, "title");
    import_title(level, title ? xml_text(title) : NULL);
    report(&reader);
    return drawing_finish(&reader.drawing, error);
}
