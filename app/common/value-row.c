#include <glib/gi18n-lib.h>

#include "common/color-button.h"
#include "common/typed-value.h"
#include "common/value-entry.h"
#include "common/value-row-private.h"
#include "common/widgets.h"

enum { WIDEST_FIELD_CHARS = 16, LONGEST_WHOLE_WORD = 13 };

G_DEFINE_FINAL_TYPE(DjValueRow, dj_value_row, GTK_TYPE_LIST_BOX_ROW)

const DjProperty *dj_value_row_property(DjValueRow *self)
{
    return &self->property;
}

const char *dj_value_row_label(DjValueRow *self)
{
    return gtk_label_get_text(GTK_LABEL(self->label));
}

const char *dj_value_row_text(DjValueRow *self)
{
    return self->n_fields > 0 ? field_text(&self->fields[0]) : "";
}

static bool is_number(DjValueRow *self)
{
    return self->property.kind == DJ_NUMBER || self->property.kind == DJ_INTEGER;
}

/* ---- Showing ---- */

static void show_field(Field *field, const char *text, const char *placeholder)
{
    GtkEntry *entry = GTK_ENTRY(field->entry);

    if (g_strcmp0(placeholder, gtk_entry_get_placeholder_text(entry)) != 0)
        gtk_entry_set_placeholder_text(entry, placeholder);
    if (is_typed_in(field) || g_str_equal(text, field->shown))
        return;
    g_free(field->shown);
    field->shown = g_strdup(text);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

static void show_axis(Field *field, double number, bool absent)
{
    g_autofree char *text = dj_number_to_text(number);

    show_field(field, isnan(number) || absent ? "" : text, isnan(number) ? _("Mixed") : "–");
}

static void show_choice(DjValueRow *self, DjCommonValue common)
{
    GtkDropDown *drop_down = GTK_DROP_DOWN(self->control);
    GtkStringList *items = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    const DjChoice *choices = self->property.choices;
    guint count = 0, selected = 0;

    for (; choices[count].name; count++)
        if (g_strcmp0(choices[count].name, common.value.text) == 0)
            selected = count;
    bool lists_mixed = g_list_model_get_n_items(G_LIST_MODEL(items)) > count;
    if (common.mixed && !lists_mixed)
        gtk_string_list_append(items, _("Mixed"));
    gtk_drop_down_set_selected(drop_down, common.mixed ? count : selected);
    if (!common.mixed && lists_mixed)
        gtk_string_list_remove(items, count);
}

static void show_text(DjValueRow *self, DjCommonValue common, bool absent)
{
    g_autofree char *text = dj_value_to_text(self->property.kind, common.value);
    const char *empty = self->property.absent ? translate(self, self->property.absent) : _("None");

    show_field(&self->fields[0], common.mixed || absent ? "" : text,
               common.mixed ? _("Mixed") : empty);
}

/* Whether the row offers a reset. */
static bool can_reset(DjValueRow *self)
{
    const DjProperty *property = &self->property;

    return !(property->flags & DJ_REQUIRED) && (property->absent || property->as_drawn);
}

/* The text for a state that the control cannot show: mixed, absent or as drawn. */
static const char *state_text(DjValueRow *self)
{
    if (self->property.kind == DJ_FLAG)
        return _("Mixed");
    return self->property.absent ? translate(self, self->property.absent) : _("as drawn");
}

/* Says what the reset goes back to. */
static void name_default(DjValueRow *self, bool has_material)
{
    g_autofree char *name =
        has_material ? g_strdup(_("Go back to the material’s value"))
        : self->property.absent
            ? g_strdup_printf(_("Go back to “%s”"), translate(self, self->property.absent))
            : g_strdup(_("Go back to the value as drawn"));

    self->has_material = has_material;
    dj_name_widget(self->reset, name);
}

void dj_value_row_show(DjValueRow *self, DjCommonValue common)
{
    const DjProperty *property = &self->property;
    bool inherits = common.inherited && !common.set;
    bool absent = property->absent && !common.set && !inherits;
    bool drawn = property->as_drawn && !common.set && !absent;
    bool mixed_flag = property->kind == DJ_FLAG && common.mixed;

    self->showing = true;
    if (property->kind == DJ_FLAG) {
        gtk_switch_set_active(GTK_SWITCH(self->control), common.value.flag && !common.mixed);
    } else if (property->kind == DJ_CHOICE) {
        show_choice(self, common);
    } else if (property->kind == DJ_VECTOR) {
        show_axis(&self->fields[0], common.value.vector.x, absent);
        show_axis(&self->fields[1], common.value.vector.y, absent);
    } else {
        show_text(self, common, absent);
    }
    if (property->kind == DJ_COLOR)
        dj_color_button_set(DJ_COLOR_BUTTON(self->control), common.value.color);
    self->showing = false;

    if (common.inherited != self->has_material)
        name_default(self, common.inherited);
    gtk_label_set_text(GTK_LABEL(self->state),
                       inherits && !mixed_flag ? _("material") : state_text(self));
    gtk_widget_set_visible(self->state,
                           inherits || drawn || mixed_flag || (absent && self->n_fields > 1));
    gtk_widget_set_visible(self->unit, property->unit && !absent && !common.mixed);
    gtk_widget_set_visible(self->reset, common.set && (common.inherited || can_reset(self)));
}

/* ---- Controls ---- */

static void on_switched(DjValueRow *self)
{
    dj_value_row_enter(self, &(DjValue){.flag = gtk_switch_get_active(GTK_SWITCH(self->control))});
}

static void on_chosen(DjValueRow *self)
{
    guint selected = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->control));

    if (selected != GTK_INVALID_LIST_POSITION && self->property.choices[selected].name)
        dj_value_row_enter(self, &(DjValue){.text = self->property.choices[selected].name});
}

