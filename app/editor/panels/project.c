#include "editor/panels/project.h"

#include <glib/gi18n-lib.h>

#include "editor/signals.h"
#include "level/level-private.h"

struct _DjProject {
    GObject parent_instance;
    char *path, *file_name;
    DjPart *manifest;
    GPtrArray *earlier; /* The manifests to undo to, oldest first. */
    GFileMonitor *monitor;
    bool unsaved;
};

G_DEFINE_FINAL_TYPE(DjProject, dj_project, G_TYPE_OBJECT)

enum { CHANGED, MESSAGE, N_SIGNALS };
static guint signals[N_SIGNALS];

const char *dj_project_path(DjProject *self)
{
    return self->path;
}

const char *dj_project_title(DjProject *self)
{
    const char *title = dj_part_text(self->manifest, "title");

    return *title ? title : self->file_name;
}

const DjPart *dj_project_manifest(DjProject *self)
{
    return self->manifest;
}

int dj_project_n_levels(DjProject *self)
{
    return dj_part_n_children(self->manifest);
}

bool dj_project_is_unsaved(DjProject *self)
{
    return self->unsaved;
}

/* ---- Paths ---- */

static char *resolve(const DjPart *entry, const char *project_path)
{
    g_autofree char *folder = g_path_get_dirname(project_path);

    return g_canonicalize_filename(dj_part_text(entry, "file"), folder);
}

char *dj_project_level_path(DjProject *self, int index)
{
    return resolve(dj_part_child(self->manifest, index), self->path);
}

static int find_entry(const DjPart *manifest, const char *project_path, const char *path)
{
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);

    for (int i = 0; i < dj_part_n_children(manifest); i++) {
        g_autofree char *listed = resolve(dj_part_child(manifest, i), project_path);
        if (g_str_equal(listed, wanted))
            return i;
    }
    return -1;
}

int dj_project_find_level(DjProject *self, const char *path)
{
    return find_entry(self->manifest, self->path, path);
}

static void set_file(DjPart *entry, const char *path, const char *project_path)
{
    g_autofree char *folder = g_path_get_dirname(project_path);
    g_autofree char *relative = dj_relative_path(folder, path);

    dj_part_set_text(entry, "file", relative);
}

/* The same levels, as a project in another place would list them. */
static DjPart *rebase(const DjPart *manifest, const char *from, const char *to)
{
    DjPart *moved = dj_part_copy(manifest);

    for (int i = 0; !g_str_equal(from, to) && i < dj_part_n_children(manifest); i++) {
        DjPart *entry = dj_part_copy(dj_part_child(manifest, i));
        g_autofree char *path = resolve(entry, from);

        set_file(entry, path, to);
        dj_part_put_child(moved, i, entry);
    }
    return moved;
}

/* ---- Changing ---- */

static void store(DjProject *self)
{
    g_autoptr(GError) error = NULL;

    self->unsaved = !dj_project_save(self->manifest, self->path, &error);
    g_signal_emit(self, signals[CHANGED], 0);
    if (error)
        g_signal_emit(self, signals[MESSAGE], 0, error->message);
}

/* Takes `manifest`. False if it is no different. */
static bool advance(DjProject *self, DjPart *manifest)
{
    if (dj_part_equal(manifest, self->manifest)) {
        dj_part_unref(manifest);
        return false;
    }
    g_ptr_array_add(self->earlier, self->manifest);
    self->manifest = manifest;
    return true;
}

void dj_project_set_manifest(DjProject *self, DjPart *manifest)
{
    if (advance(self, manifest))
        store(self);
}

int dj_project_add_levels(DjProject *self, const char *const *paths)
{
    DjPart *manifest = dj_part_copy(self->manifest);
    int added = 0;

    for (; *paths; paths++) {
        if (find_entry(manifest, self->path, *paths) >= 0)
            continue;
        g_autofree char *path = g_canonicalize_filename(*paths, NULL);
        DjPart *entry = dj_record_new("entry");
        set_file(entry, path, self->path);
        dj_part_put_child(manifest, -1, entry);
        added++;
    }
    dj_project_set_manifest(self, manifest);
    return added;
}

