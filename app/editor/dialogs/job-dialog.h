/* The dialog of an import or an export: a choice of format and its options, then progress, and at
 * last the job's notes or its failure. The job runs off the main thread and can be cancelled. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#include "convert/convert.h"

#define DJ_TYPE_JOB_DIALOG (dj_job_dialog_get_type())
G_DECLARE_FINAL_TYPE(DjJobDialog, dj_job_dialog, DJ, JOB_DIALOG, AdwWindow)

typedef struct {
    bool writing;
    /* Marked N_(): the window's title, its button, and what it says as the job goes. */
    const char *title, *accept, *working, *noted, *failed;
    /* The user has picked another format. May be NULL. */
    void (*format_changed)(DjJobDialog *dialog, void *data);
    /* The user has accepted the options. This gathers the rest, and calls dj_job_dialog_run(). */
    void (*accepted)(DjJobDialog *dialog, void *data);
    /* On the job's thread, which has `data` to itself. */
    bool (*work)(DjJob *job, void *data, GError **error);
    /* The work has succeeded. */
    void (*finished)(DjJobDialog *dialog, void *data);
    GDestroyNotify free_data;
} DjJobKind;

/* Whether any format could do the job. The dialog needs one. */
bool dj_job_is_possible(const DjRegistry *registry, const DjJobKind *kind);
/* Takes `data`. */
DjJobDialog *dj_job_dialog_new(GtkWindow *parent, const DjRegistry *registry, const DjJobKind *kind,
                               void *data);
void *dj_job_dialog_data(DjJobDialog *self);
const DjFormat *dj_job_dialog_format(DjJobDialog *self);
/* A format that is not listed, or NULL, is ignored. */
void dj_job_dialog_set_format(DjJobDialog *self, const DjFormat *format);
/* Adds a row under the format's. `choices` is plain text, and ends with NULL. */
AdwComboRow *dj_job_dialog_add_choice(DjJobDialog *self, const char *title,
                                      const char *const *choices);
void dj_job_dialog_run(DjJobDialog *self);
