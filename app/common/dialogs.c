#include "common/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "modules/modules.h"
#include "parts/values.h"

typedef struct {
    GtkWidget *owner; /* Weak. */
    void (*answered)(void *data, const char *id);
    void (*chosen)(void *data, const char *const *paths);
    void (*color_chosen)(GtkWidget *owner, const GdkRGBA *color);
    void *data;
    char *extensions;
    GStrv paths;
} Pending;

static Pending *pending_new(GtkWidget *owner, void *data)
{
    Pending *pending = g_new0(Pending, 1);

    g_set_weak_pointer(&pending->owner, owner);
    pending->data = data;
    return pending;
}

static void pending_free(Pending *pending)
{
    g_clear_weak_pointer(&pending->owner);
    g_free(pending->extensions);
    g_strfreev(pending->paths);
    g_free(pending);
}

static GtkWindow *window_of(GtkWidget *owner)
{
    return owner ? GTK_WINDOW(gtk_widget_get_root(owner)) : NULL;
}

/* The answer may destroy the parent, which GTK 4.8 would touch when it frees the dialog. */
static void leave_parent(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
}

static GtkWidget *present_question(GtkWidget *owner, const char *heading, const char *body,
                                   const DjAnswer *answers)
{
    g_autofree char *valid_body = g_utf8_make_valid(body, -1); /* It may quote a file's name. */
    GtkWidget *widget = adw_message_dialog_new(window_of(owner), heading, valid_body);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);

    for (const DjAnswer *answer = answers; answer->id; answer++) {
        adw_message_dialog_add_response(dialog, answer->id, _(answer->label));
        if (answer->style == DJ_ANSWER_DESTRUCTIVE)
            adw_message_dialog_set_response_appearance(dialog, answer->id,
                                                       ADW_RESPONSE_DESTRUCTIVE);
        if (answer->style == DJ_ANSWER_SUGGESTED)
            adw_message_dialog_set_response_appearance(dialog, answer->id, ADW_RESPONSE_SUGGESTED);
        if (answer == answers || answer->style == DJ_ANSWER_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, answer->id);
    }
    adw_message_dialog_set_close_response(dialog, answers[0].id);
    g_signal_connect(dialog, "response", G_CALLBACK(leave_parent), NULL);
    /* A dialog that is shown before its parent ends up behind it. */
    if (!gtk_widget_get_visible(GTK_WIDGET(window_of(owner))))
        gtk_window_present(window_of(owner));
    gtk_window_present(GTK_WINDOW(dialog));
    return widget;
}

static void on_answered(GtkWidget *dialog, const char *id, Pending *pending)
{
    g_signal_handlers_disconnect_by_data(dialog, pending);
    if (window_of(pending->owner) && pending->answered)
        pending->answered(pending->data, id);
    pending_free(pending);
}

void dj_ask_full(GtkWidget *owner, const char *heading, const char *body, const DjAnswer *answers,
                 void (*answered)(void *data, const char *id), void *data)
{
    Pending *pending = pending_new(owner, data);

    pending->answered = answered;
    g_signal_connect(present_question(owner, heading, body, answers), "response",
                     G_CALLBACK(on_answered), pending);
}

void dj_ask(GtkWidget *owner, const char *heading, const char *body, const DjAnswer *answers,
            DjAnsweredFunc answered)
{
    dj_ask_full(owner, heading, body, answers, (void (*)(void *, const char *))answered, owner);
}

void dj_show_message(GtkWidget *owner, const char *heading, const char *body)
{
    static const DjAnswer answers[] = {{"close", N_("_Close")}, {NULL}};

    present_question(owner, heading, body, answers);
}

void dj_show_not_local(GtkWidget *owner)
{
    dj_show_message(owner, _("Not a Local File"),
                    _("Dejeweled can use only files that lie in a folder of this computer."));
}

static void finish_choice(Pending *pending, bool accepted)
{
    if (window_of(pending->owner))
        pending->chosen(pending->data, accepted ? (const char *const *)pending->paths : NULL);
    pending_free(pending);
}

static void on_replace_answered(GtkWidget *dialog, const char *id, Pending *pending)
{
    g_signal_handlers_disconnect_by_data(dialog, pending);
    finish_choice(pending, g_str_equal(id, "replace"));
}

static char *with_extension(const char *name, const char *extensions)
{
    return g_strdup_printf("%s.%.*s", name, (int)strcspn(extensions, " "), extensions);
}

