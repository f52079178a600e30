#include "editor/window/split.h"

#include <math.h>
#include <stdbool.h>

struct _DjSplit {
    GtkWidget parent_instance;
    double share;
    int end_width;  /* Negative if `share` rules. */
    int placed_for; /* The width for which the divider was placed, or 0. */
    bool allocating;
};

G_DEFINE_FINAL_TYPE(DjSplit, dj_split, GTK_TYPE_WIDGET)

enum { PROP_SHARE = 1, PROP_END_WIDTH, N_PROPS };
static GParamSpec *properties[N_PROPS];

static GtkWidget *paned_of(DjSplit *self)
{
    return gtk_widget_get_first_child(GTK_WIDGET(self));
}

/* A divider that moves during allocation was moved by a lack of room, so its place is not
 * stored. */
static void on_position(DjSplit *self)
{
    int position = gtk_paned_get_position(GTK_PANED(paned_of(self)));

    if (self->allocating || self->placed_for == 0)
        return;
    if (self->end_width >= 0) {
        self->end_width = MAX(0, self->placed_for - position);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_END_WIDTH]);
    } else {
        self->share = CLAMP((double)position / self->placed_for, 0, 1);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SHARE]);
    }
}

static void dj_split_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(dj_split_parent_class)->realize(widget);
    g_signal_connect_swapped(paned_of(DJ_SPLIT(widget)), "notify::position",
                             G_CALLBACK(on_position), widget);
}

static void dj_split_unrealize(GtkWidget *widget)
{
    if (paned_of(DJ_SPLIT(widget)))
        g_signal_handlers_disconnect_by_data(paned_of(DJ_SPLIT(widget)), widget);
    GTK_WIDGET_CLASS(dj_split_parent_class)->unrealize(widget);
}

static void dj_split_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                             int *minimum, int *natural, int *minimum_baseline,
                             int *natural_baseline)
{
    gtk_widget_measure(paned_of(DJ_SPLIT(widget)), orientation, for_size, minimum, natural, NULL,
                       NULL);
}

/* With one side hidden, GtkPaned would still take each press where its divider last was. */
static void enable_divider(GtkPaned *paned)
{
    GtkWidget *end = gtk_paned_get_end_child(paned);
    GtkPropagationPhase phase =
        end && gtk_widget_get_visible(end) ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE;
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(paned));

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), phase);
    }
}

static void dj_split_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DjSplit *self = DJ_SPLIT(widget);

    enable_divider(GTK_PANED(paned_of(self)));
    self->allocating = true;
    if (width != self->placed_for)
        gtk_paned_set_position(GTK_PANED(paned_of(self)), self->end_width >= 0
                                                              ? MAX(0, width - self->end_width)
                                                              : (int)lround(self->share * width));
    self->placed_for = width;
    gtk_widget_allocate(paned_of(self), width, height, baseline, NULL);
    self->allocating = false;
}

static void dj_split_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_SHARE)
        g_value_set_double(value, DJ_SPLIT(object)->share);
    else
        g_value_set_int(value, DJ_SPLIT(object)->end_width);
}

static void dj_split_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DjSplit *self = DJ_SPLIT(object);

    if (id == PROP_SHARE)
        self->share = g_value_get_double(value);
    else
        self->end_width = g_value_get_int(value);
    self->placed_for = 0;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void dj_split_dispose(GObject *object)
{
    GtkWidget *paned = paned_of(DJ_SPLIT(object));

    g_clear_pointer(&paned, gtk_widget_unparent);
    G_OBJECT_CLASS(dj_split_parent_class)->dispose(object);
}

static void dj_split_class_init(DjSplitClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

    object_class->get_property = dj_split_get_property;
    object_class->set_property = dj_split_set_property;
    object_class->dispose = dj_split_dispose;
    widget_class->realize = dj_split_realize;
    widget_class->unrealize = dj_split_unrealize;
    widget_class->measure = dj_split_measure;
    widget_class->size_allocate = dj_split_size_allocate;
    properties[PROP_SHARE] = g_param_spec_double("share", NULL, NULL, 0, 1, 0.5, flags);
    properties[PROP_END_WIDTH] = g_param_spec_int("end-width", NULL, NULL, -1, G_MAXINT, -1, flags);
    g_object_class_install_properties(object_class, N_PROPS, properties);
}

static void dj_split_init(DjSplit *self)
{
    self->share = 0.5;
    self->end_width = -1;
}
