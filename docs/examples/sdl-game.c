/* A whole game on SDL2: build with the mouse, press Space to run, and win.
 *
 *     cc sdl-game.c $(pkg-config --cflags --libs dejeweled-runtime-1 sdl2) -o sdl-game
 *     ./sdl-game first-cuts.djgame
 *
 * Tab changes the tool, Z undoes, and Return goes on to the next level. SDL2 has no fonts and
 * decodes no pictures, so those shapes are left out and the status is in the window's title. */
#include <SDL.h>
#include <dejeweled/game.h>

enum { WIDTH = 960, HEIGHT = 600 };

static SDL_Renderer *renderer;

/* False for a colour that is not drawn. */
static bool use(DjColor color)
{
    SDL_SetRenderDrawColor(renderer, color >> 24, color >> 16, color >> 8, color);
    return color != 0;
}

/* By the non-zero rule, a row of pixels at a time. An open outline is closed for this. */
static void fill(DjPath path, DjBox box)
{
    for (int y = (int)fmax(box.min.y, 0); y < fmin(box.max.y, HEIGHT); y++) {
        int crossings[WIDTH + 1] = {0}, winding = 0, left = 0, n = 0, first = 0;

        for (int i = 0; i < path.n_verbs; i++) {
            if (path.verbs[i] == DJ_CLOSE)
                continue;
            first = path.verbs[i] == DJ_MOVE_TO ? n : first;
            bool goes_on = i + 1 < path.n_verbs && path.verbs[i + 1] == DJ_LINE_TO;
            DjVec a = path.points[n++], b = path.points[goes_on ? n : first];
            if ((a.y < y + 0.5) != (b.y < y + 0.5)) {
                double x = a.x + (b.x - a.x) * (y + 0.5 - a.y) / (b.y - a.y);
                crossings[(int)DJ_CLAMP(x + 0.5, 0, WIDTH)] += a.y < b.y ? 1 : -1;
            }
        }
        for (int x = 0; x <= WIDTH; winding += crossings[x++]) {
            left = winding ? left : x;
            if (winding && winding + crossings[x] == 0)
                SDL_RenderFillRect(renderer, &(SDL_Rect){left, y, x - left, 1});
        }
    }
}

/* All that lies between the two radii. */
static void ring(DjVec centre, double inner, double outer)
{
    for (int y = (int)fmax(centre.y - outer, 0); y < fmin(centre.y + outer, HEIGHT); y++) {
        double rise = pow(y + 0.5 - centre.y, 2), hole = sqrt(fmax(inner * inner - rise, 0));
        float x = (float)centre.x, width = (float)(sqrt(fmax(outer * outer - rise, 0)) - hole);
        SDL_FRect halves[] = {{x - (float)hole - width, (float)y, width, 1},
                              {x + (float)hole, (float)y, width, 1}};
        SDL_RenderFillRectsF(renderer, halves, 2);
    }
}

static void line(DjVec a, DjVec b, double half_width)
{
    static const DjVerb verbs[] = {DJ_MOVE_TO, DJ_LINE_TO, DJ_LINE_TO, DJ_LINE_TO};
    DjVec side = dj_vec_scale(dj_vec_left(dj_vec_unit(dj_vec_sub(b, a))), half_width);
    DjVec corners[] = {dj_vec_add(a, side), dj_vec_add(b, side), dj_vec_sub(b, side),
                       dj_vec_sub(a, side)};

    fill((DjPath){verbs, 4, corners},
         (DjBox){{0, fmin(a.y, b.y) - half_width}, {WIDTH, fmax(a.y, b.y) + half_width}});
    ring(a, 0, half_width);
    ring(b, 0, half_width);
}

static void draw(const DjShapeList *list, const DjShape *shape)
{
    double half_width = fmax(shape->half_width, 0.5);

    if (shape->kind == DJ_SHAPE_LINE || shape->kind == DJ_SHAPE_ENDLESS) {
        if (use(shape->stroke))
            line(shape->a, shape->b, half_width);
    } else if (shape->kind == DJ_SHAPE_DISC) {
        if (use(shape->fill))
            ring(shape->a, 0, shape->radius);
        if (use(shape->stroke))
            ring(shape->a, fmax(shape->radius - half_width, 0), shape->radius + half_width);
    } else if (shape->kind == DJ_SHAPE_PATH) {
        DjPath path = dj_shape_list_path(list, shape);
        if (use(shape->fill))
            fill(path, shape->box);
        for (int i = 0, n = -1, first = 0; i < path.n_verbs && use(shape->stroke); i++) {
            bool closes = path.verbs[i] == DJ_CLOSE;
            n += !closes;
            if (path.verbs[i] == DJ_MOVE_TO)
                first = n;
            else
                line(path.points[closes ? first : n - 1], path.points[n], half_width);
        }
    }
}

