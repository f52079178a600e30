/* A small window that asks for a few values, which are declared as properties are. */
#include "common/widgets.h"
#include "editor/canvas/canvas-private.h"
#include "editor/fields/property-rows.h"

typedef struct {
    DjCanvas *canvas;
    DjPart *values;
    DjPromptFunc accept, preview;
    GtkWidget *window, *rows, *complaint;
} Prompt;

static void prompt_free(void *data)
{
    Prompt *prompt = data;

    dj_part_unref(prompt->values);
    g_object_unref(prompt->canvas);
    g_free(prompt);
}

static void complain(Prompt *prompt, const GError *error)
{
    dj_text_show(prompt->complaint, error ? error->message : "");
}

static void show_preview(Prompt *prompt)
{
    g_autoptr(GError) error = NULL;

    prompt->preview(prompt->canvas, prompt->values, &error);
    complain(prompt, error);
}

/* A row applies what is typed as it loses the focus, which must not begin another preview. */
static gboolean end_preview(Prompt *prompt)
{
    g_signal_handlers_disconnect_by_func(prompt->rows, show_preview, prompt);
    dj_document_cancel(dj_canvas_document(prompt->canvas));
    return GDK_EVENT_PROPAGATE;
}

static void try_to_accept(Prompt *prompt)
{
    g_autoptr(GError) error = NULL;

    if (!dj_property_rows_apply(DJ_PROPERTY_ROWS(prompt->rows)))
        return;
    if (prompt->accept(prompt->canvas, prompt->values, &error))
        gtk_window_close(GTK_WINDOW(prompt->window));
    else
        complain(prompt, error);
}

/* Before the rows see them, since a row takes both keys for itself. */
static gboolean on_key_pressed(Prompt *prompt, guint key)
{
    GtkWindow *window = GTK_WINDOW(prompt->window);

    if (key == GDK_KEY_Escape)
        gtk_window_close(window);
    else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
             !GTK_IS_BUTTON(gtk_window_get_focus(window)))
        try_to_accept(prompt);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

void dj_canvas_prompt(DjCanvas *self, const char *heading, const char *verb, DjPart *values,
                      DjPromptFunc accept, DjPromptFunc preview)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(DJ_CANVAS_RESOURCES "prompt.ui");
    GtkButton *button = GTK_BUTTON(gtk_builder_get_object(builder, "accept"));
    GtkEventController *keys = gtk_event_controller_key_new();
    Prompt *prompt = g_new(Prompt, 1);

    dj_board_finish(self->board);
    *prompt = (Prompt){
        .canvas = g_object_ref(self),
        .values = values,
        .accept = accept,
        .preview = preview,
        .window = GTK_WIDGET(gtk_builder_get_object(builder, "window")),
        .complaint = GTK_WIDGET(gtk_builder_get_object(builder, "complaint")),
    };
    prompt->rows = dj_property_rows_new_for_options(dj_level_registry(dj_board_level(self->board)),
                                                    prompt->values);
    gtk_box_prepend(GTK_BOX(gtk_builder_get_object(builder, "content")), prompt->rows);
    g_object_set_data_full(G_OBJECT(prompt->window), "prompt", prompt, prompt_free);

    gtk_button_set_label(button, verb);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(try_to_accept), prompt);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), prompt);
    gtk_widget_add_controller(prompt->window, keys);

    if (preview) {
        g_signal_connect_swapped(prompt->rows, "changed", G_CALLBACK(show_preview), prompt);
        g_signal_connect_swapped(prompt->window, "close-request", G_CALLBACK(end_preview), prompt);
        show_preview(prompt);
    }

    g_object_set(prompt->window, "title", heading, "transient-for",
                 gtk_widget_get_root(GTK_WIDGET(self)), NULL);
    gtk_window_present(GTK_WINDOW(prompt->window));
    /* Presenting may have focused the first row already, and a step from there is the second. */
    gtk_window_set_focus(GTK_WINDOW(prompt->window), NULL);
    gtk_widget_child_focus(prompt->rows, GTK_DIR_TAB_FORWARD);
}
