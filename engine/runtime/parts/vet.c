#include "parts/vet.h"

#include "base/i18n.h"
#include "parts/builtin.h"
#include "parts/core.h"
#include "parts/values.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define REFUSE(fault, ...) dj_fail(fault, DJ_ERROR_INVALID, __VA_ARGS__)

typedef struct {
    const DjRegistry *registry;
    DjTable *types, *tools; /* The names that this plugin has used so far. */
    DjFault *fault;
} Vet;

bool dj_name_vet(const char *name, DjFault *fault)
{
    return (name && strspn(name, LETTERS) > 0 && !name[strspn(name, LETTERS "0123456789_-.")]) ||
           REFUSE(fault,
                  _("“%s” is not a valid name: start with a letter, and go on with letters, "
                    "digits, “_”, “-” and “.”"),
                  name ? name : "");
}

static bool claim(DjTable *names, const char *name, bool is_taken, DjFault *fault)
{
    return (!is_taken && dj_table_claim(names, name)->number++ == 0) ||
           REFUSE(fault, _("the name “%s” is already taken"), name);
}

static bool is_core_attribute(const char *name)
{
    int count;
    const DjProperty *core = dj_core_properties(&count);

    for (int i = DJ_CORE_FIRST_NAME; i < count; i++)
        if (dj_text_equal(core[i].name, name))
            return true;
    return dj_words_contain("id on", name);
}

static bool declares(const DjProperty *properties, int count, const char *name, DjKind kind)
{
    for (int i = 0; i < count; i++)
        if (dj_text_equal(properties[i].name, name))
            return properties[i].kind == kind;
    return false;
}

static bool vet_property(const DjProperty *property, bool of_part, DjFault *fault)
{
    DjKind kind = property->kind;
    DjKind by_name = dj_kind_by_name_ending(property->name);

    if ((unsigned)kind > DJ_ASSET || ((property->flags & DJ_CARRIES) && kind != DJ_REFS))
        return REFUSE(fault, _("the property “%s” is of an unknown kind"), property->name);
    if (kind == DJ_CHOICE && !(property->choices && property->choices[0].name))
        return REFUSE(fault, _("the property “%s” has no choices"), property->name);
    if (of_part && by_name != (kind == DJ_REFS || kind == DJ_ASSET ? kind : DJ_TEXT))
        return REFUSE(fault,
                      _("the property “%s” is misnamed: references, and only they, end in “-ref”, "
                        "and assets in “-file”"),
                      property->name);
    return true;
}

bool dj_properties_vet(const DjProperty *properties, int count, bool of_part, DjFault *fault)
{
    DJ_AUTOFREE DjTable names = {0};

    for (int i = 0; i < count; i++) {
        const char *name = properties[i].name, *needs = properties[i].needs;

        if (!dj_name_vet(name, fault) ||
            !claim(&names, name, of_part && is_core_attribute(name), fault) ||
            !vet_property(&properties[i], of_part, fault))
            return false;
        if (needs && !declares(properties, count, needs, DJ_FLAG))
            return REFUSE(fault, _("the property “%s” needs “%s”, which is not a flag"), name,
                          needs);
    }
    return true;
}

static bool vet_tool_name(const Vet *vet, const char *name)
{
    return dj_name_vet(name, vet->fault) &&
           claim(vet->tools, name,
                 dj_registry_find_tool(vet->registry, name, NULL) ||
                     dj_registry_find_stamp(vet->registry, name),
                 vet->fault);
}

static bool vet_tool(const Vet *vet, const DjPartType *type, const DjTool *tool)
{
    if (!vet_tool_name(vet, tool->name))
        return false;
    if ((unsigned)tool->gesture > DJ_GESTURE_WHEELS)
        return REFUSE(vet->fault, _("the tool “%s” has an unknown gesture"), tool->name);
    if (tool->host && !declares(type->properties, type->n_properties, tool->host, DJ_REFS))
        return REFUSE(vet->fault, _("the host of the tool “%s” is not a property of references"),
                      tool->name);
    return true;
}

static bool vet_type(const Vet *vet, const DjPartType *type)
{
    if (!dj_name_vet(type->name, vet->fault) ||
        !claim(vet->types, type->name,
               dj_record_type(type->name) || dj_registry_find_type(vet->registry, type->name),
               vet->fault))
        return false;
    if (type->min_particles < 0 || type->max_particles < type->min_particles)
        return REFUSE(vet->fault, _("“%s” needs more particles than it allows"), type->name);
    if (((type->flags & DJ_IS_DISC) && (type->min_particles != 2 || type->max_particles != 2)) ||
        ((type->flags & DJ_IS_POLYGON) &&
         (type->min_particles < 3 || type->max_particles > DJ_MAX_CORNERS)))
        return REFUSE(vet->fault,
                      _("“%s” must be on 2 particles as a disc, or 3 to %d as a polygon"),
                      type->name, DJ_MAX_CORNERS);
    if (!dj_properties_vet(type->properties, type->n_properties, true, vet->fault))
        return false;
    for (int i = 0; i < type->n_tools; i++)
        if (!vet_tool(vet, type, &type->tools[i]))
            return false;
    for (int i = 0; i < type->n_actions; i++)
        if (!dj_name_vet(type->actions[i].name, vet->fault))
            return false;
    return true;
}

static bool vet_stamp(const Vet *vet, const DjStamp *stamp)
{
    return vet_tool_name(vet, stamp->name) &&
           dj_properties_vet(stamp->properties, stamp->n_properties, false, vet->fault) &&
           (stamp->make || REFUSE(vet->fault, _("the stamp “%s” makes nothing"), stamp->name));
}

bool dj_plugin_vet_abi(const DjPlugin *plugin, DjFault *fault)
{
    if (plugin->abi != DJ_ABI)
        return dj_fail(fault, DJ_ERROR_UNSUPPORTED,
                       _("it was built for plugin ABI %u, and this program has %d"), plugin->abi,
                       DJ_ABI);
    return plugin->size >= offsetof(DjPlugin, text_domain) + sizeof plugin->text_domain ||
           REFUSE(fault, _("its table is too small; define it with DJ_PLUGIN()"));
}

bool dj_plugin_vet(const DjPlugin *plugin, const DjRegistry *registry, DjFault *fault)
{
    DJ_AUTOFREE DjTable types = {0};
    DJ_AUTOFREE DjTable tools = {0};
    const Vet vet = {registry, &types, &tools, fault};

    if (!dj_plugin_vet_abi(plugin, fault))
        return false;
    for (int i = 0; plugin->types && plugin->types[i]; i++)
        if (!vet_type(&vet, plugin->types[i]))
            return false;
    for (int i = 0; plugin->stamps && plugin->stamps[i]; i++)
        if (!vet_stamp(&vet, plugin->stamps[i]))
            return false;
    return true;
}
