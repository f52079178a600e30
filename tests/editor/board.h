/* Drives the canvas's tools without a window. */
#pragma once

#include "../edit/helpers.h"
#include "editor/board/board.h"
#include "editor/board/snap.h"
#include "editor/tools/toolbox.h"
#include "editor/tools/tools.h"

#define BEAM "<particle id='a' at='-1 1'/><particle id='b' at='1 1'/><rod id='beam' on='a b'/>"
#define FLOOR \
    "<particle id='l' at='-2 0' fixed='true'/><particle id='r' at='2 0' fixed='true'/>" \
    "<wall id='floor' on='l r' endless='true'/>"

/* It shows x from -4 to 4 and y from -2 to 4, with a grid of 0.25 m. */
static inline DjBoard *board_new(const char *parts)
{
    g_autoptr(DjDocument) document = dj_document_new(test_level("%s", parts));
    DjBoard *board =
        dj_board_new(document, dj_toolbox_new(dj_document_registry(document)), NULL, NULL);

    dj_board_set_camera(board, &(DjCamera){{0, 1}, 80, 640, 480});
    return board;
}

static inline void take(DjBoard *board, const char *tool)
{
    dj_board_take_tool(board, dj_toolbox_find(dj_board_toolbox(board), tool));
}

static inline DjVec pixels(DjBoard *board, double x, double y)
{
    return dj_camera_to_pixels(dj_board_camera(board), dj_vec(x, y));
}

static inline void drag_with(DjBoard *board, DjVec from, DjVec to, GdkModifierType keys)
{
    dj_board_press(board, from, 0, 1);
    dj_board_move(board, dj_vec_lerp(from, to, 0.5), keys);
    dj_board_release(board, to, keys);
}

static inline void drag(DjBoard *board, double x1, double y1, double x2, double y2)
{
    drag_with(board, pixels(board, x1, y1), pixels(board, x2, y2), 0);
}

static inline void click(DjBoard *board, double x, double y)
{
    drag(board, x, y, x, y);
}

static inline const DjPart *last_part(DjBoard *board)
{
    g_autoptr(GArray) all = dj_slots_from(dj_board_level(board), 0);

    return dj_level_get(dj_board_level(board), g_array_index(all, int, all->len - 1));
}
