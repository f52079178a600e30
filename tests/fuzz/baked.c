/* A game's host gives the runtime bytes from anywhere, and then plays and draws what they hold. */
#include <dejeweled/format.h>
#include <dejeweled/shapes.h>

#include "exercise.h"
#include "game/rules.h"
#include "support.h"

#define MOST_PARTS 150
#define MOST_SUBSTEPS 96
#define PICTURE_SIDE 48

static void play(const DjLevel *level, DjShapeList *list)
{
    DjCamera camera = dj_camera_for_level(level, NULL, PICTURE_SIDE, PICTURE_SIDE);
    g_autoptr(DjLevel) build =
        dj_solution_build(level, dj_level_get(level, DJ_SLOT_SOLUTION), NULL);
    g_autoptr(DjWorld) world = dj_world_create_solved(level, NULL);
    double substeps = dj_part_number(dj_level_get(level, DJ_SLOT_PHYSICS), "substeps");

    dj_shape_list_begin(list, &camera, DJ_RENDER_STRAIGHT);
    dj_shape_list_add_level(list, level);
    if (build)
        dj_problems_free(dj_build_check(build, dj_level_n_slots(level), NULL));
    if (world && substeps <= MOST_SUBSTEPS && dj_world_advance(world, NULL))
        dj_shape_list_add_world(list, world);
}

bool fuzz_read_baked(const char *path)
{
    g_autoptr(GBytes) bytes = dj_read_file(path, NULL);
    DjFault fault;
    g_autoptr(DjPack) pack = dj_pack_read_baked(test_registry(), g_bytes_get_data(bytes, NULL),
                                                g_bytes_get_size(bytes), &fault);

    if (!pack) {
        g_assert_true(fault.message[0] && g_utf8_validate(fault.message, -1, NULL));
        return false;
    }

    DjShapeList *list = dj_shape_list_new();
    for (int i = 0; i < MIN(dj_pack_n_levels(pack), 2); i++)
        if (dj_level_n_parts(dj_pack_level(pack, i)) <= MOST_PARTS)
            play(dj_pack_level(pack, i), list);
    dj_shape_list_free(list);
    return true;
}
