/* What our own programs know of the registry: its modules, and where things are installed. */
#pragma once

#include <dejeweled/registry.h>

#include "base/private.h"

typedef struct {
    char *name; /* The file's, without its suffix. */
    char *path;
    const DjPlugin *plugin; /* NULL if it failed or is switched off. */
    char *failure;          /* Why it did not load, or NULL. */
    bool switched_off;
    bool is_bundled;
    const char *hidden_by; /* The path of a module of the same name that comes first, or NULL. */
    uintptr_t start, end;  /* Where it lies in memory. */
    char *fault;           /* Atomic. Why it has been stopped, or NULL: see guard.h. */
    char *note;            /* A file that is to get the fault too, or NULL. */
} DjModule;

/* Has a say on each module that is to be loaded. It gives the file to load, which the caller frees;
 * or else sets the module's `failure`. */
typedef char *(*DjAdmitFunc)(DjModule *module, void *data);

/* `folders` NULL means the usual ones. `switched_off` lists module names. Both end with NULL. */
DJ_PRIVATE DjRegistry *dj_registry_new_full(const char *const *folders,
                                            const char *const *switched_off);
/* Each loads more, before the registry is shared. */
DJ_PRIVATE const DjModule *dj_registry_load(DjRegistry *registry, const char *path);
/* `admit` may be NULL. */
DJ_PRIVATE void dj_registry_load_usual(DjRegistry *registry, const char *const *switched_off,
                                       DjAdmitFunc admit, void *data);
DJ_PRIVATE void dj_registry_load_bundled(DjRegistry *registry);
/* The usual folders: those of DEJEWELED_PLUGIN_PATH, the user's, and last the install folder. */
DJ_PRIVATE GStrv dj_plugin_folders(void);
/* The paths of the modules in the usual folders that are not bundled, in the order of loading. */
DJ_PRIVATE GPtrArray *dj_find_added_modules(void);
/* The module whose code or tables, such as a type, lie at this address; or NULL. A signal handler
 * may call it. */
DJ_PRIVATE DjModule *dj_module_at(const DjRegistry *registry, const void *address);
DJ_PRIVATE int dj_registry_n_modules(const DjRegistry *registry);
DJ_PRIVATE const DjModule *dj_registry_module(const DjRegistry *registry, int index);

/* The list ends with NULL. */
DJ_PRIVATE const DjFormat *const *dj_registry_formats(const DjRegistry *registry);
DJ_PRIVATE const DjFormat *dj_registry_find_format(const DjRegistry *registry, const char *name);
/* Whether the path ends in one of these extensions, "png jpg", in any case. */
DJ_PRIVATE bool dj_path_has_extension(const char *path, const char *extensions);
/* By the path's extension, in any case, and by the file's start where formats share one. */
DJ_PRIVATE const DjFormat *dj_registry_format_for_path(const DjRegistry *registry, const char *path,
                                                       bool writing);

typedef enum {
    DJ_FOLDER_PLUGINS,
    DJ_FOLDER_DATA,
    DJ_FOLDER_LOCALE,
    DJ_FOLDER_SCHEMAS,
    DJ_FOLDER_CLI
} DjFolder;

/* Found from where the library lies, installed or in the build tree. */
DJ_PRIVATE char *dj_install_folder(DjFolder folder);
DJ_PRIVATE char *dj_user_plugin_folder(void);
/* Sets the locale and binds our catalogue. A program calls it first. */
DJ_PRIVATE void dj_init_locale(void);
