/* Seeded random pointer and key events, which must bring no crash and no warning. The slow mode
 * (-m slow) sends many more, and MONKEY_SEED chooses others. */
#include "probe.h"
#include "steps.h"

#define EVENTS (g_test_slow() ? 5000 : 400)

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
static DjVec pick_point(GRand *random)
{
    const char *area = g_rand_boolean(random) && gui_exists("DjCanvas") ? "DjCanvas" : "#stack";
    DjBox box = dj_box_grow(gui_box(area), -2);
    DjVec point = dj_vec(g_rand_double_range(random, box.min.x, box.max.x),
                         g_rand_double_range(random, box.min.y, box.max.y));
    DjVec middle = dj_box_centre(box), offset = dj_vec_sub(point, middle);

    if (g_str_equal(area, "#stack"))
        return point;
    return dj_vec_add(middle, dj_vec(80 * trunc(offset.x / 80), 80 * trunc(offset.y / 80)));
}

static void send_event(GRand *random, const char *const *keys, bool *is_pressed)
{
    int choice = g_rand_int_range(random, 0, 10);

    if (choice < 3) {
        gui_move(pick_point(random));
    } else if (choice < 6) {
        (*is_pressed ? gui_release : gui_press)(1);
        *is_pressed = !*is_pressed;
    } else if (choice < 7) {
        gui_click_button(pick_point(random), g_rand_int_range(random, *is_pressed ? 2 : 1, 6));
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

static void test_random_events(void)
{
    g_auto(GStrv) keys = g_strsplit(
        "v v v p r r s n w d m j 1 5 minus Escape Escape Escape Return Tab Delete BackSpace Left "
        "Up space Home period comma bracketright F4 F5 ctrl+1 ctrl+2 ctrl+3 F7 F8 F9 ctrl+a ctrl+c "
        "ctrl+x ctrl+v "
        "ctrl+d ctrl+g ctrl+l ctrl+m ctrl+z ctrl+z ctrl+z ctrl+y ctrl+s ctrl+n ctrl+w ctrl+e "
        "ctrl+0 "
        "ctrl+Return ctrl+Page_Down alt+Home shift+f shift+w shift+x shift+h shift+r shift+z",
        " ", -1);
    const char *seed = g_getenv("MONKEY_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? g_str_hash(seed) : 1);
    bool is_pressed = false;

    /* GTK itself loses count of :active when buttons are pressed and let go across a menu. A bare
     * GTK 4.8 window with one GtkMenuButton gives the same warning. */
    gui_setenv(PROBE_EXCUSED_WARNING, "Broken accounting of active state");
    const char *path = gui_start_level(CONTRAPTION);
    for (int i = 0; i < EVENTS; i++) {
        send_event(random, (const char *const *)keys, &is_pressed);
        leave_other_windows();
        if (i % 250 == 249)
            g_test_message("%d events", i + 1);
    }
    gui_screenshot("monkey", NULL);
    count_saved_parts(path); /* Whatever was saved can be read. */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/monkey/random-events", test_random_events);
    return gui_run();
}