static void on_color_set(DjValueRow *self)
{
    dj_value_row_enter(self,
                       &(DjValue){.color = dj_color_button_get(DJ_COLOR_BUTTON(self->control))});
}

/* Enter hands the keyboard back to the row, so that Ctrl+Z undoes the edit and not the typing. */
static void on_enter(DjValueRow *self)
{
    dj_value_row_apply_typing(self);
    if (!gtk_widget_get_visible(self->problem)) {
        gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
        gtk_widget_grab_focus(GTK_WIDGET(self));
    }
}

static void on_row_left(DjValueRow *self)
{
    gtk_widget_set_focusable(GTK_WIDGET(self), FALSE);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, void *data)
{
    DjValueRow *self = DJ_VALUE_ROW(widget);

    if (self->n_fields == 0 || gtk_widget_has_focus(widget))
        return FALSE;
    dj_value_row_revert(self);
    on_enter(self);
    return TRUE;
}

static gboolean on_new_line(GtkWidget *widget, GVariant *arguments, void *data)
{
    GtkEditable *entry = GTK_EDITABLE(widget);

    gtk_editable_delete_selection(entry);
    int position = gtk_editable_get_position(entry);
    gtk_editable_insert_text(entry, "\n", 1, &position);
    gtk_editable_set_position(entry, position);
    return TRUE;
}

static void allow_new_lines(GtkWidget *entry)
{
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Return, GDK_SHIFT_MASK),
                         gtk_callback_action_new(on_new_line, NULL, NULL)));
    gtk_widget_add_controller(entry, keys);
}

static void on_field_left(DjValueRow *self)
{
    /* A row that is being taken off the screen has had its typing applied by its owner. */
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        dj_value_row_apply_typing(self);
}

static void add_named(DjValueRow *self, GtkWidget *widget, const char *name)
{
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   translate(self, self->property.help), -1);
    gtk_box_append(GTK_BOX(self->line), widget);
}

/* A number is usually retyped, so the first click selects all of it. */
static void on_number_pressed(GtkGesture *click, int n_press, double x, double y, GtkWidget *entry)
{
    if (gtk_widget_get_focus_child(entry))
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(entry);
}

