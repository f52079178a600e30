/* Finds the mistakes in a module's tables that would otherwise surface in somebody's level. */
#include "registry/vet.h"

#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "registry/builtin.h"
#include "registry/modules.h"
#include "registry/values.h"

typedef struct {
    const DjRegistry *registry;
    GHashTable *claimed; /* "space/name", for the names that this module has used so far. */
    char *fault;         /* The first. */
} Vet;

G_GNUC_PRINTF(2, 3) static bool fault(Vet *vet, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!vet->fault)
        vet->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

bool dj_name_is_valid(const char *name)
{
    return name && g_ascii_isalpha(name[0]) &&
           !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.")];
}

static bool is_name(Vet *vet, const char *name)
{
    return dj_name_is_valid(name) ||
           fault(vet,
                 _("“%s” is not a valid name: start with a letter, and go on with letters, "
                   "digits, “_”, “-” and “.”"),
                 name ? name : "");
}

static bool claim(Vet *vet, const char *space, const char *name, bool taken)
{
    if (taken || !g_hash_table_add(vet->claimed, g_strconcat(space, "/", name, NULL)))
        return fault(vet, _("the name “%s” is already taken"), name);
    return true;
}

static bool is_core_attribute(const char *name)
{
    int count;
    const DjProperty *core = dj_core_properties(&count);

    for (int i = 0; i < count; i++)
        if (g_str_equal(core[i].name, name))
            return true;
    return g_str_equal(name, "id") || g_str_equal(name, "on");
}

static void vet_property(Vet *vet, const DjProperty *property, bool of_part)
{
    DjKind kind = property->kind;
    DjKind by_name = dj_kind_by_name_ending(property->name);

    if ((unsigned)kind > DJ_ASSET)
        fault(vet, _("the property “%s” is of an unknown kind"), property->name);
    else if (kind == DJ_CHOICE && !(property->choices && property->choices[0].name))
        fault(vet, _("the property “%s” has no choices"), property->name);
    else if (of_part && by_name != (kind == DJ_REFS || kind == DJ_ASSET ? kind : DJ_TEXT))
        fault(vet,
              _("the property “%s” is misnamed: references, and only they, end in “-ref”, and "
                "assets in “-file”"),
              property->name);
}

static bool declares(const DjProperty *properties, int count, const char *name, DjKind kind)
{
    for (int i = 0; i < count; i++)
        if (g_strcmp0(properties[i].name, name) == 0)
            return properties[i].kind == kind;
    return false;
}

static void vet_properties(Vet *vet, const void *owner, const DjProperty *properties, int count,
                           bool of_part)
{
    g_autofree char *space = g_strdup_printf("%p", owner);

    for (int i = 0; i < count; i++) {
        const char *name = properties[i].name;
        if (is_name(vet, name) && claim(vet, space, name, of_part && is_core_attribute(name)))
            vet_property(vet, &properties[i], of_part);
        if (!vet->fault && properties[i].needs &&
            !declares(properties, count, properties[i].needs, DJ_FLAG))
            fault(vet, _("the property “%s” needs “%s”, which is not a flag"), name,
                  properties[i].needs);
    }
}

static void vet_tool_name(Vet *vet, const char *name)
{
    if (is_name(vet, name))
        claim(vet, "tool", name,
              dj_registry_find_tool(vet->registry, name, NULL) ||
                  dj_registry_find_stamp(vet->registry, name));
}

static void vet_tool(Vet *vet, const DjPartType *type, const DjTool *tool)
{
    vet_tool_name(vet, tool->name);
    if (vet->fault)
        return;
    if ((unsigned)tool->gesture > DJ_GESTURE_FILE)
        fault(vet, _("the tool “%s” has an unknown gesture"), tool->name);
    else if (tool->host && !declares(type->properties, type->n_properties, tool->host, DJ_REFS))
        fault(vet, _("the host of the tool “%s” is not a property of references"), tool->name);
}

static void vet_type(Vet *vet, const DjPartType *type)
{
    if (!is_name(vet, type->name))
        return;
    claim(vet, "type", type->name,
          dj_record_type(type->name) || dj_registry_find_type(vet->registry, type->name));
    if (type->min_particles < 0 || type->max_particles < type->min_particles)
        fault(vet, _("“%s” needs more particles than it allows"), type->name);
    vet_properties(vet, type, type->properties, type->n_properties, true);
    for (int i = 0; i < type->n_tools; i++)
        vet_tool(vet, type, &type->tools[i]);
    for (int i = 0; i < type->n_actions; i++)
        is_name(vet, type->actions[i].name);
}

static void vet_stamp(Vet *vet, const DjStamp *stamp)
{
    vet_tool_name(vet, stamp->name);
    vet_properties(vet, stamp, stamp->properties, stamp->n_properties, false);
    if (!vet->fault && !stamp->make)
        fault(vet, _("the stamp “%s” makes nothing"), stamp->name);
}

static void vet_format(Vet *vet, const DjFormat *format)
{
    if (!is_name(vet, format->name))
        return;
    claim(vet, "format", format->name, dj_registry_find_format(vet->registry, format->name));
    vet_properties(vet, format, format->properties, format->n_properties, false);
    if (!format->extensions || !(format->read || format->write))
        fault(vet, _("the format “%s” needs extensions, and must read or write"), format->name);
}

char *dj_plugin_vet(const DjPlugin *plugin, const DjRegistry *registry)
{
    if (plugin->abi != DJ_ABI)
        return g_strdup_printf(_("it was built for plugin ABI %u, and this program has %d"),
                               plugin->abi, DJ_ABI);
    if (plugin->size < offsetof(DjPlugin, text_domain) + sizeof plugin->text_domain)
        return g_strdup(_("its table is too small; define it with DJ_PLUGIN()"));

    g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Vet vet = {registry, claimed};

    for (int i = 0; plugin->types && plugin->types[i]; i++)
        vet_type(&vet, plugin->types[i]);
    for (int i = 0; plugin->stamps && plugin->stamps[i]; i++)
        vet_stamp(&vet, plugin->stamps[i]);
    for (int i = 0; plugin->formats && plugin->formats[i]; i++)
        vet_format(&vet, plugin->formats[i]);
    return vet.fault;
}
