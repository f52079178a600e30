/* Drags a particle while all that is joined to it keeps its lengths. */
#include <glib/gi18n-lib.h>

#include "edit/poser.h"
#include "editor/tools/tools.h"

typedef struct {
    DjPoser *poser;
    int particle;
    DjVec grip; /* From the pointer to the particle. */
} Pose;

static void pose_free(void *data)
{
    Pose *pose = data;

    dj_poser_free(pose->poser);
    g_free(pose);
}

static void pull(DjBoard *board)
{
    Pose *pose = dj_board_gesture_state(board);

    dj_board_set_cursor(board, "grabbing");
    if (!dj_board_pointer(board)->dragged || !dj_board_require_unlocked(board, &pose->particle, 1))
        return;
    dj_poser_pull(pose->poser, dj_vec_add(dj_board_pointer(board)->at, pose->grip));
    dj_poser_apply(pose->poser, dj_document_rewind(dj_board_document(board)));
    dj_document_show_progress(dj_board_document(board));
}

static const DjBehaviour posing = {
    .hint = N_("Let go to keep this pose, or press Escape to cancel."),
    .move = pull,
    .release = dj_board_drop,
    .free_state = pose_free,
};

void dj_start_pose(DjBoard *board, int particle)
{
    Pose *pose = g_new(Pose, 1);

    pose->poser = dj_poser_new(dj_board_level(board), particle);
    pose->particle = particle;
    pose->grip = dj_vec_sub(dj_particle_at(dj_board_level(board), particle),
                            dj_board_pointer(board)->pressed_at);
    dj_board_start(board, &posing, pose, _("Pose"));
}

/* The particle under the pointer, or the nearest one of the part that is; or -1. */
static int find_grip(DjBoard *board)
{
    g_autoptr(GArray) hits = dj_board_pick(board);
    g_autoptr(GArray) near = dj_board_keep_editable(
        board,
        dj_select_with_particles(dj_board_level(board), (int *)hits->data, (int)MIN(hits->len, 1)));
    double least = INFINITY;
    int nearest = -1;

    for (guint i = 0; i < near->len; i++) {
        int slot = g_array_index(near, int, i);
        if (!dj_part_is_particle(dj_level_get(dj_board_level(board), slot)))
            continue;
        double distance = dj_vec_distance(dj_particle_at(dj_board_level(board), slot),
                                          dj_board_pointer(board)->at);
        if (distance < least) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

static void move(DjBoard *board)
{
    dj_board_set_hovered(board, find_grip(board));
    dj_board_set_cursor(board, dj_board_hovered(board) >= 0 ? "grab" : NULL);
}

static void press(DjBoard *board)
{
    if (dj_board_hovered(board) >= 0)
        dj_start_pose(board, dj_board_hovered(board));
}

const DjBehaviour dj_pose_tool = {.press = press, .move = move};
