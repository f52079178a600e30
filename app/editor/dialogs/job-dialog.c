#include "editor/dialogs/job-dialog.h"

#include <glib/gi18n-lib.h>

#include "common/worker.h"
#include "editor/dialogs/job-question.h"
#include "editor/fields/property-rows.h"

#define PULSE_INTERVAL 80 /* Milliseconds. */

typedef enum { STAGE_OPTIONS, STAGE_WORKING, STAGE_FAILED, STAGE_DONE } Stage;

struct _DjJobDialog {
    AdwWindow parent_instance;
    const DjRegistry *registry;
    const DjJobKind *kind;
    void *data;
    GPtrArray *formats; /* As in `format_row`. */
    DjPart *options;
    GHashTable *answers; /* As in a job. */
    GPtrArray *included; /* As in a job, since the options were accepted. */
    Stage stage;
    DjWorker *worker; /* NULL once the window has gone. */
    DjJob job;        /* This and `error` are the worker's while it is busy. */
    GError *error;
    guint pulse_timer; /* Runs until the job first reports progress. */

    GtkButton *cancel_button, *accept_button;
    GtkWidget *override_button, *include_button;
    GtkStack *stack;
    GtkWidget *options_page, *progress_page, *result_page;
    AdwPreferencesGroup *choices;
    AdwComboRow *format_row;
    AdwBin *options_bin, *question_bin;
    GtkLabel *progress_heading, *result_heading, *result_text;
    GtkProgressBar *progress_bar;
};

G_DEFINE_FINAL_TYPE(DjJobDialog, dj_job_dialog, ADW_TYPE_WINDOW)

static void set_stage(DjJobDialog *self, Stage stage)
{
    GtkWidget *pages[] = {self->options_page, self->progress_page, self->result_page,
                          self->result_page};
    const char *ways_out[] = {_("_Cancel"), _("_Cancel"), _("_Back"), _("_Close")};
    GtkButton *focus = stage == STAGE_OPTIONS ? self->accept_button : self->cancel_button;

    self->stage = stage;
    gtk_button_set_label(self->cancel_button, ways_out[stage]);
    gtk_widget_set_visible(GTK_WIDGET(self->accept_button), stage == STAGE_OPTIONS);
    gtk_widget_grab_focus(GTK_WIDGET(focus));
    gtk_stack_set_visible_child(self->stack, pages[stage]);
}

/* `error` may be NULL. */
static void show_result(DjJobDialog *self, const GError *error)
{
    g_autoptr(GString) text = g_string_new(error ? error->message : NULL);
    bool unproven = g_error_matches(error, DJ_ERROR, DJ_ERROR_UNPROVEN);

    for (guint i = 0; self->job.notes && i < self->job.notes->len; i++)
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n\n" : "",
                               (char *)self->job.notes->pdata[i]);
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    gtk_label_set_text(self->result_text, valid);
    gtk_label_set_text(self->result_heading,
                       self->job.withheld ? _("Include These Files?")
                       : unproven         ? _("Not Proven Winnable")
                                          : _(error ? self->kind->failed : self->kind->noted));
    gtk_widget_set_visible(self->override_button, unproven);
    gtk_widget_set_visible(self->include_button, self->job.withheld != NULL);
    set_stage(self, error ? STAGE_FAILED : STAGE_DONE);
    adw_bin_set_child(self->question_bin, NULL);
    if (error && self->job.question.option && !self->kind->writing) {
        adw_bin_set_child(self->question_bin, dj_job_question_new(self->registry, &self->job));
        gtk_label_set_text(self->result_heading, _("How Should This File Be Read?"));
        gtk_widget_set_visible(GTK_WIDGET(self->accept_button), true);
    }
}

