/* Plays the solution of a pack's first level, as a game would.
 *
 *     cc play-pack.c $(pkg-config --cflags --libs dejeweled-1) -o play-pack
 *     ./play-pack first-cuts.djpack */
#include <dejeweled/pack.h>
#include <dejeweled/registry.h>
#include <dejeweled/world.h>
#include <inttypes.h>

static void print_events(const DjWorld *world)
{
    int count;
    const DjEvent *events = dj_world_events(world, &count);

    for (int i = 0; i < count; i++)
        g_print("frame %d: %s\n", events[i].frame, events[i].name);
}

static void print_particles(DjWorld *world)
{
    for (DjActor each = dj_actor_first(dj_world_actor(world, 0), "particle"); dj_actor_exists(each);
         each = dj_actor_next(each, "particle")) {
        DjVec at = dj_actor_position(each, 0);
        g_print("%s is at %.3f %.3f\n", dj_part_id(dj_actor_part(each)), at.x, at.y);
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DjRegistry) registry = dj_registry_new();
    g_autoptr(DjPack) pack = argc == 2 ? dj_pack_load(registry, argv[1], &error) : NULL;
    bool has_level = pack && dj_pack_n_levels(pack) > 0;
    g_autoptr(DjWorld) world =
        has_level ? dj_world_new_solved(dj_pack_level(pack, 0), &error) : NULL;

    while (world && dj_world_frame(world) < 10 * DJ_FRAME_RATE && dj_world_step(world, &error))
        print_events(world);
    if (!world || error) {
        g_printerr("%s\n", error ? error->message : "Usage: play-pack PACK");
        return 1;
    }
    print_particles(world);
    g_print("hash %016" PRIx64 "\n", dj_world_hash(world));
    return 0;
}
