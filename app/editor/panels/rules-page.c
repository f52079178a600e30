#include "editor/panels/rules-page.h"

#include <glib/gi18n-lib.h>

#include "common/refresh.h"
#include "common/signals.h"
#include "common/widgets.h"
#include "editor/fields/property-rows.h"
#include "editor/panels/records.h"
#include "editor/panels/rules-materials.h"
#include "editor/panels/rules-section.h"

typedef enum { WINNING, BUILDING, HELP, N_TOPICS } Topic;

typedef enum {
    HAS_GOAL = 1 << 0,
    HAS_TOOL = 1 << 1,
    HAS_CHOICE_OF_TOOLS = 1 << 2,
    HAS_HINT = 1 << 3,
    HAS_SECOND_HINT = 1 << 4,
} Facts;

typedef struct {
    const char *name; /* Of a property of <rules>. */
    Topic topic;
    unsigned needs; /* The Facts without which it has no effect. */
} Rule;

static const Rule rules[] = {
    {"time-limit", WINNING, HAS_GOAL},        {"par", WINNING, HAS_GOAL | HAS_TOOL},
    {"budget", BUILDING, HAS_TOOL},           {"anchors-ref", BUILDING, HAS_TOOL},
    {"second-hint", HELP, HAS_HINT},          {"third-hint", HELP, HAS_SECOND_HINT},
    {"demo-tool", HELP, HAS_CHOICE_OF_TOOLS}, {"demo", HELP, HAS_TOOL},
};

typedef struct {
    DjRulesPage *page;
    Topic topic;
    GtkWidget *rows;
} TopicRows;

struct _DjRulesPage {
    AdwBin parent_instance;
    DjDocument *document;
    unsigned facts;
    TopicRows topics[N_TOPICS];
    GtkWidget *no_goal, *building, *ranges;
};

G_DEFINE_FINAL_TYPE(DjRulesPage, dj_rules_page, ADW_TYPE_BIN)

static const DjPart *rules_of(DjRulesPage *self)
{
    return dj_level_get(dj_document_level(self->document), DJ_SLOT_RULES);
}

static guint count_records(DjRulesPage *self, const char *element)
{
    g_autoptr(GPtrArray) names = dj_record_names(rules_of(self), element);

    return names->len;
}

static unsigned find_facts(DjRulesPage *self)
{
    guint n_tools = count_records(self, "allow");

    return (dj_level_has_goal(dj_document_level(self->document)) ? HAS_GOAL : 0) |
           (n_tools > 0 ? HAS_TOOL : 0) | (n_tools > 1 ? HAS_CHOICE_OF_TOOLS : 0) |
           (dj_part_is_set(rules_of(self), "hint") ? HAS_HINT : 0) |
           (dj_part_is_set(rules_of(self), "second-hint") ? HAS_SECOND_HINT : 0);
}

/* Any other property, such as the first hint, is always shown. */
static Rule find_rule(const char *name)
{
    for (int i = 0; i < DJ_COUNT(rules); i++)
        if (g_str_equal(rules[i].name, name))
            return rules[i];
    return (Rule){name, HELP, 0};
}

static bool applies(const DjProperty *property, void *data)
{
    const TopicRows *shown = data;
    Rule rule = find_rule(property->name);

    return rule.topic == shown->topic && (!(rule.needs & ~shown->page->facts) ||
                                          dj_part_is_set(rules_of(shown->page), rule.name));
}

static void refresh(GtkWidget *widget)
{
    DjRulesPage *self = DJ_RULES_PAGE(widget);

    self->facts = find_facts(self);
    for (Topic topic = 0; topic < N_TOPICS; topic++)
        dj_property_rows_set_filter(DJ_PROPERTY_ROWS(self->topics[topic].rows), applies,
                                    &self->topics[topic]);
    gtk_widget_set_visible(self->no_goal, !(self->facts & HAS_GOAL));
    gtk_widget_set_visible(self->building, gtk_widget_get_visible(self->topics[BUILDING].rows));
    gtk_widget_set_visible(self->ranges,
                           (self->facts & HAS_TOOL) || count_records(self, "range") > 0);
}

static GtkWidget *rows_new(DjRulesPage *self, Topic topic)
{
    GtkWidget *rows = dj_property_rows_new(self->document);

    self->topics[topic] = (TopicRows){self, topic, rows};
    dj_property_rows_set_slots(DJ_PROPERTY_ROWS(rows), (const int[]){DJ_SLOT_RULES}, 1);
    return rows;
}

static GtkWidget *winning_new(DjRulesPage *self)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    self->no_goal = dj_card_new(_("The level is a sandbox until you place a goal."));
    gtk_box_append(GTK_BOX(content), self->no_goal);
    gtk_box_append(GTK_BOX(content), rows_new(self, WINNING));
    return dj_section_new(_("Winning"), NULL, content);
}

GtkWidget *dj_rules_page_new(DjDocument *document)
{
    DjRulesPage *self = g_object_new(DJ_TYPE_RULES_PAGE, NULL);
    GtkWidget *column = dj_column_new(), *page = dj_page_new(column);

    self->document = g_object_ref(document);
    self->building = dj_section_new(_("Building"), NULL, rows_new(self, BUILDING));
    self->ranges = dj_allowed_ranges_new(document);

    GtkWidget *sections[] = {winning_new(self),
                             dj_materials_section_new(document),
                             dj_allowed_tools_new(document),
                             self->building,
                             self->ranges,
                             dj_section_new(_("Help for players"), NULL, rows_new(self, HELP))};
    for (int i = 0; i < DJ_COUNT(sections); i++)
        gtk_box_append(GTK_BOX(column), sections[i]);
    adw_bin_set_child(ADW_BIN(self), page);
    dj_refresh_on(GTK_WIDGET(self), document, "settled");
    refresh(GTK_WIDGET(self));
    return GTK_WIDGET(self);
}

static void dj_rules_page_finalize(GObject *object)
{
    g_object_unref(DJ_RULES_PAGE(object)->document);
    G_OBJECT_CLASS(dj_rules_page_parent_class)->finalize(object);
}

static void dj_rules_page_class_init(DjRulesPageClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dj_rules_page_finalize;
    dj_signal_new(klass, "reveal-selection", G_TYPE_NONE);
}

static void dj_rules_page_init(DjRulesPage *self)
{
    dj_refresh_init(GTK_WIDGET(self), refresh);
}
