/* What the probe can see of the editor. */
#include "gui-private.h"
#include "steps.h"

#define CANVAS "DjCanvas"

static const char *ask_text(const char *question, const char *argument)
{
    g_autoptr(GVariant) answer = probe_ask(question, argument);
    char *text = g_variant_dup_string(answer, NULL);

    g_test_queue_free(text);
    return text;
}

void gui_settle(void)
{
    /* The input may have been a command to quit. */
    g_autoptr(GVariant) answer = probe_try("settle", "");
}

/* An editor that has quit shows nothing. */
int gui_count(const char *selector)
{
    g_autoptr(GVariant) answer = NULL;

    gui_wait((answer = probe_try("count", selector)) || !editor_is_running());
    return answer ? g_variant_get_int32(answer) : 0;
}

bool gui_exists(const char *selector)
{
    return gui_count(selector) > 0;
}

const char *gui_text(const char *selector)
{
    return ask_text("text", selector);
}

bool gui_says(const char *selector, const char *part)
{
    return strstr(gui_text(selector), part) != NULL;
}

const char *gui_property(const char *selector, const char *name)
{
    g_autofree char *argument = g_strconcat(name, "\n", selector, NULL);

    return ask_text("property", argument);
}

bool gui_has_focus(const char *selector)
{
    g_autoptr(GVariant) answer = probe_ask("has-focus", selector);

    return g_variant_get_boolean(answer);
}

static DjBox ask_box(const char *selector)
{
    g_autoptr(GVariant) answer = probe_ask("box", selector);
    DjBox box;

    g_variant_get(answer, "(dddd)", &box.min.x, &box.min.y, &box.max.x, &box.max.y);
    return box;
}

/* A widget that has just appeared or been scrolled to may yet move. */
DjBox gui_box(const char *selector)
{
    DjBox box = ask_box(selector), before;

    do {
        before = box;
        gui_settle();
        box = ask_box(selector);
    } while (dj_vec_distance(box.min, before.min) > 0 || dj_vec_distance(box.max, before.max) > 0);
    return box;
}

DjVec gui_on(const char *selector)
{
    return dj_box_centre(gui_box(selector));
}

DjCamera gui_camera(const char *selector)
{
    g_autoptr(GVariant) answer = probe_ask("camera", selector);
    DjCamera camera;

    g_variant_get(answer, "(dddii)", &camera.centre.x, &camera.centre.y, &camera.scale,
                  &camera.width, &camera.height);
    return camera;
}

void gui_look_at(double x, double y, double scale)
{
    g_autoptr(GVariant) view = g_variant_ref_sink(g_variant_new("(ddd)", x, y, scale));
    g_autofree char *text = g_variant_print(view, FALSE);

    gui_box(CANVAS);
    probe_tell("look-at", text);
    gui_settle();
}

DjVec gui_in(const char *selector, double x, double y)
{
    DjCamera camera = gui_camera(selector);
    DjBox box = ask_box(selector);
    DjVec pixels = dj_camera_to_pixels(&camera, dj_vec(x, y));
    DjVec point = dj_vec_add_scaled(box.min, pixels, dj_box_size(box).x / camera.width);

    if (!dj_box_contains(box, point))
        gui_fail("(%g, %g) is out of view in %s", x, y, selector);
    return point;
}

DjVec gui_at(double x, double y)
{
    return gui_in(CANVAS, x, y);
}

const char *gui_level_xml(void)
{
    return ask_text("level", CANVAS);
}

static const DjLevel *keep_level(DjLevel *level)
{
    g_test_queue_destroy((GDestroyNotify)dj_level_free, level);
    return level;
}

const DjLevel *gui_level(void)
{
    const char *text = gui_level_xml();
    g_autoptr(GBytes) xml = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    DjLevel *level = dj_level_parse(test_registry(), xml, "the canvas", &error);

    g_assert_no_error(error);
    return keep_level(level);
}

const char *gui_selection(void)
{
    return ask_text("selection", CANVAS);
}

int gui_count_parts(const char *type_name)
{
    return test_count_parts(gui_level(), type_name);
}

int gui_frame(void)
{
    g_autoptr(GVariant) answer = probe_ask("frame", "DjTab");

    return g_variant_get_int32(answer);
}

const DjLevel *gui_save(const char *path)
{
    gui_key("ctrl+s");
    gui_wait(!is_marked_unsaved());
    return keep_level(test_load_level(path));
}

const char *gui_clipboard(void)
{
    return ask_text("clipboard", "");
}

void gui_set_clipboard(const char *text)
{
    probe_tell("set-clipboard", text);
}

const char *gui_screenshot(const char *name, const char *selector)
{
    const char *folder = g_test_get_filename(G_TEST_BUILT, "screenshots", NULL);
    char *path = g_strdup_printf("%s/%s.png", folder, name);
    g_autofree char *argument = g_strconcat(path, "\n", selector, NULL);

    g_test_queue_free(path);
    g_mkdir_with_parents(folder, 0777);
    gui_settle();
    probe_tell("screenshot", argument);
    return path;
}

const char *gui_tree(void)
{
    return ask_text("tree", "");
}

const char *gui_unnamed_controls(void)
{
    return ask_text("unnamed", "");
}

const char *gui_command_keys(void)
{
    return ask_text("keys", "DjWindow");
}
