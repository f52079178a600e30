#include "editor/panels/prefab-section.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "edit/select.h"
#include "level/prefab.h"

#define LABELS_KEY "dj-labels"

enum { MOST_LINES = 6 };

typedef struct {
    GtkWidget *aside, *overrides;
} Labels;

typedef struct {
    const DjRegistry *registry;
    GString *text;
    int count;
} Overrides;

static bool differ_in(const DjPart *a, const DjPart *b, const char *name)
{
    if (!dj_part_is_set(a, name) || !dj_part_is_set(b, name))
        return true;

    DJ_AUTOFREE char *first = dj_part_format(a, name);
    DJ_AUTOFREE char *second = dj_part_format(b, name);
    return !g_str_equal(first, second);
}

static char *list_differences(const DjRegistry *registry, const DjPart *own, const DjPart *model)
{
    GString *list = g_string_new(NULL);

    for (int i = 0; i < dj_part_n_set(own) + dj_part_n_set(model); i++) {
        bool is_own = i < dj_part_n_set(own);
        const DjProperty *property =
            is_own ? dj_part_nth_set(own, i) : dj_part_nth_set(model, i - dj_part_n_set(own));

        if (!(property->flags & DJ_HIDDEN) && (is_own || !dj_part_is_set(own, property->name)) &&
            differ_in(own, model, property->name))
            g_string_append_printf(
                list, "%s%s", list->len ? ", " : "",
                dj_registry_translate(registry, property->label ?: property->name));
    }
    return g_string_free(list->len ? list : g_string_append(list, _("changed")), FALSE);
}

static void note_override(int slot, const DjPart *own, const DjPart *model, void *data)
{
    Overrides *overrides = data;

    if (++overrides->count > MOST_LINES)
        return;

    g_autofree char *how = !own     ? g_strdup(_("deleted"))
                           : !model ? g_strdup(_("added"))
                                    : list_differences(overrides->registry, own, model);
    g_string_append_printf(overrides->text, "%s%s: %s", overrides->text->len ? "\n" : "",
                           own ? dj_part_id(own) : dj_part_model_id(model), how);
}

/* The overrides are whatever reverting would change. */
static char *describe_overrides(const DjLevel *level, const GPtrArray *instances)
{
    g_autoptr(DjLevel) reverted = dj_level_copy(level);
    Overrides overrides = {dj_level_registry(level), g_string_new(NULL)};

    dj_instances_revert(reverted, instances);
    dj_level_diff(level, reverted, note_override, &overrides);
    if (overrides.count == 0)
        g_string_append(overrides.text, _("No overrides"));
    else if (overrides.count > MOST_LINES)
        g_string_append(overrides.text, "\n…");
    return g_string_free(overrides.text, FALSE);
}

void dj_prefab_section_show(GtkWidget *section, const DjLevel *level, const GArray *slots)
{
    const Labels *labels = g_object_get_data(G_OBJECT(section), LABELS_KEY);
    g_autoptr(GPtrArray) instances = dj_level_instances_among(level, DJ_SLOTS(slots));
    guint count = instances->len;

    gtk_widget_set_visible(section, count > 0);
    if (count == 0)
        return;

    const DjInstance *first = instances->pdata[0];
    g_autofree char *aside =
        count == 1
            ? g_strdup(first->prefab)
            : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u selected", "%'u selected", count),
                              count);
    g_autofree char *overrides = count == 1 ? describe_overrides(level, instances) : g_strdup("");

    gtk_label_set_text(GTK_LABEL(labels->aside), aside);
    dj_text_show(labels->overrides, overrides);
}

static GtkWidget *button_new(const char *label, const char *action, const char *tooltip)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "action-name", action, "tooltip-text",
                        tooltip, "hexpand", TRUE, "focus-on-click", FALSE, NULL);
}

GtkWidget *dj_prefab_section_new(void)
{
    Labels labels = {dj_label_new("", "dim-label"), dj_note_new("", "dim-label")};
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *section = dj_section_new(_("Prefab"), labels.aside, content);

    gtk_label_set_xalign(GTK_LABEL(labels.aside), 1);
    gtk_box_append(
        GTK_BOX(content),
        dj_line_new(button_new(_("Edit"), "canvas.edit-prefab", _("Edit Prefab")),
                    button_new(_("Revert"), "canvas.revert-instance", _("Revert to Prefab")),
                    button_new(_("Unlink"), "canvas.unlink-instance", _("Unlink from Prefab")),
                    NULL));
    gtk_box_append(GTK_BOX(content), labels.overrides);
    gtk_widget_set_name(section, "prefab_section");
    g_object_set_data_full(G_OBJECT(section), LABELS_KEY, g_memdup2(&labels, sizeof labels),
                           g_free);
    return section;
}
