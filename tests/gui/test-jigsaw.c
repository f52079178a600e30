/* Making a jigsaw in the editor, and playing it. */
#include "../plugins/kits/jigsaw-support.h"
#include "steps.h"

#define PACK "data/packs/picture-box/"

static void test_drop_picture(void)
{
    const char *path = gui_start_level("%s", "");

    gui_drop_file(test_source_path(PACK "balloons.jpg"), gui_at(0, 1));
    gui_wait(gui_count_parts("jigsaw") == 1);
    set_row("Pieces", "47");
    gui_wait(gui_exists("~try a count of 48"));
    gui_screenshot("jigsaw-advice", NULL);
    set_row("Pieces", "48");
    gui_wait(gui_says("DjLivePane", "0 / 47") && !gui_exists("~try a count"));
    gui_screenshot("jigsaw-editor", NULL);
    gui_save(path);

    g_auto(TestResult) result = test_cli("verify", path, NULL);
    g_assert_cmpint(result.status, ==, 0);
}

static void test_drop_unreadable(void)
{
    gui_start_level("%s", "");
    gui_drop_file(test_file("holiday.jpg", "Not a picture at all."), gui_at(0, 1));
    gui_wait(gui_says("DjLivePane", "this is not a picture that can be read"));
    gui_screenshot("jigsaw-unreadable", NULL);
}

/* The test keeps a twin of the player's world, to know where the pieces lie. So it takes only whole
 * pixels as positions, as the pointer does. */
typedef struct {
    DjWorld *twin;
    DjVec pointer;
} Player;

static DjVec aim(Player *player, DjVec at)
{
    DjVec exact = gui_in(SCENE, at.x, at.y), pixel = {round(exact.x), round(exact.y)};
    double scale = gui_camera(SCENE).scale;

    player->pointer =
        dj_vec(at.x + (pixel.x - exact.x) / scale, at.y - (pixel.y - exact.y) / scale);
    return pixel;
}

static void press_key(Player *player, const char *key, const char *action)
{
    gui_key(key);
    send(player->twin, action, player->pointer);
}

static void take(Player *player, DjVec at)
{
    gui_move(aim(player, at));
    gui_press(1);
    send(player->twin, DJ_INPUT_PRESS, player->pointer);
}

static void put(Player *player, DjVec at)
{
    gui_glide(aim(player, at));
    gui_release(1);
    send(player->twin, DJ_INPUT_RELEASE, player->pointer);
}

static void right_click(Player *player)
{
    gui_press(3);
    gui_release(3);
    send(player->twin, DJ_INPUT_SECONDARY, player->pointer);
}

/* Each way of turning is used in turn: right-click or the key, with the piece held or not. */
static void bring_upright(Player *player, int index, DjVec to)
{
    SeenPiece piece = piece_at(player->twin, index % 3, index / 3);
    int turns = turns_of(piece) ? turns_of(piece) : 4;

    gui_move(aim(player, piece.centre));
    if (index & 1)
        take(player, piece.centre);
    for (; turns > 0; turns--) {
        if (index & 2)
            press_key(player, "r", "turn-piece");
        else
            right_click(player);
    }
    if (!(index & 1))
        take(player, piece.centre);
    put(player, to);
}

static void attach(Player *player, int index)
{
    g_autofree char *score = g_strdup_printf("Joins %d / 5", index);

    bring_upright(
        player, index,
        place_by(piece_at(player->twin, 0, 0), piece_at(player->twin, index % 3, index / 3)));
    gui_wait(gui_says("DjPlayView", score));
}

static void test_solve_and_resume(void)
{
    const char *level = test_path("facets.djlevel");
    g_autoptr(DjLevel) design = test_level("<jigsaw id='puzzle' picture-file='%s' pieces='6'/>",
                                           test_source_path(PACK "facets.jpg"));
    g_autoptr(DjWorld) twin = dj_world_new(design, NULL);
    g_auto(Sight) sight = look_at(test_actor(twin, "puzzle"));
    DjVec minimap = dj_box_centre(sight.minimap), middle = dj_box_centre(sight.table);
    Player player = {twin};

    g_assert_true(dj_level_save(design, level, NULL));
    const char *pack = test_path("facets.djpack");
    g_auto(TestResult) result = test_cli("convert", level, "-o", pack, "--include",
                                         test_source_path(PACK "facets.jpg"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    start_playing(pack);
    gui_wait(gui_says("DjPlayView", "Joins 0 / 5") && gui_says("DjPlayView", "Lay out"));
    gui_screenshot("jigsaw-scattered", NULL);

    press_key(&player, "Tab", "lay-out");
    bring_upright(&player, 0, dj_vec_add(middle, dj_vec(-0.6, -0.3)));
    attach(&player, 1);
    attach(&player, 2);
    take(&player, piece_at(twin, 2, 1).centre);
    put(&player, minimap);
    gui_screenshot("jigsaw-half-done", SCENE);
    quit();

    start_playing(pack);
    gui_wait(gui_says("DjPlayView", "Joins 2 / 5"));
    gui_screenshot("jigsaw-resumed", NULL);
    gui_click("@play.restart");
    gui_wait(gui_says("DjPlayView", "Joins 0 / 5"));
    gui_key("ctrl+z");
    gui_wait(gui_says("DjPlayView", "Joins 2 / 5"));
    attach(&player, 3);
    attach(&player, 4);
    take(&player, minimap);
    put(&player, minimap);
    take(&player, piece_at(twin, 2, 1).centre);
    put(&player, dj_vec_lerp(minimap, sight.minimap.max, 0.7));
    press_key(&player, "t", "switch-table");
    attach(&player, 5);
    gui_wait(gui_says("#result", "You Win"));
    gui_screenshot("jigsaw-won", NULL);
}

static void test_bundled_pack(void)
{
    gui_start(export_pack_to(test_source_path(PACK "picture-box.djproject"), "picture-box.djpack"),
              NULL);
    gui_click("@player.map");
    gui_wait(gui_count(".level-card") == 4);
    gui_screenshot("jigsaw-levels", NULL);
    gui_click(".level-card[0]");
    gui_wait(gui_says("DjPlayView", "Joins 0 / 11"));
    g_assert_false(gui_exists("@play.run"));
    gui_click(".keys > #lay-out");
    gui_screenshot("jigsaw-first-flight", NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    gui_add("/jigsaw/drop-picture", test_drop_picture);
    gui_add("/jigsaw/drop-unreadable", test_drop_unreadable);
    gui_add("/jigsaw/solve-and-resume", test_solve_and_resume);
    gui_add("/jigsaw/bundled-pack", test_bundled_pack);
    return gui_run();
}