static void handle(DjGame *game, const SDL_Event *event)
{
    DjGameStatus status = dj_game_status(game);
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : 0;
    bool is_press = event->type == SDL_MOUSEBUTTONDOWN;

    if (event->type == SDL_MOUSEMOTION)
        dj_game_pointer(game, DJ_POINTER_MOVE, dj_vec(event->motion.x, event->motion.y), 0);
    if ((is_press || event->type == SDL_MOUSEBUTTONUP) && event->button.button == SDL_BUTTON_LEFT)
        dj_game_pointer(game, is_press ? DJ_POINTER_PRESS : DJ_POINTER_RELEASE,
                        dj_vec(event->button.x, event->button.y), 0);
    if (key == SDLK_SPACE && status.phase == DJ_PHASE_BUILDING)
        dj_game_run(game, NULL);
    else if (key == SDLK_SPACE)
        dj_game_stop(game);
    else if (key == SDLK_TAB && dj_game_n_tools(game) > 0)
        dj_game_choose_tool(game, (status.tool + 1) % dj_game_n_tools(game));
    else if (key == SDLK_z)
        dj_game_undo(game);
    else if (key == SDLK_RETURN && status.phase == DJ_PHASE_WON && status.next_level >= 0)
        dj_game_enter(game, status.next_level, NULL);
}

static void show_status(SDL_Window *window, const DjGame *game)
{
    static const char *const phases[] = {"", "Building", "Running", "Won", "Lost"};
    DjGameStatus status = dj_game_status(game);
    char title[512];

    SDL_snprintf(title, sizeof title, "%s | %s | %s | Cost %.0f | %s",
                 dj_game_level_status(game, status.level).title, phases[status.phase],
                 status.tool >= 0 ? dj_game_tool(game, status.tool).label : "No tool", status.cost,
                 status.objection ? status.objection : "Space runs and stops");
    SDL_SetWindowTitle(window, title);
}

int main(int argc, char **argv)
{
    DjFault fault = {.message = "Usage: sdl-game FILE.djgame"};
    DjRegistry *registry = dj_registry_new_bundled();
    size_t size;
    void *bytes = argc == 2 ? SDL_LoadFile(argv[1], &size) : NULL;
    DjGame *game = bytes ? dj_game_open(registry, bytes, size, &fault) : NULL;
    SDL_Window *window;

    SDL_free(bytes);
    if (!game || !dj_game_enter(game, 0, &fault) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        SDL_Log("%s", *SDL_GetError() ? SDL_GetError() : fault.message);
        return 1;
    }
    DjShapeList *list = dj_shape_list_new();
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    dj_game_set_viewport(game, WIDTH, HEIGHT, (DjBox){{0, 0}, {WIDTH, HEIGHT}});

    bool is_open = true;
    for (Uint64 then = SDL_GetTicks64(); is_open; SDL_Delay(10)) {
        for (SDL_Event event; is_open && SDL_PollEvent(&event); is_open = event.type != SDL_QUIT)
            handle(game, &event);
        Uint64 now = SDL_GetTicks64();
        dj_game_advance(game, (double)(now - then) / 1000);
        then = now;

        dj_game_draw(game, list, DJ_RENDER_STRAIGHT);
        use(DJ_WHITE);
        SDL_RenderClear(renderer);
        for (int depth = DJ_DEPTH_BACKDROP, count; depth <= DJ_DEPTH_FRONT; depth++) {
            const DjShape *shapes = dj_shape_list_layer(list, depth, &count);
            for (int i = 0; i < count; i++)
                draw(list, &shapes[i]);
        }
        SDL_RenderPresent(renderer);
        show_status(window, game);
    }
    dj_shape_list_free(list);
    dj_game_free(game);
    dj_registry_free(registry);
    SDL_Quit();
    return 0;
}
