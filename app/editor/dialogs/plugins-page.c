#include "editor/dialogs/plugins-page.h"

#include <dejeweled/format.h>
#include <glib/gi18n-lib.h>

#include "common/settings.h"
#include "common/widgets.h"
#include "modules/modules.h"

/* One module's switch, and the setting behind it. */
typedef struct {
    const DjModule *module;
    GSettings *settings;
    GtkWidget *toggle, *pending;
} ModuleSwitch;

static void show_pending(ModuleSwitch *self)
{
    bool off = !gtk_switch_get_active(GTK_SWITCH(self->toggle));

    gtk_widget_set_visible(self->pending, off != self->module->switched_off);
}

static void on_switched(ModuleSwitch *self)
{
    dj_settings_set_listed(self->settings, DJ_SWITCHED_OFF_KEY, self->module->name,
                           !gtk_switch_get_active(GTK_SWITCH(self->toggle)));
    show_pending(self);
}

static void module_switch_free(void *data, GClosure *closure)
{
    ModuleSwitch *self = data;

    g_object_unref(self->settings);
    g_free(self);
}

static ModuleSwitch *module_switch_new(const DjModule *module, GSettings *settings)
{
    g_auto(GStrv) off = g_settings_get_strv(settings, DJ_SWITCHED_OFF_KEY);
    ModuleSwitch *self = g_new(ModuleSwitch, 1);

    *self =
        (ModuleSwitch){module, g_object_ref(settings),
                       g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "active",
                                    !g_strv_contains((const char *const *)off, module->name),
                                    "sensitive", g_utf8_validate(module->name, -1, NULL), NULL),
                       dj_note_new(_("This takes effect when Dejeweled next starts."), "accent")};
    g_signal_connect_data(self->toggle, "notify::active", G_CALLBACK(on_switched), self,
                          module_switch_free, G_CONNECT_SWAPPED);
    show_pending(self);
    return self;
}

/* ---- What a module adds ---- */

typedef enum { PARTS, STAMPS, IMPORTS, EXPORTS, N_LISTS } List;

static void append_label(GString *list, const DjRegistry *registry, const char *label,
                         const char *name)
{
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "",
                           label ? dj_registry_translate(registry, label) : name);
}

static void add_contents(GtkBox *box, const DjRegistry *registry, const DjPlugin *plugin)
{
    const char *headings[N_LISTS] = {_("Parts:"), _("Stamps:"), _("Imports:"), _("Exports:")};
    GString *lists[N_LISTS];

    for (int i = 0; i < N_LISTS; i++)
        lists[i] = g_string_new(NULL);
    for (const DjPartType *const *type = plugin->types; type && *type; type++)
        append_label(lists[PARTS], registry, (*type)->label, (*type)->name);
    for (const DjStamp *const *stamp = plugin->stamps; stamp && *stamp; stamp++)
        append_label(lists[STAMPS], registry, (*stamp)->label, (*stamp)->name);
    for (const DjFormat *const *format = plugin->formats; format && *format; format++) {
        if ((*format)->read)
            append_label(lists[IMPORTS], registry, (*format)->label, (*format)->name);
        if ((*format)->write)
            append_label(lists[EXPORTS], registry, (*format)->label, (*format)->name);
    }
    for (int i = 0; i < N_LISTS; i++) {
        g_autofree char *line = g_strjoin(" ", headings[i], lists[i]->str, NULL);

        if (lists[i]->len > 0)
            gtk_box_append(box, dj_note_new(line, NULL));
        g_string_free(lists[i], TRUE);
    }
}

/* The page shows the modules as they were when it opened, so it closes. */
static void on_load_again(GtkWidget *button, const DjModule *module)
{
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "forgive-plugin",
                                   g_variant_new_bytestring(module->path));
    gtk_window_close(GTK_WINDOW(gtk_widget_get_root(button)));
}

static GtkWidget *load_again_button_new(const DjModule *module)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Load Again"), "halign", GTK_ALIGN_START, NULL);

    g_signal_connect(button, "clicked", G_CALLBACK(on_load_again), (void *)module);
    return button;
}

static GtkWidget *module_row_new(const DjRegistry *registry, const DjModule *module,
                                 const ModuleSwitch *control)
{
    GtkBox *text = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    g_autofree char *path = g_filename_display_name(module->path);
    g_autofree char *title = module->plugin && module->plugin->label
                                 ? g_strdup(dj_registry_translate(registry, module->plugin->label))
                                 : g_filename_display_name(module->name);
    g_autofree char *switch_name = g_strdup_printf(_("Load “%s”"), title);

    gtk_box_append(text, dj_label_new(title, "heading"));
    if (module->plugin) {
        add_contents(text, registry, module->plugin);
    } else if (module->failure) {
        g_autofree char *failure = g_utf8_make_valid(module->failure, -1);
        gtk_box_append(text, dj_note_new(failure, "error"));
        gtk_box_append(text, load_again_button_new(module));
    } else if (module->hidden_by) {
        g_autofree char *other = g_filename_display_name(module->hidden_by);
        g_autofree char *note = g_strdup_printf(_("Hidden by %s."), other);
        gtk_box_append(text, dj_note_new(note, NULL));
    } else {
        gtk_box_append(text, dj_note_new(_("Switched off."), NULL));
    }
    gtk_box_append(text, dj_note_new(path, "dj-state"));
    gtk_box_append(text, control->pending);
    dj_name_widget(control->toggle, switch_name);
    return g_object_new(ADW_TYPE_PREFERENCES_ROW, "use-markup", FALSE, "title", title,
                        "activatable", FALSE, "css-classes", (const char *[]){"dj-module", NULL},
                        "child", dj_line_new(GTK_WIDGET(text), control->toggle, NULL), NULL);
}

static AdwPreferencesGroup *add_group(GtkWidget *page, const char *title)
{
    AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

    adw_preferences_page_add(ADW_PREFERENCES_PAGE(page), group);
    return group;
}

static void add_modules(GtkWidget *page, const char *title, bool failed, const DjRegistry *registry,
                        GSettings *settings)
{
    AdwPreferencesGroup *group = NULL;

    for (int i = 0; i < dj_registry_n_modules(registry); i++) {
        const DjModule *module = dj_registry_module(registry, i);

        if ((module->failure != NULL) != failed)
            continue;
        if (!group)
            group = add_group(page, title);
        adw_preferences_group_add(
            group, module_row_new(registry, module, module_switch_new(module, settings)));
    }
}

static void add_warning(GtkWidget *page)
{
    GtkWidget *card = dj_card_new(NULL);
    g_autofree char *folder = dj_user_plugin_folder();
    g_autofree char *shown = g_filename_display_name(folder);
    g_autofree char *text = g_strdup_printf(
        _("A plugin is native code that runs with your rights: it can read, change and send "
          "anything that you can. Install only plugins that you trust.\n\nYour own go in %s."),
        shown);

    gtk_widget_add_css_class(dj_card_add(card, dj_status_line_new(DJ_STATUS_WARNING, text)),
                             "dj-module");
    adw_preferences_group_add(add_group(page, ""), card);
}

GtkWidget *dj_plugins_page_new(const DjRegistry *registry, GSettings *settings)
{
    GtkWidget *page = g_object_new(ADW_TYPE_PREFERENCES_PAGE, "title", _("Plugins"), "icon-name",
                                   "application-x-addon-symbolic", NULL);

    add_warning(page);
    add_modules(page, _("Could not be loaded"), true, registry, settings);
    add_modules(page, _("Installed"), false, registry, settings);
    return page;
}
