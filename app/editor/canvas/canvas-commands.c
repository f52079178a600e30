/* The table of the canvas's commands, when each is available, and the menu that shows some. */
#include <glib/gi18n-lib.h>

#include "edit/bodies.h"
#include "edit/edit.h"
#include "editor/canvas/canvas-private.h"
#include "level/instances.h"

#define EDIT N_("Edit")
#define SELECT N_("Select")
#define ARRANGE N_("Arrange")
#define ALIGN N_("Align and Distribute")
#define ARRAY N_("Array")
#define VIEW N_("View")

static const DjCommand commands[] = {
    {"canvas.cut", N_("Cut"), EDIT, "<Control>x"},
    {"canvas.copy", N_("Copy"), EDIT, "<Control>c"},
    {"canvas.paste", N_("Paste"), EDIT, "<Control>v"},
    {"canvas.paste-in-place", N_("Paste in Place"), EDIT, "<Control><Shift>v"},
    {"canvas.duplicate", N_("Duplicate"), EDIT, "<Control>d"},
    {"canvas.delete", N_("Delete"), EDIT, "Delete|KP_Delete|BackSpace"},
    {"canvas.weld", N_("Weld Particles"), EDIT, "<Shift>w"},
    {"canvas.split", N_("Split"), EDIT, "<Shift>x"},
    {"canvas.add-corner", N_("Add Corner"), EDIT, "<Shift>c"},
    {"canvas.unite", N_("Unite Bodies"), EDIT, "<Shift>u"},
    {"canvas.subtract", N_("Subtract Top Body"), EDIT, "<Shift>d"},
    {"canvas.toggle-fixed", N_("Fix or Free"), EDIT, "<Shift>f"},
    {"canvas.trace-picture", N_("Add Body from Picture…"), EDIT},
    {"canvas.make-prefab", N_("Make Prefab…"), EDIT, "<Shift>k"},
    {"canvas.edit-prefab", N_("Edit Prefab"), EDIT},
    {"canvas.revert-instance", N_("Revert to Prefab"), EDIT},
    {"canvas.unlink-instance", N_("Unlink from Prefab"), EDIT},
    {"canvas.save-stamp", N_("Save as Stamp…"), EDIT},
    {"canvas.delete-stamp", N_("Delete Saved Stamp…"), EDIT},
    {"canvas.menu", N_("Show Canvas Menu"), EDIT, "Menu|<Shift>F10"},

    {"canvas.select-all", N_("Select All"), SELECT, "<Control>a"},
    {"canvas.select-none", N_("Select None"), SELECT, "<Control><Shift>a"},
    {"canvas.select-connected", N_("Select Connected"), SELECT, "<Control>l"},
    {"canvas.select-step(1)", N_("Select Next Part"), SELECT, "bracketright"},
    {"canvas.select-step(-1)", N_("Select Previous Part"), SELECT, "bracketleft"},

    {"canvas.transform", N_("Move, Rotate or Scale…"), ARRANGE, "<Control>m"},
    {"canvas.rotate(90)", N_("Rotate Left"), ARRANGE, "<Shift>l"},
    {"canvas.rotate(-90)", N_("Rotate Right"), ARRANGE, "<Shift>r"},
    {"canvas.flip::across", N_("Flip Horizontally"), ARRANGE, "<Shift>h"},
    {"canvas.flip::over", N_("Flip Vertically"), ARRANGE, "<Shift>v"},
    {"canvas.group", N_("Group Selection"), ARRANGE, "<Control>g"},
    {"canvas.ungroup", N_("Ungroup"), ARRANGE, "<Control><Shift>g"},

    {"canvas.align-x(0.0)", N_("Align Left"), ALIGN, "<Alt>a"},
    {"canvas.align-x(0.5)", N_("Align Centres Horizontally"), ALIGN, "<Alt>h"},
    {"canvas.align-x(1.0)", N_("Align Right"), ALIGN, "<Alt>d"},
    {"canvas.align-y(1.0)", N_("Align Top"), ALIGN, "<Alt>w"},
    {"canvas.align-y(0.5)", N_("Align Centres Vertically"), ALIGN, "<Alt>v"},
    {"canvas.align-y(0.0)", N_("Align Bottom"), ALIGN, "<Alt>s"},
    {"canvas.distribute-x::centres", N_("Distribute Centres Horizontally"), ALIGN, "<Alt>x"},
    {"canvas.distribute-y::centres", N_("Distribute Centres Vertically"), ALIGN, "<Alt>y"},
    {"canvas.distribute-x::gaps", N_("Make Horizontal Gaps Equal"), ALIGN},
    {"canvas.distribute-y::gaps", N_("Make Vertical Gaps Equal"), ALIGN},

    {"canvas.array-line", N_("Array Along a Line…"), ARRAY, "<Shift>a"},
    {"canvas.array-circle", N_("Array Round a Circle…"), ARRAY, "<Shift>o"},
    {"canvas.array-path", N_("Array Along a Path…"), ARRAY, "<Shift>p"},

    {"canvas.zoom::in", N_("Zoom In"), VIEW, "<Control>plus|<Control>equal|<Control>KP_Add"},
    {"canvas.zoom::out", N_("Zoom Out"), VIEW, "<Control>minus|<Control>KP_Subtract"},
    {"canvas.zoom::fit", N_("Zoom to Fit"), VIEW, "<Control>0"},
    {"canvas.zoom::selection", N_("Zoom to Selection"), VIEW, "<Shift>z"},
    {"canvas.show-grid", N_("Show Grid"), VIEW, "<Shift>g"},
    {"canvas.snap-to-grid", N_("Snap to Grid"), VIEW, "<Shift>s"},
    {"canvas.show-minimap", N_("Show Minimap"), VIEW, "<Shift>m"},
    {"canvas.set-box('')", N_("Set Level’s View from Canvas"), VIEW},
    {"canvas.clear-box('')", N_("Clear Level’s View"), VIEW},
    {"canvas.set-box::bounds-", N_("Set Level’s Bounds from Canvas"), VIEW},
    {"canvas.clear-box::bounds-", N_("Clear Level’s Bounds"), VIEW},
    {NULL},
};

