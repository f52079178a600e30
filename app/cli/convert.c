#include "convert/convert.h"

#include <glib/gi18n-lib.h>

#include "cli.h"
#include "level/merge.h"
#include "level/origin.h"
#include "level/prefab.h"
#include "modules/error.h"
#include "modules/modules.h"

typedef struct {
    const DjRegistry *registry;
    char **inputs;
    const char *output;
    const DjFormat *reader; /* From --format; otherwise each input's extension decides. */
    const DjFormat *writer; /* NULL for a level file. */
    char **settings;        /* "key=value" */
    char **included;
    int level_number;
    gboolean unverified;
} Conversion;

static const DjFormat *reader_for(const Conversion *conversion, const char *path)
{
    if (dj_path_has_extension(path, "djlevel") || dj_path_is_pack(path))
        return NULL;
    return conversion->reader ?: dj_registry_format_for_path(conversion->registry, path, false);
}

/* The option that a "key=value" names, if the format has it in this direction. */
static const DjProperty *option_of(const DjFormat *format, bool writing, const char *setting)
{
    g_autofree char *key = g_strndup(setting, strcspn(setting, "="));

    for (int i = 0; format && i < format->n_properties; i++)
        if (g_str_equal(format->properties[i].name, key) &&
            !(format->properties[i].flags & (writing ? DJ_IMPORT_ONLY : DJ_EXPORT_ONLY)))
            return &format->properties[i];
    return NULL;
}

static bool settings_are_known(const Conversion *conversion, GError **error)
{
    for (char **setting = conversion->settings; setting && *setting; setting++) {
        bool known = option_of(conversion->writer, true, *setting);
        for (char **input = conversion->inputs; *input; input++)
            known = known || option_of(reader_for(conversion, *input), false, *setting);
        if (!strchr(*setting, '='))
            return dj_refuse(error, _("--set %s: expected key=value"), *setting);
        if (!known)
            return dj_refuse(
                error,
                _("--set %s: these formats have no such option; “dejeweled-cli plugins” "
                  "lists those that they have"),
                *setting);
    }
    return true;
}

static DjPart *options_for(const Conversion *conversion, const DjFormat *format, bool writing,
                           GError **error)
{
    g_autoptr(DjPart) options = dj_part_new_options(format->properties, format->n_properties);

    for (char **setting = conversion->settings; setting && *setting; setting++) {
        const DjProperty *option = option_of(format, writing, *setting);
        g_autoptr(GError) fault = NULL;
        if (option && !dj_part_parse(options, option->name, strchr(*setting, '=') + 1, &fault)) {
            dj_refuse(error, "--set %s", fault->message);
            return NULL;
        }
    }
    return g_steal_pointer(&options);
}

/* Adds to the error the option that would settle what the format has asked. */
static void advise(const DjProperty *option, GError *error)
{
    g_autoptr(GString) values = g_string_new(option->choices ? NULL : "…");
    g_autofree char *cause = error->message;

    /* The first choice is the default, which has settled nothing. */
    for (int i = 1; option->choices && option->choices[i].name; i++)
        g_string_append_printf(values, "%s%s", i > 1 ? "|" : "", option->choices[i].name);
    /* Translators: what is unclear about a file, then an option and the values that it takes. */
    error->message = g_strdup_printf(_("%s; add --set %s=%s"), cause, option->name, values->str);
}

static bool import(const Conversion *conversion, char **paths, guint count, DjLevel *level,
                   GError **error)
{
    const DjFormat *format = reader_for(conversion, paths[0]);
    g_autoptr(DjPart) options = options_for(conversion, format, false, error);
    g_auto(DjJob) job = {format, options, .progress = dj_cli_show_progress};
    g_autofree const char **list = g_new0(const char *, count + 1);

    memcpy(list, paths, count * sizeof *list);
    bool imported = options && dj_import(&job, list, level, error);
    if (!imported && job.question.option && error)
        advise(job.question.option, *error);
    dj_cli_say_notes(job.notes);
    return imported;
}

/* The level, with any assets that lie in a pack unpacked beside the level file that is written. */
static DjLevel *take_out(const Conversion *conversion, const DjLevel *level, bool is_merged,
                         GError **error)
{
    if (conversion->writer && !is_merged)
        return dj_level_copy(level);
    if (conversion->writer && dj_level_has_packed_assets(level)) {
        dj_fail_at(error, dj_level_name(level), 0,
                   _("its assets lie in the pack; merge into a .djlevel first, and export that"));
        return NULL;
    }

    g_autofree char *stem = g_strdup(conversion->output);
    if (!conversion->writer)
        *strrchr(stem, '.') = '\0';

    g_autofree char *folder = g_strconcat(stem, "-assets", NULL);
    return dj_level_unpack(level, folder, error);
}

