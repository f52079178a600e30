#include "editor/document/project.h"

#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "common/signals.h"
#include "level/identity.h"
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

/* With the links in its folder followed, so that ".." from there leads where the system says. */
static char *in_real_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);

    return real ? g_build_filename(real, name, NULL) : g_canonicalize_filename(path, NULL);
}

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
        if (dj_paths_are_same(listed, wanted))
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
    g_autofree char *id = dj_manifest_id(manifest, from);

    dj_manifest_keep_id(moved, to, id);
    for (int i = 0; !g_str_equal(from, to) && i < dj_part_n_children(manifest); i++) {
        DjPart *entry = dj_part_copy(dj_part_child(manifest, i));
        g_autofree char *path = resolve(entry, from);

        set_file(entry, path, to);
        dj_part_put_child(moved, i, entry);
    }
    return moved;
}

/* ---- Changing ---- */

/* Each level gets its identity as an `id` at once, so that no change can alter it. The file has
 * them from the first change on. */
static DjPart *load(const char *path, GError **error)
{
    DjPart *manifest = dj_project_load(path, error);
    g_auto(GStrv) ids = manifest ? dj_manifest_level_ids(manifest, path) : NULL;

    if (manifest)
        dj_manifest_keep_level_ids(manifest, (const char *const *)ids);
    return manifest;
}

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
    g_autofree char *id = dj_manifest_id(self->manifest, self->path);

    dj_manifest_keep_id(manifest, self->path, id);
    if (advance(self, manifest))
        store(self);
}

static bool has_level_id(const DjPart *manifest, const char *id)
{
    for (int i = 0; i < dj_part_n_children(manifest); i++)
        if (g_str_equal(dj_part_text(dj_part_child(manifest, i), "id"), id))
            return true;
    return false;
}

/* A level that was removed and is added again is still the same level. */
static void identify(DjProject *self, const DjPart *manifest, DjPart *entry, const char *path)
{
    for (guint i = self->earlier->len; i-- > 0;) {
        const DjPart *step = self->earlier->pdata[i];
        int index = find_entry(step, self->path, path);
        const char *id = index >= 0 ? dj_part_text(dj_part_child(step, index), "id") : NULL;
        if (id && !has_level_id(manifest, id)) {
            dj_part_set_text(entry, "id", id);
            return;
        }
    }
    dj_part_give_identity(entry);
}

int dj_project_add_levels(DjProject *self, const char *const *paths)
{
    DjPart *manifest = dj_part_copy(self->manifest);
    int added = 0;

    for (; *paths; paths++) {
        if (find_entry(manifest, self->path, *paths) >= 0)
            continue;
        g_autofree char *path = in_real_folder(*paths);
        DjPart *entry = dj_record_new("entry");
        identify(self, manifest, entry, path);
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

static bool rename_file(const char *from, const char *to, GError **error)
{
    g_autofree char *old_folder = g_path_get_dirname(from);
    g_autofree char *new_folder = g_path_get_dirname(to);
    g_autoptr(GFile) old_file = g_file_new_for_path(from);
    g_autoptr(GFile) new_file = g_file_new_for_path(to);

    if (!dj_paths_are_same(old_folder, new_folder))
        return dj_fail_at(
            error, to, 0,
            _("choose a name in the level’s own folder, from which its assets are found"));
    return g_file_move(old_file, new_file, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

static void relist(DjProject *self, DjPart **manifest, const char *from, const char *to)
{
    g_autoptr(DjPart) old = *manifest;

    *manifest = dj_part_copy(old);
    for (int i = 0; i < dj_part_n_children(old); i++) {
        g_autofree char *listed = resolve(dj_part_child(old, i), self->path);
        if (!dj_paths_are_same(listed, from))
            continue;
        DjPart *entry = dj_part_copy(dj_part_child(old, i));
        set_file(entry, to, self->path);
        dj_part_put_child(*manifest, i, entry);
    }
}

bool dj_project_rename_level(DjProject *self, const char *from, const char *to, GError **error)
{
    if (dj_project_find_level(self, to) >= 0)
        return dj_fail_at(error, to, 0, _("the pack already lists this file"));
    if (g_file_test(from, G_FILE_TEST_EXISTS) && !rename_file(from, to, error))
        return false;
    for (guint i = 0; i < self->earlier->len; i++)
        relist(self, (DjPart **)&self->earlier->pdata[i], from, to);
    relist(self, &self->manifest, from, to);
    store(self);
    return true;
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
    DjPart *manifest = load(self->path, &error);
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
    g_autofree char *target = in_real_folder(path ? path : self->path);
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
    set_path(self, in_real_folder(path));
    return self;
}

DjProject *dj_project_create(const char *path, GError **error)
{
    g_autoptr(DjPart) manifest = dj_project_new();

    dj_part_give_identity(manifest);
    if (!dj_project_save(manifest, path, error))
        return NULL;
    return project_new(g_steal_pointer(&manifest), path);
}

DjProject *dj_project_open(const char *path, GError **error)
{
    DjPart *manifest = load(path, error);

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
