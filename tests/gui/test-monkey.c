/* Seeded random pointer and key events, which must bring no crash and no warning. The slow mode
 * (-m slow) sends many more, and MONKEY_SEED chooses others. */
#include "probe.h"
#include "steps.h"

#define EDITOR_EVENTS (g_test_slow() ? 5000 : 400)
#define PLAYER_EVENTS (g_test_slow() ? 1000 : 100)

#define CONTRAPTION \
    "<particle id='a' at='-2 0' fixed='true'/><particle id='b' at='2 0' fixed='true'/>" \
    "<particle id='c' at='0 3' fixed='true'/><particle id='d' at='1 3'/>" \
    "<particle id='e' at='1 2'/><wall id='floor' on='a b'/><rod id='cd' on='c d'/>" \
    "<rod id='de' on='d e' stiffness='200'/><door id='elbow' on='d c e'/>"

static const char *pick_from(GRand *random, const char *const *words)
{
    return words[g_rand_int_range(random, 0, (gint32)g_strv_length((GStrv)words))];
}

/* Most often on the canvas's grid, where the parts are. */
static DjVec pick_point(GRand *random, const char *pages)
{
    bool is_on_canvas = g_rand_boolean(random) && gui_exists("DjCanvas");
    DjBox box = dj_box_grow(gui_box(is_on_canvas ? "DjCanvas" : pages), -2);

    /* The player's scene reaches up under the button that closes the window. */
    if (gui_exists("DjPlayView > GtkWindowControls"))
        box.min.y = gui_box("DjPlayView > GtkWindowControls").max.y;

    double y = g_rand_double_range(random, box.min.y, box.max.y);
    DjVec point = dj_vec(g_rand_double_range(random, box.min.x, box.max.x), y);
    DjVec middle = dj_box_centre(box), offset = dj_vec_sub(point, middle);

    if (!is_on_canvas)
        return point;
    return dj_vec_add(middle, dj_vec(80 * trunc(offset.x / 80), 80 * trunc(offset.y / 80)));
}

static void send_event(GRand *random, const char *pages, const char *const *keys, bool *is_pressed)
{
    int choice = g_rand_int_range(random, 0, 10);

    if (choice < 3) {
        gui_move(pick_point(random, pages));
    } else if (choice < 6) {
        (*is_pressed ? gui_release : gui_press)(1);
        *is_pressed = !*is_pressed;
    } else if (choice < 7) {
        gui_click_button(pick_point(random, pages),
                         g_rand_int_range(random, *is_pressed ? 2 : 1, 6));
    } else {
        gui_key(pick_from(random, keys));
    }
}

/* Some windows lead out of the test's own folder. */
static void leave_other_windows(void)
{
    while (gui_exists("GtkFileChooserDialog") || gui_exists("AdwPreferencesWindow"))
        gui_key("Escape");
}

/* `pages` selects all of the window that lies under its header bar. */
static void send_events(int count, const char *pages, const char *key_names)
{
    g_auto(GStrv) keys = g_strsplit(key_names, " ", -1);
    const char *seed = g_getenv("MONKEY_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? g_str_hash(seed) : 1);
    bool is_pressed = false;

    for (int sent = 1; sent <= count; sent++) {
        send_event(random, pages, (const char *const *)keys, &is_pressed);
        leave_other_windows();
        if (gui_exists(".level-card") && !gui_exists(pages))
            gui_key("Return"); /* Back into the level, from the map. */
        if (sent % 250 == 0)
            g_test_message("%d events", sent);
    }
}

static void excuse_toolkit(void)
{
    /* GTK itself loses count of :active when buttons are pressed and let go across a menu. A bare
     * GTK 4.8 window with one GtkMenuButton gives the same warning. */
    gui_setenv(PROBE_EXCUSED_WARNING, "Broken accounting of active state");
}

static void test_editor(void)
{
    excuse_toolkit();
    const char *path = gui_start_level(CONTRAPTION);

    send_events(
        EDITOR_EVENTS, "#stack",
        "v v v p r r s n w d m j 1 5 minus Escape Escape Escape Return Tab Delete BackSpace Left "
        "Up space Home period comma bracketright F4 F5 ctrl+1 ctrl+2 ctrl+3 ctrl+4 F7 shift+F9 F9 "
        "ctrl+a "
        "ctrl+c ctrl+x ctrl+v ctrl+d ctrl+g ctrl+l ctrl+m ctrl+z ctrl+z ctrl+z ctrl+y ctrl+s "
        "ctrl+n ctrl+w ctrl+e ctrl+0 ctrl+Return ctrl+Page_Down alt+Home shift+f shift+w shift+x "
        "shift+h shift+r shift+z shift+a shift+o shift+p alt+a alt+x slash");
    gui_screenshot("monkey", NULL);
    count_saved_parts(path); /* Whatever was saved can be read. */
}

static void play(const char *level, const char *screenshot)
{
    excuse_toolkit();
    start_playing(export_pack_to(test_source_path(level), "level.djpack"));
    send_events(PLAYER_EVENTS, "DjPlayView",
                "1 2 3 r t Tab Tab Escape Escape Return Return Delete Left Up space Home F1 F5 F5 "
                "shift+F5 F6 F7 plus minus ctrl+c ctrl+v ctrl+m ctrl+z ctrl+y");
    gui_screenshot(screenshot, NULL);
}

static void test_player_building(void)
{
    play("data/packs/bright-ideas/open-field.djlevel", "monkey-building");
}

static void test_player_pointing(void)
{
    play("data/packs/picture-box/first-flight.djlevel", "monkey-pointing");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/monkey/editor", test_editor);
    gui_add("/monkey/player-building", test_player_building);
    gui_add("/monkey/player-pointing", test_player_pointing);
    return gui_run();
}
