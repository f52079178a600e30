#include "player.h"

#include "game/rules.h"

DjGame *game_load(const char *path)
{
    return dj_game_new(test_load_pack(path));
}

static DjGame *load_project(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("%s/%s/%s.djproject", folder, name, name);

    return game_load(test_source_path(path));
}

static DjGame *open_all(DjGame *game)
{
    g_autofree char *empty = dj_game_save_progress(game);
    g_autoptr(GString) text = g_string_new(empty);

    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++)
        g_string_append_printf(text, "level %s\npassed\nbest 1000 1\n",
                               dj_game_level_status(game, i).id);
    g_assert_true(dj_game_load_progress(game, text->str, text->len, NULL));
    return game;
}

DjGame *game_fresh(const char *name)
{
    return load_project("data/packs", name);
}

DjGame *game_bundled(const char *name)
{
    return open_all(game_fresh(name));
}

DjGame *game_released(const char *name)
{
    return open_all(load_project("tests/release/1/packs", name));
}

DjGame *game_example(const char *name)
{
    g_autofree char *path = g_strdup_printf("data/examples/%s.djlevel", name);
    DjGame *game = game_load(test_source_path(path));

    dj_game_set_viewport(game, 1280, 720, dj_box_empty());
    game_enter(game, 0);
    return game;
}

void game_enter(DjGame *game, int level)
{
    DjFault fault = {0};

    dj_game_enter(game, level, &fault);
    g_assert_cmpstr(fault.message, ==, "");
}

DjGame *game_of_level(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *body = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *xml = g_strconcat("<level version='1'>", body, "</level>", NULL);
    DjGame *game = game_load(test_file("level.djlevel", xml));
    game_enter(game, 0);
    return game;
}

void game_take_progress(DjGame *game, DjGame *other)
{
    g_autofree char *text = dj_game_save_progress(other);
    DjFault fault = {0};

    dj_game_load_progress(game, text, strlen(text), &fault);
    g_assert_cmpstr(fault.message, ==, "");
}

void game_point(DjGame *game, DjPointerAction action, DjVec at, unsigned flags)
{
    DjCamera camera = dj_game_camera(game);

    dj_game_pointer(game, action, dj_camera_to_pixels(&camera, at), flags);
}

void game_hold(DjGame *game, unsigned flags, const DjVec *points, int count)
{
    const int n_steps = 4;

    if (!(flags & FINGER))
        game_point(game, DJ_POINTER_MOVE, points[0], flags);
    game_point(game, DJ_POINTER_PRESS, points[0], flags);
    for (int i = 1; i < count; i++)
        for (int step = 1; step <= n_steps; step++)
            game_point(game, DJ_POINTER_MOVE,
                       dj_vec_lerp(points[i - 1], points[i], (double)step / n_steps), flags);
}

void game_drag(DjGame *game, unsigned flags, const DjVec *points, int count)
{
    game_hold(game, flags, points, count);
    game_point(game, DJ_POINTER_RELEASE, points[count - 1], flags);
}

void game_tap(DjGame *game, DjVec at, unsigned flags)
{
    game_drag(game, flags, &at, 1);
}

int game_find_tool(const DjGame *game, const char *name)
{
    for (int i = 0; i < dj_game_n_tools(game); i++)
        if (g_str_equal(dj_game_tool(game, i).name, name))
            return i;
    return -1;
}

void game_choose(DjGame *game, const char *tool)
{
    g_assert_cmpint(game_find_tool(game, tool), >=, 0);
    dj_game_choose_tool(game, game_find_tool(game, tool));
}

void game_set(DjGame *game, const char *label, double value)
{
    for (int i = 0; i < dj_game_n_settings(game); i++)
        if (g_str_equal(dj_game_setting(game, i).label, label)) {
            dj_game_change_setting(game, i, value);
            return;
        }
    g_error("There is no setting “%s”", label);
}

DjPart *game_parse_solution(const char *children)
{
    g_autoptr(DjLevel) carrier = test_level("<solution>%s</solution>", children);

    return dj_part_ref(dj_level_get(carrier, DJ_SLOT_SOLUTION));
}

void game_set_build(DjGame *game, const char *children)
{
    g_autoptr(DjPart) solution = game_parse_solution(children);

    g_assert_true(dj_game_set_solution(game, solution, NULL));
}

static const DjLevel *bare_level(const DjGame *game)
{
    return dj_pack_level(dj_game_pack(game), dj_game_status(game).level);
}

void game_set_stored_solution(DjGame *game)
{
    const DjLevel *level = bare_level(game);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    DJ_AUTOFREE DjInputLog input = dj_level_solution_input(level);
    g_autoptr(DjPart) solution =
        dj_solution_new(build, dj_level_n_slots(level), input.items, input.count);

    g_assert_true(dj_game_set_solution(game, solution, NULL));
}

void game_wait(DjGame *game, double seconds)
{
    for (long i = 0; i < lround(seconds * DJ_FRAME_RATE); i++)
        dj_game_advance(game, DJ_FRAME_TIME);
}

DjPhase game_play_out(DjGame *game)
{
    DjFault fault = {0};

    dj_game_run(game, &fault);
    g_assert_cmpstr(fault.message, ==, "");
    for (int i = 0; i < 120 * DJ_FRAME_RATE && dj_game_status(game).phase == DJ_PHASE_RUNNING; i++)
        dj_game_advance(game, DJ_FRAME_TIME);
    return dj_game_status(game).phase;
}

const DjPart *game_part(const DjGame *game, int index)
{
    return dj_level_get(dj_game_level(game), dj_level_n_slots(bare_level(game)) + index);
}

void game_assert_parts(const DjGame *game, const char *types)
{
    g_autoptr(GString) found = g_string_new(NULL);

    for (int i = 0; game_part(game, i); i++)
        g_string_append_printf(found, "%s%s", i ? " " : "", dj_part_type_name(game_part(game, i)));
    g_assert_cmpstr(found->str, ==, types);
}

void game_assert_at(const DjGame *game, int index, double x, double y)
{
    g_assert_cmpfloat(dj_part_vector(game_part(game, index), "at").x, ==, x);
    g_assert_cmpfloat(dj_part_vector(game_part(game, index), "at").y, ==, y);
}

double game_heard(DjGame *game, DjSoundKind kind)
{
    double volume = 0;

    for (DjSound sound; dj_game_next_sound(game, &sound);)
        volume = sound.kind == kind ? sound.volume : volume;
    return volume;
}
