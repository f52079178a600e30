#include <dejeweled/format.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "cli.h"
#include "level/level-private.h"
#include "parts/vet.h"

/* "acme.big-winch" has the label "Big winch" and the extension "big-winch". */
static void fill_in(GString *text, const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot && dot[1] ? dot + 1 : name, -1);
    g_autofree char *label = g_strdelimit(g_strdup(extension), "-_", ' ');

    label[0] = g_ascii_toupper(label[0]);
    g_string_replace(text, "@NAME@", name, 0);
    g_string_replace(text, "@LABEL@", label, 0);
    g_string_replace(text, "@EXTENSION@", extension, 0);
}

static bool copy_template(const char *template, const char *path, const char *name, GError **error)
{
    g_autofree char *data = dj_install_folder(DJ_FOLDER_DATA);
    g_autofree char *source = g_build_filename(data, "templates", template, NULL);
    g_autofree char *contents = NULL;

    if (!g_file_get_contents(source, &contents, NULL, error))
        return false;

    GString *text = g_string_new(contents);
    fill_in(text, name);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    return dj_write_file(path, bytes, error);
}

static bool is_taken(const char *name)
{
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_autoptr(DjPart) part = dj_part_new(registry, name);

    return dj_part_type(part) || dj_registry_find_tool(registry, name, NULL) ||
           dj_registry_find_stamp(registry, name) || dj_registry_find_format(registry, name);
}

static bool write_plugin(const char *folder, const char *name, const char *kind, GError **error)
{
    g_autofree char *template = g_strconcat(kind, ".c", NULL);
    g_autofree char *source = g_strconcat(folder, "/", name, ".c", NULL);
    g_autofree char *meson = g_build_filename(folder, "meson.build", NULL);

    if (is_taken(name))
        return dj_fail_at(error, name, 0, _("this name is taken; add a prefix, as in “acme.%s”"),
                          name);
    if (g_mkdir(folder, 0777) != 0)
        return dj_fail_at(error, folder, 0, "%s", g_strerror(errno));
    return copy_template(template, source, name, error) &&
           copy_template("meson.build.in", meson, name, error);
}

static void say_next_steps(const char *folder, const char *name)
{
    g_autofree char *plugins = dj_install_folder(DJ_FOLDER_PLUGINS);
    g_autofree char *packages = g_canonicalize_filename("../pkgconfig", plugins);
    g_autofree char *quoted_packages = g_shell_quote(packages);
    g_autofree char *quoted_folder = g_shell_quote(folder);

    dj_cli_print(_("Wrote %s/%s.c. To build it, check it and try it:"), folder, name);
    dj_cli_print("  cd %s", quoted_folder);
    if (g_file_test(packages, G_FILE_TEST_IS_DIR))
        dj_cli_print("  export PKG_CONFIG_PATH=%s", quoted_packages);
    dj_cli_print("  meson setup build && meson compile -C build\n"
                 "  dejeweled-cli check-plugin build/%s.so\n"
                 "  DEJEWELED_PLUGIN_PATH=\"$PWD/build\" dejeweled",
                 name);
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    static const char *const kinds[] = {"constraint", "part", "format", NULL};
    g_autofree char *kind = NULL;
    const GOptionEntry options[] = {
        {"kind", 0, 0, G_OPTION_ARG_STRING, &kind, N_("constraint (the default), part or format"),
         N_("KIND")},
        {NULL},
    };
    g_auto(GStrv) folder = dj_cli_parse(command, argv, options, 1, 1);

    if (!folder)
        return DJ_EXIT_USAGE;
    if (kind && !g_strv_contains(kinds, kind))
        return dj_cli_misused(command, _("--kind is constraint, part or format, not “%s”"), kind);

    g_autofree char *name = g_path_get_basename(folder[0]);
    g_autoptr(GError) error = NULL;
    if (!dj_name_vet(name, NULL))
        return dj_cli_misused(
            command,
            _("“%s” is not a valid name: start with a letter, and go on with letters, "
              "digits, “_”, “-” and “.”"),
            name);
    if (!write_plugin(folder[0], name, kind ?: kinds[0], &error))
        return dj_cli_failed(error);
    say_next_steps(folder[0], name);
    return DJ_EXIT_OK;
}

const DjCliCommand dj_cli_new_plugin = {
    "new-plugin",
    N_("NAME"),
    N_("Writes a working plugin for you to change"),
    N_("Makes the folder NAME, with one C file and a Meson file that builds it against the "
       "installed\n"
       "dejeweled-1 package. Give the name a prefix of your own, as in acme.winch."),
    run,
};
