#include "player/progress-file.h"

#include <dejeweled/format.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "common/paths.h"
#include "level/identity.h"
#include "level/old-progress.h"

struct DjProgressFile {
    DjGame *game;
    char *path;
    GBytes *known;   /* The file as it was last read or written, or NULL. */
    bool is_unsaved; /* The game has given progress that has not reached the file. */
};

DjProgressFile *dj_progress_file_new(DjGame *game)
{
    DjProgressFile *self = g_new0(DjProgressFile, 1);
    /* An id that was typed by hand may be any text. */
    g_autofree char *digest = dj_identity_digest(dj_game_id(game));
    g_autofree char *name = g_strconcat(digest, "." DJ_PROGRESS_EXTENSION, NULL);

    self->game = game;
    self->path = g_build_filename(g_get_user_data_dir(), "dejeweled", "progress", name, NULL);
    return self;
}

void dj_progress_file_free(DjProgressFile *self)
{
    g_clear_pointer(&self->known, g_bytes_unref);
    g_free(self->path);
    g_free(self);
}

const char *dj_progress_file_path(const DjProgressFile *self)
{
    return self->path;
}

static bool merge(DjProgressFile *self, GBytes *text, DjFault *fault)
{
    size_t size;
    const char *data = g_bytes_get_data(text, &size);

    self->is_unsaved |= dj_game_has_unsaved_progress(self->game);
    return dj_game_load_progress(self->game, data ? data : "", size, fault);
}

/* Always fails, since the user is to be told. An earlier damaged file is not replaced. */
static bool set_aside(DjProgressFile *self, const char *cause, GError **error)
{
    g_autofree char *aside = g_strconcat(self->path, ".damaged", NULL);

    for (int copy = 2; g_file_test(aside, G_FILE_TEST_EXISTS); copy++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%d", self->path, copy);
    }
    if (g_rename(self->path, aside) != 0)
        return dj_fail_at(error, self->path, 0, "%s", cause);

    g_autofree char *shown = g_filename_display_name(aside);
    self->is_unsaved = true;
    return dj_fail_at(error, self->path, 0, _("%s. The file has been kept as %s."), cause, shown);
}

static bool merge_stored(DjProgressFile *self, GError **error)
{
    DjFault fault;

    if (!g_file_test(self->path, G_FILE_TEST_EXISTS))
        return true;

    g_autoptr(GBytes) text = dj_read_file(self->path, error);
    if (!text)
        return false;
    if (self->known && g_bytes_equal(text, self->known))
        return true;
    if (!merge(self, text, &fault))
        return set_aside(self, fault.message, error);
    g_clear_pointer(&self->known, g_bytes_unref);
    self->known = g_steal_pointer(&text);
    return true;
}

bool dj_progress_file_load(DjProgressFile *self, const char *pack_path, GError **error)
{
    if (g_file_test(self->path, G_FILE_TEST_EXISTS))
        return merge_stored(self, error);
    return dj_game_adopt_old_progress(self->game, pack_path, error);
}

/* Returns what it has written, or NULL. */
static GBytes *write_to(DjProgressFile *self, const char *path, GError **error)
{
    self->is_unsaved |= dj_game_has_unsaved_progress(self->game);

    g_autofree char *text = dj_game_save_progress(self->game);
    return g_file_set_contents(path, text, -1, error) ? g_bytes_new(text, strlen(text)) : NULL;
}

bool dj_progress_file_save(DjProgressFile *self, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(self->path);

    if (!self->is_unsaved && !dj_game_has_unsaved_progress(self->game))
        return true;
    /* A file that could be neither read nor set aside must not be replaced. */
    g_autoptr(GError) cause = NULL;
    if (!merge_stored(self, &cause) && g_file_test(self->path, G_FILE_TEST_EXISTS)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));

    GBytes *written = write_to(self, self->path, error);
    if (!written)
        return false;
    g_clear_pointer(&self->known, g_bytes_unref);
    self->known = written;
    self->is_unsaved = false;
    return true;
}

bool dj_progress_file_export(DjProgressFile *self, const char *path, GError **error)
{
    g_autoptr(GBytes) written = write_to(self, path, error);

    return written != NULL;
}

bool dj_progress_file_import(DjProgressFile *self, const char *path, GError **error)
{
    g_autoptr(GBytes) text = dj_read_file(path, error);
    DjFault fault;

    if (!text)
        return false;
    if (!merge(self, text, &fault))
        return dj_fail_with(error, path, &fault);
    self->is_unsaved = true;
    return true;
}
