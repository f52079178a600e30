/* Questions about the level and the view of it, which call on the editor's own functions. */
#include <gmodule.h>

#include "editor/window/tab.h"
#include "player/play-scene.h"
#include "player/session.h"
#include "questions.h"
#include "selector.h"

/* "dj_live_pane_camera" for a DjLivePane. */
static char *camera_function_name(GtkWidget *widget)
{
    GString *name = g_string_new(NULL);

    for (const char *letter = G_OBJECT_TYPE_NAME(widget); *letter; letter++) {
        if (g_ascii_isupper(*letter) && name->len > 0)
            g_string_append_c(name, '_');
        g_string_append_c(name, g_ascii_tolower(*letter));
    }
    return g_string_free(g_string_append(name, "_camera"), FALSE);
}

static DjCamera camera_of(GtkWidget *widget)
{
    g_autofree char *name = camera_function_name(widget);
    const DjCamera *(*get_camera)(GtkWidget * widget);

    if (DJ_IS_PLAY_SCENE(widget))
        return dj_game_camera(dj_game_of(widget));
    if (!g_module_symbol(g_module_open(NULL, 0), name, (void **)&get_camera))
        g_error("The editor has no function %s", name);
    return *get_camera(widget);
}

GVariant *ask_camera(const char *selector)
{
    GtkWidget *widget = select_widget(selector);

    if (!widget || gtk_widget_get_width(widget) == 0)
        return NULL;

    DjCamera camera = camera_of(widget);
    return g_variant_new("(dddii)", camera.centre.x, camera.centre.y, camera.scale, camera.width,
                         camera.height);
}

GVariant *ask_look_at(const char *view)
{
    g_autoptr(GVariant) numbers = g_variant_parse(G_VARIANT_TYPE("(ddd)"), view, NULL, NULL, NULL);
    GtkWidget *canvas = select_widget("DjCanvas");
    DjCamera camera = {0};

    if (!canvas)
        return NULL;
    g_variant_get(numbers, "(ddd)", &camera.centre.x, &camera.centre.y, &camera.scale);
    dj_canvas_set_camera(DJ_CANVAS(canvas), &camera);
    return DONE;
}

GVariant *ask_frame(const char *selector)
{
    GtkWidget *tab = select_widget(selector);

    return tab ? g_variant_new_int32(dj_live_position(dj_tab_live(DJ_TAB(tab)))) : NULL;
}

static DjDocument *find_document(const char *selector)
{
    GtkWidget *canvas = select_widget(selector);

    return canvas ? dj_canvas_document(DJ_CANVAS(canvas)) : NULL;
}

GVariant *ask_level(const char *selector)
{
    GtkWidget *scene = select_widget("DjPlayScene");
    DjDocument *document = find_document(selector);
    const DjLevel *level = scene      ? dj_game_level(dj_game_of(scene))
                           : document ? dj_document_level(document)
                                      : NULL;

    if (!level)
        return NULL;
    g_autoptr(GBytes) xml = dj_level_to_xml(level);
    return g_variant_new_take_string(g_strndup(g_bytes_get_data(xml, NULL), g_bytes_get_size(xml)));
}

GVariant *ask_selection(const char *selector)
{
    DjDocument *document = find_document(selector);
    int count;

    if (!document)
        return NULL;
    const int *slots = dj_document_selection(document, &count);
    GString *ids = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(ids, "%s%s", i > 0 ? " " : "",
                               dj_part_id(dj_level_get(dj_document_level(document), slots[i])));
    return g_variant_new_take_string(g_string_free(ids, FALSE));
}
