#include "cli.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#include "convert/convert.h"
#include "modules/error.h"
#include "modules/guard.h"

/* A failed write is noticed once, when the program ends. */
G_GNUC_PRINTF(2, 0) static void write_line(FILE *stream, const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);

    (void)fprintf(stream, "%s\n", line);
}

void dj_cli_print(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line(stdout, format, arguments);
    va_end(arguments);
}

void dj_cli_say(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_line(stderr, format, arguments);
    va_end(arguments);
}

void dj_cli_say_notes(const GPtrArray *notes)
{
    for (guint i = 0; notes && i < notes->len; i++)
        dj_cli_say(_("note: %s"), (const char *)notes->pdata[i]);
}

void dj_cli_print_json(JsonBuilder *builder)
{
    g_autoptr(JsonNode) root = json_builder_get_root(builder);
    g_autofree char *text = json_to_string(root, TRUE);
    /* JSON-GLib 1.6 writes 1e+20 as "1e+20.0", which is not JSON. Only a number ends a line so. */
    g_autoptr(GRegex) slip = g_regex_new("(e[-+][0-9]+)\\.0(,?)$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *mended = g_regex_replace(slip, text, -1, 0, "\\1\\2", 0, NULL);

    dj_cli_print("%s", mended);
}

/* JSON must be UTF-8, which a file's name need not be. */
static void add_text(JsonBuilder *builder, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    if (valid)
        json_builder_add_string_value(builder, valid);
    else
        json_builder_add_null_value(builder);
}

void dj_json_put_text(JsonBuilder *builder, const char *name, const char *text)
{
    add_text(json_builder_set_member_name(builder, name), text);
}

void dj_json_put_texts(JsonBuilder *builder, const char *name, const GPtrArray *texts)
{
    json_builder_begin_array(json_builder_set_member_name(builder, name));
    for (guint i = 0; texts && i < texts->len; i++)
        add_text(builder, texts->pdata[i]);
    json_builder_end_array(builder);
}

void dj_json_put_number(JsonBuilder *builder, const char *name, double number)
{
    json_builder_set_member_name(builder, name);
    if (!isfinite(number))
        json_builder_add_null_value(builder);
    else if (number == floor(number) && fabs(number) <= INT32_MAX)
        json_builder_add_int_value(builder, (gint64)number);
    else
        json_builder_add_double_value(builder, number);
}

void dj_json_put_flag(JsonBuilder *builder, const char *name, bool flag)
{
    json_builder_add_boolean_value(json_builder_set_member_name(builder, name), flag);
}

void dj_cli_show_progress(double fraction, void *unused)
{
    if (!isatty(STDERR_FILENO))
        return;
    if (fraction < 1)
        (void)fprintf(stderr, "%3.0f%%\r", 100 * fraction);
    else
        (void)fputs("    \r", stderr);
}

DjExit dj_cli_misused(const DjCliCommand *command, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    dj_cli_say("dejeweled-cli %s: %s", command->name, what);
    dj_cli_say(_("Try “dejeweled-cli %s --help”."), command->name);
    return DJ_EXIT_USAGE;
}

DjExit dj_cli_failed(const GError *error)
{
    dj_cli_say("%s", error->message);
    return g_error_matches(error, DJ_ERROR, DJ_ERROR_USAGE) ? DJ_EXIT_USAGE : DJ_EXIT_FAULT;
}

char **dj_cli_parse(const DjCliCommand *command, char **argv, const GOptionEntry *options,
                    guint least, guint most)
{
    g_autofree char *program = g_strconcat("dejeweled-cli ", command->name, NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_auto(GStrv) words = g_strdupv(argv);
    g_auto(GStrv) rest = NULL;
    const GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rest}, {NULL}};
    g_autoptr(GError) error = NULL;

    g_set_prgname(program);
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, command->details);
    g_option_context_add_main_entries(context, remaining, GETTEXT_PACKAGE);
    if (options)
        g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);

    if (!g_option_context_parse_strv(context, &words, &error))
        dj_cli_misused(command, "%s", error->message);
    else if ((rest ? g_strv_length(rest) : 0) < least)
        dj_cli_misused(command, _("expected %s"), _(command->arguments));
    else if (rest && g_strv_length(rest) > most)
        dj_cli_misused(command, _("unexpected argument “%s”"), rest[most]);
    else
        return rest ? g_steal_pointer(&rest) : g_new0(char *, 1);
    return NULL;
}

/* Other threads may be at work, so nothing is cleaned up. */
static void on_plugin_stopped(const DjModule *module, void *unused)
{
    dj_cli_say("%s: %s", module->path, module->fault);
    (void)fflush(NULL);
    _exit(DJ_EXIT_FAULT);
}

DjRegistry *dj_cli_registry(void)
{
    DjRegistry *registry = dj_registry_new();

    dj_registry_guard(registry, &(DjGuard){on_plugin_stopped});
    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        const DjModule *module = dj_registry_module(registry, i);
        if (module->failure)
            dj_cli_say(_("%s: skipped: %s"), module->path, module->failure);
    }
    return registry;
}

static DjPack *open_pack(const DjRegistry *registry, const char *path, GError **error)
{
    g_autoptr(DjPack) pack = dj_pack_load(registry, path, error);

    if (pack && dj_pack_n_levels(pack) == 0) {
        dj_fail_at(error, path, 0, _("it lists no levels"));
        return NULL;
    }
    return g_steal_pointer(&pack);
}

DjPack *dj_cli_open(const DjRegistry *registry, const char *path, GError **error)
{
    if (dj_path_is_pack(path))
        return open_pack(registry, path, error);

    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(DjLevel) level = dj_level_open(registry, path, notes, error);
    DjPack *pack = level ? dj_pack_new() : NULL;

    dj_cli_say_notes(notes);
    if (pack)
        dj_pack_add(pack, level);
    return pack;
}

const DjLevel *dj_cli_pick_level(const DjPack *pack, int number, GError **error)
{
    int count = dj_pack_n_levels(pack);

    if (number == 0 && count == 1)
        return dj_pack_level(pack, 0);
    if (number >= 1 && number <= count)
        return dj_pack_level(pack, number - 1);
    dj_refuse(error, _("choose a level from 1 to %d with --level"), count);
    return NULL;
}
