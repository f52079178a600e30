/* Finds the program's own files from where the library lies, so an install can be anywhere. */
#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "modules/modules.h"

static const struct {
    const char *key; /* In the build tree's uninstalled.ini. */
    const char *from_library;
} folders[] = {
    [DJ_FOLDER_PLUGINS] = {"plugins", DJ_PLUGINS_FROM_LIBRARY},
    [DJ_FOLDER_DATA] = {"data", DJ_DATA_FROM_LIBRARY},
    [DJ_FOLDER_LOCALE] = {"locale", DJ_LOCALE_FROM_LIBRARY},
    [DJ_FOLDER_SCHEMAS] = {"schemas", DJ_DATA_FROM_LIBRARY "/schemas"},
    [DJ_FOLDER_CLI] = {"cli", DJ_PROGRAMS_FROM_LIBRARY},
};

/* Links are resolved because /lib may be one to /usr/lib, and ".." must then lead to /usr. */
static char *library_folder(void)
{
    Dl_info library;

    if (!dladdr(folders, &library))
        g_error("The library cannot tell where it was loaded from");
    g_autofree char *real = realpath(library.dli_fname, NULL);
    return g_path_get_dirname(real ? real : library.dli_fname);
}

char *dj_install_folder(DjFolder folder)
{
    g_autofree char *library = library_folder();
    g_autofree char *marker = g_build_filename(library, "uninstalled.ini", NULL);
    g_autoptr(GKeyFile) build_tree = g_key_file_new();

    if (g_key_file_load_from_file(build_tree, marker, G_KEY_FILE_NONE, NULL))
        return g_key_file_get_value(build_tree, "Folders", folders[folder].key, NULL);
    return g_canonicalize_filename(folders[folder].from_library, library);
}

char *dj_user_plugin_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "dejeweled", "plugins", NULL);
}

void dj_init_locale(void)
{
    g_autofree char *catalogues = dj_install_folder(DJ_FOLDER_LOCALE);

    (void)setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
