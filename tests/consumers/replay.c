/* A stranger's program, on the C library alone, with two part types of its own.
 *
 *     replay hashes FILE   prints "LEVEL SECONDS HASH" for each level's solution
 *     replay play FILE     wins each level in turn through game.h, and prints what a player gets */
#include <dejeweled/game.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SANDBOX_SECONDS = 5, MOST_SECONDS = 120 };

extern const DjPlugin acme_tie, acme_hopper;

/* The bundled part types have these names too, which must not clash in a static link. */
int joints, goal_type, find_slot;

static DjFault fault = {.message = "Usage: replay hashes|play FILE"};

static void require(bool holds)
{
    if (!holds) {
        (void)fprintf(stderr, "%s\n", fault.message);
        exit(1);
    }
}

static DjPack *read_pack(const DjRegistry *registry, const char *path)
{
    static char bytes[16 << 20];
    FILE *file = fopen(path, "rb");

    require(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    require(fclose(file) == 0);
    return dj_pack_read_baked(registry, bytes, size, &fault);
}

/* A level with a goal runs until the whole second in which it is won. */
static void print_hash(const DjLevel *level, int number)
{
    DjWorld *world = dj_world_create_solved(level, &fault);
    bool has_goal = dj_level_has_goal(level);
    int seconds = 0;

    require(world != NULL);
    for (; seconds < (has_goal ? MOST_SECONDS : SANDBOX_SECONDS); seconds++) {
        if (dj_world_outcome(world) != DJ_UNDECIDED)
            break;
        for (int i = 0; i < DJ_FRAME_RATE; i++)
            require(dj_world_advance(world, &fault));
    }
    printf("%d %d %016" PRIx64 "\n", number, seconds, dj_world_hash(world));
    dj_world_free(world);
}

static void print_text(char *text)
{
    puts(text);
    free(text);
}

static void play(DjGame *game, int level)
{
    const DjPart *solution =
        dj_level_get(dj_pack_level(dj_game_pack(game), level), DJ_SLOT_SOLUTION);

    if (!dj_game_level_status(game, level).has_goal || dj_part_n_children(solution) == 0)
        return;
    require(dj_game_enter(game, level, &fault) && dj_game_set_solution(game, solution, &fault));
    if (dj_game_status(game).phase == DJ_PHASE_BUILDING)
        require(dj_game_run(game, &fault));
    for (int i = 0; i < MOST_SECONDS * DJ_FRAME_RATE; i++)
        if (dj_game_status(game).phase == DJ_PHASE_RUNNING)
            dj_game_advance(game, DJ_FRAME_TIME);
    require(dj_game_status(game).phase == DJ_PHASE_WON ||
            dj_fail(&fault, DJ_ERROR_UNPROVEN, "level %d was not won", level + 1));
    printf("%d stars %d\n", level + 1, dj_game_status(game).stars);
    print_text(dj_game_share(game));
}

int main(int argc, char **argv)
{
    DjRegistry *registry = dj_registry_new_bundled();

    require(argc == 3 && dj_registry_add(registry, &acme_tie, &fault) &&
            dj_registry_add(registry, &acme_hopper, &fault));
    DjPack *pack = read_pack(registry, argv[2]);
    require(pack != NULL);

    bool plays = strcmp(argv[1], "play") == 0;
    DjGame *game = dj_game_new(pack);
    for (int i = 0; i < dj_pack_n_levels(pack); i++) {
        if (plays)
            play(game, i);
        else
            print_hash(dj_pack_level(pack, i), i + 1);
    }
    if (plays)
        print_text(dj_game_save_progress(game));
    dj_game_free(game);
    dj_registry_free(registry);
    return 0;
}