void dj_project_remove_level(DjProject *self, int index)
{
    DjPart *manifest = dj_part_copy(self->manifest);

    dj_part_put_child(manifest, index, NULL);
    dj_project_set_manifest(self, manifest);
}

void dj_project_move_level(DjProject *self, int from, int to)
{
    DjPart *manifest = dj_part_copy(self->manifest);
    int step = to > from ? 1 : -1;

    for (int i = from; i != to; i += step)
        dj_part_put_child(manifest, i, dj_part_copy(dj_part_child(self->manifest, i + step)));
    dj_part_put_child(manifest, to, dj_part_copy(dj_part_child(self->manifest, from)));
    dj_project_set_manifest(self, manifest);
}

bool dj_project_can_undo(DjProject *self)
{
    return self->earlier->len > 0;
}

void dj_project_undo(DjProject *self)
{
    if (!dj_project_can_undo(self))
        return;
    dj_part_unref(self->manifest);
    self->manifest = g_ptr_array_steal_index(self->earlier, self->earlier->len - 1);
    store(self);
}

/* ---- The file ---- */

/* Another program's change is a step like any other, so Undo brings back what it replaced. */
static void on_file_changed(DjProject *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    g_autoptr(GError) error = NULL;

    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || self->unsaved)
        return;
    DjPart *manifest = dj_project_load(self->path, &error);
    if (!manifest)
        g_signal_emit(self, signals[MESSAGE], 0, error->message);
    else if (advance(self, manifest))
        g_signal_emit(self, signals[CHANGED], 0);
}

/* Takes `path`. */
static void set_path(DjProject *self, char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);

    g_free(self->path);
    g_free(self->file_name);
    g_clear_object(&self->monitor);
    self->path = path;
    self->file_name = g_filename_display_basename(path);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_changed), self,
                                G_CONNECT_SWAPPED);
}

bool dj_project_write(DjProject *self, const char *path, GError **error)
{
    g_autofree char *target = g_canonicalize_filename(path ? path : self->path, NULL);
    g_autoptr(DjPart) manifest = rebase(self->manifest, self->path, target);

    if (!dj_project_save(manifest, target, error))
        return false;
    for (guint i = 0; i < self->earlier->len; i++) {
        g_autoptr(DjPart) step = self->earlier->pdata[i];
        self->earlier->pdata[i] = rebase(step, self->path, target);
    }
    dj_part_unref(self->manifest);
    self->manifest = g_steal_pointer(&manifest);
    self->unsaved = false;
    set_path(self, g_steal_pointer(&target));
    g_signal_emit(self, signals[CHANGED], 0);
    return true;
}

/* Takes `manifest`. */
static DjProject *project_new(DjPart *manifest, const char *path)
{
    DjProject *self = g_object_new(DJ_TYPE_PROJECT, NULL);

    self->manifest = manifest;
    set_path(self, g_canonicalize_filename(path, NULL));
    return self;
}

DjProject *dj_project_create(const char *path, GError **error)
{
    g_autoptr(DjPart) manifest = dj_project_new();

    if (!dj_project_save(manifest, path, error))
        return NULL;
    return project_new(g_steal_pointer(&manifest), path);
}

DjProject *dj_project_open(const char *path, GError **error)
{
    DjPart *manifest = dj_project_load(path, error);

    return manifest ? project_new(manifest, path) : NULL;
}

static void dj_project_finalize(GObject *object)
{
    DjProject *self = DJ_PROJECT(object);

    g_clear_object(&self->monitor);
    g_ptr_array_unref(self->earlier);
    dj_part_unref(self->manifest);
    g_free(self->file_name);
    g_free(self->path);
    G_OBJECT_CLASS(dj_project_parent_class)->finalize(object);
}

static void dj_project_class_init(DjProjectClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_project_finalize;
    signals[CHANGED] = dj_signal_new(klass, "changed", G_TYPE_NONE);
    signals[MESSAGE] = dj_signal_new(klass, "message", G_TYPE_STRING);
}

static void dj_project_init(DjProject *self)
{
    self->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)dj_part_unref);
}
