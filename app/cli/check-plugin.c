#include <glib/gi18n-lib.h>

#include "audit/audit.h"
#include "cli.h"
#include "level/level-private.h"

void dj_audit_fail(DjAudit *audit, DjAuditKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!audit->fault[kind])
        audit->fault[kind] = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Prints and frees the findings. Returns whether all passed. */
static bool conclude(DjAudit *audit, const char *name)
{
    static const char *const titles[DJ_N_AUDITS] = {
        N_("gradients"),      N_("finite results"),  N_("scalar against vector"),
        N_("XML round trip"), N_("snapshot replay"), N_("repeatable export"),
    };
    bool passed = true;

    for (int kind = 0; kind < DJ_N_AUDITS; kind++) {
        g_autofree char *fault = audit->fault[kind];
        if (fault)
            dj_cli_print(_("%s: %s: FAILED: %s"), name, _(titles[kind]), fault);
        else if (audit->ran[kind])
            dj_cli_print(_("%s: %s: ok"), name, _(titles[kind]));
        passed = passed && !fault;
    }
    return passed;
}

static bool holds_type(const DjLevel *level, const DjPartType *type)
{
    dj_level_foreach(level, slot)
        if (dj_part_type(dj_level_get(level, slot)) == type)
            return true;
    return false;
}

static bool check_type(const DjRegistry *registry, const DjPartType *type, const DjPack *examples)
{
    DjAudit audit = {0};
    g_autoptr(GPtrArray) levels = dj_specimens_of_type(&audit, registry, type);
    g_autoptr(GError) refusal = NULL;

    for (int i = 0; i < dj_pack_n_levels(examples); i++)
        if (holds_type(dj_pack_level(examples, i), type))
            g_ptr_array_add(levels, dj_level_copy(dj_pack_level(examples, i)));
    dj_audit_defaults(&audit, type->properties, type->n_properties);
    /* A type may refuse some of the sample levels. */
    for (guint i = 0; i < levels->len; i++)
        if (dj_audit_replay(&audit, levels->pdata[i], refusal ? NULL : &refusal)) {
            dj_audit_kernels(&audit, levels->pdata[i], type);
            dj_audit_round_trip(&audit, levels->pdata[i]);
        }
    if (refusal && !audit.ran[DJ_AUDIT_REPLAY])
        dj_audit_fail(&audit, DJ_AUDIT_REPLAY,
                      _("no level could be made to run it (%s); give one with --level"),
                      refusal->message);
    return conclude(&audit, type->name);
}

static bool check_stamp(const DjRegistry *registry, const DjStamp *stamp)
{
    DjAudit audit = {0};
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) level = dj_level_new(registry);
    g_autoptr(GError) error = NULL;

    dj_level_set_name(level, stamp->name);
    stamp->make(level, options);
    dj_audit_defaults(&audit, stamp->properties, stamp->n_properties);
    if (dj_audit_replay(&audit, level, &error))
        dj_audit_round_trip(&audit, level);
    else
        dj_audit_fail(&audit, DJ_AUDIT_REPLAY, "%s", error->message);
    return conclude(&audit, stamp->name);
}

static bool check_format(const DjRegistry *registry, const DjFormat *format, const DjPack *examples)
{
    DjAudit audit = {0};
    g_autoptr(DjLevel) level = dj_level_new(registry);

    dj_level_add_particle(level, dj_vec(1, 2), "fixed=true");
    dj_audit_defaults(&audit, format->properties, format->n_properties);
    if (format->write)
        dj_audit_format(&audit, format, level);
    for (int i = 0; format->write && !audit.ran[DJ_AUDIT_EXPORT] && i < dj_pack_n_levels(examples);
         i++)
        dj_audit_format(&audit, format, dj_pack_level(examples, i));
    return conclude(&audit, format->name);
}

static bool check_plugin(const DjRegistry *registry, const DjPlugin *plugin, const DjPack *examples)
{
    bool passed = true;

    for (const DjPartType *const *type = plugin->types; type && *type; type++)
        passed = check_type(registry, *type, examples) && passed;
    for (const DjStamp *const *stamp = plugin->stamps; stamp && *stamp; stamp++)
        passed = check_stamp(registry, *stamp) && passed;
    for (const DjFormat *const *format = plugin->formats; format && *format; format++)
        passed = check_format(registry, *format, examples) && passed;
    return passed;
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    g_auto(GStrv) levels = NULL;
    const GOptionEntry options[] = {
        {"level", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &levels,
         N_("A level or pack with more uses of its types"), N_("FILE")},
        {NULL},
    };
    g_auto(GStrv) path = dj_cli_parse(command, argv, options, 1, 1);

    if (!path)
        return DJ_EXIT_USAGE;

    /* It is loaded first, so that its names win over those of an older copy that is installed. */
    g_autoptr(DjRegistry) registry = dj_registry_new_full((const char *const[]){NULL}, NULL);
    const DjModule *module = dj_registry_load(registry, path[0]);
    if (!module->plugin) {
        dj_cli_say("%s: %s", path[0], module->failure);
        return DJ_EXIT_FAULT;
    }
    dj_registry_load_usual(registry, NULL);

    g_autoptr(DjPack) examples = dj_pack_new();
    for (int i = 0; levels && levels[i]; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(DjPack) pack = dj_cli_open(registry, levels[i], &error);
        if (!pack)
            return dj_cli_failed(error);
        dj_pack_append(examples, pack);
    }
    return check_plugin(registry, module->plugin, examples) ? DJ_EXIT_OK : DJ_EXIT_FAULT;
}

const DjCliCommand dj_cli_check_plugin = {
    "check-plugin",
    N_("MODULE"),
    N_("Tests a plugin for the usual mistakes"),
    N_("Compares gradients with finite differences, over seeded poses and degenerate ones. Also "
       "checks\n"
       "for results that are not finite, scalar against vector, the XML round trip and snapshot "
       "replay.\n"
       "This runs the module's code, with your rights."),
    run,
};
