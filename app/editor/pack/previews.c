#include "editor/pack/previews.h"

#include "common/graphics.h"
#include "common/worker.h"
#include "game/allowances.h"

/* Thumbnails are drawn this much larger, to stay sharp on a dense screen. */
enum { OVERSAMPLING = 2 };

typedef struct {
    DjPreview preview;
    DjPreviews *owner;
    char *path;
    GFileMonitor *monitor;
    guint revision, drawn_revision;
} Entry;

struct DjPreviews {
    const DjRegistry *registry;
    DjOpenLevelFunc find_open;
    void (*changed)(void *data);
    void *data;
    GHashTable *entries; /* By path. */
    DjWorker *worker;
};

typedef struct {
    const DjRegistry *registry;
    char *path;
    guint revision;
    DjLevel *level;
    GdkTexture *thumbnail;
    GError *error;
} Job;

static void job_free(void *data)
{
    Job *job = data;

    g_clear_pointer(&job->level, dj_level_free);
    g_clear_object(&job->thumbnail);
    g_clear_error(&job->error);
    g_free(job->path);
    g_free(job);
}

static void work(void *data, DjTask *task)
{
    Job *job = data;

    if (!job->level)
        job->level = dj_level_load(job->registry, job->path, &job->error);
    if (job->level)
        job->thumbnail = dj_texture_from_surface(dj_level_thumbnail_new(
            job->level, DJ_THUMBNAIL_WIDTH * OVERSAMPLING, DJ_THUMBNAIL_HEIGHT * OVERSAMPLING));
}

static void set_remark(DjPreview *preview, DjStatus status, const char *remark)
{
    g_free(preview->remark);
    preview->remark = remark ? g_utf8_make_valid(remark, -1) : NULL;
    preview->status = status;
}

static char **list_own_tools(const DjLevel *level)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    DJ_AUTOFREE DjAllowances allowances = dj_rules_allowances(level);

    DJ_ARRAY_EACH(allowance, allowances)
        if (allowance->with.material || allowance->is_pattern)
            g_strv_builder_add(names, allowance->name);
    return g_strv_builder_end(names);
}

static void on_done(void *data, void *owner)
{
    DjPreviews *self = owner;
    Job *job = data;
    Entry *entry = g_hash_table_lookup(self->entries, job->path);
    const char *title = job->level ? dj_level_title(job->level) : "";

    entry->drawn_revision = job->revision;
    g_free(entry->preview.title);
    entry->preview.title = *title ? g_strdup(title) : g_filename_display_basename(job->path);
    g_strfreev(entry->preview.own_tools);
    entry->preview.own_tools = job->level ? list_own_tools(job->level) : NULL;
    g_set_object(&entry->preview.thumbnail, job->thumbnail);
    if (job->error)
        set_remark(&entry->preview, DJ_STATUS_ERROR, job->error->message);
    self->changed(self->data);
}

static void start_job(DjPreviews *self, const Entry *entry)
{
    const DjLevel *open = self->find_open(entry->path, self->data);
    Job *job = g_new(Job, 1);

    *job = (Job){self->registry, g_strdup(entry->path), entry->revision,
                 open ? dj_level_copy(open) : NULL};
    dj_worker_push(self->worker, job);
}

static void outdate(Entry *entry)
{
    entry->revision++;
    set_remark(&entry->preview, DJ_STATUS_NONE, NULL);
    entry->owner->changed(entry->owner->data);
}

static void entry_free(void *data)
{
    Entry *entry = data;

    if (entry->monitor)
        g_signal_handlers_disconnect_by_data(entry->monitor, entry);
    g_clear_object(&entry->monitor);
    g_clear_object(&entry->preview.thumbnail);
    g_free(entry->preview.title);
    g_free(entry->preview.remark);
    g_strfreev(entry->preview.own_tools);
    g_free(entry->path);
    g_free(entry);
}

static Entry *entry_for(DjPreviews *self, const char *path)
{
    Entry *entry = g_hash_table_lookup(self->entries, path);

    if (entry)
        return entry;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    entry = g_new(Entry, 1);
    *entry = (Entry){.owner = self,
                     .path = g_strdup(path),
                     .monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL),
                     .revision = 1};
    if (entry->monitor)
        g_signal_connect_swapped(entry->monitor, "changed", G_CALLBACK(outdate), entry);
    g_hash_table_insert(self->entries, entry->path, entry);
    return entry;
}

/* One file is read at a time. Its arrival makes the owner ask for all again, and so for the next.
 */
const DjPreview *dj_previews_get(DjPreviews *self, const char *path)
{
    Entry *entry = entry_for(self, path);

    if (entry->drawn_revision != entry->revision && !dj_worker_is_busy(self->worker))
        start_job(self, entry);
    return &entry->preview;
}

void dj_previews_outdate(DjPreviews *self, const char *path)
{
    Entry *entry = g_hash_table_lookup(self->entries, path);

    if (entry)
        outdate(entry);
}

guint dj_previews_revision(DjPreviews *self, const char *path)
{
    return entry_for(self, path)->revision;
}

void dj_previews_judge(DjPreviews *self, const char *path, guint revision, DjStatus status,
                       const char *remark)
{
    Entry *entry = entry_for(self, path);

    if (entry->revision == revision)
        set_remark(&entry->preview, status, remark);
    self->changed(self->data);
}

DjPreviews *dj_previews_new(const DjRegistry *registry, DjOpenLevelFunc find_open,
                            void (*changed)(void *data), void *data)
{
    static const DjWorkerFuncs previewing = {.run = work, .done = on_done, .free_job = job_free};
    DjPreviews *self = g_new(DjPreviews, 1);

    *self = (DjPreviews){registry,
                         find_open,
                         changed,
                         data,
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free),
                         dj_worker_new(&previewing, self)};
    return self;
}

void dj_previews_set_registry(DjPreviews *self, const DjRegistry *registry)
{
    g_autoptr(GList) entries = g_hash_table_get_values(self->entries);

    self->registry = registry;
    for (GList *entry = entries; entry; entry = entry->next)
        outdate(entry->data);
}

void dj_previews_free(DjPreviews *self)
{
    dj_worker_free(self->worker);
    g_hash_table_unref(self->entries);
    g_free(self);
}
