#include <dejeweled/world.h>
#include <glib/gi18n-lib.h>

#include "audit/audit.h"
#include "cli.h"
#include "level/level-private.h"

#define SPECIMENS_IN_TRIAL 2

typedef struct {
    DjRegistry *registry;
    const DjModule *module;
    const DjPack *examples;
    const void *table; /* The type, stamp or format that is being checked. */
} Subject;

/* The slot of the first part of the type, or -1. */
static int find_part(const DjLevel *level, const DjPartType *type)
{
    dj_level_foreach(level, slot)
        if (dj_part_type(dj_level_get(level, slot)) == type)
            return slot;
    return -1;
}

/* Returns whether the level runs. A type may refuse some of the specimens. */
static bool check_level(DjAudit *audit, const DjLevel *level, const DjPartType *type,
                        bool is_specimen, GError **refusal)
{
    int slot = find_part(level, type);
    g_autoptr(DjLevel) prompted = is_specimen ? dj_level_with_prompter(level, slot) : NULL;

    /* The canvas shows a part whether or not it can run. */
    dj_audit_callbacks(audit, prompted ?: level, slot);
    if (audit->is_trial || !dj_audit_replay(audit, level, refusal))
        return false;
    if (prompted)
        dj_audit_replay(audit, prompted, NULL);
    dj_audit_kernels(audit, level, type);
    dj_audit_round_trip(audit, level);
    return true;
}

static void check_type(DjAudit *audit, const void *data)
{
    const Subject *subject = data;
    const DjPartType *type = subject->table;
    g_autoptr(GPtrArray) specimens = dj_specimens_of_type(audit, subject->registry, type);
    g_autoptr(DjPack) running = dj_pack_new();
    g_autoptr(GError) refusal = NULL;

    dj_audit_tools(subject->registry, type);
    dj_audit_defaults(audit, type->properties, type->n_properties);
    for (guint i = 0; i < specimens->len && !(audit->is_trial && i == SPECIMENS_IN_TRIAL); i++)
        if (check_level(audit, specimens->pdata[i], type, true, refusal ? NULL : &refusal) &&
            !dj_specimen_names_asset(specimens->pdata[i]))
            dj_pack_add(running, specimens->pdata[i]);
    for (int i = 0; i < dj_pack_n_levels(subject->examples); i++) {
        const DjLevel *level = dj_pack_level(subject->examples, i);

        if (find_part(level, type) >= 0 &&
            check_level(audit, level, type, false, refusal ? NULL : &refusal))
            dj_pack_add(running, level);
    }
    if (refusal && !audit->ran[DJ_AUDIT_REPLAY])
        dj_audit_fail(audit, DJ_AUDIT_REPLAY,
                      _("no level could be made to run it (%s); give one with --level"),
                      refusal->message);
    dj_audit_browser(audit, subject->module, running);
}

static void check_stamp(DjAudit *audit, const void *data)
{
    const Subject *subject = data;
    const DjStamp *stamp = subject->table;
    g_autoptr(DjPart) options = dj_part_new_options(stamp->properties, stamp->n_properties);
    g_autoptr(DjLevel) level = dj_level_new(subject->registry);
    g_autoptr(GError) error = NULL;

    dj_level_set_name(level, stamp->name);
    dj_audit_icon(subject->registry, stamp->name, stamp->icon);
    DJ_CALL_TABLE(subject->registry, stamp, "make", stamp->make(level, options));
    if (audit->is_trial)
        return;
    dj_level_foreach(level, slot)
        dj_audit_attributes(audit, dj_level_get(level, slot), "make");
    dj_audit_defaults(audit, stamp->properties, stamp->n_properties);
    if (dj_audit_replay(audit, level, &error))
        dj_audit_round_trip(audit, level);
    else
        dj_audit_fail(audit, DJ_AUDIT_REPLAY, "%s", error->message);
}

static void check_format(DjAudit *audit, const void *data)
{
    const Subject *subject = data;
    const DjFormat *format = subject->table;
    g_autoptr(DjLevel) level = dj_level_new(subject->registry);

    dj_level_add_particle(level, dj_vec(1, 2), "fixed=true");
    dj_audit_defaults(audit, format->properties, format->n_properties);
    if (format->read)
        dj_audit_bad_files(audit, format, subject->registry);
    if (format->write)
        dj_audit_format(audit, format, level);
    for (int i = 0;
         format->write && !audit->ran[DJ_AUDIT_EXPORT] && i < dj_pack_n_levels(subject->examples);
         i++)
        dj_audit_format(audit, format, dj_pack_level(subject->examples, i));
}

