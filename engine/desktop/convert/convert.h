/* Running a format: the one path by which the editor and the command line import and export. */
#pragma once

#include <dejeweled/format.h>

#include "level/pack-private.h"
#include "modules/modules.h"

/* What a format needs to know of a file before it can read it. */
typedef struct {
    const DjProperty *option; /* NULL if nothing was asked. */
    char *path, *excerpt;
} DjQuestion;

/* The caller fills in the fields up to `included`, except `notes`, and owns all. Callbacks run on
 * the job's thread. */
struct DjJob {
    const DjFormat *format;
    const DjPart *options; /* From dj_part_new_options(). */
    bool unverified;       /* Ship even levels that are not shown to be winnable. */
    GCancellable *cancellable;
    DjProgressFunc progress;
    void *progress_data;
    GPtrArray *notes; /* Text, made on the first note. */
    /* Path -> the options for reading that file, in place of `options`. May be NULL. */
    GHashTable *answers;
    /* Files and folders that an export may carry though they are outside or undeclared; or NULL. */
    const char *const *included;
    DjQuestion question;
    GStrv withheld; /* After a failed export, the files that `included` lacked; or NULL. */
    /* While a format writes: */
    struct DjShipment *shipment;
    const char *output;
};

DJ_PRIVATE void dj_job_clear(DjJob *job);
/* On failure `level` is as it was. */
DJ_PRIVATE bool dj_import(DjJob *job, const char *const *paths, DjLevel *level, GError **error);
/* Writes nothing if that would leak a file, replace an input, or give what cannot be read back. */
DJ_PRIVATE bool dj_export(DjJob *job, const DjPack *pack, const char *path, GError **error);

/* Reads a level file, or imports any other by its extension with the default options. Notes are
 * added to `notes`, which may be NULL. */
DJ_PRIVATE DjLevel *dj_level_open(const DjRegistry *registry, const char *path, GPtrArray *notes,
                                  GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DjJob, dj_job_clear)