/* The chooser asked about replacing the name as typed, but knows nothing of the longer one. */
static void finish_with_extension(Pending *pending)
{
    static const DjAnswer answers[] = {
        {"cancel", N_("_Cancel")},
        {"replace", N_("_Replace"), DJ_ANSWER_DESTRUCTIVE},
        {NULL},
    };
    g_autofree char *typed = pending->paths[0];

    pending->paths[0] = with_extension(typed, pending->extensions);
    if (!g_file_test(pending->paths[0], G_FILE_TEST_EXISTS)) {
        finish_choice(pending, true);
        return;
    }
    g_autofree char *name = g_filename_display_basename(pending->paths[0]);
    g_autofree char *body = g_strdup_printf(_("A file named “%s” already exists."), name);
    g_signal_connect(present_question(pending->owner, _("Replace the File?"), body, answers),
                     "response", G_CALLBACK(on_replace_answered), pending);
}

/* NULL if any of the files has no path, as a file on a server may not. */
static GStrv chosen_paths(GtkFileChooser *chooser)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (!g_file_peek_path(file))
            return NULL;
        g_strv_builder_add(paths, g_file_peek_path(file));
    }
    return g_strv_builder_end(paths);
}

static void on_chosen(GtkFileChooser *chooser, int response, Pending *pending)
{
    if (response == GTK_RESPONSE_ACCEPT && window_of(pending->owner)) {
        pending->paths = chosen_paths(chooser);
        if (!pending->paths)
            dj_show_not_local(pending->owner);
    }
    g_object_unref(chooser);

    bool accepted = pending->paths && pending->paths[0];
    if (accepted && pending->extensions &&
        !dj_path_has_extension(pending->paths[0], pending->extensions))
        finish_with_extension(pending);
    else
        finish_choice(pending, accepted);
}

void dj_choose_files_full(GtkWidget *owner, const DjFileRequest *request,
                          void (*chosen)(void *data, const char *const *paths), void *data)
{
    GtkFileChooserNative *native =
        gtk_file_chooser_native_new(request->title, window_of(owner), request->action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
    Pending *pending = pending_new(owner, data);

    pending->chosen = chosen;
    if (request->action == GTK_FILE_CHOOSER_ACTION_SAVE)
        pending->extensions = g_strdup(request->extensions);
    gtk_file_chooser_set_select_multiple(chooser, request->many);
    if (request->extensions) {
        g_autoptr(GtkFileFilter) filter = dj_file_filter_new(request->kind, request->extensions);
        gtk_file_chooser_add_filter(chooser, filter);
    }
    for (guint i = 0; request->filters && i < request->filters->len; i++)
        gtk_file_chooser_add_filter(chooser, request->filters->pdata[i]);
    if (request->folder && g_file_test(request->folder, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GFile) folder = g_file_new_for_path(request->folder);
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    }
    if (request->name) {
        g_autofree char *name = with_extension(request->name, request->extensions);
        gtk_file_chooser_set_current_name(chooser, g_strdelimit(name, "/", '-'));
    }
    g_signal_connect(native, "response", G_CALLBACK(on_chosen), pending);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

void dj_choose_files(GtkWidget *owner, const DjFileRequest *request, DjChosenFunc chosen)
{
    dj_choose_files_full(owner, request, (void (*)(void *, const char *const *))chosen, owner);
}

GtkFileFilter *dj_file_filter_new(const char *label, const char *extensions)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    g_auto(GStrv) suffixes = dj_words_split(extensions);

    gtk_file_filter_set_name(filter, label);
    for (char **suffix = suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    return filter;
}

static void on_color_chosen(GtkWindow *dialog, int response, Pending *pending)
{
    GdkRGBA color;

    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(dialog), &color);
    g_signal_handlers_disconnect_by_data(dialog, pending);
    gtk_window_destroy(dialog);
    if (response == GTK_RESPONSE_OK && window_of(pending->owner))
        pending->color_chosen(pending->owner, &color);
    pending_free(pending);
}

void dj_choose_color(GtkWidget *owner, const GdkRGBA *first,
                     void (*chosen)(GtkWidget *owner, const GdkRGBA *color))
{
    GtkWidget *dialog = gtk_color_chooser_dialog_new(_("Choose a colour"), window_of(owner));
    Pending *pending = pending_new(owner, NULL);

    pending->color_chosen = chosen;
    g_object_set(dialog, "modal", TRUE, "destroy-with-parent", TRUE, "rgba", first, NULL);
    g_signal_connect(dialog, "response", G_CALLBACK(on_color_chosen), pending);
    gtk_window_present(GTK_WINDOW(dialog));
}
