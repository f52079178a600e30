#include "editor/dialogs/job-question.h"

#include "editor/fields/property-rows.h"

struct _DjJobQuestion {
    GtkBox parent_instance;
    DjPropertyRows *rows;
};

G_DEFINE_FINAL_TYPE(DjJobQuestion, dj_job_question, GTK_TYPE_BOX)

static void dj_job_question_class_init(DjJobQuestionClass *klass)
{
}

static void dj_job_question_init(DjJobQuestion *self)
{
}

static bool is_asked(const DjProperty *option, void *name)
{
    return g_str_equal(option->name, name);
}

GtkWidget *dj_job_question_new(const DjRegistry *registry, const DjJob *job)
{
    DjJobQuestion *self = g_object_new(DJ_TYPE_JOB_QUESTION, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    DjPart *answers = g_hash_table_lookup(job->answers, job->question.path);
    GtkWidget *excerpt = g_object_new(GTK_TYPE_LABEL, "label", job->question.excerpt, "xalign", 0.0,
                                      "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                      (const char *[]){"monospace", "dim-label", NULL}, NULL);

    if (!answers) {
        answers = dj_part_copy(job->options);
        g_hash_table_insert(job->answers, g_strdup(job->question.path), answers);
    }
    self->rows = DJ_PROPERTY_ROWS(dj_property_rows_new_for_options(registry, answers));
    dj_property_rows_set_filter(self->rows, is_asked, (void *)job->question.option->name);
    gtk_box_append(GTK_BOX(self), excerpt);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
    return GTK_WIDGET(self);
}

bool dj_job_question_apply(DjJobQuestion *self)
{
    return dj_property_rows_apply(self->rows);
}
