#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "cli.h"
#include "parts/values.h"

/* NULL if the property has no plain default. */
static char *default_of(const DjProperty *property)
{
    if (property->as_drawn || property->absent || (property->flags & DJ_REQUIRED))
        return NULL;
    return dj_value_format(property->kind, dj_property_default(property));
}

static void print_properties(const DjRegistry *registry, const DjProperty *properties, int count)
{
    for (int index = 0; index < count; index++) {
        const DjProperty *property = &properties[index];
        g_autofree char *fallback = default_of(property);
        g_autoptr(GString) line = g_string_new(property->name);
        if (fallback && fallback[0])
            g_string_append_printf(line, "=%s", fallback);
        if (property->unit)
            g_string_append_printf(line, " (%s)", property->unit);
        for (const DjChoice *choice = property->choices; choice && choice->name; choice++)
            g_string_append_printf(line, "%s%s%s", choice == property->choices ? " [" : "",
                                   choice->name, choice[1].name ? "|" : "]");
        dj_cli_print("      %-28s %s", line->str,
                     dj_registry_translate(registry, property->help ?: property->label));
    }
}

static void print_format(const DjRegistry *registry, const DjFormat *format)
{
    dj_cli_print(!format->write  ? _("  format %s: reads %s")
                 : !format->read ? _("  format %s: writes %s")
                                 : _("  format %s: reads and writes %s"),
                 format->name, format->extensions);
    print_properties(registry, format->properties, format->n_properties);
}

static void print_module(const DjRegistry *registry, const DjModule *module, bool in_full)
{
    const DjPlugin *plugin = module->plugin;

    dj_cli_print("%s: %s", module->name, module->path);
    if (module->hidden_by) {
        dj_cli_print(_("  hidden by %s"), module->hidden_by);
        return;
    }
    if (!plugin) {
        dj_cli_print(_("  skipped: %s"), module->failure);
        return;
    }
    for (const DjPartType *const *type = plugin->types; type && *type; type++) {
        dj_cli_print(_("  part %s: %s"), (*type)->name,
                     dj_registry_translate(registry, (*type)->label));
        print_properties(registry, (*type)->properties, in_full ? (*type)->n_properties : 0);
    }
    for (const DjStamp *const *stamp = plugin->stamps; stamp && *stamp; stamp++)
        dj_cli_print(_("  stamp %s: %s"), (*stamp)->name,
                     dj_registry_translate(registry, (*stamp)->label));
    for (const DjFormat *const *format = plugin->formats; format && *format; format++)
        print_format(registry, *format);
}

/* Leaves the object open. */
static void begin_item(JsonBuilder *json, const char *name, const char *label,
                       const DjProperty *properties, int count)
{
    json_builder_begin_object(json);
    dj_json_put_text(json, "name", name);
    dj_json_put_text(json, "label", label);
    json_builder_begin_array(json_builder_set_member_name(json, "properties"));
    for (int index = 0; index < count; index++) {
        const DjProperty *property = &properties[index];
        g_autofree char *fallback = default_of(property);
        json_builder_begin_object(json);
        dj_json_put_text(json, "name", property->name);
        dj_json_put_text(json, "kind", dj_kind_name(property->kind));
        dj_json_put_text(json, "unit", property->unit);
        dj_json_put_text(json, "default", fallback);
        dj_json_put_text(json, "help", property->help);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void add_tables(JsonBuilder *json, const DjPlugin *plugin)
{
    json_builder_begin_array(json_builder_set_member_name(json, "types"));
    for (const DjPartType *const *type = plugin->types; type && *type; type++) {
        begin_item(json, (*type)->name, (*type)->label, (*type)->properties, (*type)->n_properties);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);

    json_builder_begin_array(json_builder_set_member_name(json, "stamps"));
    for (const DjStamp *const *stamp = plugin->stamps; stamp && *stamp; stamp++) {
        begin_item(json, (*stamp)->name, (*stamp)->label, (*stamp)->properties,
                   (*stamp)->n_properties);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);

    json_builder_begin_array(json_builder_set_member_name(json, "formats"));
    for (const DjFormat *const *format = plugin->formats; format && *format; format++) {
        begin_item(json, (*format)->name, (*format)->label, (*format)->properties,
                   (*format)->n_properties);
        dj_json_put_text(json, "extensions", (*format)->extensions);
        dj_json_put_flag(json, "reads", (*format)->read);
        dj_json_put_flag(json, "writes", (*format)->write);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void print_json(const DjRegistry *registry)
{
    static const DjPlugin nothing = {0};
    g_autoptr(JsonBuilder) json = json_builder_new();

    json_builder_begin_object(json);
    json_builder_begin_array(json_builder_set_member_name(json, "modules"));
    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        const DjModule *module = dj_registry_module(registry, i);
        json_builder_begin_object(json);
        dj_json_put_text(json, "name", module->name);
        dj_json_put_text(json, "path", module->path);
        dj_json_put_text(json, "error", module->failure);
        add_tables(json, module->plugin ?: &nothing);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
    dj_cli_print_json(json);
}

static DjExit run(const DjCliCommand *command, char **argv)
{
    gboolean as_json = FALSE;
    gboolean in_full = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")},
        {"properties", 0, 0, G_OPTION_ARG_NONE, &in_full, N_("List each part type's properties")},
        {NULL},
    };
    g_auto(GStrv) none = dj_cli_parse(command, argv, options, 0, 0);

    if (!none)
        return DJ_EXIT_USAGE;

    g_autoptr(DjRegistry) registry = dj_registry_new();
    if (as_json)
        print_json(registry);
    for (int i = 0; !as_json && i < dj_registry_n_modules(registry); i++)
        print_module(registry, dj_registry_module(registry, i), in_full);
    return DJ_EXIT_OK;
}

const DjCliCommand dj_cli_plugins = {
    "plugins",
    NULL,
    N_("Lists the modules, with their part types and formats"),
    N_("Modules are loaded from the install folder, from dejeweled/plugins in your data folder, "
       "and\n"
       "from the folders in DEJEWELED_PLUGIN_PATH. A plugin is native code that runs with your "
       "rights."),
    run,
};
