/* The camera: the level fitted to the host's clear area, then followed, panned and zoomed. */
#include "game/game-struct.h"
#include "world/follow.h"

#define LEAST_ZOOM 0.3
#define MOST_ZOOM 12.0
/* The player can pan this many of the fitted views away. */
#define FURTHEST_PAN 1.5
/* Per second: how quickly the camera goes between the level's view and what a run follows. */
#define FOLLOW_RATE 6.0

void dj_game_fit_view(DjGame *game)
{
    DjGameView *view = &game->view;
    DjVec size = dj_box_size(view->clear);

    view->fitted = game->build.bare
                       ? dj_camera_for_level(game->build.bare, NULL, (int)size.x, (int)size.y)
                       : dj_camera_fit(dj_box_empty(), (int)size.x, (int)size.y);
}

void dj_game_set_viewport(DjGame *game, int width, int height, DjBox clear)
{
    DjGameView *view = &game->view;
    DjVec size = dj_box_size(clear);

    width = DJ_MAX(width, 1);
    height = DJ_MAX(height, 1);
    if (!(size.x >= 1 && size.y >= 1 && size.x + size.y < INT32_MAX))
        clear = (DjBox){{0, 0}, {width, height}};
    if (width == view->width && height == view->height &&
        dj_vec_distance(clear.min, view->clear.min) + dj_vec_distance(clear.max, view->clear.max) ==
            0)
        return;
    view->width = width;
    view->height = height;
    view->clear = clear;
    dj_game_fit_view(game);
}

void dj_game_set_counter(DjGame *game, DjVec at)
{
    game->view.counter = at;
    game->view.has_counter = true;
}

DjCamera dj_game_camera(const DjGame *game)
{
    const DjGameView *view = &game->view;
    double scale = view->fitted.scale * view->zoom;
    DjVec middle = dj_box_centre(view->clear);
    DjVec aside = {view->width / 2.0 - middle.x, middle.y - view->height / 2.0};
    DjVec centre = dj_vec_add(view->fitted.centre, dj_vec_add(view->pan, view->follow));

    return (DjCamera){dj_vec_add_scaled(centre, aside, 1 / scale), scale, view->width,
                      view->height};
}

void dj_game_pan(DjGame *game, DjVec by)
{
    DjGameView *view = &game->view;
    double scale = dj_game_camera(game).scale;
    double most =
        FURTHEST_PAN * DJ_MAX(view->fitted.width, view->fitted.height) / view->fitted.scale;

    if (!isfinite(by.x + by.y))
        return;
    view->pan.x = DJ_CLAMP(view->pan.x - by.x / scale, -most, most);
    view->pan.y = DJ_CLAMP(view->pan.y + by.y / scale, -most, most);
}

void dj_game_zoom(DjGame *game, double factor, DjVec about)
{
    DjCamera camera = dj_game_camera(game);
    DjVec kept = dj_camera_to_world(&camera, about);

    if (!(factor > 0))
        return;
    game->view.zoom = DJ_CLAMP(game->view.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    camera = dj_game_camera(game);
    dj_game_pan(game, dj_vec_sub(about, dj_camera_to_pixels(&camera, kept)));
}

void dj_game_reset_view(DjGame *game)
{
    game->view.zoom = 1;
    game->view.pan = dj_vec(0, 0);
    if (!game->run.world)
        game->view.follow = dj_vec(0, 0);
    game->view.is_easing = game->run.world != NULL;
}

void dj_game_ease_view(DjGame *game, double seconds)
{
    DjGameView *view = &game->view;
    DjVec wanted = view->fitted.centre, before = wanted;

    if (game->run.world && dj_frame_find_followed(game->run.latest, &wanted) &&
        dj_frame_find_followed(game->run.previous, &before))
        wanted = dj_vec_lerp(before, wanted, game->run.owed);
    wanted = dj_vec_sub(wanted, view->fitted.centre);
    /* Within a run the world's own camera is smooth, so only the gap to it fades. */
    if (game->run.is_followed)
        view->follow = dj_vec_add(view->follow, dj_vec_sub(wanted, game->run.followed));
    game->run.followed = wanted;
    game->run.is_followed = game->run.world != NULL;
    view->is_easing = dj_vec_distance(view->follow, wanted) * dj_game_camera(game).scale > 0.25 &&
                      (game->run.world || !game->effects.is_reduced);
    view->follow =
        view->is_easing ? dj_vec_lerp(wanted, view->follow, exp(-FOLLOW_RATE * seconds)) : wanted;
}
