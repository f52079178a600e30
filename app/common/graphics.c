#include "common/graphics.h"

#include <dejeweled/render.h>

void dj_load_style(const char *resource)
{
    GdkDisplay *display = gdk_display_get_default();

    if (g_object_get_data(G_OBJECT(display), resource))
        return;

    GtkCssProvider *style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, resource);
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION - 1);
    g_object_set_data_full(G_OBJECT(display), resource, style, g_object_unref);
}

GdkTexture *dj_texture_from_surface(cairo_surface_t *surface)
{
    int width = cairo_image_surface_get_width(surface);
    int height = cairo_image_surface_get_height(surface);
    gsize stride = cairo_image_surface_get_stride(surface);

    cairo_surface_flush(surface);

    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                   (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

cairo_surface_t *dj_level_thumbnail_new(const DjLevel *level, int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    g_autoptr(DjRenderer) renderer = dj_renderer_new();
    DjCamera camera = dj_camera_for_level(level, NULL, width, height);

    dj_renderer_draw_level(renderer, cr, level, &camera, 0);
    cairo_destroy(cr);
    return surface;
}
