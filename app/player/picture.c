#include "player/picture.h"

#include <dejeweled/render.h>

#include "common/graphics.h"

cairo_t *dj_page_begin(GtkWidget *widget)
{
    int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, MAX(1, gtk_widget_get_width(widget)) * scale,
        MAX(1, gtk_widget_get_height(widget)) * scale);

    cairo_surface_set_device_scale(surface, scale, scale);

    cairo_t *cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    return cr;
}

GdkTexture *dj_page_finish(cairo_t *cr)
{
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cr));

    cairo_destroy(cr);
    return dj_texture_from_surface(surface);
}

void dj_page_show(GtkWidget *widget, GtkSnapshot *snapshot, GdkTexture *page)
{
    gtk_snapshot_append_texture(snapshot, page,
                                &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                                    (float)gtk_widget_get_height(widget)));
}

struct _DjLevelPicture {
    GtkWidget parent_instance;
    int level;
    GdkTexture *page; /* Or NULL. */
    GtkWidget *scroller;
};

G_DEFINE_FINAL_TYPE(DjLevelPicture, dj_level_picture, GTK_TYPE_WIDGET)

static bool is_in_view(DjLevelPicture *self)
{
    graphene_rect_t box;

    return !self->scroller || (gtk_widget_compute_bounds(GTK_WIDGET(self), self->scroller, &box) &&
                               box.origin.y + box.size.height >= 0 &&
                               box.origin.y <= (float)gtk_widget_get_height(self->scroller));
}

static GdkTexture *draw(DjLevelPicture *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const DjGame *game = dj_game_of(widget);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjShapeList *list = dj_shape_list_new();
    cairo_t *cr = dj_page_begin(widget);

    dj_game_draw_thumbnail(game, self->level, list, gtk_widget_get_width(widget),
                           gtk_widget_get_height(widget));
    dj_renderer_draw_shapes(renderer, cr, list, dj_pack_level(dj_game_pack(game), self->level));
    dj_shape_list_free(list);
    return dj_page_finish(cr);
}

static void dj_level_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DjLevelPicture *self = DJ_LEVEL_PICTURE(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    int width = gtk_widget_get_width(widget) * scale,
        height = gtk_widget_get_height(widget) * scale;
    bool shows = width > 0 && height > 0 && is_in_view(self);

    if (self->page && (!shows || gdk_texture_get_width(self->page) != width ||
                       gdk_texture_get_height(self->page) != height))
        g_clear_object(&self->page);
    if (!shows)
        return;
    if (!self->page)
        self->page = draw(self);
    dj_page_show(widget, snapshot, self->page);
}

static void dj_level_picture_root(GtkWidget *widget)
{
    DjLevelPicture *self = DJ_LEVEL_PICTURE(widget);

    GTK_WIDGET_CLASS(dj_level_picture_parent_class)->root(widget);
    self->scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    if (self->scroller)
        g_signal_connect_object(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)), "notify",
            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

static void dj_level_picture_finalize(GObject *object)
{
    g_clear_object(&DJ_LEVEL_PICTURE(object)->page);
    G_OBJECT_CLASS(dj_level_picture_parent_class)->finalize(object);
}

static void dj_level_picture_class_init(DjLevelPictureClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dj_level_picture_finalize;
    widget_class->snapshot = dj_level_picture_snapshot;
    widget_class->root = dj_level_picture_root;
    gtk_widget_class_set_css_name(widget_class, "levelpicture");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void dj_level_picture_init(DjLevelPicture *self)
{
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *dj_level_picture_new(int level)
{
    DjLevelPicture *self = g_object_new(DJ_TYPE_LEVEL_PICTURE, NULL);

    self->level = level;
    return GTK_WIDGET(self);
}

void dj_level_picture_set_level(DjLevelPicture *self, int level)
{
    if (level == self->level)
        return;
    self->level = level;
    g_clear_object(&self->page);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}
