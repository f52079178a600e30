/* Adding points and parts to a scene. */
#include "scene.h"

#include <glib/gi18n-lib.h>

#include "common/importing.h"

#define SAME_PLACE 1e-4 /* m */
#define SHORTEST_ARM 0.01
#define USUAL_ARM 0.5
/* Kernels work in floats, which are good to 0.01 mm over the longer of these. */
#define LEAST_SPAN 10.0
#define MOST_SPAN 100.0

void scene_remark(Scene *scene, const char *sentence, const Item *source)
{
    const char *name = get_text(scene, source, "name");
    g_autofree char *line = *name ? NULL : g_strdup_printf(_("line %d"), source->line);

    remarks_add(&scene->remarks, sentence, line ?: name);
}

bool scene_has_room(Scene *scene, double n_parts, const Item *source)
{
    return !scene->error && import_check_room(scene->level, n_parts, scene->path,
                                              source ? source->line : 0, &scene->error);
}

double scene_span(const Scene *scene)
{
    double diagonal = dj_box_is_empty(scene->box) ? 0 : dj_vec_length(dj_box_size(scene->box));

    return ceil(CLAMP(2 * diagonal, LEAST_SPAN, MOST_SPAN));
}

int scene_weld_root(Scene *scene, int body)
{
    Body *bodies = scene->bodies.items;

    while (bodies[body].welded_to != body)
        body = bodies[body].welded_to = bodies[bodies[body].welded_to].welded_to;
    return body;
}

static bool moves(const Scene *scene, int body)
{
    return body >= 0 && scene->bodies.items[body].kind != BODY_STATIC;
}

int scene_add_point(Scene *scene, int body, DjVec at, const Item *source)
{
    if (!(fabs(at.x) <= IMPORT_FARTHEST && fabs(at.y) <= IMPORT_FARTHEST))
        scene_fail(scene, source, _("this reaches more than %.0f km from the origin"),
                   IMPORT_FARTHEST / 1000);
    scene_has_room(scene, scene->points.count + scene->parts->len + 1, source);
    if (moves(scene, body))
        DJ_ARRAY_PUSH(scene->bodies.items[body].carried) = scene->points.count;
    DJ_ARRAY_PUSH(scene->points) = (Point){import_round_point(at), body};
    return scene->points.count - 1;
}

int scene_point_at(Scene *scene, int body, DjVec at, const Item *source)
{
    g_autofree char *key =
        g_strdup_printf("%d %ld %ld", body, lround(at.x / SAME_PLACE), lround(at.y / SAME_PLACE));
    int point = GPOINTER_TO_INT(g_hash_table_lookup(scene->by_place, key)) - 1;

    if (point < 0) {
        point = scene_add_point(scene, body, at, source);
        g_hash_table_insert(scene->by_place, g_steal_pointer(&key), GINT_TO_POINTER(point + 1));
    }
    return point;
}

int scene_add_hidden(Scene *scene, int body, DjVec at, const Item *source)
{
    int point = scene_add_point(scene, body, at, source);

    scene->points.items[point].is_hidden = true;
    return point;
}

int scene_arm(Scene *scene, int body, DjVec hub, const Item *source)
{
    const Body *owner = moves(scene, body) ? &scene->bodies.items[body] : NULL;
    const Fixture *fixture = owner && owner->end_fixture > owner->first_fixture
                                 ? &scene->fixtures.items[owner->first_fixture]
                                 : NULL;
    double longest = SHORTEST_ARM;
    int arm = -1;

    for (int i = 0; fixture && i < MIN(fixture->n_corners, DJ_MAX_CORNERS); i++) {
        int corner = scene->corners.items[fixture->first_corner + i];
        double length = dj_vec_distance(scene->points.items[corner].at, hub);
        if (length > longest && !scene->points.items[corner].is_shared) {
            longest = length;
            arm = corner;
        }
    }
    return arm >= 0 ? arm
                    : scene_add_hidden(scene, body, dj_vec_add(hub, dj_vec(USUAL_ARM, 0)), source);
}

/* A static body's own points are merely fixed, until they join it to another body. */
void scene_share(Scene *scene, int body, int point)
{
    Point *shared = &scene->points.items[point];

    if (!shared->is_shared && !moves(scene, shared->body))
        DJ_ARRAY_PUSH(scene->bodies.items[shared->body].carried) = point;
    shared->is_shared = true;
    shared->is_nail |= !moves(scene, body);
    DJ_ARRAY_PUSH(scene->bodies.items[body].carried) = point;
}

Id point_id(int point)
{
    Id id;

    g_snprintf(id.text, sizeof id.text, "p%d", point + 1);
    return id;
}

Id body_id(int body)
{
    Id id;

    g_snprintf(id.text, sizeof id.text, "body%d", body);
    return id;
}

DjPart *scene_new_part(Scene *scene, const char *type_name, const int *points, int count)
{
    DjPart *part = dj_part_new(dj_level_registry(scene->level), type_name);
    g_autofree Id *ids = g_new(Id, count + 1);
    g_autofree const char **on = g_new(const char *, count + 1);

    if (!scene->error)
        import_needs_type(scene->level, type_name, scene->path, &scene->error);
    for (int i = 0; i < count; i++) {
        ids[i] = point_id(points[i]);
        on[i] = ids[i].text;
    }
    dj_part_set_on(part, on, count);
    return part;
}

DjPart *scene_add_part(Scene *scene, const char *type_name, const Item *source, const int *points,
                       int count)
{
    DjPart *part = scene_new_part(scene, type_name, points, count);
    g_autofree char *name = import_name(get_text(scene, source, "name"));

    scene_set_text(scene, part, "name", name);
    g_ptr_array_add(scene->parts, part);
    scene_has_room(scene, scene->points.count + scene->parts->len, source);
    return part;
}

/* A file's floats have seven digits, and what follows them is noise. */
static double tidy(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.7g", number), NULL) + 0.0;
}

void scene_set(Scene *scene, DjPart *part, const char *name, double number, const Item *source)
{
    if (scene->error)
        return;

    const DjProperty *property = dj_part_find_property(part, name);
    double least = property->min + (property->flags & DJ_ABOVE_MIN ? 1e-12 : 0);
    bool has_range = property->min < property->max;
    double held = has_range ? fmin(fmax(tidy(number), least), property->max) : tidy(number);

    /* A huge force only says that there is no limit. */
    if (held != tidy(number) && held < 1e12)
        scene_remark(scene, N_("Values that are out of range here were brought within it"), source);
    dj_part_set_number(part, name, held);
}

void scene_set_text(const Scene *scene, DjPart *part, const char *name, const char *text)
{
    if (!scene->error)
        dj_part_set_text(part, name, text);
}

DjPart *scene_hide(const Scene *scene, DjPart *part)
{
    if (!scene->error)
        dj_part_set_number(part, "opacity", 0);
    return part;
}
