#include "editor/document/level-file.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "common/paths.h"
#include "common/signals.h"
#include "level/prefab.h"

/* A program that rewrites a file may first empty or delete it, so a report waits this long. */
#define SETTLE_MS 200

struct _DjLevelFile {
    GObject parent_instance;
    DjDocument *document;
    char *path;
    char *source;
    char *stamp;
    char *seen; /* The file's time and size when `disk_state` was last found. */
    GFileMonitor *monitor;
    guint check_timer;
    DjDiskState disk_state;
    guint saved_state; /* In the history. */
    bool never_saved;  /* No state in the history is what the disk holds. */
};

G_DEFINE_FINAL_TYPE(DjLevelFile, dj_level_file, G_TYPE_OBJECT)

static guint changed_signal;

static void dj_level_file_finalize(GObject *object)
{
    DjLevelFile *self = DJ_LEVEL_FILE(object);

    g_clear_handle_id(&self->check_timer, g_source_remove);
    g_clear_object(&self->monitor);
    g_free(self->seen);
    g_object_unref(self->document);
    g_free(self->path);
    g_free(self->source);
    g_free(self->stamp);
    G_OBJECT_CLASS(dj_level_file_parent_class)->finalize(object);
}

static void dj_level_file_class_init(DjLevelFileClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_level_file_finalize;
    changed_signal = dj_signal_new(klass, "changed", G_TYPE_NONE);
}

static void dj_level_file_init(DjLevelFile *self)
{
}

static void emit_changed(DjLevelFile *self)
{
    g_signal_emit(self, changed_signal, 0);
}

/* NULL if there is no such file. */
static char *read_time_and_size(const char *path)
{
    GStatBuf status;

    if (!path || g_stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%jd.%09ld %jd", (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                           (intmax_t)status.st_size);
}

/* NULL if the file cannot be read. */
static char *read_digest(const char *path)
{
    g_autofree char *contents = NULL;
    gsize size;

    if (!g_file_get_contents(path, &contents, &size, NULL))
        return NULL;
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)contents, size);
}

/* A stamp is a time and size, then "#" and a digest of the contents if they could be read. The
 * contents are compared only when the time or size differs. */
static DjDiskState compare_with_stamp(DjLevelFile *self)
{
    if (!self->seen)
        return self->stamp ? DJ_DISK_GONE : DJ_DISK_SAME;
    if (!self->stamp)
        return DJ_DISK_CHANGED;

    g_auto(GStrv) stamp = g_strsplit(self->stamp, "#", 2);
    if (g_strcmp0(stamp[0], self->seen) == 0)
        return DJ_DISK_SAME;
    g_autofree char *digest = read_digest(self->path);
    return digest && stamp[0] && g_strcmp0(stamp[1], digest) == 0 ? DJ_DISK_SAME : DJ_DISK_CHANGED;
}

void dj_level_file_check_disk(DjLevelFile *self)
{
    g_autofree char *before = self->seen;
    DjDiskState old_state = self->disk_state;

    self->seen = read_time_and_size(self->path);
    if (!self->seen || g_strcmp0(self->seen, before) != 0)
        self->disk_state = compare_with_stamp(self);
    if (self->disk_state != old_state)
        emit_changed(self);
}

static void on_file_settled(void *data)
{
    DjLevelFile *self = data;

    self->check_timer = 0;
    dj_level_file_check_disk(self);
}

static void on_file_event(DjLevelFile *self)
{
    g_clear_handle_id(&self->check_timer, g_source_remove);
    self->check_timer = g_timeout_add_once(SETTLE_MS, on_file_settled, self);
}

static void set_path(DjLevelFile *self, const char *path)
{
    if (!path || g_strcmp0(path, self->path) == 0)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);

    g_free(self->path);
    self->path = g_strdup(path);
    dj_document_set_file(self->document, path);
    g_clear_object(&self->monitor);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_file_event), self,
                                G_CONNECT_SWAPPED);
}

static void take_stamp(DjLevelFile *self)
{
    g_free(self->stamp);
    g_free(self->seen);
    self->seen = read_time_and_size(self->path);

    g_autofree char *digest = self->seen ? read_digest(self->path) : NULL;
    self->stamp = self->seen ? g_strjoin("#", self->seen, digest, NULL) : NULL;
    self->disk_state = DJ_DISK_SAME;
}

