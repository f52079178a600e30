#include "player/adjustables.h"

#include <dejeweled/registry.h>
#include <glib/gi18n-lib.h>

#include "play/rules.h"

/* A player knows a part by the tool that made it: to them a spring is no rod. */
static const char *familiar_label(const DjLevel *level, const DjPartType *type)
{
    const char *label = NULL;

    for (int i = 0; i < type->n_tools; i++) {
        if (!dj_rules_allowance(level, type->tools[i].name))
            continue;
        if (label)
            return type->label;
        label = type->tools[i].label;
    }
    return label ? label : type->label;
}

static const char *label_or_name(const DjLevel *level, const char *label, const char *name)
{
    return label ? dj_registry_translate(dj_level_registry(level), label) : name;
}

static void describe_type(GString *text, const DjLevel *level, const DjPartType *type)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (int i = 0; i < type->n_properties; i++) {
        const DjProperty *property = &type->properties[i];

        if (!(property->flags & DJ_HIDDEN) && dj_rules_range(level, type->name, property->name))
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                                   label_or_name(level, property->label, property->name));
    }
    if (list->len == 0)
        return;
    if (text->len > 0)
        g_string_append_c(text, '\n');
    g_string_append_printf(text, _("%s: %s"),
                           label_or_name(level, familiar_label(level, type), type->name),
                           list->str);
}

char *dj_describe_adjustables(const DjLevel *level)
{
    GString *text = g_string_new(NULL);

    for (const DjPartType *const *type = dj_registry_types(dj_level_registry(level)); *type; type++)
        describe_type(text, level, *type);
    return g_string_free(text, FALSE);
}
