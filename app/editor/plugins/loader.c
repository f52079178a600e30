#include "editor/plugins/loader.h"

#include <glib/gi18n-lib.h>

#include "common/worker.h"
#include "editor/plugins/module-watch.h"
#include "editor/plugins/quarantine.h"
#include "modules/guard.h"

struct DjPluginLoader {
    const DjPluginLoaderFuncs *funcs;
    void *data;
    GStrv switched_off;
    DjRegistry *registry;
    GPtrArray *retired; /* The registries before it. */
    GHashTable *aside;  /* Path -> why, until a module changes. Quarantine remembers for longer. */
    char *forgiven;     /* A path, until it has been loaded again; or NULL. */
    DjWorker *worker;
    DjModuleWatch *watch;
};

typedef struct {
    DjPluginLoader *loader; /* Only `switched_off` is for the worker's thread. */
    GHashTable *aside;
    char *forgiven;
    DjRegistry *registry;
} Loading;

typedef struct {
    DjPluginLoader *loader;
    const DjModule *module;
} Stop;

static GHashTable *reasons_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void add_reason(void *path, void *reason, void *reasons)
{
    g_hash_table_insert(reasons, g_strdup(path), g_strdup(reason));
}

static Loading *loading_new(DjPluginLoader *self)
{
    Loading *loading = g_new(Loading, 1);

    *loading = (Loading){self, reasons_new(), g_strdup(self->forgiven)};
    g_hash_table_foreach(self->aside, add_reason, loading->aside);
    return loading;
}

static void loading_free(void *data)
{
    Loading *loading = data;

    g_hash_table_unref(loading->aside);
    g_free(loading->forgiven);
    dj_registry_free(loading->registry);
    g_free(loading);
}

static void reload(DjPluginLoader *self)
{
    dj_worker_cancel(self->worker);
    dj_worker_push(self->worker, loading_new(self));
}

/* NULL if it has no module at that path. */
static const DjModule *find_module(const DjRegistry *registry, const char *path)
{
    for (int i = 0; registry && i < dj_registry_n_modules(registry); i++)
        if (g_str_equal(dj_registry_module(registry, i)->path, path))
            return dj_registry_module(registry, i);
    return NULL;
}

static gboolean set_aside_stopped(void *data)
{
    const Stop *stop = data;
    DjPluginLoader *self = stop->loader;
    const DjModule *present = find_module(self->registry, stop->module->path);

    /* An older version, which something was still running, says nothing of the present one. */
    if (present && present->plugin == stop->module->plugin) {
        add_reason(present->path, stop->module->fault, self->aside);
        reload(self);
    }
    return G_SOURCE_REMOVE;
}

/* On any thread. A fault in a bundled module is a mistake of our own. */
static void on_stopped(const DjModule *module, void *self)
{
    g_log(G_LOG_DOMAIN, module->is_bundled ? G_LOG_LEVEL_WARNING : G_LOG_LEVEL_MESSAGE, "%s: %s",
          module->path, module->fault);
    g_idle_add_full(G_PRIORITY_DEFAULT, set_aside_stopped,
                    g_memdup2(&(Stop){self, module}, sizeof(Stop)), g_free);
}

static char *admit(DjModule *module, void *data)
{
    const Loading *loading = data;

    module->failure = g_strdup(g_hash_table_lookup(loading->aside, module->path));
    if (module->failure)
        return NULL;
    return module->is_bundled
               ? g_strdup(module->path)
               : dj_quarantine_admit(module, g_strcmp0(module->path, loading->forgiven) == 0);
}

static void load(void *job, DjTask *task)
{
    Loading *loading = job;

    loading->registry = dj_registry_new_full((const char *const[]){NULL}, NULL);
    dj_registry_load_usual(loading->registry, (const char *const *)loading->loader->switched_off,
                           admit, loading);
    dj_registry_guard(loading->registry, &(DjGuard){on_stopped, .data = loading->loader});
}

static void on_loaded(void *job, void *owner)
{
    DjPluginLoader *self = owner;
    Loading *loading = job;
    g_autoptr(GError) error = NULL;
    const DjPartType *misfit = self->funcs->find_misfit(loading->registry, self->data, &error);
    const DjModule *module = misfit ? dj_module_at(loading->registry, misfit) : NULL;
    DjRegistry *old = self->registry;

    g_clear_pointer(&self->forgiven, g_free);
    if (module) {
        g_autofree char *reason =
            g_strdup_printf(_("it does not fit a level that is open: %s"), error->message);
        add_reason(module->path, reason, self->aside);
        reload(self);
        return;
    }
    g_ptr_array_add(self->retired, old);
    self->registry = g_steal_pointer(&loading->registry);
    self->funcs->replaced(old, self->data);
}

static void on_modules_changed(void *data)
{
    DjPluginLoader *self = data;

    g_hash_table_remove_all(self->aside);
    reload(self);
}

DjPluginLoader *dj_plugin_loader_new(const char *const *switched_off,
                                     const DjPluginLoaderFuncs *funcs, void *data)
{
    static const DjWorkerFuncs loading = {.run = load, .done = on_loaded, .free_job = loading_free};
    DjPluginLoader *self = g_new(DjPluginLoader, 1);

    *self = (DjPluginLoader){funcs,
                             data,
                             g_strdupv((char **)switched_off),
                             .retired = g_ptr_array_new(),
                             .aside = reasons_new(),
                             .worker = dj_worker_new(&loading, self),
                             .watch = dj_module_watch_new(on_modules_changed, self)};

    Loading *first = loading_new(self);
    load(first, NULL);
    self->registry = g_steal_pointer(&first->registry);
    loading_free(first);
    return self;
}

const DjRegistry *dj_plugin_loader_registry(const DjPluginLoader *self)
{
    return self->registry;
}

void dj_plugin_loader_forgive(DjPluginLoader *self, const char *path)
{
    g_free(self->forgiven);
    self->forgiven = g_strdup(path);
    g_hash_table_remove(self->aside, path);
    reload(self);
}

char *dj_plugin_news(const DjRegistry *old, const DjRegistry *registry, bool *is_bad)
{
    const DjModule *loaded = NULL;

    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        const DjModule *module = dj_registry_module(registry, i);
        const DjModule *before = find_module(old, module->path);

        /* A failure is news unless it is that of the same version as before. */
        *is_bad = module->failure && !(before && g_strcmp0(before->failure, module->failure) == 0 &&
                                       g_strcmp0(before->note, module->note) == 0);
        if (*is_bad)
            return g_strdup_printf(_("The plugin “%s” is set aside: %s"), module->name,
                                   module->failure);
        if (old && module->plugin && !(before && before->plugin == module->plugin))
            loaded = module;
    }
    return loaded ? g_strdup_printf(_("Loaded the plugin “%s”"), loaded->name) : NULL;
}
