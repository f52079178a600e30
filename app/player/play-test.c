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
    const DjPart *solution = dj_level_get(level, DJ_SLOT_SOLUTION);
    DjBuildView *view = DJ_BUILD_VIEW(dj_build_view_new(level, NULL));
    PlayTest *self = g_new(PlayTest, 1);
    g_autoptr(GError) error = NULL;

    *self = (PlayTest){g_object_ref(document), finished, data};
    g_object_set_data_full(G_OBJECT(view), "dj-play-test", self, play_test_free);
    g_signal_connect(view, "decided", G_CALLBACK(on_decided), self);
    g_signal_connect(view, "accepted", G_CALLBACK(on_accepted), self);
    add_way_back(GTK_WIDGET(view));

    if (!dj_build_view_resume(view, solution, 0, &error))
        dj_build_view_tell(view, error->message);
    else if (!dj_level_has_goal(level))
        dj_build_view_tell(view, _("This level has no goal, so players get it as free play."));
    else if (!dj_rules_allow_building(level))
        dj_build_view_tell(view,
                           _("The level’s rules allow no parts, so there is nothing to build."));
    return GTK_WIDGET(view);
}
