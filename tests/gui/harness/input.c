/* The pointer and the keyboard, through xdotool. */
#include "gui-private.h"

#define GLIDE_STEPS 4
#define CHOOSER "GtkFileChooserDialog"

static struct {
    DjVec pointer;
    GString *undo; /* Commands that let go of all that has been pressed. */
} input;

static void run_xdotool(char **words)
{
    g_autoptr(GError) error = NULL;
    int status;

    if (g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                     &error))
        g_spawn_check_wait_status(status, &error);
    g_assert_no_error(error);
}

/* No word of the command may have a space in it. */
G_GNUC_PRINTF(1, 2) static void xdotool(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("xdotool ", command, NULL);
    g_auto(GStrv) words = g_strsplit(g_strchomp(line), " ", -1);
    run_xdotool(words);
    if (editor_is_running())
        gui_settle();
}

static GString *undo_commands(void)
{
    if (!input.undo)
        input.undo = g_string_new(NULL);
    return input.undo;
}

void input_reset(void)
{
    xdotool("%smousemove 0 0", undo_commands()->str);
    g_string_truncate(input.undo, 0);
}

void gui_move(DjVec to)
{
    input.pointer = to;
    xdotool("mousemove %ld %ld", lround(to.x), lround(to.y));
}

void gui_glide(DjVec to)
{
    DjVec from = input.pointer;

    for (int step = 1; step <= GLIDE_STEPS; step++)
        gui_move(dj_vec_lerp(from, to, (double)step / GLIDE_STEPS));
}

/* No hand arrives in one jump, and after a menu has closed GTK misses the first motion. */
static void approach(DjVec to)
{
    gui_move(dj_vec_add(to, dj_vec(1, 0)));
    gui_move(to);
}

void gui_press(int button)
{
    g_string_append_printf(undo_commands(), "mouseup %d ", button);
    xdotool("mousedown %d", button);
}

/* The double-click time never runs out by itself, as it might on a loaded machine. */
void gui_release(int button)
{
    xdotool("mouseup %d", button);
    g_autoptr(GVariant) answer = probe_try("end-clicks", "");
}

/* After a layout GTK makes up a motion from the pointer's present state. If that were already
 * released, it would cancel the gesture, so the press is left to settle first. */
void gui_click_button(DjVec at, int button)
{
    approach(at);
    gui_press(button);
    gui_release(button);
}

void gui_click_at(DjVec at)
{
    gui_click_button(at, 1);
}

void gui_click(const char *selector)
{
    gui_click_at(gui_on(selector));
}

void gui_double_click(DjVec at)
{
    approach(at);
    gui_press(1);
    xdotool("mouseup 1");
    gui_press(1);
    gui_release(1);
}

void gui_begin_drag(DjVec from, DjVec to)
{
    approach(from);
    gui_press(1);
    gui_glide(to);
}

void gui_drag(DjVec from, DjVec to)
{
    gui_begin_drag(from, to);
    gui_release(1);
}

void gui_drop_file(const char *path, DjVec at)
{
    probe_tell("offer-file", path);
    DjVec source = gui_on("#offered_file");

    gui_move(source);
    gui_press(1);
    /* GTK starts a drag only a while after the press, and on a move. */
    for (int shake = 0; !gui_exists(".dragging"); shake++) {
        g_assert_cmpint(shake, <, 1000);
        gui_move(dj_vec_add(source, dj_vec(20 + shake % 2, 0)));
    }
    gui_glide(at);
    gui_wait((approach(at), gui_exists(".accepted")));
    gui_release(1);
    gui_wait(!gui_exists("#offered_file"));
    gui_settle();
}

/* A key that is sent while the focus passes between windows would be lost. */
static void wait_for_focus(void)
{
    probe_tell("focused", "");
}

void gui_resize(int width, int height)
{
    wait_for_focus();
    xdotool("getactivewindow windowsize --sync %d %d", width, height);
}

void gui_key(const char *keys)
{
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);

    for (char **key = each; *key; key++) {
        wait_for_focus();
        xdotool("key --delay 0 %s", *key);
    }
}

void gui_key_down(const char *key)
{
    wait_for_focus();
    g_string_append_printf(undo_commands(), "keyup %s ", key);
    xdotool("keydown --delay 0 %s", key);
}

void gui_key_up(const char *key)
{
    xdotool("keyup --delay 0 %s", key);
}

static void paste(const char *text)
{
    gui_set_clipboard(text);
    gui_key("ctrl+v");
}

/* xdotool types other characters by remapping a key, which races with the editor reading it. */
void gui_type(const char *text)
{
    if (!g_str_is_ascii(text)) {
        paste(text);
        gui_wait(strstr(gui_text("GtkWindow"), text));
        return;
    }
    wait_for_focus();
    run_xdotool((char *[]){"xdotool", "type", "--delay", "0", "--", (char *)text, NULL});
    gui_settle();
}

void gui_enter(const char *selector, const char *text)
{
    gui_click(selector);
    gui_key("ctrl+a");
    if (*text)
        gui_type(text);
    else
        gui_key("BackSpace");
    gui_key("Return");
}

void gui_command(const char *text)
{
    gui_key("ctrl+shift+p");
    gui_box("DjCommandPalette");
    gui_type(text);
    gui_key("Return");
    gui_wait(!gui_exists("DjCommandPalette"));
}

void gui_choose_file(const char *path)
{
    gui_box(CHOOSER);
    if (!gui_exists(CHOOSER " > GtkFileChooserEntry"))
        gui_key("ctrl+l");
    gui_wait(gui_has_focus(CHOOSER " > GtkFileChooserEntry"));
    gui_key("ctrl+a");
    paste(path);
    gui_wait(gui_says(CHOOSER " > GtkFileChooserEntry", path));
    /* The chooser may have completed the name. */
    gui_key("shift+End Delete");
    gui_box(CHOOSER " > .default");
    gui_key("Return");
    gui_wait(!gui_exists(CHOOSER) || gui_exists("GtkMessageDialog"));
    if (gui_exists("GtkMessageDialog"))
        gui_click("GtkMessageDialog > GtkButton[1]"); /* Replace */
    gui_wait(!gui_exists(CHOOSER));
    gui_settle();
}

void gui_answer(const char *label)
{
    g_autofree char *button = g_strconcat("AdwMessageDialog > GtkButton:", label, NULL);

    gui_click(button);
}
