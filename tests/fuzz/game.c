/* Progress and share codes reach a game from other people. */
#include <dejeweled/format.h>
#include <dejeweled/game.h>
#include <dejeweled/pack.h>

#include "exercise.h"
#include "game/share-form.h"
#include "support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DjGame, dj_game_free)

static DjGame *open_game(void)
{
    static char *path;

    if (!path)
        path = g_strdup(test_source_path("tests/fuzz/pack/fuzz.djproject"));
    return dj_game_new(dj_pack_load(test_registry(), path, NULL));
}

static bool is_accepted(bool result, const DjFault *fault)
{
    g_assert_true(result || (fault->message[0] && g_utf8_validate(fault->message, -1, NULL)));
    return result;
}

static void play(DjGame *game)
{
    DjShapeList *list = dj_shape_list_new();
    const char *objection = dj_game_status(game).objection;

    g_assert_true(!objection || g_utf8_validate(objection, -1, NULL));
    dj_game_draw(game, list, DJ_RENDER_STRAIGHT);
    dj_game_run(game, NULL);
    dj_game_advance(game, 2 * DJ_FRAME_TIME);
    dj_game_draw(game, list, DJ_RENDER_STRAIGHT);
    dj_shape_list_free(list);
}

/* What was accepted is written in a form that reads back the same. */
bool fuzz_read_progress(const char *path)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, NULL);
    g_autoptr(DjGame) game = open_game();
    g_autoptr(DjGame) again = open_game();
    DjFault fault = {0};

    if (!is_accepted(dj_game_load_progress(game, g_bytes_get_data(bytes, NULL),
                                           g_bytes_get_size(bytes), &fault),
                     &fault))
        return false;
    for (int i = 0; i < dj_pack_n_levels(dj_game_pack(game)); i++)
        if (dj_game_enter(game, i, NULL))
            play(game);

    g_autofree char *text = dj_game_save_progress(game);
    g_assert_true(dj_game_load_progress(again, text, strlen(text), NULL));
    g_autofree char *rewritten = dj_game_save_progress(again);
    g_assert_cmpstr(rewritten, ==, text);
    return true;
}

/* The checksum stops nearly every mutation of a code. So input that is no code is taken as the
 * bytes between its two tags. */
static char *wrap(GBytes *bytes)
{
    size_t size;
    const guint8 *data = g_bytes_get_data(bytes, &size);

    if (size >= 2 && memcmp(data, DJ_CODE_PREFIX, 2) == 0)
        return g_strndup((const char *)data, size);

    g_autoptr(GByteArray) whole = g_byte_array_new();
    uint16_t tag = dj_code_tag("fuzz", 4);

    g_byte_array_append(whole, (const guint8 *)&tag, sizeof tag);
    g_byte_array_append(whole, data, size);
    tag = dj_code_tag(whole->data, whole->len);
    g_byte_array_append(whole, (const guint8 *)&tag, sizeof tag);

    g_autofree char *digits = g_base64_encode(whole->data, whole->len);
    return g_strconcat("dj1", g_strdelimit(g_strdelimit(digits, "+", '-'), "/", '_'), NULL);
}

/* A build that may be watched can be shared on. Any other may still be stored, and so be loaded. */
bool fuzz_read_share(const char *path)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, NULL);
    g_autofree char *code = wrap(bytes);
    g_autofree char *level_id = NULL;
    g_autoptr(DjPart) solution = dj_share_read(test_registry(), code, NULL, &level_id, NULL);
    g_autoptr(DjGame) game = open_game();
    DjFault fault = {0};

    if (solution && dj_game_enter(game, 0, NULL) && dj_game_set_solution(game, solution, NULL))
        play(game);
    if (!is_accepted(dj_game_watch(game, code, &fault), &fault))
        return false;
    play(game);

    g_autofree char *shared = dj_game_share(game);
    g_assert_true(dj_game_watch(game, shared, NULL));
    return true;
}
