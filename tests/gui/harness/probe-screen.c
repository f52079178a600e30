/* Questions about the screen, and the stand-ins for other programs on it. */
#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>
#include <math.h>
#include <stdbool.h>

#include "questions.h"
#include "selector.h"

static Display *x_display(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

/* The window that keys should go to has the focus: a modal one if there is any. A menu's grab
 * takes the focus from its window. */
GVariant *ask_focused(const char *unused)
{
    g_autoptr(GPtrArray) windows = shown_windows();

    for (guint i = 0; i < windows->len; i++) {
        if (gtk_window_is_active(windows->pdata[i]))
            return DONE;
        if (gtk_window_get_modal(windows->pdata[i]))
            break;
    }
    return select_widget("GtkPopover") ? DONE : NULL;
}

/* In the screen's pixels, without the widget's own padding and border. */
static bool find_on_screen(GtkWidget *widget, graphene_rect_t *box)
{
    GtkNative *native = gtk_widget_get_native(widget);
    float scale = (float)gtk_widget_get_scale_factor(widget);
    double x, y, shift_x, shift_y;
    int left, top;
    Window child;

    if (gtk_widget_get_allocated_width(widget) == 0 ||
        !gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), 0, 0, &x, &y))
        return false;
    gtk_native_get_surface_transform(native, &shift_x, &shift_y);
    XTranslateCoordinates(x_display(), gdk_x11_surface_get_xid(gtk_native_get_surface(native)),
                          DefaultRootWindow(x_display()), 0, 0, &left, &top, &child);
    graphene_rect_init(
        box, (float)left + (float)(x + shift_x) * scale, (float)top + (float)(y + shift_y) * scale,
        (float)gtk_widget_get_width(widget) * scale, (float)gtk_widget_get_height(widget) * scale);
    return true;
}

/* Returns whether it had to. */
static bool scroll_into_view(GtkWidget *widget)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t bounds;

    if (!scroller || scroller == widget ||
        gtk_widget_get_native(scroller) != gtk_widget_get_native(widget) ||
        !gtk_widget_compute_bounds(widget, scroller, &bounds))
        return false;
    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    double before = gtk_adjustment_get_value(adjustment);
    double top = before + bounds.origin.y;

    gtk_adjustment_clamp_page(adjustment, top, top + bounds.size.height);
    return fabs(gtk_adjustment_get_value(adjustment) - before) >= 1;
}

GVariant *ask_box(const char *selector)
{
    GtkWidget *widget = select_widget(selector);
    graphene_rect_t box;

    if (!widget || !gtk_widget_is_sensitive(widget) || scroll_into_view(widget) ||
        !find_on_screen(widget, &box))
        return NULL;
    return g_variant_new("(dddd)", box.origin.x, box.origin.y, box.origin.x + box.size.width,
                         box.origin.y + box.size.height);
}

/* The box around the first widget found; or, for an empty selector, around all windows. */
static bool find_area(const char *selector, graphene_rect_t *area)
{
    g_autoptr(GPtrArray) widgets = select_widgets(selector);
    graphene_rect_t box;

    if (widgets->len == 0 || !find_on_screen(widgets->pdata[0], area))
        return false;
    for (guint i = 1; !*selector && i < widgets->len; i++)
        if (find_on_screen(widgets->pdata[i], &box))
            graphene_rect_union(area, &box, area);
    return true;
}

GVariant *ask_screenshot(const char *path_and_selector)
{
    g_auto(GStrv) words = g_strsplit(path_and_selector, "\n", 2);
    Screen *screen = DefaultScreenOfDisplay(x_display());
    graphene_rect_t area;

    if (!find_area(words[1] ? words[1] : "", &area))
        return NULL;
    cairo_surface_t *root = cairo_xlib_surface_create(
        x_display(), RootWindowOfScreen(screen), DefaultVisualOfScreen(screen),
        WidthOfScreen(screen), HeightOfScreen(screen));
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)area.size.width, (int)area.size.height);
    cairo_t *cr = cairo_create(picture);

    cairo_set_source_surface(cr, root, -area.origin.x, -area.origin.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    bool written = cairo_surface_write_to_png(picture, words[0]) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(picture);
    cairo_surface_destroy(root);
    return written ? DONE : NULL;
}

GVariant *ask_set_clipboard(const char *text)
{
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), text);
    return DONE;
}

/* Does what the passing of the double-click time would. */
GVariant *ask_end_clicks(const char *unused)
{
    g_autoptr(GPtrArray) widgets = select_widgets("GtkWidget");

    for (guint i = 0; i < widgets->len; i++) {
        g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widgets->pdata[i]);
        for (guint j = 0; j < g_list_model_get_n_items(controllers); j++) {
            g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, j);
            if (GTK_IS_GESTURE_CLICK(controller) && !gtk_gesture_is_active(GTK_GESTURE(controller)))
                gtk_event_controller_reset(controller);
        }
    }
    return DONE;
}

static void on_drag_action(GdkDrag *drag, GParamSpec *property, GtkWidget *label)
{
    if (gdk_drag_get_selected_action(drag))
        gtk_widget_add_css_class(label, "accepted");
}

static void on_drag_begin(GtkDragSource *source, GdkDrag *drag, GtkWidget *label)
{
    gtk_widget_add_css_class(label, "dragging");
    g_signal_connect(drag, "notify::selected-action", G_CALLBACK(on_drag_action), label);
}

/* A window that offers the file as a file manager does. Its label tells how the drag goes. */
GVariant *ask_offer_file(const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *list = g_strconcat(uri, "\r\n", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(list, strlen(list));
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("text/uri-list", bytes);
    GtkDragSource *source = g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "name", "offered_file", "label", "File",
                                    "width-request", 100, "height-request", 40, NULL);
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", label, NULL);

    g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), label);
    g_signal_connect_swapped(source, "drag-end", G_CALLBACK(gtk_widget_hide), window);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
    gtk_window_present(window);
    return DONE;
}
