#include "editor/pack/pack-entry.h"

#include <glib/gi18n-lib.h>

#include "common/widgets.h"
#include "editor/fields/property-rows.h"
#include "editor/panels/add-menu.h"
#include "editor/panels/tool-names.h"
#include "game/allowances.h"
#include "level/level-private.h"
#include "parts/values.h"

struct _DjPackEntry {
    AdwBin parent_instance;
    const DjRegistry *registry;
    DjProject *project;
    DjPreviews *previews;
    char *path;
    DjPart *entry; /* A copy, which the rows change. */
    GtkWidget *rows, *unlocks;
};

G_DEFINE_FINAL_TYPE(DjPackEntry, dj_pack_entry_editor, ADW_TYPE_BIN)

static void store(DjPackEntry *self)
{
    int index = self->path ? dj_project_find_level(self->project, self->path) : -1;

    if (index < 0)
        return;
    DjPart *manifest = dj_part_copy(dj_project_manifest(self->project));
    dj_part_put_child(manifest, index, dj_part_copy(self->entry));
    dj_project_set_manifest(self->project, manifest);
}

static void set_unlocked(DjPackEntry *self, const char *tool, bool unlocked)
{
    g_auto(GStrv) before = dj_words_split(dj_part_text(self->entry, "unlocks"));
    g_autoptr(GString) after = g_string_new(NULL);

    for (char **name = before; *name; name++)
        if (!g_str_equal(*name, tool))
            g_string_append_printf(after, "%s ", *name);
    g_string_append(after, unlocked ? tool : "");
    dj_part_set_text(self->entry, "unlocks", g_strchomp(after->str));
    store(self);
}

static void on_add(GtkWidget *owner, const char *tool)
{
    set_unlocked(DJ_PACK_ENTRY(owner), tool, true);
}

static void on_remove(GtkWidget *button, DjPackEntry *self)
{
    set_unlocked(self, g_object_get_data(G_OBJECT(button), "dj-tool"), false);
}

static void offer_tool(DjPackEntry *self, GtkWidget *menu, GHashTable *offered, const char *name)
{
    DJ_AUTOFREE char *word = dj_unlock_word(name);

    if (!dj_words_contain(dj_part_text(self->entry, "unlocks"), word) &&
        g_hash_table_add(offered, g_strdup(word)))
        dj_add_menu_append(menu, word, dj_tool_label(self->registry, name));
}

static void fill_menu(GtkWidget *owner, GtkWidget *menu)
{
    DjPackEntry *self = DJ_PACK_ENTRY(owner);
    g_autoptr(GPtrArray) tools = dj_tool_names(self->registry);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < tools->len; i++)
        offer_tool(self, menu, offered, tools->pdata[i]);
    for (int i = 0; i < dj_project_n_levels(self->project); i++) {
        g_autofree char *path = dj_project_level_path(self->project, i);

        for (char **own = dj_previews_get(self->previews, path)->own_tools; own && *own; own++)
            offer_tool(self, menu, offered, *own);
    }
}

static void show_unlocks(DjPackEntry *self)
{
    const char *unlocks = dj_part_text(self->entry, "unlocks");
    g_auto(GStrv) tools = dj_words_split(unlocks);

    if (!dj_card_renew(self->unlocks, unlocks))
        return;
    for (char **tool = tools; *tool; tool++) {
        const char *label = dj_tool_label(self->registry, *tool);
        GtkWidget *remove = dj_remove_button_new(label);

        g_object_set_data_full(G_OBJECT(remove), "dj-tool", g_strdup(*tool), g_free);
        g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), self);
        dj_card_add(self->unlocks, dj_line_new(dj_label_new(label, NULL), remove, NULL));
    }
}

void dj_pack_entry_editor_show(DjPackEntry *self, DjProject *project, DjPreviews *previews,
                               int index)
{
    g_autofree char *path = index >= 0 ? dj_project_level_path(project, index) : NULL;

    if (g_strcmp0(path, self->path) != 0)
        dj_property_rows_apply(DJ_PROPERTY_ROWS(self->rows));
    g_set_object(&self->project, project);
    self->previews = previews;
    g_free(self->path);
    self->path = g_steal_pointer(&path);
    gtk_widget_set_visible(GTK_WIDGET(self), index >= 0);
    if (index < 0)
        return;
    dj_part_unref(self->entry);
    self->entry = dj_part_copy(dj_part_child(dj_project_manifest(project), index));
    dj_property_rows_set_options(DJ_PROPERTY_ROWS(self->rows), self->entry);
    show_unlocks(self);
}

void dj_pack_entry_editor_set_registry(DjPackEntry *self, const DjRegistry *registry)
{
    self->registry = registry;
}

static bool is_text(const DjProperty *property, void *data)
{
    return g_str_has_suffix(property->name, "-text");
}

GtkWidget *dj_pack_entry_editor_new(const DjRegistry *registry)
{
    DjPackEntry *self = g_object_new(DJ_TYPE_PACK_ENTRY, NULL);
    GtkWidget *column = dj_column_new();
    GtkWidget *add = dj_add_menu_new(_("Unlock a tool"), GTK_WIDGET(self), fill_menu, on_add);

    self->registry = registry;
    self->entry = dj_record_new("entry");
    self->rows = dj_property_rows_new_for_options(registry, self->entry);
    self->unlocks = dj_card_new(_("A tool that no level unlocks is there from the start."));
    dj_property_rows_set_filter(DJ_PROPERTY_ROWS(self->rows), is_text, NULL);
    g_signal_connect_swapped(self->rows, "changed", G_CALLBACK(store), self);
    gtk_box_append(GTK_BOX(column), dj_section_new(_("What players are told"), NULL, self->rows));
    gtk_box_append(GTK_BOX(column), dj_section_new(_("Winning it unlocks"), add, self->unlocks));
    adw_bin_set_child(ADW_BIN(self), column);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    DjPackEntry *self = DJ_PACK_ENTRY(object);

    g_clear_object(&self->project);
    dj_part_unref(self->entry);
    g_free(self->path);
    G_OBJECT_CLASS(dj_pack_entry_editor_parent_class)->finalize(object);
}

static void dj_pack_entry_editor_class_init(DjPackEntryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void dj_pack_entry_editor_init(DjPackEntry *self)
{
}
