#include "common/settings.h"

#include "modules/modules.h"

#define MOST_RECENT_FILES 10

GSettings *dj_settings_new(GError **error)
{
    g_autofree char *folder = dj_install_folder(DJ_FOLDER_SCHEMAS);
    GSettingsSchemaSource *source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, error);

    if (!source)
        return NULL;
    g_autoptr(GSettingsSchema) schema =
        g_settings_schema_source_lookup(source, DJ_APPLICATION_ID, FALSE);
    g_settings_schema_source_unref(source);
    return g_settings_new_full(schema, NULL, NULL);
}

void dj_settings_set_listed(GSettings *settings, const char *key, const char *name, bool is_listed)
{
    g_auto(GStrv) before = g_settings_get_strv(settings, key);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (char **each = before; *each; each++)
        if (!g_str_equal(*each, name))
            g_strv_builder_add(builder, *each);
    if (is_listed)
        g_strv_builder_add(builder, name);

    g_auto(GStrv) after = g_strv_builder_end(builder);
    g_settings_set_strv(settings, key, (const char *const *)after);
}

GStrv dj_recent_files(GSettings *settings)
{
    GStrv paths = NULL;

    g_settings_get(settings, DJ_RECENT_KEY, "^aay", &paths);
    return paths;
}

/* Takes `path` out of the list, and puts it back at the top if it is to be kept. */
static void update_recent(GSettings *settings, const char *path, bool keep)
{
    g_auto(GStrv) before = dj_recent_files(settings);
    const char *after[MOST_RECENT_FILES + 1] = {NULL};
    int count = 0;

    if (keep)
        after[count++] = path;
    for (char **old = before; *old && count < MOST_RECENT_FILES; old++)
        if (!g_str_equal(*old, path))
            after[count++] = *old;
    if (!g_strv_equal((const char *const *)before, after))
        g_settings_set(settings, DJ_RECENT_KEY, "^aay", after);
}

void dj_recent_add(GSettings *settings, const char *path)
{
    update_recent(settings, path, true);
}

void dj_recent_remove(GSettings *settings, const char *path)
{
    update_recent(settings, path, false);
}

char *dj_recent_folder(GSettings *settings)
{
    g_auto(GStrv) paths = dj_recent_files(settings);

    return paths[0] ? g_path_get_dirname(paths[0]) : NULL;
}