static void select_on_click(GtkWidget *entry)
{
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());

    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_number_pressed), entry);
    gtk_widget_add_controller(entry, click);
}

/* A press on the row's label, its unit or the space between goes to the nearest field. Otherwise
 * the focus would stay on the canvas, where what is typed next would run commands. */
static void on_row_pressed(GtkGesture *click, int n_press, double x, double y, DjValueRow *self)
{
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GtkWidget *const inert[] = {GTK_WIDGET(self), self->line, self->label,  self->state,
                                self->gap,        self->unit, self->problem};
    bool is_inert = DJ_IS_VALUE_ENTRY(target);
    GtkWidget *nearest = NULL;

    for (int i = 0; i < DJ_COUNT(inert); i++)
        is_inert |= target == inert[i];
    for (int i = 0; is_inert && i < self->n_fields; i++) {
        double along = 0;

        gtk_widget_translate_coordinates(GTK_WIDGET(self), self->fields[i].entry, x, y, &along,
                                         NULL);
        if (!nearest || along >= 0)
            nearest = self->fields[i].entry;
    }
    if (!nearest)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(nearest);
}

static void add_field(DjValueRow *self, const char *name, int chars)
{
    GtkWidget *entry =
        g_object_new(DJ_TYPE_VALUE_ENTRY, "xalign", 1.0, "width-chars", MIN(chars, 5),
                     "max-width-chars", chars, "has-frame", FALSE, NULL);

    self->fields[self->n_fields++] = (Field){entry, g_strdup("")};
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_enter), self);
    dj_on_focus_leave(entry, G_CALLBACK(on_field_left), self);
    if (is_number(self) || self->property.kind == DJ_VECTOR)
        select_on_click(entry);
    else if (self->property.kind == DJ_TEXT)
        allow_new_lines(entry);
    add_named(self, entry, name);
}

static void add_control(DjValueRow *self, GtkWidget *control, const char *signal,
                        void (*changed)(DjValueRow *))
{
    self->control = control;
    g_signal_connect_swapped(control, signal, G_CALLBACK(changed), self);
    add_named(self, control, dj_value_row_label(self));
}

static GtkWidget *drop_down_new(DjValueRow *self)
{
    GtkStringList *items = gtk_string_list_new(NULL);

    for (const DjChoice *choice = self->property.choices; choice->name; choice++)
        gtk_string_list_append(items,
                               choice->label ? translate(self, choice->label) : choice->name);
    return gtk_drop_down_new(G_LIST_MODEL(items), NULL);
}

static void add_editor(DjValueRow *self)
{
    const char *label = dj_value_row_label(self);
    DjKind kind = self->property.kind;

    if (kind == DJ_FLAG) {
        add_control(self, gtk_switch_new(), "notify::active", on_switched);
    } else if (kind == DJ_CHOICE) {
        add_control(self, drop_down_new(self), "notify::selected", on_chosen);
    } else if (kind == DJ_VECTOR) {
        g_autofree char *x = g_strdup_printf(_("%s, x"), label);
        g_autofree char *y = g_strdup_printf(_("%s, y"), label);
        add_field(self, x, 6);
        add_field(self, y, 6);
    } else if (kind == DJ_COLOR) {
        add_field(self, label, 9);
        add_control(self, g_object_new(DJ_TYPE_COLOR_BUTTON, NULL), "color-set", on_color_set);
        dj_name_widget(self->control, _("Choose a colour"));
    } else {
        add_field(self, label, is_number(self) ? 9 : WIDEST_FIELD_CHARS);
        gtk_widget_set_hexpand(self->fields[0].entry, !is_number(self));
        gtk_widget_set_hexpand(self->gap, is_number(self));
    }
}

static void on_reset(DjValueRow *self)
{
    dj_value_row_revert(self);
    dj_value_row_enter_default(self);
}

static GtkWidget *reset_button_new(DjValueRow *self)
{
    GtkWidget *button = dj_icon_button(gtk_button_new(), "edit-undo-symbolic", "");

    gtk_widget_add_css_class(button, "dim-label");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_reset), self);
    return button;
}

