/* Puts a format's question to the user: why it asks, the start of the file, and a row for the one
 * option that would settle it. */
#pragma once

#include <adwaita.h>
#include <dejeweled/registry.h>

#include "convert/convert.h"

#define DJ_TYPE_JOB_QUESTION (dj_job_question_get_type())
G_DECLARE_FINAL_TYPE(DjJobQuestion, dj_job_question, DJ, JOB_QUESTION, GtkBox)

/* For a job that has failed with a question. The answer goes into the job's `answers`. */
GtkWidget *dj_job_question_new(const DjRegistry *registry, const DjJob *job);
/* False if the row is left with bad input, which it explains. */
bool dj_job_question_apply(DjJobQuestion *self);