static bool add_level_file(const Conversion *conversion, const char *path, bool is_merged,
                           DjLevel **level, GError **error)
{
    g_autoptr(DjPack) pack = dj_cli_open(conversion->registry, path, error);
    const DjLevel *chosen = pack ? dj_cli_pick_level(pack, conversion->level_number, error) : NULL;
    g_autoptr(DjLevel) added = chosen ? take_out(conversion, chosen, is_merged, error) : NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);

    if (!added)
        return false;
    if (*level)
        dj_level_merge(*level, added, notes);
    else
        *level = g_steal_pointer(&added);
    dj_cli_say_notes(notes);
    return true;
}

/* Reads the inputs into one level. A run of files in one format is one import. */
static DjLevel *merge(const Conversion *conversion, char **inputs, GError **error)
{
    g_autoptr(DjLevel) level = NULL;
    bool is_merged = inputs[1] != NULL;

    for (guint count; *inputs; inputs += count) {
        const DjFormat *format = reader_for(conversion, *inputs);
        for (count = 1; format && inputs[count] && reader_for(conversion, inputs[count]) == format;)
            count++;
        if (format && !level) {
            level = dj_level_new(conversion->registry);
            dj_level_set_name(level, *inputs);
        }
        if (format ? !import(conversion, inputs, count, level, error)
                   : !add_level_file(conversion, *inputs, is_merged, &level, error))
            return NULL;
    }
    return g_steal_pointer(&level);
}

static bool add_merged(const Conversion *conversion, char **inputs, DjPack *pack, GError **error)
{
    g_autoptr(DjLevel) level = merge(conversion, inputs, error);

    if (level)
        dj_pack_add(pack, level);
    return level != NULL;
}

/* Each input is a level of its own. If the first is a pack, its title and author are kept. */
static DjPack *gather(const Conversion *conversion, GError **error)
{
    g_autoptr(DjPack) pack = NULL;

    for (char **input = conversion->inputs; *input; input++) {
        bool is_whole_pack = dj_path_is_pack(*input) && conversion->level_number == 0;
        g_autoptr(DjPack) next =
            is_whole_pack ? dj_cli_open(conversion->registry, *input, error) : dj_pack_new();
        if (!next ||
            (!is_whole_pack && !add_merged(conversion, (char *[]){*input, NULL}, next, error)))
            return NULL;
        if (pack)
            dj_pack_append(pack, next);
        else
            pack = g_steal_pointer(&next);
    }
    return g_steal_pointer(&pack);
}

static bool export(const Conversion *conversion, GError **error)
{
    const DjFormat *format = conversion->writer;
    bool holds_pack = format->flags & DJ_HOLDS_PACK;
    g_autoptr(DjPart) options = options_for(conversion, format, true, error);
    g_autoptr(DjPack) pack = !options     ? NULL
                             : holds_pack ? gather(conversion, error)
                                          : dj_pack_new();
    g_auto(DjJob) job = {format, options, conversion->unverified, .progress = dj_cli_show_progress,
                         .included = (const char *const *)conversion->included};

    if (!pack || (!holds_pack && !add_merged(conversion, conversion->inputs, pack, error)))
        return false;
    if (!dj_export(&job, pack, conversion->output, error)) {
        if (job.withheld && error) {
            g_autofree char *list = (*error)->message;
            (*error)->message = g_strconcat(
                list, "\n", _("Nothing was exported. --include PATH admits a file or a folder."),
                NULL);
        }
        return false;
    }
    dj_cli_say_notes(job.notes);
    return true;
}

static bool unpack(const Conversion *conversion, GError **error)
{
    if (conversion->inputs[1] || !dj_path_is_exported_pack(conversion->inputs[0]))
        return dj_refuse(error, _("only one .djpack can be unpacked into a folder"));

    g_autoptr(DjPack) pack = dj_pack_load(conversion->registry, conversion->inputs[0], error);
    g_autofree char *project = pack ? dj_pack_unpack(pack, conversion->output, error) : NULL;
    if (project)
        dj_cli_print("%s", project);
    return project != NULL;
}

