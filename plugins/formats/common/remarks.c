#include "remarks.h"

#include <glib/gi18n-lib.h>

#include "importing.h"

typedef struct {
    const char *sentence;
    char *first;
    int n_others;
} Remark;

static void remark_clear(void *remark)
{
    g_free(((Remark *)remark)->first);
}

void remarks_add(Remarks *self, const char *sentence, const char *name)
{
    if (!self->list) {
        self->list = g_array_new(FALSE, FALSE, sizeof(Remark));
        g_array_set_clear_func(self->list, remark_clear);
    }
    for (guint i = 0; i < self->list->len; i++) {
        Remark *known = &g_array_index(self->list, Remark, i);
        if (g_str_equal(known->sentence, sentence)) {
            known->n_others++;
            return;
        }
    }
    g_array_append_vals(self->list, &(Remark){sentence, import_name(name)}, 1);
}

void remarks_report(const Remarks *self, DjJob *job)
{
    for (guint i = 0; self->list && i < self->list->len; i++) {
        const Remark *remark = &g_array_index(self->list, Remark, i);
        if (remark->n_others == 0)
            /* Translators: a sentence, then the name of the one thing that it applies to. */
            dj_job_note(job, _("%s: “%s”."), _(remark->sentence), remark->first);
        else
            dj_job_note(job,
                        /* Translators: a sentence, then the things that it applies to. */
                        dngettext(GETTEXT_PACKAGE, "%s: “%s” and %d other.",
                                  "%s: “%s” and %d others.", remark->n_others),
                        _(remark->sentence), remark->first, remark->n_others);
    }
}

void remarks_clear(Remarks *self)
{
    g_clear_pointer(&self->list, g_array_unref);
}
