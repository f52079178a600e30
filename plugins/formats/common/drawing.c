#include "drawing.h"

#include <glib/gi18n-lib.h>

#include "collections.h"

#define MOST_WORK 3e8

typedef struct {
    guint first_run, end_run;
    DjPart *pattern;
    char *name;
    Plates plates; /* If there are any, they stand for the closed runs. */
    bool is_fixed;
    const char *plate_id; /* Of the first, once it is made. */
} Shape;

typedef struct {
    DjPart *part;
    int host; /* The index of the shape that it rides on, or -1. */
} Picture;

static void picture_clear(void *picture)
{
    dj_part_unref(((Picture *)picture)->part);
}

static void shape_clear(void *data)
{
    Shape *shape = data;
    dj_part_unref(shape->pattern);
    g_free(shape->name);
    plates_clear(&shape->plates);
}

static void layer_free(void *data)
{
    Layer *layer = data;
    g_free(layer->name);
    g_free(layer);
}

bool drawing_check_types(DjJob *job, const DjLevel *level, const char *path, GError **error)
{
    return import_needs_type(level, "wall", path, error) &&
           (!dj_part_flag(dj_job_options(job), "bodies") ||
            (import_needs_type(level, "polygon", path, error) &&
             import_needs_type(level, "disc", path, error)));
}

void drawing_init(Drawing *self, DjJob *job, DjLevel *level)
{
    const DjPart *options = dj_job_options(job);
    double metres = 1 / dj_part_number(options, "scale");
    *self = (Drawing){
        .job = job,
        .level = level,
        .to_world = transform_scaling(metres, -metres),
        .takes_hidden = dj_part_flag(options, "hidden"),
        .makes_bodies = dj_part_flag(options, "bodies"),
        .fill_rule = DJ_FILL_EVEN_ODD,
        .shapes = g_array_new(FALSE, FALSE, sizeof(Shape)),
        .pictures = g_array_new(FALSE, FALSE, sizeof(Picture)),
        .layers = g_ptr_array_new_with_free_func(layer_free),
    };
    g_array_set_clear_func(self->shapes, shape_clear);
    g_array_set_clear_func(self->pictures, picture_clear);
    outlines_init(&self->outlines, dj_part_number(options, "tolerance"));
}

void drawing_clear(Drawing *self)
{
    outlines_clear(&self->outlines);
    g_clear_pointer(&self->shapes, g_array_unref);
    g_clear_pointer(&self->pictures, g_array_unref);
    g_clear_pointer(&self->layers, g_ptr_array_unref);
}

Layer *drawing_add_layer(Drawing *self, const Layer *parent, const char *name, bool hidden,
                         bool locked)
{
    g_autofree char *own = import_name(name);
    g_autofree char *whole = parent ? g_strconcat(parent->name, "/", own, NULL) : g_strdup(own);
    Layer *layer = g_new0(Layer, 1);
    layer->name = import_name(whole);
    layer->hidden = hidden || (parent && parent->hidden);
    layer->locked = locked || (parent && parent->locked);
    g_ptr_array_add(self->layers, layer);
    return layer;
}

DjPart *drawing_new_wall(const Drawing *self)
{
    DjPart *wall = dj_part_new(dj_level_registry(self->level), "wall");
    dj_part_set_number(wall, "thickness", dj_part_number(dj_job_options(self->job), "thickness"));
    return wall;
}

bool drawing_charge(Drawing *self, double bytes, const XmlElement *source, GError **error)
{
    self->work += bytes;
    return self->work <= MOST_WORK ||
           xml_fail(error, source, _("the file repeats its contents too many times"));
}

static guint count_walls(const Run *run)
{
    return run->closed ? run->count : run->count - 1;
}

static bool becomes_walls(const Shape *shape, const Run *run)
{
    return !run->closed || !(shape->plates.pieces || shape->plates.radius > 0);
}

/* About the bytes that a designer's properties add to each copy of the part. */
static double weigh_properties(const DjPart *part)
{
    double bytes = 0;
    for (int i = 0; i < dj_part_n_children(part); i++) {
        const DjPart *property = dj_part_child(part, i);
        bytes += (double)(64 + strlen(dj_part_text(property, "name")) +
                          strlen(dj_part_text(property, "value")));
    }
    return bytes;
}

bool drawing_add_shape(Drawing *self, const DjPart *pattern, const char *name, Layer *layer,
                       const XmlElement *source, GError **error)
{
    const Outlines *outlines = &self->outlines;
    if (outlines->too_far)
        return xml_fail(error, source, _("<%s> reaches more than %.0f km from the origin"),
                        source->name, IMPORT_FARTHEST / 1000);

    Shape shape = {self->n_runs_taken, outlines->runs->len};
    if (self->makes_bodies && !outlines->too_many) {
        if (!dj_job_progress(self->job, 0, error))
            return false;
        shape.plates =
            plates_plan(outlines, shape.first_run, shape.end_run, self->fill_rule, &self->notes);
    }

    double n_copies = plates_count(&shape.plates, false);
    self->n_parts += plates_count(&shape.plates, true);
    for (guint i = shape.first_run; i < shape.end_run && !outlines->too_many; i++) {
        const Run *run = &g_array_index(outlines->runs, Run, i);
        if (becomes_walls(&shape, run)) {
            n_copies += count_walls(run);
            self->n_parts += run->count + count_walls(run);
        }
    }
    if (!import_check_room(self->level, outlines->too_many ? INFINITY : self->n_parts,
                           xml_path(source), xml_line(source), error) ||
        !drawing_charge(self, n_copies * weigh_properties(pattern), source, error)) {
        plates_clear(&shape.plates);
        return false;
    }
    if (shape.first_run == shape.end_run)
        return true;

    shape.pattern = dj_part_copy(pattern);
    shape.name = import_name(name);
    shape.is_fixed = self->makes_scenery || dj_part_flag(dj_job_options(self->job), "fixed");
    if (layer) {
        dj_part_set_text(shape.pattern, "layer", layer->name);
        layer->used = true;
    }
    g_array_append_val(self->shapes, shape);
    self->n_runs_taken = shape.end_run;
    return true;
}

