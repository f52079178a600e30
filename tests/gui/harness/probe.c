#include "probe.h"

#include "questions.h"
#include "selector.h"

/* GDK holds motion back until a frame, and other events during one. */
#define SETTLE_FRAMES 2
/* Milliseconds to wait for a window that may have gone from the screen. */
#define FRAME_PATIENCE 100
/* After input, and before drawing, which may never pause. */
#define SETTLE_PRIORITY (G_PRIORITY_DEFAULT + 10)

typedef struct {
    GDBusMethodInvocation *invocation;
    int frames_left;
    GdkFrameClock *clock;
    guint timer;
} Settling;

static void answer(GDBusMethodInvocation *invocation, GVariant *value)
{
    if (value)
        g_dbus_method_invocation_return_value(invocation, g_variant_new("(v)", value));
    else
        g_dbus_method_invocation_return_dbus_error(invocation, PROBE_NAME ".NotYet", "No answer");
}

static gboolean on_input_handled(void *data);

static void await_input(Settling *settling)
{
    gdk_display_sync(gdk_display_get_default());
    g_idle_add_full(SETTLE_PRIORITY, on_input_handled, settling, NULL);
}

static void on_frame(Settling *settling)
{
    g_signal_handlers_disconnect_by_data(settling->clock, settling);
    g_clear_object(&settling->clock);
    g_clear_handle_id(&settling->timer, g_source_remove);
    await_input(settling);
}

static gboolean on_no_frame(void *data)
{
    on_frame(data);
    return G_SOURCE_REMOVE;
}

static gboolean on_input_handled(void *data)
{
    Settling *settling = data;
    g_autoptr(GPtrArray) windows = shown_windows();

    if (settling->frames_left-- == 0 || windows->len == 0) {
        answer(settling->invocation, DONE);
        g_free(settling);
        return G_SOURCE_REMOVE;
    }
    settling->clock = g_object_ref(gtk_widget_get_frame_clock(windows->pdata[0]));
    settling->timer =
        g_timeout_add_full(GDK_PRIORITY_REDRAW + 1, FRAME_PATIENCE, on_no_frame, settling, NULL);
    g_signal_connect_swapped(settling->clock, "after-paint", G_CALLBACK(on_frame), settling);
    gdk_frame_clock_request_phase(settling->clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    return G_SOURCE_REMOVE;
}

static void settle(GDBusMethodInvocation *invocation)
{
    Settling *settling = g_new(Settling, 1);

    *settling = (Settling){invocation, SETTLE_FRAMES};
    await_input(settling);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *invocation)
{
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    answer(invocation, g_variant_new_string(text ? text : ""));
}

static GVariant *ask(const char *question, const char *argument)
{
    static const struct {
        const char *name;
        GVariant *(*ask)(const char *argument);
    } questions[] = {
        {"box", ask_box},
        {"camera", ask_camera},
        {"count", ask_count},
        {"end-clicks", ask_end_clicks},
        {"focused", ask_focused},
        {"frame", ask_frame},
        {"has-focus", ask_has_focus},
        {"keys", ask_keys},
        {"level", ask_level},
        {"look-at", ask_look_at},
        {"offer-file", ask_offer_file},
        {"property", ask_property},
        {"screenshot", ask_screenshot},
        {"selection", ask_selection},
        {"set-clipboard", ask_set_clipboard},
        {"text", ask_text},
        {"tree", ask_tree},
        {"unnamed", ask_unnamed},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (g_str_equal(questions[i].name, question))
            return questions[i].ask(argument);
    g_return_val_if_reached(NULL);
}

static void on_call(GDBusConnection *connection, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *parameters,
                    GDBusMethodInvocation *invocation, void *data)
{
    const char *question, *argument;

    g_variant_get(parameters, "(&s&s)", &question, &argument);
    if (g_str_equal(question, "settle"))
        settle(invocation);
    else if (g_str_equal(question, "clipboard"))
        gdk_clipboard_read_text_async(gdk_display_get_clipboard(gdk_display_get_default()), NULL,
                                      on_clipboard_read, invocation);
    else
        answer(invocation, ask(question, argument));
}

static void on_bus(GDBusConnection *connection, const char *name, void *data)
{
    static const GDBusInterfaceVTable methods = {on_call};
    g_autoptr(GDBusNodeInfo) node =
        g_dbus_node_info_new_for_xml("<node><interface name='" PROBE_NAME "'><method name='Ask'>"
                                     "<arg type='s'/><arg type='s'/><arg type='v' direction='out'/>"
                                     "</method></interface></node>",
                                     NULL);

    g_dbus_connection_register_object(connection, PROBE_PATH, node->interfaces[0], &methods, NULL,
                                      NULL, NULL);
}

static gboolean go_on_bus(void *data)
{
    g_bus_own_name(G_BUS_TYPE_SESSION, PROBE_NAME, G_BUS_NAME_OWNER_FLAGS_NONE, on_bus, NULL, NULL,
                   NULL, NULL);
    return G_SOURCE_REMOVE;
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  void *excused)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(fields[i].key, "MESSAGE") && g_str_has_prefix(fields[i].value, excused))
            return G_LOG_WRITER_HANDLED;
    return g_log_writer_default(level, fields, count, NULL);
}

void g_io_module_load(GIOModule *module)
{
    const char *excused = g_getenv(PROBE_EXCUSED_WARNING);

    g_type_module_use(G_TYPE_MODULE(module));
    if (excused)
        g_log_set_writer_func(write_log, g_strdup(excused), g_free);
    g_idle_add_full(G_PRIORITY_DEFAULT, go_on_bus, NULL, NULL);
}

void g_io_module_unload(GIOModule *module)
{
}