/* --format names the output's format, unless that is a level file or the format only reads. */
static bool choose_formats(Conversion *conversion, const char *name, GError **error)
{
    const DjFormat *named = name ? dj_registry_find_format(conversion->registry, name) : NULL;
    bool to_level = dj_path_has_extension(conversion->output, "djlevel");

    if (name && !named)
        return dj_refuse(error, _("there is no format “%s”; “dejeweled-cli plugins” lists them"),
                         name);
    if (named && to_level && !named->read)
        return dj_refuse(error, _("the format “%s” can be exported, but not imported"), name);
    if (named && (to_level || !named->write))
        conversion->reader = named;
    else
        conversion->writer = named;
    if (!conversion->writer && !to_level)
        conversion->writer =
            dj_registry_format_for_path(conversion->registry, conversion->output, true);
    return conversion->writer || to_level ||
           dj_refuse(error, _("%s: no format writes files of this kind; name one with --format"),
                     conversion->output);
}

static bool included_exist(const Conversion *conversion, GError **error)
{
    for (char **path = conversion->included; path && *path; path++)
        if (!g_file_test(*path, G_FILE_TEST_EXISTS))
            return dj_refuse(error, _("--include %s: there is no such file or folder"), *path);
    return true;
}

static bool convert(Conversion *conversion, const char *format, GError **error)
{
    if (g_str_has_suffix(conversion->output, "/"))
        return unpack(conversion, error);
    if (!choose_formats(conversion, format, error) || !settings_are_known(conversion, error) ||
        !included_exist(conversion, error))
        return false;
    if (conversion->writer)
        return export(conversion, error);

    g_autoptr(DjLevel) level = merge(conversion, conversion->inputs, error);
    bool leaves_prefabs = level && dj_level_leave_prefabs(level, conversion->output) > 0;
    if (!level || !dj_level_save(level, conversion->output, error))
        return false;
    if (leaves_prefabs)
        dj_cli_say("%s: %s", conversion->output,
                   _("This copy is outside its prefabs’ project, so it is unlinked from them."));

    g_autoptr(GError) fault = NULL;
    dj_level_set_home(level, conversion->output, NULL);
    if (!dj_level_check_prefabs(level, NULL, &fault))
        dj_cli_say("%s: %s", conversion->output, fault->message);
    return true;
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *format = NULL;
    g_auto(GStrv) settings = NULL;
    g_auto(GStrv) included = NULL;
    Conversion conversion = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file to write"), N_("OUT")},
        {"format", 'f', 0, G_OPTION_ARG_STRING, &format,
         N_("The format, if the extension does not say"), N_("NAME")},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings, N_("An option of the format"),
         N_("KEY=VALUE")},
        {"level", 0, 0, G_OPTION_ARG_INT, &conversion.level_number,
         N_("Which level of a pack, from 1"), "N"},
        {"include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &included,
         N_("Admit a file or folder that is outside the project, or undeclared"), N_("PATH")},
        {"unverified", 0, 0, G_OPTION_ARG_NONE, &conversion.unverified,
         N_("Export a pack even if a level is not shown to be winnable")},
        {NULL},
    };
    g_auto(GStrv) inputs = dj_cli_parse(command, argv, options, 1, G_MAXUINT);

    if (!inputs)
        return DJ_EXIT_USAGE;
    if (!output)
        return dj_cli_misused(command, _("name the file to write with -o"));

    g_autoptr(DjRegistry) registry = dj_cli_registry();
    g_autoptr(GError) error = NULL;
    conversion.registry = registry;
    conversion.inputs = inputs;
    conversion.output = output;
    conversion.settings = settings;
    conversion.included = included;
    if (convert(&conversion, format, &error))
        return DJ_EXIT_OK;

    DjExit status = dj_cli_failed(error);
    if (g_error_matches(error, DJ_ERROR, DJ_ERROR_UNPROVEN))
        dj_cli_say(_("Nothing was exported. --unverified exports all the same."));
    return status;
}

const DjCliCommand dj_cli_convert = {
    "convert",
    N_("IN… -o OUT"),
    N_("Imports and exports levels and packs"),
    N_("Formats go by extension; “dejeweled-cli plugins” lists them with their options.\n"
       "Several inputs become the levels of a pack or, if OUT holds one level, are merged.\n"
       "An OUT that ends in “/” is a folder into which a .djpack is unpacked for editing.\n\n"
       "Examples:\n"
       "  dejeweled-cli convert bridge.xsp -o bridge.djlevel\n"
       "  dejeweled-cli convert swing.djlevel -o swing.png --set time=1.5 --set width=800\n"
       "  dejeweled-cli convert first.djproject -o first.djpack"),
    run,
};