bool drawing_add_picture(Drawing *self, DjPart *picture, Layer *layer, const XmlElement *source,
                         GError **error)
{
    g_array_append_vals(self->pictures, &(Picture){picture, -1}, 1);
    if (layer) {
        dj_part_set_text(picture, "layer", layer->name);
        layer->used = true;
    }
    return import_check_room(self->level, ++self->n_parts, xml_path(source), xml_line(source),
                             error) &&
           drawing_charge(self, (double)strlen(dj_part_text(picture, "image-file")), source, error);
}

void drawing_mount_picture(Drawing *self)
{
    g_array_index(self->pictures, Picture, self->pictures->len - 1).host =
        (int)self->shapes->len - 1;
}

/* A layer that the level already has stays as it is. */
static void declare_layers(const Drawing *self)
{
    g_autoptr(GHashTable) names = collections_names(self->level, "layer");
    DjPart *root = dj_part_copy(dj_level_get(self->level, DJ_SLOT_LEVEL));
    for (guint i = 0; i < self->layers->len; i++) {
        const Layer *layer = self->layers->pdata[i];
        if (!layer->used || !g_hash_table_insert(names, g_strdup(layer->name), NULL))
            continue;
        DjPart *record = dj_part_new(dj_level_registry(self->level), "layer");
        dj_part_set_text(record, "name", layer->name);
        dj_part_set_flag(record, "hidden", layer->hidden);
        dj_part_set_flag(record, "locked", layer->locked);
        dj_part_put_child(root, -1, record);
    }
    dj_level_put(self->level, DJ_SLOT_LEVEL, root);
}

static const char *add_particle(DjLevel *level, const DjPart *pattern, DjVec at)
{
    DjPart *particle = dj_part_is_particle(pattern)
                           ? dj_part_copy(pattern)
                           : dj_part_new(dj_level_registry(level), "particle");
    dj_part_set_vector(particle, "at", at);
    dj_part_set_flag(particle, "fixed", true);
    dj_part_set_text(particle, "group", dj_part_text(pattern, "group"));
    dj_part_set_text(particle, "layer", dj_part_text(pattern, "layer"));
    return import_add(level, particle);
}

static void add_run(const Drawing *self, const DjPart *pattern, const Run *run)
{
    const DjVec *points = &g_array_index(self->outlines.points, DjVec, run->first);
    const char *first = add_particle(self->level, pattern, points[0]);
    const char *ends[] = {NULL, first};
    for (guint i = 1; i <= count_walls(run); i++) {
        ends[0] = ends[1];
        ends[1] = i < run->count ? add_particle(self->level, pattern, points[i]) : first;
        DjPart *wall = dj_part_copy(pattern);
        dj_part_set_on(wall, ends, 2);
        dj_level_add(self->level, wall);
    }
}

/* A lone plate is in no group, so that its corners can be dragged. It takes the name instead. */
static void add_shape(const Drawing *self, Shape *shape, GHashTable *groups)
{
    const Run *runs = (const Run *)self->outlines.runs->data;
    bool is_lone = plates_count(&shape->plates, false) == 1;

    for (guint i = shape->first_run; i < shape->end_run; i++)
        is_lone &= runs[i].closed;
    if (is_lone)
        dj_part_set_text(shape->pattern, "name", shape->name);
    else if (!dj_part_is_particle(shape->pattern))
        dj_part_set_text(shape->pattern, "group", collections_claim_name(groups, shape->name));
    shape->plate_id = plates_add(&shape->plates, self->level, shape->pattern, shape->is_fixed);
    for (guint i = shape->first_run; i < shape->end_run; i++)
        if (becomes_walls(shape, &runs[i]))
            add_run(self, shape->pattern, &runs[i]);
}

static void add_picture(const Drawing *self, Picture *picture)
{
    const Shape *host =
        picture->host < 0 ? NULL : &g_array_index(self->shapes, Shape, picture->host);

    if (host && host->plate_id)
        dj_part_set(picture->part, "rides-ref",
                    (DjValue){.refs = DJ_ON(host->plate_id), .count = 1});
    dj_level_add(self->level, g_steal_pointer(&picture->part));
}

bool drawing_finish(Drawing *self, GError **error)
{
    declare_layers(self);
    g_autoptr(GHashTable) groups = collections_names(self->level, "group");
    for (guint i = 0; i < self->shapes->len; i++) {
        if (i % 256 == 0 && !dj_job_progress(self->job, (double)i / self->shapes->len, error))
            return false;
        add_shape(self, &g_array_index(self->shapes, Shape, i), groups);
    }
    for (guint i = 0; i < self->pictures->len; i++)
        add_picture(self, &g_array_index(self->pictures, Picture, i));
    plates_report(&self->notes, self->job);
    return true;
}

void drawing_note_hidden(const Drawing *self, int count)
{
    if (count > 0)
        dj_job_note(self->job,
                    dngettext(GETTEXT_PACKAGE,
                              "%d hidden shape was left out; the option “hidden” includes it.",
                              "%d hidden shapes were left out; the option “hidden” includes them.",
                              count),
                    count);
}
