#include "editor/document/kept-build.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "common/paths.h"

struct _DjKeptBuild {
    GObject parent_instance;
    DjLevelFile *file;
    char *origin;   /* The level's file, when it was last looked at; or NULL. */
    guint interval; /* Milliseconds. */
    guint timer;    /* Runs while a change is waiting. */
};

G_DEFINE_FINAL_TYPE(DjKeptBuild, dj_kept_build, G_TYPE_OBJECT)

bool dj_build_file_write(const char *path, const DjRegistry *registry, const DjPart *build,
                         GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(DjLevel) level = dj_level_new(registry);

    if (!build)
        return g_unlink(path) == 0 || errno == ENOENT ||
               dj_fail_at(error, path, 0, "%s", g_strerror(errno));
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));
    dj_level_put(level, DJ_SLOT_SOLUTION, dj_part_ref(build));
    return dj_level_save(level, path, error);
}

DjPart *dj_build_file_read(const char *path, const DjRegistry *registry)
{
    g_autoptr(DjLevel) level = dj_level_load(registry, path, NULL);

    return level ? dj_part_ref(dj_level_get(level, DJ_SLOT_SOLUTION)) : NULL;
}

/* Named by a digest of the level's real path, so every way to that file finds one build. */
static char *build_path(const DjKeptBuild *self)
{
    g_autofree char *real = realpath(self->origin, NULL);
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, real ? real : self->origin, -1);
    g_autofree char *name = g_strconcat(digest, "." DJ_LEVEL_EXTENSION, NULL);

    return g_build_filename(g_get_user_state_dir(), "dejeweled", "builds", name, NULL);
}

static void write_build(void *data)
{
    DjKeptBuild *self = data;
    DjDocument *document = dj_level_file_document(self->file);
    g_autofree char *path = build_path(self);
    g_autoptr(GError) error = NULL;

    self->timer = 0;
    if (!dj_build_file_write(path, dj_document_registry(document), dj_document_build(document),
                             &error))
        dj_document_tell(document, _("The play-test’s build could not be kept: %s"),
                         error->message);
}

static void write_soon(DjKeptBuild *self)
{
    if (self->origin && !self->timer)
        self->timer = g_timeout_add_once(self->interval, write_build, self);
}

void dj_kept_build_flush(DjKeptBuild *self)
{
    if (!self->timer)
        return;
    g_source_remove(self->timer);
    write_build(self);
}

/* After Save As, the build goes with the level. */
static void on_file_changed(DjKeptBuild *self)
{
    const char *origin = dj_level_file_origin(self->file);

    if (g_strcmp0(origin, self->origin) == 0)
        return;
    g_free(self->origin);
    self->origin = g_strdup(origin);
    write_soon(self);
}

static void dj_kept_build_finalize(GObject *object)
{
    DjKeptBuild *self = DJ_KEPT_BUILD(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    g_object_unref(self->file);
    g_free(self->origin);
    G_OBJECT_CLASS(dj_kept_build_parent_class)->finalize(object);
}

static void dj_kept_build_class_init(DjKeptBuildClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_kept_build_finalize;
}

static void dj_kept_build_init(DjKeptBuild *self)
{
}

DjKeptBuild *dj_kept_build_new(DjLevelFile *file, double interval)
{
    DjKeptBuild *self = g_object_new(DJ_TYPE_KEPT_BUILD, NULL);
    DjDocument *document = dj_level_file_document(file);

    self->file = g_object_ref(file);
    self->origin = g_strdup(dj_level_file_origin(file));
    self->interval = (guint)(interval * 1000);
    if (self->origin && !dj_document_build(document)) {
        g_autofree char *path = build_path(self);
        dj_document_set_build(document, dj_build_file_read(path, dj_document_registry(document)));
    }
    g_signal_connect_object(document, "build-changed", G_CALLBACK(write_soon), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
    return self;
}
