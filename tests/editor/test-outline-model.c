/* The outline's lines, its search, and its selection, which is the document's. */
#include "edit/edit.h"
#include "editor/panels/outline-model.h"
#include "support.h"

enum { LOOSE = DJ_FIRST_SLOT, HUB, RIM, SPOKE };

typedef struct {
    DjDocument *document;
    DjOutlineModel *model;
} Outline;

static void set_up(Outline *outline, const void *data)
{
    outline->document =
        dj_document_new(test_level("<particle id='loose' at='0 0' name='Größe'/>"
                                   "<particle id='hub' at='1 0' group='Wheel'/>"
                                   "<particle id='rim' at='2 0' group='Wheel' tags='heavy'/>"
                                   "<rod id='spoke' on='hub rim' group='Wheel'/>"));
    outline->model = dj_outline_model_new(outline->document);
    dj_outline_model_update(outline->model);
}

static void tear_down(Outline *outline, const void *data)
{
    g_object_unref(outline->model);
    g_object_unref(outline->document);
}

static void assert_lines(Outline *outline, const char *expected)
{
    const DjLevel *level = dj_document_level(outline->document);
    g_autoptr(GString) text = g_string_new(NULL);
    const DjOutlineLine *line = NULL;

    for (guint i = 0; (line = dj_outline_model_line(outline->model, i)); i++)
        g_string_append_printf(text, "%s ",
                               line->slot < 0 ? line->group
                                              : dj_part_id(dj_level_get(level, line->slot)));
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_search(Outline *outline, const void *data)
{
    assert_lines(outline, "Wheel loose");
    dj_outline_model_search(outline->model, "ROD");
    assert_lines(outline, "Wheel spoke");
    dj_outline_model_search(outline->model, "wheel heavy");
    assert_lines(outline, "Wheel rim");
    dj_outline_model_search(outline->model, "GRÖSSE");
    assert_lines(outline, "loose");
}

static void test_selection(Outline *outline, const void *data)
{
    GtkSelectionModel *selection = GTK_SELECTION_MODEL(outline->model);
    int count = 0;

    dj_outline_model_open_group(outline->model, "Wheel", true);
    assert_lines(outline, "Wheel hub rim spoke loose");
    gtk_selection_model_select_item(selection, 0, TRUE);
    dj_document_selection(outline->document, &count);
    g_assert_cmpint(count, ==, 3);

    gtk_selection_model_unselect_item(selection, 2);
    g_assert_false(dj_document_is_selected(outline->document, RIM));
    g_assert_true(dj_document_is_selected(outline->document, SPOKE));
    g_assert_false(gtk_selection_model_is_selected(selection, 0));

    dj_document_select(outline->document, (const int[]){LOOSE}, 1);
    g_assert_cmpint(dj_outline_model_update_selection(outline->model), ==, 4);
    dj_outline_model_search(outline->model, "spoke");
    gtk_selection_model_select_item(selection, 1, TRUE);
    g_assert_false(dj_document_is_selected(outline->document, LOOSE));
}

static void note_change(GListModel *model, guint position, guint removed, guint added, GString *log)
{
    g_string_append_printf(log, "%u-%u+%u ", position, removed, added);
}

static void test_only_what_differs_changes(Outline *outline, const void *data)
{
    g_autoptr(GString) log = g_string_new(NULL);

    dj_outline_model_open_group(outline->model, "Wheel", true);
    g_signal_connect(outline->model, "items-changed", G_CALLBACK(note_change), log);
    dj_outline_model_update(outline->model);
    g_assert_true(
        dj_edit_rename(dj_document_begin(outline->document, "", NULL), RIM, "tyre", NULL));
    dj_document_commit(outline->document);
    dj_outline_model_update(outline->model);
    g_assert_cmpstr(log->str, ==, "2-1+1 ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/outline-model/search", Outline, NULL, set_up, test_search, tear_down);
    g_test_add("/outline-model/selection", Outline, NULL, set_up, test_selection, tear_down);
    g_test_add("/outline-model/only-what-differs-changes", Outline, NULL, set_up,
               test_only_what_differs_changes, tear_down);
    return g_test_run();
}
