#include "editor/window/start-page.h"

#include <glib/gi18n-lib.h>

#include "common/paths.h"
#include "common/settings.h"
#include "common/widgets.h"
#include "common/worker.h"
#include "editor/window/gallery.h"

#define CARDS_IN_A_ROW 5

struct _DjStartPage {
    AdwBin parent_instance;
    const DjRegistry *registry;
    DjWorker *worker; /* NULL until the page is first shown. */
    GtkBox *sections;
    AdwBin *recent_bin;
};

G_DEFINE_FINAL_TYPE(DjStartPage, dj_start_page, ADW_TYPE_BIN)

/* It asks for no width of its own, and is shortened to the card's. */
static GtkWidget *caption_new(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);

    gtk_widget_add_css_class(label, style);
    return label;
}

/* Adds a button that runs `action` on `path`, and returns the box that is its face. */
static GtkBox *add_card(GtkFlowBox *cards, const char *name, const char *action, const char *path)
{
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", face, "overflow",
                                     GTK_OVERFLOW_HIDDEN, "width-request", DJ_PICTURE_WIDTH, NULL);

    gtk_widget_add_css_class(button, "card");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "^ay", path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    dj_set_accessible_name(button, name);
    gtk_flow_box_append(
        cards, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL));
    return GTK_BOX(face);
}

/* `title` is plain text. */
static AdwPreferencesGroup *section_new(const char *title, GtkFlowBox **cards)
{
    g_autofree char *markup = g_markup_escape_text(title, -1);
    AdwPreferencesGroup *section = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);

    *cards = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous",
                          TRUE, "max-children-per-line", CARDS_IN_A_ROW, "row-spacing", 14,
                          "column-spacing", 14, NULL);
    adw_preferences_group_add(section, GTK_WIDGET(*cards));
    return section;
}

static void update_recent(DjStartPage *self, const char *key, GSettings *settings)
{
    g_auto(GStrv) paths = dj_recent_files(settings);
    GtkFlowBox *cards;

    adw_bin_set_child(self->recent_bin, GTK_WIDGET(section_new(_("Recent"), &cards)));
    gtk_widget_set_visible(GTK_WIDGET(self->recent_bin), paths[0] != NULL);
    for (char **path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_autofree char *folder = dj_path_display_folder(*path);
        GtkBox *face = add_card(cards, name, "win.open-path", *path);
        gtk_box_append(face, caption_new(name, "card-title"));
        gtk_box_append(face, caption_new(folder, "card-folder"));
    }
}

static void draw_picture(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *picture)
{
    cairo_set_source_surface(cr, picture, floor((width - DJ_PICTURE_WIDTH) / 2.0), 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
}

static void add_item(GtkFlowBox *cards, const DjGalleryItem *item)
{
    GtkBox *face = add_card(cards, item->title, "win.open-copy", item->path);
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", DJ_PICTURE_HEIGHT, NULL);

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_picture,
                                   cairo_surface_reference(item->picture),
                                   (GDestroyNotify)cairo_surface_destroy);
    gtk_box_append(face, area);
    gtk_box_append(face, caption_new(item->title, "card-title"));
}

static void add_section(DjStartPage *self, const DjGallerySection *listed)
{
    GtkFlowBox *cards;
    AdwPreferencesGroup *section =
        section_new(listed->title ? listed->title : _("Examples"), &cards);

    for (guint i = 0; i < listed->items->len; i++)
        add_item(cards, listed->items->pdata[i]);
    if (listed->project) {
        GtkWidget *play = gtk_button_new_with_label(_("Play the Pack"));
        gtk_actionable_set_action_target(GTK_ACTIONABLE(play), "^ay", listed->project);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(play), "app.play");
        adw_preferences_group_set_header_suffix(section, play);
    }
    gtk_widget_set_visible(GTK_WIDGET(section), listed->items->len > 0);
    gtk_box_append(self->sections, GTK_WIDGET(section));
}

typedef struct {
    const DjRegistry *registry;
    GPtrArray *sections;
} Loading;

static void loading_free(void *job)
{
    g_clear_pointer(&((Loading *)job)->sections, g_ptr_array_unref);
    g_free(job);
}

static void load_gallery(void *job, DjTask *task)
{
    Loading *loading = job;

    loading->sections = dj_gallery_load(loading->registry, dj_task_cancellable(task));
}

static void on_gallery_loaded(void *job, void *self)
{
    const GPtrArray *sections = ((Loading *)job)->sections;

    for (guint i = 0; i < sections->len; i++)
        add_section(self, sections->pdata[i]);
}

/* The pictures are drawn only once they are needed. */
static void dj_start_page_map(GtkWidget *widget)
{
    static const DjWorkerFuncs loading = {
        .run = load_gallery, .done = on_gallery_loaded, .free_job = loading_free};
    DjStartPage *self = DJ_START_PAGE(widget);

    GTK_WIDGET_CLASS(dj_start_page_parent_class)->map(widget);
    if (self->worker)
        return;
    self->worker = dj_worker_new(&loading, self);
    dj_worker_push(self->worker, g_memdup2(&(Loading){self->registry}, sizeof(Loading)));
}

static void dj_start_page_dispose(GObject *object)
{
    g_clear_pointer(&DJ_START_PAGE(object)->worker, dj_worker_free);
    G_OBJECT_CLASS(dj_start_page_parent_class)->dispose(object);
}

static void dj_start_page_class_init(DjStartPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dj_start_page_dispose;
    widget_class->map = dj_start_page_map;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/dejeweled/Editor/start-page.ui");
    gtk_widget_class_bind_template_child(widget_class, DjStartPage, sections);
    gtk_widget_class_bind_template_child(widget_class, DjStartPage, recent_bin);
}

static void dj_start_page_init(DjStartPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dj_start_page_new(const DjRegistry *registry, GSettings *settings)
{
    DjStartPage *self = g_object_new(DJ_TYPE_START_PAGE, NULL);

    self->registry = registry;
    g_signal_connect_object(settings, "changed::" DJ_RECENT_KEY, G_CALLBACK(update_recent), self,
                            G_CONNECT_SWAPPED);
    update_recent(self, DJ_RECENT_KEY, settings);
    return GTK_WIDGET(self);
}
