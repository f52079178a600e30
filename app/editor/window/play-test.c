#include "editor/window/play-test.h"

#include <glib/gi18n-lib.h>

#include "common/command.h"
#include "common/paths.h"
#include "game/rules.h"
#include "game/share.h"
#include "level/identity.h"
#include "player/play-view.h"
#include "proof/timeline.h"

#define PLAY_TEST_KEY "dj-play-test"

typedef struct {
    DjDocument *document;
    DjPart *stored; /* The level's solution, as the game gives it back. */
    void (*finished)(void *data);
    void *data;
} PlayTest;

static void play_test_free(void *data)
{
    PlayTest *self = data;

    g_object_unref(self->document);
    g_clear_pointer(&self->stored, dj_part_unref);
    g_free(self);
}

static PlayTest *play_test_of(GtkWidget *view)
{
    return g_object_get_data(G_OBJECT(view), PLAY_TEST_KEY);
}

static void keep_build(GtkWidget *view)
{
    PlayTest *self = play_test_of(view);
    DjGame *game = dj_game_of(view);

    if (!self->stored || dj_game_status(game).is_replay)
        return;

    g_autoptr(DjPart) build = dj_game_solution(game);
    bool is_new =
        build && dj_part_n_children(build) > 0 && !dj_part_equal(build, self->stored) &&
        !dj_part_equal(build, dj_level_get(dj_document_level(self->document), DJ_SLOT_SOLUTION));
    dj_document_set_build(self->document, is_new ? g_steal_pointer(&build) : NULL);
}

/* A play-test stores no progress. It takes it only to learn of the next change. */
static void on_changed(GtkWidget *view)
{
    if (!dj_game_has_unsaved_progress(dj_game_of(view)))
        return;
    free(dj_game_save_progress(dj_game_of(view)));
    keep_build(view);
}

/* Why the verifier would not take this win as proof, or NULL. */
static char *find_objection(const DjGame *game)
{
    g_autoptr(DjPart) solution = dj_game_solution(game);
    int last_frame = dj_level_last_frame(dj_game_level(game));

    if (dj_part_n_children(solution) == 0)
        return g_strdup(_("The level wins itself, with nothing built and nothing pressed."));
    if (lround(dj_game_status(game).time * DJ_FRAME_RATE) > last_frame)
        return g_strdup_printf(_("A solution has to win within %g s. To allow longer, give the "
                                 "level a time limit."),
                               last_frame * DJ_FRAME_TIME);
    return NULL;
}

static void on_revised(GtkWidget *view)
{
    if (dj_game_status(dj_game_of(view)).phase != DJ_PHASE_WON)
        return;
    keep_build(view);

    g_autofree char *objection = find_objection(dj_game_of(view));
    dj_play_view_offer(DJ_PLAY_VIEW(view), objection ? NULL : _("_Store as Solution"), objection);
}

static void on_accepted(GtkWidget *view, PlayTest *self)
{
    DjGame *game = dj_game_of(view);
    DjLevel *level = dj_document_begin(self->document, _("Store Solution"), NULL);

    dj_level_put(level, DJ_SLOT_SOLUTION, dj_game_solution(game));
    dj_document_commit(self->document);
    if (!dj_game_status(game).is_replay)
        dj_document_set_build(self->document, NULL);
    g_clear_pointer(&self->stored, dj_part_unref);
    dj_document_tell(self->document, _("The build is now this level’s solution."));
    self->finished(self->data);
}

/* It has the identities that players' copies have, so that they can watch what it shares. */
static DjPack *pack_of(DjLevelFile *file, DjProject *project)
{
    const char *path = dj_level_file_path(file);
    int index = project && path ? dj_project_find_level(project, path) : -1;
    DjPack *pack = dj_pack_new();

    dj_pack_add(pack, dj_document_level(dj_level_file_document(file)));
    if (index >= 0) {
        const DjPart *manifest = dj_project_manifest(project);
        g_autofree char *id = dj_manifest_id(manifest, dj_project_path(project));
        g_auto(GStrv) level_ids = dj_manifest_level_ids(manifest, dj_project_path(project));

        dj_pack_set_identities(pack, id, (const char *const *)&level_ids[index]);
    } else {
        g_autofree char *stem = dj_level_file_stem(file);
        g_autofree char *name = g_strconcat(stem, "." DJ_PROJECT_EXTENSION, NULL);

        dj_pack_resolve_identities(pack, name);
    }
    return pack;
}

/* Gives what the designer should know, or NULL. The solution comes first, so that Undo leads back
 * to it from the last build. */
static const char *begin(PlayTest *self, DjGame *game, DjFault *fault)
{
    const DjLevel *level = dj_document_level(self->document);
    const DjPart *stored = dj_level_get(level, DJ_SLOT_SOLUTION);
    const DjPart *build = dj_document_build(self->document);

    if (!dj_game_enter(game, 0, fault))
        return fault->message;

    bool fits = dj_part_n_children(stored) == 0 || dj_game_set_solution(game, stored, fault);
    self->stored = dj_game_solution(game);
    if (build && dj_game_set_solution(game, build, NULL))
        return _("This is your last build. It is not stored in the level.");
    if (!fits)
        return fault->message;
    if (!dj_level_has_goal(level))
        return _("This level has no goal, so players get it as free play.");
    if (dj_game_n_tools(game) == 0 && dj_game_status(game).has_run_button)
        return _("The level’s rules allow no parts, so there is nothing to build.");
    return NULL;
}

static void watch_in_project(GtkWidget *view)
{
    gtk_widget_activate_action(view, "win.watch", NULL);
}

static void add_commands(GtkWidget *view)
{
    static const DjCommand commands[] = {{"win.back", .keys = "<Alt>Left"}, {NULL}};
    g_autoptr(GSimpleAction) watch = g_simple_action_new("watch", NULL);

    gtk_widget_add_controller(view, dj_shortcuts_new((const DjCommand *[]){commands, NULL}));
    /* A code may be for another of the project's levels. */
    g_signal_connect_object(watch, "activate", G_CALLBACK(watch_in_project), view,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(dj_play_view_actions(DJ_PLAY_VIEW(view))),
                            G_ACTION(watch));
}

GtkWidget *dj_play_test_new(DjLevelFile *file, DjProject *project, GSettings *settings,
                            void (*finished)(void *data), void *data)
{
    g_autoptr(DjSession) session = dj_session_new(pack_of(file, project), settings);
    PlayTest *self = g_new(PlayTest, 1);
    DjFault fault;

    *self = (PlayTest){g_object_ref(dj_level_file_document(file)), NULL, finished, data};

    const char *news = begin(self, dj_session_game(session), &fault);
    free(dj_game_save_progress(dj_session_game(session)));

    GtkWidget *view = GTK_WIDGET(dj_play_view_new(session));
    g_object_set_data_full(G_OBJECT(view), PLAY_TEST_KEY, self, play_test_free);
    g_signal_connect(view, "accepted", G_CALLBACK(on_accepted), self);
    dj_session_bind(session, view, "revised", on_revised);
    dj_session_bind(session, view, "changed", on_changed);
    add_commands(view);
    if (news)
        dj_play_view_tell(DJ_PLAY_VIEW(view), news);
    return view;
}

bool dj_play_test_watch(GtkWidget *play_test, const DjPart *solution, DjFault *fault)
{
    DjGame *game = dj_game_of(play_test);
    g_autofree char *code =
        dj_share_write(dj_game_id(game), dj_game_level_status(game, 0).id, solution);
    bool watches = dj_game_watch(game, code, fault);

    dj_session_sync(dj_session_of(play_test));
    return watches;
}
