/* Links plugins that are not bundled into the page's runtime. Such a plugin, NAME.so, has its
 * WebAssembly object beside it, as NAME.wasm.o. */
#include <dejeweled/registry.h>
#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "html.h"

#define TOOLCHAIN "clang lld wasi-libc libclang-rt-14-dev-wasm32"

/* ---- Which plugins a pack needs ---- */

/* Adds the tables of the types and stamps that the element names, or lets a player build. */
// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deeply elements nest.
static void collect_tables(GHashTable *tables, const DjRegistry *registry, const DjPart *part)
{
    bool is_material = g_str_equal(dj_part_type_name(part), "material") && dj_part_type(part);

    g_hash_table_add(tables, (void *)dj_part_type(part));
    if (is_material || g_str_equal(dj_part_type_name(part), "allow")) {
        const char *name = dj_part_text(part, is_material ? "tool" : "name");
        const DjStamp *stamp = dj_registry_find_stamp(registry, name);
        const DjPartType *type = dj_registry_find_type(registry, name);
        g_auto(GStrv) needs = g_strsplit(stamp && stamp->needs ? stamp->needs : "", " ", -1);

        g_hash_table_add(tables, (void *)type);
        if (dj_registry_find_tool(registry, name, &type))
            g_hash_table_add(tables, (void *)type);
        g_hash_table_add(tables, (void *)stamp);
        for (char **needed = needs; *needed; needed++)
            g_hash_table_add(tables, (void *)dj_registry_find_type(registry, *needed));
    }
    for (int i = 0; i < dj_part_n_children(part); i++)
        collect_tables(tables, registry, dj_part_child(part, i));
}

static bool is_needed(const DjPlugin *plugin, GHashTable *tables)
{
    bool needed = false;

    for (int i = 0; plugin->types && plugin->types[i]; i++)
        needed |= g_hash_table_contains(tables, plugin->types[i]);
    for (int i = 0; plugin->stamps && plugin->stamps[i]; i++)
        needed |= g_hash_table_contains(tables, plugin->stamps[i]);
    return needed;
}

/* A bundled module has one of the bundled names, and lies in this module's folder or, in a build
 * tree, above it. */
static bool is_bundled(const char *path)
{
    static const char names[] = " " BUNDLED_MODULES " ";
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *file = g_path_get_basename(path);
    g_autofree char *name = g_strdup_printf(" %s ", file);
    Dl_info own;

    return strstr(names, name) && dladdr(names, &own) && g_str_has_prefix(own.dli_fname, folder);
}

/* The paths of the modules that the pack needs and the runtime lacks, without their suffix. */
static GPtrArray *find_modules(const DjPack *pack)
{
    g_autoptr(GHashTable) tables = g_hash_table_new(NULL, NULL);
    GPtrArray *modules = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const DjRegistry *registry = NULL;
    Dl_info module;

    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        const DjLevel *level = dj_pack_level(pack, i);

        registry = dj_level_registry(level);
        for (int slot = 0; slot < dj_level_n_slots(level); slot++)
            if (dj_level_get(level, slot))
                collect_tables(tables, registry, dj_level_get(level, slot));
    }
    for (int i = 0; registry && dj_registry_plugins(registry)[i]; i++) {
        const DjPlugin *plugin = dj_registry_plugins(registry)[i];

        if (!is_needed(plugin, tables) || !dladdr(plugin, &module))
            continue;
        const char *path = module.dli_fname;
        if (g_str_has_suffix(path, ".so") && !is_bundled(path))
            g_ptr_array_add(modules, g_strndup(path, strlen(path) - strlen(".so")));
    }
    return modules;
}

/* ---- Linking them ---- */

static char *names_of(const GPtrArray *modules)
{
    GString *names = g_string_new(NULL);

    for (guint i = 0; i < modules->len; i++) {
        g_autofree char *name = g_filename_display_basename(modules->pdata[i]);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
}

static bool add_object(GStrvBuilder *command, const char *module, GError **error)
{
    g_autofree char *object = g_strconcat(module, ".wasm.o", NULL);
    g_autofree char *name = g_filename_display_basename(module);
    g_autofree char *shown = g_filename_display_name(object);

    g_strv_builder_add(command, object);
    if (g_file_test(object, G_FILE_TEST_IS_REGULAR))
        return true;
    g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED,
                _("the plugin “%s” has not been built for the browser: %s is missing. Build the "
                  "plugin with the Meson file that “dejeweled-cli new-plugin” writes, with these "
                  "packages installed: %s"),
                name, shown, TOOLCHAIN);
    return false;
}

static bool run_linker(char **command, const GPtrArray *modules, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;

    if (g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                     NULL, NULL, &complaint, &status, &cause) &&
        g_spawn_check_wait_status(status, &cause))
        return true;

    g_autofree char *names = names_of(modules);
    g_autofree char *reason =
        g_utf8_make_valid(complaint && *complaint ? g_strchomp(complaint) : cause->message, -1);
    g_set_error(error, DJ_ERROR, DJ_ERROR_UNSUPPORTED,
                _("the plugin “%s” could not be linked into the page. That takes the packages %s, "
                  "and a plugin that calls only the runtime and the C library.\n%s"),
                names, TOOLCHAIN, reason);
    return false;
}

static GBytes *link_in_folder(const char *folder, const GPtrArray *modules, GError **error)
{
    g_autofree char *input = g_build_filename(folder, "player.o", NULL);
    g_autofree char *output = g_build_filename(folder, "player.wasm", NULL);
    g_autoptr(GBytes) player = player_file("player.o");
    g_auto(GStrv) linker = g_strsplit("clang --target=wasm32-wasi " LINK_ARGUMENTS, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_addv(builder, (const char **)linker);
    g_strv_builder_add_many(builder, "-o", output, input, NULL);
    for (guint i = 0; i < modules->len; i++)
        if (!add_object(builder, modules->pdata[i], error))
            return NULL;

    g_auto(GStrv) command = g_strv_builder_end(builder);
    GBytes *runtime = NULL;
    if (g_file_set_contents(input, g_bytes_get_data(player, NULL), (gssize)g_bytes_get_size(player),
                            error) &&
        run_linker(command, modules, error))
        runtime = dj_read_file(output, error);
    (void)g_remove(input);
    (void)g_remove(output);
    return runtime;
}

GBytes *link_runtime(const DjPack *pack, GError **error)
{
    g_autoptr(GPtrArray) modules = find_modules(pack);

    if (modules->len == 0)
        return player_file("player.wasm");

    g_autofree char *folder = g_dir_make_tmp("dejeweled-XXXXXX", error);
    if (!folder)
        return NULL;
    GBytes *runtime = link_in_folder(folder, modules, error);
    (void)g_rmdir(folder);
    return runtime;
}