const DjCommand *dj_canvas_commands(void)
{
    return commands;
}

GActionGroup *dj_canvas_actions(DjCanvas *self)
{
    return G_ACTION_GROUP(self->actions);
}

static void update_actions(DjCanvas *self)
{
    DjBoard *board = self->board;
    g_autoptr(GArray) selection = dj_board_selection(board);
    g_autoptr(GArray) plates = dj_select_plates(dj_board_level(board), DJ_SLOTS(selection));
    bool any = selection->len > 0;
    bool can_split = false, is_grouped = false, is_linked = false;
    int particles = 0;

    for (guint i = 0; i < selection->len; i++) {
        int slot = g_array_index(selection, int, i);
        particles += dj_part_is_particle(dj_level_get(dj_board_level(board), slot));
        can_split |= dj_edit_can_split(dj_board_level(board), slot);
        is_grouped |= *dj_part_text(dj_level_get(dj_board_level(board), slot), "group") != '\0';
        is_linked |= dj_part_model_id(dj_level_get(dj_board_level(board), slot)) != NULL;
    }
    dj_actions_enable(self->actions,
                      "cut copy duplicate delete select-connected transform rotate flip", any);
    dj_actions_enable(self->actions, "group make-prefab save-stamp toggle-fixed", any);
    dj_actions_enable(self->actions, "edit-prefab revert-instance unlink-instance", is_linked);
    dj_actions_enable(self->actions, "array-line array-circle array-path", any);
    dj_actions_enable(self->actions, "align-x align-y", selection->len > 1);
    dj_actions_enable(self->actions, "distribute-x distribute-y", selection->len > 2);
    dj_actions_enable(self->actions, "ungroup", is_grouped);
    dj_actions_enable(self->actions, "weld", particles > 1);
    dj_actions_enable(self->actions, "split", can_split);
    dj_actions_enable(self->actions, "unite subtract", plates->len > 1);
    dj_actions_enable(self->actions, "add-corner",
                      plates->len == 1 && dj_part_is_polygon(dj_level_get(dj_board_level(board),
                                                                          *(int *)plates->data)));
    dj_actions_enable(self->actions, "delete-stamp", dj_board_tool(board)->path != NULL);
}

