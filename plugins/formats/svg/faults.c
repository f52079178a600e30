#include "faults.h"

#include <glib/gi18n-lib.h>

#define MOST_NOTES 10

Faults faults_new(DjJob *job)
{
    return (Faults){job, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void faults_clear(Faults *faults)
{
    g_hash_table_unref(faults->noted);
}

void faults_add(Faults *faults, const XmlElement *element, const char *name, const char *text,
                Remedy remedy)
{
    if (g_hash_table_size(faults->noted) > MOST_NOTES)
        return;

    g_autofree char *shown = g_utf8_make_valid(text, (gssize)strnlen(text, 40));
    char *note = g_strdup_printf(
        remedy == SHAPE_CUT_SHORT
            ? _("%s:%d: the “%s” of <%s> cannot be read at “%s”, so the shape ends before that.")
            : _("%s:%d: the “%s” of <%s> cannot be “%s”, and was ignored."),
        xml_path(element), xml_line(element), name, element->name, shown);
    if (!g_hash_table_add(faults->noted, note))
        return;
    dj_job_note(faults->job, "%s",
                g_hash_table_size(faults->noted) > MOST_NOTES
                    ? _("More values cannot be read, and were treated in the same way.")
                    : note);
}