static void on_job_done(void *job, void *owner)
{
    DjJobDialog *self = owner;
    g_autoptr(GError) error = g_steal_pointer(&self->error);

    g_clear_handle_id(&self->pulse_timer, g_source_remove);
    if (!error)
        self->kind->finished(self, self->data);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        set_stage(self, STAGE_OPTIONS);
    else if (error || (self->job.notes && self->job.notes->len > 0))
        show_result(self, error);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

static void work(void *dialog, DjTask *task)
{
    DjJobDialog *self = dialog;

    self->job.cancellable = dj_task_cancellable(task);
    self->job.progress_data = task;
    self->kind->work(&self->job, self->data, &self->error);
}

static void on_progress(double fraction, void *owner)
{
    DjJobDialog *self = owner;

    g_clear_handle_id(&self->pulse_timer, g_source_remove);
    gtk_progress_bar_set_fraction(self->progress_bar, fraction);
}

static gboolean pulse(void *bar)
{
    gtk_progress_bar_pulse(bar);
    return G_SOURCE_CONTINUE;
}

static void run(DjJobDialog *self, bool unverified)
{
    dj_job_clear(&self->job);
    self->job = (DjJob){
        .format = dj_job_dialog_format(self),
        .options = self->options,
        .unverified = unverified,
        .progress = dj_task_progress,
        .answers = self->answers,
        .included = (const char *const *)self->included->pdata,
    };
    gtk_progress_bar_set_fraction(self->progress_bar, 0);
    self->pulse_timer = g_timeout_add(PULSE_INTERVAL, pulse, self->progress_bar);
    set_stage(self, STAGE_WORKING);
    dj_worker_push(self->worker, self);
}

void dj_job_dialog_run(DjJobDialog *self)
{
    run(self, false);
}

static void on_override(DjJobDialog *self)
{
    run(self, true);
}

static void on_include(DjJobDialog *self)
{
    for (char **path = self->job.withheld; path && *path; path++)
        g_ptr_array_add(self->included, g_strdup(*path));
    run(self, self->job.unverified);
}

static void on_accept(DjJobDialog *self)
{
    GtkWidget *question = adw_bin_get_child(self->question_bin);

    if (self->stage == STAGE_OPTIONS) {
        g_hash_table_remove_all(self->answers);
        g_ptr_array_set_size(self->included, 0);
        if (dj_property_rows_apply(DJ_PROPERTY_ROWS(adw_bin_get_child(self->options_bin))))
            self->kind->accepted(self, self->data);
    } else if (self->stage == STAGE_FAILED && question &&
               dj_job_question_apply(DJ_JOB_QUESTION(question))) {
        self->kind->accepted(self, self->data);
    }
}

static void on_cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DjJobDialog *self = DJ_JOB_DIALOG(widget);

    /* A job that ends before it notices has done its work, and is still reported as done. */
    if (self->stage == STAGE_WORKING)
        dj_worker_interrupt(self->worker);
    else if (self->stage == STAGE_FAILED)
        set_stage(self, STAGE_OPTIONS);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

static bool suits_job(const DjProperty *option, void *data)
{
    const DjJobDialog *self = data;

    return !(option->flags & (self->kind->writing ? DJ_IMPORT_ONLY : DJ_EXPORT_ONLY));
}

static void on_format_changed(DjJobDialog *self)
{
    const DjFormat *format = dj_job_dialog_format(self);

    g_clear_pointer(&self->options, dj_part_unref);
    self->options = dj_part_new_options(format->properties, format->n_properties);
    GtkWidget *rows = dj_property_rows_new_for_options(self->registry, self->options);
    dj_property_rows_set_filter(DJ_PROPERTY_ROWS(rows), suits_job, self);
    adw_bin_set_child(self->options_bin, rows);
    g_object_bind_property(rows, "visible", self->options_bin, "visible", G_BINDING_SYNC_CREATE);
    if (self->kind->format_changed)
        self->kind->format_changed(self, self->data);
}

/* However the window goes, a job that is under way is stopped. */
static void dj_job_dialog_unrealize(GtkWidget *widget)
{
    DjJobDialog *self = DJ_JOB_DIALOG(widget);

    g_clear_pointer(&self->worker, dj_worker_join);
    g_clear_handle_id(&self->pulse_timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->format_row, self);
    GTK_WIDGET_CLASS(dj_job_dialog_parent_class)->unrealize(widget);
}

static void dj_job_dialog_finalize(GObject *object)
{
    DjJobDialog *self = DJ_JOB_DIALOG(object);

    dj_job_clear(&self->job);
    g_clear_error(&self->error);
    self->kind->free_data(self->data);
    dj_part_unref(self->options);
    g_hash_table_unref(self->answers);
    g_ptr_array_unref(self->included);
    g_ptr_array_unref(self->formats);
    G_OBJECT_CLASS(dj_job_dialog_parent_class)->finalize(object);
}

static void dj_job_dialog_class_init(DjJobDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_job_dialog_finalize;
    widget_class->unrealize = dj_job_dialog_unrealize;
    gtk_widget_class_install_action(widget_class, "job.cancel", NULL, on_cancel);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "job.cancel", NULL);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/dejeweled/Editor/job-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, cancel_button);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, accept_button);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, override_button);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, include_button);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, stack);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, options_page);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, progress_page);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, result_page);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, choices);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, format_row);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, options_bin);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, question_bin);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, progress_heading);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, result_heading);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, result_text);
    gtk_widget_class_bind_template_child(widget_class, DjJobDialog, progress_bar);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, on_override);
    gtk_widget_class_bind_template_callback(widget_class, on_include);
}