static void update_tooltip(DjValueRow *self)
{
    const char *help = translate(self, self->property.help);
    g_autofree char *range =
        is_number(self) ? dj_range_to_text(&self->property, self->min, self->max) : NULL;
    g_autofree char *tooltip =
        g_strjoin("\n", *help ? help : dj_value_row_label(self), range, NULL);

    gtk_widget_set_tooltip_text(GTK_WIDGET(self), tooltip);
}

void dj_value_row_add_button(DjValueRow *self, GtkWidget *button)
{
    gtk_box_append(GTK_BOX(self->line), button);
}

static GtkWidget *hidden(GtkWidget *widget, const char *style)
{
    gtk_widget_set_visible(widget, FALSE);
    gtk_widget_add_css_class(widget, style);
    return widget;
}

/* The field shrinks before a word of the label is broken, unless the word would widen the panel. */
static void keep_words_whole(GtkLabel *label)
{
    g_auto(GStrv) words = g_strsplit_set(gtk_label_get_text(label), " -", -1);

    for (char **word = words; *word; word++) {
        if (g_utf8_strlen(*word, -1) > LONGEST_WHOLE_WORD) {
            gtk_label_set_width_chars(label, LONGEST_WHOLE_WORD / 2);
            return;
        }
    }
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD);
}

DjValueRow *dj_value_row_new(const DjRegistry *registry, const DjProperty *property,
                             DjStoreFunc store, void *data)
{
    DjValueRow *self = g_object_new(DJ_TYPE_VALUE_ROW, "activatable", FALSE, "focusable", FALSE,
                                    "name", property->name, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    self->registry = registry;
    self->property = *property;
    self->property.name = g_intern_string(property->name);
    if (property->label == property->name)
        self->property.label = NULL;
    self->store = store;
    self->data = data;

    self->label = dj_note_new(
        self->property.label ? translate(self, property->label) : property->name, "dj-row-label");
    keep_words_whole(GTK_LABEL(self->label));
    self->state = gtk_label_new(state_text(self));
    self->reset = reset_button_new(self);
    name_default(self, false);
    self->gap = g_object_new(ADW_TYPE_BIN, "hexpand", TRUE, NULL);
    self->line = dj_line_new(self->label, hidden(self->state, "dj-state"),
                             hidden(self->reset, "dj-reset"), self->gap, NULL);
    gtk_widget_set_hexpand(self->label, FALSE);
    add_editor(self);
    self->unit = gtk_label_new(dj_unit_to_text(property->unit));
    gtk_box_append(GTK_BOX(self->line), hidden(self->unit, "dj-unit"));
    self->problem = dj_note_new("", "error");
    gtk_widget_set_vexpand(self->line, TRUE);
    gtk_widget_set_vexpand(box, FALSE);
    gtk_box_append(GTK_BOX(box), self->line);
    gtk_box_append(GTK_BOX(box), hidden(self->problem, "dj-problem"));
    gtk_list_box_row_set_child(GTK_LIST_BOX_ROW(self), box);
    dj_property_range(&self->property, &self->min, &self->max);
    update_tooltip(self);
    return self;
}

static void dj_value_row_finalize(GObject *object)
{
    DjValueRow *self = DJ_VALUE_ROW(object);

    for (int i = 0; i < self->n_fields; i++)
        g_free(self->fields[i].shown);
    G_OBJECT_CLASS(dj_value_row_parent_class)->finalize(object);
}

static void dj_value_row_class_init(DjValueRowClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_value_row_finalize;
    gtk_widget_class_add_binding(GTK_WIDGET_CLASS(klass), GDK_KEY_Escape, 0, on_escape, NULL);
}

static void dj_value_row_init(DjValueRow *self)
{
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());

    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect(click, "pressed", G_CALLBACK(on_row_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
    dj_on_focus_leave(GTK_WIDGET(self), G_CALLBACK(on_row_left), self);
}
