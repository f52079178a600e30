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
} DjModule;

/* `folders` NULL means the usual ones. `switched_off` lists module names. Both end with NULL. */
DJ_PRIVATE DjRegistry *dj_registry_new_full(const char *const *folders,
                                            const char *const *switched_off);
/* Each loads more, before the registry is shared. */
DJ_PRIVATE const DjModule *dj_registry_load(DjRegistry *registry, const char *path);
DJ_PRIVATE void dj_registry_load_usual(DjRegistry *registry, const char *const *switched_off);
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

typedef enum { DJ_FOLDER_PLUGINS, DJ_FOLDER_DATA, DJ_FOLDER_LOCALE, DJ_FOLDER_SCHEMAS } DjFolder;

/* Found from where the library lies, installed or in the build tree. */
DJ_PRIVATE char *dj_install_folder(DjFolder folder);
DJ_PRIVATE char *dj_user_plugin_folder(void);
/* Sets the locale and binds our catalogue. A program calls it first. */
DJ_PRIVATE void dj_init_locale(void);