static void dj_job_dialog_init(DjJobDialog *self)
{
    static const DjWorkerFuncs working = {
        .run = work, .progress = on_progress, .done = on_job_done};

    self->worker = dj_worker_new(&working, self);
    self->answers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)dj_part_unref);
    self->included = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    gtk_widget_init_template(GTK_WIDGET(self));
}

/* Those that ship to players come first. */
static GPtrArray *list_formats(const DjRegistry *registry, const DjJobKind *kind)
{
    GPtrArray *formats = g_ptr_array_new();

    for (const DjFormat *const *each = dj_registry_formats(registry); *each; each++)
        if (kind->writing ? (*each)->write != NULL : (*each)->read != NULL)
            g_ptr_array_insert(formats, (*each)->flags & DJ_SHIPS ? 0 : -1, (void *)*each);
    return formats;
}

bool dj_job_is_possible(const DjRegistry *registry, const DjJobKind *kind)
{
    g_autoptr(GPtrArray) formats = list_formats(registry, kind);

    return formats->len > 0;
}

DjJobDialog *dj_job_dialog_new(GtkWindow *parent, const DjRegistry *registry, const DjJobKind *kind,
                               void *data)
{
    DjJobDialog *self =
        g_object_new(DJ_TYPE_JOB_DIALOG, "transient-for", parent, "title", _(kind->title), NULL);
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

    self->registry = registry;
    self->kind = kind;
    self->data = data;
    self->formats = list_formats(registry, kind);
    for (guint i = 0; i < self->formats->len; i++) {
        const DjFormat *format = self->formats->pdata[i];
        gtk_string_list_append(labels, dj_registry_translate(registry, format->label));
    }
    adw_combo_row_set_model(self->format_row, G_LIST_MODEL(labels));
    g_signal_connect_swapped(self->format_row, "notify::selected", G_CALLBACK(on_format_changed),
                             self);
    on_format_changed(self);
    gtk_button_set_label(self->accept_button, _(kind->accept));
    gtk_label_set_text(self->progress_heading, _(kind->working));
    set_stage(self, STAGE_OPTIONS);
    return self;
}

void *dj_job_dialog_data(DjJobDialog *self)
{
    return self->data;
}

const DjFormat *dj_job_dialog_format(DjJobDialog *self)
{
    return self->formats->pdata[adw_combo_row_get_selected(self->format_row)];
}

void dj_job_dialog_set_format(DjJobDialog *self, const DjFormat *format)
{
    guint index;

    if (g_ptr_array_find(self->formats, format, &index))
        adw_combo_row_set_selected(self->format_row, index);
}

AdwComboRow *dj_job_dialog_add_choice(DjJobDialog *self, const char *title,
                                      const char *const *choices)
{
    g_autoptr(GtkStringList) model = gtk_string_list_new(choices);
    GtkWidget *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", model, NULL);

    adw_preferences_group_add(self->choices, row);
    return ADW_COMBO_ROW(row);
}
