#include "player/play-test.h"

#include <glib/gi18n-lib.h>

#include "editor/command.h"
#include "play/rules.h"
#include "player/build-view.h"
#include "player/build.h"

typedef struct {
    DjDocument *document;
    void (*finished)(void *data);
    void *data;
} PlayTest;

static void play_test_free(void *data)
{
    PlayTest *self = data;

    g_object_unref(self->document);
    g_free(self);
}

/* The last build, which the document keeps from one play-test to the next. */
typedef struct {
    DjPart *build;
    DjPart *stored; /* The level's solution at the time. Once that changes, the draft is stale. */
} Draft;

static void draft_free(void *data)
{
    Draft *draft = data;

    dj_part_unref(draft->build);
    dj_part_unref(draft->stored);
    g_free(draft);
}

static const DjPart *stored_solution(DjDocument *document)
{
    return dj_level_get(dj_document_level(document), DJ_SLOT_SOLUTION);
}

static void keep_draft(DjBuildView *view, PlayTest *self)
{
    Draft *draft = g_new(Draft, 1);

    *draft = (Draft){dj_build_view_solution(view), dj_part_ref(stored_solution(self->document))};
    g_object_set_data_full(G_OBJECT(self->document), "dj-draft", draft, draft_free);
}

static bool resume_draft(DjBuildView *view, DjDocument *document)
{
    const Draft *draft = g_object_get_data(G_OBJECT(document), "dj-draft");

    return draft && dj_part_n_children(draft->build) > 0 &&
           dj_part_equal(draft->stored, stored_solution(document)) &&
           !dj_part_equal(draft->build, draft->stored) &&
           dj_build_view_resume(view, draft->build, 0, NULL);
}

/* Why the verifier would not take this win as proof, or NULL. */
static char *find_objection(DjBuildView *view, const DjLevel *level)
{
    g_autoptr(DjPart) solution = dj_build_view_solution(view);
    int last_frame = dj_rules_last_frame(level);

    if (dj_part_n_children(solution) == 0)
        return g_strdup(_("The level wins itself, with nothing built and nothing pressed."));
    if (dj_build_view_decided_frame(view) > last_frame)
        return g_strdup_printf(_("A solution has to win within %g s. To allow longer, give the "
                                 "level a time limit."),
                               last_frame * DJ_FRAME_TIME);
    return NULL;
}

static void on_decided(DjBuildView *view, DjOutcome outcome, PlayTest *self)
{
    g_autofree char *when =
        g_strdup_printf(_("After %.2f s"), dj_build_view_decided_frame(view) * DJ_FRAME_TIME);

    if (outcome == DJ_LOST) {
        dj_build_view_show_result(view, _("Lost"), when, NULL, true);
        return;
    }

    g_autofree char *objection = find_objection(view, dj_document_level(self->document));
    dj_build_view_show_result(view, _("Won"), objection ? objection : when,
                              objection ? NULL : _("_Store as Solution"), true);
}

static void on_accepted(DjBuildView *view, PlayTest *self)
{
    DjLevel *level = dj_document_begin(self->document, _("Store Solution"), NULL);

    dj_level_put(level, DJ_SLOT_SOLUTION, dj_build_view_solution(view));
    dj_document_commit(self->document);
    dj_document_tell(self->document, _("The build is now this level’s solution."));
    self->finished(self->data);
}

static void add_way_back(GtkWidget *view)
{
    static const DjCommand commands[] = {{"win.back", .keys = "<Alt>Left"}, {NULL}};
    GtkEventController *shortcuts = dj_shortcuts_new((const DjCommand *[]){commands, NULL});

    /* Ahead of the canvas and the pane, which would take any arrow for themselves. */
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(view, shortcuts);
}

GtkWidget *dj_play_test_new(DjDocument *document, void (*finished)(void *data), void *data)
{
    const DjLevel *level = dj_document_level(document);
    DjBuildView *view = DJ_BUILD_VIEW(dj_build_view_new(level, NULL));
    PlayTest *self = g_new(PlayTest, 1);
    g_autoptr(GError) error = NULL;

    *self = (PlayTest){g_object_ref(document), finished, data};
    g_object_set_data_full(G_OBJECT(view), "dj-play-test", self, play_test_free);
    g_signal_connect(view, "decided", G_CALLBACK(on_decided), self);
    g_signal_connect(view, "accepted", G_CALLBACK(on_accepted), self);
    add_way_back(GTK_WIDGET(view));

    if (resume_draft(view, document))
        dj_build_view_tell(view, _("This is your last build. It is not stored in the level."));
    else if (!dj_build_view_resume(view, stored_solution(document), 0, &error))
        dj_build_view_tell(view, error->message);
    else if (!dj_level_has_goal(level))
        dj_build_view_tell(view, _("This level has no goal, so players get it as free play."));
    else if (!dj_rules_allow_building(level))
        dj_build_view_tell(view,
                           _("The level’s rules allow no parts, so there is nothing to build."));
    g_signal_connect(view, "changed", G_CALLBACK(keep_draft), self);
    return GTK_WIDGET(view);
}