typedef struct {
    Subject subject;
    bool is_trial, passed;
} Session;

/* A trial ends at its first fault. */
static void check(Session *session, const void *table, const char *name,
                  void (*checks)(DjAudit *audit, const void *subject))
{
    session->subject.table = table;
    if (session->passed || !session->is_trial)
        session->passed &= dj_audit_apart((DjAudit){name, session->is_trial},
                                          session->subject.registry, checks, &session->subject);
}

/* A format may do anything with what it is given, so it is not run unasked, in a trial. */
static bool check_plugin(Subject subject, bool is_trial)
{
    const DjPlugin *plugin = subject.module->plugin;
    Session session = {subject, is_trial, true};

    dj_registry_add(subject.registry, &dj_prompter_plugin, NULL);
    for (const DjPartType *const *type = plugin->types; type && *type; type++)
        check(&session, *type, (*type)->name, check_type);
    for (const DjStamp *const *stamp = plugin->stamps; stamp && *stamp; stamp++)
        if (!is_trial || dj_registry_find_stamp(subject.registry, (*stamp)->name))
            check(&session, *stamp, (*stamp)->name, check_stamp);
    for (const DjFormat *const *format = plugin->formats; !is_trial && format && *format; format++)
        check(&session, *format, (*format)->name, check_format);
    return session.passed;
}

static DjRegistry *registry_of_no_modules(void)
{
    return dj_registry_new_full((const char *const[]){NULL}, NULL);
}

static void check_loading(DjAudit *audit, const void *path)
{
    g_autoptr(DjRegistry) registry = registry_of_no_modules();

    dj_registry_load(registry, path);
}

static DjPack *open_examples(const DjRegistry *registry, char **paths, GError **error)
{
    g_autoptr(DjPack) examples = dj_pack_new();

    for (int i = 0; paths && paths[i]; i++) {
        g_autoptr(DjPack) pack = dj_cli_open(registry, paths[i], error);
        if (!pack)
            return NULL;
        dj_pack_append(examples, pack);
    }
    return g_steal_pointer(&examples);
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    g_auto(GStrv) levels = NULL;
    g_autofree char *trial = NULL;
    const GOptionEntry options[] = {
        {"level", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &levels,
         N_("A level or pack with more uses of its types"), N_("FILE")},
        /* The editor's, for a module that it has not met: "load", or "run" as well. It fails only
         * what would take the editor down, and prints only that. */
        {"trial", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &trial},
        {NULL},
    };
    g_auto(GStrv) path = dj_cli_parse(command, argv, options, 1, 1);

    if (!path)
        return DJ_EXIT_USAGE;
    if (!dj_audit_apart((DjAudit){path[0], trial != NULL}, NULL, check_loading, path[0]))
        return DJ_EXIT_FAULT;

    /* It is loaded first, so that its names win over those of an older copy that is installed. */
    g_autoptr(DjRegistry) registry = registry_of_no_modules();
    const DjModule *module = dj_registry_load(registry, path[0]);
    if (trial && (!module->plugin || g_str_equal(trial, "load")))
        return DJ_EXIT_OK;
    if (!module->plugin) {
        dj_cli_say("%s: %s", path[0], module->failure);
        return DJ_EXIT_FAULT;
    }
    if (trial)
        dj_registry_load_bundled(registry);
    else
        dj_registry_load_usual(registry, NULL, NULL, NULL);

    g_autoptr(GError) error = NULL;
    g_autoptr(DjPack) examples = open_examples(registry, levels, &error);
    if (!examples)
        return dj_cli_failed(error);
    return check_plugin((Subject){registry, module, examples}, trial != NULL) ? DJ_EXIT_OK
                                                                              : DJ_EXIT_FAULT;
}

const DjCliCommand dj_cli_check_plugin = {
    "check-plugin",
    N_("MODULE"),
    N_("Tests a plugin for the usual mistakes"),
    N_("Calls every callback on every stage, in a child process. Fails a crash, a hang, a "
       "misspelt\n"
       "property, a call in the wrong phase, an index out of range and a result that is not "
       "finite.\n"
       "Also checks gradients, scalar against vector, the XML round trip, snapshot replay, and\n"
       "WebAssembly against native. This runs the module's code, with your rights."),
    run,
};