static void add_section(GMenu *menu, const char *const *actions)
{
    g_autoptr(GMenu) section = g_menu_new();

    for (; *actions; actions++) {
        for (const DjCommand *command = commands; command->action; command++) {
            if (!g_pattern_match_simple(*actions, command->action + strlen("canvas.")))
                continue;
            g_autoptr(GMenuItem) item = g_menu_item_new(_(command->label), command->action);
            g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
            g_menu_append_item(section, item);
        }
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

/* A name may end in a wildcard. */
#define SECTION(menu, ...) add_section(menu, (const char *const[]){__VA_ARGS__, NULL})

static void add_arranging(GMenu *menu, bool can_align)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_autoptr(GMenu) align = g_menu_new();
    g_autoptr(GMenu) array = g_menu_new();

    SECTION(align, "align-x*");
    SECTION(align, "align-y*");
    SECTION(align, "distribute-*");
    SECTION(array, "array-*");
    if (can_align)
        g_menu_append_submenu(section, _(ALIGN), G_MENU_MODEL(align));
    g_menu_append_submenu(section, _(ARRAY), G_MENU_MODEL(array));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static GMenuModel *menu_new(guint n_selected)
{
    GMenu *menu = g_menu_new();

    if (n_selected > 0) {
        SECTION(menu, "cut", "copy", "paste*", "duplicate", "delete");
        SECTION(menu, "weld", "split", "add-corner", "unite", "subtract", "toggle-fixed",
                "select-connected");
        SECTION(menu, "transform", "flip*", "group", "ungroup");
        SECTION(menu, "make-prefab", "edit-prefab", "save-stamp");
        add_arranging(menu, n_selected > 1);
    } else {
        SECTION(menu, "paste*", "select-all", "trace-picture");
        SECTION(menu, "zoom::fit", "show-*", "snap-to-grid");
        SECTION(menu, "set-box*", "clear-box*");
    }
    return G_MENU_MODEL(menu);
}

void dj_canvas_show_menu(DjCanvas *self, DjVec pixels)
{
    g_autoptr(GArray) selection = dj_board_selection(self->board);
    g_autoptr(GMenuModel) model = menu_new(selection->len);

    g_clear_pointer(&self->menu, gtk_widget_unparent);
    self->menu = gtk_popover_menu_new_from_model(model);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    /* Beside the pointer, so that a tall menu which slides up to fit never lies under it. */
    gtk_popover_set_position(GTK_POPOVER(self->menu), GTK_POS_RIGHT);
    gtk_widget_set_valign(self->menu, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                &(GdkRectangle){(int)pixels.x, (int)pixels.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void show_menu(GSimpleAction *action, GVariant *parameter, void *self)
{
    dj_canvas_show_menu(self, dj_canvas_focus_point(self));
}

static void take_tool(GSimpleAction *action, GVariant *name, void *self)
{
    dj_canvas_set_tool(self, g_variant_get_string(name, NULL));
    gtk_widget_grab_focus(self);
}

void dj_canvas_add_actions(DjCanvas *self)
{
    static const GActionEntry entries[] = {{"menu", show_menu}, {"tool", take_tool, "s"}};
    DjDocument *document = dj_board_document(self->board);

    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, DJ_COUNT(entries), self);
    dj_canvas_add_view_actions(self);
    dj_canvas_add_select_actions(self);
    dj_canvas_add_edit_actions(self);
    dj_canvas_add_body_actions(self);
    dj_canvas_add_arrange_actions(self);
    dj_canvas_add_clipboard_actions(self);
    dj_canvas_add_file_actions(self);
    dj_canvas_add_prefab_actions(self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "canvas", dj_canvas_actions(self));

    g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(update_actions), self);
    g_signal_connect_swapped(document, "settled", G_CALLBACK(update_actions), self);
    g_signal_connect(self, "notify::tool", G_CALLBACK(update_actions), NULL);
    update_actions(self);
}
