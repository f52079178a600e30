#include "editor/canvas/tool-button.h"

#include <adwaita.h>

#include "render/editing.h"
#include "world/calls.h"

#define ICON_SIZE 32

typedef struct {
    char *name;
    DjRenderer *renderer;
    const DjRegistry *registry;
    DjIconFunc paint;
    DjLevel *clip; /* A saved stamp's parts, which are its icon. */
} Icon;

static void icon_free(void *data)
{
    Icon *icon = data;

    g_clear_pointer(&icon->clip, dj_level_free);
    g_free(icon->name);
    g_free(icon);
}

static void draw_thumbnail(const Icon *icon, cairo_t *cr)
{
    const int shrink = 3;
    DjCamera camera =
        dj_camera_fit(dj_level_bounds(icon->clip, NULL, 0), ICON_SIZE * shrink, ICON_SIZE * shrink);

    cairo_scale(cr, 1.0 / shrink, 1.0 / shrink);
    dj_renderer_draw_level(icon->renderer, cr, icon->clip, &camera, DJ_RENDER_DESIGN);
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data)
{
    const Icon *icon = data;
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());

    if (icon->clip)
        draw_thumbnail(icon, cr);
    else
        DJ_CALL_ICON(icon->registry, icon->paint, icon->name,
                     dj_renderer_draw_icon(icon->renderer, cr, icon->paint, ICON_SIZE,
                                           is_dark ? 0xe8ecf1ffU : DJ_INK));
}

static GtkWidget *icon_new(const DjToolEntry *entry, const DjRegistry *registry,
                           DjRenderer *renderer)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIZE,
                                   "content-height", ICON_SIZE, "halign", GTK_ALIGN_CENTER, NULL);
    Icon icon = {g_strdup(entry->name), renderer, registry, entry->icon,
                 entry->clip ? dj_level_copy(entry->clip) : NULL};

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_icon, g_memdup2(&icon, sizeof icon),
                                   icon_free);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
    return area;
}

static GtkWidget *caption_new(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "wrap", TRUE, "lines", 2, "justify", GTK_JUSTIFY_CENTER,
                                    "width-chars", 8, "max-width-chars", 8, NULL);

    gtk_widget_add_css_class(label, "caption");
    return label;
}

static char *tooltip_for(const DjToolEntry *entry)
{
    g_autofree char *title =
        entry->key ? g_strdup_printf("%s (%c)", entry->label, g_ascii_toupper(entry->key))
                   : g_strdup(entry->label);

    return g_strjoin("\n", title, *entry->hint ? entry->hint : NULL, NULL);
}

GtkWidget *dj_tool_button_new(const DjToolEntry *entry, const DjRegistry *registry,
                              DjRenderer *renderer)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    g_autofree char *tooltip = tooltip_for(entry);
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", entry->name, "child", box, "has-frame", FALSE,
                     "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);

    gtk_box_append(box, icon_new(entry, registry, renderer));
    gtk_box_append(box, caption_new(entry->label));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   entry->label, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, entry->hint,
                                   -1);
    return button;
}