static void mark_saved(DjLevelFile *self)
{
    take_stamp(self);
    self->saved_state = dj_history_mark(dj_document_history(self->document));
    self->never_saved = false;
    emit_changed(self);
}

DjLevelFile *dj_level_file_new(DjLevel *level, const char *path)
{
    DjLevelFile *self = g_object_new(DJ_TYPE_LEVEL_FILE, NULL);

    self->document = dj_document_new(level);
    g_signal_connect_object(self->document, "settled", G_CALLBACK(emit_changed), self,
                            G_CONNECT_SWAPPED);
    set_path(self, path);
    mark_saved(self);
    return self;
}

DjLevelFile *dj_level_file_new_unsaved(DjLevel *level, const char *source)
{
    DjLevelFile *self = dj_level_file_new(level, NULL);

    self->source = g_strdup(source);
    return self;
}

DjLevelFile *dj_level_file_new_recovered(DjLevel *level, const char *path, const char *stamp)
{
    DjLevelFile *self = dj_level_file_new(level, path);

    self->never_saved = true;
    g_free(self->stamp);
    self->stamp = g_strdup(stamp);
    g_clear_pointer(&self->seen, g_free);
    dj_level_file_check_disk(self);
    return self;
}

DjDocument *dj_level_file_document(DjLevelFile *self)
{
    return self->document;
}

const char *dj_level_file_path(DjLevelFile *self)
{
    return self->path;
}

const char *dj_level_file_origin(DjLevelFile *self)
{
    return self->path ? self->path : self->source;
}

const char *dj_level_file_stamp(DjLevelFile *self)
{
    return self->stamp;
}

static const char *level_title(DjLevelFile *self)
{
    return dj_level_title(dj_document_level(self->document));
}

char *dj_level_file_title(DjLevelFile *self)
{
    return *level_title(self) ? g_strdup(level_title(self)) : dj_level_file_stem(self);
}

char *dj_level_file_stem(DjLevelFile *self)
{
    if (dj_level_file_origin(self))
        return dj_path_display_stem(dj_level_file_origin(self));
    return g_strdup(*level_title(self) ? level_title(self) : _("Untitled"));
}

bool dj_level_file_is_modified(DjLevelFile *self)
{
    return self->never_saved || self->disk_state == DJ_DISK_GONE ||
           dj_history_state(dj_document_history(self->document)) != self->saved_state;
}

DjDiskState dj_level_file_disk_state(DjLevelFile *self)
{
    return self->disk_state;
}

void dj_level_file_follow(DjLevelFile *self, const char *path)
{
    set_path(self, path);
    dj_level_file_check_disk(self);
    emit_changed(self);
}

void dj_level_file_keep(DjLevelFile *self)
{
    take_stamp(self);
    self->never_saved = true;
    emit_changed(self);
}

static void replace_contents(DjLevel *level, const DjLevel *other)
{
    dj_level_foreach(level, slot)
        dj_level_put(level, slot, NULL);
    for (int slot = 0; slot < DJ_FIRST_SLOT; slot++)
        if (dj_level_get(other, slot))
            dj_level_put(level, slot, dj_part_ref(dj_level_get(other, slot)));
    dj_level_foreach(other, slot)
        dj_level_add(level, dj_part_ref(dj_level_get(other, slot)));
}

bool dj_level_file_reload(DjLevelFile *self, GError **error)
{
    g_autoptr(DjLevel) loaded =
        dj_level_load(dj_document_registry(self->document), self->path, error);

    if (!loaded)
        return false;
    DjLevel *level = dj_document_begin(self->document, _("Reload"), NULL);
    g_autoptr(DjLevel) rebased = dj_level_rebase(loaded, dj_level_folder(level));
    replace_contents(level, rebased);
    dj_document_commit(self->document);
    mark_saved(self);
    return true;
}

bool dj_level_file_save(DjLevelFile *self, const char *path, GError **error)
{
    g_autoptr(DjLevel) saved = dj_level_copy(dj_document_level(self->document));
    bool leaves_prefabs = dj_level_leave_prefabs(saved, path) > 0;

    if (!dj_level_save(saved, path, error))
        return false;
    if (leaves_prefabs) {
        dj_level_adopt(dj_document_begin(self->document, _("Unlink from Prefab"), NULL), saved);
        dj_document_commit(self->document);
        dj_document_tell(
            self->document,
            _("This copy is outside its prefabs’ project, so it is unlinked from them."));
    }
    set_path(self, path);
    mark_saved(self);
    return true;
}
