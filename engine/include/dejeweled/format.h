/* Import and export formats. A callback runs on any thread, and all that it is given is lent until
 * it returns. The engine parses the options and writes the file, atomically. A callback that fails
 * sets `error`, and what it has done to the level is thrown away. */
#pragma once

#include <dejeweled/pack.h>
#include <dejeweled/plugin.h>

DJ_BEGIN_DECLS

typedef struct DjJob DjJob;

typedef enum DjFormatFlags {
    DJ_HOLDS_PACK = 1 << 0, /* It writes any number of levels; others write exactly one. */
    DJ_SHIPS = 1 << 1,      /* It is for players: assets are vetted and goals verified first. */
} DjFormatFlags;

struct DjFormat {
    const char *name;
    const char *label;
    const char *extensions;       /* In lower case, the usual one first: "xsp xsp.gz". */
    const DjProperty *properties; /* Its options. */
    int n_properties;
    unsigned flags; /* DjFormatFlags */
    /* Adds the file's contents to `level`, which may already hold parts; change its settings
     * only if it does not. Several files are read in turn into the same level. */
    bool (*read)(DjJob *job, const char *path, DjLevel *level, GError **error);
    /* Returns the file's bytes, which the engine frees. */
    GBytes *(*write)(DjJob *job, const DjPack *pack, GError **error);
    /* For a format that shares an extension with others: whether a file that starts with these
     * bytes, a megabyte at most, is its own. It is then chosen for writing only by name. */
    bool (*recognises)(GBytes *start);
    void *reserved[3];
};

DJ_API const DjPart *dj_job_options(const DjJob *job);
/* Tells the user what was left out or approximated. */
DJ_API void dj_job_note(DjJob *job, const char *format, ...) DJ_PRINTF(2, 3);
/* For a file that could be read in several ways: call this, then fail with the cause. The editor
 * shows `excerpt` and asks for `option`, a constant, then reads again with the answer set for this
 * file alone. The command line says which option to set. */
DJ_API void dj_job_ask(DjJob *job, const char *option, const char *excerpt);
/* Reports a fraction done. False, with `error` set, once the user has cancelled. */
DJ_API bool dj_job_progress(DjJob *job, double fraction, GError **error);

/* For `write`: an asset as it may be published. A picture or a sound must decode, and loses its
 * metadata. A JPEG may keep an orientation tag, and a picture that is not JPEG, PNG or GIF becomes
 * a PNG. A file that is undeclared or outside the project fails the export, unless the user has
 * included it. dj_level_read_asset() and painting obey the same rules in the levels that `write` is
 * given. The caller frees the bytes. */
DJ_API GBytes *dj_job_read_asset(DjJob *job, const DjLevel *level, const char *asset,
                                 GError **error);
/* For `write`: a file name for the `contents` that dj_job_read_asset() gave. It is the asset's own,
 * but a picture's extension is that of its format. The caller frees it. */
DJ_API char *dj_job_name_asset(DjJob *job, const DjLevel *level, const char *asset,
                               GBytes *contents);
/* For `write`: the pack as the bytes of a .djgame, with its assets as dj_job_read_asset() gives
 * them. Fails if a game's runtime could not read the result. The caller frees the bytes. */
DJ_API GBytes *dj_job_bake(DjJob *job, const DjPack *pack, bool with_solutions, GError **error);
/* For `read`: adds all of `other` to `level`, with its properties, layers and groups. `level` keeps
 * its settings, and the user is told what was left out. */
DJ_API void dj_job_merge(DjJob *job, DjLevel *level, const DjLevel *other);

/* Reads a whole file, unless it is over the size limit for untrusted input. No export will replace
 * a file that `read` has read with this. */
DJ_API GBytes *dj_read_file(const char *path, GError **error);

DJ_END_DECLS
